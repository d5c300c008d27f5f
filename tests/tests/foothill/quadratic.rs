//! Max-Cut, QUBO and Ising: what their files mean, and annealing in sweeps and in populations.

use std::sync::{Arc, Mutex};

use foothill_core::quadratic::{Flip, Form, Quadratic};
use foothill_core::random::below;
use foothill_core::search::{Anneal, Population, PopulationAnneal, Propose, Schedule};
use foothill_core::{
    Budget, Cost, Count, Outcome, Problem, Run, Seed, Stream, case_stream, check, search_stream,
};
use foothill_tests::Shell;

use crate::{number, refused, survives_any_bytes};

const FORMS: [Form; 3] = [Form::MaxCut, Form::Qubo, Form::Ising];

type Terms = Vec<(usize, usize, f64)>;

/// Whole weights of either sign up to `most`, with repeated pairs in both orders.
fn terms(form: Form, size: usize, count: usize, most: u64) -> Terms {
    let rng = &mut case_stream(Seed::MIN, count as u64);
    let mut any = |count: u64| below(rng, count) as usize;
    let all = (0..count)
        .map(|_| (any(size as u64), any(size as u64), any(2 * most + 1) as f64 - most as f64));
    all.filter(|term| form != Form::MaxCut || term.0 != term.1).collect()
}

/// The user's number for a state.
fn value(form: Form, terms: &Terms, state: &[u32]) -> f64 {
    let (bit, spin) = (|i: usize| f64::from(state[i]), |i: usize| 2.0 * f64::from(state[i]) - 1.0);
    let term = |&(i, j, weight): &(usize, usize, f64)| match form {
        Form::MaxCut => weight * f64::from(state[i] != state[j]),
        Form::Qubo => weight * bit(i) * bit(j),
        Form::Ising if i == j => weight * spin(i),
        Form::Ising => weight * spin(i) * spin(j),
    };
    terms.iter().map(term).sum()
}

fn states(size: usize) -> impl Iterator<Item = Vec<u32>> {
    (0..1 << size).map(move |bits| (0..size).map(|bit| bits >> bit & 1).collect())
}

fn read(text: &str, form: Form) -> Result<Vec<Quadratic>, String> {
    Quadratic::read(text.as_bytes(), "file", form).map_err(|error| error.to_string())
}

/// Sparse models and dense ones, with entries of each width.
#[test]
fn costs_equal_a_recount_of_the_terms() {
    for form in FORMS {
        for (size, count, most) in [
            (1, 0, 1),
            (5, 9, 3),
            (90, 200, 1 << 20),
            (41, 900, 9),
            (41, 900, 1 << 20),
            (41, 900, 1 << 40),
        ] {
            let (terms, rng) = (terms(form, size, count, most), &mut case_stream(Seed::MIN, 1));
            let mut board = Quadratic::new(form, size, terms.clone()).unwrap();
            check(&board).unwrap();
            for _ in 0..20 {
                board.randomize(rng);
                let cost = if form == Form::MaxCut { -board.cost() } else { board.cost() };
                assert_eq!(cost as f64, value(form, &terms, board.state()), "{form:?} {size}");
            }
        }
    }
}

#[test]
fn the_programs_find_the_optimum_of_each_form_in_its_own_unit() {
    let shell = Shell::default();
    for (form, top) in FORMS.into_iter().zip(["# maxcut", "# vartype=BINARY", "# vartype=SPIN"]) {
        let mut terms = terms(form, 10, 40, 999);
        terms.iter_mut().for_each(|term| term.2 /= 100.0);
        let (first, sign) = if form == Form::MaxCut { (1, -1.0) } else { (0, 1.0) };
        let counts = if first == 1 { format!("10 {}\n", terms.len()) } else { String::new() };
        let lines = terms.iter().map(|(i, j, w)| format!("{} {} {w}\n", i + first, j + first));
        let text = format!("{top}\n{counts}{}", lines.collect::<String>());
        std::fs::write(shell.file("model"), text).unwrap();
        let least = states(10).map(|state| sign * value(form, &terms, &state)).fold(0.0, f64::min);
        for search in ["anneal --path", "anneal --population 40", "restart", "hill --variant tabu"]
        {
            let script = format!("{search} --max-evals 50000 --trace model | tee found");
            let cost = number(&shell.records(&script)[0], "cost");
            assert!(
                (cost - sign * least).abs() < 1e-9,
                "{search} on {form:?}: {cost}, not {least}"
            );
            shell.run("report --verify --instances model found");
        }
    }
}

