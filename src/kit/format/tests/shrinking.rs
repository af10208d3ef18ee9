use super::*;

/// The smallest input that is found from `input`, which must fail. It must be the same, after the
/// same answers, however many inputs are asked about at once.
#[track_caller]
fn shrunk(text: &str, input: &str, fails: impl Fn(&[u8]) -> bool) -> String {
    let (format, input) = (format(text), lines(input).into_bytes());
    assert!(fails(&input));
    let [alone, together] = [1, 5].map(|room| {
        let (mut best, mut answers) = (input.clone(), 0);
        let mut oracle = Asking::new(room, |step: &[u8]| {
            answers += 1;
            Some(fails(step).then(|| best = step.to_vec()).is_some())
        });
        assert!(format.shrink(format.read(&input).unwrap(), &mut oracle));
        (String::from_utf8(best).unwrap().replace('\n', ";"), answers)
    });
    assert_eq!(alone, together);
    alone.0
}

#[test]
fn items_go_and_numbers_fall_to_the_edge() {
    assert_eq!(
        shrunk(LIST, "5;7 -900 31 5000 2;", |input| numbers(input)[1..].iter().any(|&a| a < -100)),
        "1;-101;"
    );
    let overflows = |input: &[u8]| numbers(input)[1..].iter().sum::<i64>() > i32::MAX.into();
    assert_eq!(
        shrunk(LIST, "6;5 900000000 800000000 -7 700000000 600000000;", overflows),
        "3;847483648 700000000 600000000;"
    );
}

#[test]
fn equal_values_fall_together() {
    let has_a_repeat =
        |input: &[u8]| numbers(input)[1..].windows(2).any(|two| two[0] == two[1] && two[0] > 40);
    assert_eq!(shrunk(LIST, "5;1 77777 77777 3 9;", has_a_repeat), "2;41 41;");
}

#[test]
fn a_threshold_falls_with_the_rows_that_go() {
    let is_just_reached =
        |input: &[u8]| numbers(input)[1] == numbers(input)[2..].iter().sum::<i64>();
    let input = format!("60 420;{};", ["7"; 60].join(" "));
    let text = "n k;a[n];1 <= n, k <= 999;7 <= a <= 9";
    assert_eq!(shrunk(text, &input, is_just_reached), "1 7;7;");
}

#[test]
fn a_path_grows_shorter_and_keeps_its_length() {
    let is_a_path_of_length_7 = |input: &[u8]| {
        let (numbers, mut vertex, mut length) = (numbers(input), 1, 0);
        for edge in numbers[2..].chunks(3) {
            if edge[0] == vertex {
                (vertex, length) = (edge[1], length + edge[2]);
            }
        }
        (vertex, length) == (numbers[0], 7)
    };
    let text = "n m;m times;  u v w;1 <= u, v <= n <= 99;1 <= m, w <= 99;u != v";
    let input = "5 4;1 4 2;4 2 1;2 3 3;3 5 1;";
    assert_eq!(shrunk(text, input, is_a_path_of_length_7), "2 1;1 2 7;");
}

#[test]
fn words_become_the_first_that_will_do() {
    let text = "w[3];w is one of \"a\" \"b\" \"c\"";
    assert_eq!(shrunk(text, "c c c;", |input| input[2] != b'a'), "a b a;");
}

#[test]
fn two_numbers_fall_together_and_keep_their_product() {
    let is_large = |input: &[u8]| numbers(input)[0] * numbers(input)[1] == 1 << 40;
    let text = "x y;1 <= x, y <= 10^18";
    assert_eq!(shrunk(text, "1099511627776 1;", is_large), "1048576 1048576;");
}

/// Neither change alone keeps the fault.
#[test]
fn a_character_goes_while_another_changes() {
    let fails = |input: &[u8]| [&b"abb\n"[..], b"ba\n"].contains(&input);
    assert_eq!(shrunk("s;s is 1..9 of \"ab\"", "abb;", fails), "ba;");
    let fails = |input: &[u8]| [&[3, 5, 6, 7][..], &[2, 5, 0]].contains(&&numbers(input)[..]);
    assert_eq!(shrunk(LIST, "3;5 6 7;", fails), "2;5 0;");
}

