"""The summaries that Discord's Wordle app posts: one puzzle each, with no number."""

import datetime
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from bitsleft.history.puzzles import FIRST_DAY
from bitsleft.player.group.messages import DATE, Message, plain_name
from bitsleft.player.group.scores import APP, NOBODY, Remarks, Score, by_puzzle
from bitsleft.player.log.games import LOST

_LINE = re.compile(r"(?m)^[ \t]*+(👑|🏆|:crown:)?\ufe0f? ?\**([1-6Xx])/6\**:\**[^\S\n]+(<?@.*)")
_MENTION = re.compile(r"(?<!\S)(?:@|(?=<@))")
_STREAK = re.compile(r"(\d{1,5}) day streak")
# Where the year, the month and the day stand in a date.
_ORDERS = ((2, 1, 0), (2, 0, 1), (0, 1, 2))
# A date outweighs one score that happens to agree, but not two: time zones can shift it by a day.
_DATE_WEIGHT = 1.5
_AGAIN = "Summaries pasted again, and counted once"
_APART = "Summaries that match no game shared by hand, and are counted apart"
_EITHER = "Summaries left out, since they fit two puzzles alike"
_NAMELESS = "Scores in summaries left out for want of a name"


class Summary(NamedTuple):
    """`streak` and `date` are empty where the text does not give them."""

    results: list[tuple[str, int]]
    streak: str
    date: str
    place: int


def take_summaries(messages: list[Message], remarks: Remarks) -> list[Summary]:
    """Take the summaries out of a chat's messages, and return each once."""
    summaries, seen = [], defaultdict[object, set[str]](set)
    for place, message in enumerate(messages):
        if message.date is None or "@" not in message.text:
            continue
        if found := _summaries_in(message, place):
            messages[place] = message._replace(text=_LINE.sub("", message.text))
        for one in found:
            # The same results may come on two days, so a streak or a date must agree as well.
            dates = seen[one.streak, frozenset(one.results)]
            same_day = one.date in dates and (one.date or one.streak)
            if same_day or (one.streak and dates and (not one.date or "" in dates)):
                remarks.add(_AGAIN)
            else:
                summaries.append(one)
            dates.add(one.date)
    return summaries


def _summaries_in(message: Message, place: int) -> list[Summary]:
    by_app, summaries, end, worst = APP.fullmatch(message.sender), [], 0, 0
    # Somebody who pastes a summary may do so on any day.
    date = dated[0] if by_app and (dated := re.search(DATE, message.date or "")) else ""
    for line in _LINE.finditer(message.text):
        crown, score, mentions = line.groups()
        above, end = message.text[end : line.start()].strip().rpartition("\n")[2], line.end()
        guesses = LOST if score in "Xx" else int(score)
        # A summary runs from the best score to the worst.
        if above or not worst or guesses < worst or (crown and guesses == worst):
            streak = _STREAK.search(above)
            summary = Summary([], streak[1] if streak else "", date, place)
            if crown or by_app or not message.sender or "results" in above:
                summaries.append(summary)
        names = filter(None, map(plain_name, _MENTION.split(mentions)))
        summary.results.extend((name, guesses) for name in names)
        worst = guesses
    return summaries


def summary_scores(
    summaries: list[Summary], shared: list[Score], remarks: Remarks
) -> Iterator[Score]:
    """Yield the scores, under a shared puzzle's number where the date or the players show it."""
    free = by_puzzle(shared, Remarks())
    shared = sorted(shared, key=lambda score: score.place)
    ends = [bisect_left(shared, one.place, key=lambda score: score.place) for one in summaries]
    days = _dated(summaries, [shared[max(end - 1, 0)].puzzle if shared else 0 for end in ends])
    for index, (summary, day) in enumerate(zip(summaries, days, strict=True)):
        # Yesterday's games were shared since the last summary, or a little before it.
        recent = shared[ends[index - 2] if index > 1 else 0 : ends[index]]
        latest = max((score.puzzle for score in recent), default=0)
        nearby = (latest, latest - 1) if day is None else (day, day - 1, day + 1)
        fits = [(_fit(summary, free.get(n, {})) + _DATE_WEIGHT * (n == day), n) for n in nearby]
        (second, _), (weight, best) = sorted(fits)[-2:]
        if weight == second > 0:
            remarks.add(_EITHER)
            continue
        if not free.pop(number := best if weight > 0 else day or -1, None):
            number = -1 - index
            if shared and day is None:
                remarks.add(_APART)
        for player, guesses in summary.results:
            if NOBODY.fullmatch(player):
                remarks.add(_NAMELESS)
            else:
                yield Score(player, number, guesses, summary.place)


def _fit(summary: Summary, scores: dict[str, Score]) -> int:
    both = (scores[name].guesses == score for name, score in summary.results if name in scores)
    return sum(1 if same else -1 for same in both)


def _dated(summaries: list[Summary], near: list[int]) -> list[int | None]:
    """Return the puzzles by date, with day and month in the order that fits the shared ones."""

    def misfit(puzzles: list[int | None]) -> tuple[int, int]:
        gaps = (abs(a - b) for a, b in zip(puzzles, near, strict=True) if a is not None)
        return puzzles.count(None), sum(gaps)

    return min(([_day_before(s.date, order) for s in summaries] for order in _ORDERS), key=misfit)


def _day_before(date: str, order: tuple[int, int, int]) -> int | None:
    try:
        year, month, day = (int(re.split(r"\D+", date)[place]) for place in order)
        return (datetime.date(2000 + year % 100, month, day) - FIRST_DAY).days - 1
    except (ValueError, IndexError):
        return None
