//! The words that a playbook is made of, and its form in a bot file.

use innsight_core::Result;
use innsight_core::input::Entry;
use serde_json::{Value as Json, json};

use crate::Post;

pub const MAX_RULES: usize = 12;
pub const MAX_CONDITIONS: usize = 2;
pub const MAX_PREFERENCES: usize = 3;
/// No count at the table is larger.
const MAX_COUNTED: u32 = 40;

/// What a rule tells the player to do, in the order of the page.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Recruit,
    ActivateStaff,
    MakeBed,
    Pour,
    Load,
    Dock,
    Assign,
    Rearrange,
    UseAbility,
    Sell,
    TakeGuest,
}

/// When a rule applies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Test {
    StaffBelow,
    BedsBelow,
    DrinksBelow,
    BerthsTaken,
    HoursLeftAtMost,
    HoursLeftAtLeast,
    RoundsLeftAtLeast,
    BedAstray,
    TakesAtMost,
    CostsNoCorruption,
    GivesGoods,
    DrewRogue,
    DrewUnwanted,
}

/// What a rule prefers among the moves of its verb.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Preference {
    FewestHours,
    LeastCorruption,
    MostDemand,
    MostAtPier,
    BestPay,
    DearestDrink,
    FewestDrinks,
    NewColour,
    QuickestPour,
    GivesDrink,
    GivesBed,
    BiggestHall,
    MostOfItsKind,
    FewestOfItsKind,
    Fullest,
    Emptiest,
    SideOfItsBed,
    MostDrinkers,
    FewestDrinkers,
    MatchingBed,
    BestDrink,
    GivesGoods,
    MostRogues,
    BestPayerLeads,
    SaveThePlaza,
    Post(Post),
    NoChange,
}

impl Verb {
    pub const ALL: [(&str, Self); 11] = [
        ("recruit", Self::Recruit),
        ("activate-staff", Self::ActivateStaff),
        ("make-bed", Self::MakeBed),
        ("pour", Self::Pour),
        ("load", Self::Load),
        ("dock", Self::Dock),
        ("assign", Self::Assign),
        ("rearrange", Self::Rearrange),
        ("use-ability", Self::UseAbility),
        ("sell", Self::Sell),
        ("take-guest", Self::TakeGuest),
    ];

    /// Whether it is one of the action spaces, whose rules compete for the same turn.
    pub fn is_action(self) -> bool {
        matches!(self, Self::Recruit | Self::ActivateStaff | Self::MakeBed | Self::Pour)
    }

    /// Whether [`Rule::least`] means anything to it.
    pub fn has_threshold(self) -> bool {
        matches!(self, Self::Pour | Self::Dock | Self::Sell)
    }

    pub fn tests(self) -> &'static [Test] {
        use Test::*;
        match self {
            Self::Load => &[DrewRogue, DrewUnwanted],
            Self::Recruit => &[
                StaffBelow,
                HoursLeftAtLeast,
                RoundsLeftAtLeast,
                TakesAtMost,
                CostsNoCorruption,
                GivesGoods,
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

    pub fn preferences(self) -> &'static [Preference] {
        use Preference::*;

        use crate::Post::*;
        match self {
            Self::Recruit => &[
                FewestHours,
                LeastCorruption,
                MostDemand,
                GivesDrink,
                GivesBed,
                GivesGoods,
                BiggestHall,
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
            Self::Pour => &[FewestHours, LeastCorruption, MostDemand, DearestDrink, FewestDrinks],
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
            ],
            Self::Dock => &[MatchingBed, BestPayerLeads, SaveThePlaza],
            Self::Assign => &[Post(Bartender), Post(Housekeeper), Post(Bouncer), Post(Security)],
            Self::Rearrange => &[MostDemand, MostAtPier, NoChange],
            Self::ActivateStaff | Self::UseAbility | Self::Sell | Self::TakeGuest => &[],
        }
    }
}

impl Test {
    const ALL: [(&str, Self); 13] = [
        ("staff_below", Self::StaffBelow),
        ("beds_below", Self::BedsBelow),
        ("drinks_below", Self::DrinksBelow),
        ("berths_taken", Self::BerthsTaken),
        ("hours_left_at_most", Self::HoursLeftAtMost),
        ("hours_left_at_least", Self::HoursLeftAtLeast),
        ("rounds_left_at_least", Self::RoundsLeftAtLeast),
        ("bed_astray", Self::BedAstray),
        ("takes_at_most", Self::TakesAtMost),
        ("costs_no_corruption", Self::CostsNoCorruption),
        ("gives_goods", Self::GivesGoods),
        ("drew_rogue", Self::DrewRogue),
        ("drew_unwanted", Self::DrewUnwanted),
    ];

    /// The thresholds that are worth trying. A test without one has only 1, which stands for true.
    pub fn thresholds(self) -> &'static [u32] {
        match self {
            Self::StaffBelow | Self::BerthsTaken => &[1, 2, 3, 4],
            Self::BedsBelow | Self::RoundsLeftAtLeast | Self::TakesAtMost => &[1, 2],
            Self::DrinksBelow => &[2, 4, 6],
            Self::HoursLeftAtMost => &[1, 2, 3, 4, 6, 8],
            Self::HoursLeftAtLeast => &[2, 3, 4, 6, 8, 10],
            Self::BedAstray
            | Self::CostsNoCorruption
            | Self::GivesGoods
            | Self::DrewRogue
            | Self::DrewUnwanted => &[1],
        }
    }

