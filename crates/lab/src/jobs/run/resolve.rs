//! From what a user asks to the experiment that it means.

use std::path::Path;

use innsight_core::input::{Entry, Shipped};
use innsight_core::rules::Ruleset;
use innsight_core::{Error, ErrorKind, Result, limits, text};
use innsight_engine::bots::BotSpec;

use super::options::{Run, Source};
use crate::catalog::Catalog;
use crate::experiment::{
    self, Experiment, Positions, Rulesets, Shard, Tournament, read_sprt_margin, read_sweep,
};
use crate::store::Manifest;

/// The experiment that `name` names: a study's own, a shipped one or a user's file.
fn read_experiment(catalog: &Catalog, name: &str) -> Result<Experiment> {
    if let Some((name, toml)) = catalog.experiment_file(name) {
        return Experiment::read(catalog, &Entry::from_toml(toml, &format!("{name}.toml"))?, name);
    }
    if let Some((stem, file)) = Shipped::NONE.open(name)? {
        return Experiment::read(catalog, &file, &stem);
    }
    let names: Vec<&str> = catalog.experiment_files().into_iter().map(|(name, _)| name).collect();
    let hint = text::suggest(name, &names);
    let message = format!("there is no experiment or file `{}`; {hint}", text::excerpt(name));
    Err(Error::new(ErrorKind::UnknownName, message))
}

fn read_definition(catalog: &Catalog, json: &str) -> Result<Experiment> {
    const NAME: &str = "the experiment";
    if json.len() as u64 > limits::FILE_BYTES {
        let most = limits::FILE_BYTES >> 20;
        return Err(Error::input(format!("{NAME} is larger than the limit of {most} MiB")));
    }
    let json = serde_json::from_str(json).map_err(|e| Error::input(format!("{NAME}: {e}")))?;
    Experiment::read(catalog, &Entry::from_json(&json, NAME, ""), "experiment")
}

fn every_arm_sets(experiment: &Experiment, key: &str) -> bool {
    experiment.arms.iter().all(|arm| {
        let mut changes = arm.changes(&experiment.groups[arm.group]);
        changes.any(|(changed, _)| experiment.rules.proper_key(changed) == key)
    })
}

impl Run {
    fn read_tournament(&self, catalog: &Catalog, bots: &[String]) -> Result<Experiment> {
        let origin = Entry::of_flag("positions", "");
        let positions = self.positions.as_ref().map(|path| Positions::open(path, &origin));
        let positions = positions.transpose()?.unwrap_or_default();
        let name = Entry::of_option("game", self.game.as_ref());
        let game =
            catalog.game(name.as_ref().or(positions.first().and_then(|file| file.peek("game"))))?;
        let mut rules = game.ruleset()?;
        positions.apply_rules(&mut rules)?;
        let mut table = Entry::of_option("table", self.table.as_ref());
        let mut seats = Entry::of_option("seats", self.seats);
        if let Some(file) = positions.first() {
            let mut changed = rules.clone();
            self.change_rules(&mut changed)?;
            let state = game.position(&changed.into(), file, 0)?.state;
            table.get_or_insert(Entry::of_flag("table", state.table()));
            seats.get_or_insert(Entry::of_flag("seats", state.seats()));
        }
        let table = game.table(table.as_ref())?;
        let bots = bots
            .iter()
            .map(|spec| game.bot(&Entry::of_spec("bot", spec)))
            .collect::<Result<_>>()?;
        let field = self.field.as_ref().filter(|spec| text::fold(spec) != "none");
        if field.is_some() && *table.seats.end() == 1 {
            let problem = format!("the {} table has one seat, and so no field", table.name);
            return Err(Entry::of_flag("field", "").error(problem));
        }
        let tournament = Tournament {
            field: field.map(|spec| game.bot(&Entry::of_spec("field", spec))).transpose()?,
            seats,
            sweep: self.sweep.iter().map(|sweep| read_sweep(sweep)).collect::<Result<_>>()?,
            ..Tournament::new(game, table, bots)
        };
        Ok(Experiment { rules, positions, ..tournament.experiment()? })
    }

    fn change_rules(&self, rules: &mut Ruleset) -> Result<()> {
        self.rules.iter().try_for_each(|file| rules.apply_file(file))?;
        self.set.iter().try_for_each(|(key, value)| rules.set(key, value))
    }

    /// The run as its source has it, before any option. A stored run brings its command.
    fn open(&self, catalog: &Catalog) -> Result<Manifest> {
        let has_setting = self.game.is_some()
            || self.table.is_some()
            || self.field.is_some()
            || self.positions.is_some()
            || !self.sweep.is_empty();
        let fresh = |experiment| Manifest::new(experiment, Shard::WHOLE, String::new());
        let stored = match &self.source {
            Source::Tournament(bots) => return self.read_tournament(catalog, bots).map(fresh),
            _ if has_setting => {
                return Err(Error::input(
                    "an experiment names its own game, tables, field, sweeps and positions",
                ));
            }
            Source::Json(json) => Manifest::parse(catalog, json, "the run's JSON")?,
            Source::Experiment(path) if text::fold(path).ends_with(".json") => {
                Manifest::read(catalog, Path::new(path))?
            }
            Source::Experiment(name) => return read_experiment(catalog, name).map(fresh),
            Source::Definition(json) => return read_definition(catalog, json).map(fresh),
        };
        let mut run = Manifest::new(stored.experiment, Shard::WHOLE, stored.command);
        if self.shard.is_some() {
            // A shard must have the columns of those that it will be merged with.
            run.has_limit_column = stored.has_limit_column;
        }
        Ok(run)
    }

