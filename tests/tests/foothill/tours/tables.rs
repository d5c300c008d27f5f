//! Tables of stops and of distances, as people save them.

use foothill_core::search::Tour;
use foothill_core::tsp::{Reading, Tsp};
use foothill_core::{Label, Problem, Result};
use foothill_tests::Shell;

use super::{matrix, read, tsplib};
use crate::{near, refused};

fn read_with(options: &str, text: &str) -> Result<Tsp> {
    let reading = Reading::try_from(&Label::parse(options))?;
    Ok(Tsp::read_as(text.as_bytes(), "file", reading)?.remove(0))
}

#[track_caller]
fn all_read_as(clean: &str, options: &str, texts: &[&str]) {
    for text in texts {
        let found = read_with(options, text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!(found.fingerprint(), read(clean).fingerprint(), "{text}");
    }
}

#[test]
fn points_are_read_as_people_write_them() {
    let clean = "0.5 1\n2 -3\n4.25 5\n";
    let bare = [
        "3\n1 0.5 1\n2 2 -3\n3 4.25 5",
        "0.5,1,1\n2,-3,2\n4.25,5,3",
        "# mine\nx,y\r\n5e-1,1\r\n2,-3\r\n4.25,5\r\n,\r\n",
        "# x y\n0.5 1 # first\n# 9 9\n2\t-3\n4.25   5\nEOF\n",
        "Stops of 4 1 2027\nx;y\n0,5;1\n2;-3\n4,25;5\n",
        "x y\n0.5,1\n2 -3\n4.25,5\n",
        "x,y\n\"0,5\",1\n2,-3\n\"4,25\",5\n",
        "\"x\",\"y\"\n\"1\",0.5,1\n\"2\",2,-3\n\"3\",4.25,5\n",
        "y\tx\tpeople\n1\t0.5\t70\n-3\t2\t\n5\t4.25\t9\n",
        "| x | y |\n|---|---|\n| 0.5 | 1 |\n| 2 | −3 |\n| 4.25 | 5 |\n",
        "POINTS = [(0.5, 1), (2, -3),\n (4.25, 5)]",
        "(0.5, 1),\n(2, -3),\n(4.25, 5)\n",
        "[[0.5, 1], [2, -3], [4.25, 5]]",
        "1: (0.5, 1)\n2: (2, -3)\n3: (4.25, 5)\n",
        ",0,1\n0,0.5,1\n1,2,-3\n2,4.25,5\n",
        "0,1\n0.5,1.0\n2.0,-3.0\n4.25,5.0\n",
    ];
    all_read_as(clean, "", &bare);
    let named = [
        "Town 1,0.5,1\n\"Rome, Italy\",2,-3\nNan,4.25,5\n",
        "A, 0.5, 1\nRome, Italy, 2, -3\nC, 4.25, 5\n",
        "New York 0.5 1\nB 2 -3 # far\nPier 39 4.25 5.0\n",
        "name,x,y,note\n#1 Store,0.5,1,a\nStore #2,2,-3,gate 2\nC,4.25,5, \"far, 7\"\n",
        "name,x,y\n\"1 High St\nLeeds\",0.5,1\nB,2,-3\nC,4.25,5\n",
        "x y name\n0,5 1 San Jose\n2 -3 B\n4,25 5 Stop 1\n",
        "name x y\nStop 1 0.5 1\nStop 2 2 -3\nStop 3 4.25 5\n",
        "x,y,lat,lon\n0.5,1,7,7\n2,-3,8,8\n4.25,5,9,9\n",
    ];
    all_read_as(clean, "--distance plane", &named);
    assert_eq!(read("0,1\n2,3\n4,4\n").size(), 3);
}

#[test]
fn degrees_are_told_by_a_heading_or_by_the_user() {
    let clean = "lat,lon\n59.9,10.75\n41.9,12.5\n38.7,-9.1\n";
    let rows = "\nOslo,59.9,10.75\nRome,41.9,12.5\nLisbon,38.7,-9.1\n";
    let turned = "\nOslo,10.75,59.9\nRome,12.5,41.9\nLisbon,-9.1,38.7\n";
    for header in ["nombre,latitud,longitud", "Long name,decimalLatitude,decimalLongitude"] {
        all_read_as(clean, "", &[&(header.to_owned() + rows)]);
    }
    all_read_as(clean, "", &[&("name,LonDeg,LAT_DEG".to_owned() + turned)]);
    all_read_as(clean, "--columns lng,LAT", &[&("name,lng,lat".to_owned() + turned)]);
    let unsure = [rows, &("Ort,Breite,Länge".to_owned() + rows), &("name,X,Y".to_owned() + turned)];
    all_read_as(clean, "--distance sphere", &unsure);
    for text in unsure {
        assert!(read_with("", text).unwrap_err().to_string().contains("--distance"), "{text}");
    }
    let wide = "Oslo,59.9,10.75,NO,700\nRome,41.9,12.5,IT,2800\nLisbon,38.7,-9.1,PT,500\n";
    all_read_as(clean, "--columns 2,3 --distance sphere", &[wide]);
    let headed = "city,north,east,land,people\n".to_owned() + wide;
    all_read_as(clean, "--columns north,3 --distance sphere", &[&headed]);
    let nodes = tsplib("EUC_2D", &[[59.9, 10.75], [41.9, 12.5], [38.7, -9.1]]);
    all_read_as(clean, "--distance sphere", &[&nodes]);
}

#[test]
fn matrices_are_read_as_people_save_them() {
    let texts = [
        "0 10 15\n10 0 35\n15 35 0\n",
        "3\n0\t10\t15\n10\t0\t35\n15\t35\t0\n",
        "\t10\t15\n10\t\t35\n15\t35\t\n",
        "Minutes,,,\n,Latina,London,C\nLatina,-,10,15\nLondon,10,-,35\nC,15,35,-\n,,,\n",
        "A;B;C\n0;10,0;15\n10;0;35\n15;35;0\n",
        "New York 0 10 15\nB 10 0 35\nPier 39 15 35 0\n",
        ",0,1,2\n0,0,10,15\n1,10,0,35\n2,15,35,0\n",
        "0,1,2\n0,10,15\n10,0,35\n15,35,0\n",
        "id,17,4,9\n17,0,10,15\n4,10,0,35\n9,15,35,0\n",
        "  1 2 3\n1 0 10 15\n2 10 0 35\n3 15 35 0\n",
        "0.0e+00 1.0e+01 1.5e+01\n1.0e+01 0.0e+00 3.5e+01\n1.5e+01 3.5e+01 0.0e+00\n",
        "[[0, 10, 15], [10, 0, 35], [15, 35, 0]]",
        "[[ 0. 10. 15.]\n [10.  0. 35.]\n [15. 35.  0.]]\n",
    ];
    all_read_as(&matrix("UPPER_ROW", 3, "10 15 35"), "", &texts);

    let numbers = "0 1.5 0.25\n2 0 3\n4 5 0\n";
    let one_way = read(numbers);
    assert_eq!((one_way.decimals(), one_way.distance(1, 2), one_way.distance(2, 1)), (2, 150, 200));
    all_read_as(&matrix("FULL_MATRIX", 3, numbers).replace("TSP", "ATSP"), "", &[numbers]);

    let row = |a: u32| (0..200).map(|b| format!("{},", f64::from(a.abs_diff(b)) / 3.0)).collect();
    let large = read(&(0..200).map(row).collect::<Vec<String>>().join("\n"));
    assert_eq!((large.size(), large.decimals(), large.distance(200, 1)), (200, 7, 663_333_333));
}

#[test]
fn what_could_be_misread_is_refused_with_its_cause() {
    let stops = [
        "",
        "x,y\n",
        "3\n0 0\n1 1\n",
        "0 0\n1 one\n",
        "0 0\ninf 1\n",
        "0.5 1 2\n3 4 5\n",
        "lat,lon\n91,0\n",
        "name,lat,lon\nOslo,,\nRome,41.9,12.5\n",
        "name,lat,lon\nRome,41.9,12.5\n#N/A,#N/A,#N/A\n",
        "name,lat,lon\nRome,41.9,12.5\n#Oslo,59.9,10.7\n",
        "name,x,y,note\nA,1,2,\"big\nB,3,4,\nC,5,6,\n",
        "from_lat,from_lon,to_lat,to_lon\n1,2,3,4\n",
        "Exported 2024 05\n1 2\n3 4\n",
        "Depot,12,\nA,0,0\nB,10,0\nC,10,10\n",
        "A,0,0\nStore 12,5,\nB,10,0\nC,10,10\n",
        "A,0,0,5\nB,3,0,7\nC,3,4,9\n",
        "A 0 0\nB 3 0 7\nC 3 4\n",
        "A,1,2,\nB,,3,4\n",
        "city,east,north,demand\nA,0,0,5\nB,300,0,7\nC,300,400,3\n",
        "A,1,2\nB,3,(9.14)\n",
        "x,y\n1,5,2,5\n3,5,4,5\n",
        "id,x,y,demand\n1,2,3,4\n2,6,7\n",
        "x,y\n0,0\n\"3,000\",0\n",
        "x;y\n1.200;0\n3,5;0\n",
        "id,x,y\n0,0,0\n1,0,5\n2,7,0\n",
        "0 1 2 3\n1 0 4 5\n2 4 0 6\n",
        "0 1 2 3\n1 0 4 5\n2 4 0 6\n3 5 6 0\n1 1 1 1\n",
        "9 1 2 3\n1 9 4 5\n2 4 9 6\n3 5 6 9\n",
        "0,1,2,3\n1,0,,5\n2,4,0,6\n3,5,6,0\n",
        "0 1 2\n1 0 -4\n2 4 0\n",
        "?,10,15,20\n12,0,35,25\n15,35,0,30\n20,25,31,0\n",
    ];
    let with_options = [
        ("--columns east,up", "city,east,north\nA,1,2\n"),
        ("--columns 2,4", "A,1,2\n"),
        ("--columns 2,3", "A,1,2,5\nB,C,3,4,6\n"),
        ("--distance plane", "0 1 2\n1 0 4\n2 4 0\n"),
        ("--distance sphere", "1 2\n100 4\n"),
    ];
    let message = |(options, text): (&str, &str)| {
        let found = read_with(options, text).map(|tsp| tsp.size());
        format!("{text:?} {options}\n    {}\n", found.expect_err(text))
    };
    let all = stops.into_iter().map(|text| ("", text)).chain(with_options);
    insta::assert_snapshot!(all.map(message).collect::<String>());
}

#[test]
fn a_header_that_names_coordinates_is_enough() {
    let shell = Shell::default();
    for header in ["x y", "# x,y", "\"x\",\"y\"", "Depots\nx;y"] {
        let script = format!("printf '{header}\\n0 0\\n3 4\\n' | hill");
        near(&shell.records(&script)[0], "cost", 10.0, 0.0);
    }
    let formula = "printf 'c x, y and z\\np cnf 1 1\\n1 0\\n' | hill";
    assert_eq!(shell.records(formula)[0]["problem"], "sat");
    refused(&shell, "hill", "0.5 1\n2 3\n", 1, "--problem");
}

#[test]
fn boards_under_a_line_that_names_x_and_y_are_still_boards() {
    let queens = "1 3 5 7 2 4 6 8\n";
    for (top, boards) in [
        ("x = column, y = row", queens),
        ("# x,y", queens),
        ("a,b,c,d,e,f,x,y", queens),
        ("x,y,z", "1,2,3\n4,5,6\n7,0,8\n"),
    ] {
        let records = |text: &str| Shell::default().feed("hill", text).stdout;
        assert!(records(boards).contains("start_cost"));
        assert_eq!(records(&format!("{top}\n{boards}")), records(boards), "{top}");
    }
}

#[test]
fn a_number_in_one_cell_is_not_taken_for_two_nor_two_for_one() {
    all_read_as(
        "10 20\n300 45\n170 230\n",
        "",
        &["1 10,20\n2 300,45\n3 170,230\n", "x,y\n1,10,20\n2,300,45\n3,170,230\n"],
    );
    all_read_as("1.5 2\n3 4.5\n7 8\n", "", &["1,5 2\n3 4,5\n7 8\n"]);
    for (options, text, says) in [
        ("", "x;y\n512 300;412 100\n513 900;415 800\n514 100;411 050\n", "file:2:"),
        ("", "x,y\n10,20,5\n300,45,9\n470,230,7\n", "3 cells"),
        ("--columns 1,2", "x,y\n1,20,5\n2,45,9\n3,230,7\n", "3 cells"),
        ("", "0,10,15,20\n0,0,35,25\n0,0,0,30\n0,0,0,0\n", "one triangle"),
        ("", ";A;B;C\nA;0;1.200;900\nB;1.200;0;700\nC;900;700;0\n", "could be 1200 or 1.200"),
        ("", "name,lat,lon\nOslo,59°54′N,10°45′E\n", "file:2: expected a stop"),
    ] {
        let error = read_with(options, text).expect_err(text).to_string();
        assert!(error.contains(says), "{error}");
    }
}
