//! The record: one line of JSON for one run of one case.

use std::fmt::Display;
use std::time::Duration;

use serde_json::json;

use crate::problem::Scale;
use crate::text::digits::{write_number, write_numbers};
use crate::{About, Batch, Cost, Found, Improvement, Label, Problem};

/// The version of foothill, as records give it.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The longest record, in megabytes.
pub const MAX_MEGABYTES: usize = 512;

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
    scale: Scale,
    with_path: bool,
}

impl Writer {
    pub fn new(problem: &impl Problem, heading: Heading, batch: &Batch) -> Self {
        let text =
            |key: &str, value: &dyn Display| format!(r#","{key}":{}"#, json!(value.to_string()));
        let mut opening = format!(r#"{{"version":"{VERSION}""#) + &text("problem", &problem.name());
        let About { heuristic, reading, .. } = problem.about();
        opening.extend(heuristic.map(|name| text("heuristic", &name)));
        if let Some((fingerprint, _)) = heading.instance {
            opening += &format!(r#","size":{}"#, problem.size());
            opening += &text("instance", &instance_name(fingerprint));
        }
        opening += &text("algorithm", &heading.algorithm);
        opening.extend(heading.instance.as_ref().map(|(_, settings)| text("settings", settings)));
        if !reading.options.is_empty() {
            opening += &text("reading", &reading);
        }
        opening += &format!(r#"{},"seed":{}"#, text("input", &heading.input), batch.seed);

        let (mut targets, scale) = (Vec::new(), Scale::of(problem));
        if problem.maximises() {
            targets.extend(br#","maximise":true"#);
        }
        let keys =
            [("target", heading.target, Some(0)), ("best_known", problem.best_known(), None)];
        for (key, cost, default) in keys {
            if heading.instance.is_some() || cost != default {
                targets.extend(format!(r#","{key}":"#).bytes());
                match cost {
                    Some(cost) => scale.write(cost, &mut targets),
                    None => targets.extend(b"null"),
                }
            }
        }
        Self { opening, targets, scale, with_path: batch.path }
    }

    #[inline(always)]
    fn cost(&self, key: &[u8], cost: Cost, line: &mut Vec<u8>) {
        line.extend_from_slice(key);
        self.scale.write(cost, line);
    }

    fn trace(&self, trace: &[Improvement], line: &mut Vec<u8>) {
        for (nth, point) in trace.iter().enumerate() {
            number(if nth == 0 { br#","trace":[["# } else { b"],[" }, point.evals, line);
            self.cost(b",", point.cost, line);
            point.time.inspect(|time| number(b",", time.as_nanos() as u64, line));
        }
        line.extend_from_slice(b"]]");
    }

    /// Says whether the path was too long to keep.
    #[inline]
    pub fn write<P: Problem>(
        &self,
        problem: &P,
        context: &Context,
        found: &Found<P::Move>,
        line: &mut Vec<u8>,
    ) -> serde_json::Result<bool> {
        let (line_start, mut has_lost_path) = (line.len(), found.is_path_too_long);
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
            Some(optimal) => number(br#","optimal":"#, optimal.into(), line),
            None => line.extend_from_slice(br#","optimal":null"#),
        }
        if found.jumped {
            line.extend_from_slice(br#","jumped":true"#);
        }
        if let Some(time) = context.time {
            number(br#","ns":"#, time.as_nanos() as u64, line);
        }
        list(br#","start":["#, &problem.shown(context.start), line);
        list(br#","state":["#, &problem.shown(found.state), line);
        if self.with_path {
            line.extend_from_slice(br#","path":"#);
            let path_start = line.len();
            found.path.map_or(Ok(()), |path| P::write_path(path, line))?;
            // A megabyte is left for the trace.
            has_lost_path |= (line.len() - line_start) >> 20 >= MAX_MEGABYTES - 1;
            if has_lost_path || found.path.is_none() {
                line.truncate(path_start);
                line.extend_from_slice(b"null");
            }
        }
        found.trace.inspect(|trace| self.trace(trace, line));
        line.extend_from_slice(b"}\n");
        Ok(has_lost_path)
    }
}

#[inline(always)]
fn number(key: &[u8], value: u64, line: &mut Vec<u8>) {
    line.extend_from_slice(key);
    write_number(value.cast_signed(), line);
}

#[inline(always)]
fn list(key: &[u8], values: &[u32], line: &mut Vec<u8>) {
    line.extend_from_slice(key);
    write_numbers(values, b',', line);
    line.push(b']');
}
