//! The one decision on what a file holds and how it is laid out.

use super::grid::Grid;
use super::head::Head;
use super::sample::{Row, Sample, are_rows, is_grid, is_permutation};
use super::{Kind, Name, Size};
use crate::problems::Family;
use crate::problems::tokens::{self, BLANK};
use crate::puzzle::{Goal, Rules, Shape};
use crate::text::listed;
use crate::{Bounded, Error, Result, queens};

/// What to say of a file that no reader fits. `cause` is empty, or ends with "and".
fn unknown_layout(cause: &str) -> String {
    let problems = listed(Family::ALL.iter().map(|family| family.word()));
    format!(
        "--problem takes {problems}; here {cause}the layout cannot be told. Boards must be of one \
         size, with --size RxC if not square"
    )
}

/// The number of a queens board's first row in a file: 0 or 1.
pub type FirstRow = Bounded<0, 1>;

/// What a user says of a file that it may not say itself.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The problem.
    pub kind: Option<Kind>,
    /// Its size.
    pub size: Option<Size>,
    /// A puzzle's goal.
    pub goal: Option<Goal>,
    /// Whether the file's last board is the goal of the others.
    pub goal_is_last_board: bool,
    /// Where queens' rows count from.
    pub rows_from: Option<FirstRow>,
}

impl Hints {
    /// Whether a problem that a file names is what the user said.
    pub(super) fn allow(&self, named: &Name) -> bool {
        let fits = match named {
            Name::Queens(queens) => {
                self.size.is_none_or(|size| size.queens().ok() == Some(*queens))
            }
            Name::Puzzle(rules) => {
                let is_same = |goal| Rules::new(rules.shape(), goal).is_ok_and(|r| r == *rules);
                self.size.is_none_or(|size| size.shape().ok() == Some(rules.shape()))
                    && self.goal.as_ref().map_or(!self.goal_is_last_board, is_same)
            }
        };
        fits && self.kind.is_none_or(|kind| kind == named.kind())
    }
}

#[derive(Clone)]
pub(super) struct Layout {
    pub file: String,
    pub problem: Name,
    /// Whether a puzzle's goal is only the default.
    pub assumes_goal: bool,
    /// The line of pandas' header.
    pub header: Option<u64>,
    /// The line that counts the cases, and its count.
    pub count: Option<(u64, u32)>,
    /// The line of the first case, or of its size.
    pub first_line: u64,
    /// The first case as one number, if its digits run together so that it could be a count.
    pub maybe_count: Option<u32>,
    pub grid: Option<Grid>,
    /// What to add to a complaint about a case, in case the problem was guessed wrongly.
    pub advice: &'static str,
    /// The guesses that could be wrong.
    pub notes: Vec<String>,
    /// The first case's number, if each line starts with one.
    first_number: Option<u32>,
    /// Where queens' rows count from.
    first_row: u32,
    /// The first case as the sample read it, since it may be too large to be worth reading twice.
    first_board: Vec<u32>,
}

