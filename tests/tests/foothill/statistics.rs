//! Report's figures against hand calculations, and its intervals against a simulation.

use std::fmt::Write;

use foothill_core::random::below;
use foothill_core::{Seed, case_stream};
use foothill_tests::Shell;
use serde_json::{Value, json};

use crate::report::lines;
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
    assert!(low(10, 100, |case, run| case + run > 2) < low(10, 100, |_, _| true) + 0.01);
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

#[test]
fn a_single_case_is_compared_run_by_run() {
    let runs = |algorithm, solved, runs| {
        (1..=runs).map(move |run| record(algorithm, 1, 1, run, run <= solved, 1))
    };
    let row =
        &rows(&runs("a", 56, 70).chain(runs("b", 48, 80)).collect::<String>(), "--baseline b")[0];
    // The first of Newcombe's worked examples.
    near(row, "rate_diff_low", 0.0524, 1e-4);
    near(row, "rate_diff_high", 0.3339, 1e-4);
}

#[test]
fn a_cost_from_a_handful_of_solutions_has_no_interval() {
    let low = |solved| {
        let records = (1..=100).map(|case| record("a", 1, case, 1, case <= solved, case));
        rows(&records.collect::<String>(), "")[0]["evals_per_solution_low"].clone()
    };
    assert!(low(5).is_null() && low(6).is_f64());
}

#[test]
fn an_optimised_problem_is_ranked_by_its_excess() {
    let line = |(algorithm, case, cost): (&str, u64, f64)| {
        let best_known = (case == 1).then_some(-200);
        let record = json!({
            "problem": "p", "algorithm": algorithm, "case": case, "instance": format!("i{case}"),
            "outcome": "budget", "cost": cost, "target": null, "best_known": best_known,
        });
        format!("{record}\n")
    };
    // The lower mean cost is b's, but only through the case whose costs are large.
    let records =
        [("a", 1, -180.0), ("a", 2, 2.5), ("b", 1, -190.0), ("b", 2, 5.0)].map(line).concat();
    let rows = rows(&records, "--baseline b");
    let keys = ["algorithm", "rate", "cost_best", "cost_mean", "excess", "wins", "losses"];
    assert_eq!(json!(keys.map(|key| &rows[0][key])), json!(["a", null, -180, -88.75, 0.05, 1, 1]));
    near(&rows[0], "excess_diff", 0.05 - 0.525, 1e-12);
    let text = Shell::default().feed("report", records).stdout;
    assert!(
        text.contains("52.50%") && !text.contains(" -\n") && !text.contains("solved"),
        "{text}"
    );
    assert!(text.contains("best known cost on 1 of the cases"), "{text}");
}

