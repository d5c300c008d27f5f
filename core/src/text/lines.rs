//! A file one line at a time, for the strict formats.

use std::fmt::Display;

use super::{Block, Blocks, printable};
use crate::{Error, Result};

/// The lines of a file that are not blank, each without the space around it.
pub struct Lines<'a> {
    blocks: Blocks<'a>,
    block: Block,
    next: usize,
    number: u64,
}

impl<'a> Lines<'a> {
    /// Starts at the first line.
    pub fn new(blocks: Blocks<'a>) -> Self {
        Self { blocks, block: Block::default(), next: 0, number: 1 }
    }

    /// Moves on to the next line, and says whether there was one.
    #[inline]
    pub(crate) fn advance(&mut self) -> Result<bool> {
        loop {
            while let Some(line) = self.block.lines.get(self.next) {
                self.next += 1;
                if !self.text().is_empty() {
                    self.number = line.number;
                    return Ok(true);
                }
            }
            let Some(block) = self.blocks.next().transpose()? else { return Ok(false) };
            (self.block, self.next) = (block, 0);
        }
    }

    /// The line that it has moved on to.
    #[inline]
    pub(crate) fn text(&self) -> &[u8] {
        self.padded_text().trim_ascii()
    }

    /// The same with the space around it, which in a table may be empty cells.
    #[inline]
    pub(crate) fn padded_text(&self) -> &[u8] {
        let text = self.block.text_of(&self.block.lines[self.next - 1]);
        // `cat` leaves the byte-order mark of each file that it joins.
        text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(text)
    }

    /// Leaves that line for whoever reads on.
    pub(crate) fn put_back(&mut self) {
        self.next -= 1;
    }

    pub(crate) fn is_at_start(&self) -> bool {
        self.block.lines.is_empty()
    }

    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    /// How far into the file it has read.
    pub fn bytes_read(&self) -> u64 {
        self.blocks.bytes_read()
    }

    /// Blames the line that it is on.
    pub(crate) fn fault(&self, cause: impl Display) -> Error {
        self.fault_at(self.number, cause)
    }

    pub(crate) fn fault_at(&self, line: u64, cause: impl Display) -> Error {
        Error::at(self.blocks.name(), line, cause)
    }
}

/// The words of a line.
pub(crate) fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

pub(crate) fn parse<T: std::str::FromStr>(word: &[u8]) -> Option<T> {
    str::from_utf8(word).ok()?.parse().ok()
}

/// The start of some text, in backquotes, for a message.
pub(crate) fn quoted(text: &[u8]) -> String {
    format!("`{}`", printable(&String::from_utf8_lossy(&text[..text.len().min(32)])))
}
