//! The travelling salesman: its files, its moves, and its searches against exact answers.

mod routes;
mod tables;

use std::collections::BTreeSet;

use foothill_core::random::below;
use foothill_core::search::{LinKernighan, Tour};
use foothill_core::tsp::{Neighbourhood, Tsp};
use foothill_core::{Problem, Run, Seed, case_stream, check, search_stream};
use foothill_tests::Shell;
use serde_json::json;

use crate::{near, number, survives_any_bytes};

fn tsplib(kind: &str, points: &[[f64; 2]]) -> String {
    let lines: String = (1..).zip(points).map(|(n, [x, y])| format!("{n} {x} {y}\n")).collect();
    let size = points.len();
    format!(
        "NAME: t\nTYPE: TSP\nDIMENSION: {size}\nEDGE_WEIGHT_TYPE: {kind}\nNODE_COORD_SECTION\n{lines}EOF\n"
    )
}

fn matrix(format: &str, size: usize, numbers: &str) -> String {
    let header = format!("TYPE: TSP\nDIMENSION: {size}\nEDGE_WEIGHT_TYPE: EXPLICIT");
    format!("{header}\nEDGE_WEIGHT_FORMAT: {format}\nEDGE_WEIGHT_SECTION\n{numbers}\nEOF\n")
}

fn read(text: &str) -> Tsp {
    Tsp::read(text.as_bytes(), "file").unwrap().remove(0)
}

fn scattered(size: usize, side: u64) -> Vec<[f64; 2]> {
    let rng = &mut case_stream(Seed::MIN, size as u64);
    (0..size).map(|_| [(); 2].map(|()| below(rng, side) as f64)).collect()
}

fn edges(tour: &[u32]) -> BTreeSet<[u32; 2]> {
    tour.iter().zip(tour.iter().cycle().skip(1)).map(|(&a, &b)| [a.min(b), a.max(b)]).collect()
}

fn rounded([ax, ay]: [f64; 2], [bx, by]: [f64; 2]) -> i64 {
    (ax - bx).hypot(ay - by).round() as i64
}

/// Held and Karp's dynamic programme.
fn shortest(points: &[[f64; 2]]) -> i64 {
    let (size, all) = (points.len(), (1 << points.len()) - 1);
    let mut least = vec![vec![i64::MAX / 2; size]; all + 1];
    least[1][0] = 0;
    for (seen, last) in (1..all).flat_map(|seen| (0..size).map(move |last| (seen, last))) {
        for next in (0..size).filter(|next| seen >> next & 1 == 0) {
            let length = least[seen][last] + rounded(points[last], points[next]);
            least[seen | 1 << next][next] = least[seen | 1 << next][next].min(length);
        }
    }
    (0..size).map(|last| least[all][last] + rounded(points[last], points[0])).min().unwrap()
}

#[test]
fn each_kind_of_distance_is_exact() {
    for (kind, a, b, expected) in [
        ("EUC_2D", [0.0, 0.0], [1.5, 2.0], 3),
        ("EUC_2D", [0.0, 0.0], [1.0, 1.0], 1),
        ("CEIL_2D", [0.0, 0.0], [1.0, 1.0], 2),
        ("CEIL_2D", [0.0, 0.0], [3.0, 4.0], 5),
        ("ATT", [0.0, 0.0], [10.0, 0.0], 4),
        ("ATT", [0.0, 0.0], [30.0, 10.0], 10),
        // A degree is 111.32 km, and 1 is added. Minutes follow the point, also below 0.
        ("GEO", [0.0, 0.0], [0.0, 90.0], 10_020),
        ("GEO", [-0.45, 5.0], [0.45, 5.0], 167),
        ("GEO", [10.59, 5.0], [11.0, 5.0], 2),
    ] {
        assert_eq!(read(&tsplib(kind, &[a, b])).distance(1, 2), expected, "{kind} {a:?} {b:?}");
    }
}

