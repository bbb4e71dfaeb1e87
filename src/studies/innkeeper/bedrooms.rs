//! Where an Innkeeper's gold comes from, and how each colour of bed fares in each bedroom and round.

use std::collections::BTreeMap;

use innsight_core::text::capital;
use innsight_innkeeper::{BedNight, ByColour, Colour, Room};
use innsight_lab::experiment::findings::{ArmFindings, BotSummary};
use innsight_lab::grid::{Grid, number, row};
use innsight_lab::report::chart::{Chart, HeatCell, Plot};
use innsight_lab::report::{Block, Evidence, Section};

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
pub(super) struct Use {
    nights: f64,
    pub(super) filled: f64,
    pub(super) gold: f64,
    hours: f64,
}

impl Use {
    fn fill_rate(self) -> f64 {
        self.filled / self.nights
    }

    fn gold_per_hour(self) -> f64 {
        self.gold / self.hours
    }
}

/// The use of beds by (colour, bedroom, round).
fn uses<'a>(bots: impl IntoIterator<Item = &'a BotSummary>) -> BTreeMap<(Colour, Room, u8), Use> {
    let mut uses = BTreeMap::<_, Use>::new();
    for (word, &count) in bots.into_iter().filter_map(|bot| bot.words.get("bed_nights")).flatten() {
        let (Some(bed), count) = (BedNight::parse(word), count as f64) else { continue };
        let sum = uses.entry((bed.colour, bed.room, bed.round)).or_default();
        sum.nights += count;
        sum.filled += count * f64::from(bed.pay.is_some());
        sum.gold += count * f64::from(bed.pay.unwrap_or(0));
        sum.hours += count * f64::from(bed.hours);
    }
    uses
}

/// How each colour fared in `room`, over all the rounds.
pub(super) fn nights_in(bot: &BotSummary, room: Room) -> ByColour<Use> {
    let mut sums = ByColour::<Use>::default();
    for ((colour, ..), sum) in uses([bot]).into_iter().filter(|&((_, other, _), _)| other == room) {
        sums[colour].nights += sum.nights;
        sums[colour].filled += sum.filled;
        sums[colour].gold += sum.gold;
        sums[colour].hours += sum.hours;
    }
    sums
}

pub(crate) fn beds_grid(evidence: &Evidence) -> Grid {
    let mut grid = Grid::new(
        [
            "arm",
            "bot",
            "colour",
            "bedroom",
            "round",
            "bed_nights",
            "fill_rate",
            "gold",
            "hours",
            "gold_per_hour",
        ],
        [],
    );
    for arm in &evidence.findings.arms {
        for bot in &arm.bots[..arm.layout.contenders] {
            grid.rows.extend(uses([bot]).into_iter().map(|((colour, room, round), u)| {
                let [nights, gold, hours] = [u.nights, u.gold, u.hours].map(|sum| sum as i64);
                row![
                    arm.layout.name,
                    bot.name,
                    colour.name(),
                    room.name(),
                    round,
                    nights,
                    number(u.fill_rate()),
                    gold,
                    hours,
                    number(u.gold_per_hour())
                ]
            }));
        }
    }
    grid
}

fn sources(arm: &ArmFindings) -> Chart {
    let bots: Vec<&BotSummary> = arm.ranking().into_iter().map(|bot| &arm.bots[bot]).collect();
    let most =
        bots.iter().flat_map(|bot| SOURCES.map(|(key, _)| bot.mean(key).abs())).fold(1.0, f64::max);
    let cell = |gold: f64| {
        Some(HeatCell { shade: gold / most, text: format!("{:.0}", gold.round() + 0.0) })
    };
    let plot = Plot::Heat {
        rows: bots.iter().map(|bot| bot.name.clone()).collect(),
        columns: SOURCES.map(|(_, name)| name.into()).into(),
        cells: bots.iter().map(|bot| SOURCES.map(|(key, _)| cell(bot.mean(key))).into()).collect(),
    };
    Chart::new(format!("{}: mean gold by source", capital(&arm.layout.name)), plot)
}

fn bedroom_map(arm: &ArmFindings, what: &str, value: fn(Use) -> f64) -> Option<Chart> {
    let uses = uses(&arm.bots[..arm.layout.contenders]);
    let rounds = uses.keys().map(|&(.., round)| round).max()?;
    let lines: Vec<(Colour, u8)> = Colour::ALL
        .into_iter()
        .flat_map(|colour| (1..=rounds).map(move |round| (colour, round)))
        .collect();
    let most = uses.values().map(|&sum| value(sum)).filter(|x| x.is_finite()).fold(1e-9, f64::max);
    let cell = |(colour, round): (Colour, u8), room| {
        let value =
            uses.get(&(colour, room, round)).map(|&sum| value(sum)).filter(|x| x.is_finite())?;
        Some(HeatCell { shade: value / most, text: format!("{value:.1}") })
    };
    let plot = Plot::Heat {
        rows: lines.iter().map(|(colour, round)| format!("{colour}, round {round}")).collect(),
        columns: Room::NAMES.map(String::from).into(),
        cells: lines.iter().map(|&line| Room::ALL.map(|room| cell(line, room)).into()).collect(),
    };
    Some(Chart::new(format!("{}: {what}", capital(&arm.layout.name)), plot))
}

/// The sections for any run of the Innkeeper.
pub(crate) fn innkeeper_sections(evidence: &Evidence) -> Vec<Section> {
    let all = &evidence.findings.arms;
    let is_shown = |arm: &&ArmFindings| {
        arm.games > 0
            && arm.role.as_deref() != Some("trader")
            && (all.len() == 1 || arm.layout.contenders > 2)
    };
    let arms: Vec<&ArmFindings> =
        all.iter().flat_map(ArmFindings::unmixed).filter(is_shown).take(MAX_ARMS).collect();
    let maps = |arm: &&ArmFindings| {
        [
            bedroom_map(arm, "% of beds filled", |sum| 100.0 * sum.fill_rate()),
            bedroom_map(arm, "bed gold per hour", Use::gold_per_hour),
        ]
    };
    let mut maps: Vec<Block> =
        arms.iter().take(1).flat_map(maps).flatten().map(Block::Chart).collect();
    if !maps.is_empty() {
        let note = "Beds that stood through a night, summed over the bots. The hours are those spent on Make a Bed, so a bed \
                    from a townsfolk or from an earlier round costs none. The bots chose where to put them, so these are not \
                    the odds of a bed placed blindly.";
        maps.insert(0, Block::Text(note.into()));
    }
    vec![
        Section::new(
            "Where does the gold come from?",
            arms.iter().map(|arm| Block::Chart(sources(arm))),
        ),
        Section::new("Which beds fill, by bedroom and round?", maps),
    ]
}
