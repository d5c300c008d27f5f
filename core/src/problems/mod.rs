//! The built-in problems. Each is one folder, and one line of the list here.

mod builtin;
#[cfg(feature = "cli")]
pub(crate) mod exec;
pub mod generate;
mod options;
pub mod puzzle;
pub mod quadratic;
pub mod queens;
mod referee;
pub mod sat;
mod source;
pub mod testcase;
mod tokens;
pub mod tsp;

pub use builtin::{Boards, Builtin, Instances};
pub use options::{Options, Start};
pub use referee::{Drawing, Referee, Square};
pub(crate) use source::read_all;
pub use source::{Source, referees, telltale};

use crate::{Error, Label, Result, keywords};
use builtin::Facts;
pub(crate) use builtin::Visitor;
use generate::Generator;
use testcase::Name;

/// Tabu search's tenure on queens and puzzles.
pub(crate) const BOARD_TENURE: u64 = 10;

/// Each line has a family's name, its facts and, if its files hold instances, their type.
macro_rules! list {
    ($($family:ident = $word:literal, $facts:path $(, $instances:ty)?;)+) => {
        keywords! {
            /// A built-in problem at any size. Reads as its name, which `gen` and `--problem` take.
            #[derive(Hash)]
            pub enum Family { $(#[doc = concat!("`", $word, "`.")] $family = $word),+ }
        }

        impl Family {
            const ALL: &[Self] = &[$(Self::$family),+];

            fn facts(self) -> Facts {
                match self { $(Self::$family => $facts),+ }
            }

            /// Shows `visitor` the type of its instances, unless its files hold boards.
            pub(crate) fn visit<V: Visitor>(self, visitor: V) -> Option<V::Answer> {
                match self {
                    $($(Self::$family => Some(visitor.visit::<$instances>(self)),)?)+
                    _ => None,
                }
            }
        }
    };
}

list! {
    Queens = "queens", queens::FACTS;
    Puzzle = "puzzle", puzzle::FACTS;
    Tsp = "tsp", tsp::FACTS, tsp::Tsp;
    Sat = "sat", sat::FACTS, sat::Sat;
    MaxCut = "maxcut", quadratic::MAXCUT, quadratic::Quadratic;
    Qubo = "qubo", quadratic::QUBO, quadratic::Quadratic;
    Ising = "ising", quadratic::ISING, quadratic::Quadratic;
}

impl Family {
    /// What messages call its cases.
    pub fn cases(self) -> &'static str {
        self.facts().cases
    }

    /// Whether its files hold instances, rather than boards.
    pub fn has_instances(self) -> bool {
        !matches!(self, Self::Queens | Self::Puzzle)
    }

    /// Whether its cost is to be made as low as it can, rather than brought to 0.
    pub fn is_optimised(self) -> bool {
        self.facts().is_optimised
    }

    /// Whether its records have values that are to be made as high as they can.
    pub fn maximises(self) -> bool {
        self.facts().maximises
    }

    /// A state of that cost as other programs write it, if they have a form that needs no instance.
    pub fn answer(self, state: &[u32], cost: f64) -> Option<String> {
        self.facts().answer.map(|answer| answer(state, cost))
    }

    /// The cases that `gen` writes with these options.
    pub fn generator(self, options: &Label) -> Result<Generator> {
        self.check(options).map_err(Error::Usage)?;
        (self.facts().generator)(options)
    }

    /// Says why one of `options` cannot apply, if one cannot.
    pub(crate) fn check(self, options: &Label) -> Result<(), String> {
        let takes = |family: Self, name: &str| match name {
            "size" | "count" | "seed" => true,
            "start" | "start-from" | "target" => family.has_instances(),
            _ => family.facts().options.contains(&name),
        };
        options.names().find(|name| !takes(self, name)).map_or(Ok(()), |name| {
            let owners = Self::ALL.iter().filter(|family| takes(**family, name));
            Err(format!(
                "--{name} is only for {}",
                crate::text::listed(owners.map(|family| family.cases()))
            ))
        })
    }
}

/// The plain rules of the board that a record names, unless it or its heuristic is a user's own.
pub fn referee(problem: &str, heuristic: &str) -> Option<Box<dyn Referee>> {
    Some(match problem.parse().ok()? {
        Name::Queens(size) => queens::referee(size),
        Name::Puzzle(rules) if heuristic.is_empty() => puzzle::referee(rules, Default::default()),
        Name::Puzzle(rules) => puzzle::referee(rules, heuristic.parse().ok()?),
    })
}
