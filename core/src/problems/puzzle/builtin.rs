//! The puzzle as the programs know it: options and defaults.

use super::{Goal, Heuristic, Mix, Puzzle, Rules, Shape};
use crate::generate::Generator;
use crate::problems::{Boards, Builtin, Facts};
use crate::search::{Origin, Propose, Schedule, Walk};
use crate::{Count, Error, Label, Result, Totals};

pub(in crate::problems) const FACTS: Facts =
    Facts::new("puzzles", &["all", "goal", "walk", "depth", "heuristic"], generator);

fn generator(options: &Label) -> Result<Generator> {
    let goal = options.or_default("goal")?;
    let shape = match (options.get("size")?, &goal) {
        (Some(shape), _) => shape,
        (None, Goal::Tiles(tiles)) => Shape::square(tiles.len()).unwrap_or_default(),
        (None, _) => Shape::default(),
    };
    let rules = Rules::new(shape, &goal)?;
    if Generator::wants_all(options, &["size", "goal"])? {
        return Generator::all_puzzles(rules);
    }
    let mix = match (options.get("walk")?, options.get("depth")?) {
        (None, None) => Mix::Uniform,
        (Some(moves), None) => Mix::Walk(moves),
        (None, Some(moves)) => Mix::Depth(moves),
        (Some(_), Some(_)) => return Err(Error::usage("give --walk or --depth, not both")),
    };
    let count = options.get("count")?.unwrap_or(Count::clamped(100_000));
    Generator::puzzles(rules, mix, count, options.or_default("seed")?)
}

impl Builtin for Puzzle {
    const WALK: Walk = Walk::clamped(6);

    fn schedule(&self, _: Propose) -> Option<Result<Schedule>> {
        let shape = self.rules().shape();
        let cells = shape.cells() as f64;
        let (short, long) = (shape.rows().min(shape.columns()), shape.rows().max(shape.columns()));
        // Tiles can pass each other in a strip only by getting worse first.
        let narrowness = if short == 2 { 1.25 } else { 1.0 };
        let (scale, slowness) = match self.tables.heuristic.parse().unwrap_or_default() {
            Heuristic::Manhattan => (1.0, 1.0),
            Heuristic::Misplaced => (0.65, 10.0),
            Heuristic::Blend => (3.2, 10.0),
        };
        let cheapest = (0.53 + 4.2 / cells) * narrowness * scale;
        let hold =
            (cells * cells) * (cells * cells) / 5.0 * (long as f64 / short as f64) * slowness;
        Some(Schedule::rounded(1.15 * cheapest, 0.7 * cheapest, hold.clamp(500.0, 2e7)))
    }

    /// Nearby, so that the path stays legal.
    fn origin(walk: Walk) -> Origin {
        Origin::Here(walk)
    }
}

impl Boards for Puzzle {
    fn advice(&self, totals: &Totals, shard: bool) -> Option<String> {
        (totals.records > 0 && !totals.any_solvable).then(|| {
            let (goal, other) = (self.rules().goal(), self.rules().opposite_goal());
            let part = if shard { " of this shard" } else { "" };
            format!("no case{part} can reach the goal {goal}, but each can reach --goal {other}")
        })
    }
}
