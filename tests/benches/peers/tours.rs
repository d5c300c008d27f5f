//! Annealing a tour by the textbook's 2-opt moves, in foothill and in metalforge.

use std::hint::black_box;

use foothill_core::generate::Generator;
use foothill_core::tsp::{Size, Spread};
use foothill_core::{Count, Seed};
use foothill_tests::{Shell, race};
use forge_core::{Anneal, Rng, Sa, Schedule};

const PROPOSALS: usize = 20_000_000;

/// A tour whose distances come from `F`.
struct Cities<'a, F>(&'a [u32], F);

impl<F: Fn(u32, u32) -> i32> Anneal for Cities<'_, F> {
    type State = Vec<u32>;
    /// The places after which two edges start, in order.
    type Move = (usize, usize);

    fn initial(&self, _: &mut Rng) -> Vec<u32> {
        self.0.into()
    }

    fn energy(&self, tour: &Vec<u32>) -> f64 {
        tour.iter().zip(tour.iter().cycle().skip(1)).map(|(&a, &b)| f64::from(self.1(a, b))).sum()
    }

    fn propose(&self, tour: &Vec<u32>, rng: &mut Rng) -> Self::Move {
        let first = rng.index(tour.len());
        let second = first + 2 + rng.index(tour.len() - 3);
        let second = second.min(second.wrapping_sub(tour.len()));
        (first.min(second), first.max(second))
    }

    fn delta(&self, tour: &Vec<u32>, &(i, j): &Self::Move) -> f64 {
        let (a, b, c, d) = (tour[i], tour[i + 1], tour[j], *tour.get(j + 1).unwrap_or(&tour[0]));
        (self.1(a, c) + self.1(b, d) - self.1(a, b) - self.1(c, d)).into()
    }

    fn apply(&self, tour: &mut Vec<u32>, (i, j): Self::Move) {
        tour[i + 1..=j].reverse();
    }
}

pub fn anneal(shell: &Shell) {
    println!(
        "\nAnnealing a tour from its greedy start, at a fifth of the mean edge, ns a proposal\n"
    );
    println!(
        "| cities | near moves | 2-opt | metalforge, matrix | metalforge, points |\n|--:|--:|--:|--:|--:|"
    );
    for size in [100, 1000, 5000] {
        shell.run(&format!("gen tsp --size {size} --count 1 > cities"));
        let record = shell.records("hill --start greedy --max-evals 0 cities").remove(0);
        let start = serde_json::from_value::<Vec<u32>>(record["start"].clone()).unwrap();
        let start: Vec<_> = start.iter().map(|city| city - 1).collect();
        let heat = (0.2 * record["cost"].as_f64().unwrap() / size as f64).round();

        let cities = Generator::tours(
            Size::clamped(size as u64),
            Spread::Uniform,
            Count::clamped(1),
            Seed::MIN,
        );
        let numbers = cities.states().next().unwrap();
        let points: Vec<_> =
            numbers.as_chunks::<2>().0.iter().map(|point| point.map(f64::from)).collect();
        let distance = |a: u32, b: u32| {
            let ([ax, ay], [bx, by]) = (points[a as usize], points[b as usize]);
            (((ax - bx).powi(2) + (ay - by).powi(2)).sqrt() + 0.5) as i32
        };
        let matrix: Vec<_> = (0..size * size).map(|n| distance(n / size, n % size)).collect();
        let schedule = Schedule::Geometric { t_start: heat, t_end: heat };
        let peer = Sa { iterations: PROPOSALS, restarts: 1, schedule, seed: 0 };
        let ours = |moves: &str| {
            let schedule =
                format!("--start-temp {heat} --end-temp {heat} --factor 1 --max-evals {PROPOSALS}");
            shell.run(&format!(
                "anneal --threads 1 --start greedy --moves {moves} {schedule} cities > /dev/null"
            ));
        };
        let [near, two_opt, peers @ ..] = race([
            &|| ours("near"),
            &|| ours("2-opt"),
            &|| {
                _ = black_box(
                    peer.optimize(&Cities(&start, |a, b| matrix[(a * size + b) as usize])).energy,
                )
            },
            &|| _ = black_box(peer.optimize(&Cities(&start, distance)).energy),
        ])
        .map(|seconds| 1e9 * seconds / PROPOSALS as f64);
        let peers = peers.map(|peer| format!("{peer:.1} ({:.2}×)", peer / two_opt)).join(" | ");
        println!("| {size} | {near:.1} | {two_opt:.1} | {peers} |");
    }
}
