"""Traps: possible answers that differ in one letter, and outnumber the guesses left to try them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bitsleft.core.arrays import Floats
from bitsleft.game.game import Position, Start, as_position
from bitsleft.proof.exact.families import Family, families
from bitsleft.rules import GREEN, capitals
from bitsleft.strategies.sure_wins import sure_wins
from bitsleft.work import Work

# Under a prior with a long tail some family is always too large. One is worth a warning if it would
# lose this share of the games, or a known word while it holds this share of those.
_LEAST_RISK, _LEAST_OF_THE_KNOWN = 0.02, 0.5
# A word is not played for the sake of a family, or to avoid an answer, that holds less of
# the chance than this.
_LEAST_CHANCE_TO_MATTER = 1 / 3

TRAP_HINT = "A trap: some of the words left differ in one letter, and outnumber your guesses."
"""A warning that spoils nothing, where `Trap.warning` names the letters."""


@dataclass(frozen=True)
class Trap:
    """Possible answers that differ in one letter, and outnumber the guesses left to try them."""

    shape: str
    """Their common letters, such as `?ight`."""
    words: tuple[str, ...]
    risk: float
    """The chance that the answer is one of them that is not reached, trying the likeliest first."""
    warning: str


def trap(position: Start, word: str | None = None) -> Trap | None:
    """Return the worst trap among the possible answers, or that playing `word` could lock in.

    Only hard and ultra mode lock a player in: in normal mode one word can test several letters.
    """
    position = as_position(position)
    left = position.guesses_left
    if left is None or left < 2 or position.solved:
        return None
    if word is None:
        found = list(families(position, left + 1))
    elif position.game.mode == "normal":
        return None
    else:
        word, left = position.check_guess(word), left - 1
        found = [
            family
            for bucket in position.split(word)
            if bucket.clues[-1].pattern.count(GREEN) == len(word) - 1
            for family in families(bucket, left + 1)
        ]
    known = _known_words(position)

    def risk(family: Family) -> float:
        return float(np.sort(_chances(position, family.words))[:-left].sum())

    def is_a_danger(family: Family) -> bool:
        at_hand = word is not None or _are_most_of(known, family.words)
        return risk(family) >= _LEAST_RISK or (at_hand and len(known & {*family.words}) > left)

    if (worst := max(filter(is_a_danger, found), key=risk, default=None)) is None:
        return None
    shape, words = worst.template, tuple(filter({*worst.words}.__contains__, position.words))
    fact = f"{len(words)} words fit {capitals(shape)}, with {left} to guess them in"
    if word is not None:
        warning = f"{capitals(word)} could lock you into a trap: {fact}."
    elif position.game.mode != "normal" and _has_all_but_one_green(position):
        warning = f"Trapped: {fact}, and each guess must keep the greens."
    else:
        warning = f"A trap: {fact}."
    return Trap(shape, words, risk(worst), warning)


def trap_behind(position: Position, word: str) -> Trap | None:
    """Return the trap that a word is played for, with a warning that says how it helps."""
    if found := trap(position):
        groups = len({position.game.colouring.colours(word, member) for member in found.words})
        likely = _chances(position, found.words).sum() >= _LEAST_CHANCE_TO_MATTER
        matters = likely or _are_most_of(_known_words(position), found.words)
        if matters and groups > 2:
            helps = f"{capitals(word)} tests several of their letters at once."
            return replace(found, warning=f"{found.warning} {helps}")
    tempting = position.chances[0] >= _LEAST_CHANCE_TO_MATTER
    if tempting and (avoided := trap(position, position.words[0])) and not trap(position, word):
        return replace(avoided, warning=f"{avoided.warning} {capitals(word)} steers clear of it.")
    return None


def lock_in(position: Position, word: str, work: Work, *, quiet: bool = False) -> str | None:
    """Return a warning if, in hard or ultra mode, a word could leave no way to be sure of a win.

    A `quiet` one spoils nothing.
    """
    word, left = position.check_guess(word), position.guesses_left
    if position.game.mode == "normal" or left is None or left < 2:
        return None
    position = position.for_advice()
    sure = sure_wins(position, position.known, work)
    keeps = sure.after(word) if sure else None
    if keeps:
        return None
    if (found := trap(position, word)) and not quiet:
        return found.warning
    if found or (sure and keeps is False and sure.first(position.suggestible)):
        return f"{capitals(word)} could lock you into a trap, with more words than guesses left."
    return None


def _known_words(position: Position) -> set[str]:
    return set(position.game.lists.spell(position.unranked.numbers[position.known]))


def _are_most_of(known: set[str], words: Sequence[str]) -> bool:
    return bool(known) and len(known.intersection(words)) >= _LEAST_OF_THE_KNOWN * len(known)


def _chances(position: Position, words: Sequence[str]) -> Floats:
    game = position.game
    return game.prior.weights[game.lists.indices(words)] / position.weight


def _has_all_but_one_green(position: Position) -> bool:
    last = position.clues[-1].pattern if position.clues else ""
    return last.count(GREEN) == position.game.lists.length - 1
