//! `anneal` searches each case by simulated annealing.

use std::process::ExitCode;

use foothill_core::cli::{self, Annealing, Plan, forbid};
use foothill_core::search::{
    Cooling, Decrement, Factor, PartialSchedule, Population, Propose, Temperature, Ties,
};
use foothill_core::{Error, Positive, Result, keywords, solver_options};

keywords! {
    enum Proposal {
        Random = "random",
        Sweep = "sweep",
        Best = "best",
        Ordered = "ordered",
    }
}

solver_options! {
    /// Search each case by simulated annealing, and write one JSON record a run. Whatever is left
    /// out of the schedule follows from the size of a board, or is fitted to an instance and the budget.
    /// The records spell it out.
    #[argh(example = "gen puzzle | {command_name} --start-temp 3 --factor 0.9 | report")]
    struct Options {
        /// the first temperature (default: 0.36 for 8-queens, 1.1 for the 8-puzzle)
        #[argh(option, arg_name = "t")]
        start_temp: Option<Temperature>,
        /// run while the temperature is at least this (default: 0.12 for 8-queens, 0.7 for the 8-puzzle)
        #[argh(option, arg_name = "t")]
        end_temp: Option<Temperature>,
        /// proposals at each temperature (default: 150 for 8-queens, 1300 for the 8-puzzle)
        #[argh(option, arg_name = "n")]
        hold: Option<Positive>,
        /// cool by this factor; 1 keeps the temperature constant (default 0.99 for queens and puzzles)
        #[argh(option, arg_name = "f")]
        factor: Option<Factor>,
        /// cool by this amount, instead of by a factor
        #[argh(option, arg_name = "d")]
        decrement: Option<Decrement>,
        /// which neighbour to consider: random (default) or sweep (each in turn; default for maxcut, qubo
        /// and ising); or, to repeat a published experiment, best or ordered (from the first, until one
        /// is taken). Ordered solves almost nothing, and so does best on puzzles
        #[argh(option, arg_name = "rule")]
        propose: Option<Proposal>,
        /// with --propose best, which of equally good neighbours: random (default) or first
        #[argh(option, arg_name = "rule")]
        ties: Option<Ties>,
        /// anneal so many copies side by side, of which the better replace the worse (default 1)
        #[argh(option, arg_name = "k")]
        population: Option<Population>,
    }
}

fn run(options: Options) -> Result {
    let cooling = match (options.factor, options.decrement) {
        (Some(_), Some(_)) => return Err(Error::usage("give --factor or --decrement, not both")),
        (factor, decrement) => factor.map(Cooling::Geometric).or(decrement.map(Cooling::Linear)),
    };
    let given = PartialSchedule {
        start: options.start_temp,
        end: options.end_temp,
        hold: options.hold,
        cooling,
    };
    given.check()?;
    if options.propose != Some(Proposal::Best) {
        forbid(&options.ties, "--ties", "--propose best")?;
    }
    let propose = options.propose.map(|proposal| match proposal {
        Proposal::Sweep => Propose::Sweep,
        Proposal::Random => Propose::Random,
        Proposal::Best => Propose::Best(options.ties.unwrap_or_default()),
        Proposal::Ordered => Propose::Ordered,
    });
    let population = options.population.unwrap_or_default();
    options.solver().run(Plan::Anneal(Annealing { schedule: given, propose, population }))
}

fn main() -> ExitCode {
    cli::main("anneal", run)
}