#[test]
fn a_string_may_go_with_its_row_before_its_turn_comes() {
    let is_square = |input: &[u8]| {
        let rows: Vec<_> = input.trim_ascii().split(|&byte| byte == b'\n').skip(1).collect();
        rows[rows.len() - 1].len() == rows.len()
    };
    let text = "n;n times;  s;1 <= n <= 9;s is 1..9 of \"a\"";
    assert_eq!(shrunk(text, "3;aaa;aaa;aaa;", is_square), "1;a;");
}

#[test]
fn an_index_follows_its_item_along_a_long_list() {
    let points_at_a_seven = |input: &[u8]| {
        let all = numbers(input);
        all[all[all.len() - 1] as usize] == 7
    };
    let text = "n;a[n];p[1];1 <= p <= n <= 999;a is one of 0 7";
    let input = format!("201;{}7{};101;", "0 ".repeat(100), " 0".repeat(100));
    assert_eq!(shrunk(text, &input, points_at_a_seven), "1;7;1;");
}

#[test]
fn tests_go_and_their_counts_are_mended() {
    let has_two_tests = |input: &[u8]| numbers(input)[0] > 1 && numbers(input).contains(&9);
    assert_eq!(shrunk(TESTS, "3;2;4 4;1;5;3;2 9 2;", has_two_tests), "2;1;1;1;9;");
}

#[test]
fn a_permutation_is_renumbered() {
    let has_a_peak =
        |input: &[u8]| numbers(input)[1..].windows(3).any(|p| p[2] < p[0] && p[0] < p[1]);
    assert_eq!(
        shrunk("n;p[n];1 <= p <= n <= 99;p is distinct", "9;1 2 7 9 4 3 5 6 8;", has_a_peak),
        "3;2 3 1;"
    );
}

#[test]
fn a_vertex_takes_its_own_values_with_it() {
    let text = "n;c[n];n - 1 times;  u v;1 <= u, v <= n <= 99;0 <= c <= 9;u v is a tree";
    let joins_two_colours = |input: &[u8]| {
        let all = numbers(input);
        let (colours, edges) = all[1..].split_at(all[0] as usize);
        edges
            .chunks(2)
            .any(|edge| (colours[edge[0] as usize - 1], colours[edge[1] as usize - 1]) == (8, 3))
    };
    assert_eq!(
        shrunk(text, "7;1 3 2 2 8 4 5;1 3;6 7;5 2;3 5;4 2;7 1;", joins_two_colours),
        "2;3 8;2 1;"
    );
}

#[test]
fn a_graph_keeps_its_cycle_and_stays_connected() {
    let has_a_cycle = |input: &[u8]| numbers(input)[1] >= numbers(input)[0];
    let input = "6 7;1 2 5;2 3 5;3 4 5;4 5 5;5 6 5;6 1 5;2 5 5;";
    assert_eq!(
        numbers(shrunk(GRAPH, input, has_a_cycle).replace(';', " ").as_bytes())[..2],
        [3, 3]
    );
}

#[test]
fn a_query_keeps_pointing_at_its_item() {
    let asks_for_a_seven = |input: &[u8]| {
        let (all, text) = (numbers(input), String::from_utf8_lossy(input).into_owned());
        let queries = text.lines().skip(2).map(|line| numbers(line.as_bytes()));
        queries
            .into_iter()
            .any(|query| query[0] == 2 && all[1 + query[1] as usize] == 7 && query[2] > query[1])
    };
    assert_eq!(
        shrunk(QUERIES, "6 3;1 2 3 7 5 6;1 2 9;2 4 6;2 1 1;", asks_for_a_seven),
        "2 1;7 0;2 1 2;"
    );
}

#[test]
fn rows_and_columns_go_and_characters_get_plainer() {
    let is_walled = |input: &[u8]| input.windows(3).any(|cells| cells == b"S#T");
    assert_eq!(shrunk(MAZE, "3 6;#..#.#;.#S#T.;##..#.;", is_walled), "1 3;S#T;");
    let has_aba =
        |input: &[u8]| input.windows(3).any(|s| s[0] == s[2] && s[0] != s[1] && s[1] > b' ');
    assert_eq!(shrunk("s;s is 1..99 of \"a-z\"", "helloxyxzzz;", has_aba), "aba;");
}

#[test]
fn it_stops_when_it_is_told_to() {
    let format = format(LIST);
    let values = || format.read(b"2\n5 6\n").unwrap();
    let mut stopped = Asking { goes_on: false, ..Asking::new(1, |_: &[u8]| panic!("it went on")) };
    assert!(!format.shrink(values(), &mut stopped));
    assert!(!format.shrink(values(), &mut Asking::new(1, |_: &[u8]| None)));
}

