"""The Python in the docs runs, with fewer and shorter games."""

import re
from pathlib import Path

import innsight

DOCS = Path(__file__).parents[2] / "docs"


def run_page(name, folder, monkeypatch, changes):
    code = "\n".join(
        re.findall(r"```python\n(.*?)```", (DOCS / name).read_text("utf-8"), re.DOTALL)
    )
    for old, new in changes.items():
        assert old in code
        code = code.replace(old, new)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("MPLBACKEND", "agg")
    exec(compile(code, name, "exec"), {})


def test_the_tutorial_ends_in_a_rating_beside_the_expert(tmp_path, monkeypatch):
    run_page("tutorial.md", tmp_path, monkeypatch, {"games=600": "games=60, set={'rounds': 1}"})
    ladder = innsight.report(tmp_path / "ladder").summary().set_index("bot")
    assert ladder.forfeits.sum() == 0
    assert ladder.rating["expert"] > ladder.rating["random"]
    assert (
        ladder.rating_low["bed_maker"]
        < ladder.rating["bed_maker"]
        < ladder.rating_high["bed_maker"]
    )
    assert (tmp_path / "ladder.png").read_bytes().startswith(b"\x89PNG")


def test_the_examples_of_the_reference_run(tmp_path, monkeypatch, capsys):
    fewer = {
        "games=200": "games=2",
        '"games": 200': '"games": 2',
        "iterations=200": "iterations=2",
        'time="500ms"': 'time="20ms"',
        "size=4096": "size=4",
        "max_simulations=100": "max_simulations=2",
        "games=20)": "games=2, set={'rounds': 1})",
    }
    run_page("python.md", tmp_path, monkeypatch, fewer)
    assert "green_first" in capsys.readouterr().out
    for folder in tmp_path.glob("runs/*"):
        assert innsight.report(folder).summary().forfeits.sum() == 0
