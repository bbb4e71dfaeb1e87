import pickle

import pytest
from pettingzoo.test import api_test, seed_test

from innsight.env import env

TABLES = [
    ("innkeeper", {}),
    ("innkeeper", {"table": "solo"}),
    ("innkeeper", {"table": "traders", "seats": 4}),
    ("settlers", {}),
    ("settlers", {"seats": 4}),
    ("connect-four", {}),
    ("pig", {}),
]


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize(("game", "options"), TABLES)
def test_pettingzoo_accepts_it(game, options):
    api_test(env(game, **options), num_cycles=1000)
    seed_test(lambda: env(game, **options), num_cycles=500)


@pytest.mark.parametrize("game", ["innkeeper", "settlers"])
def test_the_winner_is_rewarded(game):
    table, rewards = env(game, render_mode="ansi"), {}
    table.reset(seed=1)
    assert "seat 0" in table.render()
    for agent in table.agent_iter():
        observation, reward, over, _, _ = table.last()
        state = table.unwrapped.game
        if over:
            rewards[agent] = reward
            table.step(None)
            continue
        assert reward == 0
        assert list(observation["action_mask"].nonzero()[0]) == sorted(state.legal_actions())
        move = state.ask("greedy" if agent == "seat_1" else "random", seed=1)
        table.step(state.legal_actions()[state.legal_moves().index(move)])
    assert rewards == {"seat_0": 0, "seat_1": 1}


def test_an_action_outside_the_mask_is_refused():
    table = env()
    table.reset(seed=1)
    with pytest.raises(ValueError, match="not legal"):
        table.step(table.last()[0]["action_mask"].argmin())
    with pytest.raises(ValueError, match="not legal"):
        table.step(-1)


def test_a_game_that_never_ends_is_truncated():
    table = env("pig")
    table.reset(seed=1)
    game = table.unwrapped.game
    hold = game.legal_actions()[game.legal_moves().index("hold")]
    endings = []
    for _ in table.agent_iter(10_010):
        _, reward, terminated, truncated, _ = table.last(observe=False)
        if terminated or truncated:
            endings.append((reward, terminated, truncated))
        table.step(None if truncated else hold)
    assert endings == [(0, False, True)] * 2


def test_a_pickled_environment_goes_on_alike():
    def steps(table, count):
        seen = []
        for _ in range(count):
            observation = table.last()[0]
            seen.append(observation["observation"].tolist())
            table.step(observation["action_mask"].argmax())
        return seen

    table = env("settlers")
    table.reset(seed=1)
    steps(table, 10)
    again = pickle.loads(pickle.dumps(table))
    assert steps(again, 10) == steps(table, 10)
    table.reset()
    again.reset()
    assert steps(again, 3) == steps(table, 3)
