//! `report` turns records into tables and plots.

fn main() -> std::process::ExitCode {
    foothill_report::main()
}
