//! Which plots `report` draws, and the values in them, as they are read off the axes.

mod splits;

use foothill_tests::Shell;
use serde_json::{Value, json};

use crate::number;
use crate::report::{changed, lines};

/// An SVG file, element by element.
struct Plot(Vec<String>);

fn attribute<'a>(element: &'a str, name: &str) -> Option<&'a str> {
    element.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

impl Plot {
    /// The one whose file's name ends with `name`.
    fn of(shell: &Shell, name: &str) -> Self {
        Self(shell.run(&format!("cat plots/*{name}.svg")).split('<').map(String::from).collect())
    }

    fn text(&self) -> String {
        let texts =
            self.0.iter().filter_map(|element| element.strip_prefix("text")?.split_once('>'));
        texts.map(|(_, text)| text).collect::<Vec<_>>().join(" ")
    }

    /// Turns pixels along the axis `x` or `y` into values, by its last two labelled ticks.
    fn ruler(&self, axis: &str) -> impl Fn(f64) -> f64 {
        let tick = |pair: &[String]| {
            let ends = ["1", "2"].map(|end| attribute(&pair[0], &format!("{axis}{end}")));
            let label = pair[1].split_once('>')?.1.replace(',', "").replace('%', "e-2");
            Some((ends[0].filter(|_| ends[0] == ends[1])?.parse().ok()?, label.parse().ok()?))
        };
        let ticks: Vec<(f64, f64)> = self.0.windows(2).filter_map(tick).collect();
        let [.., (a, at_a), (b, at_b)] = ticks[..] else { panic!("no ticks on {axis}") };
        let is_title = |text: &&String| text.contains("rotate") == (axis == "y");
        let is_log = self.0.iter().filter(is_title).any(|text| text.ends_with("(log scale)"));
        move |pixel| match (pixel - a) / (b - a) {
            share if is_log => at_a * (at_b / at_a).powf(share),
            share => at_a + (at_b - at_a) * share,
        }
    }

    /// The corners of each shape of the plot itself that has all of `marks`.
    fn shapes(&self, marks: &[&str]) -> Vec<Vec<[f64; 2]>> {
        let (x, y) = (self.ruler("x"), self.ruler("y"));
        let corners = |path: &str| {
            let numbers =
                path.split([' ', ',', 'M', 'L', 'Z']).filter_map(|word| word.parse().ok());
            numbers.collect::<Vec<f64>>().chunks(2).map(|at| [x(at[0]), y(at[1])]).collect()
        };
        let inner = self.0.iter().take_while(|element| *element != "/svg>");
        inner
            .filter(|it| marks.iter().all(|mark| it.contains(mark)))
            .filter_map(|it| attribute(it, "d"))
            .map(corners)
            .collect()
    }

    fn lines(&self) -> Vec<Vec<[f64; 2]>> {
        self.shapes(&["stroke-dasharray"])
    }

    /// The line that the legend calls `name`.
    fn line(&self, name: &str) -> Vec<[f64; 2]> {
        let entry =
            self.0.iter().rposition(|text| text.ends_with(&format!(">{name}"))).expect(name);
        let colour = attribute(&self.0[entry - 2], "fill").expect("a marker");
        self.shapes(&[colour, "stroke-dasharray"]).remove(0)
    }

    fn bands(&self) -> Vec<Vec<[f64; 2]>> {
        self.shapes(&["opacity"])
    }
}

#[track_caller]
fn assert_points(found: &[[f64; 2]], expected: &[[f64; 2]]) {
    let is_close = |axis: usize| {
        let most = expected.iter().map(|point| point[axis].abs()).fold(0.0, f64::max);
        let slack = |value: f64| if value == 0.0 { most * 1e-3 } else { value.abs() * 5e-3 };
        found.iter().zip(expected).all(|(a, b)| (a[axis] - b[axis]).abs() <= slack(b[axis]))
    };
    assert!(found.len() == expected.len() && is_close(0) && is_close(1), "{found:?} {expected:?}");
}

