//! Checks what a record claims against the plain rules of its problem, and against its own label.

use std::collections::BTreeMap;
use std::io::Write;

use foothill_core::problems::Referee;
use foothill_core::text::printable;
use foothill_core::{Error, Label, Outcome, Result, cli};

use super::record::Record;
use super::referees::state;
use crate::words::whole;

const MAX_LISTED: usize = 20;

/// Returns the complaint unless the condition holds.
macro_rules! require {
    ($holds:expr, $($complaint:tt)+) => {
        match $holds {
            true => (),
            false => return Err(format!($($complaint)+)),
        }
    };
}

/// How many records could be checked, and which were wrong.
#[derive(Default)]
pub struct Verdict {
    records: u64,
    recounted: u64,
    replayed: u64,
    lacking_instance: u64,
    wrong: u64,
    /// The first of those, by line.
    listed: BTreeMap<u32, String>,
}

impl Verdict {
    pub fn check(
        &mut self,
        record: &Record,
        command: &Label,
        referee: Option<&dyn Referee>,
        line: u32,
    ) {
        self.records += 1;
        if referee.is_some() {
            self.recounted += u64::from(record.state.is_some());
            self.replayed += u64::from(record.start.is_some() && record.path.is_some());
        } else {
            self.lacking_instance += u64::from(!record.instance.is_empty());
        }
        let checked = check_outcome(record)
            .and_then(|()| referee.map_or(Ok(()), |referee| check_states(record, command, referee)))
            .and_then(|()| check_counts(record, command))
            .and_then(|()| check_trace(record));
        if let Err(cause) = checked {
            self.absorb(Self { wrong: 1, listed: [(line, cause)].into(), ..Self::default() });
        }
    }

    pub fn absorb(&mut self, more: Self) {
        self.records += more.records;
        self.recounted += more.recounted;
        self.replayed += more.replayed;
        self.lacking_instance += more.lacking_instance;
        self.wrong += more.wrong;
        self.listed.extend(more.listed);
        while self.listed.len() > MAX_LISTED {
            self.listed.pop_last();
        }
    }

    /// Lists the wrong records and fails, or else says how much was checked.
    pub fn announce(&self, locate: impl Fn(u32) -> String) -> Result {
        let [records, recounted, replayed, wrong] =
            [self.records, self.recounted, self.replayed, self.wrong].map(whole);
        for (&line, cause) in &self.listed {
            let complaint = format!("report: {}: {cause}", locate(line));
            // If standard error is gone, the exit status still tells.
            let _ = writeln!(std::io::stderr(), "{}", printable(&complaint));
        }
        if self.wrong > 0 {
            let are = if self.wrong == 1 { "is" } else { "are" };
            return Err(Error::Input(format!("{wrong} of {records} records {are} wrong")));
        }
        let mut note = format!(
            "verified the costs of {recounted} of {records} records, and replayed {replayed} paths"
        );
        let unknown = self.records - self.recounted - self.lacking_instance;
        for (count, why) in [
            (self.lacking_instance, "without their instance, which --instances PATH gives"),
            (unknown, "that have no state, or a problem or heuristic that is not built in"),
        ] {
            if count > 0 {
                note += &format!("; could not check {} {why}", whole(count));
            }
        }
        cli::note(note);
        Ok(())
    }
}

fn check_outcome(record: &Record) -> Result<(), String> {
    let cost = record.cost;
    let target = record.target.flatten().or(record.implies_target_zero().then_some(0.0));
    if let Some(outcome) = record.outcome.filter(|&outcome| outcome != Outcome::Unsolvable) {
        let is_solved = outcome == Outcome::Solved;
        if let Some(target) = target {
            require!(
                is_solved == (cost <= target),
                "the outcome is {outcome}, but cost is {cost} and the target is {target}"
            );
        } else if !record.version.is_empty() {
            require!(
                !is_solved,
                "the outcome is solved, but cost is {cost} and there is no target"
            );
        }
    }
    require!(
        record.start_cost.is_none_or(|start_cost| cost <= start_cost),
        "the best state costs more than the start"
    );
    Ok(())
}

