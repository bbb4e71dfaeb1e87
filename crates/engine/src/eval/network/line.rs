//! A line of play in a training scenario.

use std::collections::BTreeSet;

use innsight_core::game::{Dice, Moves, Rng, Tabletop, win_shares};

use super::encoder::Banked;
use super::prediction::Prediction;
use super::training::Scenario;
use crate::game_loop::{Halt, Playable, Ply};

/// An untrained network may never end a game, so one is scored as it stands after this many moves.
const MAX_PLIES: usize = 5_000;

/// The game itself, or what would have followed another move.
pub(super) struct Line<'a, G: Tabletop> {
    pub(super) scenario: &'a Scenario<G>,
    pub(super) state: G::State,
    dice: Dice,
    plies: usize,
    /// The names of the model's limits that it has met.
    pub(super) limits: BTreeSet<&'static str>,
}

impl<G: Tabletop> Playable for Line<'_, G> {
    fn next_turn(&mut self, legal: &mut Moves) -> Result<usize, Halt> {
        let seat = self.scenario.game.to_move(&self.state).ok_or(Halt::Over)?;
        if self.plies >= MAX_PLIES {
            return Err(Halt::CutOff);
        }
        legal.clear();
        self.scenario.moves(&self.state, seat, legal);
        Ok(seat)
    }

    fn advance(&mut self, ply: Ply) {
        self.scenario.game.play(&mut self.state, ply.mv, &mut self.dice, &mut |event| {
            self.limits.extend(G::limit_met(&event).map(|(_, limit)| limit.name));
        });
        self.plies += 1;
    }
}

impl<'a, G: Tabletop> Line<'a, G> {
    /// A new game, with any seat in the lead.
    pub(super) fn dealt(scenario: &'a Scenario<G>, rng: &mut Rng) -> Self {
        let game = &scenario.game;
        let mut dice = Dice::new(rng.bits());
        let state = game.start(rng.below(game.seats() as u32) as usize, &mut dice);
        Self { scenario, state, dice, plies: 0, limits: BTreeSet::new() }
    }

    /// What would follow `ply` here, with the same luck.
    pub(super) fn branch(&self, ply: Ply) -> Self {
        let mut branch = Self { dice: self.dice.clone(), limits: BTreeSet::new(), ..*self };
        branch.advance(ply);
        branch
    }

    /// How the game stands for `seat`, once it has stopped.
    pub(super) fn result(&self, seat: usize) -> Prediction {
        let game = &self.scenario.game;
        let end = Banked::of(seat, game.seats(), |seat| game.score(&self.state, seat) as f32);
        Prediction { score: end.own, rivals: end.rivals, win: win_shares(game, &self.state)[seat] }
    }
}
