//! Queens as the programs know them: options, defaults and limits.

use super::{Queens, Size};
use crate::generate::Generator;
use crate::problems::{Boards, Builtin, Facts};
use crate::search::{Propose, Schedule, Variant, Walk};
use crate::{Count, Label, Result};

pub(in crate::problems) const FACTS: Facts = Facts::new("queens", &["all", "method"], generator);

fn generator(options: &Label) -> Result<Generator> {
    let size = options.get("size")?.unwrap_or(Size::clamped(8));
    if Generator::wants_all(options, &["size"])? {
        return Generator::all_queens(size);
    }
    let count = options.get("count")?.unwrap_or(Count::clamped(100_000));
    Ok(Generator::queens(size, options.or_default("method")?, count, options.or_default("seed")?))
}

impl Builtin for Queens {
    const WALK: Walk = Walk::clamped(3);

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

impl Boards for Queens {}
