//! Turns tables into text, pages and pictures.

mod axis;
mod chart;
pub mod data;
pub mod folder;
mod frames;
pub mod html;
mod measure;
pub mod plots;
mod sheet;
mod style;
pub mod text;
