//! `bundle`. `.ci/platforms` builds the bundles with other compilers and for other systems.

use super::common::problems::PROBLEMS;
use super::*;

#[test]
fn each_bundle_is_its_solver_and_then_plain_judge_code() {
    for problem in PROBLEMS {
        let bundle = wizards(&["bundle", problem.name], "").stdout;
        assert!(bundle.starts_with(&problem.solver.replace("\r\n", "\n")), "{}", problem.name);
        assert!(bundle.len() <= 60_000 && bundle.is_ascii());
        for banned in [
            "\r",
            "crate::",
            "env!",
            "include_str!",
            "#[expect",
            "cfg(test)",
            "assert_eq!",
            "```no_run",
        ] {
            assert!(!bundle.contains(banned), "{} has {banned}", problem.name);
        }
    }
}

#[test]
fn a_bundle_has_only_the_modules_that_it_needs() {
    let modules = ["modular", "simd", "pairs", "lanes", "packing"];
    for (name, needed) in
        [("a", &["modular"][..]), ("d", &[]), ("e", &["simd", "pairs"]), ("m", &["simd", "lanes"])]
    {
        let bundle = wizards(&["bundle", name], "").stdout;
        let present =
            modules.into_iter().filter(|module| bundle.contains(&format!("mod {module} {{")));
        assert_eq!(Vec::from_iter(present), needed, "{name}");
    }
}

const MINE: &str = r##"//! Doubles a residue.
//!
//! ```
//! assert!(doc_example);
//! ```
use wizards::{modular::*, Output};

#[cfg(test)]
use std::{fmt, mem};

/// Helps the tests.
#[allow(unused)]
#[cfg(test)]
mod tests {
    const TRICKY: (char, &str, &str) = ('}', "\"}", r#"" }"#); // }
    /* } /* } */ } */
    fn lifetime<'a>(_: &'a u8) {}
}

fn main() {
    wizards::run("mine", "#[cfg(test)] fn kept() {}", |input, output: &mut Output| {
        output.int((Mod::<7>::new(input.int()?) * Mod::new(2)).value())?;
        output.text("\nunfinished")?;
        input.int::<u8>().map(drop)
    })
}

#[test]
fn last() {}
"##;

#[test]
fn a_file_of_one_s_own_bundles_without_its_tests() {
    let sandbox = Sandbox::new("bundle-mine");
    sandbox.write("src/bin/mine.rs", MINE);
    sandbox.write("windows.rs", format!("\u{FEFF}{}", MINE.replace('\n', "\r\n")));
    assert_eq!(sandbox.run(&["bundle", "src/bin/mine.rs", "-o", "one.rs"]).stdout, "");
    let bundle = sandbox.read("one.rs");
    for same in ["mine", "windows.rs", "one.rs"] {
        assert!(sandbox.run(&["bundle", same]).stdout == bundle, "{same}");
    }
    let main = &MINE[MINE.find("fn main").unwrap()..MINE.rfind("#[test]").unwrap()];
    let head =
        format!("//! Doubles a residue.\nuse wizards::{{modular::*, Output}};\n\n{main}#[allow(");
    assert_eq!(&bundle[..head.len()], head);

    let program = rustc(&sandbox.0.join("one.rs"), &["-Dwarnings", "--edition=2018"]);
    assert_eq!(reply(&mut Command::new(&program), b"5 0").stdout, "3\nunfinished");
    // After an error, stdout has whole lines only.
    let failed = reply(&mut Command::new(&program), b"5 x");
    assert_eq!((failed.status, &*failed.stdout), (1, "3\n"));
}

#[test]
fn a_bundle_never_replaces_its_source_nor_passes_the_limit() {
    let sandbox = Sandbox::new("bundle-refusals");
    sandbox.write("mine.rs", MINE);
    assert_eq!(sandbox.run(&["bundle", "mine.rs", "-o", "./mine.rs"]).status, 2);
    assert_eq!(sandbox.read("mine.rs"), MINE);
    sandbox.write("large.rs", format!("{MINE}// {}", "x".repeat(40_000)));
    let reply = sandbox.run(&["bundle", "large.rs"]);
    assert!(reply.status == 1 && reply.stdout.is_empty() && reply.stderr.contains("over 60000"));
}

#[test]
fn a_file_that_only_mentions_wizards_gets_no_library() {
    let sandbox = Sandbox::new("bundle-plain");
    let source = "// wizards::run\nfn main() {\n    let wizards = \"wizards::run\";\n}\n";
    sandbox.write("plain.rs", source);
    assert_eq!(sandbox.run(&["bundle", "plain.rs"]).stdout, source);
}

#[test]
fn broken_source_is_passed_on_for_the_compiler_to_refuse() {
    let sandbox = Sandbox::new("bundle-broken");
    for source in
        ["\"é", "'", "'\\é", "r#\"", "/* é", "#[", "#[test]", "/// ```\n", "///\né", "//!\n//!é"]
    {
        sandbox.write("broken.rs", source);
        assert_eq!(sandbox.run(&["bundle", "broken.rs"]).stdout, source);
    }
}
