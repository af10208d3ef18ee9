use super::*;
use crate::dice::{Dice, Size};
use proptest::prelude::*;

#[test]
fn the_smallest_is_the_least_of_everything() {
    for (text, smallest) in [(LIST, "1;0;"), (TREE, "1;"), (TESTS, "1;1;1;"), (GRAPH, "2 1;1 2 1;")]
    {
        assert_eq!(generated(&format(text), 1, Aim::Smallest), lines(smallest).as_bytes());
    }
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
    (0..2000).map(|seed| generated(&format, seed, aim(&mut dice))).collect()
}

#[test]
fn lists_come_in_every_manner() {
    type Sign = fn(&[i64]) -> bool;
    let lists = many(LIST);
    let manners: [(&str, Sign); 11] = [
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
        ("its positions", |a| a.len() > 9 && a.iter().copied().eq(1..=a.len() as i64)),
        ("its positions backwards", |a| {
            a.len() > 9 && a.iter().copied().eq((1..=a.len() as i64).rev())
        }),
        ("below a large square", |a| {
            a.iter().any(|&x| x > 1 << 24 && x % 2 == 0 && (x + 1).isqrt().pow(2) == x + 1)
        }),
        ("beside a large power of two", |a| a.contains(&((1 << 29) + 1))),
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
    type Sign = fn(&[u8]) -> bool;
    let inputs = many_texts("s;s is 12..99 of \"a-z\"");
    let manners: [(&str, Sign); 4] = [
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
    let values = numbers(&generated(&format("a[300];a is one of 1 2 1000000"), 1, LARGEST));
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

fn any_of(text: &str, aim: Aim, is_wanted: impl Fn(&[u8]) -> bool) -> bool {
    let format = format(text);
    (0..1000).any(|seed| is_wanted(&generated(&format, seed, aim)))
}

#[test]
fn tiny_inputs_collide_wherever_their_range_lies() {
    let are_close = |input: &[u8]| {
        let all = numbers(input);
        all.iter().all(|x| x.abs_diff(all[0]) < 4) && all.iter().any(|&x| x != all[0])
    };
    let points = "a b c d;10^6 <= a, b, c, d <= 10^9";
    assert!(any_of(points, Aim::Tiny, are_close));
    assert!(
        any_of(points, Aim::Huddled, |input| are_close(input) && numbers(input)[0] > 100_000_000)
    );
    let has_two_late_letters = |input: &[u8]| {
        let letters =
            std::collections::BTreeSet::from_iter(input.iter().filter(|&&letter| letter != b'\n'));
        input.len() > 12 && letters.len() == 2 && letters.iter().all(|&&letter| letter > b'f')
    };
    assert!(any_of("s;t;s, t are 1..99 of \"a-z\"", Aim::Tiny, has_two_late_letters));
}

#[test]
fn a_string_or_a_list_may_be_a_piece_of_another() {
    let aim = Aim::Varied { counts: Size(9), values: Size::FULL };
    assert!(any_of("s;t;s, t are 1..999 of \"a-z\"", aim, |input| {
        let (s, t) = std::str::from_utf8(input).unwrap().trim().split_once('\n').unwrap();
        std::collections::BTreeSet::from_iter(t.bytes()).len() > 9
            && !t.contains("abc")
            && !t.contains("cba")
            && s.find(t) > Some(0)
    }));
    assert!(any_of("n;a[n];b[n];1 <= n <= 999;1 <= a, b <= 10^9", aim, |input| {
        let all = numbers(input);
        let (a, b) = all[1..].split_at(all[0] as usize);
        a.len() > 9
            && a[0] > 9999
            && a[0] != a[1]
            && a.iter().zip(b).filter(|(a, b)| a != b).count() == 1
    }));
}

#[test]
fn a_pack_has_hundreds_of_different_tiny_tests() {
    let pack = generated(&format(TESTS), 1, Aim::Pack { tests: 400, widest: usize::MAX });
    let lists =
        std::collections::BTreeSet::from_iter(pack.split(|&byte| byte == b'\n').skip(2).step_by(2));
    assert!(numbers(&pack)[0] == 400 && lists.len() > 390 && pack.len() < 8000, "{}", lists.len());
}

#[test]
fn brackets_are_built_deep_and_flat() {
    let format = format("s;s is 2..10^5 of \"()\";s is balanced");
    let shaped = |manner| {
        String::from_utf8(generated(&format, 1, Aim::Largest(manner, Priority::Balance))).unwrap()
    };
    assert!(shaped(Manner::Greatest) == "(".repeat(50_000) + &")".repeat(50_000) + "\n");
    assert!(shaped(Manner::Least) == "()".repeat(50_000) + "\n");
}

#[test]
fn mutation_swaps_grows_and_cuts() {
    let format = format("n;a[n];s;1 <= n <= 9;1 <= a <= 999;s is n of \"a-z\"");
    let (input, mut dice) =
        (format.read(b"3\n100 200 300\nxyz\n").unwrap(), Dice::new(1, Size::FULL));
    let mutants =
        Vec::from_iter((0..2000).filter_map(|_| Some(format.mutate(&input, &mut dice)?.text)));
    for wanted in [
        "3;300 200 100;xyz;",
        "3;100 200 300;yxz;",
        "4;100 200 200 300;xyyz;",
        "2;100 300;xz;",
        "3;100 201 300;xyz;",
    ] {
        assert!(mutants.contains(&lines(wanted).into_bytes()), "{wanted}");
    }
}

/// Parts of a layout with their rules. `@` makes the names of each part its own.
const PARTS: [(&str, &str); 12] = [
    ("p@[n]", "p@ is a permutation"),
    ("b@", "b@ is 2..9 of \"()[]x\";b@ is balanced"),
    ("m times;  x@ y@", "|x@|, |y@| <= 1;x@ != 0 or y@ != 0"),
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
    #![proptest_config(seeded(60))]
    #[test]
    fn every_shape_has_an_input_that_is_written_back_and_shrunk(text in any_format(), seed: u64) {
        let format = format(&text);
        let aims = format.shapes().into_iter().map(|shape| shape.aim).chain([Aim::Tiny, Aim::Pack { tests: 3, widest: 4 }, Aim::Sized(9), Aim::Probe { raised: seed, height: 9, base: 2 }, Aim::Probe { raised: 1 << (seed % 3), height: u64::MAX >> (seed % 64), base: 5 }, Aim::Corner(seed)]);
        for aim in aims {
            let input = generated(&format, seed, aim);
            let values = format.read(&input).unwrap();
            prop_assert_eq!(&format.write(&values), &input);
            let mut steps = 0;
            let finished = format.shrink(values, &mut Asking::new(2, |_: &[u8]| {
                steps += 1;
                (steps < 30).then_some((seed >> steps) % 3 == 0)
            }));
            prop_assert_eq!(finished, steps < 30);
        }
    }
}

#[test]
fn tiny_strings_have_the_characters_that_a_rule_names() {
    let format = format("s;s is 1..999 of \"a-z()\";s is balanced");
    let has_both = |text: &Vec<u8>| text.contains(&b'(') && text.iter().any(u8::is_ascii_lowercase);
    assert!((0..200).map(|seed| generated(&format, seed, Aim::Tiny)).filter(has_both).count() > 50);
}
