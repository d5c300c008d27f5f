//! Searches many cases on every core, and writes their records in input order.

pub mod pipeline;
mod progress;
pub mod record;
mod shard;

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

pub use shard::Shard;

use crate::text::write_now;
use crate::{
    Bounded, Budget, Error, Outcome, Problem, Result, Run, Search, Seed, Threads, search_stream,
};
use progress::Progress;
use record::{Context, Writer};

/// How often each case is searched.
pub type Runs = Bounded<1, 1_000_000_000>;

/// Consecutive cases, which any thread can turn into states.
pub(crate) trait Cases: Send + Sync {
    /// Their numbers, counted from 1 in the input.
    fn numbers(&self) -> std::ops::Range<u64>;

    /// Replaces `state` with that of a case, or says why there is none.
    fn read(&self, case: u64, state: &mut Vec<u32>) -> Result<(), String>;

    /// Says where a case that failed came from.
    fn blame(&self, case: u64, cause: String) -> Error;

    /// The share of the input that ends with these cases, if that is known.
    fn share_of_input(&self) -> Option<f64> {
        None
    }
}

struct States {
    first: u64,
    states: Vec<Vec<u32>>,
}

impl Cases for States {
    fn numbers(&self) -> std::ops::Range<u64> {
        self.first..self.first + self.states.len() as u64
    }

    fn read(&self, case: u64, state: &mut Vec<u32>) -> Result<(), String> {
        state.clone_from(&self.states[(case - self.first) as usize]);
        Ok(())
    }

    fn blame(&self, case: u64, cause: String) -> Error {
        Error::Input(format!("case {case}: {cause}"))
    }
}

/// How to search a set of cases. Of these, only `seed` and `budget` change what a run finds.
#[derive(Clone, Debug)]
pub struct Batch {
    /// With a case's and a run's number, it selects that run's random numbers.
    pub seed: Seed,
    /// How often to search each case; if set, records have a `run`.
    pub runs: Option<Runs>,
    /// The limits on each run.
    pub budget: Budget,
    /// Whether records have `ns`.
    pub time: bool,
    /// Whether records have `path`.
    pub path: bool,
    /// The records' `input`.
    pub input: String,
    /// The most threads to use.
    pub threads: Threads,
    /// Which cases to search.
    pub shard: Shard,
    /// Whether to show a progress bar, if standard error is a terminal.
    pub progress: bool,
}

impl Default for Batch {
    fn default() -> Self {
        Self {
            seed: Seed::MIN,
            runs: None,
            budget: Budget::default(),
            time: false,
            path: false,
            input: "-".into(),
            threads: Threads::all_cores(),
            shard: Shard::WHOLE,
            progress: false,
        }
    }
}

/// What a batch came across.
#[derive(Clone, Copy, Debug)]
pub struct Totals {
    /// The records written.
    pub records: u64,
    /// Whether any case could be searched.
    pub any_solvable: bool,
}

impl Batch {
    /// Searches from each of `states`, which are read only as they are needed.
    pub fn solve<P: Problem>(
        &self,
        problem: &P,
        search: &impl Search<P>,
        states: impl IntoIterator<Item = Vec<u32>, IntoIter: Send>,
        out: impl Write + Send,
    ) -> Result<Totals> {
        let (mut states, mut next) = (states.into_iter().fuse(), 1);
        let blocks = std::iter::from_fn(move || {
            let first = states.next()?;
            let more = 4096 / first.len().max(1);
            let block = States {
                first: next,
                states: std::iter::once(first).chain(states.by_ref().take(more)).collect(),
            };
            next = block.numbers().end;
            Some(Ok(block))
        });
        self.solve_blocks(problem, search, blocks, self.threads, out)
    }

    pub(crate) fn solve_blocks<P: Problem, C: Cases>(
        &self,
        problem: &P,
        search: &dyn Search<P>,
        blocks: impl Iterator<Item = Result<C>> + Send,
        threads: Threads,
        mut out: impl Write + Send,
    ) -> Result<Totals> {
        search.check(problem)?;
        let label = format!("{search}{}{}", problem.options(), self.budget);
        let writer = Writer::new(problem, &label, &self.input, self.seed, self.path);
        let (runs, shard) = (self.runs.unwrap_or_default().get(), self.shard);
        let (bar, any_solvable, mut records) =
            (Progress::new(self.progress), AtomicBool::new(false), 0);

        let blocks = blocks.map(|cases| {
            let cases = cases?;
            let jobs = shard.count(&cases.numbers()) * runs;
            records += jobs;
            bar.expect(records, cases.share_of_input());
            Ok((cases, jobs))
        });
        let new_worker = |is_over| {
            let mut run = Run::new(problem.clone())
                .with_budget(self.budget)
                .with_path(self.path)
                .cancelled_by(is_over);
            let (mut start, writer, any_solvable) = (Vec::new(), &writer, &any_solvable);
            move |cases: &C, job: u64, line: &mut Vec<u8>| {
                let (case, nth_run) = (shard.nth(&cases.numbers(), job / runs), job % runs + 1);
                let blame = |cause| cases.blame(case, cause);
                cases.read(case, &mut start).and_then(|()| run.load(&start)).map_err(blame)?;
                let optimal = run.board().optimal();
                let started = self.time.then(Instant::now);
                let found = run
                    .solve_loaded(search, search_stream(self.seed, case, nth_run))
                    .map_err(blame)?;
                let time = started.map(|started| started.elapsed());
                if found.outcome != Outcome::Unsolvable && !any_solvable.load(Relaxed) {
                    any_solvable.store(true, Relaxed);
                }
                let context =
                    Context { case, run: self.runs.map(|_| nth_run), start: &start, optimal, time };
                writer.write::<P>(&context, &found, line)
            }
        };
        let sink = |lines: &[u8]| write_now(&mut out, lines);
        pipeline::run(threads, blocks, new_worker, sink, |done| bar.show(done))?;
        Ok(Totals { records, any_solvable: any_solvable.into_inner() })
    }
}