fn draw(shell: &Shell, records: impl IntoIterator<Item = Value>) {
    assert_eq!(shell.feed("report --plots plots", lines(records)).status, 0);
}

#[test]
fn each_question_gets_its_plot() {
    let script = "gen queens --count 300 > queens
        (for k in 0 1 5; do restart --restarts $k queens; hill --sideways $k queens; done; gen puzzle --size 4 --count 30 | anneal --path) |
        report --plots plots --show 2 > /dev/null
        LC_ALL=C ls plots";
    insta::assert_snapshot!(Shell::default().run(script));
}

#[test]
fn a_sweep_has_every_row_though_the_default_end_moves_with_it() {
    let (shell, starts) = (Shell::default(), [0.05, 0.1, 0.15, 0.2, 0.4, 0.8]);
    let script = starts.map(|start| format!("anneal --start-temp {start} cases;")).concat();
    let rows = shell.rows(
        &format!("gen queens --count 200 > cases; {script} anneal --hold 7 cases"),
        "--plots plots",
    );
    let points = |key| {
        starts.map(|start| {
            let is_it = |row: &&Value| {
                row["algorithm"].to_string().contains(&format!("start-temp {start} "))
            };
            [start, number(rows.iter().find(is_it).unwrap(), key)]
        })
    };
    let plot = Plot::of(&shell, "search-cost-against-start-temp");
    assert_points(&plot.lines()[0], &points("evals_per_solution"));
    assert_points(&plot.bands()[0][..6], &points("evals_per_solution_high"));
    assert_points(&Plot::of(&shell, "solved-against-start-temp").lines()[0], &points("rate"));
    let text = plot.text();
    assert!(text.contains("Changing with it: --end-temp") && text.contains("--hold 7."), "{text}");
}

#[test]
fn a_sweep_is_against_the_option_that_was_typed() {
    let script = "gen queens --count 50 > cases
        for factor in 0.1 0.2 0.3; do anneal --factor $factor cases; done | report --plots plots > /dev/null
        ls plots";
    let plots = Shell::default().run(script);
    assert!(plots.contains("against-factor") && !plots.contains("against-end-temp"), "{plots}");
}

#[test]
fn a_band_is_whole_and_in_view_and_a_budget_looks_flat() {
    let shell = Shell::default();
    let record = |k: u64, run: u64| {
        let value = if k == 2 || run > 1 { 75 } else { 40 };
        json!({
            "problem": "p", "maximise": true, "algorithm": format!("a --k {k}"), "case": 1, "run": run,
            "cost": value, "evals": 5000 - 10 * k,
        })
    };
    draw(&shell, (1..=3).flat_map(|k| (1..=10).map(move |run| record(k, run))));
    let bands = Plot::of(&shell, "value-against-k").bands();
    assert_points(&bands[0][..3], &[[1.0, 75.0], [2.0, 75.0], [3.0, 75.0]]);
    assert_points(&bands[0][4..5], &[[2.0, 75.0]]);
    assert!(Plot::of(&shell, "excess-against-k").text().contains(" 20% "));
    assert!(Plot::of(&shell, "search-cost-against-k").text().contains(" 0 1,000 "));
}

#[test]
fn options_that_move_together_make_a_sweep_even_of_tiny_values() {
    for values in [[1e-14, 1e-12, 1e-3], [1e-12, 2e-12, 5e-12]] {
        let shell = Shell::default();
        let points = [0, 1, 2].map(|n| [values[n], n as f64 + 1.0]);
        draw(&shell, points.map(|[t, evals]| {
            let algorithm = format!("a --from {t:e} --to {t:e}");
            json!({"problem": "queens-8", "algorithm": algorithm, "case": 1, "cost": 0, "evals": evals})
        }));
        assert_points(&Plot::of(&shell, "search-cost-against-from").lines()[0], &points);
    }
}

