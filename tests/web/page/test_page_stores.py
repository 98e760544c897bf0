"""My games, Group, and the offer of past answers."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.browsing import control, expect_advice, press, region, upload
from support.game_server import DAYS, HANG, game_server

from bitsleft.history.stored import stored_answers
from bitsleft.player.log.stored import stored_games

GAMES = "date,guesses\n2026-03-31,crane moist swamp\n2026-04-01,adieu fizzy\n"
CHAT = "31/03/2026, 08:14 - <i>Fox</i>: Wordle 1,746 4/6\n31/03/2026, 08:20 - Owl: Wordle 1,746 X/6"
DROP = """(zone, text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "chat.txt"));
  zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def logged():
    return [(str(one.date), " ".join(one.guesses), one.mode) for one in stored_games().values()]


@pytest.mark.served_by("server")
def test_a_newcomer_sees_the_offer_on_the_first_screen_and_whom_it_contacts(
    phone, client, monkeypatch
):
    with game_server(monkeypatch) as mock:
        phone.goto("/")
        expect_advice(phone, client, "familiar")
        expect(region(phone, "Past answers").get_by_role("heading")).to_be_in_viewport(ratio=1)
        mock.faults[DAYS[-2]] = [HANG]
        press(phone, "Fetch from 127.0.0.1")
        expect(region(phone, "Past answers")).to_contain_text("1 of 7 days from 127.0.0.1")
        # The fetch is the server's, and outlasts the page.
        phone.reload()
        press(phone, "Stop")
        mock.finished.set()
        expect(region(phone, "Past answers")).to_contain_text("past answers missing")


@pytest.mark.served_by("server")
def test_a_fetch_that_fails_says_why_and_can_be_tried_again(page, monkeypatch):
    with game_server(monkeypatch) as mock:
        mock.faults[DAYS[-1]] = [(403, b"", {})]
        page.goto("/")
        press(page, "Fetch from 127.0.0.1")
        expect(page.get_by_role("alert")).to_contain_text("403")
        expect(page.get_by_role("alert")).not_to_contain_text("bitsleft history")
        press(page, "Fetch from 127.0.0.1")
        expect(region(page, "Past answers")).to_contain_text("You have every past answer")


def test_imported_answers_change_the_advice_at_once_and_are_replaced_only_if_asked(page):
    page.goto("/?clue=valse=gggbg")
    likeliest = region(page, "Likeliest answers").get_by_role("listitem").first
    expect(likeliest).to_contain_text("VALUE")
    upload(region(page, "Past answers"), "past.csv", "2026-12-20,value\n")
    expect(region(page, "Past answers")).to_contain_text("Added 1 answer.")
    expect(likeliest).to_contain_text("VALVE")
    upload(region(page, "Past answers"), "past.csv", "2026-12-20,fudge\n")
    press(page, "Replace them")
    expect(region(page, "Past answers")).to_contain_text("replaced 1")
    assert list(stored_answers().values()) == ["fudge"]


def test_a_game_is_kept_in_one_tap_from_solve_or_review(page):
    page.goto("/?clue=crane=bbybg&clue=value=ggggg&mode=hard")
    press(page, "Add to My games")
    expect(control(page, "In My games", "link")).to_be_visible()
    assert logged() == [("2026-12-25", "crane value", "hard")]
    page.goto("/?" + "clue=mamma=bbbbb&" * 6)
    page.get_by_label("The answer").fill("fudge")
    press(page, "Review")
    expect(region(page, "Summary")).to_contain_text("Lost after 6 guesses")
    press(page, "Add to My games")
    expect(page.get_by_role("alert")).to_contain_text("has another game in the log: CRANE VALUE")
    press(page, "Replace it")
    press(page, "In My games", "link")
    expect(region(page, "Your games").get_by_role("link")).to_contain_text("X25 Dec 2026")


def test_a_game_keeps_its_day_under_a_prior_that_has_none(page):
    page.goto("/?date=2026-03-01&prior=uniform&clue=crane=bbybg&pending=value=bybbg")
    press(page, "That was it")
    press(page, "Add to My games")
    expect(control(page, "In My games", "link")).to_be_visible()
    assert logged() == [("2026-03-01", "crane value", "normal")]
    press(page, "Review this game", "link")
    expect(region(page, "Summary")).to_contain_text("1 Mar 2026")


