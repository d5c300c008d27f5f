//! Searches many cases on every core, and writes their records in input order.

mod desk;
mod instances;
pub mod pipeline;
mod progress;
pub mod record;
mod shard;
mod target;

use std::io::Write;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

pub use desk::{BestRun, Totals};
#[cfg(feature = "cli")]
pub(crate) use instances::{Instance, Setup, StartAt};
pub use shard::Shard;
pub use target::Target;

use crate::text::write_now;
use crate::{Bounded, Budget, Error, Problem, Result, Search, Seed, Threads, search_stream};
use desk::Desk;
use pipeline::{Status, lock};
use progress::Progress;
use record::{Heading, Writer};

/// Does a job of a block, and appends its record. It is called through a pointer, so that the pipeline
/// is compiled once and not for each problem.
type Worker<'a, B> = Box<dyn FnMut(&B, u64, &mut Vec<u8>) -> Result + 'a>;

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

/// How to search a set of cases. Of these, only `seed`, `budget` and `target` change what a run finds.
#[derive(Clone, Debug)]
pub struct Batch {
    /// With a case's and a run's number, it selects that run's random numbers.
    pub seed: Seed,
    /// How often to search each case; if set, records have a `run`.
    pub runs: Option<Runs>,
    /// The limits on each run.
    pub budget: Budget,
    /// Where runs on an instance stop, if not at the problem's own target.
    pub target: Option<Target>,
    /// Whether records have `ns`.
    pub time: bool,
    /// Whether records have `path`.
    pub path: bool,
    /// Whether records have `trace`.
    pub trace: bool,
    /// The records' `input`.
    pub input: String,
    /// The most threads to use.
    pub threads: Threads,
    /// Which cases to search.
    pub shard: Shard,
    /// Whether to show a progress bar, if standard error is a terminal.
    pub progress: bool,
    /// Set it from any thread to interrupt the batch. Each run that is under way then ends and writes its
    /// record, and the batch returns [`Error::Interrupted`].
    pub stop: Arc<AtomicBool>,
    /// Told of an error at once, though the batch returns it only when no thread waits for input.
    pub on_error: fn(&Error),
}

impl Default for Batch {
    fn default() -> Self {
        Self {
            seed: Seed::MIN,
            runs: None,
            budget: Budget::default(),
            target: None,
            time: false,
            path: false,
            trace: false,
            input: "-".into(),
            threads: Threads::all_cores(),
            shard: Shard::WHOLE,
            progress: false,
            stop: Arc::default(),
            on_error: |_| {},
        }
    }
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
        let mut problem = problem.clone();
        // Defaults are fitted to its size, which it may not have until it has a state.
        if problem.size() == 0 {
            problem.randomize(&mut crate::case_stream(Seed::MIN, 0));
        }
        self.solve_blocks(&problem, search, blocks, self.threads, out)
    }

    pub(crate) fn solve_blocks<P: Problem, C: Cases>(
        &self,
        problem: &P,
        search: &dyn Search<P>,
        blocks: impl Iterator<Item = Result<C>> + Send,
        threads: Threads,
        mut out: impl Write + Send,
    ) -> Result<Totals> {
        let fitted = search.fit(problem, self.budget)?;
        let search = fitted.as_deref().unwrap_or(search);
        search.check(problem)?;
        let algorithm = search.label().and(problem.about().options).and(self.budget);
        let heading =
            Heading { algorithm, input: &self.input, instance: None, target: problem.target() };
        let writer = Writer::new(problem, heading, self);
        let (runs, shard) = (self.runs.unwrap_or_default().get(), self.shard);
        let blocks = &mut blocks.map(|cases| {
            cases.map(|cases| (shard.count(&cases.numbers()) * runs, cases.share_of_input(), cases))
        });
        self.run_jobs(threads, blocks, &mut out, &|mut desk| {
            let (mut run, mut start, writer) = (desk.new_run(problem), Vec::new(), &writer);
            Box::new(move |cases: &C, job, line| {
                let (case, nth_run) = (shard.nth(&cases.numbers(), job / runs), job % runs + 1);
                let blame = |cause| cases.blame(case, cause);
                let read = cases.read(case, &mut start);
                read.and_then(|()| run.board_mut().set_state(&start)).map_err(blame)?;
                let rng = search_stream(self.seed, case, nth_run);
                desk.record(&mut run, (problem, search, writer), rng, (case, nth_run, &start), line)
                    .map_err(blame)
            })
        })
    }

    /// Runs the jobs of `blocks`, each of which comes with their number and with the share of the
    /// input that ends with it.
    fn run_jobs<'a, B: Send + Sync>(
        &'a self,
        threads: Threads,
        blocks: &mut (dyn Iterator<Item = Result<(u64, Option<f64>, B)>> + Send),
        mut out: &mut (dyn Write + Send),
        new_worker: &(dyn Fn(Desk<'a>) -> Worker<'a, B> + Sync),
    ) -> Result<Totals> {
        let (bar, totals, mut records) =
            (Progress::new(self.progress), Arc::<Mutex<Totals>>::default(), 0);
        let blocks = blocks.map(|block| {
            let (jobs, share, block) = block?;
            records += jobs;
            bar.expect(records, share);
            Ok((block, jobs))
        });
        let new_worker = |stop| {
            new_worker(Desk {
                batch: self,
                stop,
                gauge: bar.gauge(),
                totals: totals.clone(),
                least: None,
            })
        };
        let watch = |status: Status| match status {
            Status::Through(done) => bar.show(done),
            Status::Failed(error) => {
                bar.wipe();
                (self.on_error)(error);
            }
        };
        pipeline::run_until(
            &self.stop,
            threads,
            blocks,
            new_worker,
            |lines| write_now(&mut out, lines),
            watch,
        )?;
        Ok(Totals { records, ..std::mem::take(&mut lock(&totals)) })
    }
}
