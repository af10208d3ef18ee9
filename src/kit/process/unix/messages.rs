//! What the command and a supervisor say to each other. Each message is a list of fields, and each
//! field is its length and then its bytes.

use super::super::{Launch, Limits, Usage};
use std::ffi::OsString;
use std::io::{self, ErrorKind, Read};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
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
    /// With none, the child gets the supervisor's own stdin and stdout.
    pub stdin: Option<PathBuf>,
}

impl Request {
    pub fn encode(
        Launch { command, limits, folder, variables, is_measured }: Launch,
        stdin: Option<&Path>,
    ) -> Vec<u8> {
        let Limits { time, memory_bytes, stack_bytes } = limits;
        let numbers = pack([
            time.as_nanos() as u64,
            memory_bytes,
            stack_bytes.unwrap_or(0),
            is_measured.into(),
        ]);
        let [folder, stdin] =
            [folder, stdin].map(|path| path.map_or(&[][..], |path| path.as_os_str().as_bytes()));
        let variables = Vec::from_iter(variables.iter().map(|pair| pair.join("="))).join("\n");
        let fields = [&numbers[..], variables.as_bytes(), folder, stdin]
            .into_iter()
            .chain(command.iter().map(|word| word.as_bytes()));
        let mut message = Vec::new();
        encode(&Vec::from_iter(fields), &mut message);
        message
    }

    pub fn read(source: &mut impl Read) -> io::Result<Self> {
        let fields = decode(source)?;
        let [numbers, variables, folder, stdin, command @ ..] = &fields[..] else {
            return Err(ErrorKind::InvalidData.into());
        };
        let [time, memory_bytes, stack, is_measured] = unpack(numbers)?;
        let word = |field: &Vec<u8>| OsString::from_vec(field.clone());
        let [folder, stdin] =
            [folder, stdin].map(|field| (!field.is_empty()).then(|| word(field).into()));
        let limits = Limits {
            time: Duration::from_nanos(time),
            memory_bytes,
            stack_bytes: (stack > 0).then_some(stack),
        };
        Ok(Self {
            command: command.iter().map(word).collect(),
            limits,
            is_measured: is_measured == 1,
            variables: String::from_utf8_lossy(variables).into(),
            folder,
            stdin,
        })
    }
}

pub enum Reply {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
    Ended(Usage),
    /// Why the child could not be started.
    Failed(String),
}

impl Reply {
    pub fn append_to(&self, message: &mut Vec<u8>) {
        match self {
            Self::Stdout(text) => encode(&[b"stdout", text], message),
            Self::Stderr(text) => encode(&[b"stderr", text], message),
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
