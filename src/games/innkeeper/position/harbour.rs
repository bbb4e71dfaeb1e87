//! Reads the piers, the boats and the Halls.

use super::parts::colours;
use super::read::{Draft, Phase};
use crate::games::innkeeper::colour::{BERTH_KEYS, Colour, PIER_KEYS, PIERS, PLAZA, ones, pier_of};
use crate::games::innkeeper::crowd::Crowd;
use crate::games::innkeeper::words::boat_name;
use crate::input::{Entry, Fields};
use crate::{Result, text};

impl Draft {
    pub(super) fn read_harbour(&mut self, file: &Fields) -> Result<()> {
        let (places, state) = (self.game.places, &mut self.state);
        if let Some(piers) = file.get("piers") {
            let piers = piers.fields(&[&PIER_KEYS[..], &["grand_plaza"]].concat())?;
            if piers.get("plaza").and(piers.get("grand_plaza")).is_some() {
                return Err(piers.error("the Plaza is given twice; keep one"));
            }
            for (key, crowd) in piers.iter() {
                let pier = text::find(key, &PIER_KEYS).unwrap_or(PLAZA);
                state.piers[pier] = state.take_crowd(crowd, places * [1, 2, 1][pier])?;
            }
        }
        let mut keys: Vec<String> = (0..6).map(boat_name).collect();
        keys.push("docked".into());
        let boats = file.read("boats", |boats| boats.fields(&keys))?;
        let mut listed = 0u8;
        for (boat, key) in keys[..6].iter().enumerate() {
            if let Some(crowd) = boats.as_ref().and_then(|boats| boats.get(key)) {
                state.boats[boat] = state.take_crowd(crowd, places)?;
                listed |= 1 << boat;
            }
        }
        let place = boats.as_ref().unwrap_or(file);
        let taken = match place.get("docked") {
            _ if self.phase != Phase::Production => 0b1111,
            Some(docked) => docked
                .list()
                .iter()
                .try_fold(0, |mask, berth| Ok(mask | 1 << berth.choice(&BERTH_KEYS)?))?,
            None => self.infer_berths(listed),
        };
        self.launch(taken, listed, place)?;
        file.read("halls", |halls| self.read_halls(halls)).map(drop)
    }

    /// The berths that the piers' crowds show to be taken. One boat at the Plaza is put on the
    /// side that has fewer boats listed at sea.
    fn infer_berths(&self, listed: u8) -> u8 {
        let [bazaar, plaza, black_market] = self.state.piers.map(Crowd::total);
        let outer = u8::from(bazaar > 0) | u8::from(black_market > 0) << 3;
        let spare = |side: u8| {
            let at_sea = if outer >> (3 * side) & 1 == 1 { 0 } else { 2 };
            at_sea - (listed >> (3 * side) & 7).count_ones() as i32
        };
        outer
            | match plaza.div_ceil(self.game.places) {
                0 => 0,
                1 if spare(0) < 0 || (spare(1) >= 0 && spare(1) < spare(0) && listed != 0) => {
                    0b0100
                }
                1 => 0b0010,
                _ => 0b0110,
            }
    }

    /// Works out which boats are at sea, adding those that the file leaves out.
    fn launch(&mut self, taken: u8, listed: u8, place: &Fields) -> Result<()> {
        let state = &mut self.state;
        (state.free_berths, state.at_sea) = (!taken & 15, listed);
        for (pier, crowd) in state.piers.iter().enumerate() {
            let berths = ones(taken).filter(|&berth| pier_of(berth) == pier).count() as u32;
            if crowd.total() > berths * self.game.places {
                let docked = text::counted(berths, "docked boat");
                return Err(place.error(format!(
                    "the {} has more adventurers than fit in {docked}",
                    PIERS[pier]
                )));
            }
        }
        for (side, name) in ["left", "right"].into_iter().enumerate() {
            let berths = (taken >> (2 * side) & 3).count_ones();
            let (side, at_sea) = (7 << (3 * side), [3, 2, 0][berths as usize]);
            let Some(missing) = u32::checked_sub(at_sea, (listed & side).count_ones()) else {
                let berths = text::counted(berths, "berth");
                return Err(place.error(format!(
                    "with {berths} taken on the {name}, only {at_sea} of its boats can be at sea"
                )));
            };
            for boat in ones(!listed & side).take(missing as usize) {
                state.at_sea |= 1 << boat;
                self.unknown_boats |= 1 << boat;
            }
        }
        Ok(())
    }

    fn read_halls(&mut self, entry: &Entry) -> Result<()> {
        let (game, state) = (&self.game, &mut self.state);
        let given = colours(entry, &Colour::ALL)?;
        let mut arrived = [0; 5];
        for colour in Colour::ALL {
            // Zero stands for a Hall that the file leaves out.
            let (count, at_set_up) = (given[colour.index()], state.halls.count(colour));
            if (1..at_set_up).contains(&count) {
                return Err(entry.error(format!(
                    "the {colour} Hall starts with {at_set_up}, and nobody leaves it"
                )));
            }
            arrived[colour.index()] = count.saturating_sub(at_set_up);
        }
        state.unbag(arrived, entry)?;
        let sides = u32::from(state.at_sea & 7 != 0) + u32::from(state.at_sea > 7);
        let to_come = (2 * u32::from(game.rounds - state.round) + sides) * (game.places - 1);
        if state.halls.total() + arrived.iter().sum::<u32>() + to_come > Crowd::MAX {
            return Err(
                entry.error("the boats left at sea cannot have brought this many to the Halls")
            );
        }
        Colour::ALL.into_iter().for_each(|colour| state.halls.add(colour, arrived[colour.index()]));
        Ok(())
    }
}
