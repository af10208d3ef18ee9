//! What the command and a supervisor say to each other. Each message is a list of fields, and each
//! field is its length and then its bytes.

use super::super::wiring::{Course, Streams};
use super::super::{Launch, Limits, Recording, Usage};
use std::ffi::OsString;
use std::io::{self, ErrorKind, Read};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

fn encode(fields: &[&[u8]], message: &mut Vec<u8>) {
    message.extend((fields.len() as u32).to_ne_bytes());
    for field in fields {
        message.extend((field.len() as u32).to_ne_bytes());
        message.extend_from_slice(field);
    }
}

fn decode(source: &mut impl Read) -> io::Result<Vec<Vec<u8>>> {
    fn length(source: &mut impl Read) -> io::Result<usize> {
        let mut bytes = [0; 4];
        source.read_exact(&mut bytes).map(|()| u32::from_ne_bytes(bytes) as usize)
    }
    let field = |source: &mut _| {
        let mut field = vec![0; length(source)?];
        Read::read_exact(source, &mut field).map(|()| field)
    };
    (0..length(source)?).map(|_| field(source)).collect()
}

fn pack(numbers: [u64; 4]) -> Vec<u8> {
    numbers.map(u64::to_ne_bytes).concat()
}

fn unpack(field: &[u8]) -> io::Result<[u64; 4]> {
    let numbers =
        Vec::from_iter(field.as_chunks().0.iter().map(|&bytes| u64::from_ne_bytes(bytes)));
    numbers.try_into().or(Err(ErrorKind::InvalidData.into()))
}

pub struct Request {
    pub command: Vec<OsString>,
    pub limits: Limits,
    pub is_measured: bool,
    pub are_files_limited: bool,
    /// Each is `NAME=VALUE`, on a line of its own.
    pub variables: String,
    pub folder: Option<PathBuf>,
    pub ends: Ends,
}

/// `Streams`, as the supervisor gets them.
pub enum Ends {
    Captured(PathBuf),
    /// The child gets the supervisor's own stdin and stdout.
    Server,
    Partner(Box<Request>, Recording),
}

impl Request {
    /// A partner's request follows that of the program.
    pub fn encode(launch: Launch, streams: Streams) -> Vec<u8> {
        let Limits { time, memory_bytes, stack_bytes } = launch.limits;
        let flags = u64::from(launch.is_measured) | u64::from(launch.are_files_limited) << 1;
        let numbers = pack([time.as_nanos() as u64, memory_bytes, stack_bytes.unwrap_or(0), flags]);
        let variables =
            Vec::from_iter(launch.variables.iter().map(|pair| pair.join("="))).join("\n");
        let folder = launch.folder.map_or(&[][..], |path| path.as_os_str().as_bytes());
        let (kind, stdin): (&[u8], &[u8]) = match streams {
            Streams::Captured(path) => (b"captured", path.as_os_str().as_bytes()),
            Streams::Server => (b"server", b""),
            Streams::Partner(_, Recording::Off) => (b"partner", b""),
            Streams::Partner(_, Recording::On) => (b"recorded", b""),
        };
        let words = launch.command.iter().map(|word| word.as_bytes());
        let fields =
            [&numbers[..], variables.as_bytes(), folder, kind, stdin].into_iter().chain(words);
        let mut message = Vec::new();
        encode(&Vec::from_iter(fields), &mut message);
        if let Streams::Partner(partner, _) = streams {
            message.extend(Self::encode(partner, Streams::Server));
        }
        message
    }

    pub fn read(source: &mut impl Read) -> io::Result<Self> {
        let fields = decode(source)?;
        let [numbers, variables, folder, kind, stdin, command @ ..] = &fields[..] else {
            return Err(ErrorKind::InvalidData.into());
        };
        let [time, memory_bytes, stack, flags] = unpack(numbers)?;
        let word = |field: &Vec<u8>| OsString::from_vec(field.clone());
        Ok(Self {
            command: command.iter().map(word).collect(),
            limits: Limits {
                time: Duration::from_nanos(time),
                memory_bytes,
                stack_bytes: (stack > 0).then_some(stack),
            },
            is_measured: flags & 1 != 0,
            are_files_limited: flags & 2 != 0,
            variables: String::from_utf8_lossy(variables).into(),
            folder: (!folder.is_empty()).then(|| word(folder).into()),
            ends: match &kind[..] {
                b"captured" => Ends::Captured(word(stdin).into()),
                b"partner" => Ends::Partner(Box::new(Self::read(source)?), Recording::Off),
                b"recorded" => Ends::Partner(Box::new(Self::read(source)?), Recording::On),
                _ => Ends::Server,
            },
        })
    }
}

pub enum Reply {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
    Ended(Usage),
    /// It opens the replies about a conversation.
    /// Those about the partner follow, and then the others.
    Course(Course),
    /// Why the child could not be started.
    Failed(String),
}

impl Reply {
    pub fn append_to(&self, message: &mut Vec<u8>) {
        match self {
            Self::Stdout(text) => encode(&[b"stdout", text], message),
            Self::Stderr(text) => encode(&[b"stderr", text], message),
            Self::Course(course) => {
                let flags = [
                    course.has_partner_left,
                    course.was_partner_stopped,
                    course.were_both_waiting,
                    course.has_flooded,
                ];
                encode(&[b"course", &pack(flags.map(u64::from))], message)
            }
            Self::Failed(why) => encode(&[b"failed", why.as_bytes()], message),
            Self::Ended(Usage { status, time, processor_time, peak_bytes }) => {
                let [time, processor_time] =
                    [*time, processor_time.unwrap_or_default()].map(|time| time.as_nanos() as u64);
                encode(
                    &[
                        b"ended",
                        &pack([
                            status.into_raw() as u64,
                            time,
                            processor_time,
                            peak_bytes.unwrap_or(0),
                        ]),
                    ],
                    message,
                )
            }
        }
    }

    pub fn read(source: &mut impl Read) -> io::Result<Self> {
        let [kind, body]: [Vec<u8>; 2] =
            decode(source)?.try_into().or(Err(ErrorKind::InvalidData))?;
        Ok(match &kind[..] {
            b"stdout" => Self::Stdout(body),
            b"stderr" => Self::Stderr(body),
            b"course" => {
                let [has_partner_left, was_partner_stopped, were_both_waiting, has_flooded] =
                    unpack(&body)?.map(|flag| flag == 1);
                Self::Course(Course {
                    has_partner_left,
                    was_partner_stopped,
                    were_both_waiting,
                    has_flooded,
                })
            }
            b"failed" => Self::Failed(String::from_utf8_lossy(&body).into()),
            _ => {
                let [status, time, processor_time, peak_bytes] = unpack(&body)?;
                Self::Ended(Usage {
                    status: ExitStatus::from_raw(status as i32),
                    time: Duration::from_nanos(time),
                    processor_time: Some(Duration::from_nanos(processor_time)),
                    peak_bytes: Some(peak_bytes),
                })
            }
        })
    }
}
