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
        assert_eq!(reply.stdout.matches("warning: ").count(), 1);
    }
}

#[test]
#[ignore = "needs g++ and its sanitizers"]
fn a_hash_that_wraps_hides_no_later_line() {
    let source = "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n);\nint hash = n * 1000003;\nprintf(\"%d %d\", hash, n * n); }";
    let reply = hunted("a.cpp", source);
    assert_says(&reply, 0, "warning: a.cpp:3: signed integer overflow: 46330 * 1000003");
    assert_says(&reply, 0, "warning: a.cpp:4: signed integer overflow: 46341 * 46341");
    assert_eq!(reply.stdout.matches("warning: ").count(), 2);
}

#[test]
#[ignore = "needs g++ and its sanitizers"]
fn judge_names_a_fault_that_a_passing_test_hides_and_colliding_values_time_out() {
    let sandbox = Sandbox::with_format("checks-judge", "n;a[n];1 <= n <= 2 * 10^5;1 <= a <= 10^9");
    let judged = |options: &str, body: &str| {
        let start =
            "#include <algorithm>\n#include <cstdio>\n#include <unordered_map>\n#include <vector>
int main() { int n; scanf(\"%d\", &n); std::vector<int> a(n); for (int &x : a) scanf(\"%d\", &x);";
        sandbox.write("a.cpp", format!("{start}\n{body} }}"));
        sandbox.line(&format!("judge {options} a.cpp"))
    };
    let searching = "std::sort(a.begin(), a.end()); int sum = 0; for (int x : a) sum += int(std::upper_bound(a.begin(), a.end(), x) - a.begin());";
    let large = judged("p.format --time-limit 60", &format!("{searching} printf(\"%d\", sum);"));
    assert_says(&large, 0, "warning: a.cpp:6: signed integer overflow");
    let counting =
        judged("p.format", "std::unordered_map<int, int> seen; for (int x : a) seen[x]++;");
    assert_says(&counting, 1, "TLE  shape colliding");

    ["in", "out"].iter().for_each(|end| sandbox.write(&format!("tests/1.{end}"), "1 1"));
    let past_the_end = judged("", &format!("{searching} a[n] = 1; puts(\"1 1\");"));
    assert_says(
        &past_the_end,
        0,
        "warning: a.cpp:6: assertion '__n < this->size()' failed in operator[]\n      on 1.in\n",
    );
    assert!(past_the_end.stdout.ends_with("passed 1 of 1 test; the checks gave 1 warning\n"));
}

#[test]
#[cfg(unix)]
fn the_checks_of_an_interactive_attempt_give_the_interactor_its_answer() {
    let sandbox = Sandbox::new("checks-interactor");
    sandbox.write("tests/1.in", "");
    sandbox.write("tests/1.ans", "46341");
    let interactor =
        "fn main() { let answer = std::fs::read_to_string(std::env::args().nth(3).unwrap());
        println!(\"{}\", answer.unwrap().parse::<u32>().unwrap()) }";
    sandbox.write("i.rs", interactor);
    sandbox.write("a.rs", format!("fn main() {{ {READ}\nprintln!(\"{{}}\", n * n); }}"));
    let reply = sandbox.line("judge --time-limit 60 --interactor i.rs a.rs");
    assert_says(&reply, 0, "warning: a.rs:2: attempt to multiply with overflow");
}
