"""What people do at the board: play, follow a real game, review, and enter their copy."""

import json
import subprocess
import tomllib

import pytest
from playwright.sync_api import expect

NAME = "<img src=x>"
INNKEEPER = "Merchants Cove: The Innkeeper"
SETTLERS = "Imperial Settlers with the Marketplace"
# The last night. The Bard pays for the bed and wins the game; the rogue loses it.
LAST_NIGHT = f"""
game = "innkeeper"
table = "traders"
seed = 1
seat = 0
moves = []
bots = [{{ kind = "random", name = "{NAME}" }}]
[position]
round = 3
phase = "accommodation"
piers = {{ bazaar = {{ green = 2, rogue = 2 }} }}
inn = {{ gold = 100, beds = ["green", "none", "none"] }}
rivals = [{{ role = "trader", gold = 103 }}]
"""


def tap(page, name, within="body"):
    """Presses a button, with a finger on a phone, and waits for the game to be saved."""
    target = page.locator(within).get_by_role("button", name=name).first
    if page.evaluate("navigator.maxTouchPoints"):
        target.tap()
    else:
        target.click()
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def part(page, name):
    return page.locator(f'.board [data-key="{name}"]')


@pytest.fixture
def quiet(page):
    """The page with the advice switched off."""
    page.add_init_script("localStorage.setItem('innsight-advice-off', '')")
    return page


def start(page, game, how, **fields):
    page.get_by_role("region", name=game).get_by_text(how).click()
    for label, value in fields.items():
        page.get_by_label(label.replace("_", " ")).select_option(value)
    tap(page, "Start")
    expect(page.locator(".prompt h2")).to_be_visible()


def test_a_game_is_played_taken_back_and_found_after_a_restart(quiet, serve, tmp_path):
    page = quiet
    page.goto(serve())
    start(page, INNKEEPER, "Play against bots", Rival_1="greedy")
    tap(page, "Make a yellow bed in the centre")
    expect(page.locator(".log")).to_contain_text("Make a yellow bed")
    expect(page.locator(".board .legal").first).to_be_visible()
    tap(page, "Undo")
    expect(page.locator(".log li")).to_have_count(0)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(part(page, "Left bedroom")).to_contain_text("pays 6")
    expect(page.locator(".board .legal").first).to_be_visible()
    table = page.inner_text(".board")
    moves = tomllib.loads((tmp_path / "innsight-game.toml").read_text())["moves"]
    assert moves[0] == "bed red left"
    assert len(moves) > 1
    page.reload()
    expect(page.locator(".board")).to_have_text(table, use_inner_text=True)
    page.goto(serve())
    tap(page, "Open innsight-game.toml")
    expect(page.locator(".board")).to_have_text(table, use_inner_text=True)


def test_settlers_cards_show_their_cost_and_are_drafted_by_a_tap(quiet, serve):
    page = quiet
    page.goto(serve())
    start(page, SETTLERS, "Play against bots", Rival_1="random")
    card = page.locator(".draft .legal").first
    expect(card.locator(".price")).to_contain_text("cost")
    title = card.locator(".title b").inner_text()
    card.click()
    expect(page.locator(".hand")).to_contain_text(title)
    # The rival picks last in this draft and first in the next, before the turn comes back.
    expect(page.locator(".backs")).to_contain_text("Hand of 4 common")


def test_advice_marks_the_best_move_and_ends_with_the_position(page, serve, tmp_path):
    (tmp_path / "night.toml").write_text(LAST_NIGHT)
    page.goto(serve("night.toml"))
    expect(page.locator(".advice .status")).to_have_text("exact")
    expect(page.locator(".line").first).to_contain_text("Take a green Bard")
    expect(page.locator(".line").first).to_contain_text("106.0 gold")
    expect(part(page, "Guest green")).to_have_attribute("data-advice", "100%")
    page.keyboard.press("1")
    expect(page.locator(".prompt h2")).to_have_text("You win")
    expect(page.locator(".line, [data-advice]")).to_have_count(0)
    expect(page.locator(".scores")).to_contain_text(NAME)
    assert page.locator("img").count() == 0


