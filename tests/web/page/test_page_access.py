"""Every view, on a phone and on a desk, for the eye and for assistive tools."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support.browsing import DESK, PHONE, control, page_of, press, region, upload

from bitsleft.player.log.upkeep import log_game

FOUR = "boards=4&clue=crane=bbbbb,bbybg,bbbbg,ybbbb&clue=moist=bbbbb,bbbby,bybbb,bbgbb"
TRAP = "clue=crane=ybybb&clue=moist=bbbby&clue=batch=bgggg"
CHAT = "".join(f"31/03/2026, 08:14 - {name}: Wordle 1,746 4/6\n" for name in ("Long" * 12, "Owl"))

# Each view's query, the button to press or None, and the text that is last to come.
VIEWS = [
    ("", "More settings", "useful letters"),
    (f"{TRAP}&guess=watch", None, "expected"),
    ("clue=crane=bbybg&pending=value=bybbg", "bits left", "Colour the tiles"),
    ("clue=rigor=ygggg", None, "Make R grey"),
    ("clue=crane=bbybg&hints=1", "Get a hint", "words fit the clues"),
    ("clue=crane=bbybg&clue=value=ggggg", None, "Add to My games"),
    (FOUR, None, "Likeliest answers"),
    (f"{FOUR}&pending=globe=bbbbb,bbbbg,bbybg,bbbbb", None, "That was it"),
    ("view=review", None, "See an example"),
    ("view=review&played=adieu,story", "Show the review", "It was STORY"),
    ("view=review&played=salet,drone,judge&answer=fudge", "Show the review", "To share"),
    ("view=games", None, "Month by month"),
    ("view=group", None, "Ahead by"),
    ("view=explore&branch=bbbby", None, "Up a branch"),
]
TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll(".table")]
  .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.textContent)"""


@pytest.mark.parametrize(
    ("device", "theme"), [(PHONE, "light"), (DESK, "dark")], ids=["phone", "desk"]
)
def test_every_view_fits_and_axe_finds_nothing_in_either_theme(browser, client, device, theme):
    log_game(["adieu", "story", "pinch", "emoji"], puzzle=1826)
    with page_of(browser, client, **device, color_scheme=theme) as page:
        for query, button, last_to_come in VIEWS:
            page.goto(f"/?{query}")
            if button:
                press(page, button)
            if "group" in query:
                upload(page, "chat.txt", CHAT)
            expect(page.get_by_text(last_to_come).filter(visible=True).first).to_be_visible()
            expect(page.locator(".working, .waiting, [aria-busy=true]")).to_have_count(0)
            assert page.evaluate(TOO_WIDE) == [], query
            assert page.evaluate("innerWidth") == device["viewport"]["width"], query
            found = Axe().run(page)
            assert found.violations_count == 0, f"{query}: {found.generate_report()}"


@pytest.mark.parametrize(
    ("query", "terms"),
    [
        ("clue=crane=bbybg&guess=value", ["Bits", "Chance", "Expected", "Risk", "Prior", "Mode"]),
        ("view=review&played=salet,drone,fudge", ["par", "cost", "Luck", "skill"]),
    ],
)
def test_terms_are_explained_in_place_by_touch_and_by_keyboard(phone, query, terms):
    phone.goto(f"/?{query}")
    press(phone, "Show the review" if "review" in query else "More settings")
    expect(phone.get_by_text("To share" if "review" in query else "buckets").first).to_be_visible()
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


def test_on_a_phone_the_trap_and_a_chosen_guesss_split_come_on_screen(phone):
    phone.goto(f"/?{TRAP}")
    expect(phone.get_by_text("A trap:")).to_be_in_viewport(ratio=1)
    expect(phone.locator(".pick")).to_be_in_viewport(ratio=1)
    press(phone, "Show the numbers")
    region(phone, "Best guesses").get_by_role("rowheader").first.get_by_role("button").tap()
    split = region(phone, "How it splits the answers")
    expect(split.get_by_role("heading")).to_be_in_viewport(ratio=1)
    expect(split.get_by_role("listitem").first).to_be_in_viewport(ratio=1)


def test_tiles_on_four_boards_are_large_enough_for_a_finger(phone):
    phone.goto(f"/?{FOUR}")
    tiles = phone.get_by_role("button", name="Letter")
    expect(tiles).to_have_count(20)
    press(phone, "Show every row")
    expect(tiles).to_have_count(40)
    assert min(tile.bounding_box()["width"] for tile in tiles.all()) >= 44
