//! One thing that is wrong, with a game that shows it.

use std::cmp::Ordering;

use innsight_core::Result;
use innsight_core::game::Move;
use innsight_core::input::Entry;
use innsight_engine::erased::GameState;

use crate::experiment::{Arena, DealPlayed, Experiment};
use crate::store::{NewGame, Rivals, SavedGame};

/// A loop or a limit with a smaller stake seldom comes up.
const RARE: f64 = 0.1;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Loop,
    Cap,
    Dominant,
    Idle,
    Imbalance,
}

impl Kind {
    pub(super) fn name(self) -> &'static str {
        ["loop", "cap", "dominant", "idle", "imbalance"][self as usize]
    }
}

pub(super) struct Finding {
    pub(super) kind: Kind,
    /// The keys of its cards, moves, seats or factions.
    pub(super) about: Vec<String>,
    /// About how large a share of the wins it moves.
    pub(super) stake: f64,
    /// It in a sentence.
    pub(super) says: String,
    /// What else a designer needs, in sentences.
    pub(super) detail: String,
    pub(super) example: SavedGame,
}

impl Finding {
    /// Whether it breaks the game, and is not merely uneven or rare. Those that do come first, in the
    /// order of their kinds.
    fn breaks_the_game(&self) -> bool {
        match self.kind {
            Kind::Loop | Kind::Cap => self.stake >= RARE,
            Kind::Dominant => true,
            Kind::Idle | Kind::Imbalance => false,
        }
    }

    /// The worse of two findings is the lesser.
    pub(super) fn worst_first(&self, other: &Self) -> Ordering {
        let class =
            |finding: &Self| if finding.breaks_the_game() { finding.kind as u8 } else { u8::MAX };
        class(self).cmp(&class(other)).then(other.stake.total_cmp(&self.stake))
    }
}

/// A game of `experiment` at its start, or at a `position`, as the game of a person in `seat`.
pub(super) fn begin(
    experiment: &Experiment,
    table: &dyn GameState,
    seat: usize,
    seed: u64,
    position: Option<(Entry, String)>,
) -> Result<SavedGame> {
    let game = experiment.game.clone();
    let rivals = experiment.arms[0].bots.last().cloned().into_iter().cycle();
    let new = NewGame {
        table: game.table(Some(&Entry::of_flag("table", table.table())))?,
        rules: (**table.rules()).clone(),
        rivals: Rivals::Bots(rivals.take(table.seats() - 1).collect()),
        game,
        seed,
        seat,
        position,
    };
    new.begin()
}

/// `played` as the saved game of its lead seat, as far as its first `decisions`.
pub(super) fn saved(
    experiment: &Experiment,
    played: &DealPlayed<'_>,
    decisions: usize,
) -> Result<SavedGame> {
    let session = played.session()?;
    let mut saved = begin(experiment, session.state(), played.seat(), played.seed(), None)?;
    for ply in session.record().decisions().take(decisions) {
        saved.session.play(ply.mv)?;
        saved.session.play_forced();
    }
    Ok(saved)
}

impl super::Auditor<'_> {
    /// The whole game of `deal`.
    pub(super) fn example(&self, experiment: &Experiment, deal: u64) -> Result<SavedGame> {
        let arena = Arena::new(experiment)?;
        saved(experiment, &arena.one_deal(deal, self.workers.stop)?, usize::MAX)
    }

    /// Of a few deals from `first` on, the game in which the lead seat made most of `moves`.
    pub(super) fn example_of(
        &self,
        experiment: &Experiment,
        first: u64,
        moves: &[Move],
    ) -> Result<SavedGame> {
        const LOOKED_AT: u64 = 16;
        let arena = Arena::new(experiment)?;
        let uses = arena.each_deal(first..first + LOOKED_AT, self.workers, |game| {
            game.session().map_or(0, |session| {
                let own = session.record().plies().filter(|ply| ply.seat == game.seat());
                own.filter(|ply| moves.contains(&ply.mv)).count()
            })
        })?;
        let best = (first..).zip(uses).max_by_key(|&(_, uses)| uses);
        self.example(experiment, best.map_or(first, |(deal, _)| deal))
    }
}
