"""Two-step bits and their bounds, against scoring every second guess in every bucket."""

from random import Random

import numpy as np
import pytest
from support import slow

from bitsleft import rules
from bitsleft.core import kernels
from bitsleft.game.game import Game
from bitsleft.studies.openers import openers
from bitsleft.work import Work

pytestmark = pytest.mark.core


def plain_two_step(guesses, weights, mode, rule):
    """Each opener's bits with the best second guess, from the rule's table of patterns."""
    table = np.array([[rule(guess, answer) for answer in weights] for guess in guesses])
    numbers = np.unique(table, return_inverse=True)[1].reshape(table.shape)
    chances = np.array([*weights.values()]) / sum(weights.values())

    def best_second(opener, pattern, members):
        legal = [not rules.objection(mode, word, opener, pattern, rule) for word in guesses]
        rows = numbers[legal][:, members]
        parts = (rows[:, :, None] == rows[:, None, :]) @ chances[members]
        return (-np.log2(parts) @ chances[members]).max()

    return {
        opener: sum(best_second(opener, pattern, row == pattern) for pattern in set(row.tolist()))
        for opener, row in zip(guesses, table, strict=True)
    }


@pytest.mark.parametrize("mode", rules.MODES)
@pytest.mark.parametrize(
    ("length", "letters", "rule", "weigh"),
    [
        (3, "abcdefghijklmn", rules.pattern, lambda _: 1),
        (3, "abcdefghijklmn", rules.pattern, lambda random: random.random() ** 24),
        (4, "abcdefgh", rules.tagged, lambda random: random.random()),
        (6, "abcdefghijklmnopqrstuvwxyz", rules.pattern, lambda _: 1),
    ],
    ids=["equal", "mostly rare", "tagged", "long"],
)
def test_no_bound_changes_a_value_or_drops_a_winner(mode, length, letters, rule, weigh):
    random = Random(length)
    # Long words must differ in few places, or any one of them would tell the rest apart.
    varied = slow.random_words(random, 100, min(length, 4), letters)
    guesses = [word.rjust(length, "a") for word in varied]
    weights = {word: weigh(random) for word in guesses[5:]}
    name = "tagged" if rule is rules.tagged else rules.WORDLE
    game = Game(guesses=guesses, prior=weights, mode=mode, rule=name)
    plain = plain_two_step(guesses, weights, mode, rule)

    every = openers(game, "two-step", top=None, work=Work(1)).openers
    assert {row.word: row.value for row in every} == pytest.approx(plain, abs=1e-9)
    for top in (1, 7, 40):
        assert openers(game, "two-step", top=top, work=Work(3)).openers == every[:top]


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_a_bar_only_hides_the_values_below_it(original, mode):
    start, random = original.with_rules(mode, 6).start, Random(0)
    words = np.array(random.sample(range(len(start.legal)), 12))

    def fresh():
        bounds, answers = original.colouring.bit_bounds, start.unranked
        return kernels.TwoStep(bounds, answers.numbers, answers.chances, mode)

    exact = fresh().bits(words, -np.inf)
    buckets = list(start.split(original.lists.guesses[words[0]]))
    seconds = [
        kernels.expected_bits(one.against(one.legal), one.unranked.chances).max() for one in buckets
    ]
    shares = np.array([one.weight for one in buckets]) / start.weight
    assert exact[0] == pytest.approx(shares @ (seconds - np.log2(shares)), abs=1e-10)

    # As the bar falls, the floors that were remembered for a higher one must not pass for values.
    shared = fresh()
    for bar in [start.bits_left, *np.sort(exact)[::-1]]:
        found = shared.bits(words, bar)
        assert np.array_equal(found[exact >= bar], exact[exact >= bar])
        assert (found[exact < bar] < bar).all()
