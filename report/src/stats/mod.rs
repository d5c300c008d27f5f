//! Works out the figures of each table.

pub mod baseline;
pub mod labels;
pub mod summary;
pub mod table;
