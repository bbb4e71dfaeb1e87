//! Pig: roll to add to the turn's points, or hold to bank them. The smallest example with chance.

mod race;

use std::fmt;
use std::hint::select_unpredictable as choose;

use innsight_core::Result;
use innsight_core::game::{
    Draw, FastRng, Game, Group, Luck, Move, Moves, Panel, Position, Rng, Scene, Table, Tabletop,
};
use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;
use innsight_core::text::counted;
use innsight_lab::catalog::Registration;
use innsight_lab::migrate::History;
use serde_json::{Value as Json, json};

const ROLL: Move = Move(0);
const HOLD: Move = Move(1);
const DIE: Draw = Draw::open(0);

/// Pig, for two players.
#[derive(Debug, Clone)]
pub struct Pig {
    target: u32,
    sides: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct State {
    /// The banked points of the seat whose turn it is, and of its rival.
    own: u32,
    rival: u32,
    /// The points at stake this turn.
    turn: u32,
    seat: u32,
}

/// All that the game brings to a catalog.
pub(crate) fn registration() -> Registration<Pig> {
    Registration::new()
        .bot(race::mcts())
        .history(History { revisions: race::REVISIONS, ..History::default() })
}

impl Pig {
    /// One short of the target, and then the highest face.
    fn most_points(&self) -> u32 {
        self.target - 1 + self.sides
    }
}

impl State {
    /// The state after a roll of `face`, or after holding. No branch depends on either, since the
    /// processor could not predict it.
    #[inline]
    fn after(self, holds: bool, face: u32) -> Self {
        let (ends, banked) = (holds | (face == 1), self.own + choose(holds, self.turn, 0));
        Self {
            own: choose(ends, self.rival, banked),
            rival: choose(ends, banked, self.rival),
            turn: choose(ends, 0, self.turn + face),
            seat: self.seat ^ u32::from(ends),
        }
    }
}

impl Game for Pig {
    type State = State;
    /// The face that was rolled.
    type Event = u32;

    #[inline]
    fn seats(&self) -> usize {
        2
    }

    fn start(&self, _: usize, _: &mut impl Luck) -> State {
        State::default()
    }

    #[inline]
    fn to_move(&self, state: &State) -> Option<usize> {
        (state.rival < self.target).then_some(state.seat as usize)
    }

    /// With the win in hand, only holding is offered.
    #[inline]
    fn moves(&self, state: &State, moves: &mut Moves) {
        if state.rival < self.target {
            moves.extend((state.own + state.turn < self.target).then_some(ROLL));
            moves.push(HOLD);
        }
    }

    #[inline]
    fn play(&self, state: &mut State, mv: Move, luck: &mut impl Luck, log: &mut impl FnMut(u32)) {
        let face = if mv == ROLL { luck.roll(DIE, self.sides) as u32 + 1 } else { 0 };
        if mv == ROLL {
            log(face);
        }
        *state = state.after(mv == HOLD, face);
    }

    #[inline]
    fn score(&self, state: &State, seat: usize) -> i32 {
        (if seat == state.seat as usize { state.own } else { state.rival }) as i32
    }

    /// Banked points, and the points at stake for the seat whose turn it is.
    fn evaluate(&self, state: &State, seat: usize) -> f32 {
        self.score(state, seat) as f32
            + if seat == state.seat as usize { state.turn as f32 } else { 0.0 }
    }

    fn spread(&self) -> f32 {
        self.target as f32 / 3.0
    }

    /// A roll's expected gain in points, which is positive below 20 with a common die.
    #[inline]
    fn rate(&self, state: &State, moves: &[Move], ratings: &mut [f32]) {
        let faces = (self.sides * (self.sides + 1) / 2 - 1) as f32;
        if moves[0] == ROLL {
            ratings[0] = (faces - state.turn as f32) / self.sides as f32;
        }
    }

