//! The main effect of each swept key: each of its values compared with its first, averaged over
//! the values of the other keys.

use std::collections::BTreeMap;

use super::comparison::judge;
use super::deal::{Differences, Label, Labels, Sums};
use super::layout::Factor;
use super::{ArmFindings, Comparison};

/// What one swept key does.
#[derive(Debug, Clone)]
pub(crate) struct Effect {
    pub factor: Factor,
    /// The role that it is measured in, where the contenders play several.
    pub role: Option<String>,
    /// Each contender's change in each metric, from the first value to the one in that place.
    pub changes: Vec<(usize, Comparison)>,
}

/// By the factor's place in the layout and the role; then by level and contender.
#[derive(Debug, Clone, Default)]
pub(super) struct Effects(BTreeMap<(usize, Option<Label>), Vec<Vec<Differences>>>);

impl Effects {
    /// Adds one deal. `block` has each arm's place and its bots' sums, in the order of the arms.
    pub(super) fn add(
        &mut self,
        place: usize,
        factor: &Factor,
        role: Option<Label>,
        block: &[(usize, Vec<Sums>)],
    ) {
        let bots = block.first().map_or(0, |(_, sums)| sums.len());
        let mut levels = vec![vec![Sums::default(); bots]; factor.values.len()];
        for &(arm, level) in &factor.levels {
            // A deal that is only partly played would mix this key's effect with the others'.
            let Ok(found) = block.binary_search_by_key(&arm, |&(arm, _)| arm) else { return };
            for (total, sums) in levels[level].iter_mut().zip(&block[found].1) {
                total.absorb(sums);
            }
        }
        let changes = self.0.entry((place, role)).or_default();
        changes.resize_with(levels.len(), || vec![Differences::default(); bots]);
        for (changes, level) in changes.iter_mut().zip(&levels).skip(1) {
            for (change, (own, first)) in changes.iter_mut().zip(level.iter().zip(&levels[0])) {
                change.add(own, first);
            }
        }
    }

    pub(super) fn findings(
        &self,
        factors: &[Factor],
        arms: &[ArmFindings],
        labels: &Labels,
    ) -> Vec<Effect> {
        let mut effects = Vec::new();
        for (&(place, role), levels) in &self.0 {
            let factor = factors[place].clone();
            let arm = &arms[factor.control];
            // An arm with several roles gets an effect for each, and any other arm gets one in all.
            if role.is_some() == arm.roles.is_empty() {
                continue;
            }
            let mut changes = Vec::new();
            for (level, bots) in levels.iter().enumerate() {
                for (bot, change) in bots.iter().enumerate().take(arm.layout.contenders) {
                    let compared = Comparison::each((bot, bot), &arm.layout, change, 1.0, [0.0; 2]);
                    changes.extend(compared.into_iter().map(|change| (level, change)));
                }
            }
            let role = role.map(|role| labels.word(role).into());
            effects.push(Effect { factor, role, changes });
        }
        effects.sort_by(|a, b| a.role.cmp(&b.role));
        let family = effects.iter_mut().flat_map(|effect| &mut effect.changes);
        let games_per_deal = arms.first().map_or(1.0, ArmFindings::games_per_deal);
        judge(family.map(|(_, change)| change), games_per_deal);
        effects
    }
}
