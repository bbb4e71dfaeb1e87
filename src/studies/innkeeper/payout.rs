//! The exact tables: what beds pay, and how often each colour leads.

use innsight_innkeeper::{Adventurer, Colour, Innkeeper};
use innsight_lab::grid::{Grid, number, row};
use innsight_lab::report::chart::{Chart, Plot};
use innsight_lab::report::{Block, Section};
use innsight_lab::stats::Interval;
use itertools::Itertools;

const BEDS: [usize; 3] = [1, 2, 3];

/// Every night that the tiles and seats allow: colour, loyal customers, beds filled, and gold.
pub(crate) fn pay_grid(game: &Innkeeper) -> Grid {
    let mut grid = Grid::new(["colour", "loyal", "beds", "gold", "to_brawl"], []);
    for colour in Colour::ALL {
        for (loyal, beds) in (0..=game.loyal_seats()[colour]).cartesian_product(BEDS) {
            if let Some(night) = game.full_night(colour, loyal, beds) {
                grid.rows.push(row![colour.name(), loyal, beds, night.gold(), night.brawl]);
            }
        }
    }
    grid
}

/// A pier holds one boat's adventurers, or two.
fn pier_sizes(game: &Innkeeper) -> [u32; 2] {
    [game.boat_places(), 2 * game.boat_places()]
}

pub(crate) fn majority_grid(game: &Innkeeper) -> Grid {
    let mut grid = Grid::new(["pier_size", "colour", "majority_or_tied", "sole_majority"], []);
    for size in pier_sizes(game) {
        for (colour, odds) in Adventurer::ALL.into_iter().zip(game.majority_at(size)) {
            grid.rows.push(row![size, colour.name(), number(odds.or_tied), number(odds.alone)]);
        }
    }
    grid
}

pub(crate) fn sections(game: &Innkeeper) -> Vec<Section> {
    vec![pay_section(game), majority_section(game)]
}

fn pay_section(game: &Innkeeper) -> Section {
    let loyal = 0..=game.loyal_seats().into_iter().max().unwrap_or(0);
    let mut table =
        Grid::labelled("beds filled", loyal.clone().map(|count| format!("{count} loyal")));
    let mut series = Vec::new();
    for (colour, beds) in Colour::ALL.into_iter().cartesian_product(BEDS) {
        let nights = loyal.clone().map(|count| game.full_night(colour, count, beds));
        let gold = nights.map(|night| night.map(|night| night.gold())).collect_vec();
        if beds == 1 {
            let points =
                gold.iter().map(|gold| gold.map(|gold| Interval::around(gold.into(), 0.0)));
            series.push((colour.name().into(), points.collect()));
        }
        if gold.iter().any(Option::is_some) {
            table.push(format!("{colour} x {beds}"), gold);
        }
    }
    let ticks = loyal.map(|count| count.to_string()).collect();
    let plot = Plot::Lines { axis: "loyal customers of that colour".into(), ticks, series };
    let chart = Chart::new("Gold for one filled bed", plot);
    Section::new("Gold for one night, exactly", [Block::Chart(chart), Block::Table(table)])
}

fn majority_section(game: &Innkeeper) -> Section {
    let odds = pier_sizes(game).map(|size| game.majority_at(size));
    let columns = pier_sizes(game)
        .map(|size| [format!("pier of {size}: leads or ties"), "leads alone".into()]);
    let mut table =
        Grid::labelled("colour", ["in the bag".into()].into_iter().chain(columns.concat()));
    for colour in Adventurer::ALL {
        let mut cells = row![game.in_full_bag(colour)];
        for chance in odds.iter().flat_map(|odds| [odds[colour].or_tied, odds[colour].alone]) {
            cells.push(format!("{:.1}%", 100.0 * chance).into());
        }
        table.push(colour.name(), cells);
    }
    let note = "For a pier filled at random from the whole bag. A colour leads if it is the commonest or tied for that.";
    Section::new(
        "The chance of the majority, exactly",
        [Block::Text(note.into()), Block::Table(table)],
    )
}
