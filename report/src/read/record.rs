//! One line of input.

use std::borrow::Cow;

use foothill_core::Outcome;
use foothill_core::problems::Family;
use serde::Deserialize;

use super::json::{self, Members, flag, number, text, unparsed, whole};
use super::sense::Sense;
use crate::words::clip;

const REQUIRED: [&str; 4] = ["problem", "algorithm", "case", "cost"];

/// What sort of problem a record is of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// One that is not built in.
    #[default]
    Own,
    Board,
    Instance(Family),
}

/// A record as `docs/records.md` defines it. Unknown keys are ignored, and text that is missing is empty.
#[derive(Debug, Default)]
pub struct Record<'a> {
    pub version: Cow<'a, str>,
    pub problem: Cow<'a, str>,
    pub heuristic: Cow<'a, str>,
    pub size: Option<u64>,
    pub instance: Cow<'a, str>,
    pub reading: Cow<'a, str>,
    pub sense: Sense,
    pub algorithm: Cow<'a, str>,
    pub settings: Cow<'a, str>,
    pub input: Cow<'a, str>,
    pub seed: Option<u64>,
    pub case: u64,
    pub run: Option<u32>,
    pub outcome: Option<Outcome>,
    pub steps: Option<u64>,
    pub evals: Option<u64>,
    pub restarts: Option<u64>,
    pub start_cost: Option<f64>,
    pub cost: f64,
    /// `Some(None)` stands for `null`, which a problem with no target writes.
    pub target: Option<Option<f64>>,
    pub best_known: Option<f64>,
    pub optimal: Option<u32>,
    pub jumped: bool,
    pub ns: Option<u64>,
    pub start: Option<Cow<'a, str>>,
    pub state: Option<Cow<'a, str>>,
    pub path: Option<Cow<'a, str>>,
    pub trace: Option<Vec<TracePoint>>,
    /// This and the rest are no keys, but follow from the problem's rules.
    pub kind: Kind,
    /// Whether `best_known` is a proven optimum.
    pub is_proven: bool,
    /// Why it is of none of the boards that were set, if it is not.
    pub stray: Option<String>,
}

/// The best cost that a run had by some point.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct TracePoint {
    pub evals: f64,
    pub cost: f64,
    #[serde(default)]
    pub ns: Option<f64>,
}

impl<'a> Record<'a> {
    pub fn parse(line: &'a str) -> Result<Self, String> {
        let mut members = Members::of(line)
            .ok_or("expected a record: one JSON object a line, as the solvers write")?;
        let (mut record, mut is_given) = (Self::default(), [false; REQUIRED.len()]);
        for (key, value) in members.by_ref() {
            if json::is_null(value) {
                record.target = record.target.or((key == "target").then_some(None));
                continue;
            }
            record
                .set(key, value)
                .map_err(|kind| format!("`{key}` must be {kind}, but is {}", clip(value, 40)))?;
            is_given.iter_mut().zip(REQUIRED).for_each(|(is_given, it)| *is_given |= key == it);
        }
        if !members.is_whole() {
            return Err(damage(line));
        }
        match is_given.iter().position(|is_given| !is_given) {
            Some(missing) => Err(format!("the record has no `{}`", REQUIRED[missing])),
            None => Ok(record),
        }
    }

    /// Fails with what the value should have been.
    #[inline]
    fn set(&mut self, key: &str, value: &'a str) -> Result<(), &'static str> {
        match key {
            "version" => self.version = text(value)?,
            "problem" => self.problem = text(value)?,
            "heuristic" => self.heuristic = text(value)?,
            "size" => self.size = Some(whole(value)?),
            "instance" => self.instance = text(value)?,
            "reading" => self.reading = text(value)?,
            "maximise" if flag(value)? => self.sense = Sense::Maximised,
            "algorithm" => self.algorithm = text(value)?,
            "settings" => self.settings = text(value)?,
            "input" => self.input = text(value)?,
            "seed" => self.seed = Some(whole(value)?),
            "case" => self.case = whole(value)?,
            "run" => self.run = Some(whole(value)?),
            "outcome" => {
                let outcome = text(value)?.parse();
                self.outcome = Some(
                    outcome.or(Err("solved, stuck, cooled, budget, unsolvable or interrupted"))?,
                );
            }
            "steps" => self.steps = Some(whole(value)?),
            "evals" => self.evals = Some(whole(value)?),
            "restarts" => self.restarts = Some(whole(value)?),
            "start_cost" => self.start_cost = Some(number(value)?),
            "cost" => self.cost = number(value)?,
            "target" => self.target = Some(Some(number(value)?)),
            "best_known" => self.best_known = Some(number(value)?),
            "optimal" => self.optimal = Some(whole(value)?),
            "jumped" => self.jumped = flag(value)?,
            "ns" => self.ns = Some(whole(value)?),
            "start" => self.start = Some(unparsed(value)),
            "state" => self.state = Some(unparsed(value)),
            "path" => self.path = Some(unparsed(value)),
            "trace" => {
                let trace = serde_json::from_str(value);
                self.trace = trace.or(Err("a list of [evals, cost] or [evals, cost, ns]"))?;
            }
            _ => {}
        }
        Ok(())
    }

    pub fn named_input(&self) -> Option<&str> {
        Some(&*self.input).filter(|input| !matches!(*input, "" | "-"))
    }

    /// The place of its case in its file, from 0.
    pub fn index(&self) -> Option<usize> {
        usize::try_from(self.case.checked_sub(1)?).ok()
    }

    /// Whether it reads as a record of a user's problem that kept the default target of 0. That has
    /// no `target` key, or `null` once pandas has filled in every key.
    pub fn implies_target_zero(&self) -> bool {
        let fits = match self.target {
            None => self.outcome.is_some() && self.cost >= 0.0,
            Some(None) => self.outcome == Some(Outcome::Solved) && self.cost == 0.0,
            Some(Some(_)) => false,
        };
        fits && self.instance.is_empty() && self.sense == Sense::Minimised
    }
}

/// Why a line that opens an object is not one.
fn damage(line: &str) -> String {
    match serde_json::from_str::<serde::de::IgnoredAny>(line) {
        _ if line == "{" => "a record must be on one line, as `jq -c` writes it".into(),
        _ if line[1..].contains(r#"{"version":"#) => {
            "the line is cut off, and the next record follows on it".into()
        }
        Err(cause) if !cause.is_eof() => format!("this is not JSON from column {}", cause.column()),
        _ => "the line is cut off; was the solver killed, or the disk full?".into(),
    }
}
