import dataclasses
import json
import pickle
import random
import time

import numpy as np
import pandas as pd
import pytest

import innsight


def test_tables_go_straight_into_pandas(tmp_path):
    bots = ["beds:name==1+1", "random:name=NA"]
    results = innsight.tournament(bots, games="0.1k", seed=1, out=tmp_path)
    games, summary = results.games(), results.summary().set_index("bot")
    assert list(summary.index) == ["=1+1", "NA"]
    assert len(games) == 200
    assert games.groupby("bot").score.mean().to_dict() == pytest.approx(
        summary.mean_score.to_dict()
    )
    assert set(results.comparisons().verdict) == {"a"}
    assert "beats NA" in str(results)
    assert list(results.costs().games_clocked) == [100, 100]


def test_a_function_is_rated_with_the_processor_time_that_it_takes(tmp_path):
    def slow(turn):
        started = time.thread_time()
        while time.thread_time() - started < 0.001:
            pass
        return turn.moves[0]

    bots = [slow, "uct:iterations=50,name=uct"]
    results = innsight.bench(bots, game="connect-four", games=40, seed=1, out=tmp_path)
    curve = results.table("curve").set_index("bot")
    assert curve.elo_low["uct"] > curve.elo_high["slow"]
    assert curve.seconds_per_move["slow"] >= 0.001
    assert "uct is the strongest" in str(results)


def test_decisions_are_read_as_they_are(tmp_path):
    results = innsight.tournament(
        ["mcts:iterations=20", "beds"], games=2, seed=1, out=tmp_path, record_decisions=True
    )
    plain = pd.read_csv(tmp_path / "decisions.csv")
    features = plain.filter(regex="^f_")
    assert list(features) == [f"f_{name}" for name in innsight.Game().feature_names()]
    assert all(pd.api.types.is_integer_dtype(kind) for kind in features.dtypes)
    decisions = results.decisions()
    assert len(decisions) == len(plain) > 100
    for row in decisions.itertuples():
        assert row.legal_actions[row.legal_moves.index(row.move)] == row.action
        if row.bot != "beds":
            assert sum(row.visit_shares) == pytest.approx(1, abs=1e-4)


def test_a_function_is_a_bot_whose_games_repeat(tmp_path):
    def hold_at_20(turn):
        return "hold" if turn.view["turn"] >= 20 else "roll"

    def coin(turn):
        return random.Random(turn.seed).choice(turn.moves)

    first, second = (
        innsight.tournament(
            [hold_at_20, coin], game="pig", games=60, seed=1, threads=n, out=tmp_path / str(n)
        )
        for n in (1, 3)
    )
    assert first.summary().set_index("bot").win_low["hold_at_20"] > 0.5
    assert first.games().equals(second.games())
    assert innsight.report(first.folder).answer == first.answer


def test_a_function_sees_no_rival_hand(tmp_path):
    hands = []

    def spy(turn):
        hands.append(turn.view["rivals"][0]["hand"])
        return turn.moves[0]

    innsight.tournament([spy, "random"], game="settlers", games=2, out=tmp_path)
    assert hands
    assert all(set(hand) <= {"common", "faction"} for hand in hands)


@pytest.mark.parametrize(
    ("bot", "reason"),
    [
        (lambda _: 1 / 0, "crashed: ZeroDivisionError"),
        (lambda _: "fly", "illegal move"),
        (lambda _: None, "bad reply"),
    ],
)
def test_a_faulty_function_forfeits(tmp_path, bot, reason):
    results = innsight.tournament([bot, "random"], games=4, out=tmp_path)
    rows = results.games().query("bot == '<lambda>'")
    assert rows.forfeit.str.startswith(reason).all()
    assert rows.win.sum() == 0
    assert "forfeited 4 games" in str(results)


def test_shards_merge(tmp_path):
    options = {"games": 30, "set": {"bag.rogue": 6}, "no_fit": True}
    whole = innsight.run("loyal-stacking", out=tmp_path / "whole", **options)
    parts = [
        innsight.run("loyal-stacking", shard=(i, 2), out=tmp_path / str(i), **options).folder
        for i in (1, 2)
    ]
    assert innsight.merge(parts, tmp_path / "merged").games().equals(whole.games())
    with pytest.raises(ValueError, match="missing: 2/2"):
        innsight.merge(parts[:1], tmp_path / "short")


def test_bad_options_are_named(tmp_path):
    with pytest.raises(TypeError, match="gmes"):
        innsight.run(gmes=5)
    for games in (0, -1, 1.5, float("nan")):
        with pytest.raises(ValueError, match="games"):
            innsight.run(games=games, out=tmp_path)
    assert not list(tmp_path.iterdir())


