//! Builds a file that is a binary of a Cargo package, and so may need the package's dependencies.

use super::build::{Builder, Words};
use super::languages::{tool, words};
use crate::cli::{Failure, Fallible};
use std::fs;
use std::path::Path;
use std::sync::Mutex;

/// Two builds of one binary leave it in the same place, so they take turns.
static TURN: Mutex<()> = Mutex::new(());

impl Builder<'_> {
    /// Puts the program at `program`. `None` if the file is no binary of a package.
    pub fn with_cargo(&mut self, options: Words, program: &Path) -> Option<Fallible> {
        let source = self.path.canonicalize().ok()?;
        let package = source.ancestors().find(|folder| folder.join("Cargo.toml").is_file())?;
        let cargo = |arguments| [tool(("cargo", "CARGO")), words(arguments)].concat();
        let metadata =
            self.compile(cargo("metadata --no-deps --format-version=1"), Some(package)).ok()?;
        let is_ours = |target: &&str| {
            strings(target, "src_path").next().is_some_and(|path| {
                Path::new(&path).canonicalize().is_ok_and(|path| path == source)
            })
        };
        let metadata = String::from_utf8_lossy(&metadata);
        let name =
            strings(metadata.split(r#""kind":["bin"]"#).skip(1).find(is_ours)?, "name").next()?;

        let start = cargo("rustc --release --quiet --message-format=json-render-diagnostics --bin");
        let _turn = TURN.lock();
        let messages =
            self.compile([start, vec![name.into(), "--".into()], options].concat(), Some(package));
        Some(messages.and_then(|messages| {
            let built = strings(&String::from_utf8_lossy(&messages), "executable").last();
            let built = built.ok_or_else(|| Failure::Usage("Cargo made no program".to_owned()))?;
            fs::copy(&built, program).map(drop).map_err(Failure::cannot("copy", built.as_ref()))
        }))
    }
}

/// Each string that Cargo's JSON has under `key`. Names and paths have no escape but `\"` and `\\`.
fn strings<'a>(json: &'a str, key: &str) -> impl Iterator<Item = String> + 'a {
    let starts = Vec::from_iter(json.split(&format!(r#""{key}":""#)).skip(1));
    starts.into_iter().map(|rest| {
        let mut rest = rest.chars();
        let next = || match rest.next()? {
            '"' => None,
            '\\' => rest.next(),
            plain => Some(plain),
        };
        std::iter::from_fn(next).collect()
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_path_may_hold_quotes_and_backslashes() {
        let json = r#"{"executable":null}{"executable":"C:\\a \"b\".exe","fresh":true}"#;
        assert_eq!(Vec::from_iter(super::strings(json, "executable")), [r#"C:\a "b".exe"#]);
    }
}
