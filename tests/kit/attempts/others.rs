//! Solutions to problems of other kinds, each with a plausible bug. The program's own name says
//! which problem it solves, and ends in `-right` for the version without the bug. A `twin-` before
//! it changes nothing.

use std::collections::{BTreeSet, VecDeque};

struct Tokens(VecDeque<String>);

impl Tokens {
    fn word(&mut self) -> String {
        self.0.pop_front().unwrap()
    }

    fn int(&mut self) -> i64 {
        self.word().parse().unwrap()
    }

    fn size(&mut self) -> usize {
        self.int() as usize
    }

    fn list(&mut self) -> Vec<i64> {
        (0..self.int()).map(|_| self.int()).collect()
    }
}

fn tokens(text: String) -> Tokens {
    Tokens(text.split_whitespace().map(String::from).collect())
}

/// The sum of a list. The bug: 32 bits.
fn overflow(input: &mut Tokens, is_right: bool) -> i64 {
    let sum: i64 = input.list().iter().sum();
    if is_right {
        sum
    } else {
        (sum as i32).into()
    }
}

/// The number of distinct values in each test, added up. The bug: the set is never cleared.
fn state(input: &mut Tokens, is_right: bool) -> i64 {
    let mut seen = BTreeSet::new();
    let mut total = 0;
    for _ in 0..input.int() {
        seen.retain(|_| !is_right);
        seen.extend(input.list());
        total += seen.len() as i64;
    }
    total
}

/// The last value. The bug: an array of 10^5, where there may be twice as many.
fn short(input: &mut Tokens, is_right: bool) -> i64 {
    let (list, mut array) = (input.list(), vec![0; if is_right { 200_000 } else { 100_000 }]);
    array[..list.len()].copy_from_slice(&list);
    list[list.len() - 1]
}

/// The depth of a tree. The bug: a table for only 16 levels.
fn deep(input: &mut Tokens, is_right: bool) -> i64 {
    let mut neighbours = vec![Vec::new(); input.size() + 1];
    for _ in 2..neighbours.len() {
        let (u, v) = (input.size(), input.size());
        neighbours[u].push(v);
        neighbours[v].push(u);
    }
    let (mut waiting, mut deepest) = (vec![(1, 0, 0)], 0);
    while let Some((vertex, parent, depth)) = waiting.pop() {
        deepest = deepest.max(depth);
        waiting.extend(
            neighbours[vertex]
                .iter()
                .filter(|&&next| next != parent)
                .map(|&next| (next, vertex, depth + 1)),
        );
    }
    if is_right {
        deepest
    } else {
        deepest.min(15)
    }
}

/// The shortest way from 1 to n. The bug: a vertex is settled when it is first seen.
fn weighted(input: &mut Tokens, is_right: bool) -> i64 {
    let mut neighbours = vec![Vec::new(); input.size() + 1];
    for _ in 0..input.int() {
        let (u, v, weight) = (input.size(), input.size(), input.int());
        neighbours[u].push((v, weight));
        neighbours[v].push((u, weight));
    }
    let (mut best, mut waiting) = (vec![i64::MAX; neighbours.len()], BTreeSet::from([(0, 1)]));
    best[1] = 0;
    while let Some((distance, vertex)) = waiting.pop_first() {
        for &(next, weight) in &neighbours[vertex] {
            if distance + weight < best[next] && (is_right || best[next] == i64::MAX) {
                best[next] = distance + weight;
                waiting.insert((best[next], next));
            }
        }
    }
    best[best.len() - 1]
}

/// The fewest swaps that sort a permutation. The bug: half of the misplaced, rounded up.
fn permutation(input: &mut Tokens, is_right: bool) -> i64 {
    let (mut list, mut swaps) = (input.list(), 0);
    let misplaced = list.iter().zip(1..).filter(|&(&value, place)| value != place).count() as i64;
    for place in 0..list.len() {
        while list[place] != place as i64 + 1 {
            let home = list[place] as usize - 1;
            list.swap(place, home);
            swaps += 1;
        }
    }
    if is_right {
        swaps
    } else {
        (misplaced + 1) / 2
    }
}

/// Updates and range sums, added up. The bug: an update forgets those before it.
fn queries(input: &mut Tokens, is_right: bool) -> i64 {
    let (first, mut total) = (input.list(), 0);
    let mut list = first.clone();
    for _ in 0..input.int() {
        match (input.int(), input.size() - 1, input.int()) {
            (1, place, value) if is_right => list[place] = value,
            (1, place, value) => list[place] += value - first[place],
            (_, left, right) => total += list[left..right as usize].iter().sum::<i64>(),
        }
    }
    total
}

/// How often t occurs in s. The bug: matches may not overlap.
fn strings(input: &mut Tokens, is_right: bool) -> i64 {
    let (s, t) = (input.word(), input.word());
    let overlapping = s.as_bytes().windows(t.len()).filter(|&part| part == t.as_bytes()).count();
    (if is_right { overlapping } else { s.matches(&t).count() }) as i64
}

