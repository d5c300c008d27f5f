//! Takes algorithms' labels apart, and shortens and orders names for people.

use foldhash::{HashMap, HashSet};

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

/// At most about `length` characters.
pub fn clip(text: &str, length: usize) -> String {
    text.char_indices().nth(length).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// A sort key under which `walk-50` comes before `walk-200`.
pub fn natural(name: &str) -> (Vec<(usize, Vec<u8>)>, String) {
    let pieces = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let key = |piece: &[u8]| {
        (if piece[0].is_ascii_digit() { piece.len() } else { usize::MAX }, piece.to_vec())
    };
    (pieces.map(key).collect(), name.into())
}

/// Makes names safe for files, and never gives the same one twice.
#[derive(Default)]
pub struct FileNames(HashMap<String, usize>);

impl FileNames {
    pub fn unique(&mut self, name: &str) -> String {
        let words =
            name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut name = words.collect::<Vec<_>>().join("-").to_lowercase();
        name.truncate(120);
        let times = self.0.entry(name.clone()).or_default();
        *times += 1;
        if *times > 1 { format!("{name}_{times}") } else { name }
    }
}
