//! What each algorithm of a table is called, and how the user's name for one is matched.

use std::collections::BTreeMap;

use alphanumeric_sort::compare_str;
use foldhash::HashMap;
use foothill_core::{Error, Label, Result};

use super::baseline::Versus;
use super::split::Row;
use super::summary::Summary;
use crate::names;
use crate::read::{Algorithm, Experiment};

/// An algorithm in a table.
pub struct Contender<'a> {
    pub algorithm: &'a Algorithm,
    pub label: Label,
    /// Its label without the defaults that the solver spelled out.
    pub typed: Label,
    /// What was fitted to its instances.
    pub settings: &'a BTreeMap<String, String>,
    /// Its place among the experiment's algorithms.
    pub index: usize,
    /// Its label, with the version if the table has several.
    pub name: String,
    /// The command as it was typed, to the same effect.
    pub short: String,
    /// Selects its colour and dashes, the same in every table.
    pub style: usize,
    pub total: Summary,
    pub versus: Option<Versus>,
    /// Its parts under `--by`, or else its total alone.
    pub rows: Vec<Row>,
    /// Its figures on each case, if the table has cases `apart`.
    pub by_case: Vec<Row>,
}

/// The styles given so far, by what was typed, since defaults are spelled differently for each
/// problem; and by how often a table had that before, since versions may share it.
pub(super) type Styles = HashMap<(Label, usize), usize>;

impl<'a> Contender<'a> {
    /// Those of an experiment in the order of their labels, with no figures yet.
    pub(super) fn all(experiment: &'a Experiment, styles: &mut Styles) -> Vec<Self> {
        let mut all: Vec<_> =
            (0..experiment.algorithms.len()).map(|it| Self::new(experiment, it)).collect();
        all.sort_by(|Self { algorithm: a, .. }, Self { algorithm: b, .. }| {
            names::compare(&a.label, &b.label).then_with(|| compare_str(&a.version, &b.version))
        });
        let versions =
            || experiment.algorithms.iter().map(|it| &it.version).filter(|it| !it.is_empty());
        let has_several_versions = versions().min() != versions().max();
        let set = names::options_set(all.iter().map(|row| &row.typed));
        let mut repeats = HashMap::<_, usize>::default();
        for row in &mut all {
            let version = match &row.algorithm.version {
                version if has_several_versions && !version.is_empty() => format!(" ({version})"),
                _ => String::new(),
            };
            row.name = row.algorithm.label.clone() + &version;
            row.short = names::shorten(&row.label, &set) + &version;
            let (times, unused) = (repeats.entry(row.typed.clone()).or_default(), styles.len());
            *times += 1;
            row.style = *styles.entry((row.typed.clone(), *times)).or_insert(unused);
        }
        names::tell_apart(all.iter_mut().map(|row| &mut row.short));
        all
    }

    fn new(experiment: &'a Experiment, index: usize) -> Self {
        let (algorithm, settings) = (&experiment.algorithms[index], &experiment.settings[index]);
        let label = Label::parse(&algorithm.label);
        let typed = names::typed(&experiment.problem, &label);
        let (name, short, style, total, versus, rows, by_case) = Default::default();
        Self {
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
        }
    }
}

/// The index of the contender with this name or short name, in which options that all rows have may be left
/// out; or else the only one whose name starts with it.
pub(super) fn find(contenders: &[Contender], name: &str) -> Result<Option<usize>> {
    let all = || contenders.iter();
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
