//! Runs a program and its partner, each with its stdout joined to the other's stdin.
//!
//! Neither meets the end of its input until the other has been reaped, so the order in which they
//! end is known. The program's clock stands still while it waits for a partner that is busy.

use super::super::streams::Stream;
use super::super::wiring::Course;
use super::super::{check_interruption, Recording, Usage, MOST_OUTPUT};
use super::calls::ready;
use super::child::{Activity, Child};
use super::messages::{Reply, Request};
use super::pipes::{Channel, Transcript};
use super::supervisor::{Supervisor, LOOK_PERIOD};
use std::io::{self, Read};
use std::os::fd::AsRawFd;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const PROGRAM: usize = 0;
const PARTNER: usize = 1;
/// How long a partner may go on once the program has ended.
const LAST_WORDS: Duration = Duration::from_secs(5);
/// How long a side that is about to end is waited for.
const GRACE: Duration = Duration::from_secs(1);

struct Side {
    child: Child,
    /// It carries this side's stdout.
    channel: Channel,
    /// How many bytes of its stdout were dropped, as the other side had ended.
    dropped: usize,
    is_heard_out: bool,
}

struct Talk {
    sides: [Side; 2],
    course: Course,
    /// The time that counts against the program, before and after its waits for a core.
    clock: Duration,
    charge: Duration,
    last_look: Instant,
    program_ended: Option<Instant>,
}

impl Supervisor<'_> {
    pub(super) fn converse(
        &mut self,
        requests: [&Request; 2],
        folder: &Path,
        recording: Recording,
    ) -> io::Result<Usage> {
        let transcript = Arc::<Mutex<Transcript>>::default();
        let mut talk = Talk::start(requests, folder, recording, &transcript)?;
        let mut is_wanted = true;
        while !talk.is_over()? {
            is_wanted &= talk.listen(self) && check_interruption().is_ok();
            talk.look();
            if !is_wanted {
                talk.sides.iter().for_each(|side| side.child.kill());
            }
        }
        let has_more = |side: &Side| side.channel.is_still_recording();
        let ended = Instant::now();
        while is_wanted && talk.sides.iter().any(has_more) && ended.elapsed() < GRACE {
            is_wanted = talk.listen(self);
        }

        let [program, partner] = talk.sides;
        let (own, partners) =
            program.child.usage().zip(partner.child.usage()).ok_or(io::ErrorKind::InvalidData)?;
        let transcript =
            transcript.lock().map(|transcript| transcript.text.clone()).unwrap_or_default();
        self.say(Reply::Course(talk.course, transcript));
        self.say(Reply::Ended(partners));
        let busy = own.processor_time.unwrap_or_default().min(own.time);
        Ok(Usage { time: talk.charge.max(busy), ..own })
    }
}

impl Talk {
    fn start(
        requests: [&Request; 2],
        folder: &Path,
        recording: Recording,
        transcript: &Arc<Mutex<Transcript>>,
    ) -> io::Result<Self> {
        let channels = [
            Channel::new(PROGRAM, recording, transcript)?,
            Channel::new(PARTNER, recording, transcript)?,
        ];
        let start = |side: usize| {
            let stdin = channels[1 - side].exit.try_clone()?;
            let stdout =
                channels[side].entrance.as_ref().ok_or(io::ErrorKind::InvalidData)?.try_clone()?;
            let stderr = [Stream::Stderr, Stream::PartnerStderr][side].create_in(folder)?;
            Child::start(requests[side], [stdin.into(), stdout.into(), stderr.into()])
        };
        let blamed = |error| {
            io::Error::other(format!(
                "its interactor {}: {error}",
                requests[PARTNER].command[0].display()
            ))
        };
        let (partner, program) = (start(PARTNER).map_err(blamed)?, start(PROGRAM)?);
        let side = |child, channel| Side { child, channel, dropped: 0, is_heard_out: false };
        let [own, partners] = channels;
        let sides = [side(program, own), side(partner, partners)];
        Ok(Self {
            sides,
            course: Course::default(),
            clock: Duration::ZERO,
            charge: Duration::ZERO,
            last_look: Instant::now(),
            program_ended: None,
        })
    }

    /// Reaps the sides that have ended, lets the other know, and tells whether both have.
    fn is_over(&mut self) -> io::Result<bool> {
        let [program, partner] = &mut self.sides;
        let (has_program_ended, has_partner_ended) =
            (program.child.has_ended()?, partner.child.has_ended()?);
        let ended_badly =
            |side: &Side| side.child.usage().is_some_and(|usage| !usage.status.success());
        if has_partner_ended && partner.channel.entrance.is_some() {
            self.course.has_partner_left = program.channel.entrance.is_some();
            if ended_badly(partner) {
                program.child.kill();
            }
            partner.channel.entrance = None;
        }
        if has_program_ended && program.channel.entrance.is_some() {
            let since = self.program_ended.get_or_insert_with(Instant::now).elapsed();
            // A program may crash on the reply with which its partner rejects it. So the partner
            // gets the time to end by itself, until it asks for more.
            let may_be_leaving = !has_partner_ended
                && ended_badly(program)
                && may_end_by_itself(&partner.child, &program.channel, since);
            if !may_be_leaving || since > GRACE {
                program.channel.entrance = None;
            }
        }
        Ok(has_program_ended && has_partner_ended)
    }

