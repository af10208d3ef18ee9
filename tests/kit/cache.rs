//! The cache of builds is never stale, and its faults cost only time.

use super::*;

/// Judges `file` on 168A's test, whose answer is 1, with the sandbox's own cache.
fn judged(sandbox: &Sandbox, file: &str, variables: &[(&str, &str)]) -> Reply {
    let mut judge = sandbox.command(&["judge", "a", "--tests", "tests", file]);
    judge.env("XDG_CACHE_HOME", sandbox.0.join("cache")).envs(variables.iter().copied());
    reply(&mut judge, b"")
}

fn entries(sandbox: &Sandbox) -> Vec<PathBuf> {
    fs::read_dir(sandbox.0.join("cache/wizards"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect()
}

#[test]
fn a_changed_file_or_flag_builds_again_and_damage_costs_only_time() {
    let sandbox = one_test("cache-rust");
    let source = r#"mod part;
        fn main() { print!("{}", part::N - include_str!("minus.txt").len() - cfg!(less) as usize) }"#;
    sandbox.write("a.rs", source);
    sandbox.write("part.rs", "pub const N: usize = 2;");
    sandbox.write("minus.txt", "");
    assert_verdict(&judged(&sandbox, "a.rs", &[]), "WA");
    let stored = entries(&sandbox);
    assert_verdict(&judged(&sandbox, "a.rs", &[]), "WA");
    assert!(!stored.is_empty() && entries(&sandbox) == stored);
    assert_verdict(&judged(&sandbox, "a.rs", &[("RUSTFLAGS", "--cfg less")]), "AC");
    sandbox.write("minus.txt", "-");
    assert_verdict(&judged(&sandbox, "a.rs", &[]), "AC");
    sandbox.write("part.rs", "pub const N: usize = 3;");
    assert_verdict(&judged(&sandbox, "a.rs", &[]), "WA");
    sandbox.write("minus.txt", "--");
    assert_verdict(&judged(&sandbox, "a.rs", &[]), "AC");

    for entry in entries(&sandbox) {
        let bytes = fs::read(&entry).unwrap();
        fs::write(entry, &bytes[..bytes.len() / 2]).unwrap();
    }
    assert_verdict(&judged(&sandbox, "a.rs", &[]), "AC");
    let under_a_file = sandbox.0.join("a.rs/cache");
    let unwritable = [("XDG_CACHE_HOME", under_a_file.to_str().unwrap())];
    assert_verdict(&judged(&sandbox, "a.rs", &unwritable), "AC");
}

#[test]
#[ignore = "needs g++"]
fn a_changed_header_builds_again_wherever_it_lies() {
    let sandbox = one_test("cache-headers");
    sandbox
        .write("a.cpp", "#include <cstdio>\n#include <far.h>\nint main() { printf(\"%d\", N); }");
    for (number, verdict) in [(1, "AC"), (2, "WA"), (1, "AC")] {
        sandbox.write("far/far.h", format!("#define N {number}\n"));
        assert_verdict(&judged(&sandbox, "a.cpp", &[("CXXFLAGS", "-I far")]), verdict);
    }
    assert_eq!(entries(&sandbox).len(), 2);
}
