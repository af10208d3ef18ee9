//! A program, followed by the library modules that it needs, as one file.

mod library;
mod program;
pub mod tokens;

pub use library::Library;

use program::Gathered;
use std::path::{Path, PathBuf};

pub struct Bundle {
    pub text: String,
    /// The files that it was made from.
    pub sources: Vec<PathBuf>,
    pub has_library: bool,
    /// The crates that it uses, and does not hold.
    pub other_crates: Vec<String>,
}

impl Bundle {
    /// `source` is the text of the main file, which is at `path`. An error names a line.
    pub fn of(path: &Path, source: &str) -> Result<Self, String> {
        let program = Gathered::gather(path, source)?;
        let other_crates = program.other_crates();
        let Gathered { mut text, files, denied, needs_library, .. } = program;
        if needs_library {
            let library = Library::of(path).module_for(&text, &denied)?;
            text = format!("{}\n\n{library}", text.trim_end());
        }
        Ok(Self { text, sources: files, has_library: needs_library, other_crates })
    }
}
