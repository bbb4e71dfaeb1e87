//! Which bed colours to make.

use innsight_core::Result;
use innsight_core::game::Tabletop;
use innsight_innkeeper::{Colour, Innkeeper, Strategy};
use innsight_lab::catalog::{Lab, Method};
use innsight_lab::experiment::Experiment;
use innsight_lab::experiment::findings::Findings;
use innsight_lab::report::claims::{self, Choice, Claim};
use innsight_lab::report::skill::Effect;
use innsight_lab::report::{Block, Evidence, Section, Setting, Written};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::contest::{Contest, Habit, Plan, WITHOUT_POST};
use super::habits::Habits;
use super::{bedrooms, inn_picture, players, strategy_tables};

const BEDS_FILE: &str = "beds.csv";
const FURTHER_FILE: &str = "further.json";
/// With more contests than this, the general answer reads better.
const MAX_CONTESTS: usize = 12;
const GOLD: &str = Innkeeper::UNIT;

/// What is measured after the experiment's own games.
#[derive(Default, Serialize, Deserialize)]
struct Further {
    habits: Option<Habits>,
}

pub(super) struct BedColours;

/// The contest that the answer is about, among `all`.
fn main_contest<'a>(all: &[Contest<'a>]) -> Option<Contest<'a>> {
    Contest::described(&Contest::headline(all)).filter(|_| all.len() <= MAX_CONTESTS)
}

impl Method for BedColours {
    fn files(&self) -> &'static [&'static str] {
        &[BEDS_FILE, FURTHER_FILE]
    }

    fn measure(
        &self,
        lab: &Lab<'_>,
        experiment: &Experiment,
        findings: &Findings,
    ) -> Result<Vec<(&'static str, String)>> {
        let main = main_contest(&Contest::all(&Setting::of(experiment, findings)));
        let Some(main) = main.filter(|_| experiment.game.name() == Innkeeper::NAME) else {
            return Ok(Vec::new());
        };
        let further = Further { habits: Some(Habits::watch(lab, experiment, &main)?) };
        Ok(vec![(FURTHER_FILE, format!("{:#}\n", serde_json::json!(further)))])
    }

    fn write(&self, experiment: &Experiment, evidence: &Evidence) -> Result<Written> {
        let files = vec![(BEDS_FILE, bedrooms::beds_grid(evidence))];
        let arms = Setting::all(experiment, evidence);
        let contests = Contest::all(&arms);
        let Some(main) = main_contest(&contests) else {
            return Ok(Written { files, ..Written::default() });
        };

        let mut advice = Advice { main, evidence, points: Vec::new(), pictured: Vec::new() };
        let housekeeper = housekeeper(&main, &arms, evidence);
        advice.on_the_housekeeper(housekeeper.as_ref());
        advice.on_fixed_plans();
        advice.on_beds_by_day();
        advice.on_one_colour();

        let mut sections = vec![strategy_tables::plans(&main, evidence)];
        sections.extend(strategy_tables::elsewhere(&main, &contests));
        let Further { habits } = evidence.measured_json(FURTHER_FILE)?.unwrap_or_default();
        if let Some(habits) = habits
            && let Some(player) = main.setting.found.bots.iter().find(|bot| bot.name == habits.bot)
        {
            let rules = experiment.rules_of(main.setting.index, None)?;
            let picture = inn_picture::draw(&Innkeeper::build(&rules, "solo", 1)?, &habits, player);
            sections.push(Section::new("What does the best player do?", [Block::Chart(picture)]));
        }
        let title = "Gold that one way of playing gains over another";
        let free = main.place(&Plan::FREE).or(main.ranking().first().copied()).unwrap_or(0);
        Ok(Written {
            opening: vec![claims::chart(title, &advice.pictured.iter().collect_vec(), evidence)],
            answer: advice.points,
            players: Some(players::in_words(&main.setting, free)),
            claims: housekeeper.into_iter().chain(pairs(&main, evidence)).collect(),
            sections,
            has_own_tables: true,
            files,
            ..Written::default()
        })
    }
}

/// A claim for each pair of contenders. The free choice stands first, and the others as listed.
fn pairs(main: &Contest<'_>, evidence: &Evidence) -> Vec<Claim> {
    let places =
        (0..main.setting.group.bots.len()).sorted_by_key(|&place| main.plan(place) != Plan::FREE);
    places.tuple_combinations().filter_map(|(a, b)| main.claim(a, b, evidence)).collect()
}

