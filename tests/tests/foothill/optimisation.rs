//! A user's problem that has another target, or none.

use foothill_core::random::below;
use foothill_core::search::{Climb, FittedAnneal, Origin, Restart, Walk};
use foothill_core::{Batch, Cost, Count, Problem, Result, Runs, Search, Stream, best_of, check};
use serde_json::{Value, json};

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
