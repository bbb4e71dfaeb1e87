//! The neighbourhood for hill climbing: the playbooks that are one small change away from another.

use innsight_core::input::Entry;

use super::RULES;
use super::book::{self, Book, Condition, MAX_RULES, Rule, Verb};

// Limits on one rule, which keep the page easy to follow.
const MAX_CONDITIONS: usize = 2;
const MAX_PREFERENCES: usize = 3;
const MAX_CUSTOMERS: u32 = 6;

/// Where the fitting starts.
pub fn start() -> Book {
    let file =
        Entry::from_toml(include_str!("../../data/first-playbook.toml"), "first-playbook.toml");
    let rules = file.and_then(|file| book::read(file.fields(&[RULES])?.need(RULES)?));
    rules.expect("the shipped page is valid")
}

/// Every other list of at most `max_len` items that adds, drops or replaces one of `items`.
fn edits<T: Copy + PartialEq>(items: &[T], choices: &[T], max_len: usize) -> Vec<Vec<T>> {
    let mut lists = Vec::new();
    for place in 0..=items.len() {
        let (before, rest) = items.split_at(place);
        for &choice in choices.iter().filter(|choice| !items.contains(choice)) {
            if items.len() < max_len {
                lists.push([before, &[choice], rest].concat());
            }
            if let Some((_, after)) = rest.split_first() {
                lists.push([before, &[choice], after].concat());
            }
        }
        if let Some((_, after)) = rest.split_first() {
            lists.push([before, after].concat());
        }
    }
    lists
}

fn conditions(verb: Verb) -> Vec<(Condition, u32)> {
    let mut pairs = Vec::new();
    for &condition in verb.conditions() {
        pairs.extend(condition.thresholds().iter().map(|&threshold| (condition, threshold)));
    }
    pairs
}

fn variants(rule: &Rule) -> Vec<Rule> {
    let mut rules = Vec::new();
    for mut when in edits(&rule.when, &conditions(rule.verb), MAX_CONDITIONS) {
        // A file holds each condition once, and gives them back in this order.
        when.sort_by_key(|&(condition, _)| condition);
        if when.windows(2).all(|pair| pair[0].0 != pair[1].0) {
            rules.push(Rule { when, ..rule.clone() });
        }
    }
    for prefer in edits(&rule.prefer, rule.verb.preferences(), MAX_PREFERENCES) {
        rules.push(Rule { prefer, ..rule.clone() });
    }
    rules.push(Rule { prefer: rule.prefer.iter().rev().copied().collect(), ..rule.clone() });
    if rule.verb.has_threshold() {
        rules.extend((0..=MAX_CUSTOMERS).map(|least| Rule { least, ..rule.clone() }));
    }
    rules
}

fn distinct_from(book: &Book, books: impl IntoIterator<Item = Book>) -> Vec<Book> {
    let mut kept: Vec<Book> = Vec::new();
    for other in books {
        if other != *book && !kept.contains(&other) {
            kept.push(other);
        }
    }
    kept
}

/// The books in which rule number `place` is changed or, among the actions, moved.
pub fn changing(book: &Book, place: usize) -> Vec<Book> {
    let mut books = Vec::new();
    for rule in variants(&book[place]) {
        let mut changed = book.clone();
        changed[place] = rule;
        books.push(changed);
    }
    let is_action = book[place].verb.is_action();
    for to in (0..book.len()).filter(|&to| is_action && book[to].verb.is_action()) {
        let mut moved = book.clone();
        let rule = moved.remove(place);
        moved.insert(to, rule);
        books.push(moved);
    }
    distinct_from(book, books)
}

/// The books with a second rule for some verb. On a full page it takes the place of another
/// second rule, which later changes may have made needless.
pub fn adding(book: &Book) -> Vec<Book> {
    if book.len() < MAX_RULES {
        return distinct_from(book, with_second_rule(book));
    }
    let mut books = Vec::new();
    for (place, rule) in book.iter().enumerate() {
        if book.iter().filter(|other| other.verb == rule.verb).count() > 1 {
            books.extend(with_second_rule(&[&book[..place], &book[place + 1..]].concat()));
        }
    }
    distinct_from(book, books)
}

/// The second rule has one condition, or is the last resort among the actions.
fn with_second_rule(book: &Book) -> Vec<Book> {
    let actions = book.iter().filter(|rule| rule.verb.is_action()).count();
    let mut additions = Vec::new();
    for (place, rule) in book.iter().enumerate() {
        for condition in conditions(rule.verb) {
            let second = Rule { when: vec![condition], ..rule.clone() };
            if rule.verb.is_action() {
                additions.extend([0, actions - 2, actions - 1].map(|to| (to, second.clone())));
                continue;
            }
            for &preference in rule.verb.preferences() {
                additions.push((place, Rule { prefer: vec![preference], ..second.clone() }));
            }
        }
        if rule.verb.is_action() {
            additions.push((actions, Rule { when: Vec::new(), least: 0, ..rule.clone() }));
        }
    }
    additions.into_iter().map(|(to, rule)| [&book[..to], &[rule], &book[to..]].concat()).collect()
}
