//! A playbook in English. `counts.rs` does what is said here, and must agree.

use innsight_core::text::{and_list, capital, counted};

use super::book::{Condition, Preference, Rule, Verb};

/// The instructions that head a page of rules.
pub const HOW_TO_READ: &str = "At each choice, follow the first rule that fits and that you can carry out. Where the page leaves several choices, any will do.";

const USE_ABILITY: &str = "always use other abilities: take from the biggest Hall, seat a brawler \
    or else send one back, and discard the card that costs most";
const SELL: &str = "sell each drink where its colour has more customers, at the Plaza on a tie";

/// The meaning of the terms that `book` uses.
pub fn terms(book: &[Rule]) -> String {
    let said: String = book.iter().map(sentence).collect();
    let terms = [
        ("demand", "A colour's demand is its customers at the Plaza and at sea."),
        (
            "arrivals",
            "A bed's arrivals are the customers of its colour on its pier, or on boats that can still dock there.",
        ),
        ("lead", "A colour leads where no other, and no rogues, outnumber it."),
        ("best payer", "Your best payer is any colour whose bed would pay you most."),
        ("drinkers", "Drinkers are customers in the colours of the drinks on your shelf."),
    ];
    let used = terms.into_iter().filter(|(term, _)| said.contains(term));
    used.map(|(_, meaning)| meaning).collect::<Vec<_>>().join(" ")
}

fn condition(&(condition, n): &(Condition, u32)) -> String {
    match (condition, n) {
        (Condition::StaffBelow, 1) => "you have no staff".into(),
        (Condition::StaffBelow, _) => format!("you have fewer than {n} staff"),
        (Condition::BedsBelow, 1) => "you have no bed made".into(),
        (Condition::BedsBelow, _) => format!("you have fewer than {n} beds made"),
        (Condition::DrinksBelow, _) => format!("you have fewer than {}", counted(n, "drink")),
        (Condition::BerthsTaken, 1) => "a boat has docked".into(),
        (Condition::BerthsTaken, 4) => "the last boat has docked".into(),
        (Condition::BerthsTaken, _) => format!("at least {n} boats have docked"),
        (Condition::HoursLeftAtMost, _) => {
            format!("you have at most {} left today", counted(n, "hour"))
        }
        (Condition::HoursLeftAtLeast, _) => {
            format!("you have at least {} left today", counted(n, "hour"))
        }
        (Condition::RoundsLeftAtLeast, 1) => "it is not the last round".into(),
        (Condition::RoundsLeftAtLeast, _) => format!("at least {n} rounds follow this one"),
        (Condition::BedAstray, _) => {
            "a boat has docked at a pier where your bed's colour does not lead".into()
        }
        (Condition::TakesAtMost, _) => format!("it takes at most {}", counted(n, "hour")),
        (Condition::CostsNoCorruption, _) => "it costs no corruption card".into(),
        (Condition::GivesGoods, _) => "the card gives a drink or a bed".into(),
        (Condition::GivesUsefulGoods, _) => {
            "the card gives a drink or a bed that you have room for".into()
        }
        (Condition::DrewRogue, _) => "you drew a rogue".into(),
        (Condition::DrewUnwanted, _) => {
            "you have no bed or drink of the colour that you drew".into()
        }
    }
}

fn preference(verb: Verb, preference: Preference) -> String {
    use Preference::*;
    let words = match preference {
        MostDemand if verb == Verb::Rearrange => "the most demand, added over the beds",
        MostAtPier if verb == Verb::Rearrange => "the most arrivals, added over the beds",
        FewestHours => "the fewest hours",
        LeastCorruption => "the fewest corruption cards",
        MostDemand => "the colour in most demand",
        MostAtPier => "the bedroom and colour with the most arrivals",
        BestPay => "the colour that pays you most",
        DearestDrink => "the dearest drink",
        FewestDrinks => "the colour with the fewest drinks on your shelf",
        NewColour => "a colour that you have no bed in",
        QuickestPour => "a bedroom where pouring takes the fewest hours",
        GivesDrink => "one who gives a drink",
        GivesBed => "one who gives a bed",
        BiggestHall => "the colour with the biggest Hall",
        MostOfItsKind => "the boat with the most of that colour",
        FewestOfItsKind => "the boat with the fewest of that colour",
        Fullest => "the fullest boat",
        Emptiest => "the emptiest boat",
        SideOfItsBed => "the side whose outer bedroom has a bed of that colour",
        MostDrinkers => "the boat with the most drinkers",
        FewestDrinkers => "the boat with the fewest drinkers",
        MatchingBed => "a pier whose bed's colour leads on the boat",
        BestDrink => "a drink that you can still pour, with the highest price times demand",
        GivesGoods => "one who gives a drink or a bed",
        MostRogues => "the boat with the most rogues",
        BestPayerLeads if verb == Verb::Dock => {
            "the outer pier if your best payer leads on the boat"
        }
        BestPayerLeads => "a boat on which your best payer then leads",
        SaveThePlaza => {
            "the outer pier if another boat on its side has more customers in the colours of your beds and drinks"
        }
        MostMixed => "the boat whose commonest colour is then fewest",
        CrowdToThePlaza => "the Plaza if three on the boat share a colour",
        NoChange => "no change",
        Bartender | Housekeeper | Bouncer | Security => return capital(preference.name()),
    };
    words.into()
}

/// `rule` in English.
pub fn sentence(rule: &Rule) -> String {
    let least = rule.least;
    let preferred: Vec<String> =
        rule.prefer.iter().map(|&one| preference(rule.verb, one)).collect();
    let preferred = preferred.join(", then ");
    let prefer = if preferred.is_empty() { preferred } else { format!(". Prefer {preferred}") };
    let instruction = match rule.verb {
        Verb::Recruit => format!("recruit{prefer}"),
        Verb::ActivateStaff => "activate your staff".into(),
        Verb::MakeBed => format!("make a bed, or place a recruit's{prefer}"),
        Verb::Pour if least == 0 => format!("pour a drink{prefer}"),
        Verb::Pour => format!("pour a drink in a colour whose demand is at least {least}{prefer}"),
        Verb::Load => format!("load the adventurer{prefer}"),
        Verb::Assign => format!("give a recruit a free post{prefer}"),
        Verb::Rearrange => format!(
            "have the Housekeeper set the beds that would pay most if night fell now{prefer}"
        ),
        Verb::Dock if prefer.is_empty() => format!("dock a full boat {}", berth(least)),
        Verb::Dock => {
            format!("dock a full boat{prefer}. If that leaves a choice, dock it {}", berth(least))
        }
        Verb::UseAbility => USE_ABILITY.into(),
        Verb::Sell if least <= 1 => SELL.into(),
        Verb::Sell => {
            format!("{SELL}. Before the last round, keep it if that is fewer than {least}")
        }
        Verb::TakeGuest => "on a tied pier, take the guest who matches your bed".into(),
    };
    match rule.when.is_empty() {
        true => format!("{}.", capital(&instruction)),
        false => format!("If {}, {instruction}.", and_list(rule.when.iter().map(condition))),
    }
}

fn berth(drinkers: u32) -> String {
    match drinkers {
        0 => "at the Plaza".into(),
        n => format!(
            "at the Plaza if it carries {n} or more drinkers, and otherwise at the outer pier"
        ),
    }
}