#[test]
fn every_layout_of_a_matrix_is_the_same_instance() {
    let full = read(&matrix("FULL_MATRIX", 4, "9999 1 2 3\n1 9999 4 5\n2 4 9999 6\n3 5 6 9999"));
    assert_eq!([(1, 3), (4, 2), (3, 4)].map(|(a, b)| full.distance(a, b)), [2, 5, 6]);
    for (formats, numbers) in [
        (["UPPER_ROW", "LOWER_COL"], "1 2 3 4\n5 6"),
        (["LOWER_ROW", "UPPER_COL"], "1 2 4 3 5 6"),
        (["UPPER_DIAG_ROW", "LOWER_DIAG_COL"], "0 1 2 3 0 4 5 0 6 0"),
        (["LOWER_DIAG_ROW", "UPPER_DIAG_COL"], "0\n1 0\n2 4 0\n3 5 6 0"),
    ] {
        for format in formats {
            assert_eq!(
                read(&matrix(format, 4, numbers)).fingerprint(),
                full.fingerprint(),
                "{format}"
            );
        }
    }
}

#[test]
fn only_the_content_makes_an_instance() {
    let clean = tsplib("EUC_2D", &[[0.0, 0.0], [3.0, 0.0], [3.0, 4.0]]);
    for text in [
        clean.replace("NAME: t", "NAME : other\nCOMMENT : EOF 3"),
        clean.replace("TSP", "TSP (mine)").replace('\n', " \r\n").replace("EOF", ""),
        "\u{feff}".to_owned() + &clean.replace(" 3 ", "\t3.00e+00\t").replace("1 0 0", "1 -0 0"),
        clean.to_lowercase(),
        clean.replace("EOF", "COMMENT: late\nEOF\nName: Ann\nThe best tour is\n1 2 3"),
    ] {
        assert_eq!(read(&text).fingerprint(), read(&clean).fingerprint(), "{text}");
    }
    assert_ne!(read(&clean.replace("EUC", "CEIL")).fingerprint(), read(&clean).fingerprint());
    let joined = clean.replace("EOF\n", "") + clean.trim_end() + &clean + "EOF\n";
    assert_eq!(Tsp::read(joined.as_bytes(), "file").unwrap().len(), 3);
}

#[test]
fn true_distances_are_good_to_six_digits_at_any_scale() {
    let shell = Shell::default();
    let cost = |text: &str| {
        std::fs::write(shell.file("points"), text).unwrap();
        shell.records("hill --problem tsp --start ordered --max-evals 0 points").remove(0)
    };
    for radius in [1e-9, 0.4, 7e11] {
        let corner = |n| (f64::from(n) * std::f64::consts::TAU / 500.0).sin_cos();
        let text: String =
            (0..500).map(corner).map(|(x, y)| format!("{} {}\n", x * radius, y * radius)).collect();
        let perimeter = 1000.0 * radius * (std::f64::consts::PI / 500.0).sin();
        near(&cost(&text), "cost", perimeter, 1e-6 * perimeter);
    }
    // Along the equator across the date line, to the pole, and back: 200 degrees in all.
    let triangle = cost("city,longitude,latitude\nA,170,0\nB,-170,0\nC,0,90\n");
    near(&triangle, "cost", 200_f64.to_radians() * 6371.0088, 0.01);
    for header in ["Latitude (deg),Longitude (deg)", "# lat,lon"] {
        let there_and_back = cost(&format!("{header}\n0,179.999\n0,-179.999\n"));
        near(&there_and_back, "cost", 0.004_f64.to_radians() * 6371.0088, 1e-6);
    }
}

