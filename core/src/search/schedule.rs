//! Cooling schedules, and how one that is partly given is completed.

use crate::setting::{MAX_EXACT, real};
use crate::{Budget, Error, Flow, Label, Outcome, Positive, Problem, Result, Run};

pub(super) const HOTTEST: f64 = 1e300;

real! {
    /// A temperature. At 0 no worse neighbour is accepted.
    Temperature, |value| (0.0..=HOTTEST).contains(&value), "a temperature from 0 to 1e300"
}
real! {
    /// What geometric cooling multiplies the temperature by.
    Factor, |value| value > 0.0 && value <= 1.0, "a factor above 0, up to 1"
}
real! {
    /// What linear cooling takes from the temperature.
    Decrement, |value| value > 0.0 && value <= HOTTEST, "a decrement above 0, up to 1e300"
}

/// How each temperature follows from the last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cooling {
    /// By a factor; 1 keeps the temperature constant.
    Geometric(Factor),
    /// By a decrement.
    Linear(Decrement),
}

/// Temperatures from a start down to an end, inclusive, each held for a number of proposals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Schedule {
    pub(super) start: Temperature,
    pub(super) end: Temperature,
    pub(super) hold: Positive,
    cooling: Cooling,
    /// The number of temperatures; `u64::MAX` if there is no last one.
    pub(super) stages: u64,
    pub(super) pace: Pace,
    pub(super) shows_cooling: bool,
}

/// What decides how long a temperature lasts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pace {
    /// The hold.
    Hold,
    /// Each has an equal share of this budget, which is looked at after each hold.
    Shares(Budget),
    /// The hold, and the schedule begins again with twice the hold until this budget is spent.
    Rounds(Budget),
}

impl Schedule {
    /// Fails if `start` is below `end`.
    pub fn new(
        start: Temperature,
        end: Temperature,
        hold: Positive,
        cooling: Cooling,
    ) -> Result<Self> {
        PartialSchedule { start: Some(start), end: Some(end), ..PartialSchedule::default() }
            .check()?;
        // These margins keep a last temperature that only rounding puts below the end.
        const ROUNDING: f64 = 1e-14;
        let coolings = match cooling {
            Cooling::Linear(decrement) => (start.0 * (1.0 + ROUNDING) - end.0) / decrement.0,
            Cooling::Geometric(factor) if factor.0 == 1.0 || end.0 == 0.0 => f64::INFINITY,
            Cooling::Geometric(factor) => {
                (libm::log(end.0) - libm::log(start.0) - ROUNDING) / libm::log(factor.0)
            }
        };
        let stages = (coolings * (1.0 + 1e-12) + 1.0) as u64;
        Ok(Self { start, end, hold, cooling, stages, pace: Pace::Hold, shows_cooling: true })
    }

    /// Geometric cooling from plain numbers, each of which is checked.
    pub fn geometric(start: f64, end: f64, hold: u64, factor: f64) -> Result<Self> {
        let cooling = Cooling::Geometric(Factor::new(factor)?);
        Self::new(Temperature::new(start)?, Temperature::new(end)?, Positive::new(hold)?, cooling)
    }

    /// Cooling by 0.99, with the other settings rounded for a readable label.
    pub(crate) fn rounded(start: f64, end: f64, hold: f64) -> Result<Self> {
        Self::geometric(two_digits(start), two_digits(end), two_digits(hold) as u64, 0.99)
    }

    /// The proposals at each temperature.
    pub fn hold(&self) -> Positive {
        self.hold
    }

    /// The proposals in all, unless the schedule never ends or has more than a record can count.
    pub fn proposals(&self) -> Option<u64> {
        self.stages
            .checked_mul(self.hold.get())
            .filter(|&total| total <= MAX_EXACT && self.pace == Pace::Hold)
    }

    /// Tells `anneal` each temperature in turn, with the proposals to make at it.
    #[inline]
    pub(super) fn follow<P: Problem>(
        &self,
        run: &mut Run<P>,
        mut anneal: impl FnMut(&mut Run<P>, f64, u64) -> Flow,
    ) -> Flow<Outcome> {
        run.expect(self.proposals());
        let (mut temperatures, mut hold) = (self.temperatures(), self.hold.get());
        let share_spent = match self.pace {
            Pace::Hold => run.share_from_now(Budget::default()),
            Pace::Shares(budget) | Pace::Rounds(budget) => run.share_from_now(budget),
        };
        loop {
            let temperature = match self.pace {
                Pace::Hold => temperatures.next(),
                Pace::Shares(_) => Some(share_spent(run))
                    .filter(|&share| share < 1.0)
                    .map(|share| self.temperature_at(share)),
                Pace::Rounds(_) if share_spent(run) >= 1.0 => None,
                Pace::Rounds(_) => temperatures.next().or_else(|| {
                    (temperatures, hold) = (self.temperatures(), hold.saturating_mul(2));
                    temperatures.next()
                }),
            };
            let Some(temperature) = temperature else { return Ok(Outcome::Cooled) };
            anneal(run, temperature, hold)?;
        }
    }

