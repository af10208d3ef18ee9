//! The cache of builds is never stale, and its faults cost only time.

use super::*;

/// Judges `file` on 168A's test, whose answer is 1, with the sandbox's own cache.
fn judged(sandbox: &Sandbox, file: &str, variables: &[(&str, &str)]) -> Reply {
    let mut judge = sandbox.command(&["judge", "a", "--tests", "tests", file]);
    judge.env("RUSTC", format!("'{}' compiler rustc", *UNRULY));
    judge.env("XDG_CACHE_HOME", sandbox.0.join("cache")).envs(variables.iter().copied());
    reply(&mut judge, b"")
}

/// How often rustc has had to build.
fn builds(sandbox: &Sandbox) -> usize {
    sandbox.read("builds").lines().count()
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
    let (stored, built) = (entries(&sandbox), builds(&sandbox));
    assert_verdict(&judged(&sandbox, "a.rs", &[]), "WA");
    assert!(!stored.is_empty() && entries(&sandbox) == stored);
    assert_eq!(builds(&sandbox), built, "the second run was served from the cache");
    assert_verdict(&judged(&sandbox, "a.rs", &[("RUSTFLAGS", "--cfg less")]), "AC");
    sandbox.write("minus.txt", "-");
    assert_verdict(&judged(&sandbox, "a.rs", &[]), "AC");
    sandbox.write("part.rs", "pub const N: usize = 3;");
    assert_verdict(&judged(&sandbox, "a.rs", &[]), "WA");
    sandbox.write("minus.txt", "--");
    assert_verdict(&judged(&sandbox, "a.rs", &[]), "AC");

    for entry in entries(&sandbox) {
        let program = entry.join(format!("attempt{}", std::env::consts::EXE_SUFFIX));
        let bytes = fs::read(&program).unwrap();
        fs::write(program, &bytes[..bytes.len() / 2]).unwrap();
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
    assert_eq!(entries(&sandbox).len(), 4, "two builds, and each with checks");
}

#[test]
fn a_source_that_is_replaced_during_its_build_is_not_stored() {
    let sandbox = one_test("cache-replaced");
    let printing = |number| format!("fn main() {{ print!(\"{number}\") }}");
    // The file that is moved in is older than the build, and just as long.
    sandbox.write("next", printing(2));
    sandbox.write("a.rs", printing(1));
    assert_verdict(&judged(&sandbox, "a.rs", &[]), "WA");
    sandbox.write("a.rs", printing(1));
    assert_verdict(&judged(&sandbox, "a.rs", &[]), "AC");
}

#[test]
fn compilers_are_asked_for_english() {
    let sandbox = one_test("cache-english");
    sandbox.write("a.rs", "fn main() { print!(\"1\") }");
    assert_verdict(
        &judged(&sandbox, "a.rs", &[("LC_ALL", "de_DE.UTF-8"), ("LANGUAGE", "de")]),
        "AC",
    );
    assert_eq!(sandbox.read("builds").lines().next(), Some("C"));
}

#[test]
#[ignore = "needs g++"]
fn a_build_does_not_outlive_the_user_s_precompiled_header() {
    let sandbox = one_test("cache-precompiled");
    sandbox.write("a.cpp", "#include \"h.h\"\nint main() { __builtin_printf(\"%d\", N); }");
    sandbox.write("h.h", "#define N 2\n");
    sandbox.tool("g++ -O2 -DONLINE_JUDGE -std=gnu++2a h.h");
    sandbox.write("h.h", "#define N 1\n");
    assert_verdict(&judged(&sandbox, "a.cpp", &[]), "WA");
    fs::remove_file(sandbox.0.join("h.h.gch")).unwrap();
    assert_verdict(&judged(&sandbox, "a.cpp", &[]), "AC");
}

#[test]
#[ignore = "needs g++"]
fn the_precompiled_header_is_made_once_and_changes_no_meaning() {
    let sandbox = one_test("cache-stdc++");
    const HEADER: &str = "#include <bits/stdc++.h>\n";
    let judge = |start: &str, value: &str| {
        sandbox.write(
            "a.cpp",
            format!("{start}\nint main() {{ __builtin_printf(\"%d\", int({value})); }}"),
        );
        judged(&sandbox, "a.cpp", &[("CXXFLAGS", "-H")])
    };
    assert_says(&judge(HEADER, "1"), 0, "precompiling bits/stdc++.h");
    let headers = || {
        Vec::from_iter(
            entries(&sandbox)
                .into_iter()
                .map(|entry| entry.join("bits/stdc++.h.gch"))
                .filter(|file| file.exists()),
        )
    };
    let is_made = |file: &&PathBuf| file.to_string_lossy().contains(".built");
    assert_eq!(headers().iter().filter(is_made).count(), 0, "the command has waited for them");
    eventually("one is made for each build", || {
        (headers().iter().filter(is_made).count() == 2).then_some(())
    });
    // With -H, a build that fails lists a precompiled header that it has used after a "!".
    assert_says(&judge(HEADER, "missing"), 2, "\n! ");
    let is_debug = "sizeof(std::vector<int>) > 3 * sizeof(int *)";
    for (start, value) in [
        (format!("#define _GLIBCXX_DEBUG\n{HEADER}"), is_debug),
        (format!("#define NDEBUG\n{HEADER}"), "(assert(false), 1)"),
        (format!("#pragma GCC optimize(\"O3\")\n{HEADER}"), "1"),
        (HEADER.repeat(2), "1"),
        ("int y0 = 1, y1 = 1;".to_owned(), "y0 * y1"),
    ] {
        let reply = judge(&start, value);
        assert!(reply.status == 0 && reply.stderr.is_empty(), "{start}: {reply:?}");
    }
    for header in headers() {
        fs::File::options().write(true).open(header).unwrap().set_len(1 << 20).unwrap();
    }
    assert_says(&judge(HEADER, "2 - 1"), 0, "precompiling");
}

#[test]
#[ignore = "needs g++"]
fn no_header_is_precompiled_that_gcc_would_not_use() {
    let sandbox = one_test("cache-unusable");
    sandbox.write("tpl.h", "#include <bits/stdc++.h>\n");
    sandbox.write("macros.h", "#define ONE 1\n");
    for start in [
        "#include \"tpl.h\"",
        "#include \"macros.h\"\n#include <bits/stdc++.h>",
        "#define _GLIBCXX_DEBUG\n#include <bits/stdc++.h>",
    ] {
        sandbox.write("a.cpp", format!("{start}\nint main() {{ std::cout << 1; }}"));
        let reply = judged(&sandbox, "a.cpp", &[]);
        assert!(reply.status == 0 && reply.stderr.is_empty(), "{start}: {reply:?}");
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs g++"]
fn nobody_waits_for_the_background_compiler_and_one_that_is_killed_is_replaced() {
    let sandbox = Sandbox::new("cache-background");
    // It stands for a compiler whose first precompiled header never ends.
    let compiler = r#"case "$*" in *c++-header*) mkdir "$SANDBOX/once" &&
        echo $PPID $$ > "$SANDBOX/new" && mv "$SANDBOX/new" "$SANDBOX/ids" && exec sleep 600;; esac; exec g++ "$@""#;
    sandbox.write("g++.sh", compiler);
    sandbox.write("a.cpp", "#ifdef LOCAL\n#define _GLIBCXX_DEBUG\n#endif\n#define ONE 1\n#include <bits/stdc++.h>\nint main() {}");
    let run = || {
        let mut shell = Command::new("sh");
        shell
            .args(["-c", "\"$0\" run a.cpp 3>&1 9>&2"])
            .arg(program("wizards"))
            .current_dir(&sandbox.0);
        shell.envs([("SANDBOX", sandbox.0.clone()), ("XDG_CACHE_HOME", sandbox.0.join("cache"))]);
        assert_says(&reply(shell.env("CXX", "sh g++.sh"), b""), 0, "precompiling");
    };
    run();
    let ids = eventually("the compiler starts", || fs::read_to_string(sandbox.0.join("ids")).ok());
    assert!(Command::new("sh").args(["-c", "kill -9 $0", ids.trim()]).status().unwrap().success());
    run();
    let is_made = |entry: &PathBuf| {
        entry.extension() == Some("built".as_ref()) && entry.join("bits/stdc++.h.gch").exists()
    };
    eventually("the header is made", || entries(&sandbox).into_iter().find(is_made));
}
