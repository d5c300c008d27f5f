//! The rules of queens in their plainest form.

use super::{Queens, Size};
use crate::Cost;
use crate::problems::referee::{Drawing, Referee, Square, check_numbers, replay_moves};

/// Larger boards are not drawn.
const MAX_DRAWN: usize = 48;

struct Plain(Queens);

pub(in crate::problems) fn referee(size: Size) -> Box<dyn Referee> {
    Box::new(Plain(Queens::new(size)))
}

impl Referee for Plain {
    fn size(&self) -> usize {
        self.0.size
    }

    fn check_state(&self, state: &[u32]) -> Result<(), String> {
        check_numbers(state, self.size(), 1..=self.size() as u32)
    }

    fn cost(&self, rows: &[u32]) -> f64 {
        (attacks(rows).into_iter().sum::<Cost>() / 2) as f64
    }

    fn fewest_moves(&self, rows: &[u32]) -> Option<u32> {
        self.0.fewest_moves(rows)
    }

    fn replay(
        &self,
        start: &[u32],
        path: &str,
        visit: &mut dyn FnMut(&[u32]),
    ) -> Result<Vec<u32>, String> {
        replay_moves(
            start,
            serde_json::from_str(path),
            visit,
            |rows, (column, row): (usize, u32)| {
                let queen = rows.get_mut(column.checked_sub(1)?)?;
                (*queen != row && (1..=start.len()).contains(&(row as usize))).then(|| *queen = row)
            },
        )
    }

    fn draw(&self, rows: &[u32]) -> Option<Drawing> {
        (rows.len() <= MAX_DRAWN).then(|| {
            let attacks = attacks(rows);
            let line = |row| {
                let square = |(&queen, &attacks)| {
                    if queen == row {
                        Square::Queen { attacked: attacks > 0 }
                    } else {
                        Square::Empty
                    }
                };
                rows.iter().zip(&attacks).map(square).collect()
            };
            Drawing::Board((1..=rows.len() as u32).map(line).collect())
        })
    }
}

/// For each queen, how many others attack it.
fn attacks(rows: &[u32]) -> Vec<Cost> {
    let size = rows.len();
    let (mut attacks, mut queens_on) = (vec![0; size], vec![0_u32; 2 * size + 1]);
    let directions: [&dyn Fn(usize, usize) -> usize; 3] =
        [&|_, row| row, &|column, row| row + column, &|column, row| size + row - column];
    for line in directions {
        let lines = || rows.iter().enumerate().map(|(column, &row)| line(column, row as usize));
        queens_on.fill(0);
        lines().for_each(|line| queens_on[line] += 1);
        lines()
            .zip(&mut attacks)
            .for_each(|(line, attacks)| *attacks += Cost::from(queens_on[line]) - 1);
    }
    attacks
}
