//! Attempts are built and fed as the judge would. The ignored tests need more than Rust: CI runs them.

use super::*;

/// Judges one source file on 168A's test, whose answer is 1.
pub fn judged(sandbox: &Sandbox, file: &str, source: &str, variables: &[(&str, &str)]) -> Reply {
    sandbox.write(file, source);
    let mut judge =
        sandbox.command(&["judge", "a", "--tests", "tests", "--time-limit", "20", file]);
    reply(judge.envs(variables.iter().copied()), b"")
}

#[test]
fn rust_gets_the_judge_s_settings_and_editions() {
    let sandbox = one_test("languages-rust");
    let settings = "#[cfg(all(ONLINE_JUDGE, mine, too))] fn main() { print!(\"1\") }";
    assert_verdict(
        &judged(
            &sandbox,
            "a.rs",
            settings,
            &[("RUSTFLAGS", "--cfg mine"), ("RUSTC", "rustc --cfg too")],
        ),
        "AC",
    );
    let newer = "fn main() { if let Some(one) = Some(1) && one > 0 { print!(\"{one}\") } }";
    assert_says(&judged(&sandbox, "a.rs", newer, &[]), 0, "a.rs built as edition 2024");
    let in_neither = judged(&sandbox, "a.rs", "fn main() { let gen = missing; }", &[]);
    assert!(
        in_neither.status == 2
            && in_neither.stderr.contains("`missing`")
            && !in_neither.stderr.contains("reserved")
    );
}

#[test]
fn rust_sees_the_cr_on_codeforces_alone() {
    let sandbox = one_test("languages-crlf");
    let counts_returns = "fn main() { print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap().matches('\\r').count()) }";
    assert_verdict(&judged(&sandbox, "a.rs", counts_returns, &[]), "AC");
    sandbox.write("tests/1.out", "1");
    assert_verdict(&sandbox.line("judge m --tests tests a.rs"), "WA");
    assert_verdict(&sandbox.line("judge --tests tests --crlf a.rs"), "AC");
}

#[test]
fn an_attempt_that_writes_to_a_file_is_told_so() {
    let reply = judged(
        &one_test("languages-file"),
        "a.rs",
        "fn main() {\nstd::fs::write(\"output.txt\", \"1\").unwrap() }",
        &[],
    );
    assert_says(&reply, 1, "its source opens a file");
}

#[test]
fn a_binary_of_a_package_gets_its_dependencies() {
    let sandbox = one_test("languages-cargo");
    let package = |name| format!("[package]\nname = \"{name}\"\nedition = \"2021\"\n");
    sandbox.write("io/Cargo.toml", package("io"));
    sandbox.write("io/src/lib.rs", "pub const ONE: u8 = 1;");
    sandbox.write("Cargo.toml", package("mine") + "[workspace]\n[dependencies]\nio.path = \"io\"");
    let source = "fn main() { print!(\"{}\", io::ONE) }";
    assert_verdict(&judged(&sandbox, "src/bin/a.rs", source, &[]), "AC");
    assert!(["target", "Cargo.lock"].iter().all(|made| !sandbox.0.join(made).exists()));
    assert_says(&judged(&sandbox, "src/bin/a.rs", &source.replace("ONE", "TWO"), &[]), 2, "`TWO`");
}

#[test]
#[ignore = "needs g++"]
fn each_ending_of_cpp_builds_and_a_missing_library_gets_advice() {
    let sandbox = one_test("languages-endings");
    for file in ["a.C", "b.c++"] {
        let source = "#include <iostream>\nint main() { std::cout << 1; }";
        assert_verdict(&judged(&sandbox, file, source, &[]), "AC");
    }
    for header in ["testlib.h", "atcoder/all"] {
        let reply = judged(&sandbox, "c.cpp", &format!("#include <{header}>\n"), &[]);
        assert_says(&reply, 2, "CXXFLAGS='-I path/to/");
    }
}

#[test]
#[ignore = "needs Java"]
fn java_has_the_heap_and_the_encoding_of_the_judge() {
    let sandbox = one_test("languages-java");
    sandbox.write("tests/1.out", "é50000000");
    let source = r#"class A { public static void main(String[] a) {
        System.out.println("é" + new int[50_000_000].length); } }"#;
    sandbox.write("A.java", source);
    let mut judge = sandbox.command(&["judge", "--tests", "tests", "--time-limit", "20", "A.java"]);
    assert_verdict(&reply(judge.env("LC_ALL", "C"), b""), "AC");
}

#[test]
fn a_missing_compiler_is_named() {
    let sandbox = one_test("languages-missing");
    for (file, variable) in [
        ("a.cpp", "CXX"),
        ("a.c", "CC"),
        ("a.py", "PYTHON"),
        ("a.java", "JAVAC"),
        ("a.kt", "KOTLINC"),
        ("a.go", "GO"),
    ] {
        let reply = judged(&sandbox, file, "", &[(variable, "no-such-tool")]);
        assert_says(&reply, 2, "cannot start no-such-tool");
        assert_says(&reply, 2, &format!("name another in {variable}"));
    }
}

