//! `run`, and what the compiler has to say.

use super::*;

#[test]
fn a_program_runs_here_with_the_user_s_streams_and_a_deep_stack() {
    let sandbox = Sandbox::new("run-streams");
    let source = r#"fn deep(left: u32) -> u32 { if left == 0 { 0 } else { std::hint::black_box([deep(left - 1); 16])[0] + 1 } }
        fn main() {
            let n: u32 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
            if n < 0 || n == 0 { std::process::abort() }
            print!("{} {:?}", deep(n), std::env::args().nth(1));
            eprint!("{}", std::fs::read_to_string("note").unwrap());
            std::process::exit(7)
        }"#;
    sandbox.write("a.rs", source);
    sandbox.write("note", "from here");
    let run =
        |input: &str| reply(&mut sandbox.command(&["run", "a.rs", "--", "-x"]), input.as_bytes());
    let deep = run("1000000\n");
    assert_eq!((deep.status, &*deep.stdout), (7, "1000000 Some(\"-x\")"));
    let warning = "wizards: warning: a.rs:4: comparison is useless due to type limits\n";
    assert_eq!(deep.stderr, format!("{warning}from here"));
    let crash = run("0\n");
    assert!(crash.stderr.starts_with(warning), "the warning comes from the cache too: {crash:?}");
    if cfg!(unix) {
        assert_says(&crash, 134, "a.rs ended with signal: 6 (SIGABRT)");
    }
    sandbox.assert_tidy();
}

#[test]
fn an_exit_loses_no_output_in_a_static_program_of_the_newest_edition() {
    let sandbox = Sandbox::new("run-exit");
    let source =
        "fn main() { wizards::contest(|_, output| { output.line(1)?; std::process::exit(0) }) }";
    sandbox.write("a.rs", source);
    assert_eq!(sandbox.line("bundle a.rs -o b.rs").status, 0);
    let mut run = sandbox.command(&["run", "b.rs"]);
    assert_eq!(reply(run.env("RUSTFLAGS", "--edition=2024 -Copt-level=0"), b"").stdout, "1\n");
}

#[test]
#[ignore = "needs g++, clang++ and Java"]
fn warnings_of_bugs_are_shown_and_a_flag_s_mistake_is_named() {
    let sandbox = one_test("run-warnings");
    let source = "#include <cstdio>\n#include <vector>\nint f(int n) { if (n > 9) return 1; }\nint main() { int unused, n, m, sum; std::vector<int> v; scanf(\"%d %d\", &n, &m);
if (m = 1) printf(\"%d\", f(n + m >> 0));
for (int i = 0; i < v.size(); i++) printf(\"%d\", 1LL * n);
fprintf(stderr, \"%d\", sum); }";
    sandbox.write("a.cpp", source);
    for compiler in ["g++", "g++", "clang++"] {
        let mut judge = sandbox.command(&["judge", "a", "--tests", "tests", "a.cpp"]);
        let said = reply(judge.env("CXX", compiler), b"").stdout;
        let before_the_verdicts =
            said.lines().take_while(|line| line.starts_with("warning: a.cpp:"));
        let mut lines = Vec::from_iter(before_the_verdicts.map(|line| &line[15..16]));
        lines.sort();
        assert_eq!(lines, ["3", "5", "6", "7"], "{compiler}: {said}");
    }
    sandbox.write("a.cpp", "#include <atcoder/all>");
    let mut run = sandbox.command(&["run", "a.cpp"]);
    assert_says(&reply(run.env("CXXFLAGS", "-I ~/acl"), b""), 2, "The ~ in ~/acl is not expanded");
    sandbox.write(
        "A.java",
        b"class A { public static void main(String[] a) { System.out.print((int) '\xC0'); } }",
    );
    let mut run = sandbox.command(&["run", "A.java"]);
    assert_eq!(reply(run.env("JAVAC", "javac -encoding cp1251"), b"").stdout, "1040");
}
