//! Shortens and orders algorithms' labels for people.

use std::cmp::Ordering;

use foldhash::{HashMap, HashSet};
use foothill_core::Label;

use crate::words::clip;

/// Options that a label spells out even at their defaults.
const ALWAYS_SPELLED: [&str; 7] =
    ["start-temp", "end-temp", "hold", "factor", "decrement", "from", "walk"];
const COMFORTABLE: usize = 26;
const LONGEST: usize = 72;

/// A label as a table or a legend gives it.
pub fn brief(label: &Label) -> String {
    clip(&label.to_string().replacen(" --variant ", " ", 1), LONGEST)
}

/// Leaves out of each label the options that every row has, and some that all rows of its program
/// have: those that are always spelled out, and then any others if one of those rows is still long.
pub fn shorten(labels: &[Label]) -> Vec<String> {
    let mut rows_with = HashMap::<_, usize>::default();
    for label in labels {
        let options = label.options.iter().map(|(name, value)| Some((&**name, &**value)));
        for option in options.chain([None]) {
            *rows_with.entry((Some(&*label.program), option)).or_default() += 1;
            *rows_with.entry((None, option)).or_default() += 1;
        }
    }
    let short = |label: &Label, any_shared: bool| {
        let program = Some(&*label.program);
        let rows = rows_with[&(program, None)];
        brief(&label.without(|name, value| {
            let with = |program| rows_with[&(program, Some((name, value)))];
            name != "variant" && labels.len() > 1 && with(None) == labels.len()
                || with(program) == rows
                    && (any_shared && rows > 1 || ALWAYS_SPELLED.contains(&name))
        }))
    };
    let too_long = labels.iter().filter(|label| short(label, false).len() > COMFORTABLE);
    let crowded: HashSet<_> = too_long.map(|label| &label.program).collect();
    labels.iter().map(|label| short(label, crowded.contains(&label.program))).collect()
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
