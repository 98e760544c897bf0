"""The page, in real Chromium. Every test also fails on a console error or a request elsewhere."""

import os
import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright
from support.serving import PATIENCE, Gate, serving

from bitsleft import rules
from bitsleft.service import studies
from bitsleft.service.defaults import Defaults
from bitsleft.strategies.lookahead import Lookahead
from bitsleft.strategies.named import as_strategy

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
SHARE = "Wordle 1,234 3/6\n\n⬛⬛⬛🟨⬛\n🟨⬛⬛⬛🟩\n🟩🟩🟩🟩🟩"
PASTE = """(field, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", text);
  field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""
NAMES = {"b": "grey", "y": "yellow", "g": "green"}


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        required = os.environ.get("BITSLEFT_REQUIRE_BROWSER") == "1"
        (pytest.fail if required else pytest.skip)("Chromium is not on the PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture(scope="module")
def few_words(original):
    """Lists so short that every search is brief."""
    chosen = "crane salet drone fudge judge vigor rigor tails maybe value drill frill grill"
    return {"guesses": (*original.lists.answers[::12], *chosen.split())}


@pytest.fixture(scope="module")
def client(few_words):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(studies, "_SOLVE_SECONDS", None)
        with serving(Defaults(few_words, as_strategy("optimal"), threads=1)) as client:
            yield client


@contextmanager
def page_of(browser, client):
    address = client.server.address
    with browser.new_context(base_url=address, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        faults = []
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda note: note.type == "error" and faults.append(note.text))
        page.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
        yield page
        assert faults == []


@pytest.fixture
def page(browser, client):
    with page_of(browser, client) as page:
        yield page


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def press(within, name, role="button"):
    """Press a control by keyboard, which cannot miss if a reply moves it at that moment."""
    control = within.get_by_role(role, name=name, exact=True)
    expect(control).to_be_enabled()
    control.press("Space" if role == "switch" else "Enter")


def reload(page, once_address_has):
    """The browser hears of a new address a moment after the page sets it."""
    page.wait_for_url(re.compile(once_address_has))
    page.reload()


def expect_query(page, query):
    expect(page).to_have_url(re.compile(re.escape(f"/{query}") + "$"))


def colour(row, pattern):
    """Tap each tile of a row until it has its colour, so a tap that misses does no harm."""
    for place, mark in enumerate(pattern):
        tile = row.get_by_role("button").nth(place)
        while not tile.get_attribute("aria-label").count(NAMES[mark]):
            tile.click()


def expect_advice(page, client, query):
    """Wait until the page shows the search's advice, and return that."""
    advice = client.get(f"/api/suggest?{query}").json()
    guesses = region(page, "Best guesses")
    expect(page.get_by_label("What is left")).to_contain_text(
        f"{advice['bits_left']:.2f} bits left"
    )
    expect(guesses).to_have_attribute("aria-busy", "false")
    expect(guesses.get_by_role("status")).not_to_contain_text("searching")
    expect(guesses.get_by_role("rowheader")).to_have_text(
        [row["word"].upper() for row in advice["suggestions"]]
    )
    return advice


def test_a_whole_game_by_the_advice_and_its_review(page, client):
    page.goto("/")
    clues = []
    while not clues or not clues[-1].endswith("ggggg"):
        word = expect_advice(page, client, "&".join(clues))["suggestions"][0]["word"]
        expect(region(page, "Best guesses").get_by_role("status")).to_have_text("Proven optimal")
        press(page, f"Play {word.upper()}")
        clues.append(f"clue={word}={rules.pattern(word, 'fudge')}")
        colour(page.get_by_role("group", name=f"Guess {len(clues)}"), rules.pattern(word, "fudge"))
    expect(region(page, "Result")).to_contain_text(f"Solved in {len(clues)} guesses")
    press(page, "Review this game", "link")
    expect(region(page, "Summary")).to_contain_text(f"Won in {len(clues)} guesses")
    expect(page.get_by_text("The best guess.")).to_have_count(len(clues))


