//! Runs a compiler, unless the cache has what it would make.
//!
//! The cache is never stale, because each time the compiler itself is asked what it would read.

use super::builder::{Builder, Words};
use super::cache::{self, Digest};
use super::languages::{tool, variable_words, words, Language};
use crate::cli::{Failure, Fallible};
use crate::process::time_of_change;
use crate::text::find;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

/// How options start that bring in files which no compiler lists.
const UNLISTED: [&str; 14] = [
    "-l",
    "-L",
    "-Wl",
    "-T",
    "-Xlinker",
    "-fprofile",
    "-fplugin",
    "-specs",
    "--extern",
    "-cp",
    "-class",
    "--class",
    "-source",
    "@",
];

/// A build is kept with a file of this name, which has the compiler's warnings.
const MESSAGES: &str = "messages.txt";

/// What each compiler has said of its version. A JVM is slow to tell, so it is asked once.
static VERSIONS: Mutex<BTreeMap<Words, Vec<u8>>> = Mutex::new(BTreeMap::new());

/// All that a compiler would read.
pub struct Reading {
    pub text: Vec<u8>,
    /// The files that this came from, each as it was just afterwards.
    files: Vec<(PathBuf, Option<Stamp>)>,
    began: SystemTime,
}

/// What changes when a file is saved, or is replaced by one that keeps its own time.
#[derive(Clone, Copy, Hash, PartialEq)]
pub struct Stamp {
    bytes: u64,
    saved: SystemTime,
    replaced: SystemTime,
}

impl Stamp {
    pub fn of(file: &Path) -> Option<Self> {
        let found = fs::metadata(file).ok()?;
        Some(Self {
            bytes: found.len(),
            saved: found.modified().ok()?,
            replaced: time_of_change(&found)?,
        })
    }
}

impl Reading {
    /// For a copy that nobody else can change.
    pub fn of(text: &[u8]) -> Self {
        Self::from_files(text.to_vec(), [], SystemTime::now())
    }

    fn from_files(
        text: Vec<u8>,
        files: impl IntoIterator<Item = PathBuf>,
        began: SystemTime,
    ) -> Self {
        let stamped = |file: PathBuf| (file.clone(), Stamp::of(&file));
        Self { text, files: files.into_iter().map(stamped).collect(), began }
    }

    /// Whether preprocessed text comes to this header before any code or pragma.
    pub fn starts_with(&self, header: &str) -> bool {
        let lines = self.text.split(|&byte| byte == b'\n');
        let mut markers =
            lines.take_while(|line| line.trim_ascii().is_empty() || line.starts_with(b"# "));
        markers.any(|line| find(line, header).is_some())
    }

    /// Whether no file has changed since the reading began.
    fn still_stands(&self) -> bool {
        self.files.iter().all(|(file, stamp)| {
            Stamp::of(file) == *stamp && stamp.is_none_or(|stamp| stamp.replaced < self.began)
        })
    }
}

/// The compiler and the flags that the user has chosen.
pub fn own_words(language: &Language) -> Words {
    [tool(language.tool), language.flags.map(variable_words).unwrap_or_default()].concat()
}

/// Whether a build depends on nothing but what its compiler lists.
fn is_fully_listed(language: &Language) -> bool {
    let is_unlisted = |word: &str| {
        UNLISTED.iter().any(|start| word.starts_with(start))
            || word.contains("link-arg")
            || word.contains("linker")
    };
    !own_words(language).iter().any(|word| is_unlisted(&word.to_string_lossy()))
}

