//! From the text of a line to a board's numbers.

/// The most numbers on a line.
const MAX_NUMBERS: usize = 10_000_000;

/// Stands for `x`, `X`, `_`, `*` or `.`, which only a puzzle can hold.
pub(crate) const BLANK: u32 = u32::MAX;

/// The most digits in a number, or run together.
const MAX_DIGITS: usize = 9;

static IS_SEPARATOR: [bool; 256] = {
    // The last five bytes make up a no-break space, and the byte-order mark that `cat` leaves
    // between two files.
    let separators = b" \t,;:|()[]{}\"'\xc2\xa0\xef\xbb\xbf";
    let (mut table, mut n) = ([false; 256], 0);
    while n < separators.len() {
        table[separators[n] as usize] = true;
        n += 1;
    }
    table
};

#[inline]
fn is_separator(byte: &u8) -> bool {
    IS_SEPARATOR[usize::from(*byte)]
}

/// What a line is, as far as its first characters tell.
pub(crate) enum Content<'a> {
    Empty,
    Comment(&'a [u8]),
    Tokens,
}

#[inline]
pub(crate) fn content(line: &[u8]) -> Content<'_> {
    match line.iter().position(|byte| !is_separator(byte)) {
        None => Content::Empty,
        Some(at) if is_comment(&line[at..]) => Content::Comment(&line[at + 1..]),
        Some(_) => Content::Tokens,
    }
}

/// A spreadsheet's error in a cell starts with `#` too, and must not hide the rest of its case.
#[inline]
fn is_comment(text: &[u8]) -> bool {
    let errors = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];
    text[0] == b'#' && !errors.iter().any(|error| text.starts_with(error.as_bytes()))
}

/// A comment without the separators that a spreadsheet pads it with.
pub(crate) fn trim(text: &[u8]) -> &[u8] {
    let start = text.iter().position(|byte| !is_separator(byte)).unwrap_or(0);
    &text[start..text.iter().rposition(|byte| !is_separator(byte)).map_or(0, |last| last + 1)]
}

#[inline]
pub(crate) fn without_comment(line: &[u8]) -> &[u8] {
    let comment = memchr::memchr(b'#', line).filter(|&at| is_comment(&line[at..]));
    &line[..comment.unwrap_or(line.len())]
}

#[inline]
pub(crate) fn tokens(line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    without_comment(line).split(is_separator).filter(|token| !token.is_empty())
}

#[inline]
pub(crate) fn number(token: &[u8]) -> Option<u32> {
    if token.len() > MAX_DIGITS || !token.iter().all(u8::is_ascii_digit) {
        return unusual_number(token);
    }
    Some(token.iter().fold(0, |number, digit| number * 10 + u32::from(digit - b'0')))
}

/// A blank, or a whole number as a spreadsheet or NumPy writes it: `4.0`, `4.00e+00`.
#[cold]
fn unusual_number(token: &[u8]) -> Option<u32> {
    if let b"x" | b"X" | b"_" | b"*" | b"." = token {
        return Some(BLANK);
    }
    // `1.000` could as well be a thousand.
    let is_decimal = !token.ends_with(b".000") && token.iter().any(|byte| b".eE".contains(byte));
    let number: f64 = str::from_utf8(token).ok().filter(|_| is_decimal)?.parse().ok()?;
    (number.fract() == 0.0 && (0.0..1e9).contains(&number)).then_some(number as u32)
}

/// Replaces `numbers` with those of a line.
#[inline]
pub(crate) fn read(line: &[u8], numbers: &mut Vec<u32>) -> Result<(), String> {
    numbers.clear();
    if read_plain(line, numbers) && numbers.len() > 1 {
        return Ok(());
    }
    numbers.clear();
    if let Some(token) = only_token(line).filter(|token| is_run_together(token)) {
        numbers.extend(token.chunks(1).filter_map(number));
        return Ok(());
    }
    for token in tokens(line) {
        if numbers.len() == MAX_NUMBERS {
            return Err(format!("the line has over {MAX_NUMBERS} numbers"));
        }
        numbers.push(number(token).ok_or_else(|| complaint(token))?);
    }
    Ok(())
}

/// Reads the usual line, of nothing but digits and separators, in one pass. Fails on any other.
#[inline]
fn read_plain(line: &[u8], numbers: &mut Vec<u32>) -> bool {
    let (mut number, mut digits) = (0_u32, 0);
    for byte in line {
        if byte.is_ascii_digit() {
            number = number.wrapping_mul(10).wrapping_add(u32::from(byte - b'0'));
            digits += 1;
        } else if !is_separator(byte) || digits > MAX_DIGITS || numbers.len() > MAX_NUMBERS {
            return false;
        } else if digits > 0 {
            numbers.push(number);
            (number, digits) = (0, 0);
        }
    }
    if digits > 0 {
        numbers.push(number);
    }
    digits <= MAX_DIGITS && numbers.len() <= MAX_NUMBERS
}

/// A puzzle has one blank, so `4.0` is a number where `4.6` is three tiles.
pub(crate) fn is_run_together(token: &[u8]) -> bool {
    token.len() <= MAX_DIGITS
        && token.chunks(1).all(|digit| number(digit).is_some())
        && !(token.contains(&b'.') && token.contains(&b'0'))
}

fn complaint(token: &[u8]) -> String {
    let shown = String::from_utf8_lossy(&token[..token.len().min(24)]);
    let shown = crate::text::printable(&shown);
    if token.contains(&0) {
        "this is not text (UTF-16 needs a byte-order mark)".into()
    } else if str::from_utf8(token).is_err() {
        "the line has characters that are neither plain digits nor separators".into()
    } else if token.iter().all(u8::is_ascii_digit) {
        format!("{shown} is too large, and at most {MAX_DIGITS} digits may be run together")
    } else {
        format!("`{shown}` is not a queen's row, a tile or a blank")
    }
}

/// The token, if the line holds just one.
pub(crate) fn only_token(line: &[u8]) -> Option<&[u8]> {
    let mut tokens = tokens(line);
    tokens.next().filter(|_| tokens.next().is_none())
}

/// Turns the marks for the blank into 0.
#[inline]
pub(crate) fn blanks_to_zero(tiles: &mut [u32]) {
    tiles.iter_mut().for_each(|tile| *tile = if *tile == BLANK { 0 } else { *tile });
}

/// The tiles of a goal, typed in any way that a case may be.
pub(crate) fn tiles(text: &str) -> Option<Vec<u32>> {
    let mut tiles = Vec::new();
    read(text.as_bytes(), &mut tiles).ok()?;
    blanks_to_zero(&mut tiles);
    Some(tiles).filter(|tiles| !tiles.is_empty())
}
