//! A program, followed by what it needs of the library, as one file.

mod library;
mod program;
mod sources;
mod squeeze;
mod tokens;
mod unused;

pub use library::Library;

use program::Gathered;
use std::path::{Path, PathBuf};

/// CodeChef takes no more than this.
pub const ROOMY_BYTES: usize = 50_000;

pub struct Bundle {
    pub text: String,
    /// The files that it was made from.
    pub sources: Vec<PathBuf>,
    /// The crates that it uses and does not hold, each with the `FILE:LINE` that first names it.
    pub other_crates: Vec<(String, String)>,
}

/// The files of a program, and whether it uses the library. An error names a line.
pub fn parts_of(path: &Path, source: &str) -> Result<(Vec<PathBuf>, bool), String> {
    Gathered::gather(path, source).map(|program| (program.files, program.needs_library))
}

impl Bundle {
    /// `source` is the text of the main file, which is at `path`. An error names a line.
    pub fn of(path: &Path, source: &str) -> Result<Self, String> {
        let program = Gathered::gather(path, source)?;
        let other_crates = program.other_crates();
        let Gathered { mut text, files, denied, needs_library, .. } = program;
        if needs_library {
            let library = Library::of(path)?.module_for(&text, &denied)?;
            let has_room = text.len() + library.len() < ROOMY_BYTES;
            let library = if has_room { library } else { squeeze::packed(&library) };
            text = format!("{}\n\n{library}", text.trim_end());
        }
        Ok(Self { text, sources: files, other_crates })
    }
}
