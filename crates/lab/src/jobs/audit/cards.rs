//! Cards that dominate, alone or in pairs.
//!
//! Giving each card in turn would take too many games. So they are screened by group testing: the
//! lead seat is given a random bundle, and a card or a pair is suspect if the bundles with it do well.

use std::collections::BTreeMap;
use std::ops::Range;

use innsight_core::Result;
use innsight_core::game::{Rng, derive_seed};
use innsight_core::rules::{Provenance, Ruleset};
use innsight_core::text::{and_list, counted, thousands};
use innsight_engine::erased::GameState;
use itertools::Itertools;
use rayon::prelude::*;

use super::finding::{Finding, Kind};
use super::trials::{Effect, Stage, Trials, Variant};
use super::{Auditor, Found, Stream};
use crate::experiment::Arena;
use crate::grid::{Grid, row};
use crate::report::phrases::{fixed, rounded};
use crate::report::{Block, Section};
use crate::stats::Moments;

/// A bundle has so many cards of the shared deck, and so many of its side's own.
const SHARED_IN_BUNDLE: usize = 5;
const OWN_IN_BUNDLE: usize = 3;
/// Setting a table takes about as long as a game, so each bundle is given in several.
const DEALS_A_BUNDLE: u64 = 3;
const MAX_BUNDLES: u64 = 200_000;
/// So many cards and pairs get a second screening, each by itself, and so many are then confirmed.
const CARDS_RESCREENED: usize = 8;
const CARDS_CONFIRMED: usize = 4;
const PAIRS_RESCREENED: usize = 20;
const PAIRS_CONFIRMED: usize = 1;
/// If the user has added or changed no more cards than this, each is confirmed whatever it screens at,
/// and each pair of them is given.
const MAX_NEW_CARDS: usize = 4;

/// One bundle, and the mean lead with it less that of all its side's bundles.
struct Bundle {
    variant: Variant,
    excess: f64,
}

/// `count` of `cards`, at random.
fn some(mut cards: Vec<usize>, count: usize, rng: &mut Rng) -> Vec<usize> {
    let draws = 0..count.min(cards.len());
    draws.map(|_| cards.swap_remove(rng.below(cards.len() as u32) as usize)).collect()
}