#[test]
fn weights_are_exact_unless_their_sum_would_not_fit() {
    for (weights, decimals, cost) in [
        ("0.1 0.2", 1, 3),
        ("2.50 -1e2", 1, -975),
        ("1e-9 1e8", 9, 100_000_000_000_000_001),
        ("1e-9 4e9", 8, 400_000_000_000_000_000),
        ("1e-30 3e-30", 30, 4),
        ("123456789012345 1", 0, 123_456_789_012_346),
    ] {
        let lines = (0..).zip(weights.split(' ')).map(|(i, weight)| format!("{i} {i} {weight}\n"));
        let mut board = read(&lines.collect::<String>(), Form::Qubo).unwrap().remove(0);
        board.set_state(&[1, 1]).unwrap();
        assert_eq!((board.decimals(), board.cost()), (decimals, cost), "{weights}");
    }
}

#[test]
fn a_model_is_the_same_however_it_is_written() {
    let graphs = [
        "3 2\n1 2 1\n2 3 0.5\n",
        "\u{feff}# a path\r\n3,2,\r\n\"3\",\"2\",\"0.50\"\r\n,,\r\n2, 1\r\n",
        "# maxcut\n3;3\n1.0;2.0;3\n2;3;0,5 # half\n2\t1\t-2e0",
    ];
    let qubos =
        ["0 0 -1\n0 1 2\n1 0 1\n1 1 4\n", "-1,2\n1,4\n", "# vartype=BINARY\n1 1 4\n0 1 3\n0 0 -1"];
    for (form, texts) in [(Form::MaxCut, graphs), (Form::Qubo, qubos)] {
        let prints = texts.map(|text| read(text, form).unwrap()[0].fingerprint());
        assert_eq!(prints, [prints[0]; 3]);
        assert_ne!(
            read(&texts[0].replace(" 1\n", " 7\n"), form).unwrap()[0].fingerprint(),
            prints[0]
        );
        assert_eq!(read(&format!("{}{}", texts[0], texts[2]), form).unwrap().len(), 2);
    }
    assert_eq!(read(&graphs[0].repeat(3), Form::MaxCut).unwrap().len(), 3);
}

#[test]
fn what_could_be_misread_is_refused_with_its_line_and_cause() {
    use Form::{Ising, MaxCut, Qubo};
    for (form, text, says) in [
        (MaxCut, "3 2\n1 2 1\n3 3 1\n", "3: an edge joins a vertex to itself"),
        (MaxCut, "3 2\n1 2 1\n", "1: the first line says 2 edges, but the graph has 1"),
        (MaxCut, "3 1\n1 2\n2 3\n", "1: the first line says 1 edges, but the graph has 2"),
        (MaxCut, "3 1\n0 2 1\n", "2: expected vertices from 1 to 3"),
        (MaxCut, "1 2 1\n2 3 1\n", "1: expected `N M`"),
        (MaxCut, "3 1\n1,,2\n", "2: a cell is empty"),
        (MaxCut, "3 1\n1,2,#N/A\n", "2: `#N/A` is not a number"),
        (MaxCut, "3 1\n1 2 0,5\n", "2: expected an edge"),
        (MaxCut, "3;1\n1;2;1.200\n", "2: the point in `1.200` could mark thousands"),
        (MaxCut, "2000,1\n\"1,200\",2\n", "2: `\"1,200\"` is not a number"),
        (MaxCut, "3 1\n1 2 nan\n", "2: `nan` is not a number"),
        (MaxCut, "3 1\n1 2 1e19\n", "2: the sizes of the weights must add up to 1e18 at most"),
        (MaxCut, "4000000000 1\n1 2 1\n", "1: expected 1 to 10000000 vertices"),
        (Qubo, "2 2\n1 1 5\n1 2 -3\n", "1: `N M` above the terms"),
        (Ising, "2 1\n1 2 5\n", "1: `N M` above the terms"),
        (Qubo, "0 1 2\n1 0 2\n2 2 0\n", "1: three lines of three numbers"),
        (Qubo, "1 0 2\n-1 0 2\n2 2 0\n", "if this is a matrix of three rows"),
        (Qubo, "1 2 3 4\n1 2 3 4\n", "1: a matrix whose first row has 4 numbers must have as many"),
        (Qubo, "1 2\n3 4\n5 6\n", "3: a matrix whose first row has 2 numbers must be square"),
        (Qubo, "0 10000000 1\n", "1: expected `i j w` with variables from 0 to 9999999"),
        (Qubo, "# vartype=SPIN\n0 1 1\n", "1: this line means ising, not qubo"),
        (Qubo, "# vartype=BINARY\n", "1: the model is empty"),
        (Ising, "0 1 1e-200\n", "1: the weights are all below"),
    ] {
        let error = read(text, form).unwrap_err();
        assert!(error.contains(says), "{text}{error}");
    }
}

