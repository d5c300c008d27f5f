//! Follows each algorithm across the sizes of a problem.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::series::{Series, points};
use super::split::{self, By};
use super::table::Table;
use crate::names;
use crate::read::split_size;

const MIN_SIZES: usize = 3;

/// A problem that comes in several sizes.
pub struct Growth<'a> {
    pub problem: String,
    /// The first table of the problem, for what they have in common.
    pub table: &'a Table<'a>,
    pub has_medians: bool,
    pub series: Vec<Series>,
}

pub fn growths<'a>(tables: &'a [Table]) -> Vec<Growth<'a>> {
    let mut families = BTreeMap::<_, Vec<&Table>>::new();
    for table in tables {
        let family = split_size(table.problem()).map_or(table.problem().into(), |(name, _)| name);
        families
            .entry((family, table.is_optimised(), table.experiment.sense.word()))
            .or_default()
            .push(table);
    }
    let growth = |((problem, ..), tables): ((_, _, _), Vec<&'a Table>)| {
        is_series(&tables).then(|| Growth {
            problem,
            table: tables[0],
            has_medians: tables.iter().any(|table| table.has_medians()),
            series: series(&tables),
        })
    };
    families.into_iter().filter_map(growth).collect()
}

/// Whether the cases differ in their size above all. Published instances that come one to a file, and
/// one to a size, differ in much else.
fn is_series(tables: &[&Table]) -> bool {
    let mut kin_by_size = BTreeMap::<_, usize>::new();
    for experiment in tables.iter().map(|table| table.experiment) {
        let is_published = experiment.is_built_in && experiment.has_instances;
        for case in experiment.cases() {
            let kin = if is_published && case.name.0 != "-" { 1 } else { 2 };
            case.size.into_iter().for_each(|size| *kin_by_size.entry(size).or_default() += kin);
        }
    }
    match tables[0].by {
        Some(By::Size) => kin_by_size.len() > 1,
        _ => kin_by_size.len() >= MIN_SIZES && kin_by_size.values().all(|&kin| kin > 1),
    }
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
    names::tell_apart(all.iter_mut().map(|series| &mut series.name));
    for series in &mut all {
        series.points.sort_by(|a, b| a.0.total_cmp(&b.0));
    }
    all
}
