//! The packed Innkeeper engine agrees with a plain model of the rules, move by move.

mod reference;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use innsight::game::{Measure, Rng};
use innsight::games::Innkeeper;
use innsight::{Game, Move, Ruleset, Tabletop};
use reference::chance::Recording;
use reference::compare::{Transcript, assert_same, by_name};
use reference::innkeeper::{Game as Model, Rules, random_playout};
use reference::pile::Pile;
use reference::shuffler::{Changes, Shuffler, changed};
use serde_json::Value as Json;

type State = <Innkeeper as Game>::State;
type Event = <Innkeeper as Game>::Event;

const TABLES: [(&str, RangeInclusive<usize>); 3] =
    [("solo", 1..=1), ("mirror", 2..=4), ("traders", 2..=5)];
const COLOURS: [&str; 4] = ["red", "green", "yellow", "blue"];
const ROOMS: [&str; 3] = ["left", "centre", "right"];
const GOLD_MEASURES: [&str; 6] = [
    "bed_gold",
    "loyal_bonus_gold",
    "drink_gold",
    "sponsor_gold",
    "faction_gold",
    "corruption_gold",
];

/// Several times the length of the longest game that any ruleset here allows.
const ENDLESS: usize = 30_000;

#[test]
fn agrees_under_the_shipped_rules() {
    let coverage = compare_games(0..4, |_| Changes::new());
    // An Innkeeper can always recruit or activate staff while the Town Square has cards.
    coverage.assert_played(|kind| kind != "wait");
    coverage.assert_reached(&[Situation::LatecomerFirst]);
}

#[test]
fn agrees_under_plausible_rules() {
    let coverage = compare_games(100..103, plausible_changes);
    coverage.assert_reached(&[Situation::LatecomerFirst, Situation::LatecomerLast]);
}

#[test]
fn agrees_under_extreme_rules() {
    let coverage = compare_games(1000..1010, extreme_changes);
    coverage.assert_played(|_| true);
    coverage.assert_reached(&[Situation::LatecomerLoadsFirst, Situation::Reshuffled]);
}

#[test]
fn the_baseline_playout_follows_its_seed() {
    let ruleset = Innkeeper::ruleset().unwrap();
    for (table, seats) in TABLES {
        let rules = Rules::new(&ruleset, table, *seats.end()).unwrap();
        let scores = || (0..20).map(|seed| random_playout(&rules, &mut Rng::new(seed)));
        assert!(scores().eq(scores()));
        assert!(scores().collect::<BTreeSet<_>>().len() > 5);
    }
}

/// For each of `batches`, plays one game for every table, number of seats and lead seat.
fn compare_games(batches: std::ops::Range<u64>, changes: fn(&mut Rng) -> Changes) -> Coverage {
    let shipped = Innkeeper::ruleset().unwrap();
    let mut coverage = Coverage::default();
    for batch in batches {
        let mut rng = Rng::new(batch);
        for (table, sizes) in TABLES {
            for (seats, lead) in sizes.flat_map(|seats| (0..seats).map(move |lead| (seats, lead))) {
                let (changes, seed) = (changes(&mut rng), rng.bits());
                Case { table, seats, lead, seed, changes }.compare(&shipped, &mut coverage);
            }
        }
    }
    println!("{} games, {} moves, {} draws", coverage.games, coverage.moves, coverage.draws);
    println!("{:?}", coverage.situations);
    coverage
}

/// One game.
#[derive(Debug)]
struct Case {
    table: &'static str,
    seats: usize,
    lead: usize,
    seed: u64,
    changes: Changes,
}

impl Case {
    fn compare(&self, shipped: &Ruleset, coverage: &mut Coverage) {
        let mut transcript = Transcript::new(self);
        let ruleset = changed(shipped, &self.changes);
        let engine = Innkeeper::build(&ruleset, self.table, self.seats).unwrap();
        let rules = Rules::new(&ruleset, self.table, self.seats).unwrap();

        let (mut luck, mut rng) = (Recording::new(self.seed), Rng::new(self.seed));
        let mut state = engine.start(self.lead, &mut luck);
        let mut model = Model::start(&rules, self.lead, &mut luck);
        let mut census = Census::new(&rules);
        let mut events = Vec::new();
        loop {
            luck.assert_used_up();
            let mut position = engine.write_position(&state, None);
            if engine.to_move(&state).is_none() {
                position["turn"].as_object_mut().unwrap().remove("to_move");
            }
            census.check(&position, &model);
            assert_same("position", &position, &model.position());
            assert_eq!(engine.to_move(&state), model.to_move(), "the seat to move");
            for seat in 0..self.seats {
                assert_eq!(engine.score(&state, seat), model.score(seat), "score of seat {seat}");
            }
            if model.to_move().is_none() {
                break;
            }

            let (names, moves) = by_name(engine.legal(&state), |mv| engine.notation(mv));
            let (model_names, model_moves) = by_name(model.moves(), |mv| mv.to_string());
            assert_eq!(names, model_names, "legal moves (engine left, model right)");
            coverage.note_position(&model);
            let pick = rng.below(names.len() as u32) as usize;
            transcript.position = position;
            transcript.played.push(names[pick].clone());
            assert!(transcript.played.len() < ENDLESS, "the game does not end");
            engine.play(&mut state, moves[pick], &mut luck, &mut |event| events.push(event));
            model.play(model_moves[pick], &mut luck);
        }
        assert_measures_sum_to_scores(&engine, &state, &events);

        coverage.games += 1;
        coverage.moves += transcript.played.len();
        coverage.draws += luck.repeated();
        coverage.kinds.extend(transcript.played.iter().map(|name| kind_of_move(name).to_owned()));
    }
}

