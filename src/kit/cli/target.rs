//! A file that the user asks to have written. It never replaces a source, and never half a file.

use super::{Failure, Fallible};
use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};

pub struct Target {
    option: &'static str,
    pub named: PathBuf,
    /// Where the name leads, through any links.
    pub real: PathBuf,
}

impl Target {
    /// Refuses at once a place that could not be written later.
    pub fn new(option: &'static str, named: PathBuf) -> Fallible<Self> {
        Self::checked(option, named, false)
    }

    /// The same, but a folder that is missing is made when the file is.
    pub fn in_any_folder(option: &'static str, named: PathBuf) -> Fallible<Self> {
        Self::checked(option, named, true)
    }

    fn checked(option: &'static str, named: PathBuf, may_make_folders: bool) -> Fallible<Self> {
        let through_link = || fs::read_link(&named).map(|next| named.with_file_name(next));
        let real =
            named.canonicalize().or_else(|_| through_link()).unwrap_or_else(|_| named.clone());
        let target = Self { option, named, real };
        let mut folders = target.real.ancestors().skip(1).map(|folder| Path::new(".").join(folder));
        let folder = folders.find(|folder| !may_make_folders || folder.symlink_metadata().is_ok());
        let probe = match fs::metadata(&target.named) {
            Ok(found) if found.is_file() || found.is_dir() => {
                OpenOptions::new().append(true).open(&target.named).map(drop)
            }
            Ok(_) => Ok(()),
            Err(_) => fs::read_dir(folder.unwrap_or_default()).map(drop),
        };
        probe.map_err(Failure::cannot("write", &target.named))?;
        Ok(target)
    }

    /// Refuses to be any of these files, under any name.
    pub fn must_spare<'a>(&self, files: impl IntoIterator<Item = &'a PathBuf>) -> Fallible {
        match files.into_iter().find(|file| is_same_file(file, &self.named)) {
            Some(file) => Err(self.refusal(&format!("{}, which this run reads", file.display()))),
            None => Ok(()),
        }
    }

    pub fn refusal(&self, what: &str) -> Failure {
        Failure::Usage(format!("{} {} would overwrite {what}", self.option, self.named.display()))
    }

    pub fn write(&self, bytes: &[u8]) -> Fallible {
        self.draft(bytes)?.finish()
    }

    /// A device or a pipe cannot be replaced, and has nothing to lose.
    pub fn is_special(&self) -> bool {
        fs::metadata(&self.named).is_ok_and(|found| !found.is_file())
    }

    /// Does all of a write that could fail halfway.
    pub fn draft(&self, bytes: &[u8]) -> Fallible<Draft<'_>> {
        let cannot = Failure::cannot("write", &self.named);
        if self.is_special() {
            fs::write(&self.named, bytes).map_err(cannot)?;
            return Ok(Draft { target: self, path: None });
        }
        self.real.parent().map_or(Ok(()), fs::create_dir_all).map_err(&cannot)?;
        let name = self.real.file_name().unwrap_or_default().to_string_lossy();
        let path = self.real.with_file_name(format!(".{name:.99}.{}.tmp", std::process::id()));
        let mut file =
            OpenOptions::new().write(true).create_new(true).open(&path).map_err(&cannot)?;
        let draft = Draft { target: self, path: Some(path) };
        let permissions = fs::metadata(&self.real).map(|old| old.permissions());
        let written = file.write_all(bytes).and_then(|()| file.sync_all());
        let written =
            written.and_then(|()| permissions.map_or(Ok(()), |old| file.set_permissions(old)));
        written.map(|()| draft).map_err(cannot)
    }
}

/// A whole new file beside its target. It is removed unless it is finished.
pub struct Draft<'a> {
    target: &'a Target,
    path: Option<PathBuf>,
}

impl Draft<'_> {
    pub fn finish(self) -> Fallible {
        let Target { named, real, .. } = self.target;
        self.path
            .iter()
            .try_for_each(|path| fs::rename(path, real))
            .map_err(Failure::cannot("write", named))
    }
}

impl Drop for Draft<'_> {
    fn drop(&mut self) {
        self.path.iter().for_each(|path| drop(fs::remove_file(path)));
    }
}

#[cfg(unix)]
fn is_same_file(a: &Path, b: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity = |path| {
        fs::metadata(path).ok().filter(|found| found.is_file()).map(|file| (file.dev(), file.ino()))
    };
    identity(a).is_some() && identity(a) == identity(b)
}

/// A hard link is not noticed here, but replacing one name leaves the other's file alone.
#[cfg(not(unix))]
fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok() && a.canonicalize().ok() == b.canonicalize().ok()
}
