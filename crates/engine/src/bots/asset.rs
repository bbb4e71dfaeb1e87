//! A file that a bot plays by, such as a network. A stored run names it by its hash, and keeps a
//! copy.

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use innsight_core::input::Entry;
use innsight_core::{Error, Result};

use super::{BotSpec, Param};

/// The largest file that a bot may be given.
const MAX_BYTES: u64 = 64 << 20;
/// The digits of the hash in the name of a stored copy.
const NAME_DIGITS: usize = 16;

/// A file that a bot plays by, identified by its hash.
#[derive(Clone)]
pub struct Asset {
    /// The parameter that names it.
    pub param: String,
    /// SHA-256, in hexadecimal.
    pub hash: String,
    /// `None` if a stored run names a file that is not to be found. Such a run can still be
    /// reported.
    pub bytes: Option<Arc<Cow<'static, [u8]>>>,
}

impl fmt::Debug for Asset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file_name())
    }
}

impl Asset {
    /// The asset as a stored bot names it.
    pub(super) fn pinned(param: &str, hash: &Entry) -> Result<Self> {
        let text = hash.text()?.to_lowercase();
        if text.len() != 64 || !text.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return Err(hash.expected("a SHA-256 hash"));
        }
        Ok(Self { param: innsight_core::text::fold(param), hash: text, bytes: None })
    }

    /// The file `bytes`, as the value of the parameter `param`.
    pub fn new(param: &str, bytes: Cow<'static, [u8]>) -> Self {
        let hash = innsight_core::hash::sha256(&bytes);
        Self { param: param.into(), hash, bytes: Some(Arc::new(bytes)) }
    }

    /// The file at `path`, as the value of the parameter `param`.
    pub fn read(param: &str, path: &Path) -> Result<Self> {
        let file = path.metadata().map_err(|e| Error::reading(path, e))?;
        if !file.is_file() || file.len() > MAX_BYTES {
            let cause = format!("it is not a file of at most {} MiB", MAX_BYTES >> 20);
            return Err(Error::reading(path, cause));
        }
        Ok(Self::new(param, std::fs::read(path).map_err(|e| Error::reading(path, e))?.into()))
    }

    /// The name of its copy in a results folder.
    pub fn file_name(&self) -> String {
        format!("{}-{}.bin", self.param, &self.hash[..NAME_DIGITS])
    }

    /// The file that `bot` means by `param`: the one with the hash that it was stored with, or else
    /// the one that it names, or else the shipped one.
    pub(super) fn find(param: &Param, bot: &BotSpec) -> Result<Option<Self>> {
        // For a spec that was typed, the origin is a flag, whose folder is the present one.
        let folder = Path::new(&*bot.params.origin.source).parent().unwrap_or(Path::new(""));
        let named = bot.params.peek(param.name).map(|name| {
            let path = PathBuf::from(name.to_string());
            Some(folder.join(&path)).filter(|beside| beside.is_file()).unwrap_or(path)
        });
        let shipped = || param.shipped.map(|bytes| Self::new(param.name, bytes.into()));
        let Some(pinned) = bot.assets.iter().find(|asset| asset.param == param.name) else {
            return named
                .map_or_else(|| Ok(shipped()), |path| Self::read(param.name, &path).map(Some));
        };
        if pinned.bytes.is_some() {
            return Ok(Some(pinned.clone()));
        }
        let paths = [folder.join(pinned.file_name())].into_iter().chain(named);
        let files = paths.filter_map(|path| Self::read(param.name, &path).ok());
        let found = shipped().into_iter().chain(files).find(|file| file.hash == pinned.hash);
        Ok(Some(found.unwrap_or_else(|| pinned.clone())))
    }
}
