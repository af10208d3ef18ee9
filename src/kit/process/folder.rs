//! A run in a private folder, for a program that reads and writes named files.

use super::{FileNames, Launch, Run, Runner, MOST_OUTPUT};
use crate::cli::{Failure, Fallible};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

impl Runner {
    pub(super) fn run_with_files(
        &mut self,
        launch: Launch,
        stdin: &[u8],
        input: &[u8],
        names: &FileNames,
    ) -> Fallible<Run> {
        let folder = self.scratch.folder().join("private");
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir(&folder).map_err(Failure::cannot("make", &folder))?;
        if let Some(path) = names.input.as_ref().map(|name| folder.join(name)) {
            fs::write(&path, input).map_err(Failure::cannot("write", &path))?;
        }
        let command = from_anywhere(launch.command, names);
        let launch =
            Launch { command: &command, folder: Some(&folder), are_files_limited: true, ..launch };
        let mut run = self.run_captured(launch, stdin)?;
        run.output_file = names.output.as_ref().and_then(|name| written(&folder.join(name)));
        Ok(run)
    }
}

/// A command whose paths still lead to the same files from another folder.
fn from_anywhere(command: &[OsString], names: &FileNames) -> Vec<OsString> {
    let absolute = |(place, word): (usize, &OsString)| {
        let is_looked_up = place == 0 && Path::new(word).components().count() == 1;
        let is_private =
            [&names.input, &names.output].iter().any(|name| name.as_ref() == Some(word));
        let is_a_path = !is_looked_up && !is_private && Path::new(word).exists();
        std::path::absolute(word).ok().filter(|_| is_a_path).map_or(word.clone(), OsString::from)
    };
    command.iter().enumerate().map(absolute).collect()
}

/// A little over `MOST_OUTPUT` of a file at most.
fn written(path: &Path) -> Option<Vec<u8>> {
    let (file, mut bytes) = (path.is_file().then(|| File::open(path))?.ok()?, Vec::new());
    file.take(MOST_OUTPUT as u64 + 1).read_to_end(&mut bytes).ok().map(|_| bytes)
}
