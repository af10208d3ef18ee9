//! What is particular to building Java and Kotlin.

use super::builder::{Builder, Built, Purpose, Words};
use super::compiler::Reading;
use super::given::from_anywhere;
use super::languages::{tool, words, Family, JAVA};
use super::warm::{self, Warm};
use super::Duty;
use crate::cli::{Failure, Fallible};
use crate::text::decoded;
use std::ffi::OsString;
use std::path::Path;

/// The large old generation lets one array take most of the heap, as on Codeforces.
const JVM_OPTIONS: &str =
    "-Xss64m -XX:+UseSerialGC -XX:NewRatio=5 -XX:-UsePerfData -DONLINE_JUDGE=true \
                           -Duser.language=en -Duser.country=US -Dfile.encoding=UTF-8 \
                           -Dstdout.encoding=UTF-8 -Dsun.stdout.encoding=UTF-8";

impl Builder<'_> {
    /// Java wants a file to be named for its class, so a copy is built.
    pub fn build_for_the_jvm(&mut self, start: Words) -> Fallible<Built> {
        let (text, built) = (decoded(self.text.to_vec()), self.built());
        let (file, class) = java_names(&String::from_utf8_lossy(&text));
        let is_java = self.language.family == Family::Java;
        let copy =
            self.scratch.write(if is_java { file + ".java" } else { "Main.kt".into() }, &text)?;
        let classes = if is_java { built.clone() } else { built.join("Main.jar") };
        let mut command = [start, vec!["-d".into(), classes.clone().into(), copy.into()]].concat();
        // javac would use the classes in the current folder, which the program is not run with.
        let own_options = tool(self.language.tool).split_off(1);
        if is_java && !has_option(&own_options, &["-encoding"]) {
            command.extend(words("-encoding UTF-8"));
        }
        if is_java && !has_option(&own_options, &["-cp", "-classpath", "--class-path"]) {
            command.extend(["-cp".into(), built.clone().into()]);
        }
        let reading = Some(Reading::of(&text)).filter(|_| own_options.is_empty());
        match self.make(self.language, command.clone(), &built, reading.as_ref()) {
            // javac tells nobody which other sources it reads, so such a build is not cached.
            Err(Failure::Usage(_))
                if is_java && !has_option(&own_options, &["-sourcepath", "--source-path"]) =>
            {
                self.make(
                    self.language,
                    [command, neighbours(self.path, &class)].concat(),
                    &built,
                    None,
                )?
            }
            made => made?,
        }

        let megabytes = (self.memory_bytes >> 20).max(8);
        let java = from_anywhere(&tool(("java", "JAVA")), &[]);
        let has_assertions =
            self.duty == Duty::Helper && !has_option(&java, &["-da", "-disableassertions"]);
        let assertions = if has_assertions { "-ea" } else { "" };
        let options = words(&format!("-Xmx{megabytes}m {JVM_OPTIONS} {assertions}"));
        let jvm = [java, options].concat();
        let entry =
            Vec::from_iter([classes.into()].into_iter().chain(is_java.then(|| class.into())));
        let messages = self.messages.clone();
        let warm = self
            .java_runner()
            .map(|runner| Warm::new([jvm.clone(), runner].concat(), entry.clone(), self.duty));
        self.messages = messages;
        let command = [jvm, words(if is_java { "-cp" } else { "-jar" }), entry].concat();
        Ok(Built { warm, ..Built::of(command) })
    }

    /// The JVM's arguments for the warm runner, if that is wanted and can be built.
    fn java_runner(&mut self) -> Option<Words> {
        (self.purpose == Purpose::Hunting).then_some(())?;
        let (built, text) = (self.scratch.folder().join("runner"), warm::JAVA.as_bytes());
        let source = self.scratch.write("Runner.java", text).ok()?;
        let files = vec![
            "-cp".into(),
            built.clone().into(),
            "-d".into(),
            built.clone().into(),
            source.into(),
        ];
        self.make(
            JAVA,
            [tool(JAVA.tool), words(JAVA.options), files].concat(),
            &built,
            Some(&Reading::of(text)),
        )
        .ok()?;
        // No class of the program lives long enough for the slower compiler to pay.
        Some([words("-XX:TieredStopAtLevel=1 -cp"), vec![built.into(), "Runner".into()]].concat())
    }
}

fn has_option(options: &[OsString], spellings: &[&str]) -> bool {
    let name =
        |option: &OsString| option.to_string_lossy().split('=').next().unwrap_or("").to_owned();
    options.iter().any(|option| spellings.contains(&&*name(option)))
}

/// The options with which javac builds the sources that a file needs: those beside it, those in
/// the tree of its package, and those in the current folder.
fn neighbours(source: &Path, class: &str) -> Words {
    let source = std::path::absolute(source).unwrap_or_else(|_| source.to_owned());
    let package_depth = class.matches('.').count();
    let folders = [1, 1 + package_depth].map(|levels| source.ancestors().nth(levels));
    let folders = std::env::join_paths(folders.into_iter().flatten().chain([Path::new(".")]));
    vec!["-Xprefer:source".into(), "-sourcepath".into(), folders.unwrap_or_default()]
}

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
fn java_names(text: &str) -> (String, String) {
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
