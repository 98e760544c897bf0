"""`solve` checks what it calls proven, and its bounds hold for the weights as they were given."""

import math
import random
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from support.slow_search import BruteForce, random_position
from support.trees import plain_tree

from bitsleft import ProofError, suggest
from bitsleft.core.search import Engine
from bitsleft.game.game import Game
from bitsleft.proof.exact import whole_costs
from bitsleft.proof.exact.search import Search
from bitsleft.proof.exact.whole_costs import WholeCosts
from bitsleft.proof.trees.tree import Tree
from bitsleft.studies.solving import solve

SIX = ["drill", "frill", "grill", "trill", "grime", "grind"]
RHYMES = ["zzz", "bat", "cat", "hat", "mat", "bch"]


def test_the_best_opener_of_all_is_proven(cli):
    """The total is Alex Selby's."""
    result = cli.json("solve", "--words", "original")
    assert (result["guess"], result["proven"]) == ("salet", True)
    assert (result["total"], result["total_lower_bound"]) == (7920, 7920)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda tree, start: plain_tree(start), "proved a cost of 13, but its strategy's is 14"),
        (lambda tree, start: replace(tree, branches={}), "never finds"),
        (
            lambda tree, start: Tree("zzzzz", {"bbbbb": tree}, False),
            "'zzzzz' where that is illegal",
        ),
        (lambda tree, start: Tree("mouse", {"bbbbb": tree}, False), "never finds 'grime'"),
    ],
)
def test_a_tree_that_is_not_the_proven_one_fails_loudly(monkeypatch, spoil, cause):
    game, write = Game(guesses=[*SIX, "mouse"], answers=SIX), Search.tree
    monkeypatch.setattr(Search, "tree", lambda *given, **_: spoil(write(*given), game.start))
    with pytest.raises(ProofError, match=cause):
        solve(game)


def test_a_tree_past_the_limit_is_no_sure_win(monkeypatch):
    game = Game(guesses=SIX, max_guesses=3)
    monkeypatch.setattr(Search, "tree", lambda *_, **__: plain_tree(game.start))
    with pytest.raises(ProofError, match="no sure win"):
        solve(game)


@pytest.mark.parametrize(("error", "cause"), [(1, "below the bound"), (-1, "proved a cost")])
def test_a_bound_that_is_off_by_one_fails_loudly(cli, monkeypatch, error, cause):
    search = Engine.bounds

    def off(*given):
        found = search(*given)
        return found._replace(lower=found.lower + error, upper=found.upper + error)

    monkeypatch.setattr(Engine, "bounds", off)
    assert cause in cli.refusal("solve", "stage=gbgbg")
    with pytest.raises(ProofError, match=cause):
        suggest(Game(prior="frequency").after("stage=gbgbg"), top=1)


@pytest.mark.parametrize("heaviest", [1e13, 1e13 + 0.5])
def test_light_words_are_not_lost_beside_a_heavy_one(heaviest):
    prior = {"zzz": heaviest, "bat": 200, "cat": 1, "hat": 1, "mat": 1}
    result = solve(Game(guesses=RHYMES, prior=prior))
    assert result.total_lower_bound <= result.total == heaviest + 412


def test_bounds_allow_for_rounding(monkeypatch):
    # With so few steps, the search often takes the wrong strategy for the best.
    monkeypatch.setattr(whole_costs, "IMPOSSIBLE", 1 << 10)
    monkeypatch.setattr(whole_costs, "_prices", lambda penalty: (1, 1 << 10))
    misled = 0
    for seed in range(150):
        position = random_position(seed, weigh=lambda draw: 10 ** draw.uniform(-2, 0))
        costs = WholeCosts(position.unranked.weights, None, position.guesses_left)
        slow, coarse = BruteForce(position), BruteForce(position)
        coarse.weights = dict(zip(slow.weights, costs.weights * costs.unit, strict=True))
        assert costs.allowing_for_rounding(coarse.best()) <= slow.best() * (1 + 1e-14)
        misled += coarse.best() > slow.best() * 1.001
    assert misled > 30


def test_a_rounded_proof_says_what_rounding_may_hide(cli):
    arguments = ("solve", "stage=gbgbg", "--prior", "frequency")
    result = cli.json(*arguments)
    assert result["proven"]
    assert result["total"] * (1 - 1e-10) < result["total_lower_bound"] < result["total"]
    assert "but for the rounding of the weights" in cli.text(*arguments)


def test_weights_in_small_ratios_are_exact_at_any_scale():
    draw = random.Random(1)
    for _ in range(300):
        whole = [
            draw.randint(1, draw.choice([5, 1000, 100_000])) for _ in range(draw.randint(1, 9))
        ]
        scale = Fraction(10) ** draw.randint(-250, 250) / draw.randint(1, 99)
        costs = WholeCosts(np.array([float(one * scale) for one in whole]), None, 6)
        assert not costs.is_rounded
        assert costs.weights.tolist() == [one // math.gcd(*whole) for one in whole]


def test_a_histogram_is_labelled_where_it_differs_from_the_mean(cli):
    assert "unweighted" in cli.text("solve", "stage=gbgbg", "--prior", "frequency")
    assert "unweighted" not in cli.text("solve", "stage=gbgbg")


def test_time_also_ends_the_look_for_a_losing_family(monkeypatch):
    deadlines, wins = [], Engine.wins
    monkeypatch.setattr(
        Engine, "wins", lambda *given: deadlines.append(given[-1].deadline) or wins(*given)
    )
    solve(Game(guesses=SIX, max_guesses=3), seconds=0)
    assert deadlines and None not in deadlines
