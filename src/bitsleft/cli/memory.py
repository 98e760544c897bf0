"""What is left for the exact search when the whole process has a limit."""

import math

from bitsleft.errors import InputError
from bitsleft.game.game import Position
from bitsleft.work import Work

MEGABYTE = 1_000_000
# Found by measurement: the trees and the result, and each thread's scratch space, which the search
# does not count. Both grow with the letters of all the guesses.
_RESERVE, _RESERVE_A_LETTER = 10 * MEGABYTE, 250
_THREAD, _THREAD_A_LETTER = 4 * MEGABYTE, 120
# After a few words of an opening most answers stand alone, so each further word adds a node for
# every answer to the tree. Saving one as JSON takes the most.
_OPENING_IN_THE_RESERVE, _NODE, _SAVED_NODE = 3, 300, 1800


def room_for_search(
    megabytes: int, position: Position, work: Work, *, opening: int, saves_tree: bool
) -> int:
    """Return the bytes that a search may have, or refuse a limit that leaves it none.

    `opening` is the number of fixed words.
    """
    import psutil

    # Ties need the word frequencies, which must be counted now.
    _ = position.game.preference
    letters = len(position.legal) * position.game.lists.length
    needed: int = psutil.Process().memory_info().rss + _RESERVE + _RESERVE_A_LETTER * letters
    needed += work.threads * (_THREAD + _THREAD_A_LETTER * letters)
    nodes = position.remaining * max(opening - _OPENING_IN_THE_RESERVE, 0)
    needed += nodes * (_SAVED_NODE if saves_tree else _NODE)
    if needed > megabytes * MEGABYTE:
        raise InputError(
            f"This search needs at least {math.ceil(needed / MEGABYTE) + 1:,} MB, with Python and "
            f"the word lists, and `memory` allows {megabytes:,}. Raise it, or use fewer `threads`."
        )
    return megabytes * MEGABYTE - needed
