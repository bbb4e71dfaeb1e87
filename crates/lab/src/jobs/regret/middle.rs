//! Regret in the middle of a game, where a move's value comes from many games played to the end.

use std::path::Path;
use std::sync::Arc;

use innsight_core::game::{Move, Rng, derive_seed};
use innsight_core::input::{Entry, check_version};
use innsight_core::rules::Ruleset;
use innsight_core::{Error, Result, text};
use innsight_engine::erased::{BotFactory, GameState};
use innsight_engine::session::{Session, bot_seed};
use itertools::Itertools;
use rayon::prelude::*;
use serde_json::{Map, Value as Json, json};

use super::{MIDDLE_REGRET, MIN_LOSS, Problem};
use crate::catalog::ListedGame;
use crate::jobs::bench::Bench;
use crate::stats::Moments;
use crate::store::Measurement;

const FORMAT_VERSION: u32 = 1;
/// Every move is played out equally often, so a wider decision costs too much.
const MAX_MOVES: usize = 12;
/// A decision is first screened with this share of the play-outs.
const SCREENING_SHARE: u64 = 12;
/// Decisions that are screened for each position wanted, at most.
const MAX_TRIES: u64 = 100;
/// How often a bot decides in each position, since a search's move depends on its luck.
const REPEATS: u64 = 4;
/// With the game's heuristic and the player itself, these show which decisions are hard.
const PROBE: &str = "mcts:iterations=20";

/// Positions of one game, with what each move loses.
pub struct HardSet(Vec<Problem>);

impl HardSet {
    /// The game's own, if it has one for these `rules`.
    pub(super) fn shipped(game: &ListedGame, rules: &Ruleset) -> Result<Option<Self>> {
        match game.hard_positions {
            Some(json) if rules.changes_from(&game.ruleset()?).is_empty() => {
                Self::read(&Entry::from_text(json, "hard-positions.json")?, game, rules).map(Some)
            }
            _ => Ok(None),
        }
    }

    pub fn open(path: &Path, game: &ListedGame, rules: &Ruleset) -> Result<Self> {
        Self::read(&Entry::from_file(path)?, game, rules)
    }

    fn read(file: &Entry, game: &ListedGame, rules: &Ruleset) -> Result<Self> {
        check_version(file, FORMAT_VERSION)?;
        let fields = file.fields(&["format_version", "game", "rules", "method", "positions"])?;
        fields.need("game")?.choice(&[game.name()])?;
        let mut own = game.ruleset()?;
        fields.read("rules", |changes| own.apply(changes))?;
        if own.values() != rules.values() {
            return Err(file.error("its losses were measured under other rules; give the same --rules and --set as then"));
        }
        let rules = Arc::new(own);
        let problem = |entry: &Entry| {
            let fields = entry.fields(&["position", "losses"])?;
            let table = game.position(&rules, fields.need("position")?, 0)?.state;
            let listed = fields.need("losses")?;
            let loss = |(name, loss): &(String, Entry)| {
                Ok((table.find_move(name).map_err(|e| loss.locate(e))?, loss.number(0.0..=1e9)?))
            };
            let losses = listed.pairs()?.iter().map(loss).collect::<Result<_>>()?;
            let problem = Problem { table, losses };
            let legal = problem.table.legal();
            if legal.len() < 2 || legal.iter().any(|&mv| problem.loss_of(mv).is_none()) {
                return Err(listed.expected("a loss for each of two or more legal moves"));
            }
            Ok(problem)
        };
        let listed = fields.need("positions")?;
        let problems: Vec<_> = listed.items().iter().map(problem).try_collect()?;
        if problems.is_empty() {
            return Err(listed.expected("at least one position"));
        }
        Ok(Self(problems))
    }
}

/// A decision as its seat sees it, and the state that a reader of that gets.
struct Candidate {
    position: Json,
    table: Box<dyn GameState>,
    seat: usize,
}

