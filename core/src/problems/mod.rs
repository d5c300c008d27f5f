//! The built-in problems. Each is one folder, and one line of the list here.

mod builtin;
pub mod generate;
mod instances;
mod options;
mod referee;
pub mod testcase;

pub use builtin::{Builtin, Specialist, Visitor};
pub(crate) use instances::read_all;
pub use instances::{Source, instances};
pub use options::{Options, Target};
pub use referee::{Drawing, Referee, Square};

use std::str::FromStr;

use crate::{Error, Result};

pub mod puzzle;
pub mod queens;
pub mod sat;
pub mod tsp;

macro_rules! list {
    ($($problem:ty),+ $(,)?) => {
        /// Each problem's name, what messages call its cases, and its own options.
        const ALL: &[(&str, &str, &[&str])] =
            &[$((<$problem>::NAME, <$problem>::CASES, <$problem>::OPTIONS)),+];

        /// Shows `visitor` each problem in turn, until it has an answer.
        pub fn visit<V: Visitor>(mut visitor: V) -> Option<V::Answer> {
            None$(.or_else(|| visitor.visit::<$problem>()))+
        }
    };
}

list! {
    queens::Queens,
    puzzle::Puzzle,
    tsp::Tsp,
    sat::Sat,
}

/// The name of a built-in problem, as `gen` and `--problem` take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Family(&'static str);

impl Family {
    /// The name.
    pub fn name(self) -> &'static str {
        self.0
    }
}

impl FromStr for Family {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let names: Vec<_> = ALL.iter().map(|(name, ..)| *name).collect();
        let refusal = || Error::usage(format!("expected one of {}", names.join(", ")));
        names.iter().find(|name| **name == text).map(|name| Self(name)).ok_or_else(refusal)
    }
}

/// Says why one of `options` cannot apply to `P`, if one cannot.
pub fn check_options<P: Builtin>(options: &Options) -> Result<(), String> {
    options.names().find(|name| !P::OPTIONS.contains(name)).map_or(Ok(()), |name| {
        let owners = ALL.iter().filter(|(.., options)| options.contains(&name));
        let owners: Vec<_> = owners.map(|(_, cases, _)| *cases).collect();
        Err(format!("--{name} is only for {}", owners.join(" and ")))
    })
}

/// The plain rules of the problem that a record names, unless it or its heuristic is a user's own.
pub fn referee(problem: &str, heuristic: &str) -> Option<Box<dyn Referee>> {
    struct Named<'a>(&'a str, Options);

    impl Visitor for Named<'_> {
        type Answer = Box<dyn Referee>;

        fn visit<P: Builtin>(&mut self) -> Option<Self::Answer> {
            P::named(self.0, &self.1).map(P::referee)
        }
    }

    let heuristic = Some(heuristic).filter(|name| !name.is_empty());
    visit(Named(problem, Options::default().with("heuristic", heuristic)))
}
