use super::*;
use crate::quadratic::{Flip, Form};
use crate::random::below;
use crate::{Problem, Seed, best_of, case_stream};

/// Every instruction set that this processor has, and none at all.
fn levels() -> Vec<Level> {
    let mut levels = vec![Level::fallback(), Level::baseline(), Level::new()];
    #[cfg(target_arch = "x86_64")]
    {
        levels.extend(Level::new().as_sse4_2().map(Level::Sse4_2));
        levels.extend(Level::new().as_avx2().map(Level::Avx2));
    }
    levels
}

/// The largest field of each model is `widest`, and many are near it, so totals would overflow.
fn model(widest: Cost, size: usize) -> Quadratic {
    let rng = &mut case_stream(Seed::MIN, size as u64);
    let mut terms = vec![(size, size, -widest as f64)];
    for i in 0..size {
        let mut any = |most: Cost| (below(rng, 2 * most as u64 + 1) as Cost - most) as f64;
        terms.push((i, i, any(widest / 2)));
        terms.extend((0..i).map(|j| (i, j, any(widest / 2 / size as Cost))));
    }
    let mut board = Quadratic::new(Form::Qubo, size + 1, terms).unwrap();
    assert_eq!(board.model.widest_field(), widest);
    board.randomize(rng);
    board
}

#[test]
fn every_width_and_instruction_set_sweeps_as_boards_do() {
    for widest in [200, i16::HALF, i16::HALF + 1, i32::HALF, i32::HALF + 1, 1 << 52] {
        for (level, (size, count)) in
            levels().into_iter().flat_map(|level| [(1, 2), (9, 70), (70, 32)].map(|it| (level, it)))
        {
            let board = Quadratic { level, ..model(widest, size) };
            let rng = &mut case_stream(Seed::MIN, 0);
            let (mut lanes, mut turn) = (board.in_lanes(count, widest), Allowances::new(rng));
            let (mut plain, mut next) = (vec![board.clone(); count], 0);
            for round in 0..12 {
                let proposals = 1 + below(rng, board.neighbours()) as usize;
                for first in (0..count).step_by(TEAM) {
                    turn.deal([0.0, 0.02, 0.3, 1e30][round % 4] * widest as f64, proposals, rng);
                    let team = first..count.min(first + TEAM);
                    let cost = plain[team.clone()].iter().map(Problem::cost).min().unwrap();
                    let mut best = Lowest { cost, state: Vec::new() };
                    let mut expected = (0, best.cost, Vec::new());
                    for (seat, member) in plain[team.clone()].iter_mut().enumerate() {
                        for nth in 0..proposals {
                            let flip = Flip(((next + nth) % board.size()) as u32);
                            let delta = member.delta(flip);
                            if delta <= turn.table[turn.place(nth) + seat]
                                && (delta != 0 || !turn.declines_tie(nth))
                            {
                                member.apply(flip);
                                expected.0 += 1;
                                if member.cost < expected.1 {
                                    (expected.1, expected.2) = (member.cost, member.values.clone());
                                }
                            }
                        }
                    }
                    let steps = lanes.sweep(team, &turn, &mut best);
                    assert_eq!((steps, best.cost, best.state), expected, "{level:?} {widest}");
                }
                next += proposals;
                let [from, to] = [(); 2].map(|()| below(rng, count as u64) as usize);
                lanes.copy(from, to);
                plain[to] = plain[from].clone();
                assert!(plain.iter().map(Problem::cost).eq(lanes.costs().iter().copied()));
                let choose = |ties| ties / 2;
                assert_eq!(plain[to].best_move(choose), best_of(plain[to].scan(), choose));
            }
        }
    }
}
