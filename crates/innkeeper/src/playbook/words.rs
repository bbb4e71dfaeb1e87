//! A playbook in English. `follow.rs` does what is said here, and must agree.

use innsight_core::text::{and_list, capital, counted};

use super::book::{Preference, Rule, Test, Verb};

pub const HOW_TO_READ: &str = "At each choice, follow the first rule that fits and that you can carry out. Where the page leaves several choices, any will do.";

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
    let used: Vec<&str> = terms
        .into_iter()
        .filter(|(term, _)| said.contains(term))
        .map(|(_, meaning)| meaning)
        .collect();
    used.join(" ")
}

fn condition(&(test, n): &(Test, u32)) -> String {
    match (test, n) {
        (Test::StaffBelow, 1) => "you have no staff".into(),
        (Test::StaffBelow, _) => format!("you have fewer than {n} staff"),
        (Test::BedsBelow, 1) => "you have no bed made".into(),
        (Test::BedsBelow, _) => format!("you have fewer than {n} beds made"),
        (Test::DrinksBelow, _) => format!("you have fewer than {}", counted(n, "drink")),
        (Test::BerthsTaken, 1) => "a boat has docked".into(),
        (Test::BerthsTaken, 4) => "the last boat has docked".into(),
        (Test::BerthsTaken, _) => format!("at least {n} boats have docked"),
        (Test::HoursLeftAtMost, _) => format!("you have at most {} left today", counted(n, "hour")),
        (Test::HoursLeftAtLeast, _) => {
            format!("you have at least {} left today", counted(n, "hour"))
        }
        (Test::RoundsLeftAtLeast, 1) => "it is not the last round".into(),
        (Test::RoundsLeftAtLeast, _) => format!("at least {n} rounds follow this one"),
        (Test::BedAstray, _) => {
            "a boat has docked at a pier where your bed's colour does not lead".into()
        }
        (Test::TakesAtMost, _) => format!("it takes at most {}", counted(n, "hour")),
        (Test::CostsNoCorruption, _) => "it costs no corruption card".into(),
        (Test::GivesGoods, _) => "the card gives a drink or a bed".into(),
        (Test::DrewRogue, _) => "you drew a rogue".into(),
        (Test::DrewUnwanted, _) => "you have no bed or drink of the colour that you drew".into(),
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
        NoChange => "no change",
        Post(post) => return capital(post.name()),
    };
    words.into()
}

pub fn sentence(rule: &Rule) -> String {
    let least = rule.least;
    let preferred: Vec<String> =
        rule.prefer.iter().map(|&one| preference(rule.verb, one)).collect();
    let preferred = preferred.join(", then ");
    let with_preferences = |deed: &str| match preferred.is_empty() {
        true => deed.to_string(),
        false => format!("{deed}. Prefer {preferred}"),
    };
    let deed = match rule.verb {
        Verb::Recruit => with_preferences("recruit"),
        Verb::ActivateStaff => "activate your staff".into(),
        Verb::MakeBed => with_preferences("make a bed, or place a recruit's"),
        Verb::Pour if least == 0 => with_preferences("pour a drink"),
        Verb::Pour => with_preferences(&format!("pour a drink in a colour whose demand is at least {least}")),
        Verb::Load => with_preferences("load the adventurer"),
        Verb::Assign => with_preferences("give a recruit a free post"),
        Verb::Rearrange => with_preferences("have the Housekeeper set the beds that would pay most if night fell now"),
        Verb::Dock => {
            let by_drinkers = match least {
                0 => "at the Plaza".into(),
                _ => format!("at the Plaza if it carries {least} or more drinkers, and otherwise at the outer pier"),
            };
            match preferred.is_empty() {
                true => format!("dock a full boat {by_drinkers}"),
                false => format!("dock a full boat. Prefer {preferred}. If that leaves a choice, dock it {by_drinkers}"),
            }
        }
        Verb::UseAbility => "always use other abilities: take from the biggest Hall, seat a brawler or else send one back, and discard the card that costs most".into(),
        Verb::Sell => {
            let keep = match least {
                0 | 1 => String::new(),
                _ => format!(". Before the last round, keep it if that is fewer than {least}"),
            };
            format!("sell each drink where its colour has more customers, at the Plaza on a tie{keep}")
        }
        Verb::TakeGuest => "on a tied pier, take the guest who matches your bed".into(),
    };
    match rule.when.is_empty() {
        true => format!("{}.", capital(&deed)),
        false => format!("If {}, {deed}.", and_list(rule.when.iter().map(condition))),
    }
}
