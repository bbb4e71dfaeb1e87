//! The file from which a training goes on after it was stopped or killed.

use innsight_core::input::read_bytes;
use innsight_core::{Error, ErrorKind, Result};
use innsight_engine::eval::network::{Trainer, seal, unseal};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Length, Progress, Training};
use crate::store::{Lock, SaveFile, hidden_beside};

const KIND: &str = "checkpoint";
const MAX_BYTES: u64 = 256 << 20;

/// What must be the same for a training to go on, apart from the seed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Plan {
    length: Length,
    /// Hashes of the rules, and of the network that it started from.
    rules: Vec<u8>,
    from: Option<Vec<u8>>,
    /// Those of the saved network. An earlier release's has one.
    #[serde(default)]
    buckets: Option<usize>,
}

/// What a checkpoint holds.
pub(super) struct Saved {
    pub(super) progress: Progress,
    weights: Vec<u8>,
    buckets: usize,
}

/// It belongs to one training at a time.
pub struct Checkpoint {
    file: SaveFile,
    plan: Plan,
    _lock: Lock,
}

impl Checkpoint {
    pub(super) fn claim(training: &Training<'_>) -> Result<Self> {
        let path = training.checkpoint;
        let lock = Lock::try_take(&hidden_beside(path, "training"))
            .map_err(|e| Error::writing(path, e))?;
        let lock = lock.ok_or_else(|| {
            let problem = format!(
                "another training is using {}; wait for it to end, or name another --out",
                path.display()
            );
            Error::new(ErrorKind::Conflict, problem)
        })?;
        let rules = serde_json::Value::from(training.rules.to_json()).to_string();
        let plan = Plan {
            length: training.length,
            rules: Sha256::digest(rules).to_vec(),
            from: training.from.as_ref().map(|(_, bytes)| Sha256::digest(bytes).to_vec()),
            buckets: None,
        };
        Ok(Self { file: SaveFile::as_found(path)?, plan, _lock: lock })
    }

    /// Deletes it, once the network is saved.
    pub fn remove(self) -> Result<()> {
        self.file.remove()
    }

    fn refusal(&self, why: &str) -> Error {
        Error::input(format!(
            "cannot go on from {}: {why}; delete it to start again, or name another --out",
            self.file.path().display()
        ))
    }

    pub(super) fn read(&self, seed: Option<u64>) -> Result<Option<Saved>> {
        if !self.file.path().exists() {
            return Ok(None);
        }
        let bytes = read_bytes(self.file.path(), MAX_BYTES)?;
        let ((plan, progress), weights): ((Plan, Progress), _) =
            unseal(KIND, &bytes).map_err(|why| self.refusal(&why))?;
        let differences = [
            ("other rules", plan.rules != self.plan.rules),
            ("another --from", plan.from != self.plan.from),
            ("another --games or --time", plan.length != self.plan.length),
            ("another --seed", seed.is_some_and(|seed| seed != progress.seed)),
        ];
        match differences.iter().find(|(_, differs)| *differs) {
            Some((what, _)) => {
                Err(self.refusal(&format!("it was saved by a training with {what}")))
            }
            None => Ok(Some(Saved {
                progress,
                weights: weights.into(),
                buckets: plan.buckets.unwrap_or(1),
            })),
        }
    }

    pub(super) fn restore(&self, trainer: &mut Trainer, saved: &Saved) -> Result<()> {
        match trainer.restore(&saved.weights, saved.buckets) {
            true => Ok(()),
            false => Err(self.refusal("it holds a network with other inputs")),
        }
    }

    pub(super) fn write(&mut self, progress: &Progress, trainer: &Trainer) -> Result<()> {
        self.plan.buckets = Some(trainer.header.layout.buckets);
        self.file.save(seal(KIND, &(&self.plan, progress), &trainer.save()))
    }
}
