//! One game in both engine and model, compared after every move.

use std::path::Path;
use std::sync::LazyLock;

use innsight::game::Rng;
use innsight::games::Settlers;
use innsight::{Entry, Game, Ruleset, Tabletop};
use serde_json::Value as Json;

use super::Coverage;
use crate::reference::chance::Recording;
use crate::reference::compare::{Transcript, assert_same, by_name};
use crate::reference::pile::Pile;
use crate::reference::settlers::{Game as Model, Rules};
use crate::reference::shuffler::{Changes, changed};

/// Several times the length of the longest game that any ruleset here allows.
const ENDLESS: usize = 30_000;

/// The shipped ruleset that a case starts from.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Deck {
    Printed,
    StandIns,
}

impl Deck {
    pub(crate) fn ruleset(self) -> &'static Ruleset {
        static PRINTED: LazyLock<Ruleset> = LazyLock::new(|| Settlers::ruleset().unwrap());
        static STAND_INS: LazyLock<Ruleset> = LazyLock::new(|| {
            let mut ruleset = PRINTED.clone();
            ruleset.apply_file(Path::new("settlers-stand-ins")).unwrap();
            ruleset
        });
        match self {
            Self::Printed => &PRINTED,
            Self::StandIns => &STAND_INS,
        }
    }
}

/// How the moves of a game are picked.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Style<'a> {
    Uniform,
    /// Seldom passes while there is anything else to do, so that empires grow and decks run out.
    Busy,
    /// Busy, but builds and uses this card whenever it can, and seldom parts with it.
    Favouring(&'a str),
}

impl Style<'_> {
    fn pick(self, names: &[String], rng: &mut Rng) -> usize {
        if let Self::Favouring(card) = self {
            let wanted = [format!("build {card}"), format!("use {card}")];
            if let Some(pick) = names.iter().position(|name| wanted.contains(name)) {
                return pick;
            }
        }
        loop {
            let pick = rng.below(names.len() as u32) as usize;
            if !self.avoids(&names[pick]) || rng.below(30) == 0 {
                return pick;
            }
        }
    }

    fn avoids(self, name: &str) -> bool {
        match self {
            Self::Uniform => false,
            Self::Busy => name == "pass",
            Self::Favouring(card) => name == "pass" || name.ends_with(card),
        }
    }
}

/// One ruleset at one table.
#[derive(Debug)]
pub(crate) struct Case {
    pub deck: Deck,
    pub changes: Changes,
    pub seats: usize,
    pub lead: usize,
    /// The seats that are kept to `no-market`.
    pub abstainers: Vec<usize>,
    pub seed: u64,
}

impl Case {
    /// Plays one game in each style.
    pub(crate) fn compare(&self, styles: &[Style], coverage: &mut Coverage) {
        let shipped = self.deck.ruleset();
        let ruleset = changed(shipped, &self.changes);
        let built = Settlers::build(&ruleset, "standard", self.seats);
        let mut engine = built.unwrap_or_else(|error| panic!("{error}\n{self:?}"));
        for &seat in &self.abstainers {
            let strategy = Entry::typed("the test", "strategy", "no-market");
            engine = engine.restricted(seat, &strategy).unwrap();
        }
        let new_keys = self.changes.iter().map(|(key, _)| key).filter(|k| shipped.get(k).is_err());
        let added = new_keys.filter_map(|key| key.strip_prefix("card.")?.strip_suffix(".copies"));
        let mut rules = Rules::new(&ruleset, &added.collect::<Vec<_>>(), self.seats).unwrap();
        rules.abstainers.clone_from(&self.abstainers);
        let mut luck = Recording::new(self.seed);
        for &style in styles {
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
            transcript.position = position;
            transcript.played.push(names[pick].clone());
            assert!(transcript.played.len() < ENDLESS, "the game does not end");
            engine.step(&mut state, moves[pick], luck);
            model.play(model_moves[pick], luck);
            coverage.note_move(&transcript.position, &names[pick], &model);
        }
        coverage.note_game(&transcript.played, &model);
    }
}

/// An engine's position without what means nothing: the order of `used` and `options`, and a last
/// `to_move`.
fn tidied(mut position: Json) -> Json {
    let sort = |table: &mut Json, key| {
        if let Some(Json::Array(names)) = table.get_mut(key) {
            names.sort_by(|a, b| a.as_str().cmp(&b.as_str()));
        }
    };
    sort(&mut position, "used");
    for rival in position["rivals"].as_array_mut().unwrap() {
        sort(rival, "used");
    }
    if let Some(pending) = position.get_mut("pending") {
        sort(pending, "options");
    }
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
    for key in ["offer", "common_discards", "removed"] {
        pile.gather(&position[key]);
    }
    let pending = &position["pending"];
    pile.gather(&pending["drawn"]);
    if pending["step"] == "give-up" {
        pile.gather(&pending["card"]);
    }
    for board in position["rivals"].as_array().unwrap().iter().chain([position]) {
        for key in ["hand", "empire", "deals", "stolen", "foundations", "discards"] {
            pile.gather(&board[key]);
        }
        for loan in board["borrowed"].as_array().into_iter().flatten() {
            pile.gather(&loan["card"]);
        }
    }
    pile
}
