//! Random restart: climb, and when stuck, climb again from somewhere else.

use std::fmt::{self, Display};

use rand::Rng;

use super::{Climb, Fitted, Search};
use crate::problem::any_move;
use crate::{
    Bounded, Budget, Cost, Count, Error, Flow, Label, Outcome, Problem, Result, Run, Stream,
};

/// The number of random moves between two climbs.
pub type Walk = Bounded<1, 1_000_000>;

/// Where the next climb starts.
#[derive(Clone, Copy, Debug)]
pub enum Origin {
    /// At a fresh, uniformly random state.
    Random,
    /// A random walk away from where the last climb got stuck, so the path stays legal.
    Here(Walk),
    /// At a fresh state, a random walk away from the problem's [goal](Problem::goal).
    Goal(Walk),
    /// So many [kicks](Problem::kick) away from the best state, or from a later one that is as good.
    Best(Walk),
    /// The same, but a slightly worse state may take its place: one in five at first, and none by
    /// the end of the budget. That lets the search leave a deep local optimum.
    Recent(Walk),
}

/// Restarts around any search, which is usually a [`Climb`].
#[derive(Clone, Copy, Debug)]
pub struct Restart<S = Climb> {
    /// How each climb goes.
    pub climb: S,
    /// The most climbs after the first; `None` leaves it to the budget.
    pub restarts: Option<Count>,
    /// Where they start.
    pub from: Origin,
}

impl<P: Problem, S: Search<P>> Search<P> for Restart<S> {
    fn search(&self, run: &mut Run<P>) -> Flow<Outcome> {
        let (mut climb, mut moves) = (self.climb.climber(), Vec::new());
        let mut thermostat = Thermostat::default();
        loop {
            let evals = run.evals();
            let outcome =
                climb(run).or_else(|end| if end == Outcome::Stuck { Ok(end) } else { Err(end) })?;
            if self.restarts.is_some_and(|most| run.restarts() == most.get()) {
                return Ok(outcome);
            }
            // Fresh starts are free, so no budget would end climbs that find nothing to look at.
            if run.evals() == evals && matches!(self.from, Origin::Random | Origin::Goal(_)) {
                run.spend(run.board().size().max(1) as u64)?;
            }
            run.count_restart();
            match self.from {
                Origin::Random => run.fresh_start(P::randomize)?,
                Origin::Goal(walk) => {
                    run.fresh_start(|board, rng| scramble(board, walk.get(), rng))?
                }
                Origin::Here(walk) => {
                    for _ in 0..walk.get() {
                        run.spend(1)?;
                        let mv = run.random_move();
                        run.step(mv, run.board().delta(mv))?;
                    }
                }
                Origin::Best(kicks) => {
                    run.keep_or_go_back(|_, _| false);
                    kick(run, kicks, &mut moves)?;
                }
                Origin::Recent(kicks) => {
                    let restarted =
                        self.restarts.map_or(0.0, |most| run.restarts() as f64 / most.get() as f64);
                    let wanted = 0.2 * (1.0 - run.share_spent().max(restarted));
                    run.keep_or_go_back(|rise, rng| thermostat.accepts(rise, wanted, rng));
                    kick(run, kicks, &mut moves)?;
                }
            }
        }
    }

    fn default_max_evals(&self, problem: &P) -> Option<u64> {
        match self.restarts {
            Some(_) => self.climb.default_max_evals(problem),
            None => Some(self.climb.default_max_evals_restarted(problem)),
        }
    }

    fn label(&self) -> Label {
        self.climb.label().restarted(self.restarts).and(self.from)
    }

    fn fit<'a>(&self, problem: &P, budget: Budget) -> Result<Fitted<'a, P>>
    where
        P: 'a,
    {
        let Self { restarts, from, .. } = *self;
        let restarted = |climb| Box::new(Restart { climb, restarts, from }) as _;
        // A climb that fills whatever budget it has must leave some for the others.
        let each = match restarts {
            Some(restarts) => budget.part(restarts.get() + 1),
            None => budget.or_evals(self.climb.default_max_evals_restarted(problem)).part(10),
        };
        Ok(self.climb.fit(problem, each)?.map(restarted))
    }

    fn check(&self, problem: &P) -> Result {
        let (from, has) = match (self.from, problem.goal()) {
            (Origin::Goal(_), None) => ("goal", "no single goal"),
            (Origin::Best(_), Some(_)) => ("best", "a single goal"),
            (Origin::Recent(_), Some(_)) => ("recent", "a single goal"),
            _ => return self.climb.check(problem),
        };
        Err(Error::usage(format!("--from {from} cannot apply: {} has {has}", problem.name())))
    }
}

/// The Metropolis rule, at a temperature that is steered to accept a wanted share of the rises. So it
/// needs to know nothing of their scale.
#[derive(Default)]
struct Thermostat(Option<f64>);

impl Thermostat {
    fn accepts(&mut self, rise: Cost, wanted: f64, rng: &mut Stream) -> bool {
        let temperature = self.0.get_or_insert(rise as f64 / 4.0);
        let accepts = f64::from(rng.next_u32())
            < libm::exp(-rise as f64 / *temperature) * f64::from(u32::MAX);
        *temperature *= 1.0 + 0.05 * (wanted - f64::from(accepts));
        accepts
    }
}

fn kick<P: Problem>(run: &mut Run<P>, kicks: Walk, moves: &mut Vec<P::Move>) -> Flow {
    for _ in 0..kicks.get() {
        let (board, rng) = run.board_and_rng();
        board.kick(rng, moves);
        for mv in moves.drain(..) {
            run.spend(1)?;
            run.step(mv, run.board().delta(mv))?;
        }
    }
    Ok(())
}

/// Puts `board` at its goal, if it has one, and makes that many random moves, which may turn back.
pub fn scramble(board: &mut impl Problem, moves: u64, rng: &mut Stream) {
    if let Some(goal) = board.goal().map(<[u32]>::to_vec) {
        // A problem's own goal is one of its states.
        let _ = board.set_state(&goal);
    }
    for _ in 0..moves {
        board.apply(any_move(board, rng));
    }
}

impl Label {
    /// The command that restarts this one.
    pub(crate) fn restarted(self, restarts: Option<Count>) -> Self {
        let program = match &*self.program {
            "hill" => "restart".into(),
            other => format!("restart {other}"),
        };
        Self { program, ..self }.maybe("restarts", restarts)
    }
}

impl From<Origin> for Label {
    fn from(origin: Origin) -> Self {
        let (place, walk) = match origin {
            Origin::Random => ("random", None),
            Origin::Here(walk) => ("here", Some(walk)),
            Origin::Goal(walk) => ("goal", Some(walk)),
            Origin::Best(walk) => ("best", Some(walk)),
            Origin::Recent(walk) => ("recent", Some(walk)),
        };
        Self::default().with("from", place).maybe("walk", walk)
    }
}

impl<S: Display> Display for Restart<S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Label::parse(&self.climb.to_string()).restarted(self.restarts).and(self.from).fmt(f)
    }
}
