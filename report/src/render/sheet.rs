//! Which figures a table shows to people.

use super::columns::{Column, Columns, MISSING, Sheet};
use super::numbers::{Form, Unit};
use crate::names::brief;
use crate::stats::split::{By, Part, Row};
use crate::stats::{Contender, Estimate, Ratios, Summary, Table, Versus};
use crate::words::{clip, wrap};

/// The figures, then any comparison with the baseline, and then each instance if that was asked for.
pub fn sheets(table: &Table) -> Vec<Sheet> {
    if table.contenders.is_empty() {
        return Vec::new();
    }
    let by = table.by.filter(|&by| by != By::Instance);
    let parts = table.rows().map(|(of, row)| (of, row.part, &row.summary, row.versus.as_ref()));
    let totals =
        table.contenders.iter().map(|of| (of, Part::Unknown, &of.total, of.versus.as_ref()));
    let lines: Vec<Line> = if by.is_some() { parts.collect() } else { totals.collect() };
    let mut columns = Columns::of(lines.iter().map(|line| line.2));
    figures(table, &mut columns);
    let mut sheets = vec![sheet(table, by, None, &lines, columns.figures)];
    if let Some(baseline) = table.baseline().filter(|_| table.contenders.len() > 1) {
        let caption = format!("Against `{}`, case by case:", baseline.short);
        let lines: Vec<_> = lines.into_iter().filter(|line| line.3.is_some()).collect();
        let mut columns = Columns::of(lines.iter().filter_map(|line| line.3));
        comparison(table, &mut columns);
        sheets.push(sheet(table, by, Some(caption), &lines, columns.figures));
    }
    sheets.extend(match table.by {
        Some(By::Instance) => Some(instances(table, |contender| &contender.rows)),
        None if !table.apart.is_empty() => Some(instances(table, |contender| &contender.by_case)),
        _ => None,
    });
    sheets
}

type Line<'a> = (&'a Contender<'a>, Part, &'a Summary, Option<&'a Versus>);

fn sheet(
    table: &Table,
    by: Option<By>,
    caption: Option<String>,
    lines: &[Line],
    figures: Vec<Vec<Column>>,
) -> Sheet {
    let mut names =
        vec![Column::of_text("algorithm", lines.iter().map(|line| line.0.short.clone()))];
    names.extend(by.map(|by| {
        let heading = match by {
            By::Optimal => "fewest\nmoves",
            By::StartCost => table.experiment.sense.pick("start\ncost", "start\nvalue"),
            _ => by.word(),
        };
        let numbers: Vec<_> = lines.iter().filter_map(|line| line.1.number()).collect();
        let form = Form::fit(Unit::Cost, &numbers, &[]);
        let cells = lines.iter().map(|&(_, part, ..)| {
            let name = table.name(part).map(|name| clip(name, 72));
            name.or(part.number().map(|number| form.value(number))).unwrap_or(MISSING.into())
        });
        Column { is_text: by == By::Input, ..Column::of_text(heading, cells) }
    }));
    Sheet { caption, styles: lines.iter().map(|line| line.0.style).collect(), names, figures }
}

fn figures(table: &Table, columns: &mut Columns<&Summary>) {
    let word = table.experiment.sense.word();
    let (best, mean) = (&format!("best\n{word}"), &format!("mean\n{word}"));
    columns.count("cases", |row| row.cases);
    if columns.any(|row| row.runs != row.cases) {
        columns.count("runs", |row| row.runs);
    }
    if !table.is_optimised() {
        columns.estimate("solved", Unit::Share, |row| row.rate);
        // People know their own function by its numbers. They are also all that ranks rows that solve nothing.
        let hopeless = table.contenders.iter().filter(|row| row.total.solved == 0).count();
        if table.experiment.has_instances && !table.experiment.is_built_in {
            columns.value(best, Unit::Cost, |row| row.cost_best.filter(|_| row.cases == 1));
            columns.value(mean, Unit::Cost, |row| row.cost_mean.value);
        } else if hopeless >= table.contenders.len().min(2) {
            columns.estimate(mean, Unit::Amount, |row| row.cost_mean);
        }
        return efforts(table, columns);
    }
    columns.estimate("excess", Unit::Excess, |row| row.excess);
    let pools_instances = table.experiment.has_instances && columns.any(|row| row.cases > 1);
    if !pools_instances {
        columns.value(best, Unit::Cost, |row| row.cost_best);
    }
    if !columns.any(|row| row.excess.value.is_some()) {
        columns.estimate(mean, Unit::Cost, |row| row.cost_mean);
    } else if !pools_instances || columns.any(|row| row.without_excess > 0) {
        columns.value(mean, Unit::Cost, |row| row.cost_mean.value);
    }
    columns.estimate("solved", Unit::Share, |row| row.rate);
    columns.value("mean\nevals", Unit::Amount, |row| row.evals.mean.value);
    columns.value("mean\ntime", Unit::Time, |row| row.ns.mean.value);
}

