use super::*;
use crate::dice::{Dice, Size};
use crate::format::generate::{Aim, Manner};
use proptest::prelude::*;

fn generated(text: &str, aim: Aim) -> Vec<u8> {
    format(text).generate(1, aim).unwrap_or_else(|mistake| panic!("{text}: {mistake:?}"))
}

const fn largest(manner: Manner) -> Aim {
    Aim::Largest { manner, many_tests: false }
}

#[test]
fn the_smallest_is_the_least_of_everything() {
    for (text, smallest) in [(LIST, "1;0;"), (TREE, "1;"), (TESTS, "1;1;1;"), (GRAPH, "2 1;1 2 1;")]
    {
        assert_eq!(generated(text, Aim::Smallest), lines(smallest).as_bytes());
    }
}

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
        assert_eq!(
            &numbers(&generated(text, largest(Manner::Uniform)))[..start.len()],
            start,
            "{text}"
        );
    }
    let many =
        numbers(&generated(TESTS, Aim::Largest { manner: Manner::Uniform, many_tests: true }));
    assert_eq!((many[0], many.len()), (10_000, 1 + 10_000 + 200_000));
}

fn many(text: &str) -> Vec<Vec<i64>> {
    many_texts(text).iter().map(|input| numbers(input)).collect()
}

fn many_texts(text: &str) -> Vec<Vec<u8>> {
    let (format, mut dice) = (format(text), Dice::new(1, Size::FULL));
    let aim = |dice: &mut Dice| Aim::Varied {
        counts: Size(1 + dice.index(6) as u32),
        values: dice.pick(&[Size(1), Size::FULL]),
    };
    (0..400).map(|seed| format.generate(seed, aim(&mut dice)).unwrap()).collect()
}

#[test]
fn lists_come_in_every_manner() {
    type Test = fn(&[i64]) -> bool;
    let lists = many(LIST);
    let manners: [(&str, Test); 7] = [
        ("few and huge", |a| a.len() <= 3 && a.iter().all(|x| x.abs() > 100_000_000)),
        ("many and tiny", |a| a.len() > 20 && a.iter().all(|x| x.abs() < 3)),
        ("equal and huge", |a| {
            a.len() > 5
                && a.iter().all(|&x| x == a[0])
                && (1 << 20..999_999_990).contains(&a[0].abs())
        }),
        ("at both bounds", |a| a.contains(&1_000_000_000) && a.contains(&-1_000_000_000)),
        ("rising", |a| a.len() > 9 && a.is_sorted_by(|x, y| x < y)),
        ("falling", |a| a.len() > 9 && a.is_sorted_by(|x, y| x > y)),
        ("in runs", |a| {
            a.len() > 20 && (3..8).contains(&a.chunk_by(PartialEq::eq).count()) && !a.is_sorted()
        }),
    ];
    manners.iter().for_each(|(name, test)| {
        assert!(lists.iter().any(|list| test(&list[1..])), "none is {name}")
    });
}

#[test]
fn strings_come_in_every_manner() {
    type Test = fn(&[u8]) -> bool;
    let inputs = many_texts("s;s is 12..99 of \"a-z\"");
    let manners: [(&str, Test); 4] = [
        ("of one letter", |s| s.iter().all(|&letter| letter == s[0])),
        ("rising", |s| s.is_sorted() && s[0] < s[s.len() - 1]),
        ("falling", |s| s.iter().rev().is_sorted() && s[0] > s[s.len() - 1]),
        ("a palindrome", |s| s.iter().eq(s.iter().rev()) && s[0] != s[1] && s[1] != s[2]),
    ];
    for (name, test) in manners {
        assert!(inputs.iter().any(|input| test(input.trim_ascii())), "none is {name}");
    }
}

#[test]
fn each_choice_gets_its_share() {
    let values = numbers(&generated("a[300];a is one of 1 2 1000000", largest(Manner::Uniform)));
    for choice in [1, 2, 1_000_000] {
        assert!(values.iter().filter(|&&value| value == choice).count() > 70, "{choice} is rare");
    }
}

