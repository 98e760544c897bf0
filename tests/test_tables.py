"""`rows()`, and the CSV of games."""

import csv
import datetime
import inspect

import pandas as pd

import bitsleft
from bitsleft import Game
from bitsleft.results import Tabular

NOT_TABLES = {
    "Result",
    "HistoryChange",
    "LogChange",
    "Verification",
    "Check",
    "Reading",
    "Reconstruction",
    "Plan",
    "Practice",
    "MarkedMove",
}


def every_table(original, tmp_path):
    game = Game(guesses=original.lists.answers[::30])
    words = game.lists.answers
    (history := tmp_path / "days.csv").write_text(f"2021-06-19,{words[0]}\n")
    bitsleft.import_history(history)
    bitsleft.log_game(["salet", "fudge"], date=datetime.date(2026, 1, 1))
    (chat := tmp_path / "chat.txt").write_text("01/01/2026, 09:00 - Ann: Wordle 1,657 3/6\n")
    played = bitsleft.simulate(game)
    return [
        played,
        bitsleft.Scores(2, 7, 3.5, 0.5, {3: 1, 4: 1}, 0),
        bitsleft.suggest(game),
        bitsleft.suggest(bitsleft.Boards.start(game, 2)),
        bitsleft.simulate(game, boards=2, games=3),
        bitsleft.explain(game, words[0]),
        bitsleft.review(game, words[:2]),
        bitsleft.review_games(game, [(words[:2], words[1])]),
        bitsleft.backtest(game, history=history),
        bitsleft.openers(game),
        bitsleft.solve(game),
        bitsleft.solve(bitsleft.Boards.start(Game(guesses=words[:9]), 2)),
        bitsleft.solve_adversary(game),
        bitsleft.cover(game, 2),
        bitsleft.cover(game, 2, count=True),
        bitsleft.judge_cover(game, words[:2]),
        bitsleft.fixed(game, words[:1]),
        bitsleft.audit(game, "tagged"),
        bitsleft.fit_curve(game),
        bitsleft.bounds(game),
        bitsleft.prior_curve(game),
        bitsleft.contest(game, only=words[:3]),
        bitsleft.compare(played, played),
        bitsleft.stored_history(),
        bitsleft.stored_log(),
        bitsleft.log_stats(Game(), "entropy"),
        bitsleft.group(chat),
    ]


def test_every_tabular_result_makes_a_data_frame(original, tmp_path):
    results = every_table(original, tmp_path)
    public = (getattr(bitsleft, name) for name in set(bitsleft.__all__) - NOT_TABLES)
    kinds = {kind for kind in public if inspect.isclass(kind) and issubclass(kind, bitsleft.Result)}
    assert set(map(type, results)) == kinds
    for result in results:
        assert isinstance(result, Tabular)
        rows = result.rows()
        assert pd.DataFrame(rows).shape == (len(rows), len(rows[0]))
        assert all(row.keys() == rows[0].keys() for row in rows)
        cells = {type(cell) for row in rows for cell in row.values()}
        assert cells <= {str, int, float, bool, type(None)}, type(result)


def read(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def test_the_csv_of_a_simulation_holds_every_path(cli, tmp_path):
    asked = ("simulate", "--games", 40, "--max-guesses", 3, "--csv", tmp_path / "games.csv")
    found, rows = cli.json(*asked), read(tmp_path / "games.csv")
    assert sum(int(row["guesses"]) for row in rows) == found["total"]
    assert [row["answer"] for row in rows if row["lost"] == "True"] == found["lost_words"]
    for row in rows:
        path = row["path"].split()
        assert (path[0], path[-1], len(path)) == (
            found["first"],
            row["answer"],
            int(row["guesses"]),
        )
    assert "folder" in cli.refusal("simulate", "--csv", tmp_path / "no" / "games.csv")


def test_the_csv_of_a_backtest_holds_every_day_and_spares_the_history(cli, tmp_path):
    (history := tmp_path / "days.csv").write_text("2021-06-19,cigar\n2021-06-20,rebut\n")
    asked = ("backtest", "--history", history, "--strategy", "entropy", "--first", "salet", "--csv")
    days = cli.json(*asked, tmp_path / "games.csv")["days"]
    assert [(row["date"], row["path"].split()) for row in read(tmp_path / "games.csv")] == [
        (day["date"], day["guesses"]) for day in days
    ]
    assert "would overwrite" in cli.refusal(*asked, history)


def test_a_word_stays_text_in_a_spreadsheet(tmp_path):
    bitsleft.simulate(Game(guesses=["-1+5=4", "+1+2=3"])).save_csv(tmp_path / "games.csv")
    cells = [row[name] for row in read(tmp_path / "games.csv") for name in ("answer", "path")]
    assert [cell[0] for cell in cells] == ["'"] * 4
