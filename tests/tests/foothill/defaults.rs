//! What a user gets without tuning, and options that must do what they say.

use foothill_tests::Shell;
use serde_json::{Value, json};

use crate::{near, number, refused};

/// It has no solution, so a search on it ends only at its budget.
const TOO_TIGHT: &str = "gen sat --size 20 --clauses 200 --count 1";

fn one(shell: &Shell, script: &str) -> Value {
    shell.records(script).remove(0)
}

#[test]
fn a_signal_keeps_the_best_so_far() {
    let shell = Shell::default();
    shell.run("gen tsp --size 300 --count 1 > tour");
    for search in [
        "anneal",
        "restart --variant lin-kernighan",
        "hill --variant genetic",
        "anneal --population 3",
    ] {
        let script = format!(
            "{search} --time-limit 600 --runs 9 --threads 2 tour > kept & sleep 0.5; kill $!; wait $!"
        );
        assert_eq!(shell.feed(&script, "").status, 143, "{search}");
        let kept = shell.records("cat kept");
        assert_eq!(
            kept.iter().map(|r| r["outcome"].as_str()).collect::<Vec<_>>(),
            [Some("interrupted"); 2]
        );
        assert!(number(&kept[0], "cost") < number(&kept[0], "start_cost"));
        shell.run("hill tour | report --verify --instances tour - kept");
    }
}

#[test]
fn finished_runs_behind_an_interrupted_one_are_written() {
    let shell = Shell::default();
    shell.run(&format!("({TOO_TIGHT}; gen sat --size 20 --clauses 20 --count 5) > formulas"));
    // The input stays open, and the signal must not wait for it.
    let search = "hill --variant walksat --time-limit 600 --threads 2 < <(cat formulas; echo p cnf 1 1; sleep 9 2>&-)";
    let done = shell
        .feed(&format!("{search} > kept & sleep 0.5; kill $!; wait $! || echo $? $SECONDS"), "");
    assert!(["143 0\n", "143 1\n", "143 2\n", "143 3\n"].contains(&&*done.stdout), "{done:?}");
    let outcomes: Vec<_> = shell.records("cat kept").iter().map(|r| r["outcome"].clone()).collect();
    assert_eq!(
        json!(outcomes),
        json!(["interrupted", "solved", "solved", "solved", "solved", "solved"])
    );
}

#[test]
fn a_large_tour_starts_greedy_and_says_so() {
    let shell = Shell::default();
    let start = |options: &str| {
        one(&shell, &format!("gen tsp --size 5001 --count 1 | hill --max-evals 0 {options}"))
    };
    let (default, greedy, random) = (start(""), start("--start greedy"), start("--start random"));
    assert_eq!(
        (&default["settings"], &default["start"]),
        (&json!("--start greedy"), &greedy["start"])
    );
    assert_eq!(
        json!([random["algorithm"], random["settings"]]),
        json!(["hill --start random --max-evals 0", ""])
    );
    assert!(number(&random, "cost") > 20.0 * number(&default, "cost"));
}

#[test]
fn the_cost_of_a_solution_does_not_grow_with_the_budget() {
    let shell = Shell::default();
    shell.run("gen sat --size 100 --clauses 430 --method planted --count 60 > formulas");
    let median = |options: &str| {
        number(&shell.rows(&format!("anneal {options} formulas"), "")[0], "evals_median")
    };
    let constant = ["0.25", "0.3", "0.4"]
        .map(|t| median(&format!("--factor 1 --start-temp {t} --end-temp {t}")));
    assert!(median("") <= 2.5 * constant.into_iter().fold(f64::MAX, f64::min), "{constant:?}");
    assert_eq!(median("--max-evals 10000000"), median("--max-evals 10000000000"));
}

#[test]
fn the_temperatures_of_a_tour_do_not_depend_on_its_moves() {
    let settings = |moves| {
        one(&Shell::default(), &format!("gen tsp --count 1 | anneal --moves {moves}"))["settings"]
            .clone()
    };
    assert_eq!(settings("2-opt"), settings("near"));
}

#[test]
fn slow_cooling_keeps_the_default_budget_and_cools_through() {
    let shell = Shell::default();
    let tour = |options: &str| one(&shell, &format!("gen tsp --count 1 | anneal {options}"));
    for options in ["--decrement 0.01", "--factor 0.9999999"] {
        let slow = tour(options);
        near(&slow, "evals", 1e6, 0.0);
        assert!(number(&slow, "cost") < 1.05 * number(&tour(""), "cost"), "{options}");
    }
}

#[test]
fn the_fitted_tenure_is_far_better_than_a_climb() {
    let script = "gen tsp --count 6 > tours; for v in tabu steepest; do hill --variant $v tours; done; anneal tours";
    let rows = Shell::default().rows(script, "");
    let excess = |name: &str| {
        rows.iter().find(|row| row["algorithm"] == name).map(|row| number(row, "excess"))
    };
    assert!(excess("hill --variant tabu").unwrap() < 0.6 * excess("hill").unwrap(), "{rows:?}");
}

#[test]
fn one_long_clause_does_not_change_the_rule_of_probsat() {
    let formula = "gen sat --size 500 --clauses 2050 --count 1";
    let longer = format!("{formula} | sed '1s/2050/2051\\n1 2 3 4 5 6 7 0/'");
    let shell = Shell::default();
    let [plain, long] = [formula, &longer].map(|formula| {
        let script = format!("{formula} | hill --variant probsat --runs 60 --max-evals 3000000");
        number(&shell.rows(&script, "")[0], "evals_median")
    });
    assert!(long < 1.5 * plain, "{long} against {plain}");
}

