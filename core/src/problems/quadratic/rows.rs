//! The lines of one model, as rows of numbers.

use super::Form;
use crate::Result;
use crate::problems::tokens::without_comment;
use crate::text::{Lines, parse, quoted};

/// The form that a comment announces: dimod's `# vartype=…`, or the `# maxcut` that `gen` writes.
pub(super) fn announced(line: &[u8]) -> Option<Form> {
    let line = line.strip_prefix(b"#")?.to_ascii_lowercase();
    let words = line.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    match words.take(3).collect::<Vec<_>>()[..] {
        [b"maxcut"] => Some(Form::MaxCut),
        [b"vartype", b"binary", ..] => Some(Form::Qubo),
        [b"vartype", b"spin", ..] => Some(Form::Ising),
        _ => None,
    }
}

pub(super) struct Rows<'a, 'f> {
    pub lines: &'a mut Lines<'f>,
    form: Form,
    /// The current row.
    pub numbers: Vec<f64>,
    /// The rows so far, with the current one.
    pub count: u64,
    /// Whether a comment above the rows gave their form.
    pub is_announced: bool,
}

impl<'a, 'f> Rows<'a, 'f> {
    pub fn new(lines: &'a mut Lines<'f>, form: Form) -> Self {
        Self { lines, form, numbers: Vec::new(), count: 0, is_announced: false }
    }

    /// Moves on to the next row, unless the file ends or another model is announced.
    #[inline]
    pub fn advance(&mut self) -> Result<bool> {
        while self.lines.advance()? {
            let text = self.lines.text();
            match announced(text) {
                None => split(text, &mut self.numbers).map_err(|cause| self.lines.fault(cause))?,
                Some(_) if self.count > 0 => {
                    self.lines.put_back();
                    break;
                }
                Some(form) if form == self.form => {
                    self.is_announced = true;
                    continue;
                }
                Some(form) => {
                    let (found, wanted) = (form.family(), self.form.family());
                    return Err(self.lines.fault(format!("this line means {found}, not {wanted}")));
                }
            }
            if !self.numbers.is_empty() {
                self.count += 1;
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Replaces `numbers` with those of a line, up to any comment. Spaces, tabs, commas or semicolons part them.
#[inline]
fn split(line: &[u8], numbers: &mut Vec<f64>) -> Result<(), String> {
    numbers.clear();
    let comma = if line.contains(&b';') { b';' } else { b',' };
    let is_separator = |byte: u8| matches!(byte, b' ' | b'\t') || byte == comma;
    let (mut rest, mut cells_ended) = (line, 0);
    while let [first, tail @ ..] = rest {
        let length = match first {
            b'#' if without_comment(rest).is_empty() => break,
            b'"' => tail.iter().position(|&byte| byte == b'"').map(|last| last + 1),
            _ if is_separator(*first) => {
                (rest, cells_ended) = (tail, cells_ended + usize::from(*first == comma));
                continue;
            }
            _ => tail.iter().position(|&byte| is_separator(byte) || byte == b'#'),
        };
        if cells_ended > usize::from(!numbers.is_empty()) {
            return Err("a cell is empty".into());
        }
        let (word, after) = rest.split_at(1 + length.unwrap_or(tail.len()));
        numbers.push(whole(word).map_or_else(|| decimal(word, comma == b';'), Ok)?);
        (rest, cells_ended) = (after, 0);
    }
    Ok(())
}

/// The usual number, which is quick to read.
#[inline]
fn whole(word: &[u8]) -> Option<f64> {
    let (sign, digits) = word.strip_prefix(b"-").map_or((1, word), |digits| (-1, digits));
    let size = || digits.iter().fold(0, |size, digit| 10 * size + i64::from(digit - b'0'));
    ((1..16).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit))
        .then(|| (sign * size()) as f64)
}

/// Semicolons come from the spreadsheets that write a half as `0,5`, and a thousand as `1.000`.
fn decimal(word: &[u8], is_among_semicolons: bool) -> Result<f64, String> {
    let bare = word.strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\"")).unwrap_or(word);
    let number = match bare.strip_prefix(b"-").unwrap_or(bare) {
        _ if !is_among_semicolons => parse(bare),
        [b'1'..=b'9', .., b'.', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9'] => {
            let word = quoted(word);
            return Err(format!(
                "the point in {word} could mark thousands; part the cells with commas"
            ));
        }
        _ => String::from_utf8_lossy(bare).replace(',', ".").parse().ok(),
    };
    number
        .filter(|number: &f64| number.is_finite())
        .ok_or_else(|| format!("{} is not a number", quoted(word)))
}
