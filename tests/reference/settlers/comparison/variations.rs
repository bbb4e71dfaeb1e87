//! Random changes to the rules. Each function takes a generator and the number of its batch.

use innsight::game::Rng;

use super::random_cards::PLAIN_GOODS;
use crate::reference::settlers::Rules;
use crate::reference::shuffler::{Changes, Shuffler};

const FACTIONS: [&str; 4] = ["barbarians", "japanese", "romans", "egyptians"];
const STANDS: [&str; 4] = ["barter", "inn", "wrestling", "merchant"];
pub(crate) const WRESTLING_COSTS: [&str; 7] =
    ["worker", "raze", "gold", "wood", "food", "stone", "card"];
const READINGS: [&str; 11] = [
    "deck.faction_reshuffle",
    "gold.replaces_held",
    "market.merchant_mixed",
    "market.gold_is_wild",
    "raze.faction_owner_paid",
    "raze.faction_from_hand",
    "effects.twice_in_a_turn",
    "effects.twice_paid_together",
    "effects.pick_returns",
    "effects.discard_razes",
    "effects.rival_picks_discard",
];

impl Shuffler<'_> {
    fn flip(&mut self, key: &str) {
        let on = self.one_in(2);
        self.set(key, on);
    }

    fn one_of(&mut self, key: &str, values: &[&str]) {
        let value = self.pick(values);
        self.set(key, value);
    }
}

/// The variants and switches. Successive batches take each Wrestling cost in turn.
pub(crate) fn switches(rng: &mut Rng, batch: u64) -> Changes {
    let mut rules = Shuffler { rng, changes: Changes::new() };
    rules.set("market.wrestling_cost", WRESTLING_COSTS[batch as usize % WRESTLING_COSTS.len()]);
    for key in READINGS {
        rules.flip(key);
    }
    rules.one_of("effects.shared_deal_yields", &["location", "marker"]);
    rules.one_of("bank_limit", &["0", "1", "3", "100"]);
    rules.one_of("peaceful", &["false", "false", "true"]);
    rules.one_of("market.access", &["all", "all", "all", "all", "lead", "lead", "none"]);
    rules.one_of("market.round", &["0", "0", "0", "0", "1", "3"]);
    let stands: Vec<&str> = STANDS.into_iter().filter(|_| rules.one_in(2)).collect();
    rules.one_of("market.stands", &["random", "all", &format!("[{}]", stands.join(","))]);
    match rules.roll(&(0..=3)) {
        0 => rules.one_of("factions.lead", &FACTIONS),
        1 => {
            rules.one_of("factions.seats", &["japanese", "egyptians,barbarians", "romans,japanese"])
        }
        _ => {}
    }
    rules.changes
}

/// Short games with only the Wrestling stand. Successive batches take each cost in turn.
pub(crate) fn wrestling(rng: &mut Rng, batch: u64) -> Changes {
    let mut rules = Shuffler { rng, changes: Changes::new() };
    rules.set("rounds", 2);
    rules.set("market.stands", "[wrestling]");
    rules.set("market.wrestling_cost", WRESTLING_COSTS[batch as usize % WRESTLING_COSTS.len()]);
    for faction in FACTIONS {
        let income = "4 workers + 1 wood + 1 stone + 1 food + 1 gold + 1 raze";
        rules.set(&format!("faction.{faction}.produces"), income);
    }
    rules.changes
}

/// The switches, and every number changed.
pub(crate) fn other_numbers(rng: &mut Rng, batch: u64) -> Changes {
    let changes = switches(rng, batch);
    let mut rules = Shuffler { rng, changes };
    rules.number("rounds", 3..=6);
    rules.one_of("action_limit", &["1", "4", "20", "100"]);
    rules.each("hand", &["common", "faction"], 0..=5);
    rules.each("lookout", &["faction_cards", "peaceful_cards", "spare_cards"], 0..=3);
    rules.number("lookout.drafts", 0..=3);
    rules.number("hire.workers", 1..=3);
    rules.number("samurai.workers", 1..=2);
    rules.each("raze", &["hand", "rival"], 1..=2);
    rules.number("raze.guarded", 0..=2);
    rules.each("score", &["common", "faction"], 0..=3);
    rules.number("market.entry_workers", 0..=2);
    for stand in STANDS {
        rules.number(&format!("market.{stand}_gives"), 1..=3);
    }
    // The engine has room for only so many different trades, so a price rises at some sacrifice.
    let dear = rules.pick(&STANDS);
    rules.set(&format!("market.{dear}_pays"), if dear == "merchant" { 3 } else { 2 });
    match dear {
        "barter" | "merchant" => rules.set("market.gold_is_wild", false),
        "inn" => rules.set("market.merchant_pays", 1),
        _ => {}
    }
    let (cost, amends) = (rules.goods(&PLAIN_GOODS[..6], 1), rules.goods(&PLAIN_GOODS, 2));
    rules.set("deal.cost", cost);
    rules.set("raze.owner_gets", amends);
    for faction in FACTIONS {
        let income = format!("4 workers + 2 raze + {}", rules.reward());
        rules.set(&format!("faction.{faction}.produces"), income);
        rules.one_of(&format!("faction.{faction}.stores"), &PLAIN_GOODS[..6]);
        rules.flip(&format!("faction.{faction}.samurai"));
    }
    rules.changes
}

