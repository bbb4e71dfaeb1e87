//! Following a real game, in which a rival's card is only a guess.

use innsight_core::game::{Draw, Game, Luck, Table, Tabletop};
use innsight_core::rules::Ruleset;

use super::*;
use crate::erased::GameDefinition;

const CARDS: usize = 3;

/// The one move deals a secret card to seat 1, and then another to seat 0.
#[derive(Clone)]
struct TwoCards;

impl Game for TwoCards {
    /// The card of seat 0.
    type State = Option<usize>;
    type Event = ();

    fn seats(&self) -> usize {
        2
    }

    fn start(&self, _: usize, _: &mut impl Luck) -> Option<usize> {
        None
    }

    fn to_move(&self, card: &Option<usize>) -> Option<usize> {
        card.is_none().then_some(0)
    }

    fn moves(&self, _: &Option<usize>, moves: &mut Moves) {
        moves.push(Move(0));
    }

    fn play(
        &self,
        card: &mut Option<usize>,
        _: Move,
        luck: &mut impl Luck,
        _: &mut impl FnMut(()),
    ) {
        let rivals = luck.roll(Draw::secret(0, 1), CARDS as u32);
        let left = CARDS as u32 - 1;
        *card = Some(luck.draw(Draw::secret(0, 0), left, |n| (rivals + 1 + n as usize) % CARDS));
    }

    fn score(&self, card: &Option<usize>, _: usize) -> i32 {
        card.unwrap_or(0) as i32
    }
}

impl Tabletop for TwoCards {
    const NAME: &str = "two-cards";
    const ABOUT: &str = "";
    const TABLES: &[Table] = &[Table::new("duel", 2..=2, "")];
    const MOVES: usize = 1;

    fn build(_: &Ruleset, _: &str, _: usize) -> Result<Self> {
        Ok(Self)
    }

    fn notation(&self, _: Move) -> String {
        "deal".into()
    }
}

#[test]
fn a_person_may_draw_the_card_that_was_guessed_for_a_rival() -> Result<()> {
    let game = GameDefinition::of::<TwoCards>();
    let mut dealing = Session::new(game.table_for(&game.ruleset()?, "duel", 2)?);
    dealing.take(Step::Chance(Chance::Followed { seat: 0 }))?;
    dealing.play_forced();
    assert_eq!(dealing.pooled_draw().unwrap().outcomes.len(), CARDS);
    for card in 0..CARDS {
        let mut session = dealing.clone();
        session.take(Step::Draw(card))?;
        assert_eq!(session.state().score(0), card as i32);
    }
    assert_eq!(dealing.take(Step::Draw(CARDS)).unwrap_err().kind(), ErrorKind::IllegalMove);
    Ok(())
}
