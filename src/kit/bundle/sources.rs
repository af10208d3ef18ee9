//! Finds the library's files on disk. The build script has this file too.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// Those below the folder `src`, in order, each as its path from there.
pub fn library_sources(src: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut folders, mut sources) = (vec![PathBuf::new()], Vec::new());
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(src.join(&folder))? {
            let path = folder.join(entry?.file_name());
            let is_for_programs = path.starts_with("bin") || path.starts_with("kit");
            if src.join(&path).is_dir() && !is_for_programs {
                folders.push(path);
            } else if src.join(&path).is_file() && path.extension().is_some_and(|end| end == "rs") {
                sources.push(path);
            }
        }
    }
    sources.sort();
    Ok(sources)
}

/// If a line is `mod NAME;`, what goes before `mod`, and the name.
pub fn declared_module(line: &str) -> Option<(&str, &str)> {
    let (start, name) = line.strip_suffix(';')?.rsplit_once("mod ")?;
    let is_a_name = name.chars().all(|c| c.is_alphanumeric() || c == '_');
    (is_a_name && (start.is_empty() || start.ends_with(' '))).then_some((start, name))
}
