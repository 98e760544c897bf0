"""The Solve view's advice, on lists that are short enough to search."""

import re

import pytest
from playwright.sync_api import expect
from support.browsing import (
    choose,
    colour,
    control,
    expect_advice,
    expect_query,
    page_of,
    press,
    region,
    reload,
    row,
    type_words,
)
from support.serving import Gate, serving

from bitsleft import rules
from bitsleft.service.defaults import Defaults
from bitsleft.strategies.lookahead import Lookahead


@pytest.fixture
def client(small):
    return small


@pytest.mark.served_by("server", "site")
def test_a_whole_game_by_the_advice_and_its_review(page, client):
    page.goto("/?view=solve")
    clues = []
    while not clues or not clues[-1].endswith("ggggg"):
        advice = expect_advice(page, client, "&".join(["familiar", *clues]))
        word = advice["suggestions"][0]["word"]
        standing = "Proven best" if advice["proven"] else "Best found"
        expect(region(page, "Your next word")).to_contain_text(standing)
        press(page, f"I played it: {word.upper()}")
        clues.append(f"clue={word}={rules.pattern(word, 'fudge')}")
        colour(row(page, len(clues)), rules.pattern(word, "fudge"))
        press(page, "Done")
    expect(region(page, "Result")).to_contain_text(f"Solved in {len(clues)} guesses")
    press(page, "Review this game", "link")
    expect(region(page, "Summary")).to_contain_text(f"Won in {len(clues)} guesses")
    expect(page.locator(".turn .skill")).to_have_text(["Skill 99"] * len(clues))


def test_keyboard_alone_with_reload_back_and_undo(page, client):
    page.goto("/?view=solve")
    expect(page.get_by_label("Next guess")).to_be_attached()
    page.keyboard.type("CRANE")
    for key in ("ArrowUp", "ArrowRight", "ArrowRight", "Enter", "Space", "Enter"):
        page.keyboard.press(key)
    expect(control(page, "Letter 3, A, grey")).to_be_focused()
    page.keyboard.type("355\nmaybx")
    page.keyboard.press("Backspace")
    page.keyboard.type("e\n")
    # What the first clue promises is coloured already, and one Enter does not settle it.
    expect_query(page, "?clue=crane=bbybg&pending=maybe=bybbg")
    page.keyboard.press("Enter")
    expect_query(page, "?clue=crane=bbybg&clue=maybe=bybbg")
    page.keyboard.press("Backspace")
    reload(page)
    expect_advice(page, client, "clue=crane=bbybg&familiar")
    page.go_back()
    expect(row(page, 2)).to_be_visible()


def test_a_mistyped_tile_is_fixed_in_one_tap_and_named_in_the_palettes_colours(page):
    page.goto("/?clue=rigor=bgggy")
    expect(control(page, "Letter 5, R, yellow, perhaps mistyped")).to_be_visible()
    choose(page, "Colour-blind palette")
    expect(page.get_by_role("alert")).not_to_contain_text("green")
    page.get_by_role("button", name="Make R orange").press("Enter")
    expect_query(page, "?clue=rigor=bgggg")
    expect(region(page, "Likeliest answers")).to_contain_text("VIGOR 100%")
    expect(page.locator(".lead")).to_be_focused()


def test_a_refused_clue_of_a_link_is_named_by_its_row_and_has_a_way_out(page, client):
    page.goto("/?mode=hard&clue=crane=bbybg&clue=zzzzz=bbbbb")
    expect(page.get_by_role("alert")).to_contain_text("Guess 2'zzzzz' is not on the list")
    press(page, "My game takes it")
    expect(page.get_by_role("alert")).to_contain_text("letter 5 must be E")
    press(page, "Use normal mode")
    expect_advice(page, client, "clue=crane=bbybg&clue=zzzzz=bbbbb&allow-unlisted&familiar")


def test_the_numbers_are_one_tap_further_and_any_word_has_its_risk_and_play(page, client):
    page.goto("/?clue=crane=bbbbb&max-guesses=3")
    advice = expect_advice(page, client, "clue=crane=bbbbb&max-guesses=3&familiar")
    expect(region(page, "Best guesses")).to_have_count(0)
    press(page, "Show the numbers")
    words = [one["word"].upper() for one in advice["suggestions"]]
    expect(region(page, "Best guesses").get_by_role("rowheader")).to_have_text(words)
    press(page, words[2])
    split = region(page, "How it splits the answers")
    expect(split.get_by_role("heading")).to_have_text(f"How {words[2]} splits them")
    bucket = client.get(f"/api/explain?clue=crane=bbbbb&word={words[2]}").json()["buckets"][0]
    split.get_by_role("listitem").first.get_by_role("button").press("Enter")
    expect(split.get_by_role("listitem").first).to_contain_text(" ".join(bucket["words"]).upper())
    page.get_by_label("Try any word").fill("drone")
    press(page, "Split")
    own = client.get("/api/suggest?clue=crane=bbbbb&max-guesses=3&first=drone").json()
    expect(split).to_contain_text(f"{own['suggestions'][0]['risk']:.1%} risk")
    press(split, "Use DRONE")
    expect(page).to_have_url(re.compile("pending=drone=bbbbb$"))


