//! The conversation with a person at the table. It shows only what their seat may see.

use std::io::{BufRead, IsTerminal, Read};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use crate::bots::Forfeit;
use crate::cli::advise::describe;
use crate::cli::output::print;
use crate::experiment::{SeatResult, bot_seed, settle};
use crate::game::{Move, Moves, derive_seed};
use crate::input::parse_whole;
use crate::registry::{BotFactory, GameState};
use crate::report::scene;
use crate::report::terminal::wrapped;
use crate::search::advice::Effort;
use crate::store::{SavedGame, position_text, write_file};
use crate::text::{and_list, excerpt, inert};
use crate::{Error, Result, limits};

const HINT: Effort = Effort::Moves(4_000_000);
const COMMANDS: &str = "hint, undo, table, save [FILE], position [FILE] or quit";

pub(super) struct Sitting {
    game: SavedGame,
    path: PathBuf,
    board: Box<dyn GameState>,
    bots: Vec<BotFactory>,
    names: Vec<String>,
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

/// The next line, or `None` at the end of input.
fn read_line() -> Option<String> {
    let (stdin, mut line) = (std::io::stdin(), Vec::new());
    let read = stdin.lock().take(limits::LINE_BYTES as u64).read_until(b'\n', &mut line).ok()?;
    let line = String::from_utf8_lossy(&line).trim().trim_start_matches('\u{feff}').to_string();
    if !stdin.is_terminal() || read == 0 {
        // Nothing has echoed the line, so the prompt would run into the next output.
        print(&format!("{}\n", excerpt(&line).chars().take(70).collect::<String>())).ok()?;
    }
    (read > 0).then_some(line)
}

impl Sitting {
    pub(super) fn new(game: SavedGame, path: PathBuf) -> Result<Self> {
        let board = if game.moves.is_empty() { game.opening()? } else { game.present()? };
        let bots = game.bots.iter().map(|bot| board.factory(bot)).collect::<Result<_>>()?;
        Ok(Self { names: game.names(), game, path, board, bots })
    }

    fn save(&self) -> Result<()> {
        write_file(&self.path, &self.game.to_text()?)
    }

    fn shown_path(&self) -> String {
        inert(&self.path.to_string_lossy())
    }

    pub(super) fn run(mut self) -> Result<()> {
        say(&format!("{}, at the {} table.", self.game.game.about(), self.game.table.name))?;
        self.board.caveats().iter().try_for_each(|caveat| print(&wrapped(caveat, "! ")))?;
        let mut legal = Moves::new();
        while let Some(seat) = self.board.to_move() {
            self.board.moves(&mut legal);
            let mv = match legal[..] {
                [only] => only,
                _ if seat != self.game.seat => self.ask_bot(seat, &legal)?,
                _ => match self.save().and_then(|()| self.ask_person(&legal))? {
                    Reply::Play(mv) => mv,
                    Reply::Undo => {
                        self.undo()?;
                        continue;
                    }
                    Reply::Leave => {
                        return say(&format!(
                            "Saved. To go on: innsight play {}",
                            self.shown_path()
                        ));
                    }
                },
            };
            self.game.moves.extend((legal.len() > 1).then_some((seat, mv)));
            say(&format!("{}: {}", self.names[seat], self.board.explain(mv)))?;
            self.board
                .play_aloud(mv, &self.names)
                .iter()
                .try_for_each(|event| print(&wrapped(event, "  ")))?;
        }
        self.save()?;
        self.finish()
    }

    /// A new bot for each decision, seeded by the move's number, so a resumed game goes on alike.
    fn ask_bot(&self, seat: usize, legal: &[Move]) -> Result<Move> {
        let seed = derive_seed(bot_seed(self.game.seed, seat), self.game.moves.len() as u64);
        let mut player =
            self.board.player(&self.bots[seat - usize::from(seat > self.game.seat)], seed);
        let answer = self.board.ask(&mut player, &AtomicBool::new(false));
        answer
            .and_then(|mv| legal.contains(&mv).then_some(mv).ok_or(Forfeit("illegal move".into())))
            .or_else(|Forfeit(reason)| {
                self.save()?;
                Err(Error::Failed(format!(
                    "{} gave up ({reason}); the game is saved in {}",
                    self.names[seat],
                    self.shown_path()
                )))
            })
    }

