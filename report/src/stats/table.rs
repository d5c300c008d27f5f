//! Arranges what was read as one table a problem, which every format and plot is made from.

use std::collections::BTreeMap;

use alphanumeric_sort::compare_str;
use foldhash::HashMap;
use foothill_core::{Error, Result, keywords};
use serde_json::Value;

use super::labels;
use crate::read::shown::{MAX_SHOWN, Shown};
use crate::read::{Key, Records, Trial, cases};
use crate::stats::baseline::{Pairs, Versus};
use crate::stats::summary::{Summary, Tally};
use crate::words::whole;

keywords! {
    pub enum By {
        Optimal = "optimal",
        StartCost = "start-cost",
        Input = "input",
    }
}

impl By {
    pub fn of(self, run: &Trial) -> Option<i64> {
        match self {
            Self::Optimal => run.optimal().map(i64::from),
            Self::StartCost => Some(run.start_cost),
            Self::Input => Some(run.case.input.into()),
        }
    }
}

/// The figures of an algorithm, or with `--by` of one part of its cases.
pub struct Row {
    /// The value of the `--by` key.
    pub part: Value,
    pub summary: Summary,
    pub versus: Option<Versus>,
}

pub struct Algorithm<'a> {
    pub key: &'a Key,
    /// Its label, with the version if the table has several.
    pub name: String,
    /// As much of the name as tells it from the others.
    pub short: String,
    /// Selects its colour and dashes, the same in every table.
    pub style: usize,
    pub runs: &'a [Trial],
    pub total: Summary,
    pub rows: Vec<Row>,
}

pub struct Table<'a> {
    pub problem: &'a str,
    pub by: Option<By>,
    /// The best first.
    pub algorithms: Vec<Algorithm<'a>>,
    /// An index into `algorithms`.
    pub baseline: Option<usize>,
    pub notes: Vec<String>,
    pub shown: Vec<&'a Shown>,
}