#[test]
fn branches_go_and_leave_the_deepest_path() {
    // Most runs of edges cut across every deep path of a full binary tree.
    let edges: String = (2..512).map(|vertex| format!("{} {vertex};", vertex / 2)).collect();
    let is_deep = |input: &[u8]| {
        let all = numbers(input);
        let mut depths = vec![0; all[0] as usize + 1];
        depths[1] = 1;
        for edge in all[1..].chunks(2).cycle().take(9 * all.len()) {
            let [u, v] = [edge[0] as usize, edge[1] as usize];
            for (known, next) in [(u, v), (v, u)] {
                if depths[known] > 0 && depths[next] == 0 {
                    depths[next] = depths[known] + 1;
                }
            }
        }
        depths.contains(&9)
    };
    let path: String = (1..9).map(|vertex| format!("{vertex} {};", vertex + 1)).collect();
    assert_eq!(shrunk(TREE, &format!("511;{edges}"), is_deep), format!("9;{path}"));
}

#[test]
fn a_count_that_is_a_product_falls_to_its_least() {
    let text = "n;a[2*n];1 <= n <= 100;10 <= a <= 99";
    assert_eq!(shrunk(text, "2;10 99 50 11;", |_| true), "1;10 10;");
}

fn words(input: &[u8]) -> Vec<&str> {
    std::str::from_utf8(input).unwrap().split_whitespace().collect()
}

#[test]
fn strings_lose_the_same_piece_together() {
    let is_made_of_two = |input: &[u8]| {
        let words = words(input);
        words[2..].windows(2).any(|two| two.concat() == words[0] && two[0] != two[1])
    };
    let text = "t;n;s[n];1 <= n <= 9;s, t are 1..30 of \"a-z\"";
    assert_eq!(shrunk(text, "helloworld;4;xy hello world z;", is_made_of_two), "ab;2;a b;");
    let is_inside = |input: &[u8]| {
        words(input)[0][1..].contains(words(input)[1]) && words(input)[1].contains("xy")
    };
    assert_eq!(shrunk("s;t;s, t are 1..30 of \"a-z\"", "qrstxyuvw;stxyuv;", is_inside), "axy;xy;");
}

#[test]
fn lists_of_different_lengths_lose_the_same_piece_together() {
    let ends_alike = |input: &[u8]| {
        let all = numbers(input);
        let (a, b) = (&all[1..=all[0] as usize], &all[all[0] as usize + 2..]);
        a.len() == b.len() + 1 && a.ends_with(b) && b.contains(&77)
    };
    let middle = (11..31).map(|value| format!("{value} ")).collect::<String>();
    let input = format!("42;5 {middle}77 {middle}",).trim_end().to_owned()
        + &format!(";41;{middle}77 {};", middle.trim_end());
    assert_eq!(
        shrunk("n;a[n];m;b[m];1 <= n, m <= 99;0 <= a, b <= 99", &input, ends_alike),
        "2;0 77;1;77;"
    );
}

#[test]
fn brackets_stay_balanced_and_a_permutation_stays_one() {
    let is_three_deep = |input: &[u8]| words(input)[1].contains("(((");
    let input = format!("48;{}(((()())())){};", "()".repeat(9), "(())()".repeat(3));
    assert_eq!(
        shrunk("n;s;1 <= n <= 99;s is n of \"()\";s is balanced", &input, is_three_deep),
        "6;((()));"
    );
    let falls_twice =
        |input: &[u8]| numbers(input)[1..].windows(3).any(|p| p[0] > p[1] && p[1] > p[2]);
    assert_eq!(
        shrunk("n;p[n];1 <= n <= 99;p is a permutation", "8;2 1 8 6 3 4 7 5;", falls_twice),
        "3;3 2 1;"
    );
}

#[test]
fn a_long_list_gets_shorter_as_its_values_rise() {
    let is_heavy = |input: &[u8]| numbers(input)[1..].iter().sum::<i64>() >= 900;
    let input = format!("450;{};", ["2"; 450].join(" "));
    let list = shrunk("n;a[n];1 <= n <= 999;1 <= a <= 9", &input, is_heavy);
    assert!(list.starts_with("100;"), "{list}");
}