    /// One draw settles both the move and the die. Here `own` includes the points at stake.
    #[inline]
    fn play_out(&self, state: &mut State, rng: &mut Rng) {
        if state.rival >= self.target {
            return;
        }
        let (mut luck, State { own: mut banked, mut rival, turn, mut seat }) =
            (FastRng::new(rng), *state);
        let mut own = banked + turn;
        while own < self.target {
            let draw = luck.below(2 * self.sides);
            let (holds, ends) = (draw >= self.sides, draw.wrapping_sub(1) >= self.sides - 1);
            let kept = choose(holds, own, banked);
            (own, banked) = (choose(ends, rival, own + draw + 1), choose(ends, rival, banked));
            (rival, seat) = (choose(ends, kept, rival), seat ^ u32::from(ends));
        }
        *state = State { own: rival, rival: own, turn: 0, seat: seat ^ 1 };
    }
}

impl Tabletop for Pig {
    const NAME: &'static str = "pig";
    const ABOUT: &'static str = "Pig, a reference game with a die";
    const TABLES: &'static [Table] = &[Table::new("standard", 2..=2, "two players")];
    const RULES: &'static [(&'static str, &'static str)] =
        &[("pig.toml", include_str!("../../../rules/pig.toml"))];
    const MOVES: usize = 2;

    fn build(rules: &Ruleset, _: &str, _: usize) -> Result<Self> {
        Ok(Self {
            target: rules.get("target")?.whole(1..=1000)?,
            sides: rules.get("sides")?.whole(2..=100)?,
        })
    }

    fn notation(&self, mv: Move) -> String {
        (if mv == ROLL { "roll" } else { "hold" }).into()
    }

    fn reason(&self, state: &State, mv: Move) -> Option<String> {
        let stake = counted(state.turn, "point");
        let needed = self.target.saturating_sub(state.own + state.turn);
        Some(match mv {
            ROLL => format!("risks {stake} at 1 in {}, with {needed} still to go", self.sides),
            _ => format!(
                "banks {stake}, and gives the die to a rival who needs {}",
                self.target - state.rival
            ),
        })
    }

    fn narrate(&self, face: &u32, _: &[String]) -> Option<String> {
        Some(format!("The die shows {face}."))
    }

    fn scene(&self, state: &State, _: Option<usize>, names: &[String]) -> Scene {
        let banked =
            names.iter().enumerate().map(|(seat, name)| Group::fact(name, self.score(state, seat)));
        vec![Panel::new("Banked", banked), Panel::new("At stake", [Group::fact("", state.turn)])]
    }

    fn features(&self, state: &State, seat: usize, emit: &mut dyn FnMut(fmt::Arguments<'_>, i32)) {
        emit(format_args!("own"), self.score(state, seat));
        emit(format_args!("rival"), self.score(state, 1 - seat));
        emit(format_args!("turn"), state.turn as i32);
    }

    fn write_position(&self, state: &State, _: Option<usize>) -> Json {
        json!({"to_move": state.seat, "banked": [self.score(state, 0), self.score(state, 1)], "turn": state.turn})
    }

    fn read_position(rules: &Ruleset, file: &Entry, _: &mut Rng) -> Result<Position<Self>> {
        let game = Self::build(rules, "", 2)?;
        let fields =
            file.fields(&["format_version", "game", "rules", "to_move", "banked", "turn"])?;
        let seat = fields.read("to_move", |seat| seat.whole(0..=1usize))?.unwrap_or(0);
        let listed = fields.need("banked")?;
        let banked = listed.list();
        if banked.len() != 2 {
            return Err(listed.expected("the points of both seats, such as [73, 64]"));
        }
        let own = banked[seat].whole(0..=game.target - 1)?;
        let rival = banked[1 - seat].whole(0..=game.most_points())?;
        let turn =
            fields.read("turn", |turn| turn.whole(0..=game.most_points() - own))?.unwrap_or(0);
        Ok(Position {
            game,
            state: State { own, rival, turn, seat: seat as u32 },
            seat,
            sampled: Vec::new(),
        })
    }

    fn feature_bounds(&self) -> Vec<std::ops::RangeInclusive<i32>> {
        vec![0..=self.most_points() as i32; 3]
    }

    fn name_source(&self, _: Draw) -> String {
        "the die".into()
    }
}
