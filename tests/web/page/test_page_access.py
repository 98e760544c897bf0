"""Every view, on a phone and on a desk, for the eye and for assistive tools."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support.browsing import (
    DESK,
    PHONE,
    control,
    page_of,
    press,
    region,
    upload,
)

from bitsleft.player.log.upkeep import log_game

FOUR = "boards=4&clue=crane=bbbbb,bbybg,bbbbg,ybbbb&clue=moist=bbbbb,bbbby,bybbb,bbgbb"
TRAP = "clue=crane=ybybb&clue=moist=bbbby&clue=batch=bgggg"
CHAT = "".join(f"31/03/2026, 08:14 - {name}: Wordle 1,746 4/6\n" for name in ("Long" * 12, "Owl"))

REVIEW = "view=review&played=salet,drone,judge&answer=fudge"
SQUARES = "view=review&answer=fudge&share=⬛⬛⬛🟨⬛%0A🟩🟩🟩🟩🟩"

# Each view's query, the buttons to press, and the text that is last to come.
VIEWS = [
    ("", [], "Review my game"),
    ("view=solve", ["Settings"], "Suggest only words"),
    (f"{TRAP}&guess=watch", [], "expected"),
    ("clue=crane=bbybg&pending=value=bybbg", [], "Colour the tiles"),
    ("clue=rigor=ygggg", [], "Make R grey"),
    ("clue=crane=bbybg&hints=1", ["Get a hint"], "words fit the clues"),
    ("clue=crane=bbybg&clue=value=ggggg", [], "Add to My games"),
    (FOUR, [], "Likeliest answers"),
    (f"{FOUR}&pending=globe=bbbbb,bbbbg,bbybg,bbbbb", [], "All green"),
    ("view=review", [], "See an example"),
    ("view=review&played=adieu,story", ["Show the review"], "It was STORY"),
    (REVIEW, ["Show the review"], "Turn by turn"),
    (REVIEW, ["Share"], "Copy the link"),
    (SQUARES, ["Show the review"], "could have been"),
    ("view=games", [], "Month by month"),
    ("view=group", [], "too early to tell"),
    ("view=explore", [], "buckets"),
    ("view=explore&branch=bbbby", [], "Up a branch"),
]
TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll(".table")]
  .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.textContent)"""


@pytest.mark.parametrize(
    ("device", "theme"), [(PHONE, "light"), (DESK, "dark")], ids=["phone", "desk"]
)
def test_every_view_fits_and_axe_finds_nothing_in_either_theme(browser, client, device, theme):
    log_game(["adieu", "story", "pinch", "emoji"], puzzle=1826)
    with page_of(browser, client, **device, color_scheme=theme) as page:
        for query, buttons, last_to_come in VIEWS:
            page.goto(f"/?{query}")
            for button in buttons:
                press(page, button)
            if "group" in query:
                upload(page, "chat.txt", CHAT)
            expect(page.get_by_text(last_to_come).filter(visible=True).first).to_be_visible()
            page.locator("details").evaluate_all("(all) => all.forEach((one) => (one.open = true))")
            expect(page.locator(".working, .waiting, [aria-busy=true]")).to_have_count(0)
            assert page.evaluate(TOO_WIDE) == [], query
            assert page.evaluate("innerWidth") == device["viewport"]["width"], query
            found = Axe().run(page)
            assert found.violations_count == 0, f"{query}: {found.generate_report()}"
            page.evaluate("document.documentElement.style.fontSize = '150%'")
            assert (
                page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]
            ), query


@pytest.mark.parametrize(
    ("query", "terms"),
    [
        ("clue=crane=bbybg&guess=value", ["Bits", "Chance", "Expected", "Risk"]),
        ("view=review&played=salet,drone,fudge", ["Skill", "Luck", "par", "given away"]),
    ],
)
def test_terms_are_explained_in_place_by_touch_and_by_keyboard(phone, query, terms):
    phone.goto(f"/?{query}")
    if "review" in query:
        press(phone, "Show the review")
        phone.get_by_text("How the score adds up").tap()
    expect(phone.get_by_text("par" if "review" in query else "buckets", exact=True)).to_be_visible()
    meaning, told = phone.get_by_role("note"), set()
    for name in terms:
        term = control(phone, name).first
        for use in (term.tap, lambda term=term: term.press("Enter")):
            use()
            expect(meaning).to_be_in_viewport(ratio=1)
            assert 0 < meaning.bounding_box()["y"] - term.bounding_box()["y"] < 40
            told.add(meaning.inner_text())
            phone.keyboard.press("Escape")
            expect(meaning).to_have_count(0)
    assert len(told) == len(terms)


def test_a_phone_shows_the_board_the_way_out_of_a_trap_and_the_keys_at_once(phone):
    phone.goto(f"/?{TRAP}")
    expect(phone.get_by_text("A trap:")).to_be_in_viewport(ratio=1)
    for part in (".board", ".pick", ".keyboard"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=1)
    press(phone, "Why?")
    expect(region(phone, "What is left")).to_be_in_viewport(ratio=1)
    region(phone, "Best guesses").get_by_role("rowheader").first.get_by_role("button").tap()
    split = region(phone, "How it splits the answers")
    expect(split.get_by_role("heading")).to_be_in_viewport(ratio=1)
    expect(split.get_by_role("listitem").first).to_be_in_viewport(ratio=1)


def test_tiles_on_four_boards_are_large_enough_for_a_finger(phone):
    phone.goto(f"/?{FOUR}")
    tiles = phone.get_by_role("button", name="Letter ")
    expect(tiles).to_have_count(20)
    press(phone, "Show every row")
    expect(tiles).to_have_count(40)
    assert min(tile.bounding_box()["width"] for tile in tiles.all()) >= 44
