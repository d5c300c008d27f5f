//! Holds on to the best runs while records are read, for `--best` and `--show`.

use std::cmp::Ordering;

use foldhash::HashMap;

use super::referees::Found;
use super::trial::{Content, Trial};

/// A run, with as much of its record as is wanted later.
pub struct Kept {
    pub trial: Trial,
    pub text: Box<str>,
    pub referee: Found,
}

/// The better run is the lesser. Ties do not depend on the order of the input.
pub fn compare(a: &Trial, b: &Trial) -> Ordering {
    let rank = |Trial { facts, seed, run, .. }: &Trial, evals: Option<u64>| {
        (facts.claims.jumped, evals.unwrap_or(u64::MAX), &facts.command, *seed, *run)
    };
    a.cost.total_cmp(&b.cost).then_with(|| rank(a, a.evals()).cmp(&rank(b, b.evals())))
}

/// The best run so far among those that are sure to be of one case.
#[derive(Default)]
pub struct Keeper {
    /// By experiment, algorithm if each has a run of its own, and case.
    places: HashMap<(u32, u32, (u64, Content), u64), u32>,
    runs: Vec<Kept>,
}

impl Keeper {
    pub fn offer(&mut self, trial: Trial, by_algorithm: bool, text: &str, referee: &Found) {
        let facts = trial.facts;
        let algorithm = if by_algorithm { facts.algorithm as u32 } else { 0 };
        let key = (facts.experiment as u32, algorithm, trial.case(), trial.doubt());
        let place = *self.places.entry(key).or_insert(self.runs.len() as u32);
        let kept = || Kept { trial, text: text.into(), referee: referee.clone() };
        match self.runs.get_mut(place as usize) {
            Some(best) if compare(&trial, &best.trial).is_lt() => *best = kept(),
            Some(_) => {}
            None => self.runs.push(kept()),
        }
    }

    pub fn finish(mut self) -> KeptRuns {
        self.runs.sort_unstable_by_key(|kept| kept.trial.line);
        KeptRuns(self.runs)
    }
}

/// In the order of their lines.
pub struct KeptRuns(Vec<Kept>);

impl KeptRuns {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn best_of(&self, trials: &[Trial]) -> Option<&Kept> {
        let place = |trial: &Trial| self.0.binary_search_by_key(&trial.line, |it| it.trial.line);
        let kept = trials.iter().flat_map(place).map(|place| &self.0[place]);
        kept.min_by(|a, b| compare(&a.trial, &b.trial))
    }
}
