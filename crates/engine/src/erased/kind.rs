//! A [`Tabletop`] of any type.

use std::marker::PhantomData;
use std::sync::Arc;

use innsight_core::Result;
use innsight_core::game::{Dice, Rng, Table, Tabletop};
use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;

use super::{GameState, StateOf};

/// A position that was read from a file.
pub struct AnyPosition {
    /// A full state: what the file hides or leaves to chance has been sampled.
    pub state: Box<dyn GameState>,
    /// Whose view the file gives.
    pub seat: usize,
    /// What was sampled, apart from hidden cards.
    pub sampled: Vec<&'static str>,
    /// What is odd about it, though not impossible.
    pub doubts: Vec<String>,
}

/// What a game is, before any table is set.
pub trait GameKind: Send + Sync {
    /// [`Tabletop::NAME`].
    fn name(&self) -> &'static str;
    /// [`Tabletop::ABOUT`].
    fn about(&self) -> &'static str;
    /// [`Tabletop::UNIT`].
    fn unit(&self) -> &'static str;
    /// [`Tabletop::TABLES`].
    fn tables(&self) -> &'static [Table];
    /// [`Tabletop::MEASURES`].
    fn measures(&self) -> &'static [&'static str];
    /// [`Tabletop::SOURCES`].
    fn sources(&self) -> &'static [(&'static str, &'static str)];
    /// Whether it has any [`Tabletop::LIMITS`].
    fn has_limits(&self) -> bool;
    /// Whether its score says more than who has won.
    fn has_score(&self) -> bool;
    /// [`Tabletop::MOVES`].
    fn move_count(&self) -> usize;
    /// [`Tabletop::RULES`].
    fn rule_files(&self) -> &'static [(&'static str, &'static str)];
    /// [`Tabletop::ruleset`].
    fn ruleset(&self) -> Result<Ruleset>;

    /// A game at `table`, dealt from seed 0.
    fn table_for(&self, rules: &Ruleset, table: &str, seats: usize) -> Result<Box<dyn GameState>>;

    /// The position in `file`, with its gaps filled in from `rng`. Its dice are those of seed 0.
    fn read_position(
        &self,
        rules: &Arc<Ruleset>,
        file: &Entry,
        rng: &mut Rng,
    ) -> Result<AnyPosition>;

    /// The position in `file`, with its gaps and its luck to come taken from `seed`.
    fn position(&self, rules: &Arc<Ruleset>, file: &Entry, seed: u64) -> Result<AnyPosition> {
        let mut position = self.read_position(rules, file, &mut Rng::new(seed))?;
        position.state.reseed(seed);
        Ok(position)
    }

    /// The table that `name` names, or the first.
    fn table(&self, name: Option<&Entry>) -> Result<&'static Table> {
        let names: Vec<&str> = self.tables().iter().map(|table| table.name).collect();
        Ok(&self.tables()[name.map_or(Ok(0), |name| name.choice(&names))?])
    }
}

pub(super) struct KindOf<G>(PhantomData<fn() -> G>);

impl<G: Tabletop> KindOf<G> {
    pub(super) const ERASED: &'static dyn GameKind = &Self(PhantomData);
}

impl<G: Tabletop> GameKind for KindOf<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn about(&self) -> &'static str {
        G::ABOUT
    }

    fn unit(&self) -> &'static str {
        G::UNIT
    }

    fn tables(&self) -> &'static [Table] {
        G::TABLES
    }

    fn measures(&self) -> &'static [&'static str] {
        G::MEASURES
    }

    fn sources(&self) -> &'static [(&'static str, &'static str)] {
        G::SOURCES
    }

    fn has_limits(&self) -> bool {
        !G::LIMITS.is_empty()
    }

    fn has_score(&self) -> bool {
        G::TOP_SCORE != Some(1)
    }

    fn move_count(&self) -> usize {
        G::MOVES
    }

    fn rule_files(&self) -> &'static [(&'static str, &'static str)] {
        G::RULES
    }

    fn ruleset(&self) -> Result<Ruleset> {
        G::ruleset()
    }

    fn table_for(&self, rules: &Ruleset, table: &str, seats: usize) -> Result<Box<dyn GameState>> {
        let game = G::build(rules, table, seats)?;
        let mut dice = Dice::new(0);
        let state = game.start(0, &mut dice);
        Ok(StateOf::boxed(game, Arc::new(rules.clone()), state, dice))
    }

    fn read_position(
        &self,
        rules: &Arc<Ruleset>,
        file: &Entry,
        rng: &mut Rng,
    ) -> Result<AnyPosition> {
        let position = G::read_position(rules, file, rng)?;
        Ok(AnyPosition {
            doubts: G::doubts(&position, file),
            state: StateOf::boxed(position.game, rules.clone(), position.state, Dice::new(0)),
            seat: position.seat,
            sampled: position.sampled,
        })
    }
}