    /// The run with these options laid over it, and the rules that it had without them.
    pub(super) fn resolve(&self, catalog: &Catalog) -> Result<(Manifest, Ruleset)> {
        let mut run = self.open(catalog)?;
        if let Some(shard) = self.shard {
            run.shard = Shard::read(&Entry::of_flag("shard", shard))?;
        }
        let experiment = &mut run.experiment;
        let own_rules = experiment.rules.clone();
        let rulesets = experiment.rulesets.wanted();
        self.change_rules(&mut experiment.rules)?;
        if let Some(margin) = self.sprt {
            experiment.sprt = read_sprt_margin(&Entry::of_flag("sprt", margin))?;
            if self.is_tournament() {
                experiment.games = experiment::DEFAULT_SPRT_GAMES;
            }
        }
        if let Some(games) = self.games {
            experiment.games = Entry::of_flag("games", games).whole(1..=limits::GAMES)?;
            experiment.precision = None;
        }
        if let Some(samples) = self.sensitivity {
            Entry::of_flag("samples", samples).whole(1..=limits::SAMPLES)?;
        }
        if let Some(seats) = Entry::of_option("seats", self.seats).filter(|_| !self.is_tournament())
        {
            experiment.reseat(&seats)?;
        }
        self.choose_rulesets(experiment)?;
        if self.changes_rules() || self.seats.is_some() || experiment.rulesets.wanted() != rulesets
        {
            experiment.handicaps.clear();
        }
        experiment.seed = self.seed.or(experiment.seed);
        experiment.record_decisions |= self.record_decisions;
        Ok((run, own_rules))
    }

    /// A stored run keeps the rulesets that it drew, unless what they came from has changed.
    fn choose_rulesets(&self, experiment: &mut Experiment) -> Result<()> {
        let asked = Entry::of_option("rulesets", self.rulesets.as_ref());
        let asked = asked.as_ref().map(Rulesets::read).transpose()?;
        if self.sensitivity.is_some() {
            if asked.is_some_and(|asked| asked.wanted().is_some()) {
                return Err(Error::input(
                    "--sensitivity varies the given rules itself, so it cannot go with --rulesets; leave one out",
                ));
            }
            experiment.rulesets = Rulesets::default();
        } else if let Some(asked) =
            asked.filter(|asked| asked.wanted() != experiment.rulesets.wanted())
        {
            experiment.rulesets = asked;
        } else if self.seed.is_some_and(|seed| Some(seed) != experiment.seed)
            || self.changes_rules()
        {
            experiment.rulesets = experiment.rulesets.undrawn();
        }
        Ok(())
    }

    /// The table and the rules of a tournament that has at most one bot, and that bot if it has one.
    pub(super) fn resolve_one_player(
        &self,
        catalog: &Catalog,
    ) -> Result<(Experiment, Option<BotSpec>)> {
        let bots = match &self.source {
            Source::Tournament(bots) if bots.len() <= 1 && self.sweep.is_empty() => bots,
            _ => {
                return Err(Error::input(
                    "this takes a tournament of one bot or none, and no sweep",
                ));
            }
        };
        let seated = vec![self.only_bot().unwrap_or("random").to_string()];
        let run = Self { source: Source::Tournament(seated), ..self.clone() };
        let experiment = run.resolve(catalog)?.0.experiment;
        for bot in experiment.bots() {
            bot.check_consent(self.allow_external || bot.typed)?;
        }
        let player = bots.first().map(|_| experiment.arms[0].bots[0].clone());
        Ok((experiment, player))
    }

    /// The spec of a tournament's first bot, as it was given.
    pub(super) fn only_bot(&self) -> Option<&str> {
        match &self.source {
            Source::Tournament(bots) => bots.first().map(String::as_str),
            _ => None,
        }
    }

    pub(super) fn changes_rules(&self) -> bool {
        self.rules.is_some() || !self.set.is_empty()
    }

    pub(super) fn is_tournament(&self) -> bool {
        matches!(self.source, Source::Tournament(_))
    }

    /// Refuses a change to `own_rules` that no game would be played with, though the report would
    /// name it.
    pub(super) fn check_changes_count(
        &self,
        experiment: &Experiment,
        own_rules: &Ruleset,
    ) -> Result<()> {
        let rules = &experiment.rules;
        let way_out = if self.is_tournament() {
            "leave it out here or in --sweep"
        } else {
            "leave it out here, or copy the experiment's file to change that"
        };
        for rule in rules.iter() {
            let own = own_rules.rule(&rule.key).map(|own| own.value.to_string());
            let was_set = self.set.iter().any(|(typed, _)| rules.proper_key(typed) == rule.key);
            let is_changed = was_set || own != Some(rule.value.to_string());
            if is_changed && every_arm_sets(experiment, &rule.key) {
                return Err(rule.value.error(format!(
                    "every arm of this experiment sets `{}` itself; {way_out}",
                    rule.key
                )));
            }
        }
        Ok(())
    }
}
