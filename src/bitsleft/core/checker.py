"""The compiled checker of certificates, run in pieces that threads can share and Ctrl-C can end."""

from typing import NamedTuple, Protocol

from bitsleft.core.native import native
from bitsleft.core.stop import new_stop
from bitsleft.work import Work

INFINITE: int
MOST_BYTES: int
MOST_CLAIMS: int
MOST_DEPTH: int
MOST_HELD: int
INFINITE, MOST_BYTES, MOST_CLAIMS, MOST_DEPTH, MOST_HELD = native.CHECKER_LIMITS

UnreadableError: type[Exception] = native.Unreadable
RefutedError: type[Exception] = native.Refuted

BATCH: int = native.CHECKER_BATCH
"""The claims that are checked together."""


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
    """A certificate's strategy: its cost, and its guesses for each word, if there is one."""

    cost: int
    lengths: list[int]


def parse(text: bytes) -> Certificate:
    """Return what a text states, or raise `UnreadableError`."""
    certificate: Certificate = native.Certificate(text)
    return certificate


def check_proof(certificate: Certificate, work: Work) -> Played:
    """Play the strategy and check every claim, or raise `RefutedError` for the first fault."""
    checker, claims = native.Checker(certificate), certificate.claims
    played = Played(checker.play(), checker.lengths)
    firsts = range(0, claims, BATCH)
    counts = [min(BATCH, claims - first) for first in firsts]
    work.alone().map(checker.build, counts, "Building the claims' sets")

    def poll() -> bool:
        work.check()
        return False

    def check_batch(first: int) -> None:
        stop = new_stop(poll)
        try:
            checker.check(first, stop)
        finally:
            stop.raise_kept_error()

    work.map(check_batch, firsts, "Checking claims")
    return played
