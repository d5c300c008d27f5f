//! What `report` accepts, refuses and prints.

mod answers;
mod comparisons;
mod ranking;

use foothill_tests::Shell;
use serde_json::{Value, json};

use crate::{near, number, refused};

pub fn lines(records: impl IntoIterator<Item = Value>) -> String {
    records.into_iter().map(|record| format!("{record}\n")).collect()
}

/// A record with some keys changed, as a line.
pub fn changed(record: &Value, changes: Value) -> String {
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
    refused(&shell, "report", "\n", 1, "<stdin>:1: there are no records");
    refused(&shell, "report whole -", "\n", 0, "note: there are no records in <stdin>");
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
        ("hill cases; hill --seed 1 --shard 1/2 cases", "seeds of a row cover different cases"),
        ("hill < cases; gen puzzle --count 50 --seed 1 | hill", "several sets of cases"),
        ("gen puzzle --count 50 --depth 3..12 | hill", "evenly over 3 to 12 fewest moves"),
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
        assert!(text.contains("solved") && text.contains("time per"), "a column is gone: {text}");
    }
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
    let script =
        "for v in steepest first-choice; do echo 1111 | hill --variant $v --max-evals 99; done";
    for (name, label) in [("hill first-choice", "hill --variant first-choice"), ("hill", "hill")] {
        let rows = Shell::default().rows(script, &format!("--baseline '{name}'"));
        assert!(rows.iter().any(|row| row["baseline"] == format!("{label} --max-evals 99")));
    }
}

#[test]
fn a_case_is_known_by_its_content() {
    let shell = Shell::default();
    shell.run("gen queens --count 200 > cases; cp cases copy; head -n 1 cases | tee one > same");
    let rows = shell.rows("hill cases; anneal < cases", "--baseline hill --by input");
    assert_eq!(rows[0]["shared_cases"], 200);
    for (files, cases, runs) in [(["cases", "copy"], 200, 8000), (["one", "same"], 1, 40)] {
        let row = |files: &[&str]| {
            shell.rows(&format!("hill --runs 20 {}", files.join(" ")), "").remove(0)
        };
        let (once, twice) = (row(&files[..1]), row(&files));
        assert_eq!(json!([twice["cases"], twice["runs"]]), json!([cases, runs]));
        near(&twice, "rate_high", number(&once, "rate_high"), 1e-12);
    }
}

#[test]
fn boards_may_coincide_between_sets_but_a_set_may_not_come_twice() {
    let shell = Shell::default();
    shell.run("printf '1111\\n2222\\n' | hill > a; printf '1111\\n3333\\n' | hill > b");
    let row = &shell.rows("cat a b", "")[0];
    assert_eq!(json!([row["cases"], row["runs"]]), json!([3, 4]));
    refused(&shell, "report a b a", "", 1, "was read before");
}

#[test]
fn a_complaint_names_the_key() {
    let least = json!({"problem": "p", "algorithm": "a", "case": 1, "cost": 2});
    for (changes, says) in [
        (json!({"evals": 1.5}), "`evals` must be"),
        (json!({"steps": -1}), "`steps` must be"),
        (json!({"cost": "low"}), "`cost` must be"),
        (json!({"case": null}), "has no `case`"),
        (json!({"algorithm": ["a"]}), "`algorithm` must be"),
        (json!({"outcome": "won"}), "`outcome` must be solved, stuck"),
        (json!({"trace": [[1]]}), "`trace` must be"),
    ] {
        refused(&Shell::default(), "report", changed(&least, changes), 1, says);
    }
    refused(
        &Shell::default(),
        "report",
        r#"{"problem":"p","algorithm":"a","case":1}"#,
        1,
        "`cost`",
    );
}

#[test]
fn another_program_needs_four_keys_and_is_paired_with_ours() {
    let shell = Shell::default();
    let ours = shell.records("gen puzzle --walk 0..12 --count 60 | hill | tee ours");
    for keys in [&["problem", "case", "cost"][..], &["problem", "case", "cost", "start"]] {
        let theirs = |record: &Value| {
            let kept = keys.iter().map(|&key| (key, record[key].clone())).collect();
            changed(&kept, json!({"algorithm": "mine"}))
        };
        std::fs::write(shell.file("theirs"), ours.iter().map(theirs).collect::<String>()).unwrap();
        let rows = shell.rows("cat ours theirs", "--by optimal --baseline hill");
        let (ours, theirs) = rows.split_at(rows.len() / 2);
        for (ours, theirs) in ours.iter().zip(theirs) {
            let figures = |row: &Value| json!([row["optimal"], row["cases"], row["rate"]]);
            assert_eq!(figures(theirs), figures(ours));
            assert_eq!(theirs["shared_cases"], ours["cases"]);
            assert_eq!(json!([theirs["evals_mean"], theirs["version"]]), json!([null, null]));
        }
    }
    let bare =
        r#"{"problem":"puzzle-3x3 goal=blank-last","algorithm":"mine","case":1,"cost":2,"start":"#;
    let rows = shell.rows(
        &format!("echo '{bare}[1,2,3,4,5,6,0,7,8]}}'; echo '{bare}[2,1,3,4,5,6,7,8,0]}}'"),
        "--by optimal",
    );
    assert_eq!(json!([rows[0]["unsolvable"], rows[1]["optimal"]]), json!([1, 2]));
}

