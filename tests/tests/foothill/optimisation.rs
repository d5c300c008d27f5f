//! A user's problem that has another target, or none.

use foothill_core::random::below;
use foothill_core::search::{Climb, FittedAnneal, Genetic, Origin, Propose, Restart, Tabu, Walk};
use foothill_core::{
    Batch, Budget, Cost, Count, Error, Genome, Problem, Result, Runs, Search, Seconds, Stream,
    Threads, Totals, best_of, check,
};
use serde_json::{Value, json};

use crate::number;

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    Delta,
    Undo,
    BestMove,
}

/// Twelve bits, of which bit n is worth n + 1, in hundredths.
#[derive(Clone)]
struct Bits {
    bits: Vec<u32>,
    target: Option<Cost>,
    fault: Option<Fault>,
}

fn bits(target: Option<Cost>) -> Bits {
    Bits { bits: vec![0; 12], target, fault: None }
}

#[rustfmt::skip]
impl Problem for Bits {
    type Move = usize;

    fn name(&self) -> String { "bits".into() }
    fn target(&self) -> Option<Cost> { self.target }
    fn decimals(&self) -> u8 { 2 }
    fn state(&self) -> &[u32] { &self.bits }
    fn set_state(&mut self, bits: &[u32]) -> Result<(), String> { self.bits = bits.into(); Ok(()) }
    fn randomize(&mut self, rng: &mut Stream) { self.bits.fill_with(|| below(rng, 2) as u32) }
    fn cost(&self) -> Cost { (1..).zip(&self.bits).map(|(worth, &bit)| -worth * Cost::from(bit)).sum() }
    fn neighbours(&self) -> u64 { 12 }
    fn nth_move(&self, n: u64) -> usize { n as usize }

    fn delta(&self, n: usize) -> Cost {
        (2 * Cost::from(self.bits[n]) - 1) * (n as Cost + 1) + Cost::from(self.fault == Some(Fault::Delta) && n == 7)
    }

    fn apply(&mut self, n: usize) -> usize {
        self.bits[n] ^= 1;
        if self.fault == Some(Fault::Undo) { 0 } else { n }
    }

    fn best_move(&self, choose: impl FnOnce(u64) -> u64) -> Option<(usize, Cost)> {
        best_of(self.scan().take(if self.fault == Some(Fault::BestMove) { 11 } else { 12 }), choose)
    }
}

fn records(problem: &Bits, search: &impl Search<Bits>) -> Result<Vec<Value>> {
    let (batch, mut text) =
        (Batch { runs: Some(Runs::clamped(5)), ..Batch::default() }, Vec::new());
    batch.solve_instance(problem, search, &mut text)?;
    Ok(serde_json::Deserializer::from_slice(&text).into_iter().map(Result::unwrap).collect())
}

#[test]
fn without_a_target_a_run_is_judged_by_its_best_cost() {
    let kicked = Restart {
        climb: Climb::default(),
        restarts: Some(Count::clamped(3)),
        from: Origin::Best(Walk::MIN),
    };
    let (climbed, annealed) = (
        records(&bits(None), &kicked).unwrap(),
        records(&bits(None), &FittedAnneal::default()).unwrap(),
    );
    for (climbed, annealed) in climbed.iter().zip(&annealed) {
        let summary = |r: &Value| json!([r["outcome"], r["cost"], r["target"], r["size"]]);
        assert_eq!(summary(climbed), json!(["stuck", -0.78, null, 12]));
        assert_eq!(summary(annealed), json!(["cooled", -0.78, null, 12]));
        assert_eq!(
            (&climbed["start"], &climbed["instance"]),
            (&annealed["start"], &annealed["instance"])
        );
    }
    // The largest rise is 0.12, and the temperatures are in that unit.
    assert!(
        annealed[0]["settings"].as_str().unwrap().starts_with("--start-temp 0.024 "),
        "{}",
        annealed[0]
    );
}

#[test]
fn a_target_below_zero_solves_a_run() {
    for record in records(&bits(Some(-78)), &Climb::default()).unwrap() {
        assert_eq!(json!([record["outcome"], record["target"]]), json!(["solved", -0.78]));
    }
}

#[test]
fn a_cost_below_the_default_target_is_an_error() {
    let error = records(&bits(Some(0)), &Climb::default()).unwrap_err().to_string();
    assert!(error.contains("below 0") && error.contains("Problem::target"), "{error}");
}

#[test]
fn the_check_finds_each_kind_of_fault() {
    check(&bits(None)).unwrap();
    for (fault, says) in [
        (Fault::Delta, "for the move 7"),
        (Fault::Undo, "does not undo"),
        (Fault::BestMove, "best_move gives"),
    ] {
        let error = check(&Bits { fault: Some(fault), ..bits(None) }).unwrap_err().to_string();
        assert!(error.contains(says), "{error}");
    }
}

/// Choose as many as can be of 200 points on a ring, none within three places of another.
#[derive(Clone)]
struct Spaced<const APPLY_TO_IS_WRONG: bool = false> {
    chosen: Vec<u32>,
    penalty: Cost,
}

fn spaced(penalty: Cost) -> Spaced {
    Spaced { chosen: vec![0; 200], penalty }
}

impl<const WRONG: bool> Spaced<WRONG> {
    fn fine(&self, point: usize, steps: &[usize]) -> Cost {
        self.penalty
            * steps.iter().map(|step| Cost::from(self.chosen[(point + step) % 200])).sum::<Cost>()
    }
}

