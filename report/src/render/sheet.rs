//! A table's figures as people read them, the same in text, Markdown and HTML.

use crate::stats::split::{By, Row};
use crate::stats::{Contender, Estimate, Summary, Table, Versus};
use crate::words::{amount, clip, exact, time_unit, whole};

const MISSING: &str = "-";

/// Cells of text, column by column.
pub struct Sheet {
    pub caption: Option<String>,
    /// What each row is of.
    pub names: Vec<Column>,
    /// Each figure, and then its interval if it has one.
    pub figures: Vec<Vec<Column>>,
}

pub struct Column {
    /// A line break marks where a narrow heading should wrap.
    pub heading: &'static str,
    pub is_text: bool,
    pub cells: Vec<String>,
}

impl Sheet {
    pub fn columns(&self) -> impl Iterator<Item = &Column> {
        self.names.iter().chain(self.figures.iter().flatten())
    }

    pub fn rows(&self) -> usize {
        self.names[0].cells.len()
    }
}

/// How a kind of figure and its interval are written.
struct Unit {
    value: fn(f64) -> String,
    interval: fn(f64, f64) -> String,
}

const COUNT: Unit = Unit { value: |count| whole(count as u64), ..AMOUNT };
const AMOUNT: Unit = Unit { value: amount, interval: |low, high| span(amount(low), amount(high)) };
const COST: Unit = Unit { value: |cost| exact(rounded(cost)), ..AMOUNT };
const SHARE: Unit = Unit {
    value: |share| percent(share) + "%",
    interval: |low, high| span(percent(low), percent(high)),
};
const EXCESS: Unit = Unit {
    value: |excess| amount(100.0 * excess) + "%",
    interval: |low, high| span(amount(100.0 * low), amount(100.0 * high)),
};
const POINTS: Unit =
    Unit { value: points, interval: |low, high| format!("{} to {}", points(low), points(high)) };
const TIME: Unit = Unit {
    value: |ns| format!("{} {}", amount(ns / time_unit(ns).1), time_unit(ns).0),
    interval: |low, high| {
        let (unit, size) = time_unit((low * high).sqrt());
        format!("{} {unit}", span(amount(low / size), amount(high / size)))
    },
};

/// Makes the columns of some rows. A column with nothing in it is left out.
struct Columns<'a, T> {
    rows: Vec<&'a T>,
    figures: Vec<Vec<Column>>,
}

impl<T> Columns<'_, T> {
    fn column(&self, heading: &'static str, cell: impl Fn(&T) -> Option<String>) -> Option<Column> {
        let cells: Vec<_> = self.rows.iter().map(|row| cell(row)).collect();
        cells.iter().any(Option::is_some).then(|| Column {
            heading,
            is_text: false,
            cells: cells.into_iter().map(|cell| cell.unwrap_or(MISSING.into())).collect(),
        })
    }

    fn estimate(&mut self, heading: &'static str, unit: Unit, of: impl Fn(&T) -> Estimate) {
        let values = self.column(heading, |row| of(row).value.map(unit.value));
        let intervals = self.column("95%\ninterval", |row| {
            of(row).interval.map(|(low, high)| (unit.interval)(low, high))
        });
        self.figures.extend(values.map(|values| [values].into_iter().chain(intervals).collect()));
    }

    fn value(&mut self, heading: &'static str, unit: Unit, of: impl Fn(&T) -> Option<f64>) {
        self.estimate(heading, unit, |row| Estimate::bare(of(row)));
    }

    fn count(&mut self, heading: &'static str, of: impl Fn(&T) -> u64) {
        self.value(heading, COUNT, |row| Some(of(row) as f64));
    }
}

