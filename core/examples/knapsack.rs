//! The knapsack problem, which maximises and has no known best. Try:
//!
//! ```sh
//! cargo run --release --example knapsack | target/release/report
//! ```

use foothill_core::random::below;
use foothill_core::search::{Climb, FittedAnneal, Genetic, Origin, Restart, Tabu};
use foothill_core::{Batch, Cost, Genome, Problem, Result, Runs, Seed, Stream, case_stream, check};

/// The cost is the value packed, negated, with a fine for any weight over the limit.
#[derive(Clone)]
struct Knapsack {
    /// Each item's weight and value.
    items: Vec<(Cost, Cost)>,
    packed: Vec<u32>,
    room: Cost,
}

const CAPACITY: Cost = 1000;

fn fine(room: Cost) -> Cost {
    3 * (-room).max(0)
}

impl Knapsack {
    /// What an item would add to the weight and the value by going in or out.
    fn change(&self, item: usize) -> (Cost, Cost) {
        let (sign, (weight, value)) = (1 - 2 * Cost::from(self.packed[item]), self.items[item]);
        (sign * weight, sign * value)
    }
}

#[rustfmt::skip]
impl Problem for Knapsack {
    type Move = usize;

    fn name(&self) -> String { "knapsack".into() }
    fn maximises(&self) -> bool { true }
    fn genome(&self) -> Option<Genome<Self>> { Some(Genome::Values) }
    fn state(&self) -> &[u32] { &self.packed }
    fn neighbours(&self) -> u64 { self.items.len() as u64 }
    fn nth_move(&self, n: u64) -> usize { n as usize }

    fn set_state(&mut self, packed: &[u32]) -> Result<(), String> {
        if packed.len() != self.items.len() || packed.iter().any(|&bit| bit > 1) {
            return Err("expected 0 or 1 for each item".into());
        }
        (self.packed, self.room) = (vec![0; packed.len()], CAPACITY);
        (0..packed.len()).filter(|&item| packed[item] == 1).for_each(|item| _ = self.apply(item));
        Ok(())
    }

    fn randomize(&mut self, rng: &mut Stream) {
        let packed: Vec<_> = self.items.iter().map(|_| below(rng, 2) as u32).collect();
        _ = self.set_state(&packed);
    }

    fn cost(&self) -> Cost {
        let values = self.items.iter().zip(&self.packed).map(|(item, &bit)| item.1 * Cost::from(bit));
        fine(self.room) - values.sum::<Cost>()
    }

    fn delta(&self, item: usize) -> Cost {
        let (weight, value) = self.change(item);
        fine(self.room - weight) - fine(self.room) - value
    }

    fn apply(&mut self, item: usize) -> usize {
        self.room -= self.change(item).0;
        self.packed[item] ^= 1;
        item
    }
}

fn main() -> Result {
    let rng = &mut case_stream(Seed::MIN, 1);
    let mut item = || (20 + below(rng, 40) as Cost, 20 + below(rng, 40) as Cost);
    let items = (0..60).map(|_| item()).collect();
    let knapsack = Knapsack { items, packed: vec![0; 60], room: CAPACITY };
    check(&knapsack)?;

    let batch = Batch { runs: Some(Runs::new(20)?), progress: true, ..Batch::default() };
    let (climb, out) = (Climb::default(), std::io::stdout());
    batch.solve_instance(&knapsack, &climb, &out)?;
    batch.solve_instance(
        &knapsack,
        &Restart { climb, restarts: None, from: Origin::Random },
        &out,
    )?;
    batch.solve_instance(&knapsack, &Tabu::default(), &out)?;
    batch.solve_instance(&knapsack, &Genetic::default(), &out)?;
    batch.solve_instance(&knapsack, &FittedAnneal::default(), &out).map(drop)
}