#[test]
fn each_mistake_in_a_file_is_named_with_its_line() {
    let good = tsplib("EUC_2D", &[[0.0, 0.0], [3.0, 0.0], [3.0, 4.0]]);
    let changed = [
        ("TSP", "CVRP"),
        ("EUC_2D", "EUC_3D"),
        (": 3", ": 4"),
        (": 3", ": 2"),
        (": 3", ": 1000000"),
        (": 3", ": 99999999999"),
        (": 3", ": 3\nDIMENSION: 4"),
        ("DIMENSION: 3\n", ""),
        ("EDGE_WEIGHT_TYPE: EUC_2D\n", ""),
        ("3 3 4", "3 3 nan"),
        ("3 3 4", "3 3 1e300"),
        ("3 3 4", "2 3 4"),
        ("NODE_COORD", "FIXED_EDGES"),
    ]
    .map(|(old, new)| (format!("{old:?} as {new:?}"), good.replace(old, new)));
    let whole = [
        matrix("FULL_MATRIX", 2, "0 1\n2 0"),
        matrix("UPPER_ROW", 3, "1 2"),
        matrix("UPPER_ROW", 3, "1 2 far"),
        tsplib("EUC_2D", &[[0.1, 0.2], [0.5, 0.9], [0.7, 0.3]]),
        matrix("UPPER_ROW", 3, "1 2 1e18"),
        matrix("UPPER_ROW", 20_000, "1"),
        matrix("UPPER_ROW", 20_001, "1"),
        matrix("FUNCTION", 3, "1 2 3"),
    ];
    let others = whole.into_iter().map(|text| (format!("{text:?}"), text));
    let message = |(what, text): (String, String)| {
        format!("{what}\n    {}\n", Tsp::read(text.as_bytes(), "file").unwrap_err())
    };
    insta::assert_snapshot!(changed.into_iter().chain(others).map(message).collect::<String>());
}

#[test]
fn no_bytes_make_the_readers_or_a_search_panic() {
    let samples = [
        &*tsplib("EUC_2D", &scattered(9, 9)),
        &tsplib("GEO", &scattered(5, 90)),
        &matrix("UPPER_ROW", 5, "1 2 3 4 5 6 7 8 9 0"),
        "name,lat,lon\nA,1,2\nB,-90,4\nC,5,6\nD,7,8\n",
        "5\n1 2\n3 4\n5 6\n7 8\n1 2\n",
        ",A,B,C,D\nA,0,1,2,3\nB,4,0,5,6\nC,7,8,0,9\nD,1,2,3,0\n",
        "# x y\n[(1, 2), (3, 4)]\n\"5\" 6 # far\n",
    ];
    survives_any_bytes(&samples, |bytes| {
        for tsp in Tsp::read(bytes, "file")? {
            let start: Vec<_> = (1..=tsp.size() as u32).collect();
            Run::new(tsp).solve(&LinKernighan, &start, search_stream(Seed::MIN, 1, 1))?;
        }
        Ok(())
    });
}

#[test]
fn every_move_changes_the_tour_by_its_delta() {
    for (size, side) in
        [(4, 99), (5, 99), (6, 2), (7, 99), (8, 99), (9, 1), (10, 99), (30, 4), (31, 999)]
    {
        for moves in [Neighbourhood::Near, Neighbourhood::TwoOpt] {
            let points = scattered(size, side);
            let mut tsp = read(&tsplib("EUC_2D", &points)).with_neighbourhood(moves);
            check(&tsp).unwrap();
            tsp.randomize(&mut case_stream(Seed::MIN, 1));
            let length = |[a, b]: [u32; 2]| rounded(points[a as usize - 1], points[b as usize - 1]);
            let mut seen = BTreeSet::new();
            for (mv, delta) in tsp.scan() {
                let mut after = tsp.clone();
                after.apply(mv);
                let after = edges(after.state());
                assert_ne!(after, edges(tsp.state()));
                assert_eq!(after.iter().copied().map(length).sum::<i64>(), tsp.cost() + delta);
                seen.insert(after);
            }
            assert!(moves == Neighbourhood::Near || seen.len() == size * (size - 3) / 2);
        }
    }
}

#[test]
fn the_long_searches_find_the_shortest_of_a_small_tour() {
    let shell = Shell::default();
    for size in [1, 2, 3, 4, 5, 8, 13] {
        let points = scattered(size, 1000);
        std::fs::write(shell.file("cities"), tsplib("EUC_2D", &points)).unwrap();
        let searches = "'anneal' 'anneal --moves 2-opt' 'restart' 'restart --from best' 'restart --variant lin-kernighan'";
        for record in
            shell.records(&format!("for p in {searches}; do $p --max-evals 200000 cities; done"))
        {
            assert_eq!(record["cost"], shortest(&points), "{record}");
        }
    }
}

