import copy
import pickle
import random
import shutil
from pathlib import Path

import numpy as np
import pytest

from innsight import Game, report

GAMES = ["innkeeper", "settlers", "connect-four", "pig"]


def play_out(game, seed):
    rng, moves = random.Random(seed), []
    while game.to_move is not None:
        moves.append(rng.choice(game.legal_moves()))
        game.play(moves[-1])
    return moves, game.scores()


@pytest.mark.parametrize("name", GAMES)
def test_a_clone_meets_the_same_luck_and_leaves_the_original_alone(name):
    game = Game(name, seed=1)
    opening = game.observe(0)
    first = play_out(game.clone(), 2)
    assert play_out(copy.deepcopy(game), 2) == first
    assert game.observe(0) == opening
    assert play_out(game, 2) == first
    assert sum(game.wins()) == 1
    assert game.legal_moves() == []


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("bot", ["random", "greedy", "mcts:iterations=20"])
def test_any_bot_can_be_asked(name, bot):
    game = Game(name, seed=3)
    assert game.ask(bot, seed=4) == game.ask(bot, seed=4)
    assert game.ask(bot) in game.legal_moves()


def test_moves_have_names_numbers_and_words():
    game = Game(table="solo", set={"bed.hours.cheap": 2, "loyal.same_night": True}, seed=1)
    number = game.legal_actions()[game.legal_moves().index("bed green right")]
    assert game.explain(number) == "Make a green bed in the right bedroom, 2 h"
    game.play(number)
    assert game.observe(0)["inn"]["beds"] == ["none", "none", "green"]
    assert len(game.features(0)) == len(game.feature_names())


def test_an_imagined_game_changes_only_what_the_seat_cannot_see():
    game = Game("settlers", seed=1)
    other = game.imagined(0, seed=2)
    assert other.observe(0) == game.observe(0)
    assert other.observe(1)["hand"] != game.observe(1)["hand"]


