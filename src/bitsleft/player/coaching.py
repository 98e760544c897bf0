"""Help that stops short of naming the best guess: hints, and the colours of letters."""

from collections.abc import Iterator, Sequence

import numpy as np

from bitsleft.game.clues import Clue
from bitsleft.game.game import Position, Start, as_position
from bitsleft.player.traps import TRAP_HINT, trap
from bitsleft.rules import GREEN, GREY, YELLOW, capitals
from bitsleft.strategies.base import Suggestion

# A hint says nothing of the answer that is likelier than this, or it would be giving it away.
_NEARLY_SURE = 0.75
_LIKELY_SHARE = 0.95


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


def letter_colours(clues: Sequence[Clue]) -> dict[str, str]:
    """Return the best colour that each played letter has had, as the game's keyboard shows it."""
    tiles = [tile for clue in clues for tile in zip(clue.guess, clue.pattern, strict=True)]
    return dict(sorted(tiles, key=lambda tile: (GREY, YELLOW, GREEN).index(tile[1])))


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
