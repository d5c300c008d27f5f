//! Remembers the best state of a run, and the path to it, in amortised constant time a move.

use crate::{Cost, Problem};

/// The most moves that a recorded path may have.
pub const MAX_PATH: usize = 20_000_000;

/// A state of up to this many numbers is copied in about the time of a move.
const SMALL_STATE: usize = 1024;

pub(super) struct Best<M> {
    pub cost: Cost,
    /// Up to date only once [`Self::save`] has run.
    pub state: Vec<u32>,
    /// Whether a fresh start lies between the given state and the best one.
    pub after_fresh_start: bool,
    /// Whether some best state was found beside the board.
    pub is_beside: bool,
    /// While `state` is stale, the moves that lead back to the best state. A large board is copied
    /// only once it has strayed far, since a better state usually comes first.
    way_back: Vec<M>,
    stale: bool,
    /// The moves from the given state, of which the first `path_len` lead to the best one.
    moves: Vec<M>,
    pub path_len: u64,
    recording: bool,
}

impl<M: Copy> Best<M> {
    pub fn new() -> Self {
        Self {
            cost: 0,
            state: Vec::new(),
            after_fresh_start: false,
            is_beside: false,
            way_back: Vec::new(),
            stale: false,
            moves: Vec::new(),
            path_len: 0,
            recording: false,
        }
    }

    pub fn start(&mut self, board: &impl Problem<Move = M>, cost: Cost, record_path: bool) {
        self.moves.clear();
        (self.recording, self.is_beside) = (record_path, false);
        self.improve(board, cost, 0, false);
    }

    /// Whether it must hear of every move, and not only of those that improve.
    #[inline]
    pub fn watches(&self) -> bool {
        self.stale || self.recording
    }

    /// Takes the board's state, at the end of a path of `moves`, as the best.
    pub fn improve(&mut self, board: &impl Problem<Move = M>, cost: Cost, moves: u64, fresh: bool) {
        (self.cost, self.path_len, self.after_fresh_start) = (cost, moves, fresh);
        self.way_back.clear();
        self.stale = board.state().len() > SMALL_STATE;
        if !self.stale {
            board.state().clone_into(&mut self.state);
        }
    }

    /// Takes a state that no path leads to as the best.
    pub fn take(&mut self, state: &[u32], cost: Cost, fresh: bool) {
        (self.cost, self.after_fresh_start, self.stale, self.is_beside) =
            (cost, fresh, false, true);
        self.way_back.clear();
        state.clone_into(&mut self.state);
    }

    #[inline]
    pub fn record(&mut self, mv: M) {
        if self.recording {
            self.moves.push(mv);
            self.recording = self.moves.len() < MAX_PATH;
        }
    }

    /// Notes a move that improved nothing.
    #[inline]
    pub fn moved(&mut self, board: &mut impl Problem<Move = M>, undo: M) {
        if self.stale {
            self.way_back.push(undo);
            if self.way_back.len() > board.state().len() / 4 {
                self.save(board);
            }
        }
    }

    /// Brings `state` up to date, and leaves the board as it was.
    #[inline(never)]
    pub fn save<P: Problem<Move = M>>(&mut self, board: &mut P) {
        if !std::mem::take(&mut self.stale) {
            return;
        }
        board.state().clone_into(&mut self.state);
        if !self.way_back.iter().rev().all(|&undo| P::apply_to(&mut self.state, undo)) {
            for mv in self.way_back.iter_mut().rev() {
                *mv = board.apply(*mv);
            }
            board.state().clone_into(&mut self.state);
            self.way_back.iter().for_each(|&redo| _ = board.apply(redo));
        }
        self.way_back.clear();
    }

    /// Cuts the path back to `moves`, which must not be fewer than lead to the best state.
    pub fn truncate(&mut self, moves: u64) {
        self.moves.truncate(moves as usize);
    }

    /// Prepares for the board to be replaced, after which no path leads on.
    pub fn leave(&mut self, board: &mut impl Problem<Move = M>) {
        self.save(board);
        self.recording = false;
    }

    /// The path to the best state, if all of it was recorded.
    pub fn path(&self) -> Option<&[M]> {
        self.moves.get(..self.path_len as usize).filter(|_| self.has_path())
    }

    /// Whether moves lead from the given state to the best one.
    pub fn has_path(&self) -> bool {
        !self.after_fresh_start && !self.is_beside
    }
}