/// The cells that can be reached from S. The bug: it never goes up.
fn maze(input: &mut Tokens, is_right: bool) -> i64 {
    let (height, width) = (input.size(), input.size());
    let mut cells: Vec<_> = (0..height).flat_map(|_| input.word().into_bytes()).collect();
    let (mut waiting, mut reached) =
        (Vec::from_iter(cells.iter().position(|&cell| cell == b'S')), 0);
    while let Some(cell) = waiting.pop() {
        let steps = [
            (cell % width > 0, -1),
            ((cell + 1) % width > 0, 1),
            (true, width as isize),
            (is_right, -(width as isize)),
        ];
        for next in
            steps.iter().filter(|(may, _)| *may).map(|&(_, step)| cell.wrapping_add_signed(step))
        {
            if cells.get(next) == Some(&b'.') {
                (cells[next], reached) = (b'#', reached + 1);
                waiting.push(next);
            }
        }
    }
    reached
}

/// The place of any greatest value. The bug: the search starts from 0.
fn several(input: &mut Tokens, is_right: bool) -> i64 {
    let mut best = (if is_right { i64::MIN } else { 0 }, 1);
    for (value, place) in input.list().into_iter().zip(1..) {
        if value > best.0 || (value == best.0 && !is_right) {
            best = (value, place);
        }
    }
    best.1
}

fn check_several(files: &[String]) {
    let [mut input, mut output, mut answer] =
        [0, 1, 2].map(|at| tokens(std::fs::read_to_string(&files[at]).unwrap()));
    let list = input.list();
    if list[output.size() - 1] != list[answer.size() - 1] {
        eprintln!("that value is not the greatest");
        std::process::exit(1);
    }
}

/// The second greatest value. The bug: equal values count as one.
fn ties(input: &mut Tokens, is_right: bool) -> i64 {
    let mut list = input.list();
    list.sort();
    list.dedup_by(|a, b| a == b && !is_right);
    list[list.len().saturating_sub(2)]
}

/// The square root, rounded down. The bug: doubles.
fn root(input: &mut Tokens, is_right: bool) -> i64 {
    let n = input.int();
    if is_right {
        n.isqrt()
    } else {
        (n as f64).sqrt() as i64
    }
}

/// Outlasts any limit, and leaves the cores to other tests.
fn stall_if(is_slow: bool) {
    if is_slow {
        std::thread::sleep(std::time::Duration::from_secs(600));
    }
}

fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    let name = std::path::Path::new(&arguments[0]).file_stem().unwrap().to_str().unwrap();
    let solve = match name.trim_start_matches("twin-").trim_end_matches("-right") {
        "checker" => return check_several(&arguments[1..]),
        "broken" => std::process::exit(3),
        "generator" => {
            let count = arguments[1].parse::<usize>().unwrap() % 7 + 1;
            return println!("{count}\n{}", vec!["1000000000"; count].join(" "));
        }
        "refusing" => panic!("illegal input"),
        "silent" => return,
        "chance" => return println!("1\n{}", std::process::id()),
        "slipping" => {
            eprintln!("Traceback (most recent call last):\nNameError");
            std::process::exit(1)
        }
        "echo" => return drop(std::io::copy(&mut std::io::stdin(), &mut std::io::stdout())),
        "template" => {
            return print!(
                "{}",
                std::fs::read_to_string(&arguments[1]).unwrap().replace('?', &arguments[2])
            )
        }
        "constant" => return println!("1\n5"),
        "lister" => return println!("{}\n{}", arguments.len() - 1, arguments[1..].join(" ")),
        "crashing" => {
            (1..=12).for_each(|depth| eprintln!("at frame {depth} of {:p}", &arguments));
            std::process::exit(1)
        }
        "asserting" => {
            let [output, answer] =
                [2, 3].map(|at| std::fs::read_to_string(&arguments[at]).unwrap());
            if output != answer {
                eprintln!("Traceback (most recent call last):\nAssertionError");
                std::process::exit(1);
            }
            return;
        }
        "scoring" => {
            eprintln!("points {}", std::fs::read_to_string(&arguments[2]).unwrap().trim().len());
            std::process::exit(7)
        }
        "wavering" => {
            let run = (1..).find(|run| {
                std::fs::create_dir(format!("{}/run-{run}", std::env::var("SANDBOX").unwrap()))
                    .is_ok()
            });
            return println!("{}", run.unwrap() % 2);
        }
        "stuck" => return stall_if(true),
        "slow-once" => {
            stall_if(std::fs::create_dir(std::env::var("SANDBOX").unwrap() + "/slept").is_ok());
            |input: &mut Tokens, _| overflow(input, true)
        }
        // The first value must be even. The reference is too slow for a long list that keeps to that.
        "promised" => |input: &mut Tokens, is_reference| {
            let list = input.list();
            assert!(list[0] % 2 == 0, "illegal input: the first is odd");
            stall_if(is_reference && list.len() > 30);
            list.iter().sum()
        },
        "fussy" => |input: &mut Tokens, _| {
            let list = input.list();
            assert!(list.len() != 2 && list.len() < 500, "illegal input");
            list.iter().sum()
        },
        "overflow" => overflow,
        "state" => state,
        "short" => short,
        "deep" => deep,
        "weighted" => weighted,
        "permutation" => permutation,
        "queries" => queries,
        "strings" => strings,
        "maze" => maze,
        "several" => several,
        "ties" => ties,
        "root" => root,
        "slow" | "picky" => |input: &mut Tokens, is_slow| {
            let list = input.list();
            stall_if(is_slow && list.len() > 30);
            assert!(is_slow || list[0] % 2 == 0, "illegal input: the first is odd");
            list.iter().sum()
        },
        _ => panic!("no such problem"),
    };
    let mut input = tokens(std::io::read_to_string(std::io::stdin()).unwrap());
    println!("{}", solve(&mut input, name.ends_with("-right")));
}
