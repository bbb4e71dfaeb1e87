"""The tutor, the review, and the lessons."""

import subprocess
import tomllib

from playwright.sync_api import expect
from steps import INNKEEPER, LAST_NIGHT, choose, part, press, press_twice, tap


def test_the_tutor_stops_a_mistake_and_lets_a_good_move_through(quiet, serve, tmp_path):
    page = quiet
    file = tmp_path / "night.toml"
    file.write_text(LAST_NIGHT)
    page.goto(serve("night.toml"))
    press(page.get_by_role("switch", name="Tutor"))
    press_twice(part(page, "Guest rogue"))
    expect(page.locator("dialog")).to_contain_text("Blunder It costs exactly 100.0 wins in 100")
    assert "Bard" not in page.inner_text("dialog")
    tap(page, "Show the better move")
    expect(page.locator("dialog")).to_contain_text("Better: Take a green Bard")
    tap(page, "Take it back")
    assert tomllib.loads(file.read_text())["moves"] == []
    press(part(page, "Guest green"))
    expect(page.locator(".prompt h2")).to_have_text("You win")


def test_a_review_grades_the_mistake_shows_the_better_line_and_drills_it(quiet, serve, tmp_path):
    page = quiet
    (tmp_path / "night.toml").write_text(LAST_NIGHT)
    page.goto(serve("night.toml"))
    press(part(page, "Guest rogue"))
    press(page.get_by_role("link", name="Review the game"))
    tap(page, "Worst mistake")
    expect(page.locator(".prompt")).to_contain_text("Blunder It cost exactly 100.0 wins in 100")
    expect(page.locator(".prompt")).to_contain_text("more gold from beds")
    expect(page.locator(".graph")).to_contain_text("Your chance to win")
    expect(page.locator(".chart circle.blunder")).to_have_count(1)
    expect(page.locator(".steps .lost").first).to_have_text("\N{MINUS SIGN}8.0")
    expect(page.locator(".account")).to_contain_text("\N{MINUS SIGN}100.0%")
    tap(page, "Show the better line")
    expect(part(page, "Gold and figure")).to_contain_text("106 gold")
    expect(part(page, "Gold and figure")).to_contain_class("changed")

    press(page.get_by_role("link", name="innsight"))
    choose(page, INNKEEPER, "What costs me most?")
    expect(page.locator(".lesson")).to_contain_text("1 mistake cost you 8.0 gold a game")
    press(page.get_by_role("link", name="Practise 1 position"))
    expect(page.locator(".prompt")).to_contain_text("Position 1 of 1")
    assert "Bard" not in page.inner_text(".side")
    expect(page.locator("[data-advice]")).to_have_count(0)
    press(part(page, "Guest rogue"))
    expect(page.locator(".prompt")).to_contain_text("Try another move")
    press(part(page, "Guest green"))
    expect(page.locator(".prompt")).to_contain_text("is the best move")


def test_a_results_folder_lists_its_games(page, serve, program, tmp_path):
    bots = ["--bot", "random", "--bot", "greedy"]
    run = ["tournament", "--game", "settlers", *bots, "--games", "2", "--seed", "1", "--out", "a"]
    subprocess.run([program, *run], cwd=tmp_path, check=True)
    page.goto(serve())
    press(page.get_by_role("link", name="Its games"))
    expect(page.locator(".files li")).to_have_count(2)
    with page.expect_popup() as report:
        page.get_by_role("link", name="Its report").click()
    expect(report.value.locator(".answer")).to_contain_text("greedy")
    press(page.get_by_role("link", name="Review game 1"))
    tap(page, "Last move")
    expect(page.locator(".top h1")).to_contain_text("game 1")
    expect(
        page.get_by_role("link", name="Game \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}")
    ).to_have_count(0)
    expect(page.locator(".empire")).to_have_count(2)
    expect(page.locator(".scores")).to_contain_text("greedy")
