//! A curve in sentences, as a chart and as tables.

use std::path::PathBuf;

use innsight_core::text::{and_list, counted};
use innsight_engine::bots::BotSpec;
use itertools::Itertools;

use super::{Contest, Curve};
use crate::experiment::Cost;
use crate::grid::{Grid, interval_cells, number, row};
use crate::report::chart::{self, Chart, Plot};
use crate::report::phrases::{fixed, percent, time};
use crate::report::{Block, Document, Section, warnings};
use crate::stats::{Interval, Ratings};

const METHOD: &str = "The ratings are a Bradley–Terry fit to games between neighbours in strength. Each deal is played in both seatings, and is the unit of inference. A time is the mean over a bot's decisions on this machine. Its interval covers how the games differ, and not other work on the machine. For an external bot it is the wait for its reply.";
const RANDOM_OPENINGS: &str =
    "This game has no chance, so each deal opens with a few random moves.";
/// The parameters in which the bots of one line on the chart differ.
const BUDGETS: [&str; 2] = ["iterations", "time"];

struct Point<'a> {
    bot: usize,
    spec: &'a BotSpec,
    cost: &'a Cost,
    elo: Interval,
    games: u64,
}

impl Point<'_> {
    fn seconds(&self) -> Interval {
        self.cost.seconds_per_move()
    }

    /// Its name without its budget.
    fn family(&self) -> String {
        let Some((head, tail)) = self.spec.name.split_once(':') else {
            return self.spec.name.clone();
        };
        let is_budget = |pair: &&str| {
            pair.split_once('=').is_some_and(|(key, _)| BUDGETS.contains(&key.trim()))
        };
        match tail.split(',').filter(|pair| !is_budget(pair)).join(",") {
            rest if rest.is_empty() => head.into(),
            rest => format!("{head}:{rest}"),
        }
    }
}

fn elo(interval: Interval) -> String {
    format!("{} ±{}", fixed(interval.value, 0), fixed(interval.half_width(), 0))
}

/// Names the strongest bot, and those that no quicker one is rated above.
fn answer(points: &[Point<'_>], ratings: &Ratings) -> Vec<String> {
    let (first, second) = (&points[0], &points[1]);
    let gap = ratings.gap(first.bot, second.bot);
    let (best, next) = (&first.spec.name, &second.spec.name);
    let mut answer = vec![match gap.excludes_zero() {
        true => format!("{best} is the strongest, by {} Elo over {next}.", elo(gap)),
        false => format!(
            "{best} and {next} are rated highest. Their gap of {} Elo may be chance.",
            elo(gap)
        ),
    }];
    let mut quickest = f64::INFINITY;
    let mut frontier = Vec::new();
    for point in points {
        if point.seconds().value < quickest {
            quickest = point.seconds().value;
            frontier.push(&point.spec.name);
        }
    }
    answer.push(format!(
        "No quicker bot is rated above {}.",
        and_list(frontier.into_iter().rev()).replace(" and ", " or ")
    ));
    answer
}

fn chart(points: &[Point<'_>]) -> Chart {
    let by_time = points.iter().sorted_by(|a, b| a.seconds().value.total_cmp(&b.seconds().value));
    let line = |family: String| -> chart::Curve {
        let own = by_time.clone().filter(|point| point.family() == family);
        let own = own.map(|point| (point.seconds(), point.elo)).collect();
        (family, own)
    };
    let lines = points.iter().map(Point::family).unique().map(line);
    Chart::new("Elo against time", Plot::ByTime(lines.collect()))
        .noting("Higher and further left is better. A line joins one bot's budgets. The mean Elo of all is 0.")
}

/// The rows of `pairings.csv`, and the same for a reader.
fn pairings(contest: &Contest<'_>, ratings: &Ratings) -> (Grid, Grid) {
    let bots = &contest.arena.experiment.arms[0].bots;
    let header = ["bot_a", "bot_b", "games", "win_rate", "win_low", "win_high", "expected"];
    let mut grid = Grid::new(header, []);
    let mut shown = Grid::new(["bot", "against", "games", "wins", "by the ratings"], []);
    for (&pair, shares) in &contest.ladder.shares {
        let who = row![bots[pair.0].name, bots[pair.1].name, 2 * shares.count()];
        let (wins, expected) = (shares.rate_interval(), ratings.chance(pair));
        grid.rows.push([&who[..], &interval_cells(wins), &[number(expected)]].concat());
        shown.rows.push([who, row![percent(wins), format!("{:.1}%", 100.0 * expected)]].concat());
    }
    (grid, shown)
}

pub(super) fn curve(contest: &Contest<'_>, ratings: &Ratings, folder: PathBuf) -> Curve {
    let experiment = contest.arena.experiment;
    let ladder = &contest.ladder;
    let points = experiment.arms[0].bots.iter().enumerate().map(|(bot, spec)| {
        let own = ladder.shares.keys().filter(|&&(a, b)| a == bot || b == bot);
        let games = 2 * own.map(|&pair| ladder.deals(pair)).sum::<u64>();
        Point { bot, spec, cost: &contest.costs[bot], elo: ratings.elo(bot), games }
    });
    let points = points.sorted_by(|a, b| b.elo.value.total_cmp(&a.elo.value)).collect_vec();

    let header = [&["bot", "elo", "elo_low", "elo_high", "games"][..], &Cost::COLUMNS].concat();
    let rows = points.iter().map(|p| {
        [row![p.spec.name], interval_cells(p.elo).into(), row![p.games], p.cost.cells()].concat()
    });
    let standings =
        points.iter().map(|p| row![p.spec.name, elo(p.elo), time(p.seconds()), p.games]);
    let (pairings, meetings) = pairings(contest, ratings);
    let mut method = vec![Block::Aside(METHOD.into())];
    if contest.arena.random_opening > 0 {
        method.push(Block::Text(RANDOM_OPENINGS.into()));
    }
    let document = Document {
        title: "How strong is each bot, for its time?".into(),
        subtitle: format!(
            "{}, the {} table, seed {}, {}{}; each ± is a 95% interval.",
            experiment.game.about(),
            experiment.group_of(0).table,
            experiment.seed.unwrap_or(0),
            counted(2 * contest.next_deal, "game"),
            experiment.positions.in_words()
        ),
        answer: answer(&points, ratings),
        points: None,
        opening: vec![
            Block::Chart(chart(&points)),
            Block::Table(Grid::new(["bot", "Elo", "time a move", "games"], standings)),
        ],
        warnings: [contest.incidents.warnings("in this run"), warnings::bot_caveats([experiment])]
            .concat(),
        sections: vec![
            Section::new("Who met whom?", [Block::Details("Each pair".into(), meetings)])
                .page_only(),
            Section::new("How was this worked out?", method),
        ],
    };
    Curve { folder, points: Grid::new(header, rows), pairings, document }
}
