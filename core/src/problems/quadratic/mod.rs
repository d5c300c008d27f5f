//! Quadratic models: Max-Cut, QUBO and Ising are three ways to write one problem.

mod builtin;
mod generate;
mod lanes;
mod matrix;
mod model;
mod plain;
mod read;
mod rows;
mod terms;

use std::io::Read;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use rand::Rng;

pub(super) use builtin::{ISING, MAXCUT, QUBO};
pub use terms::{MAX_TERMS, MAX_VARIABLES};

use crate::problem::{MIN_DEFAULT_EVALS, unit};
use crate::problems::{Family, Options, read_all};
use crate::sweep::Sweeper;
use crate::{About, Cost, Genome, Problem, Result, Seed, Stream, case_stream};
use model::Model;

/// What the terms of a model mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// They are edges, and the weight of those between a 0 and a 1 is maximised.
    MaxCut,
    /// Σ w·xᵢ·xⱼ is minimised.
    Qubo,
    /// Σ w·sᵢ·sⱼ + Σ w·sᵢ is minimised, where 0 stands for the spin −1.
    Ising,
}

impl Form {
    fn family(self) -> Family {
        match self {
            Self::MaxCut => Family::MaxCut,
            Self::Qubo => Family::Qubo,
            Self::Ising => Family::Ising,
        }
    }
}

/// The flip of a variable, which is counted from 0. A path counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Flip(pub u32);

impl serde::Serialize for Flip {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.0 + 1)
    }
}

/// A quadratic model with a state, which is 0 or 1 for each variable. A move flips one.
///
/// ```
/// use foothill_core::quadratic::{Form, Quadratic};
/// use foothill_core::search::{FittedAnneal, Propose};
/// use foothill_core::{Run, Seed, search_stream};
///
/// let triangle = Quadratic::new(Form::MaxCut, 3, [(0, 1, 5.0), (1, 2, 3.0), (0, 2, 1.0)])?;
/// let anneal = FittedAnneal { propose: Propose::Sweep, ..FittedAnneal::default() };
/// let mut run = Run::new(triangle);
/// let found = run.solve(&anneal, &[0; 3], search_stream(Seed::new(1)?, 1, 1))?;
///
/// assert_eq!(found.cost, -8); // A cost is the negative of a cut.
/// # Ok::<(), foothill_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Quadratic {
    model: Arc<Model>,
    /// Empty until a state is set, so that a huge model is free to clone.
    values: Vec<u32>,
    /// How much more the state costs with each variable at 1 than at 0.
    fields: Vec<Cost>,
    cost: Cost,
    level: Level,
}

impl Quadratic {
    /// A model of so many variables, from terms (i, j, w) that count them from 0. Repeated pairs add up.
    ///
    /// Fails on a variable that is out of range, a self-loop in a graph, or anything past the limits.
    pub fn new(
        form: Form,
        variables: usize,
        terms: impl IntoIterator<Item = (usize, usize, f64)>,
    ) -> Result<Self> {
        let model = terms::Terms::new(form, variables).and_then(|mut all| {
            terms.into_iter().try_for_each(|(i, j, weight)| match i.max(j) {
                last if last < variables => all.add(i, j, weight),
                last => Err(format!("found variable {last}, but there are {variables}, from 0")),
            })?;
            all.into_model()
        });
        model.map(|model| Self::of(model.into())).map_err(crate::Error::Input)
    }

    /// Every model of a file. `name` is what errors call it.
    pub fn read(reader: impl Read + Send, name: &str, form: Form) -> Result<Vec<Self>> {
        read_all(reader, name, form.family(), &Options::default())
    }

    fn of(model: Arc<Model>) -> Self {
        Self { model, values: Vec::new(), fields: Vec::new(), cost: 0, level: Level::new() }
    }

    /// Flips the variables that differ, of which there are few between the members of a population.
    fn load(&mut self, values: impl Iterator<Item = u32>) {
        if self.values.is_empty() {
            (self.values, self.fields) = (vec![0; self.size()], self.model.linear.clone());
            self.cost = self.model.constant;
        }
        for (variable, value) in (0..).zip(values) {
            if self.values[variable as usize] != value {
                self.apply(Flip(variable));
            }
        }
    }

    /// Annealing's range, from the rises in cost round a local optimum. The weights alone would mislead
    /// where some are penalties, which a good state does not pay.
    fn temperatures(&self) -> (f64, f64) {
        let mut board = Self::of(self.model.clone());
        board.randomize(&mut case_stream(Seed::MIN, 0));
        let flips = (0..self.size() as u32).map(Flip);
        for flip in (0..8).flat_map(|_| flips.clone()) {
            if board.delta(flip) < 0 {
                board.apply(flip);
            }
        }
        let mut rises = board.fields;
        rises.retain(|&field| field != 0);
        rises.iter_mut().for_each(|field| *field = field.abs());
        let mut percentile = |percent: usize| match rises.len() {
            0 => 1.0,
            all => *rises.select_nth_unstable(all * percent / 100).1 as f64 / unit(self.decimals()),
        };
        // Hubs freeze first. A small model has evals to spare, and its few rises say little.
        let hot = (0.16 + 10.0 / self.size() as f64) * percentile(99);
        (hot.max(0.35 * percentile(50)), percentile(10) / 9.0)
    }
}

