//! A binary search, with a bug: a "yes" means that the middle itself may still be the number.

fn main() {
    wizards::contest(|input, output| {
        let (mut low, mut high): (u32, u32) = (1, input.read()?);
        while low < high {
            let middle = (low + high) / 2;
            output.line(('?', middle))?;
            output.flush()?;
            if input.word()? == b"yes" {
                high = middle - 1;
            } else {
                low = middle + 1;
            }
        }
        output.line(('!', low))
    })
}
