//! Many games, stepped together.

use innsight_core::game::{Move, Moves, Rng, derive_seed};
use innsight_core::input::Entry;
use innsight_core::{Error, ErrorKind, Result};
use innsight_engine::erased::StateBatch;

use super::Match;

const MAX_GAMES: usize = 1 << 20;

/// A game of a [`Batch`] that has just ended.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Ended {
    /// Its place in the batch.
    pub index: usize,
    /// The scores, by seat.
    pub scores: Vec<i32>,
    /// The shares of the win, by seat.
    pub wins: Vec<f32>,
    /// What each seat saw at the end, by seat.
    pub features: Vec<Vec<i32>>,
    /// Whether it was stopped after [`Match::MAX_DECISIONS`] moves, and scored as it stood.
    pub cut_off: bool,
}

struct Slot {
    seed: u64,
    played: Vec<Move>,
    legal: Vec<Move>,
}

/// Many games at one table, each of which takes one move in a step. A game that ends is replaced
/// by a new deal at once.
pub struct Batch {
    table: Match,
    states: Box<dyn StateBatch>,
    slots: Vec<Slot>,
    feature_count: usize,
}

impl Batch {
    /// `size` new games at the table of `table`, and under its rules.
    pub fn new(table: &Match, size: usize, seed: u64) -> Result<Self> {
        Entry::typed("size", "", &size.to_string()).whole(1..=MAX_GAMES)?;
        let deals = (0..size as u64).map(|index| (derive_seed(seed, index), Vec::new()));
        Self::from_records(table, deals)
    }

    /// The batch that [`Batch::records`] described.
    pub fn from_records(
        table: &Match,
        records: impl IntoIterator<Item = (u64, Vec<Move>)>,
    ) -> Result<Self> {
        let mut batch = Self {
            table: table.dealt(0),
            states: table.state().tools().batch(),
            slots: Vec::new(),
            feature_count: table.state().feature_values(0).len(),
        };
        let mut scratch = Moves::new();
        for (index, (seed, moves)) in records.into_iter().enumerate() {
            batch.slots.push(Slot { seed, played: Vec::new(), legal: Vec::new() });
            batch.deal(index, seed, &mut scratch);
            for mv in moves {
                batch.check_legal(index, mv)?;
                batch.play(index, mv, &mut scratch);
            }
        }
        Ok(batch)
    }

    /// Each game's seed and its moves so far.
    pub fn records(&self) -> impl ExactSizeIterator<Item = (u64, &[Move])> {
        self.slots.iter().map(|slot| (slot.seed, &slot.played[..]))
    }

    /// A copy of the game at `index`, which meets the same luck.
    pub fn game(&self, index: usize) -> Result<Match> {
        Entry::typed("index", "", &index.to_string()).whole(0..=self.slots.len() - 1)?;
        let slot = &self.slots[index];
        let mut game = self.table.dealt(slot.seed);
        slot.played.iter().try_for_each(|&mv| game.play(mv))?;
        Ok(game)
    }

    /// Plays one move in every game, and returns the games that ended. If any move is not legal,
    /// none is played.
    pub fn step(&mut self, moves: &[Move]) -> Result<Vec<Ended>> {
        if moves.len() != self.slots.len() {
            return Err(Error::input(format!(
                "give one move for each of the {} games, not {}",
                self.slots.len(),
                moves.len()
            )));
        }
        moves.iter().enumerate().try_for_each(|(index, &mv)| self.check_legal(index, mv))?;
        let mut ended = Vec::new();
        let mut scratch = Moves::new();
        for (index, &mv) in moves.iter().enumerate() {
            self.play(index, mv, &mut scratch);
            let slot = &self.slots[index];
            let is_over = slot.legal.is_empty();
            if is_over || slot.played.len() >= Match::MAX_DECISIONS {
                let scores = self.states.scores(index);
                let wins = self.states.wins(index)[..scores.len()].to_vec();
                let features = (0..scores.len()).map(|seat| self.features(index, seat)).collect();
                ended.push(Ended { index, scores, wins, features, cut_off: !is_over });
                self.deal(index, derive_seed(slot.seed, u64::MAX), &mut scratch);
            }
        }
        Ok(ended)
    }

    /// Writes a row for each game: the seat to move, the features that it sees, and a mask of
    /// [`Match::move_count`] cells that is true for its legal moves.
    ///
    /// # Panics
    /// If a slice is too short.
    pub fn observe(&self, seats: &mut [i64], features: &mut [i32], masks: &mut [bool]) {
        let move_count = self.table.move_count();
        masks.fill(false);
        for (index, slot) in self.slots.iter().enumerate() {
            let row = &mut features[index * self.feature_count..][..self.feature_count];
            seats[index] = self.states.observe(index, row) as i64;
            for mv in &slot.legal {
                masks[index * move_count + usize::from(mv.0)] = true;
            }
        }
    }

    /// For each game, one of its legal moves at random.
    pub fn random_moves(&self, seed: u64) -> Vec<Move> {
        let mut rng = Rng::new(seed);
        let pick = |slot: &Slot| slot.legal[rng.below(slot.legal.len() as u32) as usize];
        self.slots.iter().map(pick).collect()
    }

    fn features(&self, index: usize, seat: usize) -> Vec<i32> {
        let mut features = vec![0; self.feature_count];
        self.states.features(index, seat, &mut features);
        features
    }

    fn check_legal(&self, index: usize, mv: Move) -> Result<()> {
        if !self.slots[index].legal.contains(&mv) {
            let problem = format!("move number {} is not legal in game {index}", mv.0);
            return Err(Error::new(ErrorKind::IllegalMove, problem));
        }
        Ok(())
    }

    fn deal(&mut self, index: usize, seed: u64, scratch: &mut Moves) {
        self.states.deal(index, seed);
        self.slots[index].seed = seed;
        self.slots[index].played.clear();
        self.list_moves(index, scratch);
    }

    fn play(&mut self, index: usize, mv: Move, scratch: &mut Moves) {
        self.states.play(index, mv);
        self.slots[index].played.push(mv);
        self.list_moves(index, scratch);
    }

    fn list_moves(&mut self, index: usize, scratch: &mut Moves) {
        self.states.moves(index, scratch);
        scratch[..].clone_into(&mut self.slots[index].legal);
    }
}
