//! Times the library's calls on one thread, with no files or processes.

use std::time::Instant;

use foothill_core::generate::Generator;
use foothill_core::problems::{Builtin, Family};
use foothill_core::puzzle::{Goal, Heuristic, Mix, Puzzle, Rules, Shape};
use foothill_core::quadratic::{Form, Quadratic};
use foothill_core::queens::{Placement, Queens, Size};
use foothill_core::sat::{self, Sat};
use foothill_core::search::{
    Anneal, Beam, Climb, FittedAnneal, Genetic, History, LateAcceptance, LinKernighan,
    MinConflicts, Origin, Population, PopulationAnneal, ProbSat, Propose, Restart, Tabu, Variant,
};
use foothill_core::tsp::{self, Spread, Tsp};
use foothill_core::{
    Batch, Budget, Count, Label, Result, Run, Search, Seed, Threads, case_stream, search_stream,
};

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
        let (problem, cases) =
            (format!("{} ({})", self.board.name(), self.board.size()), self.starts.len() as f64);
        println!(
            "| {problem} | {name} | {:.2} | {:.0} | {:.0} |",
            alone / evals as f64,
            alone / cases,
            batch / cases
        );
        Ok(())
    }

    fn time_all(&self, anneal: Anneal) -> Result {
        for variant in [Variant::Steepest, Variant::FirstChoice, Variant::Stochastic] {
            self.time(variant.word(), &Climb { variant, ..Climb::default() })?;
        }
        self.time("tabu", &Tabu::default())?;
        self.time(
            "restart",
            &Restart { climb: Climb::default(), restarts: None, from: P::origin(P::WALK) },
        )?;
        self.time("beam", &Beam::default())?;
        self.time("late acceptance", &LateAcceptance { history: Some(History::clamped(20)) })?;
        if self.board.genome().is_some() {
            // A child takes time in proportion to its size.
            let size = self.board.size() as u64;
            let max_evals =
                self.budget.max_evals.map(|evals| Count::clamped((evals.get() / size).max(1_000)));
            let brief = Self {
                board: self.board.clone(),
                starts: self.starts.clone(),
                budget: Budget { max_evals, ..self.budget },
            };
            brief.time("genetic", &Genetic::default())?;
        }
        self.time("32 copies", &PopulationAnneal { anneal, population: Population::clamped(32) })?;
        self.time("anneal", &anneal)
    }

    fn default_anneal(&self) -> Result<Anneal> {
        let propose = Propose::Random;
        Ok(Anneal { schedule: self.board.schedule(propose).unwrap()?, propose })
    }
}

/// Times every general search, and the problem's own, on a generated instance.
fn instance<P: Builtin>(
    cases: Generator,
    read: impl Fn(Vec<u8>) -> Result<Vec<P>>,
    own: &impl Search<P>,
) -> Result {
    let mut text = Vec::new();
    cases.write(Threads::MIN, &mut text)?;
    let mut board = read(text)?.remove(0);
    let start = |case| {
        board.randomize(&mut case_stream(Seed::MIN, case));
        board.state().to_vec()
    };
    let starts = (1..=4).map(start).collect();
    let budget = Budget { max_evals: Some(Count::clamped(2_000_000)), ..Budget::default() };
    let work = Work { board, starts, budget };
    // Whatever it sets up once is not timed.
    own.fit(&work.board, budget)?;
    work.time(&own.to_string(), own)?;
    work.time_all(FittedAnneal::default().fitted_to(&work.board, budget)?)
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
            work.time_all(work.default_anneal()?)?;
        }
        work.time("min-conflicts", &MinConflicts::default())?;
    }
    for side in [3, 4, 5] {
        let rules = Rules::new(Shape::new(side, side)?, &Goal::default())?;
        let cases =
            Generator::puzzles(rules.clone(), Mix::Uniform, Count::new(20_000)?, Seed::MIN)?;
        let work = Work::new(Puzzle::new(rules, Heuristic::Manhattan), cases, Some(4_000));
        work.time_all(work.default_anneal()?)?;
    }
    for size in [50, 1000, 20_000] {
        let (one, seed) = (Count::clamped(1), Seed::MIN);
        let iterated =
            Restart { climb: LinKernighan, restarts: None, from: Origin::Recent(Tsp::WALK) };
        instance(
            Generator::tours(tsp::Size::new(size)?, Spread::Uniform, one, seed),
            |text| Tsp::read(&text[..], "tour"),
            &iterated,
        )?;
        let (clauses, width) = (Count::new(5 * size)?, sat::Width::new(3)?);
        instance(
            Generator::formulas(sat::Size::new(size)?, clauses, width, one, seed)?,
            |text| Sat::read(&text[..], "formula"),
            &ProbSat,
        )?;
        let anneal = FittedAnneal { propose: Propose::Sweep, ..FittedAnneal::default() };
        instance(
            Family::MaxCut.generator(&Label::default().with("size", size).with("count", 1))?,
            |text| Quadratic::read(&text[..], "graph", Form::MaxCut),
            &PopulationAnneal { anneal, population: Population::clamped(32) },
        )?;
    }
    Ok(())
}
