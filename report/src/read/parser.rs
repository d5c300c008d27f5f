//! One thread's part in reading a file.

use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use foothill_core::text::Block;
use foothill_core::{Error, Result};

use super::experiment::{Algorithm, Experiment};
use super::facts::{Facts, Key};
use super::kept::Keeper;
use super::library::Library;
use super::record::Record;
use super::referees::Referees;
use super::trial::Trial;
use super::verdict::Verdict;

/// The options that need more of a record than its trial.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub verify: bool,
    pub best: bool,
    pub show: Option<u64>,
}

/// What the threads gather together.
#[derive(Default)]
pub(super) struct Shared {
    pub experiments: Vec<Experiment>,
    pub keeper: Keeper,
    pub verdict: Verdict,
    pub experiment_of: HashMap<String, usize>,
    pub algorithm_of: HashMap<(usize, Algorithm), usize>,
}

impl Shared {
    fn facts(&mut self, record: &Record) -> &'static Facts {
        let problem = record.problem.to_string();
        let index = *self.experiment_of.entry(problem.clone()).or_insert_with(|| {
            self.experiments.push(Experiment::new(problem));
            self.experiments.len() - 1
        });
        let (experiment, algorithm) = (&mut self.experiments[index], Algorithm::of(record));
        let algorithm = *self.algorithm_of.entry((index, algorithm.clone())).or_insert_with(|| {
            experiment.algorithms.push(algorithm);
            experiment.algorithms.len() - 1
        });
        experiment.add_settings(algorithm, &record.settings);
        // Facts are needed until the program ends.
        Box::leak(Box::new(Facts::of(record, index, algorithm)))
    }
}

pub(super) struct Parser<'a> {
    wanted: Wanted,
    shared: &'a Mutex<Shared>,
    referees: Referees<'a>,
    /// Those that this thread has met.
    facts: HashMap<Key<'static>, &'static Facts>,
    verdict: Verdict,
}

impl<'a> Parser<'a> {
    pub fn new(wanted: Wanted, library: &'a Library, shared: &'a Mutex<Shared>) -> Self {
        let (facts, verdict) = Default::default();
        Self { wanted, shared, referees: Referees::new(library), facts, verdict }
    }

    /// `before` is the number of lines in earlier files.
    pub fn parse(
        &mut self,
        block: &Block,
        file: &str,
        before: u64,
        trials: &mut Vec<Trial>,
    ) -> Result {
        for line in &block.lines {
            let text = str::from_utf8(block.text_of(line))
                .map_err(|_| Error::at(file, line.number, "this is not UTF-8 text"))?;
            // `cat` leaves the byte-order mark of each file that it joins.
            let text = text.trim_start_matches('\u{feff}').trim_ascii();
            if !text.is_empty() {
                let trial = self.parse_line(text, before + line.number);
                trials.push(trial.map_err(|cause| Error::at(file, line.number, cause))?);
            }
        }
        self.shared().verdict.absorb(std::mem::take(&mut self.verdict));
        Ok(())
    }

    fn parse_line(&mut self, text: &str, line: u64) -> Result<Trial, String> {
        let mut record = Record::parse(text)?;
        let line = u32::try_from(line).map_err(|_| "the input has over 4 billion lines")?;
        let referee = self.referees.complete(&mut record);
        let facts = self.facts(&record);
        let trial = Trial::new(&record, facts, line);
        if self.wanted.verify {
            self.verdict.check(&record, facts, &referee, line);
        }
        if self.wanted.show == Some(record.case) {
            self.shared().keeper.offer(trial, true, text, &referee);
        }
        if self.wanted.best {
            if let Some(state) = &record.state {
                self.shared().keeper.offer(trial, false, state, &referee);
            }
        } else if let Some(mut trace) = record.trace {
            trace.iter_mut().for_each(|point| point.cost = record.sense.turn(point.cost));
            self.shared().experiments[facts.experiment].traces.insert(line, trace);
        }
        Ok(trial)
    }

    fn facts(&mut self, record: &Record) -> &'static Facts {
        let key = Key::of(record);
        HashMap::get(&self.facts, &key).copied().unwrap_or_else(|| {
            let facts = self.shared().facts(record);
            self.facts.insert(key.leak(), facts);
            facts
        })
    }

    fn shared(&self) -> MutexGuard<'a, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
