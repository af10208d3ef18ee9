//! The large shapes reach what the rules allow.

use super::*;

/// Waiting for any of these to come about by chance would never end.
#[test]
fn the_largest_reaches_the_limits_of_rules_that_must_be_built() {
    for (text, start) in [
        (LIST, &[200_000][..]),
        (TREE, &[200_000]),
        (TESTS, &[1, 200_000]),
        (QUERIES, &[200_000, 200_000]),
        (GRAPH, &[100_000, 200_000]),
        (MAZE, &[50, 50]),
        ("n;p[n];1 <= p <= n <= 1e4;p is distinct", &[10_000]),
        ("n;a[n];1 <= n <= 1e5;1 <= a <= 500;a is decreasing", &[500, 500, 499]),
        ("n;a[n];1 <= n <= 999;0 <= a <= 1e9;sum(a) == 123456", &[999]),
        ("n;a[n];b[2*n];1 <= n <= 999;0 <= a, b <= 1e9;sum(a) == 123456;sum(b) == 7", &[999]),
        ("n;n times;  either;    1 x;    2 y;1 <= n <= 999;0 <= x, y <= 1e9;sum(x) <= 7", &[999]),
        ("n;n times;  x y;1 <= n <= 1e4;1 <= x, y <= 30;x y are distinct", &[900]),
        (
            "n m;m times;  u v;0 <= m <= 1e5;1 <= u < v <= n <= 60;u v is a simple graph",
            &[60, 1770],
        ),
        ("n;p[n - 1];2 <= n <= 1e4;1 <= p <= index(p)", &[10_000, 1]),
        ("n m;1 <= n, m <= 1e9;n % 1000 == 7;m * m <= n", &[999_999_007, 31_622]),
        (
            "n;s;2 <= n <= 999;s is n of \"()\";n % 2 == 0;count(s, \"(\") == count(s, \")\")",
            &[998],
        ),
        ("n;n times;  s;1 <= n <= 999;s is 1..3 of \"a-z\";s is distinct", &[999]),
    ] {
        assert_eq!(&numbers(&generated(&format(text), 1, LARGEST))[..start.len()], start, "{text}");
    }
    let many =
        numbers(&generated(&format(TESTS), 1, Aim::Largest(Manner::Uniform, Priority::Tests)));
    assert_eq!((many[0], many.len()), (10_000, 1 + 10_000 + 200_000));
}

/// What each shape that aims at the very limits reaches, as `judge` shows it.
fn reached(text: &str, seed: u64) -> Vec<String> {
    let format = format(text);
    let large = format.shapes().into_iter().filter(
        |shape| matches!(shape.aim, Aim::Largest(manner, _) if manner != Manner::JustBelow),
    );
    let mut reached = Vec::from_iter(
        large.map(|shape| format.generate(seed, shape.aim).unwrap().extent.to_string()),
    );
    reached.dedup();
    reached
}

#[test]
fn every_large_shape_fills_a_table_that_has_little_room() {
    const EDGES: &str = "n m;m times;  u v;2 <= n <= 40;0 <= m <= 10^5;1 <= u, v <= n";
    const SIDES: &str = "a b m;m times;  u v;1 <= a, b <= 30;1 <= u <= a;a < v <= a + b";
    const VALUES: &str = "n;a[n];1 <= n <= 3000";
    for (layout, rules, counts) in [
        (EDGES, "u != v;u v are distinct", "n=40 m=1560"),
        (EDGES, "u + 2 < v;u v are distinct", "n=40 m=703"),
        (EDGES, "u + v == n;u v are distinct", "n=40 m=39"),
        (EDGES, "u < v;u is distinct;v is distinct", "n=40 m=39"),
        (EDGES, "v - u == 1;u v is a tree", "n=40 m=39"),
        (EDGES, "(u + v) % 2 == 1;u v is a connected graph", "n=40 m=400"),
        (SIDES, "0 <= m <= 10^4;u v is a simple graph", "a=30 b=30 m=900"),
        (SIDES, "0 <= m <= 99;u v is a tree", "a=30 b=30 m=59"),
        (VALUES, "1 <= a <= 10^6;a is increasing;sum(a) <= 10^6", "n=1413"),
        (VALUES, "1 <= a <= 10^9;7 == (a + 5) % 1000", "n=3000"),
        (VALUES, "1 <= a <= 5000;a % 5 == 0;a is distinct", "n=1000"),
        (VALUES, "0 <= a <= 1;sum(a) % 1000 == 999", "n=3000"),
        (VALUES, "1 <= a <= 10^9;sum(a) % n == 0", "n=3000"),
        (VALUES, "a is a permutation;a != index(a)", "n=3000"),
        ("n;a[n];1 <= n <= 999", "a is one of -1 1;sum(a) == 0", "n=998"),
        ("n;a[n];b[n];1 <= n <= 999", "1 <= a, b <= 10^9;sum(a) == sum(b)", "n=999"),
        ("n;s[n];1 <= n <= 999", "s is 8 of \"01\";s is increasing", "n=256"),
    ] {
        for seed in 1..=2 {
            let mut reached = reached(&format!("{layout};{rules}"), seed);
            // One more shape may spend a total on a single value.
            reached.pop_if(|last| last == "n=1");
            assert_eq!(reached, [counts], "{rules}");
        }
    }
}

