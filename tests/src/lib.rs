//! Runs foothill's real programs, as a user's shell would, for the tests and the benchmarks.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Instant;

use serde_json::Value;

/// The top of the workspace.
pub fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("tests/ has a parent")
}

/// The folder of the five programs. Cargo does not build one package's programs for another's
/// tests, so it is asked to here, once, and says itself where they are.
pub static PROGRAMS: LazyLock<PathBuf> = LazyLock::new(|| {
    // With `--tests` the libraries have the features that `cargo test` has just built them with.
    let profile = if cfg!(debug_assertions) { "--tests" } else { "--release" };
    let built = Command::new(env!("CARGO"))
        .args(["build", "--workspace", "--bins", "--message-format=json", profile])
        .current_dir(workspace())
        .output()
        .expect("cargo runs");
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let mut messages =
        serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>().flatten();
    let program =
        messages.find(|message| message["target"]["kind"][0] == "bin").expect("a program");
    Path::new(program["executable"].as_str().expect("its path")).with_file_name("")
});

/// How a script ended.
#[derive(Debug)]
pub struct Done {
    /// Its exit status.
    pub status: i32,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

/// A scratch folder in which scripts find the programs on their `PATH`.
pub struct Shell(tempfile::TempDir);

impl Default for Shell {
    fn default() -> Self {
        Self(tempfile::tempdir().expect("a scratch folder"))
    }
}

impl Shell {
    /// A file in the folder.
    pub fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// A script, not yet started, that stops at the first command that fails.
    pub fn command(&self, script: &str) -> Command {
        let path = format!("{}:{}", PROGRAMS.display(), std::env::var("PATH").unwrap_or_default());
        // With a full path the process is spawned without a fork, which would slow the benchmarks.
        let mut command = Command::new("/usr/bin/env");
        command
            .args(["bash", "-e", "-o", "pipefail", "-c", script])
            .current_dir(self.0.path())
            .env("PATH", path);
        command
    }

    /// Runs a script on `input`.
    pub fn feed(&self, script: &str, input: impl AsRef<[u8]>) -> Done {
        let mut command = self.command(script);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().expect("bash runs");
        let (mut stdin, input) = (child.stdin.take().expect("a pipe"), input.as_ref());
        let output = std::thread::scope(|scope| {
            // A script may well end before it has read everything.
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().expect("bash ends")
        });
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Done {
            status: output.status.code().unwrap_or(-1),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }

    /// The output of a script that must succeed.
    pub fn run(&self, script: &str) -> String {
        let done = self.feed(script, "");
        assert_eq!(done.status, 0, "`{script}` said: {}", done.stderr);
        done.stdout
    }

    /// The records that a script writes.
    pub fn records(&self, script: &str) -> Vec<Value> {
        self.run(script).lines().map(|line| serde_json::from_str(line).expect("a record")).collect()
    }

    /// The rows that `report` makes of a script's records.
    pub fn rows(&self, script: &str, options: &str) -> Vec<Value> {
        let rows = self.run(&format!("({script}) | report --format json {options}"));
        serde_json::from_str(&rows).expect("an array of rows")
    }
}

/// The least seconds that each task took in five rounds, taken in turn.
pub fn race<const N: usize>(tasks: [&dyn Fn(); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..5 {
        for (task, best) in tasks.iter().zip(&mut best) {
            let started = Instant::now();
            task();
            *best = best.min(started.elapsed().as_secs_f64());
        }
    }
    best
}
