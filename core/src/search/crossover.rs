//! The ways in which two states make a child.

use rand::Rng;

use crate::random::index;
use crate::{Genome, Stream, keywords};

keywords! {
    /// How two lists of independent values are crossed.
    #[derive(Default)]
    pub enum Crossover {
        /// The first parent's numbers up to a random cut, and then the second's.
        #[default]
        OnePoint = "one-point",
        /// Each number from either parent.
        Uniform = "uniform",
    }
}

impl<P> Genome<P> {
    #[inline]
    pub(super) fn cross(
        &self,
        crossover: Crossover,
        problem: &P,
        parents @ [first, second]: [&[u32]; 2],
        rng: &mut Stream,
        child: &mut Vec<u32>,
    ) {
        child.resize(first.len(), 0);
        match (self, crossover) {
            (Self::Own(cross), _) => cross(problem, parents, rng, child),
            _ if first.len() < 2 || first.len() != second.len() => child.copy_from_slice(first),
            (Self::Permutation, _) => order_crossover(parents, rng, child),
            (Self::Values, Crossover::OnePoint) => {
                let cut = 1 + index(rng, first.len() - 1);
                if child.len() <= 32 {
                    // A few numbers are chosen sooner than two copies of a random length are begun.
                    let pairs = first.iter().zip(second).zip(0_u32..);
                    child.iter_mut().zip(pairs).for_each(|(child, ((&a, &b), place))| {
                        *child = if place < cut as u32 { a } else { b }
                    });
                } else {
                    child[..cut].copy_from_slice(&first[..cut]);
                    child[cut..].copy_from_slice(&second[cut..]);
                }
            }
            (Self::Values, Crossover::Uniform) => {
                for ((child, first), second) in
                    child.chunks_mut(32).zip(first.chunks(32)).zip(second.chunks(32))
                {
                    let bits = rng.next_u32();
                    for (((child, &a), &b), bit) in child.iter_mut().zip(first).zip(second).zip(0..)
                    {
                        *child = if bits >> bit & 1 == 0 { a } else { b };
                    }
                }
            }
        }
    }
}

/// Davis's order crossover: `child` keeps a random stretch of the first parent in place, and takes the
/// other numbers in the order in which the second has them from the end of that stretch on.
///
/// # Panics
///
/// If the three differ in length.
pub fn order_crossover([first, second]: [&[u32]; 2], rng: &mut Stream, child: &mut [u32]) {
    let [a, b] = [(); 2].map(|()| index(rng, first.len() + 1));
    let (from, to) = (a.min(b), a.max(b));
    let mut kept = vec![0_u32; first.iter().fold(0, |most, &number| number.max(most)) as usize + 1];
    first[from..to].iter().for_each(|&number| kept[number as usize] += 1);
    // Each number is written, and overwritten if it was kept, since a branch could not be predicted.
    let (mut others, mut count) = (vec![0; second.len() + 1], 0);
    for &number in second[to..].iter().chain(&second[..to]) {
        others[count] = number;
        let left = kept
            .get_mut(number as usize)
            .map_or(0, |left| std::mem::replace(left, left.saturating_sub(1)));
        count += usize::from(left == 0);
    }
    let (after, before) = others.split_at(first.len() - to);
    child[..from].copy_from_slice(&before[..from]);
    child[from..to].copy_from_slice(&first[from..to]);
    child[to..].copy_from_slice(after);
}
