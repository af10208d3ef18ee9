//! Makes the formats of Windows' `printf` work elsewhere.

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
