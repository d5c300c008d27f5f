//! What a reader must know before comparing the rows of a table.

use super::contender::Contender;
use super::split::By;
use super::survey::{Coverage, Survey};
use super::table::Table;
use crate::words::{clip, counted, some_of, whole};

const MAX_LISTED: usize = 24;

fn listed(text: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let items = some_of(items, MAX_LISTED);
    (!items.is_empty()).then(|| format!("{text}: {items}."))
}

fn quoted(row: &Contender) -> String {
    format!("`{}`", row.short)
}

/// The rows with the same cases stand together in the table.
fn different_cases(table: &Table, survey: &Survey) -> Option<String> {
    let cases = |row: &Contender| survey.coverage[row.index].cases;
    let groups: Vec<_> = table.contenders.chunk_by(|a, b| cases(a) == cases(b)).collect();
    let group = |rows: &&[Contender]| {
        let names = some_of(rows.iter().map(quoted), 3);
        format!("{} for {names}", counted(cases(&rows[0]).0, "case"))
    };
    let listed = listed(
        "The rows cover different cases, so each is ranked only among those with the same ones",
        groups.iter().map(group),
    );
    Some(listed.filter(|_| groups.len() > 1)? + " Did a run die, or read another input?")
}

/// Random cases never have each number of fewest moves equally often, as `gen --depth` does.
fn even_depths(survey: &Survey) -> Option<String> {
    let counts = &survey.cases_by_optimal;
    let (least, most) = (*counts.values().min()?, *counts.values().max()?);
    let (first, last) = ((*counts.keys().next()?)?, (*counts.keys().next_back()?)?);
    (counts.len() > 3 && least > 4 && most - least <= 1).then(|| {
        format!(
            "The cases are spread evenly over {first} to {last} fewest moves, so a figure or a plot \
             of them all does not hold for random cases."
        )
    })
}

/// Where the target is the optimum, the excess shows such rows as equal by itself.
fn overshoots(table: &Table) -> Option<String> {
    let rows = table.contenders.iter().filter(|row| row.total.solved == row.total.runs);
    let rows: Vec<_> = rows.collect();
    let has_excess = rows.iter().any(|row| row.total.excess.value > Some(0.0));
    let text = "These reached the target in every run, so they are ranked by their evals";
    listed(text, rows.iter().map(|row| quoted(row))).filter(|_| has_excess && rows.len() > 1)
}

fn reference(table: &Table, survey: &Survey) -> String {
    let sense = table.experiment.sense;
    let is = sense.pick("Excess is over", "Excess is the shortfall from");
    let known = format!("the best known {}", sense.word());
    let least = format!("the {} that any row reached", sense.pick("least cost", "highest value"));
    match (survey.with_best_known, survey.with_reference - survey.with_best_known) {
        (0, 0) => format!(
            "There is no excess without another row to compare with, or {known} from --best-known."
        ),
        (_, 0) => format!("{is} {known}."),
        (0, _) => format!("{is} {least} on each case, since no best is known."),
        (some, others) => {
            let [some, others] = [some, others].map(whole);
            format!("{is} {known} on {some} of the cases, and {least} on {others} more.")
        }
    }
}

pub fn notes(table: &Table, survey: &Survey) -> Vec<String> {
    let (experiment, is_optimised) = (table.experiment, table.is_optimised());
    let rows = || table.contenders.iter();
    let named = |text: &str, test: fn(&Coverage) -> bool| {
        listed(text, rows().filter(|row| test(&survey.coverage[row.index])).map(quoted))
    };
    let counts = |text: &str, count: &dyn Fn(&Contender) -> u64| {
        let rows = rows().chain(&table.unfinished).filter(|row| count(row) > 0);
        listed(text, rows.map(|row| format!("{} in {}", whole(count(row)), quoted(row))))
    };
    let sets = rows().flat_map(|row| {
        let sets = experiment.sets.range((row.index, "")..(row.index + 1, ""));
        sets.map(move |((_, input), sets)| {
            format!("{sets} in `{}` for {}", clip(input, 72), quoted(row))
        })
    });
    let has_excess = rows().any(|row| row.total.excess.value.is_some());
    let has_rate = rows().any(|row| row.total.rate.value.is_some());
    // Instances come one to a file, so pooling their files is no surprise.
    let hides_inputs = table.by != Some(By::Input) && !experiment.has_instances;
    let hides_instances = table.pools_instances() && table.by.is_none() && table.apart.is_empty();
    let word = experiment.sense.word();
    let notes = [
        counts("Runs were interrupted, and are left out of every figure", &|row| {
            experiment.interrupted[row.index]
        }),
        different_cases(table, survey),
        named("The seeds of a row cover different cases, as they would if a run had died", |row| {
            row.has_uneven_seeds
        }),
        named(
            "Targets differ, so all rows are judged by the strictest that can be met. These had another",
            |row| row.is_overruled,
        ),
        listed("One name holds several sets of cases, which --label would tell apart", sets),
        counts("Several inputs are pooled, which --by input would split", &|row| {
            let inputs = survey.coverage[row.index].inputs.len() as u64;
            if hides_inputs && inputs > 1 { inputs } else { 0 }
        }),
        even_depths(survey),
        overshoots(table).filter(|_| survey.is_race),
        (is_optimised && rows().len() > 0 && (has_excess || survey.with_reference == 0))
            .then(|| reference(table, survey)),
        counts(&format!("Runs beat the best known {word}"), &|row| {
            survey.coverage[row.index].records_broken
        }),
        (is_optimised && hides_instances).then(|| {
            format!("The rows pool several instances; --by instance shows the {word}s on each.")
        }),
        counts("Runs have no excess, since their case has no reference, or one of 0", &|row| {
            row.total.without_excess
        })
        .filter(|_| is_optimised && (has_excess || survey.with_reference > 0)),
        counts("Runs with no target are left out of the share solved", &|row| {
            row.total.without_target
        })
        .filter(|_| has_rate),
        counts(
            "Runs jumped to a fresh start, so they did not solve the board that they were given",
            &|row| row.total.jumped,
        ),
        counts("Unsolvable cases are left out", &|row| row.total.unsolvable),
        // That is how a search for the least cost is meant to end.
        counts("Runs ran out of budget", &|row| row.total.budget).filter(|_| !is_optimised),
    ];
    notes.into_iter().flatten().collect()
}