#[test]
fn trees_come_as_paths_stars_and_others_with_their_labels_shuffled() {
    let trees: Vec<_> = many(TREE).into_iter().filter(|tree| tree[0] > 9).collect();
    let degree =
        |tree: &[i64], vertex| tree[1..].iter().filter(|&&end| end == vertex).count() as i64;
    let widest = |tree: &[i64]| (1..=tree[0]).map(|vertex| degree(tree, vertex)).max().unwrap();
    assert!(
        trees.iter().any(|tree| widest(tree) == 2) && trees.iter().any(|tree| widest(tree) == 4)
    );
    assert!(trees.iter().any(|tree| widest(tree) == tree[0] - 1 && degree(tree, 1) == 1));
    assert!(
        trees.iter().any(|tree| tree[1] > tree[2]) && trees.iter().any(|tree| tree[1] < tree[2])
    );
}

/// Parts of a layout with their rules. `@` makes the names of each part its own.
const PARTS: [(&str, &str); 9] = [
    ("a@[n]", "-5 <= a@ <= m;a@ != 0;sum(a@) <= 40"),
    ("p@[n] k@", "1 <= p@, k@ <= n;p@ is distinct"),
    ("n times;  t@ v@", "0 <= t@ <= 99;t@ is increasing;v@ is one of 2 3 5"),
    ("n - 1 times;  u@ v@", "1 <= u@, v@ <= n;u@ v@ is a tree"),
    ("e@;e@ times;  u@ v@", "0 <= e@ <= 9;0 <= u@, v@ < n;u@ v@ is a simple graph"),
    ("n times;  r@", "r@ is m of \".#S\";sum(count(r@, \"S\")) == 1"),
    (
        "m times;  either;    1 l@ r@;    \"say\" k@ w@[k@]",
        "1 <= l@ <= r@ <= n;0 <= k@ <= 2;w@ is 1..2 of \"ab\"",
    ),
    ("m times;  c@[n]", "0 <= c@ <= index(c@);sum(sum(c@)) >= 1"),
    ("s@", "s@ is 0..9 of \"a b\";len(s@) % 2 == n % 2"),
];

fn any_format() -> impl Strategy<Value = String> {
    (prop::collection::vec(0..PARTS.len(), 1..4), 1..4_u8, any::<bool>()).prop_map(
        |(parts, least, has_tests)| {
            let own =
                |text: &str, place: usize| format!(";{}", text.replace('@', &place.to_string()));
            let layout: String =
                parts.iter().enumerate().map(|(place, &part)| own(PARTS[part].0, place)).collect();
            let rules: String =
                parts.iter().enumerate().map(|(place, &part)| own(PARTS[part].1, place)).collect();
            let (layout, total) = match has_tests {
                true => (
                    format!("T;T times;  n m{}", layout.replace(';', ";  ")),
                    ";1 <= T <= 3;sum(n * m) <= 40",
                ),
                false => (format!("n m{layout}"), ""),
            };
            format!("{layout};{least} <= n, m <= 12{total}{rules}")
        },
    )
}

proptest! {
    #![proptest_config(seeded(150))]
    #[test]
    fn all_that_is_generated_or_shrunk_is_legal(text in any_format(), seed: u64) {
        let format = format(&text);
        for shape in format.shapes() {
            let input = format.generate(seed, (shape.aim)(&mut Dice::new(seed, Size::FULL))).unwrap();
            let values = format.read(&input).unwrap();
            prop_assert_eq!(&format.write(&values), &input);
            let mut steps = 0;
            format.shrink(values, &|| true, &mut |step| {
                assert!(format.read(step).is_ok());
                steps += 1;
                (steps < 30).then_some((seed >> steps) % 3 == 0)
            });
        }
    }
}
