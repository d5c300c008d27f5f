//! A table's figures as people read them, the same in text, Markdown and HTML.

use crate::stats::baseline::Versus;
use crate::stats::summary::Summary;
use crate::stats::table::{Algorithm, By, Row, Table};
use crate::words::{clip, whole};

const MISSING: &str = "-";

/// Cells of text. The first `labels` columns are names, and the others are numbers.
pub struct Sheet {
    pub caption: Option<String>,
    pub labels: usize,
    /// A line break marks where a narrow heading should wrap.
    pub headings: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
}

type Column<T> = (&'static str, fn(&T) -> Option<String>);

const CASES: Column<Summary> = ("cases", |row| Some(whole(row.cases)));
const RUNS: Column<Summary> = ("runs", |row| Some(whole(row.runs)));
const SOLVED: Column<Summary> = ("solved", |row| row.rate.map(|rate| percent(rate) + "%"));
const INTERVAL: Column<Summary> = ("95%\ninterval", |row| {
    Some(format!("{}-{}", percent(row.rate_low?), percent(row.rate_high?)))
});
const STEPS_SOLVED: Column<Summary> = ("steps,\nsolved", |row| row.steps_solved.map(amount));
const STEPS_FAILED: Column<Summary> = ("steps,\nfailed", |row| row.steps_failed.map(amount));
const EVALS_SOLVED: Column<Summary> = ("evals,\nsolved", |row| row.evals_solved.map(amount));
const EVALS_PER_SOLUTION: Column<Summary> =
    ("evals per\nsolution", |row| row.evals_per_solution.map(amount));
const TIME_PER_SOLUTION: Column<Summary> =
    ("time per\nsolution", |row| row.ns_per_solution.map(duration));

const VERSUS: [Column<Versus>; 6] = [
    ("shared\ncases", |row| row.shared_cases.map(whole)),
    ("wins", |row| row.wins.map(whole)),
    ("losses", |row| row.losses.map(whole)),
    ("solved,\npoints", |row| row.rate_diff.map(points)),
    ("95%\ninterval", |row| {
        Some(format!("{} to {}", points(row.rate_diff_low?), points(row.rate_diff_high?)))
    }),
    ("evals,\ntimes", |row| {
        row.evals_ratio.map(|ratio| if ratio < 0.1 { format!("{ratio:.4}") } else { amount(ratio) })
    }),
];

impl Table<'_> {
    pub fn rows(&self) -> impl Iterator<Item = (&Algorithm<'_>, &Row)> {
        self.algorithms
            .iter()
            .flat_map(|algorithm| algorithm.rows.iter().map(move |row| (algorithm, row)))
    }

    /// The figures, and then any comparison with the baseline.
    pub fn sheets(&self) -> Vec<Sheet> {
        let any = |test: fn(&Summary) -> bool| self.rows().any(|(_, row)| test(&row.summary));
        let repeats = any(|row| row.runs != row.cases);
        // With a split, repeats or long names there is no room for everything.
        let has_room = !repeats
            && self.by.is_none()
            && self.algorithms.iter().all(|row| row.short.len() <= 25);
        let columns = [
            Some(CASES),
            repeats.then_some(RUNS),
            Some(SOLVED),
            Some(INTERVAL),
            Some(STEPS_SOLVED),
            has_room.then_some(STEPS_FAILED),
            Some(EVALS_SOLVED),
            Some(EVALS_PER_SOLUTION),
            any(|row| row.ns_per_solution.is_some()).then_some(TIME_PER_SOLUTION),
        ];
        let columns: Vec<_> = columns.into_iter().flatten().collect();
        let mut sheets = vec![self.sheet(None, &columns, |row| Some(&row.summary))];
        if let Some(baseline) = self.baseline.filter(|_| self.algorithms.len() > 1) {
            let caption = format!("Against `{}`, case by case:", self.algorithms[baseline].short);
            sheets.push(self.sheet(Some(caption), &VERSUS, |row| {
                row.versus.as_ref().filter(|row| row.baseline.is_some())
            }));
        }
        sheets
    }

    fn sheet<T>(
        &self,
        caption: Option<String>,
        columns: &[Column<T>],
        figures: fn(&Row) -> Option<&T>,
    ) -> Sheet {
        let split = self.by.map(|by| if by == By::StartCost { "start\ncost" } else { by.word() });
        let cells = |(algorithm, row): (&Algorithm, &Row)| {
            let part = match &row.part {
                serde_json::Value::Null => MISSING.into(),
                part => part.as_str().map_or(part.to_string(), |input| clip(input, 72)),
            };
            let figures = figures(row)?;
            let figures = columns.iter().map(|(_, cell)| cell(figures).unwrap_or(MISSING.into()));
            Some(
                [algorithm.short.clone()]
                    .into_iter()
                    .chain(split.map(|_| part))
                    .chain(figures)
                    .collect(),
            )
        };
        Sheet {
            caption,
            labels: 1 + usize::from(self.by == Some(By::Input)),
            headings: ["algorithm"]
                .into_iter()
                .chain(split)
                .chain(columns.iter().map(|column| column.0))
                .collect(),
            rows: self.rows().filter_map(cells).collect(),
        }
    }

    /// The names that were shortened, each with the whole of it.
    pub fn shortened(&self) -> impl Iterator<Item = (&str, &str)> {
        self.algorithms
            .iter()
            .map(|row| (row.short.as_str(), row.name.as_str()))
            .filter(|(short, name)| short != name)
    }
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

/// A mean, to three digits or more.
fn amount(value: f64) -> String {
    match value {
        ..9.995 => format!("{value:.2}"),
        ..99.95 => format!("{value:.1}"),
        ..9_999_999.5 => whole(value.round() as u64),
        _ => format!("{value:.2e}"),
    }
}

fn duration(ns: f64) -> String {
    let (unit, size) = [("s", 1e9), ("ms", 1e6), ("µs", 1e3)]
        .into_iter()
        .find(|&(_, size)| ns >= size)
        .unwrap_or(("ns", 1.0));
    format!("{} {unit}", amount(ns / size))
}
