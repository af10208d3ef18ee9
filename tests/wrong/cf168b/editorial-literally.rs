//! The published editorial, word for word: only a line's first character is tested, and the flag
//! is the wrong way round.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut flag = false;
    for line in text.lines() {
        if line.starts_with('#') {
            println!("{}{line}", if flag { "" } else { "\n" });
            flag = false;
        } else {
            print!("{}", line.replace(' ', ""));
            flag = true;
        }
    }
    if !flag {
        println!();
    }
}
