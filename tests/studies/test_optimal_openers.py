import csv
import math
import random

import pytest
from support import sweeping
from support.slow_search import BruteForce, random_position

from bitsleft.game.game import Game
from bitsleft.studies.openers import openers
from bitsleft.studies.simulation import simulate
from bitsleft.work import Work


def totals(result):
    return {opener.word: opener.value for opener in result.openers}


@pytest.mark.parametrize("seed", range(40))
def test_every_total_is_the_brute_force_one_and_any_top_is_their_start(seed):
    game = random_position(seed, answers=(3, 9), probes=(0, 6)).game
    slow = BruteForce(game.start)
    every = openers(game, "optimal", top=None, work=Work(1))
    found = {word: math.inf if total is None else total for word, total in totals(every).items()}
    assert found == pytest.approx({word: slow.after(word) for word in game.lists.guesses})
    assert list(found.values()) == pytest.approx(sorted(found.values()))
    for top in (1, 3):
        assert openers(game, "optimal", top=top, work=Work(2)).openers == every.openers[:top]


def test_published_totals(cli):
    """Alex Selby's. TRACE ties with CRATE at the edge of the top, and must not be refuted."""
    arguments = ["openers", "--by", "optimal", "--words", "original"]
    rows = cli.json(*arguments, "--only", "crane,trace,fuzzy,salet,crate", "--top", 2)["openers"]
    assert [(row["word"], row["value"]) for row in rows] == [("salet", 7920), ("trace", 7926)]
    assert isinstance(rows[0]["value"], int)
    assert rows[0]["mean"] == 7920 / 2315


def test_an_opener_without_a_sure_win_comes_last_in_every_form(cli, tmp_path):
    arguments = [*sweeping.command(tmp_path), "--max-guesses", 4, "--csv", tmp_path / "out.csv"]
    rows = cli.json(*arguments)["openers"]
    assert rows[0]["value"] is not None
    assert (rows[-1]["value"], rows[-1]["mean"]) == (None, None)
    assert "no sure win" in cli.text(*arguments)
    with (tmp_path / "out.csv").open() as file:
        written = list(csv.DictReader(file))
    names = ("word", "value", "mean", "bits")
    assert written == [{k: "" if row[k] is None else str(row[k]) for k in names} for row in rows]


def test_words_in_csv_stay_text(tmp_path):
    openers(Game(guesses=["-1+5=4", "12-8=4"]), "optimal").save_csv(tmp_path / "out.csv")
    lines = (tmp_path / "out.csv").read_text().splitlines()
    assert [line.split(",")[:2] for line in lines[1:]] in (
        [["'-1+5=4", "3"], ["12-8=4", "3"]],
        [["12-8=4", "3"], ["'-1+5=4", "3"]],
    )


def test_simulated_totals_are_those_of_simulate():
    game = sweeping.game()
    result = openers(game, "simulated", top=None, strategy="entropy", work=Work(3))
    assert totals(result) == {w: simulate(game, "entropy", first=w).total for w in sweeping.WORDS}


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--journal", "j.db"], "are for --by simulated and --by optimal"),
        (["--by", "optimal", "--strategy", "entropy"], "--strategy does not apply"),
        (["--by", "simulated", "--memory", 5], "--memory does not apply"),
        (["--by", "optimal", "--csv", "missing/out.csv"], "folder is missing"),
        (["--by", "optimal", "--csv", "j.db", "--journal", "./j.db"], "would overwrite"),
    ],
)
def test_options_that_cannot_work_are_refused(cli, tmp_path, monkeypatch, arguments, said):
    monkeypatch.chdir(tmp_path)
    assert said in cli.refusal("openers", *arguments)


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_a_few_of_selbys_optima(reference, mode):
    rows = [
        line.split() for line in (reference / f"optima/nyt_{mode}.txt").read_text().splitlines()
    ]
    sample = {word: int(total) for word, _, total in random.Random(0).sample(rows[:300], 2)}
    assert totals(openers(Game(mode=mode), "optimal", only=sample)) == sample
