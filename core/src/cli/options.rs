//! The options that `hill`, `restart` and `anneal` share.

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
            /// selects the random numbers (default 0)
            #[argh(option, arg_name = "n")]
            seed: Option<$crate::Seed>,
            /// search each case this many times (default 1)
            #[argh(option, arg_name = "n")]
            runs: Option<$crate::Runs>,
            /// the most evals for a run (default: no limit if the search ends by itself, else a
            /// number that grows with the problem)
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
            /// add how each run's best cost fell, as trace
            #[argh(switch)]
            trace: bool,
            /// the records' input (default: the file's name)
            #[argh(option, arg_name = "name")]
            label: Option<$crate::cli::Text>,
            /// threads to use, which changes no result (default: all cores)
            #[argh(option, arg_name = "n")]
            threads: Option<$crate::Threads>,
            /// do only the Kth of every N cases, or of every N runs on instances (default 1/1)
            #[argh(option, arg_name = "K/N")]
            shard: Option<$crate::Shard>,
            /// queens, puzzle, tsp, sat, maxcut, qubo or ising (default: told from the file, if it says)
            #[argh(option, arg_name = "name")]
            problem: Option<$crate::problems::Family>,
            /// a shell command that is the problem, in place of a file: it describes itself on its first
            /// line, and then answers each state with a number
            #[argh(option, arg_name = "command")]
            exec: Option<$crate::cli::Text>,
            /// instances: start each run from the best state in this file of records or .tour file
            #[argh(option, arg_name = "file")]
            start_from: Option<$crate::cli::Text>,
            /// instances: where each run starts: random (default), ordered, or for tours greedy (default
            /// above 5000 cities)
            #[argh(option, arg_name = "name")]
            start: Option<$crate::problems::Start>,
            /// instances: stop a run at this cost or value, or as in 1% that near the best known (default: a known optimum, or no false clause)
            #[argh(option, arg_name = "cost")]
            target: Option<$crate::Target>,
            /// tours: near (default; moves that join near cities) or 2-opt (every pair of edges)
            #[argh(option, arg_name = "name")]
            moves: Option<$crate::tsp::Neighbourhood>,
            /// tours: round (default), from-first (a path from the first stop), first-to-last, or open
            #[argh(option, arg_name = "name")]
            route: Option<$crate::tsp::Route>,
            /// stops: plane, or sphere for latitudes and longitudes (default: told from the header)
            #[argh(option, arg_name = "name")]
            distance: Option<$crate::tsp::Distance>,
            /// stops: the two columns of coordinates, by name or by position from 1
            #[argh(option, arg_name = "A,B")]
            columns: Option<$crate::tsp::Columns>,
            /// puzzles: the cost: manhattan (default), misplaced or blend
            #[argh(option, arg_name = "name")]
            heuristic: Option<$crate::puzzle::Heuristic>,
            /// the number of queens, or a puzzle's side or RxC (default: told from the file)
            #[argh(option)]
            size: Option<$crate::testcase::Size>,
            /// puzzles: the goal: blank-last (default), blank-first, spiral, last-board (the file's), or
            /// a list such as 1,2,3,4,5,6,0,7,8. Check which your file means, as it seldom says:
            /// 724506831 takes 20 moves to blank-last and 26 to blank-first
            #[argh(option)]
            goal: Option<$crate::testcase::GoalOption>,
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
                    options: $crate::problems::Options {
                        is_for_answers: false,
                        heuristic: self.heuristic,
                        moves: self.moves,
                        reading: $crate::tsp::Reading {
                            route: self.route,
                            distance: self.distance,
                            columns: self.columns.clone(),
                        },
                    },
                    start: self.start,
                    start_from: self.start_from.clone(),
                    exec: self.exec.clone(),
                    family: self.problem,
                    hints: $crate::testcase::Hints {
                        kind: self.problem.and_then(|family| family.word().parse().ok()),
                        size: self.size,
                        goal: self.goal.clone().and_then(|goal| goal.0),
                        goal_is_last_board: self.goal.as_ref().is_some_and(|goal| goal.0.is_none()),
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
                        target: self.target,
                        time: self.time,
                        path: self.path,
                        trace: self.trace,
                        threads: self.threads.unwrap_or_else($crate::Threads::all_cores),
                        shard: self.shard.unwrap_or($crate::Shard::WHOLE),
                        ..Default::default()
                    },
                }
            }
        }
    };
}

/// The same with the options of the variants first, which `strategy()` gathers.
#[macro_export]
macro_rules! variant_options {
    ($(#[$($meta:tt)*])* struct Options { $($own:tt)* }) => {
        $crate::solver_options! {
            $(#[$($meta)*])*
            struct Options {
                /// steepest (default), first-choice, stochastic, tabu, beam, genetic or late-acceptance; or,
                /// at any size, min-conflicts for queens, lin-kernighan for tours, and walksat or probsat for formulas
                #[argh(option, arg_name = "name")]
                variant: Option<$crate::cli::VariantName>,
                /// where no neighbour is better, take an equal one, up to this many in a row (default 0)
                #[argh(option, arg_name = "n")]
                sideways: Option<$crate::Count>,
                /// which of equally good best neighbours: random (default) or first
                #[argh(option, arg_name = "rule")]
                ties: Option<$crate::search::Ties>,
                /// tabu: for how many steps undoing a move is forbidden, or a range A..B to draw from
                /// (default: 10 on boards, else fitted)
                #[argh(option, arg_name = "n")]
                tenure: Option<$crate::search::Tenure>,
                /// beam and genetic: the number of states (default: 10 for beam, else fitted)
                #[argh(option, arg_name = "k")]
                population: Option<$crate::search::Population>,
                /// genetic: the chance that a child makes a random move (default: fitted)
                #[argh(option, arg_name = "p")]
                mutation: Option<$crate::search::Mutation>,
                /// genetic: one-point (default) or uniform; permutations and tours use order crossover
                #[argh(option, arg_name = "rule")]
                crossover: Option<$crate::search::Crossover>,
                /// late-acceptance: how many proposals it looks back (default: fitted to the budget)
                #[argh(option, arg_name = "n")]
                history: Option<$crate::search::History>,
                /// walksat: the chance of a random flip (default 0.5)
                #[argh(option, arg_name = "p")]
                noise: Option<$crate::search::Noise>,
                $($own)*
            }
        }

        impl Options {
            fn strategy(&self) -> $crate::Result<$crate::cli::Strategy> {
                $crate::cli::Strategy::new($crate::cli::VariantOptions {
                    variant: self.variant,
                    sideways: self.sideways,
                    ties: self.ties,
                    tenure: self.tenure,
                    noise: self.noise,
                    population: self.population,
                    mutation: self.mutation,
                    crossover: self.crossover,
                    history: self.history,
                })
            }
        }
    };
}
