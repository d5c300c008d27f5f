//! Bad usage, limits, and what happens when the world around a program goes wrong.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::{Duration, Instant};

use foothill_tests::Shell;

use crate::refused;

#[test]
fn bad_usage_is_refused_with_its_cause() {
    let shell = Shell::default();
    let messages = [
        "gen",
        "gen chess",
        "gen queens --size 3",
        "gen queens --size 10000001",
        "gen puzzle --size 33",
        "gen queens --count -1",
        "gen queens --size 10 --all",
        "gen queens --all --count 5",
        "gen queens --goal spiral",
        "gen puzzle --method greedy",
        "gen puzzle --goal 1,2,3,4,5,6,7,8,8",
        "gen puzzle --depth 32",
        "gen puzzle --depth 5 --size 4",
        "gen puzzle --walk 9..3",
        "gen puzzle --walk 3 --depth 3",
        "hill --colour",
        "hill --seed",
        "hill --path=true",
        "hill --seed 9007199254740992",
        "hill --threads 0",
        "hill --threads 100000",
        "hill --runs 0",
        "hill --shard 3/2",
        "hill --time-limit inf",
        "hill --variant best",
        "hill --tenure 3",
        "hill --variant tabu --sideways 3",
        "hill --variant first-choice --ties first",
        "hill --heuristic blend",
        "hill --goal spiral",
        "echo 724506831 | hill --rows-from 0",
        "echo 724506831 | hill --variant min-conflicts",
        "restart --variant tabu",
        "restart --walk 5",
        "restart --from goal",
        "restart --from random --walk 5 < /dev/null",
        "anneal --start-temp nan",
        "anneal --start-temp -1",
        "anneal --end-temp inf",
        "anneal --start-temp 1 --end-temp 2 < /dev/null",
        "anneal --factor 1.5",
        "anneal --decrement 0",
        "anneal --factor 0.9 --decrement 1",
        "anneal --hold 0",
        "anneal --ties first",
        "gen tsp --size 3",
        "gen tsp --all",
        "gen tsp --method greedy",
        "gen sat --size 2",
        "gen sat --size 10000000 --width 5",
        "gen queens --clauses 5",
        "hill --target 3",
        "hill --noise 0.2",
        "hill --variant walksat",
        "hill --variant lin-kernighan --ties first",
        "gen sat --count 1 | hill --moves 2-opt",
        "gen sat --count 1 | hill --start greedy",
        "gen sat --count 1 | hill --problem tsp",
        "gen tsp --count 1 | hill --size 5",
        "gen tsp --count 1 | hill --variant probsat",
        "echo 724506831 | restart --from best",
        "report --format pdf",
        "report --format csv --show 1",
        "hill | report --baseline anneal",
        "hill --ties first | report --baseline 'hill --' - <(echo 1 1 1 1 | hill --sideways 1)",
    ]
    .map(|script| {
        let done = shell.feed(script, "1 1 1 1\n");
        assert_eq!((done.status, done.stdout.as_str()), (2, ""), "{script}: {}", done.stderr);
        format!("$ {script}\n{}", done.stderr)
    });
    insta::assert_snapshot!(messages.concat());
}

