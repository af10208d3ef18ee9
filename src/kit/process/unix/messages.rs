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
    Partner(PathBuf, Box<Request>, Recording),
}

impl Request {
    /// A partner's request follows that of the program.
    pub fn encode(launch: Launch, streams: Streams) -> Vec<u8> {
        let Limits { time, memory_bytes, stack_bytes } = launch.limits;
        let numbers = pack([
            time.as_nanos() as u64,
            memory_bytes,
            stack_bytes.unwrap_or(0),
            launch.is_measured.into(),
        ]);
        let variables =
            Vec::from_iter(launch.variables.iter().map(|pair| pair.join("="))).join("\n");
        let folder = launch.folder.map_or(&[][..], |path| path.as_os_str().as_bytes());
        let (kind, files): (&[u8], &[u8]) = match streams {
            Streams::Captured(path) => (b"captured", path.as_os_str().as_bytes()),
            Streams::Server => (b"server", b""),
            Streams::Partner(path, _, Recording::Off) => (b"partner", path.as_os_str().as_bytes()),
            Streams::Partner(path, _, Recording::On) => (b"recorded", path.as_os_str().as_bytes()),
        };
        let words = launch.command.iter().map(|word| word.as_bytes());
        let fields =
            [&numbers[..], variables.as_bytes(), folder, kind, files].into_iter().chain(words);
        let mut message = Vec::new();
        encode(&Vec::from_iter(fields), &mut message);
        if let Streams::Partner(_, partner, _) = streams {
            message.extend(Self::encode(partner, Streams::Server));
        }
        message
    }

    pub fn read(source: &mut impl Read) -> io::Result<Self> {
        let fields = decode(source)?;
        let [numbers, variables, folder, kind, files, command @ ..] = &fields[..] else {
            return Err(ErrorKind::InvalidData.into());
        };
        let [time, memory_bytes, stack, is_measured] = unpack(numbers)?;
        let word = |field: &Vec<u8>| OsString::from_vec(field.clone());
        Ok(Self {
            command: command.iter().map(word).collect(),
            limits: Limits {
                time: Duration::from_nanos(time),
                memory_bytes,
                stack_bytes: (stack > 0).then_some(stack),
            },
            is_measured: is_measured == 1,
            variables: String::from_utf8_lossy(variables).into(),
            folder: (!folder.is_empty()).then(|| word(folder).into()),
            ends: match &kind[..] {
                b"captured" => Ends::Captured(word(files).into()),
                b"partner" => {
                    Ends::Partner(word(files).into(), Box::new(Self::read(source)?), Recording::Off)
                }
                b"recorded" => {
                    Ends::Partner(word(files).into(), Box::new(Self::read(source)?), Recording::On)
                }
                _ => Ends::Server,
            },
        })
    }
}

pub enum Reply {
    Ended(Usage),
    /// How a conversation went, and its transcript. The partner's ending follows, and then the program's.
    Course(Course, Vec<u8>),
    /// Why the child could not be started.
    Failed(String),
}

impl Reply {
    pub fn append_to(&self, message: &mut Vec<u8>) {
        match self {
            Self::Course(course, transcript) => {
                let flags = [
                    course.has_partner_left,
                    course.was_partner_stopped,
                    course.were_both_waiting,
                    course.has_flooded,
                ];
                encode(&[b"course", &pack(flags.map(u64::from)), transcript], message)
            }
            Self::Failed(why) => encode(&[b"failed", why.as_bytes()], message),
            Self::Ended(Usage { status, time, processor_time, peak_bytes }) => {
                let [time, processor_time] =
                    [*time, processor_time.unwrap_or_default()].map(|time| time.as_nanos() as u64);
                let (status, peak_bytes) = (status.into_raw() as u64, peak_bytes.unwrap_or(0));
                encode(&[b"ended", &pack([status, time, processor_time, peak_bytes])], message)
            }
        }
    }

    pub fn read(source: &mut impl Read) -> io::Result<Self> {
        let fields = decode(source)?;
        let [kind, body, rest @ ..] = &fields[..] else {
            return Err(ErrorKind::InvalidData.into());
        };
        Ok(match &kind[..] {
            b"course" => {
                let [has_partner_left, was_partner_stopped, were_both_waiting, has_flooded] =
                    unpack(body)?.map(|flag| flag == 1);
                Self::Course(
                    Course {
                        has_partner_left,
                        was_partner_stopped,
                        were_both_waiting,
                        has_flooded,
                    },
                    rest.concat(),
                )
            }
            b"failed" => Self::Failed(String::from_utf8_lossy(body).into()),
            _ => {
                let [status, time, processor_time, peak_bytes] = unpack(body)?;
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