@pytest.mark.served_by("server", "site")
def test_games_are_imported_charted_reviewed_removed_and_exported(page, client):
    page.goto("/?view=games")
    games = region(page, "Your games")
    upload(games, "games.csv", GAMES)
    expect(games).to_contain_text("Added 2 games.")
    season = client.get("/api/log/stats?familiar").json()
    expect(region(page, "Your season")).to_contain_text(f"{season['loss']:.2f} cost a game")
    expect(region(page, "Your season").get_by_label("3: 1 game")).to_be_visible()
    expect(region(page, "Month by month").get_by_role("listitem")).to_contain_text(["Apr", "Mar"])
    whole = logged()
    press(page, "Remove the game of 31 Mar 2026")
    expect(region(page, "Your season")).to_contain_text("1 game: 1 Apr 2026.")
    press(page, "Undo")
    expect(games.get_by_role("link")).to_have_count(2)
    assert logged() == whole
    with page.expect_download() as saved:
        press(page, "Export")
    assert (
        Path(saved.value.path()).read_bytes().decode()
        == client.get("/api/log/export").json()["csv"]
    )
    games.get_by_role("link").last.press("Enter")
    expect(region(page, "Summary")).to_contain_text("Puzzle 1,746")


def test_a_game_known_by_its_score_counts_is_undone_and_gains_its_words(page):
    page.goto("/?view=games")
    games = region(page, "Your games")
    upload(games, "scores.csv", "Date,Score\n2026-03-30,X\n2026-03-31,3")
    expect(region(page, "Your season")).to_contain_text("5.00 guesses a game")
    expect(region(page, "Your season")).to_contain_text("No marks for 2 games")
    whole = stored_games()
    press(page, "Remove the game of 30 Mar 2026")
    press(page, "Undo")
    expect(games.get_by_role("link")).to_have_count(2)
    assert stored_games() == whole
    games.get_by_role("link").first.press("Enter")
    page.get_by_label("Words played").fill("crane moist swamp")
    press(page, "Review")
    press(page, "It was SWAMP")
    press(page, "Add to My games")
    press(page, "In My games", "link")
    expect(region(page, "Your season")).to_contain_text("No marks for 1 game:")


def test_a_full_board_is_not_taken_for_a_win_and_a_loss_needs_no_answer(page):
    page.goto("/?view=review&played=fight,light,might,night,right,sight")
    press(page, "Show the review")
    expect(region(page, "What was the answer?")).to_contain_text("If SIGHT did not win")
    page.goto("/?" + "clue=mamma=bbbbb&" * 6)
    press(page, "Add to My games")
    expect(control(page, "In My games", "link")).to_be_visible()
    assert [(game.won, game.answer) for game in stored_games().values()] == [(False, None)]


@pytest.mark.served_by("server", "site")
def test_a_bad_or_huge_file_gets_one_message_and_stores_nothing(page):
    page.goto("/?view=games")
    upload(region(page, "Your games"), "games.csv", GAMES + "2026-04-02,crane zzzzz\n")
    expect(page.get_by_role("alert")).to_contain_text("games.csv")
    upload(region(page, "Your games"), "games.csv", GAMES + "\n" * 6_000_000)
    expect(page.get_by_role("alert")).to_contain_text("larger than 5 MB")
    assert logged() == []


def test_a_chat_is_dropped_or_pasted_and_its_names_stay_text(page):
    page.goto("/?view=group")
    page.locator(".drop").evaluate(DROP, CHAT)
    rows = region(page, "The table").get_by_role("row")
    expect(rows).to_contain_text(["Player", "<i>Fox</i> too few to judge14.000+3.00", "Owl"])
    expect(page.locator("i")).to_have_count(0)
    page.get_by_label("Your name").select_option("Owl")
    press(page, "Add to My games")
    expect(page.get_by_role("status").filter(has_text="Added 1 game.")).to_be_visible()
    assert [(str(day), game.won) for day, game in stored_games().items()] == [("2026-03-31", False)]
    page.get_by_label("Or paste it").fill("Good morning")
    press(page, "Show the table")
    expect(page.get_by_role("alert")).to_contain_text("The pasted text")
