"""A player's own opener and its sheet, and the views Play and Practise."""

import datetime
import re

import pytest
from playwright.sync_api import expect
from support.browsing import choose, control, page_of, press, region, reload, upload
from support.serving import serving

from bitsleft import Game, mark_move, plan
from bitsleft.service.defaults import Defaults
from bitsleft.strategies.named import as_strategy

DAY = datetime.date(2026, 3, 1)


@pytest.fixture(scope="module")
def daily(few_words):
    return few_words | {"answers": few_words["guesses"][::2], "prior": "daily", "date": DAY}


def type_word(page, word):
    page.get_by_label("Next guess").fill(word)


@pytest.mark.served_by("server", "site")
def test_an_opener_gets_its_figures_and_a_sheet_of_any_size(browser, daily):
    sheets = {n: plan(Game(**daily), "crane", n, familiar=True, effort=0.3) for n in (6, 2)}
    with serving(Defaults(daily, threads=1)) as client, page_of(browser, client) as page:
        page.goto("/?view=explore")
        page.get_by_label("Your own opener").fill("qqqqq")
        press(page, "Look up")
        expect(page.get_by_role("alert")).to_contain_text("not on the list")
        page.get_by_label("Your own opener").fill("Crane")
        press(page, "Look up")
        means = [
            client.get(f"/api/outlook?word=crane&familiar&mode={mode}").json()["mean"]
            for mode in ("normal", "hard")
        ]
        figures = region(page, "Your opener").get_by_role("row", name="Guesses a game")
        expect(figures.get_by_role("cell")).to_have_text([f"{mean:.2f}" for mean in means])
        for size, sheet in sheets.items():
            press(region(page, "How much to learn"), f"{size} words")
            said = f"With {size} words to learn after CRANE, and the advice after that, a game"
            expect(region(page, "Your second word")).to_contain_text(
                f"{said} takes {sheet.mean:.2f}"
            )
            expect(page.get_by_text("Looking for a better sheet")).to_have_count(0)
            shown = region(page, "The sheet").locator(".word")
            expect(shown).to_have_text([row.guess.upper() for row in sheet.rows])


def test_a_real_sheet_can_be_stopped_and_prints_on_one_page(page):
    page.goto("/?view=explore&mine=tarse")
    press(page, "Stop")
    expect(region(page, "Your second word")).to_contain_text("First version")
    expect(page.get_by_text("Looking for a better sheet")).to_have_count(0)
    lines = region(page, "The sheet").get_by_role("listitem")
    expect(lines).to_have_count(12)
    page.emulate_media(media="print")
    expect(lines.nth(170)).to_be_visible()
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1


def test_a_game_ends_in_its_review_and_stays_out_of_the_log(phone, client):
    phone.goto("/?view=play&seed=5")
    expect(region(phone, "Your game")).to_contain_text("Find a random word")
    words = "&".join(["word=fuzzy"] * 6)
    day = client.get("/api/setup").json()["settings"]["date"]
    assert client.get(f"/api/play?seed=5&date={day}&word=fuzzy").json()["answer"] is None
    answer = client.get(f"/api/play?seed=5&date={day}&{words}").json()["answer"]
    type_word(phone, "qqqqq")
    expect(phone.get_by_role("alert")).to_contain_text("not on the list")
    press(phone, "Take it back")
    type_word(phone, "fuzzy")
    expect(phone.locator(".board").get_by_role("img")).to_have_count(1)
    phone.keyboard.press("Backspace")
    reload(phone)
    expect(phone.locator(".board").get_by_role("img")).to_have_count(1)
    type_word(phone, answer)
    expect(region(phone, "Your game")).to_contain_text("Won in 2 guesses")
    press(phone, "See the review")
    summary = region(phone, "Summary")
    expect(summary).to_contain_text("Practice · Normal mode")
    expect(summary.get_by_role("link", name="Play another")).to_be_visible()
    expect(summary.get_by_role("button", name=re.compile("Share|My games"))).to_have_count(0)
    press(phone, "See every choice", "link")
    type_word(phone, answer)
    press(phone, "All green")
    expect(control(phone, "Review this game", "link")).to_have_attribute(
        "href", re.compile("pract")
    )
    expect(control(phone, "Add to My games")).to_have_count(0)


def test_a_word_that_is_refused_late_costs_no_other_row(phone):
    phone.goto("/?view=play&seed=5&word=fuzzy&word=moisr&word=plumb")
    expect(phone.get_by_role("alert")).to_contain_text("moisr")
    expect(phone.locator(".board").get_by_role("img")).to_have_count(1)
    phone.keyboard.press("Backspace")
    expect(phone.get_by_label("Next guess")).to_have_value("mois")
    choose(phone, "Mode", "hard")
    expect(phone.locator(".board").get_by_role("img")).to_have_count(1)
    choose(phone, "Lists", "original")
    expect(phone.locator(".board").get_by_role("img")).to_have_count(0)
    expect(region(phone, "Play another")).to_have_count(0)
    type_word(phone, "crane")
    expect(phone.locator(".board").get_by_role("img")).to_have_count(1)


def test_a_past_day_is_played_by_its_date_and_today_never_is(phone, client):
    phone.goto("/?view=games")
    upload(region(phone, "Past answers"), "past.csv", f"{DAY},swamp\n")
    expect(phone.get_by_text("Added 1 answer")).to_be_visible()
    press(phone, "Play a game", "link")
    expect(phone.get_by_label("A past day's word")).to_have_attribute("max", str(DAY))
    phone.get_by_label("A past day's word").press_sequentially("03012026")
    expect(region(phone, "Your game")).to_contain_text("Find the word of 1 Mar 2026")
    type_word(phone, "swamp")
    expect(region(phone, "Your game")).to_contain_text("Won in 1 guess")
    phone.get_by_label("A past day's word").fill("2026-02-02")
    expect(phone.get_by_role("alert")).to_contain_text("is not stored")
    today = client.get("/api/setup").json()["settings"]["date"]
    assert "is over" in client.get(f"/api/play?date={today}&word=swamp").json()["error"]


def test_practice_marks_a_word_and_shows_the_better_one(browser):
    options = {"words": "original"}
    position = Game(**options).after("salet=bbbyb", "drone=ybbbg")
    move = mark_move(position, "fudge", familiar=True)
    defaults = Defaults(options, as_strategy("entropy"), threads=1)
    with serving(defaults) as client, page_of(browser, client) as page:
        page.goto("/?view=practise")
        expect(region(page, "Nothing to practise yet")).to_be_visible()
        page.goto("/?view=games")
        upload(
            region(page, "Import and backup"),
            "games.csv",
            f"date,guesses,answer\n{DAY},salet drone fudge,fudge\n",
        )
        press(page, "Practise", "link")
        mine = region(page, "Your move")
        expect(mine).to_contain_text("Your game of 1 Mar 2026")
        type_word(page, "fudge")
        expect(mine).to_contain_text(f"it gives away {move.loss:.2f} guesses")
        expect(mine).to_contain_text(move.reason)
        press(page, "Try another word")
        type_word(page, move.best_guess)
        expect(mine).to_contain_text("Right.")
        press(page, "Next")
        expect(mine).to_contain_text("A fresh position")
        press(page, "Skip")
        expect(region(page, "That was the last one")).to_be_visible()
