//! What the best player of a contest does with its beds, seen by watching it play.

use innsight_core::Result;
use innsight_core::game::derive_seed;
use innsight_core::text::and_list;
use innsight_engine::erased::GameState;
use innsight_engine::session::{PlayedMove, Session};
use innsight_innkeeper::{Action, ByColour, ByRoom, Colour, Post, Room, Set};
use innsight_lab::catalog::Lab;
use innsight_lab::experiment::{Duel, Experiment};
use innsight_lab::report::distinct;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::contest::{Class, Contest};

/// Enough to know each share to within a few points.
const MAX_GAMES: u64 = 600;
const STREAM: u64 = u64::MAX - 21;
/// A habit is given as advice only if it holds this often.
const USUAL: f64 = 0.6;

/// Counts over all the games that were watched.
#[derive(Serialize, Deserialize, Default)]
pub(super) struct Habits {
    pub(super) arm: String,
    pub(super) bot: String,
    games: u32,
    /// Beds made with the action Make a Bed.
    pub(super) made: ByRoom<ByColour<u32>>,
    /// Games with a Housekeeper in the first round.
    early_housekeeper: u32,
    changes: u32,
    /// Changes that were made with every berth taken.
    late_changes: u32,
}

fn has_free_berth(state: &dyn GameState, seat: usize) -> bool {
    let mut any = false;
    state.features(seat, &mut |name, value| {
        any |= value == 1 && name.to_string().starts_with("berth_")
    });
    any
}

fn share(part: u32, whole: u32) -> f64 {
    f64::from(part) / f64::from(whole.max(1))
}

impl Habits {
    pub(super) fn watch(
        lab: &Lab<'_>,
        experiment: &Experiment,
        contest: &Contest<'_>,
    ) -> Result<Self> {
        let bot = contest.bot(contest.ranking(Class::Any).first().copied().unwrap_or(0));
        let seed = derive_seed(experiment.seed.unwrap_or(0), STREAM);
        let duel = Duel::at_arm(experiment, contest.setting.index, vec![bot.clone()], seed)?;
        let games = MAX_GAMES.min(contest.setting.found.bots[0].games);
        let watched = duel.arena()?.each_deal(0..games, lab.workers, |game| {
            game.session().map(|session| Self::of_game(&session, game.seat()))
        })?;
        let all = watched
            .into_iter()
            .try_fold(Self::default(), |all, one| one.map(|one| all.add(one)))?;
        Ok(Self { arm: contest.name().into(), bot: bot.name.clone(), ..all })
    }

    fn of_game(session: &Session, seat: usize) -> Self {
        let mut habits = Self { games: 1, ..Self::default() };
        for PlayedMove { ply, before, .. } in session.history(0).filter(|mv| mv.ply.seat == seat) {
            match Action::of(ply.mv) {
                Action::Bed(colour, room) => habits.made[room][colour] += 1,
                Action::Assign(Post::Housekeeper) if before.round() == 1 => {
                    habits.early_housekeeper = 1;
                }
                Action::Arrange(_) => {
                    habits.changes += 1;
                    habits.late_changes += u32::from(!has_free_berth(&*before, seat));
                }
                _ => {}
            }
        }
        habits
    }

    fn add(mut self, other: Self) -> Self {
        self.games += other.games;
        self.early_housekeeper += other.early_housekeeper;
        self.changes += other.changes;
        self.late_changes += other.late_changes;
        for (own, more) in self.made.as_flattened_mut().iter_mut().zip(other.made.as_flattened()) {
            *own += more;
        }
        self
    }

    /// The fewest colours that make up most of the beds made in `room`, and their share.
    fn usual_colours(&self, room: Room) -> Option<(Set<Colour>, f64)> {
        let made = self.made[room];
        let total: u32 = made.iter().sum();
        let mut colours = Colour::ALL;
        colours.sort_by_key(|&colour| std::cmp::Reverse(made[colour]));
        let mut beds = 0;
        for (place, &colour) in colours.iter().enumerate() {
            beds += made[colour];
            if share(beds, total) >= USUAL {
                return Some((colours[..=place].iter().copied().collect(), share(beds, total)));
            }
        }
        None
    }

    /// Which colours, in which bedroom.
    pub(super) fn colours(&self) -> Option<String> {
        let usual: Vec<_> = Room::ALL
            .into_iter()
            .filter_map(|room| Some((room, self.usual_colours(room)?)))
            .collect();
        let mut advice = Vec::new();
        for colours in distinct(usual.iter().map(|&(_, (colours, _))| colours)) {
            let rooms = usual.iter().filter(|(_, (own, _))| *own == colours);
            let place = match rooms.clone().count() {
                Room::COUNT => "every bedroom".into(),
                _ => format!("the {} bedroom", and_list(rooms.map(|(room, _)| room))),
            };
            advice.push(format!("{} beds in {place}", colours.iter().join(" or ")));
        }
        let advice = and_list(advice);
        let least = usual.iter().map(|(_, (_, share))| *share).reduce(f64::min)?;
        Some(format!(
            "By day, make {advice}, as the best player does at least {:.0}% of the time.",
            (100.0 * least).floor()
        ))
    }

    /// When to change them.
    pub(super) fn changes(&self) -> String {
        let early = share(self.early_housekeeper, self.games);
        let late = share(self.late_changes, self.changes);
        let opening = match (early >= USUAL, late >= USUAL) {
            (true, true) => {
                "Recruit a Housekeeper in round 1, and once the last boat has docked, change each bed to the colour that leads its pier. "
            }
            (true, false) => {
                "Recruit a Housekeeper in round 1, and change the beds as the boats come in. "
            }
            (false, _) => "",
        };
        format!(
            "{opening}The best player gets a Housekeeper in round 1 of {:.0}% of its games, and makes {:.0}% of its changes after the last boat.",
            100.0 * early,
            100.0 * late
        )
    }
}
