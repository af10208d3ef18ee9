//! Where the crate's own files come from: the checkout that the user is in, or else the copies that
//! the command carries.

use crate::cli::{Failure, Fallible};
use crate::problems::{solvers, Problem};
use std::ffi::OsStr;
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
        match Home::of(problem.name.as_ref()).and_then(|home| home.solver()) {
            Some(on_disk) => Self::read(on_disk),
            None => Ok(Self::carried(solver_path(problem.name), solvers::text_of(problem.name))),
        }
    }

    pub fn editorial_of(problem: &Problem) -> Fallible<Self> {
        let path = editorial_path(problem.name);
        match Home::of(problem.name.as_ref()) {
            Some(home) => Self::read(home.root.join(path)),
            None => Ok(Self::carried(path, problem.files.editorial)),
        }
    }

    fn carried(path: PathBuf, text: &str) -> Self {
        Self { path, text: text.to_owned(), is_on_disk: false }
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

/// A problem's place in a checkout.
pub struct Home {
    /// The way to the checkout from here.
    root: PathBuf,
    name: PathBuf,
}

impl Home {
    /// The nearest that has a solver of this name.
    pub fn of(name: &Path) -> Option<Self> {
        let mut homes = ways_up().map(|root| Self { root, name: name.to_owned() });
        homes.find(|home| home.solver().is_some())
    }

    /// That of the problem whose folder holds this file. Any other may hold several problems' files.
    pub fn around(file: &Path) -> Option<Self> {
        let folder = file.parent()?;
        let root = folder.parent().filter(|above| above.ends_with("samples"))?.parent()?;
        Some(Self { root: root.to_owned(), name: folder.file_name()?.into() })
    }

    /// Cargo takes a file or a folder for a program.
    pub fn solver(&self) -> Option<PathBuf> {
        let in_a_folder = Path::new("src/bin").join(&self.name).join("main.rs");
        let paths = [solver_path(&self.name), in_a_folder].map(|path| self.root.join(path));
        paths.into_iter().find(|path| path.is_file())
    }

    pub fn folder(&self) -> PathBuf {
        self.root.join("samples").join(&self.name)
    }

    /// The format that is named for it, or else any in its folder.
    pub fn format(&self) -> Option<PathBuf> {
        let folder = self.folder();
        let formats = paths_in(&folder).filter(|path| is_format(path));
        formats.min_by_key(|path| (path.file_stem() != Some(self.name.as_ref()), path.clone()))
    }

    /// Notepad gives a file an ending, and hides it.
    pub fn options(&self) -> Option<PathBuf> {
        let paths = ["options", "options.txt"].map(|name| self.folder().join(name));
        paths.into_iter().find(|path| path.exists())
    }
}

pub fn is_format(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("format"))
}

/// This folder, and each one above it.
fn ways_up() -> impl Iterator<Item = PathBuf> {
    let levels = std::env::current_dir().map_or(0, |here| here.ancestors().count());
    (0..levels).map(|up| PathBuf::from_iter(vec![".."; up]))
}

/// None if the folder cannot be read.
pub fn paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> + '_ {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    entries.map(move |entry| folder.join(entry.file_name()))
}

/// The names of the solvers in the checkout that the user is in, in order.
pub fn solvers_here() -> Vec<String> {
    let is_a_checkout =
        |root: &PathBuf| ["src/bin", "samples"].iter().all(|it| root.join(it).is_dir());
    let Some(root) = ways_up().find(is_a_checkout) else { return Vec::new() };
    let has_a_solver =
        |name: &&OsStr| Home { root: root.clone(), name: name.into() }.solver().is_some();
    let name = |path: PathBuf| Some(path.file_stem().filter(has_a_solver)?.to_str()?.to_owned());
    let mut names = Vec::from_iter(paths_in(&root.join("src/bin")).filter_map(name));
    names.sort();
    names
}

/// The folder with the library's sources, if this `program` is in a checkout, or else the user is.
pub fn library_for(program: &Path) -> Option<PathBuf> {
    let starts = [program.canonicalize(), std::env::current_dir()];
    let mut roots = starts.iter().flatten().flat_map(|start| start.ancestors());
    roots.find(|root| root.join("src/kit/bundle/library.rs").is_file()).map(|root| root.join("src"))
}
