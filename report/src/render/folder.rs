//! Saves pictures as files.

use std::path::Path;

use foldhash::HashMap;
use foothill_core::{Error, Result};

use super::picture::Picture;

pub fn save<'a>(folder: &Path, pictures: impl Iterator<Item = &'a Picture>) -> Result {
    let failed = |path: &Path, cause: std::io::Error| {
        Error::Write(std::io::Error::new(cause.kind(), format!("{}: {cause}", path.display())))
    };
    std::fs::create_dir_all(folder).map_err(|cause| failed(folder, cause))?;
    let mut names = FileNames::default();
    for picture in pictures {
        let path = folder.join(names.unique(&picture.name) + ".svg");
        std::fs::write(&path, &picture.svg).map_err(|cause| failed(&path, cause))?;
    }
    Ok(())
}

/// Makes names safe for files, and never gives the same one twice.
#[derive(Default)]
struct FileNames(HashMap<String, usize>);

impl FileNames {
    fn unique(&mut self, name: &str) -> String {
        let words =
            name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut name = words.collect::<Vec<_>>().join("-").to_lowercase();
        name.truncate(120);
        let times = self.0.entry(name.clone()).or_default();
        *times += 1;
        if *times > 1 { format!("{name}_{times}") } else { name }
    }
}