def test_a_review_grades_the_mistake_and_hides_the_answer_for_a_second_try(quiet, serve, tmp_path):
    page = quiet
    (tmp_path / "night.toml").write_text(LAST_NIGHT)
    page.goto(serve("night.toml"))
    part(page, "Guest rogue").click()
    page.get_by_role("link", name="Review the game").click()
    tap(page, "Worst mistake")
    expect(page.locator(".prompt")).to_contain_text("Blunder It cost exactly 100.0 wins in 100")
    expect(page.locator(".prompt")).to_contain_text("more gold from beds")
    expect(page.locator(".chart circle.blunder")).to_have_count(1)
    expect(page.locator(".account")).to_contain_text("\N{MINUS SIGN}100.0%")
    tap(page, "Try again")
    assert "Bard" not in page.inner_text(".side")
    expect(page.locator("[data-advice]")).to_have_count(0)
    part(page, "Guest rogue").click()
    expect(page.locator(".prompt")).to_contain_text("Try another move")
    part(page, "Guest green").click()
    expect(page.locator(".prompt")).to_contain_text("is the best move")


def test_a_game_of_a_results_folder_is_reviewed(page, serve, program, tmp_path):
    bots = ["--bot", "random", "--bot", "greedy"]
    run = ["tournament", "--game", "settlers", *bots, "--games", "2", "--seed", "1", "--out", "a"]
    subprocess.run([program, *run], cwd=tmp_path, check=True)
    page.goto(serve())
    page.get_by_label("Game number").fill("1")
    tap(page, "Review")
    tap(page, "Last move")
    expect(page.locator(".top h1")).to_contain_text("game 1")
    expect(page.locator(".empire")).to_have_count(2)
    expect(page.locator(".scores")).to_contain_text("greedy")


def test_a_real_game_is_tapped_in_corrected_and_saved(quiet, serve):
    page = quiet
    page.goto(serve())
    start(page, INNKEEPER, "Follow a real game")
    for card in ["Load", "Drink", "Bed", "Discard"]:
        tap(page, card, ".prompt")
    for person in ["Warrior", "Bard", "Noble"] * 4:
        tap(page, person, ".prompt")
    tap(page, "Make a green bed in the left")
    # The rival's whole turn: its hours, whom it drew, and the boat.
    tap(page, "3 h", ".prompt")
    tap(page, "Wizard", "dialog")
    tap(page, "Put the blue Wizard on boat R1")
    expect(part(page, "Boat R1").locator(".pawn")).to_have_text(["R", "G", "B"])
    expect(page.locator(".prompt h2")).to_contain_text("Choose an action")

    part(page, "Boat R1").click()
    page.get_by_label("red", exact=True).fill("4")
    tap(page, "Done")
    expect(page.locator(".wrong")).to_have_attribute("data-key", "Boat R1")
    expect(page.locator(".problem")).to_contain_text("do not fit")
    tap(page, "Undo")
    part(page, "Rival 1").click()
    page.get_by_label("Gold", exact=True).fill("12")
    tap(page, "Done")
    expect(part(page, "Rival 1")).to_contain_text("12 gold")

    page.reload()
    tap(page, "More…")
    with page.expect_download() as download:
        tap(page, "Save the position")
    position = tomllib.loads(download.value.path().read_text())
    assert position["boats"]["R1"] == {"red": 1, "green": 1, "blue": 1}
    assert (position["rivals"][0]["hour"], position["rivals"][0]["gold"]) == (3, 12)


def test_a_real_rival_in_settlers_builds_a_card_that_nobody_had_seen(quiet, serve, tmp_path):
    page = quiet
    rival = '[[rivals]]\nfaction = "egyptians"\nhand = { common = 1 }\ngoods = { gold = 9 }'
    text = f'game = "settlers"\nto_move = 1\nfaction = "romans"\nhand = []\n{rival}'
    (tmp_path / "real.toml").write_text(text)
    page.goto(serve("real.toml"))
    part(page, "Hand: Rival 1").click()
    page.get_by_role("searchbox").fill("build coppice")
    page.keyboard.press("Enter")
    expect(page.locator(".empire.deck-egyptians")).to_contain_text("Coppice")
    moves = json.loads((tmp_path / "innsight-table.json").read_text())["moves"]
    assert moves == ["build coppice"]


