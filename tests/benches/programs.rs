//! Times every program, variant and format as a whole process on one thread, at several sizes.

use std::process::{Command, Stdio};
use std::time::Instant;

use foothill_tests::{PROGRAMS, Shell};
use wait4::Wait4;

const SOLVERS: [&str; 17] = [
    "hill",
    "hill --path",
    "hill --variant first-choice",
    "hill --variant stochastic",
    "hill --variant tabu",
    "hill --variant min-conflicts",
    "hill --variant beam",
    "hill --variant late-acceptance",
    "hill --variant genetic",
    "anneal --population 32",
    "restart",
    "restart --path",
    "anneal",
    "anneal --path",
    "anneal --decrement 0.0001 --hold 1",
    "anneal --propose best",
    "anneal --propose ordered",
];

/// Each problem, with its number of cases and a budget that keeps the slow searches short.
const PROBLEMS: [(&str, u64, u64); 10] = [
    ("queens --size 8", 20_000, 20_000),
    ("queens --size 9", 20_000, 20_000),
    ("queens --size 30", 2_000, 100_000),
    ("queens --size 33", 2_000, 100_000),
    ("queens --size 1000", 4, 50_000_000),
    ("queens --size 1000000 --method greedy", 2, 0),
    ("queens --size 1000000", 2, 0),
    ("puzzle --size 3", 20_000, 4_000),
    ("puzzle --size 4", 20_000, 4_000),
    ("puzzle --size 5", 20_000, 4_000),
];

/// Prints a row for the best of two runs of `command`, which handles so many `units`.
fn time(shell: &Shell, command: &str, on: &str, units: &[(f64, &str)]) {
    let once = |_| {
        let mut words = command.split(' ');
        let mut child = Command::new(PROGRAMS.join(words.next().unwrap()));
        child.args(words).args(["--threads", "1"]).current_dir(shell.file(""));
        let started = Instant::now();
        let ended =
            child.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap().wait4().unwrap();
        assert!(ended.status.success(), "`{command}` failed");
        (started.elapsed(), ended.rusage.maxrss)
    };
    let (time, bytes) = (0..2).map(once).min().unwrap();
    let rate =
        |(count, unit): &(f64, &str)| format!("{:.2} ns {unit}", time.as_nanos() as f64 / count);
    // The time of one case is nearly all start-up, and has no rate.
    let many = !on.starts_with("1 ×");
    let rates = units.iter().filter(|_| many).map(rate).collect::<Vec<_>>().join(", ");
    let command = command.trim_end_matches(" cases").trim_end_matches(" records");
    println!(
        "| `{command}` | {on} | {:.1} | {rates} | {:.1} |",
        time.as_secs_f64() * 1e3,
        bytes as f64 / 1e6
    );
}

fn solve(shell: &Shell, solver: &str, on: &str, count: u64) {
    let sum = r#"cut -c-400 | grep -o '"evals":[0-9]*' | awk -F: '{ sum += $2 } END { printf "%.0f", sum }'"#;
    let evals = shell.run(&format!("{solver} cases | {sum}")).parse().unwrap();
    time(shell, &format!("{solver} cases"), on, &[(evals, "an eval"), (count as f64, "a record")]);
}

/// A child of the genetic algorithm takes time in proportion to its size.
fn affordable(solver: &str, budget: u64, size: u64) -> u64 {
    if solver.ends_with("genetic") { (budget / size).max(1_000) } else { budget }
}

/// Tables of stops and of distances, from reading them to printing the route.
fn routes(shell: &Shell) {
    heading("Routes");
    let stops = r#"BEGIN { print "name,lat,lon"; while (n++ < N) print "Stop " n "," 50 + rand() "," rand() }"#;
    let matrix = r#"BEGIN { for (a = 0; a < N; a++) { x[a] = rand(); y[a] = rand() }
        for (a = 0; a < N; a++) for (b = 0; b < N; b++)
            printf "%.2f%s", (a != b) * (100 + 20 * rand()) * sqrt((x[a] - x[b])^2 + (y[a] - y[b])^2), (b + 1 < N ? "," : "\n") }"#;
    for (kind, table, size) in [
        ("stops", stops, 1000),
        ("stops", stops, 100_000),
        ("matrix", matrix, 300),
        ("matrix", matrix, 3000),
    ] {
        let (on, units) = (format!("{kind}, {size}"), [(f64::from(size), "a stop")]);
        shell.run(&format!("awk -v N={size} '{table}' > cases"));
        for route in ["round", "from-first"] {
            for search in ["anneal", "restart --variant lin-kernighan"] {
                let solver = format!("{search} --problem tsp --route {route} --max-evals 3000000");
                solve(shell, &solver, &on, 1);
            }
        }
        shell.run("hill --problem tsp --max-evals 0 cases > records");
        time(shell, "report --best --instances cases records", &on, &units);
    }
}

