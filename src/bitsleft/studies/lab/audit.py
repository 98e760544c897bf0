"""A colouring rule against the reference, on every pair."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from bitsleft import rules
from bitsleft.core.arrays import Indices
from bitsleft.errors import InputError, check_top
from bitsleft.game.clues import pattern_text
from bitsleft.game.game import Game
from bitsleft.game.named_rules import Rule
from bitsleft.own_code import name_of
from bitsleft.results import Settings, Tabular
from bitsleft.strategies.base import TIE_DECIMALS
from bitsleft.studies.lab.colourings import colouring_of, tabulated
from bitsleft.words.word_lists import WordLists
from bitsleft.work import Work

_NAMES = {rules.GREY: "grey", rules.YELLOW: "yellow", rules.GREEN: "green"}


@dataclass(frozen=True)
class Disagreement:
    """A pair that the rule colours wrongly."""

    guess: str
    answer: str
    reference: str
    found: str


@dataclass(frozen=True)
class Direction:
    """How many tiles the rule gives one colour where the reference gives another."""

    reference: str
    found: str
    tiles: int


@dataclass(frozen=True)
class BitsChange:
    """A guess's expected bits under both rules, with the answers equally likely."""

    word: str
    reference: float
    found: float


@dataclass(frozen=True)
class Audit(Tabular):
    """Where a rule departs from the reference."""

    rule: str
    pairs: int
    disagreements: int
    guesses_affected: int
    directions: tuple[Direction, ...]
    examples: tuple[Disagreement, ...]
    """The shortest to explain first: those with the fewest coloured tiles. No two are alike."""
    bits_changes: tuple[BitsChange, ...]
    """The largest first."""
    settings: Settings

    def _records(self) -> Iterable[object]:
        return self.examples


def audit(
    game: Game,
    rule: Rule | str = "kernel",
    *,
    only: Iterable[str] | None = None,
    top: int = 10,
    work: Work | None = None,
) -> Audit:
    """Compare a rule with the reference, for every guess, or `only` some, against every answer.

    `rule` is a function of a guess and an answer, `MODULE:FUNCTION`, `FILE.py:FUNCTION`, `kernel`
    (the rule that the game's strategies play by) or `tagged` (the historic mistake).
    """
    check_top(top)
    if rule == "kernel" and not game.colouring.is_true:
        rule = game.options.rule
    lists, work = game.lists, work or Work()
    guesses = lists.guesses if only is None else lists.spell(chosen_guesses(lists, only))
    reference, suspect = tabulated(rules.pattern, lists), colouring_of(rule, lists)
    patterns = 3**lists.length
    counts: Counter[int] = Counter()
    first_seen: dict[int, tuple[str, str]] = {}
    changes = []

    # One thread, since a user's function may not be safe on two. Answers go first, being the
    # more familiar words to meet in an example.
    familiar = set(lists.answers)
    for done, guess in enumerate(sorted(guesses, key=lambda word: word not in familiar)):
        work.check()
        work.report("Comparing colours", done, len(guesses))
        right, found = reference(guess), suspect(guess)
        wrong = np.flatnonzero(right != found)
        if len(wrong):
            kinds = (right * patterns + found)[wrong].tolist()
            for kind in set(kinds).difference(first_seen):
                first_seen[kind] = guess, lists.answers[wrong[kinds.index(kind)]]
            counts.update(kinds)
            changes.append(BitsChange(guess, _bits(right), _bits(found)))

    examples = {
        kind: Disagreement(*pair, *(pattern_text(n, lists.length) for n in divmod(kind, patterns)))
        for kind, pair in first_seen.items()
    }
    changes.sort(key=lambda c: (-round(abs(c.found - c.reference), TIE_DECIMALS), c.word))
    return Audit(
        rule=name_of(rule),
        pairs=len(guesses) * len(lists.answers),
        disagreements=counts.total(),
        guesses_affected=len(changes),
        directions=_directions((examples[kind], count) for kind, count in counts.items()),
        examples=tuple(sorted(examples.values(), key=_shortest_first)[:top]),
        bits_changes=tuple(changes[:top]),
        settings=replace(game.settings, rule=rules.WORDLE),
    )


def chosen_guesses(lists: WordLists, words: Iterable[str]) -> Indices:
    """Return the numbers of the words of `only`, once each."""
    words = words.replace(",", " ").split() if isinstance(words, str) else words
    if not (numbers := [lists.find(word) for word in words]):
        raise InputError("`only` names no word.")
    return np.unique(numbers)


def _bits(patterns: Indices) -> float:
    sizes = np.bincount(patterns)
    chances = sizes[sizes > 0] / len(patterns)
    return round(abs(float((chances * np.log2(chances)).sum())), TIE_DECIMALS)


def _directions(kinds: Iterable[tuple[Disagreement, int]]) -> tuple[Direction, ...]:
    tiles: Counter[tuple[str, str]] = Counter()
    for example, pairs in kinds:
        for right, found in zip(example.reference, example.found, strict=True):
            if right != found:
                tiles[_NAMES[right], _NAMES[found]] += pairs
    commonest = sorted(tiles, key=lambda colours: (-tiles[colours], colours))
    return tuple(Direction(*colours, tiles[colours]) for colours in commonest)


def _shortest_first(example: Disagreement) -> tuple[int, str, str]:
    coloured = sum(colour != rules.GREY for colour in example.reference + example.found)
    return coloured, example.guess, example.answer
