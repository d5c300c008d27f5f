//! A child of the genetic algorithm. Everyone has a population of 100, tournaments of two, one-point
//! crossover, and a change of one number with the chance 0.8. A child is a call of the fitness function.

use std::cell::Cell;
use std::marker::PhantomData;

use foothill_core::random::below;
use foothill_core::search::{Genetic, Mutation, Population};
use foothill_core::{Batch, Budget, Cost, Count, Genome, Problem, Runs, Stream, Threads};
use foothill_tests::{Shell, race, workspace};

const MEMBERS: usize = 100;
const GENERATIONS: usize = 100;
const MUTATION: f32 = 0.8;

thread_local! {
    static CHILDREN: Cell<u64> = const { Cell::new(0) };
}

/// A problem as a careful user of a peer would write it.
trait Task: Clone + std::fmt::Debug + Send + Sync + 'static {
    const SIZE: usize;
    const VALUES: u8;

    fn cost(genes: impl Iterator<Item = u8>) -> u32;

    fn counted_cost(genes: impl Iterator<Item = u8>) -> u32 {
        CHILDREN.set(CHILDREN.get() + 1);
        Self::cost(genes)
    }
}

#[derive(Clone, Debug)]
struct Queens<const N: usize>;

impl<const N: usize> Task for Queens<N> {
    const SIZE: usize = N;
    const VALUES: u8 = N as u8;

    fn cost(genes: impl Iterator<Item = u8>) -> u32 {
        let (mut lines, mut pairs) = ([[[0_u8; N]; 2]; 3], 0);
        for (column, row) in genes.map(usize::from).enumerate() {
            for (lines, line) in lines.iter_mut().zip([row, row + column, row + N - column]) {
                let queens = &mut lines.as_flattened_mut()[line % (2 * N)];
                pairs += u32::from(*queens);
                *queens += 1;
            }
        }
        pairs
    }
}

/// Bits that should all be 0.
#[derive(Clone, Debug)]
struct Bits(Vec<u32>);

impl Task for Bits {
    const SIZE: usize = 1000;
    const VALUES: u8 = 2;

    fn cost(genes: impl Iterator<Item = u8>) -> u32 {
        genes.map(u32::from).sum()
    }
}

impl Problem for Bits {
    type Move = usize;

    fn name(&self) -> String {
        "bits".into()
    }

    fn state(&self) -> &[u32] {
        &self.0
    }

    fn set_state(&mut self, state: &[u32]) -> Result<(), String> {
        self.0.copy_from_slice(state);
        Ok(())
    }

    fn randomize(&mut self, rng: &mut Stream) {
        self.0.fill_with(|| below(rng, 2) as u32);
    }

    fn cost(&self) -> Cost {
        self.0.iter().sum::<u32>().into()
    }

    fn neighbours(&self) -> u64 {
        self.0.len() as u64
    }

    fn nth_move(&self, n: u64) -> usize {
        n as usize
    }

    fn delta(&self, bit: usize) -> Cost {
        1 - 2 * Cost::from(self.0[bit])
    }

    fn apply(&mut self, bit: usize) -> usize {
        self.0[bit] ^= 1;
        bit
    }

    fn apply_to(state: &mut [u32], bit: usize) -> bool {
        state[bit] ^= 1;
        true
    }

    fn genome(&self) -> Option<Genome<Self>> {
        Some(Genome::Values)
    }
}

fn genetic_algorithm<T: Task>(seed: u64) {
    use genetic_algorithm::strategy::evolve::prelude::*;

    #[derive(Clone, Debug)]
    struct Score<T>(PhantomData<T>);

    impl<T: Task> Fitness for Score<T> {
        type Genotype = ListGenotype<u8>;

        fn calculate_for_chromosome(
            &mut self,
            child: &FitnessChromosome<Self>,
            _: &Self::Genotype,
        ) -> Option<FitnessValue> {
            Some(T::counted_cost(child.genes.iter().copied()) as FitnessValue)
        }
    }

    let genotype = ListGenotype::builder()
        .with_genes_size(T::SIZE)
        .with_allele_list((0..T::VALUES).collect())
        .with_genes_hashing(false);
    Evolve::builder()
        .with_genotype(genotype.build().unwrap())
        .with_target_population_size(MEMBERS)
        .with_max_generations(GENERATIONS)
        .with_fitness(Score::<T>(PhantomData))
        .with_fitness_ordering(FitnessOrdering::Minimize)
        .with_select(SelectTournament::new(0.5, 0.01, 2))
        .with_crossover(CrossoverSinglePoint::new(1.0, 1.0))
        .with_mutate(MutateSingleGene::new(MUTATION))
        .with_rng_seed_from_u64(seed)
        .call()
        .unwrap();
}