    /// Waits a moment, and drops what has come for a side that has ended. Tells
    /// whether the command is still there.
    fn listen(&mut self, supervisor: &mut Supervisor) -> bool {
        let has_ended = self.sides.each_ref().map(|side| side.child.usage().is_some());
        let unread = |side: usize| {
            let Side { channel, is_heard_out, .. } = &self.sides[side];
            (has_ended[1 - side] && !is_heard_out).then(|| channel.exit.as_raw_fd())
        };
        let watched = [unread(PROGRAM), unread(PARTNER)];
        let wait =
            if self.program_ended.is_some() { Duration::from_millis(1) } else { LOOK_PERIOD };
        let Some(are_ready) = supervisor.wait(watched, wait) else { return false };
        for (side, _) in self.sides.iter_mut().zip(are_ready).filter(|&(_, is_ready)| is_ready) {
            let count = side.channel.exit.read(&mut [0; 1 << 16]).unwrap_or(0);
            (side.dropped, side.is_heard_out) = (side.dropped + count, count == 0);
        }
        true
    }

    /// Now and then, moves the program's clock on and holds both sides to their limits.
    fn look(&mut self) {
        let passed = self.last_look.elapsed();
        if passed < LOOK_PERIOD {
            return;
        }
        self.last_look = Instant::now();
        let is_on_the_clock =
            self.program_ended.is_none() && self.charge <= self.sides[PROGRAM].child.limits.time;
        if is_on_the_clock {
            self.move_the_clock(passed);
            self.end_an_endless_talk();
        }
        self.hold_to_the_limits();
    }

    fn move_the_clock(&mut self, passed: Duration) {
        let [program, partner] = &self.sides;
        let activities = [program.child.activity(), partner.child.activity()];
        self.clock += match activities {
            _ if partner.child.usage().is_some() => passed,
            [Activity::WaitingOnAPipe, Activity::Running | Activity::Resting] => Duration::ZERO,
            // Where nothing tells who waits for whom, the program gets the benefit of the doubt.
            [Activity::Unknown, Activity::Unknown] => passed / 4,
            _ => passed,
        };
        self.charge = program.child.charge_for(self.clock);
        let is_silent = !is_readable(&program.channel) && !is_readable(&partner.channel);
        self.course.were_both_waiting = is_silent && activities == [Activity::WaitingOnAPipe; 2];
    }

    /// A talk that outlasts the partner's limit is the program's doing, unless the program has
    /// hardly had a turn.
    fn end_an_endless_talk(&mut self) {
        let [program, partner] = self.sides.each_ref().map(|side| &side.child);
        if partner.charge_for(partner.started.elapsed()) <= partner.limits.time {
            return;
        }
        if self.clock > partner.limits.time / 100 {
            self.charge += program.limits.time;
        } else {
            self.stop_the_partner();
        }
    }

    fn hold_to_the_limits(&mut self) {
        let [program, partner] = &mut self.sides;
        self.course.has_flooded = program.dropped > MOST_OUTPUT;
        let has_broken_a_limit = self.charge > program.child.limits.time
            || self.course.has_flooded
            || program.child.is_too_large();
        if has_broken_a_limit {
            program.child.kill();
        }
        let is_lingering = self.program_ended.is_some_and(|end| end.elapsed() > LAST_WORDS);
        // A broken limit settles the verdict, so the partner need not be waited for.
        if has_broken_a_limit || is_lingering || partner.child.is_too_large() {
            self.stop_the_partner();
        }
    }

    fn stop_the_partner(&mut self) {
        let partner = &self.sides[PARTNER].child;
        self.course.was_partner_stopped |= partner.usage().is_none();
        partner.kill();
    }
}

/// Whether a partner may yet end without more words, `since` the program ended.
fn may_end_by_itself(partner: &Child, from_the_program: &Channel, since: Duration) -> bool {
    let is_on_its_way = from_the_program.is_still_recording() && since < LOOK_PERIOD;
    match partner.activity() {
        Activity::WaitingOnAPipe => is_readable(from_the_program) || is_on_its_way,
        Activity::Unknown => since < 10 * LOOK_PERIOD,
        Activity::Running | Activity::Resting => true,
    }
}

fn is_readable(channel: &Channel) -> bool {
    ready([Some(channel.exit.as_raw_fd())], Duration::ZERO)[0]
}
