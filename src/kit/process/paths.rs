//! Makes the paths in a user's command lead to the same files from a private folder.

use super::environment::from_anywhere;
use std::ffi::{OsStr, OsString};
use std::path::Path;

/// A command that the user gave, with its paths made to lead to the same files from any folder. The
/// `private` names stand for files in the folder where it will run.
pub fn command_from_anywhere(command: &[OsString], private: &[&OsString]) -> Vec<OsString> {
    let Some((program, arguments)) = command.split_first() else { return Vec::new() };
    let is_looked_up = is_bare(program);
    let program = absolute(program).filter(|_| !is_looked_up).unwrap_or(program.clone());
    [vec![program], arguments_from_anywhere(arguments, private)].concat()
}

/// The same for arguments alone, where a path may also follow the `=` of an option.
pub fn arguments_from_anywhere(arguments: &[OsString], private: &[&OsString]) -> Vec<OsString> {
    let mut is_after_an_option = false;
    let moved = |word: &OsString| {
        let text = word.to_string_lossy();
        // A word such as `5`, `tree` or `Main` may be the name of something here by chance.
        let is_a_folder_s_name = is_bare(word) && Path::new(word).is_dir() && !is_after_an_option;
        let is_no_path =
            is_a_folder_s_name || text.parse::<i64>().is_ok() || private.contains(&word);
        is_after_an_option = text.starts_with('-');
        let after_the_sign = || {
            let (option, value) = text.split_once('=').filter(|_| is_after_an_option)?;
            let mut moved = OsString::from(format!("{option}="));
            moved.push(absolute(value.as_ref())?);
            Some(moved)
        };
        absolute(word).or_else(after_the_sign).filter(|_| !is_no_path).unwrap_or(word.clone())
    };
    arguments.iter().map(moved).collect()
}

/// Whether a word is one plain name, unlike `./a` and `..`.
fn is_bare(word: &OsStr) -> bool {
    Path::new(word).file_name() == Some(word)
}

/// `None` unless the word is a path that exists, or a list of paths whose first does.
fn absolute(word: &OsStr) -> Option<OsString> {
    if Path::new(word).exists() {
        return std::path::absolute(word).ok().map(OsString::from);
    }
    std::env::split_paths(word).next()?.exists().then(|| from_anywhere(word))?
}
