//! `hill` climbs from each case.

use std::process::ExitCode;

use foothill_core::cli::{self, Strategy, VariantName, VariantOptions};
use foothill_core::search::{Noise, Tenure, Ties};
use foothill_core::{Count, solver_options};

solver_options! {
    /// Search each case by hill climbing, and write one JSON record a run.
    #[argh(example = "gen queens | {command_name} --sideways 100 | report")]
    struct Options {
        /// steepest (default), first-choice, stochastic or tabu; or, at any size, min-conflicts for
        /// queens, lin-kernighan for tours, and walksat or probsat for formulas
        #[argh(option, arg_name = "name")]
        variant: Option<VariantName>,
        /// where no neighbour is better, take an equal one, up to this many in a row (default 0)
        #[argh(option, arg_name = "n")]
        sideways: Option<Count>,
        /// which of equally good best neighbours: random (default) or first
        #[argh(option, arg_name = "rule")]
        ties: Option<Ties>,
        /// tabu: for how many steps undoing a move is forbidden (default 10)
        #[argh(option, arg_name = "n")]
        tenure: Option<Tenure>,
        /// walksat: the chance of a random flip (default 0.5)
        #[argh(option, arg_name = "p")]
        noise: Option<Noise>,
    }
}

fn main() -> ExitCode {
    cli::main("hill", |options: Options| {
        let Options { variant, sideways, ties, tenure, noise, .. } = options;
        options.solver().run(&Strategy::new(VariantOptions {
            variant,
            sideways,
            ties,
            tenure,
            noise,
        })?)
    })
}
