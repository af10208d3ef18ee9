//! A program, followed by the library modules that it needs, as one file.

pub mod library;
mod program;
mod tokens;

use program::Program;
use std::path::{Path, PathBuf};

pub struct Bundle {
    pub text: String,
    /// The files that it was made from.
    pub sources: Vec<PathBuf>,
    pub has_library: bool,
}

impl Bundle {
    /// `source` is the text of the main file, which is at `path`. An error names a line.
    pub fn of(path: &Path, source: &str) -> Result<Self, String> {
        let Program { mut text, files, denied, needs_library, .. } = Program::gather(path, source)?;
        if needs_library {
            let library = library::module_for(&text, &denied);
            text = format!("{}\n\n{library}", text.trim_end());
        }
        Ok(Self { text, sources: files, has_library: needs_library })
    }
}

use crate::arguments::{find_problem, Arguments};
use crate::failure::{Failure, Outcome};
pub fn run(mut arguments: Arguments) -> Outcome {
    let name = arguments.word().ok_or_else(|| arguments.wrong("a problem or a file is needed"))?;
    arguments.finish()?;
    let target = arguments.path("-o");
    let in_checkout = Path::new("src/bin").join(&name).with_extension("rs");
    let read = |path: &Path| {
        Ok::<_, Failure>((
            path.to_owned(),
            std::fs::read_to_string(path).map_err(Failure::cannot("read", path))?,
        ))
    };
    let (path, source) = match (PathBuf::from(&name), find_problem(&name.to_string_lossy())) {
        (path, _) if path.extension().is_some_and(|end| end == "rs") => read(&path)?,
        (_, Ok(problem)) => (in_checkout, problem.solver.to_owned()),
        _ if in_checkout.is_file() => read(&in_checkout)?,
        (_, Err(unknown)) => return Err(unknown),
    };
    let bundle = Bundle::of(&path, &source).map_err(Failure::Usage)?;
    if target.as_ref().is_some_and(|t| {
        bundle.sources.iter().any(|s| s.canonicalize().ok() == t.canonicalize().ok() && s.exists())
    }) {
        return Err(Failure::Usage("-o would overwrite a source".into()));
    }
    match target {
        Some(path) => std::fs::write(&path, bundle.text).map_err(Failure::cannot("write", &path)),
        None => crate::terminal::print(bundle.text.as_bytes()),
    }
}
