//! Races foothill against the programs that were written for one problem, as far as they are installed.
//!
//! Everything is a whole process on one thread, but for the Python libraries, which are timed on their
//! search alone. `TOURS`, `FORMULAS` and `GRAPHS` may list more files to race on. To run one race alone,
//! name it: `cargo bench -p foothill-tests --features bench --bench specialists -- graphs`.

mod formulas;
mod graphs;
mod tours;

use foothill_tests::Shell;

/// The files that an environment variable lists, from the top of the workspace.
fn listed(variable: &str) -> Vec<String> {
    let path = |file| foothill_tests::workspace().join(file).display().to_string();
    std::env::var(variable).unwrap_or_default().split_whitespace().map(path).collect()
}

/// The seconds and the peak megabytes of a program, whatever its exit status.
fn measure(shell: &Shell, command: &str) -> (f64, f64) {
    use wait4::Wait4;
    let started = std::time::Instant::now();
    let ended =
        shell.command(&format!("exec {command} > /dev/null")).spawn().unwrap().wait4().unwrap();
    (started.elapsed().as_secs_f64(), ended.rusage.maxrss as f64 / 1e6)
}

fn main() {
    let shell = &Shell::default();
    let named: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let races: [(_, fn(&Shell)); 3] =
        [("formulas", formulas::run), ("tours", tours::run), ("graphs", graphs::run)];
    for (name, run) in races {
        if named.is_empty() || named.iter().any(|named| named == name) {
            run(shell);
        }
    }
}
