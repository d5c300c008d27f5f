//! All that was read about one problem, arranged case by case.

use std::collections::BTreeMap;

use foldhash::HashMap;
use foothill_core::{Label, Outcome};

use super::best_known::BestKnown;
use super::case::{Case, Standards};
use super::fault::Fault;
use super::identity;
use super::record::{Kind, Record, TracePoint};
use super::sense::Sense;
use super::trial::Trial;
use crate::words::Verbatim;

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
    pub sense: Sense,
    pub algorithms: Vec<Algorithm>,
    /// Each algorithm's `settings`. One that differs between its records has an empty value.
    pub settings: Vec<BTreeMap<String, String>>,
    /// Each algorithm's interrupted runs, which are not among the trials.
    pub interrupted: Vec<u64>,
    pub is_built_in: bool,
    pub has_instances: bool,
    /// Each algorithm and input with several sets of cases, and how many.
    pub sets: BTreeMap<(usize, &'static str), usize>,
    pub(super) trials: Vec<Trial>,
    /// By the line of their record.
    pub(super) traces: HashMap<u32, Vec<TracePoint>>,
    standards: Standards,
}

impl Experiment {
    pub(super) fn new(problem: String) -> Self {
        Self { problem, ..Self::default() }
    }

    pub(super) fn add_settings(&mut self, algorithm: usize, settings: &str) {
        self.settings.resize_with(self.algorithms.len(), BTreeMap::new);
        for (name, value) in Label::parse(settings).options {
            let known = self.settings[algorithm].entry(name).or_insert_with(|| value.clone());
            if *known != value {
                known.clear();
            }
        }
    }

    pub fn cases(&self) -> impl Iterator<Item = Case<'_>> {
        let chunks = self.trials.chunk_by(|a, b| a.case() == b.case());
        chunks.enumerate().map(|(index, trials)| Case::new(&self.standards, trials, index))
    }

    /// Whether runs are judged by their cost, rather than by reaching 0.
    pub fn is_optimised(&self) -> bool {
        self.standards.is_optimised
    }

    pub fn trials(&self) -> &[Trial] {
        &self.trials
    }

    pub fn trace(&self, trial: &Trial) -> Option<&[TracePoint]> {
        self.traces.get(&trial.line).map(Vec::as_slice).filter(|trace| !trace.is_empty())
    }

    /// A name for each case, such as `tours.tsp #3`. Cases that would share one get their sizes too,
    /// or else the starts of their fingerprints.
    pub fn case_names(&self) -> Vec<String> {
        let mut sizes: Vec<_> = self.cases().map(|case| (case.name, case.size)).collect();
        sizes.sort_unstable();
        let namesakes = sizes.chunk_by(|a, b| a.0 == b.0).filter(|cases| cases.len() > 1);
        let marks = namesakes.map(|cases| (cases[0].0, cases.is_sorted_by(|a, b| a < b)));
        let sizes_differ: HashMap<_, _> = marks.collect();
        let name = |case: Case| {
            let name = match case.name {
                ("-", number) => format!("#{number}"),
                (input, number) => format!("{input} #{number}"),
            };
            match (sizes_differ.get(&case.name), case.size) {
                (None, _) => name,
                (Some(true), Some(size)) => format!("{name} (size {size})"),
                _ => format!("{name} ({})", case.trials[0].content),
            }
        };
        self.cases().map(name).collect()
    }

    /// Sorts the trials into cases, and settles what the records leave open.
    pub(super) fn arrange(&mut self) -> Result<(), Fault> {
        let any = |test: fn(&Trial) -> bool| self.trials.iter().any(test);
        self.is_built_in = !any(|trial| trial.facts.claims.kind == Kind::Own);
        self.has_instances = any(|trial| {
            trial.content.is_instance() || matches!(trial.facts.claims.kind, Kind::Instance(_))
        });
        self.standards = Standards::of(&self.trials, self.has_instances);
        let first = self.trials[0];
        self.sense = first.facts.claims.sense;
        if let Some(other) = self.trials.iter().find(|it| it.facts.claims.sense != self.sense) {
            let cause = "`maximise` must be the same in all records of a problem, but differs";
            return Err(Fault::of(other.line, cause).against(first.line, ""));
        }
        identity::sort_into_cases(&mut self.trials, self.has_instances);
        let is_optimised = |trial: &Trial| matches!(trial.facts.claims.kind, Kind::Instance(it) if it.is_optimised());
        self.standards.is_optimised =
            self.trials.iter().any(is_optimised) || !self.cases().any(|case| case.seeks_zero());
        Ok(())
    }

    /// Takes the best known costs that `known` has for its inputs, and says whether there are any.
    pub(super) fn measure_from(&mut self, known: &BestKnown) -> Result<bool, Fault> {
        let mut first_of = HashMap::<_, &Trial>::default();
        for trial in &self.trials {
            let input = &*trial.facts.input;
            let first = first_of.entry(input).or_insert(trial);
            let Some(value) = known.of(input) else { continue };
            self.standards.best_known.insert(input, self.sense.turn(value));
            if first.content != trial.content {
                let cause = format!(
                    "--best-known has one number for {input}, but this is not the same case as the one"
                );
                return Err(Fault::of(trial.line, cause).against(first.line, ""));
            }
        }
        Ok(!self.standards.best_known.is_empty())
    }

    pub(super) fn check_optima(&self) -> Result<(), Fault> {
        for case in self.cases().take_while(|_| self.has_instances) {
            let Some(optimum) = case.optimum else { continue };
            if let Some(trial) = case.trials.iter().find(|trial| trial.cost < optimum) {
                let [cost, optimum] = [trial.cost, optimum].map(|it| Verbatim(self.sense.turn(it)));
                let cause = format!("cost is {cost}, which beats the proven optimum, {optimum}");
                return Err(Fault::of(trial.line, cause));
            }
        }
        Ok(())
    }

    /// Leaves only the trials that figures may be made of.
    pub(super) fn keep_results(&mut self) -> Result<(), Fault> {
        self.interrupted = vec![0; self.algorithms.len()];
        self.trials.retain(|trial| {
            let is_interrupted = trial.facts.claims.outcome == Some(Outcome::Interrupted);
            self.interrupted[trial.facts.algorithm] += u64::from(is_interrupted);
            !is_interrupted
        });
        let sets = identity::count_sets(&self.trials);
        if let Some([first, again]) = identity::first_duplicate(&self.trials, &sets) {
            let advice = "; a repeat needs its own --seed or --label, or another `run`";
            return Err(Fault::of(again, "this result was read before,").against(first, advice));
        }
        self.sets = sets.into_iter().collect();
        Ok(())
    }
}