def test_a_real_rival_who_passes_the_days_end_goes_first(quiet, serve, tmp_path):
    page = quiet
    (tmp_path / "dusk.toml").write_text(
        """game = "innkeeper"
        turn = { to_move = 1 }
        piers = { bazaar = "RRRR", plaza = "GGGGBBBB", black_market = "YYYY" }
        inn = { hour = 12 }
        rivals = [{ role = "trader", hour = 11 }]"""
    )
    page.goto(serve("dusk.toml"))
    tap(page, "2 h", ".prompt")
    expect(page.locator(".clock")).not_to_contain_text("Production")
    moves = json.loads((tmp_path / "innsight-table.json").read_text())["moves"]
    assert moves[0]["position"]["turn"]["order"] == [1, 0]


def test_gold_is_paid_in_place_of_food_and_a_drafted_card_is_known(quiet, serve, tmp_path):
    page = quiet
    (tmp_path / "swap.toml").write_text(
        """game = "settlers"
        faction = "japanese"
        hand = []
        goods = { gold = 1 }
        pending = { step = "swap", paid = { food = 1, gold = 1 } }
        rivals = [{ faction = "romans", hand = { common = 2 }, shown = ["coppice"] }]"""
    )
    page.goto(serve("swap.toml"))
    expect(part(page, "Hand: Rival 1")).to_contain_text("with Coppice")
    tap(page, "Keep 1 food")
    assert json.loads((tmp_path / "innsight-table.json").read_text())["moves"] == ["take food"]


def test_my_copy_keeps_the_numbers_of_another_window(quiet, serve, tmp_path):
    page = quiet
    copy = tmp_path / "my-innkeeper.toml"
    copy.write_text("bed.price.yellow = { value = 9, note = 'faded' }\n")
    page.goto(serve())
    page.get_by_role("region", name=INNKEEPER).get_by_text("My copy").click()
    expect(page.get_by_label("Gold for a filled yellow bed")).to_have_value("9")
    elsewhere = copy.read_text() + "goods.small.red = 4  # from the other window\n"
    copy.write_text(elsewhere)
    page.get_by_label("Gold for a filled red bed").fill("5")
    tap(page, "Save")
    expect(page.get_by_label("Gold for a red drink")).to_have_value("4")
    assert copy.read_text() == elsewhere + '"bed.price.red" = 5\n'


def test_an_impossible_file_opens_with_the_wrong_part_marked(quiet, serve, tmp_path):
    page = quiet
    text = 'game = "innkeeper"\r\n[inn]\r\nloyal = { green = 5 }\r\n'
    (tmp_path / "mine.toml").write_bytes(text.encode("utf-16"))
    page.goto(serve())
    page.locator("input[type=file]").set_input_files(tmp_path / "mine.toml")
    expect(page.locator(".wrong")).to_have_attribute("data-key", "Loyal customers")
    page.locator(".wrong").click()
    page.get_by_label("green", exact=True).fill("3")
    tap(page, "Done")
    expect(page.locator(".prompt h2")).to_contain_text("Choose an action")
    expect(page.locator(".prompt .problem")).to_contain_text("loyal customers in round 1")


def test_my_copy_saves_a_ruleset_and_shows_what_changed(quiet, serve, tmp_path):
    page = quiet
    page.goto(serve())
    page.get_by_role("region", name=INNKEEPER).get_by_text("My copy").click()
    page.locator("summary").click()
    price = page.get_by_label("Gold for a filled red bed")
    price.fill("plenty")
    tap(page, "Save")
    expect(price).to_have_attribute("aria-invalid", "true")
    price.fill("9")
    # The shortest run on offer is too long for a test.
    page.route(
        "**/run",
        lambda route: route.continue_(post_data={**route.request.post_data_json, "games": 18}),
    )
    tap(page, "Save, and see what changes")
    expect(page.locator("progress")).to_be_visible()
    expect(page.locator(".results")).to_contain_text("red bed: 6 → 9", timeout=600_000)
    assert "bed.price.red" in (tmp_path / "my-innkeeper.toml").read_text()
    assert any(change != "+0.0" for change in page.locator("td:last-child").all_inner_texts())
