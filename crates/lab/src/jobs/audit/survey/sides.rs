//! Seats, roles and factions that are not level.

use innsight_core::Result;
use innsight_core::text::{and_list, capital, counted};
use itertools::Itertools;

use super::{Side, Survey};
use crate::experiment::findings::By;
use crate::grid::{Grid, row};
use crate::jobs::audit::finding::{Finding, Kind};
use crate::jobs::audit::{Auditor, Found};
use crate::report::phrases::{fixed, percent};
use crate::report::{Block, Section};
use crate::stats::{Interval, bonferroni_widening};

/// A side is not level if its share of the wins is surely not the even one, and this far from it.
const TOLERANCE: f64 = 0.03;

impl Side {
    fn win_rate(&self) -> Interval {
        self.wins.moments(1.0).rate_interval()
    }
}

impl Survey<'_> {
    fn even_share(&self) -> f64 {
        1.0 / self.experiment.group_of(0).seats as f64
    }

    /// Whether a handicap makes the roles level, whatever the rules.
    fn is_levelled(&self) -> bool {
        let table = self.experiment.group_of(0).table;
        let handicap = self.experiment.game.handicap;
        handicap.is_some_and(|rule| rule.table == table && rule.is_fair(&self.experiment.rules))
    }

    /// How far `side` is from its even share, if it is not level.
    fn excess(&self, side: &Side) -> Option<f64> {
        let rate = side.win_rate();
        let excess = rate.value - self.even_share();
        let noise = rate.half_width() * bonferroni_widening(self.sides.len());
        (excess.abs() > noise.max(TOLERANCE)).then_some(excess)
    }

    fn imbalance(&self, auditor: &Auditor<'_>, by: By) -> Result<Option<Finding>> {
        let sides = self.sides.iter().filter(|((own, _), _)| *own == by);
        let uneven = sides.filter_map(|((_, name), side)| Some((name, side, self.excess(side)?)));
        let uneven = uneven.sorted_by(|a, b| b.2.total_cmp(&a.2)).collect_vec();
        let furthest = uneven.iter().max_by(|a, b| a.2.abs().total_cmp(&b.2.abs()));
        let Some(&(name, side, excess)) = furthest else { return Ok(None) };
        let (deal, result) = if excess > 0.0 { (side.won, "win") } else { (side.lost, "loss") };
        let named = |name: &str| {
            if by == By::Seat { name.into() } else { format!("the {}", capital(name)) }
        };
        let rates = uneven
            .iter()
            .map(|(name, side, _)| format!("{} as {}", percent(side.win_rate()), named(name)));
        Ok(Some(Finding {
            kind: Kind::Imbalance,
            about: uneven.iter().map(|(name, ..)| name.to_string()).collect(),
            stake: excess.abs(),
            says: format!(
                "The {}s are not level at the {} table: equal players win {}.",
                by.name(),
                self.experiment.group_of(0).table,
                and_list(rates)
            ),
            detail: format!(
                "An even share is {}%. The player may be better at one side than at another. The saved game is a {result} for {}.",
                fixed(100.0 * self.even_share(), 0),
                named(name)
            ),
            example: auditor.example(self.experiment, deal.unwrap_or(0))?,
        }))
    }

    pub(in crate::jobs::audit) fn imbalances(&self, auditor: &Auditor<'_>) -> Result<Found> {
        let group = self.experiment.group_of(0);
        if group.seats == 1 {
            return Ok(Found::default());
        }
        let mut compared = vec![By::Seat, By::Faction];
        let mut searched = format!(
            "{} with {}. A side is reported if its share of the wins is surely uneven, and at least {} in 100 from even.",
            counted(self.games, "game"),
            counted(group.seats, "seat"),
            100.0 * TOLERANCE
        );
        match self.is_levelled() {
            true => {
                searched += " The roles are not judged, since a `fair` handicap makes them level."
            }
            false => compared.push(By::Role),
        }
        let findings = compared.iter().map(|&by| self.imbalance(auditor, by)).flatten_ok();
        let rows = self.sides.iter().map(|((_, name), side)| {
            row![name, percent(side.win_rate()), fixed(side.scores.mean(), 1)]
        });
        let grid = Grid::new(["side", "wins", self.experiment.game.unit()], rows);
        let title = format!("Sides at the {} table", group.table);
        Ok(Found {
            findings: findings.try_collect()?,
            searched: vec![Section::new(title, [Block::Text(searched), Block::Table(grid)])],
        })
    }
}