/// pandas gives every record every key, and makes floats and numbers of what it can.
#[test]
fn records_survive_pandas() {
    let shell = Shell::default();
    let records = shell.records(
        "(gen queens --count 30 | hill --runs 2 --time --label 7
        gen puzzle --count 9 | restart --from random --path
        gen queens --size 5 --count 30 | hill | sed s/queens-5/mine/) | tee records",
    );
    let keys = ["run", "ns", "heuristic", "jumped", "path", "target", "instance", "trace"];
    let through_pandas = |record: &Value| {
        let mut changes: Value = keys.iter().map(|&key| (key, Value::Null)).collect();
        for (key, value) in record.as_object().unwrap() {
            changes[key] = match value {
                Value::Bool(_) => json!(1.0),
                Value::String(text) if text == "7" => json!(7),
                _ => value.as_f64().map_or(value.clone(), Value::from),
            };
        }
        changed(record, changes)
    };
    std::fs::write(shell.file("again"), records.iter().map(through_pandas).collect::<String>())
        .unwrap();
    assert_eq!(
        shell.rows("cat again", "--verify --by input"),
        shell.rows("cat records", "--by input")
    );
}

#[test]
fn a_short_path_is_shown_board_by_board() {
    let text = Shell::default().run("echo 123456078 | hill --path | report --show 1");
    let boards = "\
start, cost 2     step 1, cost 1    best, cost 0
1 2 3             1 2 3             1 2 3
4 5 6             4 5 6             4 5 6
. 7 8             7 . 8             7 8 .
";
    assert!(text.ends_with(boards), "{text}");
}

#[test]
fn any_json_may_hold_a_record_but_no_cut_of_one_is_taken() {
    let shell = Shell::default();
    let line = r#" { "x" : {"cost": [1, "]}"]}, "problem" : "p\"\u00e9" , "algorithm":"a","case":1e0,"ns":NaN,"start":[[1], 2],"cost":-25E-1 }"#;
    let row = &shell.rows(&format!("echo '{line}'"), "")[0];
    assert_eq!(json!([row["problem"], row["cost_best"]]), json!(["p\"é", -2.5]));
    for end in (3..line.len()).step_by(5) {
        refused(&shell, "report", &line[..end], 1, "<stdin>:1: ");
    }
    refused(&shell, "report", format!("{line},"), 1, "not JSON");
}

#[test]
fn instances_are_the_cases_whatever_their_files_and_starts() {
    let shell = Shell::default();
    shell.run(
        "gen tsp --size 12 --count 2 > a; gen tsp --size 15 --count 1 > b
        (hill --runs 3 a b; cat b a | restart --runs 2 --restarts 9) > records",
    );
    let column = |options, key| -> Vec<_> {
        let rows = shell.rows("cat records", options);
        rows.iter().filter(|row| row["algorithm"] != "hill").map(|row| row[key].clone()).collect()
    };
    assert_eq!(column("--baseline hill", "shared_cases"), [3]);
    assert_eq!(column("--by instance", "instance"), ["a #1", "a #2", "b #1"]);
    assert_eq!(column("--by size", "runs"), [4, 2]);
    assert!(!shell.run("report records").contains(" best  "), "costs of instances are not pooled");
    assert!(shell.run("report --by instance records").contains(" best  "));
    let theirs = r#"echo '{"problem":"sat","algorithm":"mine","case":1,"cost":0}'"#;
    assert_eq!(shell.rows(theirs, "")[0]["rate"], 1.0);
}

#[test]
fn a_short_name_drops_only_the_defaults() {
    let text = Shell::default().run(
        "for p in 'hill --variant tabu' restart 'anneal --start-temp 0.15'; do echo 11111111 | $p --max-evals 99; done | report",
    );
    for name in ["hill tabu", "restart", "anneal --start-temp 0.15"] {
        assert!(text.contains(&format!("\n{name} --max-evals 99 ")), "{text}");
    }
    assert!(text.contains("= restart --from random") && !text.contains("= hill"), "{text}");
}
