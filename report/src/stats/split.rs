//! Sorts trials into the parts that `--by` and the plots ask for, and sums up each part.

use std::borrow::Cow;
use std::cmp::Ordering;

use alphanumeric_sort::compare_str;
use foldhash::HashMap;
use foothill_core::keywords;

use super::baseline::{Pairs, Side, Versus};
use super::summary::{Summary, Tally};
use crate::read::{Case, Experiment, Trial};

keywords! {
    pub enum By {
        Optimal = "optimal",
        StartCost = "start-cost",
        Input = "input",
        Size = "size",
        Instance = "instance",
    }
}

/// A value of the key that a row is split by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    Unknown,
    /// The bits of an `f64`.
    Number(u64),
    Input(&'static str),
    /// A case's input, number and size, and its index, since those may not tell it from another.
    Case(&'static str, u64, Option<u64>, usize),
}

impl Part {
    pub fn of_number(number: Option<f64>) -> Self {
        number.map_or(Self::Unknown, |number| Self::Number((number + 0.0).to_bits()))
    }

    pub fn number(self) -> Option<f64> {
        if let Self::Number(bits) = self { Some(f64::from_bits(bits)) } else { None }
    }

    /// The order in which people expect them.
    pub fn compare(self, other: Self) -> Ordering {
        let order = match (self, other) {
            (Self::Number(a), Self::Number(b)) => f64::from_bits(a).total_cmp(&f64::from_bits(b)),
            (Self::Input(a), Self::Input(b)) | (Self::Case(a, ..), Self::Case(b, ..)) => {
                compare_str(a, b)
            }
            _ => Ordering::Equal,
        };
        order.then(self.cmp(&other))
    }
}

impl By {
    pub fn part(self, case: &Case, trial: &Trial) -> Part {
        Part::of_number(match self {
            Self::Optimal => trial.facts.claims.optimal.or(case.optimal).map(f64::from),
            Self::StartCost => trial.start_cost(),
            Self::Size => case.size.map(|size| size as f64),
            Self::Input => return Part::Input(&trial.facts.input),
            Self::Instance => {
                let (input, number) = case.name;
                return Part::Case(input, number, case.size, case.index);
            }
        })
    }
}

/// The figures of an algorithm on one part of its trials.
pub struct Row {
    pub part: Part,
    pub summary: Summary,
    /// `None` without a baseline, and for the baseline itself.
    pub versus: Option<Versus>,
}

fn sorted(trials: &[Trial], part: impl Fn(&Trial) -> Part) -> Cow<'_, [Trial]> {
    let mut trials = Cow::from(trials);
    if !trials.is_sorted_by_key(&part) {
        trials.to_mut().sort_by_key(part);
    }
    trials
}

/// Each algorithm's rows, in the order of their parts.
pub fn rows(
    experiment: &Experiment,
    baseline: Option<usize>,
    part_of: impl Fn(&Case, &Trial) -> Part,
) -> Vec<Vec<Row>> {
    let mut tallies = HashMap::<_, Box<(Tally, Pairs)>>::default();
    for case in experiment.cases() {
        let part = |trial: &Trial| part_of(&case, trial);
        let theirs = case.by_algorithm().find(|&(algorithm, _)| Some(algorithm) == baseline);
        let theirs = theirs.map(|(_, trials)| sorted(trials, part));
        for (algorithm, trials) in case.by_algorithm() {
            for ours in sorted(trials, part).chunk_by(|a, b| part(a) == part(b)) {
                let here = part(&ours[0]);
                let (tally, pairs) = &mut **tallies.entry((algorithm, here)).or_default();
                tally.add(&case, ours);
                let Some(theirs) = theirs.as_ref().filter(|_| Some(algorithm) != baseline) else {
                    continue;
                };
                let first = theirs.partition_point(|trial| part(trial) < here);
                let end = theirs.partition_point(|trial| part(trial) <= here);
                // The baseline may have met the same case under another input's name.
                let theirs =
                    Side::of(&case, if first < end { &theirs[first..end] } else { theirs });
                if let Some((ours, theirs)) = Side::of(&case, ours).zip(theirs) {
                    pairs.add(&ours, &theirs, experiment.is_optimised());
                }
            }
        }
    }
    let mut rows: Vec<Vec<_>> = experiment.algorithms.iter().map(|_| Vec::new()).collect();
    for ((algorithm, part), gathered) in tallies {
        let (tally, pairs) = *gathered;
        let versus = baseline.filter(|&baseline| baseline != algorithm).map(|_| pairs.versus());
        let summary = tally.summary(experiment.sense, part == Part::Unknown);
        rows[algorithm].push(Row { part, summary, versus });
    }
    rows.iter_mut().for_each(|rows| rows.sort_by(|a, b| a.part.compare(b.part)));
    rows
}
