fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let values = text.split_whitespace().skip(1).map(|word| word.parse::<u64>().unwrap());
    println!("{}", values.sum::<u64>());
}
