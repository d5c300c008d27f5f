//! Runs on instances, each of which draws its own start.

use std::fmt::Display;
use std::io::Write;
use std::ops::Deref;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use super::record::{Heading, Writer};
use super::{Batch, Totals};
use crate::random::start_stream;
use crate::{Error, Outcome, Problem, Result, Search, Seed, search_stream};

/// A problem, and where it came from.
pub(crate) struct Instance<P> {
    pub problem: P,
    /// What messages call its file.
    pub file: String,
    /// What records call its file.
    pub input: String,
    /// Its position in the file, from 1.
    pub case: u64,
    /// The share of all input that ends with it, if that is known.
    pub share_of_input: Option<f64>,
}

/// Does one of the runs of an instance, given the flag that cancels it, and appends its record.
type Runner<'a> =
    Box<dyn Fn(u64, Arc<AtomicBool>, &mut Vec<u8>) -> Result<Outcome> + Send + Sync + 'a>;

struct Prepared<S> {
    search: S,
    fingerprint: u64,
    writer: Writer,
}

impl Batch {
    /// Searches `problem` as an instance: [`runs`](Self::runs) times, each from a start of its own.
    /// Every search gets the same start for the same seed and run.
    pub fn solve_instance<P: Problem>(
        &self,
        problem: &P,
        search: &impl Search<P>,
        out: impl Write + Send,
    ) -> Result<Totals> {
        let (mut problem, file, input) = (problem.clone(), problem.name(), self.input.clone());
        // A problem need not have a state yet, and its size may depend on one.
        problem.start(&mut start_stream(Seed::MIN, 0, 0));
        let fitted = search.fit(&problem, self.budget)?;
        let fitted = fitted.as_deref().unwrap_or(search);
        let instance = Instance { problem, file, input, case: 1, share_of_input: Some(1.0) };
        self.solve_instances(search, [Ok(instance)].into_iter(), |_| Ok(fitted), &mut 0, out)
    }

    /// Searches each of `instances` with what `choose` makes of the `given` options for it.
    pub(crate) fn solve_instances<
        's,
        P: Problem,
        S: Deref<Target = dyn Search<P> + 's> + Send + Sync,
    >(
        &self,
        given: &(dyn Display + Sync),
        instances: impl Iterator<Item = Result<Instance<P>>> + Send,
        choose: impl Fn(&Instance<P>) -> Result<S> + Sync,
        runs_before: &mut u64,
        mut out: impl Write + Send,
    ) -> Result<Totals> {
        let prepare = |instance: &Instance<P>| {
            let (problem, search) = (&instance.problem, choose(instance)?);
            search.check(problem)?;
            let (algorithm, fingerprint) = (self.label(given, problem), problem.fingerprint());
            let settings = self.settings(&algorithm, &*search, problem);
            let heading = Heading {
                algorithm,
                input: &instance.input,
                instance: Some((fingerprint, settings)),
            };
            Ok(Prepared { writer: Writer::new(problem, heading, self), search, fingerprint })
        };
        let prepare = &prepare;
        let blocks = &mut instances.map(|instance| {
            // Runs are numbered over all instances, so that shards divide them evenly.
            let (instance, first) = (instance?, *runs_before + 1);
            *runs_before += self.runs.unwrap_or_default().get();
            let numbers = first..*runs_before + 1;
            let (jobs, share) = (self.shard.count(&numbers), instance.share_of_input);
            // The first thread to need it prepares it, so that reading holds nobody up.
            let prepared = OnceLock::new();
            let runner: Runner = Box::new(move |job, is_over, line| {
                let prepared =
                    prepared.get_or_init(|| prepare(&instance).map_err(|e: Error| e.to_string()));
                let Prepared { search, fingerprint, writer } =
                    prepared.as_ref().map_err(Error::usage)?;
                let nth_run = self.shard.nth(&numbers, job) - first + 1;
                let mut run = self.new_run(&instance.problem, is_over);
                run.board_mut().start(&mut start_stream(self.seed, *fingerprint, nth_run));
                let start = run.board().state().to_vec();
                let rng = search_stream(self.seed, *fingerprint, nth_run);
                self.record(
                    &mut run,
                    &**search,
                    rng,
                    (instance.case, nth_run, &start),
                    writer,
                    line,
                )
                .map_err(|cause| Error::Input(format!("{}: {cause}", instance.file)))
            });
            Ok((jobs, share, runner))
        });
        self.run_instances(blocks, &mut out)
    }

    fn run_instances(
        &self,
        blocks: &mut (dyn Iterator<Item = Result<(u64, Option<f64>, Runner<'_>)>> + Send),
        out: &mut (dyn Write + Send),
    ) -> Result<Totals> {
        self.run_jobs(self.threads, blocks, out, &|is_over| {
            Box::new(move |runner, job, line| runner(job, is_over.clone(), line))
        })
    }

    /// The options of `search`, and its default budget, that `label` does not have.
    fn settings<P: Problem>(&self, label: &str, search: &dyn Search<P>, problem: &P) -> String {
        let budget = self.budget.default_max_evals(search, problem);
        let whole =
            format!("{search}{}", budget.map_or(String::new(), |n| format!(" --max-evals {n}")));
        let is_chosen = |option: &&str| !label.split(" --").any(|given| given == *option);
        let chosen = whole.split(" --").skip(1).filter(is_chosen);
        chosen.map(|option| format!("--{option}")).collect::<Vec<_>>().join(" ")
    }
}