#[test]
fn ticks_of_nine_digits_are_written_short() {
    let shell = Shell::default();
    draw(&shell, [1, 2, 3].map(|k| {
        let (algorithm, evals) = (format!("a --k {k}"), k * 60_000_000);
        json!({"problem": "queens-8", "algorithm": algorithm, "case": 1, "cost": 0, "evals": evals})
    }));
    let text = Plot::of(&shell, "search-cost-against-k").text();
    assert!(text.contains(" 1e8 1.5e8 "), "{text}");
}

#[test]
fn a_grid_gets_a_line_for_each_value_of_the_other_option_in_numeric_order() {
    let shell = Shell::default();
    draw(
        &shell,
        [0.9, 0.85, 0.999].into_iter().flat_map(|factor| {
            [1, 2].map(|hold| json!({
            "problem": "queens-8", "algorithm": format!("a --hold {hold} --factor {factor}"),
            "case": 1, "cost": 0, "evals": (1000.0 * factor) as u64 * hold,
        }))
        }),
    );
    let plot = Plot::of(&shell, "search-cost-against-hold");
    assert!(plot.text().contains("a --factor 0.85 a --factor 0.9 a --factor 0.999"));
    assert_points(&plot.line("a --factor 0.9"), &[[1.0, 900.0], [2.0, 1800.0]]);
}

#[test]
fn an_algorithm_is_followed_across_sizes_whatever_their_defaults() {
    let shell = Shell::default();
    let script = "for n in 8 16 32; do gen queens --size $n --count 20 > cases
        anneal --start-temp 0.15 cases; anneal cases; done";
    let rows = shell.rows(script, "--by size --plots plots");
    let plot = Plot::of(&shell, "queens-search-cost-against-size");
    assert_eq!(plot.lines().len(), 2);
    for (name, is_given) in [("anneal --start-temp 0.15", true), ("anneal", false)] {
        let rows = rows
            .iter()
            .filter(|row| row["algorithm"].to_string().contains("start-temp 0.15") == is_given);
        let points: Vec<_> =
            rows.map(|row| ["size", "evals_per_solution"].map(|key| number(row, key))).collect();
        assert_points(&plot.line(name), &points);
    }
}

#[test]
fn traces_give_the_median_and_quartiles_and_final_costs_their_spread() {
    let shell = Shell::default();
    draw(&shell, (1..=5).map(|run| json!({
        "problem": "p", "algorithm": "a", "case": 1, "run": run, "best_known": 100, "evals": 1000,
        "cost": 100 + 10 * run, "trace": [[0, 400], [10, 300 + run], [100 * run, 100 + 10 * run]],
    })));
    let plot = Plot::of(&shell, "excess-against-evals");
    let (median, band) = (&plot.lines()[0], &plot.bands()[0]);
    let last = median.len() - 1;
    assert_points(&[median[0], median[last]], &[[10.0, 2.03], [1000.0, 0.3]]);
    assert_points(&band[last..last + 2], &[[1000.0, 0.4], [1000.0, 0.2]]);
    let fall = median.iter().find(|point| point[1] < 1.0).unwrap()[0];
    assert!((300.0..320.0).contains(&fall), "the third run improves at 300, not {fall}");
    let stairs = [1.0, 2.0, 3.0, 4.0, 5.0]
        .map(|run| [run - 1.0, run].map(|runs| [100.0 + 10.0 * run, runs / 5.0]));
    assert_points(&Plot::of(&shell, "spread-of-final-costs").lines()[0], stairs.as_flattened());
}

#[test]
fn plots_by_fewest_moves_have_the_figures_of_the_table_and_name_their_cases() {
    let shell = Shell::default();
    let rows = shell.rows(
        "gen puzzle --depth 2..9 --count 80 | hill --label by-depth",
        "--by optimal --plots plots",
    );
    let points: Vec<_> =
        rows.iter().map(|row| ["optimal", "rate"].map(|key| number(row, key))).collect();
    let plot = Plot::of(&shell, "share-solved-against-fewest-moves");
    assert_points(&plot.lines()[0], &points);
    assert!(plot.text().contains("by-depth"));
}

