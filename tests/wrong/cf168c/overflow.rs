//! Squares the speed in 32 bits.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<f64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (a, d, mut latest) = (numbers[1], numbers[2], 0.0_f64);
    let mut answer = String::new();
    for bus in numbers[3..].chunks(2) {
        let (t, v) = (bus[0], bus[1]);
        let alone = if f64::from((v as i32).wrapping_mul(v as i32)) >= 2.0 * a * d {
            (2.0 * d / a).sqrt()
        } else {
            d / v + v / (2.0 * a)
        };
        latest = latest.max(t + alone);
        answer += &format!("{latest:.6}\n");
    }
    print!("{answer}");
}
