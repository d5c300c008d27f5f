//! Races foothill against the programs that were written for one problem, as far as they are installed.
//!
//! Everything is a whole process on one thread, but for the Python libraries, which are timed on their
//! search alone. `TOURS` and `FORMULAS` may list more files to race on.

mod formulas;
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
    formulas::run(shell);
    tours::run(shell);
}
