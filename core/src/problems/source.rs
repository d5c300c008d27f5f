//! Tells a file of instances from its first lines, and reads them for whoever needs them all.

use std::io::Read;

use super::testcase::MAX_LINE_MEGABYTES;
use super::{Family, Instances, Options, Referee, Visitor};
use crate::batch::record::instance_name;
use crate::text::{Blocks, Lines};
use crate::{Error, Label, Result};

/// The first bytes of each kind of compressed file, and what unpacks it.
const COMPRESSED: [(&[u8], &str); 5] = [
    (b"\x1f\x8b", "zcat"),
    (b"\x1f\x9d", "zcat"),
    (b"\xfd7zXZ", "xzcat"),
    (b"BZh91AY", "bzcat"),
    (b"\x28\xb5\x2f\xfd", "zstdcat"),
];

/// A file of which nothing is used up yet.
pub struct Source<'a> {
    /// Its lines.
    pub blocks: Blocks<'a>,
    /// The problem whose instances it holds, unless it is a testcase file.
    pub family: Option<Family>,
}

impl<'a> Source<'a> {
    /// Looks at the lines above the first numbers. If they tell nothing, `stated` decides.
    pub fn open(reader: impl Read + Send + 'a, name: &str, stated: Option<Family>) -> Result<Self> {
        let mut blocks = Blocks::new(reader, name, MAX_LINE_MEGABYTES);
        let stated = stated.filter(|family| family.has_instances());
        let family = announced(&mut blocks, name)?.or(stated);
        Ok(Self { blocks, family })
    }
}

/// The problem whose instances a file says that it holds, if it does.
pub fn telltale(reader: impl Read + Send, name: &str) -> Result<Option<Family>> {
    Ok(Source::open(reader, name, None)?.family)
}

fn announced(blocks: &mut Blocks, name: &str) -> Result<Option<Family>> {
    // That is some 16 MB of comments.
    for nth in 0..256 {
        let Some(block) = blocks.peek(nth)? else { break };
        if let Some((_, program)) =
            COMPRESSED.iter().find(|(magic, _)| nth == 0 && block.text.starts_with(magic))
        {
            return Err(Error::at(
                name,
                1,
                format!("this file is compressed; pipe it in through {program}"),
            ));
        }
        for text in block.lines.iter().map(|line| block.text_of(line).trim_ascii()) {
            if let Some(family) = Family::ALL.iter().find(|it| (it.facts().is_telltale)(text)) {
                return Ok(Some(*family));
            } else if text
                .first()
                .is_some_and(|first| !first.is_ascii_alphabetic() && *first != b'#')
            {
                return Ok(None);
            }
        }
    }
    Ok(None)
}

/// Every instance of a file, of which there must be one at least.
pub(crate) fn read_all<P: Instances>(
    reader: impl Read + Send,
    name: &str,
    family: Family,
    options: &Options,
) -> Result<Vec<P>> {
    let lines = &mut Lines::new(Source::open(reader, name, None)?.blocks);
    let all = std::iter::from_fn(|| P::read(lines, family, options).transpose());
    let all: Vec<_> = all.collect::<Result<_>>()?;
    if all.is_empty() { Err(lines.fault("the file has no cases")) } else { Ok(all) }
}

/// An instance's name in records, and its plain rules.
type Named = (String, Box<dyn Referee>);

/// The plain rules of every instance in a file, read as a record's `problem` and `reading` say.
pub fn referees(
    reader: impl Read + Send,
    name: &str,
    family: Family,
    reading: &Label,
) -> Result<Vec<Named>> {
    struct Referees<'a, R>(R, &'a str, Options);

    impl<R: Read + Send> Visitor for Referees<'_, R> {
        type Answer = Result<Vec<Named>>;

        fn visit<P: Instances>(self, family: Family) -> Self::Answer {
            let named = |problem: P| (instance_name(problem.fingerprint()), problem.referee());
            Ok(read_all(self.0, self.1, family, &self.2)?.into_iter().map(named).collect())
        }
    }

    let options =
        Options { reading: reading.try_into()?, is_for_answers: true, ..Options::default() };
    family.visit(Referees(reader, name, options)).unwrap_or(Ok(Vec::new()))
}
