"""Colouring rules by name, and a user's own function as one."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

from bitsleft import rules
from bitsleft.errors import InputError
from bitsleft.game.clues import parse_pattern, pattern_number, pattern_text
from bitsleft.own_code import FAILURES, described, load_function, names_function, no_such_function

Rule: TypeAlias = Callable[[str, str], Any]
"""From a guess and an answer to colours: marks as in a clue, in a string or a sequence."""

BUILT_IN_RULES: dict[str, Callable[[str, str], str]] = {
    rules.WORDLE: rules.pattern,
    "tagged": rules.tagged,
}


def pattern(guess: str, answer: str, rule: Rule | str = rules.WORDLE) -> str:
    """Return the colours of a guess: `g` green, `y` yellow, `b` grey. `rule` is as for `Game`."""
    if rule == rules.WORDLE:
        return rules.pattern(guess, answer)
    rules.check_lengths(guess, answer)
    return CheckedRule(rule_function(rule), len(guess)).colours(guess, answer)


def rule_function(rule: Rule | str, names: Iterable[str] = BUILT_IN_RULES) -> Rule:
    """Return the function of a rule. `names` are those that a refusal offers."""
    if callable(rule):
        return rule
    if isinstance(rule, str) and rule in BUILT_IN_RULES:
        return BUILT_IN_RULES[rule]
    if not names_function(rule):
        raise InputError(
            f"There is no rule {rule!r}. Choose from: {', '.join(names)}, "
            "or name your own as MODULE:FUNCTION or FILE.py:FUNCTION."
        )
    function: Rule = load_function(rule)
    if not callable(function):
        raise no_such_function(rule)
    return function


class CheckedRule:
    """Calls a rule, reads what it returns, and names the pair on which it fails."""

    def __init__(self, function: Rule, length: int) -> None:
        self.function, self._length = function, length
        self._numbers: dict[Any, int] = {}

    def colours(self, guess: str, answer: str) -> str:
        """Return the pattern of one pair."""
        return pattern_text(self.numbers([guess], [answer])[0], self._length)

    def numbers(self, guesses: Sequence[str], answers: Sequence[str]) -> list[int]:
        """Return the pattern number of each guess against the answer in the same place."""
        known, found = self._numbers, list[int]()
        try:
            for colours in map(self.function, guesses, answers):
                marks = colours if isinstance(colours, str) else _marks(colours)
                if marks not in known:
                    known[marks] = _number(marks, self._length)
                found.append(known[marks])
        except FAILURES as error:
            pair = f"For {guesses[len(found)]!r} against {answers[len(found)]!r} the rule"
            if isinstance(error, _NotColoursError):
                raise InputError(
                    f"{pair} returned {colours!r:.60}. It must return {self._length} colours, as a "
                    "string or a sequence: g, y and b, or 2, 1 and 0."
                ) from None
            raise InputError(
                f"{pair} raised {described(error)}. It is called as function(guess, answer), in "
                "lower case."
            ) from error
        return found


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
