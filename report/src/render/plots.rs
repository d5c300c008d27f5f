//! Which pictures the tables get, and in which order.

use super::axis::{Axis, Scale, Unit};
use super::chart::{Chart, Line, Point};
use super::picture::Picture;
use super::{along, curves, frames};
use crate::read::Shown;
use crate::stats::Table;
use crate::stats::growth::growths;
use crate::stats::split::By;
use crate::stats::sweeps::sweeps;
use crate::words::{clip, whole};

/// Pictures under a heading.
pub struct Gallery {
    pub heading: String,
    pub pictures: Vec<Picture>,
}

/// What spans several tables comes first, and drawings come last.
pub fn galleries(tables: &[Table]) -> Vec<Gallery> {
    let mut galleries = Vec::new();
    let mut add = |problem: &str, what: &str, pictures: Vec<Picture>| {
        let heading = format!("{problem}, {what}");
        galleries.extend((!pictures.is_empty()).then_some(Gallery { heading, pictures }));
    };
    for growth in growths(tables) {
        add(&growth.problem, "by size", along::against_size(&growth));
    }
    tables.iter().for_each(|table| add(table.problem(), "in plots", of_table(table)));
    for table in tables {
        let drawings = table.shown.iter().flat_map(|shown| of_run(table, shown));
        add(table.problem(), "each row's best run", drawings.collect());
    }
    galleries
}

/// What the user asked for or set up comes first.
fn of_table(table: &Table) -> Vec<Picture> {
    let mut pictures = along::against_name(table);
    pictures.extend(sweeps(table).iter().flat_map(|sweep| along::against_option(table, sweep)));
    let (costs, budgets) = (curves::of_costs(table), curves::against_budgets(table));
    let in_order = if table.is_optimised() { [costs, budgets] } else { [budgets, costs] };
    pictures.extend(in_order.into_iter().flatten());
    let is_asked_for = matches!(table.by, Some(By::Optimal | By::StartCost));
    let place = if is_asked_for { 0 } else { pictures.len() };
    pictures.splice(place..place, along::against_difficulty(table));
    pictures
}

fn of_run(table: &Table, shown: &Shown) -> Vec<Picture> {
    let row =
        table.contenders.iter().chain(&table.unfinished).find(|row| row.index == shown.algorithm);
    let (name, style) = row.map_or((String::new(), 0), |row| (row.short.clone(), row.style));
    let input = shown.input.as_ref().map_or(String::new(), |input| format!(" of {input}"));
    let sense = table.experiment.sense;
    let about = format!("{}, case {}{input}", clip(table.problem(), 40), shown.case);
    let file = |(what, svg)| Picture { name: format!("{about} {} {what}", clip(&name, 40)), svg };
    let points = shown.costs.iter().map(|&(step, cost)| Point::from((step as f64, cost))).collect();
    let moves = shown.costs.last().map_or(0, |&(step, _)| step);
    let unseen = shown.steps.filter(|&steps| steps > moves).map(|steps| {
        let [moves, steps] = [moves, steps].map(whole);
        format!("The path ends at the best state, at step {moves} of {steps}. The rest was not recorded.")
    });
    let x = Axis::new("step", Scale::FromZero, Unit::Number);
    let y = Axis::new(sense.word(), Scale::FromZero, Unit::Number);
    let title = sense.pick("Cost along the path", "Value along the path");
    let mut chart =
        Chart::new(title, &about, [x, y], vec![Line { name: name.clone(), style, points }]);
    chart.x_end = shown.steps.map(|steps| steps as f64);
    chart.remarks.extend(unseen);
    let costs = chart.draw().map(|svg| (title, svg));
    frames::svg(shown, &name, &about).into_iter().chain(costs).map(file).collect()
}
