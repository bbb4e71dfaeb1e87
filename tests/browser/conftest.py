"""A real browser and a real board. They need `cargo build`, Playwright, and chromium on PATH."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

TARGET = Path(os.environ.get("CARGO_TARGET_DIR", Path(__file__).parents[2] / "target"))
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
WIDTHS = {"desk": 1280, "phone": 380}
PATIENCE_MS = 60_000


@pytest.fixture(scope="session")
def program():
    return TARGET / "debug" / "innsight"


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "install chromium"
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(params=WIDTHS)
def page(request, browser):
    """A page that fails the test if it errs, reaches for a network, or is wider than the screen."""
    width = WIDTHS[request.param]
    viewport = {"width": width, "height": 800}
    context = browser.new_context(viewport=viewport, has_touch=request.param == "phone")
    context.set_default_timeout(PATIENCE_MS)
    page = context.new_page()
    trouble = []

    def watch(sent):
        if not (sent.is_navigation_request() or sent.url.startswith(("data:", "http://127.0.0.1"))):
            trouble.append(sent.url)

    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", watch)
    yield page
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert not trouble
    context.close()


@pytest.fixture
def quiet(page):
    """The page with the advice switched off."""
    page.add_init_script("localStorage.setItem('innsight-advice-off', '')")
    return page


@pytest.fixture
def serve(program, tmp_path):
    """Starts a board in an empty folder, in place of any before it, and gives its address."""
    boards = []

    def stop():
        for board in boards:
            board.kill()
            board.communicate()
        boards.clear()

    def start(*arguments):
        stop()
        command = [program, "serve", "--port", "0", "--no-open", *arguments]
        env = {"INNSIGHT_CACHE": str(tmp_path / "cache"), **os.environ}
        boards.append(
            subprocess.Popen(command, cwd=tmp_path, env=env, stdout=subprocess.PIPE, text=True)
        )
        return boards[0].stdout.readline().split()[-1]

    yield start
    stop()
