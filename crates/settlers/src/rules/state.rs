//! Everything that changes during a game.

use strum::{AsRefStr, EnumDiscriminants, VariantArray};

use super::{Deck, Errand, Faction, Goods, Kind, MAX_BORROWED, Pile, Player, Stack, Stands};

pub(crate) const SEATS: usize = 4;
/// The cards drawn for a `faction pick`, or to sift.
pub(crate) const PICK_FROM: u8 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(crate) enum Phase {
    /// A draft of the Lookout phase, counted from 0.
    Draft(u8),
    Production,
    #[default]
    Action,
    Over,
}

/// What the seat to move is deciding.
///
/// Position files hold the variants' names, and the feature `step` their index.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, EnumDiscriminants)]
#[strum_discriminants(name(StepKind), derive(AsRefStr, VariantArray))]
#[strum_discriminants(strum(serialize_all = "kebab-case"))]
pub(crate) enum TurnStep {
    /// A card of the draft, or the start of an action.
    #[default]
    Turn,
    /// What to give up for `card`, whose goods are paid and which has left the hand.
    GiveUp { card: Kind, left: u8 },
    /// Where a defence token goes.
    Guard,
    /// Where a worker goes as a samurai.
    Samurai,
    /// Which location of the seat `target` to raze.
    Raid { target: u8 },
    /// Whether workers fetch more, from the errand `from` onwards.
    Hire { from: Errand },
    /// The next stand or, while `stake` is above zero, a card to pay with.
    Market { open: Stands, stake: u8 },
    /// Which offer to take of the first location that is [waiting](State::waiting).
    Option,
    /// Which card of [`State::drawn`] not to keep, in a `faction pick`.
    Pick,
    /// Which deck to draw an owed card from.
    Draw,
    /// Which location produces again.
    Repeat,
    /// Which resource to take from which rival.
    Loot,
    /// Where a samurai goes that costs no worker.
    FreeSamurai,
    /// Which resource to pay for the action under way.
    Pay { left: u8 },
    /// Which own card, or which rival, the deed under way is aimed at.
    Target,
    /// Which card of the seat `target` it is aimed at.
    Select { target: u8 },
    /// Which raze good of `card` to copy.
    Take { card: Kind },
    /// Which card to discard, for the action of the seat `actor`.
    Discard { actor: u8 },
    /// Which deck to draw the next card to sift from.
    Sift,
    /// Which card of [`State::drawn`] to discard, after sifting.
    Keep,
    /// Which good of [`State::lot`] to sell, if any.
    Sell,
    /// Which card to bank.
    Bank,
    /// Whether to use [`State::again`] a second time. While the first use is still
    /// [acting](State::acting), the answer is a promise.
    Again,
    /// Which resource of [`State::paid`] to take back for a gold, if any.
    Swap,
}

/// An action location whose gain is still to come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Acting {
    pub(crate) card: Kind,
    /// How many of its deeds have begun.
    pub(crate) begun: u8,
}

/// A position of Imperial Settlers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct State {
    pub(crate) players: [Player; SEATS],
    pub(crate) common: Stack,
    /// The face-up cards of a draft.
    pub(crate) offer: Pile,
    /// The actor's locations that wait for a choice among their offers.
    pub(crate) waiting: Pile,
    /// The same for each location that the actor has borrowed.
    pub(crate) waiting_loans: [bool; MAX_BORROWED],
    /// The cards of a pick or a sifting, which only the mover sees.
    pub(crate) drawn: Pile,
    /// In a concealed state, how many such cards are hidden, by [`Deck`].
    pub(crate) unseen_drawn: [u8; 2],
    /// Goods that the mover may sell, for `price` points each, before gaining the rest.
    pub(crate) lot: Goods,
    pub(crate) price: u8,
    pub(crate) acting: Option<Acting>,
    /// An action location whose second use may follow in this turn.
    pub(crate) again: Option<Kind>,
    /// Whether that second use was decided on before the first, and so must follow.
    pub(crate) is_promised: bool,
    /// The resources that the actor has just paid, with the gold that could have replaced them.
    pub(crate) paid: Goods,
    pub(crate) stands: Stands,
    /// Counted from 1.
    pub(crate) round: u8,
    pub(crate) phase: Phase,
    pub(crate) step: TurnStep,
    /// The first player of the round.
    pub(crate) first: u8,
    /// The seat to move.
    pub(crate) turn: u8,
}

const _: () = assert!(size_of::<State>() <= 1280);

impl State {
    /// A table with no cards or goods, in the first Action phase.
    pub(crate) fn bare(stands: Stands) -> Self {
        Self { stands, round: 1, ..Self::default() }
    }

    /// The seat to move.
    #[inline]
    pub(crate) fn seat(&self) -> usize {
        usize::from(self.turn) % SEATS
    }

    /// The seat whose turn it is, even while a rival discards.
    #[inline]
    pub(crate) fn actor(&self) -> usize {
        if let TurnStep::Discard { actor } = self.step { actor.into() } else { self.seat() }
    }

    /// The seat among whose cards the current step chooses.
    #[inline]
    pub(crate) fn target(&self) -> usize {
        match self.step {
            TurnStep::Raid { target } | TurnStep::Select { target } => target.into(),
            _ => self.seat(),
        }
    }

    #[inline]
    pub(crate) fn mover(&self) -> &Player {
        &self.players[self.seat()]
    }

    #[inline]
    pub(crate) fn mover_mut(&mut self) -> &mut Player {
        &mut self.players[self.seat()]
    }

    /// The seat of a faction that is in the game.
    pub(crate) fn seat_of(&self, faction: Faction) -> usize {
        self.players.iter().position(|player| player.faction == faction).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn stack(&self, seat: usize, deck: Deck) -> &Stack {
        match deck {
            Deck::Common => &self.common,
            Deck::Faction => &self.players[seat].stack,
        }
    }

    #[inline]
    pub(crate) fn stack_mut(&mut self, seat: usize, deck: Deck) -> &mut Stack {
        match deck {
            Deck::Common => &mut self.common,
            Deck::Faction => &mut self.players[seat].stack,
        }
    }

    /// How many of the cards stored in a deck of `seat` really mark shared deals.
    #[inline]
    pub(crate) fn markers(&self, seat: usize, deck: Deck) -> u32 {
        if deck == Deck::Faction { self.players[seat].shared.len() as u32 } else { 0 }
    }

    /// How many of the cards stored in a deck of `seat` are really hidden elsewhere.
    #[inline]
    pub(crate) fn hidden(&self, seat: usize, deck: Deck) -> u32 {
        let drawn = u32::from(self.unseen_drawn[deck as usize]);
        let in_hand = |player: &Player| u32::from(player.unseen[deck as usize]);
        match deck {
            Deck::Common => self.players.iter().map(in_hand).sum::<u32>() + drawn,
            Deck::Faction => {
                let drawn = if seat == self.seat() { drawn } else { 0 };
                in_hand(&self.players[seat]) + drawn + self.markers(seat, deck)
            }
        }
    }

    /// The number of cards in a deck of `seat`, whether or not the state is concealed.
    #[inline]
    pub(crate) fn deck_size(&self, seat: usize, deck: Deck) -> u32 {
        self.stack(seat, deck).deck.len() - self.hidden(seat, deck)
    }
}
