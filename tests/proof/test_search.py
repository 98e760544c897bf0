"""The exact search against brute force, on small random games."""

import math
import random

import pytest
from support.slow_search import BruteForce, random_position

from bitsleft.proof.search import Search
from bitsleft.work import Work

pytestmark = pytest.mark.core

PENALTIES = [None, None, None, 5, 0, 0.25]


def close(value):
    return pytest.approx(value, rel=1e-8)


def check_against_brute_force(position, seed):
    draw = random.Random(seed)
    penalty = draw.choice(PENALTIES)
    slow = BruteForce(position, penalty)
    memory = draw.choice([0, 1 << 20])
    search = Search(position, penalty, work=Work(draw.choice([1, 1, 3])), memory=memory)
    legal = position.game.lists.spell(position.legal)
    totals = {guess: slow.after(guess) for guess in legal}
    optimum = min(totals.values())

    # Calls that are cut short come first, since what they leave behind must not mislead.
    for _ in range(draw.randrange(4)):
        guess = draw.choice([None, *legal[:3]])
        limits = {
            "cutoff": draw.choice([None, position.weight * draw.uniform(1.5, 3)]),
            "budget": draw.choice([None, draw.randrange(3000)]),
            "beam_width": draw.choice([None, None, 1, 2]),
        }
        bounds = search.after(guess, **limits) if guess else search.best(**limits)
        truth = totals[guess] if guess else optimum
        assert bounds.lower <= truth * (1 + 1e-8)
        assert truth <= bounds.upper * (1 + 1e-8)
        if bounds.guesses:
            assert slow.replay(search.tree(bounds.guesses[0], beam_width=1)) < math.inf

    best = search.best()
    assert best.proven
    assert best.upper == close(optimum)
    assert bool(best.guesses) == (optimum < math.inf)
    for guess in best.guesses[:2]:
        tree = search.tree(guess)
        assert slow.replay(tree) == close(optimum)
        lengths = {game[-1]: len(game) for game in tree.games()}
        assert search.lengths(guess).tolist() == [lengths[word] for word in slow.weights]
    for guess, floor in zip(legal, search.floors(), strict=True):
        bounds = search.after(guess)
        assert floor <= bounds.lower == bounds.upper == close(totals[guess])


@pytest.mark.parametrize("batch", range(8))
def test_small_games_agree_with_brute_force(batch):
    for seed in range(25 * batch, 25 * batch + 25):
        check_against_brute_force(random_position(seed), seed)


@pytest.mark.parametrize("seed", [0, 1, 2, 5, 6, 7])
def test_games_large_enough_to_drop_guesses_agree_with_brute_force(seed):
    check_against_brute_force(random_position(seed, answers=(40, 70), probes=(5, 25)), seed)
