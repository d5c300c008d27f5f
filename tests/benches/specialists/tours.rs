//! Short tours, against fast-tsp, and against LKH if the Python package elkai has it.

use std::time::Instant;

use foothill_tests::Shell;

use crate::{listed, measure};

const RUNS: u32 = 5;
const ITERATED: &str = "restart --variant lin-kernighan --threads 1";

/// A solver's mean length and seconds on one instance.
type Result = Option<(f64, f64)>;

/// Each run is a process of its own, and has this much of fast-tsp's time, its set-up included.
fn ours(shell: &Shell, file: &str, size: f64, share: f64) -> Result {
    let timed = |options: String| {
        let started = Instant::now();
        let cost =
            shell.records(&format!("{ITERATED} {options} {file}"))[0]["cost"].as_f64().unwrap();
        (cost, started.elapsed().as_secs_f64())
    };
    let limit = share * size / 2500.0 - timed("--max-evals 0".into()).1;
    let runs =
        (0..RUNS).map(|seed| timed(format!("--seed {seed} --time-limit {limit} --target 0")));
    runs.map(|(cost, seconds)| (cost / f64::from(RUNS), seconds / f64::from(RUNS)))
        .reduce(|a, b| (a.0 + b.0, a.1 + b.1))
}

fn python(shell: &Shell, library: &str, file: &str, runs: u32) -> Result {
    let said =
        shell.feed(&format!("python3 - {library} {file} {runs}"), include_str!("peer.py")).stdout;
    let (length, seconds) = said.trim().split_once(' ')?;
    length.parse().ok().zip(seconds.parse().ok())
}

pub fn run(shell: &Shell) {
    let mut files = listed("TOURS");
    if files.is_empty() {
        for (method, size) in ["uniform", "clustered"]
            .into_iter()
            .flat_map(|method| [300, 1000, 2400].map(|size| (method, size)))
        {
            files.push(format!("{method}{size}"));
            shell.run(&format!(
                "gen tsp --method {method} --size {size} --count 1 > {method}{size}"
            ));
        }
    }
    println!(
        "\nShort tours: the mean excess over the optimum, or else over the best here, and the time\n"
    );
    println!(
        "| instance | foothill, half the time | foothill, the same time | fast-tsp | LKH |\n|---|--:|--:|--:|--:|"
    );
    let mut means = [Some((0.0, 0.0)); 4];
    let row = |name: &str, results: [Result; 4]| {
        let cell = |result: Result| {
            result.map_or("-".into(), |(excess, seconds)| format!("{excess:.3}%, {seconds:.2} s"))
        };
        println!("| {} | {} |", name.rsplit('/').next().unwrap(), results.map(cell).join(" | "));
    };
    for file in &files {
        let about = shell.records(&format!("hill --max-evals 0 {file}")).remove(0);
        let size = about["size"].as_f64().unwrap();
        let results = [
            ours(shell, file, size, 0.5),
            ours(shell, file, size, 1.0),
            python(shell, "fast_tsp", file, RUNS),
            python(shell, "elkai", file, 1),
        ];
        let least = results.iter().flatten().map(|result| result.0).fold(f64::MAX, f64::min);
        let reference = about["best_known"].as_f64().unwrap_or(least);
        let results = results.map(|result| {
            result.map(|(length, seconds)| (100.0 * (length / reference - 1.0), seconds))
        });
        row(file, results);
        let count = files.len() as f64;
        for (mean, result) in means.iter_mut().zip(results) {
            *mean = mean
                .zip(result)
                .map(|(mean, result)| (mean.0 + result.0 / count, mean.1 + result.1 / count));
        }
    }
    row("mean", means);
    for (_, library) in
        means[2..].iter().zip(["fast_tsp", "elkai"]).filter(|(mean, _)| mean.is_none())
    {
        println!("\nPython cannot import {library} and numpy, so that column is left out.");
    }

    shell.run("gen tsp --size 85900 --count 1 > large");
    let (loading, _) = measure(shell, "hill --max-evals 0 large");
    let (seconds, megabytes) =
        measure(shell, &format!("{ITERATED} --start greedy --time-limit 5 large"));
    println!(
        "\n85,900 cities: loaded in {loading:.2} s; a search of 5 s takes {seconds:.1} s in all, and {megabytes:.0} MB"
    );
}
