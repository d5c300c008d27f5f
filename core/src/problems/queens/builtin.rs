//! Queens as the programs know them: options, defaults and limits.

use super::{Queens, Size, plain::Plain};
use crate::generate::Generator;
use crate::problems::{Builtin, Options, Referee, Specialist};
use crate::search::{Propose, Schedule, Variant, Walk};
use crate::{Count, Result, Search};

impl Builtin for Queens {
    const NAME: &str = "queens";
    const CASES: &str = "queens";
    const OPTIONS: &[&str] = &["size", "count", "seed", "all", "method"];
    const WALK: Walk = Walk::clamped(3);

    fn generator(options: &Options) -> Result<Generator> {
        let size = options.get("size")?.unwrap_or(Size::clamped(8));
        if options.is_all(&["size"])? {
            return Generator::all_queens(size);
        }
        let count = options.get("count")?.unwrap_or(Count::clamped(100_000));
        Ok(Generator::queens(
            size,
            options.or_default("method")?,
            count,
            options.or_default("seed")?,
        ))
    }

    fn named(name: &str, _: &Options) -> Option<Self> {
        name.strip_prefix("queens-")?.parse().ok().map(Self::new)
    }

    fn referee(self) -> Box<dyn Referee> {
        Box::new(Plain(self))
    }

    fn specialist(search: Specialist) -> Option<Box<dyn Search<Self>>> {
        match search {
            Specialist::MinConflicts(search) => Some(Box::new(search)),
            _ => None,
        }
    }

    /// It starts a little above the constant temperature that solves most cheaply, and lasts some
    /// twenty times as long as a solution takes there.
    fn schedule(&self, propose: Propose) -> Option<Result<Schedule>> {
        let size = self.size as f64;
        let start = 0.5 / libm::log(size / 2.0);
        // Only a blind proposal needs N² tries to find a good move.
        let tries = if propose == Propose::Random { 2.0 * size * size } else { 0.0 };
        Some(Schedule::rounded(start, start / 3.0, tries.max(150.0)))
    }

    fn size_limit(&self, climb: Variant) -> Option<(usize, &str, &str)> {
        let most = match climb {
            Variant::Stochastic => 2_000,
            Variant::Steepest => 5_000,
            Variant::FirstChoice => 20_000,
        };
        Some((most, "queens", "hill --variant min-conflicts"))
    }
}
