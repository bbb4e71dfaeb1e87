"""The pages that need no server: the report and the replay."""

import subprocess

import pytest
from playwright.sync_api import expect

NAME = "</script><img src=x>"


@pytest.fixture(scope="module")
def folder(program, tmp_path_factory):
    out = tmp_path_factory.mktemp("run")
    bots = ["--bot", f"random:name={NAME}", "--bot", "greedy", "--bot", "beds"]
    for arguments in (
        ["tournament", *bots, "--games", "30", "--seed", "1", "--out", out],
        ["replay", out, "--game-id", "0", "--review", "--iterations", "60", "--html"],
    ):
        subprocess.run([program, *arguments], check=True)
    return out


def test_the_report_opens_with_the_answer_and_shows_names_as_text(folder, page):
    page.goto((folder / "report.html").as_uri())
    assert "beds wins" in page.inner_text(".answer")
    assert page.locator("svg").count() >= 4
    assert NAME in page.inner_text("table")
    assert page.locator("img, script").count() == 0


def test_the_replay_steps_by_buttons_and_keys_on_the_boards_drawing(folder, page):
    page.goto((folder / "game-0.html").as_uri())
    opening = page.inner_text(".cove")
    page.get_by_label("Next").click()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".counter")).to_contain_text("move 3 of")
    assert page.inner_text(".cove") != opening
    page.keyboard.press("ArrowLeft")
    page.get_by_label("Back").click()
    assert page.inner_text(".cove") == opening
    page.get_by_text("Worst mistake", exact=True).click()
    expect(page.locator(".prompt")).to_contain_text("Better:")
    expect(page.locator(".chart polyline")).to_have_count(3)
    assert NAME in page.inner_text(".legend")
    assert page.locator("img").count() == 0
