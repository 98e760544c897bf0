"""Help that stops short of naming the best guess: hints, traps, and the colours of letters."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bitsleft.game.clues import Clue
from bitsleft.game.game import Start, as_position
from bitsleft.game.position import Position
from bitsleft.rules import GREEN, GREY, YELLOW, capitals
from bitsleft.strategies.base import Suggestion

# A hint says nothing of the answer that is likelier than this, or it would be giving it away.
_NEARLY_SURE = 0.75
# Under a prior with a long tail some family is always too large. Only these are worth a warning.
_LEAST_TRAP_RISK = 0.02
_LIKELY_SHARE = 0.95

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


def hints(position: Start, best: Suggestion | None = None) -> tuple[str, ...]:
    """Return hints, mildest first. `best` is the best guess, of which they tell only the kind.

    They name no word, and no letter that is nearly sure to be in the answer, unless a clue has.
    """
    position = as_position(position)
    position.game.need_true_rule("A hint")
    if position.solved:
        return ()
    found = [_how_many(position), *_misplaced(position.clues)]
    if best is not None and position.remaining > 1:
        found.append(
            "The best guess could be the answer."
            if best.chance >= 0.1 / position.remaining
            else "The best guess is not a likely answer: it spends the turn on testing letters."
        )
    if trap(position):
        found.append(TRAP_HINT)
    return (*found, *_open_questions(position))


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
    weights, index = position.game.prior.weights, position.game.lists.index

    def risk(family: tuple[str, list[str]]) -> float:
        return float(sum(weights[index[late]] for late in family[1][left:])) / position.weight

    worst = max(found, key=risk, default=None)
    if worst is None or risk(worst) < _LEAST_TRAP_RISK:
        return None
    shape, words = worst
    fact = f"{len(words)} words fit {capitals(shape)}, with {left} to guess them in"
    if word is not None:
        warning = f"{capitals(word)} could lock you into a trap: {fact}."
    elif position.game.mode == "normal":
        warning = f"A trap: {fact}. Test several of their letters with one word."
    elif position.clues and position.clues[-1].pattern.count(GREEN) == len(shape) - 1:
        warning = f"Trapped: {fact}, and only one can be tried at a time."
    else:
        warning = f"A trap: {fact}. Tell them apart before the other letters turn green."
    return Trap(shape, tuple(words), risk(worst), warning)


def letter_colours(clues: Sequence[Clue]) -> dict[str, str]:
    """Return the best colour that each played letter has had, as the game's keyboard shows it."""
    tiles = [tile for clue in clues for tile in zip(clue.guess, clue.pattern, strict=True)]
    return dict(sorted(tiles, key=lambda tile: (GREY, YELLOW, GREEN).index(tile[1])))


def families(position: Position, more_than: int) -> Iterator[tuple[str, list[str]]]:
    """Yield each large set of candidates that differ in one place, likeliest first."""
    by_shape = defaultdict(list)
    for word in position.words:
        for place in range(len(word)):
            by_shape[f"{word[:place]}?{word[place + 1 :]}"].append(word)
    return ((shape, words) for shape, words in by_shape.items() if len(words) > more_than)


def _how_many(position: Position) -> str:
    if position.remaining == 1:
        return "Only one word fits the clues."
    likely = int(np.searchsorted(position.chances.cumsum(), _LIKELY_SHARE)) + 1
    if likely > 0.8 * position.remaining:
        return f"{position.remaining:,} words fit the clues."
    verb = "is" if likely == 1 else "are"
    return f"{position.remaining:,} words fit the clues, and {likely:,} of them {verb} likely."


def _misplaced(clues: Sequence[Clue]) -> Iterator[str]:
    """Yield where each yellow letter can still stand, by the clues alone."""
    tiles = [
        (place, *tile)
        for clue in clues
        for place, tile in enumerate(zip(clue.guess, clue.pattern, strict=True))
    ]
    for letter, colour in sorted(letter_colours(clues).items()):
        if colour == YELLOW:
            closed = {place for place, one, seen in tiles if one == letter or seen == GREEN}
            places = [str(n + 1) for n in range(len(clues[0].guess)) if n not in closed]
            either = " or ".join(filter(None, [", ".join(places[:-1]), places[-1]]))
            yield f"By your clues, {capitals(letter)} stands in place {either}."


def _open_questions(position: Position) -> Iterator[str]:
    """Yield what is most in doubt about the answer, and so most worth asking."""
    codes, chances = position.unranked.codes, position.unranked.chances
    repeats = (np.diff(np.sort(codes, axis=1), axis=1) == 0).any(axis=1)
    if 0.4 <= chances[repeats].sum() <= _NEARLY_SURE:
        yield "Keep in mind that a letter may come twice."
    played = letter_colours(position.clues)
    shares = {
        letter: round(float(chances[(codes == number).any(axis=1)].sum()), 9)
        for number, letter in enumerate(position.game.lists.alphabet)
        if letter not in played
    }
    doubtful = [letter for letter, share in shares.items() if 0.05 <= share <= _NEARLY_SURE]
    if telling := sorted(doubtful, key=lambda letter: abs(shares[letter] - 0.5))[:4]:
        yield f"Letters worth testing: {', '.join(map(capitals, sorted(telling)))}."
