//! report
fn main(){}
