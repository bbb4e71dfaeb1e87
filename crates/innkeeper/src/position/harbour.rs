//! Reads the piers, the boats and the Halls.

use innsight_core::input::{Entry, Fields};
use innsight_core::{Result, text};

use super::parts::given_counts;
use super::read::Draft;
use crate::rules::{Adventurer, Berth, Boat, Crowd, Phase, Pier, Set, Side, read_choice};

impl Draft {
    pub(super) fn read_harbour(&mut self, file: &Fields) -> Result<()> {
        if let Some(piers) = file.get("piers") {
            self.read_piers(piers)?;
        }
        let keys = [&Boat::NAMES[..], &["docked"]].concat();
        let boats = file.read("boats", |boats| boats.fields(&keys))?;
        let mut listed = Set::EMPTY;
        for boat in Boat::ALL {
            if let Some(crowd) = boats.as_ref().and_then(|boats| boats.get(boat.name())) {
                self.state.boats[boat] = self.state.take_crowd(crowd, self.game.places)?;
                listed.insert(boat);
            }
        }
        let place = boats.as_ref().unwrap_or(file);

        let taken = match place.get("docked") {
            _ if self.phase != Phase::Production => Set::ALL,
            Some(docked) => read_berths(docked)?,
            None => self.infer_berths(listed),
        };
        self.set_at_sea(taken, listed, place)?;
        file.read("halls", |halls| self.read_halls(halls)).map(drop)
    }

    fn read_piers(&mut self, entry: &Entry) -> Result<()> {
        let piers = entry.fields(&[&Pier::NAMES[..], &["grand_plaza"]].concat())?;
        if piers.get("plaza").and(piers.get("grand_plaza")).is_some() {
            return Err(piers.error("the Plaza is given twice; keep one"));
        }
        for (key, crowd) in piers.iter() {
            let pier = text::find(key, &Pier::NAMES).map_or(Pier::Plaza, Pier::at);
            let places = self.game.places * pier.berths().len();
            self.state.piers[pier] = self.state.take_crowd(crowd, places)?;
        }
        Ok(())
    }

    /// The berths that the piers' crowds show to be taken. One boat at the Plaza is put on the
    /// side that the boats listed at sea fit best.
    fn infer_berths(&self, listed: Set<Boat>) -> Set<Berth> {
        let piers = self.state.piers;
        let outer_berths = Side::ALL.into_iter().map(Side::outer_berth);
        let outer: Set<Berth> = outer_berths.filter(|b| !piers[b.pier()].is_empty()).collect();
        // The boats that would be at sea but unlisted, if the Plaza's boat were from this side.
        let [left, right] = Side::ALL.map(|side| {
            let berths = (outer & side.berths()).len() + 1;
            boats_at_sea(berths) as i32 - (listed & side.boats()).len() as i32
        });
        let right_fits_better = left < 0 || (!listed.is_empty() && (0..left).contains(&right));
        let plaza = match piers[Pier::Plaza].total().div_ceil(self.game.places) {
            0 => Set::EMPTY,
            1 if right_fits_better => Set::only(Berth::PlazaRight),
            1 => Set::only(Berth::PlazaLeft),
            _ => Pier::Plaza.berths(),
        };
        outer | plaza
    }

    /// Works out which boats are at sea, adding those that the file leaves out.
    fn set_at_sea(&mut self, taken: Set<Berth>, listed: Set<Boat>, place: &Fields) -> Result<()> {
        let state = &mut self.state;
        state.free_berths = !taken;
        state.at_sea = listed;
        for pier in Pier::ALL {
            let berths = (taken & pier.berths()).len();
            if state.piers[pier].total() > berths * self.game.places {
                let docked = text::counted(berths, "docked boat");
                return Err(place.error(format!(
                    "the {} has more adventurers than fit in {docked}",
                    pier.title()
                )));
            }
        }
        for side in Side::ALL {
            let berths = (taken & side.berths()).len();
            let at_sea = boats_at_sea(berths);
            let Some(missing) = at_sea.checked_sub((listed & side.boats()).len()) else {
                let berths = text::counted(berths, "berth");
                return Err(place.error(format!(
                    "with {berths} taken on the {side}, only {at_sea} of its boats can be at sea"
                )));
            };
            for boat in (!listed & side.boats()).iter().take(missing as usize) {
                state.at_sea.insert(boat);
                self.unknown_boats.insert(boat);
            }
        }
        Ok(())
    }

    fn read_halls(&mut self, entry: &Entry) -> Result<()> {
        let Self { game, state, emptied_halls, .. } = self;
        let given = given_counts(entry, &Adventurer::ALL)?;
        let mut arrived = [0; Adventurer::COUNT];
        for kind in Adventurer::ALL {
            let Some(count) = given[kind] else { continue };
            let at_set_up = state.halls.count(kind);
            if (1..at_set_up).contains(&count) {
                return Err(entry.error(format!(
                    "the {kind} Hall starts with {at_set_up}, and nobody leaves it"
                )));
            }
            if count < at_set_up {
                emptied_halls.insert(kind);
            }
            arrived[kind] = count.saturating_sub(at_set_up);
        }
        state.take_from_bag(arrived, entry)?;
        let to_come = game.boats_to_empty(state) * (game.places - 1);
        if state.halls.total() + arrived.iter().sum::<u32>() + to_come > Crowd::MAX {
            return Err(
                entry.error("the boats left at sea cannot have brought this many to the Halls")
            );
        }
        state.halls.join(Crowd::new(arrived));
        Ok(())
    }
}

fn read_berths(entry: &Entry) -> Result<Set<Berth>> {
    entry.list().iter().map(|name| read_choice(name, &Berth::ALL)).collect()
}

/// The boats at sea on a side, by its taken berths. With both taken, the third boat has emptied.
fn boats_at_sea(taken: u32) -> u32 {
    if taken < 2 { 3 - taken } else { 0 }
}
