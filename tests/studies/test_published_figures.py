"""Figures from Grant Sanderson's (3Blue1Brown) two videos on Wordle, and their recomputations."""

import pytest
from pytest import approx

from bitsleft.game.game import Game
from bitsleft.strategies.greedy import Entropy
from bitsleft.studies.openers import openers
from bitsleft.studies.simulation import simulate


def ranked(*arguments, **options):
    return {opener.word: opener.value for opener in openers(*arguments, **options).openers}


def test_openers_by_bits(original):
    best = ranked(original, "bits", top=3)
    assert list(best) == ["soare", "roate", "raise"]
    assert list(best.values()) == approx([5.8860, 5.8828, 5.8779], abs=5e-5)


def test_openers_by_bits_on_the_lists_of_the_videos(reference):
    game = Game(guesses=reference / "lists" / "feb2022_guesses.txt", answers=Game().lists.answers)
    every = ranked(game, "bits", top=None)
    assert (list(every).index("soare"), list(every).index("crane")) == (0, 31)
    assert (every["crane"], every["cooee"]) == approx((5.741, 4.245), abs=5e-4)


def test_openers_by_two_step(original):
    best = ranked(original, "two-step", top=14, only=ranked(original, "bits", top=250))
    assert [*list(best)[:3], list(best)[13]] == ["slane", "slate", "salet", "soare"]
    assert best["slane"] == approx(10.036, abs=5e-4)


def test_openers_by_simulation(original):
    totals = ranked(original, "simulated", only=["salet", "crate", "trace"])
    assert totals == approx({"salet": 7946, "crate": 7948, "trace": 7953}, abs=3)


@pytest.mark.parametrize(
    ("strategy", "prior", "first", "mean"),
    [("expected-score", "frequency", "crane", 3.60), ("expected-score", "answers", "crane", 3.44)],
)
def test_the_means_of_the_bots(strategy, prior, first, mean):
    result = simulate(Game("original", prior=prior), strategy, first=first)
    assert result.mean == approx(mean, abs=0.015)


def test_lookahead_gains_on_the_expected_score(original):
    assert simulate(original, "lookahead", first="crane").mean < 3.435


def test_the_first_bot_scores_its_published_mean_only_when_ties_go_by_the_alphabet():
    """Many guesses tie on the last few words, and our tie rule picks one that may win at once."""
    game = Game("original", prior="uniform")
    assert simulate(game, Entropy(ties="alphabet"), first="tares").mean == approx(4.12, abs=0.005)
    assert simulate(game, "entropy", first="tares").mean < 3.9
