"""The summaries that Discord's Wordle app posts: one puzzle each, with no number."""

import datetime
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from bitsleft.history.puzzles import FIRST_DAY
from bitsleft.player.group.discord import discord_name
from bitsleft.player.group.messages import Message
from bitsleft.player.group.scores import Remarks, Score, by_puzzle
from bitsleft.player.log.games import LOST

_APP = "Wordle"
_LINE = re.compile(r"(?P<crown>(?:👑|🏆|:crown:)\ufe0f?)?\s?\**([1-6Xx])/6\**:\**\s+(<?@.*)")
_MENTION = re.compile(r"(?<!\S)(?:@|(?=<@))")
_STREAK = re.compile(r"(\d{1,5}) day streak")
# Where the year, the month and the day stand in a date.
_ORDERS = ((2, 1, 0), (2, 0, 1), (0, 1, 2))
# A date outweighs one score that happens to agree, but not two: time zones can shift it by a day.
_DATE_WEIGHT = 1.5
_AGAIN = "Summaries pasted again, and counted once"
_APART = "Summaries with no date, counted apart from the games shared by hand"


class Summary(NamedTuple):
    """`streak` and `date` are empty where the text does not give them."""

    results: list[tuple[str, int]]
    streak: str
    date: str
    place: int


def take_summaries(messages: list[Message]) -> tuple[list[Summary], list[Message]]:
    """Return the summaries in a chat, and its messages without them."""
    summaries: list[Summary] = []
    name_of = cache(discord_name)
    rest = [
        _take_from(message, place, summaries, name_of) if "@" in message.text else message
        for place, message in enumerate(messages)
    ]
    return summaries, rest


def summary_scores(summaries: list[Summary], shared: list[Score], remarks: Remarks) -> list[Score]:
    """Return the scores in summaries, under the numbers of puzzles shared by hand where known."""
    summaries = list(_once_each(summaries, remarks))
    numbers = _numbers(summaries, shared) if summaries and shared else {}
    for index, summary in enumerate(summaries):
        if shared and not summary.date and index not in numbers:
            remarks.add(_APART)
    return [
        Score(player, numbers.get(index, -1 - index), guesses, summary.place)
        for index, summary in enumerate(summaries)
        for player, guesses in summary.results
    ]


def _take_from(
    message: Message, place: int, summaries: list[Summary], name_of: Callable[[str], str]
) -> Message:
    others: list[str] = []
    above, worst = "", None
    # Somebody who pastes a summary may do so on any day.
    date = message.date if message.sender == _APP else ""
    for line in filter(None, map(str.strip, message.text.split("\n"))):
        found = _LINE.match(line)
        announced = message.sender in (_APP, "") or "results" in above
        if not found or not (worst or announced or found["crown"]):
            others.append(line)
            above, worst = line, None
            continue
        guesses = LOST if found[2] in "Xx" else int(found[2])
        # A summary runs from the best score to the worst.
        if worst is None or guesses < worst or (found["crown"] and guesses == worst):
            streak = _STREAK.search(above)
            summaries.append(Summary([], streak[1] if streak else "", date, place))
        names = filter(None, map(name_of, _MENTION.split(found[3])))
        summaries[-1].results.extend((name, guesses) for name in names)
        above, worst = "", guesses
    return message._replace(text="\n".join(others))


def _once_each(summaries: Iterable[Summary], remarks: Remarks) -> Iterator[Summary]:
    """The same results may come on two days, so a streak or a date must agree as well."""
    seen: dict[object, set[str]] = defaultdict(set)
    for summary in summaries:
        dates = seen[summary.streak, frozenset(summary.results)]
        if summary.streak:
            again = bool(dates) and (not summary.date or summary.date in dates or "" in dates)
        else:
            again = bool(summary.date) and summary.date in dates
        dates.add(summary.date)
        if again:
            remarks.add(_AGAIN)
        else:
            yield summary


def _numbers(summaries: list[Summary], shared: list[Score]) -> dict[int, int]:
    """Match summaries to shared puzzles, by the date and by the players who are in both."""
    free = by_puzzle(shared, Remarks())
    shared = sorted(shared, key=lambda score: score.place)
    places = [score.place for score in shared]
    ends = [bisect_left(places, summary.place) for summary in summaries]
    dated = _dated(summaries, [shared[max(end - 1, 0)].puzzle for end in ends])
    numbers = {}
    for index, (summary, day) in enumerate(zip(summaries, dated, strict=True)):
        if day is None:
            # Yesterday's games were shared since the last summary, or a little before it.
            recent = shared[ends[index - 2] if index > 1 else 0 : ends[index]]
            latest = max((score.puzzle for score in recent), default=0)
            nearby = [latest, latest - 1]
        else:
            nearby = [day, day - 1, day + 1]
        weights = {
            puzzle: _agreement(summary, free.get(puzzle, {})) + _DATE_WEIGHT * (puzzle == day)
            for puzzle in nearby
        }
        best = max(weights, key=weights.__getitem__)
        number = best if weights[best] > 0 else day
        if number is not None and number in free:
            del free[number]
            numbers[index] = number
    return numbers


def _agreement(summary: Summary, scores: dict[str, int]) -> int:
    both = (scores[name] == guesses for name, guesses in summary.results if name in scores)
    return sum(1 if same else -1 for same in both)


def _dated(summaries: list[Summary], near: list[int]) -> list[int | None]:
    """Return the puzzles by date, with day and month in the order that fits the shared ones."""

    def misfit(puzzles: list[int | None]) -> tuple[int, int]:
        gaps = (abs(a - b) for a, b in zip(puzzles, near, strict=True) if a is not None)
        return puzzles.count(None), sum(gaps)

    dates = [[*map(int, re.findall(r"\d+", one.date))] for one in summaries]
    readings = ([_day_before(date, order) if date else None for date in dates] for order in _ORDERS)
    return min(readings, key=misfit)


def _day_before(date: list[int], order: tuple[int, int, int]) -> int | None:
    year, month, day = date[order[0]], date[order[1]], date[order[2]]
    try:
        return (datetime.date(2000 + year % 100, month, day) - FIRST_DAY).days - 1
    except ValueError:
        return None
