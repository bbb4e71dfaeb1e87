import copy
import random

import pytest

from innsight import Game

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
        (lambda: Game().observe(2), "from 0 to 1"),
        (lambda: Game().ask("mcts:iteration=5"), "did you mean `iterations`"),
    ],
)
def test_bad_input_is_a_value_error(call, message):
    with pytest.raises(ValueError, match=message):
        call()
