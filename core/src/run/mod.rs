//! One run of a search: what it has spent, and the best that it has found.
//!
//! A search only chooses moves. Everything that is counted is counted here, once.

mod best;
mod budget;
mod search;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use best::MAX_PATH;
pub use budget::{Budget, Seconds};
pub use search::{Climber, Search};

use crate::problem::{Ties, stretch::Counts};
use crate::random::Stream;
use crate::{Cost, Count, Error, Problem, Result, Seed, keywords, search_stream};
use best::Best;
use budget::Meter;

keywords! {
    /// Why a run ended.
    #[derive(serde::Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum Outcome {
        /// It reached a state of cost 0.
        Solved = "solved",
        /// It ran out of moves, or of restarts.
        Stuck = "stuck",
        /// The annealing schedule ended.
        Cooled = "cooled",
        /// The budget ran out.
        Budget = "budget",
        /// The start cannot reach the goal, so it was not searched.
        Unsolvable = "unsolvable",
    }
}

/// The result of an action that may end the run. A search passes the ending on with `?`.
pub type Flow<T = ()> = Result<T, Outcome>;

/// What a run found.
#[derive(Debug)]
pub struct Found<'a, M> {
    /// Why it ended.
    pub outcome: Outcome,
    /// The moves made.
    pub steps: u64,
    /// The neighbours whose cost was asked for.
    pub evals: u64,
    /// The climbs after the first.
    pub restarts: u64,
    /// The cost of the given state.
    pub start_cost: Cost,
    /// The cost of `state`.
    pub cost: Cost,
    /// The best state reached; of equally good ones, the first.
    pub state: &'a [u32],
    /// The moves from the given state to `state`, if asked for and no fresh start lies between.
    pub path: Option<&'a [M]>,
    /// Whether the problem has a [goal](Problem::goal) and `state` came from a fresh start, so that
    /// the given state was not solved.
    pub jumped: bool,
}

/// Runs searches on one board, one after another, reusing its memory.
pub struct Run<P: Problem> {
    board: P,
    rng: Stream,
    budget: Budget,
    record_path: bool,
    meter: Meter,
    best: Best<P::Move>,
    cost: Cost,
    steps: u64,
    restarts: u64,
    had_fresh_start: bool,
}

impl<P: Problem> Run<P> {
    /// Prepares to search `board`'s problem, with the default budget and no paths.
    pub fn new(board: P) -> Self {
        Self {
            board,
            rng: search_stream(Seed::MIN, 1, 1),
            budget: Budget::default(),
            record_path: false,
            meter: Meter::default(),
            best: Best::new(),
            cost: 0,
            steps: 0,
            restarts: 0,
            had_fresh_start: false,
        }
    }

    /// Limits each run.
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Says whether to record paths.
    pub fn with_path(self, record_path: bool) -> Self {
        Self { record_path, ..self }
    }

    /// Ends a run early, as if its budget were spent, once `flag` is set.
    pub(crate) fn cancelled_by(mut self, flag: Arc<AtomicBool>) -> Self {
        self.meter.cancelled = flag;
        self
    }

    /// Searches from `start`.
    ///
    /// Fails if `start` is not a state of the problem, if the search cannot apply to the problem,
    /// or if a path is asked for and has more than [`MAX_PATH`] moves.
    pub fn solve(
        &mut self,
        search: &impl Search<P>,
        start: &[u32],
        rng: Stream,
    ) -> Result<Found<'_, P::Move>> {
        search.check(&self.board)?;
        self.load(start).map_err(Error::Input)?;
        self.solve_loaded(search, rng).map_err(Error::Input)
    }

    pub(crate) fn load(&mut self, start: &[u32]) -> Result<(), String> {
        self.board.set_state(start)
    }

    pub(crate) fn solve_loaded(
        &mut self,
        search: &dyn Search<P>,
        rng: Stream,
    ) -> Result<Found<'_, P::Move>, String> {
        let start_cost = self.board.cost();
        let max_evals = match self.budget.max_evals {
            Some(given) => given.get(),
            None if self.budget.time_limit.is_some() => u64::MAX,
            None => search.default_max_evals(&self.board).unwrap_or(u64::MAX),
        };
        self.rng = rng;
        self.meter.start(max_evals, self.budget.time_limit);
        (self.cost, self.steps, self.restarts, self.had_fresh_start) = (start_cost, 0, 0, false);
        self.best.start(&self.board, start_cost, self.record_path);

        let (Ok(outcome) | Err(outcome)) = self.begin().and_then(|()| search.search(self));

        self.best.save(&mut self.board);
        let path = self.best.path().filter(|_| self.record_path);
        if self.record_path && path.is_none() && !self.best.after_fresh_start {
            return Err(format!(
                "the path has over {MAX_PATH} moves; set --max-steps, or drop --path"
            ));
        }
        Ok(Found {
            outcome,
            steps: self.steps,
            evals: self.meter.evals(),
            restarts: self.restarts,
            start_cost,
            cost: self.best.cost,
            state: &self.best.state,
            path,
            jumped: self.best.after_fresh_start && self.board.goal().is_some(),
        })
    }

    fn begin(&mut self) -> Flow {
        if !self.board.solvable() {
            return Err(Outcome::Unsolvable);
        }
        self.arrive()
    }

    /// Checks whether the search may go on from a state that no move led to.
    fn arrive(&mut self) -> Flow {
        self.take_stock()?;
        if self.board.neighbours() == 0 { Err(Outcome::Stuck) } else { Ok(()) }
    }

    #[inline]
    fn steps_left(&self) -> u64 {
        self.budget.max_steps.map_or(u64::MAX, Count::get).saturating_sub(self.steps)
    }

    /// Notes a new best state, and ends the run if it is solved or out of steps.
    #[inline]
    fn take_stock(&mut self) -> Flow {
        if self.cost < self.best.cost {
            self.best.improve(&self.board, self.cost, self.steps, self.had_fresh_start);
        }
        if self.cost <= 0 {
            Err(Outcome::Solved)
        } else if self.steps_left() == 0 {
            Err(Outcome::Budget)
        } else {
            Ok(())
        }
    }
}

