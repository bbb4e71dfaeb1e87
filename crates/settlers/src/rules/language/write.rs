//! Writes effects in the card language.

use std::fmt::{self, Display, Formatter};

use innsight_core::text::counted;
use itertools::Itertools;

use crate::rules::{
    Activation, Bank, Deed, Effect, Gain, Good, Goods, Offer, Per, Scaled, Target, Verb, When, Zone,
};

impl Display for Gain {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(Scaled { each, good, per, cap }) = self.scaled else {
            return write!(f, "{}", self.fixed);
        };
        let per = match &per {
            Per::Colour(colour) => colour.as_ref(),
            Per::Samurai => "samurai",
        };
        write!(f, "{} per {per} up to {cap}", Goods::of(each, good))?;
        if self.fixed.is_empty() { Ok(()) } else { write!(f, " + {}", self.fixed) }
    }
}

impl Display for Offer {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.gain)?;
        if self.price.is_empty() { Ok(()) } else { write!(f, " for {}", self.price) }
    }
}

fn target(Target { zone, deck }: Target, is_own: bool) -> String {
    let whose = match (is_own, zone) {
        (true, Zone::Hand) => "",
        (true, _) => "own ",
        (false, _) => "rival ",
    };
    let deck = deck.map_or(String::new(), |deck| format!("{deck} "));
    format!("{whose}{deck}{zone}")
}

impl Display for Deed {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.verb == Verb::Sift {
            return f.write_str("sift cards");
        }
        if self.collects {
            f.write_str("collect and ")?;
        }
        let own = self.own.map(|own| target(own, true));
        let rival = self.rival.map(|rival| target(rival, false));
        write!(f, "{} {}", self.verb, own.iter().chain(&rival).format(" or "))?;
        match self.sells_at {
            Some(price) => write!(f, " selling at {}", counted(price, "point")),
            None => Ok(()),
        }
    }
}

impl Activation {
    /// The whole cost: "1 worker + 2 resources".
    fn cost_text(&self) -> String {
        let resources = counted(self.resources, "resource");
        match self.resources {
            0 => self.cost.to_string(),
            _ if self.cost.is_empty() => resources,
            _ => format!("{} + {resources}", self.cost),
        }
    }
}

impl Display for Activation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "spend {}", self.cost_text())?;
        if !self.deeds.is_empty() {
            write!(f, " to {}", self.deeds.iter().format(" then "))?;
        }
        if !self.gain.is_empty() {
            write!(f, " for {}", self.gain)?;
        }
        if self.twice { f.write_str(" twice") } else { Ok(()) }
    }
}

impl Display for When {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::ColourBuilt(colour) => write!(f, "{colour} is built"),
            Self::DeckBuilt(deck) => write!(f, "{deck} is built"),
            Self::Raze => f.write_str("you raze"),
            Self::Deal => f.write_str("you deal"),
            Self::Points(least) => write!(f, "you gain {}", counted(least, "point")),
            Self::RivalHires { limit: None } => f.write_str("a rival hires"),
            Self::RivalHires { limit: Some(limit) } => {
                write!(f, "a rival hires up to {}", counted(limit, "time"))
            }
        }
    }
}

impl Display for Bank {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "bank {}", self.takes)?;
        if self.points > 0 {
            write!(f, " for {}", Goods::of(self.points, Good::Point))?;
        }
        let tiers = self.tiers.iter().map(|tier| format!("{} at {}", tier.points, tier.count));
        if self.tiers.is_empty() { Ok(()) } else { write!(f, " scoring {}", tiers.format(" + ")) }
    }
}

impl Display for Effect {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Produce(gain) => write!(f, "produces {gain}"),
            Self::Either([one, other]) => write!(f, "produces {one} or {other}"),
            Self::Action(activation) => activation.fmt(f),
            Self::Trigger(trigger) => {
                write!(f, "gain {} when {}", trigger.offers.iter().format(" or "), trigger.when)
            }
            Self::Store(goods) => {
                write!(f, "store {}", goods.sorts().map(Good::plural).format(" + "))
            }
            Self::SellDeals(price) => write!(f, "sell deal goods at {}", counted(*price, "point")),
            Self::Bank(bank) => bank.fmt(f),
        }
    }
}