impl Bench<'_> {
    pub(super) fn middle_regret(&self, set: &HardSet, positions: u64) -> Result<Vec<Measurement>> {
        let problems = &set.0[..set.0.len().min(positions as usize)];
        let bar = self.monitor.bar(problems.len() as u64, "positions");
        let mean_losses = |(number, problem): (usize, &Problem)| {
            let contenders = self.contenders(&*problem.table)?;
            let mut means = vec![0.0; contenders.len()];
            for repeat in 0..REPEATS {
                let seed = derive_seed(self.seed, number as u64 * REPEATS + repeat);
                for (mean, loss) in means.iter_mut().zip(self.losses(problem, &contenders, seed)?) {
                    *mean += loss / REPEATS as f64;
                }
            }
            bar.inc(1);
            Ok(means)
        };
        let all = problems.par_iter().enumerate().map(mean_losses);
        let all = self.workers.pool.install(|| all.collect::<Result<Vec<_>>>())?;
        Ok(self.means(MIDDLE_REGRET, &self.contenders(&*problems[0].table)?, &all))
    }

    /// The game of `session`, played to its end by `player` in every seat.
    fn finished(&self, mut session: Session, player: &BotFactory, seed: u64) -> Result<Session> {
        let seats = 0..session.state().seats();
        let mut players = seats.map(|seat| player.player(bot_seed(seed, seat))).collect_vec();
        let halt = session
            .run(|session, seat, _| players[seat].choose(session.state(), self.workers.stop));
        halt.map_err(|forfeit| forfeit.by("the player"))?;
        self.workers.check_stop()?;
        Ok(session)
    }

    /// A random decision from the middle third of a game, if it is narrow enough.
    fn candidate(
        &self,
        table: &dyn GameState,
        player: &BotFactory,
        seed: u64,
    ) -> Result<Option<Candidate>> {
        let session = self.finished(Session::new(table.dealt(0, seed)), player, seed)?;
        let decisions = session.history(0).filter(|mv| mv.ply.choice.is_some()).collect_vec();
        let third = decisions.len() / 3;
        let drawn = decisions.get(third + Rng::new(!seed).below(third as u32) as usize);
        let Some(decision) = drawn.filter(|drawn| drawn.before.legal().len() <= MAX_MOVES) else {
            return Ok(None);
        };
        let seat = decision.ply.seat;
        let position = decision.before.position(seat);
        let file = Entry::from_json(&position, "a position", "");
        let table = self.game.position(table.rules(), &file, 0)?.state;
        let is_alike = table.to_move() == Some(seat) && table.legal() == decision.before.legal();
        Ok(is_alike.then_some(Candidate { position, table, seat }))
    }

    /// Each move's loss of lead, in so many `playouts` each. The n-th of every move meets the same
    /// hidden cards and the same luck.
    fn played_out(
        &self,
        candidate: &Candidate,
        player: &BotFactory,
        playouts: u64,
        seed: u64,
    ) -> Result<Vec<(Move, Moments)>> {
        let moves = candidate.table.legal();
        let leads = |playout| {
            let seed = derive_seed(seed, playout);
            let mut start = candidate.table.copy();
            start.resample(candidate.seat, seed);
            let lead = |&mv: &Move| {
                let mut session = Session::new(start.copy());
                session.play(mv)?;
                let mut scores = self.finished(session, player, seed)?.result(None).scores;
                let own = scores.remove(candidate.seat);
                Ok(f64::from(own - scores.into_iter().max().unwrap_or(0)))
            };
            moves.iter().map(lead).collect::<Result<Vec<f64>>>()
        };
        let all = (0..playouts).into_par_iter().map(leads);
        let all = self.workers.pool.install(|| all.collect::<Result<Vec<_>>>())?;
        let total = |index: usize| all.iter().map(|leads| leads[index]).sum::<f64>();
        let best = (0..moves.len()).max_by(|&a, &b| total(a).total_cmp(&total(b))).unwrap_or(0);
        let losses = |index: usize| all.iter().map(|leads| leads[best] - leads[index]).collect();
        Ok(moves.iter().enumerate().map(|(index, &mv)| (mv, losses(index))).collect())
    }

    /// The text of a [`HardSet`] with `count` positions, in which each move has so many `playouts`.
    ///
    /// A position is hard if one of three quick bots surely loses something in it. Its losses are then
    /// measured on fresh luck, so that the choice does not inflate them.
    pub fn find_hard(&self, count: u64, playouts: u64) -> Result<String> {
        let table =
            &*self.game.table_for(self.rules, self.table.name, *self.table.seats.start())?;
        let player = self.game.finisher(table, &self.game.adviser(table, None)?)?;
        let probe = |spec| self.contender(spec, None, table).map(|contender| contender.bot);
        let probes = [player.bot.clone(), probe(self.game.heuristic_bot())?, probe(PROBE)?];
        let least = if self.game.has_score() { MIN_LOSS } else { 0.0 };

        let bar = self.monitor.bar(count, "positions");
        let mut found = Vec::new();
        let mut errors = Moments::default();
        for seed in (0..MAX_TRIES * count).map(|number| derive_seed(self.seed, number)) {
            let Some(candidate) = self.candidate(table, &player.bot, seed)? else { continue };
            let choose = |probe: &BotFactory| {
                probe.player(seed).choose(&*candidate.table, self.workers.stop)
            };
            let chosen = probes.iter().flat_map(choose).collect_vec();
            if chosen.iter().all_equal() {
                continue;
            }
            let screening = playouts.div_ceil(SCREENING_SHARE).max(2);
            let screened = self.played_out(&candidate, &player.bot, screening, seed)?;
            let is_slip = |(mv, loss): &(Move, Moments)| {
                chosen.contains(mv) && loss.mean() >= least && loss.interval().excludes_zero()
            };
            if !screened.iter().any(is_slip) {
                continue;
            }
            let mut losses = Map::new();
            for (mv, loss) in self.played_out(&candidate, &player.bot, playouts, !seed)? {
                losses.insert(
                    candidate.table.notation(mv),
                    ((100.0 * loss.mean()).round() / 100.0).into(),
                );
                if loss.mean() > 0.0 {
                    errors.add(loss.standard_error());
                }
            }
            found.push(json!({"losses": losses, "position": candidate.position}));
            bar.inc(1);
            if found.len() as u64 == count {
                break;
            }
        }
        if found.is_empty() {
            return Err(Error::failed("no hard position was found; try more --playouts"));
        }
        let method = format!(
            "Each move was played to the end {} times by `{}`, from seed {}. A loss is in lead over the best rival, and has a standard error of about {:.2}.",
            text::thousands(playouts),
            player.name,
            self.seed,
            errors.mean()
        );
        let changes = Json::from(self.rules.changes_from(&self.game.ruleset()?));
        // One position to a line keeps the file short, and still easy to compare.
        Ok(format!(
            "{{\n\"format_version\": {FORMAT_VERSION},\n\"game\": {},\n\"rules\": {changes},\n\"method\": {},\n\"positions\": [\n{}\n]}}\n",
            json!(self.game.name()),
            json!(method),
            found.iter().join(",\n")
        ))
    }
}
