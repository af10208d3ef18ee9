//! Where the crate's own files come from: the checkout that the user is in, or else the copies that
//! the command carries.

use crate::cli::{Failure, Fallible};
use crate::problems::{solver_texts, Problem};
use std::fs;
use std::path::{Path, PathBuf};

/// A solver or an editorial. Only its text is used: the kit never calls a solver.
#[derive(Clone)]
pub struct OwnSource {
    pub path: PathBuf,
    pub text: String,
    pub is_on_disk: bool,
}

impl OwnSource {
    pub fn read(path: PathBuf) -> Fallible<Self> {
        let text = fs::read_to_string(&path).map_err(Failure::cannot("read", &path))?;
        Ok(Self { path, text, is_on_disk: true })
    }

    pub fn solver_of(problem: &Problem) -> Fallible<Self> {
        let carried = solver_texts!().into_iter().find(|&(name, _)| name == problem.name);
        Self::of(problem, solver_path(problem.name), carried.map_or("", |(_, text)| text))
    }

    pub fn editorial_of(problem: &Problem) -> Fallible<Self> {
        Self::of(problem, editorial_path(problem.name), problem.files.editorial)
    }

    fn of(problem: &Problem, path: PathBuf, carried: &str) -> Fallible<Self> {
        match home_of(problem.name.as_ref()).map(|home| home.join(&path)) {
            Some(on_disk) => Self::read(on_disk),
            None => Ok(Self { path, text: carried.to_owned(), is_on_disk: false }),
        }
    }

    /// What a report calls it.
    pub fn name(&self) -> String {
        let copy = if self.is_on_disk { "" } else { "the command's copy of " };
        format!("{copy}{}", self.path.display())
    }
}

pub fn solver_path(name: impl AsRef<Path>) -> PathBuf {
    Path::new("src/bin").join(name).with_extension("rs")
}

pub fn editorial_path(name: impl AsRef<Path>) -> PathBuf {
    Path::new("src/kit/problems").join(name).join("editorial.rs")
}

/// The way from here up to the nearest folder that has a problem of this name.
pub fn home_of(name: &Path) -> Option<PathBuf> {
    let levels = std::env::current_dir().ok()?.ancestors().count();
    let mut homes = (0..levels).map(|up| PathBuf::from_iter(vec![".."; up]));
    homes.find(|home| {
        [solver_path(name), editorial_path(name)].iter().any(|own| home.join(own).is_file())
    })
}

/// The folder with the library's sources, if this `program` is in a checkout, or else the user is.
pub fn library_for(program: &Path) -> Option<PathBuf> {
    let starts = [program.canonicalize(), std::env::current_dir()];
    let mut roots = starts.iter().flatten().flat_map(|start| start.ancestors());
    roots.find(|root| root.join("src/kit/bundle/library.rs").is_file()).map(|root| root.join("src"))
}
