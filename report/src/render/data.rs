//! JSON and CSV: every figure, unrounded. Scripts rely on the keys' order, so new ones go last.

use foothill_core::text::{is_hazard, printable};
use foothill_core::{Error, MAX_EXACT, Result};
use serde_json::{Map, Value, json};

use crate::read::Sense;
use crate::stats::split::Row;
use crate::stats::{Contender, Estimate, Table};

/// One row's keys and values.
#[derive(Default)]
struct Object(Map<String, Value>);

impl Object {
    fn put(&mut self, key: &str, value: impl Into<Value>) {
        self.0.insert(key.into(), value.into());
    }

    fn interval(&mut self, key: &str, estimate: Estimate) {
        self.put(&format!("{key}_low"), estimate.ends().map(|(low, _)| low));
        self.put(&format!("{key}_high"), estimate.ends().map(|(_, high)| high));
    }

    fn estimate(&mut self, key: &str, estimate: Estimate) {
        self.put(key, estimate.value);
        self.interval(key, estimate);
    }
}

/// A whole number stays one, as it was in its record.
fn number(value: f64) -> Value {
    let is_whole = value.fract() == 0.0 && value.abs() <= MAX_EXACT as f64;
    if is_whole { json!(value as i64) } else { json!(value) }
}

fn object(table: &Table, contender: &Contender, row: &Row, with_baseline: bool) -> Object {
    let (mut object, summary) = (Object::default(), &row.summary);
    object.put("problem", table.problem());
    object.put("algorithm", contender.algorithm.label.as_str());
    if let Some(by) = table.by {
        let part = table.name(row.part).map(Value::from).or(row.part.number().map(number));
        object.put(&by.word().replace('-', "_"), part);
    }
    object.put("cases", summary.cases);
    object.put("unsolvable", summary.unsolvable);
    object.put("runs", summary.runs);
    object.put("solved", summary.solved);
    object.put("budget", summary.budget);
    object.estimate("rate", summary.rate);
    object.put("steps_solved", summary.steps.solved.value);
    object.put("steps_failed", summary.steps.failed);
    object.put("evals_solved", summary.evals.solved.value);
    object.put("evals_median", summary.evals.median.value.map(number));
    object.put("evals_p90", summary.evals.p90.map(number));
    object.put("evals_per_solution", summary.evals.per_solution.value);
    object.put("ns_solved", summary.ns.solved.value);
    object.put("ns_per_solution", summary.ns.per_solution.value);
    object.put("jumped", summary.jumped);
    object.put("version", Some(contender.algorithm.version.as_str()).filter(|v| !v.is_empty()));
    let (versus, figures) = (row.versus.as_ref(), row.versus.clone().unwrap_or_default());
    if with_baseline {
        object.put("baseline", versus.and(table.baseline()).map(|row| row.name.as_str()));
        object.put("shared_cases", versus.map(|versus| versus.shared_cases));
        object.put("wins", versus.map(|versus| versus.wins));
        object.put("losses", versus.map(|versus| versus.losses));
        object.estimate("rate_diff", figures.rate_diff);
        object.put("evals_ratio", figures.evals.total.value);
    }
    object.put("cost_best", summary.cost_best.map(number));
    object.put("cost_mean", summary.cost_mean.value);
    object.estimate("excess", summary.excess);
    object.put("evals_mean", summary.evals.mean.value);
    object.put("ns_mean", summary.ns.mean.value);
    object.interval("evals_per_solution", summary.evals.per_solution);
    object.interval("ns_per_solution", summary.ns.per_solution);
    object.interval("cost_mean", summary.cost_mean);
    if with_baseline {
        object.interval("evals_ratio", figures.evals.total);
        object.estimate("excess_diff", figures.excess_diff);
    }
    object.put("maximise", table.experiment.sense == Sense::Maximised);
    object.put("steps_median", summary.steps.median.value.map(number));
    object.put("ns_median", summary.ns.median.value.map(number));
    object.interval("evals_median", summary.evals.median);
    if with_baseline {
        object.estimate("ns_ratio", figures.ns.total);
        object.estimate("steps_ratio_median", figures.steps.median);
        object.estimate("evals_ratio_median", figures.evals.median);
        object.estimate("ns_ratio_median", figures.ns.median);
    }
    object
}

fn objects(tables: &[Table]) -> Vec<Map<String, Value>> {
    let with_baseline = tables.iter().any(|table| table.baseline().is_some());
    let mut objects = Vec::new();
    for table in tables {
        let rows = table.rows();
        objects.extend(rows.map(|(contender, row)| object(table, contender, row, with_baseline).0));
    }
    objects
}

pub fn json(tables: &[Table]) -> String {
    // JSON lets some characters through that a terminal would act on.
    let safe = |c: char| if is_hazard(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    let lines: Vec<String> = objects(tables)
        .into_iter()
        .map(|row| Value::from(row).to_string().chars().map(safe).collect())
        .collect();
    format!("[\n{}\n]\n", lines.join(",\n"))
}

pub fn csv(tables: &[Table]) -> Result<String> {
    let cell = |value: &Value| match value {
        Value::Null => String::new(),
        // A spreadsheet would run such text as a formula. A lone `-`, for standard input, is none.
        Value::String(text)
            if text != "-" && text.trim_start().starts_with(['=', '+', '-', '@']) =>
        {
            format!("'{}", printable(text))
        }
        Value::String(text) => printable(text).into(),
        number => number.to_string(),
    };
    let (objects, mut bytes) = (objects(tables), Vec::new());
    let headings = objects.first().map(|first| first.keys().cloned().collect::<Vec<_>>());
    let mut writer = csv::Writer::from_writer(&mut bytes);
    for line in
        headings.into_iter().chain(objects.iter().map(|object| object.values().map(cell).collect()))
    {
        writer.write_record(line).map_err(|cause| Error::Write(cause.into()))?;
    }
    drop(writer);
    Ok(String::from_utf8_lossy(&bytes).into())
}
