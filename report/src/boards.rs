//! Draws the start and the best board of a run, for `--show`.

use foothill_core::Cost;
use foothill_core::text::printable;
use maud::{Markup, html};

use crate::labels::clip;
use crate::plain::{Game, attacks};
use crate::read::Record;
use crate::sheet::whole;

/// The most records to draw.
pub const MAX_SHOWN: usize = 24;
const MAX_QUEENS: usize = 48;
/// The most costs to take along a path, and the most numbers to recount for them.
const MAX_COSTS: usize = 600;
const MAX_RECOUNTED: usize = 100_000_000;

/// One square of a board.
#[derive(Clone, Copy)]
enum Square {
    Empty,
    Queen { attacked: bool },
    Tile { number: u32, home: bool },
}

struct Board {
    heading: String,
    rows: Vec<Vec<Square>>,
}

pub struct Shown {
    pub problem: String,
    pub algorithm: String,
    pub case: u64,
    pub caption: String,
    /// Steps along the path, each with the cost there.
    pub costs: Vec<(usize, Cost)>,
    ending: String,
    /// Or why there are none.
    boards: Result<[Board; 2], &'static str>,
}

impl Shown {
    pub fn of(record: &Record) -> Result<Self, String> {
        let (mut costs, mut boards) = (Vec::new(), Err("(only queens and puzzles can be drawn)"));
        if let Some(game) = Game::of(record) {
            let play = game.read(record)?;
            if let Some(path) = &play.path {
                let stride = path.len().div_ceil(MAX_COSTS.min(MAX_RECOUNTED / play.start.len()));
                costs.push((0, game.cost(&play.start)));
                game.replay(&play.start, path, |step, board| {
                    if step % stride == 0 || step == path.len() {
                        costs.push((step, game.cost(board)));
                    }
                })?;
            }
            let board = |name, state: &[u32]| Board {
                heading: format!("{name}, cost {}", game.cost(state)),
                rows: squares(&game, state),
            };
            boards = match game {
                Game::Queens(size) if size > MAX_QUEENS => {
                    Err("(boards of over 48 queens are not drawn)")
                }
                _ => Ok([board("start", &play.start), board("best", &play.state)]),
            };
        }
        let jumped = if record.jumped { ", from a fresh start" } else { "" };
        let ending = format!(
            "{}{jumped} (steps: {}, evals: {})",
            record.outcome,
            whole(record.steps),
            whole(record.evals)
        );
        let run = record.run.map_or(String::new(), |run| format!(", run {run}"));
        let (input, algorithm) = (clip(&record.input, 72), clip(&record.algorithm, 200));
        Ok(Self {
            problem: record.problem.to_string(),
            algorithm: record.algorithm.to_string(),
            case: record.case,
            caption: format!(
                "Case {} of {input}, seed {}{run}, by {algorithm}: {ending}",
                record.case, record.seed
            ),
            costs,
            ending,
            boards,
        })
    }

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

fn squares(game: &Game, state: &[u32]) -> Vec<Vec<Square>> {
    match game {
        Game::Queens(size) => {
            let attacks = attacks(state);
            let square = |row, column: usize| {
                if state[column] == row {
                    Square::Queen { attacked: attacks[column] > 0 }
                } else {
                    Square::Empty
                }
            };
            (1..=*size as u32)
                .map(|row| (0..*size).map(|column| square(row, column)).collect())
                .collect()
        }
        Game::Puzzle(rules, _) => {
            let square = |(&number, &goal)| {
                if number == 0 {
                    Square::Empty
                } else {
                    Square::Tile { number, home: number == goal }
                }
            };
            let squares: Vec<_> = state.iter().zip(rules.tiles()).map(square).collect();
            squares.chunks(rules.shape().columns()).map(<[Square]>::to_vec).collect()
        }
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
