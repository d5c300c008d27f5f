//! Which counts of steps, evals and restarts are possible together, and under a label.

use foothill_core::Outcome;
use foothill_core::problems::Referee;
use foothill_core::search::{PartialSchedule, Schedule};

use super::record::Record;
use crate::label::Label;

/// Returns the complaint unless the condition holds.
macro_rules! require {
    ($holds:expr, $($complaint:tt)+) => {
        match $holds {
            true => (),
            false => return Err(format!($($complaint)+)),
        }
    };
}
pub(super) use require;

pub fn check_counts(record: &Record, referee: Option<&dyn Referee>) -> Result<(), String> {
    if let (Some(steps), Some(evals)) = (record.steps, record.evals) {
        require!(evals >= steps, "evals is {evals}, but {steps} steps take at least as many");
    }
    require!(!record.jumped || record.restarts != Some(0), "it jumped, but restarts is 0");
    let command = format!("{} {}", record.algorithm, record.settings);
    let label = Label::parse(command.trim_end());
    for (key, count, option) in [
        ("evals", record.evals, "max-evals"),
        ("steps", record.steps, "max-steps"),
        ("restarts", record.restarts, "restarts"),
    ] {
        if let (Some(count), Some(most)) = (count, label.value::<u64>(option)) {
            require!(count <= most, "{key} is {count}, which is over --{option} {most}");
        }
    }
    // Another program may use the same names for searches that count differently.
    match (record.steps, record.evals, record.restarts, record.outcome) {
        (Some(steps), Some(evals), Some(restarts), Some(outcome)) if !record.version.is_empty() => {
            Counts { label, steps, evals, restarts, outcome }.check(record, referee)
        }
        _ => Ok(()),
    }
}

/// What one of foothill's own programs counted.
struct Counts<'a> {
    label: Label<'a>,
    steps: u64,
    evals: u64,
    restarts: u64,
    outcome: Outcome,
}

impl Counts<'_> {
    fn check(&self, record: &Record, referee: Option<&dyn Referee>) -> Result<(), String> {
        let Self { steps, evals, restarts, outcome, .. } = *self;
        let program = self.label.program;
        if !matches!(program, "hill" | "restart" | "anneal") {
            return Ok(());
        }
        require!(restarts == 0 || program == "restart", "restarts is {restarts} for {program}");
        require!(outcome != Outcome::Cooled || program == "anneal", "{program} does not cool");
        require!(outcome != Outcome::Unsolvable || evals == 0, "an unsolvable case takes no evals");
        if program == "hill" && self.is_climb() && self.label.word("sideways").is_none() {
            let gain = record.start_cost.map_or(f64::MAX, |start_cost| start_cost - record.cost);
            require!(
                referee.is_none() || !record.instance.is_empty() || steps as f64 <= gain,
                "steps is {steps}, but each lowers the cost, which fell by {gain}"
            );
        }
        if let Some(most) = self.proposals() {
            require!(evals <= most, "evals is {evals}, but the schedule has only {most} proposals");
            let is_whole =
                evals == most || outcome != Outcome::Cooled || !record.settings.is_empty();
            require!(is_whole, "evals is {evals}, but cooling takes all {most} proposals");
        }
        if let Some(referee) = referee.filter(|_| outcome != Outcome::Unsolvable) {
            let least = self.least_evals(referee);
            require!(evals >= least, "evals is {evals}, but this search needs at least {least}");
            let most = self.most_evals(referee);
            require!(evals <= most, "evals is {evals}, but this search can use only {most}");
            if let Some(all) = self.label.value::<u64>("restarts").filter(|_| least > 0) {
                require!(
                    outcome != Outcome::Stuck || restarts == all,
                    "it is stuck after {restarts} of its {all} restarts"
                );
            }
        }
        Ok(())
    }

    /// The length of an annealing schedule whose proposals are an eval each.
    fn proposals(&self) -> Option<u64> {
        let PartialSchedule { start, end, hold, cooling } = self.label.schedule();
        let schedule = Schedule::new(start?, end?, hold?, cooling?).ok()?;
        schedule.proposals().filter(|_| self.variant().is_empty())
    }

    fn variant(&self) -> &str {
        let default = if self.label.program == "anneal" { "" } else { "steepest" };
        self.label.word("variant").or(self.label.word("propose")).unwrap_or(default)
    }

    /// Whether it takes no worse move, and so ends by finding none better in a whole scan.
    fn is_climb(&self) -> bool {
        matches!(self.variant(), "steepest" | "stochastic" | "first-choice")
    }

    /// Except in annealing, each step and each end of a climb takes at most a scan.
    fn most_evals(&self, referee: &dyn Referee) -> u64 {
        let scan = referee.most_neighbours().filter(|_| self.label.program != "anneal");
        let scans = self.steps.saturating_add(self.restarts).saturating_add(1);
        scan.map_or(u64::MAX, |scan| scans.saturating_mul(scan))
    }

    fn least_evals(&self, referee: &dyn Referee) -> u64 {
        let scan = referee.least_neighbours();
        let evals_a_step = match self.variant() {
            "steepest" | "stochastic" | "tabu" | "best" => scan,
            "min-conflicts" => scan / referee.size().max(1) as u64,
            _ => 1,
        };
        // The moves between climbs cost one eval each.
        let walk = match self.label.word("from") {
            Some("random" | "goal") => 0,
            Some("here") => self.label.value("walk").unwrap_or(u64::MAX),
            _ => u64::MAX,
        };
        let walked = self.restarts.saturating_mul(walk).min(self.steps);
        let climbs_stuck = match self.is_climb() && self.label.word("cutoff").is_none() {
            true => self.restarts.saturating_add((self.outcome == Outcome::Stuck).into()),
            false => 0,
        };
        let climbing = (self.steps - walked).saturating_mul(evals_a_step);
        climbing.saturating_add(walked).saturating_add(climbs_stuck.saturating_mul(scan))
    }
}

pub fn check_trace(record: &Record) -> Result<(), String> {
    let trace = record.trace.as_deref().unwrap_or_default();
    let (Some(first), Some(last)) = (trace.first(), trace.last()) else { return Ok(()) };
    require!(
        trace.is_sorted_by(|a, b| a.evals <= b.evals && a.cost >= b.cost),
        "along the trace, evals must rise and the cost must fall"
    );
    require!(
        record.start_cost.is_none_or(|cost| cost == first.cost) && last.cost == record.cost,
        "the trace does not go from start_cost to cost"
    );
    require!(
        record.evals.is_none_or(|evals| last.evals <= evals as f64),
        "the trace has more evals than the run"
    );
    Ok(())
}
