"""The fewest words among which every pattern has a legal one, which only hard modes must ask."""

import numpy as np

from bitsleft.core.arrays import Mask
from bitsleft.studies.plans.swapping import Sheet
from bitsleft.work import Work


def least_cover(allowed: Mask, work: Work) -> Sheet:
    """Return the fewest columns that have something in every row. Each row has something."""
    if (everywhere := allowed.all(axis=0)).any():
        return (int(everywhere.argmax()),)
    # Legality asks only how a word holds the opener's letters, so few columns differ.
    columns: dict[int, int] = {}
    for column, bits in enumerate(np.packbits(allowed.T, axis=1, bitorder="little")):
        columns.setdefault(int.from_bytes(bits.tobytes(), "little"), column)
    everything = (1 << len(allowed)) - 1
    found = _cover(everything, {rows: rows for rows in columns}, len(allowed) + 1, work)
    assert found is not None
    return tuple(columns[rows] for rows in found)


def _cover(rows: int, words: dict[int, int], below: int, work: Work) -> list[int] | None:
    """Return the least cover of some rows if it is below a size. Each word is keyed by its rows."""
    work.check()
    if not rows:
        return [] if below > 0 else None
    # A word is never needed beside one that serves all its rows and more.
    parts = {served & rows: word for served, word in words.items()}
    kept: dict[int, int] = {}
    for served in sorted(parts, key=lambda one: -one.bit_count()):
        if all(served & ~other for other in kept):
            kept[served] = parts[served]
    bits = (1 << n for n in range(rows.bit_length()) if rows >> n & 1)
    choices = sorted(([served for served in kept if served & bit] for bit in bits), key=len)

    # Rows that share no word need one each.
    apart, taken = 0, set[int]()
    for serving in choices:
        if taken.isdisjoint(serving):
            apart += 1
            taken.update(serving)
    forced = {serving[0] for serving in choices if len(serving) == 1}
    best = None
    for picked in [sorted(forced)] if forced else ([one] for one in choices[0]):
        if apart >= below:
            break
        rest = rows
        for served in picked:
            rest &= ~served
        if (others := _cover(rest, kept, below - len(picked), work)) is not None:
            best = [*(kept[served] for served in picked), *others]
            below = len(best)
    return best
