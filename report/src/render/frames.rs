//! Draws the states of a run side by side, for `--show`.

use foothill_core::problems::{Drawing, Square};
use foothill_core::text::printable;
use maud::{Markup, html};

use super::style::{FONT, TEXT_WIDTH, WIDTH, colour};
use crate::read::{Frame, Shown};
use crate::words::clip;

/// A larger tour would be a blot, in a file of megabytes.
const MAX_CITIES: usize = 100_000;
const MAX_MARKED_CITIES: usize = 300;

/// As many boards on a line as fit.
pub fn text(shown: &Shown) -> String {
    const GAP: usize = 4;
    let Some(boards) = shown.frames.iter().map(lines).collect::<Option<Vec<_>>>() else {
        return "(--plots and --format html draw the tour)".into();
    };
    let Some(width) = boards.iter().flatten().map(|line| line.len() + GAP).max() else {
        return shown.excuse.clone();
    };
    let side_by_side = |boards: &[Vec<String>]| {
        let line = |row: usize| {
            let line: String =
                boards.iter().map(|board| format!("{:width$}", board[row])).collect();
            line.trim_end().to_string()
        };
        (0..boards[0].len()).map(line).collect::<Vec<_>>().join("\n")
    };
    let across = ((TEXT_WIDTH + GAP) / width).max(1);
    boards.chunks(across).map(side_by_side).collect::<Vec<_>>().join("\n\n")
}

fn lines(frame: &Frame) -> Option<Vec<String>> {
    let Drawing::Board(rows) = &frame.drawing else { return None };
    let name = |square: &Square| match square {
        Square::Empty => ".".into(),
        Square::Queen { .. } => "Q".into(),
        Square::Tile { number, .. } => number.to_string(),
    };
    let width = rows.iter().flatten().map(|square| name(square).len()).max()?;
    let line = |row: &Vec<Square>| {
        row.iter().map(|square| format!("{:>width$}", name(square))).collect::<Vec<_>>().join(" ")
    };
    Some([frame.heading.clone()].into_iter().chain(rows.iter().map(line)).collect())
}

/// What the frames are of, and their picture.
pub fn svg(shown: &Shown, title: &str, about: &str) -> Option<(&'static str, String)> {
    const TOP: f64 = 84.0;
    const GAP: f64 = 16.0;
    const HEADING: f64 = 20.0;
    let is_tile = |square: &Square| matches!(square, Square::Tile { .. });
    let (what, key) = match &shown.frames.first()?.drawing {
        Drawing::Tour(points) if points.len() > MAX_CITIES => return None,
        Drawing::Tour(_) if shown.frames[0].is_round => ("tours", ""),
        Drawing::Tour(_) => ("tours", "The ring marks where the route starts."),
        Drawing::Board(rows) if rows.iter().flatten().any(is_tile) => {
            ("boards", "Orange tiles are not home.")
        }
        Drawing::Board(_) => ("boards", "Orange queens are attacked."),
    };
    let across = match shown.frames.len() {
        ..=2 => 2,
        3..=9 => 3,
        _ => 4,
    };
    let side = ((WIDTH - GAP) / across as f64 - GAP).floor();
    let corner = |index: usize| {
        let (column, row) = ((index % across) as f64, (index / across) as f64);
        (GAP + column * (side + GAP), TOP + HEADING + row * (HEADING + side + GAP))
    };
    let height = corner(shown.frames.len() - 1).1 + side + 2.0 * GAP;
    let middle = WIDTH / 2.0;
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(WIDTH) height=(height)
            viewBox={ "0 0 " (WIDTH) " " (height) } font-family=(FONT) font-size="13" text-anchor="middle" {
            rect width=(WIDTH) height=(height) fill="white" {}
            text x=(middle) y="26" font-size="17" { (printable(&clip(title, 48))) }
            text x=(middle) y="48" fill="#555" { (printable(about)) }
            text x=(middle) y="66" fill="#555" { (shown.ending) }
            @for (index, frame) in shown.frames.iter().enumerate() {
                @let (left, top) = corner(index);
                g transform={ "translate(" (left) " " (top) ")" } {
                    text x=(side / 2.0) y="-6" { (frame.heading) }
                    @match &frame.drawing {
                        Drawing::Board(squares) => (board(squares, side)),
                        Drawing::Tour(points) => (tour(points, frame, side)),
                    }
                }
            }
            text x=(middle) y=(height - 12.0) fill="#555" { (key) }
        }
    };
    Some((what, svg.0))
}

