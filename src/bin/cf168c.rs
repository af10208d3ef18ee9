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
//! d/u + u/(2a), with no branch, so a batch of buses goes through in vectors. Reading and
//! printing are most of the work. The time is O(n), and the memory is constant.

use wizards::{Input, Output, Result};

const FORMAT: &str = "\
Codeforces 168C, Wizards and Trolleybuses
Input:  n a d: the buses (1 to 10^8), their acceleration and the distance (1 to 10^9).
        Then n lines t v: a departure time (0 to 10^9, never decreasing) and a top
        speed (1 to 10^9).
Output: each bus's arrival time on a line, with 6 decimals.";

const LIMIT: i32 = 1_000_000_000;

/// How many buses are read before they are driven.
const BATCH: usize = 256;

#[derive(Clone, Copy)]
struct Bus {
    departure: i32,
    top_speed: i32,
}

struct Road {
    acceleration: f64,
    distance: f64,
    last_arrival: f64,
}

impl Road {
    /// Sends the next buses down the road, and tells when they arrive.
    fn drive(&mut self, buses: &[Bus]) -> Vec<f64> {
        let reachable_speed = (2.0 * self.acceleration * self.distance).sqrt();
        let loss_per_speed = 0.5 / self.acceleration;
        let arrival_alone = |bus: &Bus| {
            let speed = f64::from(bus.top_speed).min(reachable_speed);
            f64::from(bus.departure) + (self.distance / speed + speed * loss_per_speed)
        };
        let mut arrivals: Vec<f64> = buses.iter().map(arrival_alone).collect();
        for arrival in &mut arrivals {
            // Unlike `max`, this spends no time on NaN, which the next bus would wait for.
            *arrival = if self.last_arrival > *arrival { self.last_arrival } else { *arrival };
            self.last_arrival = *arrival;
        }
        arrivals
    }
}

/// Replaces `buses` with the next `count`, or with those before a fault in the input.
fn read_next(input: &mut Input, count: usize, buses: &mut Vec<Bus>) -> Result<()> {
    let mut departure = buses.last().map_or(0, |bus| bus.departure);
    buses.clear();
    for _ in 0..count {
        departure =
            input.int_in("departure time t, not before the previous one", departure..=LIMIT)?;
        buses.push(Bus { departure, top_speed: input.int_in("top speed v", 1..=LIMIT)? });
    }
    Ok(())
}

pub(crate) fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let count = input.int_in("number of buses n", 1..=100_000_000)?;
    let acceleration = input.int_in("acceleration a", 1..=LIMIT)?.into();
    let distance = input.int_in("distance d", 1..=LIMIT)?.into();
    let mut road = Road { acceleration, distance, last_arrival: 0.0 };
    let mut buses = Vec::new();
    for done in (0..count).step_by(BATCH) {
        let reading = read_next(input, BATCH.min(count - done), &mut buses);
        output.fixed_lines(&road.drive(&buses), 6)?;
        reading?;
    }
    Ok(())
}

fn main() {
    wizards::run("cf168c", FORMAT, solve)
}
