//! Turns tables into text, pages and pictures.

mod boards;
mod chart;
pub mod folder;
pub mod format;
pub mod html;
pub mod plots;
mod sheet;
