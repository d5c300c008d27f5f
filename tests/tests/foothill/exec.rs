//! `--exec`, on the manual's examples and on programs that are slow, wrong or silent.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::LazyLock;

use foothill_tests::{Shell, workspace};
use serde_json::{Value, json};

use crate::{number, refused};

const BITS: &str = r#""size": 12, "values": 2"#;
const SEARCHES: [&str; 12] = [
    "hill",
    "hill --variant first-choice",
    "hill --variant stochastic",
    "hill --variant tabu",
    "hill --variant beam --population 3",
    "hill --variant genetic",
    "hill --variant late-acceptance",
    "restart",
    "restart --from best",
    "restart --from recent",
    "anneal",
    "anneal --population 4",
];

/// Writes a program whose function of `s` has this body, and returns the option that runs it. The function
/// also sees `n`, which counts its calls. The program adds their number to the file `calls` at its end.
fn own(shell: &Shell, keys: &str, body: &str) -> &'static str {
    let program = format!(
        "import os, sys, time\ndef f(s, n):\n    {body}\nn = 0\n\
         print('{{\"problem\": \"own\", {keys}}}', flush=True)\n\
         for n, line in enumerate(sys.stdin, 1):\n    \
             print(f([int(x) for x in line[1:-2].split(',')], n), flush=True)\n\
         print(n, file=open('calls', 'a'))\n"
    );
    std::fs::write(shell.file("own.py"), program).unwrap();
    // A version manager's wrapper takes far longer to start than Python does.
    static PYTHON: LazyLock<String> =
        LazyLock::new(|| Shell::default().run("python3 -c 'import sys; print(sys.executable)'"));
    let _ = std::os::unix::fs::symlink(PYTHON.trim(), shell.file("python"));
    "--exec './python -S own.py'"
}

fn calls(shell: &Shell) -> Vec<f64> {
    shell.run("cat calls; rm calls").lines().map(|line| line.parse().unwrap()).collect()
}

fn state(record: &Value) -> Vec<u32> {
    serde_json::from_value(record["state"].clone()).unwrap()
}

#[test]
fn the_examples_come_near_their_optima() {
    let shell = Shell::default();
    shell.run(&format!("cp '{}'/docs/examples/*.py .", workspace().display()));
    // The knapsack's optimum is by dynamic programming, and the other two are by formula.
    for (example, best) in [("peaks.py 20", 37.0), ("knapsack.py", 181.8), ("jobs.py", 16205.0)] {
        let command = format!("python3 {example}");
        let search = "hill --variant genetic --population 20 --mutation 0.8 --runs 6 --threads 1";
        let script = format!("{search} --max-evals 5000 --exec '{command}'");
        let records = shell.records(&script);
        let shortfall = |run: &Value| {
            assert_eq!(run["input"], command);
            (number(run, "cost") / best - 1.0) * if run["maximise"] == true { -1.0 } else { 1.0 }
        };
        let least = records.iter().map(shortfall).fold(f64::MAX, f64::min);
        assert!((0.0..0.01).contains(&least), "{example}: {least}");
    }
}

#[test]
fn every_search_reports_a_true_value_for_about_a_call_an_eval() {
    let shell = Shell::default();
    let body = "return sum((x * 7 + i * i) % 11 * (i + 1) for i, x in enumerate(s)) - 200";
    let value = |state: Vec<u32>| {
        f64::from((0..).zip(state).map(|(i, x)| (x * 7 + i * i) % 11 * (i + 1)).sum::<u32>())
            - 200.0
    };
    for keys in [
        r#""size": 5, "values": [4, 1, 6, 2, 9]"#,
        r#""size": 8, "permutation": true, "maximise": true"#,
    ] {
        let exec = own(&shell, keys, body);
        for search in SEARCHES {
            let run = &shell.records(&format!("{search} --max-evals 1000 {exec}"))[0];
            assert_eq!(number(run, "cost"), value(state(run)), "{search}");
            let gain = number(run, "start_cost") - number(run, "cost");
            assert!(gain != 0.0 && (gain < 0.0) == keys.contains("maximise"), "{search}");
            let (evals, calls) = (number(run, "evals"), calls(&shell)[0]);
            assert!(
                (0.9 * evals..1.2 * evals + 10.0).contains(&calls),
                "{search}: {calls} for {evals}"
            );
        }
    }
}

#[test]
fn a_noisy_function_is_noted_and_only_its_own_answers_are_reported() {
    let shell = Shell::default();
    let exec = own(&shell, BITS, "return (n * n % 1009) - 500");
    for search in SEARCHES {
        let done = shell.feed(&format!("{search} --max-evals 1000 {exec}"), "");
        assert!(done.stderr.contains("one state two values"), "{}", done.stderr);
        let cost = number(&serde_json::from_str(&done.stdout).unwrap(), "cost");
        assert!(cost.fract() == 0.0 && cost.abs() < 509.0, "{search}: {cost}");
    }
}

