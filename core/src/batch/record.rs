//! The record: one line of JSON for one run of one case.

use std::fmt::Display;
use std::time::Duration;

use serde_json::json;

use crate::text::digits::{write_decimal, write_number, write_numbers};
use crate::{Batch, Cost, Found, Improvement, Label, Problem};

/// The version of foothill, as records give it.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What a record says beyond what its run found.
pub(crate) struct Context<'a> {
    pub case: u64,
    pub run: Option<u64>,
    pub start: &'a [u32],
    pub optimal: Option<u32>,
    pub time: Option<Duration>,
}

/// A record's `instance`. The letter keeps a spreadsheet from taking it for a number.
pub(crate) fn instance_name(fingerprint: u64) -> String {
    format!("x{fingerprint:016x}")
}

/// What the records of one file or instance all say.
pub(crate) struct Heading<'a> {
    pub algorithm: Label,
    pub target: Option<Cost>,
    pub input: &'a str,
    /// An instance's fingerprint, and the settings that were chosen for it.
    pub instance: Option<(u64, Label)>,
}

/// Writes records. Most of their text is the same in each, so it is escaped only once.
pub(crate) struct Writer {
    opening: String,
    targets: Vec<u8>,
    decimals: u8,
    with_path: bool,
}

impl Writer {
    pub fn new(problem: &impl Problem, heading: Heading, batch: &Batch) -> Self {
        let text =
            |key: &str, value: &dyn Display| format!(r#","{key}":{}"#, json!(value.to_string()));
        let mut opening = format!(r#"{{"version":"{VERSION}""#) + &text("problem", &problem.name());
        opening.extend(problem.about().heuristic.map(|name| text("heuristic", &name)));
        if let Some((fingerprint, _)) = heading.instance {
            opening += &format!(r#","size":{}"#, problem.size());
            opening += &text("instance", &instance_name(fingerprint));
        }
        opening += &text("algorithm", &heading.algorithm);
        opening.extend(heading.instance.as_ref().map(|(_, settings)| text("settings", settings)));
        opening += &format!(r#"{},"seed":{}"#, text("input", &heading.input), batch.seed);

        let (mut targets, decimals) = (Vec::new(), problem.decimals());
        let keys =
            [("target", heading.target, Some(0)), ("best_known", problem.best_known(), None)];
        for (key, cost, default) in keys {
            if heading.instance.is_some() || cost != default {
                targets.extend(format!(r#","{key}":"#).bytes());
                match cost {
                    Some(cost) => write_decimal(cost, decimals, &mut targets),
                    None => targets.extend(b"null"),
                }
            }
        }
        Self { opening, targets, decimals, with_path: batch.path }
    }

    #[inline(always)]
    fn cost(&self, key: &[u8], cost: Cost, line: &mut Vec<u8>) {
        line.extend_from_slice(key);
        write_decimal(cost, self.decimals, line);
    }

    fn trace(&self, trace: &[Improvement], line: &mut Vec<u8>) {
        for (nth, point) in trace.iter().enumerate() {
            number(if nth == 0 { br#","trace":[["# } else { b"],[" }, point.evals, line);
            self.cost(b",", point.cost, line);
            point.time.inspect(|time| number(b",", time.as_nanos() as u64, line));
        }
        line.extend_from_slice(b"]]");
    }

    #[inline]
    pub fn write<P: Problem>(
        &self,
        context: &Context,
        found: &Found<P::Move>,
        line: &mut Vec<u8>,
    ) -> serde_json::Result<()> {
        line.extend_from_slice(self.opening.as_bytes());
        number(br#","case":"#, context.case, line);
        if let Some(run) = context.run {
            number(br#","run":"#, run, line);
        }
        line.extend_from_slice(br#","outcome":""#);
        line.extend_from_slice(found.outcome.word().as_bytes());
        number(br#"","steps":"#, found.steps, line);
        number(br#","evals":"#, found.evals, line);
        number(br#","restarts":"#, found.restarts, line);
        self.cost(br#","start_cost":"#, found.start_cost, line);
        self.cost(br#","cost":"#, found.cost, line);
        line.extend_from_slice(&self.targets);
        match context.optimal {
            Some(optimal) => number(br#","optimal":"#, optimal, line),
            None => line.extend_from_slice(br#","optimal":null"#),
        }
        if found.jumped {
            line.extend_from_slice(br#","jumped":true"#);
        }
        if let Some(time) = context.time {
            number(br#","ns":"#, time.as_nanos() as u64, line);
        }
        list(br#","start":["#, context.start, line);
        list(br#","state":["#, found.state, line);
        if self.with_path {
            line.extend_from_slice(br#","path":"#);
            match found.path {
                Some(path) => P::write_path(path, line)?,
                None => line.extend_from_slice(b"null"),
            }
        }
        found.trace.inspect(|trace| self.trace(trace, line));
        line.extend_from_slice(b"}\n");
        Ok(())
    }
}

#[inline(always)]
fn number(key: &[u8], value: impl itoa::Integer + TryInto<u8>, line: &mut Vec<u8>) {
    line.extend_from_slice(key);
    write_number(value, line);
}

#[inline(always)]
fn list(key: &[u8], values: &[u32], line: &mut Vec<u8>) {
    line.extend_from_slice(key);
    write_numbers(values, b',', line);
    line.push(b']');
}
