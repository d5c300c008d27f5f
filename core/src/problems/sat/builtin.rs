//! Formulas as the programs know them: files, options, defaults and limits.

use super::{Sat, Size, Width, dimacs, plain::Plain};
use crate::generate::Generator;
use crate::problems::{Builtin, Facts, Family, Instances, Options, Referee, Start};
use crate::search::{Variant, Walk};
use crate::text::Lines;
use crate::{Count, Label, Problem, Result};

pub(in crate::problems) const FACTS: Facts = Facts {
    is_telltale: dimacs::is_header,
    answer: Some(dimacs::answer),
    ..Facts::new("formulas", &["method", "clauses", "width"], generator)
};

fn generator(options: &Label) -> Result<Generator> {
    let size = options.get("size")?.unwrap_or(Size::clamped(100));
    let clauses = options.get("clauses")?.unwrap_or(Count::clamped(4 * size.get()));
    let width = options.get("width")?.unwrap_or(Width::clamped(3));
    let count = options.get("count")?.unwrap_or(Count::clamped(10));
    Generator::formulas_of(
        options.or_default("method")?,
        size,
        clauses,
        width,
        count,
        options.or_default("seed")?,
    )
}

impl Builtin for Sat {
    const WALK: Walk = Walk::clamped(10);

    fn size_limit(&self, climb: Variant) -> Option<(usize, &str, &str)> {
        let most = match climb {
            Variant::Stochastic => 50_000,
            Variant::Steepest => 100_000,
            Variant::FirstChoice => 1_000_000,
        };
        Some((most, "variables", "hill --variant probsat"))
    }
}

impl Instances for Sat {
    fn read(lines: &mut Lines, _: Family, _: &Options) -> Result<Option<Self>> {
        Ok(dimacs::read(lines)?.map(Self::new))
    }

    fn built(&self, start: Start) -> Option<Vec<u32>> {
        (start == Start::Ordered).then(|| vec![0; self.size()])
    }

    fn referee(self) -> Box<dyn Referee> {
        Box::new(Plain(self.formula))
    }
}