impl Auditor<'_> {
    /// The sides that the rules let the lead seat play, or a nameless one if they fix its side.
    fn givable_owners(&self) -> Vec<Option<&'static str>> {
        let can_play = |&owner: &Option<&'static str>| {
            let experiment = self.experiment_of(&Variant { owner, ..Variant::default() });
            experiment.is_ok_and(|experiment| experiment.table(0, None).is_ok())
        };
        let owners = self.owners().into_iter().filter(can_play).collect_vec();
        if owners.is_empty() { vec![None] } else { owners }
    }

    fn play_bundle(&self, number: u64, owner: Option<&'static str>) -> Result<Bundle> {
        let mut rng = Rng::new(derive_seed(self.seed(Stream::Bundles), number));
        let (shared, own) =
            self.cards_of(owner).into_iter().partition(|&card| self.cards[card].owner.is_none());
        let gifts = [some(shared, SHARED_IN_BUNDLE, &mut rng), some(own, OWN_IN_BUNDLE, &mut rng)];
        let variant = Variant { owner, gifts: gifts.concat(), never: None };
        let experiment = self.experiment_of(&variant)?;
        let arena = Arena::new(&experiment)?;
        let mut leads = Moments::default();
        let first = Stage::Screening.first_deal() + number * DEALS_A_BUNDLE;
        for deal in first..first + DEALS_A_BUNDLE {
            let outcome = arena.one_deal(deal, self.workers.stop)?.outcome();
            outcome.into_iter().for_each(|outcome| leads.add(outcome.lead));
        }
        self.bar.inc(DEALS_A_BUNDLE);
        Ok(Bundle { variant, excess: leads.mean() })
    }

    fn play_bundles(&self, count: u64) -> Result<Vec<Bundle>> {
        let owners = self.givable_owners();
        let play = |number: u64| self.play_bundle(number, owners[number as usize % owners.len()]);
        let mut bundles: Vec<Bundle> = self
            .workers
            .pool
            .install(|| (0..count).into_par_iter().map(play).collect::<Result<_>>())?;
        for &owner in &owners {
            let mut own =
                bundles.iter_mut().filter(|bundle| bundle.variant.owner == owner).collect_vec();
            let mean = own.iter().map(|bundle| bundle.excess).collect::<Moments>().mean();
            own.iter_mut().for_each(|bundle| bundle.excess -= mean);
        }
        Ok(bundles)
    }

    /// The cards that the rules have otherwise than they are shipped.
    fn new_cards(&self) -> Vec<usize> {
        let given = self.experiment.rules.iter().filter(|rule| rule.provenance == Provenance::User);
        let keys = given.filter_map(Ruleset::card_of).collect_vec();
        self.cards.iter().positions(|card| keys.contains(&&*card.key)).collect()
    }

    /// A table for each new card, at which it is given. In ordinary games a player meets one too seldom
    /// to learn it, and would then find it worth about half of what it is.
    pub(in crate::jobs) fn practice_tables(&self) -> Vec<Box<dyn GameState>> {
        let table = |card| self.experiment_of(&self.given(&[card]))?.table(0, None);
        // The rules may keep the lead seat from playing a card's side.
        self.new_cards().into_iter().filter_map(|card| table(card).ok()).collect()
    }

    /// The variant in which the lead seat is given `gifts`, and so plays their side.
    fn given(&self, gifts: &[usize]) -> Variant {
        let owner = gifts.iter().find_map(|&card| self.cards[card].owner);
        Variant { owner, gifts: gifts.into(), never: None }
    }
}

/// A mean, shrunk towards zero the fewer values it has.
fn shrunk(values: &Moments) -> f64 {
    const IMAGINED_ZEROS: f64 = 4.0;
    values.mean() * values.count() as f64 / (values.count() as f64 + IMAGINED_ZEROS)
}

/// What each card adds to a bundle, by backfitting: each in turn takes up what the others leave.
fn main_effects(bundles: &mut [Bundle], cards: usize) -> Vec<f64> {
    const SWEEPS: usize = 4;
    let mut effects = vec![0.0; cards];
    for card in (0..cards).cycle().take(SWEEPS * cards) {
        let mut with = bundles.iter_mut().filter(|b| b.variant.gifts.contains(&card)).collect_vec();
        let effect = shrunk(&with.iter().map(|bundle| bundle.excess + effects[card]).collect());
        with.iter_mut().for_each(|bundle| bundle.excess -= effect - effects[card]);
        effects[card] = effect;
    }
    effects
}

/// Each pair that met in a bundle, with what is left unexplained there, most first.
fn interactions(bundles: &[Bundle]) -> Vec<[usize; 2]> {
    let mut pairs: BTreeMap<[usize; 2], Moments> = BTreeMap::new();
    for Bundle { variant, excess } in bundles {
        for (&a, &b) in variant.gifts.iter().tuple_combinations() {
            pairs.entry([a.min(b), a.max(b)]).or_default().add(*excess);
        }
    }
    let ranked = pairs.into_iter().sorted_by(|a, b| shrunk(&b.1).total_cmp(&shrunk(&a.1)));
    ranked.map(|(pair, _)| pair).collect()
}

