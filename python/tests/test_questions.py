"""`ask`, `count` and `audit`."""

import pytest

import innsight


def test_a_rule_is_priced():
    found = innsight.ask("never bed *", table="solo", games=128, seed=1, no_fit=True)
    [answer] = found.table().itertuples()
    assert answer.rule == "never bed *"
    assert answer.low <= answer.value <= answer.high < 0
    assert "costs" in str(found)


def test_a_rule_that_names_no_move_is_refused():
    with pytest.raises(ValueError, match="smuggle"):
        innsight.ask(["never smugle"])


def test_counts_agree_with_the_rule_that_a_bot_keeps(tmp_path):
    bots = ["beds", "beds:never=pour *,name=dry"]
    run = innsight.tournament(bots, table="solo", games=20, seed=1, out=tmp_path)
    counts = innsight.count(run, "pour *").table().set_index("bot")
    assert counts.per_game["dry"] == 0 < counts.per_game["beds"]


def test_an_audit_saves_a_game_for_each_finding(tmp_path):
    found = innsight.audit(
        game="pig", bot="greedy", set={"target": 10}, games=4000, seed=1, out=tmp_path / "audit"
    )
    assert (found.folder / "report.html").exists()
    assert found.rows
    for finding in found.rows:
        assert innsight.Game.load(finding["replay"]).name == "pig"
