//! Follows each algorithm across the sizes of a problem.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::series::{Series, points};
use super::split::{self, By};
use super::table::Table;
use crate::names;
use crate::read::split_size;

const MIN_SIZES: usize = 3;

/// A problem that comes in several sizes.
pub struct Growth {
    pub problem: String,
    pub is_optimised: bool,
    pub series: Vec<Series>,
}

pub fn growths(tables: &[Table]) -> Vec<Growth> {
    let mut families = BTreeMap::<_, Vec<&Table>>::new();
    for table in tables {
        let family = split_size(table.problem()).map_or(table.problem().into(), |(name, _)| name);
        families.entry((family, table.is_optimised)).or_default().push(table);
    }
    let growth = |((problem, is_optimised), tables): (_, Vec<&Table>)| {
        let trials = tables.iter().flat_map(|table| table.experiment.trials());
        let mut sizes = BTreeSet::new();
        sizes.extend(trials.filter_map(|trial| trial.facts.size));
        (sizes.len() >= MIN_SIZES).then(|| Growth {
            problem,
            is_optimised,
            series: series(&tables),
        })
    };
    families.into_iter().filter_map(growth).collect()
}

fn series(tables: &[&Table]) -> Vec<Series> {
    let (mut all, mut place_of) = (Vec::<Series>::new(), HashMap::default());
    for table in tables {
        let mut by_size =
            split::rows(table.experiment, None, |case, trial| By::Size.part(case, trial));
        for row in &table.contenders {
            let place =
                *place_of.entry((&row.typed, &row.algorithm.version)).or_insert_with(|| {
                    let name = names::brief(&row.typed);
                    all.push(Series { name, style: row.style, points: Vec::new() });
                    all.len() - 1
                });
            all[place].points.extend(points(std::mem::take(&mut by_size[row.index])));
        }
    }
    let names = names::distinct(all.iter().map(|series| series.name.clone()).collect());
    for (series, name) in all.iter_mut().zip(names) {
        series.name = name;
        series.points.sort_by(|a, b| a.0.total_cmp(&b.0));
    }
    all
}
