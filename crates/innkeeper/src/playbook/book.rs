//! The vocabulary of a playbook, and its form in a bot file.

use innsight_core::Result;
use innsight_core::input::Entry;
use serde_json::{Value as Json, json};

use crate::rules::{indexed, read_choice};

pub(super) const MAX_RULES: usize = 12;
/// No count at the table is larger.
const MAX_COUNTED: u32 = 40;

indexed! {
    /// What a rule tells the player to do, in the order of the page.
    pub(super) enum Verb {
        Recruit = "recruit",
        ActivateStaff = "activate-staff",
        MakeBed = "make-bed",
        Pour = "pour",
        Load = "load",
        Dock = "dock",
        Assign = "assign",
        Rearrange = "rearrange",
        UseAbility = "use-ability",
        Sell = "sell",
        TakeGuest = "take-guest",
    }
}

indexed! {
    /// When a rule applies.
    pub(super) enum Condition {
        StaffBelow = "staff_below",
        BedsBelow = "beds_below",
        DrinksBelow = "drinks_below",
        BerthsTaken = "berths_taken",
        HoursLeftAtMost = "hours_left_at_most",
        HoursLeftAtLeast = "hours_left_at_least",
        RoundsLeftAtLeast = "rounds_left_at_least",
        BedAstray = "bed_astray",
        TakesAtMost = "takes_at_most",
        CostsNoCorruption = "costs_no_corruption",
        GivesGoods = "gives_goods",
        DrewRogue = "drew_rogue",
        DrewUnwanted = "drew_unwanted",
        GivesUsefulGoods = "gives_useful_goods",
    }
}

indexed! {
    /// What a rule prefers among the moves of its verb.
    pub(super) enum Preference {
        FewestHours = "fewest-hours",
        LeastCorruption = "least-corruption",
        MostDemand = "most-demand",
        MostAtPier = "most-at-pier",
        BestPay = "best-pay",
        DearestDrink = "dearest-drink",
        FewestDrinks = "fewest-drinks",
        NewColour = "new-colour",
        QuickestPour = "quickest-pour",
        GivesDrink = "gives-drink",
        GivesBed = "gives-bed",
        BiggestHall = "biggest-hall",
        MostOfItsKind = "most-of-its-kind",
        FewestOfItsKind = "fewest-of-its-kind",
        Fullest = "fullest",
        Emptiest = "emptiest",
        SideOfItsBed = "side-of-its-bed",
        MostDrinkers = "most-drinkers",
        FewestDrinkers = "fewest-drinkers",
        MatchingBed = "matching-bed",
        BestDrink = "best-drink",
        GivesGoods = "gives-goods",
        MostRogues = "most-rogues",
        BestPayerLeads = "best-payer-leads",
        SaveThePlaza = "save-the-plaza",
        Bartender = "bartender",
        Housekeeper = "housekeeper",
        Bouncer = "bouncer",
        Security = "security",
        NoChange = "no-change",
        MostMixed = "most-mixed",
        CrowdToThePlaza = "crowd-to-the-plaza",
    }
}

impl Verb {
    /// Whether it is one of the action spaces, whose rules compete for the same turn.
    pub(super) fn is_action(self) -> bool {
        matches!(self, Self::Recruit | Self::ActivateStaff | Self::MakeBed | Self::Pour)
    }

    /// Whether its rules have a `least`.
    pub(super) fn has_threshold(self) -> bool {
        matches!(self, Self::Pour | Self::Dock | Self::Sell)
    }

    pub(super) fn conditions(self) -> &'static [Condition] {
        use Condition::*;
        match self {
            Self::Load => &[DrewRogue, DrewUnwanted],
            Self::Recruit => &[
                StaffBelow,
                HoursLeftAtLeast,
                RoundsLeftAtLeast,
                TakesAtMost,
                CostsNoCorruption,
                GivesGoods,
                GivesUsefulGoods,
            ],
            Self::ActivateStaff => &[BerthsTaken, HoursLeftAtMost, HoursLeftAtLeast, BedAstray],
            Self::MakeBed => {
                &[BedsBelow, BerthsTaken, HoursLeftAtMost, HoursLeftAtLeast, TakesAtMost]
            }
            Self::Pour => &[
                DrinksBelow,
                BerthsTaken,
                HoursLeftAtMost,
                HoursLeftAtLeast,
                TakesAtMost,
                CostsNoCorruption,
            ],
            _ => &[],
        }
    }

    pub(super) fn preferences(self) -> &'static [Preference] {
        use Preference::*;

        match self {
            Self::Recruit => &[
                FewestHours,
                LeastCorruption,
                MostDemand,
                GivesDrink,
                GivesBed,
                GivesGoods,
                BiggestHall,
                BestDrink,
            ],
            Self::MakeBed => &[
                FewestHours,
                MostDemand,
                MostAtPier,
                BestPay,
                FewestDrinks,
                NewColour,
                QuickestPour,
                BestDrink,
            ],
            Self::Pour => {
                &[FewestHours, LeastCorruption, MostDemand, DearestDrink, FewestDrinks, BestDrink]
            }
            Self::Load => &[
                MostOfItsKind,
                FewestOfItsKind,
                Fullest,
                Emptiest,
                SideOfItsBed,
                MostDrinkers,
                FewestDrinkers,
                MostRogues,
                BestPayerLeads,
                MostMixed,
            ],
            Self::Dock => &[MatchingBed, BestPayerLeads, SaveThePlaza, CrowdToThePlaza],
            Self::Assign => &[Bartender, Housekeeper, Bouncer, Security],
            Self::Rearrange => &[MostDemand, MostAtPier, NoChange],
            Self::ActivateStaff | Self::UseAbility | Self::Sell | Self::TakeGuest => &[],
        }
    }
}