fn assert_measures_sum_to_scores(engine: &Innkeeper, state: &State, events: &[Event]) {
    for seat in 0..engine.seats() {
        let measures = engine.measure(state, events, seat);
        let gold = GOLD_MEASURES.map(|name| {
            let column = Innkeeper::MEASURES.iter().position(|&other| other == name).unwrap();
            match &measures[column] {
                Measure::Count(gold) => *gold,
                other => panic!("{name} is {other:?}"),
            }
        });
        assert_eq!(gold.iter().sum::<i32>(), engine.score(state, seat), "seat {seat}: {gold:?}");
    }
}

/// What a game can come to that no move's name shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Situation {
    /// The day is over, and a seat that passed its end goes before one that stands on it.
    LatecomerFirst,
    /// The same, in late loads.
    LatecomerLoadsFirst,
    /// In late loads, a seat that passed the day's end goes after one that stands on it.
    LatecomerLast,
    /// The discards have become the corruption deck.
    Reshuffled,
}

/// What a run of games has exercised.
#[derive(Default)]
struct Coverage {
    games: usize,
    moves: usize,
    draws: usize,
    kinds: BTreeSet<String>,
    /// How many positions showed each.
    situations: BTreeMap<Situation, usize>,
}

impl Coverage {
    fn note_position(&mut self, model: &Model) {
        let hours: Vec<usize> = model.order.iter().map(|&seat| model.players[seat].hour).collect();
        let is_close_finish = hours.iter().min() == Some(&model.day_end);
        let late_first = is_close_finish && hours[0] > model.day_end;
        let late_last = is_close_finish && hours[hours.len() - 1] > model.day_end;
        for (situation, holds) in [
            (Situation::LatecomerFirst, late_first),
            (Situation::LatecomerLoadsFirst, late_first && model.overtime),
            (Situation::LatecomerLast, late_last && model.overtime),
            (Situation::Reshuffled, !model.reshuffled.is_empty()),
        ] {
            if holds {
                *self.situations.entry(situation).or_default() += 1;
            }
        }
    }

    fn assert_reached(&self, situations: &[Situation]) {
        for situation in situations {
            assert!(self.situations.contains_key(situation), "{situation:?} was never reached");
        }
    }

    /// Asserts that each of the engine's kinds of move was played, if it is `expected`.
    fn assert_played(&self, expected: impl Fn(&str) -> bool) {
        let engine = Innkeeper::build(&Innkeeper::ruleset().unwrap(), "solo", 1).unwrap();
        for mv in 0..Innkeeper::MOVES {
            let name = engine.notation(Move(mv as u16));
            let kind = kind_of_move(&name);
            assert!(!expected(kind) || self.kinds.contains(kind), "`{kind}` was never played");
        }
    }
}

/// Each move is a kind of its own, except for the Housekeeper's many arrangements.
fn kind_of_move(name: &str) -> &str {
    if name.starts_with("arrange") { "arrange" } else { name }
}

/// Checks that no piece appears in or vanishes from the engine's positions.
struct Census<'a> {
    rules: &'a Rules,
    round: u64,
    adventurers: Pile,
    townsfolk: Pile,
    corruption: Pile,
}

