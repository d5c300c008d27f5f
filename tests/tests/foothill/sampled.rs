//! Seeded samples against expected values that were computed or sampled apart from foothill.

use foothill_tests::Shell;

use crate::{near, number};

/// The share solved is within four standard errors, its own and the reference's, and each mean within 3%.
#[track_caller]
fn solves(script: &str, rate: f64, error: f64, means: &[(&str, f64)]) {
    let row = &Shell::default().rows(script, "")[0];
    near(
        row,
        "rate",
        rate,
        4.0 * (rate * (1.0 - rate) / number(row, "runs") + error * error).sqrt(),
    );
    for &(key, mean) in means {
        near(row, key, mean, 0.03 * mean);
    }
}

fn anneal(start: f64, factor: f64, hold: u32, end: f64) -> String {
    format!("anneal --start-temp {start} --factor {factor} --hold {hold} --end-temp {end}")
}

#[test]
fn climbs_on_queens() {
    for (variant, rate, solved, failed, evals) in [
        ("steepest", 0.140_325, 4.0746, 3.0603, 1621.2),
        ("first-choice", 0.136_419, 5.9220, 4.7491, 689.8),
        ("stochastic", 0.137_779, 5.3638, 4.2481, 2139.6),
    ] {
        let means =
            [("steps_solved", solved), ("steps_failed", failed), ("evals_per_solution", evals)];
        solves(&format!("gen queens --count 200000 | hill --variant {variant}"), rate, 0.0, &means);
    }
}

#[test]
fn climbs_on_the_puzzle() {
    for (variant, rate, evals) in [("steepest", 0.397_056, 19.5), ("first-choice", 0.404_075, 13.6)]
    {
        let script =
            format!("gen puzzle --walk 0..49 | hill --heuristic blend --variant {variant}");
        solves(&script, rate, 0.0, &[("evals_per_solution", evals)]);
        solves(
            &format!("gen puzzle --all | hill --variant {variant}"),
            0.003_103,
            0.0,
            &[("steps_failed", 1.9437)],
        );
    }
}

#[test]
fn sideways_moves() {
    solves(
        "gen queens | hill --sideways 100",
        0.9433,
        0.0002,
        &[("steps_solved", 19.0), ("steps_failed", 62.2)],
    );
}

#[test]
fn restarts_are_independent_climbs() {
    solves(
        "gen queens | restart --restarts 7 --variant first-choice",
        1.0 - (1.0 - 0.136_419_f64).powi(8),
        0.0,
        &[],
    );
}

#[test]
fn annealing_is_metropolis() {
    solves(
        &format!("gen queens | {}", anneal(2.0, 0.8, 50, 0.1)),
        0.4936,
        0.0009,
        &[("evals_solved", 471.5)],
    );
    solves(
        &format!("gen puzzle --count 30000 | {}", anneal(3.0, 0.9, 200, 0.5)),
        0.4803,
        0.0016,
        &[("evals_solved", 1897.0)],
    );
}

#[test]
fn the_other_proposals_and_linear_cooling() {
    solves(
        &format!("gen queens --count 5000 | {} --propose best", anneal(50.0, 0.8, 300, 1e-9)),
        0.9798,
        0.0014,
        &[],
    );
    solves(
        &format!("gen puzzle --count 30000 | {} --propose ordered", anneal(10.0, 0.8, 300, 1e-9)),
        0.0096,
        0.0003,
        &[],
    );
    solves(
        "gen queens --count 500 | anneal --start-temp 100000 --decrement 1 --hold 1 --end-temp 1",
        0.427,
        0.011,
        &[],
    );
}

#[test]
fn the_defaults_solve_cheaply() {
    for (problem, program, share, evals) in [
        ("queens", "anneal", 0.999, 900.0),
        ("puzzle", "anneal", 0.995, 4500.0),
        ("queens", "restart", 1.0, 1700.0),
        ("puzzle", "restart", 1.0, 2500.0),
    ] {
        let row =
            &Shell::default().rows(&format!("gen {problem} --count 20000 | {program}"), "")[0];
        assert!(
            number(row, "rate") >= share && number(row, "evals_per_solution") <= evals,
            "{row}"
        );
    }
}

#[test]
fn the_defaults_solve_larger_boards() {
    for script in [
        "gen queens --size 100 --count 10 | anneal",
        "gen queens --size 1000 --count 1 | anneal",
        "gen puzzle --size 4 --count 50 | anneal --path",
        "gen puzzle --size 4 --count 5 | anneal --heuristic blend",
        "gen puzzle --size 5 --count 10 | anneal",
        "gen queens --size 20 --count 50 | restart",
        "gen queens --size 3000 --count 1 | hill --variant tabu",
        "gen puzzle --size 3x4 --count 50 | restart --path",
        "gen queens --size 50000 --count 1 | hill --variant min-conflicts --path",
        "gen queens --size 300000 --count 1 --method greedy | hill --variant min-conflicts",
    ] {
        assert_eq!(Shell::default().rows(script, "--verify")[0]["rate"], 1.0, "{script}");
    }
}
