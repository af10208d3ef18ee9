//! Has room for 1,000 characters of a line.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut open = false;
    for line in text.lines() {
        let line = &line[..line.len().min(1000)];
        if line.trim_start().starts_with('#') {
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
