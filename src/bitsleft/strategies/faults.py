"""What goes wrong in a user's own strategy, told with the position where it did."""

from collections.abc import Iterator
from contextlib import contextmanager

from bitsleft.errors import CancelledError, InputError
from bitsleft.game.game import Position
from bitsleft.own_code import FAILURES, described
from bitsleft.words.offensive import decent

# Far more than any fixed opening, which may well go on when nothing is left to learn.
MOST_IDLE_GUESSES = 30
_WORDS_NAMED = 3


def fault(who: str, position: Position, what: str) -> InputError:
    """Return the error for what a user's function did in a position."""
    clues = " ".join(map(str, position.clues))
    words = decent(position.words)[:_WORDS_NAMED]
    such = f" ({', '.join(words)}{', ...' * (position.remaining > len(words))})" if words else ""
    left = f"{position.remaining:,} word{'s' * (position.remaining > 1)} left{such}"
    return InputError(f"{f'After {clues}' if clues else 'At the start'}, with {left}, {who} {what}")


@contextmanager
def blaming(who: str, position: Position) -> Iterator[None]:
    """Turn what a user's function raises into an error that names the position."""
    try:
        yield
    except CancelledError:
        raise
    except FAILURES as error:
        raise fault(who, position, f"raised {described(error)}.") from error


def check_headway(who: str, position: Position) -> None:
    """Refuse to go on with a game in which nothing has been ruled out for a long while."""
    stuck, idle = position, 0
    while stuck.previous and stuck.previous.remaining == position.remaining:
        stuck, idle = stuck.previous, idle + 1
    if idle >= MOST_IDLE_GUESSES:
        raise fault(
            who,
            stuck,
            f"never finishes: its next {idle} guesses neither win nor rule out a word. "
            f"The last was {position.clues[-1].guess!r}.",
        )