pub fn tables<'a>(
    records: &'a Records,
    by: Option<By>,
    baseline: Option<&str>,
) -> Result<Vec<Table<'a>>> {
    let mut series: Vec<_> = records.series.iter().collect();
    series.sort_by(|(a, _), (b, _)| {
        compare_str(&a.problem, &b.problem)
            .then_with(|| compare_str(&a.algorithm, &b.algorithm))
            .then_with(|| compare_str(&a.version, &b.version))
    });
    let (mut styles, mut tables) = (Styles::default(), Vec::new());
    for series in series.chunk_by(|a, b| a.0.problem == b.0.problem) {
        let mut table = Table::new(series, by, &mut styles);
        table.baseline = baseline.map(|name| table.find(name)).transpose()?.flatten();
        table.split(&records.inputs, baseline.is_some());
        table.notes = table.notes();
        if baseline.is_some() && table.baseline.is_none() {
            table.notes.push("No row here matches --baseline.".into());
        }
        table.shown = records
            .shown
            .iter()
            .take(MAX_SHOWN)
            .filter(|shown| shown.problem == table.problem)
            .collect();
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

/// The figures of each part that `part_of` sorts the cases into.
pub fn summaries<Part: Ord>(
    runs: &[Trial],
    part_of: impl Fn(&Trial) -> Part,
) -> BTreeMap<Part, Summary> {
    let mut tallies = BTreeMap::<_, Tally>::new();
    cases(runs).for_each(|case| tallies.entry(part_of(&case[0])).or_default().add(case));
    tallies.into_iter().map(|(part, tally)| (part, tally.summary())).collect()
}

/// The cases that both sides have, in each part that `part_of` sorts them into.
fn pairs<Part: Ord>(
    ours: &[Trial],
    theirs: &[Trial],
    part_of: impl Fn(&Trial) -> Part,
) -> BTreeMap<Part, Pairs> {
    let (mut pairs, mut theirs) = (BTreeMap::<_, Pairs>::new(), cases(theirs).peekable());
    for ours in cases(ours) {
        while theirs.next_if(|theirs| theirs[0].case < ours[0].case).is_some() {}
        if let Some(theirs) = theirs.next_if(|theirs| theirs[0].case == ours[0].case) {
            pairs.entry(part_of(&ours[0])).or_default().add(ours, theirs);
        }
    }
    pairs
}

impl<'a> Table<'a> {
    fn new(series: &[(&'a Key, &'a Vec<Trial>)], by: Option<By>, styles: &mut Styles) -> Self {
        let several_versions = series.iter().any(|(key, _)| key.version != series[0].0.version);
        let version = |key: &Key| {
            if several_versions { format!(" ({})", key.version) } else { String::new() }
        };
        let mut shorts = labels::shorten(
            &series.iter().map(|(key, _)| key.algorithm.as_str()).collect::<Vec<_>>(),
        );
        shorts.iter_mut().zip(series).for_each(|(short, (key, _))| *short += &version(key));
        styles.begin_table();
        let algorithm = |(&(key, runs), short): (&(&'a Key, &'a Vec<Trial>), String)| {
            let (name, mut tally) = (key.algorithm.clone() + &version(key), Tally::default());
            cases(runs).for_each(|case| tally.add(case));
            Algorithm {
                key,
                style: styles.of(&name, &short),
                name,
                short,
                runs,
                total: tally.summary(),
                rows: Vec::new(),
            }
        };
        let mut algorithms: Vec<_> =
            series.iter().zip(labels::distinct(shorts)).map(algorithm).collect();
        // Solving few cases cheaply is no win, so the cost only breaks ties.
        let merit = |total: &Summary| (total.rate, total.evals_per_solution.map(|evals| -evals));
        algorithms.sort_by(|a, b| {
            merit(&b.total).partial_cmp(&merit(&a.total)).unwrap_or(std::cmp::Ordering::Equal)
        });
        Self {
            problem: &series[0].0.problem,
            by,
            algorithms,
            baseline: None,
            notes: Vec::new(),
            shown: Vec::new(),
        }
    }

    /// The algorithm with this name or short name, or else the only one whose name starts with it.
    fn find(&self, name: &str) -> Result<Option<usize>> {
        let names = self.algorithms.iter().map(|algorithm| &algorithm.name).enumerate();
        let short = self.algorithms.iter().map(|algorithm| &algorithm.short).enumerate();
        let exact = names.clone().chain(short).find(|(_, other)| *other == name);
        let mut matching = names.clone().filter(|(_, other)| other.starts_with(name));
        match (exact, matching.next(), matching.next()) {
            (None, Some((_, one)), Some((_, other))) => {
                Err(Error::usage(format!("--baseline `{name}` could be `{one}` or `{other}`")))
            }
            (exact, only, _) => Ok(exact.or(only).map(|(index, _)| index)),
        }
    }

    fn split(&mut self, inputs: &[String], with_versus: bool) {
        let by = self.by;
        let part_of = |run: &Trial| by.and_then(|by| by.of(run));
        let baseline = self
            .baseline
            .map(|index| (self.algorithms[index].name.clone(), self.algorithms[index].runs));
        for algorithm in &mut self.algorithms {
            let baseline = baseline.as_ref().filter(|(name, _)| *name != algorithm.name);
            let mut pairs = baseline
                .map(|(_, theirs)| pairs(algorithm.runs, theirs, part_of))
                .unwrap_or_default();
            let parts = match by {
                Some(_) => summaries(algorithm.runs, part_of),
                None => [(None, algorithm.total.clone())].into(),
            };
            let row = |(part, summary): (Option<i64>, _)| {
                let versus =
                    baseline.map(|(name, _)| pairs.remove(&part).unwrap_or_default().versus(name));
                let part = match (by, part) {
                    (Some(By::Input), Some(index)) => inputs[index as usize].as_str().into(),
                    _ => part.into(),
                };
                Row { part, summary, versus: with_versus.then(|| versus.unwrap_or_default()) }
            };
            algorithm.rows = parts.into_iter().map(row).collect();
        }
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        let case_list = |algorithm: &Algorithm<'a>| cases(algorithm.runs).map(|case| case[0].case);
        let first = &self.algorithms[0];
        if let Some(other) =
            self.algorithms[1..].iter().find(|other| !case_list(other).eq(case_list(first)))
        {
            let [one, other] = [first, other]
                .map(|row| format!("`{}` has {}", row.short, whole(case_list(row).count() as u64)));
            notes.push(format!(
                "The rows cover different cases ({one}, {other}). Did a run die, or read another input?"
            ));
        }
        let mut note = |text: &str, count: &dyn Fn(&Algorithm) -> u64| {
            let counts = self
                .algorithms
                .iter()
                .map(|row| (&row.short, count(row)))
                .filter(|&(_, count)| count > 0);
            let mut listed: Vec<_> = counts
                .take(9)
                .map(|(name, count)| format!("{} in `{name}`", whole(count)))
                .collect();
            if let Some(ninth) = listed.get_mut(8) {
                *ninth = "and more".into();
            }
            if !listed.is_empty() {
                notes.push(format!("{text}: {}.", listed.join(", ")));
            }
        };
        if self.by != Some(By::Input) {
            note("Several inputs are pooled, which --by input would split", &|row| {
                let inputs = row.runs.chunk_by(|a, b| a.case.input == b.case.input).count() as u64;
                if inputs > 1 { inputs } else { 0 }
            });
        }
        note(
            "Runs jumped to a fresh start, so they did not solve the board that they were given",
            &|row| row.total.jumped,
        );
        note("Unsolvable cases are left out", &|row| row.total.unsolvable);
        note("Runs ran out of budget", &|row| row.total.budget);
        notes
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
