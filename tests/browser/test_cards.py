"""Every Settlers card can be found in a few keys, and told from its twins."""

import pytest
from playwright.sync_api import expect
from steps import SETTLERS, start, tap

FACTIONS = ["barbarians", "japanese", "romans", "egyptians"]
# So many fit on a phone, above its keyboard.
IN_SIGHT = 4
FEW_KEYS = 5
# Types each query into the field for one's own hand, and gives the faces that it finds.
SEARCH = """(field, queries) => queries.map((query) => {
    field.value = query;
    field.dispatchEvent(new Event("input"));
    return [...field.parentElement.querySelectorAll("[data-name]")].map((face) => (
        { ...face.dataset, text: face.textContent }
    ));
})"""


@pytest.fixture
def search(quiet, serve):
    quiet.goto(serve())
    start(quiet, SETTLERS, "Follow a real game", "The game is: join")
    return lambda *queries: quiet.get_by_label("Add to: Your hand").evaluate(SEARCH, list(queries))


def names(faces):
    return [face["name"] for face in faces]


def test_every_card_is_found_by_its_name_cost_colour_and_kind(quiet, search):
    seen = {}
    for faction in FACTIONS:
        tap(quiet, f"Your faction: {faction}")
        common, own = search("common", faction)
        cards = [card for card in common + own if card["name"] not in seen]
        tags = sorted({tag for card in cards for tag in card["tags"].split()})
        by_tag = dict(zip(tags, map(names, search(*tags)), strict=True))
        for card in cards:
            name, cost = card["name"], card["cost"] or "free"
            by_start, by_name, by_cost = search(name[:FEW_KEYS], name, cost)
            assert name in names(by_start)[:IN_SIGHT]
            assert names(by_name)[0] == name
            assert name in names(by_cost)
            assert all(name in by_tag[tag] for tag in card["tags"].split())
            seen[name] = card["text"]
    setting = quiet.evaluate(
        """async () => {
            const { call } = await import("board/api.js");
            return (await call("games/innsight-table.json")).setting;
        }"""
    )
    assert sorted(seen) == sorted(card["title"] for card in setting["cards"])
    assert len(set(seen.values())) == len(setting["cards"])


def test_a_cost_finds_the_cards_that_cost_just_that(quiet, search):
    plain, with_plus, turned = search("1 wood 1 stone", "1 wood + 1 stone", "1s 1w")
    assert names(plain) == names(with_plus) == names(turned)
    assert {card["cost"] for card in plain} == {"1 wood + 1 stone"}
    assert "Mason (costs 1 wood and 1 stone)" in names(plain)
    quiet.get_by_label("Add to: Your hand").fill("dragon")
    expect(quiet.get_by_text("No card fits that.")).to_be_visible()
