//! The one list of the searches that `--variant` names, in `hill` and in `restart`.

use std::any::Any;

use super::Job;
use crate::problems::{Builtin, Family};
use crate::queens::Queens;
use crate::sat::Sat;
use crate::search::Variant::{FirstChoice, Steepest, Stochastic};
use crate::search::{
    Beam, Climb, Crossover, Genetic, History, LateAcceptance, LinKernighan, MinConflicts, Mutation,
    Noise, Population, ProbSat, Tabu, Tenure, Ties, Variant, WalkSat,
};
use crate::text::listed;
use crate::tsp::Tsp;
use crate::{Count, Error, Label, Result, Search, keywords};

/// What is known of a variant before there is a problem.
struct Facts {
    options: &'static [&'static str],
    /// The climb that is as slow on a large case, unless it suits any size.
    pace: Option<Variant>,
    gets_stuck: bool,
}

const fn climbs(options: &'static [&'static str], pace: Option<Variant>) -> Facts {
    Facts { options, pace, gets_stuck: true }
}

const fn goes_on(options: &'static [&'static str], pace: Option<Variant>) -> Facts {
    Facts { options, pace, gets_stuck: false }
}

macro_rules! list {
    (@for) => { P };
    (@for $only:ident) => { $only };
    (|$given:ident| $($name:ident = $word:literal $(for $only:ident)?, $facts:expr => $search:expr;)+) => {
        keywords! {
            /// A value of `--variant`.
            pub enum VariantName { $(#[doc = concat!("`", $word, "`.")] $name = $word),+ }
        }

        impl VariantName {
            const ALL: &[Self] = &[$(Self::$name),+];

            fn facts(self) -> Facts {
                match self { $(Self::$name => $facts),+ }
            }
        }

        impl Strategy {
            pub(super) fn label(self) -> Label {
                let $given = self.0;
                match self.name() { $(VariantName::$name => Label::from(&$search)),+ }
            }

            /// The search, or else the only problem that it suits.
            fn on<P: Builtin>(self) -> Result<Box<dyn Search<P>>, Option<Family>> {
                let $given = self.0;
                match self.name() {
                    $(VariantName::$name => {
                        let search: Box<dyn Search<list!(@for $($only)?)>> = Box::new($search);
                        let search = (Box::new(search) as Box<dyn Any>).downcast();
                        search.map(|search| *search).map_err(|_| None $(.or(Some(Family::$only)))?)
                    })+
                }
            }
        }
    };
}

list! {
    |given|
    Steepest = "steepest", climbs(&["sideways", "ties"], Some(Steepest)) => given.climb(Steepest);
    FirstChoice = "first-choice", climbs(&["sideways", "ties"], Some(FirstChoice))
        => given.climb(FirstChoice);
    Stochastic = "stochastic", climbs(&["sideways", "ties"], Some(Stochastic))
        => given.climb(Stochastic);
    MinConflicts = "min-conflicts" for Queens, goes_on(&["ties"], None)
        => MinConflicts { ties: given.ties() };
    Tabu = "tabu", goes_on(&["tenure", "ties"], Some(Steepest))
        => Tabu { tenure: given.tenure.unwrap_or_default(), ties: given.ties() };
    Beam = "beam", climbs(&["population", "sideways"], Some(Stochastic))
        => Beam { population: given.population, sideways: given.sideways.unwrap_or_default() };
    Genetic = "genetic", goes_on(&["population", "mutation", "crossover"], None) => Genetic {
        population: given.population, mutation: given.mutation, crossover: given.crossover,
    };
    LateAcceptance = "late-acceptance", goes_on(&["history"], Some(FirstChoice))
        => LateAcceptance { history: given.history };
    LinKernighan = "lin-kernighan" for Tsp, climbs(&[], None) => LinKernighan;
    WalkSat = "walksat" for Sat, goes_on(&["noise"], None)
        => given.noise.map_or_else(WalkSat::default, |noise| WalkSat { noise });
    ProbSat = "probsat" for Sat, goes_on(&[], None) => ProbSat;
}

/// The options that choose and shape a variant, as they were given.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, Default)]
pub struct VariantOptions {
    pub variant: Option<VariantName>,
    pub sideways: Option<Count>,
    pub ties: Option<Ties>,
    pub tenure: Option<Tenure>,
    pub noise: Option<Noise>,
    pub population: Option<Population>,
    pub mutation: Option<Mutation>,
    pub crossover: Option<Crossover>,
    pub history: Option<History>,
}

impl VariantOptions {
    fn ties(self) -> Ties {
        self.ties.unwrap_or_default()
    }

    fn climb(self, variant: Variant) -> Climb {
        Climb { variant, sideways: self.sideways.unwrap_or_default(), ties: self.ties() }
    }
}

/// A variant with options that it has.
#[derive(Clone, Copy, Debug)]
pub struct Strategy(VariantOptions);

impl Strategy {
    /// Fails if an option is given that the variant does not have.
    pub fn new(given: VariantOptions) -> Result<Self> {
        let VariantOptions {
            sideways,
            ties,
            tenure,
            noise,
            population,
            mutation,
            crossover,
            history,
            ..
        } = given;
        let name = Self(given).name();
        let options = Label::default()
            .maybe("sideways", sideways)
            .maybe("ties", ties)
            .maybe("tenure", tenure)
            .maybe("noise", noise)
            .maybe("population", population)
            .maybe("mutation", mutation)
            .maybe("crossover", crossover)
            .maybe("history", history);
        let takes = |name: VariantName, option| name.facts().options.contains(&option);
        if let Some(stray) = options.names().find(|option| !takes(name, option)) {
            let owners = VariantName::ALL.iter().filter(|name| takes(**name, stray));
            let owners = listed(owners.map(|name| name.word()));
            return Err(Error::usage(format!("--{stray} is only for --variant {owners}")));
        }
        let draws = matches!(name, VariantName::FirstChoice | VariantName::Stochastic);
        if draws && ties.is_some() && sideways.unwrap_or_default().get() == 0 {
            let whose = "a choice among best neighbours, which";
            return Err(Error::usage(format!(
                "--ties is only for {whose} {name} makes only with --sideways"
            )));
        }
        Ok(Self(given))
    }

    /// Which variant it is.
    pub fn name(self) -> VariantName {
        self.0.variant.unwrap_or(VariantName::Steepest)
    }

    pub(super) fn has_population(self) -> bool {
        self.name().facts().options.contains(&"population")
    }

    /// Whether it ever ends by itself, short of a solution.
    pub fn gets_stuck(self) -> bool {
        self.name().facts().gets_stuck
    }

    pub(super) fn search<P: Builtin>(self, job: &Job<P>) -> Result<Box<dyn Search<P>>> {
        self.name().facts().pace.map_or(Ok(()), |climb| job.check_size(climb, 1))?;
        self.on().map_err(|only| {
            let (label, whose) = (self.label(), only.map_or("", Family::cases));
            Error::usage(format!(
                "`{label}` is only for {whose}, and {} reads as {}",
                job.file, job.cases
            ))
        })
    }
}
