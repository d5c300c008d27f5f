//! The top of a file: a title, a comment that names the problem, and the first rows of numbers.

use super::Name;
use super::layout::Hints;
use super::sample::Row;
use crate::text::Line;
use crate::text::tokens::{self, Content};

const SAMPLE_LINES: usize = 1000;
const SAMPLE_BYTES: usize = 4 << 20;

/// What the first lines of a file say.
#[derive(Default)]
pub(super) struct Head {
    pub named: Option<Name>,
    pub title: Option<u64>,
    pub rows: Vec<Row>,
    bytes: usize,
    after_gap: bool,
}

impl Head {
    pub fn is_full(&self) -> bool {
        self.rows.len() >= SAMPLE_LINES || self.bytes >= SAMPLE_BYTES
    }

    pub fn add(&mut self, line: u64, text: &[u8], hints: &Hints) -> Result<(), String> {
        if self.is_full() {
            return Ok(());
        }
        // A count of the cases may stand above the name.
        let above_cases = self.rows.len() <= 1
            && self.rows.iter().all(|row| row.lone.is_some() && row.numbers.len() < 4);
        match (tokens::content(text), &self.named) {
            (Content::Empty, _) => self.after_gap = true,
            (Content::Comment(comment), Some(named)) => check_name(comment, named)?,
            (Content::Comment(comment), None) if above_cases => {
                self.named = name_in(comment)?;
                if let Some(named) = self.named.as_ref().filter(|named| !hints.allow(named)) {
                    return Err(format!("this line says {named}, and the options say otherwise"));
                }
            }
            (Content::Comment(_), None) => {}
            (Content::Tokens, _) => {
                match Row::read(line, std::mem::take(&mut self.after_gap), text) {
                    Ok(row) => {
                        self.rows.push(row);
                    }
                    Err(cause) if self.rows.is_empty() && tokens::is_mostly_words(text) => {
                        if self.title.replace(line).is_some() {
                            return Err(format!(
                                "{cause}, and only one title may stand above the cases; put a # before it"
                            ));
                        }
                    }
                    Err(cause) => return Err(cause),
                }
            }
        }
        // From the first numbers on every line is kept, an empty one too.
        if !self.rows.is_empty() {
            self.bytes += text.len() + size_of::<Line>();
        }
        Ok(())
    }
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
