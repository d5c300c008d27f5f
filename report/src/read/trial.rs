//! What is kept of each record.

use foothill_core::Outcome;

use super::facts::Facts;
use super::record::Record;
use crate::words::fingerprint;

/// A hash of a case's start or of its instance. The lowest bit says which.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Content(u64);

impl Content {
    pub const UNKNOWN: Self = Self(0);

    fn of(record: &Record) -> Self {
        if !record.instance.is_empty() {
            return Self(fingerprint(record.instance.bytes()) | 1);
        }
        // Spacing that another tool adds changes nothing.
        let hash = |start: &str| fingerprint(start.bytes().filter(|&byte| byte > b' '));
        record.start.as_deref().map_or(Self::UNKNOWN, |start| Self(hash(start) & !1))
    }

    pub fn is_instance(self) -> bool {
        self.0 & 1 == 1
    }
}

/// Stands for a missing count, where an `Option` would double its size.
const MISSING: u64 = u64::MAX;

/// One run of one case.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    pub facts: &'static Facts,
    /// The case's number in its input.
    pub number: u64,
    pub(super) content: Content,
    pub seed: u64,
    pub(super) run: u32,
    /// Its line, counted through all files.
    pub(super) line: u32,
    pub cost: f64,
    /// NaN if it is missing.
    start_cost: f64,
    steps: u64,
    evals: u64,
    ns: u64,
}

const _: () = assert!(size_of::<Trial>() <= 80);

impl Trial {
    pub(super) fn new(record: &Record, facts: &'static Facts, line: u32) -> Self {
        Self {
            facts,
            number: record.case,
            content: Content::of(record),
            seed: record.seed.unwrap_or(0),
            run: record.run.unwrap_or(1),
            line,
            cost: record.cost,
            start_cost: record.start_cost.unwrap_or(f64::NAN),
            steps: record.steps.unwrap_or(MISSING),
            evals: record.evals.unwrap_or(MISSING),
            ns: record.ns.unwrap_or(MISSING),
        }
    }

    pub fn start_cost(&self) -> Option<f64> {
        Some(self.start_cost).filter(|cost| !cost.is_nan())
    }

    pub fn steps(&self) -> Option<u64> {
        Some(self.steps).filter(|&steps| steps != MISSING)
    }

    pub fn evals(&self) -> Option<u64> {
        Some(self.evals).filter(|&evals| evals != MISSING)
    }

    pub fn ns(&self) -> Option<u64> {
        Some(self.ns).filter(|&ns| ns != MISSING)
    }

    pub fn is_unsolvable(&self) -> bool {
        self.facts.claims.outcome == Some(Outcome::Unsolvable)
    }

    /// Whether this is `other` over again, as a renamed copy of its input gives.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        let result = |trial: &Self| (trial.seed, trial.run, trial.evals, trial.cost);
        result(self) == result(other)
    }

    /// A case is known by its number and its start, or by its instance alone.
    pub(super) fn case(&self) -> (u64, Content) {
        (if self.content.is_instance() { 0 } else { self.number }, self.content)
    }
}
