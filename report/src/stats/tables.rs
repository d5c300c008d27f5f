//! Makes the tables: names their rows, works out the figures, and ranks by them.

use foothill_core::{Error, Result};

use super::contender::{self, Contender, Styles};
use super::notes::notes;
use super::ranking::rank;
use super::split::{self, By, Part};
use super::survey::Survey;
use super::table::Table;
use crate::read::{Experiment, MAX_SHOWN, Records};

/// The most cases that are set apart.
const MAX_APART: usize = 6;

pub fn tables<'a>(
    records: &'a Records,
    by: Option<By>,
    baseline: Option<&str>,
) -> Result<Vec<Table<'a>>> {
    let (mut styles, mut tables) = (Styles::default(), Vec::new());
    for experiment in &records.experiments {
        let contenders = Contender::all(experiment, &mut styles);
        let chosen = baseline.map_or(Ok(None), |name| contender::find(&contenders, name))?;
        let mut table = Table::new(experiment, contenders, by, chosen);
        let survey = Survey::of(experiment);
        table.set_apart();
        rank(&mut table, &survey);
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
    /// Gives the contenders their figures.
    fn new(
        experiment: &'a Experiment,
        mut contenders: Vec<Contender<'a>>,
        by: Option<By>,
        baseline: Option<usize>,
    ) -> Self {
        let mut totals = split::rows(experiment, baseline, |_, _| Part::Unknown);
        let mut parts =
            by.map(|by| split::rows(experiment, baseline, |case, trial| by.part(case, trial)));
        let unfinished = contenders.extract_if(.., |row| totals[row.index].is_empty()).collect();
        for contender in &mut contenders {
            let total = &totals[contender.index][0];
            (contender.total, contender.versus) = (total.summary.clone(), total.versus.clone());
            contender.rows =
                std::mem::take(&mut parts.as_mut().unwrap_or(&mut totals)[contender.index]);
        }
        let (apart, case_names, notes, shown) = Default::default();
        Self { experiment, by, contenders, unfinished, apart, case_names, baseline, notes, shown }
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
            && (experiment.has_instances || self.is_optimised())
            && (!experiment.is_built_in
                || sizes_differ && self.is_optimised() && !self.has_excess());
        if is_apart || self.by == Some(By::Instance) {
            self.case_names = experiment.case_names();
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
}