def test_an_imagined_game_has_the_runs_rules_and_none_of_its_secrets(tmp_path):
    guesses = []

    def rival_of(game, seat):
        return game.observe(1 - seat)["hand"]

    def spy(turn):
        first, second = turn.imagine(), turn.imagine()
        assert first.observe(turn.seat) == turn.view
        assert first.legal_moves() == turn.moves
        assert first.rules() == turn.rules
        if turn.seat == 0 and not guesses:
            guesses.extend(rival_of(game, 0) for game in (first, second))
        return turn.actions[0]

    hands = []

    def holder(turn):
        hands.append(turn.view["hand"])
        return turn.moves[0]

    options = {"game": "settlers", "games": 2, "seed": 1, "threads": 1, "out": tmp_path}
    assert innsight.tournament([spy, holder], **options).games().forfeit.isna().all()
    assert guesses[0] != guesses[1]
    assert not any(guess in hands for guess in guesses)


def test_an_imagined_game_does_not_know_the_next_roll(tmp_path):
    foreseen, rolled = [], []

    def seer(turn):
        if len(rolled) < len(foreseen):
            rolled.append(turn.view["turn"])
        if turn.view["turn"] > 0:
            return "hold"
        game = turn.imagine()
        game.play("roll")
        foreseen.append(game.observe(turn.seat)["turn"])
        return "roll"

    innsight.tournament([seer, "random"], game="pig", games=12, seed=1, threads=1, out=tmp_path)
    hits = sum(guess == face for guess, face in zip(foreseen, rolled, strict=False))
    assert len(rolled) > 150
    assert hits < len(rolled) / 3


@pytest.mark.parametrize("game", ["innkeeper", "settlers", "connect-four", "pig"])
def test_a_turn_and_its_games_pickle_at_every_decision(tmp_path, game):
    def sender(turn):
        json.dumps(dataclasses.asdict(turn))
        here, there = turn.imagine(7), pickle.loads(pickle.dumps(turn)).imagine(7)
        for seat in range(here.seats):
            assert there.observe(seat) == here.observe(seat)
        return random.Random(turn.seed).choice(turn.moves)

    results = innsight.tournament([sender, "random"], game=game, games=2, seed=1, out=tmp_path)
    assert list(results.games().forfeit.dropna()) == []


def test_a_function_plays_a_field_in_a_sweep(tmp_path):
    prices = set()

    def first(turn):
        prices.add(turn.rules["bed.price.red"])
        return turn.moves[0]

    def last(turn):
        return turn.moves[-1]

    sweep = {"bed.price.red": range(4, 6)}
    plan = {"bots": [first, "random"], "field": last, "sweep": sweep, "games": 2, "seed": 1}
    planned = innsight.run(plan, out=tmp_path / "dict").games()
    assert prices == {4, 5}
    assert planned.arm.nunique() == 2
    assert set(planned.bot) == {"first", "random", "last"}
    assert planned.forfeit.isna().all()
    typed = innsight.tournament(
        [first, "random"], field=last, sweep=sweep, games=2, seed=1, out=tmp_path / "keywords"
    )
    assert list(typed.games().score) == list(planned.score)
    with pytest.raises(ValueError, match="did you mean `field`"):
        innsight.run({"bots": [first], "feild": last})


@pytest.mark.parametrize("game", ["innkeeper", "settlers"])
def test_training_data_is_what_a_recording_holds(tmp_path, game):
    bots = ["greedy", "random"]
    options = {"game": game, "games": 4, "seed": 1}
    recorded = innsight.tournament(bots, out=tmp_path / "a", record_decisions=True, **options)
    plain = innsight.tournament(bots, out=tmp_path / "b", **options)
    batches = list(plain.training_data(batch_size=100))
    assert {len(batch.actions) for batch in batches[:-1]} == {100}
    data = innsight.TrainingData(*map(np.concatenate, zip(*batches, strict=True)))

    rows = recorded.decisions()
    assert np.array_equal(data.features, rows.filter(regex="^f_"))
    assert [mask.nonzero()[0].tolist() for mask in data.masks] == list(
        rows.legal_actions.map(sorted)
    )
    assert list(data.actions) == list(rows.action)
    endings = (
        plain.games()
        .set_index(["game_id", "seat"])
        .loc[list(zip(rows.game_id, rows.seat, strict=True))]
    )
    assert list(data.scores) == list(endings.score)
    assert list(data.wins) == list(endings.win)
    assert list(data.bots) == list(endings.bot)

    [own] = plain.training_data(batch_size=10**6, bot="greedy")
    assert np.array_equal(own.actions, data.actions[data.bots == "greedy"])
    with pytest.raises(ValueError, match="no bot 'gredy'"):
        plain.training_data(bot="gredy")


def test_training_data_has_a_functions_games_but_not_its_forfeits(tmp_path):
    def shy(turn):
        return turn.moves[0] if turn.seat == 0 else "pass"

    results = innsight.tournament(
        [shy, "random"], game="connect-four", games=4, seed=1, out=tmp_path
    )
    games = results.games()
    whole = set(games.game_id) - set(games.dropna(subset="forfeit").game_id)
    [data] = results.training_data()
    assert set(data.game_ids) == whole
    assert len(whole) == 2
