//! Seeded property tests of the problems, the run and the runner, through the public interface.

use std::fmt::{self, Display};
use std::sync::mpsc;
use std::time::Duration;

use foothill_core::puzzle::{Goal, Heuristic, Puzzle, Rules};
use foothill_core::queens::{Queens, Size};
use foothill_core::random::{Draw, below};
use foothill_core::search::*;
use foothill_core::*;

fn rng(case: u64) -> Stream {
    case_stream(Seed::MIN, case)
}

fn queens() -> impl Iterator<Item = Queens> {
    [4, 5, 7, 8, 9, 20, 33, 70, 300].into_iter().map(|size| Queens::new(Size::clamped(size)))
}

fn puzzles() -> impl Iterator<Item = Puzzle> {
    let shapes = [
        ("2", Goal::BlankLast),
        ("3", Goal::Spiral),
        ("2x5", Goal::BlankFirst),
        ("4", Goal::BlankLast),
        ("5", Goal::Spiral),
        ("12", Goal::BlankLast),
    ];
    let rules = shapes.map(|(shape, goal)| Rules::new(shape.parse().unwrap(), &goal).unwrap());
    let steep = Puzzle::with_penalty(Rules::default(), "steep", |_, cell, home| {
        20 * u8::from(cell != home)
    });
    let heuristics = |rules: Rules| {
        [Heuristic::Manhattan, Heuristic::Misplaced, Heuristic::Blend]
            .map(|cost| Puzzle::new(rules.clone(), cost))
    };
    rules.into_iter().flat_map(heuristics).chain([steep])
}

#[test]
fn a_change_of_cost_equals_a_recount_and_each_kernel_the_plain_way() {
    queens().for_each(|board| check(&board).unwrap());
    puzzles().for_each(|board| check(&board).unwrap());
}

/// A problem with nothing but the required methods of another, and so with none of its kernels.
#[derive(Clone)]
struct Bare<P>(P);

impl<P: Problem> Problem for Bare<P> {
    type Move = P::Move;

    fn name(&self) -> String {
        "bare".into()
    }
    fn state(&self) -> &[u32] {
        self.0.state()
    }
    fn set_state(&mut self, state: &[u32]) -> Result<(), String> {
        self.0.set_state(state)
    }
    fn randomize(&mut self, rng: &mut Stream) {
        self.0.randomize(rng);
    }
    fn cost(&self) -> Cost {
        self.0.cost()
    }
    fn neighbours(&self) -> u64 {
        self.0.neighbours()
    }
    fn nth_move(&self, n: u64) -> P::Move {
        self.0.nth_move(n)
    }
    fn delta(&self, mv: P::Move) -> Cost {
        self.0.delta(mv)
    }
    fn apply(&mut self, mv: P::Move) -> P::Move {
        self.0.apply(mv)
    }
}

/// Runs `search` with and without a path, which takes annealing on and off its packed board, and
/// checks that the path ends at the best state along it.
fn replays<P: Problem>(board: &P, search: &impl Search<P>) -> Vec<String> {
    let mut board = board.clone();
    let case = |case| {
        board.randomize(&mut rng(case));
        let limit = |most| Some(Count::clamped(below(&mut rng(case + 100), most)));
        let budget = Budget {
            max_evals: limit(20_000 + 5 * board.neighbours()),
            max_steps: limit(3000),
            time_limit: None,
        };
        let [mut bare, mut traced] =
            [false, true].map(|path| Run::new(board.clone()).with_budget(budget).with_path(path));
        let [bare, mut traced] = [&mut bare, &mut traced]
            .map(|run| run.solve(search, board.state(), rng(case)).unwrap());
        let (path, what) = (traced.path.take(), format!("{search} on {}", board.name()));
        let summary = |found: &Found<P::Move>| {
            format!("{:?}", (found.outcome, found.steps, found.evals, found.cost, found.state))
        };
        assert_eq!(summary(&bare), summary(&traced), "{what}");
        assert!(
            bare.evals <= budget.max_evals.unwrap().get()
                && bare.steps <= budget.max_steps.unwrap().get(),
            "{what}"
        );
        assert!(path.is_some() || bare.restarts > 0, "{what}");
        for &mv in path.unwrap_or_default() {
            assert!(board.cost() > bare.cost, "{what}");
            board.apply(mv);
        }
        assert!(path.is_none() || board.state() == bare.state, "{what}");
        board.set_state(bare.state).unwrap();
        assert_eq!(
            (board.cost(), bare.cost == 0),
            (bare.cost, bare.outcome == Outcome::Solved),
            "{what}"
        );
        summary(&bare)
    };
    (1..=4).map(case).collect()
}

