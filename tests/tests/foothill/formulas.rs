//! SAT: its files, its cached counts, and the chances of WalkSAT and probSAT.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use foothill_core::random::below;
use foothill_core::sat::Sat;
use foothill_core::search::{Clauses, Noise, ProbSat, WalkSat};
use foothill_core::{
    Budget, Cost, Count, Problem, Run, Search, Seed, Stream, case_stream, check, search_stream,
};
use foothill_tests::Shell;

use crate::{number, refused, survives_any_bytes};

fn read(text: &str) -> Sat {
    Sat::read(text.as_bytes(), "file").unwrap().remove(0)
}

fn dimacs(variables: usize, clauses: &[Vec<i64>]) -> String {
    let line = |clause: &Vec<i64>| {
        clause.iter().map(|literal| format!("{literal} ")).collect::<String>() + "0\n"
    };
    format!("p cnf {variables} {}\n", clauses.len()) + &clauses.iter().map(line).collect::<String>()
}

/// A near state is reached by flips and a far one by a recount. Seeded runs must not see which.
#[test]
fn a_formula_that_is_set_to_a_state_forgets_the_one_before() {
    let fresh = read(&Shell::default().run("gen sat --size 100 --count 1"));
    let (mut used, rng) = (fresh.clone(), &mut case_stream(Seed::MIN, 1));
    used.randomize(rng);
    let seen = |sat: &Sat| {
        let false_clauses = (0..sat.cost() as usize).map(|nth| sat.false_clause(nth).to_vec());
        (false_clauses.collect::<Vec<_>>(), sat.scan().collect::<Vec<_>>())
    };
    for flips in 0..60 {
        let (mut state, mut new) = (used.state().to_vec(), fresh.clone());
        (0..flips).for_each(|_| state[below(rng, 100) as usize] ^= 1);
        let next = below(rng, 100);
        for sat in [&mut used, &mut new] {
            sat.set_state(&state).unwrap();
            sat.apply(sat.nth_move(next));
        }
        assert!(seen(&used) == seen(&new), "after {flips} flips");
    }
}

/// Clauses come in every length, with repeated literals and with both signs of a variable.
#[test]
fn the_cached_counts_equal_a_recount_after_any_flips() {
    for case in 0..40 {
        let (rng, variables) = (&mut case_stream(Seed::MIN, case), 1 + case % 13);
        let mut clause = |_| -> Vec<i64> {
            let length = if case % 3 == 0 { 3 } else { 1 + below(rng, 10) };
            (0..length)
                .map(|_| (1 + below(rng, variables) as i64) * (1 - 2 * below(rng, 2) as i64))
                .collect()
        };
        let clauses: Vec<_> = (0..50).map(&mut clause).collect();
        let is_true = |clause: &[i64], values: &[u32]| {
            clause.iter().any(|&literal| {
                values[literal.unsigned_abs() as usize - 1] == u32::from(literal > 0)
            })
        };
        let mut sat = read(&dimacs(variables as usize, &clauses));
        check(&sat).unwrap();
        sat.randomize(rng);
        for step in 0..100 {
            if step == 50 {
                sat.focus();
            }
            sat.apply(sat.nth_move(below(rng, variables)));
            let now = sat.state();
            let variables_of = |clause: &Vec<i64>| {
                clause.iter().fold(0, |set, literal| set | 1 << (literal.abs() - 1))
            };
            let mut false_ones: Vec<u32> =
                clauses.iter().filter(|clause| !is_true(clause, now)).map(variables_of).collect();
            let listed = |nth| sat.false_clause(nth).iter().map(|flip| 1 << flip.variable()).sum();
            let mut listed: Vec<u32> = (0..sat.cost() as usize).map(listed).collect();
            false_ones.sort_unstable();
            listed.sort_unstable();
            assert_eq!(listed, false_ones);
            for (flip, delta) in sat.scan() {
                let mut then = now.to_vec();
                then[flip.variable()] ^= 1;
                let count = |a, b| {
                    clauses
                        .iter()
                        .filter(|clause| is_true(clause, a) && !is_true(clause, b))
                        .count() as i64
                };
                let (breaks, makes) = (count(now, &then), count(&then, now));
                assert_eq!((sat.breaks(flip).into(), delta), (breaks, breaks - makes));
            }
        }
    }
}

/// Clauses that stay false, with variables whose breaks never change. It counts each one's flips.
#[derive(Clone)]
struct Stubborn<'a> {
    clauses: Vec<Vec<usize>>,
    breaks: &'a [u32],
    flips: &'a [AtomicU64],
}

