//! Testcase files as people save them, and as they break them.

use foothill_core::generate::Generator;
use foothill_core::puzzle::{Goal, Mix, Rules, Shape};
use foothill_core::queens::{Placement, Size};
use foothill_core::random::below;
use foothill_core::testcase::{CaseFile, Hints, Name};
use foothill_core::{Count, Result, Seed, Stream, case_stream};
use foothill_tests::Shell;

use crate::refused;

type Cases = Vec<Vec<u32>>;

fn read(bytes: &[u8]) -> Result<(Name, Cases)> {
    read_with(bytes, &Hints::default())
}

/// With the goal stated, two grids are two cases.
fn read_puzzles(bytes: &[u8]) -> Result<(Name, Cases)> {
    read_with(bytes, &Hints { goal: Some(Goal::BlankLast), ..Hints::default() })
}

fn read_with(bytes: &[u8], hints: &Hints) -> Result<(Name, Cases)> {
    let file = CaseFile::open(bytes, "file", hints)?;
    Ok((file.problem().clone(), file.into_states()?))
}

fn pick<T: Copy>(rng: &mut Stream, choices: &[T]) -> T {
    choices[below(rng, choices.len() as u64) as usize]
}

/// Writes `cases` in a random one of the layouts that the manual lists.
fn dress(problem: &Name, cases: &Cases, rng: &mut Stream) -> Vec<u8> {
    let shape = if let Name::Puzzle(rules) = problem { Some(rules.shape()) } else { None };
    let is_square = shape.is_some_and(|shape| shape.rows() == shape.columns());
    let is_grid = shape.is_some() && (!is_square || pick(rng, &[true, false]));
    let numbered =
        (is_square && !is_grid).then(|| pick(rng, &[None, None, Some(0), Some(1)])).flatten();
    let can_run_together = problem.numbers() <= 9 && numbered.is_none() && !is_grid;
    let separator = pick(
        rng,
        &[" ", "  ", "\t", ",", ", ", ";", "\",\"", if can_run_together { "" } else { " " }],
    );
    let (open, close) =
        pick(rng, &[("", ""), (" ", " "), ("[", "],"), ("(", ")"), ("\"", "\""), ("", " # easy")]);
    let blank = pick(rng, &["0", "0", "x", "X", "_", "*", "."]);
    let has_first_row = cases.iter().flatten().any(|&row| row == 1);
    let shift = u32::from(
        shape.is_none()
            && Shape::square(problem.numbers()).is_none()
            && has_first_row
            && pick(rng, &[true, false]),
    );
    let size_line = shape.filter(|_| is_grid).and_then(|shape| match below(rng, 3) {
        0 => Some(format!("{} {}", shape.rows(), shape.columns())),
        1 if is_square => Some(shape.rows().to_string()),
        _ => None,
    });

    let count = cases.len().to_string();
    let mut lines =
        vec![pick(rng, &["", "# week 3", "Boards for week 3", "a,b,c,d", &count]).to_owned()];
    for (index, case) in cases.iter().enumerate() {
        lines.extend(
            pick(rng, &[None, None, None, Some("-----"), Some("Case 7")]).map(String::from),
        );
        lines.extend(size_line.clone());
        for row in case.chunks(shape.filter(|_| is_grid).map_or(case.len(), Shape::columns)) {
            let tiles = row.iter().map(|&number| {
                if number == 0 { blank.into() } else { (number - shift).to_string() }
            });
            let words: Vec<_> = numbered
                .map(|first| (index + first).to_string())
                .into_iter()
                .chain(tiles)
                .collect();
            lines.push(format!("{open}{}{close}", words.join(separator)));
        }
        lines.extend((is_grid || below(rng, 4) == 0).then(String::new));
    }
    let text = lines.join(pick(rng, &["\n", "\r\n", "\r"]));
    let units = || std::iter::once(0xfeff).chain(text.encode_utf16());
    match below(rng, 4) {
        0 => units().flat_map(u16::to_le_bytes).collect(),
        1 => units().flat_map(u16::to_be_bytes).collect(),
        2 => format!("\u{feff}{text}").into(),
        _ => text.into(),
    }
}