    fn is_switch(self) -> bool {
        self.thresholds().len() == 1
    }
}

impl Preference {
    const ALL: [(&str, Self); 30] = [
        ("fewest-hours", Self::FewestHours),
        ("least-corruption", Self::LeastCorruption),
        ("most-demand", Self::MostDemand),
        ("most-at-pier", Self::MostAtPier),
        ("best-pay", Self::BestPay),
        ("dearest-drink", Self::DearestDrink),
        ("fewest-drinks", Self::FewestDrinks),
        ("new-colour", Self::NewColour),
        ("quickest-pour", Self::QuickestPour),
        ("gives-drink", Self::GivesDrink),
        ("gives-bed", Self::GivesBed),
        ("biggest-hall", Self::BiggestHall),
        ("most-of-its-kind", Self::MostOfItsKind),
        ("fewest-of-its-kind", Self::FewestOfItsKind),
        ("fullest", Self::Fullest),
        ("emptiest", Self::Emptiest),
        ("side-of-its-bed", Self::SideOfItsBed),
        ("most-drinkers", Self::MostDrinkers),
        ("fewest-drinkers", Self::FewestDrinkers),
        ("matching-bed", Self::MatchingBed),
        ("best-drink", Self::BestDrink),
        ("gives-goods", Self::GivesGoods),
        ("most-rogues", Self::MostRogues),
        ("best-payer-leads", Self::BestPayerLeads),
        ("save-the-plaza", Self::SaveThePlaza),
        ("bartender", Self::Post(Post::Bartender)),
        ("housekeeper", Self::Post(Post::Housekeeper)),
        ("bouncer", Self::Post(Post::Bouncer)),
        ("security", Self::Post(Post::Security)),
        ("no-change", Self::NoChange),
    ];
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rule {
    pub verb: Verb,
    /// Each test with its threshold. All must hold.
    pub when: Vec<(Test, u32)>,
    /// Each breaks the ties of the one before.
    pub prefer: Vec<Preference>,
    /// The customers that it takes to pour, to dock at the Plaza, or to sell.
    pub least: u32,
}

/// The rules, in order. At each choice the first that fits decides.
pub type Book = Vec<Rule>;

fn name_in<T: PartialEq>(all: &[(&'static str, T)], value: T) -> &'static str {
    all.iter().find(|(_, other)| *other == value).map_or("", |(name, _)| name)
}

/// Those of `all` that are `allowed`.
fn among<T: PartialEq + Copy>(all: &[(&'static str, T)], allowed: &[T]) -> Vec<(&'static str, T)> {
    all.iter().copied().filter(|(_, value)| allowed.contains(value)).collect()
}

impl Rule {
    pub fn new(verb: Verb) -> Self {
        Self { verb, when: Vec::new(), prefer: Vec::new(), least: 0 }
    }

    fn read(entry: &Entry) -> Result<Self> {
        let fields = entry.fields(&["do", "if", "prefer", "least", "says"])?;
        let mut rule = Self::new(fields.need("do")?.one_of(&Verb::ALL)?);
        if let Some(conditions) = fields.get("if") {
            let tests = among(&Test::ALL, rule.verb.tests());
            let given =
                conditions.fields(&tests.iter().map(|(name, _)| name).collect::<Vec<_>>())?;
            for (name, test) in tests {
                match given.get(name) {
                    Some(switch) if test.is_switch() && switch.flag()? => rule.when.push((test, 1)),
                    Some(switch) if test.is_switch() => {
                        return Err(switch.error("it can only be true; leave it out"));
                    }
                    Some(threshold) => rule.when.push((test, threshold.whole(0..=MAX_COUNTED)?)),
                    None => {}
                }
            }
        }
        let preferences = among(&Preference::ALL, rule.verb.preferences());
        for word in fields.get("prefer").map(Entry::list).unwrap_or_default() {
            rule.prefer.push(word.one_of(&preferences)?);
        }
        if let Some(least) = fields.get("least") {
            if !rule.verb.has_threshold() {
                return Err(least.error("only pour, dock and sell take it"));
            }
            rule.least = least.whole(0..=MAX_COUNTED)?;
        }
        Ok(rule)
    }

    pub fn to_json(&self) -> Json {
        let mut json = json!({"do": name_in(&Verb::ALL, self.verb)});
        for &(test, threshold) in &self.when {
            json["if"][name_in(&Test::ALL, test)] =
                if test.is_switch() { true.into() } else { threshold.into() };
        }
        if !self.prefer.is_empty() {
            json["prefer"] =
                self.prefer.iter().map(|&one| name_in(&Preference::ALL, one)).collect();
        }
        if self.verb.has_threshold() {
            json["least"] = self.least.into();
        }
        json
    }
}

pub fn read(rules: &Entry) -> Result<Book> {
    let items = rules.items();
    if items.len() > MAX_RULES {
        return Err(
            rules.error(format!("a playbook has at most {MAX_RULES} rules, not {}", items.len()))
        );
    }
    items.iter().map(Rule::read).collect()
}
