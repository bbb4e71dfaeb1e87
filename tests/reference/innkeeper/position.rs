//! A game in the shape of a position file, for comparing.

use std::fmt::Display;

use serde_json::{Map, Value as Json, json};

use super::pieces::{Berth, Colour, Pier, Post, Role, Size, count, name_or_none};
use super::rules::Table;
use super::state::{Game, Player, Step};

impl Game<'_> {
    /// The whole position with every hand open. A finished game has no `turn.to_move`.
    pub fn position(&self) -> Json {
        let table = match self.rules.table {
            Table::Mirror => "mirror",
            Table::Solo => "solo",
            Table::Traders => "traders",
        };
        let phase = match self.step {
            Step::Sell { .. } => "market",
            Step::Guest(_) => "accommodation",
            Step::Over => "over",
            _ => "production",
        };
        let mut boats =
            object(self.at_sea.iter().map(|&b| (b, tally(&self.passengers[b as usize]))));
        let docked = Berth::ALL.iter().filter(|berth| !self.free_berths.contains(berth));
        boats["docked"] = docked.map(Berth::to_string).collect();
        let mut position = json!({
            "table": table,
            "seat": 0,
            "round": self.round,
            "phase": phase,
            "square": self.square.map(name_or_none),
            "turn": self.turn(),
            "boats": boats,
            "piers": object(Pier::ALL.map(|pier| (pier, tally(&self.piers[pier as usize])))),
            "halls": object(Colour::ALL.map(|colour| (colour, count(&self.halls, colour).into()))),
            "bag": tally(&self.bag),
            "discards": tally(&self.discards),
            "inn": board(&self.players[0]),
            "rivals": self.players[1..].iter().map(board).collect::<Json>(),
        });
        if !self.reshuffled.is_empty() {
            position["reshuffled"] = tally(&self.reshuffled);
        }
        if self.rules.gift.is_some() || !self.rules.without.is_nothing() {
            position["lead"] = self.lead.into();
        }
        position
    }

    fn turn(&self) -> Json {
        let mut turn = json!({ "order": self.order, "day_end": self.day_end });
        if let Some(seat) = self.to_move() {
            turn["to_move"] = seat.into();
        }
        match self.step {
            Step::Discard => turn["step"] = "discard".into(),
            Step::Place(_) => turn["step"] = "place".into(),
            Step::Assign => turn["step"] = "assign".into(),
            Step::Staff(post) => turn["step"] = post.to_string().into(),
            Step::Load(colour) => turn["drawn"] = colour.to_string().into(),
            Step::Sell { good, smuggling } => {
                turn["selling"] = good.to_string().into();
                turn["smuggling"] = smuggling.into();
                turn["smuggled"] = self.smuggled.into();
            }
            Step::Guest(_) => {
                turn["guests"] = self.guests.iter().copied().map(name_or_none).collect();
            }
            Step::Act | Step::Dock(_) | Step::Over => {}
        }
        if let Some(recruit) = self.recruit {
            turn["recruit"] = recruit.card.to_string().into();
            turn["slot"] = (recruit.slot + 1).into();
        }
        if self.loads > 0 {
            turn["loads"] = self.loads.into();
        }
        if self.overtime {
            turn["overtime"] = true.into();
        }
        turn
    }
}

fn board(player: &Player) -> Json {
    let staff = Post::ALL.into_iter().zip(player.staff);
    let staff = staff.filter_map(|(post, card)| Some((post, card?.to_string().into())));
    let goods = |size| tally(player.shelf.iter().filter(|g| g.size == size).map(|g| g.colour));
    let mut board = json!({
        "role": player.role.to_string(),
        "hour": player.hour,
        "gold": player.gold as i32 + player.handicap,
        "figure": player.figure.to_string(),
        "staff": object(staff),
        "corruption": tally(&player.hand),
    });
    match player.role {
        Role::Innkeeper => {
            board["beds"] = json!(player.beds.map(name_or_none));
            board["drinks"] = goods(Size::Small);
            board["loyal"] = tally(&player.loyal);
            board["brawl"] = tally(&player.brawl);
        }
        Role::Trader => {
            board["small"] = goods(Size::Small);
            board["large"] = goods(Size::Large);
        }
    }
    board
}

fn object(pairs: impl IntoIterator<Item = (impl Display, Json)>) -> Json {
    Json::Object(
        pairs.into_iter().map(|(key, value)| (key.to_string(), value)).collect::<Map<_, _>>(),
    )
}

/// How many there are of each piece in `pile`, by name.
fn tally<T: Display + PartialEq>(pile: impl IntoIterator<Item = T>) -> Json {
    let mut counts: Vec<(T, usize)> = Vec::new();
    for piece in pile {
        match counts.iter_mut().find(|(other, _)| *other == piece) {
            Some((_, count)) => *count += 1,
            None => counts.push((piece, 1)),
        }
    }
    object(counts.into_iter().map(|(piece, count)| (piece, count.into())))
}
