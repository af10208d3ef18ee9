//! `bundle`, on users' programs.

use super::*;

/// Bundles `source` as `NAME.rs`, and builds the bundle alone. Gives its size and its program.
fn built(sandbox: &Sandbox, name: &str, source: &str) -> (usize, Command) {
    sandbox.write("mine.rs", source);
    let bundle = format!("bundled_{name}.rs");
    let reply = sandbox.run(&["bundle", "mine.rs", "-o", &bundle]);
    assert_eq!((reply.status, &*reply.stdout, &*reply.stderr), (0, "", ""), "{name}");
    let program = rustc(&sandbox.0.join(&bundle), &["-Dwarnings", "--edition=2018"]);
    (sandbox.read(&bundle).len(), Command::new(program))
}

const DEEP: &str = "
fn depth(n: u64) -> u64 {
    let frame = [n; 8];
    if n == 0 { 0 } else { depth(frame[7] - 1) + 1 }
}

fn main() {
    wizards::contest(|input, output| {
        let (n, count): (u64, usize) = input.read()?;
        let values: Vec<i64> = input.vec(count)?;
        if input.edges(0, 0)?.len() == count {
            output.line(\"No\")?;
            std::process::exit(3)
        }
        output.line((depth(n), values.iter().sum::<i64>()))
    })
}
";

#[test]
fn a_short_contest_program_has_a_small_bundle_and_a_deep_stack() {
    let (size, mut program) = built(&Sandbox::new("bundle-short"), "short", DEEP);
    assert!(size <= 35_000, "{size} bytes");
    assert_eq!(reply(&mut program, b"1000000 2 5 -7").stdout, "1000000 -2\n");
    let early = reply(&mut program, b"0 0");
    assert_eq!((early.status, &*early.stdout), (3, "No\n"), "an exit loses no output");
    if cfg!(target_os = "linux") {
        let mut capped = Command::new("sh");
        capped.args(["-c", "ulimit -v 262144 && exec \"$0\""]).arg(program.get_program());
        assert_eq!(reply(&mut capped, b"100000 1 5").stdout, "100000 5\n");
    } else {
        skipped("a contest program in a capped address space");
    }
}

const EVERYTHING: &str = r#"use wizards::modular::*;
fn solve(i: &mut wizards::Input, o: &mut wizards::Output) -> wizards::Result<()> {
 let (n, m): (u64, Mod<7>) = (i.int()?, i.read()?);
 let b = Binomials::<7>::up_to(i.index(5)?);
 o.line((b.choose(3, 1) + b.factorial(2), m.pow(2), i.int_where("", |x: u8| x > 0)?))?;
 o.int(gcd(n, 4) + ceil_div(n, 4) + pow_mod(n, 2, 5))?;
 o.fixed_lines(&i.vec(1)?, 1)?;
 o.text(i.word()?)?;
 (i.grid(0, 0)?, i.matrix::<u8>(0, 0)?, i.indices(0, 0)?, i.edges(0, 0)?, i.weighted_edges::<u8>(0, 0)?);
 DynMod::set_modulus(2);
 (b.inverse_factorial(1), b.permutations(1, 1));
 if n == 0 { o.line_of([1])?; o.lines([1])? }
 write!(o, "{:?} {}", i.line()?, i.at_end()?)
}
fn main() {
 if cfg!(unix) { wizards::contest(solve) } else { wizards::run("", "", solve) }
}"#;

#[test]
fn a_program_that_uses_all_the_library_still_has_room() {
    let sandbox = Sandbox::new("bundle-whole");
    let (size, mut program) = built(&sandbox, "whole", EVERYTHING);
    assert!(size <= 50_000, "{size} bytes");
    assert_eq!(reply(&mut program, b"6 3 4 9 .5 a").stdout, "5 2 9\n50.5\naNone true");

    // The list above is complete: each function that has an example is in the bundle.
    let bundle = sandbox.read("bundled_whole.rs");
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let folders = ["", "input", "output", "modular"].map(|folder| root.join(folder));
    let mut public = 0;
    for file in folders.iter().flat_map(|folder| folder.read_dir().unwrap()) {
        let source = std::fs::read_to_string(file.unwrap().path()).unwrap_or_default();
        for after_example in source.split("/// ```").skip(1) {
            let mut code = after_example.lines().skip(1).filter(|line| !line.contains("#["));
            if let Some((_, rest)) = code.next().and_then(|line| line.split_once("pub fn ")) {
                let name = rest.split(['(', '<']).next().unwrap();
                assert!(bundle.contains(&format!("fn {name}")), "{name} is not used");
                public += 1;
            }
        }
    }
    assert!(public > 25, "only {public} functions were found");
}

const MINE: &str = r#"use wizards::{modular::*, Output};

fn main() {
    wizards::run("mine", "doubles a residue", |input, output: &mut Output| {
        output.int(mul_mod(input.int()?, 2, 7))?;
        output.text("\nunfinished")?;
        input.int::<u8>().map(drop)
    })
}

#[test]
fn doubles() {
    assert_eq!(mul_mod(5, 2, 7), 3);
}
"#;

#[test]
fn a_file_of_one_s_own_is_kept_as_it_is() {
    let sandbox = Sandbox::new("bundle-mine");
    let (_, mut program) = built(&sandbox, "mine", MINE);
    let bundle = sandbox.read("bundled_mine.rs");
    assert!(bundle.starts_with(MINE));
    sandbox.write("src/bin/mine.rs", MINE);
    sandbox.write("windows.rs", format!("\u{FEFF}{}", MINE.replace('\n', "\r\n")));
    for same in ["mine", "windows.rs", "bundled_mine.rs"] {
        assert!(sandbox.run(&["bundle", same]).stdout == bundle, "{same}");
    }
    assert_eq!(reply(&mut program, b"5 0").stdout, "3\nunfinished");
    // After an error, stdout has whole lines only.
    let failed = reply(&mut program, b"5 x");
    assert_eq!((failed.status, &*failed.stdout), (1, "3\n"));
}

const WRAP: &str = "macro_rules! wrap { (fn $name:ident) => {
    fn wrapped(a: u64, b: u64) -> u64 { wizards::modular::$name(a, b) } } }
