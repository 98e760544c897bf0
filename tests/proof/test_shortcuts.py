"""Each shortcut of the search against brute force, in the build that `scripts/test-tiny` makes."""

import random
from functools import cache

import pytest
from support.slow_search import (
    BruteForce,
    check_against_brute_force,
    family_position,
    random_position,
    with_random_terms,
)

from bitsleft.core.native import native

SHORTCUTS = list(getattr(native, "SHORTCUTS", ()))
pytestmark = pytest.mark.skipif(not SHORTCUTS, reason="these run in scripts/test-tiny")

UNEVEN = [
    lambda draw: draw.randint(1, 4),
    lambda draw: draw.choice([1, 1, 1, 30]),
    lambda draw: 10 ** draw.uniform(-3, 0),
]


@cache
def game(seed):
    """A position with its brute force. In many, a sure win is in doubt."""
    draw = random.Random(seed)
    tight = seed % 3 == 0
    if seed % 4 == 1:
        position = family_position(seed)
        plain = BruteForce(position, draw.choice([None, None, None, 5]))
        return position, with_random_terms(position, seed) if seed >= 240 else plain
    position = random_position(
        seed,
        answers=(20, 40) if tight else (8, 28),
        probes=(5, 40),
        # Equal weights have kernels of their own.
        weigh=(lambda draw: 1) if seed % 5 == 0 else draw.choice(UNEVEN),
        **({"mode": "normal", "max_guesses": 4} if tight else {}),
    )
    if seed >= 240:
        return position, with_random_terms(position, seed)
    return position, BruteForce(position, None if tight else draw.choice([None, 5, 0.25]))


def uses_with(wanted, seeds):
    """Check some games with just these shortcuts on, and return how often each was taken."""
    numbers = dict(enumerate(SHORTCUTS))
    before = {name: native.shortcut_uses(number) for number, name in numbers.items()}
    try:
        for number, name in numbers.items():
            native.switch_shortcut(number, name in wanted)
        for seed in seeds:
            check_against_brute_force(*game(seed), seed)
    finally:
        for number in numbers:
            native.switch_shortcut(number, True)
    return {name: native.shortcut_uses(n) - before[name] for n, name in numbers.items()}


def test_all_shortcuts_together_are_taken_and_agree_with_brute_force():
    uses = uses_with(SHORTCUTS, range(240))
    assert min(uses.values()) >= 40, uses


def test_they_agree_too_with_guarded_answers_and_barred_guesses():
    uses = uses_with(SHORTCUTS, range(240, 480))
    assert min(uses[name] for name in ("dominance", "duplicates", "heavy_words", "ceilings")) >= 10


def test_the_search_is_right_with_any_few_switched_off():
    draw = random.Random(0)
    for seed in list(range(480)) * 2:
        off = draw.sample(SHORTCUTS, draw.randint(1, 6))
        uses = uses_with(set(SHORTCUTS) - set(off), [seed])
        assert not any(uses[name] for name in off)


NEEDS = {
    "parts": "missing_rows",
    "by_table": "by_sorting",
    "first_pass": "ceilings",
    "ceiling_floor": "ceilings",
    "old_traps": "loss_search",
    "hard_part": "loss_search",
    "crowded_part": "loss_search",
}


@pytest.mark.parametrize("name", SHORTCUTS)
def test_each_shortcut_is_right_with_no_other_to_hide_its_faults(name):
    assert uses_with({name, NEEDS.get(name)}, range(240))[name] > 0


def test_the_search_is_right_with_no_shortcut():
    assert not any(uses_with((), range(240)).values())
