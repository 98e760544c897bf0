"""Skill and luck as scores from 0 to 99."""

import math
import statistics
from collections.abc import Sequence

from bitsleft.player.appraisal import Appraisal

BEST_SKILL = 99
_MOST_FOR_GIVING_UP_A_WIN = 50
# Down to here a point is a hundredth of a guess. Below it the score falls ever more slowly, so that
# a bad word is still marked above a worse one.
_STEADY_DOWN_TO = 50
# About the spread of the guesses that good play takes, and so of a game's luck.
_SPREAD_OF_LUCK = 0.6


def skill_of(appraisal: Appraisal, memory: float, price: float) -> int:
    """Return a word's score, from its cost less `memory`, and its added risk at a price."""
    played, best = appraisal.played, appraisal.best
    shortfall = max(appraisal.loss - memory + price * appraisal.added_risk, 0)
    points, steady = 100 * shortfall, BEST_SKILL - _STEADY_DOWN_TO
    score = BEST_SKILL - points if points <= steady else _STEADY_DOWN_TO * steady / points
    most = _MOST_FOR_GIVING_UP_A_WIN if best.sure and played.sure is False else BEST_SKILL
    return min(math.ceil(score - 0.5), most)


def game_skill(skills: Sequence[int], choices: Sequence[bool]) -> int:
    """Return the mean skill of the turns. One that had no `choice` counts only if it was missed."""
    counted = [s for s, choice in zip(skills, choices, strict=True) if choice or s < BEST_SKILL]
    return math.floor(statistics.fmean(counted or skills))


def luck_score(luck: float) -> int:
    """Return about how many games in a hundred are less lucky. No luck at all is 50."""
    return min(math.floor(100 * statistics.NormalDist(0, _SPREAD_OF_LUCK).cdf(luck)), BEST_SKILL)
