//! The look that all pictures share, and the colours, dashes and markers that tell lines apart.

use kuva::plot::MarkerShape;

/// Narrow enough that a picture's text can be read on a phone.
pub const WIDTH: f64 = 520.0;
/// The characters in a line of plain text.
pub const TEXT_WIDTH: usize = 100;
pub const FONT: &str = "DejaVu Sans, Verdana, Liberation Sans, Arial, sans-serif";

/// Okabe and Ito's palette, which colour-blind readers can tell apart, less the yellow that white
/// paper swallows.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];

/// Dashes survive a grey printer. Each goes with a marker, given also as a path for the legend.
const PATTERNS: [(&str, MarkerShape, &str); 4] = [
    ("1 0", MarkerShape::Square, "m-3.5-3.5h7v7h-7z"),
    ("9 4", MarkerShape::Circle, "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0"),
    ("3 3", MarkerShape::Triangle, "m0-5l4.5 8h-9z"),
    ("9 3 2 3", MarkerShape::Diamond, "m0-5l5 5-5 5-5-5z"),
];

/// Styles repeat after this many.
pub const STYLES: usize = COLOURS.len() * PATTERNS.len();

pub fn colour(style: usize) -> &'static str {
    COLOURS[style % COLOURS.len()]
}

pub fn is_solid(style: usize) -> bool {
    style.is_multiple_of(PATTERNS.len())
}

pub fn pattern(style: usize) -> (&'static str, MarkerShape, &'static str) {
    PATTERNS[style % PATTERNS.len()]
}
