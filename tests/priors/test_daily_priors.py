"""The priors `daily` and `blind`."""

import datetime
import itertools
import math
import subprocess
import sys

import numpy as np
import pytest

from bitsleft.errors import InputError
from bitsleft.game.game import Game
from bitsleft.history.puzzles import puzzle_date
from bitsleft.history.stored import store
from bitsleft.player.advice import suggest
from bitsleft.priors import daily
from bitsleft.priors.daily import DailyModel, rate
from bitsleft.priors.forms import word_forms
from bitsleft.priors.prior import read_past
from bitsleft.priors.repeats import readiness
from bitsleft.rules import pattern
from bitsleft.words.sources import built_in

NYT = built_in("nyt")
DAY = puzzle_date(400)
PAST = {puzzle_date(number): word for number, word in enumerate(NYT.answers[:400])}


def chances(answers, day=DAY):
    return dict(zip(NYT.guesses, DailyModel(NYT, answers).forecast(day).chances, strict=True))


def shares(last_words):
    answers = PAST | {puzzle_date(399 - age): word for age, word in enumerate(last_words)}
    return DailyModel(NYT, answers).forecast(DAY).shares


ALL_USED = {puzzle_date(number): word for number, word in enumerate(NYT.answers)}


@pytest.mark.parametrize("answers", [{}, PAST, ALL_USED], ids=["none", "some", "all"])
@pytest.mark.parametrize("number", [0, 1, 400, 2309, 100_000])
def test_every_word_stays_possible(answers, number):
    forecast = DailyModel(NYT, answers).forecast(puzzle_date(number))
    assert forecast.chances.min() > 0
    assert forecast.chances.sum() == pytest.approx(1)


def test_the_kinds_of_word_come_in_order():
    chance = chances(PAST)
    words = ("stone", "about", "cheap", "ragas")
    assert {"about", "cheap"} <= set(PAST.values())
    assert [chance[word] for word in words] == sorted(map(chance.get, words), reverse=True)
    assert chance["stone"] > chance["laser"] > chance["guano"] > chance["tares"]
    assert chance["laser"] > 10 * max(chance["slave"], chance["books"])


def test_the_day_itself_and_later_days_are_never_seen():
    later = {DAY: "stone", puzzle_date(401): "guano", puzzle_date(402): "about"}
    assert chances(PAST | later) == chances(PAST)
    assert chances(PAST | later, puzzle_date(401))["stone"] < chances(PAST)["stone"] / 100


def test_shares_follow_a_new_habit():
    assert max(shares([]).repeat, shares([]).outside) < 0.01
    repeating = itertools.chain(*zip(NYT.answers[:5], NYT.answers[-5:], strict=True))
    assert shares(repeating).repeat > 0.2
    assert shares(["guano", "snafu", "stone", "balsa", "kazoo"]).outside > 0.2


def test_the_rate_is_that_of_summing_over_every_run_of_habits(monkeypatch):
    rates, change = np.array([0.1, 0.5]), 0.2
    monkeypatch.setattr(daily, "_RATES", rates)
    seen = {5: True, 4: False, 1: True}
    total = expected = 0
    for run in itertools.product(rates, repeat=6):
        by_age = run[::-1]
        weight = math.prod(change / 2 + (1 - change) * (a == b) for a, b in itertools.pairwise(run))
        weight *= math.prod(by_age[age] if hit else 1 - by_age[age] for age, hit in seen.items())
        total, expected = total + weight, expected + weight * by_age[0]
    found = rate(np.array(list(seen)), np.array(list(seen.values())), change)
    assert found == pytest.approx(expected / total)


@pytest.fixture(scope="module")
def real_days(reference):
    return read_past(reference / "nyt_history_august.csv").answers


def forecasts_after_the_fit(answers, **options):
    model = DailyModel(NYT, answers, **options)
    days = (day for day in answers if day > daily.FITTED_UNTIL)
    return [(model.forecast(day).chances, NYT.index[answers[day]]) for day in days]


def test_its_log_loss_on_days_that_it_was_not_fitted_to(reference, real_days):
    likely = (reference / "lists" / "wordlebot_answers.txt").read_text().split()
    alone, helped = (
        np.mean([-math.log2(row[n]) for row, n in forecasts_after_the_fit(real_days, likely=words)])
        for words in ((), likely)
    )
    assert alone < 10.22 and helped < min(alone, 10.12)


def test_words_come_as_often_as_their_chances_say(reference, real_days):
    edges, expected, seen = [0, 1e-5, 1e-4, 5e-4, 1.5e-3, 1], np.zeros(5), np.zeros(5)
    for row, answer in forecasts_after_the_fit(real_days):
        expected += np.histogram(row, edges, weights=row)[0]
        seen += np.histogram(row[answer], edges)[0]
    assert (abs(seen - expected) < 3 * np.sqrt(expected)).all()


def test_a_name_is_far_behind_the_odd_words_that_do_get_picked():
    chance = chances(PAST)
    assert 3 * max(chance["bundy"], chance["putin"]) < min(chance["shill"], chance["gizmo"])


def test_the_shape_of_repeats_is_learnt_from_the_earlier_ones():
    def old_against_middle(sources):
        on = np.full(len(sources), 1700)
        old, middle, new = readiness(1800, np.array([50, 900, 1790]), on, np.array(sources, int))
        assert new < middle / 10
        return old / middle

    assert old_against_middle(range(0, 200, 20)) > 20
    assert old_against_middle(range(0, 1700, 85)) < 2
    assert old_against_middle([]) < old_against_middle([10, 100])


