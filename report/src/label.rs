//! Takes algorithms' labels apart, and shortens them for people.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::str::FromStr;

use foldhash::{HashMap, HashSet};
use foothill_core::search::{Cooling, PartialSchedule};

use crate::words::clip;

/// Options that a label spells out even at their defaults.
const ALWAYS_SPELLED: [&str; 7] =
    ["start-temp", "end-temp", "hold", "factor", "decrement", "from", "walk"];
const COMFORTABLE: usize = 26;
const LONGEST: usize = 72;

/// An algorithm as the command that runs it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label<'a> {
    pub program: &'a str,
    /// Each name, without its dashes, and its value, which may be empty.
    pub options: Vec<(&'a str, &'a str)>,
}

impl<'a> Label<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut parts = text.split(" --");
        let program = parts.next().unwrap_or(text);
        let options = parts.map(|option| option.split_once(' ').unwrap_or((option, "")));
        Self { program, options: options.collect() }
    }

    pub fn word(&self, name: &str) -> Option<&'a str> {
        self.options.iter().find(|option| option.0 == name).map(|option| option.1)
    }

    pub fn value<T: FromStr>(&self, name: &str) -> Option<T> {
        self.word(name)?.parse().ok()
    }

    /// As much of an annealing schedule as it gives.
    pub fn schedule(&self) -> PartialSchedule {
        let factor = self.value("factor").map(Cooling::Geometric);
        PartialSchedule {
            start: self.value("start-temp"),
            end: self.value("end-temp"),
            hold: self.value("hold"),
            cooling: factor.or(self.value("decrement").map(Cooling::Linear)),
        }
    }

    /// As a table or a legend gives it.
    pub fn brief(&self) -> String {
        clip(&self.to_string().replacen(" --variant ", " ", 1), LONGEST)
    }

    pub fn without(&self, is_dropped: impl Fn((&'a str, &'a str)) -> bool) -> Self {
        let options = self.options.iter().copied().filter(|&option| !is_dropped(option));
        Self { program: self.program, options: options.collect() }
    }
}

impl Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.program)?;
        self.options.iter().try_for_each(|(name, value)| {
            write!(f, " --{name}{}{value}", if value.is_empty() { "" } else { " " })
        })
    }
}

/// Leaves out of each label the options that every row has, and some that all rows of its program
/// have: those that are always spelled out, and then any others if one of those rows is still long.
pub fn shorten(labels: &[Label]) -> Vec<String> {
    let is_everywhere = |option: &(&str, &str)| {
        labels.len() > 1 && labels.iter().all(|it| it.options.contains(option))
    };
    let first = labels.iter().take(1).flat_map(|label| &label.options);
    let everywhere: HashSet<_> =
        first.filter(|option| option.0 != "variant" && is_everywhere(option)).collect();
    let mut rows_with = HashMap::<_, usize>::default();
    for label in labels {
        for option in label.options.iter().copied().map(Some).chain([None]) {
            *rows_with.entry((label.program, option)).or_default() += 1;
        }
    }
    let short = |label: &Label, any_shared: bool| {
        let rows = rows_with[&(label.program, None)];
        let rest = label.without(|option| {
            everywhere.contains(&option)
                || rows_with[&(label.program, Some(option))] == rows
                    && (any_shared && rows > 1 || ALWAYS_SPELLED.contains(&option.0))
        });
        rest.brief()
    };
    let too_long = labels.iter().filter(|label| short(label, false).len() > COMFORTABLE);
    let crowded: HashSet<_> = too_long.map(|label| label.program).collect();
    labels.iter().map(|label| short(label, crowded.contains(label.program))).collect()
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
