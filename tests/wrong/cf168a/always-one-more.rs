//! Rounds up even when the percentage comes out whole.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (n, x, y) = (numbers[0], numbers[1], numbers[2]);
    println!("{}", (n * y / 100 + 1 - x).max(0));
}
