//! Tells a file of instances from its first lines, and reads them for whoever needs them all.

use std::io::Read;

use super::testcase::{CaseFile, Hints, MAX_LINE_MEGABYTES};
use super::{Facts, Family, Instances, Options, Referee, Visitor};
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
    /// Looks at the lines above the first numbers. If they do not tell, `stated` decides, and else any
    /// clue among them, unless the file reads as boards with these `hints`.
    pub fn open(
        reader: impl Read + Send + 'a,
        name: &str,
        stated: Option<Family>,
        hints: &Hints,
    ) -> Result<Self> {
        let mut blocks = Blocks::new(reader, name, MAX_LINE_MEGABYTES);
        let family = match (announced(&mut blocks, name, |facts| facts.is_telltale)?, stated) {
            (Some(family), _) => Some(family),
            (None, Some(stated)) => stated.has_instances().then_some(stated),
            (None, None) => match announced(&mut blocks, name, |facts| facts.is_clue)? {
                Some(family) if !reads_as_boards(&mut blocks, hints)? => Some(family),
                _ => None,
            },
        };
        Ok(Self { blocks, family })
    }
}

/// Whether a file is a testcase file, as far as its first thousand lines or so tell.
fn reads_as_boards(blocks: &mut Blocks, hints: &Hints) -> Result<bool> {
    let (mut head, mut lines) = (Vec::new(), 0);
    for nth in 0.. {
        let Some(block) = blocks.peek(nth)? else { break };
        block.lines.iter().for_each(|line| head.extend(block.text_of(line).iter().chain(b"\n")));
        lines += block.lines.len();
        if lines > 1000 {
            return Ok(CaseFile::open(&head[..], "", hints).is_ok());
        }
    }
    Ok(CaseFile::open(&head[..], "", hints).and_then(CaseFile::into_states).is_ok())
}

/// The problem whose instances a file says that it holds, if it does.
pub fn telltale(reader: impl Read + Send, name: &str) -> Result<Option<Family>> {
    Ok(Source::open(reader, name, None, &Hints::default())?.family)
}

/// Whether a line belongs to one problem's files.
type Sign = fn(&[u8]) -> bool;

fn announced(blocks: &mut Blocks, name: &str, sign: fn(Facts) -> Sign) -> Result<Option<Family>> {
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
            if let Some(family) = Family::ALL.iter().find(|it| sign(it.facts())(text)) {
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
    let lines = &mut Lines::new(Source::open(reader, name, None, &Hints::default())?.blocks);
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
