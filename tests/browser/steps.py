"""What a person does on every screen."""

import json

from playwright.sync_api import expect

INNKEEPER = "Merchants Cove: The Innkeeper"
SETTLERS = "Imperial Settlers with the Marketplace"
NAME = "<img src=x>"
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
# A little longer than the page waits for a second tap.
PAUSE_MS = 380


def is_phone(page):
    return page.evaluate("navigator.maxTouchPoints") > 0


def settle(page):
    page.wait_for_timeout(PAUSE_MS)
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def press(target):
    """One press, with a finger on a phone. It waits until the page takes the next."""
    if is_phone(target.page):
        target.tap()
    else:
        target.click()
    settle(target.page)


def press_twice(target, gap_ms=60):
    """A double tap: the second lands on the same spot, whatever is there by then."""
    page = target.page
    target.click(trial=True)
    box = target.bounding_box()
    hit = page.touchscreen.tap if is_phone(page) else page.mouse.click
    spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    hit(*spot)
    page.wait_for_timeout(gap_ms)
    hit(*spot)
    settle(page)


def button(page, name, within="body"):
    """The button with just that name, or else the first whose name contains it."""
    scope = page.locator(within)
    loose = scope.get_by_role("button", name=name).first
    loose.wait_for()
    exact = scope.get_by_role("button", name=name, exact=True)
    return exact.first if exact.count() else loose


def tap(page, name, within="body"):
    press(button(page, name, within))


def part(page, name):
    return page.locator(f'.board [data-key="{name}"]')


def choose(page, game, how):
    """Presses one of a game's buttons on the first screen."""
    press(page.get_by_role("region", name=game).get_by_text(how))


def start(page, game, how, *options):
    choose(page, game, how)
    for option in [*options, "Start"]:
        tap(page, option, "dialog")
    expect(page.locator(".prompt h2")).to_be_visible()


def followed_moves(folder):
    return json.loads((folder / "innsight-table.json").read_text())["moves"]


def position(page):
    """The position of the open game, as the server has it."""
    return page.evaluate(
        """async () => {
            const { call, gamePath } = await import("board/api.js");
            return (await call(gamePath(decodeURIComponent(location.hash.split("/")[2])))).position;
        }"""
    )
