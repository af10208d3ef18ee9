//! Prints nothing for a run that has only spaces.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut open = false;
    for line in text.lines() {
        if line.trim_start().starts_with('#') {
            println!("{}{line}", if open { "\n" } else { "" });
            open = false;
        } else {
            print!("{}", line.replace(' ', ""));
            open |= !line.trim().is_empty();
        }
    }
    if open {
        println!();
    }
}
