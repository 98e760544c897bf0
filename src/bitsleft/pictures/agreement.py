"""The likeliest rows, given that they should be legal words and agree with one answer.

Nothing is forced, since a clone may take other words or colour them wrongly. Each reading has its
chance by Bayes's rule, and a row is doubted if its best reading has a rival.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bitsleft.core import kernels
from bitsleft.core.arrays import Codes, Floats, Patterns
from bitsleft.game.clues import Clue, pattern_text
from bitsleft.pictures.evidence import Scheme, Spelling
from bitsleft.words.word_lists import WordLists

SURE = 0.97
"""A reading with a lesser chance is doubted."""

# The chances that a game is played with other lists, such as another language's; that a word is
# unlisted, in a game with these lists and in one with others; and that a row breaks the rule.
_OTHER_LISTS, _UNLISTED, _UNLISTED_THERE, _BREAKS_RULE = 0.1, 0.03, 0.8, 0.01
_RULES = np.array([0.98, 0.02])
"""The chances of the true rule, and of the careless one."""
_MOST_WORDS = 40


class Row(NamedTuple):
    """The best reading of a row."""

    clue: Clue
    chance: float
    breaks_rule: bool


class _Words(NamedTuple):
    """What a row may spell, with weights for a game with these lists and one with others."""

    spelt: list[str]
    here: Floats
    elsewhere: Floats
    patterns: NDArray[Any]
    """By the true rule and by the careless one: a row for each answer, a column for each word."""


def likeliest_rows(
    spellings: Sequence[Spelling], schemes: Sequence[Scheme], lists: WordLists, usual: Floats
) -> list[Row]:
    """Return each row's best reading. `usual` is each guess's chance, and serves for answers."""
    # A game may be won with a word that the lists lack.
    answers = np.vstack([lists.codes, lists.encode(spellings[-1].seen)])
    answer_chances = np.append(usual, usual.mean() * (spellings[-1].seen not in lists.index))
    rows = [_words(spelling, lists, usual, answers) for spelling in spellings]
    weighed = [_weighed(scheme, rows, answer_chances) for scheme in schemes]
    weights = [np.sum([one[n] for one, _ in weighed], axis=0) for n in range(len(rows))]
    here, elsewhere = weights[0][:2].sum(), weights[0][2].sum()
    all_keep = sum(weight for _, weight in weighed) / (here + elsewhere)
    # Other lists excuse the colours only if some word speaks for them too.
    is_excused = elsewhere > here and any(one.seen not in lists.index for one in spellings)
    return [
        _best(weight, row, spelling, lists, all_keep < 0.01 and not is_excused)
        for weight, row, spelling in zip(weights, rows, spellings, strict=True)
    ]


def _words(spelling: Spelling, lists: WordLists, usual: Floats, answers: Codes) -> _Words:
    listed = usual.copy()
    for chances, letters in zip(spelling.chances, lists.codes.T, strict=True):
        listed *= chances[letters]
    near = np.flatnonzero(listed > 1e-6 * listed.max())
    near = near[np.argsort(-listed[near], kind="stable")[:_MOST_WORDS]]
    spelt = [*lists.spell(near), *{spelling.seen}.difference(lists.index)]
    # People type strings that could be words, whose letters are worth some 4 bits each.
    unlisted = np.full(len(spelt) - len(near), spelling.chance_of_seen / 16**lists.length)
    here, elsewhere = (
        np.append((1 - chance) * listed[near], chance * unlisted)
        for chance in (_UNLISTED, _UNLISTED_THERE)
    )
    codes = np.vstack([lists.encode(word) for word in spelt])
    patterns = np.stack([kernels.patterns(codes, answers), _careless(codes, answers)])
    return _Words(spelt, here / here.max(), elsewhere / here.max(), patterns)


def _careless(guesses: Codes, answers: Codes) -> Patterns:
    """Colour as many clones do: a letter of the answer is yellow however often it is guessed."""
    holds = np.zeros((len(answers), 256), np.uint8)
    holds[np.arange(len(answers))[:, None], answers] = 1
    patterns = np.zeros((len(answers), len(guesses)), np.uint16)
    for letters, wanted in zip(guesses.T[::-1], answers.T[::-1], strict=True):
        patterns = 3 * patterns + holds[:, letters] + (wanted[:, None] == letters)
    return patterns


def _weighed(scheme: Scheme, rows: list[_Words], answers: Floats) -> tuple[list[Floats], float]:
    """Return the weights of each row's readings, and that of those in which all keep the rule.

    A row's are by word and pattern: if it keeps the rule, if it breaks it, and with other lists.
    """
    both = [*zip(rows, scheme.patterns, strict=True)]
    count = len(scheme.patterns[0])
    kept = np.array([_RULES @ (fits[row.patterns] @ row.here) for row, fits in both])
    broken = [_BREAKS_RULE / count * np.outer(row.here, fits) for row, fits in both]
    free = [np.outer(row.elsewhere, fits) / count for row, fits in both]
    by_answer = kept + [[one.sum()] for one in broken]
    joint = scheme.odds * answers * by_answer.prod(axis=0)
    other_lists = scheme.odds * _OTHER_LISTS * np.prod([one.sum() for one in free])
    weights = []
    for n, (row, fits) in enumerate(both):
        rest = joint / by_answer[n]
        ruled = [[np.bincount(word, rest, count) for word in rule.T] for rule in row.patterns]
        keeping = np.outer(row.here, fits) * np.tensordot(_RULES, ruled, 1)
        parts = keeping, broken[n] * rest.sum(), free[n] / free[n].sum() * other_lists
        weights.append(np.array(parts))
    return weights, scheme.odds * answers @ kept.prod(axis=0)


def _best(weights: Floats, row: _Words, spelling: Spelling, lists: WordLists, clash: bool) -> Row:
    total = weights.sum(axis=0)
    word, pattern = divmod(int(total.argmax()), total.shape[1])
    clue = Clue(row.spelt[word], pattern_text(pattern, lists.length))
    # Of all the unlisted strings only the likeliest was weighed.
    unrivalled = 1 if clue.guess in lists.index else spelling.chance_of_seen
    is_to_blame = clash and weights[0].sum() < 0.85 * total.sum()
    return Row(clue, unrivalled * total[word, pattern] / total.sum(), bool(is_to_blame))
