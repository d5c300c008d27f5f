//! `restart` climbs from each case, and again from elsewhere when it is stuck.

use std::process::ExitCode;

use foothill_core::cli::{self, forbid};
use foothill_core::search::{Origin, Restart, Ties, Variant, Walk};
use foothill_core::{Builtin, Count, Result, defaults, keywords, solver_options};

keywords! {
    enum Place {
        Random = "random",
        Here = "here",
        Goal = "goal",
    }
}

solver_options! {
    /// Search each case by hill climbing with restarts, and write one JSON record a run.
    #[argh(example = "gen queens | {command_name} --restarts 7 | report")]
    struct Options {
        /// the most times to climb again (default: until the budget is spent)
        #[argh(option, arg_name = "n")]
        restarts: Option<Count>,
        /// where to climb again: random (a fresh state; default for queens), here (a walk on from
        /// the dead end; default for puzzles) or goal (puzzles: a walk from the goal)
        #[argh(option, arg_name = "place")]
        from: Option<Place>,
        /// the random moves of that walk (default: 6 for puzzles, 3 for queens)
        #[argh(option, arg_name = "n")]
        walk: Option<Walk>,
        /// steepest (default), first-choice or stochastic
        #[argh(option, arg_name = "name")]
        variant: Option<Variant>,
        /// where no neighbour is better, take an equal one, up to this many in a row (default 0)
        #[argh(option, arg_name = "n")]
        sideways: Option<Count>,
        /// which of equally good best neighbours: random (default) or first
        #[argh(option, arg_name = "rule")]
        ties: Option<Ties>,
    }
}

impl Options {
    fn origin(&self, problem: &Builtin) -> Result<Origin> {
        let walk = self.walk.unwrap_or(defaults::walk(problem));
        // By default a puzzle restarts nearby, so that its path stays legal.
        match (self.from, problem) {
            (Some(Place::Random), _) | (None, Builtin::Queens(_)) => self.random_origin(),
            (Some(Place::Here), _) | (None, Builtin::Puzzle(_)) => Ok(Origin::Here(walk)),
            (Some(Place::Goal), _) => Ok(Origin::Goal(walk)),
        }
    }

    fn random_origin(&self) -> Result<Origin> {
        forbid(&self.walk, "--walk", "--from here and --from goal").map(|()| Origin::Random)
    }
}

fn run(options: Options) -> Result {
    let climb = cli::climb(options.variant.unwrap_or_default(), options.sideways, options.ties)?;
    // What is wrong for any problem is refused before the input is waited for.
    if options.from == Some(Place::Random) {
        options.random_origin()?;
    }
    options.solver().for_each_file(|job| {
        let restart =
            Restart { climb, restarts: options.restarts, from: options.origin(job.problem())? };
        job.up_to(defaults::most_queens(climb.variant))?.run(&restart)
    })
}

fn main() -> ExitCode {
    cli::main("restart", run)
}
