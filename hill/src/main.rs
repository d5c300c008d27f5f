//! `hill` climbs from each case.

use std::process::ExitCode;

use foothill_core::cli::{self, forbid};
use foothill_core::search::{MinConflicts, Tabu, Tenure, Ties, Variant};
use foothill_core::{Count, Error, Result, defaults, keywords, solver_options};

keywords! {
    enum Strategy {
        Steepest = "steepest",
        FirstChoice = "first-choice",
        Stochastic = "stochastic",
        MinConflicts = "min-conflicts",
        Tabu = "tabu",
    }
}

solver_options! {
    /// Search each case by hill climbing, and write one JSON record a run.
    #[argh(example = "gen queens | {command_name} --sideways 100 | report")]
    struct Options {
        /// steepest (default), first-choice, stochastic, tabu, or min-conflicts, which is for queens
        /// and suits any number of them
        #[argh(option, arg_name = "name", default = "Strategy::Steepest")]
        variant: Strategy,
        /// where no neighbour is better, take an equal one, up to this many in a row (default 0)
        #[argh(option, arg_name = "n")]
        sideways: Option<Count>,
        /// which of equally good best neighbours: random (default) or first
        #[argh(option, arg_name = "rule")]
        ties: Option<Ties>,
        /// tabu: for how many steps a square that was left is forbidden (default 10)
        #[argh(option, arg_name = "n")]
        tenure: Option<Tenure>,
    }
}

fn run(options: Options) -> Result {
    let (solver, ties) = (options.solver(), options.ties.unwrap_or_default());
    if options.variant != Strategy::Tabu {
        forbid(&options.tenure, "--tenure", "--variant tabu")?;
    }
    let variant = match options.variant {
        Strategy::Steepest => Variant::Steepest,
        Strategy::FirstChoice => Variant::FirstChoice,
        Strategy::Stochastic => Variant::Stochastic,
        Strategy::Tabu | Strategy::MinConflicts if options.sideways.is_some() => {
            return Err(Error::usage("--sideways is only for the variants that get stuck"));
        }
        Strategy::Tabu => {
            let tabu = Tabu { tenure: options.tenure.unwrap_or(Tabu::default().tenure), ties };
            return solver.for_each_file(|job| {
                job.up_to(defaults::most_queens(Variant::Steepest))?.run(&tabu)
            });
        }
        Strategy::MinConflicts => {
            return solver.for_each_file(|job| job.run_queens(&MinConflicts { ties }));
        }
    };
    let climb = cli::climb(variant, options.sideways, options.ties)?;
    solver.for_each_file(|job| job.up_to(defaults::most_queens(variant))?.run(&climb))
}

fn main() -> ExitCode {
    cli::main("hill", run)
}
