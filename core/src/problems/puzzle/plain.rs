//! The rules of the puzzle in their plainest form.

use super::{Heuristic, Puzzle, Rules};
use crate::problems::referee::{Drawing, Referee, Square, replay_moves};

struct Plain(Puzzle, Heuristic);

pub(in crate::problems) fn referee(rules: Rules, heuristic: Heuristic) -> Box<dyn Referee> {
    Box::new(Plain(Puzzle::new(rules, heuristic), heuristic))
}

impl Plain {
    fn goal(&self) -> &[u32] {
        self.0.rules().tiles()
    }

    fn columns(&self) -> usize {
        self.0.rules().shape().columns()
    }

    /// How far each tile is from where `other` has it, starting with the blank.
    fn distances(&self, board: &[u32], other: &[u32]) -> Vec<usize> {
        let columns = self.columns();
        let distance = |(a, b): (usize, usize)| {
            (a / columns).abs_diff(b / columns) + (a % columns).abs_diff(b % columns)
        };
        cells(board).into_iter().zip(cells(other)).map(distance).collect()
    }
}

/// Each tile's cell.
fn cells(board: &[u32]) -> Vec<usize> {
    let mut cells = vec![0; board.len()];
    board.iter().enumerate().for_each(|(cell, &tile)| cells[tile as usize] = cell);
    cells
}

impl Referee for Plain {
    fn size(&self) -> usize {
        self.goal().len()
    }

    fn check_state(&self, state: &[u32]) -> Result<(), String> {
        self.0.rules().shape().check(state)
    }

    fn cost(&self, board: &[u32]) -> f64 {
        let distances = self.distances(board, self.goal());
        let cost: usize = match self.1 {
            Heuristic::Manhattan => distances[1..].iter().sum(),
            Heuristic::Misplaced => distances[1..].iter().filter(|&&far| far > 0).count(),
            Heuristic::Blend => distances.iter().map(|&far| far + 3 * far.min(1)).sum(),
        };
        cost as f64
    }

    /// Whether swapping the tiles into order takes as odd or even a number of swaps as the blank has
    /// cells to go.
    fn is_solvable(&self, board: &[u32]) -> bool {
        let (mut sorted, mut swaps) = (board.to_vec(), 0);
        for (cell, tile) in self.goal().iter().enumerate() {
            let place = sorted.iter().position(|other| other == tile).unwrap_or(0);
            sorted.swap(cell, place);
            swaps += usize::from(place != cell);
        }
        swaps % 2 == self.distances(board, self.goal())[0] % 2
    }

    fn has_goal(&self) -> bool {
        true
    }

    fn fewest_moves(&self, board: &[u32]) -> Option<u32> {
        self.0.depths()?.of_board(board)
    }

    /// A move takes one tile one cell on.
    fn least_moves(&self, from: &[u32], to: &[u32]) -> u64 {
        self.distances(from, to)[1..].iter().sum::<usize>() as u64
    }

    fn keeps_parity(&self) -> bool {
        true
    }

    fn replay(
        &self,
        start: &[u32],
        path: &str,
        visit: &mut dyn FnMut(&[u32]),
    ) -> Result<Vec<u32>, String> {
        let (columns, mut blank) = (self.columns(), cells(start)[0]);
        let letters = serde_json::from_str(path).map(String::into_bytes);
        replay_moves(start, letters, visit, |board, letter| {
            let next = match letter {
                b'U' if blank >= columns => blank - columns,
                b'D' if blank + columns < board.len() => blank + columns,
                b'L' if blank % columns > 0 => blank - 1,
                b'R' if blank % columns < columns - 1 => blank + 1,
                _ => return None,
            };
            board.swap(std::mem::replace(&mut blank, next), next);
            Some(())
        })
    }

    fn draw(&self, board: &[u32]) -> Option<Drawing> {
        let square = |(&number, &goal)| {
            if number == 0 { Square::Empty } else { Square::Tile { number, home: number == goal } }
        };
        let squares: Vec<_> = board.iter().zip(self.goal()).map(square).collect();
        Some(Drawing::Board(squares.chunks(self.columns()).map(<[Square]>::to_vec).collect()))
    }
}
