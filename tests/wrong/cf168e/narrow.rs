//! Reads into 32 bits, and so panics.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    for game in numbers[1..].chunks(2) {
        let first = wins(game[0].max(game[1]), game[0].min(game[1]));
        println!("{}", if first { "First" } else { "Second" });
    }
}

fn wins(a: i32, b: i32) -> bool {
    b > 0 && (!wins(b, a % b) || i64::from(a / b) % (i64::from(b) + 1) % 2 == 0)
}
