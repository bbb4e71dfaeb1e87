//! The conversation with a person at the table. It shows only what their seat may see.

use std::io::{BufRead, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use innsight_core::game::{Metric, Move};
use innsight_core::input::{decode, parse_whole};
use innsight_core::text::{and_list, excerpt, inert, shell_word};
use innsight_core::{Error, ErrorKind, Result, limits};
use innsight_engine::advice::{Effort, Question, Ranked, Situation};
use innsight_engine::bots::Forfeit;
use innsight_engine::erased::GameState;
use innsight_engine::game_loop::Halt;
use innsight_engine::session::Opponents;
use innsight_lab::experiment::Workers;
use innsight_lab::report::advice::{describe, method};
use innsight_lab::report::scene;
use innsight_lab::report::terminal::wrapped;
use innsight_lab::store::{SaveFile, SavedGame, position_text};

use crate::cli::flags::FitFlag;
use crate::cli::output::print;

const HINT: Effort = Effort::Positions(700_000);
const HINTED_MOVES: usize = 3;
const COMMANDS: &str = "hint, undo, table, save [FILE], position [FILE], help or quit";
const HELP: [(&str, &str); 7] = [
    ("a number", "plays that move; so does its short name"),
    ("hint", "shows the best moves, from what you can see"),
    ("undo", "takes back your last move"),
    ("table", "shows the table and your moves again"),
    ("save [FILE]", "goes on saving under another name"),
    ("position [FILE]", "writes what you see as a position file"),
    ("quit", "leaves; the game is saved at every turn"),
];

pub(super) struct Console {
    game: SavedGame,
    file: SaveFile,
    opponents: Opponents,
    fit: FitFlag,
    names: Vec<String>,
    /// The steps of the record that have been printed.
    printed: usize,
}

/// Why the bots stopped playing.
enum Pause {
    /// So that the moves so far are shown before a bot thinks.
    Unprinted,
    PersonsTurn,
    GaveUp(usize, Forfeit),
}

/// What the person's turn came to.
enum Reply {
    Play(Move),
    Undo,
    Leave,
}

fn say(text: &str) -> Result<()> {
    print(&wrapped(text, ""))
}

/// A failure is said too, and the game goes on.
fn say_outcome(outcome: Result<String>) -> Result<()> {
    say(&outcome.unwrap_or_else(|error| inert(&error.to_string())))
}

/// The next line, or `None` at the end of input.
fn read_line() -> Option<String> {
    let stdin = std::io::stdin();
    let mut line = Vec::new();
    let read = stdin.lock().take(limits::LINE_BYTES as u64).read_until(b'\n', &mut line).ok()?;
    let line = decode(&line).trim().to_string();
    if !stdin.is_terminal() || read == 0 {
        // Nothing has echoed the line, so the prompt would run into the next output.
        print(&format!("{}\n", excerpt(&line).chars().take(70).collect::<String>())).ok()?;
    }
    (read > 0).then_some(line)
}

impl Console {
    /// Plays `game` until it ends or the person leaves, and keeps it saved in `file`.
    pub(super) fn play(game: SavedGame, file: SaveFile, fit: FitFlag) -> Result<()> {
        let has_begun = game.session.record().decisions().next().is_some();
        let printed = if has_begun { game.session.record().steps().len() } else { 0 };
        Self { opponents: game.opponents()?, names: game.names(), printed, game, file, fit }.run()
    }

    fn state(&self) -> &dyn GameState {
        self.game.session.state()
    }

    fn save(&mut self) -> Result<()> {
        let text = self.game.to_text(self.file.path())?;
        self.file.save(text).map_err(|error| match error.kind() {
            ErrorKind::Conflict => Error::new(
                ErrorKind::Conflict,
                format!(
                    "the game in {0} has moved on elsewhere, so nothing more is saved here; to go on from where it is now: innsight play {0}",
                    self.shown_path()
                ),
            ),
            _ => error,
        })
    }

    fn shown_path(&self) -> String {
        shell_word(&self.file.path().to_string_lossy())
    }

    fn run(mut self) -> Result<()> {
        say(&format!("{}, at the {} table.", self.game.game.about(), self.game.table.name))?;
        for caveat in self.state().caveats() {
            print(&wrapped(&caveat, "! "))?;
        }
        loop {
            let pause = self.let_bots_play();
            self.print_moves()?;
            match pause {
                Err(Pause::Unprinted) => {}
                Err(Pause::PersonsTurn) => match self.ask_person()? {
                    Reply::Play(mv) => {
                        self.game.session.play(mv)?;
                        self.save()?;
                    }
                    Reply::Undo => {
                        self.printed = self.game.session.record().steps().len();
                        self.save()?;
                        say("Your last move is taken back.")?;
                    }
                    Reply::Leave => {
                        return say(&format!(
                            "Saved. To go on: innsight play {}",
                            self.shown_path()
                        ));
                    }
                },
                Err(Pause::GaveUp(seat, Forfeit(reason))) => return self.give_up(seat, &reason),
                Ok(Halt::Illegal { seat, .. }) => return self.give_up(seat, "illegal move"),
                Ok(Halt::Over | Halt::CutOff | Halt::AwaitsEntry) => return self.finish(),
            }
        }
    }

    fn let_bots_play(&mut self) -> Result<Halt, Pause> {
        let person = self.game.seat();
        self.game.session.run(|session, seat, _| {
            if seat == person {
                return Err(Pause::PersonsTurn);
            }
            if session.record().steps().len() > self.printed {
                return Err(Pause::Unprinted);
            }
            let answer = self.opponents.choose(session, seat, &AtomicBool::new(false));
            answer.map_err(|forfeit| Pause::GaveUp(seat, forfeit))
        })
    }

    /// Prints the moves that are new, with what followed from each.
    fn print_moves(&mut self) -> Result<()> {
        for played in self.game.session.history(self.printed) {
            say(&format!("{}: {}", self.names[played.ply.seat], played.text()))?;
            for event in played.events(&self.names) {
                print(&wrapped(&event, "  "))?;
            }
        }
        self.printed = self.game.session.record().steps().len();
        Ok(())
    }

    fn give_up(&mut self, seat: usize, reason: &str) -> Result<()> {
        self.save()?;
        let (name, path) = (&self.names[seat], self.shown_path());
        let problem = format!("{name} gave up ({reason}); the game is saved in {path}");
        Err(Error::new(ErrorKind::BotFailed, problem))
    }

    fn show(&self, legal: &[Move]) -> Result<()> {
        let table = scene::draw(&self.state().scene(Some(self.game.seat()), &self.names));
        print(&format!("\n{table}\n"))?;
        for (place, &mv) in legal.iter().enumerate() {
            print(&wrapped(&self.state().explain(mv), &format!("{:>3}. ", place + 1)))?;
        }
        say(&format!("Type a number, or {COMMANDS}."))
    }

    fn ask_person(&mut self) -> Result<Reply> {
        self.save()?;
        let legal = self.game.session.legal();
        self.show(&legal)?;
        loop {
            print("> ")?;
            let Some(line) = read_line() else { return Ok(Reply::Leave) };
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            let file = Some(PathBuf::from(rest.trim())).filter(|_| !rest.trim().is_empty());
            let numbered = parse_whole(line.trim_end_matches('.'))
                .and_then(|n| legal.get(usize::try_from(n).ok()?.checked_sub(1)?));
            if let Some(mv) = numbered.copied().or(self.state().find_move(&line).ok()) {
                return Ok(Reply::Play(mv));
            }
            match word.to_lowercase().as_str() {
                "quit" | "q" | "exit" => return Ok(Reply::Leave),
                "undo" | "u" => {
                    if let Some(steps) = self.game.undo_point() {
                        self.game.session.rewind(steps);
                        return Ok(Reply::Undo);
                    }
                    say("There is nothing to undo.")?;
                }
                "hint" | "h" => self.hint(&legal)?,
                "table" => self.show(&legal)?,
                "help" | "?" => {
                    for (command, effect) in HELP {
                        print(&format!("  {command:<17}{effect}\n"))?;
                    }
                }
                "save" => say_outcome(self.save_as(file))?,
                "position" => say_outcome(self.write_position(file))?,
                _ => say(&format!(
                    "`{}` is not a move. Type a number from 1 to {}, or {COMMANDS}.",
                    excerpt(&line),
                    legal.len()
                ))?,
            }
        }
    }

    fn hint(&self, legal: &[Move]) -> Result<()> {
        // The hint's luck must owe nothing to the game's own.
        let seed = self.game.session.record().decisions().count() as u64;
        let question =
            Question { effort: HINT, metric: Metric::Win, seed, stop: &AtomicBool::new(false) };
        let (game, workers) = (&self.game.game, Workers::new(None, question.stop)?);
        let adviser = game.adviser(self.state(), None)?;
        let adviser = self.fit.fit_adviser(game, adviser, self.state(), &workers)?;
        let advice = Situation::at(self.state()).advise(&adviser.bot, &question, &mut |_| {})?;
        let number =
            |_, ranked: &Ranked| legal.iter().position(|&mv| mv == ranked.mv).unwrap_or(0) + 1;
        print(&describe(&advice, self.game.game.unit(), HINTED_MOVES, number))?;
        print(&wrapped(&method(&advice, &adviser.name), "! "))
    }

    fn save_as(&mut self, file: Option<PathBuf>) -> Result<String> {
        if let Some(path) = file.filter(|path| path != self.file.path()) {
            let mut file = SaveFile::vacant(&path);
            file.save(self.game.to_text(&path)?)?;
            self.file = file;
        }
        self.save()?;
        Ok(format!("Saved in {}.", self.shown_path()))
    }

    fn write_position(&self, file: Option<PathBuf>) -> Result<String> {
        let text = position_text(self.state(), self.game.seat())?;
        let path = match file {
            Some(path) => SaveFile::vacant(&path).save(text).map(|()| path)?,
            None => SaveFile::numbered(Path::new("innsight-position.toml"), text)?.path().into(),
        };
        Ok(format!("Written. For advice: innsight advise {}", shell_word(&path.to_string_lossy())))
    }

    fn finish(&mut self) -> Result<()> {
        self.save()?;
        self.opponents.finish(&self.game.session);
        let result = self.game.session.result(None);
        print(&format!("\n{}\n", scene::draw(&self.state().scene(None, &self.names))))?;
        let scores =
            self.names.iter().zip(&result.scores).map(|(name, score)| format!("{name} {score}"));
        say(&format!("Final {}: {}.", self.game.game.unit(), and_list(scores)))?;
        if self.names.len() > 1 {
            let winners = self.names.iter().zip(&result.wins).filter(|&(_, &win)| win > 0.0);
            say(&format!("Won by: {}.", and_list(winners.map(|(name, _)| name))))?;
        }
        say(&format!("To see your costliest moves: innsight replay {} --review", self.shown_path()))
    }
}