/// To scale, and in the middle of its square.
fn tour(cities: &[[f64; 2]], frame: &Frame, side: f64) -> Markup {
    let along = |axis: usize| cities.iter().map(move |city| city[axis]);
    let least = [0, 1].map(|axis| along(axis).fold(f64::MAX, f64::min));
    let extent = |axis: usize| along(axis).fold(f64::MIN, f64::max) - least[axis];
    let span = extent(0).max(extent(1)).max(f64::MIN_POSITIVE);
    let origin = [0, 1].map(|axis| least[axis] - (span - extent(axis)) / 2.0);
    let place = |city: &[f64; 2]| {
        let [x, y] = [0, 1].map(|axis| (city[axis] - origin[axis]) / span * side);
        (x, side - y)
    };
    let places: Vec<_> = cities.iter().map(place).map(|(x, y)| format!("{x:.1} {y:.1}")).collect();
    let is_small = cities.len() <= MAX_MARKED_CITIES;
    let names = cities.iter().map(place).zip(&frame.names);
    html! {
        g fill="none" stroke=(colour(0)) stroke-width=(if is_small { 1.2 } else { 0.4 }) stroke-linejoin="round" {
            @if frame.is_round {
                polygon points=(places.join(" ")) {}
            } @else {
                polyline points=(places.join(" ")) {}
                @for start in places.iter().take(1) { circle transform={ "translate(" (start) ")" } r="5" {} }
            }
        }
        @if is_small {
            path d=(places.iter().map(|place| format!("M{place}h0")).collect::<String>())
                stroke="#000" stroke-width="3" stroke-linecap="round" {}
        }
        // Each name lies towards the middle of the picture, so that it stays inside.
        @for ((x, y), name) in names {
            @let (anchor, shift) = if x < side / 2.0 { ("start", 4.0) } else { ("end", -4.0) };
            text x=(format!("{:.1}", x + shift)) y=(format!("{:.1}", y + if y < 14.0 { 11.0 } else { -4.0 })) text-anchor=(anchor)
                font-size="9" stroke="#fff" stroke-width="2" paint-order="stroke" { (printable(&clip(name, 20))) }
        }
    }
}

/// Drawn on a grid of 10 a square.
fn board(squares: &[Vec<Square>], side: f64) -> Markup {
    let (rows, columns) = (squares.len(), squares[0].len());
    let placed = (0..)
        .zip(squares)
        .flat_map(|(y, row)| (0..).zip(row).map(move |(x, square)| (10 * x, 10 * y, square)));
    let is_chess = placed.clone().any(|(_, _, square)| matches!(square, Square::Queen { .. }));
    let dark = placed.clone().filter(|(x, y, _)| is_chess && (x + y) % 20 > 0);
    let digits = (rows * columns - 1).to_string().len();
    html! {
        g transform={ "scale(" (side / (10 * rows.max(columns)) as f64) ")" } font-size=(if digits > 2 { 3.4 } else { 5.0 }) {
            rect width=(10 * columns) height=(10 * rows) fill="#f4f4f4" {}
            path fill="#d4d4d4" d=(dark.map(|(x, y, _)| format!("M{x} {y}h10v10h-10z")).collect::<String>()) {}
            @for (x, y, square) in placed {
                @match square {
                    Square::Empty => {},
                    Square::Queen { attacked } => {
                        path fill=(if *attacked { "#d55e00" } else { "#000" }) d={ "M" (x) " " (y) "m2.2 8l-1-5.4 2.4 2.6 1.4-3.6 1.4 3.6 2.4-2.6-1 5.4z" } {}
                    },
                    Square::Tile { number, home } => {
                        rect x={ (x) ".3" } y={ (y) ".3" } width="9.4" height="9.4" fill=(if *home { "#cfe6f5" } else { "#f5c98a" }) {}
                        text x=(x + 5) y={ (y + 6) ".7" } { (number) }
                    },
                }
            }
        }
    }
}
