"""Games in a player's notes or share texts: on each line a day, and its words or its score."""

import re
from collections.abc import Iterator

from bitsleft.files.text_files import TextFile
from bitsleft.game.share import headings_in, holds_squares
from bitsleft.history.dates import MONTH, as_date
from bitsleft.player.log.entries import (
    DAY,
    EXAMPLE,
    NOT_PLAYED,
    SCORE,
    WORD,
    Entry,
    number_of,
    score_in,
)
from bitsleft.player.log.games import LIMIT, LOST
from bitsleft.words.sources import built_in

_ANSWER = re.compile(r"\b(?:the )?(?:answer|solution)\W+(?:was\W+)?(\w+)")
_MODE = re.compile(r"\b(hard|normal|easy)(?:\W*mode)?\b")
_WIN, _FILLER = re.compile(r"\b(won|win|solved)\b"), re.compile(r"\b(guesses|in)\b")
_PLAIN_SIX = re.compile(r"""[-\s,;:=|"()]*6(\.0)?[-\s,;.*|"()]*|.*6/6.*""")
_BRACKETS, _EMOJI_NAME = re.compile(r"\([^()]*\)"), re.compile(r":\w+_\w+:")
_NO_YEAR = re.compile(rf"\W*(\d\d?\W*)?{MONTH.lower()}(?!\w)|\W*\d\d?[/.-]\d")
_SECOND_DAY = re.compile(rf"(?!\W*\d\d?\W*$){DAY.pattern}", DAY.flags)


def diary_entries(file: TextFile, skipped: list[int]) -> Iterator[Entry]:
    """Yield the game on each line that has one."""

    def unless_a_remark(brackets: re.Match[str]) -> str:
        if not _words(brackets[0]):
            return brackets[0]
        file.note("left out the remarks in brackets.")
        return " "

    has_shares = any(headings_in(file.text))
    for line, text in file.lines():
        day, whole = _day_and_rest(file, line, text)
        words = _words(rest := _BRACKETS.sub(unless_a_remark, _EMOJI_NAME.sub("", whole)))
        scores = _scores(rest)
        # Among share texts, a line such as `100 day streak!` has no puzzle's number.
        if day and has_shares and not (as_date(day[1]) or "/" in rest or _are_guesses(words)):
            day = None
        if day is None or (not scores and NOT_PLAYED.fullmatch(" ".join(words))):
            if not holds_squares(text):
                _check_is_no_game(file, line, text, words)
                skipped.append(line)
            continue
        is_shared = "wordle" in day[0] and scores and "/" in scores[0][0]
        score = score_in(file, line, scores[:1] if is_shared else scores)
        if words and is_shared and not _are_guesses(words, score):
            file.note("left out the talk after a shared score.")
            words, rest = [], ""
        if score == LIMIT and not words and not _PLAIN_SIX.fullmatch(_bare(whole)):
            raise file.error(line, "beside a remark, 6 may be a loss. Write 6/6, or X.")
        answer, mode = _ANSWER.search(rest), _MODE.search(rest)
        # An answer may follow the guesses: the last of them again, or a seventh word.
        repeated = words[1:] and words[-2] == words[-1] and score != LOST
        last = words.pop() if len(words) == LOST or repeated else None
        hard = (mode and mode[1] == "hard") or any(one[2] for one in scores)
        yield Entry(
            line,
            day[1],
            words,
            answer=answer[1] if answer else last,
            mode="hard" if hard else "normal",
            score=score,
            won=True if _WIN.search(rest) and not is_shared else None,
            puzzle=day[1] if "wordle" in day[0] or "puzzle" in day[0] else "",
        )


def _day_and_rest(file: TextFile, line: int, text: str) -> tuple[re.Match[str] | None, str]:
    headings = headings_in(text)
    if heading := next(headings, None):
        if re.search(r"[^\W\d]", heading.before) or any(headings):
            cause = "its score stands among words that may name another player or game."
            way_out = "`bitsleft group` can log your games from a chat."
            raise file.error(line, f"{cause} Give it a line of its own. {way_out}")
        # The game's own number is surer than the date on which it was shared.
        star = "*" * heading.hard
        text = (
            f"wordle {heading.puzzle} {heading.score or 'x'}/{heading.limit}{star}{heading.after}"
        )
    # A number after a row of squares counts the words that were left.
    if not (day := DAY.match(text)) or sum(map(holds_squares, day[0])) > 2:
        return None, text
    rest = text[day.end() :]
    if not as_date(day[1]) and number_of(day[1]) <= 31 and _NO_YEAR.match(rest) and not heading:
        raise file.error(line, "its date has no year. Write it as YYYY-MM-DD.")
    # A line may have both a date and a number.
    if (second := _SECOND_DAY.match(rest)) and not SCORE.fullmatch(second[1]):
        return second if as_date(second[1]) else day, rest[second.end() :]
    return day, rest


def _scores(text: str) -> list[re.Match[str]]:
    """Return what may be scores. Beside a `3/6`, a bare digit is none."""
    found = list(SCORE.finditer(text))
    plain = not any("/" in one[0] for one in found)
    return [one for one in found if plain or not one[0].isdigit()]


def _check_is_no_game(file: TextFile, line: int, text: str, words: list[str]) -> None:
    is_dated = _NO_YEAR.match(text) or any(map(as_date, text.split()))
    if _are_guesses(words) or (is_dated and (_scores(text.split()[-1]) or "lost" in text)):
        raise file.error(line, f"it has no date with a year or number at its start. {EXAMPLE}")


def _are_guesses(words: list[str], score: int | None = None) -> bool:
    """Return whether words are mostly legal, and as many as a score has, less any answer."""
    legal = sum(word in built_in("nyt").index for word in words)
    if score is None:
        return legal > max(len(words) / 2, 1)
    return legal > len(words) / 2 and len(words) - min(score, LIMIT) in (0, 1)


def _bare(text: str) -> str:
    """Return text without its answer, its mode and any word of a win."""
    for part in (_ANSWER, _MODE, _WIN, _FILLER):
        text = part.sub(" ", text)
    return text


def _words(text: str) -> list[str]:
    return WORD.findall(_bare(SCORE.sub(" ", text)))
