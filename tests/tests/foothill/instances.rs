//! What holds for every file of instances, and for `--trace` and `--cutoff` on every problem.

use foothill_tests::Shell;
use serde_json::{Value, json};

use crate::{number, refused};

const ON_BOTH: [&str; 9] = [
    "hill",
    "hill --variant first-choice",
    "hill --variant stochastic --start ordered",
    "hill --variant tabu",
    "restart",
    "restart --from best",
    "restart --from recent --variant tabu --cutoff 9",
    "anneal",
    "anneal --propose best --hold 3",
];

/// Each kind of instance, with every search that suits it.
fn searches() -> [(&'static str, Vec<&'static str>); 2] {
    let tours = [
        "hill --variant lin-kernighan",
        "restart --variant lin-kernighan",
        "anneal --moves 2-opt --start greedy",
    ];
    let formulas = [
        "hill --variant walksat --noise 0.3",
        "restart --variant probsat --cutoff 3000 --from best",
    ];
    [
        ("tsp --size 20", [&ON_BOTH[..], &tours].concat()),
        ("sat --size 30 --clauses 170", [&ON_BOTH[..], &formulas].concat()),
    ]
}

#[test]
fn every_path_replays_and_every_cost_recounts() {
    let shell = Shell::default();
    // The large ones are past the size at which the best state is copied at once.
    let large = [
        ("tsp --size 1100 --method clustered", vec!["anneal", "restart --variant lin-kernighan"]),
        (
            "sat --size 1100 --clauses 5500",
            vec!["restart --variant walksat --cutoff 500 --from best"],
        ),
    ];
    for (cases, programs) in searches().into_iter().chain(large) {
        let runs: String = programs
            .iter()
            .map(|program| format!("{program} --path --max-evals 60000 cases; "))
            .collect();
        let script =
            format!("gen {cases} --count 2 > cases; ({runs}) | report --verify --instances cases");
        refused(&shell, &script, "", 0, &format!("{0} of {0} records", 2 * programs.len()));
    }
}

#[test]
fn the_label_and_the_settings_repeat_a_run() {
    let shell = Shell::default();
    for (cases, programs) in searches() {
        shell.run(&format!("gen {cases} --count 1 > case"));
        for program in programs {
            let first = shell.records(&format!("{program} case")).remove(0);
            let words = |text: &str| {
                text.split(' ').map(String::from).collect::<std::collections::BTreeSet<_>>()
            };
            let [label, settings] =
                ["algorithm", "settings"].map(|key| first[key].as_str().unwrap());
            assert_eq!(words(label), words(program));
            let again = shell.records(&format!("{label} {settings} case")).remove(0);
            for key in ["outcome", "steps", "evals", "start", "state"] {
                assert_eq!(again[key], first[key], "{key} of {label} {settings}");
            }
        }
    }
}

#[test]
fn a_run_depends_only_on_the_instance_the_seed_and_its_number() {
    let shell = Shell::default();
    for (cases, _) in searches() {
        shell.run(&format!("for s in 1 2 3 4 5; do gen {cases} --count 1 --seed $s > f$s; done"));
        let runs = |script: &str| {
            let essence = |r: &Value| {
                json!([r["instance"], r["run"], r["start"], r["state"], r["steps"]]).to_string()
            };
            let mut runs: Vec<_> = shell.records(script).iter().map(essence).collect();
            runs.sort();
            runs
        };
        let anneal = "anneal --runs 3 --max-evals 3000";
        let whole = runs(&format!("{anneal} --threads 1 f?"));
        assert_eq!(runs(&format!("cat f5 f4 f3 f2 f1 | {anneal} --threads 3")), whole);
        assert_eq!(runs(&format!("for k in 1 2 3 4; do {anneal} --shard $k/4 f?; done")), whole);
        assert_eq!([1, 4].map(|k| runs(&format!("{anneal} --shard {k}/4 f?")).len()), [4, 3]);

        let starts = |script: &str| {
            shell.records(script).iter().map(|r| r["start"].clone()).collect::<Vec<_>>()
        };
        let first = starts("hill --runs 2 f1");
        assert_eq!(starts("anneal --runs 2 --max-evals 9 f1"), first);
        assert!(first[0] != first[1] && starts("hill --seed 1 f1")[0] != first[0]);
    }
}

#[test]
fn files_of_different_problems_may_follow_each_other() {
    let script = "for p in tsp queens sat; do gen $p --count 2 > $p; done; hill --max-evals 9 tsp tsp queens sat tsp";
    let records = Shell::default().records(script);
    let found: Vec<_> =
        records.iter().map(|r| format!("{} {}", r["input"].as_str().unwrap(), r["case"])).collect();
    assert_eq!(
        found.join(", "),
        "tsp 1, tsp 2, tsp 1, tsp 2, queens 1, queens 2, sat 1, sat 2, tsp 1, tsp 2"
    );
}

