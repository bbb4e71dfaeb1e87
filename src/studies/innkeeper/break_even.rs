//! How likely a fresh colour must be, to pay as much tonight as a colour with loyal customers.

use innsight_innkeeper::{Colour, Innkeeper};
use innsight_lab::grid::Grid;
use innsight_lab::report::{Block, Section};

/// The exact rule for a bed with one loyal customer, and for one with two.
pub(super) fn rule(game: &Innkeeper) -> Option<String> {
    let fresh = Some(game.multiplier(0)).filter(|&fresh| fresh > 0)?;
    let [one, two] = [1, 2].map(|loyal| f64::from(100 * game.multiplier(loyal) / fresh) / 100.0);
    Some(format!(
        "To pay as much tonight, a fresh bed of the same price must be {one} times as likely to fill as one with 1 loyal customer, and {two} times as one with 2."
    ))
}

/// The fresh bed's chance over the loyal bed's, at which both pay the same on average.
fn ratio(game: &Innkeeper, colour: Colour, loyal: u32, fresh: Colour) -> Option<f64> {
    let pay = game.full_night(colour, loyal, 1)?.gold();
    let fresh_pay = game.full_night(fresh, 0, 1)?.gold();
    (fresh != colour && fresh_pay > 0).then(|| f64::from(pay) / f64::from(fresh_pay))
}

pub(super) fn section(game: &Innkeeper) -> Section {
    let mut grid =
        Grid::labelled("the loyal bed", Colour::ALL.map(|fresh| format!("fresh {fresh}")));
    for colour in Colour::ALL {
        for loyal in 1..=game.loyal_seats()[colour] {
            let ratios = Colour::ALL.map(|fresh| ratio(game, colour, loyal, fresh));
            let cells = ratios.map(|ratio| ratio.map(|ratio| format!("{ratio:.2}x")));
            grid.push(format!("{colour}, {loyal} loyal"), cells);
        }
    }
    let note = "A fresh bed pays more tonight, on average, if its chance to fill is more than this many times the loyal bed's. That leaves out the later nights, and the drinks that each bed lets you pour.";
    Section::new(
        "How likely must a fresh colour be?",
        [Block::Text(note.into()), Block::Table(grid)],
    )
    .noting("The exact break-even, for each pair of colours.")
}

#[cfg(test)]
mod tests {
    use innsight_core::game::Tabletop;

    use super::*;

    #[test]
    fn the_ratio_follows_prices_and_loyal_customers() {
        let game = Innkeeper::build(&Innkeeper::ruleset().unwrap(), "solo", 1).unwrap();
        let against =
            |fresh| [1, 2, 3].map(|loyal| ratio(&game, Colour::Green, loyal, fresh).unwrap());
        assert_eq!(against(Colour::Red), [2.0, 3.0, 4.0]);
        assert_eq!(against(Colour::Blue), [1.5, 2.25, 3.0]);
    }
}
