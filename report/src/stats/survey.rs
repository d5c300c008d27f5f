//! Which cases each algorithm ran, and how: what one pass over the cases shows.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::quality::FixedState;

use crate::read::{Experiment, Trial};

#[derive(Default)]
pub struct Coverage<'a> {
    /// How many cases it ran, and a hash of which. Rows can be compared only if this is the same.
    pub cases: (u64, u64),
    pub inputs: HashSet<&'a str>,
    first_case: &'a [Trial],
    pub has_uneven_seeds: bool,
    /// Whether it had a target that it is not judged by.
    pub is_overruled: bool,
    /// Its runs that beat a best known cost.
    pub records_broken: u64,
}

fn seeds(trials: &[Trial]) -> impl Iterator<Item = u64> {
    trials.chunk_by(|a, b| a.seed == b.seed).map(|trials| trials[0].seed)
}

#[derive(Default)]
pub struct Survey<'a> {
    /// By algorithm.
    pub coverage: Vec<Coverage<'a>>,
    /// Whether the runs of each case all raced to one target.
    pub is_race: bool,
    pub with_reference: u64,
    pub with_best_known: u64,
    pub cases_by_optimal: BTreeMap<Option<u32>, u64>,
}

impl<'a> Survey<'a> {
    pub fn of(experiment: &'a Experiment) -> Self {
        let mut survey = Self { is_race: true, ..Self::default() };
        survey.coverage.resize_with(experiment.algorithms.len(), Coverage::default);
        for case in experiment.cases() {
            survey.is_race &= case.is_race;
            survey.with_reference += u64::from(case.reference.is_some());
            survey.with_best_known += u64::from(case.best_known.is_some());
            *survey.cases_by_optimal.entry(case.optimal).or_default() += 1;
            for (algorithm, trials) in case.by_algorithm() {
                let row = &mut survey.coverage[algorithm];
                let (count, hash) = row.cases;
                if count == 0 {
                    row.first_case = trials;
                }
                row.cases = (count + 1, FixedState::default().hash_one((hash, case.index)));
                row.has_uneven_seeds |= !seeds(trials).eq(seeds(row.first_case));
                for trial in trials {
                    row.inputs.insert(&trial.facts.input);
                    row.is_overruled |= case.overrules(trial);
                    // The best known may have been rounded when it was published.
                    let beats = |best: f64| trial.cost < best - 1e-9 * best.abs();
                    row.records_broken += u64::from(case.best_known.is_some_and(beats));
                }
            }
        }
        survey
    }
}
