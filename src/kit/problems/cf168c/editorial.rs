//! Codeforces 168C by the editorial's method: two cases for each bus, and a running maximum.
//!
//! Buses drive a distance d, and accelerate at up to a. Each leaves at its time t, has its top
//! speed v, and cannot overtake. When does each arrive?

use std::io::Read;

pub struct Road {
    pub a: f64,
    pub d: f64,
    /// Each bus's t and v.
    pub buses: Vec<(f64, f64)>,
}

impl Road {
    /// The speed of a bus that accelerates all the way.
    pub fn final_speed(&self) -> f64 {
        (2.0 * self.a * self.d).sqrt()
    }

    /// How long a bus with the top speed v takes, if it is alone.
    pub fn time_alone(&self, v: f64) -> f64 {
        let (a, d) = (self.a, self.d);
        if v >= self.final_speed() {
            // It accelerates all the way, so d = a * time^2 / 2.
            (2.0 * d / a).sqrt()
        } else {
            // It reaches v after v / a, having gone v^2 / (2a), and then cruises.
            v / a + (d - v * v / (2.0 * a)) / v
        }
    }

    pub fn arrivals(&self) -> Vec<f64> {
        let mut latest = 0.0_f64;
        let mut arrivals = Vec::new();
        for &(t, v) in &self.buses {
            // It cannot arrive before the bus ahead.
            latest = latest.max(t + self.time_alone(v));
            arrivals.push(latest);
        }
        arrivals
    }
}

pub fn read(input: &str) -> Road {
    let numbers: Vec<f64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let buses = numbers[3..].chunks(2).map(|bus| (bus[0], bus[1])).collect();
    Road { a: numbers[1], d: numbers[2], buses }
}

pub fn solve(input: &str) -> String {
    let mut answer = String::new();
    for arrival in read(input).arrivals() {
        answer += &format!("{:.6}\n", arrival);
    }
    answer
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).expect("the input is text");
    print!("{}", solve(&input));
}
