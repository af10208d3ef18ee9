//! What holds in every language: whose flags win, whose crash it is, and which warnings show.

use super::languages::judged;
use super::*;

#[test]
#[ignore = "needs gcc, Java and Kotlin"]
fn the_user_s_flags_win() {
    let sandbox = one_test("toolchains-flags");
    let c = "#if !defined __OPTIMIZE__ && !defined ONLINE_JUDGE && defined __STRICT_ANSI__
        int main() { __builtin_puts(\"1\"); }\n#endif";
    let rust = "fn main() { let async = cfg!(debug_assertions); print!(\"{}\", async as u8) }";
    let deep = "class A { static int f(int n) { return n == 0 ? 1 : f(n - 1); }
        public static void main(String[] a) { System.out.print(f(3000000)); } }";
    let property = "fun main() = print(System.getProperty(\"ONLINE_JUDGE\"))";
    for (file, source, variable, value) in [
        ("a.c", c, "CFLAGS", "-O0 -UONLINE_JUDGE -std=c99"),
        ("a.c", c, "CC", "gcc -O0 -UONLINE_JUDGE -std=c99"),
        ("a.cpp", c, "CXX", "g++ -O0 -U ONLINE_JUDGE -std=c++11"),
        ("a.rs", rust, "RUSTFLAGS", "-C opt-level=0 --edition 2015"),
        ("a.rs", rust, "RUSTC", "rustc -Copt-level=0 --edition=2015"),
        ("a.rs", "fn main() { print!(\"1\") }", "RUSTFLAGS", "-O --crate-name mine"),
        ("a.java", deep, "JAVA", "java -Xint -Xss400m -XX:+UseParallelGC"),
        ("a.java", deep, "JAVA", "java -Xint -Xss400m -Xms512m -XX:+UseEpsilonGC"),
        ("a.kt", property, "JAVA", "java -DONLINE_JUDGE=1"),
    ] {
        assert_verdict(&judged(&sandbox, file, source, &[(variable, value)]), "AC");
    }
    assert_verdict(&judged(&sandbox, "a.java", deep, &[("JAVA", "java -Xint")]), "RE");
}

#[test]
#[ignore = "needs gcc and Clang"]
fn a_flag_takes_away_no_warning_that_it_does_not_name() {
    let sandbox = one_test("toolchains-kept");
    let source = "int puts(const char *); int f() { int n; return n; } int main() { puts(\"1\"); }";
    for compiler in ["gcc", "clang"] {
        for flags in ["-Werror=vla", "-Walloca", "-Werror", "-Wall", "-fdiagnostics-color=always"] {
            let reply = judged(&sandbox, "a.c", source, &[("CC", compiler), ("CFLAGS", flags)]);
            assert_says(&reply, 0, "warning: a.c:1: ");
        }
    }
    let divides =
        "int puts(const char *); int f(int n) { return n / 0; } int main() { puts(\"1\"); }";
    for compiler in ["gcc", "clang"] {
        let flags = ("CFLAGS", "-fno-diagnostics-show-option -fmessage-length=30");
        let reply = judged(&sandbox, "a.c", divides, &[("CC", compiler), flags]);
        assert_says(&reply, 0, "warning: a.c:1: division by zero");
    }
    for flags in ["-Wall -Werror", "-Werror=uninitialized"] {
        assert_says(&judged(&sandbox, "a.c", source, &[("CFLAGS", flags)]), 2, "cannot build a.c");
    }
    let reply = judged(&sandbox, "a.c", source, &[("CFLAGS", "-Wno-uninitialized")]);
    assert!(reply.status == 0 && !reply.stdout.contains("warning"), "{reply:?}");
}

#[test]
#[ignore = "needs Java and Kotlin"]
fn a_library_on_the_class_path_is_found_fresh_and_warm() {
    let sandbox = Sandbox::with_format("toolchains-class-path", "n;1 <= n <= 9");
    sandbox.write("made/kit/Kit.java", "package kit; public class Kit { static int runs; public static int one() { return ++runs; } }");
    sandbox.tool("javac made/kit/Kit.java");
    sandbox.write("lib/notes", "");
    sandbox.tool("jar cf lib/kit.jar -C made kit/Kit.class");
    sandbox.write(
        "A.java",
        "class A { public static void main(String[] a) { System.out.print(kit.Kit.one()); } }",
    );
    sandbox.write("a.kt", "fun main() = print(kit.Kit.one())");
    sandbox.write("tests/1.in", "1\n");
    sandbox.write("tests/1.out", "1\n");
    for (file, variables) in [
        (
            "A.java",
            &[("JAVAC", "javac -cp lib/kit.jar"), ("JAVA", "java --class-path=lib/kit.jar")][..],
        ),
        ("A.java", &[("CLASSPATH", "lib/*")]),
        ("a.kt", &[("CLASSPATH", "lib/kit.jar")]),
    ] {
        for command in ["judge", "stress p.format --seconds 300"] {
            let line = format!("{command} --time-limit 60 {file}");
            let mut command = sandbox.command(&Vec::from_iter(line.split(' ')));
            let reply = reply(command.envs(variables.iter().copied()), b"");
            assert!(
                reply.status == 0 && !reply.stdout.contains("warm"),
                "{variables:?}: {reply:?}"
            );
        }
    }
}

/// Each reads a line, prints one, and then crashes for a reason of its own.
const CRASHES: [(&str, &str); 7] = [
    ("c", "#include <stdio.h>\nint main() { puts(\"1\"); fflush(stdout); getchar(); return *(volatile int *)0; }"),
    ("cpp", "#include <iostream>\nint main() { std::cout << 1 << std::endl; std::cin.get(); throw 1; }"),
    ("rs", "fn main() { println!(\"1\"); std::io::stdin().lines().next(); None::<u8>.unwrap(); }"),
    ("py", "import sys\nprint(1, flush=True)\nsys.stdin.readline()\n1 // 0"),
    ("java", "class A { public static void main(String[] a) throws Exception { System.out.println(1); System.in.read(); System.exit(1 / (a.length - 3)); } }"),
    ("kt", "fun main(a: Array<String>) { println(1); readLine(); println(1 / (a.size - 3)) }"),
    ("go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(1); var n int; fmt.Scan(&n); var m map[int]int; m[n] = 1 }"),
];

#[test]
#[ignore = "needs the tools of all seven languages"]
fn a_helper_s_crash_is_its_own() {
    let sandbox = one_test("toolchains-crashes");
    sandbox.write("a.py", "print(input())");
    for (ending, source) in CRASHES {
        sandbox.write(&format!("helper.{ending}"), source);
        for helper in &["checker", "interactor"][..if cfg!(unix) { 2 } else { 1 }] {
            let line =
                format!("judge --tests tests --time-limit 20 --{helper} helper.{ending} a.py");
            assert_says(&sandbox.line(&line), 2, &format!("the {helper} failed"));
        }
    }
}

/// For each sign of a bug in C and C++: the compiler that gives it, and a function's body.
const C_BUGS: [(&str, &str); 23] = [
    ("g++", "int u; return u;"),
    ("g++", "if (n) return 1;"),
    ("g++", "return printf(\"%d\", int64_t(n));"),
    ("g++", "a[9] = n; return 0;"),
    ("g++", "for (int i = 0; i <= 8; i++) n += a[i] * i; return n;"),
    ("g++", "n = n++; return n;"),
    ("clang++", "return n++ + n++;"),
    ("g++", "return 1000000 * 1000000;"),
    ("clang++", "return 1000000 * 1000000;"),
    ("clang++", "return 1LL << 40;"),
    ("g++", "return n << 40;"),
    ("g++ -std=c++17", "return 1024 << 30;"),
    ("g++", "return n / 0;"),
    ("g++", "memset(a, sizeof a, 0); return 0;"),
    ("g++", "memset(p, 0, sizeof p); return 0;"),
    ("clang++", "return f(n, p) + 1;"),
    ("clang++", "n == 1; return n;"),
    ("g++", "n == 1; return n;"),
    ("g++", "if (n = *p) return 1; return 0;"),
    ("clang++", "if (n = *p) return 1; return 0;"),
    ("g++", "return n & 1 == 0;"),
    ("clang++", "return n & 1 == 0;"),
    ("g++", "return 0 < n < 9;"),
];

#[test]
#[ignore = "needs g++, Clang, Java and Python"]
fn each_listed_warning_fires() {
    let sandbox = one_test("toolchains-warnings");
    let is_warned_of = |file: &str, source: &str, compiler| {
        let reply = judged(&sandbox, file, source, &[("CXX", compiler)]);
        assert!(reply.status < 2, "{reply:?}");
        reply.stdout.contains(&format!("warning: {file}:1: "))
    };
    let cpp = |body| {
        let headers = "#include <cstdint>\n#include <cstdio>\n#include <cstring>\n#line 1";
        format!("{headers}\nint a[8]; int f(int n, int *p) {{ {body} }} int main() {{}}")
    };
    for (compiler, body) in C_BUGS {
        assert!(is_warned_of("a.cpp", &cpp(body), compiler), "{compiler}: {body}");
    }
    let harmless =
        "int64_t x; scanf(\"%lld\", &x); int unused; return printf(\"%lld\", x + 1) + n >> 1;";
    for compiler in ["g++", "clang++"] {
        assert!(!is_warned_of("a.cpp", &cpp(harmless), compiler));
        assert!(is_warned_of("a.cpp", &cpp("return printf(\"%lld\", long(n));"), compiler));
    }
    for (file, source) in [
        ("a.rs", "pub fn f() { f() } fn main() {}"),
        ("a.rs", "fn main() { print!(\"{}\", \"\".len() >= 0) }"),
        ("a.rs", "fn main() { match 1 { _ => {}, 1 => {} } }"),
        ("a.rs", "fn main() { 1 == 2; }"),
        ("a.py", "print(len('') is 1)"),
        (
            "a.java",
            "class A { int f(int n) { return n / 0; } public static void main(String[] a) {} }",
        ),
    ] {
        assert!(is_warned_of(file, source, ""), "{source}");
    }
}

#[test]
#[ignore = "needs Go"]
fn go_names_the_user_s_file() {
    let sandbox = one_test("toolchains-go");
    let with = |body| format!("\u{FEFF}package main\nfunc main() {{ {body} }}");
    assert_says(
        &judged(&sandbox, "own/a.go", &with("missing()"), &[]),
        2,
        "own/a.go:2:15: undefined",
    );
    assert_says(&judged(&sandbox, "own/a.go", &with("panic(1)"), &[]), 1, "own/a.go:2 ");
    assert_verdict(&judged(&sandbox, "a.go", &with("print(2)"), &[("GO", "go -trimpath")]), "WA");
}

#[test]
fn a_test_with_no_answer_shows_stderr_and_text_as_it_is() {
    let sandbox = one_test("toolchains-stderr");
    sandbox.write("a.rs", "fn main() { eprintln!(\"n = 10\"); println!(\"да\\x1b\") }");
    assert_says(&sandbox.line("judge a.rs"), 0, "--- output\nда\\x1b\n--- stderr\nn = 10\n");
}

#[test]
fn slow_samples_are_said_to_take_the_time() {
    let sandbox = one_test("toolchains-samples");
    let line = "stress a --tests tests --seconds 0.1 --time-limit 1.5 -- ";
    let reply = sandbox.line(&format!("{line} {} sleep-once 1", *UNRULY));
    assert!(reply.stderr.contains("samples run first, on top of --seconds"), "{reply:?}");
}
