//! Compares two algorithms case by case, which is far sharper than comparing their totals.

use foothill_core::Outcome;
use serde::Serialize;

use super::summary::Z;
use crate::read::Trial;

/// One row against the baseline, on the cases that both have.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Versus {
    pub baseline: Option<String>,
    pub shared_cases: Option<u64>,
    pub wins: Option<u64>,
    pub losses: Option<u64>,
    pub rate_diff: Option<f64>,
    pub rate_diff_low: Option<f64>,
    pub rate_diff_high: Option<f64>,
    pub evals_ratio: Option<f64>,
}

/// Gathers pairs into a [`Versus`]. Each case weighs the same, however often it was run.
#[derive(Default)]
pub struct Pairs {
    cases: u64,
    wins: u64,
    losses: u64,
    differences: f64,
    squared_differences: f64,
    evals: f64,
    baseline_evals: f64,
}

impl Pairs {
    /// Takes both sides' runs of one case.
    pub fn add(&mut self, ours: &[Trial], baseline: &[Trial]) {
        if ours.iter().chain(baseline).any(|run| run.outcome == Outcome::Unsolvable) {
            return;
        }
        let mean = |runs: &[Trial], of: fn(&Trial) -> f64| {
            runs.iter().map(of).sum::<f64>() / runs.len() as f64
        };
        let difference =
            mean(ours, |run| run.is_solved().into()) - mean(baseline, |run| run.is_solved().into());
        self.cases += 1;
        self.wins += u64::from(difference > 0.0);
        self.losses += u64::from(difference < 0.0);
        self.differences += difference;
        self.squared_differences += difference * difference;
        self.evals += mean(ours, |run| run.evals as f64);
        self.baseline_evals += mean(baseline, |run| run.evals as f64);
    }

    pub fn versus(&self, baseline: &str) -> Versus {
        // Agresti and Min's interval adds half a win, half a loss and one tie, so that it stays
        // honest when the two rarely differ.
        let padded = self.cases as f64 + 2.0;
        let centre = self.differences / padded;
        let reach =
            Z * (((self.squared_differences + 1.0) / padded - centre * centre) / padded).sqrt();
        let difference = (self.cases > 0).then(|| self.differences / self.cases as f64);
        Versus {
            baseline: Some(baseline.into()),
            shared_cases: Some(self.cases),
            wins: Some(self.wins),
            losses: Some(self.losses),
            rate_diff: difference,
            rate_diff_low: difference.map(|seen| (centre - reach).clamp(-1.0, seen)),
            rate_diff_high: difference.map(|seen| (centre + reach).clamp(seen, 1.0)),
            evals_ratio: (self.baseline_evals > 0.0).then(|| self.evals / self.baseline_evals),
        }
    }
}