#[rustfmt::skip]
impl<const WRONG: bool> Problem for Spaced<WRONG> {
    type Move = usize;

    fn name(&self) -> String { "spaced".into() }
    fn maximises(&self) -> bool { true }
    fn best_known(&self) -> Option<Cost> { Some(-50) }
    fn genome(&self) -> Option<Genome<Self>> { Some(Genome::Values) }
    fn state(&self) -> &[u32] { &self.chosen }
    fn set_state(&mut self, chosen: &[u32]) -> Result<(), String> { self.chosen = chosen.into(); Ok(()) }
    fn randomize(&mut self, rng: &mut Stream) { self.chosen.fill_with(|| below(rng, 2) as u32) }
    fn cost(&self) -> Cost { (0..200).map(|n| Cost::from(self.chosen[n]) * (self.fine(n, &[1, 2, 3]) - 1)).sum() }
    fn neighbours(&self) -> u64 { 200 }
    fn nth_move(&self, n: u64) -> usize { n as usize }
    fn delta(&self, n: usize) -> Cost { (1 - 2 * Cost::from(self.chosen[n])) * (self.fine(n, &[1, 2, 3, 197, 198, 199]) - 1) }
    fn apply(&mut self, n: usize) -> usize { self.chosen[n] ^= 1; n }
    fn apply_to(_: &mut [u32], _: usize) -> bool { WRONG }
}

fn brief(runs: u64) -> Batch {
    let budget = Budget { max_evals: Some(Count::clamped(200_000)), ..Budget::default() };
    Batch { runs: Some(Runs::clamped(runs)), budget, ..Batch::default() }
}

fn solved(
    batch: &Batch,
    problem: &Spaced,
    search: &impl Search<Spaced>,
) -> (Vec<Value>, Result<Totals>) {
    let mut text = Vec::new();
    let totals = batch.solve_instance(problem, search, &mut text);
    (serde_json::Deserializer::from_slice(&text).into_iter().map(Result::unwrap).collect(), totals)
}

#[test]
fn the_size_of_a_penalty_does_not_spoil_annealing() {
    let [small, huge] = [5, 1_000_000].map(|penalty| {
        let (records, _) = solved(&brief(20), &spaced(penalty), &FittedAnneal::default());
        records.iter().map(|record| number(record, "cost")).sum::<f64>() / 20.0
    });
    assert!(small > 43.0 && huge > 0.99 * small, "{huge} against {small}");
}

#[test]
fn a_value_is_shown_as_the_users_own_and_the_batch_returns_the_best() {
    let batch = Batch { target: Some("20%".parse().unwrap()), trace: true, ..brief(3) };
    let (records, totals) = solved(&batch, &spaced(2), &Genetic::default());
    for r in &records {
        assert_eq!(
            json!([r["outcome"], r["maximise"], r["target"], r["best_known"]]),
            json!(["solved", true, 40, 50])
        );
        assert_eq!(r["trace"].as_array().unwrap().last().unwrap()[1], r["cost"]);
    }
    let best = totals.unwrap().best.unwrap();
    assert!(
        records.iter().all(|record| (40.0..=-best.cost as f64).contains(&number(record, "cost")))
    );
    assert_eq!(json!(best.state), records[best.run as usize - 1]["state"]);
}

#[test]
fn restarts_share_the_budget_among_their_anneals() {
    let restarts = |climb, restarts| {
        let search = Restart { climb, restarts, from: Origin::Random };
        number(&solved(&brief(1), &spaced(5), &search).0[0], "restarts")
    };
    assert_eq!(restarts(FittedAnneal::default(), Some(Count::clamped(3))), 3.0);
    assert!(restarts(FittedAnneal::default(), None) >= 9.0);
    assert!(
        restarts(FittedAnneal { propose: Propose::Ordered, ..FittedAnneal::default() }, None)
            >= 9.0
    );
}

#[test]
fn a_stop_flag_ends_a_batch_with_its_records() {
    let budget = Budget { time_limit: Some(Seconds::new(600.0).unwrap()), ..Budget::default() };
    let batch = Batch { budget, threads: Threads::MIN, ..brief(1000) };
    let (records, totals) = std::thread::scope(|scope| {
        let running = scope.spawn(|| solved(&batch, &spaced(5), &Tabu::default()));
        std::thread::sleep(std::time::Duration::from_millis(300));
        batch.stop.store(true, std::sync::atomic::Ordering::Relaxed);
        running.join().unwrap()
    });
    std::assert_matches!(totals, Err(Error::Interrupted));
    assert_eq!(
        records.iter().map(|record| &record["outcome"]).collect::<Vec<_>>(),
        ["interrupted"]
    );
}

#[test]
fn the_check_tries_apply_to() {
    check(&spaced(5)).unwrap();
    let error = check(&Spaced::<true> { chosen: vec![0; 200], penalty: 5 }).unwrap_err();
    assert!(error.to_string().contains("apply_to"), "{error}");
}

#[test]
fn a_file_that_cannot_be_opened_is_an_error_of_the_crate() {
    let open = || -> Result<std::fs::File> { Ok(std::fs::File::open("no/such/file")?) };
    std::assert_matches!(open(), Err(Error::Input(_)));
}
