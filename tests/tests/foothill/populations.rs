//! Beam search, the genetic algorithm and late acceptance.

use foothill_core::search::order_crossover;
use foothill_core::{Seed, search_stream};
use foothill_tests::Shell;
use serde_json::json;

use crate::{near, number, refused};

#[test]
fn they_solve_the_shares_that_plain_programs_do() {
    let shell = Shell::default();
    for (search, rate, (key, mean)) in [
        ("beam --population 1", 0.1403, ("steps_solved", 4.075)),
        ("beam --population 10", 0.527, ("steps_solved", 3.07)),
        (
            "genetic --population 100 --mutation 0.8 --max-evals 10000",
            0.844,
            ("evals_solved", 4300.0),
        ),
        (
            "genetic --population 20 --mutation 0.3 --max-evals 3000",
            0.431,
            ("evals_solved", 1038.0),
        ),
    ] {
        let rows =
            shell.rows(&format!("gen queens --count 2500 | hill --variant {search}"), "--verify");
        near(&rows[0], "rate", rate, 0.03);
        near(&rows[0], key, mean, 0.06 * mean);
    }
}

#[test]
fn a_generation_is_a_step_and_each_new_member_an_eval() {
    let counts = |cases: &str, search: &str| {
        let script =
            format!("gen {cases} --count 1 | hill --variant {search} --population 7 --max-steps 3");
        let record = &Shell::default().records(&script)[0];
        json!([record["outcome"], record["steps"], record["evals"]])
    };
    assert_eq!(counts("queens --size 30", "genetic"), json!(["budget", 3, 6 + 3 * 6]));
    assert_eq!(counts("queens --size 30", "beam"), json!(["budget", 3, 6 + 3 * 7 * 30 * 29]));
}

#[test]
fn a_beam_on_a_puzzle_begins_with_the_given_board_alone() {
    let done = Shell::default().feed("hill --variant beam --population 50", "1 2 3 4 5 6 0 7 8");
    // The blank has two moves in a corner, and three from each of the two cells that those lead to.
    assert!(done.stdout.contains(r#""outcome":"solved","steps":2,"evals":8,"#), "{}", done.stdout);
}

#[test]
fn order_crossover_keeps_a_stretch_of_one_parent_and_the_order_of_the_other() {
    let (first, second) = ([1, 2, 3, 4, 5, 6, 7], [4, 7, 2, 6, 1, 5, 3]);
    let plain = |from: usize, to: usize| {
        let (kept, mut child) = (&first[from..to], first);
        let others = (to..to + 7).map(|place| second[place % 7]).filter(|it| !kept.contains(it));
        (to..).zip(others).for_each(|(place, number)| child[place % 7] = number);
        child
    };
    let all: std::collections::BTreeSet<_> =
        (0..=7).flat_map(|to| (0..=to).map(move |from| plain(from, to))).collect();
    let rng = &mut search_stream(Seed::MIN, 1, 1);
    let made = (0..2000).map(|_| {
        let mut child = [0; 7];
        order_crossover([&first, &second], rng, &mut child);
        child
    });
    assert_eq!(made.collect::<std::collections::BTreeSet<_>>(), all);
}

#[test]
fn late_acceptance_with_no_memory_is_annealing_with_no_heat() {
    let shell = Shell::default();
    let found = |search: &str| {
        let records = shell.records(&format!("gen queens --count 50 | {search} --max-evals 500"));
        records.iter().map(|r| json!([r["steps"], r["evals"], r["state"]])).collect::<Vec<_>>()
    };
    assert_eq!(
        found("hill --variant late-acceptance --history 1"),
        found("anneal --start-temp 0 --end-temp 0")
    );
}

#[test]
fn their_defaults_do_well_on_every_problem_and_their_records_verify() {
    let shell = Shell::default();
    for cases in ["queens --size 12", "tsp --size 40", "sat --size 40 --method planted"] {
        shell.run(&format!("gen {cases} --count 2 > cases"));
        let best = shell.rows("anneal cases", "");
        for variant in ["beam --sideways 20", "genetic --max-evals 200000", "late-acceptance"] {
            let search = format!("hill --variant {variant} --trace cases");
            assert_eq!(shell.run(&search), shell.run(&format!("{search} --threads 1")));
            let mean = number(&shell.rows(&search, "--verify --instances cases")[0], "cost_mean");
            assert!(
                mean <= 1.05 * number(&best[0], "cost_mean") + 1.0,
                "{search} on {cases}: {mean}"
            );
        }
    }
}

#[test]
fn what_cannot_apply_is_refused() {
    let shell = Shell::default();
    for (script, says) in [
        ("gen puzzle --count 1 | hill --variant genetic", "no crossover"),
        (
            "gen tsp --count 1 | hill --variant genetic --crossover uniform",
            "--crossover is only for",
        ),
        ("gen queens --count 1 | hill --variant genetic --population 1", "2 or more"),
        (
            "gen queens --count 1 --size 1000 | hill --variant beam --population 1000000",
            "over the limit",
        ),
        ("hill --variant beam --path", "--path is only for"),
        ("anneal --population 2 --path", "--path is only for"),
        ("hill --history 5", "only for --variant late-acceptance"),
    ] {
        refused(&shell, script, "", 2, says);
    }
}

#[test]
fn a_beam_from_a_fresh_start_has_jumped() {
    for record in Shell::default()
        .records("gen puzzle --depth 25 --count 20 | restart --variant beam --from goal")
    {
        assert_eq!(record["jumped"] == true, record["restarts"] != 0, "{record}");
    }
}

#[test]
fn a_child_keeps_the_fixed_ends_of_its_route() {
    let shell = Shell::default();
    shell.run("gen tsp --size 6 --count 1 > stops");
    for route in ["from-first", "first-to-last"] {
        let search =
            format!("hill --variant genetic --runs 300 --max-evals 100 --route {route} stops");
        assert!(shell.records(&search).iter().all(|record| record["state"][0] == 1));
        shell.run(&format!("{search} | report --verify --instances stops"));
    }
}

#[test]
fn late_acceptance_solves_many_puzzles_by_default() {
    let rows = Shell::default().rows("gen puzzle --count 20 | hill --variant late-acceptance", "");
    assert!(number(&rows[0], "rate") >= 0.5, "{rows:?}");
}
