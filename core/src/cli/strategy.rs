//! The searches that `--variant` names, in `hill` and in `restart`.

use super::{Job, Plan, forbid};
use crate::problems::{Builtin, Specialist};
use crate::search::{Climb, MinConflicts, Tabu, Tenure, Ties, Variant};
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
    }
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
    pub fn new(
        name: VariantName,
        sideways: Option<Count>,
        ties: Option<Ties>,
        tenure: Option<Tenure>,
    ) -> Result<Self> {
        if name != VariantName::Tabu {
            forbid(&tenure, "--tenure", "--variant tabu")?;
        }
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
        };
        forbid(&sideways, "--sideways", "the variants that get stuck").map(|()| strategy)
    }
}

impl Plan for Strategy {
    fn search<P: Builtin>(&self, job: &Job<P>) -> Result<Box<dyn Search<P>>> {
        match *self {
            Self::Climb(climb) => job.check_size(climb.variant).map(|()| Box::new(climb) as _),
            Self::Tabu(tabu) => job.check_size(Variant::Steepest).map(|()| Box::new(tabu) as _),
            Self::Specialist(search, whose) => P::specialist(search).ok_or_else(|| {
                let (Specialist::MinConflicts(search), file, cases) = (search, job.file, P::CASES);
                Error::usage(format!("`{search}` is only for {whose}, and {file} reads as {cases}"))
            }),
        }
    }
}
