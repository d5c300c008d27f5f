//! Races foothill against other libraries.
//!
//! foothill is timed as a whole process on one thread, with its parsing and its JSON. A peer is
//! timed on its search alone. Each figure is the best of several rounds, taken in turn.

mod boards;
mod drivers;
mod genetic;
mod tours;

use std::hint::black_box;

use boards::{Board, Puzzle, Queens};
use drivers::Case;
use foothill_tests::{Shell, race};
use serde_json::Value;

fn start<B: Board>(record: &Value) -> B {
    B::new(&serde_json::from_value::<Vec<u32>>(record["start"].clone()).unwrap())
}

fn anneal<B: Board>(shell: &Shell, problem: &str, temperature: f64) {
    let ours = format!(
        "anneal --threads 1 --start-temp {temperature} --end-temp {temperature} --factor 1 --max-evals 4000 cases"
    );
    shell.run(&format!("gen {problem} --count 20000 > cases"));
    let case = |(seed, record)| Case {
        start: start::<B>(record),
        seed,
        proposals: record["evals"].as_u64().unwrap() as usize,
    };
    let cases: Vec<_> = (0..).zip(&shell.records(&ours)).map(case).collect();
    // The slow peers get fewer cases.
    let few = &cases[..200];
    let peer = |driver: fn(&Case<B>, f64) -> f64, cases: &[Case<B>]| {
        black_box(cases.iter().map(|case| driver(case, temperature)).sum::<f64>());
    };
    let seconds = race([
        &|| drop(shell.run(&format!("{ours} > /dev/null"))),
        &|| peer(drivers::metalforge, &cases),
        &|| peer(drivers::localsearch, few),
        &|| peer(drivers::argmin, few),
    ]);
    let ns = |n: usize, cases: &[Case<B>]| {
        1e9 * seconds[n] / cases.iter().map(|case| case.proposals as f64).sum::<f64>()
    };
    let (ours, peers) = (ns(0, &cases), [ns(1, &cases), ns(2, few), ns(3, few)]);
    let peers = peers.map(|peer| format!("{peer:.1} ({:.2}×)", peer / ours)).join(" | ");
    println!("| {problem} | {temperature} | {ours:.1} | {peers} |");
}

fn climb(shell: &Shell) {
    let records = shell.records("gen queens --count 200000 | tee cases | hill --ties first");
    let starts: Vec<Queens> = records.iter().map(start).collect();
    for (&start, record) in starts.iter().zip(&records) {
        assert_eq!(
            record["cost"],
            drivers::localsearch_climb(start),
            "both climb to the same cost"
        );
    }
    let [ours, to_file, peer] = race([
        &|| drop(shell.run("hill --threads 1 cases > /dev/null")),
        &|| drop(shell.run("hill --threads 1 cases > $(mktemp -p .)")),
        &|| {
            _ = black_box(
                starts.iter().map(|&start| drivers::localsearch_climb(start)).sum::<f64>(),
            )
        },
    ])
    .map(|seconds| 1e6 * seconds / starts.len() as f64);
    println!(
        "\nSteepest ascent on 8-queens, µs a case\n\n| foothill | foothill, into a file | localsearch |\n|--:|--:|--:|"
    );
    println!(
        "| {ours:.2} | {to_file:.2} | {peer:.2} ({:.2}×, {:.2}×) |",
        peer / ours,
        peer / to_file
    );
}

fn three_million_queens(shell: &Shell) {
    let mut seconds = [0, 1, 2, 3, 4].map(|seed| {
        let script = format!("gen queens --size 3000000 --count 1 --method greedy --seed {seed} | hill --variant min-conflicts");
        assert_eq!(shell.run(&format!("{script} | grep -c '\"outcome\":\"solved\"'")), "1\n");
        race([&|| drop(shell.run(&format!("{script} > /dev/null")))])[0]
    });
    seconds.sort_by(f64::total_cmp);
    println!(
        "\n3,000,000 queens, generated and solved, five seeds: {:.2} to {:.2} s",
        seconds[0], seconds[4]
    );
}

fn two_threads(shell: &Shell) {
    println!("\nTwo threads, as a multiple of one thread's speed\n");
    println!("| work | two threads | two processes | threads ÷ processes |\n|---|--:|--:|--:|");
    for (problem, count, program) in [
        ("queens", 2_000_000, "hill"),
        ("puzzle", 2_000_000, "hill"),
        ("queens", 200_000, "restart"),
        ("puzzle", 30_000, "anneal"),
        ("tsp --size 50", 1000, "anneal --max-evals 20000"),
        ("tsp --size 1000", 1, "restart --variant lin-kernighan --runs 8"),
        ("sat --clauses 430", 1000, "hill --variant probsat --max-evals 50000"),
        ("sat --size 5000", 1, "anneal --max-evals 9000000 --runs 8"),
    ] {
        shell.run(&format!("gen {problem} --count {count} > cases"));
        let run = |options: &str| format!("{program} {options} cases > /dev/null");
        let shards = format!(
            "{} & {}; wait",
            run("--threads 1 --shard 1/2"),
            run("--threads 1 --shard 2/2")
        );
        let [one, threads, processes] = race([
            &|| drop(shell.run(&run("--threads 1"))),
            &|| drop(shell.run(&run("--threads 2"))),
            &|| drop(shell.run(&shards)),
        ]);
        let share = 100.0 * processes / threads;
        println!(
            "| `{program}`, {problem} | {:.2}× | {:.2}× | {share:.0}% |",
            one / threads,
            one / processes
        );
    }
}

fn boards(shell: &Shell) {
    println!("Annealing at a constant temperature, ns a proposal\n");
    println!(
        "| problem | temperature | foothill | metalforge | localsearch | argmin |\n|---|--:|--:|--:|--:|--:|"
    );
    for temperature in [0.1, 0.25, 0.35, 0.5, 1.0, 2.0, 10.0] {
        anneal::<Queens>(shell, "queens", temperature);
    }
    for temperature in [0.25, 0.4, 0.5, 1.0, 2.0, 10.0] {
        anneal::<Puzzle>(shell, "puzzle", temperature);
    }
}

/// Runs the parts that the arguments name, or else all.
fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts = [
        ("boards", boards as fn(&Shell)),
        ("tours", tours::anneal),
        ("climb", climb),
        ("genetic", genetic::crates),
        ("exec", genetic::exec),
        ("large", three_million_queens),
        ("threads", two_threads),
    ];
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            part(&Shell::default());
        }
    }
}
