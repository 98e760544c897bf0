"""Colouring rules as the audit runs them: each gives a guess's patterns against every answer."""

import runpy
from collections import Counter
from collections.abc import Callable, Iterable
from importlib import import_module
from itertools import repeat
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from bitsleft.core import kernels
from bitsleft.core.arrays import Indices
from bitsleft.errors import InputError
from bitsleft.game.clues import parse_pattern, pattern_number
from bitsleft.rules import GREEN, GREY, YELLOW
from bitsleft.words.word_lists import WordLists

Rule: TypeAlias = Callable[[str, str], Any]
"""From a guess and an answer to colours: marks as in a clue, in a string or a sequence."""

Colouring: TypeAlias = Callable[[str], Indices]
"""From a guess to its pattern number against each answer."""

RULES = ("kernel", "tagged")
# The tables of longer words would be too large, and too sparse to save any work.
_LONGEST_TABULATED = 6


def tagged(guess: str, answer: str) -> str:
    """Return the colours by the historic mistake.

    Greens are right, but the guess's k-th copy of a letter turns yellow whenever the answer has k
    copies, even if greens used them up.
    """
    colours = ""
    copies: Counter[str] = Counter()
    for letter, wanted in zip(guess, answer, strict=True):
        copies[letter] += 1
        held = answer.count(letter) >= copies[letter]
        colours += GREEN if letter == wanted else YELLOW if held else GREY
    return colours


def colouring_of(rule: Rule | str, lists: WordLists) -> Colouring:
    """Return the colouring of a function, a built-in rule's name, or `MODULE:FUNCTION`."""
    if rule == "kernel":
        answers = lists.codes[lists.answer_indices]
        return lambda guess: kernels.patterns(lists.encode(guess), answers)[:, 0].astype(np.int64)
    if rule == "tagged":
        return tabulated(tagged, lists)
    return pair_by_pair(_load(rule) if isinstance(rule, str) else rule, lists)


def tabulated(rule: Rule, lists: WordLists) -> Colouring:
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


def pair_by_pair(rule: Rule, lists: WordLists) -> Colouring:
    """Return the colouring that calls a rule on every pair, and names the pair that fails."""
    numbers: dict[Any, int] = {}

    def colouring(guess: str) -> Indices:
        patterns: list[int] = []
        try:
            for colours in map(rule, repeat(guess), lists.answers):
                marks = colours if isinstance(colours, str) else _marks(colours)
                if marks not in numbers:
                    numbers[marks] = _number(marks, lists.length)
                patterns.append(numbers[marks])
        except _NotColoursError:
            raise InputError(
                f"For {guess!r} against {lists.answers[len(patterns)]!r} the rule returned "
                f"{colours!r:.60}. It must return {lists.length} colours, as a string or a "
                "sequence: g, y and b, or 2, 1 and 0."
            ) from None
        except (Exception, SystemExit) as error:
            raise InputError(
                f"For {guess!r} against {lists.answers[len(patterns)]!r} the rule raised "
                f"{_described(error)}. It is called as function(guess, answer), in lower case."
            ) from error
        return np.array(patterns)

    return colouring


class _NotColoursError(Exception):
    """What a rule returned cannot be read as a pattern."""


def _marks(colours: object) -> tuple[str, ...]:
    if not isinstance(colours, Iterable):
        raise _NotColoursError
    return tuple(map(str, colours))


def _number(marks: str | tuple[str, ...], length: int) -> int:
    try:
        pattern = parse_pattern("".join(marks))
    except InputError:
        raise _NotColoursError from None
    if len(pattern) != length or (isinstance(marks, tuple) and len(marks) != length):
        raise _NotColoursError
    return pattern_number(pattern)


def _load(name: str) -> Rule:
    source, _, function = name.rpartition(":")
    if not (source and function):
        raise InputError(
            f"There is no rule {name!r}. Choose from: {', '.join(RULES)}, "
            "or name your own as MODULE:FUNCTION or FILE.py:FUNCTION."
        )
    try:
        is_file = Path(source).suffix == ".py"
        names = runpy.run_path(source) if is_file else vars(import_module(source))
    except (Exception, SystemExit) as error:
        raise InputError(
            f"Cannot load {source!r}: {_described(error)}. "
            "Name a module that Python can import from this folder, or a .py file."
        ) from error
    rule: Rule | None = names.get(function)
    if not callable(rule):
        raise InputError(
            f"{source!r} has no function {function!r}. Check the name after the colon."
        )
    return rule


def _described(error: BaseException) -> str:
    return type(error).__name__ + (f" ({error})" if str(error) else "")
