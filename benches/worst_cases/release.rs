//! Has Cargo build what is timed with `--release`. The benchmarks' own profile is made for building
//! quickly after an edit, so its programs are slower to start.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// What the release profile gives `rustc`.
const OPTIONS: [&str; 6] = [
    "--edition=2021",
    "-Copt-level=3",
    "-Clto",
    "-Ccodegen-units=1",
    "-Cpanic=abort",
    "-Cstrip=symbols",
];

/// What Cargo has built, wherever its settings put that.
pub struct Built(Vec<PathBuf>);

/// Builds the library and these programs.
pub fn build(programs: impl IntoIterator<Item = String>) -> Result<Built, String> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "build",
        "--quiet",
        "--release",
        "--lib",
        "--message-format=json-render-diagnostics",
    ]);
    cargo.args(programs.into_iter().map(|name| format!("--bin={name}")));
    let messages = match cargo
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .stderr(Stdio::inherit())
        .output()
    {
        Ok(run) if run.status.success() => String::from_utf8_lossy(&run.stdout).into_owned(),
        ending => {
            return Err(format!("cargo build --release failed: {:?}", ending.map(|it| it.status)))
        }
    };
    let lists = messages.split(r#""filenames":[""#).skip(1);
    let firsts = lists.filter_map(|list| list.split('"').next());
    Ok(Built(firsts.map(|path| path.replace(r"\\", r"\").into()).collect()))
}

impl Built {
    pub fn program(&self, name: &str) -> &Path {
        let is_wanted = |path: &&PathBuf| path.file_stem().is_some_and(|stem| stem == name);
        self.0.iter().find(is_wanted).expect("Cargo names all that it builds")
    }

    /// Builds a program that is no part of the package in the same way, and for the same target.
    pub fn rustc(&self, source: &Path, program: &Path) -> Result<(), String> {
        let (library, mut rustc) = (self.program("libwizards"), Command::new("rustc"));
        // Cargo names the folder of a target that it was told to build for after that target.
        let folder = library.ancestors().nth(2).and_then(Path::file_name).unwrap_or_default();
        let targets = Command::new("rustc").arg("--print=target-list").output();
        let targets = String::from_utf8_lossy(&targets.map_err(|error| error.to_string())?.stdout)
            .into_owned();
        rustc.args(
            targets.lines().filter(|target| folder == *target).flat_map(|it| ["--target", it]),
        );
        let mut with_the_library = OsString::from("--extern=wizards=");
        with_the_library.push(library);
        match rustc.arg(source).args(OPTIONS).arg(with_the_library).arg("-o").arg(program).status()
        {
            Ok(status) if status.success() => Ok(()),
            ending => Err(format!("cannot build {}: {ending:?}", source.display())),
        }
    }
}
