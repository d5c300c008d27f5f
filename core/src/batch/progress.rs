//! The progress bar of a batch.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// A bar for an input of known length, else a count. It is drawn only on a terminal, only once a
/// batch has proved slow, and is wiped when dropped.
pub(crate) struct Progress {
    bar: ProgressBar,
    /// 0 while it is unknown.
    expected_runs: AtomicU64,
}

impl Progress {
    pub fn new(wanted: bool) -> Self {
        let target = if wanted {
            ProgressDrawTarget::stderr_with_hz(10)
        } else {
            ProgressDrawTarget::hidden()
        };
        Self { bar: ProgressBar::with_draw_target(None, target), expected_runs: AtomicU64::new(0) }
    }

    pub fn expect(&self, runs_so_far: u64, share_of_input: Option<f64>) {
        let expected = share_of_input.map_or(0.0, |share| runs_so_far as f64 / share.min(1.0));
        self.expected_runs.store(expected as u64, Relaxed);
    }

    pub fn wipe(&self) {
        self.bar.finish_and_clear();
    }

    pub fn show(&self, done: u64) {
        let expected = self.expected_runs.load(Relaxed);
        let template = match expected {
            0 => "{spinner} {human_pos} runs in {elapsed}",
            _ => "{wide_bar} {percent:>3}%  {human_pos} runs, {eta} left",
        };
        if self.bar.elapsed() > Duration::from_millis(200)
            && let Ok(style) = ProgressStyle::with_template(template)
        {
            self.bar.set_style(style);
            self.bar.update(|bar| {
                bar.set_len(expected);
                bar.set_pos(done);
            });
        }
    }
}
