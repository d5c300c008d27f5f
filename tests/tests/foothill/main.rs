//! Checks the real programs, and the library's public interface, against known answers.

mod exact;
mod faults;
mod files;
mod library;
mod plots;
mod report;
mod sampled;
mod snapshots;
mod statistics;
mod strategies;
mod verify;

use foothill_tests::Shell;
use serde_json::Value;

/// Asserts that a script fails with `status`, and a message that contains `says`.
#[track_caller]
fn refused(shell: &Shell, script: &str, input: impl AsRef<[u8]>, status: i32, says: &str) {
    let done = shell.feed(script, input);
    assert_eq!(done.status, status, "`{script}` said: {}", done.stderr);
    assert!(
        done.stderr.contains(says),
        "`{script}` should say `{says}`, but said: {}",
        done.stderr
    );
}

#[track_caller]
fn number(object: &Value, key: &str) -> f64 {
    object[key].as_f64().unwrap_or_else(|| panic!("no number {key} in {object}"))
}

#[track_caller]
fn near(object: &Value, key: &str, expected: f64, within: f64) {
    let found = number(object, key);
    assert!(
        (found - expected).abs() <= within,
        "{key} is {found}, not {expected} ± {within}, in {object}"
    );
}
