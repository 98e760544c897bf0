"""Games known by less than all their words, and the histories that players already have."""

import datetime
import io
import json
import sys

import openpyxl
import pytest

from bitsleft import ConflictError, OpenResultError, import_log, log_game, log_stats, review
from bitsleft.game.game import Game
from bitsleft.history.stored import store
from bitsleft.player.log.stored import stored_games

QUICK = "expected-score"
TRAP = "fight light might night right sight"
DAYS = [datetime.date(2026, 5, day) for day in range(1, 32)]
ROWS = "\n\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩\n\n"
NAMED_ROWS = "\n" + ":black_large_square:" * 5 + "\n" + ":large_green_square:" * 5 + "\n"


@pytest.fixture
def imported(tmp_path):
    def imported(text):
        (tmp_path / "mine").write_text(text, "utf-8")
        import_log(tmp_path / "mine")
        return held()

    return imported


def held():
    return [
        f"{day.day} {game.written_score} {game.mode} {' '.join(game.guesses)}".strip()
        for day, game in stored_games().items()
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Day,My score\n2026-05-13,2\n2026-05-14,X*\n2026-05-15,\nAverage,4",
        "13/5/2026;2/6\n14/5/2026;X/6*",
        "May 13, 2026: 2\nMay 14, 2026: failed (hard)",
        "Wordle #,# of guesses,Hard Mode\n1789,2,no\n1790,fail,yes",
        "#,Date,Tries,Solved?,Mode\n1,2026-05-13,2,Y,\n2,2026-05-14,6,N,hard",
        "Date,Attempts,W/L,Hard\n2026-05-13,2,W,0\n2026-05-14,6,L,1",
        "Date,Score,Hard,,\n2026-05-13,2,,Average,4.5\n2026-05-14,❌,x",
        "Date,Tries,Won,Hard\n2026-05-13,2.0,1.0,Off\n2026-05-14,6,FALSE,On\n2027-05-15,,FALSE",
        "Timestamp,Guesses,Solved?,Mode\n5/13/2026 8:01:22,2,Yes,\n5/14/2026 8:01:22,6,✗,hard",
        "Wordle 1,789 2/6 that was hard\n100 day streak!\nWordle 1,790 X/6* tough today",
        '{"2026-05-13": 2, "2026-05-14": {"score": "X*", "more": {"mood": 1}}}',
        "Date,Result\n2026-05-13,2.0\n2026-05-14,7*",
        "Date,Starting word,Answer,Score\n2026-05-13,crane,swamp,2\n2026-05-14,adieu,fudge,X*",
        "Date,Game,Score\n2026-05-13,Wordle,2\n2026-05-13,Quordle,6\n2026-05-14,Wordle,X*",
        f"Wordle 1,789 2/6{ROWS}Connections\nPuzzle #1067\n🟪🟪🟪🟪\nWordle 1,790 X/6* so close",
        "Weeks 1 to 3\nWordle 1,789 2/6 streak 5\n⬛🟨⬛⬛⬛ 152 CRANE\nWordle 1,790 X/6* no win",
        f"Wordle 1 789 🎉 2/6{NAMED_ROWS}Wordle 1.790 X/6* ⬛⬛⬛⬛⬛\nWordle 1,789 2/6",
        f'Timestamp,Paste it\n5/14/2026 0:10:00,"Wordle 1,789 2/6{ROWS}"\n'
        '5/14/2026 8:00:00,"Wordle 1,790 X/6*"',
        f'Date,Score\n2026-05-14,"Wordle 1,789 2/6{ROWS}"\n2026-05-14,"Wordle 1,790 X/6*"',
        '[{"date": "2026-05-13", "score": 2}, {"date": "2026-05-14", "score": "X", "hard": true}]',
    ],
    ids=lambda text: text[:24],
)
def test_scores_alone_are_games(imported, text):
    assert imported(text) == ["13 2 normal", "14 X hard"]


@pytest.mark.parametrize(
    ("column", "loss", "win"),
    [("Result", "X", "6"), ("status", "FAIL", "WIN"), ("Won?", "no", "yes"), ("Lost", "1", "0")],
)
def test_a_column_of_results_settles_six_words(imported, column, loss, win):
    text = f"date,guesses,{column}\n2026-05-01,{TRAP},{loss}\n2026-05-02,{TRAP},{win}"
    assert imported(text) == [f"1 X normal {TRAP}", f"2 6 normal {TRAP}"]
    assert [game.answer for game in stored_games().values()] == [None, "sight"]


def test_a_number_sign_in_a_header_is_text(imported):
    text = "Date,Puzzle #,Guess 1,Guess 2,Guess 3,Hard Mode\n5/13/2026,1789,CRANE,SWAMP,,FALSE"
    assert imported(text) == ["13 2 normal crane swamp"]