fn radiate<T: Task>(seed: u64) {
    use radiate::prelude::*;

    /// Its own mutators draw a number for every gene, which is far slower.
    struct OneGene;

    impl<C: Chromosome> Mutate<C> for OneGene {
        fn mutate_chromosome(&mut self, child: &mut C, _: &mut AlterContext) -> usize {
            let place = random_provider::range(0..child.len());
            let gene = child.get_mut(place).filter(|_| random_provider::bool(MUTATION));
            gene.map(|gene| *gene = gene.new_instance()).into_iter().count()
        }
    }

    random_provider::seed(seed);
    let mut engine = GeneticEngine::builder()
        .codec(IntCodec::vector(T::SIZE, 0..T::VALUES))
        .raw_fitness_fn(|child: &Genotype<IntChromosome<u8>>| {
            T::counted_cost(child[0].iter().map(|gene| *gene.allele())) as f32
        })
        .minimizing()
        .population_size(MEMBERS)
        .max_age(GENERATIONS + 1)
        .offspring_fraction(0.99)
        .survivor_selector(EliteSelector::new())
        .offspring_selector(TournamentSelector::new(2))
        .crossover(MultiPointCrossover::new(0.5, 1))
        .mutator(OneGene)
        .build();
    (0..GENERATIONS).for_each(|_| engine.step().unwrap());
}

fn evals(records: &str) -> f64 {
    let record = |line| serde_json::from_str::<serde_json::Value>(line).unwrap();
    records.lines().map(|line| record(line)["evals"].as_f64().unwrap()).sum()
}

/// Races `ours`, which returns its records.
fn row<T: Task>(name: &str, ours: impl Fn() -> String) {
    let children = [const { Cell::new(0) }; 2];
    let peer = |nth: usize, driver: fn(u64)| {
        CHILDREN.set(0);
        (0..20).for_each(driver);
        children[nth].set(CHILDREN.get());
    };
    let [our_time, peers @ ..] =
        race([&|| drop(ours()), &|| peer(0, genetic_algorithm::<T>), &|| peer(1, radiate::<T>)]);
    let ours = 1e9 * our_time / evals(&ours());
    let peers = [0, 1].map(|nth| 1e9 * peers[nth] / children[nth].get() as f64);
    let peers = peers.map(|peer| format!("{peer:.0} ({:.2}×)", peer / ours)).join(" | ");
    println!("| {name} | {ours:.0} | {peers} |");
}

fn options() -> String {
    format!("--variant genetic --population {MEMBERS} --mutation {MUTATION}")
}

pub fn crates(shell: &Shell) {
    println!("\nThe genetic algorithm, ns a child\n");
    println!("| problem | foothill | genetic_algorithm | radiate |\n|---|--:|--:|--:|");
    let evals = (MEMBERS * GENERATIONS) as u64;
    let hill = || shell.run(&format!("hill {} --threads 1 --max-evals {evals} cases", options()));
    shell.run("gen queens --count 1000 > cases");
    row::<Queens<8>>("8 queens", hill);
    shell.run("gen queens --size 64 --count 100 > cases");
    row::<Queens<64>>("64 queens", hill);
    row::<Bits>("1,000 bits, in the library", || {
        let search = Genetic {
            population: Population::new(MEMBERS as u64).ok(),
            mutation: Mutation::new(MUTATION.into()).ok(),
            crossover: None,
        };
        let budget = Budget { max_evals: Count::new(evals).ok(), ..Budget::default() };
        let (runs, threads, mut records) = (Runs::new(50).ok(), Threads::MIN, Vec::new());
        let batch = Batch { budget, runs, threads, ..Batch::default() };
        batch.solve_instance(&Bits(vec![0; Bits::SIZE]), &search, &mut records).unwrap();
        String::from_utf8(records).unwrap()
    });
}

/// Four peaks on 60 bits, in Python.
pub fn exec(shell: &Shell) {
    let (root, calls) = (workspace().display(), 200_000);
    let peaks = format!("'{root}/docs/examples/peaks.py' 60");
    let has = |command| shell.feed(command, "").status == 0;
    let pin = if has("taskset -c 0 true") { "taskset -c 0" } else { "" };
    let has_peer = has("python3 -c 'import mlrose_ky'");
    println!("\nFour peaks of 60 bits in Python, µs a call\n");
    println!("| search | --exec on one core | on any cores | mlrose-ky |\n|---|--:|--:|--:|");
    for (name, program) in [("genetic", format!("hill {}", options())), ("anneal", "anneal".into())]
    {
        let ours = format!("{program} --threads 1 --max-evals {calls} --exec \"python3 {peaks}\"");
        let run = |pin| drop(shell.run(&format!("{pin} {ours}")));
        let [one, any] = race([&|| run(pin), &|| run("")]).map(|time| 1e6 * time / calls as f64);
        let peer = if has_peer {
            let script =
                format!("{pin} python3 '{root}/tests/benches/peers/mlrose.py' {name} {peaks}");
            let peer: f64 = shell.run(&script).trim().parse().unwrap();
            format!("{peer:.1} ({:.2}×)", peer / one)
        } else {
            "not installed".into()
        };
        println!("| {name} | {one:.1} | {any:.1} | {peer} |");
    }
    shell.run(&format!("hill --max-evals 0 --runs {calls} --exec \"python3 {peaks}\" | sed 's/.*\"state\"://; s/}}//' > states"));
    let [alone] = race([&|| drop(shell.run(&format!("python3 {peaks} < states > /dev/null")))]);
    println!("\nThe program alone, on a file of states: {:.1}", 1e6 * alone / calls as f64);
}