#[test]
fn a_path_that_ends_before_its_run_says_so() {
    let shell = Shell::default();
    let record = &shell.records("echo 123456078 | hill --path --max-steps 1")[0];
    shell.feed("report --show 1 --plots plots", changed(record, json!({"steps": 97})));
    let plot = Plot::of(&shell, "cost-along-the-path");
    assert!(plot.text().contains(" 100 ") && plot.text().contains("1 of 97"), "{}", plot.text());
}

#[test]
fn a_tour_is_drawn_to_scale_in_the_order_of_its_cities() {
    let shell = Shell::default();
    shell.run(
        "printf '0 0\\n4 2\\n4 0\\n0 2\\n' > points
        hill --problem tsp --start ordered --max-evals 0 points | report --show 1 --instances points --plots plots",
    );
    let plot = Plot::of(&shell, "tours");
    let corners = plot.0.iter().find_map(|element| attribute(element, "points"));
    assert_eq!(corners, Some("0.0 177.0 236.0 59.0 236.0 177.0 0.0 59.0"));
}

#[test]
fn the_plot_that_answers_the_question_comes_first() {
    let shell = Shell::default();
    for (script, options, first) in [
        ("gen queens --count 99 | hill", "", "evals spent"),
        ("gen queens --count 99 | hill", "--by optimal", "fewest moves"),
        ("for k in 1 2; do gen queens --count 99 | restart --restarts $k; done", "", "--restarts"),
        ("for n in 5 6 7; do gen queens --count 99 --size $n | hill; done", "", "size"),
    ] {
        let page = shell.run(&format!("{script} | report --format html {options}"));
        let (_, rest) = page.split_once(" against ").unwrap();
        assert!(rest.starts_with(first), "{script} {options}");
    }
}

#[test]
fn nothing_is_drawn_of_solutions_when_there_are_none() {
    let script =
        "gen puzzle --size 4 --count 20 | hill | report --plots plots > /dev/null; ls plots";
    assert_eq!(Shell::default().run(script), "");
}

#[test]
fn a_legend_follows_the_table_and_never_repeats_a_style() {
    let shell = Shell::default();
    // Earlier tables use up so many styles that those of the last one wrap round.
    let earlier = (0..30).map(|n| ("queens-4", n));
    draw(&shell, earlier.chain([28, 1, 0, 29].map(|n| ("queens-5", n))).map(|(problem, n)| {
        json!({"problem": problem, "algorithm": format!("a{n}"), "case": 1, "cost": 0, "evals": 99 - n})
    }));
    let plot = Plot::of(&shell, "queens-5-share-solved-against-evals-spent");
    assert!(plot.text().ends_with("a29 a28 a1 a0"));
    let samples = plot.0.iter().filter(|element| attribute(element, "d") == Some("M0 0h30"));
    assert_eq!(samples.collect::<std::collections::HashSet<_>>().len(), 4);
}

#[test]
fn an_algorithm_keeps_its_colour_though_its_defaults_differ() {
    let page = Shell::default().run("(gen puzzle --count 9 | anneal; gen queens --count 9 | hill; gen queens --count 9 | anneal) | report --format html");
    let swatches = |name: &str| {
        page.match_indices(&format!("\"></i>{name}<"))
            .map(|(at, _)| &page[at - 7..at])
            .collect::<Vec<_>>()
    };
    assert_eq!((swatches("anneal"), swatches("hill")), (vec!["#0072b2"; 2], vec!["#d55e00"]));
}

#[test]
fn the_page_stays_under_a_megabyte() {
    let shell = Shell::default();
    let record = &shell.records("echo 1 1 1 1 | restart")[0];
    let records: String = (0..6000)
        .map(|n| changed(record, json!({"problem": format!("p{}", n % 60), "algorithm": format!("a --b {}", n % 7), "input": n.to_string(), "case": n})))
        .collect();
    let page = shell.feed("report --format html --by input", records).stdout;
    assert!(
        (500_000..1_000_000).contains(&page.len()) && page.contains("left out"),
        "{} bytes",
        page.len()
    );
}