impl Condition {
    /// The thresholds that are worth trying. A switch has only 1, which stands for true.
    pub(super) fn thresholds(self) -> &'static [u32] {
        match self {
            Self::StaffBelow | Self::BerthsTaken => &[1, 2, 3, 4],
            Self::BedsBelow | Self::RoundsLeftAtLeast | Self::TakesAtMost => &[1, 2],
            Self::DrinksBelow => &[2, 4, 6],
            Self::HoursLeftAtMost => &[1, 2, 3, 4, 6, 8],
            Self::HoursLeftAtLeast => &[2, 3, 4, 6, 8, 10],
            Self::BedAstray
            | Self::CostsNoCorruption
            | Self::GivesGoods
            | Self::GivesUsefulGoods
            | Self::DrewRogue
            | Self::DrewUnwanted => &[1],
        }
    }

    fn is_switch(self) -> bool {
        self.thresholds().len() == 1
    }
}

/// One line of a playbook: what to do, when, and how to choose among the ways to do it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rule {
    pub(super) verb: Verb,
    /// Each condition with its threshold. All must hold.
    pub(super) when: Vec<(Condition, u32)>,
    /// Each breaks the ties of the one before.
    pub(super) prefer: Vec<Preference>,
    /// The customers that it takes to pour, to dock at the Plaza, or to sell.
    pub(super) least: u32,
}

/// The rules, in order. At each choice the first that fits decides.
pub type Book = Vec<Rule>;

impl Rule {
    fn new(verb: Verb) -> Self {
        Self { verb, when: Vec::new(), prefer: Vec::new(), least: 0 }
    }

    fn read(entry: &Entry) -> Result<Self> {
        let fields = entry.fields(&["do", "if", "prefer", "least", "says"])?;
        let mut rule = Self::new(read_choice(fields.need("do")?, &Verb::ALL)?);
        if let Some(table) = fields.get("if") {
            let mut conditions = rule.verb.conditions().to_vec();
            conditions.sort_unstable();
            let given = table
                .fields(&conditions.iter().map(|condition| condition.name()).collect::<Vec<_>>())?;
            for condition in conditions {
                match given.get(condition.name()) {
                    Some(switch) if condition.is_switch() && switch.flag()? => {
                        rule.when.push((condition, 1))
                    }
                    Some(switch) if condition.is_switch() => {
                        return Err(switch.error("it can only be true; leave it out"));
                    }
                    Some(threshold) => {
                        rule.when.push((condition, threshold.whole(0..=MAX_COUNTED)?))
                    }
                    None => {}
                }
            }
        }

        for word in fields.get("prefer").map(Entry::list).unwrap_or_default() {
            rule.prefer.push(read_choice(&word, rule.verb.preferences())?);
        }
        if let Some(least) = fields.get("least") {
            if !rule.verb.has_threshold() {
                return Err(least.error("only pour, dock and sell take it"));
            }
            rule.least = least.whole(0..=MAX_COUNTED)?;
        }
        Ok(rule)
    }

    /// The rule as a `[[rule]]` table of a bot file.
    pub fn to_json(&self) -> Json {
        let mut json = json!({"do": self.verb.name()});
        for &(condition, threshold) in &self.when {
            json["if"][condition.name()] =
                if condition.is_switch() { true.into() } else { threshold.into() };
        }
        if !self.prefer.is_empty() {
            json["prefer"] = self.prefer.iter().map(|preference| preference.name()).collect();
        }
        if self.verb.has_threshold() {
            json["least"] = self.least.into();
        }
        json
    }
}

pub(super) fn read(rules: &Entry) -> Result<Book> {
    let items = rules.items();
    if items.len() > MAX_RULES {
        return Err(
            rules.error(format!("a playbook has at most {MAX_RULES} rules, not {}", items.len()))
        );
    }
    items.iter().map(Rule::read).collect()
}
