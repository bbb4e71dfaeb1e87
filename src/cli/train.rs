//! `innsight train`.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use innsight_core::input::Entry;
use innsight_core::text::{inert, shell_word};
use innsight_core::{Error, Result, limits};
use innsight_engine::bots::{Asset, expert};
use innsight_engine::eval::network::{Network, SelfPlay};
use innsight_lab::catalog::Catalog;
use innsight_lab::experiment::Workers;
use innsight_lab::experiment::findings::Verdict;
use innsight_lab::jobs::train::{self, Length, Training};
use innsight_lab::report::{html, terminal};
use innsight_lab::store::{page_file, sealed};
use serde_json::json;

use super::flags::{
    FormatFlag, MONITOR, RuleFlags, SeedFlag, ThreadsFlag, out_file, save_result, whole,
};
use super::signals::interrupt;
use super::{examples, output};

const DEFAULT_GAMES: u64 = 100_000;
/// What `--from` calls the network that comes with the game.
const SHIPPED: &str = "shipped";

/// Train a network for the bot `expert` by self-play
#[derive(clap::Args)]
#[command(after_help = examples::TRAIN)]
pub(super) struct Args {
    /// The game; `innsight list` shows them [default: the first one listed]
    #[arg(long)]
    game: Option<String>,
    /// The network file to write; its page is FILE.html
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Games of self-play [default: 100000]
    #[arg(long, value_name = "N", value_parser = whole(1..=limits::GAMES), allow_hyphen_values = true)]
    games: Option<u64>,
    /// Train for this long instead, such as 2m; the result cannot be repeated
    #[arg(long, value_name = "T", conflicts_with = "games", allow_hyphen_values = true)]
    time: Option<String>,
    /// Go on from this network, or from the game's own with `shipped`
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Replace the network file and its page
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    format: FormatFlag,
}

/// The bytes of the network that `--from` names.
fn starting_file(path: &Path, self_play: &dyn SelfPlay) -> Result<Arc<Cow<'static, [u8]>>> {
    if path != Path::new(SHIPPED) || path.is_file() {
        return Ok(Asset::read(expert::NETWORK, path)?.bytes.unwrap_or_default());
    }
    let shipped = self_play.shipped().map(|bytes| Arc::new(bytes.into()));
    shipped.ok_or_else(|| Error::input("no network is shipped for this game; leave out --from"))
}

impl Args {
    fn length(&self) -> Result<Length> {
        Ok(match &self.time {
            Some(time) => Length::Time(Entry::of_flag("time", time).duration()?),
            None => Length::Games(self.games.unwrap_or(DEFAULT_GAMES)),
        })
    }

    /// The network file's name with `ending` added.
    fn beside(&self, ending: &str) -> PathBuf {
        let mut name = self.out.clone().into_os_string();
        name.push(ending);
        name.into()
    }

    /// The command that gives the same network, or with `--time` a similar one.
    fn command(&self, game: &str, games: u64, seed: u64) -> String {
        let mut words: Vec<String> = ["innsight", "train", "--game", game].map(Into::into).into();
        let mut flag = |name: &str, value: String| words.extend([format!("--{name}"), value]);
        flag("games", games.to_string());
        flag("seed", seed.to_string());
        for (name, path) in [("from", &self.from), ("rules", &self.rules.rules)] {
            if let Some(path) = path {
                flag(name, path.to_string_lossy().into());
            }
        }
        for change in &self.rules.set {
            flag("set", change.clone());
        }
        flag("out", self.out.to_string_lossy().into());
        words.iter().map(|word| shell_word(word)).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let game = catalog.game(Entry::of_option("game", self.game.as_ref()).as_ref())?;
        let rules = self.rules.over(game.ruleset()?)?;
        let length = self.length()?;
        let inputs = game.self_play().header(&rules)?;
        let from = self.from.as_deref();
        let file = from.map(|path| starting_file(path, game.self_play())).transpose()?;
        let from = from.zip(file.as_ref()).map(|(path, bytes)| {
            let network = Network::read(bytes, &inputs)
                .map_err(|why| Error::input(format!("cannot use {}: {why}", path.display())))?;
            Ok::<_, Error>((network, &bytes[..]))
        });
        let checkpoint = self.beside(".checkpoint");
        let mut out = out_file(&self.out, self.force)?;
        let training = Training {
            game: &game,
            rules: &rules,
            length,
            seed: self.seed.seed,
            from: from.transpose()?,
            checkpoint: &checkpoint,
        };
        let mut page = page_file(&self.beside(".html"), self.force)?;
        let stop = interrupt();
        let trained = training.run(&Workers::new(self.threads.get(), &stop)?, MONITOR)?;

        let progress = &trained.progress;
        let command = self.command(game.name(), progress.games, progress.seed);
        let start = match &self.from {
            Some(path) if path == Path::new(SHIPPED) => "the shipped network".into(),
            Some(path) => inert(&path.to_string_lossy()),
            None => "random weights".into(),
        };
        let mut document = train::document(&trained, game.unit(), &start, command.clone());
        if self.time.is_some() {
            let warning = "It was trained by the clock, so the command gives a similar network, not the same one.";
            document.warnings.push(warning.into());
        }
        save_result(&mut out, trained.network.to_bytes())?;
        save_result(&mut page, sealed(&html::page(&document)?))?;
        let (games, seed) = (progress.games, progress.seed);
        let (results, verdict) = (train::results(&trained), trained.verdict());
        trained.checkpoint.remove()?;

        let file = inert(&out.path().to_string_lossy());
        let page = inert(&page.path().to_string_lossy());
        let advice = match verdict {
            Verdict::A => {
                format!(
                    "To use it: --bot {}",
                    shell_word(&expert::spec_with_network(&out.path().to_string_lossy()))
                )
            }
            _ => {
                format!("It is not recommended; train with more --games. The network is in {file}.")
            }
        };
        let text = || {
            let answer = document.answer.iter().map(|sentence| terminal::wrapped(sentence, ""));
            let said = answer.collect::<String>() + &output::warning_lines(&document.warnings);
            format!("{said}{advice}\nThe learning curve: {page}\n")
        };
        output::warn_beside_csv(self.format.format, &document.warnings);
        output::choose(self.format.format, text, &results, || {
            json!({
                "file": file,
                "page": page,
                "games": games,
                "seed": seed,
                "command": command,
                "answer": document.answer,
                "warnings": document.warnings,
                "recommended": verdict == Verdict::A,
                "trials": results.to_json(),
            })
        })
    }
}