TRAP = ("batch", "catch", "hatch", "latch", "match")


def test_the_advice_keeps_the_streak_and_says_why(browser):
    own = Defaults({"guesses": (*TRAP, "climb"), "answers": TRAP, "max_guesses": 2})
    with serving(own) as client, page_of(browser, client) as page:
        page.goto("/?view=solve")
        lead = region(page, "Your next word")
        expect(lead).to_contain_text("CLIMB tests several of their letters at once")
        expect(lead.locator(".pick .word")).to_have_text("CLIMB")


def test_hard_mode_warns_of_a_word_before_it_counts(browser):
    own = Defaults({"guesses": (*TRAP, "climb"), "answers": TRAP, "max_guesses": 3})
    with serving(own) as client, page_of(browser, client) as page:
        page.goto("/?mode=hard")
        type_words(page, "batch")
        colouring = region(page, "Colour the tiles")
        expect(colouring).to_contain_text("BATCH could lock you into a trap: 4 words fit ?ATCH")
        press(page, "Undo")
        expect(region(page, "Your next word").locator(".pick .word")).to_have_text("CLIMB")


def test_colours_that_only_junk_fits_come_with_their_fixes(browser):
    weights = {"braid": 1e4, "vraic": 1, "crane": 1}
    own = Defaults({"guesses": tuple(weights), "prior": weights})
    with serving(own) as client, page_of(browser, client) as page:
        page.goto("/?clue=crane=yggbb")
        expect(page.get_by_text("Only very unlikely words fit")).to_be_visible()
        page.get_by_role("button", name="Make C grey").click()
        expect(region(page, "Your next word").locator(".pick .word")).to_have_text("BRAID")


def test_hints_hide_the_advice_until_it_is_asked_for(page):
    page.goto("/?clue=crane=bbybg")
    choose(page, "Hints only")
    press(page, "Get a hint")
    expect(region(page, "Hints").get_by_role("listitem")).to_have_text([re.compile("words fit")])
    expect(region(page, "Your next word")).to_have_count(0)
    press(page, "Show the advice")
    expect(region(page, "Your next word")).to_be_visible()
    page.keyboard.type("maybe")
    colour(row(page, 2), rules.pattern("maybe", "value"))
    press(page, "Done")
    expect(region(page, "Hints")).to_be_visible()


@pytest.mark.served_by("server")
def test_quick_advice_comes_first_and_a_newer_request_cancels(browser, few_words, monkeypatch):
    gate = Gate(monkeypatch)
    with serving(Defaults(few_words, Lookahead())) as client, page_of(browser, client) as page:
        page.goto("/?clue=crane=bbbbb")
        expect(region(page, "Your next word")).to_contain_text("Still searching")
        assert gate.next_arrival() == "crane=bbbbb"
        press(page, "Letter 3, A, grey")
        assert gate.next_cancelled() == "crane=bbbbb"
        gate.open()
        press(page, "Done")
        expect_advice(page, client, "clue=crane=bbybb&familiar")


@pytest.mark.served_by("server", "site")
def test_text_in_the_address_stays_text(page):
    page.goto("/?clue=<i>word</i>=bbbbb")
    expect(page.get_by_role("alert")).to_contain_text("'<i>word</i>' has 11 letters")
    expect(page.locator("i")).to_have_count(0)


def test_the_last_guess_has_its_chance_and_no_forecast_past_the_limit(page):
    page.goto("/?max-guesses=2&clue=crane=bbbbb")
    press(page, "Why?")
    expect(region(page, "Your next word")).to_contain_text("This is your last guess")
    expect(region(page, "What is left")).not_to_contain_text("guesses in all")


def test_the_words_of_several_boards_are_not_summed(page):
    page.goto("/?boards=4")
    press(page, "Why?")
    expect(region(page, "What is left").locator(".figure")).to_have_text([re.compile("bits left")])
