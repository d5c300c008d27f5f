//! What `report` takes for the same case, which rows it ranks together, and by what.

use foothill_tests::Shell;
use serde_json::{Value, json};

use super::lines;
use crate::{near, refused};

pub fn rows(records: impl IntoIterator<Item = Value>, options: &str) -> Vec<Value> {
    let done = Shell::default().feed(&format!("report --format json {options}"), lines(records));
    serde_json::from_str(&done.stdout).expect(&done.stderr)
}

pub fn text(records: impl IntoIterator<Item = Value>, options: &str) -> String {
    let done = Shell::default().feed(&format!("report {options}"), lines(records));
    assert_eq!(done.status, 0, "{}", done.stderr);
    done.stdout.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn column(rows: &[Value], key: &str) -> Value {
    rows.iter().map(|row| row[key].clone()).collect()
}

/// One of foothill's own records of a tour.
fn tour(algorithm: &str, cost: u64, target: Option<u64>) -> Value {
    json!({
        "version": "0", "problem": "tsp", "algorithm": algorithm, "input": "b.tsp", "instance": "b", "size": 9,
        "case": 1, "cost": cost, "target": target, "best_known": 100,
        "outcome": if Some(cost) <= target { "solved" } else { "budget" },
    })
}

#[test]
fn a_record_joins_a_case_only_if_all_that_it_gives_agrees() {
    for (given, is_shared) in [
        (json!({}), true),
        (json!({"input": "b.tsp", "size": 9, "start": [3, 1, 2]}), true),
        (json!({"input": "e.tsp"}), false),
        (json!({"size": 8}), false),
        (json!({"case": 2}), false),
    ] {
        let mut theirs = json!({"problem": "tsp", "algorithm": "mine", "case": 1, "cost": 150});
        theirs.as_object_mut().unwrap().extend(given.as_object().unwrap().clone());
        let row = &rows([tour("ours", 110, Some(100)), theirs], "--baseline ours")[1];
        let expected = if is_shared { json!([1, 0.5]) } else { json!([0, null]) };
        assert_eq!(json!([row["shared_cases"], row["excess"]]), expected, "{given}");
    }
}

#[test]
fn other_inputs_and_sizes_are_other_cases_whatever_their_starts() {
    for key in ["input", "size"] {
        let record = |(algorithm, n)| json!({"problem": "p", "algorithm": algorithm, key: n, "case": 1, "cost": n});
        let records = [("a", 20), ("a", 40), ("b", 20), ("b", 40)].map(record);
        assert_eq!(column(&rows(records, ""), "excess"), json!([0.0, 0.0]), "{key}");
    }
    let record = |input| json!({"problem": "p", "algorithm": "a", "input": input, "case": 1, "cost": 1, "start": [0]});
    assert_eq!(rows(["x", "y"].map(record), "")[0]["cases"], 2);
}

#[test]
fn rows_with_fewer_cases_are_ranked_apart() {
    let record = |(algorithm, case, cost)| json!({"problem": "queens-8", "algorithm": algorithm, "case": case, "cost": cost});
    let records = [("all", 1, 0), ("all", 2, 1), ("easy", 1, 0)].map(record);
    assert_eq!(column(&rows(records.clone(), ""), "algorithm"), json!(["all", "easy"]));
    assert!(text(records, "").contains("2 cases for `all`, 1 case for `easy`"));
}

#[test]
fn all_rows_are_judged_by_one_target() {
    let formula = |(algorithm, cost, target): (_, u64, u64)| {
        let outcome = if cost <= target { "solved" } else { "budget" };
        json!({"problem": "sat", "algorithm": algorithm, "case": 1, "cost": cost, "target": target, "outcome": outcome})
    };
    let records = [("lax", 12, 12), ("strict", 8, 0)].map(formula);
    let found = rows(records.clone(), "--baseline lax");
    let keys = ["algorithm", "rate", "wins"].map(|key| column(&found, key));
    assert_eq!(json!(keys), json!([["strict", "lax"], [0.0, 0.0], [1, null]]));
    assert!(text(records, "").contains("These had another: `lax`."));

    let found =
        rows([tour("a", 100, Some(0)), tour("b", 104, Some(105)), tour("c", 110, Some(100))], "");
    let keys = ["rate", "excess"].map(|key| column(&found, key));
    assert_eq!(json!(keys), json!([[1.0, 0.0, 0.0], [0.0, 0.04, 0.1]]));
    assert_eq!(rows([tour("a", 110, Some(0))], "")[0]["excess"], 0.1);
}

/// Nine formulas that take `evals` each, and one with no solution, which takes the whole budget.
fn formulas(algorithm: &'static str, evals: u64, budget: u64) -> impl Iterator<Item = Value> {
    (1..=10).map(move |case| {
        let (outcome, evals) = if case < 10 { ("solved", evals * case) } else { ("budget", budget) };
        json!({
            "problem": "sat", "algorithm": algorithm, "case": case, "cost": case / 10, "outcome": outcome,
            "evals": evals, "steps": evals / 10, "ns": evals * 3,
        })
    })
}

#[test]
fn where_runs_end_at_a_budget_the_medians_rank_them() {
    let records = || formulas("quick", 100, 1_000_000).chain(formulas("slow", 400, 5_000));
    let found = rows(records(), "--baseline slow");
    let keys = [
        "algorithm",
        "steps_median",
        "evals_median",
        "ns_median",
        "evals_ratio_median",
        "wins",
        "losses",
    ];
    assert_eq!(json!(keys.map(|key| &found[0][key])), json!(["quick", 50, 500, 1500, 0.25, 9, 0]));
    near(&found[0], "ns_ratio", 1_004_500.0 / 23_000.0, 1e-9);
    assert_eq!(
        json!([found[0]["evals_median_low"], found[0]["evals_median_high"]]),
        json!([200.0, 900.0])
    );
    let text = text(records(), "--baseline slow");
    assert!(text.contains("median ratio") && !text.contains("solution"), "{text}");
}

#[test]
fn a_row_has_no_excess_over_itself() {
    let text = Shell::default().run("gen tsp --size 9 --count 3 | hill | report");
    assert!(
        !text.contains("0.00%") && text.contains(" cost ") && text.contains("no excess"),
        "{text}"
    );
}

#[test]
fn values_are_maximised_and_keep_their_sign() {
    let record = |(algorithm, run, value)| {
        json!({
            "problem": "p", "maximise": true, "algorithm": algorithm, "case": 1, "run": run, "cost": value,
            "start_cost": 3, "target": 50, "best_known": 50, "trace": [[0, 3], [9, value]],
        })
    };
    let records =
        [("a", 1, 10), ("a", 2, 20), ("a", 3, 30), ("b", 1, 50), ("b", 2, 30)].map(record);
    let found = rows(records.clone(), "--verify --baseline a");
    let keys = ["algorithm", "cost_best", "cost_mean", "excess", "rate", "wins", "maximise"];
    assert_eq!(json!(keys.map(|key| &found[0][key])), json!(["b", 50, 40.0, 0.2, 0.5, 1, true]));
    near(&found[1], "cost_mean_high", 20.0 + 4.302_653 * 10.0 / 3_f64.sqrt(), 1e-4);
    assert!(!text(records.clone(), "").contains("cost"));
    let minimised = json!({"problem": "p", "algorithm": "c", "case": 1, "cost": 2});
    refused(
        &Shell::default(),
        "report",
        lines(records.into_iter().chain([minimised])),
        1,
        ":6: `maximise`",
    );
}

#[test]
fn an_interrupted_run_is_only_counted_in_a_note() {
    let cut = |algorithm| {
        let mut record = tour(algorithm, 101, Some(100));
        record["outcome"] = json!("interrupted");
        record
    };
    let records = [cut("a"), tour("a", 120, Some(100)), cut("b")];
    let found = rows(records.clone(), "");
    assert_eq!(json!(["runs", "cost_best"].map(|key| column(&found, key))), json!([[1], [120]]));
    assert!(text(records, "").contains("every figure: 1 in `a`, 1 in `b`."));
    for options in ["--format html --by instance --show 1", "--format csv", "--baseline a"] {
        text([cut("a")], options);
    }
}

#[test]
fn excess_is_measured_from_a_file_of_best_known_costs() {
    let shell = Shell::default();
    let record = |(input, cost)| json!({"problem": "p", "algorithm": "a", "input": input, "case": 1, "cost": cost});
    let records = lines([("g.1", 110), ("my h.dat", 45)].map(record));
    for known in [
        "g.1 100\nmy h 50",
        "\u{feff}# best\r\ng : 100\r\n\r\nmy h.dat\t5e1\r\n",
        "g,100\nmy h, 50",
    ] {
        std::fs::write(shell.file("known"), known).unwrap();
        let done = shell.feed("report --best-known known --by input --format json", &records);
        let found: Vec<Value> = serde_json::from_str(&done.stdout).expect(&done.stderr);
        assert_eq!(column(&found, "excess"), json!([0.1, -0.1]));
        assert!(done.stderr.contains("beat the best known cost: 1 in `a`"), "{}", done.stderr);
    }
    for (known, says) in
        [("g 7,542", "known:1: expected"), ("g 1\ng 2", "known:2: "), ("x 1", "such as `")]
    {
        std::fs::write(shell.file("known"), known).unwrap();
        refused(&shell, "report --best-known known", &records, 1, says);
    }
    refused(
        &shell,
        "gen tsp --size 5 --count 2 > x; hill x | report --best-known known",
        "",
        1,
        "not the same case",
    );
    refused(
        &shell,
        "report",
        lines([tour("a", 99, None)]),
        1,
        ":1: cost is 99, which beats the proven optimum",
    );
}

#[test]
fn instances_go_down_and_algorithms_across() {
    let record = |(algorithm, instance, cost)| {
        json!({
            "problem": "tsp", "algorithm": algorithm, "input": "t.tsp", "instance": instance, "case": 1, "cost": cost,
        })
    };
    let (x, y) = ("x1111110000000000", "x2222220000000000");
    let text = text(
        [("a", x, 10), ("b", x, 12), ("a", y, 700), ("b", y, 600)].map(record),
        "--by instance",
    );
    assert!(
        text.contains("instance best a b t.tsp (x111111) 10 10 12 t.tsp (x222222) 600 700 600"),
        "{text}"
    );
}

#[test]
fn a_column_keeps_one_form_of_number() {
    let record = |(algorithm, cost, ns)| json!({"problem": "p", "algorithm": algorithm, "case": 1, "cost": cost, "ns": ns});
    let shown = text([("a", 1000.0, 900), ("b", 1000.5, 2_500_000)].map(record), "");
    assert!(
        shown.contains("a 1 0.00% 1,000.0 1,000.0 0.90 µs b 1 0.05% 1,000.5 1,000.5 2,500.00 µs"),
        "{shown}"
    );
    let shown = text([("a", 1e-9, 1), ("b", 1.000_001e-9, 1)].map(record), "");
    assert!(shown.contains("1.000000e-9") && shown.contains("1.000001e-9"), "{shown}");
}