fn every_search_replays<P: Problem>(board: &P) -> Vec<Vec<String>> {
    let climbs = [Variant::Steepest, Variant::FirstChoice, Variant::Stochastic]
        .map(|variant| Climb { variant, sideways: Count::clamped(5), ..Climb::default() });
    let restarts = [Origin::Random, Origin::Here(Walk::clamped(7))].map(|from| Restart {
        climb: climbs[0],
        restarts: None,
        from,
    });
    let anneals = [0.1, 0.6, 4.0, 1000.0].into_iter().flat_map(|start| {
        let schedule = Schedule::geometric(start, start / 4.0, 333, 0.9).unwrap();
        [Propose::Random, Propose::Best(Ties::Random), Propose::Ordered]
            .map(|propose| Anneal { schedule, propose })
    });
    let mut found: Vec<_> = climbs.iter().map(|search| replays(board, search)).collect();
    found.extend(restarts.iter().map(|search| replays(board, search)));
    found.extend(anneals.map(|search| replays(board, &search)));
    found.push(replays(
        board,
        &Tabu { tenure: foothill_core::search::Tenure::clamped(10), ..Tabu::default() },
    ));
    found
}

#[test]
fn every_path_on_queens_replays_and_the_kernels_change_nothing() {
    for board in queens() {
        assert_eq!(
            every_search_replays(&board),
            every_search_replays(&Bare(board.clone())),
            "{}",
            board.name()
        );
        replays(&board, &MinConflicts::default());
    }
}

#[test]
fn every_path_on_the_puzzle_replays() {
    for board in puzzles() {
        every_search_replays(&board);
    }
}

#[test]
fn random_puzzles_and_their_moves_are_uniform() {
    let mut board = Puzzle::new(
        Rules::new("2x3".parse().unwrap(), &Goal::Spiral).unwrap(),
        Heuristic::Manhattan,
    );
    let (mut seen, rng) = (std::collections::HashMap::<_, f64>::new(), &mut rng(1));
    for _ in 0..168_000 {
        board.randomize(rng);
        let mv = board.random_move(&mut Draw::new(rng, board.neighbours()));
        *seen.entry((board.state().to_vec(), mv, board.neighbours())).or_default() += 1.0;
    }
    let expected = |neighbours: u64| 168_000.0 / 360.0 / neighbours as f64;
    let chi_square: f64 = seen
        .iter()
        .map(|((.., moves), count)| (count - expected(*moves)).powi(2) / expected(*moves))
        .sum();
    assert_eq!(seen.len(), 840);
    assert!(chi_square < 972.0, "{chi_square} is past the 99.9th percentile");
}

#[test]
fn no_counter_overflows_when_all_queens_share_a_row() {
    let mut board = Queens::new(Size::clamped(200_000));
    board.set_state(&vec![7; 200_000]).unwrap();
    assert_eq!((board.cost(), board.delta(board.nth_move(0))), (19_999_900_000, -199_998));
}

