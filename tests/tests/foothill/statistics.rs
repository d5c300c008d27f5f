//! Report's figures against hand calculations, and its intervals against a simulation.

use std::fmt::Write;

use foothill_core::random::below;
use foothill_core::{Seed, case_stream};
use foothill_tests::Shell;
use serde_json::{Value, json};

use crate::{near, number};

/// A record of a made-up problem. It takes as many steps as evals, and ten times as many ns.
fn record(algorithm: &str, input: u64, case: u64, run: u64, solved: bool, evals: u64) -> String {
    let (outcome, cost, ns) =
        (if solved { "solved" } else { "stuck" }, u8::from(!solved), 10 * evals);
    format!(
        r#"{{"version":"0","problem":"p","algorithm":"{algorithm}","input":"{input}","seed":0,"case":{case},"run":{run},"outcome":"{outcome}","steps":{evals},"evals":{evals},"restarts":0,"start_cost":1,"cost":{cost},"optimal":null,"ns":{ns},"start":[],"state":[]}}"#
    ) + "\n"
}

fn rows(records: &str, options: &str) -> Vec<Value> {
    let done = Shell::default().feed(&format!("report --format json {options}"), records);
    serde_json::from_str(&done.stdout).expect(&done.stderr)
}

#[test]
fn every_figure_matches_a_hand_calculation() {
    let records: String =
        (1..=10).map(|case| record("a", 1, case, 1, case <= 8, 10 * case)).collect();
    let row = &rows(&records, "")[0];
    let expected = json!({
        "cases": 10, "unsolvable": 0, "runs": 10, "solved": 8, "budget": 0, "rate": 0.8, "steps_solved": 45.0,
        "steps_failed": 95.0, "evals_solved": 45.0, "evals_median": 50, "evals_p90": null, "evals_per_solution": 68.75,
        "ns_solved": 450.0, "ns_per_solution": 687.5,
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&row[key], value, "{key}");
    }
    near(row, "rate_low", 0.490_162, 1e-6);
    near(row, "rate_high", 0.943_318, 1e-6);
}

#[test]
fn the_effective_sample_follows_the_cases() {
    let low = |cases: u64, runs: u64, solved: fn(u64, u64) -> bool| {
        let pairs = (1..=cases).flat_map(|case| (1..=runs).map(move |run| (case, run)));
        number(
            &rows(
                &pairs
                    .map(|(case, run)| record("a", 1, case, run, solved(case, run), 1))
                    .collect::<String>(),
                "",
            )[0],
            "rate_low",
        )
    };
    let eight_of_ten = low(10, 1, |case, _| case <= 8);
    assert!(
        (low(10, 30, |case, _| case <= 8) - eight_of_ten).abs() < 1e-12,
        "identical repeats add nothing"
    );
    assert!(
        (low(1, 10, |_, run| run <= 8) - eight_of_ten).abs() < 1e-12,
        "one case counts its runs"
    );
    assert_eq!(low(10, 30, |_, _| true), low(10, 1, |_, _| true));
}

#[test]
fn the_baseline_is_compared_on_shared_cases() {
    let base = (1..=6).map(|case| record("base", 1, case, 1, case <= 3, 10));
    let records: String =
        base.chain((3..=9).map(|case| record("other", 1, case, 1, case >= 4, 25))).collect();
    let rows = rows(&records, "--baseline ba");
    let keys =
        ["algorithm", "baseline", "shared_cases", "wins", "losses", "rate_diff", "evals_ratio"];
    assert_eq!(json!(keys.map(|key| &rows[0][key])), json!(["other", "base", 4, 3, 1, 0.5, 2.5]));
    near(
        &rows[0],
        "rate_diff_low",
        1.0 / 3.0 - 1.959_964 * ((5.0 / 6.0 - 1.0 / 9.0) / 6.0_f64).sqrt(),
        1e-6,
    );
    assert_eq!(rows[1]["wins"], Value::Null);
}

/// Each input is one experiment. A case is easy or hard, so its repeats are alike, and an interval
/// that took them for new cases would be far too narrow.
#[test]
fn the_intervals_cover_the_truth_95_times_in_100() {
    const EXPERIMENTS: u64 = 1000;
    for runs in [1, 5] {
        let (mut records, rng) = (String::new(), &mut case_stream(Seed::MIN, runs));
        for (experiment, case) in
            (0..EXPERIMENTS).flat_map(|experiment| (1..=60).map(move |case| (experiment, case)))
        {
            let percent = if below(rng, 10) < 3 { 80 } else { 5 };
            for (run, (algorithm, bonus)) in
                (1..=runs).flat_map(|run| [(run, ("a", 0)), (run, ("b", 15))])
            {
                write!(
                    records,
                    "{}",
                    record(algorithm, experiment, case, run, below(rng, 100) < percent + bonus, 1)
                )
                .unwrap();
            }
        }
        let rows = rows(&records, "--by input --baseline a");
        for (algorithm, key, truth) in
            [("a", "rate", 0.275), ("b", "rate", 0.425), ("b", "rate_diff", 0.15)]
        {
            let covers = |row: &&Value| {
                (number(row, &format!("{key}_low"))..=number(row, &format!("{key}_high")))
                    .contains(&truth)
            };
            let covered =
                rows.iter().filter(|row| row["algorithm"] == algorithm).filter(covers).count();
            assert!(
                (925..=980).contains(&covered),
                "{key} of {algorithm}, {runs} runs: covered {covered} times in {EXPERIMENTS}"
            );
        }
    }
}

#[test]
fn nothing_is_nan_or_infinite() {
    let unsolvable = record("a", 1, 1, 1, false, 0).replace("stuck", "unsolvable");
    let huge = record("a", 1, 1, 1, true, u64::MAX / 10)
        .replace(r#""start_cost":1"#, r#""start_cost":9223372036854775807"#);
    let both = record("a", 1, 1, 1, true, 0) + &record("b", 1, 1, 1, false, 0);
    for records in
        [record("a", 1, 1, 1, false, 5), record("a", 1, 1, 1, true, 0), unsolvable, huge, both]
    {
        for format in ["text", "markdown", "csv", "json", "html"] {
            let done = Shell::default().feed(
                &format!(
                    "report --baseline a --by start-cost --show 1 --plots . --format {format}"
                ),
                &records,
            );
            assert!(
                done.status == 0 && !done.stdout.contains("NaN") && !done.stdout.contains("inf"),
                "{format}: {done:?}"
            );
        }
    }
}
