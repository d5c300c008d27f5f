//! What each strategy and option promises.

use std::collections::HashMap;

use foothill_tests::Shell;
use serde_json::{Value, json};

use crate::{number, refused};

fn list(value: &Value) -> Vec<i64> {
    serde_json::from_value(value.clone()).unwrap()
}

fn attacking_pairs(rows: &[i64]) -> usize {
    let pairs = (0..rows.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    pairs
        .filter(|&(a, b)| rows[a] == rows[b] || rows[a].abs_diff(rows[b]) == (a - b) as u64)
        .count()
}

/// Each step along each path is the one that a tabu search written from its definition takes.
#[test]
fn tabu_follows_its_definition() {
    let records = Shell::default().records("gen queens --size 6 --count 200 | hill --variant tabu --tenure 7 --ties first --max-steps 80 --path");
    assert!(records.iter().filter(|record| number(record, "steps") > 20.0).count() > 20);
    for record in records {
        let mut rows = list(&record["start"]);
        let (mut left_at, mut best) = (HashMap::new(), attacking_pairs(&rows));
        for (step, taken) in (1..).zip(record["path"].as_array().unwrap()) {
            let moves = (0..6)
                .flat_map(|column| (1..=6).map(move |row| (column, row)))
                .filter(|&(column, row)| rows[column] != row);
            let cost = |&(column, row): &(usize, i64)| {
                attacking_pairs(&[&rows[..column], &[row], &rows[column + 1..]].concat())
            };
            let allowed = |mv: &(usize, i64)| {
                left_at.get(mv).is_none_or(|left| step - left > 7) || cost(mv) < best
            };
            let (column, row) = moves.filter(allowed).min_by_key(cost).unwrap();
            assert_eq!(*taken, json!([column + 1, row]), "step {step} of {record}");
            left_at.insert((column, std::mem::replace(&mut rows[column], row)), step);
            best = best.min(attacking_pairs(&rows));
        }
    }
}

#[test]
fn tabu_keeps_a_puzzle_moving_even_when_everything_is_forbidden() {
    let shell = Shell::default();
    assert_eq!(shell.rows("gen puzzle --count 200 | hill --variant tabu", "")[0]["rate"], 1.0);
    for record in
        shell.records("gen puzzle --count 50 | hill --variant tabu --tenure 100000 --max-steps 500")
    {
        assert!(record["outcome"] == "solved" || record["steps"] == 500, "{record}");
    }
}

#[test]
fn each_search_counts_what_it_asks_for() {
    let shell = Shell::default();
    for (program, per_step, when_stuck) in [
        ("hill", 56.0, 56.0),
        ("hill --sideways 9", 56.0, 56.0),
        ("hill --variant stochastic --sideways 9", 56.0, 56.0),
        ("hill --variant tabu", 56.0, 0.0),
        ("hill --variant min-conflicts", 7.0, 0.0),
    ] {
        for record in shell.records(&format!("gen queens --count 300 | {program}")) {
            let last_scan = if record["outcome"] == "stuck" { when_stuck } else { 0.0 };
            assert_eq!(
                number(&record, "evals"),
                per_step * number(&record, "steps") + last_scan,
                "{record}"
            );
        }
    }
    for program in ["hill", "hill --variant min-conflicts", "restart", "anneal"] {
        let record = &shell.records(&format!("echo 2 4 1 3 | {program} --path"))[0];
        assert_eq!(
            json!([record["outcome"], record["steps"], record["evals"], record["path"]]),
            json!(["solved", 0, 0, []])
        );
    }
}

#[test]
fn a_scan_is_paid_for_whole_or_not_at_all() {
    let record = &Shell::default().records("echo 1 1 1 1 1 1 1 1 | hill --max-evals 111")[0];
    assert_eq!(
        json!([record["outcome"], record["steps"], record["evals"]]),
        json!(["budget", 1, 56])
    );
}

#[test]
fn a_search_that_ends_is_not_cut_short_and_any_other_is() {
    let shell = Shell::default();
    let frozen = "echo 724506831 | anneal --start-temp 0.01 --end-temp 0.01 --hold 3000000";
    for (script, outcome, evals) in [
        (format!("{frozen} --factor 0.5"), "cooled", 3_000_000..=3_000_000),
        (format!("{frozen} --factor 1"), "budget", 2_000_000..=2_000_000),
        (format!("{frozen} --factor 1 --time-limit 1"), "budget", 2_000_001..=u64::MAX),
        (
            "echo 724506831 | restart --walk 1 --restarts 600000".into(),
            "stuck",
            2_000_001..=u64::MAX,
        ),
        ("echo 724506831 | restart --walk 1".into(), "budget", 1_999_996..=2_000_000),
    ] {
        let record = &shell.records(&script)[0];
        assert!(
            record["outcome"] == outcome && evals.contains(&record["evals"].as_u64().unwrap()),
            "{record}"
        );
    }
}

#[test]
fn a_hopeless_search_says_what_to_use_and_a_bounded_one_runs() {
    let shell = Shell::default();
    shell.run("gen queens --size 30000 --count 1 > board");
    for program in [
        "hill",
        "hill --variant tabu",
        "hill --variant first-choice",
        "restart --restarts 1",
        "anneal",
        "anneal --propose best",
    ] {
        refused(&shell, &format!("{program} board"), "", 2, "--variant min-conflicts");
    }
    refused(
        &shell,
        "gen queens --size 3000 --count 1 | hill --variant stochastic",
        "",
        2,
        "--variant min-conflicts",
    );
    for (program, outcome) in [
        ("hill --max-steps 3", "budget"),
        ("restart --restarts 1 --time-limit 1", "budget"),
        ("anneal --hold 100", "cooled"),
        ("anneal --propose ordered --start-temp 1 --end-temp 1 --hold 1", "cooled"),
        ("hill --variant min-conflicts --ties first --max-steps 10000", "budget"),
    ] {
        let record = &shell.records(&format!("{program} board"))[0];
        assert!(
            record["outcome"] == outcome && record["steps"] != 0,
            "{program}: {}",
            record["outcome"]
        );
    }
    // A proposal that scans needs no longer a hold on a larger board.
    let record =
        &shell.records("gen queens --size 1000 --count 1 | anneal --propose best --max-steps 1")[0];
    assert!(record["algorithm"].as_str().unwrap().contains("--hold 150 "));
}

#[test]
fn the_clock_is_read_after_each_fresh_start() {
    let script =
        "gen puzzle --size 4 --count 1 | restart --from goal --walk 1000000 --time-limit 0.0001";
    assert!(number(&Shell::default().records(script)[0], "restarts") <= 1.0);
}

#[test]
fn only_puzzles_from_a_fresh_start_are_marked_jumped() {
    let shell = Shell::default();
    for record in
        shell.records("gen puzzle --depth 3..12 --count 100 | restart --from goal --walk 67 --path")
    {
        let restarted = record["restarts"] != 0;
        assert!(
            record["outcome"] == "solved"
                && record["path"].is_null() == restarted
                && (record["jumped"] == true) == restarted,
            "{record}"
        );
    }
    assert!(
        !shell
            .run("gen queens --count 100 | restart; gen puzzle --count 100 | restart")
            .contains("jumped")
    );
}

#[test]
fn a_label_repeats_its_run() {
    let shell = Shell::default();
    for (problem, program) in [
        ("queens", "hill --ties=first --sideways 3 --variant stochastic --max-steps 9"),
        ("queens", "hill --variant min-conflicts --ties first --max-evals 500"),
        ("puzzle", "hill --tenure 4 --variant tabu --heuristic misplaced --max-evals 900"),
        ("queens", "restart --from here --restarts 2 --ties random"),
        ("puzzle", "restart --from goal --variant first-choice"),
        ("queens", "anneal --end-temp 0.7 --propose best --ties first --hold 3"),
        ("puzzle", "anneal --start-temp 1e-5 --heuristic blend --hold 50"),
        ("puzzle", "anneal --decrement 0.3 --propose ordered"),
    ] {
        let run = |program: &str| {
            shell.records(&format!("gen {problem} --count 50 | {program} --seed 4"))
        };
        let records = run(program);
        assert_eq!(run(records[0]["algorithm"].as_str().unwrap()), records, "{program}");
    }
}

#[test]
fn threads_shards_and_names_change_no_result() {
    let shell = Shell::default();
    for (problem, program) in
        [("queens", "hill --runs 2"), ("queens", "anneal"), ("puzzle", "restart --path")]
    {
        shell.run(&format!("gen {problem} --count 6000 --threads 3 > cases; gen {problem} --count 7000 --threads 1 > more"));
        shell.run("cmp cases <(head -n 6000 more)");
        shell.run(&format!("{program} --threads 1 cases > whole; {program} --threads 5 --label cases - < cases | cmp - whole"));
        shell.run(&format!(
            "for k in 1 2 3; do {program} --shard $k/3 cases; done | sort | cmp - <(sort whole)"
        ));
        let reseeded = shell.run(&format!("{program} --seed 1 cases"));
        let (reseeded, whole) =
            (reseeded.replace(r#""seed":1"#, r#""seed":0"#), shell.run("cat whole"));
        assert!(
            reseeded.lines().count() == whole.lines().count() && reseeded != whole,
            "{program}"
        );
    }
    let cases: Vec<_> = shell
        .records("gen queens --count 10 | hill --shard 2/4")
        .iter()
        .map(|record| record["case"].clone())
        .collect();
    assert_eq!(cases, [2, 6, 10]);
}

#[test]
fn runs_differ_and_fresh_starts_are_not_the_generated_ones() {
    let shell = Shell::default();
    let runs = shell.records("echo 1 1 1 1 1 1 1 1 | anneal --runs 50");
    assert!(runs.iter().map(|record| record["run"].as_u64()).eq((1..=50).map(Some)));
    assert!(
        runs.iter()
            .map(|record| record["evals"].as_u64())
            .collect::<std::collections::HashSet<_>>()
            .len()
            > 40
    );
    // With one stream for both, a deterministic climb's restart would be its own case again.
    let rate = |options| {
        number(
            &shell.rows(&format!("gen queens --count 5000 | restart --ties first {options}"), "")
                [0],
            "rate",
        )
    };
    assert!(rate("--restarts 1") > rate("--restarts 0") + 0.1);
}

#[test]
fn generated_cases_have_their_properties() {
    let shell = Shell::default();
    let depths = shell.records("gen puzzle --depth 0..31 --goal blank-first --count 96 | hill");
    assert!(
        depths
            .iter()
            .map(|record| record["optimal"].as_u64())
            .eq((0..96).map(|case| Some(case % 32)))
    );
    for record in shell.records("gen puzzle --size 2x4 --walk 7 --count 200 | hill") {
        assert!(
            number(&record, "optimal") <= 7.0 && number(&record, "optimal") % 2.0 == 1.0,
            "{record}"
        );
    }
    for (method, costs) in [("permutation", 500.0..900.0), ("greedy", 0.0..30.0)] {
        for record in shell.records(&format!(
            "gen queens --size 1000 --method {method} --count 10 | hill --max-steps 0"
        )) {
            let mut rows = list(&record["start"]);
            rows.sort_unstable();
            assert!(
                rows.into_iter().eq(1..=1000) && costs.contains(&number(&record, "start_cost")),
                "{method}"
            );
        }
    }
}
