"""A local search for the few columns of a table whose rows' least costs have the least sum.

This is the p-median problem. A sheet is a tuple of columns.
"""

import random
from typing import TypeAlias

import numpy as np

from bitsleft.core.arrays import Floats

Sheet: TypeAlias = tuple[int, ...]


def total_of(costs: Floats, sheet: Sheet) -> float:
    """Return what a sheet costs, when each row has its best word."""
    return float(costs[:, sheet].min(axis=1).sum())


def extended(costs: Floats, sheet: Sheet) -> Sheet:
    """Return a sheet with the word that saves the most."""
    so_far = costs[:, sheet].min(axis=1, initial=np.inf, keepdims=True)
    return (*sheet, int(np.minimum(costs, so_far).sum(axis=0).argmin()))


def shortened(costs: Floats, sheet: Sheet) -> Sheet:
    """Return a sheet of two words or more without the word that is missed the least."""
    own = costs[:, sheet]
    two_best = np.partition(own, 1, axis=1)
    missed = np.bincount(own.argmin(axis=1), two_best[:, 1] - two_best[:, 0], len(sheet))
    place = int(missed.argmin())
    return (*sheet[:place], *sheet[place + 1 :])


def swaps(costs: Floats, sheet: Sheet) -> Floats:
    """Return the total for each place of a sheet, and each word that could take it."""
    own = costs[:, sheet]
    if len(sheet) == 1:
        return np.array([costs.sum(axis=0)])
    # Only the rows that a word serves change when it goes, and they fall back on their second best.
    served_by, two_best = own.argmin(axis=1), np.partition(own, 1, axis=1)
    added = np.minimum(costs, two_best[:, :1])
    missed = np.minimum(costs, two_best[:, 1:2])
    missed -= added
    whole = added.sum(axis=0)
    return np.array([whole + missed[served_by == n].sum(axis=0) for n in range(len(sheet))])


def swapped(costs: Floats, sheet: Sheet, margin: float) -> Sheet:
    """Return a sheet that no change of one word makes cheaper by more than a margin."""
    total = total_of(costs, sheet)
    while True:
        place, word = divmod(int(swaps(costs, sheet).argmin()), costs.shape[1])
        other = (*sheet[:place], word, *sheet[place + 1 :])
        if (other_total := total_of(costs, other)) >= total - margin:
            return sheet
        sheet, total = other, other_total


def shaken(costs: Floats, sheet: Sheet, margin: float, times: int, dice: random.Random) -> Sheet:
    """As `swapped`, and then again so many times from its best with some words drawn afresh."""
    best = swapped(costs, sheet, margin)
    for _ in range(times if len(sheet) > 1 else 0):
        other = list(best)
        for place in dice.sample(range(len(best)), dice.randint(2, min(len(best), 4))):
            other[place] = dice.randrange(costs.shape[1])
        trial = swapped(costs, tuple(other), margin)
        if total_of(costs, trial) < total_of(costs, best) - margin:
            best = trial
    return best
