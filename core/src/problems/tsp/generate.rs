//! Random instances, written as TSPLIB.

use crate::generate::Generator;
use crate::random::{Stream, below, index};
use crate::text::digits::write_numbers;
use crate::{Bounded, Count, Seed, keywords};

/// The number of cities to generate.
pub type Size = Bounded<4, { super::MAX_CITIES as u64 }>;

/// The side of the square.
const SIDE: u64 = 1_000_000;

keywords! {
    /// How random cities lie.
    #[derive(Default)]
    pub enum Spread {
        /// Uniformly in a square.
        #[default]
        Uniform = "uniform",
        /// In bell-shaped clusters around √N uniform centres.
        Clustered = "clustered",
    }
}

impl Generator {
    /// Random cities in a square. A case's numbers are each city's x and y.
    pub fn tours(size: Size, spread: Spread, count: Count, seed: Seed) -> Self {
        let size = size.get() as usize;
        let uniform = |rng: &mut Stream, side| [(); 2].map(|()| below(rng, side) as u32);
        let cases = Self::of_states(2 * size, count, seed, move |_, rng, numbers| {
            let clusters = if spread == Spread::Clustered { size.isqrt() } else { 0 };
            let centres: Vec<_> = (0..clusters).map(|_| uniform(rng, SIDE)).collect();
            for _ in 0..size {
                let point = match centres.get(index(rng, clusters)) {
                    None => uniform(rng, SIDE),
                    // The sum of a few uniform numbers is nearly normal.
                    Some(&centre) => (0..4).fold(centre, |[x, y], _| {
                        let [across, up] = uniform(rng, SIDE / 8 / clusters.isqrt() as u64);
                        [x + across, y + up]
                    }),
                };
                numbers.extend(point);
            }
        });
        cases.written_by(move |numbers, text| {
            let header = format!("NAME : {spread}{size}\nTYPE : TSP\nDIMENSION : {size}\n");
            text.extend(header.bytes().chain(*b"EDGE_WEIGHT_TYPE : EUC_2D\nNODE_COORD_SECTION\n"));
            for (city, &[x, y]) in (1..).zip(numbers.as_chunks().0) {
                write_numbers(&[city, x, y], b' ', text);
                text.push(b'\n');
            }
            text.extend(b"EOF\n");
        })
    }
}