#[test]
fn restarts_end_where_a_climb_has_nothing_to_look_at() {
    let script = "printf '0 0\\n%.0s' 1 2 3 4 5 | restart --problem tsp --variant lin-kernighan --from random --max-evals 999";
    assert_eq!(Shell::default().records(script)[0]["outcome"], "budget");
}

#[test]
fn a_target_stops_a_run_in_the_users_unit() {
    let shell = Shell::default();
    let square = "printf '0 0\\n.1 .1\\n0 .1\\n.1 0\\n' | anneal --problem tsp --start ordered";
    for (target, outcome, cost) in
        [(0.4, "solved", 0.4), (0.399, "cooled", 0.4), (0.5, "solved", 0.482_842_72)]
    {
        let record = &shell.records(&format!("{square} --target {target}"))[0];
        assert_eq!(
            json!([record["target"], record["outcome"], record["cost"]]),
            json!([target, outcome, cost])
        );
    }
}

/// Lin-Kernighan stands in for the optimum.
#[test]
fn default_annealing_copes_with_awkward_instances() {
    let shell = Shell::default();
    let some = scattered(120, 1000);
    let shifted = |n: usize| [0, 1].map(|axis| 100.0 * some[n % 10][axis] + some[n][axis] / 5.0);
    let large = (0..120)
        .flat_map(|a| (0..a).map(move |b| (a, b)))
        .map(|(a, b)| 1_000_000_000_000 + rounded(some[a], some[b]));
    let large: String = large.map(|length| format!("{length} ")).collect();
    let each = |point: &dyn Fn(usize) -> [f64; 2]| {
        tsplib("EUC_2D", &(0..120).map(point).collect::<Vec<_>>())
    };
    for (name, text, offset) in [
        ("clusters", each(&shifted), 0.0),
        ("rows", each(&|n| [10.0 * (n % 30) as f64, 150.0 * (n / 30) as f64]), 0.0),
        ("repeats", each(&|n| some[n % 20]), 0.0),
        ("large", matrix("LOWER_ROW", 120, &large), 120e12),
    ] {
        std::fs::write(shell.file(name), text).unwrap();
        let costs = |program: &str| {
            let records = shell.records(&format!("{program} {name}"));
            records.iter().map(|record| number(record, "cost") - offset).sum::<f64>()
                / records.len() as f64
        };
        let (annealed, best) =
            (costs("anneal --runs 6"), costs("restart --variant lin-kernighan --max-evals 300000"));
        assert!((0.999..1.025).contains(&(annealed / best)), "{name}: {annealed} against {best}");
    }
}

#[test]
fn lin_kernighan_finds_the_optimum_of_a_grid_from_any_start() {
    let shell = Shell::default();
    let grid: Vec<_> =
        (0..1200).map(|n| [10.0 * f64::from(n % 40), 10.0 * f64::from(n / 40)]).collect();
    std::fs::write(shell.file("grid"), tsplib("EUC_2D", &grid)).unwrap();
    for start in ["random", "ordered", "greedy"] {
        let script = format!("restart --variant lin-kernighan --target 12000 --start {start} grid");
        assert_eq!(shell.rows(&script, "--verify --instances grid")[0]["cost_best"], 12_000.0);
    }
}

#[test]
fn the_greedy_tour_takes_the_shortest_edges() {
    let points = scattered(9, 100_000);
    let mut pairs: Vec<_> = (0..9).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
    pairs.sort_by_key(|&(a, b)| rounded(points[a], points[b]));
    let (mut path_of, mut degree, mut length): (Vec<_>, _, _) = ((0..9).collect(), [0; 9], 0);
    for closing in [false, true] {
        for &(a, b) in &pairs {
            let (one, other) = (path_of[a], path_of[b]);
            if degree[a] < 2 && degree[b] < 2 && (closing || one != other) {
                path_of.iter_mut().filter(|path| **path == one).for_each(|path| *path = other);
                (degree[a], degree[b], length) =
                    (degree[a] + 1, degree[b] + 1, length + rounded(points[a], points[b]));
            }
        }
    }
    let done = Shell::default().feed("hill --start greedy", tsplib("EUC_2D", &points));
    assert!(done.stdout.contains(&format!(r#""start_cost":{length},"#)), "{length}: {done:?}");
}