/// The switches, with decks of little but the printed cards that act on other cards. These are
/// cheap here, so that they meet each other.
pub(crate) fn crowded_deeds(rng: &mut Rng, batch: u64) -> Changes {
    let changes = switches(rng, batch);
    let mut rules = Shuffler { rng, changes };
    rules.set("rounds", 3);
    rules.set("action_limit", 25);
    rules.set("lookout.faction_cards", 3);
    let shipped = Rules::shipped(2);
    for card in &shipped.cards {
        let key = |field| format!("card.{}.{}.{field}", card.deck_name(), card.name);
        let is_plain = card.produces() || card.action().is_some_and(|it| it.deeds.is_empty());
        if is_plain {
            let copies = usize::from(rules.one_in(5));
            rules.set(&key("copies"), copies);
        } else {
            rules.set(&key("copies"), 2);
            rules.set(&key("cost"), "1 wood");
        }
    }
    for faction in FACTIONS {
        let income = "6 workers + 4 wood + 2 food + 3 gold + 3 raze + 2 defence";
        rules.set(&format!("faction.{faction}.produces"), income);
    }
    rules.changes
}

/// The switches, with small decks of mostly random cards, which often run out.
pub(crate) fn other_cards(rng: &mut Rng, batch: u64) -> Changes {
    let changes = switches(rng, batch);
    let mut rules = Shuffler { rng, changes };
    rules.set("action_limit", 20);
    for deck in ["common"].into_iter().chain(FACTIONS) {
        rules.thin(deck, 8);
        for number in 0..rules.roll(&(1..=if deck == "common" { 8 } else { 4 })) {
            rules.card(deck, &format!("new_{deck}_{number}"));
        }
    }
    for faction in FACTIONS {
        let hoard = rules.pick(&["1 gold", "3 gold", "20 gold + 18 raze"]);
        let income = format!("3 workers + 1 wood + 2 raze + 2 defence + {hoard}");
        rules.set(&format!("faction.{faction}.produces"), income);
    }
    rules.changes
}

/// Gold to spare, and cheap cards that bank, store, borrow and build, so that swaps meet them all.
/// Successive batches take each bank limit, and both ways to pay for a second use, in turn.
pub(crate) fn spare_gold(rng: &mut Rng, batch: u64) -> Changes {
    const BANK_LIMITS: [u32; 3] = [0, 1, 3];
    const CARDS: [(&str, &str, &str); 7] = [
        ("vault", "feature", "bank resources scoring 3 at 2 + 7 at 4"),
        ("shed", "feature", "store wood + stone"),
        ("pawnbroker", "feature", "gain 1 point for 1 stone when common is built"),
        ("library", "action", "spend 1 wood for 1 common card twice"),
        ("bazaar", "action", "spend 1 wood + 1 resource for 1 gold twice"),
        ("site_office", "action", "spend 1 stone to build hand card twice"),
        ("tenant", "action", "spend 1 food to borrow rival common location"),
    ];
    let mut rules = Shuffler { rng, changes: Changes::new() };
    rules.set("rounds", 3);
    rules.set("bank_limit", BANK_LIMITS[batch as usize % BANK_LIMITS.len()]);
    rules.set("effects.twice_paid_together", batch.is_multiple_of(2));
    rules.thin("common", 8);
    for (name, kind, effect) in CARDS {
        let key = |field| format!("card.common.new_{name}.{field}");
        rules.set(&key("copies"), 5);
        rules.set(&key("kind"), kind);
        rules.set(&key("cost"), "1 wood");
        rules.set(&key("raze"), "1 gold");
        rules.set(&key("effect"), effect);
    }
    for faction in FACTIONS {
        let income = "3 workers + 4 wood + 2 stone + 2 food + 4 gold + 1 raze";
        rules.set(&format!("faction.{faction}.produces"), income);
    }
    rules.changes
}

/// Small faction decks, and cheap cards that share deals and discard them. Successive batches play
/// with and without the erratum.
pub(crate) fn short_decks(rng: &mut Rng, batch: u64) -> Changes {
    const EFFECTS: [(&str, &str); 3] = [
        ("envoy", "spend nothing to share rival location twice"),
        ("censor", "spend nothing to discard own deal or rival deal"),
        ("scribe", "spend nothing to sift cards for 1 faction pick"),
    ];
    let mut rules = Shuffler { rng, changes: Changes::new() };
    rules.set("rounds", 4);
    rules.set("deck.faction_reshuffle", batch.is_multiple_of(2));
    rules.thin("common", 8);
    for (name, effect) in EFFECTS {
        let key = |field| format!("card.common.new_{name}.{field}");
        rules.set(&key("copies"), 6);
        rules.set(&key("kind"), "action");
        rules.set(&key("raze"), "1 faction card");
        rules.set(&key("effect"), effect);
    }
    for faction in FACTIONS {
        rules.thin(faction, 2);
        rules.set(&format!("faction.{faction}.produces"), "4 workers + 4 gold + 2 raze");
    }
    rules.changes
}

/// More gold than a supply can hold.
pub(crate) fn gold_rush(rng: &mut Rng, _: u64) -> Changes {
    let mut rules = Shuffler { rng, changes: Changes::new() };
    rules.set("rounds", 10);
    rules.set("card.common.ruins.bonus", "20 gold");
    rules.set("card.common.coppice.produces", "20 gold");
    for faction in FACTIONS {
        rules.set(&format!("faction.{faction}.produces"), "20 gold + 2 workers");
        rules.set(&format!("faction.{faction}.stores"), "gold");
    }
    rules.changes
}
