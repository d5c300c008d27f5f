//! `gen` writes cases for the solvers.

use std::process::ExitCode;

use argh::FromArgs;
use foothill_core::cli::{self, Stdout, forbid};
use foothill_core::generate::{Generator, Mix, Moves};
use foothill_core::puzzle::{Goal, Rules, Shape};
use foothill_core::queens::{self, Placement};
use foothill_core::{Builtin, Count, Error, Kind, Result, Seed, Size, Threads};

/// Write N-queens or sliding-puzzle cases, one a line. A smaller --count gives the first cases of a
/// larger one.
#[derive(FromArgs)]
#[argh(
    help_triggers("-h", "--help"),
    example = "{command_name} puzzle --depth 1..20 --count 4000 > puzzles.txt"
)]
struct Options {
    /// queens or puzzle
    #[argh(positional)]
    problem: Kind,
    /// the number of queens (default 8), or a puzzle's side or RxC (default 3)
    #[argh(option)]
    size: Option<Size>,
    /// the number of cases (default 100000)
    #[argh(option, arg_name = "n")]
    count: Option<Count>,
    /// selects the random numbers (default 0)
    #[argh(option, arg_name = "n")]
    seed: Option<Seed>,
    /// write every solvable state once, up to a billion
    #[argh(switch)]
    all: bool,
    /// queens: uniform (default), permutation (on distinct rows) or greedy (with few conflicts)
    #[argh(option)]
    method: Option<Placement>,
    /// puzzle: blank-last (default), blank-first, spiral, or a list such as 1,2,3,4,5,6,0,7,8. The
    /// optimal cost of 724506831 is 20 for blank-last and 26 for blank-first
    #[argh(option)]
    goal: Option<Goal>,
    /// puzzle: K random moves from the goal, or a uniform A..B of them (default: any solvable board)
    #[argh(option, arg_name = "K|A..B")]
    walk: Option<Moves>,
    /// puzzle of up to 9 cells: boards of optimal cost D, or of each of A..B in turn
    #[argh(option, arg_name = "D|A..B")]
    depth: Option<Moves>,
    /// threads to use, which changes no case (default: all cores)
    #[argh(option, arg_name = "n")]
    threads: Option<Threads>,
    /// print the version
    #[argh(switch, long = "version")]
    _version: bool,
}

impl Options {
    fn problem(&self) -> Result<Builtin> {
        if self.problem == Kind::Queens {
            forbid(&self.goal, "--goal", "puzzles")?;
            forbid(&self.walk, "--walk", "puzzles")?;
            forbid(&self.depth, "--depth", "puzzles")?;
            return self.size.map_or(queens::Size::new(8), Size::queens).map(Builtin::Queens);
        }
        forbid(&self.method, "--method", "queens")?;
        let goal = self.goal.clone().unwrap_or_default();
        let shape = match (self.size, &goal) {
            (Some(size), _) => size.shape()?,
            (None, Goal::Tiles(tiles)) => Shape::square(tiles.len()).unwrap_or_default(),
            (None, _) => Shape::default(),
        };
        Rules::new(shape, &goal).map(Builtin::Puzzle)
    }

    fn generator(&self) -> Result<Generator> {
        let problem = self.problem()?;
        if self.all {
            let whose = "random cases, not --all";
            forbid(&self.count, "--count", whose)?;
            forbid(&self.seed, "--seed", whose)?;
            forbid(&self.method, "--method", whose)?;
            forbid(&self.walk, "--walk", whose)?;
            forbid(&self.depth, "--depth", whose)?;
            return Generator::all(problem);
        }
        let (count, seed) =
            (self.count.unwrap_or(Count::clamped(100_000)), self.seed.unwrap_or_default());
        let mix = match (self.walk, self.depth) {
            (None, None) => Mix::Uniform,
            (Some(moves), None) => Mix::Walk(moves),
            (None, Some(moves)) => Mix::Depth(moves),
            (Some(_), Some(_)) => return Err(Error::usage("give --walk or --depth, not both")),
        };
        match problem {
            Builtin::Queens(size) => {
                Ok(Generator::queens(size, self.method.unwrap_or_default(), count, seed))
            }
            Builtin::Puzzle(rules) => Generator::puzzles(rules, mix, count, seed),
        }
    }
}

fn main() -> ExitCode {
    cli::main("gen", |options: Options| {
        options
            .generator()?
            .write(options.threads.unwrap_or_else(Threads::all_cores), Stdout::guarded())
    })
}