#[test]
fn a_shared_limit_is_balanced_and_then_spent_on_each_in_turn() {
    for (text, counts) in [
        (
            "n m;n times;  a[m];1 <= n, m <= 900;n * m <= 900;a == 0",
            &["n=30 m=30", "n=900 m=1", "n=1 m=900"][..],
        ),
        (
            "n q;a[n];b[q];1 <= n, q <= 99;n + q <= 100;a == 0;b == 0",
            &["n=50 q=50", "n=99 q=1", "n=1 q=99"],
        ),
        (
            "n;n times;  s;2 <= n <= 400;s is 1..400 of \"a\";sum(|s|) <= 400",
            &["n=2 len(s)=200", "n=400 len(s)=1", "n=20 len(s)=20"],
        ),
        (
            "t;t times;  n m;  a[m];1 <= t <= 99;1 <= a <= m <= n <= 900;sum(n) <= 900",
            &["t=1 n=900 m=900", "t=99 n=10 m=10", "t=30 n=30 m=30"],
        ),
    ] {
        assert_eq!(reached(text, 1), counts, "{text}");
    }
}

#[test]
fn a_total_of_zero_leaves_the_values_large() {
    let input = numbers(&generated(&format("a[999];|a| <= 10^9;sum(a) == 0"), 1, LARGEST));
    assert!(input.iter().filter(|a| a.abs() > 1_000_000).count() > 990);
}

#[test]
fn stars_and_paths_line_up_with_their_labels_and_queries() {
    let format = format("n;n - 1 times;  u v;x[2];2 <= n <= 4;1 <= u, v, x <= n;u v is a tree");
    for (manner, input) in [
        (Manner::Least, "4;1 2;1 3;1 4;1 1;"),
        (Manner::Greatest, "4;4 3;4 2;4 1;4 4;"),
        (Manner::Positions, "4;1 2;2 3;3 4;1 2;"),
    ] {
        assert_eq!(
            generated(&format, 1, Aim::Largest(manner, Priority::Balance)),
            lines(input).as_bytes()
        );
    }
}

#[test]
fn each_name_takes_either_bound_whatever_the_others_take() {
    let format = format("n d p;a[n];1 <= n, d, p, a <= 99");
    let corners = (0..100).map(|seed| numbers(&generated(&format, seed, Aim::Mixed))[..4].to_vec());
    let corners = std::collections::BTreeSet::from_iter(
        corners.filter(|first| first.iter().all(|value| [1, 99].contains(value))),
    );
    assert_eq!(corners.len(), 8);
}

#[test]
fn a_count_is_not_held_down_by_the_other_sizes_of_a_tiny_format() {
    let layout = "n m;m times;  u v;1 <= n <= 3;0 <= m <= 4;1 <= u, v <= n";
    for rules in [
        "u != v;sum(u) == sum(v);m <= 3;n <= 2",
        "u == 1 or v == n;u is distinct;v is a permutation",
    ] {
        let largest = generated(&format(&format!("{layout};{rules}")), 1, LARGEST);
        assert_eq!(numbers(&largest)[1], 2, "{rules}");
    }
}