#[test]
#[ignore = "needs gcc and g++"]
fn c_and_cpp_get_the_judge_s_dialects_and_formats() {
    let sandbox = one_test("languages-c");
    sandbox.write("own/io.h", "#include <stdio.h>\n#define LONG \"%I64d\"\n");
    let windows = "#include \"io.h\"\nint main() { __int64 n = -1; scanf(LONG, &n); printf(\"%I64u\", n - NINE); }";
    assert_verdict(&judged(&sandbox, "own/a.c", windows, &[("CFLAGS", "-DNINE=9")]), "AC");
    assert_verdict(
        &judged(
            &sandbox,
            "own/a.cpp",
            windows,
            &[("CXXFLAGS", "-DNINE=SAME"), ("CXX", "g++ -DSAME=9")],
        ),
        "AC",
    );
    assert_eq!(sandbox.read("own/a.c"), windows);
    assert_says(&judged(&sandbox, "own/a.c", windows, &[]), 2, "own/a.c:2:");
    assert_says(
        &judged(
            &sandbox,
            "a.cpp",
            "#include <cstdio>\nint main() { int concept = 1; printf(\"%d\", concept); }",
            &[],
        ),
        0,
        "built as C++17",
    );
    assert_says(
        &judged(&sandbox, "a.cpp", "#include <bits/stdc++.h>\n", &[("CXXFLAGS", "-nostdinc -I.")]),
        2,
        "macOS",
    )
}

#[test]
#[ignore = "needs gcc and g++"]
fn c_never_sees_a_cr_and_pays_for_its_static_data() {
    let sandbox = one_test("languages-static");
    sandbox.write("tests/1.in", "10 1 14\r\n");
    let source = "#include <stdio.h>\nvolatile char a[SIZE], b[SIZE];\nint main() { int c, n = 1; while ((c = getchar()) > 0) n += c == 13; printf(\"%d\", n + a[1] + b[1]); }";
    for (size, verdict) in
        [("-DSIZE=9", "AC"), ("-DSIZE=200000000", "MLE"), ("-DSIZE=3000000000", "MLE")]
    {
        assert_verdict(&judged(&sandbox, "a.c", source, &[("CFLAGS", size)]), verdict);
    }
}

#[test]
#[ignore = "needs g++ and its sanitizers"]
fn the_first_complaint_of_the_checks_is_named() {
    let sandbox = Sandbox::new("languages-checks");
    for (line, complaint) in [
        ("n *= 2147483647; n *= 3;", Some("signed integer overflow")),
        (
            "std::vector<int> v(n); v.reserve(99999); v[n] = 1;",
            Some("attempt to subscript container with out-of-bounds index"),
        ),
        ("int *p = new int[n]; p[n] = 1;", Some("heap buffer overflow")),
        ("new int;", None),
    ] {
        sandbox.write("mine.cpp", format!("#include <cstdio>\n#include <vector>\nint main() {{ int n; scanf(\"%d\", &n);\n{line}\nputs(\"x\"); }}"));
        let reply = sandbox.line("stress a --seed 1 mine.cpp");
        let said = reply.stdout.lines().find_map(|line| line.strip_prefix("--- mine.cpp:4: "));
        assert_eq!(
            said.map(|said| said.starts_with(complaint.unwrap())),
            complaint.map(|_| true),
            "{reply:?}"
        );
    }
}

#[test]
#[ignore = "needs Java, Kotlin, Go, PyPy and Python 2"]
fn a_right_attempt_passes_in_each_other_language() {
    let sandbox = one_test("languages-others");
    let java = "\u{FEFF}package a.b;\npublic class Other { public static void main(String[] é) { System.out.printf(\"%.0f\", 1.0); } }";
    for (file, source, python) in [
        ("my try.java", java, ""),
        ("168-a.kt", "fun main() = println(readln().split(' ')[1])", ""),
        ("a_test.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(1) }", ""),
        ("a.py", "import __pypy__\nprint(1)", "pypy3"),
        ("a.py", "print 1", "python2"),
        ("a.py", "assert False\nprint(1)", "python3 -O"),
    ] {
        assert_verdict(&judged(&sandbox, file, source, &[("PYTHON", python)]), "AC");
    }
    assert_says(&judged(&sandbox, "b.java", "class A { int }", &[]), 2, "b.java:1:");
    let hoards = "class A { public static void main(String[] a) { System.out.println(new long[99000000].length); } }";
    assert_verdict(&judged(&sandbox, "b.java", hoards, &[]), "MLE");
}

#[test]
#[ignore = "needs Java"]
fn java_finds_its_other_sources_from_any_folder_and_after_javac() {
    let sandbox = one_test("languages-helper");
    let main = "public class Main { public static void main(String[] a) { System.out.println(Helper.one()); } }";
    for folder in ["far/", ""] {
        sandbox.write(
            &format!("{folder}Helper.java"),
            "class Helper { static int one() { return 1; } }",
        );
        let file = format!("{folder}Main.java");
        assert_verdict(&judged(&sandbox, &file, main, &[]), "AC");
        sandbox.tool(&format!("javac {file} {folder}Helper.java"));
        assert_verdict(&judged(&sandbox, &file, main, &[]), "AC");
    }
    for java in ["java -Xno-such-option", "java -Xms9999g"] {
        assert_says(
            &judged(&sandbox, "Main.java", main, &[("JAVA", java)]),
            2,
            "cannot start Main.java",
        );
    }
}

#[test]
#[ignore = "needs gcc"]
fn a_library_in_the_flags_is_linked() {
    let sandbox = one_test("languages-library");
    sandbox.write("k.c", "int one(void) { return 1; }");
    sandbox.tool("gcc -c k.c");
    sandbox.tool("ar rc libk.a k.o");
    let source = "#include <stdio.h>\nint one(void);\nint main(void) { printf(\"%d\", one()); }";
    for flags in ["-L. -lk", "-L . -l k", "libk.a"] {
        assert_verdict(&judged(&sandbox, "a.c", source, &[("CFLAGS", flags)]), "AC");
    }
}
