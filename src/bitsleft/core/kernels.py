"""Patterns and bucket statistics, on vectors and threads."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from bitsleft.core.arrays import Codes, Floats, Indices, Patterns
from bitsleft.core.native import native
from bitsleft.rules import MODES, Mode
from bitsleft.work import Work

# A block takes milliseconds: enough to pay for a thread, little enough for Ctrl-C.
_PAIRS_IN_A_BLOCK = 1 << 23
_BOARDS_IN_A_BLOCK = 1 << 15
_WIDEST_VECTOR = 64


class Coloured(NamedTuple):
    """Some guesses against some answers, to be coloured by the true rule or by `tagged`."""

    guesses: Codes
    answers: Codes
    tagged: bool = False

    @property
    def length(self) -> int:
        """The letters in a word."""
        return int(self.guesses.shape[1])


class Stored(NamedTuple):
    """The same as columns and rows of a table, which holds each of their patterns plus one."""

    guesses: Indices
    answers: Indices
    table: Patterns
    length: int


Pairs: TypeAlias = Coloured | Stored


class Draws(NamedTuple):
    """Some games on several boards, as cpp/kernels/waste.hpp describes them."""

    words: Codes
    chances: Floats
    set_ends: Indices
    answers: Indices
    shares: Floats


def pattern_type(length: int) -> type[np.uint8] | type[np.uint16]:
    """Return the type that holds a pattern of so many tiles."""
    return np.uint8 if length <= 5 else np.uint16


def patterns(
    guesses: Codes, answers: Codes, work: Work | None = None, *, tagged: bool = False
) -> Patterns:
    """Return the pattern of every pair: a row an answer, a column a guess."""
    shape = (len(answers), len(guesses))
    out = cast(Patterns, np.empty(shape, pattern_type(guesses.shape[1])))
    _in_blocks(
        lambda rows: native.patterns((guesses, answers[rows], tagged), out[rows]), *shape, work
    )
    return out


def expected_bits(pairs: Pairs, chances: Floats, work: Work | None = None) -> Floats:
    """Return the entropy of each guess's patterns. The answers' chances sum to 1."""
    out = np.empty(len(pairs.guesses))
    _by_guesses(pairs, lambda some, rows: native.expected_bits(some, chances, out[rows]), work)
    return np.maximum(out, 0, out=out)


def bucket_chances(pairs: Pairs, chances: Floats, work: Work | None = None) -> Floats:
    """Return a row for each guess: the chances of its buckets, and then zeros."""
    out = np.empty((len(pairs.guesses), min(len(pairs.answers), 3**pairs.length)))
    _by_guesses(pairs, lambda some, rows: native.bucket_chances(some, chances, out[rows]), work)
    return out


def largest_buckets(pairs: Pairs, work: Work | None = None) -> NDArray[np.uint32]:
    """Return the number of answers in each guess's largest bucket."""
    out = np.empty(len(pairs.guesses), np.uint32)
    _by_guesses(pairs, lambda some, rows: native.largest_buckets(some, out[rows]), work)
    return out


def waste_by_play(guesses: Codes, draws: Draws, work: Work) -> Floats:
    """Return an estimate of the later guesses that solve no board, after each guess."""
    out, step = np.empty(len(guesses)), max(_BOARDS_IN_A_BLOCK // draws.answers.size, 1)
    blocks = [slice(first, first + step) for first in range(0, len(guesses), step)]
    work.map(lambda some: native.waste_by_play(guesses[some], draws, out[some]), blocks, "Playing")
    return out


class BitBounds:
    """Bounds the bits of guesses, far quicker than they can be scored.

    Guesses and answers alike go by their numbers among its words.
    """

    def __init__(self, words: Codes, tagged: bool = False) -> None:
        self.native = native.BitBounds(words, tagged)

    def each(self, guesses: Indices, answers: Indices, chances: Floats) -> Floats:
        """Return an upper bound on the expected bits of each guess."""
        out = np.empty(len(guesses))
        self.native.each(guesses, answers, chances, out)
        return out

    def most(self, guesses: Indices, answers: Indices, chances: Floats) -> float:
        """Return the most expected bits of the guesses."""
        return float(self.native.most(guesses, answers, chances))


class TwoStep:
    """The bits of openers followed by the best second guess, of all the words of `bounds`."""

    def __init__(self, bounds: BitBounds, answers: Indices, chances: Floats, mode: Mode) -> None:
        self._native = native.TwoStep(bounds.native, answers, chances, MODES.index(mode))

    def bits(self, openers: Indices, bar: float) -> Floats:
        """Return each opener's bits, or some number below `bar` if they are below that."""
        out = np.empty(len(openers))
        self._native.bits(openers, bar, out)
        return out


def _by_guesses(pairs: Pairs, fill: Callable[[object, slice], None], work: Work | None) -> None:
    guesses, answers, *rest = pairs
    _in_blocks(
        lambda rows: fill((guesses[rows], answers, *rest), rows), len(guesses), len(answers), work
    )


def _in_blocks(
    fill: Callable[[slice], None], rows: int, pairs_a_row: int, work: Work | None
) -> None:
    step = _WIDEST_VECTOR * (1 + _PAIRS_IN_A_BLOCK // (_WIDEST_VECTOR * max(pairs_a_row, 1)))
    if rows <= step:
        fill(slice(None))
    else:
        blocks = [slice(first, first + step) for first in range(0, rows, step)]
        (work or Work(1)).map(fill, blocks, "Scoring guesses")
