//! Reads records, and keeps of each only what the statistics need.

mod experiment;
mod facts;
mod json;
mod record;
mod referees;
mod shown;
mod trial;
mod verify;

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use foothill_core::cli::{self, Input};
use foothill_core::text::{Block, Blocks};
use foothill_core::{Error, Result, Threads, pipeline};

pub use experiment::{Algorithm, Case, Experiment};
pub use facts::split_size;
pub use record::TracePoint;
pub use referees::Library;
pub use shown::{Frame, MAX_SHOWN, Shown};
pub use trial::Trial;

use crate::words::some_of;
use facts::{Facts, Key};
use record::Record;
use referees::Referees;
use verify::Verdict;

const MAX_LINE_MEGABYTES: usize = 512;

/// Everything that was read.
pub struct Records {
    /// In the order of their problems' names.
    pub experiments: Vec<Experiment>,
    pub shown: Vec<Shown>,
}

/// What the threads gather together.
#[derive(Default)]
struct Shared {
    experiments: Vec<Experiment>,
    experiment_of: HashMap<String, usize>,
    algorithm_of: HashMap<(usize, Algorithm), usize>,
    /// By line. One more than is drawn is kept, to show that there are more.
    shown: BTreeMap<u32, Shown>,
    verdict: Verdict,
}

impl Shared {
    fn facts(&mut self, record: &Record) -> &'static Facts {
        let problem = record.problem.to_string();
        let experiment = *self.experiment_of.entry(problem.clone()).or_insert_with(|| {
            self.experiments.push(Experiment::new(problem));
            self.experiments.len() - 1
        });
        let algorithms = &mut self.experiments[experiment].algorithms;
        let algorithm = Algorithm::of(record);
        let index = self.algorithm_of.entry((experiment, algorithm.clone())).or_insert_with(|| {
            algorithms.push(algorithm);
            algorithms.len() - 1
        });
        // Facts are needed until the program ends.
        Box::leak(Box::new(Facts::of(record, experiment, *index)))
    }
}

pub struct Reader {
    threads: Threads,
    verify: bool,
    show: Option<u64>,
    library: Library,
    shared: Mutex<Shared>,
    /// By experiment.
    trials: Vec<Vec<Trial>>,
    /// Each file's name, and the lines before it.
    files: Vec<(String, u64)>,
    empty_files: Vec<String>,
    lines: u64,
}

impl Reader {
    pub fn new(threads: Threads, verify: bool, show: Option<u64>, library: Library) -> Self {
        Self {
            threads,
            verify,
            show,
            library,
            shared: Mutex::default(),
            trials: Vec::new(),
            files: Vec::new(),
            empty_files: Vec::new(),
            lines: 0,
        }
    }

    pub fn read(&mut self, input: Input) -> Result {
        let mut blocks = Blocks::new(input.reader, &input.name, MAX_LINE_MEGABYTES);
        let (mut trials, mut is_empty) = (std::mem::take(&mut self.trials), true);
        let new_worker = |_| {
            let mut parser = Parser {
                reader: self,
                file: &input.name,
                referees: Referees::new(&self.library),
                facts: HashMap::default(),
                verdict: Verdict::default(),
            };
            move |block: &Block, _, trials: &mut Vec<Trial>| parser.parse(block, trials)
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
                foothill_core::cli::exit(error)
            }
        })?;
        self.trials = trials;
        self.empty_files.extend(is_empty.then(|| input.name.clone()));
        self.files.push((input.name, self.lines));
        self.lines += blocks.lines_read();
        Ok(())
    }

    pub fn finish(mut self) -> Result<Records> {
        let Shared { mut experiments, shown, verdict, .. } = std::mem::take(&mut *self.shared());
        if let Some(file) = self.empty_files.first() {
            if experiments.is_empty() {
                return Err(Error::at(file, 1, "there are no records"));
            }
            let files = some_of(std::mem::take(&mut self.empty_files), 8);
            cli::note(format!("there are no records in {files}"));
        }
        if self.verify {
            verdict.announce(|line| self.locate(line))?;
        }
        if let Some(case) = self.show.filter(|_| shown.is_empty()) {
            return Err(Error::Input(format!("--show: no record is of case {case}")));
        }
        for (experiment, trials) in experiments.iter_mut().zip(std::mem::take(&mut self.trials)) {
            experiment.trials = trials;
        }
        experiments.sort_by(|a, b| alphanumeric_sort::compare_str(&a.problem, &b.problem));
        experiments.iter_mut().try_for_each(Experiment::arrange).map_err(|lines| {
            let [first, again] = lines.map(|line| self.locate(line));
            Error::Input(format!(
                "{again}: this result was read before, at {first}; \
                 a repeat needs its own --seed or --label, or another `run`"
            ))
        })?;
        Ok(Records { experiments, shown: shown.into_values().collect() })
    }

    fn locate(&self, line: u32) -> String {
        let file = self.files.iter().rfind(|(_, before)| *before < line.into());
        file.map_or(String::new(), |(name, before)| format!("{name}:{}", u64::from(line) - before))
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One thread's part in reading a file.
struct Parser<'a> {
    reader: &'a Reader,
    file: &'a str,
    referees: Referees<'a>,
    /// Those that this thread has met, by their key.
    facts: HashMap<Key<'static>, &'static Facts>,
    verdict: Verdict,
}

impl Parser<'_> {
    fn parse(&mut self, block: &Block, trials: &mut Vec<Trial>) -> Result {
        for line in &block.lines {
            let file = self.file;
            let text = str::from_utf8(block.text_of(line))
                .map_err(|_| Error::at(file, line.number, "this is not UTF-8 text"))?;
            // `cat` leaves the byte-order mark of each file that it joins.
            let text = text.trim_start_matches('\u{feff}').trim_ascii();
            if !text.is_empty() {
                let trial = self.parse_line(text, line.number);
                trials.push(trial.map_err(|cause| Error::at(file, line.number, cause))?);
            }
        }
        self.reader.shared().verdict.absorb(std::mem::take(&mut self.verdict));
        Ok(())
    }

    fn parse_line(&mut self, text: &str, line: u64) -> Result<Trial, String> {
        let mut record = Record::parse(text)?;
        let line = u32::try_from(self.reader.lines + line)
            .map_err(|_| "the input has over 4 billion lines")?;
        let referee = self.referees.complete(&mut record);
        let facts = facts(&mut self.facts, &record, self.reader);
        if self.reader.verify {
            self.verdict.check(&record, &facts.command, referee, line);
        }
        if self.reader.show == Some(record.case) {
            let (drawn, shown) = (Shown::of(&record, referee)?, &mut self.reader.shared().shown);
            shown.insert(line, drawn);
            if shown.len() > MAX_SHOWN + 1 {
                shown.pop_last();
            }
        }
        if let Some(trace) = record.trace.take() {
            self.reader.shared().experiments[facts.experiment].traces.insert(line, trace);
        }
        Ok(Trial::new(&record, facts, line))
    }
}

fn facts(
    known: &mut HashMap<Key<'static>, &'static Facts>,
    record: &Record,
    reader: &Reader,
) -> &'static Facts {
    let key = Key::of(record);
    let found = HashMap::get(known, &key).copied();
    found.unwrap_or_else(|| known.entry(key.leak()).or_insert(reader.shared().facts(record)))
}
