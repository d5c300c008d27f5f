//! What `report --best` prints, and which runs `--show` draws.

use foothill_tests::Shell;
use serde_json::json;

use super::{changed, lines};
use crate::refused;

#[test]
fn the_best_state_of_each_case_is_printed_whatever_the_order() {
    let record = |(algorithm, case, value, outcome)| {
        json!({
            "problem": "tsp", "reading": "--exec", "maximise": true, "algorithm": algorithm, "case": case, "cost": value,
            "outcome": outcome, "state": [value, case],
        })
    };
    let records = [
        ("a", 2, 7, "stuck"),
        ("a", 1, 5, "stuck"),
        ("b", 1, 6, "interrupted"),
        ("b", 2, 7, "stuck"),
    ];
    for records in [lines(records.map(record)), lines(records.map(record).into_iter().rev())] {
        let done = Shell::default().feed("report --best", records);
        assert_eq!(done.stdout, "[6,1]\n[7,2]\n");
        assert_eq!(done.stderr, "report: tsp, #1: value 6, by b\nreport: tsp, #2: value 7, by a\n");
    }
}

#[test]
fn the_best_boards_are_a_testcase_file() {
    let script =
        "gen queens --count 30 > cases; (hill cases; restart cases) | report --best | hill";
    let again = Shell::default().records(script);
    assert!(again.len() == 30 && again.iter().all(|record| record["start_cost"] == 0));
}

#[test]
fn an_answer_is_recounted_and_needs_what_it_is_made_of() {
    let shell = Shell::default();
    let record = &shell.records("gen tsp --size 6 --count 1 | tee tour | hill")[0];
    refused(&shell, "report --best", format!("{record}\n"), 1, "--instances PATH");
    let best = "report --best --instances tour";
    refused(&shell, best, changed(record, json!({"cost": 1})), 1, "a recount gives");
    refused(&shell, best, changed(record, json!({"state": null})), 1, "needs a `state`");
    refused(&shell, "report --best --format csv", "", 2, "--format is only for tables");
    let answer = shell.run("printf 'p cnf 2 2\\n1 0\\n-2 0\\n' | hill | report --best");
    assert_eq!(answer, "s SATISFIABLE\nv 1 -2 0\n");
}

#[test]
fn only_the_best_run_of_each_row_is_shown() {
    let script = "for p in hill 'hill --max-steps 1'; do echo 11111111 | $p --runs 60; done | report --show 1";
    let text = Shell::default().run(script);
    let captions: Vec<_> = text.lines().filter(|line| line.starts_with("Case 1")).collect();
    assert!(captions.len() == 2 && captions[0].contains("by hill: solved"), "{text}");
}

#[test]
fn the_best_boards_name_a_shape_or_goal_that_they_do_not_show() {
    for (options, problem) in
        [("--size 2x8", "puzzle-2x8 goal=blank-last"), ("--goal spiral", "puzzle-3x3 goal=spiral")]
    {
        let script = format!("gen puzzle {options} --count 2 | hill | report --best | hill");
        assert_eq!(Shell::default().records(&script)[1]["problem"], problem);
    }
    let script = "echo 123456078 | hill | report --best";
    assert_eq!(Shell::default().run(script), "1 2 3 4 5 6 7 8 0\n");
}

#[test]
fn a_tiny_or_huge_cost_has_an_exponent() {
    for (cost, says) in [(1e-9, "cost 1e-9,"), (8e30, "cost 8e30,"), (1200.0, "cost 1200,")] {
        let record =
            json!({"problem": "p", "algorithm": "a", "case": 1, "cost": cost, "state": [0]});
        refused(&Shell::default(), "report --best", lines([record]), 0, says);
    }
}

#[test]
fn a_run_that_cannot_be_drawn_is_shown_with_its_value() {
    let script = "printf '2 1\\n1 2 7\\n' | hill --problem maxcut | report --show 1";
    assert!(Shell::default().run(script).contains(", value 7 (steps: "));
}
