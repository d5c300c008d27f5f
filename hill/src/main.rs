//! `hill` climbs from each case.

use std::process::ExitCode;

use foothill_core::cli::{self, Plan};
use foothill_core::variant_options;

variant_options! {
    /// Search each case by hill climbing, and write one JSON record a run.
    #[argh(example = "gen queens | {command_name} --sideways 100 | report")]
    struct Options {}
}

fn main() -> ExitCode {
    cli::main("hill", |options: Options| options.solver().run(Plan::Hill(options.strategy()?)))
}
