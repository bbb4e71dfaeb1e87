//! What an empire yields and stores.

use super::Settlers;
use super::card::{Card, Effect, Gain, Per};
use super::goods::{Good, Goods};
use super::pile::Pile;
use super::state::Player;

impl Settlers {
    /// What `gain` comes to in `player`'s empire.
    #[inline]
    pub(super) fn amount(&self, player: &Player, gain: &Gain) -> Goods {
        let Some(scaled) = gain.scaled else {
            return gain.fixed;
        };
        let counted = match scaled.per {
            Per::Colour(c) => player.empire & self.cards.shelf(player.faction).colours[c as usize],
            Per::Samurai => player.guarded & Pile::FACTION,
        };
        let count = (counted.len() * u32::from(scaled.each)).min(scaled.cap.into());
        gain.fixed + Goods::of(count as u8, scaled.good)
    }

    /// The bonus of `card`, which has just joined `player`'s empire, and the features it sets off.
    #[inline]
    pub(super) fn building_gain(&self, player: &Player, card: &Card) -> Goods {
        let triggers = player.empire & self.cards.shelf(player.faction).triggers;
        let mut goods = self.amount(player, &card.bonus);
        for feature in self.cards.copies(player.faction, triggers) {
            if let Effect::Trigger { gain, colour } = &feature.effect
                && card.colours >> colour & 1 == 1
            {
                goods = goods + self.amount(player, gain);
            }
        }
        goods
    }

    /// 255 of each good that `player` keeps between rounds.
    #[inline]
    pub(super) fn storage(&self, player: &Player) -> Goods {
        let mut room = Goods::NONE;
        let board = self.numbers.board(player.faction).stores;
        for good in Good::SPENT {
            room[good] = if board[good] > 0 { u8::MAX } else { 0 };
        }
        let stores = player.empire & self.cards.shelf(player.faction).stores;
        for card in self.cards.kinds(player.faction, stores) {
            if let Effect::Store(good) = card.effect {
                room[good] = u8::MAX;
            }
        }
        room
    }

    /// The part of `player`'s supply that survives clean-up.
    #[inline]
    pub(super) fn kept(&self, player: &Player) -> Goods {
        player.goods.less(player.goods.less(self.storage(player)))
    }
}
