//! What `cargo metadata` says of the package that a file is in.

use crate::process::Runner;
use crate::programs::compile::{words, Tool};
use std::path::{Path, PathBuf};

pub const CARGO: Tool = Tool::named("cargo", "CARGO");

pub struct Package {
    pub folder: PathBuf,
    pub workspace: PathBuf,
    /// The file's edition, and its name if it is one of the package's programs.
    pub edition: String,
    pub binary: Option<String>,
    /// The crates that it has from a registry.
    published: Vec<String>,
    has_crates_of_its_own: bool,
}

impl Package {
    /// `None` if the file is in none, or Cargo cannot tell.
    pub fn around(file: &Path, runner: &mut Runner) -> Option<Self> {
        let file = file.canonicalize().ok()?;
        let folder = file.ancestors().find(|folder| folder.join("Cargo.toml").is_file())?;
        let command = [CARGO.command(), words("metadata --no-deps --format-version=1")].concat();
        let metadata =
            String::from_utf8(runner.run_tool(&command, Some(folder)).ok()?.stdout).ok()?;
        let names = |json: &str, key, path: &Path| {
            string(json, key).and_then(|it| Path::new(&it).canonicalize().ok()).as_deref()
                == Some(path)
        };
        let mut packages = metadata.split(r#""dependencies":["#).skip(1);
        let package = packages.find(|it| names(it, "manifest_path", &folder.join("Cargo.toml")))?;
        let (dependencies, rest) = package.split_once(r#""targets":["#)?;
        let (targets, rest) = rest.split_once(r#""manifest_path":"#)?;
        let targets = || targets.split(r#"{"kind":["#).skip(1);
        let own_target = targets().find(|target| names(target, "src_path", &file));

        let dependencies =
            dependencies.split(r#"{"name""#).skip(1).map(|it| format!(r#""name"{it}"#));
        let (local, published): (Vec<_>, Vec<_>) =
            dependencies.partition(|it| string(it, "path").is_some());
        let libraries = targets().filter(|target| target.contains(r#"lib"],"#)).map(String::from);
        let crate_name = |json: &String| {
            Some(string(json, "rename").or(string(json, "name"))?.replace('-', "_"))
        };
        Some(Self {
            folder: folder.to_owned(),
            workspace: string(&metadata, "workspace_root")?.into(),
            edition: string(own_target.unwrap_or(rest), "edition")?,
            binary: own_target
                .filter(|it| it.starts_with(r#""bin""#))
                .and_then(|it| string(it, "name")),
            published: published.iter().filter_map(crate_name).collect(),
            has_crates_of_its_own: libraries
                .chain(local)
                .any(|it| crate_name(&it).as_deref() != Some("wizards")),
        })
    }

    /// A crate on disk may give its library any name, so this goes by those that are not on disk.
    pub fn is_own_crate(&self, name: &str) -> bool {
        self.has_crates_of_its_own && !self.published.iter().any(|published| published == name)
    }
}

fn string(json: &str, key: &str) -> Option<String> {
    strings(json, key).next()
}

/// Each string that Cargo's JSON has under `key`. Names and paths have no escape but `\"` and `\\`.
pub fn strings<'a>(json: &'a str, key: &str) -> impl Iterator<Item = String> + 'a {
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
