//! What every run of a case is measured by: one target, and one reference cost.

use foldhash::HashMap;
use foothill_core::Outcome;

use super::record::Kind;
use super::trial::Trial;

/// What holds for all the cases of a problem.
#[derive(Default)]
pub(super) struct Standards {
    pub is_optimised: bool,
    /// From `--best-known`, by input.
    pub best_known: HashMap<&'static str, f64>,
    /// For the records that give none.
    implied_target: Option<f64>,
    /// Whether `solved` occurs with no target, so that the other outcomes are failures all the same.
    has_unstated_target: bool,
}

/// The target of a run that stops at no cost.
const UNREACHABLE: f64 = f64::NEG_INFINITY;

impl Standards {
    pub fn of(trials: &[Trial], has_instances: bool) -> Self {
        let any = |test: fn(&Trial) -> bool| trials.iter().any(test);
        let is_zero =
            any(|trial| trial.facts.claims.implies_target_zero) && !any(|trial| trial.cost < 0.0);
        Self {
            implied_target: (is_zero && !has_instances).then_some(0.0),
            has_unstated_target: any(|Trial { facts, .. }| {
                let is_solved = facts.claims.outcome == Some(Outcome::Solved);
                is_solved && facts.target().is_none() && facts.claims.kind == Kind::Own
            }),
            ..Self::default()
        }
    }

    /// Where a run was to stop, unless its record leaves that open. Foothill's own do not.
    fn target(&self, trial: &Trial) -> Option<f64> {
        trial.facts.target().or_else(|| {
            let none = (!self.has_unstated_target).then_some(UNREACHABLE);
            self.implied_target.or(none).filter(|_| trial.facts.has_version)
        })
    }
}

/// Every algorithm's trials of one case.
pub struct Case<'a> {
    standards: &'a Standards,
    pub trials: &'a [Trial],
    /// Its place in the experiment.
    pub index: usize,
    /// An input that has it, which is a file if possible, and its number there.
    pub name: (&'static str, u64),
    pub size: Option<u64>,
    pub optimal: Option<u32>,
    /// The strictest of its runs' targets, unless none has a say.
    target: Option<f64>,
    /// Whether every run was to stop there, and counted the evals that it took.
    pub is_race: bool,
    pub(super) optimum: Option<f64>,
    pub best_known: Option<f64>,
    /// The best known cost, or else the least that was reached, if that compares a row with another.
    pub reference: Option<f64>,
}

impl<'a> Case<'a> {
    pub(super) fn new(standards: &'a Standards, trials: &'a [Trial], index: usize) -> Self {
        let least =
            |of: &dyn Fn(&Trial) -> Option<f64>| trials.iter().filter_map(of).reduce(f64::min);
        let recorded = least(&|trial| trial.facts.best_known());
        let optimum = recorded.and_then(|_| {
            least(&|trial| trial.facts.best_known().filter(|_| trial.facts.claims.is_proven))
        });
        let recorded = optimum.or(recorded);
        let given = least(&|trial| standards.best_known.get(&*trial.facts.input).copied());
        let target = least(&|trial| standards.target(trial)).map(|strictest| {
            let differ = || trials.iter().any(|trial| standards.target(trial) > Some(strictest));
            // A target that nothing is known to reach would fail the rows that had a fair one.
            recorded.filter(|&best| best > strictest && differ()).unwrap_or(strictest)
        });
        let is_racing = |trial: &Trial| trial.facts.target() == target && trial.evals().is_some();
        let is_shared = trials[0].facts.algorithm != trials[trials.len() - 1].facts.algorithm;
        let reached = least(&|trial| Some(trial.cost)).filter(|_| is_shared);
        let names = trials.iter().map(|trial| (trial.facts.input.as_str(), trial.number));
        let name = names.min_by_key(|&(input, number)| (input == "-", number, input));
        Self {
            standards,
            trials,
            index,
            name: name.unwrap_or_default(),
            size: trials.iter().filter_map(|trial| trial.facts.size).min(),
            optimal: trials.iter().filter_map(|trial| trial.facts.claims.optimal).min(),
            target,
            is_race: standards.is_optimised && target.is_some() && trials.iter().all(is_racing),
            optimum,
            best_known: given.or(recorded),
            reference: given.or(recorded).or(reached),
        }
    }

    /// The index of each algorithm that ran it, with its trials.
    pub fn by_algorithm(&self) -> impl Iterator<Item = (usize, &'a [Trial])> + use<'a> {
        let chunks = self.trials.chunk_by(|a, b| a.facts.algorithm == b.facts.algorithm);
        chunks.map(|trials| (trials[0].facts.algorithm, trials))
    }

    pub(super) fn seeks_zero(&self) -> bool {
        self.target.or(self.standards.implied_target) == Some(0.0)
    }

    /// Whether a run had a target of its own that it is not judged by.
    pub fn overrules(&self, trial: &Trial) -> bool {
        self.standards.target(trial).is_some_and(|own| Some(own) != self.target)
    }

    /// `None` if there was nothing to reach.
    pub fn is_solved(&self, trial: &Trial) -> Option<bool> {
        let Standards { implied_target, has_unstated_target, .. } = *self.standards;
        match (self.target, trial.facts.claims.outcome) {
            (Some(target), _) => (target > UNREACHABLE).then_some(trial.cost <= target),
            (None, Some(outcome)) => (implied_target.is_some() || has_unstated_target)
                .then_some(outcome == Outcome::Solved),
            (None, None) => Some(trial.cost <= implied_target.or(self.best_known)?),
        }
    }

    /// How far past its target a run of a race ended is chance.
    pub fn without_overshoot(&self, cost: f64) -> f64 {
        self.target.filter(|_| self.is_race).map_or(cost, |target| cost.max(target))
    }

    /// How far `cost` is above the reference, as a share of it.
    pub fn excess(&self, cost: f64) -> Option<f64> {
        let reference = self.reference.filter(|_| self.standards.is_optimised)?;
        // A reference of 0, or next to it, gives nothing that can be summed.
        Some((cost - reference) / reference.abs()).filter(|excess| excess.abs() < 1e100)
    }
}
