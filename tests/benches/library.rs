//! Times the library's calls on one thread, with no files or processes.

use std::time::Instant;

use foothill_core::generate::Generator;
use foothill_core::problems::Builtin;
use foothill_core::puzzle::{Goal, Heuristic, Mix, Puzzle, Rules, Shape};
use foothill_core::queens::{Placement, Queens, Size};
use foothill_core::search::{Anneal, Climb, MinConflicts, Propose, Restart, Tabu, Variant};
use foothill_core::{Batch, Budget, Count, Result, Run, Search, Seed, Threads, search_stream};

struct Work<P> {
    board: P,
    starts: Vec<Vec<u32>>,
    budget: Budget,
}

impl<P: Builtin> Work<P> {
    fn new(board: P, cases: Generator, max_evals: Option<u64>) -> Self {
        let budget = Budget { max_evals: max_evals.map(Count::clamped), ..Budget::default() };
        Self { board, starts: cases.states().collect(), budget }
    }

    fn time(&self, name: &str, search: &impl Search<P>) -> Result {
        let (mut run, mut evals) = (Run::new(self.board.clone()).with_budget(self.budget), 0);
        let started = Instant::now();
        for (case, start) in (1..).zip(&self.starts) {
            evals += run.solve(search, start, search_stream(Seed::MIN, case, 1))?.evals;
        }
        let alone = started.elapsed();

        let batch = Batch { budget: self.budget, threads: Threads::MIN, ..Batch::default() };
        let started = Instant::now();
        batch.solve(&self.board, search, self.starts.iter().cloned(), std::io::sink())?;
        let [alone, batch] = [alone, started.elapsed()].map(|time| time.as_nanos() as f64);
        let (problem, cases) = (self.board.name(), self.starts.len() as f64);
        println!(
            "| {problem} | {name} | {:.2} | {:.0} | {:.0} |",
            alone / evals as f64,
            alone / cases,
            batch / cases
        );
        Ok(())
    }

    fn time_all(&self) -> Result {
        for variant in [Variant::Steepest, Variant::FirstChoice, Variant::Stochastic] {
            self.time(variant.word(), &Climb { variant, ..Climb::default() })?;
        }
        self.time("tabu", &Tabu::default())?;
        self.time(
            "restart",
            &Restart { climb: Climb::default(), restarts: None, from: P::origin(P::WALK) },
        )?;
        self.time(
            "anneal",
            &Anneal { schedule: self.board.schedule(Propose::Random)?, propose: Propose::Random },
        )
    }
}

fn main() -> Result {
    println!(
        "\nThe library\n\n| problem | search | `Run`, ns an eval | `Run`, ns a case | `Batch`, ns a case |\n|---|---|--:|--:|--:|"
    );
    for (size, count, budget) in [
        (8, 50_000, Some(20_000)),
        (30, 2_000, Some(100_000)),
        (1000, 4, Some(50_000_000)),
        (1_000_000, 2, None),
    ] {
        let size = Size::new(size)?;
        let work = Work::new(
            Queens::new(size),
            Generator::queens(size, Placement::Uniform, Count::new(count)?, Seed::MIN),
            budget,
        );
        if budget.is_some() {
            work.time_all()?;
        }
        work.time("min-conflicts", &MinConflicts::default())?;
    }
    for side in [3, 4, 5] {
        let rules = Rules::new(Shape::new(side, side)?, &Goal::default())?;
        let cases =
            Generator::puzzles(rules.clone(), Mix::Uniform, Count::new(20_000)?, Seed::MIN)?;
        let work = Work::new(Puzzle::new(rules, Heuristic::Manhattan), cases, Some(4_000));
        work.time_all()?;
    }
    Ok(())
}
