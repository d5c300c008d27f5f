//! Checks what a record claims against the plain rules.

use std::fmt::{self, Display};
use std::ops::AddAssign;

use foldhash::HashMap;
use foothill_core::puzzle::Puzzle;
use foothill_core::queens::{Queens, Size};
use foothill_core::{Outcome, Problem};

use super::plain::Game;
use super::record::Record;
use crate::words::whole;

/// How much could be checked.
#[derive(Clone, Copy, Default)]
pub struct Checks {
    records: u64,
    costs: u64,
    paths: u64,
}

impl AddAssign for Checks {
    fn add_assign(&mut self, more: Self) {
        self.records += more.records;
        self.costs += more.costs;
        self.paths += more.paths;
    }
}

impl Display for Checks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [records, costs, paths] = [self.records, self.costs, self.paths].map(whole);
        write!(
            f,
            "verified the costs of {costs} of {records} records, and replayed {paths} paths"
        )?;
        if self.costs < self.records {
            write!(f, "; the others are of problems or heuristics that report does not know")?;
        }
        Ok(())
    }
}

/// The optimal cost of a start. It comes from the tables of whole state spaces, and no kernel.
type Optimal = Box<dyn FnMut(&[u32]) -> Option<u32>>;

#[derive(Default)]
pub struct Verifier {
    /// By problem, then heuristic.
    games: HashMap<String, HashMap<String, Option<(Game, Optimal)>>>,
}

impl Verifier {
    pub fn check(&mut self, record: &Record) -> Result<Checks, String> {
        let is_solved = record.outcome == Outcome::Solved;
        require(is_solved == (record.cost == 0), || {
            format!("the outcome is {}, but cost is {}", record.outcome, record.cost)
        })?;
        require(record.cost <= record.start_cost, || {
            "the best state costs more than the start".into()
        })?;

        let games = self.games.entry(record.problem.to_string()).or_default();
        let known = games
            .entry(record.heuristic.to_string())
            .or_insert_with(|| Game::of(record).map(with_optimal));
        let Some((game, optimal)) = known else {
            return Ok(Checks { records: 1, ..Checks::default() });
        };
        let play = game.read(record)?;
        for (key, claimed, board) in
            [("start_cost", record.start_cost, &play.start), ("cost", record.cost, &play.state)]
        {
            let actual = game.cost(board);
            require(claimed == actual, || {
                format!("{key} is {claimed}, but a recount gives {actual}")
            })?;
        }
        let solvable = game.is_solvable(&play.start);
        require(solvable != (record.outcome == Outcome::Unsolvable), || {
            format!(
                "the outcome is {}, but the start {} reach the goal",
                record.outcome,
                if solvable { "can" } else { "cannot" }
            )
        })?;
        require(game.is_solvable(&play.state) == solvable, || {
            "no moves lead from start to state".into()
        })?;
        if let Some(claimed) = record.optimal {
            require(optimal(&play.start) == Some(claimed), || format!("optimal is not {claimed}"))?;
        }
        // Only a fresh start can take a run further than its path or its steps would.
        let is_far =
            record.optimal.is_some_and(|optimal| is_solved && record.steps < optimal.into());
        let had_fresh_start = is_far || matches!(record.path, Some(None));
        let is_puzzle = matches!(game, Game::Puzzle(..));
        require(record.jumped || !(had_fresh_start && is_puzzle), || {
            "state came from a fresh start, but is not marked jumped".into()
        })?;
        require(record.restarts > 0 || !(had_fresh_start || record.jumped), || {
            "state came from a fresh start, but restarts is 0".into()
        })?;
        if let Some(path) = &play.path {
            require(game.replay(&play.start, path, |_, _| ())? == play.state, || {
                "the path does not lead to state".into()
            })?;
            let (moves, steps) = (path.len() as u64, record.steps);
            require(moves == steps || (moves < steps && !is_solved), || {
                format!("the path has {moves} moves, but steps is {steps}")
            })?;
        }
        Ok(Checks { records: 1, costs: 1, paths: play.path.is_some().into() })
    }
}

fn with_optimal(game: Game) -> (Game, Optimal) {
    fn of(mut board: impl Problem + 'static) -> Optimal {
        Box::new(move |start| board.set_state(start).ok().and_then(|()| board.optimal()))
    }
    let optimal = match &game {
        Game::Queens(size) => of(Queens::new(Size::clamped(*size as u64))),
        Game::Puzzle(rules, heuristic) => of(Puzzle::new(rules.clone(), *heuristic)),
    };
    (game, optimal)
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise()) }
}
