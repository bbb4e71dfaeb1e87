//! The numbers behind a move, in a phrase.

use innsight_core::text::and_list;

use super::Weights;
use super::appraisal::Appraisal;
use super::forecast::Forecast;
use super::lanes::Lanes;
use crate::rules::{Ability, Action, Colour, Innkeeper, Lot, Pier, Post, Room, State, Step};

pub(crate) fn reason(game: &Innkeeper, state: &State, action: Action) -> Option<String> {
    let worth = Appraisal::new(game, state, &Weights::PLAIN, state.mover());
    let forecast = Forecast::from_boats(game, state);
    let inn = state.inn();
    let pay = |colour: Colour| game.bed_pay(inn, colour);
    let leads = |forecast: &Forecast, room: Room, colour: Colour| {
        let chance = forecast.chances[room.pier()][colour];
        let about = if forecast.piers[room.pier()].is_known() { "" } else { "about " };
        format!("{about}{:.0}%", 100.0 * chance)
    };
    let bed = |room: Room, colour: Colour| {
        let chance = leads(&forecast, room, colour);
        format!(
            "{colour}'s chance to lead at the {} is {chance}, and it would pay {}",
            room.pier().title(),
            pay(colour)
        )
    };
    let good = |lot: Lot| {
        let buyers = |pier: Pier| forecast.piers[pier].customers[lot.colour()];
        format!(
            "{} gold a customer; expect {:.1} at the {} and {:.1} at the Black Market",
            game.price[lot],
            buyers(lot.home()),
            lot.home().title(),
            buyers(Pier::BlackMarket)
        )
    };
    let after = |next: &State| {
        let forecast = Forecast::from_boats(game, next);
        let beds = inn.beds().iter().map(|(room, colour)| {
            format!("{} for the {} {colour} bed", leads(&forecast, room, colour), room)
        });
        Some(format!("leaves {}", and_list(beds))).filter(|_| inn.beds().count() > 0)
    };
    let brawl = format!("a smaller Brawl saves about {:.0} gold in corruption", worth.brawler);
    match (action, state.step) {
        (Action::Bed(colour, room), _) => Some(bed(room, colour)),
        (Action::Place(room), _) => Some(bed(room, state.recruit.colour())),
        (Action::Pour(room), _) => Some(good(Lot::drink(inn.beds().get(room)?))),
        (Action::Make(lot), _) => Some(good(lot)),
        (Action::Recruit(slot), _) => {
            let card = state.square[slot];
            Some(match card.ability() {
                Ability::Load => "no icon, but it staffs a post and steers a boat".into(),
                _ => format!("its icons should be worth {:.1} gold at the end", worth.icons(card)),
            })
        }
        (Action::Staff, _) => {
            let staffed = state.staffed(state.mover()).iter();
            let gain =
                |post: Post| format!("{post} {:.0}", worth.abilities(&forecast, Lanes::ONE)[post]);
            Some(match and_list(staffed.map(gain)) {
                gains if gains.is_empty() => "no post is staffed, so it only passes time".into(),
                gains => format!("worth about, in gold: {gains}"),
            })
        }
        (Action::Assign(post), _) => {
            let holder = state.staff[state.mover()][post];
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
            let raised = pay(colour) + game.bed_price[colour];
            Some(format!("a {colour} bed would pay {raised}, not {}; {brawl}", pay(colour)))
        }
        (Action::Eject(_), _) => Some(brawl),
        (Action::Load(boat), Step::Load(kind)) => {
            let mut next = *state;
            next.boats[boat].add(kind, 1);
            after(&next)
        }
        (Action::Dock(berth), Step::Dock(boat)) => {
            let mut next = *state;
            next.piers[berth.pier()].join(state.boats[boat]);
            next.free_berths.remove(berth);
            next.at_sea.remove(boat);
            after(&next)
        }
        (Action::Guest(guest), Step::Guest(pier)) => Some(match inn.beds().get(pier.room()) {
            Some(bed) if bed.customer() == guest => {
                format!("fills the bed, which pays {}", pay(bed))
            }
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