impl<'a> Census<'a> {
    fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            round: 0,
            adventurers: Pile::of(&[&rules.bag[..], &rules.halls[..]].concat()),
            townsfolk: Pile::of(&rules.townsfolk),
            corruption: Pile::of(&rules.corruption),
        }
    }

    /// A position leaves out the two decks, so the model's stand in. Each draw checks them against
    /// the engine's.
    fn check(&mut self, position: &Json, model: &Model) {
        let rivals = position["rivals"].as_array().unwrap();
        let boards = || rivals.iter().chain([&position["inn"]]);
        let everywhere = |mut pile: Pile, keys: &[&str]| {
            for part in boards().chain([position, &position["turn"]]) {
                keys.iter().for_each(|&key| pile.gather(&part[key]));
            }
            pile
        };
        let places = ["bag", "boats", "piers", "halls", "loyal", "brawl", "drawn", "guests"];
        let adventurers = everywhere(Pile::default(), &places);
        self.admit_gift(position["round"].as_u64().unwrap(), &adventurers);
        assert_eq!(adventurers, self.adventurers, "adventurers");
        let townsfolk = everywhere(Pile::of(&model.town_deck), &["square", "staff", "recruit"]);
        assert_eq!(townsfolk, self.townsfolk, "townsfolk");
        let corruption = everywhere(Pile::of(&model.corruption_deck), &["corruption", "discards"]);
        assert_eq!(corruption, self.corruption, "corruption cards");
        boards().for_each(|board| self.check_supply(board));
    }

    /// A gift from outside the bag adds adventurers, once, as its round starts.
    fn admit_gift(&mut self, round: u64, found: &Pile) {
        if let Some(gift) = self.rules.gift.filter(|gift| !gift.from_bag)
            && (self.round + 1..=round).contains(&(gift.round as u64))
        {
            let colour = gift.colour.to_string();
            let extra = found.count(&colour).saturating_sub(self.adventurers.count(&colour));
            self.adventurers.add(&colour, extra.min(gift.count as u64));
        }
        self.round = round;
    }

    /// A supply is whatever is not on the board, so the board must never hold more than there is.
    fn check_supply(&self, board: &Json) {
        let rules = self.rules;
        let pile = |key: &str| {
            let mut pile = Pile::default();
            pile.gather(&board[key]);
            pile
        };
        let beds = pile("beds");
        for (sides, &tiles) in COLOURS.chunks(2).zip(&rules.tiles) {
            assert!(beds.count(sides[0]) + beds.count(sides[1]) <= tiles as u64, "tiles: {board}");
        }
        let (drinks, goods) = (rules.drink_supply, rules.trader_supply);
        for (key, supply) in [("drinks", drinks), ("small", goods), ("large", goods)] {
            assert!(pile(key).0.values().all(|&count| count <= supply as u64), "{key}: {board}");
        }
    }
}

impl Shuffler<'_> {
    /// A day of `hours`, with marks in any order, some of them equal and some past its end.
    fn clock(&mut self, hours: RangeInclusive<u32>, marks: RangeInclusive<u32>) {
        let last = (self.number("clock.hours", hours) + 2).min(40);
        for seats in ["two_seats", "three_seats", "four_seats"] {
            let length = self.roll(&marks);
            self.list(&format!("clock.marks.{seats}"), length, 1..=last);
        }
    }

    fn one_of(&mut self, key: &str, values: &[&str]) {
        let value = values[self.rng.below(values.len() as u32) as usize];
        self.set(key, value);
    }

    fn boats(&mut self, places: RangeInclusive<u32>) {
        let places = self.number("boat.places", places);
        self.number("boat.arrival", 0..=places - 1);
    }

    fn costs(&mut self, hours: RangeInclusive<u32>, cards: RangeInclusive<u32>) {
        self.each("bed.hours", &["cheap", "dear"], hours.clone());
        self.each("drink.hours", &ROOMS, hours.clone());
        self.each("trader.hours", &["small", "large"], hours.clone());
        self.number("staff.hours", hours.clone());
        self.number("clock.wait", hours.clone());
        self.list("town.hours", 4, hours);
        self.each("drink.corruption", &ROOMS, cards.clone());
        self.number("corruption.black_market", cards.clone());
        self.list("town.corruption", 4, cards);
    }

    fn prices(&mut self, range: RangeInclusive<u32>) {
        for prefix in ["bed.price", "goods.small", "goods.large"] {
            self.each(prefix, &COLOURS, range.clone());
        }
        self.number("hall.sponsorship", range);
    }

    fn rounds_and_gift(&mut self, rounds: RangeInclusive<u32>) {
        let rounds = self.number("rounds", rounds);
        let colour = COLOURS.get(self.rng.below(6) as usize).unwrap_or(&"none");
        self.set("gift.colour", colour);
        self.number("gift.count", 0..=7);
        self.number("gift.round", 1..=rounds);
    }
}

