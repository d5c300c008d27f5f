//! Ways to draw puzzles.

use std::str::FromStr;

use super::{Goal, Heuristic, Puzzle, Rules};
use crate::generate::Generator;
use crate::random::{below, index};
use crate::search::scramble;
use crate::{Bounded, Count, Error, Problem, Result, Seed};

/// A number of moves, or an inclusive range of them. Reads as `K` or `A..B`.
#[derive(Clone, Copy, Debug)]
pub struct MoveRange {
    least: u64,
    most: u64,
}

impl FromStr for MoveRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        match [least, most].map(|end| end.parse().map(Bounded::<0, 1_000_000>::get)) {
            [Ok(least), Ok(most)] if least <= most => Ok(Self { least, most }),
            _ => Err(Error::usage("expected K, or A..B with A <= B, from 0 to 1000000")),
        }
    }
}

impl MoveRange {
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
    Walk(MoveRange),
    /// Uniformly among the boards with the same fewest moves, taking each number of the range in turn.
    Depth(MoveRange),
}

impl Generator {
    /// Random solvable puzzles. Fails if no board has a depth that is asked for, or none is known.
    pub fn puzzles(rules: Rules, mix: Mix, count: Count, seed: Seed) -> Result<Self> {
        let mut puzzle = Puzzle::new(rules.clone(), Heuristic::default());
        if let Mix::Depth(depths) = mix {
            let unknown = || Error::usage("--depth needs 9 cells or fewer; try --walk");
            let deepest = puzzle.depths().ok_or_else(unknown)?.deepest();
            if depths.most > deepest as u64 {
                let cause = format!("--depth: no board of {rules} needs over {deepest} moves");
                return Err(Error::usage(cause));
            }
        }
        let cells = rules.shape().cells();
        let cases = Self::of_states(cells, count, seed, move |nth, rng, state| {
            match mix {
                Mix::Uniform => puzzle.randomize(rng),
                Mix::Walk(moves) => {
                    scramble(&mut puzzle, moves.least + below(rng, moves.choices()), rng)
                }
                Mix::Depth(moves) => {
                    let depth = (moves.least + nth % moves.choices()) as usize;
                    let board = puzzle
                        .depths()
                        .and_then(|known| known.board(depth, index(rng, known.count_at(depth))));
                    return state.extend(board.into_iter().flatten());
                }
            }
            state.extend(puzzle.state());
        });
        Ok(cases.named(name_line(&rules)))
    }

    /// Every solvable puzzle once. Fails if there are over a billion.
    pub fn all_puzzles(rules: Rules) -> Result<Self> {
        let (cells, name) = (rules.shape().cells(), name_line(&rules));
        let count = Self::listable(&rules, (3..=cells as u64).try_fold(1, u64::checked_mul))?;
        let cases = Self::of_states(cells, count, Seed::MIN, move |nth, _, state| {
            nth_solvable(&rules, nth as usize, state)
        });
        Ok(cases.named(name))
    }
}

/// The puzzle's name, if bare numbers would not say it.
fn name_line(rules: &Rules) -> Option<String> {
    let is_square = rules.shape().rows() == rules.shape().columns();
    (rules.goal() != Goal::default() || !is_square).then(|| rules.to_string())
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
