//! What is kept of each record.

use std::fmt::{self, Display};

use foothill_core::Outcome;

use super::facts::Facts;
use super::record::{Kind, Record};
use crate::words::fingerprint;

/// A hash of a case's instance, or else of its start or its place. The lowest bit says which.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Content(u64);

impl Display for Content {
    /// As an instance's fingerprint begins.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "x{:06x}", self.0 >> 40)
    }
}

impl Content {
    pub const UNKNOWN: Self = Self(0);

    fn of(record: &Record) -> Self {
        // Where another program names a file of its own problem, a start is only where it began.
        let is_board = match record.kind {
            Kind::Own => !record.version.is_empty() || record.named_input().is_none(),
            kind => kind == Kind::Board,
        };
        match record.start.as_deref().filter(|_| is_board) {
            _ if !record.instance.is_empty() => Self::of_instance(&record.instance),
            start => start.map_or(Self::UNKNOWN, Self::of_start),
        }
    }

    pub fn of_instance(name: &str) -> Self {
        let digits = name.strip_prefix('x').filter(|digits| digits.len() == 16);
        let hash = fingerprint(name.bytes());
        // The first digits of a fingerprint are kept, to name the instance by.
        let first = digits.and_then(|digits| u64::from_str_radix(digits.get(..6)?, 16).ok());
        Self(first.map_or(hash, |first| (first << 40) | (hash >> 24)) | 1)
    }

    /// Spacing that another tool adds changes nothing.
    pub fn of_start(json: &str) -> Self {
        Self(fingerprint(json.bytes().filter(|&byte| byte > b' ')) & !1)
    }

    pub fn of_place(input: &str, size: Option<u64>) -> Self {
        Self(fingerprint(input.bytes().chain(size.unwrap_or(MISSING).to_le_bytes())) & !1 | 2)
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
    /// The user's own number, or NaN if it is missing.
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
            cost: record.sense.turn(record.cost),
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

    /// What may yet tell its case from that of another trial with the same `case()`.
    pub(super) fn doubt(&self) -> u64 {
        let is_sure = self.content.is_instance()
            || self.facts.claims.kind == Kind::Board && self.content != Content::UNKNOWN;
        if is_sure { 0 } else { Content::of_place(&self.facts.input, self.facts.size).0 }
    }

    /// A case is known by its number and its start, or by its instance alone.
    pub(super) fn case(&self) -> (u64, Content) {
        (if self.content.is_instance() { 0 } else { self.number }, self.content)
    }
}
