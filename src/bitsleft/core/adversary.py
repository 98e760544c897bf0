"""The core's screen for wins against the adversary."""

from typing import Protocol

import numpy as np

from bitsleft.core.arrays import Codes
from bitsleft.core.kernels import pattern_type
from bitsleft.core.native import native


class WinInThree(Protocol):
    """A position, by the true rule. cpp/adversary/win_in_three.hpp has the argument."""

    def may_begin_with(self, place: int, /) -> bool:
        """Return false only if no win in three begins with the guess at this place in the list."""


def win_in_three(legal: Codes, answers: Codes) -> WinInThree:
    """Return the screen for a position. It holds the pattern of every pair."""
    narrow = pattern_type(legal.shape[1]) is np.uint8
    screen: WinInThree = (native.WinInThree if narrow else native.WideWinInThree)(legal, answers)
    return screen
