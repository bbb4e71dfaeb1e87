//! The numbers behind a move, in a phrase.

use innsight_core::text::and_list;

use super::appraisal::Appraisal;
use super::forecast::Forecast;
use super::simd::Vec4;
use crate::rules::{Ability, Action, Colour, Innkeeper, Lot, Pier, Room, State, Step};

impl Forecast {
    fn chance_in_words(&self, room: Room, colour: Colour) -> String {
        let about = if self.piers[room.pier()].is_known() { "" } else { "about " };
        format!("{about}{:.0}%", 100.0 * self.chances[room.pier()][colour])
    }
}

fn bed(worth: &Appraisal<'_>, forecast: &Forecast, room: Room, colour: Colour) -> String {
    let pier = room.pier().title();
    let chance = forecast.chance_in_words(room, colour);
    let pay = worth.game.bed_pay(worth.inn, colour);
    format!("{colour}'s chance to lead at the {pier} is {chance}, and it would pay {pay}")
}

fn good(game: &Innkeeper, forecast: &Forecast, lot: Lot) -> String {
    format!(
        "{} gold a customer; expect {:.1} at the {} and {:.1} at the Black Market",
        game.price[lot],
        forecast.piers[lot.home()].customers[lot.colour()],
        lot.home().title(),
        forecast.piers[Pier::BlackMarket].customers[lot.colour()]
    )
}

/// The chances of the mover's beds in the position `next`.
fn chances_in(game: &Innkeeper, next: &State) -> Option<String> {
    let forecast = Forecast::from_boats(game, next);
    let chances = and_list(next.inn().beds().iter().map(|(room, colour)| {
        format!("{} for the {room} {colour} bed", forecast.chance_in_words(room, colour))
    }));
    (!chances.is_empty()).then(|| format!("leaves {chances}"))
}

pub(crate) fn reason(game: &Innkeeper, state: &State, action: Action) -> Option<String> {
    let worth = Appraisal::at_face_value(game, state, state.mover());
    let forecast = Forecast::from_boats(game, state);
    let inn = state.inn();
    let brawl =
        format!("a smaller Brawl saves about {:.0} gold in corruption", worth.prospects.brawler);
    match (action, state.step) {
        (Action::Bed(colour, room), _) => Some(bed(&worth, &forecast, room, colour)),
        (Action::Place(room), _) => Some(bed(&worth, &forecast, room, state.recruit.colour())),
        (Action::Pour(room), _) => Some(good(game, &forecast, Lot::drink(inn.beds().get(room)?))),
        (Action::Make(lot), _) => Some(good(game, &forecast, lot)),
        (Action::Recruit(slot), _) => {
            let card = state.square[slot];
            Some(match card.ability() {
                Ability::Load => "no icon, but it staffs a post and steers a boat".into(),
                _ => format!("its icons should be worth {:.1} gold at the end", worth.icons(card)),
            })
        }
        (Action::Staff, _) => {
            let staffed = state.staffed(state.mover()).iter();
            let gains = worth.abilities(&forecast, Vec4::ONE);
            Some(match and_list(staffed.map(|post| format!("{post} {:.0}", gains[post]))) {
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
            Some(and_list(beds.iter().map(|(room, colour)| bed(&worth, &forecast, room, colour))))
        }
        (Action::Discard(card), _) => {
            Some(format!("saves about {:.1} gold", worth.discarding(card)))
        }
        (Action::Seat(colour), _) => {
            let pay = game.bed_pay(inn, colour);
            let raised = game.bed_price[colour] * game.multiplier(inn.loyal(colour) + 1);
            Some(format!("a {colour} bed would pay {raised}, not {pay}; {brawl}"))
        }
        (Action::Eject(_), _) => Some(brawl),
        (Action::Load(boat), Step::Load(kind)) => {
            let mut next = *state;
            next.boats[boat].add(kind, 1);
            chances_in(game, &next)
        }
        (Action::Dock(berth), Step::Dock(boat)) => {
            let mut next = *state;
            next.piers[berth.pier()].join(state.boats[boat]);
            next.free_berths.remove(berth);
            next.at_sea.remove(boat);
            chances_in(game, &next)
        }
        (Action::Guest(guest), Step::Guest(pier)) => Some(match inn.beds().get(pier.room()) {
            Some(bed) if bed.customer() == guest => {
                format!("fills the bed, which pays {}", game.bed_pay(inn, bed))
            }
            _ => "has no bed there, and joins the Brawl".into(),
        }),
        (Action::Smuggle, _) if !state.smuggled => {
            Some(format!("a corruption card costs about {:.1} gold", worth.prospects.card))
        }
        (Action::Pass, Step::Sell { .. }) if worth.rounds_left == 0.0 => {
            Some("goods are worth nothing after this Market".into())
        }
        _ => None,
    }
}
