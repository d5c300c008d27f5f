//! Reads a file as numbered lines, a block at a time, and writes text out promptly and safely.

pub(crate) mod digits;
mod lines;

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{ErrorKind, Read, Write};
use std::ops::Range;

use encoding_rs_io::DecodeReaderBytesBuilder;

pub use lines::Lines;
pub(crate) use lines::{parse, quoted, words};

use crate::{Error, Result};

/// One line of a [`Block`], without its ending.
#[derive(Clone, Debug)]
pub struct Line {
    /// Its number in the file, from 1.
    pub number: u64,
    /// Where it lies in the block's text.
    pub range: Range<usize>,
}

/// Whole lines, as many as one read brought in.
#[derive(Debug, Default)]
pub struct Block {
    /// UTF-8, unless the file was in some older encoding.
    pub text: Vec<u8>,
    /// The lines.
    pub lines: Vec<Line>,
}

impl Block {
    /// The text of one of its lines.
    #[inline]
    pub fn text_of(&self, line: &Line) -> &[u8] {
        &self.text[line.range.clone()]
    }
}

/// The blocks of a file. It never waits for more input once it has a whole line.
///
/// A byte-order mark selects UTF-8 or UTF-16, and lines end with LF, CRLF or CR.
pub struct Blocks<'a> {
    reader: Box<dyn Read + Send + 'a>,
    name: String,
    max_megabytes: usize,
    peeked: VecDeque<Block>,
    unfinished_line: Vec<u8>,
    lines_read: u64,
    bytes_read: u64,
    after_cr: bool,
    ended: bool,
}

impl<'a> Blocks<'a> {
    const READ: usize = 1 << 16;

    /// Reads `reader`, calling it `name` in errors, and refuses a line over `max_megabytes`.
    pub fn new(reader: impl Read + Send + 'a, name: &str, max_megabytes: usize) -> Self {
        Self {
            reader: Box::new(
                DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader),
            ),
            name: name.into(),
            max_megabytes,
            peeked: VecDeque::new(),
            unfinished_line: Vec::new(),
            lines_read: 0,
            bytes_read: 0,
            after_cr: false,
            ended: false,
        }
    }

    /// The name of the file in errors.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The lines so far.
    pub fn lines_read(&self) -> u64 {
        self.lines_read
    }

    pub(crate) fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    /// Block `nth` of those to come, which stays to be read. Ask for them in turn.
    pub(crate) fn peek(&mut self, nth: usize) -> Result<Option<&Block>> {
        if nth == self.peeked.len() {
            let block = self.read_next().transpose()?;
            self.peeked.extend(block);
        }
        Ok(self.peeked.get(nth))
    }

    fn read_next(&mut self) -> Option<Result<Block>> {
        let block = self.read_block();
        self.ended |= block.is_err();
        block.map(|block| (!block.lines.is_empty()).then_some(block)).transpose()
    }

    fn read_block(&mut self) -> Result<Block> {
        let (mut text, mut lines) = (std::mem::take(&mut self.unfinished_line), Vec::new());
        let mut start = 0;
        while lines.is_empty() && !self.ended {
            let known = text.len();
            self.read_more(&mut text)?;
            let last_line = (self.ended && start < known).then_some(known);
            for end in memchr::memchr2_iter(b'\n', b'\r', &text[known..])
                .map(|at| known + at)
                .chain(last_line)
            {
                let ending = text.get(end);
                if !(self.after_cr && start == end && ending == Some(&b'\n')) {
                    self.lines_read += 1;
                    lines.push(Line { number: self.lines_read, range: start..end });
                }
                (start, self.after_cr) = (end + 1, ending == Some(&b'\r'));
            }
            let first = lines
                .first()
                .map_or((self.lines_read + 1, text.len()), |line| (line.number, line.range.len()));
            if first.1 > self.max_megabytes << 20 {
                return Err(Error::at(
                    &self.name,
                    first.0,
                    format!("the line is over {} MB", self.max_megabytes),
                ));
            }
        }
        self.unfinished_line = text.split_off(start.min(text.len()));
        Ok(Block { text, lines })
    }

    fn read_more(&mut self, text: &mut Vec<u8>) -> Result {
        let known = text.len();
        text.resize(known + Self::READ, 0);
        let count = loop {
            match self.reader.read(&mut text[known..]) {
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                read => {
                    break read.map_err(|cause| Error::Input(format!("{}: {cause}", self.name)))?;
                }
            }
        };
        text.truncate(known + count);
        self.bytes_read += count as u64;
        self.ended = count == 0;
        Ok(())
    }
}

impl Iterator for Blocks<'_> {
    type Item = Result<Block>;

    fn next(&mut self) -> Option<Result<Block>> {
        self.peeked.pop_front().map(Ok).or_else(|| self.read_next())
    }
}

/// Writes all of `bytes`, and does not let them wait in a buffer.
pub(crate) fn write_now(out: &mut impl Write, bytes: &[u8]) -> Result {
    out.write_all(bytes).and_then(|()| out.flush()).map_err(Error::Write)
}

/// `a, b and c`, without repeats.
pub(crate) fn listed<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let mut words: Vec<_> = words.collect();
    words.dedup();
    match words.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

/// Whether a character could steer a terminal or reorder the text around it.
pub fn is_hazard(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// `text` with each [hazard](is_hazard) spelled out as an escape.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_hazard) {
        return text.into();
    }
    text.chars()
        .map(|c| if is_hazard(c) { c.escape_default().to_string() } else { c.into() })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hands over one byte a read, as the slowest pipe would.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            Read::take(&mut self.0, 1).read(buffer)
        }
    }

    fn lines(reader: impl Read + Send) -> Vec<String> {
        let each = |block: Block| {
            let show =
                |line: &Line| format!("{}:{}", line.number, block.text_of(line).escape_ascii());
            block.lines.iter().map(show).collect::<Vec<_>>()
        };
        Blocks::new(reader, "file", 1).map(Result::unwrap).flat_map(each).collect()
    }

    #[test]
    fn lines_do_not_depend_on_where_reads_end() {
        let text = b"\xef\xbb\xbfa\r\n\r\nb\rc\n\nd";
        assert_eq!(lines(&text[..]), ["1:a", "2:", "3:b", "4:c", "5:", "6:d"]);
        assert_eq!(lines(Trickle(text)), lines(&text[..]));
        assert_eq!(lines(Trickle(b"a\r\n")), ["1:a"]);
    }

    #[test]
    fn an_endless_line_is_refused() {
        let error =
            Blocks::new(b"a\n".chain(std::io::repeat(b'1')), "file", 1).find_map(Result::err);
        assert_eq!(error.unwrap().to_string(), "file:2: the line is over 1 MB");
    }
}
