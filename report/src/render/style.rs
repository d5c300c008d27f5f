//! The look that all pictures share, and the colours, dashes and markers that tell lines apart.

use kuva::plot::MarkerShape;

/// Narrow enough that a picture's text can be read on a phone.
pub const WIDTH: f64 = 520.0;
/// The characters in a line of plain text.
pub const TEXT_WIDTH: usize = 100;
pub const FONT: &str = "DejaVu Sans, Verdana, Liberation Sans, Arial, sans-serif";

/// Okabe and Ito's palette, which colour-blind readers can tell apart, less the yellow that white
/// paper swallows. Then come others, as far from those and from each other as may be.
const COLOURS: [u32; 21] = [
    0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000, 0x882255, 0x999933,
    0x332288, 0x888888, 0xee2266, 0x7b4a12, 0x44cc44, 0x9955ee, 0x115511, 0x33ccbb, 0xff9988,
    0xdd22dd, 0x2244ff, 0x990000,
];

/// Dashes survive a grey printer. Each goes with a marker, given also as a path for the legend.
const PATTERNS: [(&str, MarkerShape, &str); 4] = [
    ("1 0", MarkerShape::Square, "m-3.5-3.5h7v7h-7z"),
    ("9 4", MarkerShape::Circle, "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0"),
    ("3 3", MarkerShape::Triangle, "m0-5l4.5 8h-9z"),
    ("9 3 2 3", MarkerShape::Diamond, "m0-5l5 5-5 5-5-5z"),
];

/// No two styles have the same.
pub fn colour(style: usize) -> String {
    // An odd factor permutes the numbers of 21 bits, which give seven to each channel.
    let bits = (style as u32).wrapping_mul(0x13_c6ef);
    let made_up = 0x30_3030 + (bits & 0x7f) + ((bits << 1) & 0x7f00) + ((bits << 2) & 0x7f_0000);
    format!("#{:06x}", COLOURS.get(style).unwrap_or(&made_up))
}

pub fn is_solid(style: usize) -> bool {
    style.is_multiple_of(PATTERNS.len())
}

pub fn pattern(style: usize) -> (&'static str, MarkerShape, &'static str) {
    PATTERNS[style % PATTERNS.len()]
}
