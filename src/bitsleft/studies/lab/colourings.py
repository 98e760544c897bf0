"""Colouring rules as the audit runs them: each gives a guess's patterns against every answer."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from bitsleft.core import kernels
from bitsleft.core.arrays import Indices
from bitsleft.game.clues import pattern_number
from bitsleft.game.named_rules import BUILT_IN_RULES, CheckedRule, Rule, rule_function
from bitsleft.words.word_lists import WordLists

Column: TypeAlias = Callable[[str], Indices]
"""From a guess to its pattern number against each answer."""

RULES = ("kernel", "tagged")
# The tables of longer words would be too large, and too sparse to save any work.
_LONGEST_TABULATED = 6


def colouring_of(rule: Rule | str, lists: WordLists) -> Column:
    """Return the colouring of a function, a built-in rule's name, or `MODULE:FUNCTION`."""
    if rule == "kernel":
        answers = lists.codes[lists.answer_indices]
        return lambda guess: kernels.patterns(lists.encode(guess), answers)[:, 0].astype(np.int64)
    function = rule_function(rule, RULES)
    return (tabulated if function in BUILT_IN_RULES.values() else pair_by_pair)(function, lists)


def tabulated(rule: Rule, lists: WordLists) -> Column:
    """Return the colouring of a rule that is known to treat all letters alike.

    Such a rule sees only which places of the guess and the answer hold equal letters, so it is
    asked once for each arrangement. A user's rule earns no such trust.
    """
    if lists.length > _LONGEST_TABULATED:
        return pair_by_pair(rule, lists)
    base, answers = lists.length + 1, lists.codes[lists.answer_indices]
    powers = base ** np.arange(lists.length)
    places = {letter: (answers == code) @ powers for code, letter in enumerate(lists.alphabet)}
    tables: dict[tuple[int, ...], Indices] = {}

    def colouring(guess: str) -> Indices:
        shape = tuple(map(guess.index, guess))
        if shape not in tables:
            tables[shape] = np.full(base**lists.length, -1)
        table = tables[shape]
        # A digit for each place of the answer: where the guess first has that letter, or zero.
        keys = np.add.reduce([(first + 1) * places[guess[first]] for first in set(shape)])
        for answer in np.flatnonzero(table[keys] < 0).tolist():
            if table[keys[answer]] < 0:
                table[keys[answer]] = pattern_number(rule(guess, lists.answers[answer]))
        patterns: Indices = table[keys]
        return patterns

    return colouring


def pair_by_pair(rule: Rule, lists: WordLists) -> Column:
    """Return the colouring that calls a rule on every pair, and names the pair that fails."""
    checked, answers = CheckedRule(rule, lists.length), lists.answers
    return lambda guess: np.array(checked.numbers([guess] * len(answers), answers))
