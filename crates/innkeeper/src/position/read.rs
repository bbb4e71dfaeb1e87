//! Reads a position file, and samples what it leaves to chance.

use innsight_core::Result;
use innsight_core::game::{Game, MAX_SEATS, Position, Rng, Tabletop};
use innsight_core::input::{Entry, Fields, Value};
use innsight_core::rules::Ruleset;

use super::board::is_innkeeper;
use super::parts::given_counts;
use crate::rules::{
    Adventurer, Bag, Boat, ByPier, Innkeeper, Phase, Pier, Play, Seating, Set, Slot, State, Step,
    read_choice,
};

const KEYS: [&str; 20] = [
    "game",
    "format_version",
    "rules",
    "table",
    "seats",
    "seat",
    "lead",
    "round",
    "phase",
    "square",
    "gone",
    "turn",
    "boats",
    "piers",
    "halls",
    "bag",
    "discards",
    "reshuffled",
    "inn",
    "rivals",
];

/// The hour on a board. Any mistake in it is reported later, when the board is read.
fn peek_hour(board: &Entry) -> u8 {
    board.peek("hour").and_then(|hour| hour.whole(0..=u8::MAX).ok()).unwrap_or(0)
}

/// A position as typed: checked, with nothing sampled yet.
pub(crate) struct Draft {
    pub(crate) game: Innkeeper,
    pub(crate) state: State,
    pub(crate) seat: usize,
    pub(super) phase: Phase,
    /// The boats at sea that the file leaves out.
    pub(super) unknown_boats: Set<Boat>,
    unknown_square: bool,
    /// The Halls that the file gives as empty, though set-up fills them.
    pub(super) emptied_halls: Set<Adventurer>,
}

impl Draft {
    pub(crate) fn read(rules: &Ruleset, entry: &Entry) -> Result<Self> {
        Self::read_with(entry, |table, seats| Innkeeper::compile(rules, table, seats))
    }

    /// `compile` gives the rules for the file's table and number of seats.
    pub(super) fn read_with(
        entry: &Entry,
        compile: impl FnOnce(&str, usize) -> Result<Innkeeper>,
    ) -> Result<Self> {
        let file = entry.fields(&KEYS)?;
        let blank = entry.with(Value::Table(Vec::new()));
        let mut boards = file.get("rivals").map(Entry::items).unwrap_or_default();
        let seats = file.read("seats", |e| e.whole(boards.len() + 1..=MAX_SEATS))?;
        let table = file.read("table", |e| e.choice(&Seating::NAMES))?;
        let min_seats = table.map_or(1, |table| *Innkeeper::TABLES[table].seats.start());
        boards.resize(seats.unwrap_or(min_seats.max(boards.len() + 1)) - 1, blank.clone());
        let seat = file.read("seat", |e| e.whole(0..=boards.len()))?.unwrap_or(0);
        boards.insert(seat, file.get("inn").unwrap_or(&blank).clone());

        // Whether each seat is an Innkeeper, where its board shows it.
        let mut roles: Vec<Option<bool>> =
            boards.iter().map(is_innkeeper).collect::<Result<_>>()?;
        roles[seat].get_or_insert(true);
        let innkeepers = roles.iter().filter(|&&role| role == Some(true)).count();
        let implied = match (boards.len(), innkeepers) {
            (1, _) => Seating::Solo,
            (_, ..=1) => Seating::Traders,
            _ => Seating::Mirror,
        };
        let table = &Innkeeper::TABLES[table.unwrap_or(implied.index())];
        if !table.seats.contains(&boards.len()) {
            let (name, seats) = (table.name, boards.len());
            return Err(file.error(format!("the {name} table cannot seat {seats} players")));
        }
        let game = compile(table.name, boards.len())?;

        let lead = match game.seating {
            Seating::Traders => {
                let innkeeper = roles.iter().position(|&role| role == Some(true));
                innkeeper.or(roles.iter().position(Option::is_none)).unwrap_or(seat)
            }
            _ => file.read("lead", |e| e.whole(0..=boards.len() - 1))?.unwrap_or(seat),
        };
        let phase =
            file.read("phase", |e| read_choice(e, &Phase::ALL))?.unwrap_or(Phase::Production);
        let mut state = game.bare_state(lead);
        state.round = file.read("round", |e| e.whole(1..=game.rounds))?.unwrap_or(1);
        if let Some(gift) = game.gift.filter(|gift| !gift.from_bag && gift.round <= state.round) {
            state.bag.add(gift.colour, gift.count.min(game.loyal_seats[gift.colour]));
        }
        let unknown_square = file.get("square").is_none();
        let mut draft = Self {
            game,
            state,
            seat,
            phase,
            unknown_boats: Set::EMPTY,
            unknown_square,
            emptied_halls: Set::EMPTY,
        };

        let turn = file.get("turn").unwrap_or(&blank).fields(&phase.turn_keys())?;
        draft.read_order(&turn, &boards.iter().map(peek_hour).collect::<Vec<_>>())?;
        draft.read_harbour(&file)?;
        for (seat, board) in boards.iter().enumerate() {
            draft.read_board(seat, board)?;
        }
        draft.read_step(&turn)?;
        draft.read_supplies(&file)?;
        Ok(draft)
    }

