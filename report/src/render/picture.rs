//! A finished picture.

use super::chart::Chart;
use crate::words::clip;

pub struct Picture {
    /// What its file is named after.
    pub name: String,
    pub svg: String,
}

impl Picture {
    /// `None` if the chart has no points.
    pub fn of(problem: &str, chart: Chart) -> Option<Self> {
        Some(Self { name: format!("{} {}", clip(problem, 60), chart.title), svg: chart.draw()? })
    }
}