    /// The temperature once a share of the stages is over.
    fn temperature_at(&self, share: f64) -> f64 {
        let coolings = (share * self.stages as f64).floor();
        match self.cooling {
            Cooling::Geometric(factor) => self.start.0 * libm::pow(factor.0, coolings),
            Cooling::Linear(decrement) => (self.start.0 - coolings * decrement.0).max(0.0),
        }
    }

    /// The temperatures in turn.
    pub fn temperatures(&self) -> impl Iterator<Item = f64> {
        (1..=self.stages).scan(self.start.0, |temperature, stage| {
            let next = match self.cooling {
                Cooling::Geometric(factor) => *temperature * factor.0,
                Cooling::Linear(decrement) => self.start.0 - stage as f64 * decrement.0,
            };
            // Nothing worse is accepted long before this, and subnormal numbers are slow.
            Some(std::mem::replace(temperature, if next < 1e-300 { 0.0 } else { next }))
        })
    }
}

impl From<&Schedule> for Label {
    fn from(schedule: &Schedule) -> Self {
        let Schedule { start, end, hold, cooling, pace, .. } = *schedule;
        let cooling = schedule.shows_cooling.then_some(cooling);
        let hold = (pace == Pace::Hold).then_some(hold);
        PartialSchedule { start: Some(start), end: Some(end), hold, cooling }.into()
    }
}

impl From<PartialSchedule> for Label {
    fn from(PartialSchedule { start, end, hold, cooling }: PartialSchedule) -> Self {
        let label =
            Self::default().maybe("start-temp", start).maybe("end-temp", end).maybe("hold", hold);
        match cooling {
            None => label,
            Some(Cooling::Geometric(factor)) => label.with("factor", factor),
            Some(Cooling::Linear(decrement)) => label.with("decrement", decrement),
        }
    }
}

/// Whichever settings of a schedule a user gave.
#[derive(Clone, Copy, Debug, Default)]
pub struct PartialSchedule {
    /// The first temperature.
    pub start: Option<Temperature>,
    /// The least temperature.
    pub end: Option<Temperature>,
    /// The proposals at each temperature.
    pub hold: Option<Positive>,
    /// How the temperature falls.
    pub cooling: Option<Cooling>,
}

impl PartialSchedule {
    /// Fails if no default could complete it, which is when the start is below the end.
    pub fn check(self) -> Result {
        match self.start.zip(self.end) {
            Some((start, end)) if start < end => {
                Err(Error::usage(format!("--start-temp {start} is below --end-temp {end}")))
            }
            _ => Ok(()),
        }
    }

    /// Takes what is missing from `default`, but moves a missing start or end as far as it takes to
    /// leave room for cooling.
    pub fn complete(self, default: Schedule) -> Result<Schedule> {
        let cooling = self.cooling.unwrap_or(default.cooling);
        // Room is a third of the temperature, and at least one cooling.
        let (ratio, gap) = match cooling {
            Cooling::Geometric(Factor(1.0)) => (1.0, 0.0),
            Cooling::Geometric(factor) => (factor.0.min(2.0 / 3.0), 0.0),
            Cooling::Linear(decrement) => (2.0 / 3.0, decrement.0),
        };
        let start = self.start.unwrap_or_else(|| {
            let end = self.end.unwrap_or(default.end).0;
            let needed = (end / ratio).max(end + gap);
            if default.start.0 >= needed { default.start } else { rounded(needed * 1.05) }
        });
        let end = self.end.unwrap_or_else(|| {
            let needed = (start.0 * ratio).min(start.0 - gap);
            if default.end.0 <= needed { default.end } else { rounded(needed * 0.95) }
        });
        // Between two close temperatures the default factor would pass the end at once.
        let cooling = match cooling {
            Cooling::Geometric(factor) if self.cooling.is_none() && end < start => {
                Cooling::Geometric(Factor(factor.0.max((1.0 + end.0 / start.0) / 2.0).min(1.0)))
            }
            given => given,
        };
        Schedule::new(start, end, self.hold.unwrap_or(default.hold), cooling)
    }
}

fn rounded(temperature: f64) -> Temperature {
    Temperature(two_digits(temperature.clamp(0.0, HOTTEST)))
}

/// Rounds a derived setting by less than 5%, so that labels stay readable.
pub(super) fn two_digits(value: f64) -> f64 {
    format!("{value:.1e}").parse().unwrap_or(value)
}
