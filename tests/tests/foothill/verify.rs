//! What `report --verify` catches, and that it lets every true record through.

mod class;

use foothill_tests::Shell;
use serde_json::json;

use crate::refused;
use crate::report::changed;

#[test]
fn verify_catches_each_false_claim() {
    let shell = Shell::default();
    let queens = &shell.records("echo 4 5 5 1 3 7 4 1 | hill --ties first --path")[0];
    let puzzle = &shell.records("echo 123456078 | hill --path")[0];
    for (record, changes, says) in [
        (queens, json!({"outcome": "solved"}), "the outcome is solved"),
        (queens, json!({"outcome": "solved", "cost": 0}), "cost is 0, but a recount gives 1"),
        (queens, json!({"start_cost": 9}), "start_cost is 9"),
        (queens, json!({"optimal": 1}), "optimal is not 1"),
        (queens, json!({"state": [1, 2, 3, 4, 5, 6, 7, 9]}), "state is not legal"),
        (queens, json!({"path": [[1, 4]]}), "move 1 of the path is illegal"),
        (queens, json!({"path": [[0, 1]]}), "move 1 of the path is illegal"),
        (queens, json!({"steps": 2}), "but steps is 2"),
        (puzzle, json!({"path": null, "steps": 1}), "at least 2 moves"),
        (puzzle, json!({"jumped": true}), "but restarts is 0"),
        (queens, json!({"trace": [[0, 9], [56, 1]]}), "the trace does not go from start_cost"),
        (puzzle, json!({"heuristic": "", "start_cost": 9}), "start_cost is 9"),
        (puzzle, json!({"path": "R"}), "does not lead to state"),
        (puzzle, json!({"path": "RRR"}), "move 3 of the path is illegal"),
        (puzzle, json!({"heuristic": "blend"}), "start_cost is 2"),
        (puzzle, json!({"start": [2, 1, 3, 4, 5, 6, 7, 8, 0]}), "the start cannot reach the goal"),
    ] {
        refused(&shell, "report --verify", changed(record, changes), 1, says);
    }
    let sound = format!(
        "{queens}\n{}{}",
        changed(puzzle, json!({"path": null, "jumped": true, "restarts": 1, "algorithm": "a"})),
        changed(puzzle, json!({"problem": "mine"}))
    );
    refused(&shell, "report --verify", sound, 0, "2 of 3 records, and replayed 1 path;");
}

#[test]
fn verify_catches_each_impossible_count() {
    let shell = Shell::default();
    let record = |script| shell.records(script).remove(0);
    let large = &record("gen puzzle --size 4 --count 1 | anneal --max-evals 5000000");
    let small = &record("echo 724506831 | anneal");
    let climb = &record("echo 4 5 5 1 3 7 4 1 | hill --ties first --max-steps 9");
    let restart = &record("echo 1 1 1 1 1 1 1 1 | restart --restarts 2");
    for (record, changes, says) in [
        (large, json!({"steps": 0, "evals": 0}), "steps is 0, but state is at least"),
        (large, json!({"evals": 50}), "steps take at least as many"),
        (large, json!({"evals": 5_000_001}), "over --max-evals 5000000"),
        (small, json!({"optimal": null, "steps": 18}), "at least 20 moves"),
        (climb, json!({"steps": 10, "evals": 616}), "over --max-steps 9"),
        (small, json!({"steps": 21}), "no path of exactly 21 moves"),
        (restart, json!({"restarts": 3}), "over --restarts 2"),
    ] {
        refused(&shell, "report --verify", changed(record, changes), 1, says);
    }
}

#[test]
fn verify_lists_twenty_wrong_records_and_counts_them_all() {
    let script =
        r#"gen queens --count 2000 | hill | sed 'n;s/"start_cost":/&1/' | report --verify"#;
    let done = Shell::default().feed(script, "");
    let lines: Vec<_> = done.stderr.lines().collect();
    assert_eq!((done.status, lines.len()), (1, 22), "{}", done.stderr);
    assert!(lines[0].contains("<stdin>:2: start_cost") && lines[19].contains("<stdin>:40: "));
    assert!(
        lines[20].ends_with("`hill`: 2,000 records, 1,000 wrong, 0 unchecked, 0 cases missing")
    );
    assert_eq!(lines[21], "report: 1,000 of 2,000 records are wrong");
}

#[test]
fn verify_accepts_every_kind_of_board_record() {
    let script = "for options in queens 'queens --size 70' puzzle 'puzzle --size 3x4 --goal spiral'; do
        gen $options --count 20 > cases
        for search in hill 'hill --variant tabu' 'hill --variant stochastic --sideways 3' 'hill --variant first-choice' \
            restart 'restart --from random --restarts 9' 'restart --from here --variant first-choice --restarts 3' \
            anneal 'anneal --propose best --hold 1' 'anneal --propose ordered --hold 1'; do
            $search --max-evals 20000 --path cases
            $search --max-evals 3000 --max-steps 50 cases
        done
    done
    gen queens --count 20 | hill --variant min-conflicts
    gen puzzle --count 20 | restart --from goal --path
    for heuristic in misplaced blend; do gen puzzle --count 20 | anneal --heuristic $heuristic --path; done
    gen puzzle --count 20 | hill --goal spiral --path";
    let script = format!("({script}) | report --verify");
    refused(&Shell::default(), &script, "", 0, "1,700 of 1,700 records");
}

#[test]
fn verify_recounts_tours_and_formulas_once_it_has_their_files() {
    let shell = Shell::default();
    let records = shell.records(
        "mkdir files; echo 'A folder may hold other things.' > files/README
        gen tsp --size 20 --count 2 > files/tours; gen sat --size 20 --count 2 > files/formulas
        printf '0 0\\n1 0.5\\n0.25 1\\n1 1\\n0.5 0\\n' > points
        search() { \"$@\" --max-evals 9000; \"$@\" --max-evals 3000 --path --trace; }
        (for program in hill 'hill --variant tabu' 'restart --from best' 'restart --cutoff 4 --restarts 2' anneal; do
            search $program files/tours; search $program files/formulas; search $program --problem tsp points
        done
        search restart --variant lin-kernighan files/tours; search hill --variant walksat files/formulas) | tee records",
    );
    let verify = "report --verify --instances files --instances points";
    refused(&shell, &format!("{verify} records"), "", 0, "58 of 58 records");
    refused(&shell, "report --verify records", "", 1, "58 of 58 records could not be recounted");
    let (tour, formula) = (&records[0], &records[4]);
    for (record, changes, says) in [
        (tour, json!({"cost": tour["cost"].as_u64().unwrap() - 1}), "but a recount gives"),
        (tour, json!({"state": vec![1; 20]}), "state is not legal"),
        (tour, json!({"outcome": "solved"}), "there is no target"),
        (tour, json!({"instance": null, "cost": 1}), "but a recount gives"),
        (
            formula,
            json!({"outcome": "solved", "cost": 0, "state": vec![0; 20]}),
            "but a recount gives",
        ),
    ] {
        refused(&shell, verify, changed(record, changes), 1, says);
    }
}
