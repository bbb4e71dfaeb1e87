//! A user's own rules, each put to the test.

use innsight_core::input::Entry;
use innsight_core::{Error, Result, limits};
use innsight_engine::bots::BotSpec;

use super::Run;
use crate::catalog::{Catalog, Printout};
use crate::experiment::{Arena, Experiment, Rulesets, Workers};
use crate::jobs::ask::{Answer, Breaches, HELD, Question, printout};

const DEFAULT_RULESETS: u64 = 128;
/// With fewer games for each ruleset, their differences cannot be told from luck.
const GAMES_A_RULESET: u64 = 16;

impl Run {
    /// What it costs or gains to keep to each of `rules`, such as `never smuggle`. The player is the
    /// tournament's bot or, if it has none, a quick and strong one. No folder is written.
    pub fn ask(&self, catalog: &Catalog, rules: &[impl AsRef<str>]) -> Result<Printout> {
        if !(1..=limits::QUESTIONS).contains(&rules.len()) {
            return Err(Error::input(format!("give 1 to {} rules", limits::QUESTIONS)));
        }
        let asking = catalog.game(Entry::of_option("game", self.game.as_ref()).as_ref())?.asking;
        let games = self.games.unwrap_or(asking.games);
        let table = self.table.clone().or(asking.table.map(String::from));
        let run = Self { table, games: Some(games), ..self.clone() };
        let (mut setting, chosen) = run.resolve_one_player(catalog)?;
        if self.rulesets.is_none() {
            let count = (games / GAMES_A_RULESET).clamp(1, DEFAULT_RULESETS);
            setting.rulesets = Rulesets::read(&Entry::of_flag("rulesets", count))?;
        }
        let table = setting.table(0, None)?;
        let questions: Vec<Question> = rules
            .iter()
            .map(|rule| Question::read(rule.as_ref(), &*table))
            .collect::<Result<_>>()?;

        let fits = chosen.is_some() || asking.fits;
        let game = &setting.game;
        let player = match chosen {
            Some(bot) => bot,
            None => game.finisher(&*table, &game.adviser(&*table, None)?)?.spec,
        };
        let field = setting.group_of(0).field.clone().unwrap_or_else(|| player.clone());
        let workers = Workers::new(self.threads, &self.stop)?;
        let mut free = setting.with_players(vec![player], Some(field))?;
        Arena::new(&free)?;
        self.make_ready(&mut free, None, &workers)?;

        let mut answers = Vec::new();
        for question in questions {
            let breaches = Breaches::measure(&question, &free, &workers)?;
            let mut held = free.arms[0].bots[0].clone();
            question.hold(&mut held)?;
            // A fit for a rule that is never broken would only add its own noise.
            if !fits || breaches.are_none() {
                held.skip_fit();
            }
            let trial = self.trial(&free, held, &workers)?;
            let bar = self.monitor().bar(2 * games, "games");
            answers.push(Answer::measure(question, breaches, trial, &workers, &bar)?);
        }
        Ok(printout(&answers, &free))
    }

    /// The `free` player and the same one `held` to a rule, on the same deals against the same field.
    fn trial(&self, free: &Experiment, held: BotSpec, workers: &Workers<'_>) -> Result<Experiment> {
        let group = free.group_of(0);
        let mut bots = group.bots.clone();
        bots.insert(HELD, held);
        let mut trial = free.with_players(bots, group.field.clone())?;
        self.make_ready(&mut trial, None, workers)?;
        Ok(trial)
    }
}
