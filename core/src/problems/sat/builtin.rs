//! Formulas as the programs know them: files, options, defaults and limits.

use super::{Sat, Size, Width, dimacs, plain::Plain};
use crate::generate::Generator;
use crate::problems::{Builtin, Options, Referee, Specialist};
use crate::search::{Variant, Walk};
use crate::text::Lines;
use crate::{Bounded, Count, Result, Search};

impl Builtin for Sat {
    const NAME: &str = "sat";
    const CASES: &str = "formulas";
    const OPTIONS: &[&str] = &["size", "count", "seed", "clauses", "width", "start", "target"];
    const HAS_INSTANCES: bool = true;
    const WALK: Walk = Walk::clamped(10);

    fn generator(options: &Options) -> Result<Generator> {
        let size = options.get("size")?.unwrap_or(Size::clamped(100));
        let clauses = options.get("clauses")?.unwrap_or(Count::clamped(4 * size.get()));
        let width = options.get("width")?.unwrap_or(Width::clamped(3));
        let count = options.get("count")?.unwrap_or(Count::clamped(10));
        Generator::formulas(size, clauses, width, count, options.or_default("seed")?)
    }

    fn is_telltale(line: &[u8]) -> bool {
        dimacs::is_header(line)
    }

    fn read_instance(lines: &mut Lines, options: &Options) -> Result<Option<Self>> {
        let target: Bounded<0, { super::MAX_LITERALS }> = options.or_default("target")?;
        let start = options.or_default("start")?;
        let sat = |formula| Self::new(formula).with_start(start).with_target(target.get() as u32);
        Ok(dimacs::read(lines)?.map(sat))
    }

    fn referee(self) -> Box<dyn Referee> {
        Box::new(Plain(self.formula))
    }

    fn specialist(search: Specialist) -> Option<Box<dyn Search<Self>>> {
        match search {
            Specialist::WalkSat(search) => Some(Box::new(search)),
            Specialist::ProbSat(search) => Some(Box::new(search)),
            _ => None,
        }
    }

    fn size_limit(&self, climb: Variant) -> Option<(usize, &str, &str)> {
        let most = match climb {
            Variant::Stochastic => 50_000,
            Variant::Steepest => 100_000,
            Variant::FirstChoice => 1_000_000,
        };
        Some((most, "variables", "hill --variant probsat"))
    }
}
