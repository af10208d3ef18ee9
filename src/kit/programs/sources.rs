//! What can be told from an attempt's text, without a compiler.

use std::fs;
use std::path::{Path, PathBuf};

/// How programs in our languages open a file.
const OPENINGS: [&str; 16] = [
    "fopen",
    "freopen",
    "fstream ",
    "File::open",
    "File::create",
    "fs::read",
    "fs::write",
    "open(\"",
    "open('",
    "File(",
    "FileReader",
    "FileWriter",
    "FileInputStream",
    "PrintWriter(\"",
    "os.Open",
    "os.Create",
];

pub fn opens_a_file(text: &str) -> bool {
    let code = || text.lines().filter(|line| !line.trim_start().starts_with(['/', '#']));
    OPENINGS.iter().any(|opening| code().any(|line| line.contains(opening)))
}

/// A C or C++ file, and the headers of its own that it includes at any depth.
pub fn with_headers(path: &Path) -> Vec<PathBuf> {
    let (mut files, mut next) = (vec![path.to_owned()], 0);
    while let Some(file) = files.get(next).cloned() {
        let text = String::from_utf8_lossy(&fs::read(&file).unwrap_or_default()).into_owned();
        let is_include =
            |line: &&str| line.trim_start().starts_with('#') && line.contains("include");
        for name in text.lines().filter(is_include).filter_map(|line| line.split('"').nth(1)) {
            let header = file.with_file_name(name).canonicalize().ok();
            files.extend(header.filter(|header| !files.contains(header)));
        }
        next += 1;
    }
    files
}

/// Turns Windows' `%I64d`, `%I32d`, `%Id` and their kin into what other systems call them.
pub fn with_standard_formats(text: &[u8]) -> Vec<u8> {
    const SIZES: [(&[u8], &[u8]); 3] = [(b"I64", b"ll"), (b"I32", b""), (b"I", b"z")];
    let (mut result, mut at) = (Vec::with_capacity(text.len()), 0);
    while at < text.len() {
        let (before, rest) = text.split_at(at);
        let stands_here = |size: &[u8]| match rest.strip_prefix(size) {
            Some([letter, after @ ..]) if b"diouxX".contains(letter) => {
                is_in_a_conversion(before, after, size.len() > 1)
            }
            _ => false,
        };
        match SIZES.iter().find(|(size, _)| stands_here(size)) {
            Some((size, standard)) => {
                result.extend(*standard);
                at += size.len();
            }
            None => {
                result.push(text[at]);
                at += 1;
            }
        }
    }
    result
}

/// `may_stand_alone` admits `"I64d"`, which a macro puts after a `"%"`.
fn is_in_a_conversion(before: &[u8], after: &[u8], may_stand_alone: bool) -> bool {
    let line = before.rsplit(|&byte| byte == b'\n').next().unwrap_or(before);
    let is_in_a_string = line.contains(&b'"');
    let settings = line.iter().rev().take_while(|byte| b"0123456789-+#.* ".contains(byte)).count();
    let percents = line.iter().rev().skip(settings).take_while(|&&byte| byte == b'%').count();
    let stands_alone = may_stand_alone && line.ends_with(b"\"") && after.starts_with(b"\"");
    (is_in_a_string && percents % 2 == 1) || stands_alone
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_formats_become_standard_and_nothing_else_changes() {
        let changed =
            |text: &str| String::from_utf8(with_standard_formats(text.as_bytes())).unwrap();
        assert_eq!(
            changed(r#"f("%I64d %-20I64u%I32x %Iu", "%" "I64d")"#),
            r#"f("%lld %-20llu%x %zu", "%" "lld")"#
        );
        for same in [r#"puts("100%%I64d Id")"#, "x = y %Id;", r#""Id""#, r#""%I64""#] {
            assert_eq!(changed(same), same);
        }
    }
}
