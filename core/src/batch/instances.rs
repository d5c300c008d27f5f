//! Runs on instances, each of which draws its own start.

use std::io::Write;
use std::ops::Deref;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use super::desk::Desk;
use super::record::{Heading, Writer};
use super::{Batch, Totals};
use crate::deadline::Alarm;
use crate::random::start_stream;
use crate::search::Fitted;
use crate::{Cost, Error, Label, Problem, Result, Search, Seed, search_stream};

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

/// Does one of the runs of an instance, and appends its record.
type Runner<'a> = Box<dyn Fn(u64, &mut Desk, &mut Vec<u8>) -> Result + Send + Sync + 'a>;

/// How to search an instance.
pub(crate) struct Setup<S> {
    pub search: S,
    /// The options that the user gave for it.
    pub given: Label,
    pub start: StartAt,
}

/// Where the runs on an instance start.
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the programs choose a start"))]
pub(crate) enum StartAt {
    /// Where the problem's own [`start`](Problem::start) says.
    Own,
    Random,
    At(Vec<u32>),
}

/// What all the runs of an instance share.
struct Prepared<'a, P: Problem, S> {
    setup: Setup<S>,
    fitted: Fitted<'a, P>,
    fingerprint: u64,
    target: Option<Cost>,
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
        let instance = Instance { problem, file, input, case: 1, share_of_input: Some(1.0) };
        let set_up = |instance: &Instance<P>| {
            let given = search.label().and(instance.problem.about().options);
            Ok(Setup { search: search as &dyn Search<P>, given, start: StartAt::Own })
        };
        self.solve_instances([Ok(instance)].into_iter(), set_up, &mut 0, out)
    }

    /// Searches each of `instances` as `set_up` says.
    pub(crate) fn solve_instances<
        's,
        P: Problem + 's,
        S: Deref<Target = dyn Search<P> + 's> + Send + Sync,
    >(
        &self,
        instances: impl Iterator<Item = Result<Instance<P>>> + Send,
        set_up: impl Fn(&Instance<P>) -> Result<Setup<S>> + Sync,
        runs_before: &mut u64,
        mut out: impl Write + Send,
    ) -> Result<Totals> {
        let set_up = &set_up;
        let blocks = &mut instances.map(|instance| {
            // Runs are numbered over all instances, so that shards divide them evenly.
            let (instance, first) = (instance?, *runs_before + 1);
            *runs_before += self.runs.unwrap_or_default().get();
            let numbers = first..*runs_before + 1;
            let (jobs, share) = (self.shard.count(&numbers), instance.share_of_input);
            // The first thread to need it prepares it, so that reading holds nobody up.
            let prepared = OnceLock::new();
            let runner: Runner = Box::new(move |job, desk, line| {
                let prepare = || {
                    let alarm = Alarm::new(None, Some(desk.stop.clone()));
                    let (prepared, alarm) =
                        alarm.during(|| self.prepare(&instance, set_up(&instance)?));
                    alarm.fault.map_or(prepared, |cause| Err(Error::Input(cause)))
                };
                let Prepared { setup, fitted, fingerprint, target, writer } =
                    match prepared.get_or_init(prepare) {
                        Ok(prepared) => prepared,
                        Err(Error::Usage(cause)) => return Err(Error::usage(cause)),
                        Err(error) => return Err(Error::Input(error.to_string())),
                    };
                let nth_run = self.shard.nth(&numbers, job) - first + 1;
                let mut run = desk.new_run(&instance.problem).on_instance().with_target(*target);
                let blame = |cause| Error::Input(format!("{}: {cause}", instance.file));
                let ready = || instance.problem.get_ready();
                Alarm::new(None, Some(desk.stop.clone())).during(ready).0.map_err(blame)?;
                let rng = &mut start_stream(self.seed, *fingerprint, nth_run);
                match &setup.start {
                    StartAt::Own => run.board_mut().start(rng),
                    StartAt::Random => run.board_mut().randomize(rng),
                    StartAt::At(state) => run.board_mut().set_state(state).map_err(blame)?,
                }
                let start = run.board().state().to_vec();
                let search = fitted.as_deref().unwrap_or(&*setup.search);
                let rng = search_stream(self.seed, *fingerprint, nth_run);
                desk.record(
                    &mut run,
                    (&instance.problem, search, writer),
                    rng,
                    (instance.case, nth_run, &start),
                    line,
                )
                .map_err(blame)
            });
            Ok((jobs, share, runner))
        });
        self.run_instances(blocks, &mut out)
    }

    fn prepare<'s, P: Problem + 's, S: Deref<Target = dyn Search<P> + 's>>(
        &self,
        Instance { problem, file, input, .. }: &Instance<P>,
        setup: Setup<S>,
    ) -> Result<Prepared<'s, P, S>> {
        setup.search.check(problem)?;
        let fitted = setup.search.fit(problem, self.budget)?;
        let search = fitted.as_deref().unwrap_or(&*setup.search);
        let target = self
            .target
            .map(|target| target.cost(problem))
            .transpose()
            .map_err(|cause| Error::usage(format!("{file}: {cause}")))?;
        let seeks_zero = problem.target() == Some(0) && !P::COSTS_ARE_RANKS;
        if seeks_zero && target.is_some_and(|target| target < 0) {
            return Err(Error::usage("--target is below 0, which is the least cost"));
        }
        let is_own = target == Some(0) && seeks_zero;
        let algorithm =
            setup.given.clone().maybe("target", self.target.filter(|_| !is_own)).and(self.budget);
        let budget = self
            .budget
            .default_max_evals(search, problem)
            .filter(|_| self.budget.max_steps.is_none());
        let own = problem.about().settings.without(|name, _| {
            name == "start" && !matches!(setup.start, StartAt::Own)
                || algorithm.word(name).is_some()
        });
        let chosen = Label::default().and(search.label()).and(own).maybe("max-evals", budget);
        let settings = chosen.without(|name, value| algorithm.word(name) == Some(value));
        let fingerprint = problem.fingerprint();
        let instance = Some((fingerprint, settings));
        let heading = Heading { algorithm, input, instance, target: target.or(problem.target()) };
        Ok(Prepared {
            writer: Writer::new(problem, heading, self),
            setup,
            fitted,
            fingerprint,
            target,
        })
    }

    fn run_instances(
        &self,
        blocks: &mut (dyn Iterator<Item = Result<(u64, Option<f64>, Runner<'_>)>> + Send),
        out: &mut (dyn Write + Send),
    ) -> Result<Totals> {
        self.run_jobs(self.threads, blocks, out, &|mut desk| {
            Box::new(move |runner, job, line| {
                // A run that was stopped before it had a cost has no record, and must not hold back others.
                runner(job, &mut desk, line)
                    .or_else(|error| if self.stop.load(Relaxed) { Ok(()) } else { Err(error) })
            })
        })
    }
}