impl Trials<'_> {
    /// What giving `gifts` adds.
    fn gain(&mut self, gifts: &[usize], deals: &Range<u64>) -> Result<Effect> {
        let given = self.auditor.given(gifts);
        let none = Variant { gifts: Vec::new(), ..given.clone() };
        self.effect(&[(1.0, &given), (-1.0, &none)], deals)
    }

    /// What giving both cards adds beyond the sum of what each adds.
    fn synergy(&mut self, [a, b]: [usize; 2], deals: &Range<u64>) -> Result<Effect> {
        let both = self.auditor.given(&[a, b]);
        let [first, second, none] =
            [vec![a], vec![b], vec![]].map(|gifts| Variant { gifts, ..both.clone() });
        self.effect(&[(1.0, &both), (-1.0, &first), (-1.0, &second), (1.0, &none)], deals)
    }

    fn finding(&self, gifts: &[usize], gain: &Effect, detail: String) -> Result<Finding> {
        let auditor = self.auditor;
        let cards = gifts.iter().map(|&card| &auditor.cards[card]);
        let moves = cards.clone().flat_map(|card| card.moves.clone()).collect_vec();
        let verb = if gifts.len() == 1 {
            "dominates: a player who is given it"
        } else {
            "dominate together: a player who is given both"
        };
        Ok(Finding {
            kind: Kind::Dominant,
            about: cards.clone().map(|card| card.key.clone()).collect(),
            stake: self.stake(gain),
            says: format!(
                "{} {verb} gains {}.",
                and_list(cards.map(|card| &card.title)),
                self.in_words(gain)
            ),
            detail,
            example: auditor.example_of(
                &auditor.experiment_of(&auditor.given(gifts))?,
                Stage::Confirming.first_deal(),
                &moves,
            )?,
        })
    }
}

/// The suspects so far, with what their confirmation showed.
struct Confirmed {
    findings: Vec<Finding>,
    grid: Grid,
}

impl Confirmed {
    fn cards(&mut self, trials: &mut Trials<'_>, suspects: &[usize], games: u64) -> Result<()> {
        let controls =
            suspects.iter().map(|&card| trials.auditor.cards[card].owner).unique().count();
        let deals = Stage::Confirming.deals(games, suspects.len() + controls);
        for &card in suspects {
            let gain = trials.gain(&[card], &deals)?;
            let title = &trials.auditor.cards[card].title;
            self.grid.rows.push(row![
                title,
                trials.lead_in_words(&gain),
                rounded(gain.wins(), ""),
                None::<String>
            ]);
            if trials.dominates(&gain, suspects.len()) {
                let detail = format!(
                    "It was added to the opening hand in {}, and the same deals were played without it.",
                    counted(gain.lead.count(), "game")
                );
                self.findings.push(trials.finding(&[card], &gain, detail)?);
            }
        }
        Ok(())
    }

    fn pairs(
        &mut self,
        trials: &mut Trials<'_>,
        suspects: &[[usize; 2]],
        games: u64,
    ) -> Result<()> {
        let deals = Stage::Confirming.deals(games, 4 * suspects.len());
        for &pair in suspects {
            let (gain, synergy) = (trials.gain(&pair, &deals)?, trials.synergy(pair, &deals)?);
            let titles = and_list(pair.map(|card| &trials.auditor.cards[card].title));
            let beyond = trials.lead_in_words(&synergy);
            self.grid.rows.push(row![
                titles,
                trials.lead_in_words(&gain),
                rounded(gain.wins(), ""),
                beyond
            ]);
            if trials.dominates(&gain, suspects.len()) && trials.dominates(&synergy, suspects.len())
            {
                let detail =
                    format!("That is {beyond} more than the two add when each is given alone.");
                self.findings.push(trials.finding(&pair, &gain, detail)?);
            }
        }
        Ok(())
    }
}

/// Gives each of `suspects` by itself. Those that gain enough beyond what is `expected` of them are
/// returned, the most first.
fn rescreened<const N: usize>(
    trials: &mut Trials<'_>,
    suspects: Vec<[usize; N]>,
    expected: impl Fn([usize; N]) -> f64,
    games: u64,
) -> Result<Vec<[usize; N]>> {
    let deals = Stage::Rescreening.deals(games, suspects.len() + trials.auditor.owners().len());
    let mut ranked = Vec::new();
    for gifts in suspects {
        ranked.push((gifts, trials.gain(&gifts, &deals)?.lead.mean() - expected(gifts)));
    }
    ranked.retain(|&(_, excess)| trials.is_worth_confirming(excess));
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    Ok(ranked.into_iter().map(|(gifts, _)| gifts).collect())
}