#[test]
fn scale_changes_no_search() {
    let shell = Shell::default();
    let found = |search, body: &str| {
        let exec = own(&shell, r#""size": 3, "values": [3, 10, 50]"#, body);
        let run = &shell.records(&format!("{search} --max-evals 3000 {exec}"))[0];
        (state(run), number(run, "cost"))
    };
    for (least, step) in [(1e-200, 1e-200), (1e30, 1e29), (-1e9, 1e-3), (0.0, 0.1)] {
        let body = format!(
            "return {least:e} + {step:e} * (abs(s[0] - 1) + abs(s[1] - 7) + abs(s[2] - 31))"
        );
        for search in ["anneal", "hill --variant stochastic"] {
            assert_eq!(found(search, &body), (vec![1, 7, 31], least), "{search}");
        }
    }
}

#[test]
fn threads_and_shards_change_nothing_and_copies_are_reused() {
    let shell = Shell::default();
    let hill = format!("hill --runs 40 --trace --path {}", own(&shell, BITS, "return sum(s)"));
    let whole = shell.run(&format!("{hill} --threads 1"));
    assert_eq!(calls(&shell).len(), 1);
    assert_eq!(shell.run(&format!("{hill} --threads 3")), whole);
    assert!(calls(&shell).len() <= 3);
    let odd: Vec<_> = whole.lines().step_by(2).collect();
    assert_eq!(shell.run(&format!("{hill} --shard 1/2")).lines().collect::<Vec<_>>(), odd);
}

#[test]
fn different_functions_are_different_instances() {
    let shell = Shell::default();
    let instance = |body, argument| {
        let exec = own(&shell, r#""size": 60, "values": 2"#, body);
        shell.records(&format!("hill --max-evals 0 {exec}' {argument}'"))[0]["instance"].to_string()
    };
    let mut instances = vec![
        instance("return sum(s)", ""),
        instance("return 2 * sum(s)", ""),
        // These are 0 in nearly every random state.
        instance("return sum(s) * (sum(s) < 12)", ""),
        instance("return 2 * sum(s) * (sum(s) < 12)", ""),
        instance("return int(sum(s) == int(sys.argv[1]))", "1"),
        instance("return int(sum(s) == int(sys.argv[1]))", "2"),
    ];
    instances.sort();
    instances.dedup();
    assert_eq!(instances.len(), 6);
    assert!(instances.contains(&instance("return sum(reversed(s))", "")));
}

#[test]
fn starts_and_targets_can_be_given() {
    let shell = Shell::default();
    let keys = format!(r#"{BITS}, "maximise": true, "best_known": 1.2"#);
    let exec = own(&shell, &keys, "return sum(s) / 10");
    let first =
        &shell.records(&format!("hill --start ordered --target 0.5 --label a {exec} | tee a"))[0];
    let facts =
        |run: &Value| ["start_cost", "cost", "outcome", "input"].map(|key| run[key].clone());
    assert_eq!(facts(first), [json!(0), json!(0.5), json!("solved"), json!("a")]);
    let second =
        &shell.records(&format!("hill --start-from - --target 10% --label b {exec} < a"))[0];
    assert_eq!(facts(second), [json!(0.5), json!(1.1), json!("solved"), json!("b")]);
    for (option, says) in [
        ("a", "takes the place of a file"),
        ("--problem tsp", "--problem is not for --exec"),
        ("--size 8", "--size is not"),
        ("--moves near", "--moves is not"),
        ("--start greedy", "--start greedy is not"),
        ("--variant walksat", "walksat"),
    ] {
        refused(&shell, &format!("hill {exec} {option}"), "", 2, says);
    }
}

#[test]
fn states_and_answers_that_overfill_a_pipe_get_through() {
    let shell = Shell::default();
    let exec = own(&shell, r#""size": 100000, "values": 2"#, "return sum(s)");
    assert_eq!(
        shell.records(&format!("hill --variant genetic --max-evals 6 {exec}"))[0]["evals"],
        6
    );
    let exec =
        own(&shell, r#""size": 1, "values": 20000"#, "return ' ' * 99 + str(abs(s[0] - 777))");
    assert_eq!(state(&shell.records(&format!("hill {exec}"))[0]), [777]);
}

#[test]
fn a_scan_that_is_over_the_default_budget_is_refused() {
    let shell = Shell::default();
    let exec = own(&shell, r#""size": 448, "permutation": true"#, "return s[0]");
    refused(&shell, &format!("restart {exec}"), "", 2, "too slow for over 447");
}

#[test]
fn a_wrong_description_is_refused_with_its_cause() {
    let shell = Shell::default();
    for (keys, says) in [
        (r#""values": 2"#, "needs `size`"),
        (r#""size": 0, "values": 2"#, "`size` must be"),
        (r#""size": 1e12, "values": 2"#, "`size` must be"),
        (r#""size": 3"#, "either `values` or"),
        (r#""size": 3, "values": 2, "permutation": true"#, "either `values` or"),
        (r#""size": 3, "values": [2, 2]"#, "a list of 3"),
        (r#""size": 3, "values": 0"#, "`values` must be"),
        (r#""size": 3, "values": 2, "maximize": true"#, "unknown field `maximize`"),
        (r#""size": 3, "values": 2, "maximise": "yes""#, "true or false"),
        (r#""size": 3, "values": 2, "target": 1e999"#, "`target` must be"),
        (r#""size": 3, "values": 2, "maximise": True"#, "must be JSON"),
    ] {
        let script =
            format!(r#"echo '{{"problem": "p", {keys}}}' > first; hill --exec 'cat first'"#);
        refused(&shell, &script, "", 1, says);
    }
    refused(&shell, "hill --exec no-such-program", "", 1, "exited with status 127");
    refused(&shell, "hill --exec 'yes | tr -d \"\\n\"'", "", 1, "a line of over 4 MB");
}

#[test]
fn a_wrong_answer_is_shown_with_its_state() {
    let shell = Shell::default();
    for (answer, says) in [
        ("'debug\\x1b'", "answered `debug\\u{1b}`"),
        ("float('nan')", "answered `nan`"),
        ("1e999", "answered `inf`"),
        ("''", "answered ``"),
        ("1 / 0", "ZeroDivisionError"),
        ("sys.exit(3)", "exited with status 3"),
    ] {
        let exec =
            own(&shell, BITS, &format!("return {answer} if s == [0] * 7 + [1] + [0] * 4 else 5"));
        let done = shell.feed(&format!("hill --start ordered {exec}"), "");
        assert_eq!((done.status, &*done.stdout), (1, ""));
        assert!(done.stderr.contains(says), "{}", done.stderr);
        assert!(done.stderr.contains("the state `[0,0,0,0,0,0,0,1,0,0,0,0]`"), "{}", done.stderr);
    }
    for body in ["print(7, flush=True); return sum(s)", "n == 1 and print(7); return sum(s)"] {
        refused(&shell, &format!("anneal {}", own(&shell, BITS, body)), "", 1, "standard error");
    }
    // The first run waits until a second copy has started.
    let body = "n == 1 and open('pids', 'a').write('.')\n    \
        while n > 5 and os.path.getsize('pids') < 2: time.sleep(0.01)\n    return os.getpid()";
    let exec = own(&shell, BITS, body);
    refused(&shell, &format!("hill --runs 2 --threads 2 {exec}"), "", 1, "a fixed seed");
}

#[test]
fn a_silent_program_gets_a_note_and_the_time_limit_holds() {
    let shell = Shell::default();
    let done = shell.feed("hill --time-limit 0.1 --exec 'sleep 100'", "");
    assert_eq!((done.status, done.stderr.matches("flush=True").count()), (1, 1));
    assert!(done.stderr.contains("silent for longer than --time-limit"), "{}", done.stderr);
}

#[test]
fn a_run_that_is_cut_off_keeps_its_best_and_spoils_no_other() {
    let shell = Shell::default();
    let exec = own(&shell, BITS, "n == 20 and time.sleep(100); return sum(s) + 1");
    for run in
        shell.records(&format!("hill --variant tabu --runs 2 --threads 1 --time-limit 0.7 {exec}"))
    {
        assert_eq!((&run["outcome"], &run["evals"]), (&json!("budget"), &json!(12)));
        assert_eq!(run["cost"], state(&run).iter().sum::<u32>() + 1);
    }
}

/// Every descendant holds the solver's standard error, which therefore ends only when they all have.
#[test]
fn nothing_outlives_the_solver() {
    let shell = Shell::default();
    let body =
        "n == 30 and os.system('echo stalled >&2; sleep 100; echo alive >&2'); return sum(s)";
    for signal in ["TERM", "KILL"] {
        let mut solver =
            shell.command(&format!("exec hill {} --variant tabu", own(&shell, BITS, body)));
        let mut solver = solver.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(solver.stderr.take().unwrap()).lines().map(Result::unwrap);
        assert!(said.any(|line| line == "stalled"));
        shell.run(&format!("kill -{signal} {}", solver.id()));
        assert_eq!(said.find(|line| !line.contains("still waiting")), None);
        let ended = solver.wait_with_output().unwrap();
        let has_record =
            String::from_utf8_lossy(&ended.stdout).contains(r#""outcome":"interrupted""#);
        assert_eq!((ended.status.code(), has_record), (None, signal == "TERM"));
    }
    let body = "n == 1 and os.system('(sleep 100; echo alive >&2) &'); return sum(s)";
    let done = shell.feed(&format!("hill {}", own(&shell, BITS, body)), "");
    assert_eq!((done.status, &*done.stderr), (0, ""));
}
