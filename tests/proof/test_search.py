"""The exact search against brute force, on small random games."""

import random

import pytest
from support.slow_search import (
    BruteForce,
    check_against_brute_force,
    random_position,
    with_random_terms,
)

pytestmark = pytest.mark.core

PENALTIES = [None, None, None, 5, 0, 0.25]


def check(position, seed):
    slow = BruteForce(position, random.Random(seed).choice(PENALTIES))
    check_against_brute_force(position, slow, seed)


@pytest.mark.parametrize("batch", range(8))
def test_small_games_agree_with_brute_force(batch):
    for seed in range(25 * batch, 25 * batch + 25):
        check(random_position(seed), seed)


@pytest.mark.parametrize("seed", [0, 1, 2, 5, 6, 7])
def test_games_large_enough_to_drop_guesses_agree_with_brute_force(seed):
    check(random_position(seed, answers=(40, 70), probes=(5, 25)), seed)


@pytest.mark.parametrize("batch", range(8))
def test_guarded_answers_and_barred_guesses_agree_with_brute_force(batch):
    for seed in range(25 * batch, 25 * batch + 25):
        sizes = {"answers": (40, 50), "probes": (5, 15)} if seed % 50 == 0 else {}
        position = random_position(seed, max_guesses=2 + seed % 3, **sizes)
        check_against_brute_force(position, with_random_terms(position, seed), seed)
