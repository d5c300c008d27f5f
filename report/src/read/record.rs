//! One line of input.

use std::borrow::Cow;

use foothill_core::{Cost, Outcome};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

/// A record as it is read. Unknown keys are ignored.
#[derive(Debug, Deserialize)]
#[serde(expecting = "a record")]
pub struct Record<'a> {
    /// The version of foothill that wrote it.
    #[serde(borrow)]
    pub version: Cow<'a, str>,
    /// The problem's name.
    #[serde(borrow)]
    pub problem: Cow<'a, str>,
    /// The name of the cost function, for a problem that has several.
    #[serde(borrow, default)]
    pub heuristic: Cow<'a, str>,
    /// The program and the options that shaped the search.
    #[serde(borrow)]
    pub algorithm: Cow<'a, str>,
    /// The name of the testcase file, or its label.
    #[serde(borrow)]
    pub input: Cow<'a, str>,
    /// The seed.
    pub seed: u64,
    /// The case's number in its file, from 1.
    pub case: u64,
    /// The run's number, from 1, if runs were asked for.
    pub run: Option<u32>,
    /// Why the run ended.
    pub outcome: Outcome,
    /// The moves made.
    pub steps: u64,
    /// The neighbours evaluated.
    pub evals: u64,
    /// The climbs after the first.
    pub restarts: u64,
    /// The cost of `start`.
    pub start_cost: Cost,
    /// The cost of `state`.
    pub cost: Cost,
    /// The fewest moves from `start` to a solution, if known.
    pub optimal: Option<u32>,
    /// Whether a restart left the given puzzle behind on the way to `state`.
    #[serde(default)]
    pub jumped: bool,
    /// The time of the search, if it was asked for.
    pub ns: Option<u64>,
    /// The given state.
    #[serde(borrow)]
    pub start: &'a RawValue,
    /// The best state reached.
    #[serde(borrow)]
    pub state: &'a RawValue,
    /// The moves from `start` to `state`, if they were asked for. `Some(None)` stands for `null`.
    #[serde(default = "Option::default", deserialize_with = "present", borrow)]
    pub path: Option<Option<&'a RawValue>>,
}

fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    value: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(value).map(Some)
}
