"""The numbers of a person's own boards."""

from playwright.sync_api import expect
from steps import INNKEEPER, choose, tap

RED_BED = "Gold for a filled red bed"


def test_it_keeps_the_numbers_of_another_window(quiet, serve, tmp_path):
    page = quiet
    copy = tmp_path / "my-innkeeper.toml"
    copy.write_text("bed.price.yellow = { value = 9, note = 'faded' }\n")
    page.goto(serve())
    choose(page, INNKEEPER, "My copy")
    expect(page.get_by_label("Gold for a filled yellow bed")).to_have_value("9")
    elsewhere = copy.read_text() + "goods.small.red = 4  # from the other window\n"
    copy.write_text(elsewhere)
    page.get_by_label(RED_BED).fill("5")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Gold for a red drink")).to_have_value("4")
    assert copy.read_text() == elsewhere + '"bed.price.red" = 5\n'


def test_a_wrong_or_unlikely_number_is_not_saved_unasked(quiet, serve, tmp_path):
    page = quiet
    page.goto(serve())
    choose(page, INNKEEPER, "My copy")
    price = page.get_by_label(RED_BED)
    price.fill("plenty")
    tap(page, "Save")
    expect(price).to_have_attribute("aria-invalid", "true")
    expect(price).to_be_in_viewport()
    assert "bed.price" not in page.inner_text("form")
    price.fill("555")
    tap(page, "Save")
    expect(page.locator("dialog")).to_contain_text("We expected 4 to 8")
    tap(page, "Cancel")
    assert not (tmp_path / "my-innkeeper.toml").exists()


def test_a_bad_line_in_the_file_is_told_before_a_game(quiet, serve, tmp_path):
    page = quiet
    (tmp_path / "my-innkeeper.toml").write_text("bed.price.red = 5\nbed.prize.blue = 9\n")
    page.goto(serve())
    choose(page, INNKEEPER, "Play against bots")
    expect(page.locator("dialog .problem")).to_contain_text("will use our guesses")
    expect(page.locator("dialog .problem")).to_contain_text("my-innkeeper.toml, line 2")


def test_it_says_what_changed_and_what_to_look_up_next(quiet, serve, tmp_path):
    page = quiet
    page.goto(serve())
    choose(page, INNKEEPER, "My copy")
    page.get_by_label(RED_BED).fill("8")
    # The shortest run on offer is too long for a test.
    page.route(
        "**/copy/*/run",
        lambda route: route.continue_(post_data={**route.request.post_data_json, "one_in": 16}),
    )
    tap(page, "Save, and see what changes")
    tap(page, "Save")
    expect(page.locator("progress")).to_be_visible()
    changes = page.locator("section", has_text="What changed")
    expect(changes).to_contain_text("red bed: 6 → 8", timeout=600_000)
    expect(changes).to_contain_text("Next, look up")
    assert "bed.price.red" in (tmp_path / "my-innkeeper.toml").read_text()
    tap(page, "Enter it")
    expect(page.locator(".rules :focus")).to_have_value("")

    page.get_by_label(RED_BED).fill("7")
    tap(page, "Save")
    expect(changes).to_have_count(0)
