"""The user's own weights: their size, their order, and words that only they have."""

import random

import pytest

from bitsleft import Game, InputError, explain, openers, review, solve, suggest
from bitsleft.rules import pattern

WORDS = ["crane", "slate", "plate", "hoist", "moist", "joist", "brick"]
WEIGHTS = dict(zip(WORDS, [3, 2, 1, 4, 4, 2], strict=False))
ATCH = ["batch", "catch", "hatch", "latch", "match", "patch", "watch"]


def results(prior):
    game = Game(guesses=WORDS, prior=prior)
    best = solve(game)
    rows = [row for name in ("optimal", "lookahead") for row in suggest(game, name).suggestions]
    ranked = openers(game, "optimal").openers
    return [
        *(value for row in rows for value in (row.word, row.expected, row.bits, row.proven)),
        *(value for one in ranked for value in (one.word, one.mean)),
        *(bucket.pattern for bucket in explain(game, "brick").buckets),
        *(best.guess, best.mean, best.proven, best.total_lower_bound / best.total),
        review(game, ["brick", "hoist"]).luck,
    ]


@pytest.mark.parametrize("exponent", [-4000, -323, -320, -279, -1, 20, 279, 307])
def test_weights_of_any_size_give_the_same_results(tmp_path, exponent):
    path = tmp_path / "weights.csv"
    path.write_text("".join(f"{word},{n}e{exponent}\n" for word, n in WEIGHTS.items()))
    assert results(path) == pytest.approx(results(WEIGHTS))
    assert ("multiplied" in " ".join(Game(prior=path).settings.notes)) == (abs(exponent) > 280)


@pytest.mark.parametrize("scale", [1e-310, 4e307, 10**400], ids=["tiny", "huge", "whole"])
def test_so_does_a_mapping(scale):
    scaled = {word: weight * scale for word, weight in WEIGHTS.items()}
    assert results(scaled) == pytest.approx(results(WEIGHTS))


def test_tiny_weights_beside_a_large_one_keep_their_ratios():
    game = Game(guesses=WORDS, prior={"crane": 1, "hoist": 2e-320, "joist": 1e-320})
    advice = suggest(game.after("moist=bgggg"), top=1)
    assert advice.suggestions[0].expected == pytest.approx(4 / 3)


def test_a_ratio_that_no_float_can_hold_is_refused():
    with pytest.raises(InputError, match="from 1e-300 to 1e300"):
        Game(prior={"crane": 1e300, "slate": 1e-300})


def test_all_that_a_position_has_for_each_word_is_in_one_order():
    draw = random.Random(1)
    weights = {word: draw.randint(1, 5) for word in draw.sample(Game().lists.answers, 200)}
    start = Game(prior=weights).start
    for position in (start, *start.split("crane"), start.after("fuzzy=bbbbb")):
        words, total = position.words, sum(weights[word] for word in position.words)
        assert position.weights.tolist() == [weights[word] for word in words]
        assert position.weights.tolist() == sorted(position.weights, reverse=True)
        assert position.chances.tolist() == [weights[word] / total for word in words]
        assert position.game.lists.spell(position.candidates) == words
        paired = set(
            zip(
                position.patterns("slate").tolist(),
                (pattern("slate", w) for w in words),
                strict=True,
            )
        )
        assert len(paired) == len(dict(paired))
