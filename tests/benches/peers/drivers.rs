//! Each peer's own annealer or climber, on those boards. Each returns the best cost that it reached.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::time::Duration;

use argmin::core::{CostFunction, Error, Executor};
use argmin::solver::simulatedannealing::{self, SATempFunc, SimulatedAnnealing};
use forge_core::Rng as ForgeRng;
use localsearch::optim::{HillClimbingOptimizer, LocalSearchOptimizer, MetropolisOptimizer};
use localsearch::{LocalsearchError, OptModel};
use ordered_float::NotNan;
use rand::RngExt;

use crate::boards::{Board, Queens};

/// One case, with as many proposals as foothill made on it.
pub struct Case<B> {
    pub start: B,
    pub seed: u64,
    pub proposals: usize,
}

impl<B: Board> forge_core::Anneal for Case<B> {
    type State = B;
    type Move = B::Move;

    fn initial(&self, _: &mut ForgeRng) -> B {
        self.start
    }

    fn energy(&self, board: &B) -> f64 {
        board.cost().into()
    }

    fn propose(&self, board: &B, rng: &mut ForgeRng) -> B::Move {
        board.propose(|count| rng.index(count))
    }

    fn delta(&self, board: &B, mv: &B::Move) -> f64 {
        board.delta(*mv).into()
    }

    fn apply(&self, board: &mut B, mv: B::Move) {
        board.apply(mv);
    }
}

pub fn metalforge<B: Board>(case: &Case<B>, temperature: f64) -> f64 {
    let schedule = forge_core::Schedule::Geometric { t_start: temperature, t_end: temperature };
    forge_core::Sa { iterations: case.proposals, restarts: 1, schedule, seed: case.seed }
        .optimize(case)
        .energy
}

/// A model whose trial is whatever `F` makes of a board and a random word.
struct Model<B, F>(F, PhantomData<B>);

fn score(board: &impl Board) -> NotNan<f64> {
    board.cost().into()
}

impl<B: Board, F: Fn(B, u32) -> B + Send + Sync> OptModel for Model<B, F> {
    type ScoreType = NotNan<f64>;
    type SolutionType = B;
    type TransitionType = ();

    fn generate_random_solution<R>(&self, _: &mut R) -> Result<(B, NotNan<f64>), LocalsearchError> {
        unreachable!("every run is given its start")
    }

    fn generate_trial_solution<R: rand::Rng>(
        &self,
        board: B,
        _: NotNan<f64>,
        rng: &mut R,
    ) -> (B, (), NotNan<f64>) {
        let trial = self.0(board, rng.random());
        (trial, (), score(&trial))
    }

    /// Spares the peer its thread pool, which only costs it time with one trial a step.
    fn generate_trial_solutions<R: rand::Rng>(
        &self,
        board: B,
        cost: NotNan<f64>,
        rngs: &mut [R],
    ) -> Vec<(B, (), NotNan<f64>)> {
        rngs.iter_mut().map(|rng| self.generate_trial_solution(board, cost, rng)).collect()
    }
}

pub fn localsearch<B: Board>(case: &Case<B>, temperature: f64) -> f64 {
    let trial = |board: B, word| board.moved(board.propose(|count| (word as usize * count) >> 32));
    let optimizer =
        MetropolisOptimizer::new(usize::MAX, 1, usize::MAX, 1.0 / temperature).with_seed(case.seed);
    let (model, start) = (Model(trial, PhantomData), case.start);
    *optimizer.optimize(&model, start, score(&start), case.proposals, Duration::MAX, &mut |_| {}).1
}

/// Steepest ascent, with the scan written by hand as the one trial of each step.
pub fn localsearch_climb(start: Queens) -> f64 {
    let model = Model(|board: Queens, _| board.moved(board.best_move()), PhantomData);
    let optimizer = HillClimbingOptimizer::new(1, 1).with_seed(0);
    *optimizer.optimize(&model, start, score(&start), usize::MAX, Duration::MAX, &mut |_| {}).1
}

struct Proposer<B>(RefCell<ForgeRng>, PhantomData<B>);

impl<B: Board> CostFunction for Proposer<B> {
    type Param = B;
    type Output = f64;

    fn cost(&self, board: &B) -> Result<f64, Error> {
        Ok(board.cost().into())
    }
}

impl<B: Board> simulatedannealing::Anneal for Proposer<B> {
    type Param = B;
    type Output = B;
    type Float = f64;

    fn anneal(&self, board: &B, _: f64) -> Result<B, Error> {
        Ok(board.moved(board.propose(|count| self.0.borrow_mut().index(count))))
    }
}

pub fn argmin<B: Board>(case: &Case<B>, temperature: f64) -> f64 {
    let solver =
        SimulatedAnnealing::new(temperature).unwrap().with_temp_func(SATempFunc::Exponential(1.0));
    let executor =
        Executor::new(Proposer(RefCell::new(ForgeRng::new(case.seed)), PhantomData), solver);
    let executor = executor
        .timer(false)
        .configure(|state| state.param(case.start).max_iters(case.proposals as u64));
    executor.run().unwrap().state.get_best_cost()
}
