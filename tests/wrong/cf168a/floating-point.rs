//! Rounds up in floating point.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<f64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (n, x, y) = (numbers[0], numbers[1], numbers[2]);
    println!("{}", ((n * (y / 100.0)).ceil() - x).max(0.0) as i64);
}
