"""Screenshots on the page: chosen, pasted or dropped, and on to a review, advice or the log."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect
from support.browsing import address, control, press, region, switch_to
from support.screenshots import Screen, as_bytes, clues_of

from bitsleft.pictures import pixels
from bitsleft.web.app import PAGE

WON, UNFINISHED = clues_of("crane moist swamp"), clues_of("crane moist", "swamp")
HAND_OVER = """(target, [kind, type, bytes]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], "file", { type }));
  const more = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
  target.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, more));
}"""


def choose_pictures(page, *images):
    files = [
        {"name": f"{n}.png", "mimeType": "image/png", "buffer": as_png(image)}
        for n, image in enumerate(images, 1)
    ]
    page.locator("input[accept='image/*']").first.set_input_files(files)


def as_png(image):
    if isinstance(image, list):
        image = Screen(image).draw()
    return image if isinstance(image, bytes) else as_bytes(image)


def expect_clues(page, clues):
    expect(page).to_have_url(
        re.compile("view=solve.*" + "&".join(f"clue={c}" for c in clues) + "$")
    )


@pytest.mark.served_by("server", "site")
def test_a_finished_game_goes_to_its_review_and_another_to_advice(phone):
    phone.goto("./")
    choose_pictures(phone, WON)
    expect(region(phone, "Summary")).to_contain_text("Won in 3")
    phone.go_back()
    expect(control(phone, "Review my game", "link")).to_be_visible()
    choose_pictures(phone, UNFINISHED)
    expect(region(phone, "Your next word")).to_be_visible()
    expect_clues(phone, UNFINISHED)


@pytest.mark.parametrize("kind", ["paste", "drop"])
def test_a_picture_can_be_pasted_or_dropped_and_keeps_the_settings(page, kind):
    page.goto("./#view=solve&mode=hard&clue=salet=bbbbb")
    expect(page.locator("#entry")).to_be_attached()
    page.locator("#entry").evaluate(HAND_OVER, [kind, "image/png", [*as_png(UNFINISHED[:1])]])
    expect_clues(page, UNFINISHED[:1])
    assert "mode=hard" in address(page)
    assert "salet" not in address(page)


def test_a_lost_game_squares_and_other_lengths(page):
    page.goto("./#view=review")
    choose_pictures(page, clues_of("crane batch hatch latch match patch", "watch"))
    expect(region(page, "Summary")).to_contain_text("Lost")
    switch_to(page, "Solve")
    choose_pictures(page, Screen([clue[5:] for clue in WON], rows=3, keyboard=False).draw())
    expect(region(page, "Your game")).to_contain_text("Type your word for each row")
    choose_pictures(page, longer := clues_of("planet", "stream"))
    expect_clues(page, longer)
    assert "length=6" in address(page)
    choose_pictures(page, UNFINISHED)
    expect_clues(page, UNFINISHED)
    assert "length" not in address(page)


def test_a_doubted_row_is_shown_beside_the_picture_to_be_mended(phone):
    phone.goto("./#view=solve")
    choose_pictures(phone, Screen(UNFINISHED).with_toast(0, 2, 2))
    expect(phone.get_by_role("alert")).to_have_text("Row 1 is partly hidden.")
    assert phone.get_by_alt_text("Your screenshot").evaluate("(image) => image.naturalWidth")
    assert Axe().run(phone).response["violations"] == []
    control(phone, "The word of row 1", "textbox").fill("Crumb")
    press(phone, "Row 1, tile 1: grey")
    expect(control(phone, "Row 1, tile 1: yellow")).to_be_visible()
    press(phone, "That is right")
    expect(phone).to_have_url(re.compile(rf"clue=crumb=yb.bb&clue={UNFINISHED[1]}$"))

    choose_pictures(phone, Screen(UNFINISHED, "unfilled", typed="fluky").draw())
    press(phone, "Drop the last row")
    press(phone, "That is right")
    expect_clues(phone, UNFINISHED)

    choose_pictures(phone, Screen(UNFINISHED).with_banner())
    press(phone, "Add a row above")
    control(phone, "The word of row 1", "textbox").fill("fluky")
    press(phone, "That is right")
    expect_clues(phone, ["fluky=bbbbb", UNFINISHED[1]])


def test_what_cannot_be_read_says_why_and_loses_no_game(page):
    page.goto("./#view=solve&clue=salet=bbbbb")
    for picture, message in [
        (Image.new("RGB", (99, 99)), "shows no board"),
        (b"\0\0\0\x18ftypheic", "If it is HEIC"),
        (Image.new("1", (7100, 7100)), "larger than 50 megapixels"),
    ]:
        choose_pictures(page, picture)
        expect(page.get_by_role("alert")).to_contain_text(message)
    page.go_back()
    expect_clues(page, ["salet=bbbbb"])


def test_several_go_into_the_log_and_a_day_in_doubt_is_asked_for(page, cli, tmp_path):
    (tmp_path / "past.csv").write_text("2026-03-31,swamp\n2022-01-05,blimp\n2026-04-02,blimp")
    cli.text("history", "import", tmp_path / "past.csv")
    page.goto("./#view=games")
    games = [WON, clues_of("crane blimp"), clues_of("value"), UNFINISHED, clues_of("crank swamp")]
    choose_pictures(page, *games)
    expect(region(page, "1.png")).to_contain_text("Added: 31 Mar 2026")
    expect(
        page.get_by_text("1 of 5 in My games. Your answer is needed for 2 above.")
    ).to_be_visible()
    press(region(page, "2.png"), "2 Apr 2026")
    expect(region(page, "2.png")).to_contain_text("Added: 2 Apr 2026")
    region(page, "3.png").get_by_label("Its day").fill("2026-04-09")
    press(region(page, "3.png"), "Add")
    expect(region(page, "3.png")).to_contain_text("Added: 9 Apr 2026")
    expect(region(page, "4.png")).to_contain_text("The game is not over")
    expect(region(page, "5.png")).to_contain_text("has another game in the log")
    press(region(page, "4.png"), "Check it again")
    expect(control(region(page, "4.png"), "The word of row 1", "textbox")).to_have_value("crane")
    page.locator("main").evaluate(HAND_OVER, ["paste", "image/png", [*as_png(WON)]])
    expect(region(page, "file")).to_contain_text("Already there: 31 Mar 2026")
    expect(page.get_by_text("4 of 6 in My games. Your answer is needed for 1")).to_be_visible()
    press(page, "See My games", "link")
    expect(region(page, "Your games").get_by_role("listitem")).to_have_count(2)


def test_a_dropped_file_that_is_no_picture_goes_to_its_view(page):
    page.goto("./#view=games")
    expect(region(page, "No games yet")).to_be_visible()
    page.locator("main").evaluate(HAND_OVER, ["drop", "text/csv", [*b"1746 crane moist swamp"]])
    expect(page.get_by_text("Added 1 game.")).to_be_visible()
    switch_to(page, "Group")
    page.locator("main").evaluate(HAND_OVER, ["drop", "text/plain", [*b"Hello"]])
    expect(page.get_by_role("alert")).to_be_visible()
    assert "view=group" in address(page)


def test_the_page_has_the_limits_of_the_library():
    script = (PAGE / "screenshot" / "pixels.js").read_text()
    for name in ("MOST_BYTES", "MOST_PIXELS", "WORKING_PIXELS"):
        assert f"const {name} = {getattr(pixels, name):_};" in script
