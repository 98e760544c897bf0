"""Replaying past days."""

import math
import statistics

import pytest

from bitsleft.game.game import Game
from bitsleft.history.puzzles import puzzle_date
from bitsleft.history.stored import store
from bitsleft.rules import pattern
from bitsleft.strategies.greedy import ExpectedScore
from bitsleft.strategies.optimal import Optimal
from bitsleft.studies.backtest import backtest
from bitsleft.words.sources import built_in
from bitsleft.work import Work

# The days cross from June into July, and hold an outside word and a repeat.
LISTS = {
    "guesses": [*built_in("nyt").answers[::8], "guano"],
    "answers": built_in("nyt").answers[::8],
}
WORDS = [*LISTS["answers"][5::20][:13], "guano", LISTS["answers"][5]]
ANSWERS = {puzzle_date(number): word for number, word in enumerate(WORDS)}
QUICK = ("--strategy", "expected-score", "--first", "salet")


def write(path, answers):
    path.write_text("".join(f"{day},{word}\n" for day, word in answers.items()))
    return path


@pytest.fixture
def history(tmp_path):
    return write(tmp_path / "history.csv", ANSWERS)


def test_each_day_is_played_as_by_someone_who_has_only_the_earlier_days(history, tmp_path):
    def game_on(day):
        earlier = {other: word for other, word in ANSWERS.items() if other < day}
        file = write(tmp_path / "earlier.csv", earlier) if earlier else None
        return Game(**LISTS, prior="daily", date=day, history=file)

    result = backtest(Game(**LISTS, prior="daily", history=history), "expected-score")
    assert [(day.date, day.answer) for day in result.days] == list(ANSWERS.items())
    strategy, work, bits = ExpectedScore(), Work(1), []
    for day in result.days:
        position = game_on(day.date).start
        bits.append(-math.log2(position.chances[position.words.index(day.answer)]))
        quarter = puzzle_date(0 if day.date.month == 6 else 12)
        guesses = [strategy.choose(game_on(quarter).start, work)]
        while guesses[-1] != day.answer:
            position = position.play(f"{guesses[-1]}={pattern(guesses[-1], day.answer)}")
            guesses.append(strategy.choose(position, work))
        assert day.guesses == tuple(guesses)
    lengths = [len(day.guesses) for day in result.days]
    assert (result.games, result.total) == (15, sum(lengths))
    assert result.standard_error == pytest.approx(statistics.stdev(lengths) / math.sqrt(15))
    assert result.log_loss == pytest.approx(statistics.mean(bits))


def test_a_days_game_depends_on_neither_the_span_nor_the_threads(history):
    game = Game(**LISTS, prior="daily", history=history)
    whole = backtest(game, "expected-score", work=Work(1))
    span = {"since": puzzle_date(9), "until": puzzle_date(13)}
    assert backtest(game, "expected-score", **span, work=Work(3)).days == whole.days[9:14]


def test_optimal_is_the_default_and_searches_harder_for_its_opener(history, monkeypatch):
    efforts = set()

    def choose(self, position, work):
        efforts.add((bool(position.clues), self.effort))
        return ExpectedScore().choose(position, work)

    monkeypatch.setattr(Optimal, "choose", choose)
    assert backtest(Game(**LISTS, prior="daily", history=history)).strategy == "optimal"
    assert efforts == {(False, 10), (True, 1)}


def test_a_lost_game_is_played_out_and_named(cli, history):
    arguments = ("backtest", "--history", history, "--from", puzzle_date(13), "--max-guesses", 1)
    result = cli.json(*arguments, *QUICK)
    assert (result["lost"], result["lost_words"]) == (2, WORDS[13:])
    assert [day["guesses"][-1] for day in result["days"]] == WORDS[13:]
    assert "Lost on 2021-07-02: SALET" in cli.text(*arguments, *QUICK)


def test_the_default_is_the_stored_history_under_the_daily_prior(cli):
    assert "history update" in cli.refusal("backtest")
    store({day: word for day, word in ANSWERS.items() if day != puzzle_date(1)})
    result = cli.json("backtest", "--to", puzzle_date(2), *QUICK)
    assert (result["games"], result["settings"]["prior"]) == (2, "daily")
    assert "Skipped 1 " in result["settings"]["notes"][0]


def test_another_prior_can_be_tried_on_the_same_days(cli, history):
    arguments = ("backtest", "--history", history, "--prior", "answers", *QUICK)
    assert cli.json(*arguments, "--to", puzzle_date(1))["log_loss"] == pytest.approx(
        math.log2(2309)
    )
    assert "leaves out 'guano'" in cli.refusal(*arguments)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--from", "2021-07-01", "--to", "2021-06-20"], "is after"),
        (["--from", "2022-01-01"], "runs from 2021-06-19 to 2021-07-03"),
        (["--to", "2020-01-01"], "no answer to replay"),
        (["--date", "2021-07-01"], "does not apply"),
        (["--first", "zzzzz"], "not on the list"),
    ],
)
def test_bad_options(cli, history, options, cause):
    assert cause in cli.refusal("backtest", "--history", history, *options)


def test_an_answer_that_cannot_be_guessed_is_not_passed_over(cli, tmp_path):
    history = write(tmp_path / "odd.csv", ANSWERS | {puzzle_date(3): "zzzzz"})
    assert "not among the guesses" in cli.refusal("backtest", "--history", history)