    /// Whether `seat` has had this round's guests.
    pub(super) fn has_hosted(&self, seat: usize) -> bool {
        self.phase == Phase::Over
            || (self.phase == Phase::Accommodation && self.state.has_had_turn(seat))
    }

    fn read_supplies(&mut self, file: &Fields) -> Result<()> {
        let state = &mut self.state;
        if let Some(square) = file.get("square") {
            let cards = square.list();
            if cards.len() != Slot::COUNT {
                return Err(square.expected("four townsfolk, from the newest to the oldest"));
            }
            for (slot, card) in cards.iter().enumerate() {
                state.square[slot] = state.take_townsfolk(card)?;
            }
        }
        for card in file.get("gone").map(Entry::list).unwrap_or_default() {
            state.take_townsfolk(&card)?;
        }
        if let Some(discards) = file.get("discards") {
            state.discards = state.take_corruption(discards)?;
        }
        if let Some(reshuffled) = file.get("reshuffled") {
            state.reshuffled = self.game.bare_state(0).take_corruption(reshuffled)?;
        }
        if state.unseen.iter().map(|&size| u32::from(size)).sum::<u32>() > state.deck.total() {
            return Err(file.error("the players hold more corruption cards than the deck has"));
        }
        if let Some(entry) = file.get("bag") {
            // Of a kind that is left out, the bag holds all that are not on the table.
            let given = given_counts(entry, &Adventurer::ALL)?;
            let counts = Adventurer::ALL.map(|kind| given[kind].unwrap_or(state.bag.count(kind)));
            state.take_from_bag(counts, entry)?;
            state.bag = Bag::new(counts);
        }
        Ok(())
    }

    /// The places on each pier that belong to a docked boat but are not filled in.
    pub(crate) fn open_places(&self) -> ByPier<u32> {
        if self.phase != Phase::Production {
            return Default::default();
        }
        Pier::ALL.map(|pier| {
            let boats = (pier.berths() & !self.state.free_berths).len();
            (boats * self.game.places).saturating_sub(self.state.piers[pier].total())
        })
    }

    /// Whether anyone can still recruit from the Town Square as it lies.
    fn square_matters(&self) -> bool {
        let Self { game, state, .. } = self;
        let has_time = state.hours[..game.seats].iter().any(|&hour| hour < state.day_end);
        let today = self.phase == Phase::Production && has_time;
        let tomorrow = state.round < game.rounds && !game.refreshes_square;
        state.town.total() > 0 && (today || tomorrow)
    }

    /// Samples what the file leaves out, which gives one determinisation of the position.
    pub(crate) fn complete(mut self, rng: &mut Rng) -> Position<Innkeeper> {
        let open = self.open_places();
        let gaps = [
            (self.unknown_square && self.square_matters(), "the Town Square"),
            (!self.unknown_boats.is_empty(), "the boats"),
            (open != [0; Pier::COUNT], "the rest of the piers"),
            (self.state.unseen[self.seat] > 0, "your corruption cards"),
        ];
        self.game.imagine(&mut self.state, self.seat, rng);
        let mut play = Play { game: &self.game, state: &mut self.state, luck: rng, log: &mut drop };
        if self.unknown_square {
            play.state.square = Slot::ALL.map(|_| play.draw_townsfolk());
        }
        for boat in self.unknown_boats.iter() {
            play.board(boat, self.game.arrival);
        }
        for pier in Pier::ALL {
            for _ in 0..open[pier] {
                if let Some(kind) = play.draw_adventurer() {
                    play.state.piers[pier].add(kind, 1);
                }
            }
        }
        // An evening position may name a step with nothing to decide; move on to the next one.
        match play.state.step {
            Step::Sell { lot, smuggling: true } if play.state.inn().goods(lot) > 0 => {}
            Step::Sell { lot, .. } => play.offer_goods(lot.index()),
            Step::Guest(pier) => {
                play.offer_guests(play.state.place_of(play.state.mover()), Set::starting_at(pier))
            }
            _ => {}
        }
        let sampled = gaps.into_iter().filter_map(|(gap, name)| gap.then_some(name)).collect();
        Position { game: self.game, state: self.state, seat: self.seat, sampled }
    }
}
