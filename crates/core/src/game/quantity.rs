//! What the condition of a constraint can ask about.

use std::sync::Arc;

use super::{Game, Tabletop};

type Reader<G> = dyn Fn(&G, &<G as Game>::State, usize) -> i32 + Send + Sync;

/// Something that a seat can count or see, by name.
#[derive(Clone)]
pub struct Quantity<G: Game> {
    /// Its name in a condition, such as `loyal.green`.
    pub name: String,
    /// The words that its values from 0 up stand for. Empty for a number.
    pub words: Vec<&'static str>,
    read: Arc<Reader<G>>,
}

impl<G: Game> Quantity<G> {
    /// A number. `read` is given a state and a seat, and must use only what that seat can see.
    pub fn number(
        name: impl Into<String>,
        read: impl Fn(&G, &G::State, usize) -> i32 + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), words: Vec::new(), read: Arc::new(read) }
    }

    /// One of `words`, whose place `read` gives.
    pub fn word(
        name: impl Into<String>,
        words: &[&'static str],
        read: impl Fn(&G, &G::State, usize) -> usize + Send + Sync + 'static,
    ) -> Self {
        let place = Self::number(name, move |game, state, seat| read(game, state, seat) as i32);
        Self { words: words.into(), ..place }
    }

    /// `no` or `yes`.
    pub fn flag(
        name: impl Into<String>,
        read: impl Fn(&G, &G::State, usize) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self::word(name, &["no", "yes"], move |game, state, seat| read(game, state, seat).into())
    }

    /// The round.
    pub fn round() -> Self {
        Self::number("round", |game, state, _| game.round(state) as i32)
    }

    /// Its value for `seat`.
    #[inline]
    pub fn of(&self, game: &G, state: &G::State, seat: usize) -> i32 {
        (self.read)(game, state, seat)
    }
}

impl<G: Tabletop> Quantity<G> {
    /// The round, and each of the game's features.
    pub(super) fn features(game: &G) -> Vec<Self> {
        let mut all = vec![Self::round()];
        let start = game.start(0, &mut super::Rng::new(0));
        game.features(&start, 0, &mut |name, _| {
            let wanted = all.len();
            all.push(Self::number(name.to_string(), move |game, state, seat| {
                let (mut place, mut found) = (0, 0);
                game.features(
                    super::View::new(game, state, seat).visible(),
                    seat,
                    &mut |_, value| {
                        place += 1;
                        if place == wanted {
                            found = value;
                        }
                    },
                );
                found
            }));
        });
        all
    }
}
