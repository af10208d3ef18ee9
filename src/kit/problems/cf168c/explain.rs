//! The timetable of 168C.

use super::super::ascii;
use super::super::picture::{faint, heading, plain, row_number, Ink, Picture};
use super::editorial::read;

const MOST_BUSES: usize = 24;

pub fn draw(input: &[u8], chosen: Option<usize>, picture: &mut Picture) {
    let road = read(ascii(input));
    let (arrivals, final_speed) = (road.arrivals(), road.final_speed());
    let window = picture.window("buses", road.buses.len(), chosen, MOST_BUSES);
    picture.title(format!("Acceleration a = {}, distance d = {}", road.a, road.d));
    picture.say(format!("Accelerating all the way ends at the speed √(2ad) = {final_speed:.3}."));
    picture.say("A bus whose top speed v is lower reaches it, and takes v/a + (d - v²/2a)/v. Any other takes √(2d/a).");

    let mut rows = vec![heading([
        "bus",
        "leaves",
        "top speed",
        "reaches it",
        "time alone",
        "due alone",
        "held up by",
        "arrives",
    ])];
    // The latest bus that nothing has held up.
    let mut leader = 0;
    for (bus, &(t, v)) in road.buses.iter().enumerate().take(window.end) {
        let time = road.time_alone(v);
        if t + time >= arrivals[bus] {
            leader = bus;
        }
        if bus < window.start {
            continue;
        }
        let held_up =
            if leader == bus { faint("-") } else { (format!("bus {}", leader + 1), Ink::Bad) };
        let reaches = plain(if v < final_speed { "yes" } else { "no" });
        let [time, due, arrives] = [time, t + time, arrivals[bus]].map(|time| format!("{time:.6}"));
        let mut row = vec![row_number(bus, chosen), plain(t), plain(v), reaches];
        row.extend([plain(time), plain(due), held_up, (arrives, Ink::Good)]);
        rows.push(row);
    }
    picture.table("rrrlrrlr", &rows);
    match chosen.or((arrivals.len() == 1).then_some(0)) {
        Some(bus) => picture.title(format!("Answer for bus {}: {:.6}", bus + 1, arrivals[bus])),
        None => {
            picture.title("Answer:".to_owned());
            arrivals[window].iter().for_each(|arrival| picture.say(format!("  {arrival:.6}")));
        }
    }
}
