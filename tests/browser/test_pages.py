"""The pages in a real browser. It needs `cargo build`, Playwright, and chromium on PATH."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

TARGET = Path(os.environ.get("CARGO_TARGET_DIR", Path(__file__).parents[2] / "target"))
NAME = "</script><img src=x>"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("run")
    bots = ["--bot", f"random:name={NAME}", "--bot", "greedy", "--bot", "beds"]
    for arguments in (
        ["tournament", *bots, "--games", "30", "--seed", "1", "--out", out],
        ["replay", out, "--game-id", "0", "--review", "--iterations", "200", "--html"],
    ):
        subprocess.run([TARGET / "debug" / "innsight", *arguments], check=True)
    return out


@pytest.fixture(params=[1280, 380])
def page(request):
    """A page that fails the test if it errs, fetches anything, or is wider than the screen."""
    chromium, trouble = shutil.which("chromium"), []
    assert chromium, "install chromium"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(viewport={"width": request.param, "height": 800})
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda sent: sent.is_navigation_request() or trouble.append(sent.url))
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") <= request.param
        assert not trouble
        browser.close()


def test_the_report_opens_with_the_answer_and_shows_names_as_text(folder, page):
    page.goto((folder / "report.html").as_uri())
    assert "beds wins" in page.inner_text(".answer")
    assert page.locator("svg").count() >= 4
    assert NAME in page.inner_text("table")
    assert page.locator("img, script").count() == 0


def test_the_replay_steps_by_buttons_and_keys(folder, page):
    page.goto((folder / "game-0.html").as_uri())
    opening = page.inner_text("#table")
    page.click("#next")
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#counter").startswith("move 2 of")
    assert page.inner_text("#table") != opening
    page.keyboard.press("ArrowLeft")
    page.click("#back")
    assert page.inner_text("#table") == opening
    page.click("#mistakes li")
    assert "Better:" in page.inner_text("#move")
    assert page.locator("#chart polyline").count() == 3
    assert NAME in page.inner_text("#legend")
    assert page.locator("img").count() == 0