def test_likely_words_gain_the_share_that_they_have_earned():
    def gain(earlier):
        answers = PAST | {puzzle_date(n): word for n, word in enumerate(earlier)}
        helped = DailyModel(NYT, answers, likely=["geode", "guano", "snafu"]).forecast(DAY).chances
        assert helped.min() > 0
        return helped[NYT.index["geode"]] / chances(answers)["geode"]

    assert gain(["guano", "snafu"]) > gain([]) > gain(["balsa", "kazoo", "laser"]) > 1


def test_a_file_of_likely_words_reaches_every_day(cli, tmp_path):
    store(PAST | {DAY: "geode"})
    (path := tmp_path / "likely.txt").write_text("word\r\nGEODE\r\nqqqqq\r\nguano\r\n")
    day = ("backtest", "--from", DAY, "--first", "salet", "--strategy", "entropy")
    helped = cli.json(*day, "--likely", path)
    assert helped["log_loss"] < cli.json(*day)["log_loss"] - 3
    assert "'qqqqq'" in " ".join(helped["settings"]["notes"])
    assert "--prior daily" in cli.refusal("suggest", "--prior", "answers", "--likely", path)
    assert "change nothing" in Game.for_players(likely=["stone"]).settings.notes[0]
    with pytest.raises(InputError, match="legal guess"):
        Game.for_players(likely=["qqqqq"])


def test_players_get_it_with_the_stored_history_and_a_word_on_what_is_missing(cli):
    def settings(day):
        return cli.json("explain", "crane", "salet=bbybg", "--date", day)["settings"]

    assert (settings(DAY)["prior"], settings(DAY)["date"]) == ("daily", str(DAY))
    assert "history update" in settings(DAY)["notes"][0]
    store(PAST)
    assert settings(DAY)["notes"] == []
    assert "missing for 3 " in settings(puzzle_date(403))["notes"][0]
    store({DAY: "zzzzz"})
    assert "not among the guesses" in settings(puzzle_date(401))["notes"][1]


def test_what_it_cannot_describe_is_refused():
    with pytest.raises(InputError, match="first was on 2021-06-19"):
        Game(prior="daily", date=datetime.date(2020, 1, 1))
    with pytest.raises(InputError, match="five letters"):
        Game(guesses=["tree", "bush"], prior="daily")


@pytest.mark.parametrize("answer", ["guano", "snafu", "ragas"])
def test_a_word_outside_the_list_is_found(answer):
    clues = [f"{guess}={pattern(guess, answer)}" for guess in ("salet", "round")]
    assert answer in Game.for_players(date=DAY).after(*clues).words


def test_an_obscenity_is_legal_least_likely_and_suggested_only_as_the_last_word():
    game = Game.for_players(date=DAY)
    weights, shunned = game.prior.weights, game.prior.shunned
    assert shunned[NYT.indices(["bitch", "shits", "turds"])].all()
    assert not shunned[NYT.indices([*NYT.answers, "kazoo", "naked", "skeet"])].any()
    assert 0 < weights[shunned].max() < weights[~shunned].min()

    def suggested(*guesses):
        position = game.after(*(f"{guess}={pattern(guess, 'bitch')}" for guess in guesses))
        return [row.word for row in suggest(position, "expected-score", top=20_000).suggestions]

    assert "bitch" not in suggested("witch")
    assert suggested("witch", "batch")[0] == "bitch"


def test_a_past_answer_is_not_shunned():
    before, after = (
        DailyModel(NYT, past).forecast(DAY) for past in ({}, {puzzle_date(0): "spick"})
    )
    assert before.shunned[NYT.index["spick"]] and not after.shunned[NYT.index["spick"]]


def test_once_cached_neither_prior_loads_a_slow_package():
    making = "[Game(prior=name).preference for name in ('daily', 'blind')]"
    eval(making)
    code = f"import sys; from bitsleft.game.game import Game; {making}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"msgpack", "chardet", "filelock", "http.client"} & set(loaded)


def test_blind_is_the_same_whatever_the_answer_list(tmp_path, monkeypatch):
    words = ["about", "books", "baked", "crane", "fudge", "aahed", "jones"]
    found = []
    for answer in ("crane", "aahed"):
        monkeypatch.setenv("BITSLEFT_CACHE", str(tmp_path / answer))
        game = Game(guesses=words, answers=[answer], prior="blind")
        found.append(dict(zip(game.lists.guesses, game.prior.weights, strict=True)))
    weight = found[0]
    assert weight == found[1]
    assert weight["fudge"] > weight["baked"] > weight["books"] > weight["aahed"] > 0
    assert np.mean(list(weight.values())) == pytest.approx(1)


def test_blind_in_another_language_goes_by_frequency():
    game = Game(guesses=["talot", "xqzvw"], language="fi", prior="blind")
    assert game.prior.weights[0] > game.prior.weights[1] > 0


def test_forms():
    words = ["books", "chaos", "tried", "speed", "safer", "laser", "zeals", "aahed"]
    forms = word_forms(words)
    assert list(itertools.compress(words, forms.plural)) == ["books", "zeals"]
    assert list(itertools.compress(words, forms.past)) == ["tried", "aahed"]
    assert list(itertools.compress(words, forms.comparative)) == ["safer"]


def test_the_shipped_dictionary_classes_the_guesses_as_its_source_does():
    """Counted with the package lemminflect 0.2.3 itself. Another count would change the priors."""
    forms = word_forms(NYT.guesses)
    kinds = (forms.listed, forms.name, forms.plural, forms.past, forms.comparative)
    assert [int(kind.sum()) for kind in kinds] == [4221, 353, 4118, 524, 42]
