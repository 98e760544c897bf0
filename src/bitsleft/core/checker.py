"""The compiled checker of certificates, run in pieces that threads can share and Ctrl-C can end."""

from itertools import pairwise
from typing import NamedTuple, Protocol

import numpy as np

from bitsleft.core.native import native
from bitsleft.work import Work

INFINITE: int
MOST_BYTES: int
MOST_PAIRS: int
MOST_CLAIMS: int
MOST_HELD: int
INFINITE, MOST_BYTES, MOST_PAIRS, MOST_CLAIMS, MOST_HELD = native.CHECKER_LIMITS

UnreadableError: type[Exception] = native.Unreadable
RefutedError: type[Exception] = native.Refuted

# Each takes a few hundredths of a second.
_GUESSES_A_PIECE, _CLAIMS_A_PIECE, _PAIRS_A_PIECE = 256, 2000, 50_000_000


class Certificate(Protocol):
    """What a certificate states, as the checker read it. Numbers may be `INFINITE`."""

    note: str
    mode: str
    limit: int
    guess_price: int
    loss_price: int
    words: list[str]
    weights: list[int]
    clues: list[str]
    first: int | None
    bound: int
    claims: int


class Played(NamedTuple):
    """A certificate's strategy: its cost, and its guesses for each word. No words if it has none."""

    cost: int
    lengths: list[int]


def parse(text: bytes) -> Certificate:
    """Return what a text states, or raise `UnreadableError`."""
    certificate: Certificate = native.Certificate(text)
    return certificate


def check_proof(certificate: Certificate, work: Work) -> Played:
    """Play the strategy and check every claim, or raise `RefutedError` for the first fault."""
    checker, guesses, claims = native.Checker(certificate), len(certificate.words), certificate.claims
    pieces = _pieces(guesses, _GUESSES_A_PIECE)
    work.map(lambda piece: checker.colour(*piece), pieces, "Colouring every guess")
    played = Played(checker.play(), checker.lengths)

    pieces = _pieces(claims, _CLAIMS_A_PIECE)
    sizes = work.alone().map(lambda piece: checker.build(piece[1] - piece[0]), pieces, "Building sets")
    pairs = np.concatenate(sizes).cumsum() * guesses
    starts = np.flatnonzero(np.diff(pairs // _PAIRS_A_PIECE, prepend=-1)).tolist()
    pieces = list(pairwise([*starts, claims]))
    work.map(lambda piece: checker.check(*piece), pieces, "Checking claims")
    return played


def _pieces(count: int, each: int) -> list[tuple[int, int]]:
    return list(pairwise([*range(0, count, each), count]))
