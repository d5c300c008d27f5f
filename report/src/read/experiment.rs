//! All that was read about one problem, arranged case by case.

use std::collections::BTreeMap;

use foldhash::HashMap;
use foothill_core::Outcome;

use super::record::{Record, TracePoint};
use super::trial::{Content, Trial};

/// What makes a row of a table. The version is empty if the records give none.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Algorithm {
    pub label: String,
    pub version: String,
}

impl Algorithm {
    pub(super) fn of(record: &Record) -> Self {
        Self { label: record.algorithm.to_string(), version: record.version.to_string() }
    }
}

/// The trials of one problem. Their order does not depend on that of the input.
#[derive(Default)]
pub struct Experiment {
    pub problem: String,
    pub algorithms: Vec<Algorithm>,
    pub has_instances: bool,
    /// The inputs that hold several sets of cases, each with how many.
    pub sets: BTreeMap<&'static str, usize>,
    pub(super) trials: Vec<Trial>,
    /// By the line of their record.
    pub(super) traces: HashMap<u32, Vec<TracePoint>>,
    /// For the records that give none.
    target: Option<f64>,
    /// Whether `solved` occurs with no target, so that the other outcomes are failures all the same.
    has_unstated_target: bool,
}

/// The lines of a result and of its duplicate.
pub(super) type Duplicate = [u32; 2];

impl Experiment {
    pub(super) fn new(problem: String) -> Self {
        Self { problem, ..Self::default() }
    }

    pub fn cases(&self) -> impl Iterator<Item = Case<'_>> {
        let chunks = self.trials.chunk_by(|a, b| a.case() == b.case());
        chunks.enumerate().map(|(index, trials)| {
            let names = trials.iter().map(|trial| (trial.facts.input.as_str(), trial.number));
            let least =
                |of: fn(&Trial) -> Option<f64>| trials.iter().filter_map(of).reduce(f64::min);
            let best_known = least(|trial| trial.facts.best_known());
            Case {
                experiment: self,
                trials,
                index,
                name: names
                    .min_by_key(|&(input, number)| (input == "-", number, input))
                    .unwrap_or_default(),
                size: trials.iter().filter_map(|trial| trial.facts.size).min(),
                optimal: trials.iter().filter_map(|trial| trial.facts.claims.optimal).min(),
                target: least(|trial| trial.facts.target()).or(best_known),
                best_known,
                reference: best_known.or(least(|trial| Some(trial.cost))).unwrap_or(0.0),
            }
        })
    }

    pub fn trials(&self) -> &[Trial] {
        &self.trials
    }

    pub fn trace(&self, trial: &Trial) -> Option<&[TracePoint]> {
        self.traces.get(&trial.line).map(Vec::as_slice).filter(|trace| !trace.is_empty())
    }

    /// Whether runs are judged by their cost, since none has a target of 0.
    pub fn is_optimised(&self) -> bool {
        self.trials.iter().all(|trial| trial.facts.target().or(self.target) != Some(0.0))
    }

    /// Sorts the trials into cases, and settles what the records leave open.
    pub(super) fn arrange(&mut self) -> Result<(), Duplicate> {
        let any = |test: fn(&Trial) -> bool| self.trials.iter().any(test);
        self.has_instances = any(|trial| trial.content.is_instance());
        self.has_unstated_target = any(|trial| {
            trial.facts.claims.outcome == Some(Outcome::Solved) && trial.facts.target().is_none()
        });
        let is_zero =
            any(|trial| trial.facts.claims.implies_target_zero) && !any(|trial| trial.cost < 0.0);
        self.target = (is_zero && !self.has_instances).then_some(0.0);
        self.identify_by_number();
        self.trials.sort_unstable_by(|a, b| {
            let by_result = || result(a).cmp(&result(b)).then(a.line.cmp(&b.line));
            a.case().cmp(&b.case()).then_with(by_result)
        });
        let sets = self.count_sets();
        for (&(_, input), &count) in &sets {
            let most = self.sets.entry(input).or_default();
            *most = count.max(*most);
        }
        self.first_duplicate(&sets).map_or(Ok(()), Err)
    }

    /// A record that gives no start or instance is of the case that others have under its number,
    /// in its own input or else in any, so long as that is just one.
    fn identify_by_number(&mut self) {
        let is_vague = |trial: &Trial| match self.has_instances {
            true => !trial.content.is_instance(),
            false => trial.content == Content::UNKNOWN,
        };
        if !self.trials.iter().any(is_vague) {
            return;
        }
        let keys = |trial: &Trial| [Some(&trial.facts.input), None].map(|at| (at, trial.number));
        let mut contents = HashMap::default();
        for trial in self.trials.iter().filter(|trial| !is_vague(trial)) {
            for key in keys(trial) {
                let only = contents.entry(key).or_insert(Some(trial.content));
                only.take_if(|content| *content != trial.content);
            }
        }
        for trial in self.trials.iter_mut().filter(|trial| is_vague(trial)) {
            let only = keys(trial).iter().find_map(|key| *contents.get(key)?);
            trial.content = only.unwrap_or(trial.content);
        }
    }

    /// The trials under each number, or of each instance.
    fn numbers(&self) -> impl Iterator<Item = &[Trial]> {
        self.trials.chunk_by(|a, b| match a.content.is_instance() || b.content.is_instance() {
            true => a.content == b.content,
            false => a.number == b.number,
        })
    }

    /// The most starts that an algorithm has under one number of an input, where that is several.
    fn count_sets(&self) -> HashMap<(usize, &'static str), usize> {
        let (mut sets, mut starts) = (HashMap::default(), Vec::new());
        let is_mixed = |trials: &&[Trial]| trials[0].content != trials[trials.len() - 1].content;
        for trials in self.numbers().filter(is_mixed) {
            starts.clear();
            starts.extend(trials.iter().map(|trial| (source(trial), trial.content)));
            starts.sort_unstable();
            starts.dedup();
            for starts in starts.chunk_by(|a, b| a.0 == b.0).filter(|starts| starts.len() > 1) {
                let most = sets.entry(starts[0].0).or_default();
                *most = starts.len().max(*most);
            }
        }
        sets
    }

    /// Boards may coincide between sets, so a result comes twice only if its number has more
    /// records than there are sets.
    fn first_duplicate(&self, sets: &HashMap<(usize, &str), usize>) -> Option<Duplicate> {
        let duplicate = |trials: &[Trial]| {
            let is_surplus = |again: &Trial| {
                let mut alike = trials.iter().filter(|trial| result(trial) == result(again));
                alike.nth(sets.get(&source(again)).copied().unwrap_or(1)).is_some()
            };
            let pair = trials.windows(2).find(|pair| {
                result(&pair[0]) == result(&pair[1])
                    && pair[0].content == pair[1].content
                    && is_surplus(&pair[1])
            })?;
            Some([pair[0].line, pair[1].line])
        };
        self.numbers().filter_map(duplicate).min_by_key(|[_, again]| *again)
    }
}