/// The change of cost from flipping a variable that has this value and field.
#[inline(always)]
fn change(value: u32, field: Cost) -> Cost {
    let sign = -Cost::from(value);
    (field ^ sign) - sign
}

impl Problem for Quadratic {
    type Move = Flip;

    fn name(&self) -> String {
        self.model.form.family().to_string()
    }

    #[inline]
    fn size(&self) -> usize {
        self.model.linear.len()
    }

    #[inline]
    fn state(&self) -> &[u32] {
        &self.values
    }

    fn set_state(&mut self, values: &[u32]) -> Result<(), String> {
        if values.len() != self.size() || values.iter().any(|&value| value > 1) {
            return Err(format!("expected 0 or 1 for each of {} variables", self.size()));
        }
        self.load(values.iter().copied());
        Ok(())
    }

    fn randomize(&mut self, rng: &mut Stream) {
        let words = std::iter::repeat_with(|| rng.next_u32());
        self.load(words.flat_map(|word| (0..32).map(move |bit| word >> bit & 1)).take(self.size()));
    }

    #[inline]
    fn cost(&self) -> Cost {
        self.cost
    }

    #[inline]
    fn neighbours(&self) -> u64 {
        self.size() as u64
    }

    #[inline]
    fn nth_move(&self, n: u64) -> Flip {
        Flip(n as u32)
    }

    #[inline]
    fn delta(&self, Flip(variable): Flip) -> Cost {
        change(self.values[variable as usize], self.fields[variable as usize])
    }

    #[inline(always)]
    fn apply(&mut self, flip: Flip) -> Flip {
        let (variable, fields) = (flip.0 as usize, &mut self.fields[..]);
        let value = self.values[variable];
        self.cost += change(value, fields[variable]);
        self.values[variable] = value ^ 1;
        match &self.model.matrix {
            Some(matrix) => matrix.add_row(self.level, variable, value, fields),
            None => {
                let sign = change(value, 1);
                for (other, coupling) in self.model.links(variable) {
                    fields[other] += sign * coupling;
                }
            }
        }
        flip
    }

    #[inline]
    fn apply_to(values: &mut [u32], flip: Flip) -> bool {
        values[flip.0 as usize] ^= 1;
        true
    }

    #[inline]
    fn scan(&self) -> impl Iterator<Item = (Flip, Cost)> + Clone {
        (0..).map(Flip).zip(changes(&self.values, &self.fields))
    }

    #[inline]
    fn best_move(&self, choose: impl FnOnce(u64) -> u64) -> Option<(Flip, Cost)> {
        let (least, ties) = self.least_change()?;
        Some((self.nth_tie(least, choose(ties))?, least))
    }

    #[inline]
    fn placement(&self, flip: Flip) -> u64 {
        flip.0.into()
    }

    fn target(&self) -> Option<Cost> {
        None
    }

    fn maximises(&self) -> bool {
        self.model.form == Form::MaxCut
    }

    fn genome(&self) -> Option<Genome<Self>> {
        Some(Genome::Values)
    }

    fn decimals(&self) -> u8 {
        self.model.decimals
    }

    fn fingerprint(&self) -> u64 {
        self.model.fingerprint
    }

    fn default_max_evals(&self) -> u64 {
        (25_000 * self.size() as u64).clamp(MIN_DEFAULT_EVALS, 1_000_000_000)
    }

    fn sweeper(&mut self) -> Option<&mut dyn Sweeper> {
        Some(self)
    }

    fn about(&self) -> About {
        let temperatures = Some(*self.model.temperatures.get_or_init(|| self.temperatures()));
        About { temperatures, sweeps: true, ..About::default() }
    }
}

#[inline(always)]
fn changes(values: &[u32], fields: &[Cost]) -> impl Iterator<Item = Cost> + Clone {
    values.iter().zip(fields).map(|(&value, &field)| change(value, field))
}

/// The passes of a scan, which the compiler turns into vector instructions.
impl Quadratic {
    /// The least change of cost, and how many flips make it.
    fn least_change(&self) -> Option<(Cost, u64)> {
        dispatch!(self.level, _simd => {
            let all = changes(&self.values, &self.fields);
            let least = all.clone().fold(Cost::MAX, Cost::min);
            let ties = all.map(|change| u64::from(change == least)).sum();
            (ties > 0).then_some((least, ties))
        })
    }

    fn nth_tie(&self, least: Cost, mut nth: u64) -> Option<Flip> {
        const CHUNK: usize = 64;
        dispatch!(self.level, _simd => {
            let chunks = self.values.chunks(CHUNK).zip(self.fields.chunks(CHUNK));
            for (first, (values, fields)) in (0..).step_by(CHUNK).zip(chunks) {
                let ties = changes(values, fields).map(|change| u64::from(change == least)).sum();
                let Some(later) = nth.checked_sub(ties) else {
                    let mut tied = (first..).zip(changes(values, fields)).filter(|it| it.1 == least);
                    return tied.nth(nth as usize).map(|(variable, _)| Flip(variable));
                };
                nth = later;
            }
            None
        })
    }
}
