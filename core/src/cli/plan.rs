//! How a solver's options become a search.

use super::{Strategy, VariantName, forbid};
use crate::problems::Builtin;
use crate::search::{
    Aim, Anneal, Cutoff, FittedAnneal, Origin, PartialSchedule, Population, PopulationAnneal,
    Propose, Restart, Variant, Walk,
};
use crate::{Batch, Budget, Count, Error, Label, Positive, Result, Search, keywords};

/// A solver's own options, which give a search once the problem is known.
#[derive(Clone, Copy, Debug)]
pub enum Plan {
    /// Those of `hill`.
    Hill(Strategy),
    /// Those of `restart`.
    Restart(Strategy, Restarts),
    /// Those of `anneal`.
    Anneal(Annealing),
}

/// The options of annealing, as they were given.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Annealing {
    pub schedule: PartialSchedule,
    pub propose: Option<Propose>,
    pub population: Population,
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
    /// Refuses what is wrong for any problem.
    pub(super) fn check(self, batch: &Batch) -> Result {
        if batch.path && self.has_population() {
            return Err(Error::usage(
                "--path is only for searches of one state, and this has a population",
            ));
        }
        Ok(())
    }

    fn has_population(self) -> bool {
        match self {
            Self::Hill(strategy) | Self::Restart(strategy, _) => strategy.has_population(),
            Self::Anneal(annealing) => annealing.population.get() > 1,
        }
    }

    /// The command, with only the options that were given.
    pub(super) fn label(self, problem: &impl Builtin) -> Label {
        match self {
            Self::Hill(strategy) => strategy.label(),
            Self::Restart(strategy, Restarts { cutoff, restarts, from, walk }) => {
                let climb = strategy.label().maybe("cutoff", cutoff);
                climb.restarted(restarts).maybe("from", from).maybe("walk", walk)
            }
            Self::Anneal(Annealing { schedule, propose, population }) => {
                let is_unusual = propose == Some(Propose::Random) && problem.about().sweeps;
                let anneal = FittedAnneal { given: schedule, propose: propose.unwrap_or_default() };
                Label::from(&PopulationAnneal { anneal, population })
                    .maybe("propose", is_unusual.then_some("random"))
            }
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

fn annealing<P: Builtin>(wanted: Annealing, job: &Job<P>) -> Result<Box<dyn Search<P>>> {
    let Annealing { schedule: given, propose, population } = wanted;
    let propose = propose.unwrap_or(if job.problem.about().sweeps {
        Propose::Sweep
    } else {
        Propose::Random
    });
    let anneal = match job.problem.schedule(propose) {
        Some(default) => Anneal { schedule: given.complete(default?)?, propose },
        None => FittedAnneal { given, propose }.fitted_for(
            job.problem,
            job.budget,
            population,
            job.aim,
        )?,
    };
    // Any size can bear a short schedule.
    let members = population.get();
    let evals_each = 1_000_000_000 / members / anneal.schedule.proposals().unwrap_or(u64::MAX);
    match propose {
        Propose::Random | Propose::Sweep if evals_each > 0 => {}
        Propose::Random | Propose::Sweep => job.check_size(Variant::FirstChoice, members)?,
        _ if job.problem.size() as u64 <= evals_each.isqrt() => {}
        _ => job.check_size(Variant::Steepest, members)?,
    }
    Ok(if population.get() == 1 {
        Box::new(anneal)
    } else {
        Box::new(PopulationAnneal { anneal, population })
    })
}

/// A problem that waits for a search.
pub(super) struct Job<'a, P> {
    pub problem: &'a P,
    /// What messages call its file.
    pub file: &'a str,
    /// What messages call the cases of its problem.
    pub cases: &'a str,
    pub budget: Budget,
    /// What annealing is for, if the runs start from a state that is good already.
    pub aim: Option<Aim<'a>>,
}

impl<P: Builtin> Job<'_, P> {
    /// Refuses a size on which a search as slow as `climb`, for each of so many `members`, would take hours, unless it has a budget.
    pub fn check_size(&self, climb: Variant, members: u64) -> Result {
        let Budget { max_evals, max_steps, time_limit } = self.budget;
        let has_budget = max_evals.or(max_steps).is_some() || time_limit.is_some();
        let (file, size) = (self.file, self.problem.size());
        let for_each = |(most, unit, instead)| (most / members as usize, unit, instead);
        match self.problem.size_limit(climb).map(for_each) {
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
