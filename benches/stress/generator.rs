//! Prints a short list for the seed that is its argument.

fn main() {
    let seed: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
    let values = Vec::from_iter((0..=seed % 8).map(|place| (seed * place + 1).to_string()));
    println!("{}\n{}", values.len(), values.join(" "));
}
