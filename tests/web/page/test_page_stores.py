"""My games, Group, and the offer of past answers."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.browsing import (
    control,
    press,
    region,
    switch_to,
    type_words,
    upload,
)
from support.game_server import DAYS, HANG, game_server

from bitsleft.history.stored import stored_answers
from bitsleft.player.log.stored import log_path, stored_games
from bitsleft.player.log.upkeep import log_game

GAMES = "date,guesses\n2026-03-31,crane moist swamp\n2026-04-01,adieu fizzy\n"
CHAT = "31/03/2026, 08:14 - <i>Fox</i>: Wordle 1,746 4/6\n31/03/2026, 08:20 - Owl: Wordle 1,746 X/6"
DROP = """(zone, text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "chat.txt"));
  zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def files(page):
    return region(page, "Import and backup")


def logged():
    return [(str(one.date), " ".join(one.guesses), one.mode) for one in stored_games().values()]


@pytest.mark.served_by("server")
def test_a_fetch_names_whom_it_contacts_and_outlasts_the_page(phone, client, monkeypatch):
    with game_server(monkeypatch) as mock:
        phone.goto("/?view=games&at=answers")
        expect(region(phone, "Past answers").get_by_role("heading")).to_be_in_viewport(ratio=1)
        mock.faults[DAYS[-2]] = [HANG]
        press(phone, "Fetch from 127.0.0.1")
        expect(region(phone, "Past answers")).to_contain_text("1 of 7 days from 127.0.0.1")
        phone.reload()
        press(phone, "Stop")
        mock.finished.set()
        expect(region(phone, "Past answers")).to_contain_text("up to today are missing")


@pytest.mark.served_by("server")
def test_a_fetch_that_fails_says_why_and_can_be_tried_again(page, monkeypatch):
    with game_server(monkeypatch) as mock:
        mock.faults[DAYS[-1]] = [(403, b"", {})]
        page.goto("/?view=games")
        press(page, "Fetch from 127.0.0.1")
        expect(page.get_by_role("alert")).to_contain_text("403")
        expect(page.get_by_role("alert")).not_to_contain_text("bitsleft history")
        press(page, "Fetch from 127.0.0.1")
        expect(region(page, "Past answers")).to_contain_text("You have every past answer")


def test_imported_answers_change_the_advice_at_once_and_are_replaced_only_if_asked(page):
    page.goto("/?clue=valse=gggbg")
    likeliest = region(page, "Likeliest answers").get_by_role("listitem").first
    expect(likeliest).to_contain_text("VALUE")
    expect(page.get_by_text("words that were used still count as likely")).to_be_visible()
    press(page, "Get past answers", "link")
    upload(region(page, "Past answers"), "past.csv", "2026-12-20,value\n")
    expect(region(page, "Past answers")).to_contain_text("Added 1 answer.")
    switch_to(page, "Solve")
    expect(likeliest).to_contain_text("VALVE")
    expect(page.get_by_text("the latest is of 20 Dec 2026")).to_be_visible()
    switch_to(page, "My games")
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
    press(page, "Review this game", "link")
    expect(region(page, "Summary")).to_contain_text("Lost after 6 guesses")
    press(page, "Add to My games")
    expect(page.get_by_role("alert")).to_contain_text("has another game in the log: CRANE VALUE")
    press(page, "Replace it")
    press(page, "In My games", "link")
    expect(region(page, "Your games").get_by_role("link")).to_contain_text("X/6 25 Dec 2026")


def test_a_kept_game_that_is_mended_replaces_itself_and_a_friends_does_not(page):
    log_game(["crane", "moist", "swamp"], puzzle=1746)
    page.goto("/?view=review&played=adieu,story,swamp&date=2026-03-31")
    for name in ("Show the review", "Add to My games"):
        press(page, name)
    expect(page.get_by_role("alert")).to_contain_text("has another game")
    page.goto("/?view=review&played=crane,hoist,swamp&date=2026-03-31")
    for name in ("Show the review", "Replace in My games"):
        press(page, name)
    expect(control(page, "In My games", "link")).to_be_visible()
    assert logged() == [("2026-03-31", "crane hoist swamp", "normal")]


