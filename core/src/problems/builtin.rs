//! What the programs need to know of a built-in problem, beyond how to search it.

use super::generate::Generator;
use super::{Options, Referee};
use crate::search::{
    LinKernighan, MinConflicts, Origin, ProbSat, Propose, Schedule, Variant, Walk, WalkSat,
};
use crate::text::Lines;
use crate::{Problem, Result, Search, Totals};

/// A search that suits only some problems.
#[derive(Clone, Copy, Debug)]
pub enum Specialist {
    /// For problems of constraints.
    MinConflicts(MinConflicts),
    /// For tours.
    LinKernighan(LinKernighan),
    /// For formulas.
    WalkSat(WalkSat),
    /// For formulas.
    ProbSat(ProbSat),
}

/// A problem that the programs know.
pub trait Builtin: Problem + 'static {
    /// What `gen` and `--problem` call it.
    const NAME: &str;
    /// What messages call its cases.
    const CASES: &str;
    /// The options of `gen` and of the solvers that apply to it.
    const OPTIONS: &[&str];
    /// Whether its files hold instances, on which each run draws its own start, rather than boards.
    const HAS_INSTANCES: bool = false;
    /// Whether its cost is to be made as low as it can, rather than brought to 0.
    const IS_OPTIMISED: bool = false;
    /// The random moves of a restart's walk.
    const WALK: Walk;

    /// The cases that `gen` writes.
    fn generator(options: &Options) -> Result<Generator>;

    /// The problem that a testcase file or a record calls `name`, if it is one of these.
    fn named(_name: &str, _options: &Options) -> Option<Self> {
        None
    }

    /// Whether a line near the top of a file shows that it holds instances of this problem.
    fn is_telltale(_line: &[u8]) -> bool {
        false
    }

    /// The next instance of such a file, if there is another.
    fn read_instance(_lines: &mut Lines, _options: &Options) -> Result<Option<Self>> {
        Ok(None)
    }

    /// Its plain rules.
    fn referee(self) -> Box<dyn Referee>;

    /// `search`, if it suits this problem.
    fn specialist(_search: Specialist) -> Option<Box<dyn Search<Self>>> {
        None
    }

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

    /// What to tell the user once a whole file has been searched, or one `shard` of it.
    fn advice(&self, _totals: Totals, _shard: bool) -> Option<String> {
        None
    }
}

/// Something to do for one problem of the list, compiled for its type.
pub trait Visitor {
    /// What comes of it.
    type Answer;

    /// Does it, if `P` is the problem that is meant.
    fn visit<P: Builtin>(&mut self) -> Option<Self::Answer>;
}
