"""Games against bots, and the first screen."""

import tomllib

import pytest
from playwright.sync_api import expect
from steps import (
    INNKEEPER,
    LAST_NIGHT,
    NAME,
    SETTLERS,
    button,
    choose,
    part,
    position,
    press,
    press_twice,
    settle,
    start,
    tap,
)

BOTS = "Play against bots"


def saved(folder, name="innsight-game.toml"):
    return tomllib.loads((folder / name).read_text())


def test_a_game_is_played_taken_back_and_found_after_a_restart(quiet, serve, tmp_path):
    page = quiet
    page.goto(serve())
    start(page, INNKEEPER, BOTS)
    tap(page, "Make a yellow bed in the centre")
    expect(page.locator(".moves")).to_contain_text("Make a yellow bed")
    expect(page.locator(".board .legal").first).to_be_visible()
    page.keyboard.press("U")
    expect(page.locator(".moves li")).to_have_count(0)
    settle(page)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(part(page, "Left bedroom")).to_contain_text("pays 6")
    expect(page.locator(".board .legal").first).to_be_visible()
    table = page.inner_text(".board")
    moves = saved(tmp_path)["moves"]
    assert moves[0] == "bed red left"
    # The rival's turn is told, and marked on the table.
    assert len(moves) > 1
    expect(page.locator(".news li").first).to_be_visible()
    expect(part(page, "The clock")).to_contain_class("changed")
    page.reload()
    expect(page.locator(".board")).to_have_text(table, use_inner_text=True)
    page.goto(serve())
    expect(page.locator(".files")).to_contain_text("In round 1, against Casual")
    tap(page, "Open innsight-game.toml")
    expect(page.locator(".board")).to_have_text(table, use_inner_text=True)


@pytest.mark.parametrize("gap_ms", [20, 120])
def test_a_double_tap_makes_one_bed(quiet, serve, tmp_path, gap_ms):
    page = quiet
    page.goto(serve())
    start(page, INNKEEPER, BOTS, "Table: solo")
    press_twice(button(page, "Make a red bed in the left"), gap_ms)
    assert saved(tmp_path)["moves"] == ["bed red left"]


def test_a_double_tap_sends_no_more_workers_and_does_not_pass(quiet, serve, tmp_path):
    page = quiet
    (tmp_path / "hire.toml").write_text(
        """game = "settlers"
        seed = 1
        seat = 0
        moves = []
        bots = ["random"]
        [position]
        faction = "romans"
        hand = []
        goods = { workers = 4 }
        rivals = [{ faction = "japanese", passed = true }]"""
    )
    page.goto(serve("hire.toml"))
    undo = button(page, "Undo").bounding_box()
    press(part(page, "Workers: You"))
    tap(page, "for 1 wood", "dialog")
    assert button(page, "Undo").bounding_box() == undo
    press_twice(button(page, "Send no more workers"))
    expect(button(page, "Pass")).to_be_visible()
    assert position(page)["round"] == 1


def test_undo_counts_while_a_bot_moves(quiet, serve, tmp_path):
    page = quiet
    page.goto(serve())
    start(page, INNKEEPER, BOTS, "Players: 5")
    for wait_ms in [0, 330, 370, 720]:
        button(page, "Make a yellow bed in the centre").click()
        expect(page.locator(".prompt")).to_contain_text("playing")
        page.wait_for_timeout(wait_ms)
        tap(page, "Undo")
        expect(page.locator(".moves li")).to_have_count(0)
        assert saved(tmp_path)["moves"] == []
    expect(page.locator("#toast")).to_be_empty()


def test_a_faction_is_chosen_and_a_double_tap_drafts_one_card(quiet, serve):
    page = quiet
    page.goto(serve())
    start(page, SETTLERS, BOTS, "Your faction: egyptians", "You start: 1")
    expect(page.locator(".empire").first).to_contain_text("Egyptians")
    card = page.locator(".draft .legal").first
    expect(card.locator(".text")).to_contain_text(".")
    title = card.locator("[data-name]").get_attribute("data-name")
    before = len(position(page)["hand"])
    # This seat also picks first in the next draft, so a second tap would find a card.
    press_twice(card)
    expect(page.locator(".draft .legal").first).to_be_visible()
    expect(part(page, f"{title}, in hand")).to_be_visible()
    assert len(position(page)["hand"]) == before + 1


def test_advice_marks_the_best_move_and_the_final_score_adds_up(page, serve, tmp_path):
    (tmp_path / "night.toml").write_text(LAST_NIGHT)
    page.goto(serve("night.toml"))
    expect(page.locator(".advice .status")).to_have_text("exact")
    expect(page.locator(".line").first).to_contain_text("Take a green Bard")
    expect(page.locator(".line").first).to_contain_text("106.0 gold")
    expect(part(page, "Guest green")).to_have_attribute("data-advice", "100%")
    settle(page)
    page.keyboard.press("1")
    expect(page.locator(".prompt h2")).to_have_text("You win")
    expect(page.locator(".line, [data-advice]")).to_have_count(0)
    expect(page.locator(".news")).to_contain_text("= 6 gold")
    expect(page.locator(".scores b")).to_have_text(["106 gold", "103 gold"])
    expect(page.locator(".scores")).to_contain_text(NAME)
    assert page.locator("img").count() == 0

    press(page.get_by_role("link", name="innsight"))
    expect(page.locator(".files")).to_contain_text("Won 106 to 103")
    tap(page, "Remove night.toml")
    tap(page, "Remove it")
    assert not (tmp_path / "night.toml").exists()


def test_every_game_and_every_rival_on_offer_starts(quiet, serve):
    page = quiet
    home = serve()
    page.goto(home)
    choose(page, INNKEEPER, BOTS)
    rivals = page.get_by_label("Rival 1").locator("option").all_inner_texts()
    assert [rival.split()[0] for rival in rivals[:5]] == [
        "Beginner",
        "Casual",
        "Keen",
        "Strong",
        "Best",
    ]
    refusals = page.evaluate(
        """async () => {
            const { call } = await import("board/api.js");
            const refusals = [];
            for (const { name: game, tables, bots } of (await call("lobby")).games) {
                for (const { name } of bots) {
                    const table = tables[0].name;
                    const start = { deal: null };
                    const request = { game, rules: {}, table, seats: 2, seat: 0, start };
                    await call("games", { ...request, bots: [name] }).catch((error) =>
                        refusals.push(`${game}, ${name}: ${error.message}`),
                    );
                }
            }
            return refusals;
        }"""
    )
    assert refusals == []
    for game in ["Connect Four", "Pig"]:
        page.goto(home)
        start(page, game, BOTS)
        press(page.locator(".legal, .prompt .choice").first)
        expect(page.locator(".moves li").first).to_be_visible()


def test_a_game_opens_where_the_browser_stores_nothing(page, serve):
    page.add_init_script(
        """Object.defineProperty(window, "localStorage", {
            get() { throw new DOMException("blocked", "SecurityError"); },
        })"""
    )
    page.goto(serve())
    start(page, INNKEEPER, BOTS, "Help: none")
    tap(page, "Make a yellow bed in the centre")
    expect(part(page, "Centre bedroom")).to_contain_text("pays")
    expect(page.locator(".line")).to_have_count(0)
