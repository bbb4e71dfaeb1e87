"""A game at a real table: what the player sees can be entered, and nothing else moves."""

import tomllib

from playwright.sync_api import expect
from steps import (
    INNKEEPER,
    SETTLERS,
    button,
    followed_moves,
    part,
    position,
    press,
    press_twice,
    settle,
    start,
    tap,
)

FOLLOW = "Follow a real game"
MOST_TAPS_TO_JOIN = 60
COLOURS = {"R": "red", "G": "green", "Y": "yellow", "B": "blue", "X": "rogue"}
MORNING = """game = "innkeeper"
table = "traders"
square = ["red small", "load", "blue discard", "green large"]
boats = { L1 = "RG", L2 = "RB", L3 = "GY", R1 = "RX", R2 = "GB", R3 = "YB" }
"""


def follow(page, serve, folder, text):
    (folder / "real.toml").write_text(text)
    page.goto(serve("real.toml"))
    expect(page.locator(".prompt h2")).to_be_visible()


def add(page, heap, letters):
    """These chips take quick taps, so it does not wait between them."""
    for letter in letters:
        page.get_by_label(f"{heap}: add {COLOURS[letter]}", exact=True).click()


def count_taps(page):
    """From now on `taps` counts each press of a finger or the mouse, and `keys` each key."""
    page.evaluate(
        """() => {
            Object.assign(window, { taps: 0, keys: 0 });
            addEventListener("pointerdown", () => taps++, true);
            addEventListener("keydown", () => keys++, true);
        }"""
    )


def type_in(page, label, text):
    page.get_by_label(label, exact=True).click()
    page.keyboard.type(text)


def test_a_real_game_is_tapped_in_corrected_and_saved(quiet, serve):
    page = quiet
    page.goto(serve())
    start(page, INNKEEPER, FOLLOW)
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

    press(part(page, "Boat R1"))
    add(page, "Boat R1", "RRR")
    tap(page, "OK")
    expect(page.locator(".wrong")).to_have_attribute("data-key", "Boat R1")
    expect(page.locator(".problem")).to_contain_text("do not fit")
    tap(page, "Undo")
    tap(page, "Cancel")
    tap(page, "Rivals' gold")
    page.get_by_label("Gold: Rival 1", exact=True).fill("12")
    tap(page, "OK")
    expect(part(page, "Rival 1")).to_contain_text("12 gold")

    page.reload()
    tap(page, "More…")
    with page.expect_download() as download:
        tap(page, "Save the position")
    kept = tomllib.loads(download.value.path().read_text())
    assert kept["boats"]["R1"] == {"red": 1, "green": 1, "blue": 1}
    assert (kept["rivals"][0]["hour"], kept["rivals"][0]["gold"]) == (3, 12)


def test_an_innkeeper_game_is_joined_in_round_two_with_few_taps(quiet, serve):
    page = quiet
    page.goto(serve())
    count_taps(page)
    start(page, INNKEEPER, FOLLOW, "The game is: join")
    chips = ["Hour: You: 5", "Hour: Rival 1: 6", "The figure is on: pour_left"]
    chips += ["Left bed: green", "Right bed: blue", "Corruption cards: Rival 1: 2"]
    chips += [f"Town Square: put {card}" for card in ["load", "red small", "blue large", "load"]]
    chips += ["Staff: put green small", "Staff: put yellow discard"]
    chips += ["Corruption cards: add plain", "Corruption cards: add red single"]
    for chip in chips:
        page.get_by_label(chip, exact=True).click()
    heaps = {"Boat L2": "RGB", "Boat L3": "YY", "Boat R1": "RX", "Boat R2": "GB", "Boat R3": "RRY"}
    heaps |= {"Grand Plaza": "GGBX", "Halls and Lair": "RGB", "Drinks": "GB"}
    for heap, letters in {**heaps, "Loyal customers": "GB"}.items():
        add(page, heap, letters)
    type_in(page, "Gold", "38")
    type_in(page, "Gold: Rival 1", "41")
    tap(page, "Done")

    expect(page.locator(".prompt h2")).to_contain_text("Choose an action")
    table = position(page)
    assert (table["round"], table["inn"]["gold"], table["rivals"][0]["gold"]) == (2, 38, 41)
    assert table["boats"]["docked"] == ["plaza_left"]
    assert table["boats"]["L2"] == {"red": 1, "green": 1, "blue": 1}
    assert table["inn"]["staff"] == {"bartender": "green small", "housekeeper": "yellow discard"}
    assert page.evaluate("taps + keys") <= MOST_TAPS_TO_JOIN


