//! A look at a problem before its runs, from which defaults are fitted. It depends on no seed.

use std::time::{Duration, Instant};

use crate::problem::{Scale, any_move};
use crate::{Budget, Deadline, Problem, Seconds, Seed, Stream, case_stream};

/// A board to try moves on, for a small share of a run's budget.
pub(super) struct Probe<P> {
    pub board: P,
    rng: Stream,
    evals: u64,
    time_up: Option<Instant>,
    made: u64,
    spent: Duration,
}

impl<P: Problem> Probe<P> {
    pub fn new(board: P, evals: u64, time_limit: Option<Seconds>) -> Self {
        let time = |limit: Seconds| Duration::from_secs_f64(limit.get().max(1.0) / 10.0);
        // The floor is for evals that take nanoseconds.
        let least = if P::COSTS_ARE_RANKS { (evals / 25).clamp(8, 5_000) } else { 5_000 };
        Self {
            board,
            made: 0,
            spent: Duration::ZERO,
            rng: case_stream(Seed::MIN, 0),
            evals: (evals / 50).clamp(least, 2_000_000),
            time_up: time_limit.map(|limit| Instant::now() + time(limit)),
        }
    }

    /// Proposes random moves, makes those that are no worse if it `descends`, and returns the rises.
    fn propose(&mut self, count: u64, descends: bool) -> Vec<f64> {
        let (scale, mut cost, mut rises) = (Scale::of(&self.board), self.board.cost(), Vec::new());
        let is_late =
            || Deadline.has_passed() || self.time_up.is_some_and(|at| Instant::now() > at);
        let began = Instant::now();
        for nth in 1..=count {
            if self.board.neighbours() == 0 || ((P::COSTS_ARE_RANKS || nth % 16 == 0) && is_late())
            {
                break;
            }
            self.made += 1;
            let mv = any_move(&self.board, &mut self.rng);
            match self.board.delta(mv) {
                fall @ ..=0 if descends => (_, cost) = (self.board.apply(mv), cost + fall),
                ..=0 => {}
                rise => rises.push(scale.rise(cost, rise)),
            }
        }
        self.spent += began.elapsed();
        rises
    }

    fn descend(&mut self) -> Vec<f64> {
        self.propose(self.board.neighbours().saturating_mul(20).min(self.evals), true)
    }

    /// The rises of random moves, in order, near the end of a descent from `start` or a typical state.
    pub fn rises(&mut self, start: Option<&[u32]>) -> Vec<f64> {
        self.board.typical_state(&mut self.rng);
        // A run refuses a start that is no state.
        let _ = start.map(|state| self.board.set_state(state));
        let mut rises = self.descend();
        let sample =
            self.board.neighbours().saturating_mul(5).clamp(2_000, 50_000).min(self.evals / 2);
        rises.extend(self.propose(sample, false));
        let mut rises = rises.split_off(rises.len().saturating_sub(sample as usize));
        rises.sort_unstable_by(f64::total_cmp);
        rises
    }

    /// Roughly the evals of a run, once it has made some itself. Steps and time give only an estimate.
    pub fn evals_in(&self, budget: Budget, default: u64) -> f64 {
        let speed = self.made as f64 / self.spent.as_secs_f64();
        let limits = [
            budget.max_evals.map(|evals| evals.get() as f64),
            budget.max_steps.map(|steps| 10.0 * steps.get() as f64),
            budget.time_limit.map(|limit| limit.get() * speed / 2.0),
        ];
        limits.into_iter().flatten().reduce(f64::min).unwrap_or(default as f64)
    }

    /// How far the costs differ that this descent and two from random states end at.
    pub fn spread(&mut self) -> f64 {
        let (scale, first) = (Scale::of(&self.board), self.board.cost());
        let gaps = [(); 2].map(|()| {
            self.board.randomize(&mut self.rng);
            self.descend();
            scale.rise(first, self.board.cost() - first).abs()
        });
        gaps[0].max(gaps[1])
    }
}
