//! The advice, drawn on the inn: the beds of each bedroom by day and by night, and the seats.

use std::fmt::Write;

use innsight_innkeeper::{ByColour, Colour, Innkeeper, Room};
use innsight_lab::experiment::findings::BotSummary;
use innsight_lab::report::chart::{Chart, Plot, escape};

use super::bedrooms;
use super::habits::Habits;

const INKS: ByColour<&str> = ["#c8372d", "#24803f", "#a67c00", "#2166ac"];
const LETTERS: ByColour<&str> = ["R", "G", "Y", "B"];
const ROOM_WIDTH: usize = 152;
const MARGIN: usize = 12;
const BAR_LENGTH: f64 = 88.0;
const BAR_STEP: usize = 21;
const SEAT_STEP: usize = 24;

/// Writing to a `String` cannot fail.
macro_rules! draw {
    ($svg:expr, $($part:tt)*) => { let _ = write!($svg, $($part)*); };
}

fn heading(svg: &mut String, x: usize, y: usize, text: &str) {
    draw!(
        svg,
        r#"<text x="{x}" y="{y}" text-anchor="middle" font-weight="bold">{}</text>"#,
        escape(text)
    );
}

/// One bar for each colour's share of `counts`.
fn bars(svg: &mut String, left: usize, top: usize, counts: ByColour<f64>) {
    let total = counts.iter().sum::<f64>().max(1.0);
    let most = counts.into_iter().fold(1.0, f64::max);
    for colour in Colour::ALL {
        let y = top + BAR_STEP * colour.index();
        let length = BAR_LENGTH * counts[colour] / most.max(total / 2.0);
        let ink = INKS[colour];
        draw!(
            svg,
            r#"<text x="{left}" y="{}" fill="{ink}" font-weight="bold">{}</text>"#,
            y + 13,
            LETTERS[colour]
        );
        draw!(
            svg,
            r#"<rect x="{}" y="{y}" width="{length:.0}" height="16" rx="4" fill="{ink}"/>"#,
            left + 16
        );
        draw!(
            svg,
            r#"<text x="{:.0}" y="{}">{:.0}%</text>"#,
            left as f64 + 20.0 + length,
            y + 13,
            100.0 * counts[colour] / total
        );
    }
}

/// The seats of `colour`, filled as far as they are on average at the end.
fn seats(svg: &mut String, centre: usize, colour: Colour, seats: u32, filled: f64) {
    const Y: usize = 428;
    let step = SEAT_STEP.min(108 / seats.max(1) as usize);
    let ink = INKS[colour];
    for seat in 0..seats {
        let x = centre + step * seat as usize - step * (seats as usize - 1) / 2;
        let opacity = (filled - f64::from(seat)).clamp(0.0, 1.0);
        draw!(
            svg,
            r#"<circle cx="{x}" cy="{Y}" r="{}" fill="{ink}" fill-opacity="{opacity:.2}" stroke="{ink}" stroke-width="2"/>"#,
            step / 2 - 2
        );
    }
    draw!(
        svg,
        r#"<text x="{centre}" y="{}" text-anchor="middle">{colour} {filled:.1}</text>"#,
        Y + 31
    );
}

pub(super) fn draw(game: &Innkeeper, habits: &Habits, bot: &BotSummary) -> Chart {
    let mut svg = String::from(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 480 476" width="480" height="476" font-family="sans-serif" font-size="15" fill="#1c2430">
<rect width="480" height="476" fill="#fff"/><path d="M4 84 L40 52 H440 L476 84 Z" fill="#8a5a3c"/>
<rect x="12" y="384" width="456" height="86" fill="#f3e7d3" stroke="#8a5a3c" stroke-width="2"/>"##,
    );
    for room in Room::ALL {
        let left = MARGIN + ROOM_WIDTH * room.index();
        let centre = left + ROOM_WIDTH / 2;
        let nights = bedrooms::nights_in(bot, room);
        draw!(
            svg,
            r##"<rect x="{}" y="4" width="{}" height="28" rx="6" fill="#dcebf7"/>"##,
            left + 8,
            ROOM_WIDTH - 16
        );
        heading(&mut svg, centre, 23, room.pier().title());
        draw!(svg, r##"<path d="M{} 36 h16 l-8 12 Z" fill="#566070"/>"##, centre - 8);
        draw!(
            svg,
            r##"<text x="{centre}" y="74" text-anchor="middle" fill="#fff" font-weight="bold">{room} bedroom</text>"##
        );
        draw!(
            svg,
            r##"<rect x="{left}" y="84" width="{ROOM_WIDTH}" height="300" fill="#fdf8ec" stroke="#8a5a3c" stroke-width="2"/>"##
        );
        heading(&mut svg, centre, 106, "Made by day");
        bars(&mut svg, left + 8, 115, habits.made[room].map(f64::from));
        heading(&mut svg, centre, 228, "Slept in at night");
        bars(&mut svg, left + 8, 237, nights.map(|sum| sum.filled));
        let filled: f64 = nights.iter().map(|sum| sum.filled).sum();
        let gold: f64 = nights.iter().map(|sum| sum.gold).sum();
        let games = bot.games.max(1) as f64;
        let share = 100.0 * filled / (games * f64::from(game.rounds()));
        draw!(
            svg,
            r#"<text x="{centre}" y="348" text-anchor="middle">full {share:.0}% of nights</text>"#
        );
        draw!(
            svg,
            r#"<text x="{centre}" y="369" text-anchor="middle">{:.0} gold a game</text>"#,
            gold / games
        );
    }
    heading(&mut svg, 240, 406, "Loyal customers at the end");
    for colour in Colour::ALL {
        seats(
            &mut svg,
            69 + 114 * colour.index(),
            colour,
            game.loyal_seats()[colour],
            bot.mean(&format!("loyal_{colour}")),
        );
    }
    svg.push_str("</svg>");
    let note = "The Housekeeper turns the day's beds into the night's. This describes strong play, and is no test of it.";
    Chart::new("The best player's inn", Plot::Drawing(svg)).noting(note)
}
