//! `restart` climbs from each case, and again from elsewhere when it is stuck.

use std::fmt::{self, Display};
use std::process::ExitCode;

use foothill_core::cli::{self, Job, Plan, Strategy, VariantName, VariantOptions, forbid};
use foothill_core::problems::Builtin;
use foothill_core::search::{Cutoff, Noise, Origin, Restart, Tenure, Ties, Walk};
use foothill_core::{Count, Error, Positive, Result, Search, keywords, solver_options};

keywords! {
    enum Place {
        Random = "random",
        Here = "here",
        Goal = "goal",
        Best = "best",
        Recent = "recent",
    }
}

solver_options! {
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
        /// steepest (default), first-choice, stochastic or lin-kernighan; with --cutoff also tabu,
        /// min-conflicts, walksat or probsat
        #[argh(option, arg_name = "name")]
        variant: Option<VariantName>,
        /// end each climb after this many steps (default: when it is stuck)
        #[argh(option, arg_name = "n")]
        cutoff: Option<Positive>,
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

const WITH_WALK: &str = "--from here, goal, best and recent";

struct Restarts<'a>(&'a Options, Strategy);

impl Plan for Restarts<'_> {
    fn search<P: Builtin>(&self, job: &Job<P>) -> Result<Box<dyn Search<P>>> {
        let Self(options, strategy) = self;
        let walk = options.walk.unwrap_or(P::WALK);
        let from = match options.from {
            None if options.variant == Some(VariantName::LinKernighan) => Origin::Recent(walk),
            None => P::origin(walk),
            Some(Place::Random) => Origin::Random,
            Some(Place::Here) => Origin::Here(walk),
            Some(Place::Goal) => Origin::Goal(walk),
            Some(Place::Best) => Origin::Best(walk),
            Some(Place::Recent) => Origin::Recent(walk),
        };
        if matches!(from, Origin::Random) {
            forbid(&options.walk, "--walk", WITH_WALK)?;
        }
        let mut climb = strategy.search(job)?;
        if let Some(steps) = options.cutoff {
            climb = Box::new(Cutoff { search: climb, steps });
        }
        Ok(Box::new(Restart { climb, restarts: options.restarts, from }))
    }
}

impl Display for Restarts<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self(options, strategy) = self;
        f.write_str(&strategy.to_string().replacen("hill", "restart", 1))?;
        options.cutoff.map_or(Ok(()), |steps| write!(f, " --cutoff {steps}"))?;
        options.restarts.map_or(Ok(()), |most| write!(f, " --restarts {most}"))?;
        options.from.map_or(Ok(()), |place| write!(f, " --from {place}"))?;
        options.walk.map_or(Ok(()), |walk| write!(f, " --walk {walk}"))
    }
}

fn run(options: Options) -> Result {
    // What is wrong for any problem is refused before the input is waited for.
    let Options { variant, sideways, ties, tenure, noise, .. } = options;
    let strategy = Strategy::new(VariantOptions { variant, sideways, ties, tenure, noise })?;
    if !strategy.gets_stuck() && options.cutoff.is_none() {
        let variant = variant.unwrap_or_default();
        return Err(Error::usage(format!(
            "--variant {variant} never gets stuck, so give --cutoff"
        )));
    } else if options.from == Some(Place::Random) {
        forbid(&options.walk, "--walk", WITH_WALK)?;
    }
    options.solver().run(&Restarts(&options, strategy))
}

fn main() -> ExitCode {
    cli::main("restart", run)
}
