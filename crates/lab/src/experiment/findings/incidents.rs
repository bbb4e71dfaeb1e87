//! What went wrong in some games. Every job that plays games counts this, and says it in the same
//! words.

use std::collections::BTreeMap;

use innsight_core::text::{and_list, counted, thousands};
use innsight_engine::eval::network::Episode;
use innsight_engine::game_loop::MAX_DECISIONS;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::experiment::SeatResult;

/// Kinds of forfeit, and of limit, beyond this many are counted as one.
const MAX_KINDS: usize = 20;

/// Games in which the bots repeat themselves.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Repetition {
    /// So many `games` are only a few `different` ones.
    Counted { games: u64, different: u64 },
    /// The moves are not known, but every deal ended alike.
    Suspected,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Incidents {
    /// The games that were played, finished or not.
    pub games: u64,
    pub cut_off: u64,
    /// For each bot's name, the count of each kind of forfeit.
    pub forfeits: BTreeMap<String, Counts>,
    /// The games that met each of the model's limits.
    pub limits: Counts,
    pub repetition: Option<Repetition>,
    /// For each bot's name, the decisions in which its `never` or `always` left no move.
    #[serde(default, skip_serializing_if = "Counts::is_empty")]
    pub set_aside: Counts,
}

type Counts = BTreeMap<String, u64>;

fn count(counts: &mut Counts, kind: &str, more: u64) {
    let fits = counts.len() < MAX_KINDS || counts.contains_key(kind);
    *counts.entry(if fits { kind } else { "other" }.into()).or_default() += more;
}

impl Incidents {
    /// Counts one game, whose seats hold some of the `bots`.
    pub fn add(&mut self, seats: &[SeatResult], bots: &[impl AsRef<str>]) {
        self.games += 1;
        self.cut_off += u64::from(seats.iter().any(SeatResult::is_cut_off));
        for seat in seats.iter().filter(|seat| seat.has_forfeited()) {
            let kind = seat.forfeit.split(':').next().unwrap_or_default();
            count(self.forfeits.entry(bots[seat.bot].as_ref().into()).or_default(), kind, 1);
        }
        for limit in seats.iter().flat_map(SeatResult::limits_met).unique() {
            count(&mut self.limits, limit, 1);
        }
        for seat in seats.iter().filter(|seat| seat.set_aside() > 0) {
            count(&mut self.set_aside, bots[seat.bot].as_ref(), seat.set_aside().into());
        }
    }

    /// Counts one game of self-play.
    pub(crate) fn add_episode(&mut self, episode: &Episode) {
        self.games += 1;
        self.cut_off += u64::from(episode.is_cut_off);
        episode.limits.iter().for_each(|limit| count(&mut self.limits, limit, 1));
    }

    /// Adds those of other games. Of two repetitions, the later is kept.
    pub fn absorb(&mut self, other: &Self) {
        self.games += other.games;
        self.cut_off += other.cut_off;
        other.forfeits.iter().for_each(|(bot, kinds)| self.add_forfeits(bot, kinds));
        other.limits.iter().for_each(|(limit, &more)| count(&mut self.limits, limit, more));
        other.set_aside.iter().for_each(|(bot, &more)| count(&mut self.set_aside, bot, more));
        self.repetition = other.repetition.or(self.repetition);
    }

    /// The same, with all of `bots` counted as one that is called `name`.
    pub(crate) fn renamed(&self, bots: &[String], name: &str) -> Self {
        let mut renamed = Self { forfeits: BTreeMap::new(), ..self.clone() };
        for (bot, kinds) in &self.forfeits {
            renamed.add_forfeits(if bots.contains(bot) { name } else { bot }, kinds);
        }
        renamed
    }

    fn add_forfeits(&mut self, bot: &str, kinds: &Counts) {
        let own = self.forfeits.entry(bot.into()).or_default();
        kinds.iter().for_each(|(kind, &more)| count(own, kind, more));
    }

    /// The games that the bot of this name gave up.
    pub fn forfeits_of(&self, bot: &str) -> u64 {
        self.forfeits.get(bot).map_or(0, |kinds| kinds.values().sum())
    }

    /// All that must be said of them. `place` says which games they are: "in the confirmation".
    pub fn warnings(&self, place: &str) -> Vec<String> {
        self.by_kind(place).into_iter().flatten().collect()
    }

    /// The warnings of the games in several places, gathered by kind: forfeits, games cut off, limits
    /// and rules set aside, and repetition.
    pub(crate) fn gathered<'a>(
        places: impl Iterator<Item = (&'a Self, String)>,
    ) -> [Vec<String>; 4] {
        let mut kinds: [Vec<String>; 4] = Default::default();
        for (incidents, place) in places {
            kinds.iter_mut().zip(incidents.by_kind(&place)).for_each(|(all, own)| all.extend(own));
        }
        kinds
    }

    fn by_kind(&self, place: &str) -> [Vec<String>; 4] {
        let of_all =
            |some| format!("{} of the {} {place}", thousands(some), counted(self.games, "game"));
        let forfeits = self.forfeits.iter().map(|(bot, kinds)| {
            format!(
                "{bot} forfeited {} {place}: {}. They count as its losses, and in no other bot's figures.",
                counted(self.forfeits_of(bot), "game"),
                and_list(kinds.iter().map(|(reason, count)| format!("{reason} ({count})")))
            )
        });
        let cut_off = (self.cut_off > 0).then(|| {
            let most = thousands(MAX_DECISIONS as u64);
            format!(
                "Cut off unfinished at {most} decisions, and left out of all figures: {}.",
                of_all(self.cut_off)
            )
        });
        let limits = self.limits.iter().map(|(limit, &games)| {
            format!(
                "{} met the model's limit `{limit}`. The printed game has no such limit, so their results are not the game's.",
                of_all(games)
            )
        });
        let set_aside = self.set_aside.iter().map(|(bot, &decisions)| {
            format!(
                "A rule of {bot} left no move, and was set aside, in {} {place}.",
                counted(decisions, "decision")
            )
        });
        let repetition = self.repetition.map(|repetition| match repetition {
            Repetition::Counted { games, different } => format!(
                "The bots repeat identical games: the {} {place} are only {}. The intervals say how these bots fare in those games, not how well they play.",
                counted(games, "game"),
                counted(different, "different game")
            ),
            Repetition::Suspected => format!(
                "Every deal {place} ended alike. If the bots repeat the same games, the intervals are far too narrow."
            ),
        });
        [
            forfeits.collect(),
            Vec::from_iter(cut_off),
            limits.chain(set_aside).collect(),
            Vec::from_iter(repetition),
        ]
    }
}
