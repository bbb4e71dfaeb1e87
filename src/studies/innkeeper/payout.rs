//! The exact tables: what beds pay, and how often each colour leads.

use innsight_innkeeper::{Adventurer, Colour, Innkeeper};
use innsight_lab::grid::{Grid, number, row};
use innsight_lab::report::chart::{Chart, Plot};
use innsight_lab::report::{Block, Section};
use innsight_lab::stats::Interval;

/// Every night that the tiles and seats allow: colour, loyal customers, beds filled, and gold.
pub(crate) fn pay_grid(game: &Innkeeper) -> Grid {
    let mut grid = Grid::new(["colour", "loyal", "beds", "gold", "to_brawl"], []);
    for colour in Colour::ALL {
        for (loyal, beds) in (0..=game.loyal_seats()[colour])
            .flat_map(|loyal| (1..=3).map(move |beds| (loyal, beds)))
        {
            grid.rows.extend(
                game.full_night(colour, loyal, beds)
                    .map(|night| row![colour.name(), loyal, beds, night.gold(), night.brawl]),
            );
        }
    }
    grid
}

fn sizes(game: &Innkeeper) -> [u32; 2] {
    [game.boat_places(), 2 * game.boat_places()]
}

pub(crate) fn majority_grid(game: &Innkeeper) -> Grid {
    let rows = sizes(game).into_iter().flat_map(|size| {
        let line = move |(colour, odds): (Adventurer, innsight_innkeeper::Majority)| {
            row![size, colour.name(), number(odds.leads), number(odds.alone)]
        };
        Adventurer::ALL.into_iter().zip(game.majority_at(size)).map(line)
    });
    Grid::new(["pier_size", "colour", "majority_or_tied", "sole_majority"], rows)
}

pub(crate) fn sections(game: &Innkeeper) -> Vec<Section> {
    let most = game.loyal_seats().into_iter().max().unwrap_or(0);
    let gold = |colour, beds| {
        (0..=most).map(move |loyal| game.full_night(colour, loyal, beds).map(|night| night.gold()))
    };
    let mut pay = Grid::new(
        ["beds filled".into()].into_iter().chain((0..=most).map(|loyal| format!("{loyal} loyal"))),
        [],
    );
    for (colour, beds) in
        Colour::ALL.into_iter().flat_map(|colour| (1..=3).map(move |beds| (colour, beds)))
    {
        if gold(colour, beds).any(|gold| gold.is_some()) {
            pay.rows.push(
                row![format!("{colour} x {beds}")]
                    .into_iter()
                    .chain(gold(colour, beds).map(Into::into))
                    .collect(),
            );
        }
    }
    let curve = |colour: Colour| {
        (
            colour.name().into(),
            gold(colour, 1).map(|gold| Some(Interval::around(gold?.into(), 0.0))).collect(),
        )
    };
    let plot = Plot::Lines {
        axis: "loyal customers of that colour".into(),
        ticks: (0..=most).map(|n| n.to_string()).collect(),
        series: Colour::ALL.map(curve).into(),
    };

    let odds = sizes(game).map(|size| game.majority_at(size));
    let header =
        sizes(game).into_iter().flat_map(|size| [format!("pier of {size}: leads"), "alone".into()]);
    let line = |colour: Adventurer| {
        let chances = odds.iter().flat_map(|odds| [odds[colour].leads, odds[colour].alone]);
        row![colour.name(), game.in_full_bag(colour)]
            .into_iter()
            .chain(chances.map(|p| format!("{:.1}%", 100.0 * p).into()))
            .collect()
    };
    let majority = Grid::new(
        ["colour".into(), "in the bag".into()].into_iter().chain(header),
        Adventurer::ALL.map(line),
    );
    vec![
        Section::new("Gold for one night, exactly", [Block::Chart(Chart::new("Gold for one filled bed", plot)), Block::Table(pay)]),
        Section::new(
            "The chance of the majority, exactly",
            [Block::Text("For a pier filled at random from the whole bag. A colour leads if it is the commonest or tied for that.".into()), Block::Table(majority)],
        ),
    ]
}
