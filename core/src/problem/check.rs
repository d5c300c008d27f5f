//! Checks a problem's shortcuts against plain recounts.

use super::stretch::{MAX_DELTA, Spent, Stretch};
use super::{Cost, Problem, any_move, best_of};
use crate::random::{Draw, Stream, below};
use crate::{Error, Result, Seed, case_stream};

/// Larger neighbourhoods are not scanned.
const MAX_SCANNED: u64 = 200_000;

/// Checks `delta`, `apply` and any faster `apply_to`, `scan`, `best_move`, `random_move` or `stretch` against a
/// recount, on a seeded walk through poor and good states. A run trusts them all, so call this in a test.
///
/// ```
/// use foothill_core::queens::{Queens, Size};
///
/// foothill_core::check(&Queens::new(Size::new(8)?))?;
/// # Ok::<(), foothill_core::Error>(())
/// ```
pub fn check(problem: &impl Problem) -> Result {
    let (mut board, rng) = (problem.clone(), &mut case_stream(Seed::MIN, 0));
    let mut walk = || {
        for step in 0..1200 {
            if step % 300 == 0 {
                board.randomize(rng);
            }
            if board.neighbours() == 0 {
                continue;
            }
            if step % 60 == 0 && board.neighbours() <= MAX_SCANNED {
                check_scans(&board, rng)?;
                check_stretch(&board, rng)?;
            }
            // The best of a few moves leads downhill, to where a search spends its time.
            let moves = (0..1 + step % 4).map(|_| board.nth_move(below(rng, board.neighbours())));
            if let Some(mv) = moves.min_by_key(|&mv| board.delta(mv)) {
                check_move(&mut board, mv)?;
            }
        }
        Ok(())
    };
    walk().map_err(|fault: String| Error::Input(format!("{}: {fault}", problem.name())))
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

/// The cost of the board's state once it is loaded afresh, which its own count must equal.
fn recount(board: &impl Problem, after: &str) -> Result<Cost, String> {
    let mut fresh = board.clone();
    fresh.set_state(board.state()).map_err(|cause| format!("after {after}, {cause}"))?;
    let (kept, counted) = (board.cost(), fresh.cost());
    require(kept == counted, || {
        format!("after {after}, cost is {kept}, but a recount gives {counted}")
    })?;
    Ok(counted)
}

fn json(mv: &impl serde::Serialize) -> String {
    serde_json::to_string(mv).unwrap_or_default()
}

fn check_move<P: Problem>(board: &mut P, mv: P::Move) -> Result<(), String> {
    let (state, before) = (board.state().to_vec(), recount(board, "a start")?);
    let (delta, undo) = (board.delta(mv), board.apply(mv));
    let change = recount(board, "apply")? - before;
    let mut bare = state.clone();
    let is_same = !P::apply_to(&mut bare, mv) || bare == board.state();
    let mv = json(&mv);
    require(is_same, || format!("apply_to does not do what apply does with the move {mv}"))?;
    require(delta == change, || {
        format!("delta gives {delta} for the move {mv}, but a recount gives {change}")
    })?;
    require(board.state() != state, || format!("the move {mv} changes nothing"))?;
    let redo = board.apply(undo);
    require(board.state() == state, || format!("what apply returns does not undo the move {mv}"))?;
    board.apply(redo);
    Ok(())
}

fn check_scans<P: Problem>(board: &P, rng: &mut Stream) -> Result<(), String> {
    let plain = (0..board.neighbours()).map(|n| board.nth_move(n)).map(|mv| (mv, board.delta(mv)));
    let text = |(mv, delta): (P::Move, Cost)| (json(&mv), delta);
    require(board.scan().map(text).eq(plain.clone().map(text)), || {
        "scan does not give each nth_move with its delta".into()
    })?;
    for third in 0..=3 {
        let choose = |ties: u64| ties.saturating_sub(1) * third / 3;
        let (fast, plain) = (board.best_move(choose), best_of(plain.clone(), choose));
        require(fast.map(text) == plain.map(text), || {
            format!("best_move gives {}, but a plain scan gives {}", json(&fast), json(&plain))
        })?;
    }
    for _ in 0..200 {
        let draw = Draw::new(rng, board.neighbours());
        let mv = board.random_move(&mut { draw });
        let (mv, delta) = (json(&mv), board.delta(mv));
        let within = board.random_move_within(&mut { draw }, |_| delta).map(|mv| json(&mv));
        require(within.as_ref() == Some(&mv), || {
            format!("random_move_within does not give the move {mv}")
        })?;
    }
    let drawn = json(&any_move(board, rng));
    require(plain.map(text).any(|(mv, _)| mv == drawn), || {
        format!("random_move gives {drawn}, which leads to no neighbour")
    })
}

/// A stretch that may not go uphill must end where the same proposals do, made one by one.
fn check_stretch<P: Problem>(board: &P, rng: &Stream) -> Result<(), String> {
    const EVALS: u64 = 50;
    let (mut packed, mut plain, above_best) = (board.clone(), board.clone(), Cost::MAX / 2);
    let counts = &mut Spent { evals_left: EVALS, steps: 0, above_best };
    let (odds, is_lopsided) = (&[0; MAX_DELTA], &mut false);
    packed.stretch(Stretch { rng: &mut rng.clone(), counts, odds, is_lopsided });
    let rng = &mut rng.clone();
    for _ in counts.evals_left..EVALS {
        let mv = any_move(&plain, rng);
        if plain.delta(mv) <= 0 {
            plain.apply(mv);
        }
    }
    let change = recount(&packed, "stretch")? - board.cost();
    require(packed.state() == plain.state() && change == counts.above_best - above_best, || {
        "stretch does not end where the same proposals do one by one".into()
    })
}
