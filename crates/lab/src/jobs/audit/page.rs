//! An audit's folder: the page, the table of findings, and a saved game for each.

use std::path::{Path, PathBuf};

use innsight_core::Result;
use innsight_core::text::{and_list, capital, counted};
use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::finding::{Finding, Kind};
use super::{Auditor, Found};
use crate::catalog::Printout;
use crate::grid::{Grid, number, row};
use crate::report::method::fit_in_words;
use crate::report::{Block, Document, Section, html, markdown, warnings};
use crate::store::{self, SaveFile};

/// The findings that the first screen has room for.
const HEADLINES: usize = 5;
const KINDS: [(Kind, &str); 5] = [
    (Kind::Loop, "loop"),
    (Kind::Cap, "limit"),
    (Kind::Dominant, "dominant card or move"),
    (Kind::Idle, "idle card or move"),
    (Kind::Imbalance, "imbalance"),
];

/// A finished audit.
pub struct Audit {
    pub folder: PathBuf,
    pub printout: Printout,
}

/// "Found: 2 loops and 1 limit. None found: imbalance."
fn tally(findings: &[Finding]) -> String {
    let counts =
        KINDS.map(|(kind, name)| (findings.iter().filter(|f| f.kind == kind).count(), name));
    let found = counts.iter().filter(|(count, _)| *count > 0).map(|&(count, name)| {
        // Both nouns of "card or move" take the plural.
        let name = if count > 1 { name.replace("card", "cards") } else { name.into() };
        counted(count, &name)
    });
    let found = Some(and_list(found)).filter(|found| !found.is_empty());
    let found = found.map_or("Nothing was found".into(), |found| format!("In all: {found}"));
    format!("{found}. Finding nothing proves nothing, so the page also says what was searched.")
}

fn replay_name(place: usize, finding: &Finding) -> String {
    format!("{:02}-{}.toml", place + 1, finding.kind.name())
}

/// A section for each finding, and one for all that are idle.
fn sections(findings: &[Finding]) -> Vec<Section> {
    let (idle, others): (Vec<_>, Vec<_>) =
        findings.iter().enumerate().partition(|(_, finding)| finding.kind == Kind::Idle);
    let sections = others.into_iter().map(|(place, finding)| {
        let title = format!("{}. {}", place + 1, capital(KINDS[finding.kind as usize].1));
        let command = format!("innsight serve {}", replay_name(place, finding));
        let blocks = [Block::Text(finding.detail.clone()), Block::Command(command)];
        Section::new(title, blocks).noting(&finding.says)
    });
    let mut sections = sections.collect_vec();
    if !idle.is_empty() {
        let rows =
            idle.iter().map(|&(place, finding)| row![finding.says, replay_name(place, finding)]);
        let grid = Grid::new(["finding", "a game in which it is passed over"], rows);
        let note =
            format!("Strong play has next to no use for {} of the cards and moves.", idle.len());
        sections.push(Section::new("Idle", [Block::Table(grid)]).noting(note));
    }
    sections
}

/// Who played under which rules, and how to repeat it.
fn basis(auditor: &Auditor<'_>, command: &str) -> Result<Section> {
    let experiment = auditor.experiment;
    let fit = experiment.game.factory(auditor.player(), &*auditor.table)?.fit();
    let mut blocks = vec![Block::Text(format!(
        "Every seat was played by `{}`. Brackets are 95% intervals. Loops come first, then limits that are often met, and then what dominates. The rest follow by the share of the wins that they move.",
        auditor.player().name
    ))];
    blocks.extend(fit.map(|fit| Block::Text(fit_in_words(fit, experiment.game.unit()))));
    blocks.extend([
        Block::Text(
            "To open a saved game, run its command in the audit's folder. This repeats the audit:"
                .into(),
        ),
        Block::Command(command.into()),
    ]);
    Ok(Section::new("Who played, and how can it be repeated?", blocks))
}

fn caveats(auditor: &Auditor<'_>) -> Vec<String> {
    let mut all = warnings::bot_caveats([auditor.experiment]);
    let guesses = auditor.experiment.rules.unknowns().len();
    all.extend((guesses > 0).then(|| {
        format!(
            "{} had to be guessed, and the audit is of this one guess. `innsight rules` lists them.",
            capital(&counted(guesses, "rule"))
        )
    }));
    all.extend(auditor.table.caveats());
    all
}

fn as_json(finding: &Finding, replay: &Path) -> Json {
    json!({
        "kind": finding.kind.name(),
        "about": finding.about,
        "replay": replay.to_string_lossy(),
        "stake": number(finding.stake),
        "says": finding.says,
        "detail": finding.detail,
    })
}

impl Found {
    fn document(&self, auditor: &Auditor<'_>, command: &str) -> Result<Document> {
        let headlines = self.findings.iter().take(HEADLINES).map(|finding| finding.says.clone());
        let mut sections = sections(&self.findings);
        sections.extend(self.searched.iter().map(|section| {
            Section::new(
                format!("What was searched: {}", section.title.to_lowercase()),
                section.blocks.clone(),
            )
        }));
        sections.push(basis(auditor, command)?);
        Ok(Document {
            title: format!("What is broken in {}?", auditor.experiment.game.about()),
            subtitle: format!(
                "An audit at the {} table with {}, worst first.",
                auditor.table.table(),
                counted(auditor.table.seats(), "seat")
            ),
            points: Some(headlines.len()),
            answer: headlines.chain([tally(&self.findings)]).collect(),
            warnings: caveats(auditor),
            sections,
            ..Document::default()
        })
    }

    /// Writes the audit into the empty `folder`. `command` repeats it.
    pub(in crate::jobs) fn publish(
        self,
        auditor: &Auditor<'_>,
        folder: PathBuf,
        command: String,
    ) -> Result<Audit> {
        let document = self.document(auditor, &command)?;
        let mut files = markdown::files(&document)?;
        let mut grid = Grid::new(["kind", "about", "replay", "stake", "says", "detail"], []);
        let mut findings = Vec::new();
        for (place, finding) in self.findings.iter().enumerate() {
            let name = replay_name(place, finding);
            let Finding { kind, about, stake, says, detail, example } = finding;
            grid.rows.push(row![kind.name(), about.join("; "), name, number(*stake), says, detail]);
            findings.push(as_json(finding, &folder.join(&name)));
            let text = example.to_text(Path::new(&name))?;
            files.push((name, text));
        }
        files.push(("findings.csv".into(), grid.to_csv()));
        files.push((store::PAGE.into(), html::page(&document)?));
        files
            .iter()
            .try_for_each(|(name, text)| SaveFile::vacant(&folder.join(name)).save(text))?;
        let json = json!({
            "folder": folder.to_string_lossy(),
            "findings": findings,
            "answer": document.answer,
            "warnings": document.warnings,
            "command": command,
        });
        Ok(Audit { folder, printout: Printout { document, grid, json } })
    }
}
