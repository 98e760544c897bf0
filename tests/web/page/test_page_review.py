"""A review has its own day and mode, asks what it cannot know, and spoils nothing."""

import datetime

import pytest
from playwright.sync_api import expect
from support.browsing import address, control, expect_query, page_of, paste, press, region
from support.game_server import ANSWERS, DAYS, game_server, set_today

from bitsleft import Game, review, rules
from bitsleft.game.share import as_squares
from bitsleft.history.stored import store

STARRED = ("Wordle 1,746 3/6*", "crane staff swamp")
UNSTARRED = ("Wordle 1,234 3/6", "salet drone fudge")
OLD_LINK = "/?view=review&played=adieu,story,pinch,emoji"


def share_of(heading, words):
    words = words.split()
    return "\n".join([heading, *(as_squares(rules.pattern(word, words[-1])) for word in words)])


def enter(page, words, share=None):
    page.get_by_label("Words played").fill(words)
    if share:
        paste(page.get_by_label("Words played"), share)
    press(page, "Review")


def expect_marks(page, client, words, **options):
    asked = {"word": words.split(), "familiar": True, **options}
    marks = client.get("/api/review", params=asked).json()
    expect(region(page, "Summary")).to_contain_text(f"{marks['printed']['par']:.2f} par")
    turns = region(page, "Turn by turn").get_by_role("listitem")
    expect(turns).to_contain_text([turn["comment"] for turn in marks["turns"]])
    expect(turns).to_contain_text([f"{turn['skill']} skill" for turn in marks["turns"]])
    expect(turns).to_contain_text([f"Cost{loss:.2f}" for loss in marks["printed"]["losses"]])
    return marks


def test_a_link_holds_the_day_and_asks_before_it_spoils(page, browser, client, monkeypatch):
    page.goto(OLD_LINK)
    press(page, "Show the review")
    expect_marks(page, client, "adieu story pinch emoji")
    link, seen = address(page), region(page, "Turn by turn").inner_text()
    assert "emoji" not in link.lower()
    # A day later EMOJI is a used word, which would change every mark of that day's game.
    store({datetime.date(2026, 12, 25): "emoji"})
    set_today(monkeypatch, datetime.date(2026, 12, 26))
    with page_of(browser, client) as friend:
        friend.goto(link[link.index("/?") :])
        expect(region(friend, "Spoiler")).to_contain_text("25 Dec 2026")
        assert "EMOJI" not in friend.content().upper()
        press(friend, "Show the review")
        expect(region(friend, "Turn by turn")).to_have_text(seen, use_inner_text=True)


@pytest.mark.served_by("server")
def test_a_link_reopened_after_a_fetch_is_marked_by_the_days_before_its_own(
    page, client, monkeypatch, tmp_path
):
    words = "crane shelf eagle"
    with game_server(monkeypatch) as mock:
        page.goto(f"/?view=review&played={words.replace(' ', ',')}&date={DAYS[4]}")
        press(page, "Show the review")
        before, link = expect_marks(page, client, words, puzzle=4), address(page)
        assert mock.asked == []
        press(page, "Fetch from 127.0.0.1")
        expect(page.get_by_role("progressbar", name="Days fetched")).to_be_visible()
        expect(region(page, "Past answers")).to_contain_text("You have every past answer")
        expect(page.get_by_role("contentinfo")).not_to_contain_text("No past answers")
        page.goto(link)
        after = expect_marks(page, client, words, puzzle=4)
        expect(region(page, "Summary")).to_contain_text("Puzzle 4 of 23 Jun 2021")
        assert mock.asked == DAYS[::-1]
    assert after["par"] != before["par"]
    (tmp_path / "earlier.csv").write_text("".join(f"{day},{ANSWERS[day]}\n" for day in DAYS[:4]))
    earlier = Game.for_players(history=tmp_path / "earlier.csv")
    alone = review(earlier, words.split(), strategy="expected-score", puzzle=4, familiar=True)
    assert after["turns"] == alone.to_dict()["turns"]


def test_a_link_that_is_refused_still_asks_before_it_shows_its_words(page):
    page.goto(f"{OLD_LINK}&date=2031-01-01")
    press(page, "Show the review")
    expect(page.get_by_role("alert")).to_contain_text("still to come")