def test_a_game_keeps_its_day_under_a_prior_that_has_none(page):
    page.goto("/?date=2026-03-01&prior=uniform&clue=crane=bbybg&pending=value=bybbg")
    press(page, "All green")
    press(page, "Add to My games")
    expect(control(page, "In My games", "link")).to_be_visible()
    assert logged() == [("2026-03-01", "crane value", "normal")]
    press(page, "Review this game", "link")
    expect(region(page, "Summary")).to_contain_text("1 Mar 2026")


@pytest.mark.served_by("server", "site")
def test_games_are_imported_charted_reviewed_removed_and_exported(page, client):
    page.goto("/?view=games")
    games = region(page, "Your games")
    upload(files(page), "games.csv", GAMES)
    expect(files(page)).to_contain_text("Added 2 games.")
    season = client.get("/api/log/stats?familiar").json()
    expect(region(page, "Your season")).to_contain_text(f"{season['loss']:.2f} given away a game")
    expect(region(page, "Statistics").get_by_label("3: 1 game")).to_be_visible()
    expect(region(page, "Month by month").get_by_role("listitem")).to_contain_text(["Apr", "Mar"])
    whole = logged()
    press(page, "Earlier month")
    expect(control(page, "31 Mar 2026: won in 3", "link")).to_be_visible()
    expect(control(games, "SWAMP: green, green, green, green, green", "img")).to_be_visible()
    press(page, "Remove the game of 31 Mar 2026")
    expect(region(page, "Your season")).to_contain_text("1 game: 1 Apr 2026.")
    press(page, "Undo")
    expect(games.get_by_role("link")).to_have_count(1)
    assert logged() == whole
    with page.expect_download() as saved:
        press(files(page), "Save a backup")
    assert (
        Path(saved.value.path()).read_bytes().decode()
        == client.get("/api/log/export").json()["csv"]
    )
    games.get_by_role("link").last.press("Enter")
    expect(region(page, "Summary")).to_contain_text("Puzzle 1,746")


def test_a_game_known_by_its_score_counts_is_undone_and_gains_its_words(page):
    page.goto("/?view=games")
    games = region(page, "Your games")
    upload(files(page), "scores.csv", "Date,Score\n2026-03-30,X\n2026-03-31,3")
    expect(region(page, "Your season")).to_contain_text("5.00 guesses a game")
    expect(region(page, "Your season")).to_contain_text("No marks for 2 games")
    whole = stored_games()
    press(page, "Remove the game of 30 Mar 2026")
    press(page, "Undo")
    expect(games.get_by_role("link")).to_have_count(2)
    assert stored_games() == whole
    games.get_by_role("link").first.press("Enter")
    type_words(page, "crane moist swamp")
    press(page, "I won with SWAMP")
    press(page, "Add to My games")
    press(page, "In My games", "link")
    expect(region(page, "Your season")).to_contain_text("No marks for 1 game:")


def test_a_full_board_is_not_taken_for_a_win_and_a_loss_needs_no_answer(page):
    page.goto("/?view=review&played=fight,light,might,night,right,sight")
    press(page, "Show the review")
    expect(region(page, "What was the answer?")).to_contain_text("It was SIGHT")
    page.goto("/?" + "clue=mamma=bbbbb&" * 6)
    press(page, "Add to My games")
    expect(control(page, "In My games", "link")).to_be_visible()
    assert [(game.won, game.answer) for game in stored_games().values()] == [(False, None)]


