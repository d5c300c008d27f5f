//! Turns tables into text, pages and pictures.

mod along;
mod axis;
mod chart;
mod columns;
mod curves;
pub mod data;
pub mod folder;
mod frames;
pub mod html;
mod measure;
mod numbers;
mod picture;
pub mod plots;
mod sheet;
mod style;
pub mod text;