/// What solutions took. A row that solves under half of its runs has no medians, and needs the means.
fn efforts(table: &Table, columns: &mut Columns<&Summary>) {
    if table.has_medians() {
        columns.value("median\nsteps", Unit::Amount, |row| row.steps.median.value);
        columns.estimate("median\nevals", Unit::Amount, |row| row.evals.median);
        columns.value("median\ntime", Unit::Time, |row| row.ns.median.value);
        if !columns.any(|row| row.solved > 0 && row.rate.value < Some(0.5)) {
            return;
        }
    }
    // What runs spent before a budget ended them says more of the budget than of the search.
    let uncut = |row: &Summary, figure| if row.budget == 0 { figure } else { Estimate::default() };
    columns.value("steps,\nsolved", Unit::Amount, |row| row.steps.solved.value);
    columns.estimate("steps,\nfailed", Unit::Amount, |row| {
        uncut(row, Estimate::bare(row.steps.failed))
    });
    columns.value("evals,\nsolved", Unit::Amount, |row| row.evals.solved.value);
    columns.estimate("evals per\nsolution", Unit::Amount, |row| uncut(row, row.evals.per_solution));
    columns.estimate("time per\nsolution", Unit::Time, |row| uncut(row, row.ns.per_solution));
}

fn comparison(table: &Table, columns: &mut Columns<&Versus>) {
    columns.count("shared\ncases", |row| row.shared_cases);
    columns.count("wins", |row| row.wins);
    columns.count("losses", |row| row.losses);
    match table.is_optimised() {
        true => columns.estimate("difference\nin excess", Unit::Change, |row| row.excess_diff),
        false => columns.estimate("difference\nin solved", Unit::Change, |row| row.rate_diff),
    }
    let mut ratio = |what: &str, of: fn(&Versus) -> &Ratios| match table.has_medians() {
        true => columns
            .estimate(&format!("median ratio\nof {what}"), Unit::Amount, |row| of(row).median),
        false => columns.estimate(&format!("ratio of\n{what}"), Unit::Amount, |row| of(row).total),
    };
    if table.has_medians() {
        ratio("steps", |row| &row.steps);
    }
    ratio("evals", |row| &row.evals);
    ratio("times", |row| &row.ns);
}

/// Instances down, and algorithms across.
fn instances(table: &Table, rows_of: for<'a> fn(&'a Contender) -> &'a [Row]) -> Sheet {
    let (parts, sense) = (table.parts(rows_of), table.experiment.sense);
    let rows = || table.contenders.iter().flat_map(rows_of);
    let cases: Vec<_> =
        table.experiment.cases().map(|it| (it.size, it.reference, it.best_known)).collect();
    let case =
        |part| if let Part::Case(.., index) = part { cases[index] } else { Default::default() };
    let mut columns = Columns::of(parts.iter().copied());
    if columns.any(|part| case(part).0 != cases[0].0) {
        columns.value("size", Unit::Amount, |part| case(part).0.map(|size| size as f64));
    }
    let is_known = cases.iter().all(|case| case.2.is_some());
    let has_excess = is_known && table.has_excess() && table.apart.is_empty();
    let (what, unit, of): (String, _, fn(&Summary) -> Option<f64>) = match table.is_optimised() {
        true if has_excess => ("mean excess".into(), Unit::Excess, |row| row.excess.value),
        true => (format!("mean {}", sense.word()), Unit::Cost, |row| row.cost_mean.value),
        false => ("median evals, or - where most runs failed".into(), Unit::Amount, |row| {
            row.evals.median.value
        }),
    };
    if table.is_optimised() {
        let heading = if is_known { "best\nknown" } else { "best" };
        columns.value(heading, Unit::Cost, |part| case(part).1.map(|cost| sense.turn(cost)));
    }
    // All algorithms share one form, since they are read across.
    let form = Form::fit(unit, &Vec::from_iter(rows().filter_map(|row| of(&row.summary))), &[]);
    let has_repeats = !table.is_optimised() && rows().any(|row| row.summary.runs > 1);
    for contender in &table.contenders {
        let cell = |&part: &Part| {
            let index = rows_of(contender).binary_search_by(|row| row.part.compare(part)).ok()?;
            let summary = &rows_of(contender)[index].summary;
            let figure = of(summary).map_or(MISSING.into(), |value| form.value(value));
            let solved = has_repeats.then(|| format!(" ({}/{})", summary.solved, summary.runs));
            Some(figure + &solved.unwrap_or_default())
        };
        let options = contender.short.replace(" --", "\n--");
        let heading: Vec<_> = options.lines().flat_map(|option| wrap(option, 18)).collect();
        let cells = parts.iter().map(|part| cell(part).unwrap_or_default()).collect();
        let (heading, style) = (heading.join("\n"), Some(contender.style));
        columns.figures.push(vec![Column { heading, style, is_text: false, cells }]);
    }
    let names = table.headings(&parts).into_iter().flatten().map(|name| clip(&name, 72));
    let solved = if has_repeats { ", and the runs solved" } else { "" };
    Sheet {
        caption: Some(format!("On each instance, the {what}{solved}:")),
        styles: Vec::new(),
        names: vec![Column::of_text("instance", names)],
        figures: columns.figures,
    }
}

/// The names that leave something out, each with the whole label.
pub fn shortened<'a>(table: &'a Table) -> impl Iterator<Item = (&'a str, &'a str)> {
    let is_cut =
        |row: &&Contender| row.short.contains('…') || !row.short.starts_with(&brief(&row.label));
    table.contenders.iter().filter(is_cut).map(|row| (row.short.as_str(), row.name.as_str()))
}