/// The new cards among the `screened`, if they are few enough to be tried one by one.
fn few_new(auditor: &Auditor<'_>, screened: &[usize]) -> Vec<usize> {
    let mut new = auditor.new_cards();
    new.retain(|card| screened.contains(card));
    if new.len() <= MAX_NEW_CARDS { new } else { Vec::new() }
}

/// The pairs of `cards` that one player can hold.
fn pairs_of(auditor: &Auditor<'_>, cards: &[usize]) -> Vec<[usize; 2]> {
    let pairs = cards.iter().copied().array_combinations();
    pairs
        .filter(|pair| pair.iter().filter_map(|&card| auditor.cards[card].owner).all_equal())
        .collect()
}

/// The cards to confirm, of those that were `screened`, best first.
fn suspect_cards(trials: &mut Trials<'_>, screened: &[usize], games: u64) -> Result<Vec<usize>> {
    let new = few_new(trials.auditor, screened);
    let best = screened.iter().filter(|card| !new.contains(card)).take(CARDS_RESCREENED);
    let best = rescreened(trials, best.map(|&card| [card]).collect(), |_| 0.0, games)?;
    Ok(new.into_iter().chain(best.into_iter().flatten().take(CARDS_CONFIRMED)).collect())
}

pub(super) fn dominant(trials: &mut Trials<'_>, games: u64) -> Result<Found> {
    let auditor = trials.auditor;
    let count = (2 * games / 5 / DEALS_A_BUNDLE).min(MAX_BUNDLES);
    let mut bundles = auditor.play_bundles(count)?;
    let effects = main_effects(&mut bundles, auditor.cards.len());
    let screened = bundles.iter().flat_map(|bundle| bundle.variant.gifts.clone()).unique();
    let screened = screened.sorted_by(|&a, &b| effects[b].total_cmp(&effects[a])).collect_vec();

    let header = ["given", "gain in lead", "wins in 100", "beyond the two alone"];
    let mut confirmed = Confirmed { findings: Vec::new(), grid: Grid::new(header, []) };
    let suspects = suspect_cards(trials, &screened, games / 10)?;
    confirmed.cards(trials, &suspects, games / 4)?;

    let is_dominant = |card: &usize| {
        confirmed.findings.iter().any(|finding| finding.about[0] == auditor.cards[*card].key)
    };
    let met = interactions(&bundles);
    let new = pairs_of(auditor, &few_new(auditor, &screened));
    let pairs = new.iter().chain(&met).copied().unique();
    let pairs = pairs.filter(|pair| !pair.iter().any(is_dominant));
    let apart = |[a, b]: [usize; 2]| effects[a] + effects[b];
    let mut pairs = rescreened(trials, pairs.take(PAIRS_RESCREENED).collect(), apart, games / 8)?;
    pairs.truncate(PAIRS_CONFIRMED);
    confirmed.pairs(trials, &pairs, games / 8)?;

    let searched = format!(
        "{} random bundles were added to a player's hand, which tried {} of the {} and {} pairs of them. The likeliest were given alone, and the best of those again on fresh deals. A card dominates if that adds {} {} to the lead, and a pair if it adds as much beyond its two cards. Each pair was in few bundles, so only a very strong one is sure to show.",
        thousands(count),
        screened.len(),
        counted(auditor.cards.len(), "card"),
        thousands(met.len() as u64),
        fixed(trials.threshold(), 0),
        auditor.experiment.game.unit()
    );
    let table = (!confirmed.grid.rows.is_empty()).then(|| confirmed.grid.without_empty_columns());
    let blocks = [Block::Text(searched)].into_iter().chain(table.map(Block::Table));
    Ok(Found {
        findings: confirmed.findings,
        searched: vec![Section::new("Dominant cards", blocks)],
    })
}
