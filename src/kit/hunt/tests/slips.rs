//! Plausible slips of several kinds. Each must be found soon, and shown small.

use super::*;
use std::cmp::Reverse;

struct Slip {
    name: &'static str,
    format: &'static str,
    /// The answer to an input's numbers, with the slip or without it.
    solve: fn(&[i64], bool) -> i64,
    /// How many numbers an input that shows it needs.
    witness: usize,
}

const PAIRS: &str = "n;n times;  x y;1 <= n <= 300;1 <= x, y <= 10^9";
const ITEMS: &str = "n w;n times;  x y;1 <= n <= 12;1 <= w, x, y <= 10^9";
const EDGES: &str =
    "n m;m times;  u v w;2 <= n <= 40;1 <= m <= 60;1 <= u, v <= n;u != v;1 <= w <= 10^9";

const SLIPS: [Slip; 7] = [
    Slip { name: "shortest first", format: PAIRS, solve: jobs_in_time, witness: 5 },
    Slip { name: "best ratio", format: ITEMS, solve: knapsack, witness: 8 },
    Slip { name: "few relaxations", format: EDGES, solve: distance, witness: 11 },
    Slip { name: "one fall", format: LIST, solve: longest_rise, witness: 8 },
    Slip {
        name: "stale ends",
        format: "n;n times;  l r;1 <= n <= 300;1 <= l <= r <= 10^9",
        solve: stretches,
        witness: 7,
    },
    Slip {
        name: "greedy coins",
        format: "n s;a[n];1 <= n <= 20;1 <= s, a <= 300;a is increasing",
        solve: coins,
        witness: 5,
    },
    Slip { name: "few repairs", format: PAIRS, solve: fuel_stops, witness: 9 },
];

fn pairs(numbers: &[i64]) -> Vec<(i64, i64)> {
    numbers.chunks(2).map(|pair| (pair[0], pair[1])).collect()
}

/// The most jobs that meet their deadlines. The slip takes the shortest first, and appends each.
fn jobs_in_time(input: &[i64], slips: bool) -> i64 {
    let (mut jobs, mut taken) = (pairs(&input[1..]), Vec::new());
    jobs.sort_by_key(
        |&(length, deadline)| if slips { (length + deadline, length) } else { (deadline, length) },
    );
    for (length, deadline) in jobs {
        taken.push(length);
        if taken.iter().sum::<i64>() > deadline {
            taken.sort_unstable();
            taken.pop();
        }
    }
    taken.len() as i64
}

/// The slip takes the better of two greedy orders.
fn knapsack(input: &[i64], slips: bool) -> i64 {
    let (room, mut items) = (input[1], pairs(&input[2..]));
    let fill = |items: &mut dyn Iterator<Item = &(i64, i64)>| {
        let add = |(used, worth), &(size, value)| {
            if used + size <= room {
                (used + size, worth + value)
            } else {
                (used, worth)
            }
        };
        items.fold((0, 0), add).1
    };
    if !slips {
        let subset = |bits: u32| {
            fill(
                &mut items
                    .iter()
                    .zip(0..)
                    .filter(|(_, at)| bits >> at & 1 == 1)
                    .map(|(item, _)| item),
            )
        };
        return (0..1 << items.len()).map(subset).max().unwrap();
    }
    items.sort_by(|a, b| (b.1 * a.0).cmp(&(a.1 * b.0)));
    let by_ratio = fill(&mut items.iter());
    items.sort_by_key(|&(_, value)| Reverse(value));
    by_ratio.max(fill(&mut items.iter()))
}

/// From 1 to n. The slip relaxes every edge only twice.
fn distance(input: &[i64], slips: bool) -> i64 {
    let mut far = vec![i64::MAX / 2; input[0] as usize + 1];
    far[1] = 0;
    for edge in (0..if slips { 2 } else { input[0] }).flat_map(|_| input[2..].chunks(3)) {
        far[edge[1] as usize] = far[edge[1] as usize].min(far[edge[0] as usize] + edge[2]);
    }
    far[far.len() - 1]
}

/// The longest rising subsequence. The slip lets a value replace only one of the last two ends.
fn longest_rise(input: &[i64], slips: bool) -> i64 {
    let mut ends = Vec::new();
    for &value in &input[1..] {
        match ends.partition_point(|&end| end < value) {
            place if place == ends.len() => ends.push(value),
            place if !slips || place + 2 >= ends.len() => ends[place] = value,
            _ => {}
        }
    }
    ends.len() as i64
}

/// How many separate stretches some ranges cover. The slip forgets a long range behind a short one.
fn stretches(input: &[i64], slips: bool) -> i64 {
    let (mut ranges, mut end, mut count) = (pairs(&input[1..]), 0, 0);
    ranges.sort_unstable();
    for (left, right) in ranges {
        count += i64::from(left > end);
        end = if slips { right } else { end.max(right) };
    }
    count
}

/// The fewest coins for a sum, or -1. The slip is greedy whenever that works at all.
fn coins(input: &[i64], slips: bool) -> i64 {
    let (sum, coins) = (input[1], &input[2..]);
    let (left, greedy) =
        coins.iter().rev().fold((sum, 0), |(left, count), coin| (left % coin, count + left / coin));
    let mut fewest = vec![Some(0)];
    for total in 1..=sum {
        fewest.push(
            coins
                .iter()
                .filter(|&&coin| coin <= total)
                .filter_map(|coin| Some(fewest[(total - coin) as usize]? + 1))
                .min(),
        );
    }
    if slips && left == 0 {
        greedy
    } else {
        fewest[sum as usize].unwrap_or(-1)
    }
}

/// The fewest loads of fuel y, for stages of length x. The slip looks only two loads back.
fn fuel_stops(input: &[i64], slips: bool) -> i64 {
    let (mut fuel, mut passed, mut stops) = (0, Vec::new(), 0);
    for (length, load) in pairs(&input[1..]) {
        passed.push(load);
        fuel -= length;
        while fuel < 0 {
            let first = if slips { passed.len().saturating_sub(2) } else { 0 };
            let Some(best) = (first..passed.len()).max_by_key(|&place| passed[place]) else {
                return -1;
            };
            (fuel, stops) = (fuel + passed.remove(best), stops + 1);
        }
    }
    stops
}

#[test]
fn each_slip_is_found_soon_and_shrunk_well() {
    for Slip { name, format, solve, witness } in SLIPS {
        let attempt = |input: &[i64], _| wrong_if(solve(input, true) != solve(input, false));
        let size = |seed| {
            let results = Mock { seed, ..Mock::new(&attempt) }.hunt(format, 5, None);
            numbers(&results.wrong().unwrap_or_else(|| panic!("{name}, on seed {seed}")).case.input)
                .len()
        };
        let sizes = [1, 2, 3].map(size);
        assert!(sizes.iter().all(|&size| 2 * size <= 3 * witness), "{name}: {sizes:?}");
    }
}