fn random_file(seed: u64, rng: &mut Stream) -> (Name, Cases) {
    let (seed, count) = (
        Seed::clamped(seed),
        Count::clamped(if seed.is_multiple_of(250) { 10_000 } else { 1 + below(rng, 5) }),
    );
    if below(rng, 2) == 0 {
        // A line or two of five queens can be a 2x2 puzzle after a case number, and a puzzle wins.
        let size = Size::clamped(pick(rng, &[4, 6, 7, 8, 9, 12, 16, 50]));
        (
            Name::Queens(size),
            Generator::queens(size, Placement::Uniform, count, seed).states().collect(),
        )
    } else {
        let shape =
            pick(rng, &["2", "3", "3", "4", "5", "9", "2x3", "3x2", "3x4", "6x3"]).parse().unwrap();
        let rules = Rules::new(shape, &Goal::BlankLast).unwrap();
        (
            Name::Puzzle(rules.clone()),
            Generator::puzzles(rules, Mix::Uniform, count, seed).unwrap().states().collect(),
        )
    }
}

#[test]
fn every_layout_reads_back_as_its_boards() {
    for seed in 0..5000 {
        let rng = &mut case_stream(Seed::MIN, seed);
        let file = random_file(seed, rng);
        let bytes = dress(&file.0, &file.1, rng);
        let shown = String::from_utf8_lossy(&bytes[..bytes.len().min(600)]).replace('\0', "");
        let read = if let Name::Puzzle(_) = file.0 { read_puzzles } else { read };
        assert_eq!(
            read(&bytes).map_err(|error| error.to_string()).as_ref(),
            Ok(&file),
            "{shown:?}"
        );
    }
}

#[test]
fn no_bytes_make_the_reader_panic() {
    let (mut accepted, alphabet) = (0, b"00112233456789    \n\n\n\r,x#[[]]=\"*.-\xff\xfe\0a");
    for seed in 1..60_000 {
        let rng = &mut case_stream(Seed::MIN, seed);
        let mut bytes: Vec<u8> = match seed % 3 {
            0 => (0..below(rng, 40)).map(|_| below(rng, 256) as u8).collect(),
            1 => (0..below(rng, 40)).map(|_| pick(rng, alphabet)).collect(),
            _ => {
                let (problem, cases) = random_file(2 * seed + 1, rng);
                dress(&problem, &cases, rng)
            }
        };
        for _ in 0..below(rng, 4).min(bytes.len() as u64) {
            let at = below(rng, bytes.len() as u64) as usize;
            bytes[at] = pick(rng, alphabet);
        }
        match read(&bytes) {
            Ok((problem, cases)) => {
                assert!(
                    !cases.is_empty() && cases.iter().all(|case| case.len() == problem.numbers())
                );
                accepted += 1;
            }
            Err(error) => assert!(
                error
                    .to_string()
                    .strip_prefix("file:")
                    .is_some_and(|rest| rest.starts_with(char::is_numeric)),
                "{error}"
            ),
        }
    }
    assert!(accepted > 5000, "only {accepted} files got far");
}

#[test]
fn other_tools_files_read_as_the_clean_one() {
    let clean = read(b"4 1 3 7 2 6 0 5 8\n0 1 2 4 5 3 7 8 6\n").unwrap();
    for text in [
        "4.0,1.0,3.0,7.0,2.0,6.0,0.0,5.0,8.0\n0.000e+00 1.000e+00 2 4 5 3 7 8 6\n,,,,,,,,\n",
        "[\n [[4, 1, 3], [7, 2, 6], [0, 5, 8]],\n [[0, 1, 2], [4, 5, 3], [7, 8, 6]]\n]\n",
        "\u{feff}413726058\n\u{feff}0\u{a0}1\u{a0}2 4 5 3 7 8 6\n",
        "2\n3\n413\n726\n_58\n3\n_12\n453\n786\n",
        "1. 4 1 3 7 2 6 0 5 8\n2: 0 1 2 4 5 3 7 8 6\n",
        "[[4, 1, 3, 7, 2, 6, 0, 5, 8], [0, 1, 2, 4, 5, 3, 7, 8, 6]]",
        "[[[4, 1, 3], [7, 2, 6], [0, 5, 8]], [[0, 1, 2], [4, 5, 3], [7, 8, 6]]]",
        "Size (3, 3) puzzles (easy ones)\n413726058\n012453786\n",
        "[\"413726058\", \"012453786\"]",
        "easy = np.array([[4, 1, 3],\n[7, 2, 6],\n[0, 5, 8]])\nhard = [(0, 1, 2),\n(4, 5, 3), (7, 8, 6)]",
        "0,1,2,3,4,5,6,7,8\n4,1,3,7,2,6,0,5,8\n0,1,2,4,5,3,7,8,6\n",
        ",0,1,2,3,4,5,6,7,8\n0,4,1,3,7,2,6,0,5,8\n1,0,1,2,4,5,3,7,8,6\n",
        "0,1,2\n4,1,3\n7,2,6\n0,5,8\n0,1,2\n4,5,3\n7,8,6\n",
        "[4][1][3]\n[7][2][6]\n[_][5][8]\n+--+\n| * | 1 | 2 |\n+--+\n| 4 | 5 | 3 |\n| 7 | 8 | 6 |\n",
    ] {
        assert_eq!(read_puzzles(text.as_bytes()).unwrap(), clean, "{text}");
    }
}

