//! One thread's part in a batch: it makes runs, writes their records, and adds them to the totals.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::Batch;
use super::pipeline::lock;
use super::record::{Context, Writer};
use crate::run::gauge::Gauge;
use crate::{Cost, Outcome, Problem, Run, Search, Stream};

/// What a batch came across.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    /// The records written.
    pub records: u64,
    /// Whether any case could be searched.
    pub any_solvable: bool,
    /// The records whose path was too long to keep.
    pub paths_lost: u64,
    /// The best run; of equally good ones, the first.
    pub best: Option<BestRun>,
}

/// A run's result. They are ordered from the best.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BestRun {
    /// The cost of `state`.
    pub cost: Cost,
    /// The number of its case, from 1.
    pub case: u64,
    /// The number of the run, from 1.
    pub run: u64,
    /// Its best state.
    pub state: Vec<u32>,
}

pub(super) struct Desk<'a> {
    pub batch: &'a Batch,
    pub stop: Arc<AtomicBool>,
    pub gauge: Option<Arc<Gauge>>,
    pub totals: Arc<Mutex<Totals>>,
    /// The best that this thread has added to the totals, so that it seldom needs their lock.
    pub least: Option<(Cost, u64, u64)>,
}

impl Desk<'_> {
    pub fn new_run<P: Problem>(&self, problem: &P) -> Run<P> {
        let Batch { budget, path, trace, time, .. } = *self.batch;
        let run = Run::new(problem.clone()).with_budget(budget).with_path(path);
        let run = run.with_stop(self.stop.clone()).with_gauge(self.gauge.clone());
        if trace { run.with_trace(time) } else { run }
    }

    /// Searches from the state that `run` has loaded, and appends the record.
    #[inline]
    pub fn record<P: Problem>(
        &mut self,
        run: &mut Run<P>,
        (problem, search, writer): (&P, &dyn Search<P>, &Writer),
        rng: Stream,
        (case, nth_run, start): (u64, u64, &[u32]),
        line: &mut Vec<u8>,
    ) -> Result<(), String> {
        let optimal = run.board().optimal();
        let started = self.batch.time.then(Instant::now);
        let found = run.solve_loaded(search, rng)?;
        let time = started.map(|started| started.elapsed());
        let context = Context { case, run: self.batch.runs.map(|_| nth_run), start, optimal, time };
        if writer
            .write(problem, &context, &found, line)
            .map_err(|cause| format!("path: {cause}"))?
        {
            lock(&self.totals).paths_lost += 1;
        }
        let rank = (found.cost, case, nth_run);
        if found.outcome != Outcome::Unsolvable && self.least.is_none_or(|least| rank < least) {
            self.least = Some(rank);
            let best = BestRun {
                cost: found.cost,
                case,
                run: nth_run,
                state: problem.shown(found.state).into(),
            };
            let totals = &mut lock(&self.totals);
            (totals.best, totals.any_solvable) =
                (totals.best.take().into_iter().chain([best]).min(), true);
        }
        self.gauge.iter().for_each(|gauge| *lock(gauge) = None);
        Ok(())
    }
}
