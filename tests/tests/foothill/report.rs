//! What `report` accepts, refuses and draws.

use foothill_tests::Shell;
use serde_json::{Value, json};

use crate::refused;

fn changed(record: &Value, changes: Value) -> String {
    let mut record = record.clone();
    record.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    format!("{record}\n")
}

#[test]
fn any_order_encoding_or_number_of_threads_gives_the_same_rows() {
    let shell = Shell::default();
    let records = shell.run("gen queens --count 2000 | tee cases | hill --runs 2 --label b; restart --label a cases; hill --label a cases");
    let report = |threads, bytes: &[u8]| {
        shell
            .feed(&format!("report --format json --baseline restart --threads {threads}"), bytes)
            .stdout
    };
    let clean = report(1, records.as_bytes());
    assert!(clean.contains(r#""runs":6000"#));
    let reversed = records.lines().rev().collect::<Vec<_>>().join("\n\n").replace(',', ", ");
    let windows = format!("\u{feff}{}", records.replace('\n', "\r\n"));
    let powershell: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        reversed.as_bytes(),
        windows.as_bytes(),
        windows.replacen('\n', "\n\u{feff}", 1).as_bytes(),
        &powershell,
    ] {
        assert_eq!(report(4, bytes), clean);
    }
}

#[test]
fn damage_is_named() {
    let shell = Shell::default();
    shell.run("gen queens --count 900 | tee cases | hill > whole; tail -n 2 whole > part");
    refused(
        &shell,
        "head -c $(($(wc -c < whole) - 20)) whole | report",
        "",
        1,
        "<stdin>:900: the line is cut off",
    );
    refused(
        &shell,
        "(head -c 100 whole; cat part) | report",
        "",
        1,
        "<stdin>:1: the line is cut off, and the next",
    );
    refused(
        &shell,
        "report whole part",
        "",
        1,
        "part:1: this result was read before, at whole:899",
    );
    refused(&shell, "report whole -", "\n", 1, "<stdin>:1: there are no records");
    refused(&shell, "report cases", "", 1, "cases:1: expected a record");
    refused(&shell, "report --show 901 whole", "", 1, "no record is of case 901");
    // The same number in the same input is another case if it starts elsewhere.
    assert_eq!(
        shell.rows("cat whole; gen queens --count 900 --seed 1 | hill", "")[0]["cases"],
        1800
    );
}

#[test]
fn notes_say_where_rows_are_not_alike() {
    let shell = Shell::default();
    shell.run("gen puzzle --count 50 > cases");
    for (script, note) in [
        ("hill cases; anneal --shard 1/2 cases", "different cases"),
        ("hill cases; hill --label again cases", "inputs are pooled"),
        ("restart --from random cases", "jumped"),
        ("hill --goal spiral cases", "Unsolvable"),
    ] {
        assert!(shell.run(&format!("({script}) | report")).contains(note), "{script}");
        assert!(
            shell.feed(&format!("({script}) | report --format csv"), "").stderr.contains(note),
            "{script}"
        );
    }
    assert!(!shell.run("(hill cases; anneal --runs 2 cases) | report").contains("Note"));
}

#[test]
fn versions_get_rows_of_their_own() {
    let shell = Shell::default();
    let text = shell.run(r#"echo 1 1 1 1 | hill > new; sed 's/"version":"[^"]*"/"version":"0.0.1"/' new | report - new"#);
    assert_eq!(text.lines().filter(|line| line.starts_with("hill (")).count(), 2, "{text}");
}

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
        (queens, json!({"state": [1, 2, 3, 4, 5, 6, 7, 9]}), "state is not a board"),
        (queens, json!({"path": [[1, 4]]}), "move 1 of the path is illegal"),
        (queens, json!({"path": [[0, 1]]}), "move 1 of the path is illegal"),
        (queens, json!({"steps": 2}), "but steps is 2"),
        (puzzle, json!({"path": null, "restarts": 1}), "not marked jumped"),
        (queens, json!({"path": null}), "but restarts is 0"),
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
        changed(puzzle, json!({"path": null, "jumped": true, "restarts": 1})),
        changed(puzzle, json!({"problem": "mine"}))
    );
    refused(&shell, "report --verify", sound, 0, "2 of 3 records, and replayed 1 paths");
}

