//! The order of the rows where runs end at a budget or a target, and what their tables show.

use serde_json::{Value, json};

use super::comparisons::{column, rows, text};

/// A hundred formulas, of which the first `solved` take `evals` each.
fn formulas(algorithm: &str, solved: u64, evals: u64) -> Vec<Value> {
    let record = |case| {
        let (outcome, cost) = if case <= solved { ("solved", 0) } else { ("budget", 1) };
        json!({"problem": "sat", "algorithm": algorithm, "case": case, "outcome": outcome, "cost": cost, "evals": evals})
    };
    (1..=100).map(record).collect()
}

#[test]
fn medians_rank_the_rows_unless_a_share_is_clearly_lower() {
    let records = [
        ("slow", 100, 9000),
        ("quick", 98, 100),
        ("rash", 60, 10),
        ("poor", 55, 5),
        ("lost", 5, 1),
    ];
    let found =
        rows(records.map(|(name, solved, evals)| formulas(name, solved, evals)).concat(), "");
    assert_eq!(column(&found, "algorithm"), json!(["quick", "slow", "poor", "rash", "lost"]));
}

#[test]
fn rows_that_always_reach_their_target_are_ranked_by_evals_and_not_by_their_overshoot() {
    let record = |(algorithm, cost, evals)| {
        json!({
            "problem": "tsp", "algorithm": algorithm, "case": 1, "cost": cost, "evals": evals, "target": 105,
            "best_known": 100,
        })
    };
    let records = [("lucky", 101, 900), ("quick", 105, 10), ("short", 106, 1)].map(record);
    let found = rows(records.clone(), "--baseline lucky");
    let keys = ["algorithm", "wins"].map(|key| column(&found, key));
    assert_eq!(json!(keys), json!([["quick", "lucky", "short"], [1, null, 0]]));
    assert!(text(records.clone(), "").contains("ranked by their evals: `quick`, `lucky`."));

    // A run that had no target to stop at has earned its cost.
    let patient =
        json!({"problem": "tsp", "algorithm": "patient", "case": 1, "cost": 100, "evals": 5000});
    let found = rows(records.into_iter().chain([patient]), "--baseline quick");
    assert_eq!(json!([found[0]["algorithm"], found[0]["wins"]]), json!(["patient", 1]));
}

#[test]
fn a_function_with_a_target_of_zero_shows_its_values_and_the_page_explains_only_what_it_has() {
    let record = |(algorithm, run, cost)| {
        json!({
            "problem": "f", "instance": "x", "reading": "--exec", "algorithm": algorithm, "case": 1, "run": run,
            "cost": cost, "target": 0,
        })
    };
    let records = [("a", 1, 0.0), ("a", 2, 0.5), ("b", 1, 3.0), ("b", 2, 4.0)].map(record);
    let shown = text(records.clone(), "");
    assert!(shown.contains(" 0 0.25 b ") && shown.ends_with(" 3 3.50"), "{shown}");
    let page = text(records, "--format html");
    assert!(!page.contains("Steps are") && !page.contains("A median counts"));
    assert!(text(formulas("a", 99, 5), "--format html").contains("A median counts"));
}
