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

/// Replaces `numbers` with those of a line, up to any comment. Spaces, tabs, commas or semicolons part
/// them, and among semicolons a comma is a decimal point.
#[inline]
fn split(line: &[u8], numbers: &mut Vec<f64>) -> Result<(), String> {
    numbers.clear();
    let comma = if line.contains(&b';') { b';' } else { b',' };
    let ends_word = |byte: u8| matches!(byte, b' ' | b'\t' | b'"' | b'#') || byte == comma;
    let (mut rest, mut cells_ended) = (line, 0);
    while let [first, tail @ ..] = rest {
        if *first == b'#' && without_comment(rest).is_empty() {
            break;
        } else if *first != b'#' && ends_word(*first) {
            (rest, cells_ended) = (tail, cells_ended + usize::from(*first == comma));
            continue;
        } else if cells_ended > usize::from(!numbers.is_empty()) {
            return Err("a cell is empty".into());
        }
        let length = 1 + tail.iter().position(|&byte| ends_word(byte)).unwrap_or(tail.len());
        let word = &rest[..length];
        numbers.push(number(word).ok_or_else(|| format!("{} is not a number", quoted(word)))?);
        (rest, cells_ended) = (&rest[length..], 0);
    }
    Ok(())
}

#[inline]
fn number(word: &[u8]) -> Option<f64> {
    let (sign, digits) = word.strip_prefix(b"-").map_or((1, word), |digits| (-1, digits));
    if (1..16).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit) {
        let size = digits.iter().fold(0, |size, digit| 10 * size + i64::from(digit - b'0'));
        return Some((sign * size) as f64);
    }
    let with_point = || str::from_utf8(word).ok()?.replace(',', ".").parse().ok();
    parse(word).or_else(with_point).filter(|number: &f64| number.is_finite())
}
