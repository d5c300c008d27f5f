//! Tours as the programs know them: files, options, defaults and limits.

use super::{Neighbourhood, Size, Tsp, plain::Plain, table, tsplib};
use crate::generate::Generator;
use crate::problems::{Builtin, Facts, Family, Instances, Options, Referee, Start};
use crate::search::{Variant, Walk};
use crate::text::Lines;
use crate::{Count, Label, Result};

pub(in crate::problems) const FACTS: Facts = Facts {
    is_telltale: tsplib::is_telltale,
    is_clue: table::is_telltale,
    is_optimised: true,
    ..Facts::new("tours", &["method", "moves", "route", "distance", "columns"], generator)
};

fn generator(options: &Label) -> Result<Generator> {
    let size = options.get("size")?.unwrap_or(Size::clamped(100));
    let count = options.get("count")?.unwrap_or(Count::clamped(10));
    Ok(Generator::tours(size, options.or_default("method")?, count, options.or_default("seed")?))
}

impl Builtin for Tsp {
    const WALK: Walk = Walk::clamped(1);
    const CHOOSES_START: bool = true;

    fn size_limit(&self, climb: Variant) -> Option<(usize, &str, &str)> {
        let (near, two_opt) = match (climb, self.map.is_directed()) {
            (Variant::FirstChoice, false) => (100_000, 20_000),
            (Variant::FirstChoice, true) => (20_000, 1_000),
            (_, false) => (5_000, 2_000),
            (_, true) => (2_000, 300),
        };
        let most = if self.neighbourhood == Neighbourhood::Near { near } else { two_opt };
        Some((most, "cities", "restart --variant lin-kernighan"))
    }
}

impl Instances for Tsp {
    fn read(lines: &mut Lines, _: Family, options: &Options) -> Result<Option<Self>> {
        let reading = &options.reading;
        let is_first = lines.is_at_start();
        // Only TSPLIB has several instances in a file.
        let has_more = if is_first { lines.advance()? } else { tsplib::find_next(lines)? };
        if !has_more {
            return Ok(None);
        }
        let is_table = is_first && !tsplib::is_header(lines.text());
        lines.put_back();
        let (map, listing) = if is_table {
            table::read(lines, reading, options.is_for_answers)?
        } else {
            tsplib::read(lines, reading)?
        };
        let tsp = Self::new(map, listing, reading);
        Ok(Some(tsp.with_neighbourhood(options.moves.unwrap_or_default())))
    }

    fn built(&self, start: Start) -> Option<Vec<u32>> {
        Some(self.map.closed(&self.route_for(start)))
    }

    fn unshown(&self, stops: &[u32]) -> Result<Vec<u32>, String> {
        self.map.check_route(stops).map(|()| self.map.closed(stops))
    }

    fn read_answer(&self, lines: &mut Lines) -> Result<Vec<u32>> {
        self.listing.read_tour(lines)
    }

    fn referee(self) -> Box<dyn Referee> {
        Box::new(Plain(self))
    }
}
