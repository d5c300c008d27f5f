//! Plots that follow `--by`, and those of values that are maximised.

use std::collections::HashSet;

use foothill_tests::Shell;
use serde_json::json;

use super::{Plot, assert_points, draw};
use crate::report::lines;

#[test]
fn numbers_in_labels_make_an_axis() {
    for form in ["N", "ratio-N"] {
        let (shell, points) = (Shell::default(), [[3.5, 10.0], [4.25, 90.0], [10.0, 40.0]]);
        let records = points.map(|[ratio, evals]| {
            let input = form.replace('N', &ratio.to_string());
            json!({"problem": "sat", "algorithm": "a", "input": input, "case": 1, "cost": 0, "evals": evals})
        });
        shell.feed("report --by input --plots plots", lines(records));
        assert_points(&Plot::of(&shell, "search-cost-against-input").lines()[0], &points);
    }
}

#[test]
fn unrelated_instances_are_plotted_by_name_and_not_by_size() {
    let shell = Shell::default();
    shell.run(
        "for n in 6 7 9; do gen tsp --size $n --count 1 > t$n.tsp; done; hill t*.tsp > records",
    );
    let plots = |options| {
        shell
            .run(&format!("rm -rf plots; report --plots plots {options} records > table; ls plots"))
    };
    assert!(!plots("").contains("against-size") && plots("--by size").contains("against-size"));
    plots("--by instance");
    assert!(
        Plot::of(&shell, "search-cost-against-instance").text().contains("t6.tsp t7.tsp t9.tsp")
    );
}

#[test]
fn values_are_plotted_as_they_are_at_each_size() {
    let shell = Shell::default();
    draw(&shell, [20, 40, 80].map(|size| json!({
        "problem": "peaks", "maximise": true, "algorithm": "a", "size": size, "instance": size, "case": 1,
        "cost": 2 * size, "evals": 1000, "trace": [[0, 1], [10, 5], [100, 2 * size]],
    })));
    let line = &Plot::of(&shell, "size-40-value-against-evals").lines()[0];
    assert_points(&[line[0], line[line.len() - 1]], &[[10.0, 5.0], [1000.0, 80.0]]);
    let by_size = [[20.0, 40.0], [40.0, 80.0], [80.0, 160.0]];
    assert_points(&Plot::of(&shell, "value-against-size").lines()[0], &by_size);
}

#[test]
fn a_sweep_passes_through_a_value_that_was_fitted() {
    let shell = Shell::default();
    let rows =
        [("a --population 10", "", 3), ("a", "--population 20", 5), ("a --population 40", "", 4)];
    draw(&shell, rows.map(|(algorithm, settings, value)| json!({
        "problem": "peaks", "maximise": true, "algorithm": algorithm, "settings": settings, "case": 1, "cost": value,
    })));
    let points = [[10.0, 3.0], [20.0, 5.0], [40.0, 4.0]];
    assert_points(&Plot::of(&shell, "value-against-population").lines()[0], &points);
}

#[test]
fn a_few_instances_of_ones_own_problem_are_seen_one_by_one() {
    let shell = Shell::default();
    let records = [(10, 20), (10, 40), (30, 20), (30, 40)].map(|(population, size)| json!({
        "problem": "peaks", "maximise": true, "algorithm": format!("a --population {population}"),
        "size": size, "case": 1, "cost": size + population,
    }));
    let table = shell.feed("report --plots plots | tr -s ' '", lines(records)).stdout;
    assert!(table.contains("#1 (size 20) 20 50 50 30\n#1 (size 40) 40 70 70 50"), "{table}");
    let plot = Plot::of(&shell, "value-against-population");
    assert_points(&plot.line("a, size 40"), &[[10.0, 50.0], [30.0, 70.0]]);
}

#[test]
fn the_share_solved_is_plotted_against_time() {
    let shell = Shell::default();
    draw(&shell, [(1, 0), (2, 0), (3, 0), (4, 1)].map(|(case, cost)| {
        json!({"problem": "sat", "algorithm": "a", "case": case, "cost": cost, "ns": 1000 * case})
    }));
    let text = Plot::of(&shell, "share-solved-against-time-spent").text();
    assert!(text.contains("1 µs") && text.contains("80%") && !text.contains("100%"), "{text}");
}

#[test]
fn an_open_route_is_drawn_open_with_the_names_of_its_stops() {
    let shell = Shell::default();
    shell.run(
        "printf 'name,x,y\\nDepot,0,0\\nMill,400,0\\n<Farm>,400,200\\n' > stops
        hill --route from-first stops | report --show 1 --instances stops --plots plots",
    );
    let plot = Plot::of(&shell, "tours");
    let has = |shape| plot.0.iter().any(|element| element.starts_with(shape));
    assert!(has("polyline") && !has("polygon"));
    assert!(plot.text().contains("Depot Mill &lt;Farm&gt;"), "{}", plot.text());
}

#[test]
fn the_page_has_its_tables_first_with_a_swatch_for_each_row_and_its_drawings_last() {
    let script =
        "for k in {1..40}; do echo 1111 | hill --sideways $k; done | report --format html --show 1";
    let page = Shell::default().run(script);
    let swatches: HashSet<_> = page.split("<i style=").skip(1).map(|rest| &rest[..20]).collect();
    assert_eq!(swatches.len(), 40);
    assert!(
        page.rfind("</table>") < page.find("<svg") && page.rfind(" against ") < page.find("Orange")
    );
}
