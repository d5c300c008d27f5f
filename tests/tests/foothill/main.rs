//! Checks the real programs, and the library's public interface, against known answers.

mod defaults;
mod exact;
mod exec;
mod faults;
mod files;
mod formulas;
mod instances;
mod library;
mod optimisation;
mod plots;
mod populations;
mod quadratic;
mod report;
mod sampled;
mod snapshots;
mod statistics;
mod strategies;
mod tours;
mod verify;

use foothill_core::random::below;
use foothill_core::{Result, Seed, case_stream};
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

/// Gives `read` random bytes, and `samples` with random damage. It must accept some, and name the line
/// of whatever it refuses.
fn survives_any_bytes(samples: &[&str], read: impl Fn(&[u8]) -> Result) {
    let (mut accepted, alphabet) = (0, b"0011223456789   \n\n\r-.,;:e%cp\xff");
    for seed in 0..20_000 {
        let rng = &mut case_stream(Seed::MIN, seed);
        let mut any = |count: usize| below(rng, count as u64) as usize;
        let mut bytes: Vec<_> = match seed % 8 {
            0 => (0..any(60)).map(|_| any(256) as u8).collect(),
            _ => samples[any(samples.len())].into(),
        };
        for _ in 0..any(4).min(bytes.len()) {
            let (at, most) = (any(bytes.len()), 1 + any(2) * any(20));
            let new: Vec<_> = (0..1 + any(most)).map(|_| alphabet[any(alphabet.len())]).collect();
            bytes.splice(at..bytes.len().min(at + any(most + 1)), new);
        }
        match read(&bytes).map_err(|error| error.to_string()) {
            Ok(()) => accepted += 1,
            Err(error) => {
                let line = error.strip_prefix("file:").unwrap_or_default();
                assert!(line.starts_with(char::is_numeric), "{error}");
            }
        }
    }
    assert!((2_000..18_000).contains(&accepted), "{accepted} files were accepted");
}
