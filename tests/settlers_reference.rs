//! The packed Settlers engine agrees with a plain model of the rules, move by move.

mod reference;

use std::collections::BTreeSet;
use std::ops::Range;

use innsight::game::Rng;
use innsight::games::Settlers;
use innsight::{Game, Move, Ruleset, Tabletop};
use reference::chance::Recording;
use reference::compare::{Transcript, assert_same, by_name};
use reference::pile::Pile;
use reference::settlers::{Game as Model, Rules, random_playout};
use reference::shuffler::{Changes, Shuffler, changed};
use serde_json::Value as Json;

const FACTIONS: [&str; 4] = ["barbarians", "japanese", "romans", "egyptians"];
const STANDS: [&str; 4] = ["barter", "inn", "wrestling", "merchant"];
const WRESTLING_COSTS: [&str; 7] = ["worker", "raze", "gold", "wood", "food", "stone", "card"];
const PLAIN_GOODS: [&str; 7] = ["wood", "stone", "food", "gold", "worker", "raze", "defence"];
const OTHER_GAINS: [&str; 8] =
    ["point", "card", "common card", "faction card", "faction pick", "repeat", "loot", "samurai"];
const COLOURS: [&str; 8] = ["brown", "grey", "red", "pink", "gold", "blue", "black", "purple"];
const STEPS: [&str; 12] = [
    "give-up",
    "guard",
    "samurai",
    "raid",
    "hire",
    "market",
    "option",
    "repeat",
    "free-samurai",
    "loot",
    "pick",
    "draw",
];

/// Several times the length of the longest game that any ruleset here allows.
const ENDLESS: usize = 30_000;

#[test]
fn agrees_under_the_shipped_rules() {
    let coverage = compare_games(0..16, |_, _| Changes::new());
    coverage.assert_every_move_and_step();
}

#[test]
fn agrees_under_every_switch() {
    let coverage = compare_games(100..114, switches);
    for cost in WRESTLING_COSTS {
        coverage.assert_played(&format!("wrestling {cost}"));
    }
}

#[test]
fn agrees_under_other_numbers() {
    compare_games(200..210, other_numbers);
}

#[test]
fn agrees_under_other_cards() {
    compare_games(300..310, other_cards);
}

#[test]
fn agrees_when_goods_reach_their_limit() {
    compare_games(400..401, gold_rush);
}

#[test]
fn the_baseline_playout_follows_its_seed() {
    for seats in 2..=4 {
        let rules = Rules::shipped(seats);
        let scores = || (0..20).map(|seed| random_playout(&rules, &mut Rng::new(seed)));
        assert!(scores().eq(scores()));
        assert!(scores().collect::<BTreeSet<_>>().len() > 5);
    }
}

