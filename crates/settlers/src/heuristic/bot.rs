//! The `economy` bot: the playouts' ratings under its own weights, with visits worked out exactly.

use std::sync::Arc;

use innsight_core::game::{Move, View, best_move};
use innsight_engine::bots::{Bot, BotKind, Forfeit, Param, Turn};

use super::visits::MarketPolicy;
use super::{Appraisal, Prices, Weights};
use crate::Settlers;

#[derive(Clone)]
struct Economy {
    prices: Arc<Prices>,
    market: MarketPolicy,
}

impl Bot<Settlers> for Economy {
    fn choose(&mut self, view: &View<'_, Settlers>, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        let moves = view.moves();
        let prices = Appraisal::new(view.game(), &self.prices, view.visible());
        let mut ratings = vec![0.0; moves.len()];
        prices.rate(view.visible(), &moves, &mut ratings);
        self.market.amend(prices, view.visible(), &moves, &mut ratings);
        // The stream is used only for ties, so that declining a visit changes no later move.
        let best = ratings.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        let mut tied = moves.iter().zip(&ratings).filter(|&(_, &rating)| rating == best);
        Ok(match (tied.next(), tied.next()) {
            (Some((&only, _)), None) => only,
            _ => best_move(&moves, &ratings, turn.rng),
        })
    }
}

pub(crate) fn kind() -> BotKind<Settlers> {
    let usual = Weights::default();
    let params = vec![
        Param::new(
            "market",
            "pays",
            "when to visit the Marketplace: never, always, last-round or pays",
        ),
        Param::new("growth", usual.growth, "points that a resource gains for each round to come")
            .tunable(0.0, 1.0),
        Param::new("card", usual.card, "the worth of a card, in resources").tunable(0.0, 4.0),
        Param::new("worker", usual.worker, "the worth of a worker, in resources").tunable(0.1, 1.5),
        Param::new("spite", usual.spite, "the worth of a point that a rival loses, with one rival")
            .tunable(0.0, 2.0),
    ];
    BotKind::new(
        "economy",
        "Plans each round's spending, and builds income early and points late.",
        params,
        |params, game: &Settlers| {
            let weight = |name| Ok(params.get(name)?.number(0.0..=10.0)? as f32);
            let weights = Weights {
                growth: weight("growth")?,
                card: weight("card")?,
                worker: weight("worker")?,
                spite: weight("spite")?,
            };
            let market = MarketPolicy::ALL[params.get("market")?.choice(&MarketPolicy::NAMES)?];
            Ok(Economy { prices: Prices::new(&game.numbers, &game.cards, weights).into(), market })
        },
    )
}

#[cfg(test)]
mod tests {
    use innsight_core::game::{Dice, Game, Measure, Rng, Tabletop, win_shares};
    use innsight_core::input::Entry;
    use innsight_engine::bots::BotSpec;
    use serde_json::{Value as Json, json};

    use super::*;

    type Kind = (BotKind<Settlers>, Json);

    struct Played {
        moves: Vec<String>,
        win: f32,
        score: i32,
        measures: Vec<Measure>,
    }

    impl Played {
        fn count(&self, name: &str) -> i32 {
            match self.measures[Settlers::MEASURES.iter().position(|&m| m == name).unwrap()] {
                Measure::Count(count) => count,
                _ => panic!("{name} is not a count"),
            }
        }
    }

    fn game(changes: &[(&str, &str)]) -> Settlers {
        let mut rules = Settlers::ruleset().unwrap();
        changes.iter().for_each(|(key, value)| rules.set(key, value).unwrap());
        Settlers::build(&rules, "standard", 2).unwrap()
    }

    /// `games` games between two bots, each deal from both seats, as the first bot fares.
    fn duel(game: &Settlers, kinds: [&Kind; 2], games: u64) -> Vec<Played> {
        let factories = kinds.map(|(kind, params)| {
            let file = json!({"kind": kind.info.name, "params": params});
            let bot = BotSpec::read(&Entry::from_json(&file, "test", ""), &[&kind.info.name]);
            kind.factory(&bot.unwrap(), game, &Settlers::ruleset().unwrap().into()).unwrap()
        });
        let play = |id: u64| {
            let (hero, mut dice, mut rng) = (id as usize % 2, Dice::new(id / 2), Rng::new(id));
            let mut bots = [factories[hero](), factories[1 - hero]()];
            let (mut state, mut events, mut moves) =
                (game.start(hero, &mut dice), Vec::new(), Vec::new());
            while let Some(seat) = game.to_move(&state) {
                let view = View::new(game, &state, seat);
                let mv = match view.moves()[..] {
                    [only] => only,
                    _ => bots[seat].choose(&view, &mut Turn::new(&mut rng)).unwrap(),
                };
                moves.push(game.notation(mv));
                game.play(&mut state, mv, &mut dice, &mut |event| events.push(event));
            }
            let (win, score) = (win_shares(game, &state)[hero], game.score(&state, hero));
            Played { moves, win, score, measures: game.measure(&state, &events, hero) }
        };
        (0..games).map(play).collect()
    }

    fn mean(games: &[Played], of: impl Fn(&Played) -> f32) -> f32 {
        games.iter().map(of).sum::<f32>() / games.len() as f32
    }

    fn transcript(game: &Settlers, params: Json) -> Vec<Vec<String>> {
        let bot = (kind(), params);
        duel(game, [&bot, &bot], 8).into_iter().map(|played| played.moves).collect()
    }

    #[test]
    fn economy_beats_greedy_which_beats_random() {
        let game = game(&[]);
        let [economy, greedy, random] =
            [kind(), innsight_engine::bots::greedy::kind(), innsight_engine::bots::random::kind()]
                .map(|k| (k, json!({})));
        assert!(mean(&duel(&game, [&greedy, &random], 40), |played| played.win) >= 0.9);
        let games = duel(&game, [&economy, &greedy], 100);
        assert!(mean(&games, |played| played.win) >= 0.6);
        // The rulebook's solo ranks run from 30 points to 80 and more.
        assert!((30.0..100.0).contains(&mean(&games, |played| played.score as f32)));
    }

    #[test]
    fn every_weight_changes_play() {
        let game = game(&[]);
        let usual = transcript(&game, json!({}));
        for param in kind().info.params.iter().filter(|param| param.name != "market") {
            let (low, high) = param.tunable.unwrap();
            for value in [low, high] {
                assert!(transcript(&game, json!({ param.name: value })) != usual, "{}", param.name);
            }
        }
    }

    #[test]
    fn never_plays_the_base_game() {
        let base = transcript(&game(&[("market.stands", "none")]), json!({}));
        assert!(transcript(&game(&[]), json!({ "market": "never" })) == base);
    }

    #[test]
    fn market_policies_keep_to_their_names() {
        let game = game(&[("market.stands", "all")]);
        let [always, last, pays] = ["always", "last-round", "pays"].map(|market| {
            duel(&game, [&(kind(), json!({ "market": market })), &(kind(), json!({}))], 20)
        });
        let visits = |games: &[Played]| mean(games, |played| played.count("market_visits") as f32);
        assert_eq!(visits(&always), 5.0);
        assert!(
            last.iter()
                .all(|played| played.count("market_visits") == played.count("visits_round_5"))
        );
        assert!(0.0 < visits(&last) && visits(&last) < visits(&pays) && visits(&pays) < 5.0);
    }
}