#[rustfmt::skip]
impl Problem for Stubborn<'_> {
    type Move = usize;

    fn name(&self) -> String { "stubborn".into() }
    fn state(&self) -> &[u32] { &[] }
    fn set_state(&mut self, _: &[u32]) -> Result<(), String> { Ok(()) }
    fn randomize(&mut self, _: &mut Stream) {}
    fn cost(&self) -> Cost { self.clauses.len() as Cost }
    fn neighbours(&self) -> u64 { self.breaks.len() as u64 }
    fn nth_move(&self, n: u64) -> usize { n as usize }
    fn delta(&self, _: usize) -> Cost { 0 }
    fn apply(&mut self, flip: usize) -> usize { self.flips[flip].fetch_add(1, Relaxed); flip }
}

#[rustfmt::skip]
impl Clauses for Stubborn<'_> {
    fn false_clause(&self, nth: usize) -> &[usize] { &self.clauses[nth] }
    fn breaks(&self, flip: usize) -> u32 { self.breaks[flip] }
    fn width(&self) -> usize { self.clauses[0].len() }
}

/// Two clauses of half of `breaks` each are picked evenly, and their variables as `odds` has it.
#[track_caller]
fn flips_by(
    search: &impl for<'a> Search<Stubborn<'a>>,
    breaks: &[u32],
    odds: impl Fn(usize) -> f64,
) {
    const STEPS: u64 = 200_000;
    let flips: Vec<_> = breaks.iter().map(|_| AtomicU64::new(0)).collect();
    let (variables, width): (Vec<_>, _) = ((0..breaks.len()).collect(), breaks.len() / 2);
    let board = Stubborn {
        clauses: variables.chunks(width).map(Vec::from).collect(),
        breaks,
        flips: &flips,
    };
    let budget =
        Budget { max_evals: Some(Count::clamped(STEPS * width as u64)), ..Budget::default() };
    let mut run = Run::new(board.clone()).with_budget(budget);
    assert_eq!(
        run.solve(search, &[], search_stream(Seed::MIN, 1, 1)).unwrap().evals,
        STEPS * width as u64
    );
    for (variable, flips) in flips.iter().enumerate() {
        let total: f64 = board.clauses[variable / width].iter().map(|&other| odds(other)).sum();
        let (expected, found) =
            (STEPS as f64 / 2.0 * odds(variable) / total, flips.load(Relaxed) as f64);
        assert!(
            (found - expected).abs() <= 4.0 * expected.sqrt(),
            "{search}, {breaks:?}: {found} flips of {variable}, not {expected}"
        );
    }
}

#[test]
fn walksat_picks_with_its_stated_chances() {
    let breaks = [0, 2, 0, 1, 3, 1];
    flips_by(&WalkSat::default(), &breaks, |n| [1.0, 0.0, 1.0, 5.0, 2.0, 5.0][n]);
    for (noise, odds) in [(0.0, [1.0, 0.0, 1.0]), (0.3, [0.45, 0.1, 0.45]), (1.0, [1.0; 3])] {
        let noise = Noise::new(noise).unwrap();
        flips_by(
            &WalkSat { noise },
            &breaks,
            |n| if n < 3 { [1.0, 0.0, 1.0][n] } else { odds[n - 3] },
        );
    }
}

#[test]
fn probsat_picks_with_its_stated_chances() {
    for breaks in [[0, 1, 4, 2, 2, 9], [7, 70, 30, 100_000, 200_000, 100_001]] {
        flips_by(&ProbSat, &breaks, |n| (0.9 + f64::from(breaks[n])).powf(-2.06));
    }
    for (width, base) in [(4, 2.85_f64), (5, 3.7), (6, 5.1), (7, 5.4), (12, 5.4)] {
        let breaks: Vec<_> = (0..2 * width).map(|n| n % 3 + n / width * 100_000).collect();
        flips_by(&ProbSat, &breaks, |n| base.powi(-(n as i32 % 3)));
    }
}

