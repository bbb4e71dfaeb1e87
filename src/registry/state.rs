//! A game in progress, whatever its type. Each call is one dynamic dispatch; the search and the
//! playouts behind it stay monomorphised.

use std::any::Any;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde_json::Value as Json;

use super::batch::{Tables, TablesOf};
use super::entered::{Entered, OpenDraw, Step};
use crate::advice::{Advice, Estimate, Question, Worlds, advise, foresee};
use crate::bots::{Bot, BotKind, BotSpec, Factory, Forfeit, GameOver, Turn, Untrained};
use crate::eval::Outlook;
use crate::game::{Dice, Measure, Move, Moves, Rng, Scene, Tabletop, View};
use crate::rules::Ruleset;
use crate::search::{Outcome, Search};
use crate::{Error, Result};

/// A checked bot, from which players are made.
#[derive(Clone)]
pub(crate) struct BotFactory(Arc<dyn Any + Send + Sync>);

impl BotFactory {
    pub(super) fn typed<G: Tabletop>(&self) -> &Factory<G> {
        self.0.downcast_ref().expect(SAME_GAME)
    }
}

/// One bot in one seat, with its own random stream.
pub(crate) struct Player {
    bot: Box<dyn Any + Send>,
    rng: Rng,
}

impl Player {
    pub(crate) fn reseed(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
    }
}

pub(crate) trait GameState: Send + Sync {
    /// A new game under the same rules.
    fn dealt(&self, lead: usize, seed: u64) -> Box<dyn GameState>;
    fn copy(&self) -> Box<dyn GameState>;
    /// Deals anew all that `seat` cannot see, and all chance to come.
    fn resample(&mut self, seat: usize, seed: u64);

    fn seats(&self) -> usize;
    fn to_move(&self) -> Option<usize>;
    /// Replaces `moves` with the legal moves.
    fn moves(&self, moves: &mut Moves);
    fn find_move(&self, name: &str) -> Result<Move>;
    fn play(&mut self, mv: Move);
    /// Carries out `step` with `draws` as the results of the draws that `viewer` sees, or of all
    /// draws without a viewer. If they are too few nothing changes, and the next one is returned.
    fn play_entered(
        &mut self,
        step: Step,
        draws: &[usize],
        viewer: Option<usize>,
    ) -> Option<OpenDraw>;
    fn round(&self) -> u32;
    fn score(&self, seat: usize) -> i32;
    fn standing(&self, seat: usize) -> i64;
    fn measures(&self, seat: usize) -> Vec<Measure>;

    fn notation(&self, mv: Move) -> String;
    fn explain(&self, mv: Move) -> String;
    /// How many things have happened so far.
    fn events(&self) -> usize;
    /// What has happened from event number `first` on, in sentences that every seat may read.
    fn narrate(&self, first: usize, names: &[String]) -> Vec<String>;
    fn scene(&self, viewer: Option<usize>, names: &[String]) -> Scene;
    fn features(&self, seat: usize, emit: &mut dyn FnMut(fmt::Arguments<'_>, i32));
    fn feature_bounds(&self) -> Vec<RangeInclusive<i32>>;
    fn position(&self, viewer: usize) -> Json;
    /// The keys of a position file with nothing hidden.
    fn open_position(&self) -> Json;
    fn rules(&self) -> &Arc<Ruleset>;
    fn caveats(&self) -> Vec<String>;

    fn factory(&self, bot: &BotSpec) -> Result<BotFactory>;
    fn player(&self, bot: &BotFactory, seed: u64) -> Player;
    /// The move of `player` for the seat to move. It may be illegal.
    fn ask(&self, player: &mut Player, stop: &AtomicBool) -> Result<Move, Forfeit>;
    fn visits(&self, player: &Player) -> Vec<(Move, u32)>;
    fn values(&self, player: &Player) -> Vec<(Move, f32)>;
    /// What `player` expects of the game, from what the seat to move sees.
    fn outlook(&self, player: &mut Player, stop: &AtomicBool) -> Option<Outlook>;
    fn finish(&self, player: &mut Player, result: &GameOver);
    /// What the network of `bot` has not met of these rules.
    fn untrained(&self, bot: &BotFactory) -> Option<Untrained>;
    /// Advice for the seat to move, from what it sees.
    fn advise(
        &self,
        bot: &BotFactory,
        question: &Question<'_>,
        progress: &mut dyn FnMut(&Advice),
    ) -> Result<Advice>;
    /// What `bot` expects for each seat, from what the seat to move sees. `None` if it has no opinion.
    fn foresee(&self, bot: &BotFactory, seed: u64) -> Option<Vec<Estimate>>;

    /// No game yet, under the same rules.
    fn tables(&self) -> Box<dyn Tables>;
    fn state_bytes(&self) -> usize;
    /// Plays `count` random games from here, and returns a sum that keeps them from being skipped.
    fn play_out(&self, count: u64, seed: u64) -> i64;
    fn search(&self, search: &mut Search, seed: u64, stop: &AtomicBool) -> Outcome;
}

/// What all the games at one table share.
pub(super) struct Shared<G: Tabletop> {
    pub(super) game: G,
    pub(super) rules: Arc<Ruleset>,
    pub(super) kinds: Arc<[BotKind<G>]>,
}

#[derive(Clone)]
pub(super) struct StateOf<G: Tabletop> {
    shared: Arc<Shared<G>>,
    state: G::State,
    dice: Dice,
    events: Vec<G::Event>,
}

const SAME_GAME: &str = "a bot is only ever seated at the game that it was made for";

impl<G: Tabletop> StateOf<G> {
    pub(super) fn boxed(shared: Arc<Shared<G>>, state: G::State, dice: Dice) -> Box<dyn GameState> {
        Box::new(Self { shared, state, dice, events: Vec::new() })
    }

    fn game(&self) -> &G {
        &self.shared.game
    }

    fn view(&self, seat: usize) -> View<'_, G> {
        View::new(self.game(), &self.state, seat)
    }

    fn movers_view(&self) -> View<'_, G> {
        self.view(self.to_move().unwrap_or(0))
    }
}

