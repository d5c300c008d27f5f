//! A finished picture, and its file.

use std::path::Path;

use foldhash::HashMap;
use foothill_core::{Error, Result};

use super::chart::Chart;
use crate::words::clip;

pub struct Picture {
    /// What its file is named after.
    pub name: String,
    pub svg: String,
}

impl Picture {
    /// `None` if the chart has no points.
    pub fn of(problem: &str, chart: Chart) -> Option<Self> {
        Some(Self { name: format!("{} {}", clip(problem, 60), chart.title), svg: chart.draw()? })
    }
}

pub fn save<'a>(folder: &Path, pictures: impl Iterator<Item = &'a Picture>) -> Result {
    let failed = |path: &Path, cause: std::io::Error| {
        Error::Write(std::io::Error::new(cause.kind(), format!("{}: {cause}", path.display())))
    };
    std::fs::create_dir_all(folder).map_err(|cause| failed(folder, cause))?;
    let mut seen = HashMap::<_, usize>::default();
    for picture in pictures {
        let name = file_name(&picture.name);
        let times = seen.entry(name.clone()).and_modify(|times| *times += 1).or_insert(1);
        let path = folder.join(if *times > 1 { format!("{name}_{times}") } else { name } + ".svg");
        std::fs::write(&path, &picture.svg).map_err(|cause| failed(&path, cause))?;
    }
    Ok(())
}

fn file_name(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(120).collect()
}
