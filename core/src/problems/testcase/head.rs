//! The top of a file: a comment that names the problem, and the first rows of numbers.

use super::lines::is_heading;
use super::sample::Row;
use super::{Hints, Name};
use crate::problems::tokens::{self, Content};
use crate::text::{Block, Line};
use crate::{Error, Result};

const SAMPLE_LINES: usize = 1000;
const SAMPLE_BYTES: usize = 4 << 20;

/// What the first lines of a file say.
#[derive(Default)]
pub(super) struct Head {
    pub named: Option<Name>,
    pub rows: Vec<Row>,
    /// Whether the first row is `0,1,2,…`, as pandas names columns.
    pub counts_columns: bool,
    /// The blocks that were read, from the first line that is not empty or a comment.
    pub blocks: Vec<Block>,
    pub first_line: Option<u64>,
    /// The rows and the headings.
    pub lines: usize,
    bytes: usize,
}

impl Head {
    pub fn read(
        file: &str,
        mut blocks: impl Iterator<Item = Result<Block>>,
        hints: &Hints,
    ) -> Result<Self> {
        let mut head = Self::default();
        while !head.is_full()
            && let Some(block) = blocks.next().transpose()?
        {
            for line in &block.lines {
                head.add(line.number, block.text_of(line), hints)
                    .map_err(|cause| Error::at(file, line.number, cause))?;
            }
            head.blocks.extend(head.first_line.and(Some(block)));
        }
        Ok(head)
    }

    fn is_full(&self) -> bool {
        self.rows.len() >= SAMPLE_LINES || self.bytes >= SAMPLE_BYTES
    }

    fn add(&mut self, line: u64, text: &[u8], hints: &Hints) -> Result<(), String> {
        // A count of the cases may stand above the name.
        let above_cases = self.rows.len() <= 1
            && self.rows.iter().all(|row| row.lone.is_some() && row.numbers.len() < 4);
        match (tokens::content(text), &self.named) {
            _ if self.is_full() => {}
            (Content::Comment(comment), Some(named)) => check_name(comment, named)?,
            (Content::Comment(comment), None) if above_cases => {
                self.named = name_in(comment)?;
                if let Some(named) = self.named.as_ref().filter(|named| !hints.allow(named)) {
                    return Err(format!("this line says {named}, and the options say otherwise"));
                }
            }
            (Content::Comment(_) | Content::Empty, _) => {}
            (Content::Tokens, _) => {
                self.first_line.get_or_insert(line);
                self.lines += 1;
                self.counts_columns |= self.rows.is_empty() && counts_columns(text);
                self.rows.extend((!is_heading(text)).then(|| Row::read(line, text)));
            }
        }
        self.bytes += self.first_line.map_or(0, |_| text.len() + size_of::<Line>());
        Ok(())
    }
}

fn counts_columns(text: &[u8]) -> bool {
    (0..).zip(tokens::tokens(text)).all(|(column, name)| tokens::number(name) == Some(column))
        && text.trim_ascii().iter().all(|byte| b"0123456789,\"".contains(byte))
        && text.contains(&b',')
}

/// The problem that a comment names. One that gives a goal must mean to, so it must be right.
fn name_in(comment: &[u8]) -> Result<Option<Name>, String> {
    let comment = String::from_utf8_lossy(tokens::trim(comment));
    let comment = comment.replace(|c: char| ",;\t\"".contains(c), " ");
    match comment.parse() {
        Err(cause) if comment.starts_with("puzzle-") && comment.contains("goal=") => {
            Err(format!("{cause}"))
        }
        // `# puzzle-7` is more likely the seventh puzzle than a 7x7 one.
        Ok(Name::Puzzle(_)) if !comment.contains(['x', '=']) => Ok(None),
        named => Ok(named.ok()),
    }
}

pub(super) fn check_name(comment: &[u8], in_force: &Name) -> Result<(), String> {
    let other = name_in(comment)?.filter(|named| named != in_force);
    other.map_or(Ok(()), |named| {
        Err(format!("this line says {named}, but the file holds {in_force}"))
    })
}