#[test]
fn a_hundred_thousand_occurrences_overflow_nothing() {
    let shell = Shell::default();
    let mut clauses = vec![(1..=100_001).collect::<Vec<_>>(), vec![-1]];
    clauses.extend((2..=100_001).map(|variable| vec![1, variable]));
    std::fs::write(shell.file("star"), dimacs(100_001, &clauses)).unwrap();
    let script = "for v in walksat probsat; do hill --variant $v --start ordered --max-steps 300 star; done; anneal --max-evals 9999 star";
    refused(&shell, &format!("({script}) | report --verify --instances star"), "", 0, "3 of 3");
    let mut sat = read(&dimacs(100_001, &clauses));
    sat.set_state(&vec![0; 100_001]).unwrap();
    assert_eq!((sat.cost(), sat.delta(sat.nth_move(0))), (100_001, -100_000));
}

#[test]
fn dimacs_is_read_as_it_is_published() {
    let clean = read("p cnf 3 2\n1 -2 0\n2 3 0\n").fingerprint();
    for text in [
        "c p cnf 9 9\nc\np  cnf 3  2 \n 1\n-2 0\nc x\n\n2\t3 0",
        "\u{feff}p cnf 3 2\r\n1 -2 0 2 3 0\r\n%\r\n0\r\n",
        "p cnf 3 3\n1 -2 1 0 c repeated\n3 -3 2 0\n2 3 0\n",
        "p cnf 3 2\n1 -2 0\n2 3\n",
    ] {
        assert_eq!(read(text).fingerprint(), clean, "{text}");
    }
    assert_ne!(read("p cnf 3 2\n1 0\n-2 2 3 0\n").fingerprint(), clean);
    assert_eq!(Sat::read(&b"p cnf 1 1\n1 0c next\np cnf 1 1\n-1 0"[..], "file").unwrap().len(), 2);
    assert!(!read("p cnf 2 2\n1 2 0\n0\n").solvable());
}

#[test]
fn each_mistake_in_a_formula_is_named_with_its_line() {
    let messages = [
        "c nothing\n",
        "1 2 0\n",
        "p cnf 2\n",
        "p cnf 2 1\n1 2 0\n-1 0\n",
        "p cnf 2 3\n1 2 0\n",
        "p cnf 2 3\n1 2 0\n-1",
        "p cnf 2 1\n1 3 0\n",
        "p cnf 2 1\n1 2x 0\n",
        "p cnf 2 1\n1 - 0\n",
        "p cnf 2 1\n1 99999999999999999999999 0\n",
        "p cnf 2 1\n1 0\n%\n2 0\n",
        "p wcnf 2 1 9\n4 1 2 0\n",
        "p cnf 4000000000 1\n1 0\n",
        "p cnf 1 4000000000\n1 0\n",
        "\x1f\u{8b}",
    ]
    .map(|text| {
        let bytes: Vec<_> = text.chars().map(|c| c as u8).collect();
        format!("{text:?}\n    {}\n", Sat::read(&bytes[..], "file").unwrap_err())
    });
    insta::assert_snapshot!(messages.concat());
}

#[test]
fn a_weighted_formula_with_no_header_is_refused_by_name() {
    refused(&Shell::default(), "hill", "c new\nh 1 2 0\n3 1 0\n", 1, "weighted");
}

#[test]
fn no_bytes_make_the_reader_or_a_search_panic() {
    let samples =
        ["c x\np cnf 4 3\n1 -2 0\n2 3 -4 0\n-1 0\n%\n0\n", "p cnf 1 2\n1 0\n-1 0\np cnf 0 0\n"];
    survives_any_bytes(&samples, |bytes| {
        for sat in Sat::read(bytes, "file")?.into_iter().filter(|sat| sat.size() < 1000) {
            let (start, max_steps) = (vec![0; sat.size()], Some(Count::clamped(9)));
            let mut run = Run::new(sat).with_budget(Budget { max_steps, ..Budget::default() });
            run.solve(&WalkSat::default(), &start, search_stream(Seed::MIN, 1, 1))?;
        }
        Ok(())
    });
}

#[test]
fn the_searches_solve_what_can_be_solved_and_end_on_the_rest() {
    let shell = Shell::default();
    shell.run("gen sat --size 60 --clauses 200 --count 20 > easy; gen sat --size 12 --clauses 200 --count 2 > none");
    for program in [
        "hill --variant walksat",
        "hill --variant probsat",
        "anneal",
        "restart --variant tabu --tenure 0 --cutoff 300",
    ] {
        assert_eq!(
            shell.rows(&format!("{program} easy"), "--verify --instances easy")[0]["rate"],
            1.0,
            "{program}"
        );
        let row = &shell.rows(&format!("{program} none"), "--verify --instances none")[0];
        assert!(row["rate"] == 0.0 && number(row, "cost_best") > 0.0, "{program}");
    }
}
