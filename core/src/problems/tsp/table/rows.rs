//! From a file's lines to rows of cells.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::ops::Range;

use csv::{ByteRecord, ReaderBuilder, Terminator};

use crate::text::{Lines, parse};
use crate::{Error, Result};

/// So many lines of data show how a table is laid out.
pub(super) const HEAD: usize = 64;

/// Stands for a mix of spaces, brackets and punctuation between cells.
const MIXED: u8 = 0x1f;
/// The strongest first, so that a name may hold a weaker one.
const SEPARATORS: [u8; 6] = [b'\t', b';', b'|', b' ', b',', MIXED];

/// One row, which a quoted cell may spread over several lines.
#[derive(Clone, Default)]
pub(super) struct Row {
    pub line: u64,
    /// As the file has it.
    pub text: Vec<u8>,
    /// For each cell, its number if it is one.
    pub numbers: Vec<Option<f64>>,
    /// What parts its cells. If that is a space, a name may take several.
    pub separator: u8,
    fields: ByteRecord,
}

impl Row {
    /// A cell's text, which is empty past the end of the row.
    pub fn cell(&self, column: usize) -> String {
        let field = self.fields.get(column).filter(|_| column < self.numbers.len());
        let text = String::from_utf8_lossy(field.unwrap_or_default());
        let text = text.trim_matches(|c: char| c.is_whitespace() || "\"'".contains(c));
        if self.number(column).is_some() { uncommented(text) } else { text }.into()
    }

    pub fn number(&self, column: usize) -> Option<f64> {
        *self.numbers.get(column)?
    }

    pub fn is_empty(&self, column: usize) -> bool {
        self.number(column).is_none() && self.cell(column).is_empty()
    }

    pub fn is_text(&self, column: usize) -> bool {
        self.number(column).is_none() && !self.is_empty(column)
    }

    pub fn has_mark(&self, column: usize, mark: u8) -> bool {
        self.fields[column].iter().take_while(|&&byte| byte != b'#').any(|&byte| byte == mark)
    }

    /// Its cells, but for empty ones at the end.
    pub fn width(&self) -> usize {
        (0..self.numbers.len()).rfind(|&column| !self.is_empty(column)).map_or(0, |last| last + 1)
    }

    pub fn words(&self, columns: Range<usize>) -> String {
        columns.map(|column| self.cell(column)).collect::<Vec<_>>().join(" ").trim().into()
    }

    pub fn is_spaced(&self) -> bool {
        self.separator == b' '
    }

    pub fn is_comment(&self) -> bool {
        is_comment(&self.text)
    }

    /// Whether it has numbers enough for a stop.
    pub fn is_data(&self) -> bool {
        !self.is_comment() && self.numbers.iter().flatten().nth(1).is_some()
    }

    /// Whether it is only a rule, or a spreadsheet's padding.
    fn is_blank(&self) -> bool {
        let has_word = || String::from_utf8_lossy(&self.text).contains(char::is_alphanumeric);
        self.text.trim_ascii() == b"EOF" || !(self.is_data() || has_word())
    }

    /// Reads the cells up to any comment after a point.
    fn read_numbers(&mut self) {
        self.numbers.clear();
        let mut found = 0;
        for field in self.fields.iter().map(<[u8]>::trim_ascii) {
            if found >= 2 && self.separator == b' ' && is_comment(field) {
                break;
            }
            let whole = number(field);
            let commented = || number(uncommented(str::from_utf8(field).ok()?).as_bytes());
            let number = whole.or_else(|| (found > 0).then(commented)?);
            self.numbers.push(number);
            found += usize::from(number.is_some());
            if number != whole {
                break;
            }
        }
    }
}

fn uncommented(cell: &str) -> &str {
    cell.split_once(" #").map_or(cell, |(number, _)| number.trim_end())
}

/// `#1 Store` is a name, and `#N/A` or `#REF!` is a spreadsheet's error.
fn is_comment(text: &[u8]) -> bool {
    let Some(rest) = text.trim_ascii_start().strip_prefix(b"#") else { return false };
    let code = rest.iter().take_while(|byte| byte.is_ascii_uppercase()).count();
    let is_error = code > 0 && rest.get(code).is_some_and(|byte| b"/!?".contains(byte));
    !(is_error || rest.first().is_some_and(u8::is_ascii_digit))
}

fn number(cell: &[u8]) -> Option<f64> {
    let respelled = || {
        let text = str::from_utf8(cell).ok().filter(|_| cell.iter().any(u8::is_ascii_digit))?;
        let text = text.trim_matches(|c: char| c.is_whitespace() || "\"'".contains(c));
        text.replacen(',', ".", 1).replacen('−', "-", 1).parse().ok()
    };
    parse::<f64>(cell).or_else(respelled).filter(|number| number.is_finite())
}

/// The lines that are still to be read, each with its number.
type Waiting = VecDeque<(u64, Vec<u8>)>;

/// Adds the next line, or each item of it if it is a list such as `NAME = [(1, 2), (3, 4)]`.
fn take_line(lines: &mut Lines, waiting: &mut Waiting) -> Result<bool> {
    if !lines.advance()? {
        return Ok(false);
    }
    let text = lines.text();
    let list = memchr::memchr(b'=', text).map_or(text, |at| text[at + 1..].trim_ascii());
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
struct Feed<'a, 'b> {
    waiting: Waiting,
    /// None while a separator is only being tried on the lines that wait.
    lines: Option<&'a mut Lines<'b>>,
    separator: u8,
    unread: VecDeque<u8>,
    /// The record that is being read, which has no cells yet.
    row: Row,
    error: Option<Error>,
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
                data += usize::from(!is_comment(text) && text.iter().any(u8::is_ascii_digit));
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
        while data < HEAD && rows.read_on(&mut row)? {
            data += usize::from(row.is_data());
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
        while self.read_on(&mut row).unwrap_or(false) {
            let has_comma = |column| row.number(column).is_none() && row.has_mark(column, b',');
            let is_csv = is_by_spaces && (0..row.numbers.len()).any(has_comma);
            count += usize::from(row.is_data() && !is_csv);
        }
        count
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
            if feed.lines.is_some() && hides_rows(row) {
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

/// Whether several lines of one record look like rows of their own.
fn hides_rows(row: &Row) -> bool {
    let is_data = |line: &&[u8]| {
        let cells = line.split(|&byte| byte == row.separator);
        cells.filter_map(|cell| number(cell.trim_ascii())).nth(1).is_some()
    };
    row.text.contains(&b'\n') && row.text.split(|&byte| byte == b'\n').filter(is_data).count() > 1
}
