//! Holds a run to its evals and its time.

use std::time::{Duration, Instant};

use super::Seconds;
use crate::Deadline;

/// Counts evals down from an allowance, so that one comparison an eval enforces every limit.
#[derive(Debug, Default)]
pub(super) struct Meter {
    allowance: u64,
    granted: u64,
    max_evals: u64,
    clock: Option<Clock>,
}

#[derive(Debug)]
struct Clock {
    started: Instant,
    limit: Duration,
    last_read: Instant,
    evals_between_reads: u64,
}

impl Clock {
    /// The evals to allow before the next reading, unless the time is up. Their number follows their
    /// speed, since a move on a large instance can take a million times as long as on a small one.
    fn read(&mut self) -> Option<u64> {
        let now = Instant::now();
        let is_slow =
            now - std::mem::replace(&mut self.last_read, now) > Duration::from_micros(100);
        let evals = self.evals_between_reads;
        self.evals_between_reads = if is_slow { evals / 4 } else { evals * 2 }.clamp(1, 1024);
        (now - self.started < self.limit).then_some(self.evals_between_reads)
    }
}

impl Meter {
    const EVALS_BETWEEN_CHECKS: u64 = 1 << 20;

    pub fn start(&mut self, max_evals: u64, time_limit: Option<Seconds>) {
        self.clock = time_limit.map(|limit| {
            let (started, limit) = (Instant::now(), Duration::from_secs_f64(limit.get()));
            Clock { started, limit, last_read: started, evals_between_reads: 1 }
        });
        self.max_evals = max_evals;
        self.allowance = Self::EVALS_BETWEEN_CHECKS.min(max_evals);
        self.granted = self.allowance;
        self.check_soon();
    }

    /// Has the next eval read the clock, after work that no eval counts.
    #[inline]
    pub fn check_soon(&mut self) {
        if self.clock.is_some() {
            (self.granted, self.allowance) = (self.evals(), 0);
        }
    }

    #[inline]
    pub fn deadline(&self) -> Option<Instant> {
        self.clock.as_ref().map(|clock| clock.started + clock.limit)
    }

    #[inline]
    pub fn evals(&self) -> u64 {
        self.granted - self.allowance
    }

    /// The larger of the shares of the evals and of the time that are spent.
    pub fn share_spent(&self) -> f64 {
        let time = |clock: &Clock| clock.started.elapsed().div_duration_f64(clock.limit);
        (self.evals() as f64 / self.max_evals as f64).max(self.clock.as_ref().map_or(0.0, time))
    }

    /// Counts all of `evals`, or none if they do not fit.
    #[inline]
    pub fn spend(&mut self, evals: u64) -> bool {
        if evals > self.allowance && !self.renew(evals) {
            return false;
        }
        self.allowance -= evals;
        true
    }

    /// Takes back evals that were counted and then not made.
    pub fn refund(&mut self, evals: u64) {
        (self.granted, self.allowance) = (self.evals().saturating_sub(evals), 0);
    }

    /// How many of `wanted` evals may be made before asking again, unless none may.
    #[inline]
    pub fn available(&mut self, wanted: u64) -> Option<u64> {
        (self.allowance > 0 || self.renew(1)).then(|| wanted.min(self.allowance))
    }

    #[cold]
    fn renew(&mut self, wanted: u64) -> bool {
        let spent = self.evals();
        let left = self.max_evals - spent;
        match self.clock.as_mut().map_or(Some(Self::EVALS_BETWEEN_CHECKS), Clock::read) {
            Some(evals) if wanted <= left && !Deadline.has_passed() => {
                self.allowance = wanted.max(evals).min(left);
                self.granted = spent + self.allowance;
                true
            }
            _ => false,
        }
    }
}
