//! Keeps the boards of the records that `--show` asks for.

use foothill_core::Cost;

use super::plain::{Game, attacks};
use super::record::Record;
use crate::words::clip;
use crate::words::whole;

/// The most records to draw.
pub const MAX_SHOWN: usize = 24;
const MAX_QUEENS: usize = 48;
/// The most costs to take along a path, and the most numbers to recount for them.
const MAX_COSTS: usize = 600;
const MAX_RECOUNTED: usize = 100_000_000;

/// One square of a board.
#[derive(Clone, Copy)]
pub enum Square {
    Empty,
    Queen { attacked: bool },
    Tile { number: u32, home: bool },
}

pub struct Board {
    pub heading: String,
    pub rows: Vec<Vec<Square>>,
}

pub struct Shown {
    pub problem: String,
    pub algorithm: String,
    pub case: u64,
    pub caption: String,
    /// Steps along the path, each with the cost there.
    pub costs: Vec<(usize, Cost)>,
    pub ending: String,
    /// Or why there are none.
    pub boards: Result<[Board; 2], &'static str>,
}

impl Shown {
    pub fn of(record: &Record) -> Result<Self, String> {
        let (mut costs, mut boards) = (Vec::new(), Err("(only queens and puzzles can be drawn)"));
        if let Some(game) = Game::of(record) {
            let play = game.read(record)?;
            if let Some(path) = &play.path {
                let stride = path.len().div_ceil(MAX_COSTS.min(MAX_RECOUNTED / play.start.len()));
                costs.push((0, game.cost(&play.start)));
                game.replay(&play.start, path, |step, board| {
                    if step % stride == 0 || step == path.len() {
                        costs.push((step, game.cost(board)));
                    }
                })?;
            }
            let board = |name, state: &[u32]| Board {
                heading: format!("{name}, cost {}", game.cost(state)),
                rows: squares(&game, state),
            };
            boards = match game {
                Game::Queens(size) if size > MAX_QUEENS => {
                    Err("(boards of over 48 queens are not drawn)")
                }
                _ => Ok([board("start", &play.start), board("best", &play.state)]),
            };
        }
        let jumped = if record.jumped { ", from a fresh start" } else { "" };
        let ending = format!(
            "{}{jumped} (steps: {}, evals: {})",
            record.outcome,
            whole(record.steps),
            whole(record.evals)
        );
        let run = record.run.map_or(String::new(), |run| format!(", run {run}"));
        let (input, algorithm) = (clip(&record.input, 72), clip(&record.algorithm, 200));
        Ok(Self {
            problem: record.problem.to_string(),
            algorithm: record.algorithm.to_string(),
            case: record.case,
            caption: format!(
                "Case {} of {input}, seed {}{run}, by {algorithm}: {ending}",
                record.case, record.seed
            ),
            costs,
            ending,
            boards,
        })
    }
}

fn squares(game: &Game, state: &[u32]) -> Vec<Vec<Square>> {
    match game {
        Game::Queens(size) => {
            let attacks = attacks(state);
            let square = |row, column: usize| {
                if state[column] == row {
                    Square::Queen { attacked: attacks[column] > 0 }
                } else {
                    Square::Empty
                }
            };
            (1..=*size as u32)
                .map(|row| (0..*size).map(|column| square(row, column)).collect())
                .collect()
        }
        Game::Puzzle(rules, _) => {
            let square = |(&number, &goal)| {
                if number == 0 {
                    Square::Empty
                } else {
                    Square::Tile { number, home: number == goal }
                }
            };
            let squares: Vec<_> = state.iter().zip(rules.tiles()).map(square).collect();
            squares.chunks(rules.shape().columns()).map(<[Square]>::to_vec).collect()
        }
    }
}
