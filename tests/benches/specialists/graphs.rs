//! Large cuts, against the annealers of dwave-samplers and OpenJij.
//!
//! `BEST_CUTS` may list files of lines `NAME VALUE`, as `report --best-known` reads them.

use std::path::Path;

use foothill_tests::Shell;

use crate::{listed, measure};

const RUNS: u32 = 10;
/// The peers have N ÷ 2,000 s, and a population has one part in so many of that.
const PARTS: [f64; 4] = [50.0, 20.0, 5.0, 1.0];
const PEERS: [&str; 2] = ["dwave.samplers", "openjij"];

/// Each has a name, the options of `gen maxcut`, and an awk expression for an edge's weight.
const GENERATED: [(&str, &str, &str); 5] = [
    ("sparse", "--size 1500", "$3"),
    ("spin glass", "--size 1600 --method torus", "$3"),
    ("large weights", "--size 900 --method torus", "$3 * (NR * NR % 199999)"),
    ("decimal weights", "--size 1000 --edges 5000", "sprintf(\"%.15f\", sin(NR * NR))"),
    ("dense", "--size 2000 --edges 1999000", "sin(NR * NR) < 0 ? -1 : 1"),
];

/// A solver's mean cut on one graph, and the nanoseconds of a proposal.
type Result = Option<[f64; 2]>;

fn ours(shell: &Shell, file: &str, population: u32, seconds: f64) -> Result {
    let found = shell.records(&format!(
        "anneal --population {population} --time-limit {seconds} --runs {RUNS} --threads 1 \
         --problem maxcut '{file}'"
    ));
    let mean = |key| found.iter().filter_map(|it| it[key].as_f64()).sum::<f64>() / f64::from(RUNS);
    Some([mean("cost"), 1e9 * seconds / mean("evals")])
}

fn python(shell: &Shell, library: &str, file: &str) -> Result {
    let script = format!("python3 - {library} '{file}' {RUNS}");
    let said = shell.feed(&script, include_str!("annealer.py")).stdout;
    let (cut, nanoseconds) = said.trim().split_once(' ')?;
    Some([cut.parse().ok()?, nanoseconds.parse().ok()?])
}

fn best_known(name: &str) -> Option<f64> {
    let value =
        |line: &str| line.strip_prefix(name)?.strip_prefix([' ', '\t'])?.trim().parse().ok();
    let in_file = |file| std::fs::read_to_string(file).unwrap().lines().find_map(value);
    listed("BEST_CUTS").into_iter().find_map(in_file)
}

fn print_row(name: &str, results: &[Result]) {
    let cell = |result: &Result| {
        result
            .map_or("-".into(), |[short, nanoseconds]| format!("{short:.3}%, {nanoseconds:.2} ns"))
    };
    println!("| {name} | {} |", results.iter().map(cell).collect::<Vec<_>>().join(" | "));
}

/// Prints a graph's row, and returns its shortfalls.
fn race(shell: &Shell, file: &str) -> Vec<Result> {
    let about = shell.records(&format!("hill --max-evals 0 --problem maxcut '{file}'")).remove(0);
    let seconds = about["size"].as_f64().unwrap() / 2000.0;
    let mut results = PARTS.map(|parts| ours(shell, file, 32, seconds / parts)).to_vec();
    results.push(ours(shell, file, 1, seconds / 5.0));
    results.extend(PEERS.map(|library| python(shell, library, file)));

    let name = Path::new(file).file_name().unwrap().to_str().unwrap().trim_end_matches(".txt");
    let most = results.iter().flatten().map(|result| result[0]).fold(f64::MIN, f64::max);
    let best = best_known(name).unwrap_or(most);
    results.iter_mut().flatten().for_each(|[cut, _]| *cut = 100.0 * (1.0 - *cut / best));
    print_row(name, &results);
    results
}

pub fn run(shell: &Shell) {
    println!(
        "\nLarge cuts: the mean shortfall from the best known, or else from the best here, and the time \
         of a proposal.\nThe peers have N ÷ 2,000 s, and foothill the share of that time that is shown.\n\n\
         | graph | 32 states, 1/50 | 1/20 | 1/5 | all | one state, 1/5 | dwave-samplers | OpenJij |\n\
         |---|--:|--:|--:|--:|--:|--:|--:|"
    );
    let generated = GENERATED.map(|(name, options, weight)| {
        shell.run(&format!(
            "gen maxcut --count 1 {options} | awk 'NR > 2 {{ $3 = {weight} }} 1' > '{name}'"
        ));
        name.to_string()
    });
    for files in [generated.to_vec(), listed("GRAPHS")].iter().filter(|files| !files.is_empty()) {
        let rows: Vec<_> = files.iter().map(|file| race(shell, file)).collect();
        let mean = |column: usize| {
            rows.iter().try_fold([0.0; 2], |sums, row| {
                row[column].map(|cell| [0, 1].map(|nth| sums[nth] + cell[nth] / rows.len() as f64))
            })
        };
        print_row("mean", &(0..rows[0].len()).map(mean).collect::<Vec<_>>());
    }
    println!("\nA peer that Python cannot import has no figures.");

    shell.run("gen maxcut --size 100000 --edges 10000000 --count 1 > large");
    let (seconds, megabytes) = measure(shell, "hill --max-evals 0 large");
    println!(
        "\nTen million edges are read in {seconds:.2} s, and take {:.0} bytes each.",
        megabytes / 10.0
    );
}
