//! What the programs need to know of a built-in problem, beyond how to search it.

use super::generate::Generator;
use super::{Family, Options, Referee, Start};
use crate::search::{Origin, Propose, Schedule, Variant, Walk};
use crate::text::Lines;
use crate::{Label, Problem, Result, Totals};

/// What is known of a [`Family`] before there is any case of it.
#[derive(Clone, Copy)]
pub(super) struct Facts {
    /// What messages call its cases.
    pub cases: &'static str,
    /// The options of `gen` and of the solvers that apply to it, beside those of every problem.
    pub options: &'static [&'static str],
    /// The cases that `gen` writes with these options.
    pub generator: fn(&Label) -> Result<Generator>,
    /// Whether a line near the top of a file shows that it holds instances of this problem.
    pub is_telltale: fn(&[u8]) -> bool,
    /// Whether it suggests so, though boards could have such a title or header too.
    pub is_clue: fn(&[u8]) -> bool,
    pub is_optimised: bool,
    pub maximises: bool,
    /// What `report --best` prints for a state and its cost, if it has a form that needs no instance.
    pub answer: Option<fn(&[u32], f64) -> String>,
}

impl Facts {
    pub const fn new(
        cases: &'static str,
        options: &'static [&'static str],
        generator: fn(&Label) -> Result<Generator>,
    ) -> Self {
        Self {
            cases,
            options,
            generator,
            is_telltale: |_| false,
            is_clue: |_| false,
            is_optimised: false,
            maximises: false,
            answer: None,
        }
    }
}

/// A problem that the programs know.
pub trait Builtin: Problem + 'static {
    /// The random moves of a restart's walk.
    const WALK: Walk;
    /// Whether some of its instances start elsewhere than at random, unless told otherwise.
    const CHOOSES_START: bool = false;

    /// The default annealing schedule, unless it is to be fitted to each instance.
    fn schedule(&self, _propose: Propose) -> Option<Result<Schedule>> {
        None
    }

    /// Where restarts begin by default.
    fn origin(_walk: Walk) -> Origin {
        Origin::Random
    }

    /// The largest size at which a climb ends within a minute or so, with what the size counts and
    /// the command to use above it.
    fn size_limit(&self, _climb: Variant) -> Option<(usize, &str, &str)> {
        None
    }
}

/// A problem whose files hold boards, each of which is a start.
pub trait Boards: Builtin {
    /// What to tell the user once a whole file has been searched, or one `shard` of it.
    fn advice(&self, _totals: &Totals, _shard: bool) -> Option<String> {
        None
    }
}

/// A problem whose files hold instances, on which each run draws its own start.
pub trait Instances: Builtin {
    /// The next instance of a file, if there is another.
    fn read(lines: &mut Lines, family: Family, options: &Options) -> Result<Option<Self>>;

    /// The state that `--start ordered` or `--start greedy` means, if the problem has such a one.
    fn built(&self, start: Start) -> Option<Vec<u32>>;

    /// The state that a record [shows](Problem::shown) as this.
    fn unshown(&self, shown: &[u32]) -> Result<Vec<u32>, String> {
        Ok(shown.into())
    }

    /// The state in a file of the kind that [`Referee::answer`] writes, as a record would show it.
    fn read_answer(&self, lines: &mut Lines) -> Result<Vec<u32>> {
        Err(lines.fault("expected records"))
    }

    /// Its plain rules.
    fn referee(self) -> Box<dyn Referee>;
}

/// Something to do for the instances of a family, compiled for their type.
pub(crate) trait Visitor {
    type Answer;

    fn visit<P: Instances>(self, family: Family) -> Self::Answer;
}
