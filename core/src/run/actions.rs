//! What a search can see of its run, and do to it.

use std::time::Instant;

use super::gauge::Reading;
use super::{Budget, Flow, Outcome, Run};
use crate::deadline::LONG_SCAN;
use crate::problem::{Scale, Ties, any_move, stretch::Spent};
use crate::{Cost, Count, Deadline, Problem, Stream};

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

    /// The evals so far.
    pub fn evals(&self) -> u64 {
        self.meter.evals()
    }

    /// The restarts so far.
    pub fn restarts(&self) -> u64 {
        self.restarts
    }

    /// The limits that the run was given.
    pub fn budget(&self) -> Budget {
        self.budget
    }

    /// How far the run is, from 0 to 1, towards whichever of its limits is nearest.
    pub fn share_spent(&self) -> f64 {
        let evals = if self.patience.is_some() {
            0.0
        } else {
            self.evals() as f64 / self.meter.max_evals as f64
        };
        let steps = self.steps as f64 / self.budget.max_steps.map_or(u64::MAX, Count::get) as f64;
        evals.max(steps).max(self.meter.share_of_time())
    }

    /// The same for a budget that begins now.
    pub(crate) fn share_from_now(&self, budget: Budget) -> impl Fn(&Self) -> f64 + use<P> {
        let (evals, steps) = (self.evals(), self.steps);
        let clock = budget.time_limit.map(|limit| (Instant::now(), limit.get()));
        move |run| {
            let share = |spent: u64, most: Option<Count>| {
                most.map_or(0.0, |most| spent as f64 / most.get() as f64)
            };
            let time = clock.map_or(0.0, |(began, limit)| began.elapsed().as_secs_f64() / limit);
            time.max(share(run.evals() - evals, budget.max_evals))
                .max(share(run.steps - steps, budget.max_steps))
        }
    }

    /// Counts `evals` that are about to be made, or ends the run if they do not all fit.
    #[inline]
    pub fn spend(&mut self, evals: u64) -> Flow {
        if evals > self.meter.allowance {
            self.renew(evals)?;
        }
        self.meter.allowance -= evals;
        Ok(())
    }

    #[cold]
    fn renew(&mut self, wanted: u64) -> Flow {
        if let Some((evals, steps)) = &mut self.patience
            && wanted > self.meter.max_evals - self.meter.evals()
            && std::mem::replace(steps, self.steps) < self.steps
        {
            self.meter.max_evals = self.meter.max_evals.saturating_add(*evals);
        }
        if let Some(Ok(mut gauge)) = self.gauge.as_ref().map(|gauge| gauge.lock()) {
            let share = self.share_spent().max(self.evals() as f64 / self.expected_evals as f64);
            *gauge = Some(Reading { share, best: Scale::of(&self.board).value(self.best.cost) });
        }
        if self.meter.renew(wanted) { Ok(()) } else { Err(Outcome::Budget) }
    }

    /// Says after how many evals the search will end by itself, for the progress bar.
    pub(crate) fn expect(&mut self, evals: Option<u64>) {
        self.expected_evals = evals.unwrap_or(u64::MAX);
    }

    /// Counts an eval that has been made, for which the budget had room, even if the time is up.
    #[inline]
    pub(crate) fn count_eval(&mut self) {
        self.meter.count_one();
    }

    /// The evals that the budget has left.
    pub(crate) fn evals_left(&self) -> u64 {
        self.meter.max_evals - self.evals()
    }

    /// How many of `wanted` evals may be made now and counted afterwards. If none may, it ends the run.
    #[inline]
    pub(crate) fn evals_at_hand(&mut self, wanted: u64) -> Flow<u64> {
        if self.meter.allowance == 0 {
            self.renew(1)?;
        }
        Ok(wanted.min(self.meter.allowance))
    }

    /// Counts an eval for every neighbour.
    #[inline]
    pub fn spend_scan(&mut self) -> Flow {
        self.spend(self.board.neighbours())
    }

    /// Lets `scan` look at every neighbour, and gives it the deadline if that could take long. If the
    /// deadline passes, the run ends, and the scan's evals do not count.
    #[inline(always)]
    pub fn scan<T>(
        &mut self,
        scan: impl FnOnce(&P, &mut Stream, Option<Deadline>) -> T,
    ) -> Flow<T> {
        self.scan_of(self.board.neighbours(), scan)
    }

    /// The same for a scan of so many neighbours, which need not be the board's.
    #[inline(always)]
    pub(crate) fn scan_of<T>(
        &mut self,
        neighbours: u64,
        scan: impl FnOnce(&P, &mut Stream, Option<Deadline>) -> T,
    ) -> Flow<T> {
        // Watching slows the quickest scans, so a mere signal is not worth it until they are very long.
        let is_long = P::COSTS_ARE_RANKS
            || neighbours > LONG_SCAN
                && (neighbours > 64 * LONG_SCAN || self.budget.time_limit.is_some());
        let deadline = is_long.then_some(Deadline);
        let found = scan(&self.board, &mut self.rng, deadline);
        if deadline.is_some_and(Deadline::has_passed) {
            self.meter.refund(neighbours);
            return Err(Outcome::Budget);
        }
        Ok(found)
    }

    /// Makes a move that changes the cost by `delta`, and returns the move that undoes it.
    /// Ends the run if that solves the problem or uses the last step.
    #[inline]
    pub fn step(&mut self, mv: P::Move, delta: Cost) -> Flow<P::Move> {
        let undo = self.board.apply(mv);
        self.moved(mv, undo, self.cost + delta)
    }

    /// The same for a problem that knows its cost sooner than it could work out the change.
    #[inline]
    pub(crate) fn step_and_count(&mut self, mv: P::Move) -> Flow<P::Move> {
        let undo = self.board.apply(mv);
        self.moved(mv, undo, self.board.cost())
    }

    #[inline(always)]
    fn moved(&mut self, mv: P::Move, undo: P::Move, cost: Cost) -> Flow<P::Move> {
        self.cost = cost;
        self.steps += 1;
        self.best.record(mv);
        if self.trail.is_some() {
            self.extend_trail(undo);
        }
        if self.cost >= self.best.cost {
            self.best.moved(&mut self.board, undo);
        }
        self.take_stock().map(|()| undo)
    }

    #[inline(never)]
    fn extend_trail(&mut self, undo: P::Move) {
        // From too far away it is quicker to load the best state.
        self.trail.take_if(|trail| {
            trail.push(undo);
            trail.len() > self.board.size().max(1000)
        });
    }

    /// Lets `kernel` make up to `most` evals, and a step for each at the most, out of the run's sight.
    /// Says how many it made, which is none if every move has to be noted.
    #[inline]
    pub(crate) fn delegate(
        &mut self,
        most: u64,
        kernel: impl FnOnce(&mut P, &mut Stream, &mut Spent),
    ) -> Flow<u64> {
        if self.best.watches() || self.trail.is_some() {
            return Ok(0);
        }
        let evals = self.evals_at_hand(most)?.min(self.steps_left());
        let above_best = self.cost - self.best.cost;
        let mut counts = Spent { evals_left: evals, steps: self.steps, above_best };
        kernel(&mut self.board, &mut self.rng, &mut counts);
        (self.steps, self.cost) = (counts.steps, self.best.cost + counts.above_best);
        let made = evals - counts.evals_left;
        self.spend(made)?;
        self.take_stock().map(|()| made)
    }

    /// Lets `part` make at most `steps` steps, after which it counts as stuck.
    pub fn cut_off(
        &mut self,
        steps: u64,
        part: impl FnOnce(&mut Self) -> Flow<Outcome>,
    ) -> Flow<Outcome> {
        let whole_limit = self.step_limit;
        self.step_limit = whole_limit.min(self.steps.saturating_add(steps));
        let ending = part(self);
        let is_cut = self.steps == self.step_limit && self.steps < whole_limit;
        self.step_limit = whole_limit;
        if is_cut && ending == Err(Outcome::Budget) { Ok(Outcome::Stuck) } else { ending }
    }

    /// Keeps the current state if it costs no more than the one kept last, or if `accepts` that rise.
    /// Otherwise it goes back, which is neither a step nor an eval. A new best state is always kept.
    pub fn keep_or_go_back(&mut self, accepts: impl FnOnce(Cost, &mut Stream) -> bool) {
        let kept_cost = if self.trail.is_some() { self.kept_cost } else { self.best.cost };
        if self.cost > kept_cost && !accepts(self.cost - kept_cost, &mut self.rng) {
            match &self.trail {
                Some(trail) => {
                    for &undo in trail.iter().rev() {
                        let redo = self.board.apply(undo);
                        self.best.moved(&mut self.board, redo);
                    }
                    self.steps_taken_back += trail.len() as u64;
                }
                None => {
                    self.best.save(&mut self.board);
                    // The best state is one that the board was in.
                    let _ = self.board.set_state(&self.best.state);
                    self.steps_taken_back = self.steps - self.best.path_len;
                }
            }
            self.best.truncate(self.steps - self.steps_taken_back);
            self.cost = kept_cost;
            self.board.remind(kept_cost);
            self.meter.check_soon();
        }
        self.kept_cost = self.cost;
        self.trail.get_or_insert_default().clear();
    }

    /// The moves that would undo those made since a state was last kept, if one has been.
    pub fn trail(&self) -> Option<&[P::Move]> {
        self.trail.as_deref()
    }

    /// A random move of the current state.
    #[inline]
    pub fn random_move(&mut self) -> P::Move {
        any_move(&self.board, &mut self.rng)
    }

    /// Notes a state that a search keeps beside the board, as a member of a population. `state` is asked
    /// for only if it is the best so far. Ends the run if it is solved.
    #[inline]
    pub fn offer<S: AsRef<[u32]>>(&mut self, cost: Cost, state: impl FnOnce() -> S) -> Flow {
        if cost < self.best.cost {
            self.best.take(state().as_ref(), cost, self.had_fresh_start);
            self.trace.iter_mut().for_each(|trace| trace.note(self.meter.evals(), cost));
            self.trail = None;
        }
        if cost <= self.target { Err(Outcome::Solved) } else { Ok(()) }
    }

    /// Exchanges the board for another of the given cost, as a member of a population takes its turn.
    pub(crate) fn swap_board(&mut self, board: &mut P, cost: &mut Cost) {
        self.best.leave(&mut self.board);
        std::mem::swap(&mut self.board, board);
        std::mem::swap(&mut self.cost, cost);
        self.board.remind(self.cost);
        (self.best.is_beside, self.trail) = (true, None);
    }

    /// Counts steps that were made beside the board. Ends the run if they are its last.
    #[inline]
    pub fn count_steps(&mut self, steps: u64) -> Flow {
        self.steps += steps;
        if self.steps_left() == 0 { Err(Outcome::Budget) } else { Ok(()) }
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
        (self.cost, self.had_fresh_start, self.trail) = (self.board.cost(), true, None);
        self.arrive()
    }
}

impl Ties {
    /// A best neighbour of the current state. The caller counts the evals.
    #[inline(always)]
    pub fn best_move<P: Problem>(self, run: &mut Run<P>) -> Flow<(P::Move, Cost)> {
        let best = run.scan(|board, rng, _| board.best_move(|count| self.choose(rng, count)))?;
        best.ok_or(Outcome::Stuck)
    }
}
