//! Shortens and orders algorithms' labels for people.

use std::cmp::Ordering;

use foldhash::{HashMap, HashSet};
use foothill_core::Label;
use foothill_core::cli::defaults;

use crate::words::clip;

/// Only a label that is no command is this long.
const LONGEST: usize = 200;
/// No command has more.
const MAX_OPTIONS: usize = 32;

/// What the user typed: `label` without the options that the solver would have filled in just so on `problem`.
pub fn typed(problem: &str, label: &Label) -> Label {
    let mut typed = label.clone();
    // A default may depend on an earlier option, as an end temperature does on the start.
    for (name, _) in label.options.iter().rev().take(MAX_OPTIONS) {
        let shorter = typed.without(|other, _| other == name);
        let spelled = shorter.clone().and(defaults(problem, &shorter));
        if label.options.iter().all(|(name, value)| spelled.word(name) == Some(value)) {
            typed = shorter;
        }
    }
    typed
}

/// A command as a table or a legend gives it.
pub fn brief(label: &Label) -> String {
    clip(&label.to_string().replacen(" --variant ", " ", 1), LONGEST)
}

/// Options, each with its program.
type Options = HashSet<(String, String)>;

pub fn options_set<'a>(typed: impl Iterator<Item = &'a Label>) -> Options {
    typed.flat_map(|it| it.names().map(|name| (it.program.clone(), name.into()))).collect()
}

/// Keeps the options that any row has `set`. One at its default may have been typed too, and tells
/// its row from that other.
pub fn shorten(label: &Label, set: &Options) -> String {
    brief(&label.without(|name, _| !set.contains(&(label.program.clone(), name.into()))))
}

/// An order in which `--factor 0.85` comes before `--factor 0.9`, and `walk-50` before `walk-200`.
pub fn compare(a: &str, b: &str) -> Ordering {
    let by_word = |(a, b): (&str, &str)| match (a.parse::<f64>(), b.parse()) {
        (Ok(a), Ok(b)) => a.total_cmp(&b),
        (x, y) => x.is_err().cmp(&y.is_err()).then_with(|| alphanumeric_sort::compare_str(a, b)),
    };
    let mut orders = a.split(' ').zip(b.split(' ')).map(by_word);
    let words = |text: &str| text.split(' ').count();
    orders.find(|order| order.is_ne()).unwrap_or_else(|| (words(a), a).cmp(&(words(b), b)))
}

/// Numbers any names that have come out the same.
pub fn tell_apart<'a>(names: impl Iterator<Item = &'a mut String>) {
    let mut seen = HashMap::<String, usize>::default();
    for name in names {
        let times = seen.entry(name.clone()).or_default();
        *times += 1;
        if *times > 1 {
            *name += &format!(" [{times}]");
        }
    }
}
