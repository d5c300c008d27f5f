//! What a reader must know before comparing the rows of a table.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::split::By;
use super::table::{Contender, Table};
use crate::read::{Experiment, Trial};
use crate::words::{clip, some_of, whole};

const MAX_LISTED: usize = 8;

/// Which cases an algorithm ran, and how.
#[derive(Default)]
struct Coverage<'a> {
    cases: u64,
    /// A hash of the cases' indices.
    which: u64,
    inputs: HashSet<&'a str>,
    first_case: &'a [Trial],
    has_uneven_seeds: bool,
}

fn seeds(trials: &[Trial]) -> impl Iterator<Item = u64> {
    trials.chunk_by(|a, b| a.seed == b.seed).map(|trials| trials[0].seed)
}

/// What one pass over the cases shows.
#[derive(Default)]
struct Survey<'a> {
    /// By algorithm.
    coverage: Vec<Coverage<'a>>,
    cases: u64,
    with_best_known: u64,
    cases_by_optimal: BTreeMap<Option<u32>, u64>,
}

impl<'a> Survey<'a> {
    fn of(experiment: &'a Experiment) -> Self {
        let mut survey = Self::default();
        survey.coverage.resize_with(experiment.algorithms.len(), Coverage::default);
        for case in experiment.cases() {
            survey.cases += 1;
            survey.with_best_known += u64::from(case.best_known.is_some());
            *survey.cases_by_optimal.entry(case.optimal).or_default() += 1;
            for (algorithm, trials) in case.by_algorithm() {
                let row = &mut survey.coverage[algorithm];
                if row.cases == 0 {
                    row.first_case = trials;
                }
                row.cases += 1;
                row.which = (row.which ^ case.index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                row.inputs.extend(trials.iter().map(|trial| trial.facts.input.as_str()));
                row.has_uneven_seeds |= !seeds(trials).eq(seeds(row.first_case));
            }
        }
        survey
    }

    fn different_cases(&self, table: &Table) -> Option<String> {
        let cases =
            |row: &Contender| (self.coverage[row.index].cases, self.coverage[row.index].which);
        let first = &table.contenders[0];
        let other = table.contenders.iter().find(|other| cases(other) != cases(first))?;
        let [one, other] =
            [first, other].map(|row| format!("`{}` has {}", row.short, whole(cases(row).0)));
        Some(format!(
            "The rows cover different cases ({one}, {other}). Did a run die, or read another input?"
        ))
    }

    /// Random cases never have each number of fewest moves equally often, as `gen --depth` does.
    fn even_depths(&self) -> Option<String> {
        let counts = &self.cases_by_optimal;
        let (least, most) = (*counts.values().min()?, *counts.values().max()?);
        let (first, last) = ((*counts.keys().next()?)?, (*counts.keys().next_back()?)?);
        (counts.len() > 3 && least > 4 && most - least <= 1).then(|| {
            format!(
                "The cases are spread evenly over {first} to {last} fewest moves, so a figure or a plot \
                 of them all does not hold for random cases."
            )
        })
    }

    fn reference(&self) -> String {
        let least = "the least cost that any row reached";
        match (self.with_best_known, self.cases - self.with_best_known) {
            (_, 0) => "Excess is over the best known cost.".into(),
            (0, _) => format!("Excess is over {least} on each case, since no best is known."),
            (known, others) => format!(
                "Excess is over the best known cost on {} of the cases, and over {least} on the \
                 other {}.",
                whole(known),
                whole(others)
            ),
        }
    }
}

pub fn notes(table: &Table) -> Vec<String> {
    let (experiment, survey) = (table.experiment, Survey::of(table.experiment));
    let rows = || table.contenders.iter();
    let listed = |text: &str, items: Vec<String>| {
        (!items.is_empty()).then(|| format!("{text}: {}.", some_of(items, MAX_LISTED)))
    };
    let counted = |text: &str, count: &dyn Fn(&Contender) -> u64| {
        let rows = rows().filter(|row| count(row) > 0);
        listed(text, rows.map(|row| format!("{} in `{}`", whole(count(row)), row.short)).collect())
    };
    let uneven = rows().filter(|row| survey.coverage[row.index].has_uneven_seeds);
    let sets = experiment.sets.iter();
    let has_excess = rows().any(|row| row.total.excess.value.is_some());
    let has_rate = rows().any(|row| row.total.rate.value.is_some());
    // Instances come one to a file, so pooling their files is no surprise.
    let hides_inputs = table.by != Some(By::Input) && !experiment.has_instances;
    let notes = [
        survey.different_cases(table),
        listed(
            "The seeds of a row cover different cases, as they would if a run had died",
            uneven.map(|row| format!("`{}`", row.short)).collect(),
        ),
        listed(
            "One name holds several sets of cases, which --label would tell apart",
            sets.map(|(input, sets)| format!("{sets} in `{}`", clip(input, 72))).collect(),
        ),
        counted("Several inputs are pooled, which --by input would split", &|row| {
            let inputs = survey.coverage[row.index].inputs.len() as u64;
            if hides_inputs && inputs > 1 { inputs } else { 0 }
        }),
        survey.even_depths(),
        (table.is_optimised && has_excess).then(|| survey.reference()),
        (table.is_optimised && table.pools_instances()).then(|| {
            "The rows pool several instances; --by instance shows the costs on each.".into()
        }),
        counted("Runs whose reference cost is 0 are left out of the excess", &|row| {
            if table.is_optimised { row.total.without_excess } else { 0 }
        }),
        counted("Runs with no target are left out of the share solved", &|row| {
            if has_rate { row.total.without_target } else { 0 }
        }),
        counted(
            "Runs jumped to a fresh start, so they did not solve the board that they were given",
            &|row| row.total.jumped,
        ),
        counted("Unsolvable cases are left out", &|row| row.total.unsolvable),
        // That is how a search for the least cost is meant to end.
        counted("Runs ran out of budget", &|row| {
            if table.is_optimised { 0 } else { row.total.budget }
        }),
    ];
    notes.into_iter().flatten().collect()
}
