//! The one decision on what a file holds and how it is laid out.

use super::sample::{Row, Sample, is_permutation};
use super::{Kind, Name, Size};
use crate::puzzle::{Goal, MAX_SIDE, Rules, Shape};
use crate::text::tokens::{self, BLANK};
use crate::{Bounded, Error, Result, queens};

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
    /// Where queens' rows count from.
    pub rows_from: Option<FirstRow>,
}

impl Hints {
    /// Whether a problem that a file names is what the user said.
    pub(super) fn allow(&self, named: &Name) -> bool {
        self.kind.is_none_or(|kind| kind == named.kind())
            && match named {
                Name::Queens(queens) => {
                    self.size.is_none_or(|size| size.queens().ok() == Some(*queens))
                }
                Name::Puzzle(rules) => {
                    let same_goal =
                        |goal| Rules::new(rules.shape(), goal).ok().as_ref() == Some(rules);
                    self.size.is_none_or(|size| size.shape().ok() == Some(rules.shape()))
                        && self.goal.as_ref().is_none_or(same_goal)
                }
            }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// A queens board a line.
    Queens { first_row: u32 },
    /// A puzzle a line.
    Tiles,
    /// A puzzle a line, after a number that counts up.
    Numbered { first: u32 },
    /// A puzzle's row a line.
    Grids { shape: Shape, has_size_line: bool },
}

#[derive(Debug)]
pub(super) struct Layout {
    pub file: String,
    pub problem: Name,
    pub form: Form,
    /// The line of the first case, or of its size.
    pub first_line: u64,
    /// The line that counts the cases, and its count.
    pub count: Option<(u64, u32)>,
    /// The first case as one number, if its digits run together so that it could be a count.
    pub maybe_count: Option<u32>,
    /// What to add to a complaint about a case, in case the problem was guessed wrongly.
    pub advice: &'static str,
    /// The guesses that could be wrong.
    pub notes: Vec<String>,
}

impl Layout {
    /// `rows` are the first lines with numbers, and `named` is what a comment above them names.
    pub fn decide(file: &str, rows: &[Row], named: Option<Name>, hints: &Hints) -> Result<Self> {
        let (count, rows) = split_count(rows);
        let (sample, first_line) = (Sample::of(rows), rows[0].line);
        let refuse = |cause: &str| Error::at(file, first_line, cause);

        let stated =
            named.as_ref().map(Name::kind).or(hints.kind).or(hints.size.and_then(Size::kind));
        if sample.is_zero_one_grid() && !(stated == Some(Kind::Queens) && hints.rows_from.is_some())
        {
            return Err(refuse(
                "this is a grid of 0s and 1s; write a board as one line, with each queen's row",
            ));
        }
        let looks_like_puzzles = || sample.is_numbered() || sample.is_grid() || sample.is_puzzles();
        let kind = stated
            .unwrap_or_else(|| if looks_like_puzzles() { Kind::Puzzle } else { Kind::Queens });
        if stated.is_none() && kind == Kind::Queens && sample.is_puzzles_with_extras() {
            return Err(refuse(
                "these look like puzzles with extra columns; remove all but a case number that counts up from 0 \
                 or 1, or say --problem queens",
            ));
        }

        let maybe_count = rows[0].lone.filter(|_| {
            count.is_none()
                && rows[0].numbers.len() == sample.width
                && sample.width >= 4
                && rows[0].numbers[0] > 0
        });
        let (mut notes, mut advice) = (Vec::new(), "");
        let (problem, form) = match kind {
            Kind::Queens => {
                if hints.goal.is_some() {
                    return Err(Error::usage(format!(
                        "--goal is for puzzles, and {file} reads as queens; a puzzle that is not square needs --size RxC"
                    )));
                }
                let too_few =
                    || refuse("too few numbers: a case is at least 4 queens or a 2x2 puzzle");
                let size = match (named, hints.size) {
                    (Some(Name::Queens(size)), _) => size,
                    (_, Some(size)) => size.queens()?,
                    _ => queens::Size::new(sample.width as u64).map_err(|_| too_few())?,
                };
                let first_row = hints
                    .rows_from
                    .map_or(u32::from(!sample.is_from_zero()), |row| row.get() as u32);
                if first_row == 0 && hints.rows_from.is_none() {
                    notes.push(
                        "read as queens whose rows count from 0; --rows-from settles that".into(),
                    );
                }
                if stated.is_none() && sample.is_permutations(first_row) {
                    notes.push("every case is a permutation, and was read as queens; --problem settles that".into());
                }
                (Name::Queens(size), Form::Queens { first_row })
            }
            Kind::Puzzle => {
                if hints.rows_from.is_some() {
                    let cause = format!("--rows-from is for queens, and {file} reads as puzzles");
                    return Err(Error::usage(format!(
                        "{cause}; if it holds queens, say --problem queens"
                    )));
                }
                let shape = match &named {
                    Some(Name::Puzzle(rules)) => Some(rules.shape()),
                    _ => hints.size.map(Size::shape).transpose()?,
                };
                let no_shape = || {
                    refuse(&format!(
                        "found {} numbers, but a square puzzle has 4, 9, 16 …; another shape needs --size RxC",
                        sample.width
                    ))
                };
                let (shape, form) = puzzle_form(rows, &sample, shape).ok_or_else(no_shape)?;
                if stated.is_none() && form == Form::Tiles && !sample.is_permutations(0) {
                    advice = "; if these are queens, say --problem queens";
                }
                let from_hints =
                    || Rules::new(shape, &hints.goal.clone().unwrap_or_default()).map(Name::Puzzle);
                (named.map_or_else(from_hints, Ok)?, form)
            }
        };
        Ok(Self { file: file.into(), problem, form, first_line, count, maybe_count, advice, notes })
    }

