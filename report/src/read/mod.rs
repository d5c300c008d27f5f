//! Reads records, and keeps of each only what is needed later.

mod answers;
mod best_known;
mod case;
mod experiment;
mod facts;
mod fault;
mod identity;
mod json;
mod kept;
mod library;
mod parser;
mod record;
mod referees;
mod sense;
mod shown;
mod trial;
mod verdict;
mod verify;

use std::sync::{Mutex, PoisonError};

use foothill_core::cli::{self, Input};
use foothill_core::record::MAX_MEGABYTES;
use foothill_core::text::{Block, Blocks};
use foothill_core::{Error, Result, Threads, pipeline};

pub use answers::Answers;
pub use best_known::BestKnown;
pub use case::Case;
pub use experiment::{Algorithm, Experiment};
pub use facts::split_size;
pub use library::Library;
pub use parser::Wanted;
pub use record::TracePoint;
pub use sense::Sense;
pub use shown::{Frame, MAX_SHOWN, Shown};
pub use trial::Trial;

use crate::words::{clip, some_of};
use fault::Files;
use kept::KeptRuns;
use parser::{Parser, Shared};

/// Everything that the tables are made of.
pub struct Records {
    /// In the order of their problems' names.
    pub experiments: Vec<Experiment>,
    /// One more than is drawn is kept, to show that there are more.
    pub shown: Vec<Shown>,
}

pub struct Reader {
    threads: Threads,
    wanted: Wanted,
    library: Library,
    shared: Mutex<Shared>,
    /// By experiment.
    trials: Vec<Vec<Trial>>,
    files: Files,
    empty_files: Vec<String>,
}

impl Reader {
    pub fn new(threads: Threads, wanted: Wanted, library: Library) -> Self {
        let (shared, trials, files, empty_files) = Default::default();
        Self { threads, wanted, library, shared, trials, files, empty_files }
    }

    pub fn read(&mut self, input: Input) -> Result {
        let mut blocks = Blocks::new(input.reader, &input.name, MAX_MEGABYTES);
        let (mut trials, mut is_empty) = (std::mem::take(&mut self.trials), true);
        let new_worker = |_| {
            let mut parser = Parser::new(self.wanted, &self.library, &self.shared);
            let (file, before) = (&input.name, self.files.lines);
            move |block: &Block, _, trials: &mut Vec<Trial>| {
                parser.parse(block, file, before, trials)
            }
        };
        let sink = |new: &[Trial]| {
            for &trial in new {
                trials.resize_with(trials.len().max(trial.facts.experiment + 1), Vec::new);
                trials[trial.facts.experiment].push(trial);
            }
            is_empty &= new.is_empty();
            Ok(())
        };
        let jobs = blocks.by_ref().map(|block| Ok((block?, 1)));
        pipeline::run(self.threads, jobs, new_worker, sink, |status| {
            if let pipeline::Status::Failed(error) = status {
                cli::exit(error)
            }
        })?;
        self.trials = trials;
        self.empty_files.extend(is_empty.then(|| input.name.clone()));
        self.files.add(input.name, blocks.lines_read());
        Ok(())
    }

    /// What `--best` prints.
    pub fn answers(mut self) -> Result<Answers> {
        let ((experiments, kept), mut answers) = (self.arrange()?, Answers::default());
        let added = experiments.iter().try_for_each(|experiment| answers.add(experiment, &kept));
        added.map(|()| answers).map_err(|fault| self.files.error(fault))
    }

    pub fn records(mut self, best_known: Option<BestKnown>) -> Result<Records> {
        let (mut experiments, kept) = self.arrange()?;
        let located = |fault| self.files.error(fault);
        let shown = Shown::all(&experiments, &kept, &self.library).map_err(located)?;
        if let Some(case) = self.wanted.show.filter(|_| shown.is_empty()) {
            return Err(Error::Input(format!("--show: no record is of case {case}")));
        }
        if let Some(known) = &best_known {
            let mut is_of_use = false;
            for experiment in &mut experiments {
                is_of_use |= experiment.measure_from(known).map_err(located)?;
            }
            if !is_of_use {
                let input = clip(&experiments[0].trials[0].facts.input, 72);
                let cause = format!("none of its names is a record's `input`, such as `{input}`");
                return Err(Error::Input(format!("--best-known: {cause}")));
            }
        }
        experiments.iter_mut().try_for_each(Experiment::keep_results).map_err(located)?;
        Ok(Records { experiments, shown })
    }

    /// Sorts the trials into cases, and checks them.
    fn arrange(&mut self) -> Result<(Vec<Experiment>, KeptRuns)> {
        let shared = self.shared.get_mut().unwrap_or_else(PoisonError::into_inner);
        let Shared { mut experiments, keeper, verdict, .. } = std::mem::take(shared);
        if let Some(file) = self.empty_files.first() {
            if experiments.is_empty() {
                return Err(Error::at(file, 1, "there are no records"));
            }
            let files = some_of(std::mem::take(&mut self.empty_files), 8);
            cli::note(format!("there are no records in {files}"));
        }
        self.library.check()?;
        let located = |fault| self.files.error(fault);
        for (experiment, trials) in experiments.iter_mut().zip(std::mem::take(&mut self.trials)) {
            experiment.trials = trials;
            experiment.arrange().map_err(located)?;
        }
        if self.wanted.verify {
            verdict.announce(&experiments, &self.library, &self.files)?;
        }
        experiments.sort_by(|a, b| alphanumeric_sort::compare_str(&a.problem, &b.problem));
        experiments.iter().try_for_each(Experiment::check_optima).map_err(located)?;
        Ok((experiments, keeper.finish()))
    }
}
