//! Finds the names that a Java file must be built and run by.

/// The words and marks of a Java file, without its comments and literals.
fn java_tokens(mut text: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        if let Some((opening, closing)) =
            SKIPPED.iter().find(|(opening, _)| text.starts_with(opening))
        {
            let has_escapes = opening == closing;
            let mut rest = text[opening.len()..].chars();
            while !rest.as_str().is_empty() && !rest.as_str().starts_with(closing) {
                if rest.next() == Some('\\') && has_escapes {
                    rest.next();
                }
            }
            text = rest.as_str().strip_prefix(closing).unwrap_or("");
            continue;
        }
        let word = text.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '$');
        let (token, rest) = text.split_at(word.unwrap_or(text.len()).max(first.len_utf8()));
        tokens.extend((!first.is_whitespace()).then_some(token));
        text = rest;
    }
    tokens
}

/// What a Java file must be called, less `.java`, and the full name of its class with `main`.
pub fn java_names(text: &str) -> (String, String) {
    let words = java_tokens(text);
    let (mut package, mut file, mut main) = (String::new(), None, None);
    // For each open brace, the class that it starts.
    let (mut open, mut declared, mut is_public) = (Vec::new(), None, false);
    for at in 0..words.len() {
        match words[at..] {
            ["package", ..] if open.is_empty() => {
                let parts = words[at + 1..].iter().take_while(|&&word| word != ";");
                package = parts.copied().collect::<String>() + ".";
            }
            ["public", ..] => is_public = open.is_empty(),
            ["class" | "interface" | "enum" | "record", name, ..]
                if at == 0 || words[at - 1] != "." =>
            {
                declared = Some(name);
                file = file.or(Some(name).filter(|_| is_public && open.is_empty()));
            }
            ["{", ..] => open.push(declared.take()),
            ["}", ..] => {
                open.pop();
                is_public = false;
            }
            ["void", "main", "(", ..] if main.is_none() || open == [file] => {
                main = Some(open.iter().flatten().copied().collect::<Vec<_>>().join("$"))
            }
            _ => {}
        }
    }
    let file = file.unwrap_or("Main").to_owned();
    let main = main.filter(|main| !main.is_empty()).unwrap_or(file.clone());
    (file, package + &main)
}

#[cfg(test)]
mod tests {
    use super::java_names;

    #[test]
    fn java_classes_are_found_whatever_they_are_called() {
        let main = "public static void main(String[] a) { Object o = A.class; }";
        for (text, file, class) in [
            (
                format!("package a.b; /* public class X */ public final class Y {{ {main} }}"),
                "Y",
                "a.b.Y",
            ),
            (
                format!(
                    "/* a /* b */ public class C {{ char q = '\\''; String s = \"}}\"; {main} }}"
                ),
                "C",
                "C",
            ),
            (format!("class Helper {{ public int x; }} class B {{ {main} }}"), "Main", "B"),
            (format!("public class A {{ static class In {{ {main} }} }}"), "A", "A$In"),
            (format!("class Old {{ {main} }} public class New {{ {main} }}"), "New", "New"),
        ] {
            assert_eq!(java_names(&text), (file.to_owned(), class.to_owned()));
        }
    }
}
