import json
import os
import random
import signal
import threading
import time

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
    [(lambda _: 1 / 0, "crashed: ZeroDivisionError"), (lambda _: "fly", "illegal move")],
)
def test_a_faulty_function_forfeits(tmp_path, bot, reason):
    results = innsight.tournament([bot, "random"], games=4, out=tmp_path)
    rows = results.games().query("bot == '<lambda>'")
    assert rows.forfeit.str.startswith(reason).all()
    assert rows.win.sum() == 0
    assert "forfeited 4 games" in str(results)


def test_shards_merge(tmp_path):
    options = {"games": 30, "set": {"bag.rogue": 6}}
    whole = innsight.run("loyal-stacking", out=tmp_path / "whole", **options)
    parts = [
        innsight.run("loyal-stacking", shard=(i, 2), out=tmp_path / str(i), **options).folder
        for i in (1, 2)
    ]
    assert innsight.merge(parts, tmp_path / "merged").games().equals(whole.games())
    with pytest.raises(ValueError, match="missing: 2/2"):
        innsight.merge(parts[:1], tmp_path / "short")


def test_other_threads_run_meanwhile_and_an_interrupt_keeps_the_games(tmp_path):
    def interrupt():
        # This thread can only get here if the run has released the interpreter's lock.
        while not (tmp_path / "games.csv").exists() or len(rows()) < 50:
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGINT)

    def rows():
        return (tmp_path / "games.csv").read_bytes().splitlines()

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt, match="To resume"):
        innsight.tournament(["beds", "greedy"], games=1_000_000, seed=1, out=tmp_path)
    manifest = json.loads((tmp_path / "run.json").read_text())
    assert manifest["status"] == "partial"
    assert len(rows()) == 1 + 2 * manifest["games_played"]


def test_bad_options_are_named(tmp_path):
    with pytest.raises(TypeError, match="gmes"):
        innsight.run(gmes=5)
    for games in (0, -1, 1.5, float("nan")):
        with pytest.raises(ValueError, match="games"):
            innsight.run(games=games, out=tmp_path)
    assert not list(tmp_path.iterdir())