    fn show(&self, legal: &[Move]) -> Result<()> {
        print(&format!(
            "\n{}\n",
            scene::draw(&self.board.scene(Some(self.game.seat), &self.names))
        ))?;
        let line =
            |(i, &mv): (usize, &Move)| wrapped(&self.board.explain(mv), &format!("{:>3}. ", i + 1));
        print(&legal.iter().enumerate().map(line).collect::<String>())?;
        say(&format!("Type a number, or {COMMANDS}."))
    }

    fn ask_person(&mut self, legal: &[Move]) -> Result<Reply> {
        self.show(legal)?;
        loop {
            print("> ")?;
            let Some(line) = read_line() else { return Ok(Reply::Leave) };
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            let file = Some(PathBuf::from(rest.trim())).filter(|_| !rest.trim().is_empty());
            let numbered = parse_whole(line.trim_end_matches('.'))
                .and_then(|n| legal.get(usize::try_from(n).ok()?.checked_sub(1)?));
            if let Some(mv) = numbered.copied().or(self.board.find_move(&line).ok()) {
                return Ok(Reply::Play(mv));
            }
            match word.to_lowercase().as_str() {
                "quit" | "q" | "exit" => return Ok(Reply::Leave),
                "undo" | "u" if self.game.moves.iter().any(|&(seat, _)| seat == self.game.seat) => {
                    return Ok(Reply::Undo);
                }
                "undo" | "u" => say("There is nothing to undo.")?,
                "hint" | "h" => self.hint(legal)?,
                "table" | "help" | "?" => self.show(legal)?,
                "save" => say(&self.save_as(file).unwrap_or_else(|e| inert(&e.to_string())))?,
                "position" => {
                    say(&self.write_position(file).unwrap_or_else(|e| inert(&e.to_string())))?
                }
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
        let Some(advice) = self.board.advise(HINT, self.game.moves.len() as u64) else {
            return Ok(());
        };
        let number = |mv: Move| legal.iter().position(|&other| other == mv).unwrap_or(0) + 1;
        print(&describe(&advice, self.game.game.unit(), 3, |_, mv| number(mv)))
    }

    fn undo(&mut self) -> Result<()> {
        let last = self.game.moves.iter().rposition(|&(seat, _)| seat == self.game.seat);
        self.game.moves.truncate(last.unwrap_or(0));
        self.board = self.game.present()?;
        say("Your last move is taken back.")
    }

    fn save_as(&mut self, file: Option<PathBuf>) -> Result<String> {
        let path = file
            .filter(|file| *file != self.path)
            .map(vacant)
            .transpose()?
            .unwrap_or_else(|| self.path.clone());
        write_file(&path, &self.game.to_text()?)?;
        self.path = path;
        Ok(format!("Saved in {}.", self.shown_path()))
    }

    fn write_position(&self, file: Option<PathBuf>) -> Result<String> {
        let path = vacant(file.unwrap_or_else(|| super::unused("innsight-position")))?;
        write_file(
            &path,
            &position_text(&*self.game.game, &self.game.rules, &*self.board, self.game.seat)?,
        )?;
        Ok(format!("Written. For advice: innsight advise {}", inert(&path.to_string_lossy())))
    }

    fn finish(&self) -> Result<()> {
        let mut seats = vec![SeatResult::default(); self.names.len()];
        settle(&*self.board, &mut seats);
        print(&format!("\n{}\n", scene::draw(&self.board.scene(None, &self.names))))?;
        let results = || self.names.iter().zip(&seats);
        say(&format!(
            "Final {}: {}.",
            self.game.game.unit(),
            and_list(results().map(|(name, seat)| format!("{name} {}", seat.score)))
        ))?;
        if seats.len() > 1 {
            say(&format!(
                "Won by: {}.",
                and_list(results().filter(|(_, seat)| seat.win > 0.0).map(|(name, _)| name))
            ))?;
        }
        say(&format!("To see your costliest moves: innsight replay {} --review", self.shown_path()))
    }
}

fn vacant(path: PathBuf) -> Result<PathBuf> {
    if path.exists() {
        Err(Error::input(format!("{} exists; choose another name.", path.display())))
    } else {
        Ok(path)
    }
}