fn figures(table: &Table, columns: &mut Columns<Summary>) {
    let any = |test: fn(&Summary) -> bool| table.rows().any(|(_, row)| test(&row.summary));
    columns.count("cases", |row| row.cases);
    if any(|row| row.runs != row.cases) {
        columns.count("runs", |row| row.runs);
    }
    if table.is_optimised {
        columns.estimate("excess", EXCESS, |row| row.excess);
        if !table.pools_instances() || any(|row| row.without_excess > 0) {
            columns.value("best\ncost", COST, |row| row.cost_best);
            columns.value("mean\ncost", COST, |row| row.cost_mean.value);
        }
        columns.estimate("solved", SHARE, |row| row.rate);
        columns.value("mean\nevals", AMOUNT, |row| row.evals.mean.value);
        columns.value("mean\ntime", TIME, |row| row.ns.mean.value);
    } else {
        columns.estimate("solved", SHARE, |row| row.rate);
        // It is all that ranks the rows that solve nothing.
        let hopeless = table.contenders.iter().filter(|row| row.total.solved == 0).count();
        if hopeless >= table.contenders.len().min(2) {
            columns.estimate("mean\ncost", AMOUNT, |row| row.cost_mean);
        }
        columns.value("steps,\nsolved", AMOUNT, |row| row.steps.solved.value);
        columns.value("steps,\nfailed", AMOUNT, |row| row.steps.failed);
        columns.value("evals,\nsolved", AMOUNT, |row| row.evals.solved.value);
        columns.estimate("evals per\nsolution", AMOUNT, |row| row.evals.per_solution);
        columns.estimate("time per\nsolution", TIME, |row| row.ns.per_solution);
    }
}

fn comparison(table: &Table, columns: &mut Columns<Versus>) {
    columns.count("shared\ncases", |row| row.shared_cases);
    columns.count("wins", |row| row.wins);
    columns.count("losses", |row| row.losses);
    match table.is_optimised {
        true => columns.estimate("excess,\npoints", POINTS, |row| row.excess_diff),
        false => columns.estimate("solved,\npoints", POINTS, |row| row.rate_diff),
    }
    columns.estimate("evals,\ntimes", AMOUNT, |row| row.evals_ratio);
}

/// The figures, and then any comparison with the baseline.
pub fn sheets(table: &Table) -> Vec<Sheet> {
    let mut sheets = vec![sheet(table, None, |row| Some(&row.summary), figures)];
    if let Some(baseline) = table.baseline().filter(|_| table.contenders.len() > 1) {
        let caption = format!("Against `{}`, case by case:", baseline.short);
        sheets.push(sheet(table, Some(caption), |row| row.versus.as_ref(), comparison));
    }
    sheets
}

fn sheet<T>(
    table: &Table,
    caption: Option<String>,
    figures_of: fn(&Row) -> Option<&T>,
    fill: fn(&Table, &mut Columns<T>),
) -> Sheet {
    let rows = || table.rows().filter(|(_, row)| figures_of(row).is_some());
    let column = |heading, is_text, cell: fn(&Contender, &Row) -> String| Column {
        heading,
        is_text,
        cells: rows().map(|(contender, row)| cell(contender, row)).collect(),
    };
    let mut names = vec![column("algorithm", true, |contender, _| contender.short.clone())];
    names.extend(table.by.map(|by| {
        let heading = match by {
            By::Optimal => "fewest\nmoves",
            By::StartCost => "start\ncost",
            _ => by.word(),
        };
        column(heading, matches!(by, By::Input | By::Instance), |_, row| {
            let name = row.part.name().map(|name| clip(&name, 72));
            name.or(row.part.number().map(exact)).unwrap_or(MISSING.into())
        })
    }));
    let rows = rows().filter_map(|(_, row)| figures_of(row)).collect();
    let mut columns = Columns { rows, figures: Vec::new() };
    fill(table, &mut columns);
    Sheet { caption, names, figures: columns.figures }
}

/// The names that were shortened, each with the whole of it.
pub fn shortened<'a>(table: &'a Table) -> impl Iterator<Item = (&'a str, &'a str)> {
    let names = table.contenders.iter().map(|row| (row.short.as_str(), row.name.as_str()));
    names.filter(|(short, name)| short != name)
}

fn span(low: String, high: String) -> String {
    let is_clear = !low.contains('-') && !high.contains('-');
    format!("{low}{}{high}", if is_clear { "-" } else { " to " })
}

/// To six digits, but with every whole one.
fn rounded(cost: f64) -> f64 {
    if cost.abs() >= 1e5 { cost.round() } else { format!("{cost:.5e}").parse().unwrap_or(cost) }
}

/// Rounding never makes it look like none or all.
fn percent(share: f64) -> String {
    match 100.0 * share {
        0.0 => "0".into(),
        100.0 => "100".into(),
        percent => format!("{:.2}", percent.clamp(0.01, 99.99)),
    }
}

fn points(difference: f64) -> String {
    format!("{:+.2}", 100.0 * difference)
}