impl Builder<'_> {
    /// What the preprocessor makes of a C or C++ file. Its line markers name every header, and a
    /// pragma names any precompiled one, which stands in for the header's text.
    pub fn preprocessed(&mut self, command: Words) -> Fallible<Reading> {
        let began = SystemTime::now();
        let mut text = self.compile([command, words("-E -fpch-preprocess")].concat(), None)?;
        let named_after = |start: &[u8]| -> BTreeSet<PathBuf> {
            let lines =
                text.split(|&byte| byte == b'\n').filter_map(|line| line.strip_prefix(start));
            lines
                .filter_map(|rest| Some(std::str::from_utf8(rest).ok()?.split('"').next()?.into()))
                .collect()
        };
        let (headers, precompiled) =
            (named_after(b"# 1 \""), named_after(b"#pragma GCC pch_preprocess \""));
        for file in &precompiled {
            text.extend(format!("\n/* {} */\n", Digest::of(Stamp::of(file)).name()).bytes());
        }
        Ok(Reading::from_files(text, headers.into_iter().chain(precompiled), began))
    }

    /// The files and variables that a Rust file brings in, with their contents.
    pub fn expanded(&mut self, command: Words) -> Fallible<Reading> {
        let (began, list) = (SystemTime::now(), self.scratch.folder().join("dependencies"));
        self.compile(
            [command, words("--emit=dep-info -o"), vec![list.clone().into()]].concat(),
            None,
        )?;
        let list = fs::read_to_string(&list).map_err(Failure::cannot("read", &list))?;
        // Each file has a line of its own, as a target of make with nothing to depend on.
        let files =
            Vec::from_iter(list.lines().filter(|line| !line.starts_with('#')).filter_map(|line| {
                Some(PathBuf::from(line.strip_suffix(':')?.replace("\\ ", " ")))
            }));
        let mut text = self.without_scratch(&list).into_bytes();
        for file in &files {
            let content = fs::read(file).map_err(Failure::cannot("read", file))?;
            text.extend(content.len().to_le_bytes().into_iter().chain(content));
        }
        Ok(Reading::from_files(text, files, began))
    }

    /// Has `command` fill the folder `built`, or fills it from the cache.
    pub fn make(
        &mut self,
        language: &Language,
        command: Words,
        built: &Path,
        reading: Option<&Reading>,
    ) -> Fallible {
        let _ = fs::remove_dir_all(built);
        fs::create_dir(built).map_err(Failure::cannot("make", built))?;
        let key = reading.and_then(|reading| {
            self.key(language, &command, &reading.text).filter(|_| is_fully_listed(language))
        });
        if key.as_ref().is_some_and(|key| cache::fetch(key, built).is_some()) {
            self.messages = fs::read_to_string(built.join(MESSAGES)).unwrap_or_default();
            return Ok(());
        }
        self.compile(command, None)?;
        fs::write(built.join(MESSAGES), &self.messages)
            .map_err(Failure::cannot("write in", built))?;
        if let Some(key) = key.filter(|_| reading.is_some_and(Reading::still_stands)) {
            cache::store(&key, built);
        }
        Ok(())
    }

    /// A digest of a compiler, its `command` and the `text` that it reads.
    pub fn key(&mut self, language: &Language, command: &Words, text: &[u8]) -> Option<Digest> {
        let mut key = Digest::of((MESSAGES, text));
        command.iter().for_each(|word| key.add(self.without_scratch(&word.to_string_lossy())));
        // A word may name a file, such as an object to link, or a script that stands for a
        // compiler.
        for word in own_words(language) {
            let on_the_path = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
                .map(|folder| folder.join(&word))
                .collect::<Vec<_>>();
            for file in
                [word.into()].into_iter().chain(on_the_path).filter(|file: &PathBuf| file.is_file())
            {
                let found = fs::metadata(&file).ok()?;
                key.add((file.canonicalize().ok(), found.len(), found.modified().ok()));
            }
        }
        let (command, mut versions) =
            ([tool(language.tool), words(language.version)].concat(), VERSIONS.lock().ok()?);
        if !versions.contains_key(&command) {
            let said = self.runner.run_tool(&command, None).ok()?;
            versions.insert(command.clone(), [said.stdout, said.stderr].concat());
        }
        key.add(&versions[&command]);
        Some(key)
    }

    /// Whether this language's compiler has called itself so, when it was asked for a key.
    pub fn is_compiler(&self, name: &str) -> bool {
        let command = [tool(self.language.tool), words(self.language.version)].concat();
        VERSIONS
            .lock()
            .is_ok_and(|all| all.get(&command).is_some_and(|said| find(said, name).is_some()))
    }

    /// Temporary folders have a new name each time, which means nothing.
    fn without_scratch(&self, text: &str) -> String {
        text.replace(&*self.scratch.folder().to_string_lossy(), "")
    }

    /// Returns what the compiler printed. It runs in `folder`, if there is one.
    pub fn compile(&mut self, command: Words, folder: Option<&Path>) -> Fallible<Vec<u8>> {
        let Language { name, tool: (_, variable), .. } = self.language;
        let run = match self.runner.run_tool(&command, folder) {
            Err(Failure::Usage(why)) => {
                let advice = format!("install it, or name another in {variable}");
                return Err(Failure::Usage(format!("{why}\n{name} needs that program: {advice}")));
            }
            outcome => outcome?,
        };
        let status = run.usage.status;
        // A copy that was built has the lines of the user's file.
        let path = self.path.display().to_string();
        let is_a_copy =
            |word: &&Path| word.starts_with(self.scratch.folder()) && Language::of(word).is_some();
        let as_the_user_s = |said: &[u8]| {
            let copies = command.iter().map(Path::new).filter(is_a_copy);
            copies.fold(String::from_utf8_lossy(said).into_owned(), |said, copy| {
                said.replace(&copy.display().to_string(), &path)
            })
        };
        if status.success() {
            self.messages = as_the_user_s(&run.stderr);
            return Ok(run.stdout);
        }
        let prints_its_product = folder.is_some() || command.iter().any(|word| word == "-E");
        let printed =
            if prints_its_product { run.stderr } else { [run.stdout, run.stderr].concat() };
        Err(Failure::Usage(format!(
            "cannot build {path} ({status})\n{}",
            as_the_user_s(&printed).trim_end()
        )))
    }
}