impl<G: Tabletop> GameState for StateOf<G> {
    fn dealt(&self, lead: usize, seed: u64) -> Box<dyn GameState> {
        let mut dice = Dice::new(seed);
        let state = self.game().start(lead, &mut dice);
        Self::boxed(self.shared.clone(), state, dice)
    }

    fn copy(&self) -> Box<dyn GameState> {
        Box::new(self.clone())
    }

    fn resample(&mut self, seat: usize, seed: u64) {
        self.state = self.view(seat).sample(&mut Rng::new(seed));
        self.dice = Dice::new(seed);
    }

    fn seats(&self) -> usize {
        self.game().seats()
    }

    fn to_move(&self) -> Option<usize> {
        self.game().to_move(&self.state)
    }

    fn moves(&self, moves: &mut Moves) {
        moves.clear();
        if self.to_move().is_some() {
            self.game().moves(&self.state, moves);
        }
    }

    fn find_move(&self, name: &str) -> Result<Move> {
        self.game().find_move(&self.state, name)
    }

    fn play(&mut self, mv: Move) {
        let log = &mut |event| self.events.push(event);
        self.shared.game.play(&mut self.state, mv, &mut self.dice, log);
    }

    fn play_entered(
        &mut self,
        step: Step,
        draws: &[usize],
        viewer: Option<usize>,
    ) -> Option<OpenDraw> {
        let game = &self.shared.game;
        let mut luck = Entered::new(draws, viewer, self.dice.clone());
        let mut state = self.state;
        let mut events = Vec::new();
        match step {
            Step::SetUp { lead } => state = game.start(lead, &mut luck),
            Step::Move(mv) => game.play(&mut state, mv, &mut luck, &mut |event| events.push(event)),
        }
        if let Some(open) = luck.open_draw(game) {
            return Some(open);
        }
        self.state = state;
        self.dice = luck.dice;
        self.events.extend(events);
        None
    }

    fn round(&self) -> u32 {
        self.game().round(&self.state)
    }

    fn score(&self, seat: usize) -> i32 {
        self.game().score(&self.state, seat)
    }

    fn standing(&self, seat: usize) -> i64 {
        self.game().standing(&self.state, seat)
    }

    fn measures(&self, seat: usize) -> Vec<Measure> {
        self.game().measure(&self.state, &self.events, seat)
    }

    fn notation(&self, mv: Move) -> String {
        self.game().notation(mv)
    }

    fn explain(&self, mv: Move) -> String {
        self.game().explain(&self.state, mv)
    }

    fn events(&self) -> usize {
        self.events.len()
    }