#[test]
fn queens_are_read_from_lists_tables_and_columns() {
    let boards = vec![vec![2, 4, 1, 3], vec![1, 1, 2, 4], vec![3, 3, 3, 3], vec![4, 3, 2, 1]];
    for text in [
        serde_json::to_string(&boards).unwrap(),
        serde_json::to_string_pretty(&boards).unwrap(),
        "['2 4 1 3', '1 1 2 4', '3 3 3 3', '4 3 2 1']".into(),
        ",0,1,2,3\n0,2,4,1,3\n1,1,1,2,4\n2,3,3,3,3\n3,4,3,2,1\n".into(),
        "Goal: no attacks\n2413\n1124\n3333\n4321\n".into(),
    ] {
        assert_eq!(read(text.as_bytes()).unwrap().1, boards, "{text}");
    }
    for size in [6, 12, 100, 5000] {
        let board: Vec<u32> = (0..size).map(|column| column * column % size + 1).collect();
        let column: String = board.iter().map(|row| format!("{row}\n")).collect();
        assert_eq!(read(column.as_bytes()).unwrap().1, [board]);
    }
}

#[test]
fn a_long_list_on_one_line_is_read_in_linear_time() {
    let text = serde_json::to_vec(&vec![[1, 1, 2, 4]; 200_000]).unwrap();
    assert_eq!(read(&text).unwrap().1.len(), 200_000);
}

#[test]
fn only_a_header_that_pandas_could_write_is_skipped() {
    for (text, cases) in [
        ("0,1,2,3\n", 1),
        ("0,1,2\n4,5,3\n7,8,6\n", 1),
        ("0 1 2 3\n1 0 2 3\n", 2),
        ("[0,1,2,3]\n[1,0,2,3]\n", 2),
        ("1,0,2,3\n0,1,2,3\n", 2),
        ("0,1,2,3\n1,0,2,3\n", 1),
    ] {
        assert_eq!(read(text.as_bytes()).unwrap().1.len(), cases, "{text}");
    }
}

#[test]
fn the_last_board_can_be_the_goal() {
    let (shell, start, goal) = (Shell::default(), "1 2 3\n8 4 0\n7 6 5\n", "1 2 3\n8 0 4\n7 6 5\n");
    for text in [format!("{start}\n{goal}"), "123840765\nGOAL:\n123804765\n".into()] {
        let done = shell.feed("hill", &text);
        assert_eq!((done.status, done.stdout.as_str()), (1, ""));
        assert!(done.stderr.contains("--goal last-board"), "{}", done.stderr);
        std::fs::write(shell.file("pair"), text).unwrap();
        let [record] = &shell.records("hill --goal last-board pair")[..] else { panic!() };
        assert_eq!(record["problem"], "puzzle-3x3 goal=spiral");
        assert_eq!(record["optimal"], 1);
        assert_eq!(shell.records("hill --goal spiral pair").len(), 2);
    }
    let hints = Hints { goal_is_last_board: true, ..Hints::default() };
    let long = start.repeat(20_000) + goal + &"\n".repeat(100_000);
    let (problem, cases) = read_with(long.as_bytes(), &hints).unwrap();
    assert_eq!((problem.to_string().as_str(), cases.len()), ("puzzle-3x3 goal=spiral", 20_000));
    assert!(read_with(goal.as_bytes(), &hints).is_err());
}