impl Layout {
    pub fn decide(file: &str, head: &mut Head, hints: &Hints) -> Result<Self> {
        let (named, mut rows) = (head.named.take(), std::mem::take(&mut head.rows));
        let fault = rows.iter().find_map(|row| Some((row.line, row.fault.clone()? + ", and ")));
        let (line, cause) = fault.unwrap_or((head.first_line.unwrap_or(1), String::new()));
        let unknown = || Error::at(file, line, unknown_layout(&cause));
        let stated =
            named.as_ref().map(Name::kind).or(hints.kind).or(hints.size.and_then(Size::kind));
        let has_goal = hints.goal.is_some() || hints.goal_is_last_board;
        let stated_shape = match &named {
            Some(Name::Puzzle(rules)) => Some(rules.shape()),
            _ => hints.size.and_then(|size| size.shape().ok()),
        };

        // First take away what is not part of a board: a header, a count and case numbers.
        let header = (head.counts_columns && is_header(&rows)).then(|| rows.remove(0));
        let count = is_count(&rows).then(|| rows.remove(0));
        // Points with long names pass for headings, and their count for a board.
        let is_mostly_text = head.lines > 1000 * rows.len();
        let first_line = rows.first().filter(|_| !is_mostly_text).ok_or_else(unknown)?.line;
        let sample = Sample::of(&rows);
        let is_one_wider = |numbers: usize| sample.width == numbers + 1;
        let is_numbered = header.as_ref().is_some_and(|header| is_one_wider(header.numbers.len()))
            || stated != Some(Kind::Queens)
                && (sample.is_numbered()
                    || stated.and(stated_shape).is_some_and(|shape| is_one_wider(shape.cells())));
        let first_number = rows[0].numbers.first().filter(|_| is_numbered).map(|&n| n.min(1));
        for row in rows.iter_mut().filter(|row| is_numbered && !row.numbers.is_empty()) {
            row.numbers.remove(0);
        }

        // The user's word is taken as it is, but a guess must fit half of what is left.
        let sample = Sample::of(&rows);
        let (width, mut notes, mut grid, mut advice) = (sample.width, Vec::new(), None, "");
        let first_row = hints.rows_from.map_or(sample.first_row, |row| row.get() as u32);
        let is_drawn = rows.len().min(width) >= 4 && sample.all(|row| row.iter().all(|&n| n <= 1));
        if is_drawn && sample.first_row == 0 && (stated.is_none() || hints.rows_from.is_none()) {
            let cause =
                "this is a grid of 0s and 1s; write a board as one line, with each queen's row";
            return Err(Error::at(file, first_line, cause));
        }
        let shape = sample.puzzles().or_else(|| sample.grids());
        let is_puzzle = stated.map_or(shape.is_some(), |kind| kind == Kind::Puzzle);
        let assumes_goal = is_puzzle && !has_goal && named.is_none();
        let problem = if is_puzzle {
            if hints.rows_from.is_some() {
                return Err(Error::usage(format!(
                    "--rows-from is for queens, and {file} reads as puzzles; if it holds queens, say --problem queens"
                )));
            }
            hints.size.map(Size::shape).transpose()?;
            let shape = stated_shape.or(shape).or(Shape::square(width)).ok_or_else(unknown)?;
            grid = (width == shape.columns()).then(|| Grid::new(shape, &rows));
            if stated.is_none() && grid.is_none() && !sample.half(|row| is_permutation(row, 0)) {
                advice = "; if these are queens, say --problem queens";
            }
            let goal = hints.goal.clone().unwrap_or_default();
            named.map_or_else(|| Rules::new(shape, &goal).map(Name::Puzzle), Ok)?
        } else {
            let size = match (named, hints.size) {
                _ if stated.is_none() && !sample.is_queens() => return Err(unknown()),
                (Some(Name::Queens(size)), _) => size,
                (_, Some(size)) => size.queens()?,
                _ => queens::Size::new(width as u64).map_err(|_| unknown())?,
            };
            if has_goal {
                return Err(Error::usage(format!(
                    "--goal is for puzzles, and {file} reads as queens; a puzzle that is not square needs --size RxC"
                )));
            }
            if first_row == 0 && hints.rows_from.is_none() {
                notes.push("read as queens whose rows count from 0; --rows-from settles that");
            }
            if stated.is_none() && sample.all(|row| is_permutation(row, first_row)) {
                notes.push(
                    "every case is a permutation, and was read as queens; --problem settles that",
                );
            }
            Name::Queens(size)
        };
        let first = rows.swap_remove(0);
        let is_whole = first.numbers.len() == problem.numbers();
        Ok(Self {
            file: file.into(),
            assumes_goal,
            header: header.map(|row| row.line),
            maybe_count: first.lone.filter(|_| count.is_none() && is_whole && first.numbers[0] > 0),
            count: count.and_then(|row| Some((row.line, row.lone?))),
            first_line,
            advice,
            notes: notes.iter().map(|note| format!("{file}: {note}")).collect(),
            first_number,
            first_row,
            first_board: if is_numbered || grid.is_some() { Vec::new() } else { first.numbers },
            grid,
            problem,
        })
    }

    /// Replaces `state` with the case that a line holds. The problem checks the rest.
    #[inline]
    pub fn read(&self, case: u64, line: &[u8], state: &mut Vec<u32>) -> Result<(), String> {
        if case == 1 && !self.first_board.is_empty() {
            state.clone_from(&self.first_board);
        } else {
            tokens::read(line, state)?;
        }
        if let Some(first) = self.first_number {
            let number: u32 = state.drain(..state.len().min(1)).sum();
            let expected = case - 1 + u64::from(first);
            if u64::from(number) != expected {
                return Err(format!("expected case number {expected}, found {number}"));
            }
        }
        if let Name::Queens(size) = self.problem {
            return count_rows_from_one(self.first_row, size.get() as usize, state);
        }
        tokens::blanks_to_zero(state);
        Ok(())
    }
}

#[inline]
fn count_rows_from_one(first_row: u32, size: usize, rows: &mut [u32]) -> Result<(), String> {
    if rows.len() != size {
        return Err(format!("expected {size} queens, found {}", rows.len()));
    }
    let Some(&stray) = rows.iter().find(|row| row.wrapping_sub(first_row) as usize >= size) else {
        rows.iter_mut().for_each(|row| *row += 1 - first_row);
        return Ok(());
    };
    let found = if stray == BLANK { "a puzzle's blank".into() } else { format!("row {stray}") };
    let advice = if stray as usize <= size { "; --rows-from settles that" } else { "" };
    let last = size - 1 + first_row as usize;
    Err(format!(
        "found {found}, but the rows of these {size} queens go from {first_row} to {last}{advice}"
    ))
}

/// Whether `0,1,2,…` stands above the cases, and is not the top of a grid.
fn is_header(rows: &[Row]) -> bool {
    rows.len() > 1 && !Sample::of(rows).grids().is_some_and(|shape| is_grid(rows, shape))
}

/// Whether the first row counts the cases, and is not a case, a grid's row or a grid's size.
fn is_count(rows: &[Row]) -> bool {
    let [first @ Row { lone: Some(_), .. }, second, ..] = rows else { return false };
    let (all, rest, digits) = (Sample::of(rows), Sample::of(&rows[1..]), &first.numbers);
    // Nine digits are too many for a count, and so are eight among other digits that run together.
    !match (all.grids().or_else(|| rest.grids()), digits.len()) {
        (Some(shape), _) if first.states(shape) => !Grid::new(shape, &rows[1..]).has_size_lines,
        (None, 9) => true,
        _ if !second.is_one_token => false,
        (Some(shape), len) => len == shape.columns() && is_grid(rows, shape),
        (_, len) if len != rest.width => len == 8 && !digits.contains(&0),
        _ if rest.puzzles().is_some() => is_permutation(digits, 0),
        _ => are_rows(digits, all.first_row),
    }
}
