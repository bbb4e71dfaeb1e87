//! Where an Innkeeper's gold comes from, and how each colour of bed fares in each bedroom and round.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use innsight_core::text::capital;
use innsight_innkeeper::{BedNight, ByColour, Colour, Room};
use innsight_lab::experiment::findings::{ArmFindings, BotSummary};
use innsight_lab::grid::{Grid, number, row};
use innsight_lab::report::chart::{Chart, HeatCell, Plot};
use innsight_lab::report::phrases::fixed;
use innsight_lab::report::{Block, Evidence, Section};
use itertools::Itertools;

const SOURCES: [(&str, &str); 6] = [
    ("bed_gold", "beds"),
    ("loyal_bonus_gold", "loyalty"),
    ("drink_gold", "drinks"),
    ("sponsor_gold", "sponsors"),
    ("faction_gold", "icons"),
    ("corruption_gold", "corrupt."),
];
const MAX_ARMS: usize = 3;

/// Sums over beds that stood through a night.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct BedUse {
    nights: f64,
    pub(super) filled: f64,
    pub(super) gold: f64,
    hours: f64,
}

impl AddAssign for BedUse {
    fn add_assign(&mut self, other: Self) {
        self.nights += other.nights;
        self.filled += other.filled;
        self.gold += other.gold;
        self.hours += other.hours;
    }
}

impl BedUse {
    fn fill_rate(self) -> f64 {
        self.filled / self.nights
    }

    fn gold_per_hour(self) -> f64 {
        self.gold / self.hours
    }
}

/// The use of beds by (colour, bedroom, round).
fn uses<'a>(
    bots: impl IntoIterator<Item = &'a BotSummary>,
) -> BTreeMap<(Colour, Room, u8), BedUse> {
    let mut uses = BTreeMap::<_, BedUse>::new();
    for (word, &count) in bots.into_iter().filter_map(|bot| bot.words.get("bed_nights")).flatten() {
        let Some(bed) = BedNight::parse(word) else { continue };
        let nights = count as f64;
        *uses.entry((bed.colour, bed.room, bed.round)).or_default() += BedUse {
            nights,
            filled: nights * f64::from(bed.pay.is_some()),
            gold: nights * f64::from(bed.pay.unwrap_or(0)),
            hours: nights * f64::from(bed.hours),
        };
    }
    uses
}

/// How each colour fared in `room`, over all the rounds.
pub(super) fn nights_in(bot: &BotSummary, room: Room) -> ByColour<BedUse> {
    let mut sums = ByColour::<BedUse>::default();
    for ((colour, ..), sum) in uses([bot]).into_iter().filter(|&((_, other, _), _)| other == room) {
        sums[colour] += sum;
    }
    sums
}

pub(crate) fn beds_grid(evidence: &Evidence) -> Grid {
    let keys = ["arm", "bot", "colour", "bedroom", "round"];
    let figures = ["bed_nights", "fill_rate", "gold", "hours", "gold_per_hour"];
    let mut grid = Grid::new([keys, figures].concat(), []);
    for arm in &evidence.findings.arms {
        for bot in &arm.bots[..arm.layout.contenders] {
            for ((colour, room, round), sum) in uses([bot]) {
                let keys = row![arm.layout.name, bot.name, colour.name(), room.name(), round];
                let [nights, gold, hours] = [sum.nights, sum.gold, sum.hours].map(|sum| sum as i64);
                let figures =
                    row![nights, number(sum.fill_rate()), gold, hours, number(sum.gold_per_hour())];
                grid.rows.push([keys, figures].concat());
            }
        }
    }
    grid
}

/// A heat map of `values`, which are shaded by their size and shown to so many `digits`.
fn heat_map(rows: Vec<String>, columns: &[&str], values: &[Vec<f64>], digits: usize) -> Plot {
    let sizes = values.iter().flatten().filter(|value| value.is_finite()).map(|value| value.abs());
    let largest = sizes.fold(f64::MIN_POSITIVE, f64::max);
    let cells = values.iter().map(|row| {
        let cells = row.iter().map(|&value| {
            value
                .is_finite()
                .then(|| HeatCell { shade: value / largest, text: fixed(value, digits) })
        });
        cells.collect()
    });
    let columns = columns.iter().map(ToString::to_string).collect();
    Plot::Heat { rows, columns, cells: cells.collect() }
}

fn sources(arm: &ArmFindings) -> Block {
    let bots = arm.ranking().into_iter().map(|bot| &arm.bots[bot]);
    let (names, gold): (Vec<_>, Vec<_>) =
        bots.map(|bot| (bot.name.clone(), SOURCES.map(|(key, _)| bot.mean(key)).into())).unzip();
    let plot = heat_map(names, &SOURCES.map(|(_, name)| name), &gold, 0);
    Block::Chart(Chart::new(format!("{}: mean gold by source", capital(&arm.layout.name)), plot))
}

fn bedroom_map(arm: &ArmFindings, what: &str, value: fn(BedUse) -> f64) -> Option<Block> {
    let uses = uses(&arm.bots[..arm.layout.contenders]);
    let rounds = uses.keys().map(|&(.., round)| round).max()?;
    let mut rows = Vec::new();
    let mut values = Vec::new();
    for (colour, round) in Colour::ALL.into_iter().cartesian_product(1..=rounds) {
        rows.push(format!("{colour}, round {round}"));
        let sums = Room::ALL.map(|room| uses.get(&(colour, room, round)).copied());
        values.push(sums.map(|sum| sum.map_or(f64::NAN, value)).into());
    }
    let plot = heat_map(rows, &Room::NAMES, &values, 1);
    Some(Block::Chart(Chart::new(format!("{}: {what}", capital(&arm.layout.name)), plot)))
}

/// The sections for any run of the Innkeeper.
pub(crate) fn innkeeper_sections(evidence: &Evidence) -> Vec<Section> {
    let all = &evidence.findings.arms;
    let arms = (all.iter().flat_map(ArmFindings::by_role))
        .filter(|arm| arm.games > 0 && arm.role.as_deref() != Some("trader"))
        .filter(|arm| all.len() == 1 || arm.layout.contenders > 2)
        .take(if evidence.experiment().is_some_and(|run| run.study.is_some()) {
            1
        } else {
            MAX_ARMS
        })
        .collect_vec();
    let mut maps = Vec::new();
    if let Some(first) = arms.first() {
        maps.extend(bedroom_map(first, "% of beds filled", |sum| 100.0 * sum.fill_rate()));
        maps.extend(bedroom_map(first, "bed gold per hour", BedUse::gold_per_hour));
    }
    if !maps.is_empty() {
        let note = "Beds that stood through a night, summed over the bots. The hours are those spent on Make a Bed, so a bed \
                    from a townsfolk or from an earlier round costs none. The bots chose where to put them, so these are not \
                    the odds of a bed placed blindly.";
        maps.insert(0, Block::Text(note.into()));
    }
    vec![
        Section::new("Where does the gold come from?", arms.into_iter().map(sources)),
        Section::new("Which beds fill, by bedroom and round?", maps),
    ]
}
