//! Flips and loading, against probSAT, WalkSAT, yalsat and UBCSAT.

use foothill_tests::Shell;

use crate::{listed, measure};

const FLIPS: u64 = 3_000_000;

/// Each program, and its arguments for so many flips of a file.
const PEERS: [(&str, &str); 4] = [
    ("probSAT", "--runs 1 --maxflips FLIPS FILE 1"),
    ("walksat", "-cutoff FLIPS -tries 1 -seed 1 FILE"),
    ("yalsat", "FILE 1 FLIPS"),
    ("ubcsat", "-alg walksat -cutoff FLIPS -seed 1 -i FILE"),
];

/// Every pigeon is in a hole, and no two share one. There is one pigeon too many.
fn pigeonhole(holes: u32) -> String {
    let places = |pigeon: u32| (1..=holes).map(move |hole| pigeon * holes + hole);
    let mut clauses: Vec<String> =
        (0..=holes).map(|pigeon| places(pigeon).map(|n| format!("{n} ")).collect()).collect();
    for (one, other) in (0..=holes).flat_map(|one| (0..one).map(move |other| (one, other))) {
        clauses.extend(places(one).zip(places(other)).map(|(a, b)| format!("-{a} -{b} ")));
    }
    format!("p cnf {} {}\n{}0\n", holes * (holes + 1), clauses.len(), clauses.join("0\n"))
}

pub fn run(shell: &Shell) {
    let is_installed =
        |(name, _): &(&str, _)| shell.feed(&format!("command -v {name}"), "").status == 0;
    let (peers, missing): (Vec<_>, Vec<_>) = PEERS.into_iter().partition(is_installed);
    missing.iter().for_each(|(name, _)| println!("{name} is not on the PATH, and is left out."));
    let ours = ["probsat", "walksat"].map(|name| {
        format!("hill --threads 1 --variant {name} --max-evals 9999999999 --max-steps FLIPS FILE")
    });
    let commands: Vec<_> = ours
        .into_iter()
        .chain(peers.iter().map(|(name, options)| format!("{name} {options}")))
        .collect();
    let race = |file: &str, flips: u64| {
        let mut best = vec![(f64::INFINITY, 0.0); commands.len()];
        for nth in (0..3).flat_map(|_| 0..commands.len()) {
            let taken = measure(
                shell,
                &commands[nth].replace("FLIPS", &flips.to_string()).replace("FILE", file),
            );
            best[nth] = if taken < best[nth] { taken } else { best[nth] };
        }
        best
    };
    let heading = |title: &str| {
        let names: String = peers.iter().map(|(name, _)| format!(" {name} |")).collect();
        println!(
            "\n{title}\n\n| formula | `probsat` | `walksat` |{names} fastest peer ÷ `probsat` |"
        );
        println!("|---|{}", "--:|".repeat(commands.len() + 1));
    };
    let row = |name: &str, best: Vec<(f64, f64)>, cell: &dyn Fn(&(f64, f64)) -> String| {
        let ratio = best[2..].iter().map(|peer| peer.0 / best[0].0).reduce(f64::min);
        let cells: Vec<_> = best
            .iter()
            .map(cell)
            .chain([ratio.map_or("-".into(), |ratio| format!("{ratio:.2}×"))])
            .collect();
        println!("| {} | {} |", name.rsplit('/').next().unwrap(), cells.join(" | "));
    };

    let mut files = Vec::new();
    for (size, clauses, width) in
        [(250, 1150, 3), (5000, 21_750, 3), (100_000, 430_000, 3), (500, 11_000, 5)]
    {
        files.push(format!("{width}-SAT-{size}"));
        shell.run(&format!("gen sat --size {size} --clauses {clauses} --width {width} --count 1 > {width}-SAT-{size}"));
    }
    for holes in [9, 40] {
        files.push(format!("pigeonhole-{holes}"));
        std::fs::write(shell.file(&format!("pigeonhole-{holes}")), pigeonhole(holes)).unwrap();
    }
    heading("Formulas that are not solved, ns a flip");
    for file in files.into_iter().chain(listed("FORMULAS")) {
        let steps = &shell
            .records(&commands[0].replace("FLIPS", &FLIPS.to_string()).replace("FILE", &file))[0]["steps"];
        assert_eq!(*steps, FLIPS, "{file} was solved, so its flips cannot be timed");
        row(&file, race(&file, FLIPS), &|(seconds, _)| {
            format!("{:.0}", 1e9 * seconds / FLIPS as f64)
        });
    }
    heading("Loading a formula and making one flip");
    shell.run("gen sat --size 1000000 --clauses 4200000 --count 1 > large");
    row("4.2 million clauses", race("large", 1), &|(seconds, megabytes)| {
        format!("{seconds:.2} s, {megabytes:.0} MB")
    });
}
