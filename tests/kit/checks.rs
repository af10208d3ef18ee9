//! Overflows that only the compiler's checks can show, as there is no answer.

use super::*;

/// Hunts with no reference through a format that has few inputs, so the hunt ends by itself.
fn hunted(file: &str, source: &str) -> Reply {
    let sandbox = Sandbox::with_format(&format!("checks-{file}"), "n;46330 <= n <= 46350");
    sandbox.write(file, source);
    sandbox.line(&format!("stress p.format --seed 1 --seconds 300 --time-limit 60 {file}"))
}

const READ: &str =
    "let n: i32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();";

#[test]
fn an_overflow_is_a_warning_with_its_line_and_a_shrunk_input() {
    for (file, square) in [("a.rs", "n * n"), ("b.rs", "[n, n].iter().product::<i32>()")] {
        let reply = hunted(file, &format!("fn main() {{ {READ}\nprintln!(\"{{}}\", {square}); }}"));
        let warning = "2: attempt to multiply with overflow\n--- its input, of 6 bytes\n46341\n";
        assert_says(&reply, 0, &format!("warning: {file}:{warning}"));
        assert_eq!(reply.stdout.matches("warning").count(), 1);
    }
}

#[test]
#[ignore = "needs g++ and its sanitizers"]
fn a_hash_that_wraps_hides_no_later_line() {
    let source = "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n);\nint hash = n * 1000003;\nprintf(\"%d %d\", hash, n * n); }";
    let reply = hunted("a.cpp", source);
    assert_says(&reply, 0, "warning: a.cpp:3: signed integer overflow: 46330 * 1000003");
    assert_says(&reply, 0, "warning: a.cpp:4: signed integer overflow: 46341 * 46341");
    assert_eq!(reply.stdout.matches("warning").count(), 2);
}
