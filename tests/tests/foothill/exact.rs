//! Whole state spaces, whose figures were computed apart from foothill by dynamic programming.

use std::collections::HashSet;

use foothill_core::generate::Generator;
use foothill_core::puzzle::{Heuristic, Puzzle, Rules};
use foothill_core::queens::{Queens, Size};
use foothill_core::search::{Climb, Ties};
use foothill_core::testcase::Name;
use foothill_core::{Outcome, Problem, Run, Seed, search_stream};
use foothill_tests::Shell;

fn all(problem: &str) -> Generator {
    match problem.parse().unwrap() {
        Name::Queens(size) => Generator::all_queens(size).unwrap(),
        Name::Puzzle(rules) => Generator::all_puzzles(rules).unwrap(),
    }
}

/// The cases solved by steepest ascent with `--ties first`, and the sums of steps, evals, optimal
/// costs and start costs.
fn totals(mut board: impl Problem) -> [u64; 5] {
    let (mut run, mut totals) = (Run::new(board.clone()), [0; 5]);
    let climb = Climb { ties: Ties::First, ..Climb::default() };
    for start in all(&board.name()).states() {
        board.set_state(&start).unwrap();
        let found = run.solve(&climb, &start, search_stream(Seed::MIN, 1, 1)).unwrap();
        let (solved, optimal) = (found.outcome == Outcome::Solved, board.optimal().unwrap());
        let figures =
            [solved.into(), found.steps, found.evals, optimal.into(), found.start_cost as u64];
        totals = std::array::from_fn(|n| totals[n] + figures[n]);
    }
    totals
}

#[test]
fn all_of_six_queens() {
    assert_eq!(
        totals(Queens::new(Size::clamped(6))),
        [4_912, 107_335, 4_472_370, 182_424, 259_200]
    );
}

#[test]
fn all_of_eight_queens() {
    let expected = [2_473_929, 53_949_639, 3_822_163_856, 72_848_854, 132_120_576];
    assert_eq!(totals(Queens::new(Size::clamped(8))), expected);
}

#[test]
fn all_of_the_small_puzzles() {
    let two_by_three = Rules::new("2x3".parse().unwrap(), &Default::default()).unwrap();
    assert_eq!(
        totals(Puzzle::new(two_by_three, Heuristic::Manhattan)),
        [54, 746, 2_492, 4_544, 2_460]
    );
    for (heuristic, expected) in [
        (Heuristic::Manhattan, [788, 373_004, 1_469_841, 3_986_672, 2_540_160]),
        (Heuristic::Misplaced, [79, 74_128, 691_078, 3_986_672, 1_290_240]),
        (Heuristic::Blend, [67, 230_620, 1_058_993, 3_986_672, 7_257_600]),
    ] {
        assert_eq!(totals(Puzzle::new(Rules::default(), heuristic)), expected, "{heuristic}");
    }
}

/// The 2015 comparison put cell or tile k, counted from 1, in row k ÷ 3, so 3, 6 and 9 land too low.
#[test]
fn the_faulty_distance_of_2015_solves_113_instead_of_788() {
    let faulty = Puzzle::with_penalty(Rules::default(), "faulty", |tile, cell, home| {
        let (rows, columns) =
            (((cell + 1) / 3).abs_diff((home + 1) / 3), (cell % 3).abs_diff(home % 3));
        if tile == 0 { 0 } else { (rows + columns) as u8 }
    });
    assert_eq!(totals(faulty)[0], 113);
}

#[test]
fn the_programs_agree_with_the_library() {
    let records = Shell::default().records("gen queens --size 6 --all | hill --ties first");
    let sums = ["steps", "evals", "optimal"]
        .map(|key| records.iter().map(|record| record[key].as_u64().unwrap()).sum::<u64>());
    assert_eq!(sums, [107_335, 4_472_370, 182_424]);
}

#[test]
fn all_lists_each_state_once() {
    for (problem, count) in [
        ("queens-5", 3125),
        ("puzzle-2x2", 12),
        ("puzzle-4x2 goal=spiral", 20_160),
        ("puzzle-3x3", 181_440),
    ] {
        let states: Vec<_> = all(problem).states().collect();
        assert_eq!(
            (states.len(), states.iter().collect::<HashSet<_>>().len()),
            (count, count),
            "{problem}"
        );
    }
}

#[test]
fn the_known_solutions_are_found() {
    for (size, solutions) in [(4, 2), (5, 10), (6, 4), (7, 40)] {
        let script = format!(
            "gen queens --size {size} --all | hill --max-steps 0 | grep -c '\"optimal\":0'"
        );
        assert_eq!(Shell::default().run(&script).trim(), solutions.to_string());
    }
}

#[test]
fn the_goal_decides_the_optimal_cost() {
    for (board, goal, optimal) in [
        ("724506831", "blank-last", 20),
        ("724506831", "blank-first", 26),
        ("283164705", "spiral", 5),
    ] {
        assert_eq!(
            Shell::default().records(&format!("echo {board} | hill --goal {goal}"))[0]["optimal"],
            optimal
        );
    }
}
