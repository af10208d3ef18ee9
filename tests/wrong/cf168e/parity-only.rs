//! Uses the quotient's parity for an even b too.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<u64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    for game in numbers[1..].chunks(2) {
        let first = wins(game[0].max(game[1]), game[0].min(game[1]));
        println!("{}", if first { "First" } else { "Second" });
    }
}

fn wins(a: u64, b: u64) -> bool {
    b > 0 && (!wins(b, a % b) || a / b % 2 == 0)
}
