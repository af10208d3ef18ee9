//! The library's reader, writer and `Mod32`, each beside the plain way.

use crate::worst_cases::problems::dice::{Dice, Size};
use crate::worst_cases::{is_wanted, LIBRARY_CASES};
use criterion::Criterion;
use std::hint::black_box;
use std::io::{self, BufWriter, Write};
use wizards::{modular::Mod32, Input, Output};

const COUNT: usize = 300_000;
const PRIME: u64 = 998_244_353;
type Residue = Mod32<998_244_353>;

pub fn compare_all(criterion: &mut Criterion) {
    let mut dice = Dice::new(1, Size::FULL);
    let mut numbers = |most: i64| Vec::from_iter((0..COUNT).map(|_| dice.uniform(0..=most) as u64));
    let (long, short) = (numbers(10_i64.pow(18)), numbers(1_000_000));
    let [read_long, read_short, read_queries, write, multiply_add, product, tables @ ..] =
        LIBRARY_CASES;
    compare_tables(criterion, tables, &short);

    for (case, values) in [(read_long, &long), (read_short, &short)] {
        let text = in_lines(values, COUNT);
        let ours = || Input::new(text.as_bytes()).vec::<u64>(COUNT).unwrap();
        compare(criterion, case, ours, || parsed(&text).collect());
    }

    let text = in_lines(&short, 3);
    let ours = || {
        let mut input = Input::new(text.as_bytes());
        let queries = (0..COUNT / 3).map(|_| input.read::<(u64, u64, u64)>().unwrap());
        queries.map(|(a, b, c)| a + b + c).sum::<u64>()
    };
    compare(criterion, read_queries, ours, || parsed(&text).sum());

    let ours = || {
        let mut output = Output::new(io::sink());
        long.iter().for_each(|&value| output.line(value).unwrap());
    };
    let plain = || {
        let mut output = BufWriter::new(io::sink());
        long.iter().for_each(|value| writeln!(output, "{value}").unwrap());
    };
    compare(criterion, write, ours, plain);

    let reduced = Vec::from_iter(long.iter().map(|value| value % PRIME));
    let residues = Vec::from_iter(long.iter().map(|&value| Residue::new(value)));
    let ours = || residues.windows(2).fold(Residue::new(0), |sum, w| sum + w[0] * w[1]).value();
    let plain = || reduced.windows(2).fold(0, |sum, w| (sum + w[0] * w[1]) % PRIME);
    compare(criterion, multiply_add, ours, plain);
    let ours = || residues.iter().fold(Residue::new(1), |all, &one| all * one).value();
    compare(criterion, product, ours, || reduced.iter().fold(1, |all, one| all * one % PRIME));
}

/// Here the plain way is the loop over the library's other calls that each of these replaces.
fn compare_tables(
    criterion: &mut Criterion,
    [grid, matrix, indices, edges]: [&str; 4],
    values: &[u64],
) {
    const ROWS: usize = 500;
    const COLUMNS: usize = COUNT / ROWS;
    const MOST: usize = 1_000_001;
    fn looped<T>(text: &str, count: usize, read: impl Fn(&mut Input) -> T) -> Vec<T> {
        let mut input = Input::new(text.as_bytes());
        (0..count).map(|_| read(&mut input)).collect()
    }
    let row = |row: &[u64]| {
        String::from_iter(row.iter().map(|cell| ['.', '#'][*cell as usize % 2])) + "\n"
    };
    let text = String::from_iter(values.chunks(COLUMNS).map(row));
    let ours = || Input::new(text.as_bytes()).grid(ROWS, COLUMNS).unwrap();
    let word = |input: &mut Input| input.read::<String>().unwrap().chars().collect();
    compare(criterion, grid, ours, || looped(&text, ROWS, word));

    let text = in_lines(&Vec::from_iter(values.iter().map(|value| value + 1)), COLUMNS);
    let input = || Input::new(text.as_bytes());
    let ours = || input().matrix::<u32>(ROWS, COLUMNS).unwrap();
    compare(criterion, matrix, ours, || looped(&text, ROWS, |input| input.vec(COLUMNS).unwrap()));
    let index = |input: &mut Input| input.index(MOST).unwrap();
    compare(
        criterion,
        indices,
        || input().indices(COUNT, MOST).unwrap(),
        || looped(&text, COUNT, index),
    );
    let edge = |input: &mut Input| (input.index(MOST).unwrap(), input.index(MOST).unwrap());
    compare(
        criterion,
        edges,
        || input().edges(COUNT / 2, MOST).unwrap(),
        || looped(&text, COUNT / 2, edge),
    );
}

fn compare<T: PartialEq>(
    criterion: &mut Criterion,
    case: &str,
    ours: impl Fn() -> T,
    plain: impl Fn() -> T,
) {
    let name = format!("library/{case}/wizards");
    if is_wanted(&name) {
        assert!(ours() == plain(), "{name} is wrong");
        criterion.bench_function(&name, |bencher| bencher.iter(black_box(&ours)));
        let name = format!("library/{case}/plain");
        criterion.bench_function(&name, |bencher| bencher.iter(black_box(&plain)));
    }
}

fn in_lines(values: &[u64], per_line: usize) -> String {
    let line = |values: &[u64]| Vec::from_iter(values.iter().map(u64::to_string)).join(" ") + "\n";
    values.chunks(per_line).map(line).collect()
}

fn parsed(text: &str) -> impl Iterator<Item = u64> + '_ {
    text.split_ascii_whitespace().map(|token| token.parse().unwrap())
}
