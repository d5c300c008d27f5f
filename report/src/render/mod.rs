//! Turns tables into text, pages and pictures.

mod along;
mod axis;
mod chart;
mod columns;
mod curves;
pub mod data;
mod frames;
pub mod html;
mod measure;
mod numbers;
pub mod picture;
pub mod plots;
mod sheet;
mod style;
pub mod text;
