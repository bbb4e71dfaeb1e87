//! Appends games to a folder's data files, and keeps `run.json` in step with them.

use std::fs::{File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use innsight_core::{Error, Result};

use super::checksum::RunningChecksum;
use super::digest::RowsDigest;
use super::manifest::Checkpoint;
use super::{Committed, Folder, GameEntry, Manifest, RowFormat, TORN_ENDS};

/// After a kill, about this much play is repeated.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(2);
/// On a slow disk, the time between checkpoints is at least this many times what one takes.
const CHECKPOINT_SPACING: u32 = 100;
/// Games wait in memory until there are this many bytes for a file, or until a flush.
const BUFFER_BYTES: usize = 1 << 16;

struct Output {
    name: &'static str,
    file: File,
    waiting: Vec<u8>,
    checksum: RunningChecksum,
}

pub(crate) struct Journal<'a> {
    folder: &'a Folder,
    manifest: Manifest,
    outputs: Vec<Output>,
    rows: RowsDigest,
    /// Up to when the manifest's `seconds` count.
    clocked: Instant,
    next_checkpoint: Instant,
}

impl<'a> Journal<'a> {
    /// Sets aside whatever follows the `committed` games, to go on from there.
    pub(crate) fn resume(
        folder: &'a Folder,
        manifest: &Manifest,
        format: &RowFormat,
        mut committed: Committed,
    ) -> Result<Self> {
        committed.kept.resize_with(format.files.len(), Default::default);
        let files = || format.files.iter().copied().zip(&committed.kept);
        let mut manifest = manifest.clone();
        manifest.games_played = committed.games;
        manifest.complete = false;
        manifest.checkpoint = Some(Checkpoint {
            files: files().map(|(name, kept)| (name.into(), kept.so_far())).collect(),
            rows: committed.rows,
            writing: true,
        });
        // The manifest comes before the files that it accounts for, and after the bytes that it counts.
        for (name, _) in files().filter(|(_, kept)| kept.bytes > 0) {
            let path = folder.path.join(name);
            open(&path).and_then(|file| file.sync_data()).map_err(|e| Error::writing(&path, e))?;
        }
        folder.write_manifest(&manifest)?;
        let assets = manifest.assets();
        let assets = assets.iter().map(|(name, bytes)| (name.as_str(), bytes));
        folder.write(&assets.collect::<Vec<_>>())?;

        let mut outputs = Vec::new();
        for (name, kept) in files() {
            let path = folder.path.join(name);
            let file = cut_back(&path, kept.bytes).map_err(|e| Error::writing(&path, e))?;
            let mut output = Output { name, file, waiting: Vec::new(), checksum: kept.clone() };
            if kept.bytes == 0 {
                output.add(format.headers.of(name));
            }
            outputs.push(output);
        }
        let now = Instant::now();
        let mut journal = Self {
            folder,
            manifest,
            outputs,
            rows: committed.rows,
            clocked: now,
            next_checkpoint: now + CHECKPOINT_INTERVAL,
        };
        journal.write_out()?;
        Ok(journal)
    }

    pub(crate) fn append(&mut self, game: &GameEntry) -> Result<()> {
        let fixture = &game.fixture;
        self.manifest.games_played += 1;
        self.manifest.costs.add(fixture.arm, &game.seats, &game.costs);
        self.rows.add(fixture.id, fixture.arm, fixture.deal, &game.seats);
        for output in &mut self.outputs {
            output.add(game.text.of(output.name));
        }
        if self.outputs.iter().any(|output| output.waiting.len() >= BUFFER_BYTES) {
            self.flush()?;
        }
        Ok(())
    }

    /// Hands the games so far to the system, so that they survive a kill, and now and then to the disk.
    pub(crate) fn flush(&mut self) -> Result<()> {
        let started = Instant::now();
        if started < self.next_checkpoint {
            return self.write_out();
        }
        self.checkpoint(true)?;
        let pause = CHECKPOINT_INTERVAL.max(started.elapsed() * CHECKPOINT_SPACING);
        self.next_checkpoint = Instant::now() + pause;
        Ok(())
    }

    /// `games.csv` comes last, so that a game that is there is in the other files too.
    fn write_out(&mut self) -> Result<()> {
        for output in self.outputs.iter_mut().rev() {
            let written = output.file.write_all(&output.waiting);
            written.map_err(|e| Error::writing(&self.folder.path.join(output.name), e))?;
            output.waiting.clear();
        }
        Ok(())
    }

    fn checkpoint(&mut self, writing: bool) -> Result<()> {
        self.write_out()?;
        for output in &self.outputs {
            let synced = output.file.sync_data();
            synced.map_err(|e| Error::writing(&self.folder.path.join(output.name), e))?;
        }
        let files =
            self.outputs.iter().map(|output| (output.name.into(), output.checksum.so_far()));
        self.manifest.checkpoint =
            Some(Checkpoint { files: files.collect(), rows: self.rows, writing });
        let since = std::mem::replace(&mut self.clocked, Instant::now());
        self.manifest.seconds += since.elapsed().as_secs_f64();
        self.folder.write_manifest(&self.manifest)
    }

    /// Ends the writing, and returns the manifest as it now stands in the folder.
    pub(crate) fn close(mut self, complete: bool) -> Result<Manifest> {
        self.manifest.complete = complete;
        self.checkpoint(false)?;
        Ok(self.manifest)
    }
}

impl Output {
    fn add(&mut self, bytes: &[u8]) {
        self.waiting.extend_from_slice(bytes);
        self.checksum.add(bytes);
    }
}

fn open(path: &Path) -> io::Result<File> {
    OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)
}

/// Opens a file to write after its first `kept` bytes. The rest is set aside.
fn cut_back(path: &Path, kept: u64) -> io::Result<File> {
    set_aside(path, kept)?;
    let mut file = open(path)?;
    file.set_len(kept)?;
    file.seek(SeekFrom::End(0))?;
    Ok(file)
}

/// Copies all that follows the first `kept` bytes of a file to the end of [`TORN_ENDS`].
fn set_aside(path: &Path, kept: u64) -> io::Result<()> {
    let mut file = open(path)?;
    if file.metadata()?.len() <= kept {
        return Ok(());
    }
    let mut aside =
        OpenOptions::new().append(true).create(true).open(path.with_file_name(TORN_ENDS))?;
    writeln!(aside, "# The end of {}", path.file_name().unwrap_or_default().display())?;
    file.seek(SeekFrom::Start(kept))?;
    io::copy(&mut file, &mut aside)?;
    writeln!(aside)?;
    aside.sync_data()
}
