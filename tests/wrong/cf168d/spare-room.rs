//! Wants room left over when every tour must be won.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (n, l, k) = (numbers[0] as usize, numbers[1] as usize, numbers[2]);
    // The chance of each number of wins and amount of room.
    let mut states = std::collections::BTreeMap::from([((0, k), 1.0)]);
    for (&p, &a) in numbers[3..3 + n].iter().zip(&numbers[3 + n..]) {
        let p = p as f64 / 100.0;
        for ((wins, room), chance) in std::mem::take(&mut states) {
            if chance > 1e-12 {
                *states.entry((wins, room)).or_insert(0.0) += chance * (1.0 - p);
                *states.entry((l.min(wins + 1), (room + a).min(200))).or_insert(0.0) += chance * p;
            }
        }
    }
    let good =
        states.into_iter().filter(|&((wins, room), _)| wins >= l && room >= i64::from(l == n));
    println!("{:.9}", good.map(|(_, chance)| chance).sum::<f64>());
}
