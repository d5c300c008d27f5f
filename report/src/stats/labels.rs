//! Takes algorithms' labels apart, and shortens and orders names for people.

use foldhash::{HashMap, HashSet};

use crate::words::clip;

/// Options that a label spells out even at their defaults.
const ALWAYS_SPELLED: [&str; 7] =
    ["start-temp", "end-temp", "hold", "factor", "decrement", "from", "walk"];
const COMFORTABLE: usize = 26;
const LONGEST: usize = 72;

/// A label as its program and its options, each without its dashes: `hill`, `[ties first]`.
pub fn parts(label: &str) -> (&str, Vec<&str>) {
    let mut parts = label.split(" --");
    (parts.next().unwrap_or(label), parts.collect())
}

pub fn join<'a>(program: &'a str, options: impl IntoIterator<Item = &'a str>) -> String {
    std::iter::once(program).chain(options).collect::<Vec<_>>().join(" --")
}

/// Leaves out of each label the options that all rows of its program share: those that are always
/// spelled out, and then any others if one of those rows is still long.
pub fn shorten<'a>(labels: &[&'a str]) -> Vec<String> {
    let mut rows_with = HashMap::<(&str, Option<&str>), usize>::default();
    for (program, options) in labels.iter().map(|label| parts(label)) {
        for option in options.into_iter().map(Some).chain([None]) {
            *rows_with.entry((program, option)).or_default() += 1;
        }
    }
    let is_shared =
        |program, option| rows_with[&(program, Some(option))] == rows_with[&(program, None)];
    let is_always_spelled = |option: &str| {
        option.split_once(' ').is_some_and(|(name, _)| ALWAYS_SPELLED.contains(&name))
    };
    let without = |label: &'a str, any_shared: bool| {
        let (program, mut options) = parts(label);
        options.retain(|option| {
            !(is_shared(program, option) && (any_shared || is_always_spelled(option)))
        });
        join(program, options).replacen(" --variant ", " ", 1)
    };
    let too_long = labels.iter().filter(|label| without(label, false).len() > COMFORTABLE);
    let crowded: HashSet<_> = too_long
        .map(|label| parts(label).0)
        .filter(|program| rows_with[&(*program, None)] > 1)
        .collect();
    let shorten =
        |label: &&'a str| clip(&without(label, crowded.contains(parts(label).0)), LONGEST);
    labels.iter().map(shorten).collect()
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
