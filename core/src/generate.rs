//! Makes testcase files.

use std::fmt::Display;
use std::io::Write;
use std::str::FromStr;

use crate::digits::write_numbers;
use crate::puzzle::{Goal, Heuristic, Puzzle, Rules};
use crate::queens::{self, Placement};
use crate::random::{below, index};
use crate::search::scramble;
use crate::text::write_now;
use crate::{
    Bounded, Builtin, Count, Error, Problem, Result, Seed, Threads, case_stream, pipeline,
};

/// The most states that may be listed in full.
pub const MAX_ALL: u64 = 1_000_000_000;

/// A number of moves, or an inclusive range of them. Reads as `K` or `A..B`.
#[derive(Clone, Copy, Debug)]
pub struct Moves {
    least: u64,
    most: u64,
}

impl FromStr for Moves {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        match [least, most].map(|end| end.parse().map(Bounded::<0, 1_000_000>::get)) {
            [Ok(least), Ok(most)] if least <= most => Ok(Self { least, most }),
            _ => Err(Error::usage("expected K, or A..B with A <= B, from 0 to 1000000")),
        }
    }
}

impl Moves {
    fn choices(self) -> u64 {
        self.most - self.least + 1
    }
}

/// How random puzzles are drawn.
#[derive(Clone, Copy, Debug, Default)]
pub enum Mix {
    /// Uniformly over the solvable boards.
    #[default]
    Uniform,
    /// By a uniform number of random moves from the goal.
    Walk(Moves),
    /// Uniformly among the boards of one optimal cost, taking each cost of the range in turn.
    Depth(Moves),
}

#[derive(Clone, Debug)]
enum Source {
    Queens(queens::Size, Placement),
    AllQueens(queens::Size),
    Puzzles(Puzzle, Mix),
    AllPuzzles(Puzzle),
}

/// A list of cases. Each depends only on the seed and its own number, so a shorter list is a prefix
/// of a longer one.
#[derive(Clone, Debug)]
pub struct Generator {
    source: Source,
    problem: Builtin,
    count: u64,
    seed: Seed,
}

impl Generator {
    /// Random queens boards.
    pub fn queens(size: queens::Size, placement: Placement, count: Count, seed: Seed) -> Self {
        Self {
            source: Source::Queens(size, placement),
            problem: Builtin::Queens(size),
            count: count.get(),
            seed,
        }
    }

    /// Random solvable puzzles. Fails if no board has a depth that is asked for, or none is known.
    pub fn puzzles(rules: Rules, mix: Mix, count: Count, seed: Seed) -> Result<Self> {
        let puzzle = Puzzle::new(rules.clone(), Heuristic::default());
        if let Mix::Depth(depths) = mix {
            let known = puzzle
                .depths()
                .ok_or_else(|| Error::usage("--depth needs 9 cells or fewer; try --walk"))?;
            if depths.most > known.deepest() as u64 {
                return Err(Error::usage(format!(
                    "--depth: no board of {rules} needs over {} moves",
                    known.deepest()
                )));
            }
        }
        Ok(Self {
            source: Source::Puzzles(puzzle, mix),
            problem: Builtin::Puzzle(rules),
            count: count.get(),
            seed,
        })
    }

    /// Every solvable state once. Fails if there are over [`MAX_ALL`].
    pub fn all(problem: Builtin) -> Result<Self> {
        let numbers = problem.numbers() as u64;
        let (source, count) = match &problem {
            Builtin::Queens(size) => {
                (Source::AllQueens(*size), numbers.checked_pow(numbers as u32))
            }
            Builtin::Puzzle(rules) => (
                Source::AllPuzzles(Puzzle::new(rules.clone(), Heuristic::default())),
                (3..=numbers).try_fold(1, u64::checked_mul),
            ),
        };
        let refusal = || Error::usage(format!("--all: {problem} has over a billion states"));
        let count = count.filter(|&count| count <= MAX_ALL).ok_or_else(refusal)?;
        Ok(Self { source, problem, count, seed: Seed::MIN })
    }

    /// The states, in order.
    pub fn states(&self) -> impl Iterator<Item = Vec<u32>> + Send + use<> {
        let mut generator = self.clone();
        (0..self.count).map(move |nth| {
            let mut state = Vec::new();
            generator.state(nth, &mut state);
            state
        })
    }

    /// Writes the cases as a testcase file.
    pub fn write(&self, threads: Threads, mut out: impl Write + Send) -> Result {
        if let Some(name) = self.heading() {
            write_now(&mut out, format!("# {name}\n").as_bytes())?;
        }
        let new_worker = |_| {
            let (mut generator, mut state) = (self.clone(), Vec::new());
            move |(): &(), nth, line: &mut Vec<u8>| {
                generator.state(nth, &mut state);
                write_numbers(&state, b' ', line);
                line.push(b'\n');
                Ok(())
            }
        };
        let sink = |lines: &[u8]| write_now(&mut out, lines);
        let threads = threads.for_states_of(self.problem.numbers());
        pipeline::run(threads, std::iter::once(Ok(((), self.count))), new_worker, sink, drop)
    }

    /// The problem's name, if bare numbers would not say it.
    fn heading(&self) -> Option<impl Display> {
        let Builtin::Puzzle(rules) = &self.problem else { return None };
        (rules.goal() != Goal::default() || rules.shape().rows() != rules.shape().columns())
            .then_some(rules)
    }

    /// Replaces `state` with case `nth`, counted from 0.
    fn state(&mut self, nth: u64, state: &mut Vec<u32>) {
        let rng = &mut case_stream(self.seed, nth + 1);
        state.clear();
        match &mut self.source {
            Source::Queens(size, placement) => placement.place(*size, rng, state),
            Source::AllQueens(size) => {
                let (size, mut rest) = (size.get() as u32, nth as u32);
                state.resize(size as usize, 0);
                for row in state.iter_mut().rev() {
                    (*row, rest) = (rest % size + 1, rest / size);
                }
            }
            Source::Puzzles(puzzle, Mix::Uniform) => {
                puzzle.randomize(rng);
                state.extend(puzzle.state());
            }
            Source::Puzzles(puzzle, Mix::Walk(moves)) => {
                scramble(puzzle, moves.least + below(rng, moves.choices()), rng);
                state.extend(puzzle.state());
            }
            Source::Puzzles(puzzle, Mix::Depth(moves)) => {
                let depth = (moves.least + nth % moves.choices()) as usize;
                let board = puzzle
                    .depths()
                    .and_then(|known| known.board(depth, index(rng, known.count_at(depth))));
                state.extend(board.into_iter().flatten());
            }
            Source::AllPuzzles(puzzle) => nth_solvable(puzzle.rules(), nth as usize, state),
        }
    }
}

/// Reads `nth` as the blank's cell and then each tile's place, but for the last two: of their two
/// orders, exactly one is solvable.
fn nth_solvable(rules: &Rules, nth: usize, tiles: &mut Vec<u32>) {
    let cells = rules.shape().cells();
    tiles.extend(0..cells as u32);
    let mut rest = nth / cells;
    for place in 1..cells - 2 {
        tiles.swap(place, place + rest % (cells - place));
        rest /= cells - place;
    }
    let blank = nth % cells;
    tiles[..=blank].rotate_left(1);
    if !rules.is_solvable(tiles) {
        let last_tile_before = |end: usize| end - 1 - usize::from(blank == end - 1);
        let last = last_tile_before(cells);
        tiles.swap(last, last_tile_before(last));
    }
}
