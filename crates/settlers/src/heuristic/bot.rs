//! The `economy` bot: the playouts' ratings under its own weights, with visits worked out exactly.

use std::sync::Arc;

use innsight_core::game::{Move, View, best_move};
use innsight_engine::bots::{Bot, BotKind, Forfeit, Turn};

use super::visits::MarketPolicy;
use super::{Appraisal, Prices, Weights};
use crate::Settlers;

innsight_engine::parameters! {
    struct Policies {
        /// when to visit the Marketplace: never, always, last-round or pays
        market: MarketPolicy = MarketPolicy::Pays;
    }
}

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
    let about = "Plans each round's spending, and builds income early and points late.";
    let params = [Policies::DEFAULT.params(), Weights::DEFAULT.params()].concat();
    BotKind::new("economy", about, params, |params, game: &Settlers| {
        let prices = Prices::new(&game.numbers, &game.cards, Weights::read(params)?);
        Ok(Economy { prices: prices.into(), market: Policies::read(params)?.market })
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use innsight_core::game::{Measure, Tabletop};
    use innsight_engine::session::Session;

    use super::*;
    use crate::definition;
    use crate::tests::{Changes, ruleset};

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

    /// `games` games between two bots, each deal from both seats, as the first bot fares.
    fn duel(changes: Changes, specs: [&str; 2], games: u64) -> Vec<Played> {
        let definition = definition();
        let table = definition.table_for(&ruleset(changes), "standard", 2).unwrap();
        let bots = specs.map(|spec| definition.bot_for(spec, &*table).unwrap());
        let stop = AtomicBool::new(false);
        let mut played = Vec::new();
        for id in 0..games {
            let lead = id as usize % 2;
            let mut players = [bots[lead].player(id), bots[1 - lead].player(id + games)];
            let mut session = Session::new(table.dealt(lead, id / 2));
            session.run(|session, seat, _| players[seat].choose(session.state(), &stop)).unwrap();
            played.push(Played {
                moves: session.record().plies().map(|ply| table.notation(ply.mv)).collect(),
                win: session.result(None).wins[lead] as f32,
                score: session.state().score(lead),
                measures: session.state().measures(lead),
            });
        }
        played
    }

    fn mean(games: &[Played], of: impl Fn(&Played) -> f32) -> f32 {
        games.iter().map(of).sum::<f32>() / games.len() as f32
    }

    fn transcript(changes: Changes, spec: &str) -> Vec<Vec<String>> {
        duel(changes, [spec, spec], 8).into_iter().map(|played| played.moves).collect()
    }

    #[test]
    fn economy_beats_greedy_which_beats_random() {
        assert!(mean(&duel(&[], ["greedy", "random"], 40), |played| played.win) >= 0.9);
        let games = duel(&[], ["economy", "greedy"], 100);
        assert!(mean(&games, |played| played.win) >= 0.6);
        // The rulebook's solo ranks run from 30 points to 80 and more.
        assert!((30.0..100.0).contains(&mean(&games, |played| played.score as f32)));
    }

    #[test]
    fn every_weight_changes_play() {
        let usual = transcript(&[], "economy");
        for param in Weights::DEFAULT.params() {
            let (low, high) = param.tunable.unwrap();
            for value in [low, high] {
                let spec = format!("economy:{}={value}", param.name);
                assert!(transcript(&[], &spec) != usual, "{spec}");
            }
        }
    }

    #[test]
    fn never_plays_the_base_game() {
        let base = transcript(&[("market.stands", "none")], "economy");
        assert!(transcript(&[], "economy:market=never") == base);
    }

    #[test]
    fn market_policies_keep_to_their_names() {
        let [always, last, pays] = ["always", "last-round", "pays"].map(|market| {
            duel(&[("market.stands", "all")], [&format!("economy:market={market}"), "economy"], 20)
        });
        let visits = |games: &[Played]| mean(games, |played| played.count("market_visits") as f32);
        assert_eq!(visits(&always), 5.0);
        for played in &last {
            assert_eq!(played.count("market_visits"), played.count("visits_round_5"));
        }
        assert!(0.0 < visits(&last) && visits(&last) < visits(&pays) && visits(&pays) < 5.0);
    }
}
