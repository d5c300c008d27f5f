//! Draws the start and the best board of a run, for `--show`.

use foothill_core::text::printable;
use maud::{Markup, html};

use crate::read::shown::{Board, Shown, Square};
use crate::words::clip;

impl Shown {
    /// The boards side by side, or one above the other if they are wide.
    pub fn text(&self) -> String {
        let [start, best] = match &self.boards {
            Ok(boards) => boards.each_ref().map(Board::lines),
            Err(why) => return why.to_string(),
        };
        let width = start.iter().map(String::len).max().unwrap_or(0);
        let lines: Vec<_> = if width <= 46 {
            start
                .iter()
                .zip(best)
                .map(|(start, best)| format!("{start:width$}    {best}"))
                .collect()
        } else {
            start.into_iter().chain(best).collect()
        };
        lines.join("\n")
    }

    pub fn svg(&self, title: &str, about: &str) -> Option<String> {
        let boards = self.boards.as_ref().ok()?;
        let key = match boards[0]
            .rows
            .iter()
            .flatten()
            .any(|square| matches!(square, Square::Tile { .. }))
        {
            true => "Orange tiles are not home.",
            false => "Orange queens are attacked.",
        };
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" width="560" height="400" viewBox="0 0 560 400"
                font-family="DejaVu Sans, Verdana, Liberation Sans, Arial, sans-serif" font-size="13" text-anchor="middle" {
                rect width="560" height="400" fill="white" {}
                text x="280" y="26" font-size="17" { (printable(&clip(title, 52))) }
                text x="280" y="48" fill="#555" { (printable(about)) }
                text x="280" y="66" fill="#555" { (self.ending) }
                @for (board, left) in boards.iter().zip([20, 296]) {
                    g transform={ "translate(" (left) " 110)" } { (board.svg()) }
                }
                text x="280" y="384" fill="#555" { (key) }
            }
        };
        Some(svg.0)
    }
}

impl Board {
    fn lines(&self) -> Vec<String> {
        let name = |square: &Square| match square {
            Square::Empty => ".".into(),
            Square::Queen { .. } => "Q".into(),
            Square::Tile { number, .. } => number.to_string(),
        };
        let width = self.rows.iter().flatten().map(|square| name(square).len()).max().unwrap_or(1);
        let line = |row: &Vec<Square>| {
            row.iter()
                .map(|square| format!("{:>width$}", name(square)))
                .collect::<Vec<_>>()
                .join(" ")
        };
        [self.heading.clone()].into_iter().chain(self.rows.iter().map(line)).collect()
    }

    /// 244 wide, drawn on a grid of 10 a square.
    fn svg(&self) -> Markup {
        let (rows, columns) = (self.rows.len(), self.rows[0].len());
        let squares = (0..)
            .zip(&self.rows)
            .flat_map(|(y, row)| (0..).zip(row).map(move |(x, square)| (10 * x, 10 * y, square)));
        let is_chess = squares.clone().any(|(_, _, square)| matches!(square, Square::Queen { .. }));
        let dark = squares.clone().filter(|(x, y, _)| is_chess && (x + y) % 20 > 0);
        let digits = (rows * columns - 1).to_string().len();
        html! {
            text x="122" y="-10" { (self.heading) }
            g transform={ "scale(" (24.4 / rows.max(columns) as f64) ")" } font-size=(if digits > 2 { 3.4 } else { 5.0 }) {
                rect width=(10 * columns) height=(10 * rows) fill="#f4f4f4" {}
                path fill="#d4d4d4" d=(dark.map(|(x, y, _)| format!("M{x} {y}h10v10h-10z")).collect::<String>()) {}
                @for (x, y, square) in squares {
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
}
