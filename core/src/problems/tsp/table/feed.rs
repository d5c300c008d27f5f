//! Turns lines as people type them into lines that the `csv` crate can split.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::row::{Row, is_comment};
use crate::text::Lines;
use crate::{Error, Result};

/// Stands for a mix of spaces, brackets and punctuation between cells.
pub(super) const MIXED: u8 = 0x1f;

/// The lines that are still to be read, each with its number.
pub(super) type Waiting = VecDeque<(u64, Vec<u8>)>;

/// Adds the next line, or each item of it if it is a list such as `NAME = [(1, 2), (3, 4)]`.
pub(super) fn take_line(lines: &mut Lines, waiting: &mut Waiting) -> Result<bool> {
    if !lines.advance()? {
        return Ok(false);
    }
    let text = lines.text();
    let name =
        text.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
    let list = text[name..].trim_ascii().strip_prefix(b"=").map_or(text, <[u8]>::trim_ascii);
    let last = list.iter().rfind(|byte| !b",; ".contains(byte));
    if let (Some(b'[' | b'('), Some(b']' | b')')) = (list.first(), last) {
        for item in list.split(|byte| b"])".contains(byte)) {
            let start = item.iter().position(|byte| !b"[(,; ".contains(byte));
            waiting.extend(start.map(|start| (lines.number(), item[start..].to_vec())));
        }
    } else {
        waiting.push_back((lines.number(), lines.padded_text().to_vec()));
    }
    Ok(true)
}

/// Hands the `csv` crate one line a read, so that the lines of each record are known.
pub(super) struct Feed<'a, 'b> {
    pub waiting: Waiting,
    /// None while a separator is only being tried on the lines that wait.
    pub lines: Option<&'a mut Lines<'b>>,
    pub separator: u8,
    pub unread: VecDeque<u8>,
    /// The record that is being read, which has no cells yet.
    pub row: Row,
    pub error: Option<Error>,
}

impl Feed<'_, '_> {
    fn fill(&mut self) -> Result {
        if let Some(lines) = &mut self.lines {
            while self.waiting.is_empty() && take_line(lines, &mut self.waiting)? {}
        }
        let Some((line, mut text)) = self.waiting.pop_front() else { return Ok(()) };
        // A line that was typed into a saved table may have other separators than the rest.
        let is_odd = !text.contains(&self.separator) && self.lines.is_some();
        let is_spaced = is_odd || [b' ', MIXED].contains(&self.separator);
        if self.row.text.is_empty() {
            self.row.line = line;
            self.row.separator = if is_spaced { b' ' } else { self.separator };
        } else {
            self.row.text.push(b'\n');
        }
        self.row.text.extend(&text);
        if is_comment(&text) {
            text.retain(|&byte| byte != b'"');
        }
        if is_spaced {
            text = spaced(&text, self.separator);
        } else if text.contains(&b'"') {
            text = without_space_before_quotes(&text, self.separator);
        }
        self.unread.extend(text.iter().chain(b"\n"));
        Ok(())
    }
}

impl Read for Feed<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            self.error = self.fill().err().or(self.error.take());
        }
        self.unread.read(buffer)
    }
}

/// The words of a line, each followed by `separator`.
fn spaced(line: &[u8], separator: u8) -> Vec<u8> {
    let line = String::from_utf8_lossy(line);
    let is_mixed = separator == MIXED;
    let words = line.split(|c: char| c.is_whitespace() || is_mixed && ",;:|".contains(c));
    let mut text = Vec::new();
    for word in words {
        // Accountants write a negative number in brackets, so those must stay.
        let keeps_brackets = !is_mixed || word.starts_with('(') && word.ends_with(')');
        for part in word.split(|c| !keeps_brackets && "([{}])".contains(c)) {
            text.extend(part.bytes().chain((!part.is_empty()).then_some(separator)));
        }
    }
    // The `csv` crate would pass over an empty line.
    text.push(separator);
    text
}

fn without_space_before_quotes(line: &[u8], separator: u8) -> Vec<u8> {
    let cells = line.split(|&byte| byte == separator).map(|cell| match cell.trim_ascii_start() {
        quoted @ [b'"', ..] => quoted,
        _ => cell,
    });
    cells.collect::<Vec<_>>().join(&separator)
}
