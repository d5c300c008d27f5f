//! A problem that another program defines.
//!
//! Each cost is a call of the user's function, so none is asked for until it is needed, and those that a
//! search may want again are kept until the state changes.

#![cfg(any(target_os = "linux", target_os = "macos", target_os = "freebsd"))]

mod child;
mod description;
mod function;
mod process;
mod shape;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Builtin;
use crate::search::{Variant, Walk};
use crate::{About, Cost, Deadline, Genome, Label, Problem, Seconds, Stream};
use function::{Function, append};
use shape::{Move, Shape};

const MAX_DEFAULT_EVALS: u64 = 100_000;

/// A state of the program's problem. Clones share the program.
pub(crate) struct Exec {
    function: Arc<Function>,
    state: Vec<u32>,
    known: Mutex<Known>,
}

/// The answers about the current state.
#[derive(Clone, Default)]
struct Known {
    cost: Option<Cost>,
    /// The neighbour that was asked about last.
    last: Option<(Move, Cost)>,
    /// The cost of each neighbour, or of as many as there was time for.
    scan: Option<Arc<Vec<Cost>>>,
    /// Whether this board has had the cost of any state, and so has something to report.
    has_begun: bool,
}

impl Exec {
    /// Starts `command`. `note` tells the user something.
    pub fn start(
        command: &str,
        time_limit: Option<Seconds>,
        note: fn(&'static str),
    ) -> Result<Self, String> {
        let function = Arc::new(Function::start(command, time_limit, note)?);
        let state = function.description.shape.ordered();
        Ok(Self { function, state, known: Mutex::default() })
    }

    /// Lets the program end.
    pub fn finish(&self) -> Result<(), String> {
        self.function.finish()
    }

    fn shape(&self) -> &Shape {
        &self.function.description.shape
    }

    /// What stands for a cost that there was no time to learn. It is never an improvement.
    fn worst(&self) -> Cost {
        self.function.description.scale().cost(if self.maximises() { f64::MIN } else { f64::MAX })
    }

    /// Forgets the last state's answers, for a state whose cost may be known.
    fn changed(&mut self, cost: Option<Cost>) {
        let mut known = lock(&self.known);
        *known = Known { cost, has_begun: known.has_begun, ..Known::default() };
    }

    /// The cost after a move, if it is known.
    fn recall(&self, mv: Move) -> Option<Cost> {
        let known = lock(&self.known);
        let scanned = || known.scan.as_ref()?.get(self.shape().position(&self.state, mv) as usize);
        known.last.filter(|last| last.0 == mv).map(|last| last.1).or_else(|| scanned().copied())
    }

    /// Asks for the cost after each of `count` moves.
    fn ask(&self, count: u64, nth_move: impl Fn(u64) -> Move) -> Vec<Cost> {
        let (mut state, mut asked, mut costs) = (self.state.clone(), 0, Vec::new());
        let write = |text: &mut Vec<u8>| {
            let undo = self.shape().apply(&mut state, nth_move(asked));
            append(&state, text);
            self.shape().apply(&mut state, undo);
            asked += 1;
        };
        self.function.costs(count, write, &mut costs);
        costs
    }
}

impl Clone for Exec {
    fn clone(&self) -> Self {
        let known = Mutex::new(lock(&self.known).clone());
        Self { function: self.function.clone(), state: self.state.clone(), known }
    }
}

impl Problem for Exec {
    type Move = Move;

    const COSTS_ARE_RANKS: bool = true;

    fn name(&self) -> String {
        self.function.description.name.clone()
    }

    fn state(&self) -> &[u32] {
        &self.state
    }

    fn set_state(&mut self, state: &[u32]) -> Result<(), String> {
        if state != self.state {
            self.shape().check(state)?;
            self.state.copy_from_slice(state);
            self.changed(None);
        }
        Ok(())
    }

    fn randomize(&mut self, rng: &mut Stream) {
        self.function.description.shape.randomize(&mut self.state, rng);
        self.changed(None);
    }

    fn cost(&self) -> Cost {
        let mut known = lock(&self.known);
        if known.cost.is_none() {
            let mut costs = Vec::new();
            self.function.costs(1, |text| append(&self.state, text), &mut costs);
            known.cost = costs.pop();
            known.has_begun |= known.cost.is_some();
        }
        if !known.has_begun {
            Deadline.fail("the time was up before the program gave the value of the start".into());
        }
        known.cost.unwrap_or_else(|| self.worst())
    }

    fn neighbours(&self) -> u64 {
        self.shape().neighbours()
    }

    fn nth_move(&self, n: u64) -> Move {
        self.shape().nth_move(&self.state, n)
    }

    fn delta(&self, mv: Move) -> Cost {
        let before = self.cost();
        let after = self.recall(mv).or_else(|| self.ask(1, |_| mv).pop());
        lock(&self.known).last = after.map(|after| (mv, after));
        after.unwrap_or_else(|| self.worst()) - before
    }

    fn apply(&mut self, mv: Move) -> Move {
        self.changed(self.recall(mv));
        self.function.description.shape.apply(&mut self.state, mv)
    }

    fn scan(&self) -> impl Iterator<Item = (Move, Cost)> + Clone {
        let before = self.cost();
        let ask = || Arc::new(self.ask(self.neighbours(), |n| self.nth_move(n)));
        let costs = lock(&self.known).scan.get_or_insert_with(ask).clone();
        (0..costs.len()).map(move |n| (self.nth_move(n as u64), costs[n] - before))
    }

    fn costs(&mut self, count: usize, mut make: impl FnMut(&mut Self), costs: &mut Vec<Cost>) {
        let function = self.function.clone();
        let write = |text: &mut Vec<u8>| {
            make(self);
            append(&self.state, text);
        };
        function.costs(count as u64, write, costs);
    }

    fn target(&self) -> Option<Cost> {
        self.function.description.target
    }

    fn maximises(&self) -> bool {
        self.function.description.maximises
    }

    fn genome(&self) -> Option<Genome<Self>> {
        Some(match self.shape() {
            Shape::Values(_) => Genome::Values,
            Shape::Permutation(_) => Genome::Permutation,
        })
    }

    fn best_known(&self) -> Option<Cost> {
        self.function.description.best_known
    }

    fn fingerprint(&self) -> u64 {
        self.function.fingerprint
    }

    fn default_max_evals(&self) -> u64 {
        (200 * self.neighbours()).clamp(10_000, MAX_DEFAULT_EVALS)
    }

    fn remind(&mut self, cost: Cost) {
        self.changed(Some(cost));
    }

    fn get_ready(&self) -> Result<(), String> {
        Ok(self.function.get_ready()?)
    }

    fn about(&self) -> About {
        About { reading: Label::default().with("exec", ""), ..About::default() }
    }
}

impl Builtin for Exec {
    const WALK: Walk = Walk::clamped(3);

    /// Past this, one scan is more than the whole default budget.
    fn size_limit(&self, climb: Variant) -> Option<(usize, &str, &str)> {
        let most = self.shape().most_places(MAX_DEFAULT_EVALS);
        (climb != Variant::FirstChoice).then_some((most, "such numbers in a state", "anneal"))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