#[test]
fn a_goal_that_is_only_assumed_is_noted_for_a_file() {
    let shell = Shell::default();
    let notes = |script, text| shell.feed(&format!("cat > cases; {script}"), text).stderr;
    assert!(notes("hill cases", "123456708").contains("taken to be blank-last"));
    assert_eq!(notes("hill --goal blank-last cases; cat cases | hill", "123456708"), "");
    // These can reach only one of the two goals.
    assert_eq!(notes("hill cases", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15"), "");
}

#[test]
fn one_note_counts_the_skipped_lines_of_the_whole_file() {
    let done = Shell::default().feed("hill", "Next board\n1 1 2 3\n".repeat(5000));
    assert_eq!((done.stdout.lines().count(), done.stderr.lines().count()), (5000, 1));
    assert!(done.stderr.contains("(5000 in all)"), "{}", done.stderr);
}

#[test]
fn other_files_get_the_list_of_forms() {
    for text in [
        "0 0\n0 1\n1 1\n1 0\n",
        "x,y\n1,2\n3,4\n5,6\n7,8\n",
        "4\n0.5 1.5\n2.5 3\n1 1\n4 4\n",
        "1 0 0\n2 3 0\n3 3 4\n4 0 4\n",
        "A 1 2\nB 3 4\nC 5 0\n",
        "Town A,0.5,0.25\nTown B,1,2\n",
        &format!("1234\n{}", "Town A 1 2\n".repeat(1234)),
        "[[0, 1], [1, 3], [2, 0], [3, 2]]",
        "36\n72\n144\n288\n",
        ". Q . .\n. . . Q\nQ . . .\n. . Q .\n",
        "{\"side\": 2,\n \"tiles\": [[1, 2], [3, 0]]}\n",
        "4 1 3 7 2 0 5 8\n",
        "1 2 3 4 5 6 7 9\n",
        "0 2 0 3\n",
        "1 2 3\n",
        "1 2 3\n4 5 6\n7 8 9\n",
        "4 1 3 7 2 6 0 5 8 6\n1 2 3 4 5 6 7 0 8 1\n",
        "4 1 3 7 2 6 0 5 8 1 2 3 4 5 6 7 8 0\n",
    ] {
        let error = read(text.as_bytes()).unwrap_err().to_string();
        assert!(
            error.contains("cannot be told") && error.contains("--problem takes"),
            "{text}{error}"
        );
    }
}

#[test]
fn each_mistake_is_named_with_its_line() {
    let messages = [
        "",
        "4 1 3 7 2 6 0 5 5\n",
        "4 1 3 7 2 6 0 5\n4 1 3 7 2 6 0 5 8\n",
        "413726058\n12345678\n",
        "12345678\n413726058\n",
        "413726058\n123456708 easy\n",
        "1 2 3 4\n1 2 3 9\n",
        "4137260S8\n413726058\n",
        "4 1 3 7 2 6 0 5 eight\n",
        "4 1 3 7 2 6 0 5 99999999999999999999\n",
        "4,1,3,7,2,6,0,5,8\n#N/A,1,3,7,2,6,0,5,8\n",
        "-1 -2 -3 -4\n1 2 3 4\n",
        "1.000 2 3 4\n",
        "1\x00 \x002\x00\n",
        "3\n1 2 3 4 5 6 7 8 0\n",
        "1 4 1 3 7 2 6 0 5 8\n3 4 1 3 7 2 6 0 5 8\n",
        "1 2 3\n4 5 6\n7 0 8\n\n1 2 3\n4 5 6\n\n1 2 3\n4 5 6\n7 0 8\n",
        "1 2 3\n4 5 6\n7 0\n",
        "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 14\n",
        "1 2 3 4 5 6 7 8\n0 1 2 3 4 5 6 7\n",
        "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n",
        "1 2 3 4\n# queens-5\n",
        "# puzzle-3x3 goal=snake\n413726058\n",
    ]
    .map(|text| format!("{text:?}\n    {}\n", read(text.as_bytes()).unwrap_err()));
    insta::assert_snapshot!(messages.concat());
}

#[test]
fn the_layout_is_held_after_the_first_thousand_lines() {
    let text = "1 2 3 4 5 6 7 7\n".repeat(20_000) + "0 1 2 3 4 5 6 7\n";
    let done = Shell::default().feed("hill", text);
    assert!(
        done.status == 1 && done.stderr.contains("<stdin>:20001: found row 0"),
        "{}",
        done.stderr
    );
    assert_eq!(done.stdout.lines().count(), 20_000);
}

#[test]
fn each_guess_is_noted_until_it_is_settled() {
    let shell = Shell::default();
    for (text, note, settled) in [
        ("0 0 2 3 4\n", "--rows-from", "hill --rows-from 0"),
        ("2 1 3 4 5 6\n", "--problem", "hill --problem queens"),
        ("Mine\n1 1 2 3\n", "title", "sed 1s/^/#/ | hill"),
        ("4\n1\n1\n2\n3\n", "if it is the size", "sed 1d | paste -s - | hill"),
        ("283164705\n", "--goal spiral", "hill --goal spiral"),
    ] {
        assert!(shell.feed("hill", text).stderr.contains(note), "{text}");
        let done = shell.feed(settled, text);
        assert_eq!((done.status, done.stderr.as_str()), (0, ""), "{settled}");
    }
}

#[test]
fn options_and_names_say_what_the_numbers_cannot() {
    let shell = Shell::default();
    for (script, problem) in [
        ("echo 1 2 3 4 0 5 | hill --size 2x3", "puzzle-2x3 goal=blank-last"),
        ("echo 0 1 2 3 | hill --problem queens", "queens-4"),
        ("echo 123804765 | hill --goal 1,2,3,8,0,4,7,6,5", "puzzle-3x3 goal=spiral"),
        (
            "gen puzzle --count 1 --size 3x2 --goal 1,0,2,3,4,5 | hill",
            "puzzle-3x2 goal=1,0,2,3,4,5",
        ),
        ("gen puzzle --count 1 --goal 1,2,0,3 | tr ' ' , | hill", "puzzle-2x2 goal=spiral"),
    ] {
        assert_eq!(shell.records(script)[0]["problem"], problem);
    }
    refused(
        &shell,
        "gen puzzle --goal spiral --count 1 | hill --goal blank-first",
        "",
        1,
        "<stdin>:1:",
    );
    refused(&shell, "hill --size 5", "1 2 3 4\n", 1, "expected 5 queens");
}

#[test]
fn a_count_is_never_silently_taken_for_a_case() {
    let counted = |count: usize, case: &str| {
        read(format!("{count}\n{}", case.repeat(count)).as_bytes()).map(|(_, cases)| cases.len())
    };
    assert_eq!(counted(1000, "1234\n").unwrap(), 1000);
    assert_eq!(counted(1000, "1230\n").unwrap(), 1000);
    assert_eq!(counted(1111, "1 2 3 4\n").unwrap(), 1111);
    assert!(
        counted(10_000, "01233\n")
            .unwrap_err()
            .to_string()
            .contains("file:1: this line was searched as a case")
    );
    assert!(
        read(b"16777216\n1 1 1 1 1 1 1 1\n")
            .unwrap_err()
            .to_string()
            .contains("a count of 16777216")
    );
}

#[test]
fn a_name_is_checked_even_if_it_arrives_alone() {
    use std::io::Read;
    let pipe = b"413726058\n413726058\n"
        .chain(&b"# puzzle-3x3 goal=spiral\n"[..])
        .chain(&b"283164705\n"[..]);
    let error = CaseFile::open(pipe, "file", &Hints::default())
        .and_then(CaseFile::into_states)
        .unwrap_err();
    assert!(error.to_string().starts_with("file:3: this line says"), "{error}");
}

#[test]
fn empty_lines_count_towards_the_sample() {
    use std::io::Read;
    let endless = b"1 2 3 3\n".chain(std::io::repeat(b'\n'));
    assert_eq!(
        CaseFile::open(endless, "file", &Hints::default()).unwrap().problem().to_string(),
        "queens-4"
    );
}

#[test]
fn a_shard_speaks_only_for_its_own_cases() {
    refused(
        &Shell::default(),
        "hill --shard 2/2",
        "123456780\n213456780\n",
        0,
        "no case of this shard",
    );
}
