//! Tours as the programs know them: files, options, defaults and limits.

use super::{Neighbourhood, Size, Tsp, plain::Plain, points, tsplib};
use crate::generate::Generator;
use crate::problems::{Builtin, Options, Referee, Specialist};
use crate::search::{Variant, Walk};
use crate::text::Lines;
use crate::{Count, Result, Search};

impl Builtin for Tsp {
    const NAME: &str = "tsp";
    const CASES: &str = "tours";
    const OPTIONS: &[&str] = &["size", "count", "seed", "method", "moves", "start", "target"];
    const HAS_INSTANCES: bool = true;
    const IS_OPTIMISED: bool = true;
    const WALK: Walk = Walk::clamped(1);

    fn generator(options: &Options) -> Result<Generator> {
        let size = options.get("size")?.unwrap_or(Size::clamped(100));
        let count = options.get("count")?.unwrap_or(Count::clamped(10));
        Ok(Generator::tours(
            size,
            options.or_default("method")?,
            count,
            options.or_default("seed")?,
        ))
    }

    fn is_telltale(line: &[u8]) -> bool {
        tsplib::is_telltale(line)
    }

    fn read_instance(lines: &mut Lines, options: &Options) -> Result<Option<Self>> {
        let is_first = lines.is_at_start();
        loop {
            if !lines.advance()? {
                return Ok(None);
            } else if lines.text() != b"EOF" {
                break;
            }
        }
        // Only TSPLIB has several instances in a file.
        let read =
            if is_first && !tsplib::is_header(lines.text()) { points::read } else { tsplib::read };
        lines.put_back();
        let tsp = Self { target: options.get("target")?, ..Self::new(read(lines)?) };
        Ok(Some(
            tsp.with_neighbourhood(options.or_default("moves")?)
                .with_start(options.or_default("start")?),
        ))
    }

    fn referee(self) -> Box<dyn Referee> {
        Box::new(Plain(self))
    }

    fn specialist(search: Specialist) -> Option<Box<dyn Search<Self>>> {
        match search {
            Specialist::LinKernighan(search) => Some(Box::new(search)),
            _ => None,
        }
    }

    fn size_limit(&self, climb: Variant) -> Option<(usize, &str, &str)> {
        let most = match (climb, self.neighbourhood) {
            (Variant::FirstChoice, Neighbourhood::Near) => 100_000,
            (Variant::FirstChoice, Neighbourhood::TwoOpt) => 20_000,
            (_, Neighbourhood::Near) => 5_000,
            (_, Neighbourhood::TwoOpt) => 2_000,
        };
        Some((most, "cities", "restart --variant lin-kernighan"))
    }
}