#[test]
fn an_unreadable_file_is_named() {
    let shell = Shell::default();
    refused(&shell, "hill missing.txt", "", 1, "missing.txt: ");
    refused(&shell, "mkdir folder; report folder", "", 1, "folder: ");
    refused(&shell, "hill | report --plots /dev/null/plots", "1 1 1 1", 1, "/dev/null/plots: ");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for script in [
        "gen queens --count 9007199254740991 | hill | head -n 1",
        "echo 1 1 1 1 | anneal --runs 1000000000 | head -n 1",
    ] {
        let done = Shell::default().feed(script, "");
        assert_eq!((done.status, done.stderr.as_str(), done.stdout.lines().count()), (0, "", 1));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for script in [
        "gen queens",
        "gen queens --count 1 | hill",
        "gen queens --count 1 | hill | report",
        "hill --help",
    ] {
        refused(&Shell::default(), &format!("{script} > /dev/full"), "", 1, "cannot write");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn limits_hold_in_little_memory() {
    let shell = Shell::default();
    let endless = "ulimit -v 2000000; (yes '1 ' | tr -d '\\n' || true)";
    refused(&shell, &format!("{endless} | hill"), "", 1, "<stdin>:1: the line is over 128 MB");
    refused(&shell, &format!("{endless} | report"), "", 1, "<stdin>:1: the line is over 512 MB");
    refused(
        &shell,
        &format!("({endless} | head -c 20000002 || true) | hill"),
        "",
        1,
        "over 10000000 numbers",
    );
    // Two million records would take 400 MB if they were kept.
    let many = "export MALLOC_ARENA_MAX=1; ulimit -v 150000; gen queens --count 2000000 --threads 2 | hill --threads 2 | wc -l";
    assert_eq!(shell.run(many).trim(), "2000000");
}

#[test]
fn a_path_past_the_limit_is_dropped_and_its_record_kept() {
    let script = "gen puzzle --size 32 --count 1 | anneal --start-temp 3 --end-temp 0.9 --hold 30000000 --factor 0.3 --max-steps 31000000 --path | tee kept | report --verify && tail -c 13 kept";
    let done = Shell::default().feed(script, "");
    assert!(
        done.stdout.ends_with("\"path\":null}\n") && done.stderr.contains("too long"),
        "{done:?}"
    );
}

/// The last case would run for a minute, so the others arrive only if nothing holds them back.
#[test]
fn finished_cases_are_written_while_a_slow_one_runs() {
    let shell = Shell::default();
    std::fs::write(shell.file("cases"), "123456708\n".repeat(500) + "724506831\n").unwrap();
    let mut solver = shell.command("exec restart --time-limit 60 --walk 1 cases");
    let mut solver = solver.stdout(Stdio::piped()).spawn().unwrap();
    let records = BufReader::new(solver.stdout.take().unwrap()).lines().take(500).count();
    shell.run(&format!("kill {}", solver.id()));
    assert_eq!((records, solver.wait().unwrap().code()), (500, None));
}

/// The solver is stopped while it waits to write more than a pipe holds.
#[test]
fn an_interrupt_cuts_no_line() {
    let shell = Shell::default();
    shell.run("gen queens --size 100000 --count 1 > cases");
    // The tests may themselves have been started with a signal ignored.
    let is_deadly =
        |signal: &&str| shell.feed(&format!("exec sh -c 'kill -{signal} $$'"), "").status != 0;
    for signal in ["INT", "HUP"].into_iter().filter(is_deadly).chain(["TERM"]) {
        let trial = || {
            let mut solver = shell.command("exec hill --max-evals 0 --runs 300 cases");
            let mut solver = solver.stdout(Stdio::piped()).spawn().unwrap();
            let mut output = BufReader::new(solver.stdout.take().unwrap());
            output.fill_buf().unwrap();
            let signalled = Instant::now();
            shell.run(&format!("kill -{signal} {}", solver.id()));
            let text = std::io::read_to_string(output).unwrap();
            assert_eq!(solver.wait().unwrap().code(), None);
            // The solver waits only a second for its reader, so a slower trial proves nothing.
            (signalled.elapsed() < Duration::from_secs(1)).then_some(text)
        };
        let text = std::iter::repeat_with(trial).take(20).flatten().next().unwrap();
        assert!(text.ends_with("}\n"), "{signal}");
    }
}

/// The solver must go on writing for far longer than a pipe holds.
#[test]
fn a_signal_that_was_ignored_stays_so() {
    let shell = Shell::default();
    let mut solver = shell.command("trap '' INT HUP; exec anneal --runs 1000000000 <<< '1 1 1 1'");
    let mut solver = solver.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(solver.stdout.take().unwrap()).lines();
    lines.next();
    shell.run(&format!("kill -INT {0}; kill -HUP {0}", solver.id()));
    assert_eq!(lines.take(100_000).count(), 100_000);
    assert_eq!(solver.wait().unwrap().code(), Some(0));
}

#[test]
fn an_error_does_not_wait_for_the_input_to_close() {
    let shell = Shell::default();
    let record = shell.run("echo 1 1 1 1 | hill");
    for (program, text) in [
        ("anneal", "1 1 1 1 1 1 1 1\n".repeat(2000) + "1 2 3\n"),
        ("hill --variant min-conflicts", "p cnf 1 1\n1 0\np cnf 1 1\n".into()),
        ("report", record + "{}\n"),
    ] {
        let mut child = shell.command(&format!("exec {program} --threads 2 > /dev/null 2>&1"));
        let mut child = child.stdin(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        input.write_all(text.as_bytes()).unwrap();
        let ended = (0..3000).find_map(|_| {
            std::thread::sleep(Duration::from_millis(10));
            child.try_wait().unwrap()
        });
        drop(input);
        assert!(!child.wait().unwrap().success() && ended.is_some(), "{program}");
    }
}

/// Each of these scans would take hours, and is not counted.
#[test]
fn a_time_limit_holds_within_a_scan() {
    let shell = Shell::default();
    shell.run("gen queens --size 1000000 --count 1 --method permutation > board; gen tsp --size 60000 --count 1 > cities");
    for program in [
        "hill --variant stochastic board",
        "hill --variant tabu board",
        "anneal --propose best board",
        "hill --moves 2-opt cities",
    ] {
        let record = &shell.records(&format!("{program} --time-limit 0.01"))[0];
        assert!(record["outcome"] == "budget" && record["evals"] == 0, "{program}");
    }
}

/// The cases after the bad line would each run for ten minutes.
#[test]
fn an_error_stops_the_other_threads() {
    let text = "123456708\n".repeat(3000) + "1 2 3\n" + &"724506831\n".repeat(3000);
    for _ in 0..5 {
        let script = "cat > cases; restart --walk 1 --time-limit 600 --threads 4 cases";
        refused(&Shell::default(), script, &text, 1, "cases:3001:");
    }
}

#[test]
fn a_value_is_never_taken_for_an_option() {
    for (options, label) in
        [("--label=--version", "--version"), ("--label --a=b -", "--a=b"), ("--label=- -- -", "-")]
    {
        assert_eq!(
            Shell::default().records(&format!("echo 1 1 1 1 | hill {options}"))[0]["input"],
            label
        );
    }
}
