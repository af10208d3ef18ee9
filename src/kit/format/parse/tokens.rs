//! Splits a line of a format into tokens, and takes the signs that statements use.

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Word(String),
    Number(i128),
    /// What stands between the quotes, escapes and all.
    Quoted(String),
    Sign(&'static str),
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        match self {
            Self::Word(word) => word == text,
            Self::Sign(sign) => *sign == text,
            _ => false,
        }
    }

    pub fn shown(&self) -> String {
        match self {
            Self::Word(word) => word.clone(),
            Self::Number(number) => number.to_string(),
            Self::Quoted(text) => format!("\"{text}\""),
            Self::Sign(sign) => (*sign).to_owned(),
        }
    }
}

/// Each sign, with the other ways to write it. Longer ones come before their own beginnings.
const SIGNS: [(&str, &[&str]); 19] = [
    ("<=", &["≤", "⩽"]),
    (">=", &["≥", "⩾"]),
    ("!=", &["≠"]),
    ("==", &["="]),
    ("..", &[]),
    ("<", &[]),
    (">", &[]),
    ("+", &[]),
    ("-", &["−", "–"]),
    ("*", &["·", "×", "⋅"]),
    ("/", &[]),
    ("%", &[]),
    ("^", &[]),
    ("(", &[]),
    (")", &[]),
    ("[", &[]),
    ("]", &[]),
    ("|", &["∣"]),
    (",", &[]),
];

/// The tokens, and the text that they come from, without a comment.
pub fn split(line: &str) -> Result<(Vec<Token>, &str), String> {
    let (mut tokens, mut rest) = (Vec::new(), line.trim_start());
    while let Some(first) = rest.chars().next().filter(|&first| first != '#') {
        let in_word = |c: char| c.is_alphabetic() || c.is_ascii_digit() || c == '_';
        let (token, length) = if in_word(first) {
            let word = &rest[..rest.find(|c| !in_word(c)).unwrap_or(rest.len())];
            match first {
                '0'..='9' if goes_on_after_a_comma(&rest[word.len()..], &tokens) => {
                    return Err("a number has no comma in it; write 100000 or 10^5".to_owned())
                }
                '0'..='9' => (Token::Number(number(word)?), word.len()),
                _ => (Token::Word(word.into()), word.len()),
            }
        } else if let Some(inside) = rest.strip_prefix(['"', '“']) {
            let (end, quote) = closing_quote(inside).ok_or("a quote is not closed")?;
            (Token::Quoted(inside[..end].into()), first.len_utf8() + end + quote.len_utf8())
        } else {
            sign(rest).ok_or_else(|| match first {
                '.' => "a format has only whole numbers".to_owned(),
                '⁰'..='⁹' | '¹' | '²' | '³' => "write a power with ^, as in 10^5".to_owned(),
                _ if first.is_ascii() => {
                    format!("{first:?} has no meaning here; a constant goes in quotes, as in \"{first}\"")
                }
                _ => format!("{first:?} has no meaning here"),
            })?
        };
        tokens.push(token);
        rest = rest[length..].trim_start();
    }
    Ok((tokens, line[..line.len() - rest.len()].trim()))
}

/// Whether the text `after` a number is a further group of its digits, as in `100,000`. Elsewhere
/// than in a function's brackets, only a leading zero tells that from a list.
fn goes_on_after_a_comma(after: &str, before: &[Token]) -> bool {
    let Some(group) = after.strip_prefix(',') else { return false };
    let mut depth = 0;
    let opening = before.iter().rposition(|token| {
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        depth > 0
    });
    let is_in_a_call = matches!(before[..opening.unwrap_or(0)], [.., Token::Word(_)]);
    let digits = group.bytes().take_while(u8::is_ascii_digit).count();
    digits == 3 && (is_in_a_call || group.starts_with('0'))
}

fn sign(text: &str) -> Option<(Token, usize)> {
    SIGNS.iter().find_map(|(sign, others)| {
        let spelling = [sign].into_iter().chain(*others).find(|s| text.starts_with(**s))?;
        Some((Token::Sign(sign), spelling.len()))
    })
}

fn closing_quote(text: &str) -> Option<(usize, char)> {
    let mut is_escaped = false;
    text.char_indices().find(|&(_, c)| {
        let closes = !is_escaped && ['"', '”'].contains(&c);
        is_escaped = !is_escaped && c == '\\';
        closes
    })
}

fn number(word: &str) -> Result<i128, String> {
    let (digits, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    if exponent.is_empty() || !digits.bytes().chain(exponent.bytes()).all(|c| c.is_ascii_digit()) {
        return Err(format!("{word} is neither a number nor a name; a product needs its *"));
    }
    let power = exponent.parse().ok().and_then(|exponent| 10_i128.checked_pow(exponent));
    let value = power.and_then(|power| power.checked_mul(digits.parse().ok()?));
    value.ok_or_else(|| format!("{word} is too large"))
}

/// Each character of a quoted text, and whether it was written as a code.
fn characters(quoted: &str) -> Result<Vec<(u8, bool)>, String> {
    let (mut characters, mut rest) = (Vec::new(), quoted.as_bytes());
    while !rest.is_empty() {
        let (character, length) = match *rest {
            [b'\\', b'x', ..] => {
                let digit = |at: usize| char::from(*rest.get(at)?).to_digit(16);
                let code = digit(2).zip(digit(3)).ok_or("\\x needs two hexadecimal digits")?;
                ((16 * code.0 + code.1) as u8, 4)
            }
            [b'\\', escaped @ (b'\\' | b'"'), ..] => (escaped, 2),
            [b'\\', ..] => return Err("after \\ comes x and a code, a quote, or another \\".into()),
            [128..=255, ..] => return Err("quotes take only ASCII characters, and codes".into()),
            _ => (rest[0], 1),
        };
        characters.push((character, length == 4));
        rest = &rest[length..];
    }
    Ok(characters)
}

/// A constant, or one of a choice of words.
pub fn word(quoted: &str) -> Result<Vec<u8>, String> {
    let word: Vec<_> = characters(quoted)?.into_iter().map(|(character, _)| character).collect();
    if word.is_empty() || word.iter().any(u8::is_ascii_whitespace) {
        return Err(format!("\"{quoted}\" must be one word"));
    }
    Ok(word)
}

/// A set of characters, in the order in which they were written.
pub fn character_set(quoted: &str) -> Result<Vec<u8>, String> {
    let kinds = [u8::is_ascii_digit, u8::is_ascii_lowercase, u8::is_ascii_uppercase];
    let makes_range = |(first, is_code): (u8, bool), (last, is_code_too): (u8, bool)| {
        (is_code && is_code_too) || kinds.iter().any(|is| is(&first) && is(&last))
    };
    let (characters, mut set) = (characters(quoted)?, Vec::new());
    let mut rest = &characters[..];
    while let Some(&(first, _)) = rest.first() {
        let (last, length) = match *rest {
            [from, (b'-', false), to, ..] if makes_range(from, to) => (to.0, 3),
            _ => (first, 1),
        };
        if last < first {
            return Err(format!("a range in \"{quoted}\" runs backwards"));
        }
        let new: Vec<_> = (first..=last).filter(|character| !set.contains(character)).collect();
        set.extend(new);
        rest = &rest[length..];
    }
    if set.is_empty() || set.contains(&b'\n') || set.contains(&b'\r') {
        return Err("a set needs some characters, and cannot hold a line end".to_owned());
    }
    Ok(set)
}
