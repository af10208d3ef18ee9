//! An attempt that misbehaves as its arguments say. Most modes end by printing the second one.

use std::io::Write;
use std::process::Command;
use std::time::Duration;

fn sleep() {
    std::thread::sleep(Duration::from_secs(60));
}

fn work(milliseconds: u64) {
    let figures = || std::fs::read_to_string("/proc/thread-self/schedstat").unwrap();
    while figures().split(' ').next().unwrap().parse::<u64>().unwrap() < milliseconds * 1_000_000 {}
}

fn copy_of_self(mode: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg(mode);
    command
}

/// Runs share nothing in their own folders, so they remember in the test's.
fn in_the_sandbox(name: &str) -> std::path::PathBuf {
    std::path::Path::new(&std::env::var_os("SANDBOX").unwrap()).join(name)
}

fn is_first(name: &str) -> bool {
    std::fs::create_dir(in_the_sandbox(name)).is_ok()
}

fn recurse(depth: u32) -> u8 {
    let frame = std::hint::black_box([1; 1000]);
    if depth == 0 {
        return 0;
    }
    recurse(depth - 1) ^ std::hint::black_box(&frame)[0]
}

fn main() {
    let mode = std::env::args().nth(1).unwrap();
    let text = std::env::args().nth(2).unwrap_or_default();
    match mode.as_str() {
        "print" => {}
        "echo" => drop(std::io::copy(&mut std::io::stdin(), &mut std::io::stdout())),
        "sleep" => sleep(),
        "sleep-once" if is_first("slept") => sleep(),
        "sleep-once" => {}
        "wrong-thrice-and-sleep" => {
            if ["once", "twice", "thrice"].iter().all(|name| !is_first(name)) {
                std::fs::write(in_the_sandbox("child"), format!("{}\n", std::process::id()))
                    .unwrap();
                sleep()
            }
        }
        // It counts its runs in a folder for each, and fails on the one that the third argument names.
        "wrong-on-run" | "sleep-on-run" => {
            std::io::read_to_string(std::io::stdin()).unwrap();
            let run = (1..).find(|run| is_first(&format!("run-{run}"))).unwrap();
            match (std::env::args().nth(3) == Some(run.to_string()), &*mode) {
                (true, "wrong-on-run") => print!("wrong"),
                (true, _) => sleep(),
                (false, _) => {}
            }
        }
        // It copies its input, which it takes from a file if there is one. It fails unless its
        // folders are empty, and then it litters them.
        "litterer" => {
            let mut input = std::io::read_to_string(std::io::stdin()).unwrap();
            input = std::fs::read_to_string("input.txt").unwrap_or(input);
            assert_eq!(std::fs::read_dir(".").unwrap().count(), 0);
            std::fs::create_dir("tests").unwrap();
            let temporary = std::env::temp_dir().join("note").display().to_string();
            for file in ["input.txt", "tests/1.in", "tests/1.out", "../up", &temporary] {
                std::fs::File::create_new(file).unwrap().write_all(b"lost").unwrap();
            }
            return print!("{}", if input.trim() == text { "wrong" } else { &input });
        }
        // Each of these has the processor for about 0.3 s, however long that takes.
        "work" => work(300),
        "work-in-turns" => (0..30).for_each(|_| std::thread::spawn(|| work(10)).join().unwrap()),
        "work-in-step" => {
            let turn = std::sync::Mutex::new(());
            std::thread::scope(|scope| {
                for _ in 0..10 {
                    scope.spawn(|| turn.lock().map(|_turn| work(30)).unwrap());
                }
            })
        }
        "shout" => (0..1500).for_each(|_| std::io::stderr().write_all(&[b'1'; 1 << 16]).unwrap()),
        "doze" => (0..1000).for_each(|_| {
            eprintln!("z");
            std::thread::sleep(Duration::from_millis(10))
        }),
        "shout-and-doze" => (0..250).for_each(|_| {
            std::io::stderr().write_all(&[b'1'; 40 << 10]).unwrap();
            std::thread::sleep(Duration::from_millis(8))
        }),
        "spin" => loop {},
        "length" => return print!("{}", std::io::read_to_string(std::io::stdin()).unwrap().len()),
        "variable" => return print!("{}", std::env::var(text).unwrap_or("unset".to_owned())),
        "open-stdin" => drop(std::fs::read("/dev/stdin").unwrap()),
        "map-stdin" => {
            #[cfg(unix)]
            extern "C" {
                fn mmap(
                    at: usize,
                    bytes: usize,
                    may: i32,
                    how: i32,
                    file: i32,
                    from: i64,
                ) -> *const u8;
            }
            #[cfg(unix)]
            assert_ne!(unsafe { *mmap(0, 1, 1, 2, 0, 0) }, 0);
        }
        "show-file" => {
            return print!("{}", std::fs::read_to_string(text.rsplit('=').next().unwrap()).unwrap())
        }
        "lose-a-thread" => eprint!(
            "{0}Exception in thread {1}\n{0}",
            "debug\n".repeat(9999),
            std::env::args().nth(3).unwrap()
        ),
        "end-supervisor-once" if is_first("ended") => {
            #[cfg(unix)]
            Command::new("sh")
                .args(["-c", "kill $0", &std::os::unix::process::parent_id().to_string()])
                .status()
                .unwrap();
            sleep()
        }
        "end-supervisor-once" => {}
        "core-limit" => {
            let limits = std::fs::read_to_string("/proc/self/limits").unwrap();
            let line = limits.lines().find(|line| line.contains("core")).unwrap();
            return print!("{}", line.split_whitespace().nth(4).unwrap());
        }
        // It stands for the compiler that is named next, and notes each build with its language. Just
        // before a build, it moves any `next` file over the source.
        "compiler" => {
            let arguments = Vec::from_iter(std::env::args().skip(3));
            if arguments.iter().any(|word| word.contains("built")) {
                let language = ["LANGUAGE", "LC_ALL", "LC_MESSAGES"]
                    .map(|name| std::env::var(name).unwrap_or_default());
                let log = std::fs::File::options().create(true).append(true).open("builds");
                writeln!(log.unwrap(), "{}", language.concat()).unwrap();
                let _ = std::fs::rename("next", "a.rs");
            }
            std::process::exit(Command::new(text).args(arguments).status().unwrap().code().unwrap())
        }
        "nap" => return std::thread::sleep(Duration::from_secs(5)),
        "crash" => {
            (1..=100_000).for_each(|line| eprintln!("line {line}"));
            std::process::exit(3)
        }
        "flood" => while std::io::stdout().write_all(&[b'1'; 1 << 16]).is_ok() {},
        "flood-stderr" => while std::io::stderr().write_all(&[b'1'; 1 << 16]).is_ok() {},
        "chatter" => eprint!("{}", "debug\n".repeat(500_000)),
        "hoard" => {
            let _hoard = std::hint::black_box(vec![1_u8; 400 << 20]);
            sleep()
        }
        "child-hoards" => drop(copy_of_self("hoard").status()),
        "use-50-mb" => drop(std::hint::black_box(vec![1_u8; 50 << 20])),
        "reserve" => drop(std::hint::black_box(Vec::<u8>::with_capacity(1 << 30))),
        "recurse" => assert_eq!(recurse(20_000), 0),
        #[cfg(unix)]
        "escape" => {
            use std::os::unix::process::CommandExt;
            drop(copy_of_self("nap").process_group(0).spawn())
        }
        "leave-child" | "leave-child-and-sleep" => {
            let child = copy_of_self("sleep").spawn().unwrap();
            std::fs::write(in_the_sandbox("child"), format!("{}\n", child.id())).unwrap();
            if mode != "leave-child" {
                sleep()
            }
        }
        // It passes what it is given to the program that the third argument names.
        "slow-from-bytes" | "slow-and-wrong-on-7" => {
            let input = std::io::read_to_string(std::io::stdin()).unwrap();
            if input.len() >= text.parse().unwrap() {
                sleep()
            } else if mode == "slow-and-wrong-on-7" && input.contains(" 7\n") {
                return;
            }
            let mut solver = Command::new(std::env::args().nth(3).unwrap());
            let mut solver = solver.stdin(std::process::Stdio::piped()).spawn().unwrap();
            solver.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
            return drop(solver.wait());
        }
        _ => panic!("no such mode"),
    }
    print!("{text}");
}
