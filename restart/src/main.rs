//! `restart` climbs from each case, and again from elsewhere when it is stuck.

use std::process::ExitCode;

use foothill_core::cli::{self, Place, Plan, Restarts};
use foothill_core::search::Walk;
use foothill_core::{Count, Error, Positive, Result, variant_options};

variant_options! {
    /// Search each case by hill climbing with restarts, and write one JSON record a run.
    #[argh(example = "gen queens | {command_name} --restarts 7 | report")]
    struct Options {
        /// the most times to climb again (default: until the budget is spent)
        #[argh(option, arg_name = "n")]
        restarts: Option<Count>,
        /// where to climb again: random (a fresh state; default), here (a walk on from the dead end;
        /// default for puzzles), goal (a walk from a puzzle's goal), best (a kick from the best state)
        /// or recent (a kick from a state nearly as good; default for lin-kernighan)
        #[argh(option, arg_name = "place")]
        from: Option<Place>,
        /// the random moves or kicks of that walk (default: 3 for queens, 6 for puzzles, 1 for tours,
        /// 10 for formulas)
        #[argh(option, arg_name = "n")]
        walk: Option<Walk>,
        /// end each climb after this many steps, which a variant that never gets stuck needs
        #[argh(option, arg_name = "n")]
        cutoff: Option<Positive>,
    }
}

fn run(options: Options) -> Result {
    // What is wrong for any problem is refused before the input is waited for.
    let Options { cutoff, restarts, from, walk, .. } = options;
    let (strategy, restarts) = (options.strategy()?, Restarts { cutoff, restarts, from, walk });
    if !strategy.gets_stuck() && cutoff.is_none() {
        let variant = strategy.name();
        return Err(Error::usage(format!(
            "--variant {variant} never gets stuck, so give --cutoff"
        )));
    } else if from == Some(Place::Random) {
        restarts.forbid_walk()?;
    }
    options.solver().run(Plan::Restart(strategy, restarts))
}

fn main() -> ExitCode {
    cli::main("restart", run)
}
