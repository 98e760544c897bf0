"""A review has its own day and mode, asks what it cannot know, and spoils nothing."""

import base64
import datetime
import json
import re
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect
from support.browsing import (
    address,
    choose,
    control,
    expect_query,
    page_of,
    paste,
    press,
    region,
    switch_to,
    tap_keys,
    type_words,
)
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
    if share:
        paste(page, share)
        expect(region(page, "Your game")).to_contain_text("Type your word for each row")
    type_words(page, words)


def expect_marks(page, client, words, **options):
    asked = {"word": words.split(), "familiar": True, **options}
    marks = client.get("/api/review", params=asked).json()
    dials = [f"{marks['skill']} of 99 Skill", f"{marks['luck_score']} of 99 Luck"]
    expect(region(page, "Summary").locator(".dial")).to_contain_text(dials)
    expect(page.locator(".sum")).to_contain_text(f"{marks['printed']['par']:.2f} par")
    turns = region(page, "Turn by turn").get_by_role("listitem")
    expect(turns).to_contain_text([f"Skill {turn['skill']}" for turn in marks["turns"]])
    return marks


def test_a_newcomer_has_a_review_in_two_taps_and_walks_through_it(phone, client):
    phone.goto("/")
    control(phone, "Review my game", "link").tap()
    for word in ("adieu", "story", "pinch", "emoji"):
        tap_keys(phone, word)
        # By habit, as in the game.
        control(phone, "Enter").tap()
    control(phone, "I won with EMOJI").tap()
    marks = expect_marks(phone, client, "adieu story pinch emoji")
    weakest = marks["turns"][marks["weakest_turn"] - 1]
    opened = phone.locator(".turn.open")
    expect(opened).to_contain_text("Weakest")
    for part in (control(phone, "Share"), control(opened, weakest["best_guess"].upper(), "img")):
        expect(part).to_be_in_viewport(ratio=1)
    region(phone, "Turn by turn").get_by_role("button").first.tap()
    for turn in marks["turns"]:
        expect(opened).to_contain_text(turn["comment"])
        opened.get_by_role("button").last.tap()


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
        friend.goto(link[link.index("/#") :])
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
        switch_to(page, "My games")
        press(page, "Fetch from 127.0.0.1")
        expect(page.get_by_role("progressbar", name="Days fetched")).to_be_visible()
        expect(region(page, "Past answers")).to_contain_text("You have every past answer")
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
    page.goto("/")
    enter(page, f"{STARRED[1]}\n", share_of(*STARRED))
    expect(region(page, "Summary")).to_contain_text("Puzzle 1,746 of 31 Mar 2026 · Hard mode")
    expect_marks(page, client, STARRED[1], puzzle=1746, mode="hard")
    region(page, "Turn by turn").get_by_role("button", name="STAFF").press("Enter")
    press(page, "See every choice", "link")
    expect(region(page, "How it splits the answers")).to_contain_text("STAFF")
    expect(page.get_by_role("contentinfo")).to_contain_text("31 Mar 2026. Hard mode")
    expect(control(page, "Back to the review", "link")).to_be_in_viewport()
    press(page, "Back to the review", "link")
    enter(page, f"{UNSTARRED[1]}\n", share_of(*UNSTARRED))
    expect(region(page, "Summary")).to_contain_text("Puzzle 1,234 of 4 Nov 2024 · Normal mode")
    expect_marks(page, client, UNSTARRED[1], puzzle=1234)
    switch_to(page, "Solve")
    expect_query(page, "")


def test_the_player_has_the_last_word_on_the_mode(page):
    page.goto("/?view=review")
    enter(page, STARRED[1], share_of(*STARRED))
    expect(region(page, "Your game")).to_contain_text("31 Mar 2026 · Hard mode")
    choose(page, "Mode", "normal")
    press(page, "Review")
    expect(region(page, "Summary")).to_contain_text("31 Mar 2026 · Normal mode")


