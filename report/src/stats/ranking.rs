//! Makes the tables: names their rows, works out the figures, and ranks by them.

use std::cmp::Ordering;

use alphanumeric_sort::compare_str;
use foldhash::HashMap;
use foothill_core::{Error, Label, Result};

use super::notes::notes;
use super::split::{self, By, Part};
use super::summary::Summary;
use super::table::{Contender, Table};
use crate::names;
use crate::read::{Algorithm, Experiment, MAX_SHOWN, Records};
use crate::typed::typed;

pub fn tables<'a>(
    records: &'a Records,
    by: Option<By>,
    baseline: Option<&str>,
) -> Result<Vec<Table<'a>>> {
    let (mut styles, mut tables) = (Styles::default(), Vec::new());
    for experiment in &records.experiments {
        let mut table = Table::new(experiment, by, &mut styles);
        table.baseline = baseline.map(|name| table.find(name)).transpose()?.flatten();
        table.fill();
        table.notes = notes(&table);
        if baseline.is_some() && table.baseline.is_none() {
            table.notes.push("No row here matches --baseline.".into());
        }
        let shown = records.shown.iter().take(MAX_SHOWN);
        table.shown = shown.filter(|shown| shown.problem == experiment.problem).collect();
        if records.shown.len() > MAX_SHOWN {
            table.notes.push(format!("Only the first {MAX_SHOWN} records of the case are drawn."));
        }
        tables.push(table);
    }
    match baseline {
        Some(name) if tables.iter().all(|table| table.baseline.is_none()) => Err(Error::usage(
            format!("--baseline: no algorithm in the records starts with `{name}`"),
        )),
        _ => Ok(tables),
    }
}

impl<'a> Table<'a> {
    /// With its contenders named, and no figures yet.
    fn new(experiment: &'a Experiment, by: Option<By>, styles: &mut Styles) -> Self {
        let mut algorithms: Vec<_> = experiment.algorithms.iter().enumerate().collect();
        algorithms.sort_by(|(_, a), (_, b)| {
            names::compare(&a.label, &b.label).then_with(|| compare_str(&a.version, &b.version))
        });
        let versions =
            || experiment.algorithms.iter().map(|a| &a.version).filter(|v| !v.is_empty());
        let has_several_versions = versions().min() != versions().max();
        let with_version = |name: &str, algorithm: &Algorithm| match &algorithm.version {
            version if has_several_versions && !version.is_empty() => format!("{name} ({version})"),
            _ => name.into(),
        };
        let labels: Vec<_> = algorithms.iter().map(|(_, a)| Label::parse(&a.label)).collect();
        let shorts = names::shorten(&labels).into_iter().zip(&algorithms);
        let shorts =
            names::distinct(shorts.map(|(short, (_, a))| with_version(&short, a)).collect());
        styles.begin_table();
        let contender = |((index, algorithm), short): ((usize, &'a Algorithm), String)| {
            let name = with_version(&algorithm.label, algorithm);
            let (style, total) = (styles.of(&name, &short), Summary::default());
            let label = Label::parse(&algorithm.label);
            let typed = typed(&experiment.problem, &label);
            Contender {
                algorithm,
                label,
                typed,
                index,
                name,
                short,
                style,
                total,
                rows: Vec::new(),
            }
        };
        Self {
            experiment,
            is_optimised: experiment.is_optimised(),
            by,
            contenders: algorithms.into_iter().zip(shorts).map(contender).collect(),
            baseline: None,
            notes: Vec::new(),
            shown: Vec::new(),
        }
    }

    /// The contender with this name or short name, or else the only one whose name starts with it.
    fn find(&self, name: &str) -> Result<Option<usize>> {
        let all = || self.contenders.iter();
        let exact = all().find(|row| row.name == name).or(all().find(|row| row.short == name));
        let mut matching = all().filter(|row| row.name.starts_with(name));
        match (exact, matching.next(), matching.next()) {
            (None, Some(Contender { name: one, .. }), Some(Contender { name: other, .. })) => {
                Err(Error::usage(format!("--baseline `{name}` could be `{one}` or `{other}`")))
            }
            (exact, only, _) => Ok(exact.or(only).map(|row| row.index)),
        }
    }

    /// Works out the figures, and ranks the contenders by them.
    fn fill(&mut self) {
        let mut totals = split::rows(self.experiment, self.baseline, |_, _| Part::Unknown);
        let mut parts = self.by.map(|by| {
            split::rows(self.experiment, self.baseline, |case, trial| by.part(case, trial))
        });
        for contender in &mut self.contenders {
            contender.total = totals[contender.index][0].summary.clone();
            contender.rows =
                std::mem::take(&mut parts.as_mut().unwrap_or(&mut totals)[contender.index]);
        }
        let demerits = |total: &Summary| {
            let figures = match self.is_optimised {
                true => [total.excess.value, total.cost_mean.value, total.evals.mean.value],
                // Solving few cases cheaply is no win, so the price only breaks ties.
                false => [
                    total.rate.value.map(|rate| -rate),
                    total.evals.per_solution.value,
                    total.cost_mean.value,
                ],
            };
            figures.map(|figure| figure.unwrap_or(f64::INFINITY))
        };
        self.contenders.sort_by(|a, b| {
            demerits(&a.total).partial_cmp(&demerits(&b.total)).unwrap_or(Ordering::Equal)
        });
    }
}

/// Gives an algorithm the style that it had in an earlier table, known by its name or else by its
/// short name, since the default annealing schedule is spelled differently for each problem.
#[derive(Default)]
struct Styles {
    known: HashMap<String, usize>,
    count: usize,
    in_this_table: foldhash::HashSet<usize>,
}

impl Styles {
    fn begin_table(&mut self) {
        self.in_this_table.clear();
    }

    fn of(&mut self, name: &str, short: &str) -> usize {
        let free = |name: &str| {
            self.known.get(name).copied().filter(|style| !self.in_this_table.contains(style))
        };
        let style = free(name).or_else(|| free(short)).unwrap_or(self.count);
        self.count = self.count.max(style + 1);
        self.in_this_table.insert(style);
        for name in [name, short] {
            self.known.entry(name.into()).or_insert(style);
        }
        style
    }
}
