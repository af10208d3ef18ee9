//! Cargo's build script. It lists the library's files for the command to carry, so that a new module
//! needs no other edit.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn sources_in(folder: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() && !["src/bin", "src/kit"].iter().any(|other| path == Path::new(other)) {
            sources_in(&path, found)?;
        } else if path.is_file() && path.extension().is_some_and(|end| end == "rs") {
            found.push(path);
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let (mut sources, mut list) = (Vec::new(), String::new());
    sources_in("src".as_ref(), &mut sources)?;
    sources.sort();
    for source in sources {
        // A new module changes the file that declares it.
        println!("cargo::rerun-if-changed={}", source.display());
        let inside = source.strip_prefix("src").unwrap_or(&source);
        list += &format!("({inside:?}, include_str!({:?})),", std::path::absolute(&source)?);
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(folder.join("library.rs"), format!("&[{list}]"))
}
