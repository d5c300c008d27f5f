//! Works out the figures of each table and plot.

mod baseline;
pub mod curves;
pub mod growth;
mod interval;
mod notes;
mod ranking;
mod series;
pub mod split;
mod summary;
pub mod sweeps;
mod table;

pub use baseline::Versus;
pub use interval::Estimate;
pub use ranking::tables;
pub use series::{Series, difficulty};
pub use summary::{Summary, budgets};
pub use table::{Contender, Table};
