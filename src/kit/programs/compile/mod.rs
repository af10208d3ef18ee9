//! Runs a compiler, unless the cache has what it would make. It knows no language.
//!
//! The cache is never stale, because each time the compiler itself is asked what it would read.

pub mod cache;
mod reading;
mod tool;

pub use reading::{Reading, Stamp};
pub use tool::{words, Tool, Words};

use crate::cli::{Failure, Fallible};
use crate::process::{Runner, Scratch};
use cache::{copy_files, Digest, Entry};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs};

/// A build is kept with a file of this name, which has the compiler's warnings.
const MESSAGES: &str = "messages.txt";

/// What each compiler has said of its version. A JVM is slow to tell, so it is asked once.
static VERSIONS: Mutex<BTreeMap<Words, String>> = Mutex::new(BTreeMap::new());

/// Where one program is built.
pub struct BuildContext<'a> {
    /// The user's file.
    pub path: &'a Path,
    /// Where the program is to stay.
    pub scratch: &'a Scratch,
    pub runner: Runner,
    /// What the compiler said of the program, the last time that it succeeded.
    pub messages: String,
}

impl BuildContext<'_> {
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
            .filter(|_| tool.lists_all_that_it_reads())
            .and_then(|it| Entry::of(&self.key(tool, &command, &it.text)?));
        // Another run may remove the entry meanwhile, so it is checked afterwards too.
        let fetch =
            |it: &Entry| it.is_sound() && copy_files(&it.0, built).is_some() && it.is_sound();
        if entry.as_ref().is_some_and(fetch) {
            self.messages = fs::read_to_string(built.join(MESSAGES)).unwrap_or_default();
            return Ok(());
        }
        self.start(tool, command, None, false)?;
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

    /// Gives what the tool printed, which is its product. It runs in `folder`, if there is one.
    pub fn run(&mut self, tool: &Tool, command: Words, folder: Option<&Path>) -> Fallible<Vec<u8>> {
        self.start(tool, command, folder, true)
    }

    /// What it prints belongs with its errors, unless it `prints_its_product`.
    fn start(
        &mut self,
        tool: &Tool,
        command: Words,
        folder: Option<&Path>,
        prints_its_product: bool,
    ) -> Fallible<Vec<u8>> {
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
            copies.fold(without_colour(said), |said, copy| {
                said.replace(&copy.display().to_string(), &path)
            })
        };
        if run.usage.status.success() {
            self.messages = as_the_user_s(&run.stderr);
            return Ok(run.stdout);
        }
        let printed =
            if prints_its_product { run.stderr } else { [run.stdout, run.stderr].concat() };
        let (status, printed) = (run.usage.status, as_the_user_s(&printed));
        Err(Failure::Usage(format!("cannot build {path} ({status})\n{}", printed.trim_end())))
    }
}

/// A tool that is told to colour its messages, or to link them, puts escapes among their words.
fn without_colour(said: &[u8]) -> String {
    let said = String::from_utf8_lossy(said);
    let mut pieces = said.split('\x1b');
    let start = pieces.next().unwrap_or_default();
    let rest = pieces.map(|piece| match piece.chars().next() {
        Some('[') => piece.split_once(char::is_alphabetic).map_or("", |(_, text)| text),
        Some(']') => piece.split_once('\x07').map_or("", |(_, text)| text),
        _ => piece.trim_start_matches('\\'),
    });
    [start].into_iter().chain(rest).collect()
}