#[test]
fn a_list_in_order_or_without_repeats_meets_an_exact_total() {
    for (rules, most) in [
        ("1 <= a <= 10^9;a is decreasing;sum(a) == 10^10", 3000),
        ("1 <= a <= 10^9;a is distinct;sum(a) == 10^6", 1413),
        ("|a| <= 10^9;a is increasing;sum(a) == 2 * 10^12", 3000),
        ("0 <= a <= 10^9;a is non-increasing;sum(a) == 10^9 + 7", 3000),
        ("1 <= a <= 10^9;a is distinct;a is non-increasing;sum(a) % 7 == 3", 3000),
    ] {
        let format = format(&format!("n;a[n];1 <= n <= 3000;{rules}"));
        for seed in 1..=3 {
            assert_eq!(numbers(&generated(&format, seed, LARGEST))[0], most, "{rules}");
        }
    }
}

/// The first numbers of a named shape.
fn start_of(text: &str, name: &str, count: usize) -> Vec<i64> {
    let format = format(text);
    let shape = format.shapes().into_iter().find(|shape| shape.name == name).expect(name);
    numbers(&generated(&format, 1, shape.aim))[..count].to_vec()
}

#[test]
fn hard_shapes_have_the_values_that_they_promise() {
    const SIX: &str = "n;a[n];1 <= n <= 6;1 <= a <= 9";
    const PRODUCT: &str = "n d;1 <= n, d <= 50000;n * d <= 50000";
    for (text, name, start) in [
        (SIX, "turns", &[6, 9, 1, 9, 1, 9, 1][..]),
        (SIX, "blocks", &[6, 9, 9, 1, 1, 5, 5]),
        (SIX, "just-below", &[5, 8, 8]),
        ("t;t times;  n;1 <= t <= 1e4;1 <= n <= 2e5;sum(n) <= 2e5", "just-below", &[1, 199_999]),
        ("t;t times;  n;1 <= t <= 99;1 <= n <= 100;sum(n) <= 150", "largest", &[2, 100, 50]),
        (PRODUCT, "largest", &[224, 223]),
        (PRODUCT, "most-n", &[50_000, 1]),
        (PRODUCT, "most-d", &[1, 50_000]),
        ("l r;1 <= l <= r <= 99", "largest", &[1, 99]),
        ("n;2 times;  l r;1 <= l <= r <= n <= 99", "just-below", &[98, 1, 97, 1, 97]),
        (
            "n;n times;  k a[index(k)];n == 3;k == 7;a == 8",
            "largest",
            &[3, 7, 8, 7, 8, 8, 7, 8, 8, 8],
        ),
    ] {
        assert_eq!(start_of(text, name, start.len()), start, "{name} of {text}");
    }
}

#[test]
fn names_mean_nothing() {
    let shapes = |count: &str| {
        let format = format(&format!(
            "{count};{count} times;  n;1 <= {count} <= 99;1 <= n <= 999;sum(n) <= 999"
        ));
        Vec::from_iter(
            format.shapes().into_iter().map(|shape| (shape.name, generated(&format, 1, shape.aim))),
        )
    };
    assert_eq!(shapes("t"), shapes("q"));
    let names = Vec::from_iter(shapes("t").into_iter().map(|(name, _)| name));
    assert!(names.ends_with(&["many-tests", "balanced", "most-n"].map(String::from)));
}

#[test]
fn each_size_is_least_or_greatest_on_its_own_under_a_total() {
    let format = format("n t;n times;  s;1 <= n <= 99;s, t are 1..99 of \"a\";sum(|s|) <= 99");
    let reached = |(seed, aim)| format.generate(seed, aim).unwrap().extent.to_string();
    let corners = Vec::from_iter(format.corners().into_iter().map(|aim| reached((1, aim))));
    let mixed = Vec::from_iter((0..99).map(|seed| reached((seed, Aim::Mixed))));
    for wanted in ["n=99 len(t)=1 len(s)=1", "n=1 len(t)=1 len(s)=99", "n=1 len(t)=99 len(s)=1"] {
        assert!(
            corners.contains(&wanted.to_owned()) && mixed.contains(&wanted.to_owned()),
            "{wanted}"
        );
    }
}

#[test]
fn a_tangled_limit_is_approached_or_the_shortfall_is_told() {
    let format =
        format("D K X;1 <= D <= 60;2 <= K <= 10^18;1 <= X <= (K^(D+1) - 1) / (K - 1) <= 10^18");
    let aim = Aim::Largest(Manner::Greatest, Priority::Balance);
    let made = format.generate(1, aim).unwrap();
    let x = numbers(&made.text)[2];
    assert!(x > 10_i64.pow(9), "{x}");
    assert!(2 * x >= 10_i64.pow(18) || made.extent.own_shortfall(aim, made.was_lowered).is_some());
}
