//! Satisfiability: give each variable a value so that every clause is true.

mod builtin;
mod counts;
mod dimacs;
mod formula;
mod generate;
mod plain;

use std::io::Read;
use std::sync::Arc;

use rand::Rng;

pub(super) use builtin::FACTS;
pub use formula::{Literal, MAX_LITERALS, MAX_VARIABLES};
pub use generate::{Mix, Size, Width};

use crate::problem::{Clauses, MIN_DEFAULT_EVALS};
use crate::problems::{Family, Options, read_all};
use crate::{About, Cost, Genome, Label, Problem, Result, Stream, best_of, keywords};
use counts::Counts;
use formula::Formula;

keywords! {
    /// The assignment that a run starts from.
    #[derive(Default)]
    pub enum Start {
        /// A uniformly random one.
        #[default]
        Random = "random",
        /// Every variable false.
        Ordered = "ordered",
    }
}

/// A formula with an assignment. Its state is 0 or 1 for each variable, its cost is the number of false
/// clauses, and a move flips a variable.
#[derive(Clone, Debug)]
pub struct Sat {
    formula: Arc<Formula>,
    /// Empty until a state is set, so that a huge formula is free to clone.
    values: Vec<u32>,
    counts: Counts,
    start: Start,
    target: Cost,
}

impl Sat {
    fn new(formula: Formula) -> Self {
        let counts = Counts::new(&formula);
        Self {
            formula: formula.into(),
            values: Vec::new(),
            counts,
            start: Start::default(),
            target: 0,
        }
    }

    /// Every formula of a DIMACS file. `name` is what errors call it.
    pub fn read(reader: impl Read + Send, name: &str) -> Result<Vec<Self>> {
        read_all(reader, name, Family::Sat, &Options::default())
    }

    /// Chooses where a batch's runs start.
    pub fn with_start(self, start: Start) -> Self {
        Self { start, ..self }
    }

    /// Stops each run at this many false clauses, instead of at none.
    pub fn with_target(self, target: u32) -> Self {
        Self { target: target.into(), ..self }
    }

    fn recount(&mut self) {
        // Index the formula now, before any clock starts.
        self.formula.occurrences();
        self.counts.recount(&self.formula, &self.values);
    }
}

impl Problem for Sat {
    type Move = Literal;

    fn name(&self) -> String {
        "sat".into()
    }

    #[inline]
    fn size(&self) -> usize {
        self.formula.variables
    }

    #[inline]
    fn state(&self) -> &[u32] {
        &self.values
    }

    fn set_state(&mut self, values: &[u32]) -> Result<(), String> {
        if values.len() != self.size() || values.iter().fold(0, |all, value| all | value) > 1 {
            return Err(format!("expected 0 or 1 for each of {} variables", self.size()));
        }
        // The members of a population differ little, and a few flips take less time than a recount.
        let flips: u32 = values.iter().zip(&self.values).map(|(new, old)| new ^ old).sum();
        if self.counts.all().is_some() && flips as usize <= self.size() / 5 {
            for (variable, &value) in values.iter().enumerate() {
                if self.values[variable] != value {
                    self.apply(Literal::new(variable, value));
                }
            }
            self.counts.sort_false_clauses();
        } else {
            values.clone_into(&mut self.values);
            self.recount();
        }
        Ok(())
    }

    fn randomize(&mut self, rng: &mut Stream) {
        self.values.resize(self.size(), 0);
        for values in self.values.chunks_mut(32) {
            let bits = rng.next_u32();
            (0..).zip(values).for_each(|(bit, value)| *value = bits >> bit & 1);
        }
        self.recount();
    }

    fn start(&mut self, rng: &mut Stream) {
        if self.start == Start::Random {
            return self.randomize(rng);
        }
        self.values = vec![0; self.size()];
        self.recount();
    }

    #[inline]
    fn cost(&self) -> Cost {
        self.counts.false_clauses().len() as Cost
    }

    #[inline]
    fn neighbours(&self) -> u64 {
        self.size() as u64
    }

    #[inline]
    fn nth_move(&self, n: u64) -> Literal {
        Literal::new(n as usize, self.values[n as usize] ^ 1)
    }

    #[inline]
    fn delta(&self, flip: Literal) -> Cost {
        let makes = self.counts.makes(&self.formula, flip);
        Cost::from(self.breaks(flip)) - Cost::from(makes)
    }

    #[inline(always)]
    fn apply(&mut self, flip: Literal) -> Literal {
        self.counts.flip(&self.formula, flip);
        Self::apply_to(&mut self.values, flip);
        flip.negated()
    }

    #[inline(always)]
    fn apply_to(values: &mut [u32], flip: Literal) -> bool {
        values[flip.variable()] = flip.0 % 2;
        true
    }

    /// Three passes that the compiler turns into vector instructions.
    #[inline]
    fn best_move(&self, choose: impl FnOnce(u64) -> u64) -> Option<(Literal, Cost)> {
        const CHUNK: usize = 32;
        let Some((breaks, makes)) = self.counts.all() else { return best_of(self.scan(), choose) };
        fn deltas(breaks: &[u32], makes: &[u32]) -> impl Iterator<Item = i32> {
            breaks.iter().zip(makes).map(|(breaks, makes)| breaks.wrapping_sub(*makes) as i32)
        }
        let least = deltas(breaks, makes).min()?;
        let ties = |breaks, makes| {
            deltas(breaks, makes).map(|delta| u32::from(delta == least)).sum::<u32>()
        };
        let mut nth = choose(ties(breaks, makes).into());
        for (chunk, (breaks, makes)) in breaks.chunks(CHUNK).zip(makes.chunks(CHUNK)).enumerate() {
            let Some(later) = nth.checked_sub(ties(breaks, makes).into()) else {
                let mut tied =
                    deltas(breaks, makes).enumerate().filter(|(_, delta)| *delta == least);
                return Some((
                    self.nth_move((chunk * CHUNK + tied.nth(nth as usize)?.0) as u64),
                    least.into(),
                ));
            };
            nth = later;
        }
        None
    }

    #[inline]
    fn placement(&self, flip: Literal) -> u64 {
        flip.variable() as u64
    }

    fn genome(&self) -> Option<Genome<Self>> {
        Some(Genome::Values)
    }

    fn solvable(&self) -> bool {
        !self.formula.has_empty_clause
    }

    fn target(&self) -> Option<Cost> {
        Some(self.target)
    }

    fn fingerprint(&self) -> u64 {
        self.formula.fingerprint()
    }

    fn about(&self) -> About {
        let options = Label::default().unless("start", self.start, Start::default());
        About { options: options.unless("target", self.target, 0), ..About::default() }
    }

    fn default_max_evals(&self) -> u64 {
        let size = self.size() as u64;
        (1000 * size * size).clamp(MIN_DEFAULT_EVALS, 200_000_000).max(1000 * size)
    }
}

impl Clauses for Sat {
    #[inline(always)]
    fn false_clause(&self, nth: usize) -> &[Literal] {
        self.formula.clause(self.counts.false_clauses()[nth] as usize)
    }

    #[inline(always)]
    fn breaks(&self, flip: Literal) -> u32 {
        self.counts.breaks(flip.variable())
    }

    fn width(&self) -> usize {
        self.formula.median_width()
    }

    fn focus(&mut self) {
        self.counts.forget_makes();
    }
}