wrap!(fn gcd);";

#[test]
fn awkward_but_valid_rust_bundles() {
    let sandbox = Sandbox::new("bundle-awkward");
    sandbox.write("near.rs", "pub fn seven() -> u64 { wizards::modular::gcd(14, 21) }");
    sandbox.write("far/away.rs", "use wizards::modular::gcd; pub fn one() -> u64 { gcd(2, 3) }");
    sandbox.write("seven.txt", "7");
    for (name, items, seven) in [
        ("extern_crate", "extern crate wizards;", "7"),
        ("rooted", "use ::wizards::modular::gcd;", "gcd(7, 14)"),
        ("denying", "#![deny(warnings)] use wizards::{self, modular::gcd};", "gcd(7, 14)"),
        ("own_macro", "macro_rules! write { () => { 7 } }", "write!()"),
        ("modules", "mod near; #[path = \"far/away.rs\"] mod b;", "near::seven() * b::one()"),
        ("included", "", "include_str!(\"seven.txt\")"),
        ("forbidding", "#![cfg_attr(not(test), forbid(unsafe_code))]", "7"),
        ("wrapped", WRAP, "wrapped(7, 14)"),
        ("comment", "/* c */ #[cfg(test)] fn unused() {}", "7"),
    ] {
        let main = format!("fn main() {{ wizards::contest(|_, output| output.line({seven})) }}");
        let (_, mut program) = built(&sandbox, name, &format!("{items}\n{main}"));
        assert_eq!(reply(&mut program, b"").stdout, "7\n", "{name}");
    }
}

#[test]
fn what_cannot_be_carried_is_refused_by_its_line() {
    let sandbox = Sandbox::new("bundle-refusals");
    for line in ["mod absent;", "include!(\"a.rs\");", "const A: &str = env!(\"HOME\");"] {
        sandbox.write("mine.rs", format!("use wizards::Input;\n{line}\nfn main() {{}}"));
        assert_says(&sandbox.line("bundle mine.rs"), 2, "mine.rs:2");
    }
}