fn check_counts(record: &Record, command: &Label) -> Result<(), String> {
    if let (Some(steps), Some(evals)) = (record.steps, record.evals) {
        require!(evals >= steps, "evals is {evals}, but {steps} steps take at least as many");
    }
    require!(!record.jumped || record.restarts != Some(0), "it jumped, but restarts is 0");
    for (key, count, option) in [
        ("evals", record.evals, "max-evals"),
        ("steps", record.steps, "max-steps"),
        ("restarts", record.restarts, "restarts"),
    ] {
        if let (Some(count), Ok(Some(most))) = (count, command.get::<u64>(option)) {
            require!(count <= most, "{key} is {count}, which is over --{option} {most}");
        }
    }
    Ok(())
}

fn check_trace(record: &Record) -> Result<(), String> {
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

fn check_states(record: &Record, command: &Label, referee: &dyn Referee) -> Result<(), String> {
    let size = referee.size() as u64;
    require!(record.size.is_none_or(|claimed| claimed == size), "size is not {size}");
    if let (Some(claimed), Some(known)) = (record.best_known, referee.best_known()) {
        require!(claimed == known, "best_known is not {known}");
        require!(record.cost >= known, "cost is below the proven optimum, {known}");
    }
    let start = state(referee, "start", record.start.as_deref())?;
    let best = state(referee, "state", record.state.as_deref())?;
    let claims = [("start_cost", record.start_cost, &start), ("cost", Some(record.cost), &best)];
    for (key, claimed, state) in claims {
        if let (Some(claimed), Some(state)) = (claimed, state) {
            let actual = referee.cost(state);
            require!(agree(claimed, actual), "{key} is {claimed}, but a recount gives {actual}");
        }
    }
    let Some(start) = start else { return Ok(()) };
    let is_solvable = referee.is_solvable(&start);
    if let Some(outcome) = record.outcome {
        let can = if is_solvable { "can" } else { "cannot" };
        require!(
            is_solvable != (outcome == Outcome::Unsolvable),
            "the outcome is {outcome}, but the start {can} reach the goal"
        );
    }
    if let Some(claimed) = record.optimal {
        let fewest = referee.fewest_moves(&start);
        // Another program may know the fewest moves where foothill does not.
        let is_foreign = fewest.is_none() && record.version.is_empty();
        require!(fewest == Some(claimed) || is_foreign, "optimal is not {claimed}");
    }
    best.map_or(Ok(()), |best| check_journey(record, command, referee, &start, &best))
}

/// Whole costs must be equal, and others agree to six digits.
fn agree(claimed: f64, actual: f64) -> bool {
    let is_rounded = claimed.fract() != 0.0 || actual.fract() != 0.0;
    claimed == actual || is_rounded && (claimed - actual).abs() <= 1e-6 * actual.abs()
}

/// Whether the run can have got from `start` to `best`.
fn check_journey(
    record: &Record,
    command: &Label,
    referee: &dyn Referee,
    start: &[u32],
    best: &[u32],
) -> Result<(), String> {
    require!(
        referee.is_solvable(start) == referee.is_solvable(best),
        "no moves lead from start to state"
    );
    let is_solved = record.outcome.map_or(record.cost == 0.0, |outcome| outcome == Outcome::Solved);
    let has_restarted = record.restarts.is_some_and(|restarts| restarts > 0);
    let mut least_moves = referee.least_moves(start, best);
    if let Some(path) = &record.path {
        let mut moves = 0;
        let end = referee.replay(start, path, &mut |_| moves += 1)?;
        require!(referee.least_moves(&end, best) == 0, "the path does not lead to state");
        // A path ends at the best state, and leaves out the climbs that a restart went back on.
        let may_be_shorter = !is_solved || has_restarted && !referee.has_goal();
        if let Some(steps) = record.steps {
            require!(
                moves == steps || moves < steps && may_be_shorter,
                "the path has {moves} moves, but steps is {steps}"
            );
        }
        return Ok(());
    }
    let may_be_fresh = match referee.has_goal() {
        true => record.jumped,
        false => has_restarted && command.word("from") != Some("here"),
    };
    if is_solved {
        least_moves = least_moves.max(record.optimal.unwrap_or(0).into());
    }
    if let Some(steps) = record.steps.filter(|_| !may_be_fresh) {
        require!(
            steps >= least_moves,
            "steps is {steps}, but state is at least {least_moves} moves from start"
        );
        // Another program may count other things than moves as steps.
        let is_exact = is_solved && referee.keeps_parity() && !record.version.is_empty();
        require!(
            !is_exact || steps % 2 == least_moves % 2,
            "no path of exactly {steps} moves leads from start to state"
        );
    }
    Ok(())
}
