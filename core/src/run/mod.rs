//! One run of a search: what it has spent, and the best that it has found.
//!
//! A search only chooses moves. Everything that is counted is counted here, once.

mod actions;
mod best;
mod budget;
pub(crate) mod gauge;
mod meter;
mod search;
mod trace;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use best::MAX_PATH;
pub use budget::{Budget, Seconds};
pub use search::{Climber, Fitted, Search};
pub use trace::Improvement;

use crate::deadline::Alarm;
use crate::random::Stream;
use crate::{Cost, Count, Error, Problem, Result, Seed, keywords, search_stream};
use best::Best;
use gauge::Gauge;
use meter::Meter;
use trace::Trace;

keywords! {
    /// Why a run ended.
    #[derive(serde::Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum Outcome {
        /// It reached the problem's target.
        Solved = "solved",
        /// It ran out of moves, or of restarts.
        Stuck = "stuck",
        /// The annealing schedule ended.
        Cooled = "cooled",
        /// The budget ran out.
        Budget = "budget",
        /// The start cannot reach the goal, so it was not searched.
        Unsolvable = "unsolvable",
        /// It was told to stop.
        Interrupted = "interrupted",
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
    /// Whether `path` is missing because it has more than [`MAX_PATH`] moves.
    pub is_path_too_long: bool,
    /// How the best cost fell, if that was asked for.
    pub trace: Option<&'a [Improvement]>,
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
    stop: Option<Arc<AtomicBool>>,
    gauge: Option<Arc<Gauge>>,
    expected_evals: u64,
    steps_replace_default: bool,
    /// If only steps are limited: the evals within which the next must come, and the steps before those.
    patience: Option<(u64, u64)>,
    given_target: Option<Cost>,
    best: Best<P::Move>,
    trace: Option<Trace>,
    /// The moves that lead back to the kept state, if there is one and they are few.
    trail: Option<Vec<P::Move>>,
    kept_cost: Cost,
    target: Cost,
    cost: Cost,
    steps: u64,
    steps_taken_back: u64,
    step_limit: u64,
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
            stop: None,
            gauge: None,
            expected_evals: 0,
            steps_replace_default: false,
            patience: None,
            given_target: None,
            best: Best::new(),
            trace: None,
            trail: None,
            kept_cost: 0,
            target: 0,
            cost: 0,
            steps: 0,
            steps_taken_back: 0,
            step_limit: 0,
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

    /// Records how the best cost falls, with the time of each point if `timed`.
    pub fn with_trace(self, timed: bool) -> Self {
        Self { trace: Some(Trace::new(timed)), ..self }
    }

    /// Has a limit on steps replace the default limit on evals, as it does on instances.
    pub(crate) fn on_instance(self) -> Self {
        Self { steps_replace_default: true, ..self }
    }

    pub(crate) fn with_gauge(self, gauge: Option<Arc<Gauge>>) -> Self {
        Self { gauge, ..self }
    }

    /// Ends a run as [interrupted](Outcome::Interrupted) once `flag` is set, by any thread.
    pub fn with_stop(self, flag: Arc<AtomicBool>) -> Self {
        Self { stop: Some(flag), ..self }
    }

    /// Stops each run at this cost, if one is given, instead of at the problem's own target.
    pub fn with_target(self, given_target: Option<Cost>) -> Self {
        Self { given_target, ..self }
    }

    /// Searches from `start`.
    ///
    /// Fails if `start` is not a state of the problem, if the search cannot apply to the problem,
    /// or if the cost goes below a target of 0.
    pub fn solve(
        &mut self,
        search: &impl Search<P>,
        start: &[u32],
        rng: Stream,
    ) -> Result<Found<'_, P::Move>> {
        search.check(&self.board)?;
        self.board.set_state(start).map_err(Error::Input)?;
        let fitted = search.fit(&self.board, self.budget)?;
        self.solve_loaded(fitted.as_deref().unwrap_or(search), rng).map_err(Error::Input)
    }

    /// The board, to load a start into or to tell how it will be used.
    pub(crate) fn board_mut(&mut self) -> &mut P {
        &mut self.board
    }

    pub(crate) fn solve_loaded(
        &mut self,
        search: &dyn Search<P>,
        rng: Stream,
    ) -> Result<Found<'_, P::Move>, String> {
        let default = self.budget.default_max_evals(search, &self.board);
        let max_evals = self.budget.max_evals.map(Count::get).or(default).unwrap_or(u64::MAX);
        let only_steps = self.steps_replace_default && self.budget.max_steps.is_some();
        self.patience = default.filter(|_| only_steps).map(|evals| (evals, 0));
        self.meter.start(max_evals, self.budget.time_limit);
        (self.rng, self.steps, self.restarts, self.had_fresh_start) = (rng, 0, 0, false);
        (self.trail, self.steps_taken_back, self.expected_evals) = (None, 0, u64::MAX);
        self.target = self.given_target.or(self.board.target()).unwrap_or(Cost::MIN);
        self.step_limit = self.budget.max_steps.map_or(u64::MAX, Count::get);

        let alarm = Alarm::new(self.meter.deadline(), self.stop.take());
        let ((start_cost, Ok(outcome) | Err(outcome)), alarm) = alarm.during(|| {
            self.cost = self.board.cost();
            (self.cost, self.begin().and_then(|()| search.search(self)))
        });
        let outcome = match outcome {
            _ if !alarm.has_rung || outcome == Outcome::Solved => outcome,
            _ if alarm.is_stopped() => Outcome::Interrupted,
            _ => Outcome::Budget,
        };
        self.stop = alarm.stop;
        alarm.fault.map_or(Ok(()), Err)?;

        if self.target == 0
            && self.given_target.is_none()
            && !P::COSTS_ARE_RANKS
            && self.best.cost < 0
        {
            let cause = "the cost went below 0, which is the default target";
            return Err(format!("{cause}; have Problem::target return None, or a lower cost"));
        }
        self.best.save(&mut self.board);
        let path = self.best.path().filter(|_| self.record_path);
        Ok(Found {
            outcome,
            steps: self.steps,
            evals: self.meter.evals(),
            restarts: self.restarts,
            start_cost,
            cost: self.best.cost,
            state: &self.best.state,
            path,
            is_path_too_long: self.record_path && path.is_none() && self.best.has_path(),
            trace: self.trace.as_ref().map(|trace| &trace.points[..]),
            jumped: self.best.after_fresh_start && self.board.goal().is_some(),
        })
    }

    fn begin(&mut self) -> Flow {
        self.best.start(&self.board, self.cost, self.record_path);
        self.trace.iter_mut().for_each(|trace| trace.start(self.cost));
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
    pub(crate) fn steps_left(&self) -> u64 {
        self.step_limit.saturating_sub(self.steps)
    }

    #[inline]
    fn improve(&mut self) {
        let moves = self.steps - self.steps_taken_back;
        self.best.improve(&self.board, self.cost, moves, self.had_fresh_start);
        self.trace.iter_mut().for_each(|trace| trace.note(self.meter.evals(), self.cost));
        self.trail.iter_mut().for_each(Vec::clear);
        self.kept_cost = self.cost;
    }

    /// Notes a new best state, and ends the run if it is solved or out of steps.
    #[inline]
    fn take_stock(&mut self) -> Flow {
        if self.cost < self.best.cost {
            self.improve();
        }
        if self.cost <= self.target {
            Err(Outcome::Solved)
        } else if self.steps_left() == 0 {
            Err(Outcome::Budget)
        } else {
            Ok(())
        }
    }
}