def test_keyboard_alone_with_reload_back_and_undo(page, client):
    page.goto("/")
    expect(page.get_by_label("Next guess")).to_be_attached()
    page.keyboard.type("CRANE355")
    expect_query(page, "?clue=crane=bbybg")
    for key in ("ArrowUp", "ArrowRight", "ArrowRight", "Enter", "Space"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Letter 3, A, grey")).to_be_focused()
    page.keyboard.type("3maybx")
    page.keyboard.press("Backspace")
    page.keyboard.type("e")
    # What the first clue promises is coloured already.
    expect_query(page, "?clue=crane=bbybg&clue=maybe=bybbg")
    press(page, "Undo")
    reload(page, "clue=crane=bbybg$")
    expect_advice(page, client, "clue=crane=bbybg")
    page.go_back()
    expect(page.get_by_role("group", name="Guess 2: MAYBE")).to_be_visible()


def test_a_mistyped_tile_is_pointed_out_and_fixed_in_one_tap(page):
    page.goto("/?clue=rigor=ygggg")
    expect(page.get_by_role("button", name="Letter 1, R, yellow, perhaps mistyped")).to_be_visible()
    page.get_by_role("button", name="Make R grey").press("Enter")
    expect_query(page, "?clue=rigor=bgggg")
    expect(region(page, "Likeliest answers")).to_contain_text("VIGOR 100%")


def test_an_unlisted_or_illegal_word_has_a_way_out(page, client):
    page.goto("/?mode=hard&clue=crane=bbybg&clue=zzzzz=bbbbb")
    expect(page.get_by_role("alert")).to_contain_text("'zzzzz' is not on the list")
    press(page, "My game takes it")
    expect(page.get_by_role("alert")).to_contain_text("letter 5 must be E")
    page.get_by_label("Mode").select_option("normal")
    expect_advice(page, client, "clue=crane=bbybg&clue=zzzzz=bbbbb&allow-unlisted")


def test_a_lost_game_can_be_played_on(page):
    page.goto("/?max-guesses=1&clue=crane=bbbbb")
    expect(region(page, "Result")).to_contain_text("No guesses are left")
    expect(page.get_by_label("Next guess")).to_have_count(0)
    press(page, "Play on")
    expect(region(page, "Best guesses")).to_be_visible()


def test_a_chosen_guess_splits_the_answers_into_bars_that_open(page, client):
    page.goto("/?clue=crane=bbbbb")
    word = expect_advice(page, client, "clue=crane=bbbbb")["suggestions"][2]["word"]
    press(page, word.upper())
    split = region(page, "How it splits the answers")
    expect(split.get_by_role("heading")).to_have_text(f"How {word.upper()} splits them")
    bucket = client.get(f"/api/explain?clue=crane=bbbbb&word={word}").json()["buckets"][0]
    first = split.get_by_role("listitem").first
    first.get_by_role("button").press("Enter")
    expect(first).to_contain_text(" ".join(bucket["words"]).upper())


def test_hints_hide_the_advice_until_it_is_asked_for(page):
    page.goto("/?clue=crane=bbybg")
    press(page, "Hints only", "switch")
    press(page, "Get a hint")
    expect(region(page, "Hints").get_by_role("listitem")).to_have_text([re.compile("words fit")])
    expect(region(page, "Best guesses")).to_have_count(0)
    press(page, "Show the advice")
    expect(region(page, "Best guesses")).to_be_visible()
    page.keyboard.type("fudge")
    expect(region(page, "Best guesses")).to_have_count(0)


def test_quick_advice_comes_first_and_a_newer_request_cancels(browser, few_words, monkeypatch):
    gate = Gate(monkeypatch)
    with serving(Defaults(few_words, Lookahead())) as client, page_of(browser, client) as page:
        page.goto("/?clue=crane=bbbbb")
        expect(region(page, "Best guesses").get_by_role("status")).to_contain_text("searching")
        assert gate.next_arrival() == "crane=bbbbb"
        press(page, "Letter 3, A, grey")
        assert gate.next_cancelled() == "crane=bbbbb"
        gate.open()
        expect_advice(page, client, "clue=crane=bbybb")


def test_several_boards_take_one_word_and_undo_it_together(page, client):
    page.goto("/")
    page.get_by_label("Boards").select_option("2")
    boards = [page.get_by_role("group", name=f"Board {number}") for number in (1, 2)]
    expect(boards[1]).to_be_visible()
    page.get_by_label("Next guess").fill("crane")
    colour(boards[0], "ggggg")
    page.keyboard.type("drill")
    clues = "clue=crane=ggggg,bbbbb&clue=drill=,bbbbb"
    expect(page).to_have_url(re.compile(f"{clues}$"))
    expect_advice(page, client, f"boards=2&{clues}")
    press(page, "Undo")
    expect(page.get_by_role("group", name="Guess 2")).to_have_count(0)


def test_a_review_from_share_text_and_words(page, client):
    page.goto("/?view=review")
    page.get_by_label("Words played").evaluate(PASTE, SHARE)
    # What is not yet sent outlasts a change of settings.
    page.get_by_label("Prior").select_option("uniform")
    expect(page.get_by_role("contentinfo")).to_contain_text("prior uniform")
    expect(page.get_by_label("Share text")).to_have_value(SHARE)
    page.get_by_role("textbox", name="Answer").fill("fudge")
    press(page, "Review")
    expect(region(page, "What each row could have been")).to_contain_text("DRONE")
    page.get_by_label("Words played").fill("salet, drone")
    press(page, "Review")
    reload(page, "played=salet,drone")
    review = client.get("/api/review?word=salet&word=drone&word=fudge").json()
    expect(region(page, "Summary")).to_contain_text(f"{review['par']:.2f} par")
    expect(region(page, "Summary")).to_contain_text("Puzzle 1,234")
    turns = region(page, "Turn by turn").get_by_role("listitem")
    expect(turns).to_contain_text([f"Loss{turn['loss']:.2f}" for turn in review["turns"]])
    expect(region(page, "The bot's game").get_by_role("img")).to_have_count(len(review["bot"]))


def test_openers_are_ranked_and_a_tree_is_walked(page, client):
    page.goto("/?view=explore")
    press(page, "Optimal play")
    expect(region(page, "Openers").get_by_role("columnheader", name="Mean")).to_be_visible()
    page.get_by_label("Your own opener").fill("Fudge")
    press(page, "Look up")
    study = client.get("/api/opener?word=fudge").json()
    expect(region(page, "The opener's score")).to_contain_text(f"{study['solution']['mean']:.4f}")
    walk = region(page, "Walk the tree")
    walk.get_by_role("link", name="FUDGE: grey, grey, grey, grey, grey").press("Enter")
    reload(page, "branch=bbbbb")
    second = study["tree"]["branches"]["bbbbb"]["guess"].upper()
    expect(walk.get_by_role("status")).to_contain_text(f"Play {second},")
    walk.get_by_role("link", name="Up a branch").press("Enter")
    expect(walk.get_by_role("status")).to_contain_text("Play FUDGE,")


def test_every_view_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    for query, last_to_come in [
        ("clue=crane=bbbbb", "words left"),
        ("clue=crane=bbbbb,bbybg,bbbbg,ggggg&boards=4", "Likeliest answers"),
        ("clue=rigor=ygggg", "Make R grey"),
        ("view=review&played=salet,drone&answer=fudge", "To share"),
        ("view=explore&opener=salet", "Walk the tree"),
    ]:
        page.goto(f"/?{query}")
        press(page, "More settings")
        expect(page.get_by_text(last_to_come).first).to_be_visible()
        expect(page.locator(".working, .waiting")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, query


def test_the_theme_and_the_palette_are_remembered(page):
    page.emulate_media(color_scheme="dark")
    page.goto("/?clue=crane=bbybg")
    expect(page.locator("html")).to_have_css("background-color", "rgb(22, 20, 28)")
    press(page, "Dark theme")
    press(page, "Colour-blind palette")
    page.reload()
    expect(page.locator("html")).to_have_css("background-color", "rgb(246, 243, 236)")
    green = page.get_by_role("button", name="Letter 5, E, green")
    expect(green).to_have_css("background-color", "rgb(200, 80, 10)")


def test_text_in_the_address_stays_text(page):
    page.goto("/?clue=<i>word</i>=bbbbb")
    expect(page.get_by_role("alert")).to_contain_text("'<i>word</i>' has 11 letters")
    expect(page.locator("i")).to_have_count(0)


def test_own_lists_may_have_other_letters_and_lengths(browser):
    own = {"guesses": ("año", "uña", "oso", "asa")}
    with serving(Defaults(own)) as client, page_of(browser, client) as page:
        page.goto("/")
        page.get_by_label("Next guess").fill("AÑO")
        colour(page.get_by_role("group", name="Guess 1: AÑO"), "ygb")
        expect(region(page, "Likeliest answers")).to_contain_text("UÑA 100%")
