//! Makes the tables: names their rows, works out the figures, and ranks by them.

use std::cmp::{Ordering, Reverse};

use alphanumeric_sort::compare_str;
use foldhash::HashMap;
use foothill_core::{Error, Label, Result};

use super::notes::notes;
use super::split::{self, By, Part};
use super::summary::Summary;
use super::survey::Survey;
use super::table::{Contender, Table};
use crate::names;
use crate::read::{Algorithm, Experiment, MAX_SHOWN, Records};
use crate::typed::typed;

/// The most cases that are set apart.
const MAX_APART: usize = 6;

pub fn tables<'a>(
    records: &'a Records,
    by: Option<By>,
    baseline: Option<&str>,
) -> Result<Vec<Table<'a>>> {
    let (mut styles, mut tables) = (Styles::default(), Vec::new());
    for experiment in &records.experiments {
        let mut table = Table::new(experiment, by, &mut styles);
        table.baseline = baseline.map(|name| table.find(name)).transpose()?.flatten();
        let survey = Survey::of(experiment);
        table.fill();
        table.set_apart();
        table.rank(&survey);
        table.notes = notes(&table, &survey);
        if baseline.is_some() && table.baseline().is_none() {
            table.notes.push("No row here matches --baseline.".into());
        }
        let shown = records.shown.iter().take(MAX_SHOWN);
        table.shown = shown.filter(|shown| shown.problem == experiment.problem).collect();
        if records.shown.get(MAX_SHOWN).is_some_and(|it| it.problem == experiment.problem) {
            table.notes.push(format!("Only the first {MAX_SHOWN} runs of --show are drawn."));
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
        let typed: Vec<_> = labels.iter().map(|it| typed(&experiment.problem, it)).collect();
        let shorts = names::shorten(&labels, &typed).into_iter().zip(&algorithms);
        let shorts =
            names::distinct(shorts.map(|(short, (_, a))| with_version(&short, a)).collect());
        styles.begin_table();
        let mut contenders = Vec::new();
        let commands = labels.into_iter().zip(typed);
        for (((index, algorithm), short), (label, typed)) in
            algorithms.into_iter().zip(shorts).zip(commands)
        {
            let name = with_version(&algorithm.label, algorithm);
            let (style, (total, versus, rows, by_case)) = (styles.of(&typed), Default::default());
            let settings = &experiment.settings[index];
            contenders.push(Contender {
                algorithm,
                label,
                typed,
                settings,
                index,
                name,
                short,
                style,
                total,
                versus,
                rows,
                by_case,
            });
        }
        Self {
            experiment,
            by,
            contenders,
            unfinished: Vec::new(),
            apart: Vec::new(),
            case_names: Vec::new(),
            has_lone_cases: false,
            baseline: None,
            notes: Vec::new(),
            shown: Vec::new(),
        }
    }

    /// The contender with this name or short name, in which options that all rows have may be left
    /// out; or else the only one whose name starts with it.
    fn find(&self, name: &str) -> Result<Option<usize>> {
        let all = || self.contenders.iter();
        let is_shared = |option: &str, value: &str| {
            option != "variant" && all().all(|row| row.label.word(option) == Some(value))
        };
        let mut bare = all().filter(|row| names::brief(&row.typed.without(is_shared)) == name);
        let exact = all().find(|row| row.name == name).or(all().find(|row| row.short == name));
        let exact = exact.or_else(|| bare.next().filter(|_| bare.next().is_none()));
        let mut matching =
            all().filter(|row| row.name.starts_with(name) || row.short.starts_with(name));
        match (exact, matching.next(), matching.next()) {
            (None, Some(Contender { name: one, .. }), Some(Contender { name: other, .. })) => {
                Err(Error::usage(format!("--baseline `{name}` could be `{one}` or `{other}`")))
            }
            (exact, only, _) => Ok(exact.or(only).map(|row| row.index)),
        }
    }

    fn fill(&mut self) {
        let mut totals = split::rows(self.experiment, self.baseline, |_, _| Part::Unknown);
        let mut parts = self.by.map(|by| {
            split::rows(self.experiment, self.baseline, |case, trial| by.part(case, trial))
        });
        let is_unfinished = |row: &mut Contender| totals[row.index].is_empty();
        self.unfinished = self.contenders.extract_if(.., is_unfinished).collect();
        for contender in &mut self.contenders {
            let total = &totals[contender.index][0];
            (contender.total, contender.versus) = (total.summary.clone(), total.versus.clone());
            contender.rows =
                std::mem::take(&mut parts.as_mut().unwrap_or(&mut totals)[contender.index]);
        }
    }

    /// Excess pools any cases, but costs only those of one size. People know their own problem by its
    /// numbers, so a few instances of that are shown one by one even so.
    fn set_apart(&mut self) {
        let experiment = self.experiment;
        let mut cases: Vec<_> =
            experiment.cases().take(MAX_APART + 1).map(|it| (it.size, it.index)).collect();
        cases.sort_unstable();
        let sizes_differ = cases.iter().any(|case| case.0 != cases[0].0);
        let is_apart = (2..=MAX_APART).contains(&cases.len())
            && (experiment.has_instances || experiment.is_optimised)
            && (!experiment.is_built_in
                || sizes_differ && self.is_optimised() && !self.has_excess());
        if is_apart || self.by == Some(By::Instance) {
            self.case_names = experiment.case_names();
            self.has_lone_cases = experiment.cases().all(|case| case.name.1 == 1);
        }
        if is_apart {
            let mut rows =
                split::rows(experiment, None, |case, trial| By::Instance.part(case, trial));
            self.contenders
                .iter_mut()
                .for_each(|it| it.by_case = std::mem::take(&mut rows[it.index]));
            let sizes_tell = cases.is_sorted_by(|a, b| a.0 < b.0);
            let name = |(size, index): (Option<u64>, usize)| match size.filter(|_| sizes_tell) {
                Some(size) => (index, format!("size {size}")),
                None => (index, self.case_names[index].clone()),
            };
            self.apart = cases.into_iter().map(name).collect();
        }
    }

    /// Rows are ranked only among those with the same cases, and those with the most come first.
    fn rank(&mut self, survey: &Survey) {
        let (is_optimised, has_medians, sense) =
            (self.is_optimised(), self.has_medians(), self.experiment.sense);
        let demerits = |Summary { rate, excess, cost_mean, evals, steps, ns, .. }: &Summary| {
            let (failures, cost) =
                (rate.value.map(|rate| -rate), cost_mean.value.map(|it| sense.turn(it)));
            // Solving few cases cheaply is no win, so what a solution takes only breaks ties.
            let figures = match (is_optimised, has_medians) {
                (true, _) => vec![excess.value, cost, evals.mean.value],
                (_, false) => vec![failures, evals.per_solution.value, cost],
                (_, true) => {
                    let medians = [evals, steps, ns].map(|spent| spent.median.value);
                    [&[failures][..], &medians, &[evals.solved.value, cost]].concat()
                }
            };
            Vec::from_iter(figures.into_iter().map(|figure| figure.unwrap_or(f64::INFINITY)))
        };
        self.contenders.sort_by(|a, b| {
            demerits(&a.total).partial_cmp(&demerits(&b.total)).unwrap_or(Ordering::Equal)
        });
        let (cases, mut places) =
            (|row: &Contender| survey.coverage[row.index].cases, HashMap::default());
        for (place, row) in self.contenders.iter().enumerate() {
            places.entry(cases(row)).or_insert(place);
        }
        self.contenders.sort_by_key(|row| (Reverse(cases(row).0), places[&cases(row)]));
    }
}

/// Gives an algorithm the style that it had in an earlier table. It is known by what was typed, since
/// defaults are spelled differently for each problem.
#[derive(Default)]
struct Styles {
    known: HashMap<(Label, usize), usize>,
    /// Two versions or labels may come from one command.
    in_this_table: HashMap<Label, usize>,
}

impl Styles {
    fn begin_table(&mut self) {
        self.in_this_table.clear();
    }

    fn of(&mut self, typed: &Label) -> usize {
        let (times, unused) =
            (self.in_this_table.entry(typed.clone()).or_default(), self.known.len());
        *times += 1;
        *self.known.entry((typed.clone(), *times)).or_insert(unused)
    }
}
