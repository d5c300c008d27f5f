//! Holds a run to its evals and its time.

use std::time::{Duration, Instant};

use super::Seconds;
use crate::Deadline;

/// Counts evals down from an allowance, so that one comparison an eval enforces every limit.
#[derive(Debug, Default)]
pub(super) struct Meter {
    pub allowance: u64,
    granted: u64,
    pub max_evals: u64,
    /// When the run began and how long it may last, if its time is limited.
    limit: Option<(Instant, Duration)>,
    last_check: Option<Instant>,
    /// The evals from one check to the next. It follows their speed, since an eval of one problem can
    /// take a million times as long as one of another.
    stride: u64,
}

impl Meter {
    pub fn start(&mut self, max_evals: u64, time_limit: Option<Seconds>) {
        self.limit = time_limit.map(|limit| (Instant::now(), Duration::from_secs_f64(limit.get())));
        (self.max_evals, self.last_check) = (max_evals, None);
        self.allowance = self.stride.min(max_evals);
        self.granted = self.allowance;
        self.check_soon();
    }

    /// Has the next eval check the time limit, after work that no eval counts.
    #[inline]
    pub fn check_soon(&mut self) {
        if self.limit.is_some() {
            (self.granted, self.allowance) = (self.evals(), 0);
        }
    }

    #[inline]
    pub fn deadline(&self) -> Option<Instant> {
        self.limit.map(|(started, limit)| started + limit)
    }

    #[inline]
    pub fn evals(&self) -> u64 {
        self.granted - self.allowance
    }

    pub fn share_of_time(&self) -> f64 {
        self.limit.map_or(0.0, |(started, limit)| started.elapsed().div_duration_f64(limit))
    }

    #[inline]
    pub fn count_one(&mut self) {
        self.granted += u64::from(self.allowance == 0);
        self.allowance = self.allowance.saturating_sub(1);
    }

    /// Takes back evals that were counted and then not made.
    pub fn refund(&mut self, evals: u64) {
        (self.granted, self.allowance) = (self.evals().saturating_sub(evals), 0);
    }

    /// Allows at least `wanted` more evals, and says whether it could.
    pub fn renew(&mut self, wanted: u64) -> bool {
        let (now, spent) = (Instant::now(), self.evals());
        let last = self.last_check.replace(now);
        let is_slow = last.is_some_and(|last| now - last > Duration::from_micros(200));
        // An early check says little of the speed, and must not let the stride outgrow it.
        let most = if self.limit.is_some() { 1 << 13 } else { 1 << 16 };
        self.stride = if is_slow { self.stride / 4 } else { self.stride * 2 }.clamp(1, most);
        let left = self.max_evals - spent;
        let fits = wanted <= left && !Deadline.has_passed();
        if fits {
            self.allowance = wanted.max(self.stride).min(left);
            self.granted = spent + self.allowance;
        }
        fits
    }
}
