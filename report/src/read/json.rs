//! Splits a line of JSON into its keys and values, and reads a value in any form that pandas and
//! other programs give it.
//!
//! serde alone would not read a million records a second, so it gets only the values that are not plain.

use std::borrow::Cow;

use serde::de::IgnoredAny;

/// The rest of a line.
pub struct Members<'a> {
    rest: &'a str,
    is_closed: bool,
}

impl<'a> Members<'a> {
    /// `None` unless the line opens an object.
    pub fn of(line: &'a str) -> Option<Self> {
        let mut members = Self { rest: line, is_closed: false };
        members.pass(b'{')?;
        members.is_closed = members.pass(b'}').is_some();
        Some(members)
    }

    /// Whether the members so far were a whole object, with nothing after it.
    pub fn is_whole(&self) -> bool {
        self.is_closed && self.rest.is_empty()
    }

    #[inline(always)]
    fn pass(&mut self, mark: u8) -> Option<()> {
        let mark = char::from(mark);
        self.rest = self
            .rest
            .strip_prefix(mark)
            .or_else(|| self.rest.trim_ascii_start().strip_prefix(mark))?;
        Some(())
    }

    #[inline(always)]
    fn value(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_ascii_start();
        let length = plain_length(text.as_bytes()).or_else(|| any_length(text));
        let value;
        (value, self.rest) = text.split_at_checked(length?)?;
        Some(value)
    }
}

impl<'a> Iterator for Members<'a> {
    /// A key without its quotes, and its value as JSON.
    type Item = (&'a str, &'a str);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.is_closed {
            return None;
        }
        let key = self.value()?.strip_prefix('"')?.strip_suffix('"')?;
        self.pass(b':')?;
        let value = self.value()?;
        if self.pass(b',').is_none() {
            self.pass(b'}')?;
            self.is_closed = true;
        }
        Some((key, value))
    }
}

/// Of the value at the start of `json`, if it is a word, a number, a list of whole numbers or a
/// string with no escapes.
#[inline(always)]
fn plain_length(json: &[u8]) -> Option<usize> {
    let closed_by =
        |mark: u8, at: Option<usize>| at.filter(|&at| json[at + 1] == mark).map(|at| at + 2);
    let (first, rest) = json.split_first()?;
    match first {
        b'"' => closed_by(b'"', end_of_plain_text(rest)),
        b'[' => closed_by(b']', rest.iter().position(|byte| !matches!(byte, b'0'..=b'9' | b',' | b' '))),
        b'{' => None,
        _ => json.iter().position(|byte| !matches!(byte, b'+' | b'-' | b'.' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z')).filter(|&length| length > 0),
    }
}

/// The first quote or backslash, sought eight bytes at a time. Most texts are too short for `memchr`.
#[inline(always)]
fn end_of_plain_text(text: &[u8]) -> Option<usize> {
    const ONES: u64 = u64::MAX / 255;
    let (words, rest) = text.as_chunks();
    for (nth, &word) in words.iter().enumerate() {
        let [quotes, slashes] =
            br#""\"#.map(|mark| u64::from_le_bytes(word) ^ (ONES * u64::from(mark)));
        let zeros = (quotes.wrapping_sub(ONES) & !quotes | slashes.wrapping_sub(ONES) & !slashes)
            & (ONES << 7);
        if zeros != 0 {
            return Some(8 * nth + zeros.trailing_zeros() as usize / 8);
        }
    }
    rest.iter().position(|byte| b"\"\\".contains(byte)).map(|at| 8 * words.len() + at)
}

#[cold]
fn any_length(json: &str) -> Option<usize> {
    let mut values = serde_json::Deserializer::from_str(json).into_iter::<IgnoredAny>();
    values.next()?.ok().map(|_| values.byte_offset())
}

/// Python writes a missing number as `NaN`.
pub fn is_null(json: &str) -> bool {
    matches!(json, "null" | "NaN")
}

/// Text, or a number that pandas has made of it.
#[inline]
pub fn text(json: &str) -> Result<Cow<'_, str>, &'static str> {
    let text = match json.strip_prefix('"').and_then(|json| json.strip_suffix('"')) {
        Some(text) if !text.contains('\\') => Some(text.into()),
        Some(_) => serde_json::from_str::<String>(json).ok().map(Cow::from),
        None => number(json).ok().map(|_| json.strip_suffix(".0").unwrap_or(json).into()),
    };
    text.ok_or("text")
}

pub fn number(json: &str) -> Result<f64, &'static str> {
    let whole = json.parse::<i32>().ok().map(f64::from);
    whole.or_else(|| json.parse().ok().filter(|number: &f64| number.is_finite())).ok_or("a number")
}

/// `4` or `4.0`.
#[inline]
pub fn whole<T: TryFrom<u64>>(json: &str) -> Result<T, &'static str> {
    let whole = json.parse::<u64>().ok().or_else(|| {
        let number = number(json).ok()?;
        Some(number as u64).filter(|&whole| whole as f64 == number)
    });
    T::try_from(whole.ok_or("a whole number, 0 or more")?).map_err(|_| "smaller")
}

pub fn flag(json: &str) -> Result<bool, &'static str> {
    match json {
        "true" | "1" | "1.0" => Ok(true),
        "false" | "0" | "0.0" => Ok(false),
        _ => Err("true or false"),
    }
}

/// A list of whole numbers, left as JSON since most are never looked into. `4.0` becomes `4`.
pub fn unparsed(json: &str) -> Cow<'_, str> {
    match json.contains('.') {
        true => json.replace(".0,", ",").replace(".0]", "]").into(),
        false => json.into(),
    }
}
