//! The library's files, and the one module that a bundle makes of them.

use super::squeeze::{compact, folded, one_level_down, squeezed};
use super::tokens::defined_macros;
use super::unused::without_unused;
use crate::checkout;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// The build script lists these.
const CARRIED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/library.rs"));

pub struct Library {
    /// Each with its path from `src`.
    pub files: Vec<(PathBuf, String)>,
}

impl Library {
    /// The one that a `program` gets: a checkout's, or else the one that the command carries.
    pub fn of(program: &Path) -> Result<Self, String> {
        let Some(folder) = checkout::library_for(program) else {
            let files = CARRIED.iter().map(|&(path, text)| (path.into(), text.into())).collect();
            return Ok(Self { files });
        };
        let mut library = Self { files: Vec::new() };
        let read = library.read(&folder, "".as_ref());
        library.files.sort();
        read.map(|()| library).map_err(|error| format!("cannot read {}: {error}", folder.display()))
    }

    fn read(&mut self, root: &Path, inside: &Path) -> io::Result<()> {
        for entry in fs::read_dir(root.join(inside))? {
            let path = inside.join(entry?.file_name());
            let whole = root.join(&path);
            if whole.is_file() && path.extension().is_some_and(|end| end == "rs") {
                self.files.push((path, fs::read_to_string(whole)?));
            } else if whole.is_dir() && !["bin", "kit"].iter().any(|other| path.starts_with(other))
            {
                self.read(root, &path)?;
            }
        }
        Ok(())
    }

    /// The module `wizards`, with what `program` needs. `denied` are the lints that it has turned on.
    pub fn module_for(&self, program: &str, denied: &[String]) -> Result<String, String> {
        let body = without_unused(&self.inlined("".as_ref())?, program);
        let (own_macros, mut shadowed) = (defined_macros(&body), defined_macros(program));
        shadowed.retain(|name| !own_macros.contains(name));
        let lints: String = denied.iter().map(|lint| format!(", {lint}")).collect();
        let body = folded(&squeezed(&one_level_down(&body, &shadowed)));
        Ok(format!("#[allow(warnings, unsafe_code{lints})]\nmod wizards {{\n{body}}}\n"))
    }

    /// The module at `path`, with each `mod NAME;` filled in.
    fn inlined(&self, path: &Path) -> Result<String, String> {
        let names = [path.with_extension("rs"), path.join("mod.rs"), path.join("lib.rs")];
        let file = self.files.iter().find(|(file, _)| names.contains(file));
        let (_, source) =
            file.ok_or_else(|| format!("the library has no module {}", path.display()))?;
        let mut text = String::new();
        for line in compact(source).lines() {
            let declared = line.strip_suffix(';').and_then(|line| line.rsplit_once("mod "));
            text += &match declared.filter(|(start, _)| start.is_empty() || start.ends_with(' ')) {
                Some((start, name)) if name.chars().all(|c| c.is_alphanumeric() || c == '_') => {
                    format!("{start}mod {name} {{\n{}}}\n", self.inlined(&path.join(name))?)
                }
                _ => format!("{line}\n"),
            };
        }
        Ok(text)
    }
}
