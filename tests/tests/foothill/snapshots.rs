//! The seeded output of the real programs. Users pin these bytes, so a change here is a break.

use foothill_core::record::VERSION;
use foothill_tests::Shell;
use insta::assert_snapshot;

/// Each script with its output, and the version hidden.
fn transcript<'a>(scripts: impl IntoIterator<Item = &'a str>) -> String {
    let shell = Shell::default();
    let entries: Vec<_> =
        scripts.into_iter().map(|script| format!("$ {script}\n{}", shell.run(script))).collect();
    entries.join("\n").replace(VERSION, "[version]")
}

fn on_both_problems(programs: &[&str]) -> String {
    let on_both = |program| {
        ["queens --count 3", "puzzle --count 3 --depth 7..9"]
            .map(|cases| format!("gen {cases} | {program} --seed 7"))
    };
    transcript(programs.iter().flat_map(on_both).collect::<Vec<_>>().iter().map(String::as_str))
}

#[test]
fn help() {
    for program in ["gen", "hill", "restart", "anneal", "report"] {
        assert_snapshot!(
            format!("{program}_help"),
            transcript([&*format!("{program} --version"), &format!("{program} -h")])
        );
    }
}

#[test]
fn generated_cases() {
    assert_snapshot!(transcript([
        "gen queens --count 3",
        "gen queens --count 2 --size 40 --seed 9007199254740991",
        "gen queens --count 2 --method permutation",
        "gen queens --count 2 --method greedy --size 30",
        "gen queens --size 4 --all | sed -n '1,2p;$p'",
        "gen puzzle --count 3",
        "gen puzzle --count 2 --size 3x4 --goal spiral --walk 0",
        "gen puzzle --count 3 --walk 5..30",
        "gen puzzle --count 3 --depth 29..31",
        "gen puzzle --size 2 --all",
    ]));
}

#[test]
fn populations_and_late_acceptance() {
    assert_snapshot!(transcript([
        "gen queens --count 2 | hill --variant beam",
        "gen puzzle --count 1 --depth 8 | hill --variant beam --population 3 --sideways 9",
        "gen queens --count 2 | hill --variant genetic",
        "gen sat --size 12 --count 1 | hill --variant genetic --crossover uniform --max-evals 500",
        "gen tsp --size 9 --count 1 | hill --variant genetic --max-evals 500",
        "gen queens --count 2 | hill --variant late-acceptance",
        "gen tsp --size 9 --count 1 | hill --variant tabu --max-steps 40",
        "gen sat --size 4 --clauses 5 --count 1 --method planted",
    ]));
}

#[test]
fn hill() {
    assert_snapshot!(on_both_problems(&[
        "hill --path",
        "hill --ties first",
        "hill --sideways 20",
        "hill --variant first-choice",
        "hill --variant stochastic",
        "hill --variant tabu",
    ]));
}

#[test]
fn restart() {
    assert_snapshot!(on_both_problems(&[
        "restart",
        "restart --from here --restarts 1 --path",
        "restart --from random --variant first-choice"
    ]));
}

#[test]
fn anneal() {
    assert_snapshot!(on_both_problems(&[
        "anneal",
        "anneal --start-temp 5 --decrement 0.5 --hold 40",
        "anneal --propose best",
        "anneal --propose ordered",
    ]));
}

#[test]
fn one_problem_only_and_larger_boards() {
    assert_snapshot!(transcript([
        "gen queens --count 2 | hill --variant min-conflicts --runs 2",
        "gen puzzle --count 2 | restart --from goal --walk 67 --heuristic blend",
        "echo 283164705 | hill --path",
        "gen queens --count 2 --size 300 | hill --variant min-conflicts | cut -d, -f2-11",
        "gen queens --count 2 --size 300 | hill --variant first-choice | cut -d, -f2-11",
        "gen queens --count 2 --size 50 | anneal | cut -d, -f2-11",
        "gen puzzle --count 2 --size 5 | anneal | cut -d, -f2-12",
    ]));
}

#[test]
fn tours_and_formulas() {
    assert_snapshot!(transcript([
        "gen tsp --size 4 --count 1; gen tsp --size 5 --count 1 --method clustered",
        "gen sat --size 4 --clauses 3 --count 2",
        "gen tsp --size 12 --count 1 > cities; gen sat --size 12 --count 1 > formula",
        "hill --path --trace cities formula",
        "anneal cities formula",
        "restart --from best --restarts 9 cities formula",
        "anneal --moves 2-opt --start greedy --max-evals 999 cities",
        "gen tsp --size 300 --count 1 | restart --variant lin-kernighan --max-evals 99999 | cut -d, -f2-16",
        "for v in walksat probsat; do hill --variant $v --path --max-steps 50 formula; done",
        "printf '0 0\\n1 .5\\n.2 1\\n.7 0\\n' | hill --problem tsp",
    ]));
}

#[test]
fn the_whole_pipeline() {
    assert_snapshot!(transcript([
        "for p in queens puzzle; do gen $p --count 500 > $p; for s in hill restart anneal; do $s $p; done; done > records",
        "report records",
        "report --baseline hill --format markdown records",
        "grep queens records | grep '\"hill\"' | report --by optimal --show 3",
        "grep puzzle records | grep anneal | report --show 3",
        "grep queens records | report --format csv --baseline hill",
        "grep puzzle records | report --format json",
    ]));
}
