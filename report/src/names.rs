//! Shortens and orders algorithms' labels for people.

use std::cmp::Ordering;

use foldhash::{HashMap, HashSet};
use foothill_core::Label;

use crate::words::clip;

/// Only a label that is no command is this long.
const LONGEST: usize = 200;

/// A command as a table or a legend gives it.
pub fn brief(label: &Label) -> String {
    clip(&label.to_string().replacen(" --variant ", " ", 1), LONGEST)
}

/// Gives each label as it was `typed`. An option at its default stays too where another row of its
/// program sets it, since it may have been typed, and tells the two apart.
pub fn shorten(labels: &[Label], typed: &[Label]) -> Vec<String> {
    let set = typed.iter().flat_map(|it| it.names().map(|name| (&*it.program, name)));
    let set: HashSet<_> = set.collect();
    let short =
        |label: &Label| brief(&label.without(|name, _| !set.contains(&(&*label.program, name))));
    labels.iter().map(short).collect()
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
pub fn distinct(mut names: Vec<String>) -> Vec<String> {
    let mut seen = HashMap::<String, usize>::default();
    for name in &mut names {
        let times = seen.entry(name.clone()).or_default();
        *times += 1;
        if *times > 1 {
            *name += &format!(" [{times}]");
        }
    }
    names
}
