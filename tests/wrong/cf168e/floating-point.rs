//! Divides in floating point.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<u64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    for game in numbers[1..].chunks(2) {
        let first = wins(game[0].max(game[1]), game[0].min(game[1]));
        println!("{}", if first { "First" } else { "Second" });
    }
}

fn wins(a: u64, b: u64) -> bool {
    b > 0 && (!wins(b, a % b) || (a as f64 / b as f64) as u64 % (b + 1) % 2 == 0)
}