def test_a_position_comes_back():
    game = Game(seed=5)
    for _ in range(30):
        game.play(game.ask("beds", seed=0))
    again = Game.from_position(game.position(game.to_move))
    assert again.legal_moves() == game.legal_moves()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Game("inkeeper"), "did you mean `innkeeper`"),
        (lambda: Game(set={"bed.price.gren": 1}), "did you mean `bed.price.green`"),
        (lambda: Game().play("sell"), "not a legal move"),
        (lambda: Game().play(9999), "not legal"),
        (lambda: Game().play(-1), "not legal"),
        (lambda: Game().undealt().play(0), "give its result first"),
        (lambda: Game().resolve(0), "nothing is being drawn"),
        (lambda: Game().advise(metric="wins"), "did you mean `win`"),
        (lambda: Game().evaluate("random"), "does not judge"),
        (lambda: Game("pig").outcomes("roll", limit=5), "more than 5 ways"),
        (lambda: Game().observe(2), "from 0 to 1"),
        (lambda: Game().ask("mcts:iteration=5"), "did you mean `iterations`"),
    ],
)
def test_bad_input_is_a_value_error(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("name", GAMES)
def test_a_pickle_has_the_same_cards_and_luck(name):
    game = Game(name, set={"bag.rogue": 6} if name == "innkeeper" else {}, seed=1)
    for seed in range(8):
        game.play(game.ask("random", seed))
    for one in (
        game,
        game.imagined(1, 2),
        game.dealt(3),
        Game.from_position(game.position(game.to_move)),
    ):
        again = pickle.loads(pickle.dumps(one))
        assert again.rules() == one.rules()
        assert play_out(again, 4) == play_out(one.clone(), 4)


def test_a_roll_has_six_outcomes():
    game = Game("pig", seed=1)
    outcomes = game.outcomes("roll")
    assert [outcome.probability for outcome in outcomes] == pytest.approx([1 / 6] * 6)
    assert sorted(outcome.game.observe(0)["turn"] for outcome in outcomes) == [0, 2, 3, 4, 5, 6]
    assert game.observe(0)["turn"] == 0
    assert play_out(outcomes[0].game, 1)[0]


def test_outcomes_have_the_odds_that_play_has():
    game = Game(table="solo", seed=1)
    while len(outcomes := game.outcomes(move := game.legal_moves()[0])) == 1:
        game.play(move)
    assert sum(outcome.probability for outcome in outcomes) == pytest.approx(1)
    samples = []
    for seed in range(2000):
        sample = game.imagined(0, seed)
        sample.play(move)
        samples.append(sample.features(0))
    weights = [outcome.probability for outcome in outcomes]
    features = np.array([outcome.game.features(0) for outcome in outcomes])
    mean = np.average(features, axis=0, weights=weights)
    error = np.sqrt(np.average((features - mean) ** 2, axis=0, weights=weights) / len(samples))
    assert error.max() > 0.001
    assert (abs(np.mean(samples, axis=0) - mean) <= 4.5 * error + 1e-9).all()


@pytest.mark.parametrize("name", ["innkeeper", "settlers"])
def test_features_are_arrays_within_true_bounds(name):
    game = Game(name, seed=2)
    low, high = game.feature_bounds()
    assert low.min() > -(2**31) and high.max() < 2**31 - 1
    rng = random.Random(1)
    while game.to_move is not None:
        features = game.feature_array(game.to_move)
        assert features.tolist() == game.features(game.to_move)
        assert ((low <= features) & (features <= high)).all()
        assert game.action_mask().nonzero()[0].tolist() == sorted(game.legal_actions())
        game.play(rng.choice(game.legal_actions()))


def test_a_bot_shows_its_visits_and_values():
    game = Game(table="solo", seed=1)
    searched = game.decide("mcts:iterations=30", seed=1)
    assert searched.move == game.ask("mcts:iterations=30", seed=1)
    assert sum(searched.visits.values()) == 30
    judged = game.decide("expert", seed=1)
    assert set(judged.values) == set(game.legal_moves())
    assert judged.values[judged.move] == max(judged.values.values())


def test_the_expert_favours_the_seat_that_plays_better():
    game = Game(seed=1)
    while game.observe(0)["round"] < 3:
        game.play(game.ask("beds" if game.to_move == 1 else "random", seed=1))
    scores, wins = game.evaluate("expert")
    assert scores[1] > scores[0]
    assert wins[1] > 0.7 and sum(wins) == pytest.approx(1, abs=0.01)


def test_advice_finds_the_win():
    game = Game("connect-four")
    for column in (1, 2, 1, 2, 1, 2):
        game.play(f"column {column}")
    best = game.advise(iterations=100, bot="greedy", seed=1, threads=1)["moves"][0]
    assert (best["notation"], best["win"]) == ("column 1", 1)


def test_a_bot_file_is_read_anew_for_each_question(tmp_path):
    game = Game(table="solo", seed=1)
    for iterations in (10, 20):
        (tmp_path / "bot.toml").write_text(f'kind = "mcts"\niterations = {iterations}')
        assert sum(game.decide(str(tmp_path / "bot.toml")).visits.values()) == iterations


FIXTURES = Path(__file__).parents[2] / "tests" / "fixtures" / "b16199c"


@pytest.mark.parametrize(
    "name", ["followed-innkeeper.json", "followed-settlers.json", "settlers-game.toml"]
)
def test_a_saved_or_followed_game_loads_pickles_and_plays_on(name):
    game = Game.load(FIXTURES / name)
    assert len(game.recall(0)) > 5
    assert pickle.loads(pickle.dumps(game)).position(0) == game.position(0)
    while node := game.chance_node():
        game.resolve(node.results[0][0])
    game = game.with_chance_nodes(False)
    while game.to_move is not None:
        game.play(game.ask("greedy", seed=1))
    assert sum(game.wins()) == pytest.approx(1)


def test_training_data_leaves_out_games_that_cannot_be_played_again(tmp_path):
    folder = shutil.copytree(FIXTURES / "no-moves", tmp_path / "run")
    results = report(folder)
    assert sum(len(data.actions) for data in results.training_data()) > 0
    manifest = folder / "run.json"
    manifest.write_text(manifest.read_text().replace('"kind": "greedy"', '"kind": "random"'))
    with pytest.warns(UserWarning, match="left out"):
        list(results.training_data())
