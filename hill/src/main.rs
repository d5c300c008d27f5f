//! `hill` climbs from each case.

use std::process::ExitCode;

use foothill_core::cli::{self, Strategy, VariantName};
use foothill_core::search::{Tenure, Ties};
use foothill_core::{Count, solver_options};

solver_options! {
    /// Search each case by hill climbing, and write one JSON record a run.
    #[argh(example = "gen queens | {command_name} --sideways 100 | report")]
    struct Options {
        /// steepest (default), first-choice, stochastic, tabu, or min-conflicts, which is for queens
        /// and suits any number of them
        #[argh(option, arg_name = "name", default = "VariantName::Steepest")]
        variant: VariantName,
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

fn main() -> ExitCode {
    cli::main("hill", |options: Options| {
        let Options { variant, sideways, ties, tenure, .. } = options;
        options.solver().run(&Strategy::new(variant, sideways, ties, tenure)?)
    })
}