@pytest.mark.served_by("server", "site")
def test_a_bad_or_huge_file_gets_one_message_and_stores_nothing(page):
    page.goto("/?view=games")
    upload(files(page), "games.csv", GAMES + "2026-04-02,crane zzzzz\n")
    expect(page.get_by_role("alert")).to_contain_text("games.csv")
    upload(files(page), "games.csv", GAMES + "\n" * 6_000_000)
    expect(page.get_by_role("alert")).to_contain_text("larger than 5 MB")
    assert logged() == []


def test_a_chat_is_dropped_or_pasted_and_its_names_stay_text(page):
    page.goto("/?view=group")
    page.locator(".drop").evaluate(DROP, CHAT)
    rows = region(page, "The table").get_by_role("listitem")
    expect(rows).to_contain_text(["1 <i>Fox</i> 1 game, 4.0 guesses each 3.00 ahead", "2 Owl"])
    press(page, "Share")
    expect(page.get_by_role("dialog")).to_contain_text("1. <i>Fox</i>: 3.00 ahead")
    press(page, "Close")
    expect(page.locator("i")).to_have_count(0)
    page.get_by_label("Your name").select_option("Owl")
    press(page, "Add to My games")
    expect(page.get_by_role("status").filter(has_text="Added 1 game.")).to_be_visible()
    assert [(str(day), game.won) for day, game in stored_games().items()] == [("2026-03-31", False)]
    page.get_by_label("Or paste it").fill("Good morning")
    press(page, "Show the table")
    expect(page.get_by_role("alert")).to_contain_text("The pasted text")


def test_games_given_as_past_answers_are_taken_for_what_they_are(page):
    page.goto("/?view=games")
    export = "date,guesses,answer,mode\n2026-03-31,crane moist swamp,swamp,normal\n"
    upload(region(page, "Past answers"), "bitsleft-games.csv", export)
    expect(region(page, "Past answers")).to_contain_text("Added 1 game.")
    assert (len(logged()), stored_answers()) == (1, {})


@pytest.mark.served_by("server")
def test_a_game_from_elsewhere_renews_the_list_and_the_season_on_return(page):
    log_game(["crane", "swamp"], puzzle=1746)
    page.goto("/?view=games")
    expect(region(page, "Your season")).to_contain_text("1 game:")
    log_game(["crane", "value"], puzzle=1745)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(region(page, "Your games").get_by_role("listitem")).to_have_count(2)
    expect(region(page, "Your season")).to_contain_text("2 games:")


def on_ios(page, *, standalone):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.add_init_script(f"navigator.standalone = {str(standalone).lower()}")


def test_a_log_that_the_browser_may_clear_comes_with_a_warning_and_a_backup(page):
    on_ios(page, standalone=False)
    page.goto("/?clue=crane=bbybg&clue=value=ggggg")
    press(page, "Add to My games")
    expect(region(page, "Result")).to_contain_text("Safari clears them after a week")
    with page.expect_download() as saved:
        press(page, "Save a backup")
    assert "2026-12-25,crane value,value" in Path(saved.value.path()).read_text()
    expect(page.locator(".warning")).to_have_count(0)
    page.goto("/?date=2026-12-24&clue=fudge=ggggg")
    press(page, "Add to My games")
    expect(page.locator(".warning")).to_contain_text("Your backup lacks 1 game.")
    page.add_init_script("navigator.storage.persisted = async () => true")
    page.goto("/?view=games")
    expect(files(page)).to_contain_text("It has promised to keep them")
    expect(page.locator(".warning")).to_have_count(0)


def test_the_log_is_carried_from_safari_into_an_app_on_the_home_screen(page):
    log_game(["crane", "staff", "swamp"], puzzle=1746, mode="hard")
    log_game(score=4, puzzle=1745)
    whole = stored_games()
    on_ios(page, standalone=False)
    page.goto("/?view=games")
    press(page, "Copy my games")
    expect(files(page)).to_contain_text("Copied.")
    log_path().unlink()
    on_ios(page, standalone=True)
    page.goto("/?view=games")
    press(page, "Paste my games")
    expect(region(page, "Statistics")).to_contain_text("2 Played")
    assert stored_games() == whole
