//! Plays one bot through given deals, at each of an experiment's tables.

use std::ops::Range;

use rayon::prelude::*;
use serde_json::{Value as Json, json};

use super::book::{Book, Rule};
use super::follow::{KIND, RULES};
use crate::bots::BotSpec;
use crate::experiment::{Arena, Experiment, Workers};
use crate::game::derive_seed;
use crate::input::Entry;
use crate::registry::{BotFactory, GameState};
use crate::session::Session;
use crate::{Error, Result};

/// One arm of the experiment.
struct Table {
    state: Box<dyn GameState>,
    /// The bot in the other seats. Without one, the bot on trial meets itself.
    field: Option<BotFactory>,
}

pub(super) struct Trial<'a> {
    experiment: &'a Experiment,
    workers: &'a Workers<'a>,
    tables: Vec<Table>,
}

impl<'a> Trial<'a> {
    pub(super) fn new(experiment: &'a Experiment, workers: &'a Workers<'a>) -> Result<Self> {
        let table = |arm| {
            let state = Arena::table(experiment, arm)?;
            let field = experiment
                .group_of(arm)
                .field
                .as_ref()
                .map(|field| state.factory(field))
                .transpose()?;
            Ok(Table { state, field })
        };
        Ok(Self {
            experiment,
            workers,
            tables: (0..experiment.arms.len()).map(table).collect::<Result<_>>()?,
        })
    }

    /// `book` as the bot that its file would give.
    pub(super) fn bot(&self, book: &Book) -> Result<BotSpec> {
        let file = json!({"kind": KIND, RULES: book.iter().map(Rule::to_json).collect::<Json>()});
        self.experiment.game.bot(&Entry::from_json(&file, KIND, ""))
    }

    /// The gold of `bot` at the table of `arm`, in each of the `deals` of `seed`.
    pub(super) fn gold(
        &self,
        bot: &BotSpec,
        arm: usize,
        seed: u64,
        deals: Range<u64>,
    ) -> Result<Vec<f64>> {
        let table = &self.tables[arm];
        let factory = table.state.factory(bot)?;
        let field = table.field.as_ref().unwrap_or(&factory);
        let play = |deal: u64| {
            let (session, lead) = Session::against_field(
                &*table.state,
                &factory,
                field,
                seed,
                deal,
                self.workers.stop,
            );
            match session.state().to_move() {
                _ if self.workers.is_stopped() => Err(Error::Interrupted("interrupted".into())),
                None => Ok(f64::from(session.state().score(lead))),
                _ => Err(Error::Failed(
                    "a bot did not finish its game, so no playbook can be fitted against it".into(),
                )),
            }
        };
        self.workers.pool.install(|| deals.into_par_iter().map(play).collect())
    }

    /// The gold of `book` in each of the `deals`, which go round the tables.
    pub(super) fn gold_everywhere(
        &self,
        book: &Book,
        seed: u64,
        deals: Range<u64>,
    ) -> Result<Vec<f64>> {
        let bot = self.bot(book)?;
        let tables = self.tables.len() as u64;
        let share = deals.start.div_ceil(tables)..deals.end.div_ceil(tables);
        let at_table = |arm| self.gold(&bot, arm, derive_seed(seed, arm as u64), share.clone());
        Ok((0..self.tables.len()).map(at_table).collect::<Result<Vec<_>>>()?.concat())
    }
}
