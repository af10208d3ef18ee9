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
//! d/u + u/(2a). Reading and printing are most of the work. The time is O(n), and the memory is
//! constant.

use wizards::{Input, Output, Result};

const FORMAT: &str = "\
Codeforces 168C, Wizards and Trolleybuses
Input:  n a d: the buses (1 to 10^8), their acceleration and the distance (1 to 10^9).
        Then n lines t v: a departure time (0 to 10^9, never decreasing) and a top
        speed (1 to 10^9).
Output: each bus's arrival time on a line, with 6 decimals.";

const LIMIT: i32 = 1_000_000_000;

/// How many arrivals are printed together.
const BATCH: usize = 256;

struct Road {
    distance: f64,
    /// V, the speed of a bus that accelerates all the way.
    reachable_speed: f64,
    /// 1/(2a), the time that a start from rest loses for each unit of speed.
    loss_per_speed: f64,
    last_arrival: f64,
}

impl Road {
    fn new(acceleration: f64, distance: f64) -> Self {
        let reachable_speed = (2.0 * acceleration * distance).sqrt();
        Self { distance, reachable_speed, loss_per_speed: 0.5 / acceleration, last_arrival: 0.0 }
    }

    /// Sends the next bus down the road, and tells when it arrives.
    fn drive(&mut self, departure: f64, top_speed: f64) -> f64 {
        // Unlike `min` and `max`, these comparisons spend no time on NaN.
        let speed = if top_speed < self.reachable_speed { top_speed } else { self.reachable_speed };
        let alone = departure + (self.distance / speed + speed * self.loss_per_speed);
        self.last_arrival = if self.last_arrival > alone { self.last_arrival } else { alone };
        self.last_arrival
    }
}

pub(crate) fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let count = input.int_in("number of buses n", 1..=100_000_000)?;
    let acceleration = input.int_in("acceleration a", 1..=LIMIT)?;
    let distance = input.int_in("distance d", 1..=LIMIT)?;
    let mut road = Road::new(acceleration.into(), distance.into());
    let (mut arrivals, mut departure) = ([0.0; BATCH], 0);
    for done in (0..count).step_by(BATCH) {
        let mut driven = 0;
        let reading = arrivals[..BATCH.min(count - done)].iter_mut().try_for_each(|arrival| {
            departure =
                input.int_in("departure time t, not before the previous one", departure..=LIMIT)?;
            let top_speed = input.int_in("top speed v", 1..=LIMIT)?;
            *arrival = road.drive(departure.into(), top_speed.into());
            driven += 1;
            Result::Ok(())
        });
        // The buses before a fault in the input still get their answers.
        output.fixed_lines(&arrivals[..driven], 6)?;
        reading?;
    }
    Ok(())
}

fn main() {
    wizards::run("cf168c", FORMAT, solve)
}