#[test]
fn no_bytes_break_the_readers() {
    for (form, samples) in [
        (Form::MaxCut, ["# maxcut\n3 2\n1 2 1\n2 3 -0.5\n", "4,1\n1,2\n"]),
        (Form::Qubo, ["1 2\n3 -4.5\n", "1;0;0;2\n0;1;0;2\n0;0;1,5;2\n0;0;0;1\n"]),
    ] {
        survives_any_bytes(&samples, |bytes| Quadratic::read(bytes, "file", form).map(drop));
    }
}

#[test]
fn generated_graphs_have_the_edges_that_were_asked_for() {
    let shell = Shell::default();
    let edges = |options: &str| -> Vec<[i32; 3]> {
        let text = shell.run(&format!("gen maxcut --count 1 {options}"));
        let numbers = text.split_whitespace().skip(4).map(|word| word.parse().unwrap());
        numbers.collect::<Vec<_>>().as_chunks().0.into()
    };
    let complete: Vec<_> = (1..=7).flat_map(|i| (i + 1..=7).map(move |j| [i, j, 1])).collect();
    assert_eq!(edges("--size 7 --edges 21"), complete);
    let torus = edges("--size 24 --method torus");
    let degree = |vertex| torus.iter().filter(|edge| edge[..2].contains(&vertex)).count();
    assert!((1..=24).all(|vertex| degree(vertex) == 4));
    assert!([1, -1].iter().all(|&weight| torus.iter().any(|edge| edge[2] == weight)));
    for problem in ["maxcut", "qubo", "ising"] {
        let found = shell.records(&format!("gen {problem} --size 30 --edges 2 --count 3 | hill"));
        assert_eq!(
            found.iter().filter(|it| it["problem"] == problem && it["size"] == 30).count(),
            3
        );
    }
    refused(&shell, "gen maxcut --size 7 --edges 22", "", 2, "at most 21 edges");
    refused(&shell, "gen maxcut --size 14 --method torus", "", 2, "3 or more rows");
}

/// A model without its lanes, which counts the states in which the first variable is proposed.
#[derive(Clone)]
struct Plain(Quadratic, Option<Arc<Mutex<[f64; 16]>>>);

impl Problem for Plain {
    type Move = Flip;

    fn name(&self) -> String {
        self.0.name()
    }
    fn state(&self) -> &[u32] {
        self.0.state()
    }
    fn set_state(&mut self, state: &[u32]) -> Result<(), String> {
        self.0.set_state(state)
    }
    fn randomize(&mut self, rng: &mut Stream) {
        self.0.randomize(rng);
    }
    fn cost(&self) -> Cost {
        self.0.cost()
    }
    fn neighbours(&self) -> u64 {
        self.0.neighbours()
    }
    fn nth_move(&self, n: u64) -> Flip {
        self.0.nth_move(n)
    }
    fn delta(&self, flip: Flip) -> Cost {
        if let (Flip(0), Some(seen)) = (flip, &self.1) {
            let bits = self.state().iter().rev().fold(0, |bits, value| 2 * bits + value);
            seen.lock().unwrap()[bits as usize] += 1.0;
        }
        self.0.delta(flip)
    }
    fn apply(&mut self, flip: Flip) -> Flip {
        self.0.apply(flip)
    }
    fn target(&self) -> Option<Cost> {
        None
    }
}

fn sweeps(schedule: Schedule, members: u64) -> PopulationAnneal<Anneal> {
    let anneal = Anneal { schedule, propose: Propose::Sweep };
    PopulationAnneal { anneal, population: Population::clamped(members) }
}

#[test]
fn sweeps_follow_boltzmanns_law() {
    let terms =
        vec![(0, 1, 3.0), (1, 2, -2.0), (2, 3, 4.0), (0, 2, 1.0), (0, 0, 1.0), (3, 3, -2.0)];
    let model = Quadratic::new(Form::Ising, 4, terms.clone()).unwrap();
    let chances: Vec<_> =
        states(4).map(|state| (-value(Form::Ising, &terms, &state) / 4.0).exp()).collect();
    for members in [1, 32] {
        let seen = Arc::new(Mutex::new([0.0; 16]));
        let search = sweeps(Schedule::geometric(4.0, 4.0, 1000, 1.0).unwrap(), members);
        let budget = Budget { max_evals: Some(Count::clamped(4_000_000)), ..Budget::default() };
        let mut run = Run::new(Plain(model.clone(), Some(seen.clone()))).with_budget(budget);
        run.solve(&search, &[0; 4], search_stream(Seed::MIN, 1, 1)).unwrap();
        for (seen, chance) in seen.lock().unwrap().iter().zip(&chances) {
            let ratio = seen / 1e6 / (chance / chances.iter().sum::<f64>());
            assert!((0.93..1.07).contains(&ratio), "{members} members: {ratio}");
        }
    }
}