/// What a Housekeeper is worth, by a contender that never has one or by a sweep of the rules.
fn housekeeper(main: &Contest<'_>, arms: &[Setting<'_>], evidence: &Evidence) -> Option<Claim> {
    let gain = main.gap(&Plan::FREE, &Habit::NO_HOUSEKEEPER.plan()).or_else(|| {
        let mut effects = Effect::all(arms, &[WITHOUT_POST]).into_iter();
        let loss = effects.find(|effect| effect.setting.value(WITHOUT_POST) == "housekeeper")?;
        Some(loss.score.reversed())
    })?;
    Some(Claim::new("housekeeper", "a Housekeeper over none", &gain, evidence))
}

/// The points of the answer. Each compares a player who keeps to it with one who does not.
struct Advice<'a> {
    main: Contest<'a>,
    evidence: &'a Evidence,
    points: Vec<String>,
    /// The claims that they rest on.
    pictured: Vec<Claim>,
}

impl Advice<'_> {
    fn claim(&self, a: Option<usize>, b: Option<usize>) -> Option<Claim> {
        self.main.claim(a?, b?, self.evidence)
    }

    fn habit(&self, habit: Habit) -> Option<usize> {
        self.main.place(&habit.plan())
    }

    fn add(&mut self, claim: Option<Claim>, choice: &Choice<'_>) {
        self.points.extend(claim.iter().map(|claim| claim.sentence(choice, GOLD)));
        self.pictured.extend(claim);
    }

    fn on_the_housekeeper(&mut self, at_best: Option<&Claim>) {
        let advised =
            self.claim(self.habit(Habit::HOUSEKEEPING), self.habit(Habit::NO_HOUSEKEEPER));
        let Some(advised) = advised.filter(Claim::is_advice) else {
            let choice =
                Choice { verb: "Play", first: "with a Housekeeper", second: "without one" };
            return self.add(at_best.cloned(), &choice);
        };
        self.points.push(format!(
            "Make your first recruit the Housekeeper. In the last hour of each day, have her fit your beds to the piers. That gains {} over having none.",
            advised.amount(GOLD)
        ));
        self.pictured.extend(at_best.cloned().into_iter().chain([advised]));
    }

    fn on_fixed_plans(&mut self) {
        let free = self.main.place(&Plan::FREE);
        let is_fixed =
            |plan: &Plan| matches!(plan, Plan::Colours(colours) if *colours != Strategy::ADAPT);
        let Some(plan) = self.main.best(is_fixed) else { return };
        let meaning = self.main.plan(plan).meaning();
        let over_plan = self.claim(free, Some(plan));
        let colour =
            self.main.best(|plan| plan.colour().is_some()).filter(|&colour| colour != plan);
        match (over_plan, self.claim(free, colour)) {
            (Some(over_plan), Some(over_colour))
                if over_plan.is_advice() && over_colour.is_advice() =>
            {
                self.points.push(format!(
                    "Let the boats choose your colours. That gains {} over the best single colour, and {} over the best fixed plan, which is {meaning}.",
                    over_colour.amount(GOLD),
                    over_plan.amount("")
                ));
                self.pictured.extend([over_colour, over_plan]);
            }
            (over_plan, over_colour) => {
                let (verb, first) = ("Take", "a free choice of colours");
                self.add(over_colour, &Choice { verb, first, second: "a single colour" });
                self.add(over_plan, &Choice { verb, first, second: &meaning });
            }
        }
    }

    fn on_beds_by_day(&mut self) {
        let claim = self.claim(self.habit(Habit::CHEAP_BY_DAY), self.habit(Habit::DEAR_BY_DAY));
        let choice = Choice {
            verb: "By day, make",
            first: "red or green beds",
            second: "yellow or blue beds",
        };
        self.add(claim, &choice);
    }

    /// The better colour of one tile against the better of the other, or else the best two.
    fn on_one_colour(&mut self) {
        let best_of = |colours: [Colour; 2]| {
            self.main.best(|plan| plan.colour().is_some_and(|colour| colours.contains(&colour)))
        };
        let across =
            best_of([Colour::Red, Colour::Green]).zip(best_of([Colour::Yellow, Colour::Blue]));
        let singles = self
            .main
            .ranking()
            .into_iter()
            .filter(|&place| self.main.plan(place).colour().is_some());
        let Some((a, b)) = across.or_else(|| singles.take(2).collect_tuple()) else { return };
        let [first, second] =
            [a, b].map(|place| self.main.plan(place).colour().map_or("", Colour::name));
        let choice = Choice { verb: "If you keep to one colour, take", first, second };
        self.add(self.claim(Some(a), Some(b)), &choice);
    }
}
