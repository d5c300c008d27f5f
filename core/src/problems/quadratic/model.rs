//! The one form that is searched: a constant + Σ linearᵢ·xᵢ + Σ couplingᵢⱼ·xᵢ·xⱼ, with each x 0 or 1.

use std::sync::OnceLock;

use super::Form;
use super::matrix::Matrix;
use crate::Cost;
use crate::problem::Fingerprint;

/// A weight on two variables, or on one if they are the same.
#[derive(Clone, Copy, Debug)]
pub(super) struct Term<W = Cost> {
    pub low: u32,
    pub high: u32,
    pub weight: W,
}

impl Term {
    pub fn pair(&self) -> u64 {
        u64::from(self.low) << 32 | u64::from(self.high)
    }
}

#[derive(Debug)]
pub(super) struct Model {
    pub form: Form,
    pub decimals: u8,
    pub fingerprint: u64,
    pub constant: Cost,
    pub linear: Vec<Cost>,
    /// Where each variable's links begin in `others` and `couplings`, and where the last one's end.
    starts: Vec<u32>,
    others: Vec<u32>,
    couplings: Vec<Cost>,
    /// The couplings again, if the model is dense.
    pub matrix: Option<Matrix>,
    /// The terms on one variable, as they were given.
    singles: Vec<Term>,
    pub temperatures: OnceLock<(f64, f64)>,
}

impl Form {
    /// What a weight of 1 on a pair adds to the constant, to each one's linear part and to their coupling.
    fn of_pair(self) -> [Cost; 3] {
        match self {
            Self::MaxCut => [0, -1, 2],
            Self::Qubo => [0, 0, 1],
            Self::Ising => [1, -2, 4],
        }
    }

    /// What a weight of 1 on one variable adds to the constant and to its linear part.
    fn of_single(self) -> [Cost; 2] {
        if self == Self::Ising { [-1, 2] } else { [0, 1] }
    }
}

impl Model {
    /// `terms` are in order of their pairs, with none repeated.
    pub fn new(form: Form, variables: usize, decimals: u8, mut terms: Vec<Term>) -> Self {
        let fingerprint = Fingerprint::new(form.family().word())
            .with([variables as u64, decimals.into()])
            .with(terms.iter().flat_map(|term| [term.pair(), term.weight as u64]))
            .finish();
        let singles: Vec<_> = terms.extract_if(.., |term| term.low == term.high).collect();
        let (mut constant, mut linear) = (0, vec![0; variables]);
        for &Term { low, weight, .. } in &singles {
            let [to_constant, to_linear] = form.of_single().map(|factor| factor * weight);
            constant += to_constant;
            linear[low as usize] += to_linear;
        }
        for Term { low, high, weight } in &mut terms {
            let [to_constant, to_linear, coupling] = form.of_pair().map(|factor| factor * *weight);
            constant += to_constant;
            linear[*low as usize] += to_linear;
            linear[*high as usize] += to_linear;
            *weight = coupling;
        }
        let (starts, others, couplings) = link_both_ways(variables, terms);
        let (matrix, temperatures) = (None, OnceLock::new());
        let model = Self {
            form,
            decimals,
            fingerprint,
            constant,
            linear,
            starts,
            others,
            couplings,
            matrix,
            singles,
            temperatures,
        };
        Self { matrix: Matrix::of(&model), ..model }
    }

    /// The variables that one is coupled to, in order, and how strongly.
    #[inline(always)]
    pub fn links(&self, variable: usize) -> impl Iterator<Item = (usize, Cost)> {
        let range = self.starts[variable] as usize..self.starts[variable + 1] as usize;
        let (others, couplings) = (&self.others[range.clone()], &self.couplings[range]);
        others.iter().zip(couplings).map(|(&other, &coupling)| (other as usize, coupling))
    }

    /// The coupling of every link. A pair has a link each way.
    pub fn couplings(&self) -> &[Cost] {
        &self.couplings
    }

    /// The largest size that a field can have, or any of its partial sums.
    pub fn widest_field(&self) -> Cost {
        let widest = |(variable, &linear): (usize, &Cost)| {
            let (low, high) = self.links(variable).fold((linear, linear), |(low, high), link| {
                (low + link.1.min(0), high + link.1.max(0))
            });
            high.max(-low)
        };
        self.linear.iter().enumerate().map(widest).max().unwrap_or(0)
    }

    /// The terms as they were given, with repeated pairs added up.
    pub fn terms(&self) -> impl Iterator<Item = Term> {
        let [.., factor] = self.form.of_pair();
        let pairs =
            (0..self.linear.len()).flat_map(move |low| {
                self.links(low).filter(move |&(high, _)| high > low).map(move |(high, coupling)| {
                    Term { low: low as u32, high: high as u32, weight: coupling / factor }
                })
            });
        pairs.chain(self.singles.iter().copied())
    }
}

/// Lists each pair under both of its variables. The lists grow in place once the pairs are freed, since
/// holding both would take the most memory of all.
fn link_both_ways(variables: usize, pairs: Vec<Term>) -> (Vec<u32>, Vec<u32>, Vec<Cost>) {
    let (mut starts, mut upward) = (vec![0_u32; variables + 1], vec![0_u32; variables]);
    for pair in &pairs {
        upward[pair.low as usize] += 1;
        starts[pair.high as usize + 1] += 1;
    }
    (0..variables).for_each(|nth| starts[nth + 1] += starts[nth] + upward[nth]);
    let mut others: Vec<_> = pairs.iter().map(|pair| pair.high).collect();
    let mut couplings: Vec<_> = pairs.into_iter().map(|pair| pair.weight).collect();
    let mut end = others.len();
    couplings.shrink_to_fit();
    others.resize(2 * end, 0);
    couplings.resize(2 * end, 0);

    // The links to higher variables move to the end of each list, and are then mirrored.
    for (&count, &list_end) in upward.iter().zip(&starts[1..]).rev() {
        let (from, to) = (end - count as usize..end, (list_end - count) as usize);
        others.copy_within(from.clone(), to);
        couplings.copy_within(from, to);
        end -= count as usize;
    }
    let mut next = upward;
    next.copy_from_slice(&starts[..variables]);
    for low in 0..variables {
        for link in next[low] as usize..starts[low + 1] as usize {
            let mirror = &mut next[others[link] as usize];
            (others[*mirror as usize], couplings[*mirror as usize]) = (low as u32, couplings[link]);
            *mirror += 1;
        }
    }
    (starts, others, couplings)
}