/// For each of `batches` and each number of seats, plays one ruleset in both styles.
fn compare_games(batches: Range<u64>, changes: fn(&mut Rng, u64) -> Changes) -> Coverage {
    let shipped = Settlers::ruleset().unwrap();
    let mut coverage = Coverage::default();
    for batch in batches {
        let mut rng = Rng::new(batch);
        for seats in 2..=4 {
            let (changes, lead) = (changes(&mut rng, batch), rng.below(seats as u32) as usize);
            Case { seats, lead, seed: rng.bits(), changes }.compare(&shipped, &mut coverage);
        }
    }
    println!("{} games, {} moves, {} draws", coverage.games, coverage.moves, coverage.draws);
    coverage
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Style {
    Uniform,
    /// Seldom passes while there is anything else to do, so that empires grow and decks run out.
    Busy,
}

impl Style {
    fn pick(self, names: &[String], rng: &mut Rng) -> usize {
        loop {
            let pick = rng.below(names.len() as u32) as usize;
            if self == Self::Uniform || names[pick] != "pass" || rng.below(30) == 0 {
                return pick;
            }
        }
    }
}

/// One ruleset at one table.
#[derive(Debug)]
struct Case {
    seats: usize,
    lead: usize,
    seed: u64,
    changes: Changes,
}

impl Case {
    fn compare(&self, shipped: &Ruleset, coverage: &mut Coverage) {
        let ruleset = changed(shipped, &self.changes);
        let engine = Settlers::build(&ruleset, "standard", self.seats).unwrap();
        let new_keys = self.changes.iter().map(|(key, _)| key).filter(|k| shipped.get(k).is_err());
        let added = new_keys.filter_map(|key| key.strip_prefix("card.")?.strip_suffix(".copies"));
        let rules = Rules::new(&ruleset, &added.collect::<Vec<_>>(), self.seats).unwrap();
        let mut luck = Recording::new(self.seed);
        for style in [Style::Uniform, Style::Busy] {
            self.play(&engine, &rules, style, &mut luck, coverage);
        }
        coverage.draws += luck.repeated();
    }

    fn play(
        &self,
        engine: &Settlers,
        rules: &Rules,
        style: Style,
        luck: &mut Recording,
        coverage: &mut Coverage,
    ) {
        let mut transcript = Transcript::new(self);
        let mut rng = Rng::new(self.seed);
        let mut state = engine.start(self.lead, luck);
        let mut model = Model::start(rules, self.lead, luck);
        let cards = cards_in_play(&model);
        loop {
            luck.assert_used_up();
            let position = tidied(engine.write_position(&state, None));
            assert_same("position", &position, &model.position());
            assert_eq!(census(&position, &model), cards, "the cards found, and those in play");
            assert_eq!(engine.to_move(&state), model.to_move(), "the seat to move");
            for seat in 0..self.seats {
                assert_eq!(engine.score(&state, seat), model.score(seat), "score of seat {seat}");
                for other in 0..seat {
                    let order = engine.standing(&state, seat).cmp(&engine.standing(&state, other));
                    let expected = model.standing(seat).cmp(&model.standing(other));
                    assert_eq!(order, expected, "seat {seat} against seat {other}");
                }
            }
            let (names, moves) = by_name(engine.legal(&state), |mv| engine.notation(mv));
            let (model_names, model_moves) = by_name(model.moves(), |mv| mv.to_string());
            assert_eq!(names, model_names, "legal moves (engine left, model right)");
            if model.to_move().is_none() {
                break;
            }

            let pick = style.pick(&names, &mut rng);
            coverage.steps.extend(position["pending"]["step"].as_str().map(String::from));
            transcript.played.push(names[pick].clone());
            assert!(transcript.played.len() < ENDLESS, "the game does not end");
            engine.step(&mut state, moves[pick], luck);
            model.play(model_moves[pick], luck);
        }
        coverage.games += 1;
        coverage.moves += transcript.played.len();
        coverage.kinds.extend(transcript.played.iter().map(|name| kind_of_move(name).to_owned()));
    }
}

/// An engine's position without what means nothing: the order of `used`, and a last `to_move`.
fn tidied(mut position: Json) -> Json {
    let sort_used = |board: &mut Json| {
        if let Some(Json::Array(used)) = board.get_mut("used") {
            used.sort_by(|a, b| a.as_str().cmp(&b.as_str()));
        }
    };
    sort_used(&mut position);
    position["rivals"].as_array_mut().unwrap().iter_mut().for_each(sort_used);
    if position["phase"] == "over" {
        position.as_object_mut().unwrap().remove("to_move");
    }
    position
}

/// The common deck and the decks of the seated factions, complete.
fn cards_in_play(model: &Model) -> Pile {
    let decks = model.players.iter().map(|player| player.faction.deck).chain([0]);
    Pile::of(&decks.flat_map(|deck| model.rules.deck(deck)).collect::<Vec<_>>())
}

/// Every card in the engine's position. That leaves out the decks, so the model's stand in; each
/// draw checks them against the engine's.
fn census(position: &Json, model: &Model) -> Pile {
    let mut pile = Pile::default();
    for deck in model.players.iter().map(|player| &player.deck).chain([&model.common]) {
        deck.cards.iter().for_each(|card| pile.add(&card.name, 1));
    }
    let pending = &position["pending"];
    for part in
        [&position["offer"], &position["common_discards"], &pending["card"], &pending["drawn"]]
    {
        pile.gather(part);
    }
    for board in position["rivals"].as_array().unwrap().iter().chain([position]) {
        for key in ["hand", "empire", "deals", "foundations", "discards"] {
            pile.gather(&board[key]);
        }
    }
    pile
}

/// What a run of games has exercised.
#[derive(Default)]
struct Coverage {
    games: usize,
    moves: usize,
    draws: usize,
    kinds: BTreeSet<String>,
    steps: BTreeSet<String>,
}

impl Coverage {
    fn assert_played(&self, kind: &str) {
        assert!(self.kinds.contains(kind), "`{kind}` was never played");
    }

    /// Asserts that every kind of move of the shipped rules was played, and every step reached.
    fn assert_every_move_and_step(&self) {
        let engine = Settlers::build(&Settlers::ruleset().unwrap(), "standard", 4).unwrap();
        let names = (0..Settlers::MOVES).map(|mv| engine.notation(Move(mv as u16)));
        for name in names.filter(|name| !name.starts_with("unused")) {
            self.assert_played(kind_of_move(&name));
        }
        assert_eq!(self.steps, STEPS.map(String::from).into());
    }
}

/// Each move is a kind of its own, except that the card or loot that it names does not count.
fn kind_of_move(name: &str) -> &str {
    match name.split_once(' ') {
        Some((verb @ ("choose" | "build" | "deal" | "raze" | "use"), _)) => verb,
        Some(("loot", _)) => &name[.."loot N".len()],
        _ => name,
    }
}

impl Shuffler<'_> {
    fn flip(&mut self, key: &str) {
        let on = self.one_in(2);
        self.set(key, on);
    }

    fn one_of(&mut self, key: &str, values: &[&str]) {
        let value = self.pick(values);
        self.set(key, value);
    }

    /// One or two terms, each with a different good.
    fn goods(&mut self, goods: &[&str], most: u32) -> String {
        let mut chosen = vec![self.pick(goods)];
        if self.one_in(2) {
            chosen.push(self.pick(goods));
            chosen.dedup();
        }
        let term = |good| format!("{} {good}", self.roll(&(1..=most)));
        chosen.into_iter().map(term).collect::<Vec<_>>().join(" + ")
    }

    fn reward(&mut self) -> String {
        self.goods(&[&PLAIN_GOODS[..], &OTHER_GAINS].concat(), 2)
    }

    fn gain(&mut self) -> String {
        let reward = self.reward();
        let counted = if self.one_in(4) { "samurai" } else { self.pick(&COLOURS) };
        let most = self.roll(&(1..=5));
        if self.one_in(3) { format!("{reward} per {counted} up to {most}") } else { reward }
    }

    /// Adds a random card, with enough copies to meet its own kind in an empire.
    fn card(&mut self, deck: &str, name: &str) {
        let key = |field| format!("card.{deck}.{name}.{field}");
        let kind = self.pick(&["production", "action", "feature"]);
        let (gain, colour) = (self.gain(), self.pick(&COLOURS[..3]));
        let (field, text) = match (kind, self.one_in(2)) {
            ("production", true) => ("produces", gain),
            ("production", false) => ("produces", format!("{gain} or {}", self.gain())),
            ("action", is_twice) => {
                let (cost, twice) =
                    (self.goods(&PLAIN_GOODS[..6], 1), if is_twice { " twice" } else { "" });
                ("effect", format!("spend {cost} for {gain}{twice}"))
            }
            (_, true) => ("effect", format!("store {}", self.pick(&PLAIN_GOODS[..6]))),
            (_, false) => ("effect", format!("gain {gain} when {colour} is built")),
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
    fn thin(&mut self, deck: &str, keep: u32) {
        for name in Rules::shipped_cards(deck) {
            if !self.one_in(keep) {
                self.set(&format!("card.{deck}.{name}.copies"), 0);
            }
        }
    }
}

/// The variants and switches. Successive batches take each Wrestling cost in turn.
fn switches(rng: &mut Rng, batch: u64) -> Changes {
    let mut rules = Shuffler { rng, changes: Changes::new() };
    rules.set("market.wrestling_cost", WRESTLING_COSTS[batch as usize % WRESTLING_COSTS.len()]);
    for key in ["market.merchant_mixed", "market.gold_is_wild", "raze.faction_owner_paid"] {
        rules.flip(key);
    }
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

/// The switches, and every number changed.
fn other_numbers(rng: &mut Rng, batch: u64) -> Changes {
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

/// The switches, with small decks of mostly random cards, which often run out.
fn other_cards(rng: &mut Rng, batch: u64) -> Changes {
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

/// More gold than a supply can hold.
fn gold_rush(rng: &mut Rng, _: u64) -> Changes {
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