#[test]
fn given_steps_replace_the_default_evals_on_an_instance() {
    let shell = Shell::default();
    near(
        &one(&shell, &format!("{TOO_TIGHT} | hill --variant tabu --max-steps 300000")),
        "steps",
        3e5,
        0.0,
    );
    // A run that can make no more steps still ends.
    let frozen = one(
        &shell,
        "gen tsp --size 9 --count 1 | anneal --start-temp 0 --end-temp 0 --max-steps 300000",
    );
    assert_eq!(frozen["outcome"], "budget");
}

#[test]
fn restarts_go_on_after_a_climb_that_had_nothing_to_look_at() {
    let script =
        "gen tsp --size 5 --count 50 | restart --variant lin-kernighan --from random --restarts 20";
    assert!(Shell::default().records(script).iter().all(|record| record["restarts"] == 20));
}

#[test]
fn minus_zero_ends_no_clause() {
    refused(&Shell::default(), "hill", "p cnf 2 2\n1 2 0\n-0\n", 1, ":3: `-0` is not a literal");
}

#[test]
fn a_planted_formula_has_a_solution_at_any_ratio() {
    let script =
        "gen sat --size 20 --clauses 400 --method planted --count 30 | hill --variant walksat";
    near(&Shell::default().rows(script, "")[0], "rate", 1.0, 0.0);
}

#[test]
fn a_search_goes_on_from_the_best_state_of_another() {
    let shell = Shell::default();
    let climbed =
        shell.records("gen tsp --size 400 --count 2 > tours; hill --runs 2 tours | tee climbed");
    let annealed = shell.records("anneal --start-from - --max-evals 100000 tours < climbed");
    for (annealed, climbs) in annealed.iter().zip(climbed.chunks(2)) {
        let best = number(&climbs[0], "cost").min(number(&climbs[1], "cost"));
        near(annealed, "start_cost", best, 0.0);
        assert!(number(annealed, "cost") < best);
        assert_eq!(annealed["algorithm"], "anneal --start-from - --max-evals 100000");
    }
    refused(
        &shell,
        "gen tsp --count 1 | hill --start-from climbed",
        "",
        1,
        "no record has a state",
    );
    refused(&shell, "hill --start-from -", "", 2, "name the file");
    refused(&shell, "hill --start-from climbed --start greedy tours", "", 2, "not both");
}

#[test]
fn a_bad_start_or_target_is_refused_before_any_input() {
    let shell = Shell::default();
    refused(&shell, "hill --start gredy missing", "", 2, "expected one of random, ordered, greedy");
    refused(&shell, "hill --target 1%% missing", "", 2, "--target");
    refused(&shell, "gen tsp --count 1 | hill --target 1%", "", 2, "needs a best known");
}

#[test]
fn records_of_the_second_release_open_whole() {
    let script = "gen tsp --size 8 --count 1 > tour; gen sat --size 8 --count 1 > formula; report --verify --instances tour --instances formula --format json";
    let stored = include_str!("stored/0.2.0.jsonl");
    let done = Shell::default().feed(script, stored);
    let rows: Vec<Value> = serde_json::from_str(&done.stdout).expect(&done.stderr);
    assert_eq!(
        rows.iter().map(|row| number(row, "runs")).sum::<f64>(),
        stored.lines().count() as f64
    );
}

#[test]
fn one_tiny_rise_in_a_small_tour_does_not_make_the_others_penalties() {
    for record in Shell::default().records("gen tsp --size 12 --count 10 | anneal --max-evals 1000")
    {
        let start = record["settings"].as_str().unwrap().split(' ').nth(1).unwrap();
        assert!(start.parse::<f64>().unwrap() > number(&record, "cost") / 100.0, "{record}");
    }
}

#[test]
fn a_signal_to_a_whole_pipe_still_gives_the_answer() {
    let shell = Shell::default();
    shell.run("gen tsp --size 300 --count 1 > tour");
    // With job control the pipe has a process group of its own, as at a terminal.
    let pipe = "restart --time-limit 600 tour | report --best --instances tour > best";
    let done = shell.feed(&format!("set -m; {pipe} & sleep 0.5; kill %1; wait $!"), "");
    assert_eq!(done.status, 143, "{done:?}");
    assert!(shell.run("cat best").ends_with("-1\nEOF\n"));
}

#[test]
fn a_short_budget_does_not_melt_a_greedy_tour() {
    let record =
        one(&Shell::default(), "gen tsp --size 6000 --count 1 | anneal --max-evals 200000");
    assert!(number(&record, "cost") < 0.925 * number(&record, "start_cost"), "{}", record["cost"]);
}

#[test]
fn the_settings_repeat_a_run_with_a_hold_and_a_limit_on_steps() {
    let (shell, script) =
        (Shell::default(), "gen tsp --size 60 --count 1 | anneal --max-steps 5000 --hold 100");
    let first = one(&shell, script);
    let again = one(&shell, &format!("{script} {}", first["settings"].as_str().unwrap()));
    assert_eq!((&first["evals"], &first["state"]), (&again["evals"], &again["state"]));
}

#[test]
fn a_population_that_would_anneal_for_hours_is_refused() {
    let script = "gen tsp --size 20000 --count 1 | anneal --population 32";
    refused(&Shell::default(), script, "", 2, "too slow for over 3125 cities");
}
