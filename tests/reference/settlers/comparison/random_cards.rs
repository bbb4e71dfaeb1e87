//! Random cards, which put the parts of the card language together in ways that no printed one does.

use crate::reference::settlers::Rules;
use crate::reference::shuffler::Shuffler;

pub(crate) const PLAIN_GOODS: [&str; 7] =
    ["wood", "stone", "food", "gold", "worker", "raze", "defence"];
const OTHER_GAINS: [&str; 8] =
    ["point", "card", "common card", "faction card", "faction pick", "repeat", "loot", "samurai"];
const COLOURS: [&str; 8] = ["brown", "grey", "red", "pink", "gold", "blue", "black", "purple"];

/// Each verb, with its targets among the player's own cards and among a rival's.
const DEEDS: [(&str, &[&str], &[&str]); 15] = [
    (
        "discard",
        &["hand card", "faction hand card", "own location", "own common location", "own deal"],
        &["rival hand card", "rival location", "rival deal"],
    ),
    ("raze", &["hand card", "own location"], &["rival location", "rival faction location"]),
    ("raid", &["hand card"], &["rival location", "rival common location"]),
    ("flatten", &["hand card"], &[]),
    ("build", &["hand card", "common hand card", "own deal"], &[]),
    ("collect", &["own deal"], &["rival deal"]),
    ("steal", &[], &["rival deal"]),
    ("share", &[], &["rival location"]),
    ("copy", &["own location"], &["rival location"]),
    ("refresh", &["own location", "own common location"], &[]),
    ("block", &[], &["rival location"]),
    ("borrow", &[], &["rival location", "rival common location"]),
    ("collect and discard", &["own deal"], &["rival deal"]),
    ("collect and steal", &[], &["rival deal"]),
    ("sift", &["cards"], &[]),
];

impl Shuffler<'_> {
    /// One or two terms, each with a different good.
    pub(crate) fn goods(&mut self, goods: &[&str], most: u32) -> String {
        let mut chosen = vec![self.pick(goods)];
        if self.one_in(2) {
            chosen.push(self.pick(goods));
            chosen.dedup();
        }
        let term = |good| format!("{} {good}", self.roll(&(1..=most)));
        chosen.into_iter().map(term).collect::<Vec<_>>().join(" + ")
    }

    pub(crate) fn reward(&mut self) -> String {
        self.goods(&[&PLAIN_GOODS[..], &OTHER_GAINS].concat(), 2)
    }

    fn gain(&mut self) -> String {
        let reward = self.reward();
        let counted = if self.one_in(4) { "samurai" } else { self.pick(&COLOURS) };
        let most = self.roll(&(1..=5));
        if self.one_in(3) { format!("{reward} per {counted} up to {most}") } else { reward }
    }

    fn deed(&mut self) -> String {
        let (verb, own, rivals) = self.pick(&DEEDS);
        let targets = if !own.is_empty() && !rivals.is_empty() && self.one_in(3) {
            format!("{} or {}", self.pick(own), self.pick(rivals))
        } else {
            self.pick(&[own, rivals].concat()).to_owned()
        };
        let sells = (verb == "raze" || verb == "raid") && self.one_in(2);
        format!("{verb} {targets}{}", if sells { " selling at 2 points" } else { "" })
    }

    fn action(&mut self) -> String {
        let cost = match self.roll(&(0..=3)) {
            0 => "nothing".into(),
            1 => self.goods(&["resource", "wood", "worker"], 2),
            _ => self.goods(&PLAIN_GOODS[..6], 1),
        };
        let deeds: Vec<String> = (0..self.pick(&[0, 1, 1, 2])).map(|_| self.deed()).collect();
        let mut text = format!("spend {cost}");
        if !deeds.is_empty() {
            text += &format!(" to {}", deeds.join(" then "));
        }
        if deeds.is_empty() || self.one_in(2) {
            text += &format!(" for {}", self.gain());
        }
        if self.one_in(2) {
            text += " twice";
        }
        text
    }

    fn offer(&mut self) -> String {
        let gain = self.gain();
        if self.one_in(3) {
            format!("{gain} for {}", self.goods(&PLAIN_GOODS[..6], 1))
        } else {
            gain
        }
    }

    fn trigger(&mut self) -> String {
        let built =
            format!("{} is built", self.pick(&["brown", "grey", "red", "common", "faction"]));
        let event = self.pick(&[&built, &built, "you raze", "you deal"]);
        let mut offers = self.offer();
        if self.one_in(2) {
            offers += &format!(" or {}", self.offer());
        }
        format!("gain {offers} when {event}")
    }

    fn feature(&mut self) -> String {
        match self.roll(&(0..=8)) {
            0 => format!(
                "store {} + {}",
                self.pick(&PLAIN_GOODS[..3]),
                self.pick(&PLAIN_GOODS[3..6])
            ),
            1 => format!("sell deal goods at {} points", self.roll(&(1..=3))),
            2 => {
                let deposit = self.pick(&["cards", "resources"]);
                let reward = self.pick(&["", " for 1 point", " for 2 points"]);
                let tiers = self.pick(&["2 at 1", "3 at 2 + 7 at 4"]);
                format!("bank {deposit}{reward} scoring {tiers}")
            }
            3 | 4 => {
                let events = [
                    "you gain 2 points",
                    "you gain 3 points",
                    "a rival hires",
                    "a rival hires up to 2 times",
                ];
                let gain = self.goods(&["point", "wood", "gold", "raze"], 2);
                format!("gain {gain} when {}", self.pick(&events))
            }
            _ => self.trigger(),
        }
    }

    /// Adds a random card, with enough copies to meet its own kind in an empire.
    pub(crate) fn card(&mut self, deck: &str, name: &str) {
        let key = |field| format!("card.{deck}.{name}.{field}");
        let kind = self.pick(&["production", "action", "action", "feature", "feature"]);
        let (field, text) = match kind {
            "production" if self.one_in(2) => ("produces", self.gain()),
            "production" => ("produces", format!("{} or {}", self.gain(), self.gain())),
            "action" => ("effect", self.action()),
            _ => ("effect", self.feature()),
        };
        self.number(&key("copies"), 3..=if deck == "common" { 6 } else { 4 });
        self.set(&key("kind"), kind);
        self.set(&key(field), text);
        let costs = ["wood", "stone", "food", "gold", "worker", "raze", "location"];
        let fields = [
            ("colours", format!("{} + {}", self.pick(&COLOURS[..3]), self.pick(&COLOURS[3..]))),
            ("cost", self.goods(&costs, 2)),
            ("raze", self.reward()),
            ("bonus", self.gain()),
            ("deal", self.reward()),
        ];
        for (field, text) in fields {
            if !self.one_in(3) && (field != "deal" || deck != "common") {
                self.set(&key(field), text);
            }
        }
    }

    /// Takes shipped cards out of a deck until only about one in `keep` is left.
    pub(crate) fn thin(&mut self, deck: &str, keep: u32) {
        for name in Rules::shipped_cards(deck) {
            if !self.one_in(keep) {
                self.set(&format!("card.{deck}.{name}.copies"), 0);
            }
        }
    }
}
