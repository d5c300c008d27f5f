//! Works out the figures of each table and plot.

mod baseline;
mod contender;
pub mod curves;
pub mod growth;
mod interval;
mod notes;
mod ranking;
mod series;
pub mod split;
mod summary;
mod survey;
pub mod sweeps;
mod table;
mod tables;

pub use baseline::{Ratios, Versus};
pub use contender::Contender;
pub use interval::Estimate;
pub use series::{Places, Series, by_name, difficulty};
pub use summary::{Summary, budgets};
pub use table::Table;
pub use tables::tables;