fn source(trial: &Trial) -> (usize, &'static str) {
    (trial.facts.algorithm, &trial.facts.input)
}

/// What tells apart the trials of a case.
fn result(trial: &Trial) -> (usize, u64, u32, u64, &str) {
    (trial.facts.algorithm, trial.seed, trial.run, trial.number, &trial.facts.input)
}

/// Every algorithm's trials of one case.
pub struct Case<'a> {
    experiment: &'a Experiment,
    pub trials: &'a [Trial],
    /// Its place in the experiment.
    pub index: usize,
    /// An input that has it, which is a file if possible, and its number there.
    pub name: (&'static str, u64),
    pub size: Option<u64>,
    pub optimal: Option<u32>,
    /// For a record that gives neither a target nor an outcome.
    target: Option<f64>,
    pub best_known: Option<f64>,
    /// The best known cost, or else the least that any trial reached.
    reference: f64,
}

impl<'a> Case<'a> {
    /// The index of each algorithm that ran it, with its trials.
    pub fn by_algorithm(&self) -> impl Iterator<Item = (usize, &'a [Trial])> + use<'a> {
        let chunks = self.trials.chunk_by(|a, b| a.facts.algorithm == b.facts.algorithm);
        chunks.map(|trials| (trials[0].facts.algorithm, trials))
    }

    fn target_of(&self, trial: &Trial) -> Option<f64> {
        trial.facts.target().or(self.experiment.target)
    }

    /// `None` if there was nothing to reach.
    pub fn is_solved(&self, trial: &Trial) -> Option<bool> {
        let target = self.target_of(trial);
        match trial.facts.claims.outcome {
            Some(outcome) => (target.is_some() || self.experiment.has_unstated_target)
                .then_some(outcome == Outcome::Solved),
            None => Some(trial.cost <= target.or(self.target)?),
        }
    }

    /// How far `cost` is above the reference, as a share of it.
    pub fn excess(&self, trial: &Trial, cost: f64) -> Option<f64> {
        let excess = (cost - self.reference) / self.reference.abs();
        // A reference of 0, or next to it, gives nothing that can be summed.
        (excess.abs() < 1e100 && self.target_of(trial) != Some(0.0)).then_some(excess)
    }
}
