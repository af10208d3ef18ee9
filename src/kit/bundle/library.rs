//! The library's files, and the one module that a bundle makes of them.

use super::sources::{declared_module, library_sources};
use super::squeeze::{compact, folded, one_level_down, squeezed};
use super::tokens::defined_macros;
use super::unused::without_unused;
use crate::checkout;
use std::fs;
use std::path::{Path, PathBuf};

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
        let read = |path: PathBuf| fs::read_to_string(folder.join(&path)).map(|text| (path, text));
        let files = library_sources(&folder).and_then(|all| all.into_iter().map(read).collect());
        let cannot = |error| format!("cannot read {}: {error}", folder.display());
        Ok(Self { files: files.map_err(cannot)? })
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
            text += &match declared_module(line) {
                Some((start, name)) => {
                    format!("{start}mod {name} {{\n{}}}\n", self.inlined(&path.join(name))?)
                }
                None => format!("{line}\n"),
            };
        }
        Ok(text)
    }
}
