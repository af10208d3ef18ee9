//! How much writable memory a Linux program declares. A judge charges it, touched or not.

use std::fs::File;
use std::io::Read;
use std::path::Path;

const LOADED: u64 = 1;
const WRITABLE: u64 = 2;

/// `None` unless it is a 64-bit, little-endian ELF file.
pub fn bytes(program: &Path) -> Option<u64> {
    let mut head = Vec::new();
    File::open(program).ok()?.take(1 << 14).read_to_end(&mut head).ok()?;
    let field = |at: u64, size: usize| {
        let bytes = head.get(usize::try_from(at).ok()?..)?.get(..size)?;
        Some(bytes.iter().rev().fold(0, |value, &byte| (value << 8) | u64::from(byte)))
    };
    if !head.starts_with(b"\x7FELF\x02\x01") {
        return None;
    }
    // Where the headers of the segments are.
    let (first, stride, count) = (field(32, 8)?, field(54, 2)?, field(56, 2)?);
    (0..count).try_fold(0_u64, |total, segment| {
        let header = first.checked_add(segment * stride).filter(|&header| header < 1 << 14)?;
        let (kind, flags, size) =
            (field(header, 4)?, field(header + 4, 4)?, field(header + 40, 8)?);
        let is_data = kind == LOADED && flags & WRITABLE != 0;
        Some(total.saturating_add(if is_data { size } else { 0 }))
    })
}
