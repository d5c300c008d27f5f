//! How a solver's options become a search.

use super::{Strategy, VariantName, forbid};
use crate::problems::Builtin;
use crate::search::{Anneal, Cutoff, FittedAnneal, Origin, Propose, Restart, Variant, Walk};
use crate::{Budget, Count, Error, Label, Positive, Result, Search, keywords};

/// A solver's own options, which give a search once the problem is known.
#[derive(Clone, Copy, Debug)]
pub enum Plan {
    /// Those of `hill`.
    Hill(Strategy),
    /// Those of `restart`.
    Restart(Strategy, Restarts),
    /// Those of `anneal`.
    Anneal(FittedAnneal),
}

keywords! {
    /// A value of `--from`, which is an [`Origin`] without its walk.
    #[allow(missing_docs)]
    pub enum Place {
        Random = "random",
        Here = "here",
        Goal = "goal",
        Best = "best",
        Recent = "recent",
    }
}

/// The options of the restarts round a variant, as they were given.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Restarts {
    pub cutoff: Option<Positive>,
    pub restarts: Option<Count>,
    pub from: Option<Place>,
    pub walk: Option<Walk>,
}

impl Restarts {
    /// Refuses a walk, as fresh starts have none.
    pub fn forbid_walk(self) -> Result {
        forbid(&self.walk, "--walk", "--from here, goal, best and recent")
    }

    fn around<P: Builtin>(self, strategy: Strategy, job: &Job<P>) -> Result<Box<dyn Search<P>>> {
        let walk = self.walk.unwrap_or(P::WALK);
        let from = match self.from {
            None if strategy.name() == VariantName::LinKernighan => Origin::Recent(walk),
            None => P::origin(walk),
            Some(Place::Random) => Origin::Random,
            Some(Place::Here) => Origin::Here(walk),
            Some(Place::Goal) => Origin::Goal(walk),
            Some(Place::Best) => Origin::Best(walk),
            Some(Place::Recent) => Origin::Recent(walk),
        };
        if matches!(from, Origin::Random) {
            self.forbid_walk()?;
        }
        let mut climb = strategy.search(job)?;
        if let Some(steps) = self.cutoff {
            climb = Box::new(Cutoff { search: climb, steps });
        }
        Ok(Box::new(Restart { climb, restarts: self.restarts, from }))
    }
}

impl Plan {
    /// The command, with only the options that were given.
    pub(super) fn label(self) -> Label {
        match self {
            Self::Hill(strategy) => strategy.label(),
            Self::Restart(strategy, Restarts { cutoff, restarts, from, walk }) => {
                let climb = strategy.label().maybe("cutoff", cutoff);
                climb.restarted(restarts).maybe("from", from).maybe("walk", walk)
            }
            Self::Anneal(anneal) => Label::from(&anneal),
        }
    }

    /// The search for `job`, with the problem's defaults for whatever was left out.
    pub(super) fn search<P: Builtin>(self, job: &Job<P>) -> Result<Box<dyn Search<P>>> {
        match self {
            Self::Hill(strategy) => strategy.search(job),
            Self::Restart(strategy, restarts) => restarts.around(strategy, job),
            Self::Anneal(anneal) => annealing(anneal, job),
        }
    }
}

fn annealing<P: Builtin>(wanted: FittedAnneal, job: &Job<P>) -> Result<Box<dyn Search<P>>> {
    let FittedAnneal { given, propose } = wanted;
    let anneal = match job.problem.schedule(propose) {
        Some(default) => Anneal { schedule: given.complete(default?)?, propose },
        None => wanted.fitted_to(job.problem, job.budget)?,
    };
    // Any size can bear a short schedule.
    let evals_each = 1_000_000_000 / anneal.schedule.proposals().unwrap_or(u64::MAX);
    match propose {
        Propose::Random if evals_each > 0 => {}
        Propose::Random => job.check_size(Variant::FirstChoice)?,
        _ if job.problem.size() as u64 <= evals_each.isqrt() => {}
        _ => job.check_size(Variant::Steepest)?,
    }
    Ok(Box::new(anneal))
}

/// A problem that waits for a search.
pub(super) struct Job<'a, P> {
    pub problem: &'a P,
    /// What messages call its file.
    pub file: &'a str,
    /// What messages call the cases of its problem.
    pub cases: &'a str,
    pub budget: Budget,
}

impl<P: Builtin> Job<'_, P> {
    /// Refuses a size on which a search as slow as `climb` would take hours, unless it has a budget.
    pub fn check_size(&self, climb: Variant) -> Result {
        let Budget { max_evals, max_steps, time_limit } = self.budget;
        let has_budget = max_evals.or(max_steps).is_some() || time_limit.is_some();
        let (file, size) = (self.file, self.problem.size());
        match self.problem.size_limit(climb) {
            Some((most, unit, instead)) if size > most && !has_budget => {
                Err(Error::usage(format!(
                    "this search is too slow for over {most} {unit}, and {file} has {size}; use `{instead}`, \
                 or give --max-evals, --max-steps or --time-limit"
                )))
            }
            _ => Ok(()),
        }
    }
}