#[test]
fn schedules_run_down_to_their_end() {
    let temperatures = |schedule: Schedule| {
        schedule.temperatures().map(|t| format!("{t:.3}")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        temperatures(Schedule::geometric(1.0, 0.001, 1, 0.1).unwrap()),
        "1.000 0.100 0.010 0.001"
    );
    assert_eq!(temperatures(Schedule::geometric(2.0, 0.6, 1, 0.5).unwrap()), "2.000 1.000");
    let linear = Cooling::Linear(Decrement::new(0.1).unwrap());
    let schedule = Schedule::new(
        Temperature::new(0.3).unwrap(),
        Temperature::new(0.0).unwrap(),
        Positive::MIN,
        linear,
    )
    .unwrap();
    assert_eq!(temperatures(schedule), "0.300 0.200 0.100 0.000");
    let [start, end] = [100.3, 100.299].map(|t| Temperature::new(t).unwrap());
    let close =
        Schedule::new(start, end, Positive::MIN, Cooling::Linear(Decrement::new(0.001).unwrap()));
    assert_eq!(temperatures(close.unwrap()), "100.300 100.299");
    assert_eq!(Schedule::geometric(1.0, 1.0, 1, 1.0).unwrap().proposals(), None);
    assert_eq!(Schedule::geometric(1.0, 0.0, 1, 0.5).unwrap().proposals(), None);
}

#[test]
fn a_partial_schedule_cools_unless_it_is_prevented() {
    let default = Schedule::geometric(0.36, 0.12, 150, 0.99).unwrap();
    let temperatures =
        [None, Some(1e-9), Some(0.12), Some(0.121), Some(0.36), Some(7.0), Some(1e6)]
            .map(|t| t.map(|t| Temperature::new(t).unwrap()));
    let (factor, decrement) = (
        |f| Some(Cooling::Geometric(Factor::new(f).unwrap())),
        |d| Some(Cooling::Linear(Decrement::new(d).unwrap())),
    );
    for (start, end) in
        temperatures.into_iter().flat_map(|start| temperatures.map(|end| (start, end)))
    {
        for cooling in [None, factor(0.01), factor(0.999), decrement(0.1), decrement(5.0)] {
            let given = PartialSchedule { start, end, hold: None, cooling };
            let prevented = match (start, end, cooling) {
                (Some(start), Some(end), _) => start <= end || cooling.is_some(),
                (Some(start), _, Some(Cooling::Linear(step))) => start.get() < step.get(),
                _ => false,
            };
            assert!(
                prevented || given.complete(default).unwrap().temperatures().take(2).count() == 2,
                "{given:?}"
            );
        }
    }
}

/// Stays in the case whose queens are all on row 1 until it is let go.
struct Gate(std::sync::Mutex<mpsc::Receiver<()>>);

impl Display for Gate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("gate")
    }
}

impl Search<Queens> for Gate {
    fn search(&self, run: &mut Run<Queens>) -> Flow<Outcome> {
        if run.board().state() == [1; 4] {
            self.0.lock().unwrap().recv_timeout(Duration::from_secs(60)).expect("the gate opens");
        }
        Ok(Outcome::Stuck)
    }
}

/// The slow case lies deep in a span of quick ones, and ends only once the last case has been read.
#[test]
fn a_slow_case_holds_up_no_other_thread() {
    let (open, gate) = mpsc::channel();
    let cases = (1..=20_000).map(move |case| {
        if case == 20_000 {
            open.send(()).unwrap();
        }
        vec![if case == 9_000 { 1 } else { 2 }; 4]
    });
    let (batch, mut records) =
        (Batch { threads: Threads::clamped(2), ..Batch::default() }, Vec::new());
    batch.solve(&Queens::new(Size::MIN), &Gate(gate.into()), cases, &mut records).unwrap();
    let numbers = serde_json::Deserializer::from_slice(&records)
        .into_iter::<serde_json::Value>()
        .map(|record| record.unwrap()["case"].as_u64());
    assert!(numbers.eq((1..=20_000).map(Some)));
}

#[test]
fn output_that_waits_for_a_slow_job_is_bounded() {
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
    let (started, mut most_ahead, mut written) = (&AtomicU64::new(0), 0, 0);
    let new_worker = |_| {
        |(): &(), job, output: &mut Vec<u8>| {
            started.fetch_add(1, SeqCst);
            std::thread::sleep(Duration::from_millis(if job == 0 { 500 } else { 1 }));
            output.resize(4 << 20, 0);
            Ok(())
        }
    };
    let sink = |output: &[u8]| {
        most_ahead = most_ahead.max(started.load(SeqCst) - written);
        written += (output.len() >> 22) as u64;
        Ok(())
    };
    pipeline::run(Threads::clamped(3), [Ok(((), 100))].into_iter(), new_worker, sink, |_| {})
        .unwrap();
    assert!(written == 100 && most_ahead <= 16, "{most_ahead} jobs of 4 MB were in flight");
}

#[test]
fn the_library_refuses_what_is_not_a_state() {
    let mut run = Run::new(Puzzle::new(Rules::default(), Heuristic::Blend));
    for start in [&[][..], &[1; 9], &[0, 1, 2, 3, 4, 5, 6, 7, u32::MAX]] {
        std::assert_matches!(run.solve(&Climb::default(), start, rng(1)), Err(Error::Input(_)));
    }
    let cases = [vec![1; 4], vec![1, 2, 3, 0]];
    let error =
        Batch::default().solve(&Queens::new(Size::MIN), &Climb::default(), cases, std::io::sink());
    assert_eq!(error.unwrap_err().to_string(), "case 2: row 0 is off a board of 4 queens");
}
