//! `restart` climbs from each case, and again from elsewhere when it is stuck.

use std::process::ExitCode;

use foothill_core::cli::{self, Job, Plan, Strategy, forbid};
use foothill_core::problems::Builtin;
use foothill_core::search::{Origin, Restart, Ties, Variant, Walk};
use foothill_core::{Count, Result, Search, keywords, solver_options};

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
    fn strategy(&self) -> Result<Strategy> {
        let name = self.variant.unwrap_or_default().word().parse()?;
        Strategy::new(name, self.sideways, self.ties, None)
    }

    fn forbid_walk(&self) -> Result {
        forbid(&self.walk, "--walk", "--from here and --from goal")
    }
}

impl Plan for Options {
    fn search<P: Builtin>(&self, job: &Job<P>) -> Result<Box<dyn Search<P>>> {
        let walk = self.walk.unwrap_or(P::WALK);
        let from = match self.from {
            None => P::origin(walk),
            Some(Place::Random) => Origin::Random,
            Some(Place::Here) => Origin::Here(walk),
            Some(Place::Goal) => Origin::Goal(walk),
        };
        if matches!(from, Origin::Random) {
            self.forbid_walk()?;
        }
        Ok(Box::new(Restart {
            climb: self.strategy()?.search(job)?,
            restarts: self.restarts,
            from,
        }))
    }
}

fn run(options: Options) -> Result {
    // What is wrong for any problem is refused before the input is waited for.
    options.strategy()?;
    if options.from == Some(Place::Random) {
        options.forbid_walk()?;
    }
    options.solver().run(&options)
}

fn main() -> ExitCode {
    cli::main("restart", run)
}