BOARD = {"boardState": ["crane", "swamp", "", "", "", ""], "isPlayingArchive": False}
WON = BOARD | {"status": "WIN", "hardMode": True}
BEGUN = {"printDate": "2026-05-14", "data": BOARD | {"status": "IN_PROGRESS"}}
NOON = int(datetime.datetime(2026, 5, 13, 12).timestamp() * 1000) + 7


@pytest.mark.parametrize(
    "saved",
    [
        [{"game": "wordleV2", "print_date": "2026-05-13", "puzzle_id": "55", "game_data": WON}],
        {"states": [BEGUN, {"puzzleId": "55", "printDate": "2026-05-13", "data": WON}]},
        {"games-state": json.dumps({"states": [{"printDate": "2026-05-13", "data": WON}]})},
        {
            "game": BOARD | {"id": 55, "dayOffset": 1789, "status": "WIN"},
            "settings": {"hardMode": True},
            "stats": {"guesses": {"1": 0}, "gamesWon": 9},
        },
        BOARD | {"solution": "swamp", "gameStatus": "WIN", "hardMode": True, "lastPlayedTs": NOON},
    ],
)
def test_each_form_of_the_games_own_save(imported, saved):
    assert imported(json.dumps(saved)) == ["13 2 hard crane swamp"]


def test_a_workbook_reads_as_its_csv(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Date", "Score", "Hard mode"], [DAYS[0], 4, False], [DAYS[1], "X", True]):
        book.active.append(row)
    book.save(tmp_path / "mine.xlsx")
    import_log(tmp_path / "mine.xlsx")
    assert held() == ["1 4 normal", "2 X hard"]


def test_a_game_gains_its_words_and_never_loses_them(imported):
    scores = "2026-05-01 2/6*\n2026-05-02 X/6"
    imported(scores)
    assert log_stats(strategy=QUICK).marked == 0
    assert log_game("crane swamp", date=DAYS[0]).completed == 1
    # The logged loss settles the six words.
    assert log_game(TRAP, date=DAYS[1]).completed == 1
    assert imported(scores) == ["1 2 hard crane swamp", f"2 X normal {TRAP}"]
    assert log_stats(strategy=QUICK).marked == 1
    store({DAYS[1]: "tight"})
    assert log_stats(strategy=QUICK).marked == 2
    for other in ({"score": 3}, {"score": 2, "answer": "fudge"}, {"won": False}):
        with pytest.raises(ConflictError):
            log_game(date=DAYS[0], **other)


def test_scores_count_for_all_but_the_marks(cli, imported, tmp_path):
    imported("".join(f"{day} {'X' if day == DAYS[3] else 4}\n" for day in DAYS))
    season = cli.json("log", "stats", "--from", DAYS[-2])
    assert (season["games"], season["streak"], season["longest_streak"]) == (2, 27, 27)
    assert (season["loss"], season["by_turn"], season["days"][0]["luck"]) == (None, [], None)
    text = cli.text("log", "stats", "--plot", tmp_path / "season.svg")
    assert "4.10 ± 0.10 guesses, 1 lost" in text and "No marks for 31 games" in text
    log_game("crane moist shirt swamp", date=DAYS[9])
    mixed = log_stats(strategy=QUICK)
    alone = review(Game.for_players(date=DAYS[9]), "crane moist shirt swamp", strategy=QUICK)
    assert (mixed.games, mixed.marked, mixed.histogram) == (31, 1, {4: 30, 7: 1})
    assert mixed.loss == mixed.by_month[0].loss == pytest.approx(alone.loss)


def test_six_words_are_never_taken_for_a_win(cli):
    # Not even if the last was a recent answer: today's game may have been lost with it.
    store({datetime.date(2026, 12, 1): "sight"})
    with pytest.raises(OpenResultError):
        log_game(TRAP)
    assert "--answer sight if it won" in cli.refusal("review", TRAP)
    assert cli.json("log", "add", TRAP, "--won")["game"]["date"] == "2026-12-01"
    lost = cli.json("log", "add", TRAP, "--lost")["game"]
    assert (lost["date"], lost["won"], lost["answer"]) == ("2026-12-25", False, None)


@pytest.mark.parametrize(("typed", "outcome"), [("y", "won"), ("\nno\ntight", "lost")])
def test_a_terminal_is_asked(cli, monkeypatch, typed, outcome):
    def answered(*arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO(f"{typed}\n"))
        for stream in (sys.stdin, sys.stderr):
            monkeypatch.setattr(stream, "isatty", lambda: True)
        ran = cli(*arguments, TRAP, "--json")
        assert "Did SIGHT win the game?" in ran.err
        return json.loads(ran.out)

    assert answered("log", "add")["game"]["won"] == (outcome == "won")
    assert answered("review", "--strategy", QUICK)["outcome"] == outcome
