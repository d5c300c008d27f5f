//! Open routes, one-way distances and crowded stops, and the answers that come of them.

use foothill_core::random::below;
use foothill_core::tsp::{Neighbourhood, Reading, Route, Tsp};
use foothill_core::{Seed, case_stream, check};
use foothill_tests::Shell;

use super::{rounded, scattered, tsplib};
use crate::{number, refused};

const ROUTES: [Route; 4] = [Route::Round, Route::FromFirst, Route::FirstToLast, Route::Open];
const ITERATED: &str = "restart --variant lin-kernighan";

/// Ways that are up to a fifth longer than straight lines, and not the same in both directions.
fn roads(points: &[[f64; 2]]) -> (String, Vec<Vec<i64>>) {
    let way =
        |a: [f64; 2], b: [f64; 2]| rounded(a, b) * (100 + (a[0] + 7.0 * b[1]) as i64 % 20) / 100;
    one_way(points.iter().map(|&a| points.iter().map(|&b| way(a, b)).collect()).collect())
}

fn one_way(ways: Vec<Vec<i64>>) -> (String, Vec<Vec<i64>>) {
    let numbers: String = ways.iter().flatten().map(|length| format!("{length} ")).collect();
    (super::matrix("FULL_MATRIX", ways.len(), &numbers).replace("TSP", "ATSP"), ways)
}

/// Files of each kind of distance, with their distances.
fn instances(size: usize) -> [(String, Vec<Vec<i64>>); 4] {
    let of_points = |points: &[[f64; 2]]| {
        let row = |&a: &[f64; 2]| points.iter().map(|&b| rounded(a, b)).collect();
        (tsplib("EUC_2D", points), points.iter().map(row).collect())
    };
    let (rng, points) = (&mut case_stream(Seed::MIN, size as u64), scattered(size, 1000));
    let row = |a| (0..size).map(|b| i64::from(a != b) * below(rng, 99) as i64).collect();
    let crowded: Vec<_> = (0..size).map(|n| points[n % size.div_ceil(4)]).collect();
    [
        of_points(&crowded),
        of_points(&points),
        roads(&crowded),
        one_way((0..size).map(row).collect()),
    ]
}

/// Tries every order of the stops that are left.
fn shortest(ways: &[Vec<i64>], route: Route, stops: &mut Vec<usize>) -> Option<i64> {
    if stops.len() == ways.len() {
        let (first, last) = (stops[0], stops[stops.len() - 1]);
        let fits = (first == 0 || route == Route::Open)
            && (last + 1 == stops.len() || route != Route::FirstToLast);
        let back = if route == Route::Round { ways[last][first] } else { 0 };
        return fits.then(|| back + stops.windows(2).map(|way| ways[way[0]][way[1]]).sum::<i64>());
    }
    let go_on = |next| {
        (!stops.contains(&next)).then(|| stops.push(next))?;
        (shortest(ways, route, stops), stops.pop()).0
    };
    (0..ways.len()).filter_map(go_on).min()
}

#[test]
fn every_route_is_as_short_as_brute_force_finds() {
    let shell = Shell::default();
    let all: Vec<_> = (1..=8).flat_map(instances).collect();
    std::fs::write(shell.file("stops"), all.iter().map(|(text, _)| &**text).collect::<String>())
        .unwrap();
    for route in ROUTES {
        let least: Vec<_> =
            all.iter().map(|(_, ways)| shortest(ways, route, &mut Vec::new())).collect();
        for search in [ITERATED, "anneal", "restart", "restart --from best"] {
            let script =
                format!("{search} --route {route} --max-evals 30000 --path stops | tee found");
            let costs: Vec<_> =
                shell.records(&script).iter().map(|record| record["cost"].as_i64()).collect();
            assert_eq!(costs, least, "{script}");
            shell.run("report --verify --instances stops found");
        }
    }
}

#[test]
fn every_move_of_a_route_changes_it_by_its_delta() {
    for (text, _) in [3, 4, 5, 9, 24].into_iter().flat_map(instances) {
        for route in ROUTES {
            let reading = Reading { route: Some(route), ..Reading::default() };
            let tsp = Tsp::read_as(text.as_bytes(), "file", reading).unwrap().remove(0);
            for moves in [Neighbourhood::Near, Neighbourhood::TwoOpt] {
                let checked = check(&tsp.clone().with_neighbourhood(moves));
                checked.unwrap_or_else(|error| panic!("{route}, {moves}: {error}\n{text}"));
            }
        }
    }
}

