//! Finds the rows whose labels differ in the value of an option.

use std::collections::{BTreeMap, BTreeSet};

use foothill_core::Label;

use super::contender::Contender;
use super::series::Series;
use super::split::{Part, Row};
use super::table::Table;
use crate::names;

const MAX_OPTIONS: usize = 16;

pub struct Sweep<'a> {
    pub option: &'a str,
    /// The options that move with it.
    pub followers: BTreeSet<&'a str>,
    /// Each is of rows that are alike in everything else.
    pub series: Vec<Series>,
    /// Rows that a reader would look for in it, but that belong to no series.
    pub left_out: Vec<&'a Contender<'a>>,
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|value: &f64| value.abs() < 1e18)
}

impl Contender<'_> {
    fn value(&self, option: &str) -> Option<f64> {
        let fitted = || self.settings.get(option).map(String::as_str);
        self.label
            .word(option)
            .or_else(fitted)
            .map_or_else(|| foothill_core::cli::unspelled_default(option), number)
    }
}

/// Whether `follower` only ever rises, or only ever falls, as `leader` rises, and stays when it stays.
fn follows(members: &[&Contender], follower: &str, leader: &str) -> bool {
    let mut pairs: Vec<_> =
        members.iter().filter_map(|row| Some((row.value(leader)?, row.value(follower)))).collect();
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let moves = |is_in_order: fn(&Option<f64>, &Option<f64>) -> bool| {
        pairs.is_sorted_by(|a, b| if a.0 == b.0 { a.1 == b.1 } else { is_in_order(&a.1, &b.1) })
    };
    pairs.iter().all(|pair| pair.1.is_some())
        && pairs.first().map(|pair| pair.1) != pairs.last().map(|pair| pair.1)
        && (moves(Option::le) || moves(Option::ge))
}

/// The options to plot `members` against, each with those that follow it.
fn leaders<'a>(members: &[&'a Contender]) -> Vec<(&'a str, Vec<&'a str>)> {
    let mut options = Vec::new();
    for (name, value) in members.iter().flat_map(|row| &row.label.options) {
        if options.len() < MAX_OPTIONS && number(value).is_some() && !options.contains(&&**name) {
            options.push(&**name);
        }
    }
    // Of two options that follow each other, the one that the user typed leads, or else the earlier.
    options.sort_by_cached_key(|option| {
        members.iter().filter(|row| row.typed.word(option).is_none()).count()
    });
    let leads = |(a, leader): (usize, &str), (b, other): (usize, &str)| {
        a != b && follows(members, other, leader) && (a < b || !follows(members, leader, other))
    };
    let all = || options.iter().copied().enumerate();
    let leaders = all().filter(|&option| !all().any(|other| leads(other, option)));
    let followers =
        |leader| all().filter(|&other| leads(leader, other)).map(|other| other.1).collect();
    leaders.map(|leader| (leader.1, followers(leader))).collect()
}

pub fn sweeps<'a>(table: &'a Table) -> Vec<Sweep<'a>> {
    // Rows are comparable if their labels differ only in numbers.
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for contender in &table.contenders {
        let words = contender.label.without(|_, value| number(value).is_some());
        let group = groups.entry((words, &contender.algorithm.version)).or_default();
        group.push(contender);
    }
    let mut found = BTreeMap::<&str, Found>::new();
    for members in groups.values() {
        for (option, followers) in leaders(members) {
            let mut alike = BTreeMap::<_, Vec<_>>::new();
            for &row in members {
                let rest = row.label.without(|name, _| name == option || followers.contains(&name));
                alike.entry(rest).or_default().extend(row.value(option).map(|at| (at, row)));
            }
            alike.retain(|_, rows| rows.iter().any(|row| row.0 != rows[0].0));
            if !alike.is_empty() {
                let found = found.entry(option).or_default();
                found.followers.extend(followers);
                found.alike.extend(alike);
            }
        }
    }
    found.into_iter().map(|(option, found)| found.sweep(option, table)).collect()
}

/// What has been found of one option's sweep.
#[derive(Default)]
struct Found<'a> {
    followers: BTreeSet<&'a str>,
    /// What some rows' labels share, and those rows, each with its value of the option.
    alike: Vec<(Label, Vec<(f64, &'a Contender<'a>)>)>,
}

impl<'a> Found<'a> {
    fn sweep(self, option: &'a str, table: &'a Table) -> Sweep<'a> {
        let (labels, alike): (Vec<_>, Vec<_>) = self.alike.into_iter().unzip();
        let drawn: BTreeSet<_> = alike.iter().flatten().map(|(_, row)| row.index).collect();
        let programs: BTreeSet<_> = labels.iter().map(|label| &label.program).collect();
        let is_left_out =
            |row: &&Contender| !drawn.contains(&row.index) && programs.contains(&row.label.program);
        let names = labels.iter().map(|it| names::brief(&names::typed(table.problem(), it)));
        let mut lines: Vec<_> = names.zip(alike).collect();
        names::tell_apart(lines.iter_mut().map(|line| &mut line.0));
        lines.sort_by(|a, b| names::compare(&a.0, &b.0));
        let mut series = Vec::new();
        for (name, mut rows) in lines {
            rows.sort_by(|a, b| a.0.total_cmp(&b.0));
            if table.apart.is_empty() {
                let points = rows.iter().map(|(value, row)| (*value, row.total.clone())).collect();
                series.push(Series { name: name.clone(), style: rows[0].1.style, points });
            }
            for (index, case) in &table.apart {
                let is_case = |row: &&Row| matches!(row.part, Part::Case(.., it) if it == *index);
                let points = rows.iter().filter_map(|(value, row)| {
                    Some((*value, row.by_case.iter().find(is_case)?.summary.clone()))
                });
                let (name, style) = (format!("{name}, {case}"), series.len());
                series.push(Series { name, style, points: points.collect() });
            }
        }
        let left_out = table.contenders.iter().filter(is_left_out).collect();
        Sweep { option, followers: self.followers, series, left_out }
    }
}