def test_a_settlers_game_is_joined_in_round_two_and_nobody_passes_meanwhile(quiet, serve):
    page = quiet
    page.goto(serve())
    count_taps(page)
    start(page, SETTLERS, FOLLOW, "The game is: join")
    chips = ["Your faction: romans", "Rival 1's faction: egyptians", "Your workers: 5"]
    chips += ["Your wood: 2", "Your stone: 1", "Your raze: 1", "Rival 1's workers: 4"]
    chips += ["Rival 1's gold: 2", "Rival 1's common cards in hand: 3"]
    for chip in chips:
        page.get_by_label(chip, exact=True).click()
    lists = {
        "Your hand": ["rui", "gal", "leg"],
        "Your locations": ["old f", "arm", "adm"],
        "Your deals": ["spi"],
        "Rival 1's locations": ["tow", "oas", "tav"],
    }
    for label, starts in lists.items():
        press(page.get_by_label(f"Add to: {label}", exact=True))
        # The field keeps the focus, so the "u" of Ruins is no Undo.
        for letters in starts:
            page.keyboard.type(f"{letters}\n")
    type_in(page, "Your points on the track", "4")
    tap(page, "Done")

    expect(part(page, "Ruins, in hand")).to_contain_class("legal")
    expect(part(page, "Oasis: Rival 1")).to_be_visible()
    table = position(page)
    assert (table["round"], table["points"], len(table["hand"])) == (2, 4, 3)
    assert not table.get("passed")
    assert page.evaluate("taps") <= MOST_TAPS_TO_JOIN


def test_a_double_tap_enters_one_rivals_hours(quiet, serve, tmp_path):
    page = quiet
    rivals = 'rivals = [{ role = "trader" }, { role = "trader" }]'
    follow(page, serve, tmp_path, f"{MORNING}turn.to_move = 1\ninn.hour = 2\n{rivals}")
    press_twice(button(page, "2 h", ".prompt"))
    assert [rival.get("hour", 0) for rival in position(page)["rivals"]] == [2, 0]


def test_an_hour_that_is_corrected_in_mid_turn_keeps_the_recruit(quiet, serve, tmp_path):
    page = quiet
    follow(page, serve, tmp_path, f'{MORNING}rivals = [{{ role = "trader", hour = 1 }}]')
    tap(page, "Recruit card 4")
    tap(page, "Draw for me")
    before = position(page)["turn"]
    assert before["recruit"] == "green large"
    press(part(page, "The clock"))
    tap(page, "Hour: Rival 1: 2")
    tap(page, "OK")
    after = position(page)
    assert after["rivals"][0]["hour"] == 2
    assert after["turn"] == before


def test_crowds_on_the_piers_drop_no_boat(quiet, serve, tmp_path):
    page = quiet
    follow(page, serve, tmp_path, f'{MORNING}rivals = [{{ role = "trader" }}]')
    press(part(page, "Bazaar"))
    add(page, "Bazaar", "RRGG")
    tap(page, "OK")
    # Only the player knows which boat that was.
    expect(page.locator(".boat:not(.gone)")).to_have_count(6)
    tap(page, "Boat L2 has docked")
    tap(page, "Done")
    boats = position(page)["boats"]
    assert sorted(boats) == ["L1", "L3", "R1", "R2", "R3", "docked"]
    assert (boats["docked"], boats["L3"]) == (["bazaar"], {"green": 1, "yellow": 1})


def test_a_fifth_rogue_corrects_my_copy_and_the_game_goes_on(quiet, serve, tmp_path):
    page = quiet
    follow(page, serve, tmp_path, f'{MORNING}rivals = [{{ role = "trader" }}]')
    for boat in ["Boat L1", "Boat L2", "Boat L3", "Boat R2"]:
        press(part(page, boat))
        add(page, boat, "X")
        tap(page, "OK")
    expect(page.locator(".prompt h2")).to_have_text("That does not fit yet")
    assert "`" not in page.inner_text(".prompt")
    # A reload loses nothing of an open correction.
    page.reload()
    tap(page, "In my copy")
    tap(page, "Done")
    expect(page.locator(".prompt h2")).to_contain_text("Choose an action")
    assert position(page)["boats"]["R2"]["rogue"] == 1
    assert "rogue" in (tmp_path / "my-innkeeper.toml").read_text()
    page.goto(serve("innsight-table.json"))
    expect(part(page, "Boat R2").locator(".pawn")).to_have_text(["G", "B", "X"])


def test_a_load_mark_that_the_real_clock_lacks_is_declined(quiet, serve, tmp_path):
    page = quiet
    rivals = 'rivals = [{ role = "trader", hour = 2 }]'
    follow(page, serve, tmp_path, f"{MORNING}turn.to_move = 1\ninn.hour = 2\n{rivals}")
    marks = page.locator(".hour.mark").count()
    tap(page, "1 h", ".prompt")
    tap(page, "no load mark at hour 3")
    expect(page.locator(".hour.mark")).to_have_count(marks - 1)
    tap(page, "Make a red bed in the left")
    assert position(page)["inn"]["hour"] == 3
    assert "drawn" not in position(page)["turn"]


def test_the_nights_pay_shows_before_the_next_arrival(quiet, serve, tmp_path):
    page = quiet
    follow(
        page,
        serve,
        tmp_path,
        """game = "innkeeper"
        phase = "accommodation"
        piers = { bazaar = "GGXX" }
        inn = { beds = ["green", "none", "none"] }
        rivals = [{ role = "trader" }]""",
    )
    press(part(page, "Guest green"))
    expect(page.locator(".prompt h2")).to_contain_text("Arrival")
    expect(page.locator(".news")).to_contain_text("Night 1, You: 6 gold")


