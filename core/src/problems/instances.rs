//! Tells a file of instances from its first lines, and reads them for whoever needs them all.

use std::io::Read;

use super::testcase::MAX_LINE_MEGABYTES;
use super::{Builtin, Family, Options, Referee, Visitor, visit};
use crate::batch::record::instance_name;
use crate::text::{Blocks, Lines};
use crate::{Error, Result};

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
        let stated = stated.filter(|family| family.has_instances);
        let family = telltale(&mut blocks, name)?.or(stated);
        Ok(Self { blocks, family })
    }
}

fn telltale(blocks: &mut Blocks, name: &str) -> Result<Option<Family>> {
    struct Telltale<'a>(&'a [u8]);

    impl Visitor for Telltale<'_> {
        type Answer = Family;

        fn visit<P: Builtin>(&mut self) -> Option<Family> {
            P::is_telltale(self.0).then_some(Family::of::<P>())
        }
    }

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
            if text.first().is_some_and(|first| !first.is_ascii_alphabetic() && *first != b'#') {
                return Ok(None);
            } else if let Some(family) = visit(Telltale(text)) {
                return Ok(Some(family));
            }
        }
    }
    Ok(None)
}

/// Every instance of a file, of which there must be one at least.
pub(crate) fn read_all<P: Builtin>(reader: impl Read + Send, name: &str) -> Result<Vec<P>> {
    all_of(&mut Lines::new(Source::open(reader, name, None)?.blocks))
}

fn all_of<P: Builtin>(lines: &mut Lines) -> Result<Vec<P>> {
    let all: Vec<_> =
        std::iter::from_fn(|| P::read_instance(lines, &Options::default()).transpose())
            .collect::<Result<_>>()?;
    if all.is_empty() { Err(lines.fault("the file has no cases")) } else { Ok(all) }
}

/// An instance's name in records, and its plain rules.
type Named = (String, Box<dyn Referee>);

/// The plain rules of every instance in a file, which is taken for points if it tells nothing else.
pub fn instances(reader: impl Read + Send, name: &str) -> Result<Vec<Named>> {
    struct Referees<'a>(Lines<'a>, Option<Family>);

    impl Visitor for Referees<'_> {
        type Answer = Result<Vec<Named>>;

        fn visit<P: Builtin>(&mut self) -> Option<Self::Answer> {
            let named = |problem: P| (instance_name(problem.fingerprint()), problem.referee());
            (self.1?.name() == P::NAME)
                .then(|| Ok(all_of(&mut self.0)?.into_iter().map(named).collect()))
        }
    }

    let Source { blocks, family } = Source::open(reader, name, "tsp".parse().ok())?;
    visit(Referees(Lines::new(blocks), family)).unwrap_or(Ok(Vec::new()))
}
