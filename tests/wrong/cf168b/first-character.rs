//! Misses a `#` that comes after spaces.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut open = false;
    for line in text.lines() {
        if line.starts_with('#') {
            println!("{}{line}", if open { "\n" } else { "" });
            open = false;
        } else {
            print!("{}", line.replace(' ', ""));
            open = true;
        }
    }
    if open {
        println!();
    }
}
