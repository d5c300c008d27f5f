//! A file's rows, parted by the separator that suits it.

use std::collections::VecDeque;

use csv::{ReaderBuilder, Terminator};

use super::feed::{Feed, MIXED, Waiting, take_line};
use super::row::{Row, is_comment};
use crate::text::Lines;
use crate::{Error, Result};

/// So many lines of data show how a table is laid out.
pub(super) const HEAD: usize = 64;

/// The strongest first, so that a name may hold a weaker one.
const SEPARATORS: [u8; 6] = [b'\t', b';', b'|', b' ', b',', MIXED];

/// The rows of a file that are not blank.
pub(super) struct Rows<'a, 'b> {
    reader: csv::Reader<Feed<'a, 'b>>,
    /// Rows that were looked at, and are still to be read.
    pub ahead: VecDeque<Row>,
}

impl<'a, 'b> Rows<'a, 'b> {
    /// Takes the strongest separator that makes most of the first lines into data, and looks ahead
    /// at those.
    pub fn new(lines: &'a mut Lines<'b>) -> Result<Self> {
        let (mut waiting, mut head, mut data) = (Waiting::new(), 0, 0);
        while data < HEAD && (head < waiting.len() || take_line(lines, &mut waiting)?) {
            if let Some((_, text)) = waiting.get(head) {
                data += usize::from(!is_comment(text));
                head += 1;
            }
        }
        let counts = SEPARATORS.map(|separator| {
            let head = waiting.iter().take(head).filter(|(_, text)| !is_comment(text));
            Rows::parted_by(separator, head.cloned().collect(), None).count_data()
        });
        let most = counts.into_iter().max().unwrap_or(0);
        // A file with any separator has spaces too.
        let suits = |&(separator, count): &(u8, usize)| {
            count == most || 2 * count >= most && separator != b' ' && count > 0
        };
        let (separator, _) = SEPARATORS.into_iter().zip(counts).find(suits).unwrap_or((MIXED, 0));

        let (mut rows, mut row) =
            (Self::parted_by(separator, waiting, Some(lines)), Row::default());
        data = 0;
        let mut others = 0;
        while data.max(others) < HEAD && rows.read_on(&mut row)? {
            data += usize::from(row.is_data());
            others += usize::from(!row.is_data() && !row.is_comment());
            rows.ahead.push_back(std::mem::take(&mut row));
        }
        Ok(rows)
    }

    fn parted_by(separator: u8, waiting: Waiting, lines: Option<&'a mut Lines<'b>>) -> Self {
        let (unread, row) = Default::default();
        let reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .terminator(Terminator::Any(b'\n'))
            .from_reader(Feed { waiting, lines, separator, unread, row, error: None });
        Self { reader, ahead: VecDeque::new() }
    }

    fn count_data(mut self) -> usize {
        let (mut row, mut count) = (Row::default(), 0);
        let is_by_spaces = self.reader.get_ref().separator == b' ';
        let (mut ends_in_comma, mut has_earlier_comma) = (false, false);
        while self.read_on(&mut row).unwrap_or(false) {
            let width = row.numbers.len();
            // Only a quoted cell has a space in it.
            let has_separator = |column| {
                row.number(column).is_none()
                    && b",;|".iter().any(|&mark| row.has_mark(column, mark))
                    && !row.has_mark(column, b' ')
            };
            count += usize::from(row.is_data() && !(is_by_spaces && (0..width).any(has_separator)));
            for column in
                (0..width).filter(|&it| row.number(it).is_some() && row.has_mark(it, b','))
            {
                *(if column + 1 == width { &mut ends_in_comma } else { &mut has_earlier_comma }) =
                    true;
            }
        }
        // In rows such as `1 10,20`, the comma parts x from y.
        if is_by_spaces && ends_in_comma && !has_earlier_comma { 0 } else { count }
    }

    /// Replaces `row` by the next, and says whether there was one.
    pub fn next(&mut self, row: &mut Row) -> Result<bool> {
        match self.ahead.pop_front() {
            Some(next) => *row = next,
            None => return self.read_on(row),
        }
        Ok(true)
    }

    fn read_on(&mut self, row: &mut Row) -> Result<bool> {
        loop {
            // Records of any length, read from memory, give no error of their own.
            let has_more = self.reader.read_byte_record(&mut row.fields).unwrap_or(false);
            let feed = self.reader.get_mut();
            if let Some(error) = feed.error.take() {
                return Err(error);
            } else if !has_more {
                return Ok(false);
            }
            (row.line, row.separator) = (feed.row.line, feed.row.separator);
            row.text.clone_from(&feed.row.text);
            feed.row.text.clear();
            row.read_numbers();
            if row.is_spaced() {
                row.numbers.truncate(row.width());
            }
            if feed.lines.is_some() && row.hides_rows() {
                return Err(self.fault(row.line, "a quotation mark on this line is not closed"));
            } else if !row.is_blank() {
                return Ok(true);
            }
        }
    }

    /// Whether spaces alone part the file's cells.
    pub fn is_spaced(&self) -> bool {
        [b' ', MIXED].contains(&self.reader.get_ref().separator)
    }

    pub fn fault(&self, line: u64, cause: impl std::fmt::Display) -> Error {
        match &self.reader.get_ref().lines {
            Some(lines) => lines.fault_at(line, cause),
            None => Error::Input(cause.to_string()),
        }
    }
}
