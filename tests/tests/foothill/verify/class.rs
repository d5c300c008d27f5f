//! `--verify` as a teacher uses it: on others' records, against the cases that were set.

use foothill_tests::Shell;
use serde_json::json;

use crate::refused;
use crate::report::{changed, lines};

#[test]
fn what_cannot_be_recounted_fails_with_its_cause() {
    let shell = Shell::default();
    let tour = &shell.records(
        "mkdir set; gen tsp --size 5 --count 1 > set/a.tsp; gen tsp --size 6 --count 1 | head -n 7 > set/cut.tsp
        hill set/a.tsp",
    )[0];
    let queens = &shell.records("echo 1111 | hill")[0];
    for (record, changes, says) in [
        (tour, json!({"instance": null, "input": "b"}), "no tsp file of --instances is called b"),
        (tour, json!({"instance": null, "case": 2}), "its file has no case 2"),
        (tour, json!({"instance": "x1"}), "not the one that was searched"),
        (tour, json!({"instance": "x1", "input": "cut.tsp"}), "set/cut.tsp:"),
        (tour, json!({"state": [0, 1, 2, 3, 4]}), "from 0"),
        (tour, json!({"state": [1, 2, 3, 4, 5, 1]}), "first"),
        (tour, json!({"state": [1, -1, 1, 1, 1]}), "whole numbers, 0 or more"),
        (queens, json!({"state": null}), "it has no `state`"),
        (queens, json!({"problem": "queens"}), "has no size"),
    ] {
        refused(&shell, "report --verify --instances set", changed(record, changes), 1, says);
    }
    for changes in [json!({"problem": "knapsack", "instance": null}), json!({"reading": "--exec"})]
    {
        let own = changed(tour, changes).replace(r#""state":["#, r#""state":[9,"#);
        refused(&shell, "report --verify --instances set/a.tsp", own, 0, "0 wrong, 1 unchecked");
    }
}

#[test]
fn a_file_is_one_case_however_it_was_read() {
    let script = "mkdir set; for n in 5 6; do gen tsp --size $n --count 1 > set/$n; done
        (hill set/5; hill --route open set/5) | report --verify --instances set";
    refused(
        &Shell::default(),
        script,
        "",
        0,
        "`hill`: 1 record, 0 wrong, 0 unchecked, 1 case missing",
    );
}

#[test]
fn a_damaged_set_of_boards_in_a_folder_is_named() {
    let script = "mkdir set; printf '1111\\n12\\n' > set/boards; echo 1111 | hill | report --verify --instances set";
    refused(&Shell::default(), script, "", 1, "set/boards:");
}

#[test]
fn every_student_gets_a_line_and_is_held_to_the_boards_that_were_set() {
    let shell = Shell::default();
    let honest = shell.records("gen queens --count 30 | tee set | hill");
    let other = shell.records("gen queens --count 30 --seed 5 | restart");
    let handed_in = |name: &str, records: &[serde_json::Value], keys: &[&str]| {
        lines(records.iter().map(|record| {
            let keys = ["problem", "case", "cost"].iter().chain(keys);
            keys.map(|&key| (key, record[key].clone()))
                .chain([("algorithm", json!(name))])
                .collect()
        }))
    };
    let ann = handed_in("ann", &honest[..28], &["state"]);
    refused(
        &shell,
        "report --verify --instances <(cat set)",
        &ann,
        0,
        "0 unchecked, 2 cases missing",
    );
    let class =
        ann + &handed_in("bo", &other, &["start", "state"]) + &handed_in("cy", &honest, &[]);
    for says in [
        ":29: start is not the board that was set as case 1 (`bo`)",
        ":59: the cost cannot be recounted: it has no `state` (`cy`)",
        "`bo`: 30 records, 30 wrong, 0 unchecked, 30 cases missing",
        "`cy`: 30 records, 0 wrong, 30 unchecked, 0 cases missing",
    ] {
        refused(&shell, "report --verify --instances set", &class, 1, says);
    }
    refused(
        &shell,
        "echo 1111 | hill | report --verify --instances set",
        "",
        1,
        "set holds queens-8",
    );
    refused(
        &shell,
        "echo 1 2 >> set; report --verify --instances set",
        lines(honest),
        1,
        "set:31:",
    );
}

#[test]
fn a_true_trace_passes_at_any_scale() {
    let record = |(run, cost): (usize, f64)| {
        let start = 3.0 * cost;
        json!({
            "problem": "p", "algorithm": "a", "case": 1, "run": run, "start_cost": start, "cost": cost,
            "trace": [[0, start], [1, cost]],
        })
    };
    let costs = (1..200).flat_map(|n| [1e30, 1e-9].map(|scale| scale * f64::from(n)));
    refused(
        &Shell::default(),
        "report --verify",
        lines(costs.enumerate().map(record)),
        0,
        "0 wrong",
    );
}
