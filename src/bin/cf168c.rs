//! Codeforces 168C, Wizards and Trolleybuses: <https://codeforces.com/problemset/problem/168/C>
//!
//! Trolleybuses drive a distance d. Each leaves at its time t from rest, accelerates at up to a,
//! has its top speed v, can brake at once, and cannot overtake. When does each arrive?
//!
//! **Editorial** (`src/kit/problems/cf168c/editorial.rs`). Alone on the road, a bus accelerates
//! for as long as it may. Doing so all the way would end at the speed V = sqrt(2ad). So a bus with
//! v >= V needs sqrt(2d/a), and any other needs v/a to reach v, and then covers the rest at v.
//! A bus that catches up with the one ahead arrives with it, hence a running maximum.
//!
//! **Example.** Take a = 10 and d = 10000. The bus (t, v) = (0, 10) accelerates for 1 s over 5 m,
//! and arrives at 1000.5. Alone, the bus (5, 11) would arrive at 914.6, so it arrives at 1000.5.
//!
//! **This solver** needs no cases. Let u = min(v, V) be the speed at arrival. Reaching u takes
//! u/a at an average speed of u/2, which loses u/(2a) against a flying start. So the trip takes
//! d/u + u/(2a). Without a branch the buses go through in vector batches, as do the reading and
//! the printing, which are most of the work. The time is O(n), and the memory is constant.

use wizards::input::pairs::{self, Column, BATCH};
use wizards::output::decimals;
use wizards::simd::Simd;
use wizards::{Input, Output, Result};

const FORMAT: &str = "\
Codeforces 168C, Wizards and Trolleybuses
Input:  n a d: the buses (1 to 10^8), their acceleration and the distance (1 to 10^9).
        Then n lines t v: a departure time (0 to 10^9, never decreasing) and a top
        speed (1 to 10^9).
Output: each bus's arrival time on a line, with 6 decimals.";

const LIMIT: u64 = 1_000_000_000;

struct Road {
    acceleration: f64,
    distance: f64,
    last_arrival: f64,
}

impl Road {
    /// Sends the next buses down the road, and fills in when they arrive.
    #[inline(always)]
    fn drive(&mut self, departures: &[u64], top_speeds: &[u64], arrivals: &mut [f64]) {
        let reachable_speed = (2.0 * self.acceleration * self.distance).sqrt();
        let loss_per_speed = 0.5 / self.acceleration;
        for ((arrival, &departure), &top) in arrivals.iter_mut().zip(departures).zip(top_speeds) {
            let speed = real(top).min(reachable_speed);
            *arrival = real(departure) + (self.distance / speed + speed * loss_per_speed);
        }
        let mut last = self.last_arrival;
        for arrival in arrivals {
            last = if last > *arrival { last } else { *arrival };
            *arrival = last;
        }
        self.last_arrival = last;
    }
}

/// Values up to `LIMIT` fit in 32 bits, which vector units can convert.
#[inline(always)]
fn real(value: u64) -> f64 {
    f64::from(value as i32)
}

pub(crate) fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let buses = input.int_in("number of buses n", 1..=100_000_000)?;
    let acceleration = real(input.int_in("acceleration a", 1..=LIMIT)?);
    let distance = real(input.int_in("distance d", 1..=LIMIT)?);
    let columns = [
        Column::new("departure time t, not before the previous one", 0..=LIMIT).never_decreasing(),
        Column::new("top speed v", 1..=LIMIT),
    ];
    let mut road = Road { acceleration, distance, last_arrival: 0.0 };
    let mut arrivals = [0.0; BATCH];
    pairs::for_each_batch(input, buses, columns, |departures, top_speeds| {
        let arrivals = &mut arrivals[..departures.len()];
        Simd::best().run(
            #[inline(always)]
            |simd| {
                road.drive(departures, top_speeds, arrivals);
                decimals::six_decimal_lines(output, simd, arrivals)
            },
        )
    })
}

fn main() {
    wizards::run("cf168c", FORMAT, solve)
}
