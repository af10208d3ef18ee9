//! Line ends and byte-order marks, and ways to show bytes to a person.

const LONGEST_EXCERPT: usize = 48;

pub fn has_byte_order_mark(bytes: &[u8]) -> bool {
    matches!(bytes, [0xEF, 0xBB, 0xBF, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
}

/// The lines as the library reads them, each ended by LF.
pub fn lines_of(source: impl std::io::Read) -> wizards::Result<Vec<u8>> {
    let (mut input, mut text) = (wizards::Input::new(source), Vec::new());
    while let Some(line) = input.line()? {
        text.extend(line);
        text.push(b'\n');
    }
    Ok(text)
}

/// The same for bytes at hand. An input then reaches a program alike, however it was saved.
pub fn as_lines(bytes: &[u8]) -> Vec<u8> {
    lines_of(bytes).unwrap_or_default()
}

/// A file that an editor or PowerShell saved with a byte-order mark, as UTF-8 without one.
pub fn decoded(bytes: Vec<u8>) -> Vec<u8> {
    if has_byte_order_mark(&bytes) {
        as_lines(&bytes)
    } else {
        bytes
    }
}

pub fn with_lf(text: &[u8]) -> Vec<u8> {
    if !text.contains(&b'\r') {
        return text.to_vec();
    }
    let is_kept = |&at: &usize| !text[at..].starts_with(b"\r\n");
    (0..text.len()).filter(is_kept).map(|at| text[at]).collect()
}

pub fn with_crlf(text: &[u8]) -> Vec<u8> {
    with_lf(text).split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..])
}

/// The start of `text` in quotes, with white space and unprintable bytes made visible.
pub fn excerpt(text: &[u8]) -> String {
    let shown = &text[..text.len().min(LONGEST_EXCERPT)];
    format!("\"{}\"{}", visible(shown), if shown == text { "" } else { "..." })
}

pub fn visible(text: &[u8]) -> String {
    printable(text).replace(' ', "·")
}

pub fn printable(text: &[u8]) -> String {
    let shown = |&byte: &u8| match byte {
        b'"' | b'\'' => char::from(byte).to_string(),
        _ => byte.escape_ascii().to_string(),
    };
    text.iter().map(shown).collect()
}

/// "1 test", "2 tests".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Where `piece` first stands in `text`.
pub fn find(text: &[u8], piece: &str) -> Option<usize> {
    text.windows(piece.len()).position(|window| window == piece.as_bytes())
}
