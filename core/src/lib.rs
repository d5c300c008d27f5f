//! Local search that is fast, exactly counted and repeatable: hill climbing, restarts, tabu search and
//! simulated annealing, on N-queens, sliding puzzles, the travelling salesman, SAT or a [`Problem`] of
//! your own. Min-conflicts, Lin-Kernighan, WalkSAT and probSAT each suit one of them.
//!
//! A [`Run`] searches one case:
//!
//! ```
//! use foothill_core::queens::{Queens, Size};
//! use foothill_core::search::{Anneal, Propose, Schedule};
//! use foothill_core::{Outcome, Run, Seed, search_stream};
//!
//! let schedule = Schedule::geometric(0.4, 0.1, 500, 0.99)?;
//! let anneal = Anneal { schedule, propose: Propose::Random };
//!
//! let mut run = Run::new(Queens::new(Size::new(8)?));
//! let found = run.solve(&anneal, &[1; 8], search_stream(Seed::new(7)?, 1, 1))?;
//!
//! assert_eq!((found.start_cost, found.cost), (28, 0));
//! assert_eq!(found.outcome, Outcome::Solved);
//! println!("{:?} after {} evals", found.state, found.evals);
//! # Ok::<(), foothill_core::Error>(())
//! ```
//!
//! A [`Batch`] searches many on every core, and writes the records that the `report` program reads:
//!
//! ```
//! use foothill_core::puzzle::{Heuristic, Puzzle, Rules};
//! use foothill_core::{Batch, search::Climb};
//!
//! let puzzle = Puzzle::new(Rules::default(), Heuristic::Manhattan);
//! let cases = [vec![1, 2, 3, 4, 5, 6, 0, 7, 8], vec![7, 2, 4, 5, 0, 6, 8, 3, 1]];
//! let mut records = Vec::new();
//! Batch::default().solve(&puzzle, &Climb::default(), cases, &mut records)?;
//!
//! assert!(String::from_utf8_lossy(&records).contains(r#""case":1,"outcome":"solved","steps":2"#));
//! # Ok::<(), foothill_core::Error>(())
//! ```
//!
//! To add a problem, implement [`Problem`], as `examples/colouring.rs` and `examples/knapsack.rs` do,
//! and test it with [`check`]. To add an algorithm, implement [`Search`].

mod batch;
#[cfg(feature = "cli")]
pub mod cli;
mod deadline;
mod error;
mod label;
mod problem;
#[cfg_attr(not(feature = "cli"), doc(hidden))]
pub mod problems;
pub mod random;
mod run;
pub mod search;
mod setting;
#[cfg_attr(not(feature = "cli"), doc(hidden))]
pub mod text;

#[cfg(feature = "cli")]
pub use batch::pipeline;
pub use batch::{Batch, BestRun, Runs, Shard, Target, Totals, record};
pub use deadline::Deadline;
pub use error::{Error, Result};
pub use label::Label;
pub use problem::{About, Cost, Genome, Problem, best_of, check, stretch, sweep};
#[doc(inline)]
pub use problems::{generate, puzzle, quadratic, queens, sat, testcase, tsp};
pub use random::{Stream, case_stream, search_stream};
pub use run::{Budget, Flow, Found, Improvement, MAX_PATH, Outcome, Run, Search, Seconds};
pub use setting::{Bounded, Count, MAX_EXACT, Positive, Seed, Threads};