#[test]
fn a_bundle_never_replaces_its_source_and_a_large_one_is_written_with_a_warning() {
    let sandbox = Sandbox::new("bundle-limits");
    sandbox.write("mine.rs", MINE);
    assert_eq!(sandbox.line("bundle mine.rs -o ./mine.rs").status, 2);
    assert_eq!(sandbox.read("mine.rs"), MINE);
    sandbox.write("large.rs", format!("{MINE}// {}", "x".repeat(30_000)));
    let reply = sandbox.line("bundle large.rs");
    assert_says(&reply, 0, "over 50000");
    assert!(reply.stdout.len() > 50_000);
}

#[test]
fn a_file_that_only_mentions_wizards_gets_no_library() {
    let sandbox = Sandbox::new("bundle-plain");
    let source = "// wizards::run\nfn main() {\n    let wizards = \"wizards::run\";\n}\n";
    sandbox.write("plain.rs", source);
    assert_eq!(sandbox.run(&["bundle", "plain.rs"]).stdout, source);
}

#[test]
fn with_no_compiler_any_source_is_passed_on_unchecked() {
    let sandbox = Sandbox::new("bundle-broken");
    for source in
        ["\"é", "'", "'\\é", "r#\"", "/* é", "#[", "#[test]", "/// ```\n", "///\né", "//!\n//!é"]
    {
        sandbox.write("broken.rs", source);
        let unchecked =
            reply(sandbox.command(&["bundle", "broken.rs"]).env("RUSTC", "no-such-tool"), b"");
        assert_says(&unchecked, 0, "the bundle was not checked");
        assert_eq!(unchecked.stdout, source);
    }
}

#[test]
fn another_crate_is_named_and_the_bundle_is_still_written() {
    let sandbox = Sandbox::new("bundle-crates");
    let source = "use proconio::{input, marker::Chars};\nuse std::{collections::btree_map, io::{self, Read}};
        mod own { pub fn f<T>() {} }\n#[cfg(test)] mod tests { use rand::Rng; }
        fn main() { own::f::<u8>(); io::stdin(); btree_map::Keys::default(); u64::MAX; ::itertools::max([1]); }";
    sandbox.write("a.rs", source);
    let reply = sandbox.line("bundle a.rs");
    assert_eq!((reply.status, &*reply.stdout), (0, source));
    assert!(reply.stderr.ends_with("the judge must have them: itertools, proconio\n"), "{reply:?}");
}

#[test]
fn a_program_pays_only_for_what_it_names() {
    let sandbox = Sandbox::new("bundle-sizes");
    let readme = fs::read_to_string(root().join("README.md")).unwrap();
    let example = readme.split("```rust").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let sum = "fn main() { wizards::contest(|input, output| {
        let n = input.read()?; output.line(input.vec::<i64>(n)?.iter().sum::<i64>()) }) }";
    for (name, source, most, input, output) in [
        ("sum", sum, 35_000, "2 3 4", "7\n"),
        ("example", example, 42_000, "x 1 -1", "x\n998244351\n"),
    ] {
        let (size, mut program) = built(&sandbox, name, source);
        assert!(size <= most, "{name}: {size} bytes");
        assert_eq!(reply(&mut program, input.as_bytes()).stdout, output);
    }
}

#[test]
fn each_public_name_is_enough_to_bring_in_what_it_needs() {
    let sandbox = Sandbox::new("bundle-names");
    for (place, body) in [
        "wizards::modular::Mod::<7>::from(3) / 2",
        "wizards::modular::DynMod::modulus()",
        "wizards::modular::Binomials::<7>::up_to(3).factorial(3)",
        "wizards::modular::pow_mod(2, 3, 5)",
        "wizards::Input::new(&b\"1\"[..]).at_end()",
        "wizards::Output::new(Vec::new()).fixed_lines(&[], 1)",
        "wizards::Error::new(\"\")",
    ]
    .iter()
    .enumerate()
    {
        built(&sandbox, &format!("name_{place}"), &format!("fn main() {{ let _ = {body}; }}"));
    }
}