def unveiled(link):
    veiled = dict(parse_qsl(urlsplit(link).fragment))["game"]
    return json.loads(base64.urlsafe_b64decode(veiled + "=="))


def test_a_link_holds_the_game_and_nothing_else_that_was_pasted(page):
    chat = f"Ann: my PIN is 1234\n{share_of(*STARRED)} phew\nBob: see you at the clinic"
    game = [STARRED[1].replace(" ", ","), "", share_of(*STARRED)]
    page.goto("/")
    enter(page, "", chat)
    assert unveiled(address(page)) == ["", *game[1:]]
    enter(page, f"{STARRED[1]}\n")
    expect(region(page, "Summary")).to_be_visible()
    assert unveiled(address(page)) == game
    # The first release's links held it all.
    page.goto("/?" + urlencode({"view": "review", "played": STARRED[1], "share": chat}))
    press(page, "Show the review")
    expect(region(page, "Summary")).to_be_visible()
    assert (unveiled(address(page)), "PIN" in address(page)) == (game, False)


@pytest.mark.parametrize("text", ["CRANE, staff, swamp", "1. crane\n2. staff\n3. swamp\n"])
def test_several_words_are_pasted_at_once(page, text):
    page.goto("/")
    paste(page, "Call me at noon")
    expect(page.get_by_role("alert")).to_contain_text("neither a game's squares nor words of 5")
    expect(control(page, "Paste again")).to_be_visible()
    paste(page, text)
    press(page, "bitsleft", "link")
    press(page, "Review my game", "link")
    press(page, "I won with SWAMP")
    expect(region(page, "Summary")).to_contain_text("Won in 3 guesses")


def test_typed_words_are_not_taken_for_a_win_and_the_answer_outlasts_an_edit(page):
    page.goto("/?view=review")
    enter(page, "adieu story")
    press(page, "I didn't get it")
    type_words(page, "emoji")
    expect(region(page, "Summary")).to_contain_text("Unfinished after 2 guesses")
    press(page, "Edit")
    press(page, "Change guess 1: ADIEU")
    type_words(page, "crane")
    press(page, "Review")
    expect(region(page, "Summary")).to_contain_text("The answer is EMOJI")
    expect(region(page, "Turn by turn").locator("button .tiles")).to_have_text(["CRANE", "STORY"])
    press(page, "Review another game")
    expect_query(page, "", "review")


@pytest.mark.served_by("server")
def test_letters_typed_while_a_review_is_awaited_make_no_guess(page):
    page.route("**/api/recognise*", lambda _: None)
    page.goto("/?view=review")
    enter(page, "adieu story")
    press(page, "I didn't get it")
    page.keyboard.type("emoji")
    expect(region(page, "Reviewing")).to_be_visible()
    expect(page.get_by_role("button", name="Change guess")).to_have_count(2)


def test_a_misspelt_word_is_told_at_once_and_can_be_insisted_on(page):
    page.goto("/?view=review")
    enter(page, "crane mosit")
    expect(page.get_by_role("alert")).to_contain_text("Did you mean MOIST")
    press(page, "My game takes it")
    enter(page, "murky")
    press(page, "I won with MURKY")
    expect(region(page, "Turn by turn")).to_contain_text("MOSIT")


def test_a_word_that_solve_admitted_is_reviewed(page):
    page.goto("/?allow-unlisted=1&clue=vlaxe=gyybg&clue=value=ggggg")
    press(page, "Review this game", "link")
    expect(region(page, "Summary")).to_contain_text("Won in 2 guesses")


LOST = "fight light might night right sight"


def test_a_game_lost_today_is_reviewed_and_kept_from_its_squares(page):
    squares = [as_squares(rules.pattern(word, "tight")) for word in LOST.split()]
    page.goto("/")
    enter(page, f"{LOST}\n", "\n".join(["Wordle 2,015 X/6", *squares]))
    press(page, "Add to My games")
    expect(control(page, "In My games", "link")).to_be_visible()