/// What a search can see and do.
impl<P: Problem> Run<P> {
    /// The board, in its current state.
    #[inline]
    pub fn board(&self) -> &P {
        &self.board
    }

    /// The board and the run's random numbers, for choosing a move.
    #[inline]
    pub fn board_and_rng(&mut self) -> (&P, &mut Stream) {
        (&self.board, &mut self.rng)
    }

    /// The cost of the current state.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// The least cost so far.
    pub fn best_cost(&self) -> Cost {
        self.best.cost
    }

    /// The moves made so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The restarts so far.
    pub fn restarts(&self) -> u64 {
        self.restarts
    }

    /// Counts `evals` that are about to be made, or ends the run if they do not all fit.
    #[inline]
    pub fn spend(&mut self, evals: u64) -> Flow {
        if self.meter.spend(evals) { Ok(()) } else { Err(Outcome::Budget) }
    }

    /// Counts an eval for every neighbour.
    #[inline]
    pub fn spend_scan(&mut self) -> Flow {
        self.spend(self.board.neighbours())
    }

    /// A best neighbour of the current state. The caller counts the evals.
    #[inline]
    pub fn best_move(&mut self, ties: Ties) -> Flow<(P::Move, Cost)> {
        self.board.best_move(|count| ties.choose(&mut self.rng, count)).ok_or(Outcome::Stuck)
    }

    /// Makes a move that changes the cost by `delta`, and returns the move that undoes it.
    /// Ends the run if that solves the problem or uses the last step.
    #[inline]
    pub fn step(&mut self, mv: P::Move, delta: Cost) -> Flow<P::Move> {
        let undo = self.board.apply(mv);
        self.cost += delta;
        self.steps += 1;
        self.best.record(mv);
        if self.cost >= self.best.cost {
            self.best.moved(&mut self.board, undo);
        }
        self.take_stock().map(|()| undo)
    }

    /// Lets `kernel` make up to `most` evals, and a step for each at the most, out of the run's sight.
    /// Says how many it made, which is none if every move has to be noted.
    #[inline]
    pub(crate) fn delegate(
        &mut self,
        most: u64,
        kernel: impl FnOnce(&mut P, &mut Stream, &mut Counts),
    ) -> Flow<u64> {
        if self.best.watches() {
            return Ok(0);
        }
        let evals = self.meter.available(most).ok_or(Outcome::Budget)?.min(self.steps_left());
        let above_best = self.cost - self.best.cost;
        let mut counts = Counts { evals_left: evals, steps: self.steps, above_best };
        kernel(&mut self.board, &mut self.rng, &mut counts);
        (self.steps, self.cost) = (counts.steps, self.best.cost + counts.above_best);
        let made = evals - counts.evals_left;
        self.spend(made)?;
        self.take_stock().map(|()| made)
    }

    /// Counts a restart.
    pub fn count_restart(&mut self) {
        self.restarts += 1;
    }

    /// Goes on from whatever state `draw` puts the board in. That is neither a step nor an eval.
    pub fn fresh_start(&mut self, draw: impl FnOnce(&mut P, &mut Stream)) -> Flow {
        self.best.leave(&mut self.board);
        draw(&mut self.board, &mut self.rng);
        self.meter.check_soon();
        (self.cost, self.had_fresh_start) = (self.board.cost(), true);
        self.arrive()
    }
}
