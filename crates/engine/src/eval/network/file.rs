//! A network, and its file: a line that names the format, a line of JSON, the weights as
//! little-endian 16-bit integers, and the SHA-256 of all that.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::coverage::Coverage;
use super::inputs::{BIAS_ROW, Layout};
use super::weights::{DENSE_ROWS, Row, WIDTH, Weights};

const KIND: &str = "network";
const FORMAT_VERSION: u32 = 1;
const HASH_BYTES: usize = 32;

/// A rule's value has rows of its own up to this far from the usual one, either way.
const RULE_REACH: i32 = 4;
/// A pair of rows for each value but the usual one.
const ROWS_PER_RULE: usize = 2 * 2 * RULE_REACH as usize;

/// What a network is for, and how it was made.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Header {
    /// The name of its game.
    pub game: String,
    /// The shape of its inputs.
    pub layout: Layout,
    /// The values of [`Encoder::rules`](super::Encoder::rules) that add no row to the accumulator.
    pub usual_rules: Vec<i32>,
    /// The rules that it met in training.
    pub trained_on: Coverage,
    /// The games of self-play, including those of the network that it was fine-tuned from.
    pub games: u64,
}

impl Header {
    /// The rows of the first layer: the slots' and then the rules'.
    pub fn rows(&self) -> usize {
        self.layout.rows.saturating_add(ROWS_PER_RULE * self.usual_rules.len())
    }

    /// The pairs of rows that every position has under `rules`.
    pub(super) fn constant_rows(&self, rules: &[i32]) -> Vec<u16> {
        let mut rows = vec![BIAS_ROW];
        for (rule, (value, usual)) in rules.iter().zip(&self.usual_rules).enumerate() {
            let change = value.saturating_sub(*usual).clamp(-RULE_REACH, RULE_REACH);
            if change != 0 {
                let pair = (change + RULE_REACH - i32::from(change > 0)) as usize;
                rows.push((self.layout.rows + ROWS_PER_RULE * rule + 2 * pair) as u16);
            }
        }
        rows
    }
}

/// A trained value network.
#[derive(Debug, Clone)]
pub struct Network {
    /// What it is for.
    pub header: Header,
    /// Its quantised weights.
    pub weights: Weights,
}

impl Network {
    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.weights.rows.iter().flat_map(|row| row.0).flat_map(i16::to_le_bytes);
        seal(KIND, &self.header, &weights.collect::<Vec<u8>>())
    }

    /// [`Network::from_bytes`], once for each `name` for as long as some bot plays with it. A run
    /// builds a bot for each of its arms and strategies, and they should share the processor's
    /// cache.
    pub fn shared(name: &str, bytes: &[u8]) -> Result<Arc<Self>, String> {
        static IN_USE: Mutex<BTreeMap<String, Weak<Network>>> = Mutex::new(BTreeMap::new());
        let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(network) = in_use.get(name).and_then(Weak::upgrade) {
            return Ok(network);
        }
        let network = Arc::new(Self::from_bytes(bytes)?);
        in_use.insert(name.into(), Arc::downgrade(&network));
        Ok(network)
    }

    /// Reads a file's bytes, or says what is wrong with them.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let (header, body): (Header, _) = unseal(KIND, bytes)?;
        let (rows, rest) = body.as_chunks::<{ 2 * WIDTH }>();
        if rows.len().checked_sub(DENSE_ROWS) != Some(header.rows()) || !rest.is_empty() {
            return Err("it is damaged: its weights do not fit its header".into());
        }
        let rows =
            rows.iter().map(|row| Row(from_fn(|i| i16::from_le_bytes(row.as_chunks().0[i]))));
        Ok(Self { header, weights: Weights::new(rows.collect()) })
    }
}

/// The bytes of a file of this `kind`.
pub fn seal(kind: &str, header: &impl Serialize, body: &[u8]) -> Vec<u8> {
    let header = serde_json::to_string(header).expect("a header has only text for keys");
    let mut bytes = format!("innsight {kind} {FORMAT_VERSION}\n{header}\n").into_bytes();
    bytes.extend(body);
    bytes.extend(Sha256::digest(&bytes));
    bytes
}

/// The header and the body that were given to [`seal`], or what is wrong with the file.
pub fn unseal<'a, H: DeserializeOwned>(
    kind: &str,
    bytes: &'a [u8],
) -> Result<(H, &'a [u8]), String> {
    let Some(versioned) = bytes.strip_prefix(format!("innsight {kind} ").as_bytes()) else {
        return Err(format!("it is not a {kind} that `innsight train` wrote"));
    };
    let (content, hash) = bytes.split_at(bytes.len().saturating_sub(HASH_BYTES));
    if Sha256::digest(content)[..] != *hash {
        return Err("it is damaged: its checksum does not match".into());
    }
    if !versioned.starts_with(format!("{FORMAT_VERSION}\n").as_bytes()) {
        return Err("it is in a later format than this program reads".into());
    }
    let mut pieces = content.splitn(3, |&byte| byte == b'\n').skip(1);
    let header = serde_json::from_slice(pieces.next().unwrap_or_default())
        .map_err(|e| format!("it is damaged: {e}"))?;
    Ok((header, pieces.next().unwrap_or_default()))
}