def test_after_a_loss_an_answer_that_belies_the_colours_is_refused(page):
    page.goto("/?" + "".join(f"clue={word}=bgggg&" for word in LOST.split()))
    press(page, "Review this game", "link")
    page.get_by_label("The answer").fill("fudge")
    press(page, "Find out")
    expect(page.get_by_role("alert")).to_contain_text("when the answer is FUDGE")
    expect(page.get_by_role("alert").get_by_role("img")).to_have_count(2)
    expect(control(page, "Add to My games")).to_have_count(0)
    press(page, "Another answer")
    page.get_by_label("The answer").fill("wight")
    press(page, "Find out")
    expect(region(page, "The bot's game")).to_contain_text("WIGHT")


def test_a_friends_row_is_opened_and_searched(page):
    page.goto("/")
    enter(page, "", share_of(*UNSTARRED))
    press(page, "I only have the squares")
    expect(region(page, "What was the answer?")).to_be_visible()
    type_words(page, "fudge")
    first = region(page, "What each row could have been").get_by_role("listitem").first
    expect(first).not_to_contain_text("SALET")
    first.get_by_role("button", name="Show or search all").press("Enter")
    page.get_by_label("Search these words").fill("alet")
    expect(first.locator(".words")).to_have_text(re.compile(r"^(\wALET ?)+$"))
    expect(first).to_contain_text("SALET")


@pytest.mark.parametrize("game", ["WyJhZGlldSxzdG9y", "%25", "Nw"])
def test_a_damaged_link_says_so(page, game):
    page.goto(f"/?view=review&game={game}")
    expect(page.get_by_role("alert")).to_contain_text("This link is damaged")


def test_the_text_the_link_and_the_picture_are_shared(page, client):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(OLD_LINK)
    press(page, "Show the review")
    summary = expect_marks(page, client, "adieu story pinch emoji", puzzle=2015)["summary"]
    press(page, "Share")
    for what, text in [("text", summary), ("link", address(page))]:
        press(page, f"Copy the {what}")
        expect(page.get_by_role("dialog")).to_contain_text(f"The {what} is copied")
        assert page.evaluate("navigator.clipboard.readText()") == text
        assert not re.search("adieu|story|pinch|emoji", text, re.IGNORECASE)
    with page.expect_download() as saved:
        press(page, "Save the picture")
    colours = {
        colour for _, colour in Image.open(saved.value.path()).convert("RGB").getcolors(10**5)
    }
    assert {(0x1D, 0x81, 0x54), (0xF0, 0xBC, 0x42)} <= colours


def test_a_phone_sends_them_by_its_own_sheet(page):
    page.add_init_script("""navigator.canShare = () => true;
      navigator.share = async ({ text, files }) => { window.sent = text ?? files[0].type; };""")
    page.goto(OLD_LINK)
    for name in ("Show the review", "Share", "Send…"):
        press(page, name)
    assert page.evaluate("sent").endswith(f"out of 99\n{address(page)}")
    press(page, "Send the picture")
    assert page.evaluate("sent") == "image/png"


@pytest.mark.parametrize("clipboard", ["{ writeText: () => Promise.reject() }", "undefined"])
def test_a_refused_clipboard_leaves_the_text_selected(page, clipboard):
    page.add_init_script(f"Object.defineProperty(navigator, 'clipboard', {{ value: {clipboard} }})")
    page.goto(OLD_LINK)
    for name in ("Show the review", "Share", "Copy the text"):
        press(page, name)
    expect(page.get_by_role("dialog")).to_contain_text("would not copy")
    field = page.get_by_label("To copy")
    expect(field).to_be_focused()
    selected = field.evaluate("(f) => f.value.slice(f.selectionStart, f.selectionEnd)")
    assert selected.startswith("Wordle 2,015 4/6\n")
    assert selected == field.input_value()
