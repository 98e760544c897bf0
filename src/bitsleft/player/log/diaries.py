"""Games in a player's notes: on each line a day, the words, and perhaps a remark."""

import re
from collections.abc import Iterator

from bitsleft.files.text_files import TextFile
from bitsleft.history.dates import MONTH, as_date
from bitsleft.player.log.entries import (
    DAY,
    EXAMPLE,
    NOT_PLAYED,
    SCORE,
    WORD,
    Entry,
    number_of,
    score_of,
)
from bitsleft.player.log.games import LOST
from bitsleft.words.sources import built_in

_ANSWER = re.compile(r"\b(?:the )?(?:answer|solution)\W+(?:was\W+)?(\w+)")
_MODE = re.compile(r"\b(hard|normal|easy)(?:\W*mode)?\b")
_BRACKETS = re.compile(r"\([^()]*\)")
_NO_YEAR = re.compile(rf"\W*{MONTH.lower()}(?!\w)")


def diary_entries(file: TextFile, skipped: list[int], notes: list[str]) -> Iterator[Entry]:
    """Yield the game on each line that has one."""
    legal = built_in("nyt").index

    def unless_a_remark(brackets: re.Match[str]) -> str:
        if not _words(brackets[0]):
            return brackets[0]
        notes.append(f"{file.name}: left out the remarks in brackets.")
        return " "

    for line, text in file.lines():
        day = DAY.match(text)
        rest = text[day.end() :] if day else text
        if day and not as_date(day[1]) and number_of(day[1]) <= 31 and _NO_YEAR.match(rest):
            raise file.error(line, "its date has no year. Write it as YYYY-MM-DD.")
        # A line may have both a date and a number.
        if day and (second := DAY.match(rest)) and not SCORE.fullmatch(second[1]):
            day, rest = second if as_date(second[1]) else day, rest[second.end() :]
        words = _words(rest := _BRACKETS.sub(unless_a_remark, rest))
        if day is None and sum(word in legal for word in words) > max(len(words) / 2, 1):
            raise file.error(line, f"it has no date and no puzzle number. {EXAMPLE}")
        if day is None or NOT_PLAYED.fullmatch(" ".join(words)):
            skipped.append(line)
            continue
        score, answer, mode = (part.search(rest) for part in (SCORE, _ANSWER, _MODE))
        # An answer may follow the guesses: the last of them again, or a seventh word.
        last = words.pop() if len(words) == LOST or words[-2:] == words[-1:] * 2 else None
        hard = (mode and mode[1] == "hard") or (score and score[2])
        said = answer[1] if answer else last
        yield Entry(line, day[1], words, said, "hard" if hard else "normal", score_of(score))


def _words(text: str) -> list[str]:
    """Return the words that are no score, answer or mode."""
    for part in (SCORE, _ANSWER, _MODE):
        text = part.sub(" ", text)
    return WORD.findall(text)
