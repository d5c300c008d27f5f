//! A problem's rules in their plainest form, for `report --verify` and `--show`.

use std::ops::RangeInclusive;

/// Rules that share no counting code with the searches, so that a fault there cannot hide itself.
///
/// A state that is given to any other method must pass [`check_state`](Self::check_state).
pub trait Referee: Send + Sync {
    /// The numbers in a state.
    fn size(&self) -> usize;

    /// Says why `state` is not one of the problem's, if it is not.
    fn check_state(&self, state: &[u32]) -> Result<(), String>;

    /// A state's cost, or its value if that is maximised, in the user's unit.
    fn cost(&self, state: &[u32]) -> f64;

    /// The least cost of any state, if it is published.
    fn best_known(&self) -> Option<f64> {
        None
    }

    /// Whether a search from `state` is worth making.
    fn is_solvable(&self, _state: &[u32]) -> bool {
        true
    }

    /// Whether the task is a way to one goal, which a fresh start does not give.
    fn has_goal(&self) -> bool {
        false
    }

    /// The fewest moves to a solution, from the tables of whole state spaces.
    fn fewest_moves(&self, _start: &[u32]) -> Option<u32> {
        None
    }

    /// A lower bound on the moves between two states, which is 0 only if they are the same.
    fn least_moves(&self, from: &[u32], to: &[u32]) -> u64 {
        from.iter().zip(to).filter(|(from, to)| from != to).count() as u64
    }

    /// Whether every path between two states is odd or even as that bound is.
    fn keeps_parity(&self) -> bool {
        false
    }

    /// Makes the moves of a record's `path`, shows `visit` the state after each, and returns the last.
    fn replay(
        &self,
        start: &[u32],
        path: &str,
        visit: &mut dyn FnMut(&[u32]),
    ) -> Result<Vec<u32>, String>;

    /// The lines that `report --best` prints for a state, if the problem has a form of its own.
    fn answer(&self, _state: &[u32]) -> Option<Vec<u8>> {
        None
    }

    /// The names of the points of a [`Drawing::Tour`], in its order, if they have any.
    fn names(&self, _state: &[u32]) -> Vec<String> {
        Vec::new()
    }

    /// Whether such a tour goes back to its first point.
    fn is_round(&self) -> bool {
        true
    }

    /// A picture of a state, if there can be one.
    fn draw(&self, _state: &[u32]) -> Option<Drawing> {
        None
    }
}

/// A state as it is drawn.
pub enum Drawing {
    /// Rows of squares.
    Board(Vec<Vec<Square>>),
    /// Points in the order of a tour, with y going up.
    Tour(Vec<[f64; 2]>),
}

/// One square of a board.
#[derive(Clone, Copy)]
pub enum Square {
    /// Nothing is there.
    Empty,
    /// A queen.
    Queen {
        /// Whether another attacks it.
        attacked: bool,
    },
    /// A tile.
    Tile {
        /// Its number.
        number: u32,
        /// Whether it is where the goal has it.
        home: bool,
    },
}

/// Says why `state` is not `size` numbers that are each in `range`, if it is not.
pub(super) fn check_numbers(
    state: &[u32],
    size: usize,
    range: RangeInclusive<u32>,
) -> Result<(), String> {
    let (first, last) = (range.start(), range.end());
    match state.iter().find(|number| !range.contains(number)) {
        _ if state.len() != size => Err(format!("it has {} numbers, not {size}", state.len())),
        Some(0) => Err(format!("it counts from 0, but the numbers go from {first} to {last}")),
        Some(number) => Err(format!("it has {number}, but the numbers go from {first} to {last}")),
        None => Ok(()),
    }
}

/// Replays a path that reads as a list of moves. `make` gives `None` for one that is illegal.
pub(super) fn replay_moves<M>(
    start: &[u32],
    moves: serde_json::Result<Vec<M>>,
    visit: &mut dyn FnMut(&[u32]),
    mut make: impl FnMut(&mut Vec<u32>, M) -> Option<()>,
) -> Result<Vec<u32>, String> {
    let mut state = start.to_vec();
    let moves = moves.map_err(|_| "path is not a list of this problem's moves")?;
    for (step, mv) in (1_u64..).zip(moves) {
        make(&mut state, mv).ok_or_else(|| format!("move {step} of the path is illegal"))?;
        visit(&state);
    }
    Ok(state)
}
