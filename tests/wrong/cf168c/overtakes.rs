//! Lets a bus pass the one ahead.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<f64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (a, d) = (numbers[1], numbers[2]);
    let mut answer = String::new();
    for bus in numbers[3..].chunks(2) {
        let (t, v) = (bus[0], bus[1]);
        let alone = if v * v >= 2.0 * a * d { (2.0 * d / a).sqrt() } else { d / v + v / (2.0 * a) };
        answer += &format!("{:.6}\n", t + alone);
    }
    print!("{answer}");
}
