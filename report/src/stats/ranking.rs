//! The order of a table's rows.

use std::cmp::{Ordering, Reverse};

use foldhash::HashMap;

use super::contender::Contender;
use super::summary::Summary;
use super::survey::Survey;
use super::table::Table;
use crate::read::Sense;

/// The figures that a row is judged by, in turn. Less is better, and a missing one is worst.
type Demerits = Vec<Option<f64>>;

/// Rows are ranked only among those with the same cases, and those with the most come first.
pub fn rank(table: &mut Table, survey: &Survey) {
    let (sense, is_cut_off) = (table.experiment.sense, table.is_cut_off());
    let demerits = match table {
        _ if survey.is_race => by_arrival,
        _ if table.is_optimised() => by_excess,
        _ if table.has_medians() => by_share_and_medians,
        _ => by_share_and_price,
    };
    let rows = &mut table.contenders;
    sort(rows, |row| demerits(row, sense));
    let (cases, mut places) =
        (|row: &Contender| survey.coverage[row.index].cases, HashMap::default());
    for (place, row) in rows.iter().enumerate() {
        places.entry(cases(row)).or_insert(place);
    }
    rows.sort_by_key(|row| (Reverse(cases(row).0), places[&cases(row)]));
    if is_cut_off && rows.iter().all(|row| row.total.evals.mean.value.is_some()) {
        rows.chunk_by_mut(|a, b| cases(a) == cases(b)).for_each(rank_close_shares_by_medians);
    }
}

/// A share then depends on the budget, so it decides only where its interval is clear of a better one's.
fn rank_close_shares_by_medians(mut rows: &mut [Contender]) {
    while let [best, others @ ..] = &*rows {
        let ends = |row: &Contender| row.total.rate.interval.unwrap_or_default();
        let count = 1 + others.iter().take_while(|row| ends(row).1 >= ends(best).0).count();
        let close;
        (close, rows) = rows.split_at_mut(count);
        sort(close, medians);
    }
}

fn sort(rows: &mut [Contender], demerits: impl Fn(&Summary) -> Demerits) {
    let key =
        |row: &Contender| demerits(&row.total).into_iter().map(|it| it.unwrap_or(f64::INFINITY));
    rows.sort_by(|a, b| key(a).partial_cmp(key(b)).unwrap_or(Ordering::Equal));
}

fn cost(row: &Summary, sense: Sense) -> Option<f64> {
    row.cost_mean.value.map(|value| sense.turn(value))
}

fn failures(row: &Summary) -> Option<f64> {
    row.rate.value.map(|rate| 1.0 - rate)
}

fn medians(row: &Summary) -> Demerits {
    vec![row.evals.median.value, row.steps.median.value, row.ns.median.value]
}

fn by_excess(row: &Summary, sense: Sense) -> Demerits {
    vec![row.excess.value, cost(row, sense), row.evals.mean.value]
}

/// The rows that always reach the target come first, by their evals, since their overshoot is chance.
fn by_arrival(row: &Summary, sense: Sense) -> Demerits {
    let evals = row.evals.mean.value.filter(|_| row.solved == row.runs);
    [vec![evals], by_excess(row, sense)].concat()
}

/// Solving few cases cheaply is no win, so what a solution takes only breaks ties.
fn by_share_and_price(row: &Summary, sense: Sense) -> Demerits {
    vec![failures(row), row.evals.per_solution.value, cost(row, sense)]
}

fn by_share_and_medians(row: &Summary, sense: Sense) -> Demerits {
    [vec![failures(row)], medians(row), vec![row.evals.solved.value, cost(row, sense)]].concat()
}
