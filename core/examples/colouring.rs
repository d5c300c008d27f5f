//! Graph colouring as a problem of your own. Try:
//!
//! ```sh
//! cargo run --release --example colouring | target/release/report
//! ```

use foothill_core::random::below;
use foothill_core::search::{Anneal, Climb, Origin, Propose, Restart, Schedule, Tabu};
use foothill_core::{Batch, Cost, Count, Problem, Result, Seed, Stream, case_stream};

const VERTICES: usize = 60;
const COLOURS: u32 = 3;

/// The cost is the number of edges whose ends have the same colour.
#[derive(Clone)]
struct Colouring {
    adjacent: Vec<Vec<usize>>,
    colours: Vec<u32>,
}

impl Colouring {
    fn clashes(&self, vertex: usize, colour: u32) -> Cost {
        self.adjacent[vertex].iter().filter(|&&other| self.colours[other] == colour).count() as Cost
    }
}

impl Problem for Colouring {
    /// A vertex and its new colour.
    type Move = (usize, u32);

    fn name(&self) -> String {
        format!("colouring-{VERTICES}")
    }

    fn state(&self) -> &[u32] {
        &self.colours
    }

    fn set_state(&mut self, colours: &[u32]) -> Result<(), String> {
        if colours.len() != VERTICES || colours.iter().any(|&colour| colour >= COLOURS) {
            return Err(format!("expected {VERTICES} colours below {COLOURS}"));
        }
        colours.clone_into(&mut self.colours);
        Ok(())
    }

    fn randomize(&mut self, rng: &mut Stream) {
        self.colours.fill_with(|| below(rng, COLOURS.into()) as u32);
    }

    fn cost(&self) -> Cost {
        (0..VERTICES).map(|vertex| self.clashes(vertex, self.colours[vertex])).sum::<Cost>() / 2
    }

    fn neighbours(&self) -> u64 {
        VERTICES as u64 * u64::from(COLOURS - 1)
    }

    fn nth_move(&self, n: u64) -> (usize, u32) {
        let (vertex, shift) = (n as usize % VERTICES, n as usize / VERTICES + 1);
        (vertex, (self.colours[vertex] + shift as u32) % COLOURS)
    }

    fn delta(&self, (vertex, colour): (usize, u32)) -> Cost {
        self.clashes(vertex, colour) - self.clashes(vertex, self.colours[vertex])
    }

    fn apply(&mut self, (vertex, colour): (usize, u32)) -> (usize, u32) {
        (vertex, std::mem::replace(&mut self.colours[vertex], colour))
    }
}

fn main() -> Result {
    // Edges join only vertices that differ modulo 3, so a solution exists.
    let (mut adjacent, rng) = (vec![Vec::new(); VERTICES], &mut case_stream(Seed::MIN, 0));
    for (a, b) in (0..VERTICES).flat_map(|a| (0..a).map(move |b| (a, b))) {
        if a % 3 != b % 3 && below(rng, 12) == 0 {
            adjacent[a].push(b);
            adjacent[b].push(a);
        }
    }
    let graph = Colouring { adjacent, colours: vec![0; VERTICES] };
    let cases = (1..=500).map(|case| {
        let mut board = graph.clone();
        board.randomize(&mut case_stream(Seed::MIN, case));
        board.colours
    });

    let (batch, out) = (Batch { time: true, ..Batch::default() }, std::io::stdout());
    let climb = Climb { sideways: Count::new(20)?, ..Climb::default() };
    let schedule = Schedule::geometric(0.5, 0.1, 500, 0.98)?;
    batch.solve(&graph, &climb, cases.clone(), &out)?;
    batch.solve(
        &graph,
        &Restart { climb, restarts: None, from: Origin::Random },
        cases.clone(),
        &out,
    )?;
    batch.solve(&graph, &Tabu::default(), cases.clone(), &out)?;
    batch.solve(&graph, &Anneal { schedule, propose: Propose::Random }, cases, &out)?;
    Ok(())
}
