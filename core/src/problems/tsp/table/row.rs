//! A row of a table, and the numbers in it.

use std::ops::Range;

use csv::ByteRecord;

use crate::text::parse;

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
    pub fields: ByteRecord,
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

    /// Whether a cell begins as a number does.
    pub fn begins_figure(&self, column: usize) -> bool {
        self.cell(column)
            .trim_start_matches(['-', '+', '.', '(', '#'])
            .starts_with(char::is_numeric)
    }

    pub fn has_figure(&self) -> bool {
        (0..self.width()).any(|column| self.begins_figure(column))
    }

    /// Whether it is only a rule, or a spreadsheet's padding.
    pub fn is_blank(&self) -> bool {
        let has_word = || String::from_utf8_lossy(&self.text).contains(char::is_alphanumeric);
        self.text.trim_ascii() == b"EOF" || !(self.is_data() || has_word())
    }

    /// Whether several of its lines look like rows of their own.
    pub fn hides_rows(&self) -> bool {
        let is_data = |line: &&[u8]| {
            let cells = line.split(|&byte| byte == self.separator);
            cells.filter_map(|cell| number(cell.trim_ascii())).nth(1).is_some()
        };
        self.text.contains(&b'\n')
            && self.text.split(|&byte| byte == b'\n').filter(is_data).count() > 1
    }

    /// Reads the cells up to any comment after a point.
    pub fn read_numbers(&mut self) {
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
pub(super) fn is_comment(text: &[u8]) -> bool {
    let Some(rest) = text.trim_ascii_start().strip_prefix(b"#") else { return false };
    let code = rest.iter().take_while(|byte| byte.is_ascii_uppercase()).count();
    let is_error = code > 0 && rest.get(code).is_some_and(|byte| b"/!?".contains(byte));
    !(is_error || rest.first().is_some_and(u8::is_ascii_digit))
}

fn number(cell: &[u8]) -> Option<f64> {
    let respelled = || {
        let text = str::from_utf8(cell)
            .ok()
            .filter(|_| cell.iter().any(u8::is_ascii_digit) && !cell.ends_with(b","))?;
        let text = text.trim_matches(|c: char| c.is_whitespace() || "\"'".contains(c));
        text.replacen(',', ".", 1).replacen('−', "-", 1).parse().ok()
    };
    parse::<f64>(cell).or_else(respelled).filter(|number| number.is_finite())
}