#[test]
fn mean_cost_breaks_a_tie_where_nothing_is_solved() {
    let far = record("a", 1, 1, 1, false, 5).replace(r#""cost":1"#, r#""cost":3"#);
    let rows = rows(&(far + &record("b", 1, 1, 1, false, 9)), "");
    assert_eq!(
        json!([rows[0]["algorithm"], rows[0]["rate"], rows[0]["excess"]]),
        json!(["b", 0.0, null])
    );
}

/// Each input is one experiment. The repeats of a case are alike, so an interval that took them for
/// new cases would be far too narrow. Costs have a long tail, across cases and within each.
fn simulate(experiments: u64, cases: u64, runs: u64) -> String {
    let (mut records, rng) = (String::new(), &mut case_stream(Seed::MIN, cases));
    let mut exponential = || -((below(rng, 1 << 30) as f64 + 0.5) / f64::from(1 << 30)).ln();
    for (input, case) in
        (0..experiments).flat_map(|input| (1..=cases).map(move |case| (input, case)))
    {
        // With a single case, the truth is that of the case.
        let hardness = if cases == 1 { 1.0 } else { exponential() };
        for (run, (algorithm, scale)) in
            (1..=runs).flat_map(|run| [(run, ("a", 1.0)), (run, ("b", 0.5))])
        {
            let effort = scale * hardness * exponential();
            let (evals, cost) = ((1e6 * effort).round(), 100.0 + effort);
            writeln!(
                records,
                r#"{{"problem":"p","algorithm":"{algorithm}","input":{input},"instance":"{input} {case}","case":{case},"run":{run},"evals":{evals},"cost":{cost},"target":101,"best_known":100}}"#
            )
            .unwrap();
        }
    }
    records
}

#[test]
fn the_intervals_hold_the_truth_with_few_cases_as_with_many() {
    const EXPERIMENTS: u64 = 400;
    for (cases, runs) in [(1, 30), (3, 20), (10, 6), (100, 1)] {
        // P(effort ≤ 1) is 1 − exp(−x) for one exponential, and 1 − 2√x K₁(2√x) for a product of two,
        // where x is 1 for a and 2 for b.
        let [a, b] = if cases == 1 { [0.632_121, 0.864_665] } else { [0.720_268, 0.860_333] };
        let rows = rows(&simulate(EXPERIMENTS, cases, runs), "--by input --baseline a");
        for (key, truth) in [
            ("rate", b),
            ("rate_diff", b - a),
            ("evals_per_solution", 0.5e6 / b),
            ("evals_ratio", 0.5),
            ("excess", 0.005),
            ("excess_diff", -0.005),
        ] {
            let interval = |row: &Value| {
                Some(row[format!("{key}_low")].as_f64()?..=row[format!("{key}_high")].as_f64()?)
            };
            let given: Vec<_> =
                rows.iter().filter(|row| row["algorithm"] == "b").filter_map(interval).collect();
            let held = given.iter().filter(|interval| interval.contains(&truth)).count();
            let share = held as f64 / given.len() as f64;
            // Here the rule holds 90.1% in the long run, and 400 experiments stray by 1.5 points.
            let least = if (key, cases) == ("excess_diff", 3) { 0.88 } else { 0.9 };
            assert!(
                given.len() >= 300 && share >= least,
                "{key}, {cases} cases: held {held} times in {}",
                given.len()
            );
            // An interval must be of use too.
            let mut widths: Vec<_> = given.iter().map(|it| it.end() - it.start()).collect();
            widths.sort_by(f64::total_cmp);
            let (usual, widest) = (widths[widths.len() / 2], widths[widths.len() - 1]);
            let most = f64::abs(truth) * if cases == 3 { 6.0 } else { 3.0 };
            assert!(usual < most && widest < 8.0 * most, "{key}, {cases} cases: {usual}, {widest}");
        }
    }
}

#[test]
fn the_interval_of_a_mean_is_students_with_room_for_a_tail() {
    let interval = |costs: &[f64], key: &str| {
        let record = |(run, cost)| json!({"problem": "p", "algorithm": "a", "case": 1, "run": run, "cost": cost, "best_known": 1000});
        let row = &rows(&lines(costs.iter().enumerate().map(record)), "")[0];
        ["low", "high"].map(|end| number(row, &format!("{key}_{end}")))
    };
    let large = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(|more| 1e9 + more);
    for (found, expected) in [
        (interval(&[-5.0, 7.0, 9.0, -4.0, 2.0], "cost_mean"), [1.8 - 7.8235, 1.8 + 7.8235 + 4.32]),
        (interval(&large, "cost_mean"), [1e9 + 2.5 - 1.9633, 1e9 + 2.5 + 1.9633 + 1.25]),
        (interval(&[1e3, 1e3, 1e3, 1e3, 1046.0], "excess"), [0.0, 0.0092 + 0.025_54 + 0.022_08]),
    ] {
        assert!((0..2).all(|end| (found[end] - expected[end]).abs() < 1e-4), "{found:?}");
    }
}

#[test]
fn nothing_is_nan_or_infinite() {
    let unsolvable = record("a", 1, 1, 1, false, 0).replace("stuck", "unsolvable");
    let huge = record("a", 1, 1, 1, true, u64::MAX / 10)
        .replace(r#""start_cost":1"#, r#""start_cost":9223372036854775807"#);
    let both = record("a", 1, 1, 1, true, 0) + &record("b", 1, 1, 1, false, 0);
    let extreme = |(case, cost): (usize, &str)| {
        format!(
            r#"{{"problem":"p","algorithm":"a","run":{case},"case":{},"cost":{cost},"start_cost":{cost},"trace":[[0,{cost}],[{cost},1]],"evals":9}}"#,
            case % 2
        ) + "\n"
    };
    let extremes = ["1e308", "-1e308", "5e-324", "0", "1.7e308"]
        .into_iter()
        .enumerate()
        .map(extreme)
        .collect();
    for records in [
        record("a", 1, 1, 1, false, 5),
        record("a", 1, 1, 1, true, 0),
        unsolvable,
        huge,
        both,
        extremes,
    ] {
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

#[test]
fn rows_that_spend_their_whole_budget_have_no_doubt_in_their_ratio_of_evals() {
    let runs = |algorithm, last| {
        (1..=6).map(move |run| record(algorithm, 1, 1, run, true, if run < 6 { 300 } else { last }))
    };
    let records: String = runs("a", 294).chain(runs("b", 300)).chain(runs("c", 300)).collect();
    let rows = rows(&records, "--baseline c");
    assert!(
        number(&rows[0], "evals_ratio_low") > 0.98 && number(&rows[0], "evals_ratio_high") < 1.01
    );
    assert!(rows[1]["evals_ratio_low"].is_null() && rows[1]["evals_per_solution_low"].is_null());
}