fn heading(title: &str) {
    println!("\n{title}\n\n| command | on | ms | time | peak MB |\n|---|---|--:|---|--:|");
}

/// Every search on instances, as one large file and as a thousand small ones.
fn instances(shell: &Shell) {
    let general = [
        "hill",
        "hill --variant first-choice",
        "hill --variant stochastic",
        "hill --variant tabu",
        "hill --variant beam",
        "hill --variant late-acceptance",
        "hill --variant genetic",
        "anneal --population 32",
        "restart",
        "restart --from best",
        "anneal",
        "anneal --trace",
    ];
    let tours = [
        "anneal --moves 2-opt",
        "hill --variant lin-kernighan",
        "restart --variant lin-kernighan",
        "restart --variant lin-kernighan --trace",
    ];
    let formulas = [
        "hill --variant walksat",
        "hill --variant probsat",
        "hill --variant probsat --trace",
        "restart --variant tabu --tenure 0 --cutoff 1000",
    ];
    let graphs = ["anneal --propose random", "anneal --population 4"];
    for (problem, specialists) in [("tsp", &tours[..]), ("sat", &formulas), ("maxcut", &graphs)] {
        heading(&format!("Every search on {problem}"));
        for (size, count, budget) in
            [(50, 1000, 5_000), (1000, 10, 500_000), (20_000, 1, 5_000_000)]
        {
            let on = format!("{size} × {count}");
            shell.run(&format!("gen {problem} --size {size} --count {count} > cases"));
            for solver in general.iter().chain(specialists) {
                let budget = affordable(solver, budget, size);
                solve(shell, &format!("{solver} --max-evals {budget}"), &on, count);
            }
        }
    }
}

fn main() {
    let shell = &Shell::default();
    heading("The number of cases");
    for problem in ["queens", "puzzle"] {
        for count in [1, 100_000, 1_000_000] {
            let (generate, on) =
                (format!("gen {problem} --count {count}"), format!("{count} × {problem}"));
            time(shell, &generate, &on, &[(count as f64, "a case")]);
            shell.run(&format!("{generate} | tee cases | hill --time > records"));
            for solver in ["hill", "restart --max-evals 500", "anneal --max-evals 500"] {
                solve(shell, solver, &on, count);
            }
            time(shell, "report records", &on, &[(count as f64, "a record")]);
        }
    }

    heading("Every search, at each size");
    for (problem, count, budget) in PROBLEMS {
        let generate = format!("gen {problem} --count {count}");
        time(shell, &generate, problem, &[(count as f64, "a case")]);
        shell.run(&format!("{generate} > cases"));
        for solver in SOLVERS {
            match (solver.ends_with("min-conflicts"), budget) {
                (true, _) if problem.starts_with("queens") => solve(shell, solver, problem, count),
                _ if solver.ends_with("genetic") && problem.starts_with("puzzle") => {}
                (false, 1..) => {
                    let size = problem.rsplit(' ').next().unwrap().parse().unwrap();
                    let budget = affordable(solver, budget, size);
                    solve(shell, &format!("{solver} --max-evals {budget}"), problem, count)
                }
                _ => {}
            }
        }
    }

    instances(shell);
    routes(shell);

    heading("The other ways to generate");
    for options in [
        "queens --method permutation",
        "queens --method greedy",
        "puzzle --walk 0..49",
        "puzzle --depth 1..31",
    ] {
        time(shell, &format!("gen {options}"), "100000 cases", &[(1e5, "a case")]);
    }
    time(shell, "gen queens --size 7 --all", "823543 cases", &[(823_543.0, "a case")]);
    time(shell, "gen puzzle --all", "181440 cases", &[(181_440.0, "a case")]);

    heading("Every way to report");
    shell.run("for p in queens puzzle; do gen $p --count 250000 > cases; hill --time --path cases; hill --sideways 3 cases; done > records");
    let formats =
        ["text", "markdown", "csv", "json", "html"].map(|format| format!("--format {format}"));
    for options in formats.iter().map(String::as_str).chain([
        "--by optimal",
        "--baseline hill",
        "--plots plots",
        "--show 7",
        "--verify",
    ]) {
        time(shell, &format!("report {options} records"), "1000000 records", &[(1e6, "a record")]);
    }
    shell.run("gen queens --count 10000000 | hill --sideways 100 --time > records");
    for options in ["--format text", "--format html --by optimal"] {
        time(shell, &format!("report {options} records"), "10000000 records", &[(1e7, "a record")]);
    }
}