#[test]
fn cooling_is_spread_over_the_whole_budget() {
    let shell = Shell::default();
    shell.run("gen tsp --size 60 --count 1 > cities");
    let best = number(&shell.records("restart --variant lin-kernighan cities")[0], "cost");
    for (options, key, spent) in [
        ("--max-evals 77777", "evals", 77_777),
        ("--max-evals 77777 --factor 0.9", "evals", 77_777),
        ("--max-evals 77777 --hold 50", "evals", 77_777),
        ("--max-evals 77777 --start-temp 70000 --decrement 1", "evals", 77_777),
        ("--max-steps 3000 --hold 9", "steps", 3000),
        ("--max-steps 3000", "steps", 3000),
    ] {
        let record = &shell.records(&format!("anneal {options} cities"))[0];
        assert!(
            (0.9 * spent as f64..=spent as f64).contains(&number(record, key))
                && number(record, "cost") < 1.08 * best,
            "{best}: {record}"
        );
    }
}

#[test]
fn a_schedule_of_scans_fits_the_default_budget() {
    let record =
        &Shell::default().records("gen tsp --count 1 | anneal --propose best --hold 10")[0];
    // A million evals are 166 scans of 6,000, which makes 17 whole holds.
    assert_eq!(record["evals"], 170 * 6000);
}

#[test]
fn a_trace_is_true_and_changes_nothing() {
    let shell = Shell::default();
    for (cases, program) in [
        ("queens", "anneal"),
        ("queens --size 3000", "hill --variant min-conflicts"),
        ("puzzle", "restart"),
        ("tsp", "anneal"),
        ("tsp", "restart --variant lin-kernighan --max-evals 50000"),
        ("sat", "hill --variant walksat --max-evals 90000"),
    ] {
        let script = format!("gen {cases} --count 3 | {program}");
        for (plain, mut traced) in
            shell.records(&script).into_iter().zip(shell.records(&format!("{script} --trace")))
        {
            let trace = traced.as_object_mut().unwrap().remove("trace").unwrap();
            let trace: Vec<[u64; 2]> = serde_json::from_value(trace).unwrap();
            assert_eq!(traced, plain);
            assert_eq!(
                json!([trace[0], trace[trace.len() - 1][1]]),
                json!([[0, plain["start_cost"]], plain["cost"]])
            );
            assert!(trace.is_sorted_by(|a, b| a[0] < b[0] && a[1] > b[1]), "{trace:?}");
            assert!(
                trace[1..].windows(21).all(|points| points[20][0] >= 10 * points[0][0]),
                "{trace:?}"
            );
        }
    }
    // A run that is stopped at a point of the trace has just that cost, and one eval sooner has not.
    let anneal = "gen queens --size 30 --count 1 | anneal";
    for point in
        &shell.records(&format!("{anneal} --trace --time"))[0]["trace"].as_array().unwrap()[1..]
    {
        let cost = |evals| {
            shell.records(&format!("{anneal} --max-evals {evals}")).remove(0)["cost"].clone()
        };
        let evals = point[0].as_u64().unwrap();
        assert!(
            cost(evals) == point[1] && cost(evals - 1) != point[1] && point[2].is_u64(),
            "{point}"
        );
    }
}

#[test]
fn a_cutoff_ends_each_climb() {
    let shell = Shell::default();
    let script =
        "gen sat --clauses 900 --count 1 | restart --variant walksat --cutoff 7 --restarts 4";
    for (options, expected) in
        [("", json!(["stuck", 35, 4])), ("--max-steps 14", json!(["budget", 14, 1]))]
    {
        let record = &shell.records(&format!("{script} {options}"))[0];
        assert_eq!(json!([record["outcome"], record["steps"], record["restarts"]]), expected);
    }
    let rate = |program: &str| {
        let script = format!(
            "gen queens --size 6 --count 300 | {program} --variant min-conflicts --max-evals 50000"
        );
        number(&shell.rows(&script, "")[0], "rate")
    };
    assert!(rate("hill") < 0.9 && rate("restart --cutoff 50") == 1.0);
}

#[test]
fn a_hopeless_search_names_the_variant_to_use() {
    let shell = Shell::default();
    refused(&shell, "gen tsp --size 6000 --count 1 | hill", "", 2, "--variant lin-kernighan");
    refused(
        &shell,
        "gen sat --size 200000 --clauses 9 --count 1 | restart",
        "",
        2,
        "--variant probsat",
    );
}