    fn narrate(&self, first: usize, names: &[String]) -> Vec<String> {
        self.events[first..].iter().filter_map(|event| self.game().narrate(event, names)).collect()
    }

    fn scene(&self, viewer: Option<usize>, names: &[String]) -> Scene {
        let state = viewer.map_or(self.state, |seat| *self.view(seat).visible());
        self.game().scene(&state, viewer, names)
    }

    fn features(&self, seat: usize, emit: &mut dyn FnMut(fmt::Arguments<'_>, i32)) {
        self.game().features(self.view(seat).visible(), seat, emit);
    }

    fn position(&self, viewer: usize) -> Json {
        self.game().write_position(self.view(viewer).visible(), Some(viewer))
    }

    fn open_position(&self) -> Json {
        self.game().write_position(&self.state, None)
    }

    fn feature_bounds(&self) -> Vec<RangeInclusive<i32>> {
        self.game().feature_bounds()
    }

    fn rules(&self) -> &Arc<Ruleset> {
        &self.shared.rules
    }

    fn caveats(&self) -> Vec<String> {
        self.game().caveats()
    }

    fn factory(&self, bot: &BotSpec) -> Result<BotFactory> {
        let kind = self.shared.kinds.iter().find(|kind| kind.info.name == bot.kind);
        let kind = kind.ok_or_else(|| {
            let (game, kind) = (G::NAME, &bot.kind);
            bot.params
                .error(format!("{game} has no bot `{kind}` here; use the program that has it"))
        })?;
        Ok(BotFactory(Arc::new(kind.factory(bot, self.game(), self.rules())?)))
    }

    fn player(&self, bot: &BotFactory, seed: u64) -> Player {
        Player { bot: Box::new(bot.typed::<G>()()), rng: Rng::new(seed) }
    }

    fn ask(&self, player: &mut Player, stop: &AtomicBool) -> Result<Move, Forfeit> {
        let bot = player.bot.downcast_mut::<Box<dyn Bot<G>>>().expect(SAME_GAME);
        bot.choose(&self.movers_view(), &mut Turn { rng: &mut player.rng, stop })
    }

    fn visits(&self, player: &Player) -> Vec<(Move, u32)> {
        player.bot.downcast_ref::<Box<dyn Bot<G>>>().expect(SAME_GAME).visits()
    }

    fn values(&self, player: &Player) -> Vec<(Move, f32)> {
        player.bot.downcast_ref::<Box<dyn Bot<G>>>().expect(SAME_GAME).values()
    }

    fn outlook(&self, player: &mut Player, stop: &AtomicBool) -> Option<Outlook> {
        let bot = player.bot.downcast_mut::<Box<dyn Bot<G>>>().expect(SAME_GAME);
        bot.foresee(&self.movers_view(), &mut Turn { rng: &mut player.rng, stop })
    }

    fn finish(&self, player: &mut Player, result: &GameOver) {
        player.bot.downcast_mut::<Box<dyn Bot<G>>>().expect(SAME_GAME).finish(result);
    }

    fn untrained(&self, bot: &BotFactory) -> Option<Untrained> {
        bot.typed::<G>()().untrained().cloned()
    }

    fn advise(
        &self,
        bot: &BotFactory,
        question: &Question<'_>,
        progress: &mut dyn FnMut(&Advice),
    ) -> Result<Advice> {
        let worlds = Worlds { views: &[self.movers_view()], is_whole: true };
        advise(&worlds, bot.typed(), question, progress)?
            .ok_or_else(|| Error::input("the game is over"))
    }

    fn foresee(&self, bot: &BotFactory, seed: u64) -> Option<Vec<Estimate>> {
        foresee(self.game(), &self.state, &mut *bot.typed()(), seed)
    }

    fn tables(&self) -> Box<dyn Tables> {
        TablesOf::boxed(self.game().clone())
    }

    fn state_bytes(&self) -> usize {
        size_of::<G::State>()
    }

    fn play_out(&self, count: u64, seed: u64) -> i64 {
        let mut rng = Rng::new(seed);
        let play = |_| {
            let mut state = self.state;
            self.game().play_out(&mut state, &mut rng);
            self.game().standing(&state, 0)
        };
        (0..count).map(play).fold(0, i64::wrapping_add)
    }

    fn search(&self, search: &mut Search, seed: u64, stop: &AtomicBool) -> Outcome {
        search.run(&self.movers_view(), &mut Rng::new(seed), stop)
    }
}
