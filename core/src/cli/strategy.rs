//! The searches that `--variant` names, in `hill` and in `restart`.

use std::fmt::{self, Display};

use super::{Job, Plan, forbid};
use crate::problems::{Builtin, Specialist};
use crate::search::{
    Climb, LinKernighan, MinConflicts, Noise, ProbSat, Tabu, Tenure, Ties, Variant, WalkSat,
};
use crate::{Count, Error, Result, Search, keywords};

keywords! {
    /// A value of `--variant`.
    #[derive(Default)]
    #[allow(missing_docs)]
    pub enum VariantName {
        #[default]
        Steepest = "steepest",
        FirstChoice = "first-choice",
        Stochastic = "stochastic",
        MinConflicts = "min-conflicts",
        Tabu = "tabu",
        LinKernighan = "lin-kernighan",
        WalkSat = "walksat",
        ProbSat = "probsat",
    }
}

/// The options that choose and shape a variant.
#[allow(missing_docs)]
pub struct VariantOptions {
    pub variant: Option<VariantName>,
    pub sideways: Option<Count>,
    pub ties: Option<Ties>,
    pub tenure: Option<Tenure>,
    pub noise: Option<Noise>,
}

/// A variant with its settings.
#[derive(Clone, Copy, Debug)]
pub enum Strategy {
    /// One of the three climbs.
    Climb(Climb),
    /// Tabu search.
    Tabu(Tabu),
    /// A search for only some problems, and what messages call their cases.
    Specialist(Specialist, &'static str),
}

impl Strategy {
    /// Fails if an option is given that the variant does not have.
    pub fn new(options: VariantOptions) -> Result<Self> {
        let VariantOptions { variant, sideways, ties, tenure, noise } = options;
        let name = variant.unwrap_or_default();
        if name != VariantName::Tabu {
            forbid(&tenure, "--tenure", "--variant tabu")?;
        }
        if name != VariantName::WalkSat {
            forbid(&noise, "--noise", "--variant walksat")?;
        }
        let without_ties = |search, whose| {
            forbid(&ties, "--ties", "the variants that choose among best neighbours")?;
            Ok::<_, Error>(Self::Specialist(search, whose))
        };
        let climb = |variant| {
            let sideways = sideways.unwrap_or_default();
            if variant != Variant::Steepest && sideways.get() == 0 {
                let whose = "a choice among best neighbours, which";
                forbid(&ties, "--ties", &format!("{whose} {variant} makes only with --sideways"))?;
            }
            Ok(Self::Climb(Climb { variant, sideways, ties: ties.unwrap_or_default() }))
        };
        let ties = ties.unwrap_or_default();
        let strategy = match name {
            VariantName::Steepest => return climb(Variant::Steepest),
            VariantName::FirstChoice => return climb(Variant::FirstChoice),
            VariantName::Stochastic => return climb(Variant::Stochastic),
            VariantName::Tabu => {
                Self::Tabu(Tabu { tenure: tenure.unwrap_or(Tabu::default().tenure), ties })
            }
            VariantName::MinConflicts => {
                Self::Specialist(Specialist::MinConflicts(MinConflicts { ties }), "queens")
            }
            VariantName::LinKernighan => {
                without_ties(Specialist::LinKernighan(LinKernighan), "tours")?
            }
            VariantName::WalkSat => {
                let search = noise.map_or_else(WalkSat::default, |noise| WalkSat { noise });
                without_ties(Specialist::WalkSat(search), "formulas")?
            }
            VariantName::ProbSat => without_ties(Specialist::ProbSat(ProbSat), "formulas")?,
        };
        forbid(&sideways, "--sideways", "steepest, first-choice and stochastic").map(|()| strategy)
    }

    /// Whether it ever ends by itself, short of a solution.
    pub fn gets_stuck(self) -> bool {
        matches!(self, Self::Climb(_) | Self::Specialist(Specialist::LinKernighan(_), _))
    }
}

impl Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Climb(search) => search.fmt(f),
            Self::Tabu(search) => search.fmt(f),
            Self::Specialist(Specialist::MinConflicts(search), _) => search.fmt(f),
            Self::Specialist(Specialist::LinKernighan(search), _) => search.fmt(f),
            Self::Specialist(Specialist::WalkSat(search), _) => search.fmt(f),
            Self::Specialist(Specialist::ProbSat(search), _) => search.fmt(f),
        }
    }
}

impl Plan for Strategy {
    fn search<P: Builtin>(&self, job: &Job<P>) -> Result<Box<dyn Search<P>>> {
        match *self {
            Self::Climb(climb) => job.check_size(climb.variant).map(|()| Box::new(climb) as _),
            Self::Tabu(tabu) => job.check_size(Variant::Steepest).map(|()| Box::new(tabu) as _),
            Self::Specialist(search, whose) => P::specialist(search).ok_or_else(|| {
                let (file, cases) = (job.file, P::CASES);
                Error::usage(format!("`{self}` is only for {whose}, and {file} reads as {cases}"))
            }),
        }
    }
}
