//! Lets the command of a format 1 run resume it, although the same words now mean other shipped
//! experiments, bots and rules.

use std::path::Path;

use serde_json::Value as Json;

use super::Run;
use super::command::design_of;
use crate::Result;
use crate::bots::{BotSpec, spec};
use crate::experiment::Experiment;
use crate::rules::{Provenance, Ruleset};
use crate::store::Manifest;

impl Run {
    /// Whether this is the command that began `stored` in format 1, and the user's own files still
    /// say what they said then. `today` is what the command means now.
    pub(super) fn began(&self, stored: &Manifest, today: &Manifest) -> bool {
        let is_shipped = self.shipped_name().is_some();
        let seed = if is_shipped { self.seed } else { today.experiment.seed };
        stored.began_in_format_1
            && !today.began_in_format_1
            && design_of(&stored.command)
                .is_some_and(|then| Some(then) == design_of(&self.command(today)))
            && seed.is_none_or(|seed| Some(seed) == stored.experiment.seed)
            && (is_shipped || users_design(&stored.experiment, &today.experiment))
            && self.has_the_users_rules(&stored.experiment, &today.experiment, is_shipped)
    }

    /// `stored`, with as many games as are now asked for.
    pub(super) fn take_up(&self, stored: Manifest, today: &Manifest) -> Result<Manifest> {
        // The stored bots may start only the programs that were allowed for today's.
        let command = |bot: &BotSpec| bot.params.peek("command").map(ToString::to_string);
        for bot in stored.experiment.bots() {
            bot.check_consent(today.experiment.bots().any(|now| command(now) == command(bot)))?;
        }
        let mut run = Manifest::new(stored.experiment, today.shard, String::new());
        run.began_in_format_1 = true;
        let is_chosen_by_the_program =
            self.shipped_name().is_some() || today.experiment.precision.is_some();
        if self.games.is_some() || !is_chosen_by_the_program {
            run.experiment.games = today.experiment.games;
        }
        Ok(run)
    }

    fn has_the_users_rules(
        &self,
        stored: &Experiment,
        today: &Experiment,
        is_shipped: bool,
    ) -> bool {
        let Ok(defaults) = today.game.ruleset() else { return false };
        let mut users = today.rules.clone();
        if is_shipped {
            // What today's experiment file sets is not the user's doing.
            users = defaults.clone();
            let applied = self.rules.iter().all(|file| users.apply_file(file).is_ok());
            if !applied || self.set.iter().any(|(key, value)| users.set(key, value).is_err()) {
                return false;
            }
        }
        let value = |rules: &Ruleset, key: &str| rules.rule(key).map(|rule| rule.value.to_string());
        let changed_now = users.changes_from(&defaults);
        let changed_then = stored.rules.iter().filter(|rule| rule.provenance == Provenance::User);
        let mut changed = changed_now.keys().chain(changed_then.map(|rule| &rule.key));
        changed.all(|key| value(&users, key) == value(&stored.rules, key))
    }
}

/// Whether two experiments agree in all that a user's files can say about their arms.
fn users_design(stored: &Experiment, today: &Experiment) -> bool {
    let tables = |experiment: &Experiment| {
        let mut json = experiment.to_json();
        for arm in json["arm"].as_array_mut().into_iter().flatten().filter_map(Json::as_object_mut)
        {
            arm.retain(|key, _| key != "bots" && key != "field");
        }
        ["game", "arm", "sprt", "record"].map(|key| json[key].take())
    };
    let is_the_same = |(then, now): (&BotSpec, &BotSpec)| {
        let file = now.params.origin.source.strip_suffix(".toml");
        let is_shipped = file.is_some_and(|stem| spec::SHIPPED.source(stem).is_some())
            && !Path::new(&*now.params.origin.source).exists();
        let says_the_same = then.kind == now.kind && then.params.to_json() == now.params.to_json();
        then.name == now.name && (says_the_same || (is_shipped && typed_values_agree(then, now)))
    };
    tables(stored) == tables(today)
        && stored.bots().count() == today.bots().count()
        && stored.bots().zip(today.bots()).all(is_the_same)
}

/// Whether the parameters that were laid over a shipped bot's file are those that `then` had.
fn typed_values_agree(then: &BotSpec, now: &BotSpec) -> bool {
    let mut params = now.params.pairs().unwrap_or_default().iter();
    params.all(|(key, value)| {
        let is_from_the_file = value.origin.source == now.params.origin.source;
        is_from_the_file
            || then.params.peek(key).is_some_and(|old| old.to_json() == value.to_json())
    })
}
