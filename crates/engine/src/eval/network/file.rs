//! A network, and its file: a line that names the format, a line of JSON, each bucket's weights as
//! little-endian 16-bit integers, and the SHA-256 of all that.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use innsight_core::game::Tabletop;
use innsight_core::text;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::calibration::Calibration;
use super::coverage::Coverage;
use super::encoder::Encoder;
use super::inputs::{BIAS_ROW, Layout};
use super::weights::{DENSE_ROWS, Row, Weights};

const KIND: &str = "network";
/// Format 1 is the same with one bucket.
const FORMAT_VERSION: u32 = 2;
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
    /// The values of [`Encoder::rules`] that add no row to the accumulator.
    pub usual_rules: Vec<i32>,
    /// The rules that it met in training.
    pub trained_on: Coverage,
    /// The games of self-play, including those of the network that it was fine-tuned from.
    pub games: u64,
    /// How its chances are pooled at each table. Without that, the seats' own chances are averaged.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calibrations: Vec<Calibration>,
    /// How a run fitted it to its rules, if one did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fit: Option<FitRecord>,
}

/// How a fit went.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct FitRecord {
    /// Its games of self-play.
    pub games: u64,
    /// The fresh deals on which it then met the shipped network.
    pub deals: u64,
    /// Its mean margin in those. Below zero, the shipped weights were kept.
    pub margin: f64,
}

impl Header {
    /// The header of an untrained network with the inputs of `encoder`.
    pub fn of<G: Tabletop>(encoder: &dyn Encoder<G>) -> Self {
        Self {
            game: G::NAME.into(),
            layout: encoder.layout(),
            usual_rules: encoder.rules(),
            trained_on: Coverage::default(),
            games: 0,
            calibrations: Vec::new(),
            fit: None,
        }
    }

    /// The rows of the first layer: the slots' and then the rules'.
    pub(super) fn rows(&self) -> usize {
        self.layout.rows.saturating_add(self.rule_rows())
    }

    pub(super) fn rule_rows(&self) -> usize {
        ROWS_PER_RULE * self.usual_rules.len()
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
    pub(super) buckets: Vec<Weights>,
}

/// The networks that [`Network::shared`] has read.
struct Loaded {
    in_use: BTreeMap<String, Weak<Network>>,
    /// It is kept even with no bot, since the next one is likely to want it.
    last: Option<Arc<Network>>,
}

/// One bucket's `rows`, with `blank` ones for the slots that were added since it was trained.
pub(super) fn with_added_rows<T: Clone>(rows: &[T], blank: T, header: &Header) -> Vec<T> {
    let (before, rules) = rows.split_at(rows.len() - header.rule_rows());
    let added = vec![blank; DENSE_ROWS + header.rows() - rows.len()];
    [before, &added, rules].concat()
}

impl Network {
    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let rows = self.buckets.iter().flat_map(|bucket| &bucket.rows);
        let weights: Vec<u8> = rows.flat_map(|row| row.0).flat_map(i16::to_le_bytes).collect();
        seal(KIND, &self.header, &weights)
    }

    /// [`Network::read`], once for each `name` for as long as some bot plays with it. A run builds
    /// a bot for each of its arms and strategies, and they should share the processor's cache.
    pub fn shared(name: &str, bytes: &[u8], inputs: &Header) -> Result<Arc<Self>, String> {
        static LOADED: Mutex<Loaded> = Mutex::new(Loaded { in_use: BTreeMap::new(), last: None });
        let name = format!("{name} {} {}", inputs.game, inputs.layout.name);
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        let network = match loaded.in_use.get(&name).and_then(Weak::upgrade) {
            Some(network) => network,
            None => Arc::new(Self::read(bytes, inputs)?),
        };
        loaded.in_use.insert(name, Arc::downgrade(&network));
        Ok(loaded.last.insert(network).clone())
    }

    /// Reads a file for the game and the layout of `inputs`, or says what is wrong with it. A
    /// network from before that layout grew plays as it always did: the new rows are zero, and its
    /// one bucket serves for all.
    pub fn read(bytes: &[u8], inputs: &Header) -> Result<Self, String> {
        let (stored, body): (Header, _) = unseal(KIND, bytes)?;
        if stored.game != inputs.game {
            let other = text::excerpt(&stored.game);
            return Err(format!("it is a network for {other}, not for {}", inputs.game));
        }
        if !inputs.layout.extends(&stored.layout) || stored.rule_rows() != inputs.rule_rows() {
            return Err(format!(
                "it has other inputs than {} has here; `innsight train` makes a new one",
                inputs.game
            ));
        }
        let rows_per_bucket = DENSE_ROWS + stored.rows();
        if body.len() != stored.layout.buckets * rows_per_bucket * size_of::<Row>() {
            return Err("it is damaged: its weights do not fit its header".into());
        }
        let rows: Vec<Row> = body.as_chunks().0.iter().map(Row::from_le_bytes).collect();
        let header = Header { layout: inputs.layout.clone(), ..stored };
        let buckets = rows.chunks(rows_per_bucket).cycle().take(header.layout.buckets);
        let buckets = buckets.map(|rows| Weights::new(with_added_rows(rows, Row::ZERO, &header)));
        Ok(Self { buckets: buckets.collect(), header })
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
    if !(1..=FORMAT_VERSION).any(|known| versioned.starts_with(format!("{known}\n").as_bytes())) {
        return Err("it is in a later format than this program reads".into());
    }
    let mut pieces = content.splitn(3, |&byte| byte == b'\n').skip(1);
    let header = serde_json::from_slice(pieces.next().unwrap_or_default())
        .map_err(|e| format!("it is damaged: {e}"))?;
    Ok((header, pieces.next().unwrap_or_default()))
}