#[test]
fn verify_accepts_every_kind_of_record() {
    let script = "for options in queens 'queens --size 70' puzzle 'puzzle --size 3x4 --goal spiral'; do
        gen $options --count 30 > cases
        for search in hill 'hill --variant tabu' restart 'restart --from random --restarts 9' anneal; do $search --max-evals 30000 --path cases; done
    done
    for heuristic in misplaced blend; do gen puzzle --count 30 | anneal --heuristic $heuristic --path; done
    gen puzzle --count 30 | hill --goal spiral --path";
    refused(
        &Shell::default(),
        &format!("({script}) | report --verify"),
        "",
        0,
        "690 of 690 records",
    );
}

#[test]
fn text_from_records_stays_text() {
    let shell = Shell::default();
    let nasty = "=1+1 <script>x</script> a|b $x^2$ [a](b) \u{1b}[2J \u{9b}\u{202e}\n../up";
    let record = &shell.records("echo 1 1 1 1 | hill --path")[0];
    let records = changed(record, json!({"algorithm": nasty, "input": nasty}))
        + &changed(record, json!({"problem": nasty}));
    for (format, banned) in [
        ("text", "\n../"),
        ("markdown", "a|b"),
        ("markdown", "[a]("),
        ("csv", ",="),
        ("csv", "\n="),
        ("json", "\n../"),
        ("html", "<script"),
    ] {
        let done = shell
            .feed(&format!("report --format {format} --by input --show 1 --plots plots"), &records);
        let said = done.stdout + &done.stderr;
        assert!(
            done.status == 0 && said.contains("script") && !said.contains(banned),
            "{format}: {said}"
        );
        assert!(!said.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{format}");
    }
    let plots = shell.run("cat plots/*.svg");
    assert!(plots.contains("$x^2$") && !plots.contains("<script"));
    assert_eq!(shell.run("ls"), "plots\n");
}

#[test]
fn the_text_table_fits_100_columns() {
    let shell = Shell::default();
    shell.run(
        "gen queens --count 3000 > cases
        for options in '--start-temp 12.345 --hold 3 --factor 0.5' '--end-temp 1e-9 --decrement 0.1 --propose best --ties first --max-evals 99'; do
            anneal $options --time --runs 2 --label \"$(printf 'long%.0s' {1..40})\" cases
        done > records
        gen queens --count 1 --size 9000 | hill --variant min-conflicts --time >> records",
    );
    for options in ["", "--by input", "--by optimal --baseline hill --show 1"] {
        let text = shell.run(&format!("report {options} records"));
        assert!(text.lines().all(|line| line.chars().count() <= 100), "{text}");
    }
}

#[test]
fn each_question_gets_its_plot() {
    let script = "gen queens --count 300 > queens
        (for k in 0 1 5; do restart --restarts $k queens; hill --sideways $k queens; done; gen puzzle --size 4 --count 30 | anneal --path) |
        report --plots plots --show 2 > /dev/null
        LC_ALL=C ls plots";
    insta::assert_snapshot!(Shell::default().run(script));
}

#[test]
fn an_algorithm_keeps_its_colour_though_its_defaults_differ() {
    let page = Shell::default().run("(gen puzzle --count 9 | anneal; gen queens --count 9 | hill; gen queens --count 9 | anneal) | report --format html");
    let swatches = |name: &str| {
        page.match_indices(&format!("\"></i>{name}<"))
            .map(|(at, _)| &page[at - 7..at])
            .collect::<Vec<_>>()
    };
    assert_eq!((swatches("anneal"), swatches("hill")), (vec!["#0072b2"; 2], vec!["#d55e00"]));
}

#[test]
fn the_page_stays_under_a_megabyte() {
    let shell = Shell::default();
    let record = &shell.records("echo 1 1 1 1 | restart")[0];
    let records: String = (0..6000)
        .map(|n| changed(record, json!({"problem": format!("p{}", n % 60), "algorithm": format!("a --b {}", n % 7), "input": n.to_string(), "case": n})))
        .collect();
    let page = shell.feed("report --format html --by input", records).stdout;
    assert!(
        (500_000..1_000_000).contains(&page.len()) && page.contains("left out"),
        "{} bytes",
        page.len()
    );
}

/// Records of every kind, as the first release wrote them. Later releases must go on reading them.
#[test]
fn stored_records_still_open() {
    let done =
        Shell::default().feed("report --verify --format csv", include_str!("stored/0.1.0.jsonl"));
    insta::assert_snapshot!(done.stdout + &done.stderr);
}

#[test]
fn the_baseline_may_be_named_as_the_table_names_it() {
    let script = "echo 1 1 1 1 | hill; echo 1 1 1 1 | hill --variant first-choice";
    let rows = Shell::default().rows(script, "--baseline 'hill first-choice'");
    assert!(rows.iter().any(|row| row["baseline"] == "hill --variant first-choice"));
}