    /// Replaces `state` with the case that a line holds. The problem checks the rest.
    #[inline]
    pub fn read(&self, case: u64, line: &[u8], state: &mut Vec<u32>) -> Result<(), String> {
        tokens::read(line, state)?;
        match self.form {
            Form::Queens { first_row } => {
                return count_rows_from_one(first_row, self.problem.numbers(), state);
            }
            Form::Numbered { first } if state.len() == self.problem.numbers() + 1 => {
                let (number, expected) = (state.remove(0), case - 1 + u64::from(first));
                if u64::from(number) != expected {
                    return Err(format!("expected case number {expected}, found {number}"));
                }
            }
            Form::Numbered { .. } => {
                let (tiles, found) = (self.problem.numbers(), state.len());
                return Err(format!(
                    "expected a case number and a puzzle's {tiles} numbers, found {found} in all"
                ));
            }
            Form::Tiles | Form::Grids { .. } => {}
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
    let range = format!(
        "the rows of these {size} queens go from {first_row} to {}",
        size - 1 + first_row as usize
    );
    Err(match stray {
        BLANK => format!("found a puzzle's blank, but {range}"),
        _ if stray as usize <= size => {
            format!("found row {stray}, but {range}; --rows-from settles that")
        }
        _ => format!("found row {stray}, but {range}"),
    })
}

/// Takes a count of the cases off the top, if there is one.
fn split_count(rows: &[Row]) -> (Option<(u64, u32)>, &[Row]) {
    let [first @ Row { lone: Some(count), .. }, rest @ ..] = rows else { return (None, rows) };
    let Some(second) = rest.first() else { return (None, rows) };
    let sample = Sample::of(rest);
    // Nine digits are too many for a count, and so are eight among other digits that run together.
    let is_case = match first.numbers.len() {
        9 => true,
        digits if digits == sample.width => {
            second.is_run_together && sample.could_include(&first.numbers)
        }
        digits => second.is_run_together && digits == 8 && !first.numbers.contains(&0),
    };
    let is_size = sample.is_grid()
        && size_line(rest, sample.width).is_none()
        && first.as_shape().is_some_and(|shape| grid_shape(rest, sample.width) == Some(shape));
    if is_case || is_size { (None, rows) } else { (Some((first.line, *count)), rest) }
}

fn puzzle_form(rows: &[Row], sample: &Sample, stated: Option<Shape>) -> Option<(Shape, Form)> {
    let width = sample.width;
    let numbered = || Form::Numbered { first: rows[0].numbers[0].min(1) };
    let grids = |stated: Option<Shape>| {
        let size_line = size_line(rows, width);
        let shape = stated.or(size_line).or_else(|| grid_shape(rows, width))?;
        Some((shape, Form::Grids { shape, has_size_line: size_line == Some(shape) }))
    };
    match stated {
        Some(shape) if width == shape.columns() => grids(stated),
        Some(shape) if width == shape.cells() + 1 => Some((shape, numbered())),
        Some(shape) => Some((shape, Form::Tiles)),
        None if sample.is_numbered() => Some((Shape::square(width - 1)?, numbered())),
        None if sample.is_grid() => grids(None),
        None => Some((Shape::square(width)?, Form::Tiles)),
    }
}

/// The shape that the first row states, if it is a size line above a grid.
fn size_line(rows: &[Row], width: usize) -> Option<Shape> {
    // Only in two columns can a size line pass for a row, and then the grid is a puzzle without it.
    let is_a_row = |shape: &Shape| {
        rows[0].numbers.len() == width
            && (!is_grid(&rows[1..], shape.rows()) || is_grid(rows, paragraph(rows)))
    };
    rows[0].as_shape().filter(|shape| shape.columns() == width && !is_a_row(shape))
}

fn is_grid(rows: &[Row], height: usize) -> bool {
    rows.get(..height)
        .is_some_and(|rows| is_permutation(rows.iter().flat_map(|row| &row.numbers), 0))
}

/// The rows before the first empty line.
fn paragraph(rows: &[Row]) -> usize {
    1 + rows.iter().skip(1).take_while(|row| !row.after_gap).count()
}

/// The shape of the first grid: one that makes a puzzle, or else the likeliest.
fn grid_shape(rows: &[Row], width: usize) -> Option<Shape> {
    let paragraph = paragraph(rows);
    let sound = [paragraph, width]
        .into_iter()
        .chain(2..=MAX_SIDE)
        .find(|&height| height > 1 && is_grid(rows, height));
    let broken = if paragraph == 1 || paragraph.is_multiple_of(width) { width } else { paragraph };
    Shape::new(sound.unwrap_or(broken), width).or_else(|_| Shape::new(width, width)).ok()
}
