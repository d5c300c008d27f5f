//! `gen` writes cases for the solvers.

use std::process::ExitCode;

use argh::FromArgs;
use foothill_core::cli::{self, Stdout};
use foothill_core::problems::Family;
use foothill_core::{Label, Threads};

/// Write random cases: queens boards or puzzles one a line, tours as TSPLIB, formulas as DIMACS, or
/// graphs and quadratic models. A smaller --count gives the first cases of a larger one.
#[derive(FromArgs)]
#[argh(
    help_triggers("-h", "--help"),
    example = "{command_name} puzzle --depth 1..20 --count 4000 > puzzles.txt"
)]
struct Options {
    /// queens, puzzle, tsp, sat, maxcut, qubo or ising
    #[argh(positional)]
    problem: Family,
    /// the number of queens (default 8), cities, vertices or variables (default 100), or a puzzle's side or RxC
    /// (default 3)
    #[argh(option)]
    size: Option<String>,
    /// the number of cases (default 100000 boards, or 10 of anything else)
    #[argh(option, arg_name = "n")]
    count: Option<String>,
    /// selects the random numbers (default 0)
    #[argh(option, arg_name = "n")]
    seed: Option<String>,
    /// queens and puzzle: write every solvable state once, up to a billion
    #[argh(switch)]
    all: bool,
    /// queens: uniform (default), permutation (on distinct rows) or greedy (with few conflicts);
    /// tsp: uniform (default) or clustered; sat: uniform (default) or planted (with a solution);
    /// maxcut, qubo and ising: uniform (default) or torus (a grid with weights of 1 and -1)
    #[argh(option)]
    method: Option<String>,
    /// puzzle: blank-last (default), blank-first, spiral, or a list such as 1,2,3,4,5,6,0,7,8
    #[argh(option)]
    goal: Option<String>,
    /// puzzle: K random moves from the goal, or a uniform A..B of them (default: any solvable board)
    #[argh(option, arg_name = "K|A..B")]
    walk: Option<String>,
    /// puzzle of up to 9 cells: boards whose fewest moves are D, or each of A..B in turn
    #[argh(option, arg_name = "D|A..B")]
    depth: Option<String>,
    /// sat: the number of clauses (default: 4 for each variable)
    #[argh(option, arg_name = "n")]
    clauses: Option<String>,
    /// sat: the literals in a clause (default 3)
    #[argh(option, arg_name = "n")]
    width: Option<String>,
    /// maxcut, qubo and ising: the number of edges (default: 3 for each vertex)
    #[argh(option, arg_name = "n")]
    edges: Option<String>,
    /// threads to use, which changes no case (default: all cores)
    #[argh(option, arg_name = "n")]
    threads: Option<Threads>,
    /// print the version
    #[argh(switch, long = "version")]
    _version: bool,
}

fn main() -> ExitCode {
    cli::main("gen", |options: Options| {
        // What a size or a method may be depends on the problem, so that parses them.
        let given = Label::default()
            .maybe("size", options.size)
            .maybe("count", options.count)
            .maybe("seed", options.seed)
            .maybe("all", options.all.then_some(""))
            .maybe("method", options.method)
            .maybe("goal", options.goal)
            .maybe("walk", options.walk)
            .maybe("depth", options.depth)
            .maybe("clauses", options.clauses)
            .maybe("width", options.width)
            .maybe("edges", options.edges);
        let threads = options.threads.unwrap_or_else(Threads::all_cores);
        options.problem.generator(&given)?.write(threads, Stdout::guarded())
    })
}
