//! The rules of both problems in their plainest form, sharing no code with the searches' kernels.

use foothill_core::puzzle::{Heuristic, Rules};
use foothill_core::{Cost, testcase::Name};

use super::record::Record;

/// A built-in problem and its cost function.
pub enum Game {
    Queens(usize),
    Puzzle(Rules, Heuristic),
}

/// A path: the blank's moves, or queens' columns and rows.
pub enum Moves {
    Blank(String),
    Queens(Vec<(usize, u32)>),
}

impl Moves {
    pub fn len(&self) -> usize {
        match self {
            Self::Blank(letters) => letters.len(),
            Self::Queens(moves) => moves.len(),
        }
    }
}

/// A record's states and path, read in full.
pub struct Play {
    pub start: Vec<u32>,
    pub state: Vec<u32>,
    pub path: Option<Moves>,
}

impl Game {
    /// The game of a record, unless its problem or heuristic is a user's own.
    pub fn of(record: &Record) -> Option<Self> {
        match record.problem.parse().ok()? {
            Name::Queens(size) => Some(Self::Queens(size.get() as usize)),
            Name::Puzzle(rules) if record.heuristic.is_empty() => {
                Some(Self::Puzzle(rules, Heuristic::default()))
            }
            Name::Puzzle(rules) => Some(Self::Puzzle(rules, record.heuristic.parse().ok()?)),
        }
    }

    pub fn read(&self, record: &Record) -> Result<Play, String> {
        let board = |key: &str, text: &str| {
            let board: Vec<u32> = serde_json::from_str(text).unwrap_or_default();
            self.is_board(&board)
                .then_some(board)
                .ok_or_else(|| format!("{key} is not a board of {}", record.problem))
        };
        let path = record.path.flatten().map(|path| match self {
            Self::Queens(_) => serde_json::from_str(path.get()).map(Moves::Queens),
            Self::Puzzle(..) => serde_json::from_str(path.get()).map(Moves::Blank),
        });
        Ok(Play {
            start: board("start", record.start.get())?,
            state: board("state", record.state.get())?,
            path: path
                .transpose()
                .map_err(|_| format!("path is not a list of {} moves", record.problem))?,
        })
    }

    fn is_board(&self, board: &[u32]) -> bool {
        match self {
            Self::Queens(size) => {
                board.len() == *size
                    && board.iter().all(|&row| (1..=*size).contains(&(row as usize)))
            }
            Self::Puzzle(rules, _) => rules.shape().check(board).is_ok(),
        }
    }

    pub fn cost(&self, board: &[u32]) -> Cost {
        match self {
            Self::Queens(_) => attacks(board).into_iter().sum::<Cost>() / 2,
            Self::Puzzle(rules, heuristic) => {
                let mut home = vec![0; board.len()];
                rules
                    .tiles()
                    .iter()
                    .enumerate()
                    .for_each(|(cell, &tile)| home[tile as usize] = cell);
                let counted = board
                    .iter()
                    .enumerate()
                    .filter(|&(_, &tile)| tile != 0 || *heuristic == Heuristic::Blend);
                let distances =
                    counted.map(|(cell, &tile)| distance(rules, cell, home[tile as usize]) as Cost);
                let (manhattan, misplaced) = distances
                    .fold((0, 0), |sums, distance| (sums.0 + distance, sums.1 + distance.min(1)));
                match heuristic {
                    Heuristic::Manhattan => manhattan,
                    Heuristic::Misplaced => misplaced,
                    Heuristic::Blend => manhattan + 3 * misplaced,
                }
            }
        }
    }

    /// Whether swapping a puzzle into order takes as odd or even a number of swaps as the blank has
    /// cells to go.
    pub fn is_solvable(&self, board: &[u32]) -> bool {
        let Self::Puzzle(rules, _) = self else { return true };
        let place_of =
            |board: &[u32], tile| board.iter().position(|&other| other == tile).unwrap_or(0);
        let (mut sorted, mut swaps) = (board.to_vec(), 0);
        for (cell, &tile) in rules.tiles().iter().enumerate() {
            let place = place_of(&sorted, tile);
            sorted.swap(cell, place);
            swaps += usize::from(place != cell);
        }
        swaps % 2 == distance(rules, place_of(board, 0), place_of(rules.tiles(), 0)) % 2
    }

    /// Makes each move from `start`, shows `visit` the steps so far and the board, and returns the last.
    pub fn replay(
        &self,
        start: &[u32],
        path: &Moves,
        mut visit: impl FnMut(usize, &[u32]),
    ) -> Result<Vec<u32>, String> {
        let mut board = start.to_vec();
        let illegal = |step| Err(format!("move {step} of the path is illegal"));
        match (self, path) {
            (Self::Puzzle(rules, _), Moves::Blank(letters)) => {
                let (rows, columns) = (rules.shape().rows(), rules.shape().columns());
                let mut blank = board.iter().position(|&tile| tile == 0).unwrap_or(0);
                for (step, letter) in (1..).zip(letters.bytes()) {
                    let next = match letter {
                        b'U' if blank / columns > 0 => blank - columns,
                        b'D' if blank / columns < rows - 1 => blank + columns,
                        b'L' if blank % columns > 0 => blank - 1,
                        b'R' if blank % columns < columns - 1 => blank + 1,
                        _ => return illegal(step),
                    };
                    board.swap(blank, next);
                    blank = next;
                    visit(step, &board);
                }
            }
            (_, Moves::Queens(moves)) => {
                for (step, &(column, row)) in (1..).zip(moves) {
                    let on_board = |line| (1..=start.len()).contains(&line);
                    if !on_board(column) || !on_board(row as usize) || board[column - 1] == row {
                        return illegal(step);
                    }
                    board[column - 1] = row;
                    visit(step, &board);
                }
            }
            (Self::Queens(_), Moves::Blank(_)) => return illegal(1),
        }
        Ok(board)
    }
}

fn distance(rules: &Rules, a: usize, b: usize) -> usize {
    let columns = rules.shape().columns();
    (a / columns).abs_diff(b / columns) + (a % columns).abs_diff(b % columns)
}

/// For each queen, how many others attack it.
pub fn attacks(rows: &[u32]) -> Vec<Cost> {
    let size = rows.len();
    let (mut attacks, mut queens_on) = (vec![0; size], vec![0_u32; 2 * size + 1]);
    let directions: [&dyn Fn(usize, usize) -> usize; 3] =
        [&|_, row| row, &|column, row| row + column, &|column, row| size + row - column];
    for line in directions {
        let lines = || rows.iter().enumerate().map(|(column, &row)| line(column, row as usize));
        queens_on.fill(0);
        lines().for_each(|line| queens_on[line] += 1);
        lines()
            .zip(&mut attacks)
            .for_each(|(line, attacks)| *attacks += Cost::from(queens_on[line]) - 1);
    }
    attacks
}
