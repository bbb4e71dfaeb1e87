//! The judgements of one game's decisions, kept so that its review opens at once the next time.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use innsight_core::{Result, hash};

use super::Judged;
use crate::store::{Kept, Shelf};

const KEPT: Kept = Kept { ending: "review", most: 400 };
/// It is written after so many new judgements, so that a review that is cut short goes on from there.
const WRITTEN_EVERY: usize = 8;

#[derive(Default)]
struct Pages {
    /// By a hash of all that decides each.
    judged: HashMap<String, Judged>,
    unwritten: usize,
}

/// By default it keeps nothing beyond its own life.
#[derive(Default)]
pub struct Notebook {
    shelf: Option<Shelf>,
    pages: Mutex<Pages>,
}

impl Notebook {
    /// The notebook of the game that `name` names, such as its path. One that is missing or
    /// damaged is empty.
    pub fn of(name: &str) -> Self {
        let shelf = Shelf::of(KEPT, &hash::sha256(name));
        let bytes = shelf.as_ref().and_then(|shelf| std::fs::read(shelf.used()).ok());
        let stored: HashMap<String, serde_json::Value> =
            bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default();
        // An interval without ends does not come back from JSON, and must not spoil the rest.
        let judged = stored
            .into_iter()
            .filter_map(|(key, json)| Some((key, serde_json::from_value(json).ok()?)));
        Self { shelf, pages: Mutex::new(Pages { judged: judged.collect(), unwritten: 0 }) }
    }

    fn pages(&self) -> MutexGuard<'_, Pages> {
        self.pages.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The judgement under `key`, which `judge` makes if there is none yet.
    pub(super) fn recall(
        &self,
        key: String,
        judge: impl FnOnce() -> Result<Judged>,
    ) -> Result<Judged> {
        if let Some(known) = self.pages().judged.get(&key) {
            return Ok(known.clone());
        }
        let judged = judge()?;
        let mut pages = self.pages();
        pages.judged.insert(key, judged.clone());
        pages.unwritten += 1;
        if pages.unwritten == WRITTEN_EVERY {
            self.write(&mut pages);
        }
        Ok(judged)
    }

    /// A review that cannot be kept is only slow the next time, so a failure is passed over.
    fn write(&self, pages: &mut Pages) {
        if let Some(shelf) = self.shelf.as_ref().filter(|_| pages.unwritten > 0)
            && let Ok(bytes) = serde_json::to_vec(&pages.judged)
        {
            let _ = shelf.write(&bytes);
        }
        pages.unwritten = 0;
    }
}

impl Drop for Notebook {
    fn drop(&mut self) {
        self.write(&mut self.pages());
    }
}