#[test]
fn stops_at_one_address_cost_nothing() {
    let shell = Shell::default();
    let sites = scattered(50, 10_000);
    let copy = |n: usize, apart: f64| sites[n % 50].map(|x| x + apart * (n / 50 % 3) as f64);
    let kinds = [|points: &[_]| tsplib("EUC_2D", points), |points: &[_]| roads(points).0];
    let cost = |program: &str, text: String| {
        std::fs::write(shell.file("stops"), text).unwrap();
        number(&shell.records(&format!("{program} stops"))[0], "cost")
    };
    for (kind, apart) in [(kinds[0], 0.0), (kinds[0], 1.0), (kinds[1], 0.0)] {
        let alone = cost(&format!("{ITERATED} --max-evals 100000"), kind(&sites));
        for (program, most) in
            [("hill", 1.15), ("hill --variant lin-kernighan", 1.1), (ITERATED, 1.005)]
        {
            let found = cost(program, kind(&(0..400).map(|n| copy(n, apart)).collect::<Vec<_>>()));
            assert!(found <= most * alone, "{program}, {apart} apart: {found} against {alone}");
        }
    }
}

#[test]
fn many_stops_at_each_address_are_visited_together() {
    let (shell, sites) = (Shell::default(), scattered(60, 10_000));
    let costs = |command: &str, copies: usize| {
        let done = shell.feed(command, tsplib("EUC_2D", &sites.repeat(copies)));
        let cost = |line| number(&serde_json::from_str(line).unwrap(), "cost");
        done.stdout.lines().map(cost).reduce(f64::max).unwrap()
    };
    let greedy = "anneal --start greedy --max-evals 0";
    assert!(costs(greedy, 40) <= 1.05 * costs(greedy, 1));
    let climb = "hill --variant lin-kernighan --runs 3";
    assert!(costs(climb, 40) <= 1.05 * costs(climb, 1));
}

#[test]
fn long_paths_on_routes_replay() {
    let shell = Shell::default();
    std::fs::write(shell.file("stops"), instances(60).map(|(text, _)| text).concat()).unwrap();
    for route in ROUTES {
        let searches = format!("'{ITERATED}' anneal hill 'hill --variant tabu --start greedy'");
        let script = format!(
            "for p in {searches}; do $p --route {route} --path --max-evals 40000 stops; done"
        );
        let done = shell.feed(&format!("{script} | report --verify --instances stops"), "");
        assert!(done.status == 0 && done.stderr.contains("replayed 16"), "{route}: {done:?}");
    }
}

#[test]
fn an_answer_is_in_the_files_own_terms() {
    let shell = Shell::default();
    let answer = |text: &[u8], options: &str| {
        std::fs::write(shell.file("stops"), text).unwrap();
        shell.run(&format!(
            "anneal --problem tsp {options} stops | report --best --instances stops > best"
        ));
        std::fs::read(shell.file("best")).unwrap()
    };
    assert_eq!(
        answer(
            b"Town;e;n;x\r\nA;0;0;9\r\nK\xf6ln;9;0;1\r\n\r\n\"B;\nb\";5;0;4\r\n",
            "--route from-first --columns e,n"
        ),
        b"Town;e;n;x\nA;0;0;9\n\"B;\nb\";5;0;4\nK\xf6ln;9;0;1\n"
    );
    assert_eq!(answer(b"A,B,C\n0,9,1\n1,0,9\n9,1,0\n", ""), b"A\nC\nB\n");
    assert_eq!(answer(b"0,9,5\n2,0,9\n9,1,0\n", "--route open"), b"3\n2\n1\n");

    let nodes = tsplib("EUC_2D", &[[0.0, 0.0], [9.0, 0.0], [5.0, 0.0]]).replace("\n2 ", "\n70 ");
    let tour = answer(nodes.as_bytes(), "--route from-first");
    assert_eq!(tour, b"TYPE : TOUR\nDIMENSION : 3\nTOUR_SECTION\n1\n3\n70\n-1\nEOF\n");
    let again = "hill --route from-first --start-from - stops";
    assert_eq!(shell.records(&format!("{again} < best"))[0]["start"], serde_json::json!([1, 3, 2]));
    for (cities, says) in [
        ("1 3 2", "`2` is not a city"),
        ("3 1 70", "starts at stop 3"),
        ("1 3 70 1", "its first city again"),
    ] {
        refused(&shell, again, format!("TOUR_SECTION\n{cities} -1\n"), 1, says);
    }
}