/// Paths are asked of the plain runs only, since that keeps a single state from its quicker loop.
#[test]
fn the_quick_ways_give_the_plain_run_within_every_limit() {
    fn summary<P: Problem>(
        run: Run<P>,
        search: &PopulationAnneal<Anneal>,
        (max_evals, max_steps, target): (Option<u64>, Option<u64>, Option<Cost>),
    ) -> (Outcome, Cost, String) {
        let [max_evals, max_steps] = [max_evals, max_steps].map(|most| most.map(Count::clamped));
        let budget = Budget { max_evals, max_steps, time_limit: None };
        let mut run = run.with_budget(budget).with_target(target).with_trace(false);
        let found = run.solve(search, &[0; 150], search_stream(Seed::MIN, 1, 1)).unwrap();
        assert!(max_evals.is_none_or(|most| found.evals == most.get()));
        assert!(max_steps.is_none_or(|most| found.steps == most.get()));
        (
            found.outcome,
            found.cost,
            format!("{:?}", (found.steps, found.evals, found.state, found.trace)),
        )
    }
    for (form, most) in FORMS.into_iter().zip([1, 1 << 20, 1 << 40]) {
        let model = Quadratic::new(form, 150, terms(form, 150, 500, most)).unwrap();
        for members in [1, 13, 32, 77] {
            let schedule = Schedule::geometric(3.0 * most as f64, 0.1 * most as f64, 400, 0.8);
            let search = &sweeps(schedule.unwrap(), members);
            let both = |limits| {
                let plain =
                    summary(Run::new(Plain(model.clone(), None)).with_path(true), search, limits);
                assert_eq!(summary(Run::new(model.clone()), search, limits), plain);
                plain
            };
            let (outcome, cost, _) = both((None, None, None));
            assert_eq!(outcome, Outcome::Cooled);
            assert_eq!(both((Some(1001 * members + 5), None, None)).0, Outcome::Budget);
            assert_eq!(both((None, Some(301 * members + 5), None)).0, Outcome::Budget);
            assert_eq!(both((None, None, Some(cost))).0, Outcome::Solved);
        }
    }
}

#[test]
fn a_population_anneals_every_problem_by_every_rule() {
    let shell = Shell::default();
    for cases in ["queens", "puzzle --walk 6", "tsp --size 12", "sat --size 12", "ising --size 12"]
    {
        shell.run(&format!("gen {cases} --count 6 > cases"));
        for rule in ["random", "sweep", "best", "ordered"] {
            let anneal = format!("anneal --propose {rule} --max-evals 20001 cases");
            let found = shell.records(&format!("{anneal} --population 5 --trace | tee found"));
            assert!(found.iter().all(|it| number(it, "evals") <= 20001.0));
            assert!(found.iter().any(|it| number(it, "cost") < number(it, "start_cost")));
            shell.run("report --verify --instances cases found");
            assert_eq!(shell.run(&format!("{anneal} --population 1")), shell.run(&anneal));
        }
    }
}

#[test]
fn selection_makes_a_population_better_than_its_members_apart() {
    let shell = Shell::default();
    shell.run("gen maxcut --size 10000 --method torus --count 1 > glass");
    let cuts = |options: &str| -> Vec<f64> {
        let found = shell.records(&format!("anneal {options} glass"));
        found.iter().map(|it| number(it, "cost")).collect()
    };
    let apart = cuts("--runs 32 --max-evals 1000000").into_iter().fold(0.0, f64::max);
    let together = cuts("--runs 4 --max-evals 32000000 --population 32");
    assert!(together.iter().sum::<f64>() / 4.0 > apart + 5.0, "{together:?}, and {apart} apart");
}

#[test]
fn sweeps_do_not_chase_the_faults_of_a_ring_for_ever() {
    let edges = (1..=200).map(|i| format!("{i} {}\n", i % 200 + 1));
    let shell = Shell::default();
    std::fs::write(shell.file("ring"), format!("200 200\n{}", edges.collect::<String>())).unwrap();
    for anneal in ["anneal", "anneal --population 32"] {
        let found = shell.records(&format!("{anneal} --max-evals 2000000 --problem maxcut ring"));
        assert_eq!(found[0]["cost"], 200, "{anneal}");
    }
}