#[test]
fn a_bundle_that_would_not_build_is_refused_at_the_user_s_line() {
    let sandbox = Sandbox::new("bundle-unsound");
    sandbox.write("Cargo.toml", "[package]\nname = \"my-round\"\nedition = \"2021\"\n[workspace]");
    sandbox.write("src/lib.rs", "");
    sandbox.write(
        "a.rs",
        "mod part;\nfn main() { wizards::contest(|_, output| output.line(part::f())) }",
    );
    for part in [
        "pub fn f( {}",
        "pub fn f() -> u8 { \"\" }",
        "pub fn f() -> u8 { my_round::ONE }",
        "use proconio::input; fn (",
    ] {
        sandbox.write("part.rs", format!("\n\n{part}"));
        assert_says(&sandbox.line("bundle a.rs -o submit.rs"), 2, "part.rs:3");
        assert!(!sandbox.0.join("submit.rs").exists());
    }
    sandbox.write("part.rs", "pub fn f() {}");
    let unprintable = sandbox.line("bundle a.rs");
    assert_says(&unprintable, 2, "a.rs:2");
    assert!(
        unprintable.stderr.replace('\\', "/").contains(" wizards/src/output/mod.rs:"),
        "{unprintable:?}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn only_a_closed_stdout_ends_a_program_quietly_and_an_exit_reports_lost_output() {
    let source = r#"fn main() {
        let mode = std::env::args().nth(1).unwrap();
        let _lock = std::io::stdout().lock();
        wizards::contest(|_, output| {
            output.line(1)?;
            match &*mode {
                "pipe" => Err(std::io::Error::from(std::io::ErrorKind::BrokenPipe))?,
                "own" => {
                    let mut own = wizards::Output::new(std::io::pipe()?.1);
                    own.line(2).and_then(|()| own.flush())
                }
                "helper" => loop {
                    std::io::Write::write_all(output, b"1\n")?
                },
                "thread" => std::thread::spawn(|| std::process::exit(0)).join().unwrap(),
                _ => std::process::exit(0),
            }
        })
    }"#;
    let (_, program) = built(&Sandbox::new("bundle-exits"), "exits", source);
    for (mode, stdout, status, said) in [
        ("pipe", "/dev/null", 1, "solution: broken pipe"),
        ("own", "/dev/null", 1, "solution: cannot write the output: Broken pipe"),
        ("exit", "/dev/full", 1, "solution: cannot write the output: No space"),
        ("exit", "/dev/null", 0, ""),
        ("thread", "/dev/null", 1, "solution: cannot write the output: another thread"),
    ] {
        let mut command = Command::new(program.get_program());
        let run = command.arg(mode).stdout(fs::File::create(stdout).unwrap()).output().unwrap();
        assert!(
            run.status.code() == Some(status) && text(&run.stderr).starts_with(said),
            "{mode}: {run:?}"
        );
    }
    let closed = std::io::pipe().unwrap().1;
    let run = Command::new(program.get_program()).arg("helper").stdout(closed).output().unwrap();
    assert!(run.status.success() && run.stderr.is_empty(), "{run:?}");
}

#[test]
fn each_of_two_nested_runs_has_its_own_buffer_at_an_exit() {
    let source = r#"fn main() {
        wizards::run("outer", "", |_, outer| {
            outer.line("before")?;
            let _ = std::panic::catch_unwind(|| wizards::run("inner", "", |input, inner| {
                inner.line("inner")?;
                assert!(input.at_end()?);
                std::process::exit(0)
            }));
            outer.line("after")?;
            std::process::exit(0)
        })
    }"#;
    let (_, mut program) = built(&Sandbox::new("bundle-nested"), "nested", source);
    let caught = reply(&mut program, b"panic");
    assert_eq!((caught.status, &*caught.stdout), (0, "inner\nbefore\nafter\n"), "{caught:?}");
    let exited = reply(&mut program, b"").stdout;
    assert!(
        exited.len() == 13 && exited.contains("before\n") && exited.contains("inner\n"),
        "{exited}"
    );
}

#[test]
fn a_type_that_the_program_never_names_is_still_there() {
    let source = "fn main() { wizards::contest(|input, output| {
        let mut name = 1.to_string();
        name.clone_from(&input.read()?);
        output.line((name, std::time::Duration::ZERO.as_nanos()))
    }) }";
    let (_, mut program) = built(&Sandbox::new("bundle-inferred"), "inferred", source);
    assert_eq!(reply(&mut program, b"x").stdout, "x 0\n");
}
