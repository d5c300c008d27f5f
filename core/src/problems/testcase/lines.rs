//! Tells headings from numbers, and cuts or joins lines so that each holds a board or a grid's row.

use super::MAX_LINE_MEGABYTES;
use super::sample::is_nearly_puzzle;
use crate::problems::tokens::{
    BLANK, is_run_together, number, only_token, tokens, without_comment,
};
use crate::puzzle::{MAX_CELLS, MAX_SIDE};
use crate::text::{Block, Line};
use crate::{Error, Result};

/// Whether a line of tokens is a title, a heading or a rule: at least half of it is words.
/// A mistyped number, such as `7245O6831` or `-1`, is not a word.
#[inline]
pub(super) fn is_heading(line: &[u8]) -> bool {
    let wordiness = |token: &[u8]| {
        let digits = token.iter().filter(|byte| byte.is_ascii_digit()).count();
        let is_name = token[0].is_ascii_alphabetic() && digits < 4;
        match number(token) {
            Some(BLANK) => 0,
            None if !token.contains(&0) && (2 * digits < token.len() || is_name) => 1,
            _ => -1,
        }
    };
    let is_plain = |byte: &u8| byte.is_ascii_digit() | (*byte <= b' ') | (*byte == b',');
    let is_board = |first: &[u8]| {
        is_run_together(first)
            && first.iter().any(u8::is_ascii_digit)
            && (first.len() == 9 || only_token(line).is_some())
    };
    !line.iter().take(100).fold(true, |plain, byte| plain & is_plain(byte))
        && tokens(line).take(100).map(wordiness).sum::<i32>() >= 0
        && !tokens(line).next().is_some_and(is_board)
}

/// Gives a line of its own to `NAME =`, and to each list of `[[…], […]]`.
pub(super) fn cut_lists(Block { text, lines }: Block) -> Block {
    if first_bracket(&text).is_none() {
        return Block { text, lines };
    }
    let mut pieces = Vec::new();
    for Line { number, mut range } in lines {
        let (line, offset) = (without_comment(&text[range.clone()]), range.start);
        let name = memchr::memchr(b'=', line).and_then(|at| Some(at + first_bracket(&line[at..])?));
        let lists = name.unwrap_or(0);
        // Most lines have one list at most, and are spared the search.
        let openers = memchr::memchr3_iter(b'[', b'(', b'{', line).count();
        let has_several = (openers > 1 || memchr::memchr2(b'"', b'\'', line).is_some())
            && !is_heading(&line[lists..]);
        let ends = has_several.then(|| board_ends(&line[lists..])).into_iter().flatten();
        for end in name.into_iter().chain(ends.map(|end| lists + end)) {
            pieces.push(Line { number, range: range.start..offset + end });
            range.start = offset + end;
        }
        // The last brackets are not an empty line.
        if range.start == offset || tokens(&text[range.clone()]).next().is_some() {
            pieces.push(Line { number, range });
        }
    }
    Block { text, lines: pieces }
}

fn first_bracket(text: &[u8]) -> Option<usize> {
    memchr::memchr3(b'[', b'(', b'{', text)
}

/// The ends of the innermost lists, or of the lists around them if those are square puzzles.
fn board_ends(line: &[u8]) -> impl Iterator<Item = usize> {
    // A string in a list is a list too, if it holds more than a queen's row.
    let mut quoted = line.split(|byte| b"\"'".contains(byte));
    let has_strings = quoted.next().is_some_and(|before| before.trim_ascii() == b"[")
        && quoted.next().is_some_and(|string| string.len() > 7 || string.contains(&b' '));
    let closers: &[u8] = if has_strings { b"\"'" } else { b"])}" };
    let ends = move |depth| {
        let mut closed = usize::MAX;
        (1..).zip(line).filter_map(move |(end, byte)| {
            let closes = closers.contains(byte);
            closed = if byte.is_ascii_digit() { 0 } else { closed.saturating_add(closes.into()) };
            (closes && closed == depth).then_some(end)
        })
    };
    let outer = ends(2).next().unwrap_or(line.len());
    let tiles: Vec<_> = tokens(&line[..outer]).take(MAX_CELLS + 2).filter_map(number).collect();
    let cells = ends(1).take(MAX_SIDE).filter(|&end| end <= outer).count().pow(2);
    let is_grid = tiles.len().abs_diff(cells) <= 1 && is_nearly_puzzle(&tiles, cells);
    // In `[1][2][3]` the brackets only part the numbers.
    let first =
        line[first_bracket(line).unwrap_or(0)..].split(|byte| closers.contains(byte)).next();
    let has_lists = has_strings || first.is_some_and(|list| tokens(list).nth(1).is_some());
    has_lists.then(|| ends(1 + usize::from(is_grid))).into_iter().flatten()
}

/// Makes one line of each run of lines that hold a number each.
pub(super) fn join_columns(
    file: &str,
    blocks: impl Iterator<Item = Result<Block>>,
) -> Result<Block> {
    let (mut joined, mut in_column) = (Block::default(), false);
    for block in blocks {
        let block = block?;
        for line in &block.lines {
            let (text, start) = (block.text_of(line), joined.text.len());
            let lone = only_token(text).filter(|token| number(token).is_some_and(|n| n != BLANK));
            joined.text.extend(lone.unwrap_or(text).iter().chain(b" "));
            let range = start..joined.text.len();
            match joined.lines.last_mut().filter(|_| in_column && lone.is_some()) {
                Some(column) => column.range.end = range.end,
                None => joined.lines.push(Line { number: line.number, range }),
            }
            in_column = lone.is_some();
            if start + size_of_val(&joined.lines[..]) > MAX_LINE_MEGABYTES << 20 {
                let cause =
                    format!("a file with one number a line is over {MAX_LINE_MEGABYTES} MB");
                return Err(Error::at(file, line.number, cause));
            }
        }
    }
    Ok(joined)
}
