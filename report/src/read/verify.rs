//! Checks what a record claims against the plain rules of its problem, and against its own label.

use foothill_core::problems::Referee;
use foothill_core::{Label, MAX_EXACT, Outcome};

use super::record::{Kind, Record};
use super::referees::state;
use crate::words::Verbatim;

/// Returns the complaint unless the condition holds.
macro_rules! require {
    ($holds:expr, $($complaint:tt)+) => {
        match $holds {
            true => (),
            false => return Err(format!($($complaint)+)),
        }
    };
}

/// Fails with the first thing that is wrong. `command` is the label with the settings.
pub fn check(
    record: &Record,
    command: &Label,
    referee: Option<&dyn Referee>,
) -> Result<(), String> {
    record.stray.clone().map_or(Ok(()), Err)?;
    check_outcome(record)?;
    referee.map_or(Ok(()), |referee| check_states(record, command, referee))?;
    check_counts(record, command)?;
    check_trace(record)
}

/// Whether `a` is as good as `b`, or better.
fn is_no_worse(record: &Record, a: f64, b: f64) -> bool {
    record.sense.turn(a) <= record.sense.turn(b)
}

fn check_outcome(record: &Record) -> Result<(), String> {
    let (cost, written) = (record.cost, Verbatim(record.cost));
    let target = record.target.flatten().or(record.implies_target_zero().then_some(0.0));
    if let Some(outcome) = record.outcome.filter(|&outcome| outcome != Outcome::Unsolvable) {
        let is_solved = outcome == Outcome::Solved;
        if let Some(target) = target {
            require!(
                is_solved == is_no_worse(record, cost, target),
                "the outcome is {outcome}, but cost is {written} and the target is {}",
                Verbatim(target)
            );
        } else if !record.version.is_empty() {
            require!(
                !is_solved,
                "the outcome is solved, but cost is {written} and there is no target"
            );
        }
    }
    require!(
        record.start_cost.is_none_or(|start_cost| is_no_worse(record, cost, start_cost)),
        "the best state is worse than the start"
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
        trace.is_sorted_by(|a, b| a.evals <= b.evals && is_no_worse(record, b.cost, a.cost)),
        "along the trace, evals must rise and the cost must improve"
    );
    require!(
        record.start_cost.is_none_or(|cost| agree(first.cost, cost))
            && agree(last.cost, record.cost),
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
        require!(is_no_worse(record, known, record.cost), "cost beats the proven optimum, {known}");
    }
    let is_maximised = matches!(record.kind, Kind::Instance(family) if family.maximises());
    require!(record.sense.pick(true, is_maximised), "this problem is not maximised");
    let start = state(referee, "start", record.start.as_deref())?;
    let best = state(referee, "state", record.state.as_deref())?;
    let claims = [("start_cost", record.start_cost, &start), ("cost", Some(record.cost), &best)];
    for (key, claimed, state) in claims {
        if let (Some(claimed), Some(state)) = (claimed, state) {
            recount(referee, key, claimed, state)?;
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

/// Fails unless `state` has the cost that is claimed under `key`.
pub fn recount(
    referee: &dyn Referee,
    key: &str,
    claimed: f64,
    state: &[u32],
) -> Result<(), String> {
    let [claimed, actual] = [claimed, referee.cost(state)].map(Verbatim);
    require!(agree(claimed.0, actual.0), "{key} is {claimed}, but a recount gives {actual}");
    Ok(())
}

/// Whole costs must be equal, and others agree to six digits.
fn agree(claimed: f64, actual: f64) -> bool {
    let is_rounded =
        claimed.fract() != 0.0 || actual.fract() != 0.0 || actual.abs() > MAX_EXACT as f64;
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
    // The steps of a population are not moves of the one start.
    let may_be_fresh = may_be_fresh || command.word("population").is_some();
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