/// Every rule changed, by a little.
fn plausible_changes(rng: &mut Rng) -> Changes {
    let mut rules = Shuffler { rng, changes: Changes::new() };
    rules.rounds_and_gift(2..=4);
    rules.each("bag", &COLOURS, 7..=15);
    rules.number("bag.rogue", 2..=8);
    rules.number("bag.per_innkeeper", 0..=2);
    rules.each("hall", &["customers", "rogues"], 0..=3);
    rules.boats(3..=5);
    rules.clock(10..=14, 3..=7);
    rules.number("clock.closing", 0..=2);
    rules.one_of("clock.overrun", &["free", "barred", "carried"]);
    rules.one_of("clock.late_order", &["first", "last"]);
    rules.costs(1..=3, 0..=1);
    rules.prices(1..=10);
    rules.each("bed.tiles", &["cheap", "dear"], 1..=3);
    rules.each("loyal.seats", &COLOURS, 1..=4);
    rules.each("town.cards", &["discard", "small", "large", "load"], 1..=3);
    rules.number("corruption.cards.plain", 24..=48);
    rules.each("corruption.cards", &["single", "double"], 1..=5);
    rules.number("drink.supply", 2..=4);
    rules.number("trader.supply", 2..=4);
    rules.one_of("trader.handicap", &["fair", "0", "-200", "31"]);
    rules.one_of("loyal.pay", &["1,2,3,4,5,6,7,8", "1,2,4", "0,9,1", "3"]);
    for switch in ["loyal.same_night", "brawl.persists", "town.refresh", "gift.from_bag"] {
        let on = rules.one_in(2);
        rules.set(switch, on);
    }
    rules.changes
}

/// Plausible rules, with about a quarter of these changes on top.
fn extreme_changes(rng: &mut Rng) -> Changes {
    const TOWNSFOLK: [&str; 4] = ["discard", "small", "large", "load"];
    const CORRUPTION: [&str; 3] = ["plain", "single", "double"];
    let extremes: &[fn(&mut Shuffler)] = &[
        |rules| rules.rounds_and_gift(1..=1),
        |rules| rules.rounds_and_gift(5..=5),
        |rules| {
            let most = rules.roll(&(0..=6));
            rules.each("bag", &["red", "green", "yellow", "blue", "rogue"], 0..=most);
        },
        |rules| {
            // One colour crowds out the others, which fills the seats and the Brawl.
            rules.each("bag", &["red", "green", "yellow", "blue", "rogue"], 0..=2);
            let colour = ["red", "green", "yellow", "blue", "rogue"][rules.rng.below(5) as usize];
            rules.number(&format!("bag.{colour}"), 60..=88);
        },
        |rules| rules.each("hall", &["customers", "rogues"], 4..=4),
        |rules| rules.one_of("without.post", &["bartender", "housekeeper", "bouncer+security"]),
        |rules| {
            rules.one_of(
                "without.space",
                &["staff", "recruit", "cheap_bed", "dear_bed+pour_left", "pour_centre+pour_right"],
            )
        },
        |rules| rules.one_of("without.bedroom", &["left", "centre", "right", "left+right"]),
        |rules| rules.one_of("without.townsfolk", &TOWNSFOLK),
        |rules| rules.boats(1..=2),
        |rules| rules.clock(1..=4, 0..=8),
        |rules| rules.clock(15..=40, 0..=12),
        |rules| rules.each("clock", &["closing"], 0..=12),
        |rules| rules.costs(1..=12, 0..=10),
        |rules| rules.prices(0..=1),
        |rules| rules.prices(900..=1000),
        |rules| rules.each("bed.tiles", &["cheap", "dear"], 0..=1),
        |rules| rules.each("loyal.seats", &COLOURS, 0..=0),
        |rules| rules.each("loyal.seats", &COLOURS, 7..=7),
        |rules| rules.each("town.cards", &TOWNSFOLK, 0..=0),
        |rules| rules.each("town.cards", &TOWNSFOLK, 0..=1),
        |rules| rules.each("town.cards", &TOWNSFOLK, 0..=7),
        |rules| rules.each("corruption.cards", &CORRUPTION, 0..=0),
        |rules| rules.each("corruption.cards", &CORRUPTION, 0..=2),
        |rules| rules.each("corruption.cards", &CORRUPTION, 10..=14),
        |rules| ["drink", "trader"].iter().for_each(|who| rules.each(who, &["supply"], 0..=1)),
        |rules| ["drink", "trader"].iter().for_each(|who| rules.each(who, &["supply"], 7..=7)),
    ];
    let changes = plausible_changes(rng);
    let mut rules = Shuffler { rng, changes };
    for extreme in extremes {
        if rules.one_in(4) {
            extreme(&mut rules);
        }
    }
    rules.changes
}
