//! The numbers behind a move, in a phrase.

use super::Weights;
use super::appraisal::Appraisal;
use super::forecast::Forecast;
use crate::games::innkeeper::action::Action;
use crate::games::innkeeper::cards::{Ability, POSTS};
use crate::games::innkeeper::colour::{BLACK_MARKET, Colour, PIERS, ROOMS, pier_of};
use crate::games::innkeeper::inn::Lot;
use crate::games::innkeeper::rules::Innkeeper;
use crate::games::innkeeper::state::{State, Step};
use crate::text::and_list;

pub(in crate::games::innkeeper) fn reason(
    game: &Innkeeper,
    state: &State,
    action: Action,
) -> Option<String> {
    let worth = Appraisal::new(game, state, &Weights::PLAIN, state.mover());
    let (forecast, inn) = (Forecast::from_boats(game, state), state.inn());
    let pay = |colour: Colour| game.bed_price[colour.index() % 4] * (1 + inn.loyal(colour) as i32);
    let leads = |forecast: &Forecast, room: usize, colour: Colour| {
        let chance = forecast.chances[room][colour.index() % 4];
        let about = if forecast.piers[room].unknown > 0.5 { "about " } else { "" };
        format!("{about}{:.0}%", 100.0 * chance)
    };
    let bed = |room: usize, colour: Colour| {
        let chance = leads(&forecast, room, colour);
        format!(
            "{colour}'s chance to lead at the {} is {chance}, and it would pay {}",
            PIERS[room],
            pay(colour)
        )
    };
    let good = |lot: Lot| {
        let buyers = |pier: usize| forecast.piers[pier].customers[lot.colour().index() % 4];
        format!(
            "{} gold a customer; expect {:.1} at the {} and {:.1} at the Black Market",
            game.price[lot.index()],
            buyers(lot.home()),
            PIERS[lot.home()],
            buyers(BLACK_MARKET)
        )
    };
    let after = |next: &State| {
        let forecast = Forecast::from_boats(game, next);
        let beds = inn.beds().iter().map(|(room, colour)| {
            format!("{} for the {} {colour} bed", leads(&forecast, room, colour), ROOMS[room])
        });
        Some(format!("leaves {}", and_list(beds))).filter(|_| inn.beds().count() > 0)
    };
    let brawl = format!("a smaller Brawl saves about {:.0} gold in corruption", worth.brawler);
    match (action, state.step) {
        (Action::Bed(colour, room), _) => Some(bed(room.into(), colour)),
        (Action::Place(room), _) => Some(bed(room.into(), state.recruit.colour())),
        (Action::Pour(room), _) => Some(good(Lot::new(false, inn.beds().get(room.into())?))),
        (Action::Make(lot), _) => Some(good(lot)),
        (Action::Recruit(slot), _) => {
            let card = state.square[usize::from(slot)];
            Some(match card.ability() {
                Ability::Load => "no icon, but it staffs a post and steers a boat".into(),
                _ => format!("its icons should be worth {:.1} gold at the end", worth.icons(card)),
            })
        }
        (Action::Staff, _) => {
            let staffed = (0..4).filter(|&post| state.staff[state.mover()][post].is_some());
            let gain =
                |post| format!("{} {:.0}", POSTS[post], worth.ability(&forecast, post, [1.0; 4]));
            Some(match and_list(staffed.map(gain)) {
                gains if gains.is_empty() => "no post is staffed, so it only passes time".into(),
                gains => format!("worth about, in gold: {gains}"),
            })
        }
        (Action::Assign(post), _) => {
            let holder = state.staff[state.mover()][usize::from(post)];
            Some(match holder.is_some() {
                true => format!("loses icons worth about {:.1} gold", worth.icons(holder)),
                false => "the post is free, so no icon is lost".into(),
            })
        }
        (Action::Arrange(beds), _) => {
            Some(and_list(beds.iter().map(|(room, colour)| bed(room, colour))))
        }
        (Action::Discard(card), _) => {
            Some(format!("saves about {:.1} gold", worth.discarding(card)))
        }
        (Action::Seat(colour), _) => {
            let raised = pay(colour) + game.bed_price[colour.index() % 4];
            Some(format!("a {colour} bed would pay {raised}, not {}; {brawl}", pay(colour)))
        }
        (Action::Eject(_), _) => Some(brawl),
        (Action::Load(boat), Step::Load(colour)) => {
            let mut next = *state;
            next.boats[usize::from(boat)].add(colour, 1);
            after(&next)
        }
        (Action::Dock(berth), Step::Dock(boat)) => {
            let (mut next, boat, berth) = (*state, usize::from(boat), usize::from(berth));
            next.piers[pier_of(berth)].join(state.boats[boat]);
            next.free_berths &= !(1 << berth);
            next.at_sea &= !(1 << boat);
            after(&next)
        }
        (Action::Guest(colour), Step::Guest(pier)) => Some(match inn.beds().get(pier.into()) {
            Some(bed) if bed == colour => format!("fills the bed, which pays {}", pay(colour)),
            _ => "has no bed there, and joins the Brawl".into(),
        }),
        (Action::Smuggle, _) if !state.smuggled => {
            Some(format!("a corruption card costs about {:.1} gold", worth.card))
        }
        (Action::Pass, Step::Sell { .. }) if worth.later == 0.0 => {
            Some("goods are worth nothing after this Market".into())
        }
        _ => None,
    }
}
