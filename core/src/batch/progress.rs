//! The progress bar of a batch.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::pipeline::lock;
use crate::run::gauge::Gauge;

/// A bar for an input of known length, else a count. It is drawn only on a terminal, only once a
/// batch has proved slow, and is wiped when dropped.
pub(crate) struct Progress {
    bar: ProgressBar,
    /// 0 while it is unknown.
    expected_runs: AtomicU64,
    gauges: Mutex<Vec<Arc<Gauge>>>,
}

impl Progress {
    pub fn new(wanted: bool) -> Self {
        let target = if wanted {
            ProgressDrawTarget::stderr_with_hz(10)
        } else {
            ProgressDrawTarget::hidden()
        };
        Self {
            bar: ProgressBar::with_draw_target(None, target),
            expected_runs: AtomicU64::new(0),
            gauges: Mutex::default(),
        }
    }

    /// A gauge for one thread's runs, if there is a bar to show it.
    pub fn gauge(&self) -> Option<Arc<Gauge>> {
        let gauge = (!self.bar.is_hidden()).then(Arc::default)?;
        lock(&self.gauges).push(Arc::clone(&gauge));
        Some(gauge)
    }

    pub fn expect(&self, runs_so_far: u64, share_of_input: Option<f64>) {
        let expected = share_of_input.map_or(0.0, |share| runs_so_far as f64 / share.min(1.0));
        self.expected_runs.store(expected as u64, Relaxed);
    }

    pub fn wipe(&self) {
        self.bar.finish_and_clear();
    }

    pub fn show(&self, done: u64) {
        const PARTS: f64 = 1000.0;
        if self.bar.is_hidden() || self.bar.elapsed() < Duration::from_millis(200) {
            return;
        }
        let under_way: Vec<_> =
            lock(&self.gauges).iter().filter_map(|gauge| *lock(gauge)).collect();
        let position = done as f64 + under_way.iter().map(|run| run.share.min(1.0)).sum::<f64>();
        let mut message = format!("{} runs", HumanCount(done));
        // Among quick runs a best cost would only flicker.
        let is_slow = self.bar.elapsed().as_secs_f64() > done as f64 / 2.0;
        if let Some(run) =
            under_way.iter().max_by(|a, b| a.share.total_cmp(&b.share)).filter(|_| is_slow)
        {
            message +=
                &format!(", best {} at {:.0}% of a run's budget", run.best, 100.0 * run.share);
        }
        let expected = self.expected_runs.load(Relaxed);
        let template = match expected == 0 || position == 0.0 {
            true => "{spinner} {msg}, {elapsed} so far",
            false => "{wide_bar} {percent:>3}%  {msg}, {eta} left",
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            self.bar.set_style(style);
            self.bar.set_message(message);
            self.bar.update(|bar| {
                bar.set_len((expected as f64 * PARTS) as u64);
                bar.set_pos((position * PARTS) as u64);
            });
        }
    }
}