def test_a_real_game_ends_with_the_rivals_own_score(quiet, serve, tmp_path):
    page = quiet
    follow(
        page,
        serve,
        tmp_path,
        """game = "innkeeper"
        round = 3
        phase = "accommodation"
        piers = { bazaar = "GGXX" }
        inn = { gold = 100, beds = ["green", "none", "none"], corruption = ["red single"] }
        rivals = [{ role = "trader", gold = 50, corruption = 2 }]""",
    )
    press(part(page, "Guest green"))
    tap(page, "Enter the rivals' final gold")
    page.get_by_label("Final gold: Rival 1", exact=True).fill("120")
    tap(page, "OK")
    expect(page.locator(".prompt h2")).to_have_text("Rival 1 wins")
    own, theirs = page.locator(".scores b").all_inner_texts()
    parts = page.locator(".scores .part span").all_inner_texts()
    assert len(parts) == 3
    total = sum(int(amount.replace("\N{MINUS SIGN}", "-")) for amount in parts)
    assert own == f"{total} gold"
    assert theirs == "120 gold"


def test_a_rival_takes_a_load_card_after_its_hours(quiet, serve, tmp_path):
    page = quiet
    follow(page, serve, tmp_path, f'{MORNING}rivals = [{{ role = "trader", hour = 2 }}]')
    tap(page, "A rival took a townsfolk")
    tap(page, "Load", "dialog")
    tap(page, "Bed", "dialog")
    tap(page, "Wizard", "dialog")
    tap(page, "Put the blue Wizard on boat L1")
    table = position(page)
    assert table["square"][1:] == ["red small", "blue discard", "green large"]
    assert (table["boats"]["L1"]["blue"], table["gone"]) == (1, ["load"])
    expect(page.locator(".prompt h2")).to_contain_text("Choose an action")


def test_a_real_rival_builds_cards_that_nobody_had_seen_or_thought_it_could(quiet, serve, tmp_path):
    page = quiet
    rival = '[[rivals]]\nfaction = "egyptians"\nhand = { common = 3 }\ngoods = { gold = 3 }'
    own = 'faction = "romans"\nhand = []\npassed = true'
    follow(page, serve, tmp_path, f'game = "settlers"\nto_move = 1\n{own}\n{rival}')
    press(part(page, "Hand: Rival 1"))
    page.get_by_role("searchbox").fill("build supplier")
    page.keyboard.press("Enter")
    expect(part(page, "Supplier: Rival 1")).to_be_visible()
    assert followed_moves(tmp_path) == ["build stone_yard"]
    settle(page)
    tap(page, "They built a card that is not listed")
    page.get_by_role("searchbox").fill("carpenter")
    page.keyboard.press("Enter")
    expect(part(page, "Carpenter: Rival 1")).to_be_visible()
    settle(page)
    # One Undo also takes back the goods that it was given for that.
    tap(page, "Undo")
    assert followed_moves(tmp_path) == ["build stone_yard"]


def test_a_real_rival_who_passes_the_days_end_goes_first(quiet, serve, tmp_path):
    page = quiet
    follow(
        page,
        serve,
        tmp_path,
        """game = "innkeeper"
        turn = { to_move = 1 }
        piers = { bazaar = "RRRR", plaza = "GGGGBBBB", black_market = "YYYY" }
        inn = { hour = 12 }
        rivals = [{ role = "trader", hour = 11 }]""",
    )
    tap(page, "2 h", ".prompt")
    expect(page.locator(".clock")).not_to_contain_text("Production")
    assert followed_moves(tmp_path)[0]["position"]["turn"]["order"] == [1, 0]


def test_gold_is_paid_in_place_of_food_and_a_drafted_card_is_known(quiet, serve, tmp_path):
    page = quiet
    follow(
        page,
        serve,
        tmp_path,
        """game = "settlers"
        faction = "japanese"
        hand = []
        goods = { gold = 1 }
        pending = { step = "swap", paid = { food = 1, gold = 1 } }
        rivals = [{ faction = "romans", hand = { common = 2 }, shown = ["stone_yard"] }]""",
    )
    expect(part(page, "Hand: Rival 1")).to_contain_text("with Supplier")
    tap(page, "Keep 1 food")
    assert followed_moves(tmp_path) == ["take food"]


def test_an_impossible_file_opens_with_the_wrong_part_marked(quiet, serve, tmp_path):
    page = quiet
    text = 'game = "innkeeper"\r\n[inn]\r\nloyal = { green = 4 }\r\n'
    (tmp_path / "mine.toml").write_bytes(text.encode("utf-16"))
    page.goto(serve())
    page.locator("input[type=file]").set_input_files(tmp_path / "mine.toml")
    expect(page.locator(".wrong")).to_have_attribute("data-key", "Loyal customers")
    press(page.locator(".wrong"))
    tap(page, "Loyal customers: take away green")
    tap(page, "OK")
    tap(page, "Done")
    expect(page.locator(".prompt h2")).to_contain_text("Choose an action")
    expect(page.locator(".prompt .problem")).to_contain_text("loyal customers in round 1")
