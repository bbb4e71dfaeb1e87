import pickle

import numpy as np
import pytest

from innsight import Batch, BatchStep


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("innkeeper", {"table": "solo", "set": {"bed.price.red": 9}}),
        ("innkeeper", {"table": "traders", "seats": 3}),
        ("settlers", {}),
        ("connect-four", {}),
    ],
)
def test_each_row_is_a_game_played_alone(name, options):
    batch = Batch(name, 3, **options)
    step = batch.reset(seed=1)
    games = [batch.game(index) for index in range(batch.size)]
    ended = 0
    while ended < 4:
        for index, game in enumerate(games):
            assert step.seats[index] == game.to_move
            assert np.array_equal(step.features[index], game.feature_array(game.to_move))
            assert np.array_equal(step.masks[index], game.action_mask())
        actions = batch.random_actions()
        step = batch.step(actions)
        for index, game in enumerate(games):
            game.play(actions[index])
            assert step.terminated[index] == (game.to_move is None)
            if game.to_move is not None:
                assert not step.rewards[index].any()
                assert not step.final_features[index].any()
                continue
            last_views = [game.features(seat) for seat in range(game.seats)]
            assert step.final_features[index].tolist() == last_views
            assert step.scores[index].tolist() == game.scores()
            assert step.rewards[index] == pytest.approx(
                game.wins() if game.seats > 1 else game.scores()
            )
            games[index] = batch.game(index)
            ended += 1


def test_a_seed_repeats_a_batch_and_a_pickle_carries_it_on():
    def steps(batch):
        return np.stack([batch.step(batch.random_actions()).features for _ in range(20)])

    batch = Batch(size=4, seed=1)
    first = steps(batch)
    assert len(np.unique(first[0], axis=0)) == 4
    assert np.array_equal(steps(Batch(size=4, seed=1)), first)
    assert np.array_equal(steps(pickle.loads(pickle.dumps(batch))), steps(batch))


def test_a_bad_action_changes_no_game():
    batch = Batch(size=2)
    step = batch.reset(seed=1)
    good = step.masks[0].argmax()
    for actions, message in [
        ([good, step.masks[1].argmin()], "not legal in game 1"),
        ([good, -1], "not legal in game 1"),
        ([good], "2 whole numbers"),
        ([0.5, 1], "2 whole numbers"),
    ]:
        with pytest.raises(ValueError, match=message):
            batch.step(actions)
    assert np.array_equal(batch.game(0).feature_array(step.seats[0]), step.features[0])
    with pytest.raises(ValueError, match="size"):
        Batch(size=10**9)


def test_a_game_that_never_ends_is_truncated():
    batch = Batch("pig", 1)
    game = batch.game()
    hold = game.legal_actions()[game.legal_moves().index("hold")]
    steps = [batch.step([hold]) for _ in range(10_001)]
    assert [number for number, step in enumerate(steps, 1) if step.truncated[0]] == [10_000]
    assert not any(step.terminated[0] or step.rewards.any() for step in steps)
    last = steps[9_999]
    assert last.final_features[0].tolist() == [game.features(0), game.features(1)]


def test_numpys_values_are_taken():
    expected = Batch(size=2, seed=1, set={"town.hours": [2, 2, 2, 1]}).reset().features
    for hours in [np.array([2, 2, 2, 1]), list(np.array([2, 2, 2, 1])), (2, 2, 2, 1)]:
        batch = Batch(size=np.int64(2), seed=np.int64(1), set={"town.hours": hours})
        assert np.array_equal(batch.reset().features, expected)
        assert batch.game().rules()["town.hours"] == [2, 2, 2, 1]


def test_a_step_that_was_pickled_without_its_endings_opens():
    step = Batch("pig", 2).reset()
    assert BatchStep(*step[:7]).final_features.shape == (2, 2, step.features.shape[1])
