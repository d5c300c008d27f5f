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
        const ALL: &[Family] = &[$(Family::of::<$problem>()),+];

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

/// A built-in problem at any size. Reads as its name, which `gen` and `--problem` take.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    name: &'static str,
    cases: &'static str,
    options: &'static [&'static str],
    has_instances: bool,
    is_optimised: bool,
}

impl Family {
    const fn of<P: Builtin>() -> Self {
        Self {
            name: P::NAME,
            cases: P::CASES,
            options: P::OPTIONS,
            has_instances: P::HAS_INSTANCES,
            is_optimised: P::IS_OPTIMISED,
        }
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Whether its cost is to be made as low as it can, rather than brought to 0.
    pub fn is_optimised(self) -> bool {
        self.is_optimised
    }
}

impl FromStr for Family {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        ALL.iter().copied().find(|family| family.name == text).ok_or_else(|| {
            let names: Vec<_> = ALL.iter().map(|family| family.name).collect();
            Error::usage(format!("expected one of {}", names.join(", ")))
        })
    }
}

/// Says why one of `options` cannot apply to `P`, if one cannot.
pub fn check_options<P: Builtin>(options: &Options) -> Result<(), String> {
    options.names().find(|name| !P::OPTIONS.contains(name)).map_or(Ok(()), |name| {
        let owners = ALL.iter().filter(|family| family.options.contains(&name));
        let owners: Vec<_> = owners.map(|family| family.cases).collect();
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
