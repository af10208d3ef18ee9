//! The editorial's method for 168C: two cases for each bus, and a running maximum.

/// When each bus (t, v) arrives, with acceleration a over the distance d.
pub fn arrivals(a: f64, d: f64, buses: impl Iterator<Item = (f64, f64)>) -> Vec<f64> {
    // V, the speed of a bus that accelerates all the way.
    let final_speed = (2.0 * a * d).sqrt();
    let mut latest = 0.0_f64;
    let mut arrivals = Vec::new();
    for (t, v) in buses {
        let alone = if v >= final_speed {
            // It never reaches its top speed, so d = a * time^2 / 2.
            (2.0 * d / a).sqrt()
        } else {
            // It reaches v after v / a, having gone v^2 / (2a), and then cruises.
            v / a + (d - v * v / (2.0 * a)) / v
        };
        // It cannot arrive before the bus ahead.
        latest = latest.max(t + alone);
        arrivals.push(latest);
    }
    arrivals
}
