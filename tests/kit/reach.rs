//! Each command says how far its large inputs took the counts.

use super::*;

#[test]
fn judge_shows_the_counts_of_each_shape() {
    let format =
        "n m;m times;  u v;2 <= n <= 20;0 <= m <= 380;1 <= u, v <= n;u != v;u v are distinct";
    let reply = Sandbox::with_format("reach-full", format)
        .with_others("judge p.format --time-limit 60 -- ./silent");
    let largest = reply.stdout.lines().find(|line| line.contains("shape largest")).unwrap();
    assert!(largest.ends_with("  n=20 m=380") && !reply.stdout.contains("reached only"));
}

#[test]
fn a_count_that_falls_short_is_named() {
    let format = "m;m times;  u v;0 <= m <= 99;1 <= u, v <= 9;u * v == 12;u v are distinct";
    let sandbox = Sandbox::with_format("reach-short", format);
    assert_says(
        &sandbox.with_others("judge p.format --time-limit 60 -- ./silent"),
        0,
        "m reached only 4 of ",
    );
    // This hunt ends when its inputs run out, so it does not depend on the clock.
    let hunt = "stress p.format --seconds 300 --time-limit 60 -- ./silent";
    assert_says(&sandbox.with_others(hunt), 0, "m reached only 4 of ");
    let generated = sandbox.line("generate p.format largest");
    assert!(generated.stdout.starts_with("4\n") && generated.stderr.contains("lower its aim"));
}

#[test]
fn judge_runs_no_input_twice_and_goes_just_below_the_limits() {
    let format = "t;t times;  n;1 <= t <= 100;1 <= n <= 2000;sum(n) <= 2000";
    let reply = Sandbox::with_format("reach-once", format)
        .with_others("judge p.format --time-limit 60 -- ./silent");
    let count = |end: &str| reply.stdout.lines().filter(|line| line.ends_with(end)).count();
    assert_eq!([count("  t=1 n=2000"), count("  t=1 n=1999")], [1, 1], "{reply:?}");
}

#[test]
fn a_lone_range_gets_wide_and_a_square_reaches_its_root() {
    for (format, largest) in [
        ("n l r;1 <= l <= r <= n <= 10^9", "1000000000 1 1000000000\n"),
        ("x k;1 <= k;1 <= x <= k * k <= 10^12", "1000000000000 1000000\n"),
        ("x k;1 <= k <= 10^9;1 <= x <= k^3 <= 10^12", "1000000000000 10000\n"),
    ] {
        let sandbox = Sandbox::with_format("reach-lone", format);
        assert_eq!(sandbox.line("generate p.format largest").stdout, largest);
    }
}

#[test]
fn the_limit_on_an_input_s_length_is_named() {
    let sandbox = Sandbox::with_format("reach-room", "n;a[n];1 <= n <= 4 * 10^6;0 <= a <= 10^18");
    let said = sandbox.line("generate p.format least").stderr;
    assert!(said.ends_with("of 4000000, as no input is made longer than 64 MB\n"), "{said}");
}