def test_each_share_text_is_marked_for_its_own_day_and_mode(page, client):
    page.goto("/?view=review")
    enter(page, STARRED[1], share_of(*STARRED))
    expect(region(page, "Summary")).to_contain_text("Puzzle 1,746 of 31 Mar 2026 · Hard mode")
    expect(page.get_by_role("contentinfo")).to_contain_text("31 Mar 2026. Hard mode")
    expect_marks(page, client, STARRED[1], puzzle=1746, mode="hard")
    press(page, "Choices at guess 2", "link")
    expect(region(page, "How it splits the answers")).to_contain_text("STAFF")
    expect(page.get_by_role("contentinfo")).to_contain_text("31 Mar 2026. Hard mode")
    expect(control(page, "Back to the review", "link")).to_be_in_viewport()
    press(page, "Back to the review", "link")
    press(page, "Edit")
    enter(page, UNSTARRED[1], share_of(*UNSTARRED))
    expect(region(page, "Summary")).to_contain_text("Puzzle 1,234 of 4 Nov 2024 · Normal mode")
    expect_marks(page, client, UNSTARRED[1], puzzle=1234)
    press(page, "Solve", "link")
    expect_query(page, "")


def test_the_form_shows_the_day_and_mode_that_will_be_used(page):
    page.goto("/?view=review")
    page.get_by_label("Mode").select_option("ultra")
    paste(page.get_by_label("Words played"), share_of(*STARRED))
    expect(page.get_by_label("Mode")).to_have_value("hard")
    expect(page.get_by_label("Day")).to_have_value("2026-03-31")
    # What is not yet sent outlasts a change of settings, and the player has the last word.
    page.get_by_label("Prior").select_option("uniform")
    page.get_by_label("Mode").select_option("normal")
    enter(page, STARRED[1])
    expect(region(page, "Summary")).to_contain_text("31 Mar 2026 · Normal mode")


def test_typed_words_are_not_taken_for_a_win(page):
    page.goto("/?view=review")
    enter(page, "adieu story")
    expect(control(page, "It was STORY")).to_be_visible()
    page.get_by_label("Another word").fill("emoji")
    press(page, "Review")
    expect(region(page, "Summary")).to_contain_text("Unfinished after 2 guesses")
    press(page, "Edit")
    expect(page.get_by_role("textbox", name="Answer")).to_have_value("emoji")
    enter(page, "crane value")
    press(page, "It was VALUE")
    expect(region(page, "Summary")).to_contain_text("Won in 2 guesses")
    press(page, "Edit")
    press(page, "Clear")
    expect(page.get_by_label("Words played")).to_have_value("")
    expect_query(page, "?view=review")


def test_a_misspelt_word_is_told_before_anything_is_asked(page):
    page.goto("/?view=review")
    enter(page, "crane mosit murky")
    expect(page.get_by_role("alert")).to_contain_text("Did you mean MOIST")


def test_an_opener_beside_share_text_is_not_taken_for_the_answer(page):
    page.goto("/?view=review")
    enter(page, "salet", share_of(*UNSTARRED))
    expect(region(page, "What was the answer?")).to_contain_text("The squares show 3 guesses")
    page.get_by_label("Another word").fill("fudge")
    press(page, "Review")
    expect(region(page, "What each row could have been")).to_contain_text("The answer is FUDGE")


def test_words_that_belie_the_squares_are_shown_as_tiles_beside_the_form(page):
    page.goto("/?view=review")
    enter(page, "drone salet fudge", share_of(*UNSTARRED))
    expect(page.get_by_role("alert").get_by_role("img")).to_have_count(2)
    expect(page.get_by_role("alert")).not_to_contain_text("bbb")
    expect(page.get_by_label("Words played")).to_have_value("drone salet fudge")


@pytest.mark.parametrize("game", ["WyJhZGlldSxzdG9y", "%25", "Nw"])
def test_a_damaged_link_says_so(page, game):
    page.goto(f"/?view=review&game={game}")
    expect(page.get_by_role("alert")).to_contain_text("This link is damaged")


def test_the_text_and_the_link_are_copied(page, client):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(OLD_LINK)
    press(page, "Show the review")
    summary = expect_marks(page, client, "adieu story pinch emoji", puzzle=2015)["summary"]
    for what, text in [("text", summary), ("link", address(page))]:
        press(page, f"Copy the {what}")
        expect(region(page, "To share")).to_contain_text(f"The {what} is copied")
        assert page.evaluate("navigator.clipboard.readText()") == text


@pytest.mark.parametrize("clipboard", ["{ writeText: () => Promise.reject() }", "undefined"])
def test_a_refused_clipboard_leaves_the_text_selected(page, clipboard):
    page.add_init_script(f"Object.defineProperty(navigator, 'clipboard', {{ value: {clipboard} }})")
    page.goto(OLD_LINK)
    press(page, "Show the review")
    press(page, "Copy the text")
    expect(region(page, "To share")).to_contain_text("would not copy")
    field = page.get_by_label("To copy")
    expect(field).to_be_focused()
    selected = field.evaluate("(f) => f.value.slice(f.selectionStart, f.selectionEnd)")
    assert selected.startswith("Wordle 2,015 4/6\n")
    assert selected == field.input_value()
