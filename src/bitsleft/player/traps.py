"""Traps: possible answers that differ in one letter, and outnumber the guesses left to try them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bitsleft.game.game import Start, as_position
from bitsleft.game.position import Position
from bitsleft.rules import GREEN, capitals, pattern
from bitsleft.strategies.sure_wins import SureWins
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
        found = list(families(position, left))
    elif position.game.mode == "normal":
        return None
    else:
        word, left = position.check_guess(word), left - 1
        found = [
            family
            for bucket in position.split(word)
            if bucket.clues[-1].pattern.count(GREEN) == len(word) - 1
            for family in families(bucket, left)
        ]
    known = _known_words(position)

    def risk(words: list[str]) -> float:
        return _chance(position, words[left:])

    def is_a_danger(words: list[str]) -> bool:
        at_hand = word is not None or _are_most_of(known, words)
        return risk(words) >= _LEAST_RISK or (at_hand and len(known.intersection(words)) > left)

    if not (dangers := [family for family in found if is_a_danger(family[1])]):
        return None
    shape, words = max(dangers, key=lambda family: risk(family[1]))
    fact = f"{len(words)} words fit {capitals(shape)}, with {left} to guess them in"
    if word is not None:
        warning = f"{capitals(word)} could lock you into a trap: {fact}."
    elif position.game.mode != "normal" and _has_all_but_one_green(position):
        warning = f"Trapped: {fact}, and each guess must keep the greens."
    else:
        warning = f"A trap: {fact}."
    return Trap(shape, tuple(words), risk(words), warning)


def trap_behind(position: Position, word: str) -> Trap | None:
    """Return the trap that a word is played for, with a warning that says how it helps."""
    if found := trap(position):
        groups = len({pattern(word, member) for member in found.words})
        matters = _chance(position, found.words) >= _LEAST_CHANCE_TO_MATTER or _are_most_of(
            _known_words(position), found.words
        )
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
    position, known = position.polite(), position.known
    sure = SureWins(position, known, work) if known.any() else None
    keeps = sure.after(word) if sure else None
    if keeps:
        return None
    if (found := trap(position, word)) and not quiet:
        return found.warning
    if found or (sure and keeps is False and sure.first(position.suggestible)):
        return f"{capitals(word)} could lock you into a trap, with more words than guesses left."
    return None


def families(position: Position, more_than: int) -> Iterator[tuple[str, list[str]]]:
    """Yield each large set of candidates that differ in one place, likeliest first."""
    by_shape = defaultdict(list)
    for word in position.words:
        for place in range(len(word)):
            by_shape[f"{word[:place]}?{word[place + 1 :]}"].append(word)
    return ((shape, words) for shape, words in by_shape.items() if len(words) > more_than)


def _known_words(position: Position) -> set[str]:
    return set(position.game.lists.spell(position.unranked.numbers[position.known]))


def _are_most_of(known: set[str], words: Sequence[str]) -> bool:
    return bool(known) and len(known.intersection(words)) >= _LEAST_OF_THE_KNOWN * len(known)


def _chance(position: Position, words: Sequence[str]) -> float:
    game = position.game
    return float(game.prior.weights[game.lists.indices(words)].sum()) / position.weight


def _has_all_but_one_green(position: Position) -> bool:
    last = position.clues[-1].pattern if position.clues else ""
    return last.count(GREEN) == position.game.lists.length - 1
