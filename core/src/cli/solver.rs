//! What `hill`, `restart` and `anneal` share: their common options, and the way from a file to records.

use std::io::{self, IsTerminal};

use super::{Stdout, Text, forbid, inputs, note};
use crate::puzzle::{Heuristic, Puzzle};
use crate::queens::Queens;
use crate::search::{Climb, Ties, Variant};
use crate::testcase::{CaseFile, Hints};
use crate::{Batch, Budget, Builtin, Count, Error, Result, Search, Shard};

/// Defines a solver's `Options`: its own fields, then those of every solver, which `solver()` gathers.
///
/// argh cannot flatten one struct into another, so they are emitted here.
#[macro_export]
macro_rules! solver_options {
    ($(#[$($meta:tt)*])* struct Options { $($own:tt)* }) => {
        #[derive(argh::FromArgs)]
        #[argh(help_triggers("-h", "--help"))]
        $(#[$($meta)*])*
        struct Options {
            $($own)*
            /// puzzle cost: manhattan (default), misplaced or blend
            #[argh(option, arg_name = "name")]
            heuristic: Option<$crate::puzzle::Heuristic>,
            /// selects the random numbers (default 0)
            #[argh(option, arg_name = "n")]
            seed: Option<$crate::Seed>,
            /// search each case this many times (default 1)
            #[argh(option, arg_name = "n")]
            runs: Option<$crate::Runs>,
            /// the most evals for a run (default: no limit if the search ends by itself, else at
            /// least 2000000, growing with the problem)
            #[argh(option, arg_name = "n")]
            max_evals: Option<$crate::Count>,
            /// the most moves for a run (default: no limit)
            #[argh(option, arg_name = "n")]
            max_steps: Option<$crate::Count>,
            /// the most seconds for a run (default: no limit)
            #[argh(option, arg_name = "seconds")]
            time_limit: Option<$crate::Seconds>,
            /// add each run's time, as ns
            #[argh(switch)]
            time: bool,
            /// add each run's moves, as path
            #[argh(switch)]
            path: bool,
            /// the records' input (default: the file's name)
            #[argh(option, arg_name = "name")]
            label: Option<$crate::cli::Text>,
            /// threads to use, which changes no result (default: all cores)
            #[argh(option, arg_name = "n")]
            threads: Option<$crate::Threads>,
            /// search only cases K, K+N, K+2N and so on (default 1/1)
            #[argh(option, arg_name = "K/N")]
            shard: Option<$crate::Shard>,
            /// queens or puzzle (default: told from the file)
            #[argh(option, arg_name = "name")]
            problem: Option<$crate::Kind>,
            /// the number of queens, or a puzzle's side or RxC (default: told from the file)
            #[argh(option)]
            size: Option<$crate::Size>,
            /// puzzle goal: blank-last (default), blank-first, spiral, or a list such as
            /// 1,2,3,4,5,6,0,7,8. Check which your file means, as it seldom says: the optimal cost of
            /// 724506831 is 20 for blank-last and 26 for blank-first
            #[argh(option)]
            goal: Option<$crate::puzzle::Goal>,
            /// whether queens' rows count from 0 or 1 (default: told from the file)
            #[argh(option, arg_name = "0|1")]
            rows_from: Option<$crate::testcase::FirstRow>,
            /// print the version
            #[argh(switch, long = "version")]
            _version: bool,
            /// testcase files; - or none for standard input
            #[argh(positional, arg_name = "file")]
            files: Vec<$crate::cli::Text>,
        }

        impl Options {
            fn solver(&self) -> $crate::cli::Solver {
                $crate::cli::Solver {
                    files: self.files.clone(),
                    label: self.label.clone(),
                    heuristic: self.heuristic,
                    hints: $crate::testcase::Hints {
                        kind: self.problem,
                        size: self.size,
                        goal: self.goal.clone(),
                        rows_from: self.rows_from,
                    },
                    batch: $crate::Batch {
                        seed: self.seed.unwrap_or_default(),
                        runs: self.runs,
                        budget: $crate::Budget {
                            max_evals: self.max_evals,
                            max_steps: self.max_steps,
                            time_limit: self.time_limit,
                        },
                        time: self.time,
                        path: self.path,
                        threads: self.threads.unwrap_or_else($crate::Threads::all_cores),
                        shard: self.shard.unwrap_or($crate::Shard::WHOLE),
                        ..Default::default()
                    },
                }
            }
        }
    };
}

/// The climb that `hill`'s or `restart`'s options describe.
pub fn climb(variant: Variant, sideways: Option<Count>, ties: Option<Ties>) -> Result<Climb> {
    let sideways = sideways.unwrap_or_default();
    if variant != Variant::Steepest && sideways.get() == 0 {
        forbid(
            &ties,
            "--ties",
            &format!("a choice among best neighbours, which {variant} makes only with --sideways"),
        )?;
    }
    Ok(Climb { variant, sideways, ties: ties.unwrap_or_default() })
}

/// The options of every solver.
pub struct Solver {
    /// The testcase files.
    pub files: Vec<Text>,
    /// The records' `input`, if not each file's name.
    pub label: Option<Text>,
    /// The puzzle's cost.
    pub heuristic: Option<Heuristic>,
    /// What the user says of the files.
    pub hints: Hints,
    /// How to search their cases.
    pub batch: Batch,
}

impl Solver {
    /// Opens each file in turn, and leaves it to `solve` to choose the search for its problem.
    pub fn for_each_file(self, solve: impl Fn(Job) -> Result) -> Result {
        // Records that scroll past show progress well enough, and would tear a bar.
        let progress = !io::stdout().is_terminal();
        for input in
            inputs(&self.files, "a file of cases, or cases from a pipe, as from `gen queens`")?
        {
            let input = input?;
            let file =
                CaseFile::open(input.reader, &input.name, &self.hints)?.with_length(input.length);
            file.notes().iter().for_each(note);
            let label = self.label.clone().map_or(input.label, |label| label.0);
            let batch = Batch { input: label, progress, ..self.batch.clone() };
            if let Builtin::Queens(_) = file.problem() {
                forbid(
                    &self.heuristic,
                    "--heuristic",
                    &format!("puzzles, and {} reads as queens", input.name),
                )?;
            }
            solve(Job {
                file,
                name: input.name,
                batch,
                heuristic: self.heuristic.unwrap_or_default(),
            })?;
        }
        Ok(())
    }
}

/// One open file, waiting for a search.
pub struct Job {
    file: CaseFile<'static>,
    name: String,
    batch: Batch,
    heuristic: Heuristic,
}

impl Job {
    /// The problem that the file holds.
    pub fn problem(&self) -> &Builtin {
        self.file.problem()
    }

    /// The cost function, if the problem is a puzzle.
    pub fn heuristic(&self) -> Heuristic {
        self.heuristic
    }

    /// Refuses more than `most_queens`, on which the search would take hours, unless the user has
    /// given it a budget.
    pub fn up_to(self, most_queens: usize) -> Result<Self> {
        let Budget { max_evals, max_steps, time_limit } = self.batch.budget;
        let has_budget = max_evals.or(max_steps).is_some() || time_limit.is_some();
        if has_budget || self.problem().numbers() <= most_queens {
            return Ok(self);
        }
        Err(Error::usage(format!(
            "this search is too slow for over {most_queens} queens, and {} has {}; use `hill --variant min-conflicts`, \
             or give --max-evals, --max-steps or --time-limit",
            self.name,
            self.problem().numbers()
        )))
    }

    /// Searches every case. The problem's type is chosen here, once a file.
    pub fn run(self, search: &(impl Search<Queens> + Search<Puzzle>)) -> Result {
        let Builtin::Puzzle(rules) = self.problem().clone() else { return self.run_queens(search) };
        let puzzle = Puzzle::new(rules.clone(), self.heuristic);
        let totals = self.batch.solve_file(&puzzle, search, self.file, Stdout::guarded())?;
        if totals.records > 0 && !totals.any_solvable {
            let (name, goal, other) = (self.name, rules.goal(), rules.opposite_goal());
            let part = if self.batch.shard == Shard::WHOLE { "" } else { " of this shard" };
            note(format!(
                "{name}: no case{part} can reach the goal {goal}, but each can reach --goal {other}"
            ));
        }
        Ok(())
    }

    /// Searches every case with a search that is only for queens.
    pub fn run_queens(self, search: &impl Search<Queens>) -> Result {
        let &Builtin::Queens(size) = self.problem() else {
            return Err(Error::usage(format!(
                "`{search}` is only for queens, and {} reads as puzzles",
                self.name
            )));
        };
        self.batch.solve_file(&Queens::new(size), search, self.file, Stdout::guarded()).map(drop)
    }
}
