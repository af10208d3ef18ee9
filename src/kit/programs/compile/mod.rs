//! Runs a compiler, unless the cache has what it would make. It knows no language.
//!
//! The cache is never stale, because each time the compiler itself is asked what it would read.

pub mod cache;
mod reading;
mod tool;

pub use reading::{Reading, Stamp};
pub use tool::{words, Preset, Tool, Words};

use crate::cli::{Failure, Fallible};
use crate::process::{Runner, Scratch};
use cache::{copy_files, Digest, Entry};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs};

/// How options start that bring in files which no compiler lists.
const UNLISTED: &str =
    "-l -L -Wl -T -Xlinker -fprofile -fplugin -specs --extern -cp -class --class -source @";

/// A build is kept with a file of this name, which has the compiler's warnings.
const MESSAGES: &str = "messages.txt";

/// What each compiler has said of its version. A JVM is slow to tell, so it is asked once.
static VERSIONS: Mutex<BTreeMap<Words, String>> = Mutex::new(BTreeMap::new());

/// Where one program is built.
pub struct Workshop<'a> {
    /// The user's file.
    pub path: &'a Path,
    /// Where the program is to stay.
    pub scratch: &'a Scratch,
    pub runner: Runner,
    /// What the compiler said of the program, the last time that it succeeded.
    pub messages: String,
}

impl Workshop<'_> {
    /// Has `command` fill the folder `built`, or fills it from the cache.
    pub fn make(
        &mut self,
        tool: &Tool,
        command: Words,
        built: &Path,
        reading: Option<&Reading>,
    ) -> Fallible {
        let _ = fs::remove_dir_all(built);
        fs::create_dir(built).map_err(Failure::cannot("make", built))?;
        let entry = reading
            .filter(|_| is_fully_listed(tool))
            .and_then(|it| Entry::of(&self.key(tool, &command, &it.text)?));
        // Another run may remove the entry meanwhile, so it is checked afterwards too.
        let fetch =
            |it: &Entry| it.is_sound() && copy_files(&it.0, built).is_some() && it.is_sound();
        if entry.as_ref().is_some_and(fetch) {
            self.messages = fs::read_to_string(built.join(MESSAGES)).unwrap_or_default();
            return Ok(());
        }
        self.run(tool, command, None)?;
        fs::write(built.join(MESSAGES), &self.messages)
            .map_err(Failure::cannot("write in", built))?;
        if let Some(entry) = entry.filter(|_| reading.is_some_and(Reading::still_stands)) {
            entry.make(|draft| copy_files(built, draft).map(|()| String::new()));
        }
        Ok(())
    }

    /// A digest of a compiler, its `command` and the `text` that it reads.
    pub fn key(&mut self, tool: &Tool, command: &Words, text: &[u8]) -> Option<Digest> {
        let mut key = Digest::of((text, self.version_of(tool)?));
        command.iter().for_each(|word| key.add(self.without_scratch(&word.to_string_lossy())));
        // A word may name a file, such as an object to link, or a script that stands for a compiler.
        let search_path = env::var_os("PATH").unwrap_or_default();
        for word in tool.user_s_words() {
            let folders = [PathBuf::new()].into_iter().chain(env::split_paths(&search_path));
            for file in folders.map(|folder| folder.join(&word)).filter(|file| file.is_file()) {
                key.add((file.canonicalize().ok(), Stamp::of(&file)));
            }
        }
        Some(key)
    }

    pub fn version_of(&mut self, tool: &Tool) -> Option<String> {
        let Some(options) = tool.version else { return Some(String::new()) };
        let (command, mut versions) =
            ([tool.command(), words(options)].concat(), VERSIONS.lock().ok()?);
        if !versions.contains_key(&command) {
            let said = self.runner.run_tool(&command, None).ok()?;
            versions.insert(
                command.clone(),
                String::from_utf8_lossy(&[said.stdout, said.stderr].concat()).into(),
            );
        }
        versions.get(&command).cloned()
    }

    /// Temporary folders have a new name each time, which means nothing.
    pub fn without_scratch(&self, text: &str) -> String {
        text.replace(&*self.scratch.folder().to_string_lossy(), "")
    }

    /// Returns what the tool printed. It runs in `folder`, if there is one.
    pub fn run(&mut self, tool: &Tool, command: Words, folder: Option<&Path>) -> Fallible<Vec<u8>> {
        let path = self.path.display().to_string();
        let run = match self.runner.run_tool(&command, folder) {
            Err(Failure::Usage(why)) => {
                let advice = format!("install it, or name another in {}", tool.variable);
                return Err(Failure::Usage(format!("{why}\n{path} needs that program: {advice}")));
            }
            outcome => outcome?,
        };
        // A copy that was built has the lines of the user's file.
        let is_a_copy = |word: &&Path| {
            let endings = [word.extension(), self.path.extension()].map(Option::unwrap_or_default);
            word.parent() == Some(self.scratch.folder())
                && endings[0].eq_ignore_ascii_case(endings[1])
        };
        let as_the_user_s = |said: &[u8]| {
            let copies = command.iter().map(Path::new).filter(is_a_copy);
            copies.fold(String::from_utf8_lossy(said).into_owned(), |said, copy| {
                said.replace(&copy.display().to_string(), &path)
            })
        };
        if run.usage.status.success() {
            self.messages = as_the_user_s(&run.stderr);
            return Ok(run.stdout);
        }
        let prints_its_product = folder.is_some() || command.iter().any(|word| word == "-E");
        let printed =
            if prints_its_product { run.stderr } else { [run.stdout, run.stderr].concat() };
        let (status, printed) = (run.usage.status, as_the_user_s(&printed));
        Err(Failure::Usage(format!("cannot build {path} ({status})\n{}", printed.trim_end())))
    }
}

/// Whether a build depends on nothing but what its compiler lists.
fn is_fully_listed(tool: &Tool) -> bool {
    let is_unlisted = |word: &str| {
        UNLISTED.split(' ').any(|start| word.starts_with(start))
            || word.contains("link-arg")
            || word.contains("linker")
    };
    !tool.user_s_words().iter().any(|word| is_unlisted(&word.to_string_lossy()))
}
