//! Cargo's build script. It lists the library's files for the command to carry, so that a new module
//! needs no other edit.

#[path = "bundle/sources.rs"]
mod sources;

use sources::{declared_module, library_sources};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let (src, mut list) = (Path::new("src"), String::new());
    for source in library_sources(src)? {
        let path = src.join(&source);
        // To watch all of `src` would build everything again whenever a solver is edited.
        for watched in unwritten_modules(&path).iter().chain([&path]) {
            println!("cargo::rerun-if-changed={}", watched.display());
        }
        // A checkout may be copied with its `target`, so no whole path is written down.
        let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), '/', {path:?}))");
        list += &format!("({source:?}, {text}),");
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(folder.join("library.rs"), format!("&[{list}]"))
}

/// The files that a `source` declares, and that are not there yet.
fn unwritten_modules(source: &Path) -> Vec<PathBuf> {
    let leads_its_folder = source.ends_with("lib.rs") || source.ends_with("mod.rs");
    let folder =
        if leads_its_folder { source.with_file_name("") } else { source.with_extension("") };
    let text = fs::read_to_string(source).unwrap_or_default();
    let code = text.lines().filter_map(|line| line.split("//").next()).map(str::trim);
    let modules = code.filter_map(declared_module).map(|(_, name)| folder.join(name));
    let files = modules.filter(|it| !it.join("mod.rs").exists()).map(|it| it.with_extension("rs"));
    files.filter(|file| !file.exists()).collect()
}
