"""From what a player has, typed words or share text or both, to what can be said of the game."""

import datetime
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from bitsleft import rules
from bitsleft.core import kernels
from bitsleft.errors import InputError
from bitsleft.game.clues import Clue, pattern_number
from bitsleft.game.game import Game
from bitsleft.game.options import GameOptions
from bitsleft.game.share import Share, parse_share
from bitsleft.history.puzzles import puzzle_date, puzzle_number
from bitsleft.player import days
from bitsleft.player.review import (
    Review,
    found_day,
    past_answers,
    possible_answer,
    replay,
    review,
    review_position,
)
from bitsleft.results import Result, Settings
from bitsleft.strategies.base import AnyStrategy
from bitsleft.strategies.named import FOR_ADVICE
from bitsleft.words.word_lists import as_words
from bitsleft.work import Work


@dataclass(frozen=True)
class SharedRow:
    """A row of squares, and the words that it could have been, most familiar first."""

    pattern: str
    words: tuple[str, ...]


@dataclass(frozen=True)
class Reconstruction(Result):
    """What the squares of a shared game say of its words, once the answer is known."""

    answer: str
    rows: tuple[SharedRow, ...]
    puzzle: int | None
    date: datetime.date | None
    settings: Settings


def review_share(
    share: str,
    words: Sequence[str] = (),
    *,
    answer: str | None = None,
    familiar: bool = False,
    strategy: AnyStrategy = FOR_ADVICE,
    work: Work | None = None,
    **options: Any,
) -> Review | Reconstruction:
    """Review a game from its share text and its words; or, given only the answer, list the words
    that each row could have been. `options` are those of `Game.for_players`, and win over the text.
    """
    return review_input(
        words,
        answer=answer,
        share=share,
        familiar=familiar,
        options=options,
        strategy=strategy,
        work=work,
    )


def review_input(
    words: Sequence[str] = (),
    *,
    answer: str | None = None,
    share: str | None = None,
    puzzle: int | None = None,
    familiar: bool = False,
    options: Mapping[str, Any] | None = None,
    load: Callable[[GameOptions], Game] = Game.of,
    strategy: AnyStrategy = FOR_ADVICE,
    work: Work | None = None,
) -> Review | Reconstruction:
    """Return a review if the words are known, or what they could have been if only the answer is.

    `options` are those of `Game.for_players`. Share text fills in the mode, limit and date that
    they leave out.
    """
    words = as_words(words)
    options = options or {}
    game = load(GameOptions.for_players(**options))
    game.need_true_rule("A review")
    if share is None:
        return review(game, words, answer, strategy, puzzle=puzzle, familiar=familiar, work=work)

    shared = parse_share(share, game.lists.length)
    game = game.with_rules(
        options.get("mode", "hard" if shared.hard else game.mode),
        options.get("max_guesses", shared.max_guesses or game.max_guesses),
    )
    if puzzle is not None:
        day = days.day_given(options.get("date"), puzzle)
    else:
        day = None if shared.puzzle is None else puzzle_date(shared.puzzle)
    # Clones number their puzzles too, so a heading speaks of the real game only under its prior.
    real = game.prior.past or puzzle is not None
    known = days.known_answer(day, past_answers(game)) if real else None
    words, answer = _words_and_answer(game, shared, words, answer, known)
    notes = []
    if day and known and answer != known:
        notes.append(days.doubt_note(answer, known, day))
    day = day or found_day(game, answer, notes)
    game = game.on(day) if day and not game.dated else game

    if not words and answer is not None:
        found = _could_have_been(game, shared, game.lists.guesses[game.lists.find(answer)])
        number = None if day is None else puzzle_number(day)
        return Reconstruction(answer, found, number, day, game.settings.noting(*notes))
    clues = list(map(Clue, words, shared.patterns))
    if answer is not None:
        _check_squares(clues, possible_answer(game, answer))
    end = replay(game, clues)
    marked = review_position(end, answer, strategy, date=day, familiar=familiar, work=work)
    return marked.noting(*notes)


def _words_and_answer(
    game: Game, shared: Share, typed: Sequence[str], answer: str | None, known: str | None
) -> tuple[list[str], str | None]:
    """Return a word for each row, or none, and the answer. The player's beats a `known` one."""
    words, rows = [game.lists.tiles(word) for word in typed], len(shared.patterns)
    answer = None if answer is None else game.lists.tiles(answer)
    if answer is None and shared.won and len(words) == rows:
        answer = words[-1]
    # One word is the answer, unless the stored answer shows it to be the first of two rows.
    first_of_two = shared.won and rows == 2 and known not in (None, *words)
    if answer is None and len(words) == 1 < rows and not first_of_two:
        answer, words = words[0], []
    if answer is None and known:
        colours = (rules.pattern(word, known) for word in words)
        if shared.won or all(map(str.__eq__, colours, shared.patterns)):
            answer = known
    if words and shared.won and answer is not None and len(words) == rows - 1:
        words.append(answer)
    if len(words) != rows and (words or answer is None):
        raise InputError(
            f"The share text needs a word for each row: {rows}, not {len(words)}. "
            "Give them all, or give the answer alone to see what they could have been."
        )
    return words, answer


def _check_squares(clues: Sequence[Clue], answer: str) -> None:
    for row, clue in enumerate(clues, 1):
        if (colours := rules.pattern(clue.guess, answer)) != clue.pattern:
            raise InputError(
                f"Row {row} of the share text is {clue.pattern}, but {rules.capitals(clue.guess)} "
                f"gets {colours} when the answer is {rules.capitals(answer)}. Check the words and "
                "their order."
            )


def _could_have_been(game: Game, shared: Share, answer: str) -> tuple[SharedRow, ...]:
    lists = game.lists
    patterns = kernels.patterns(lists.codes, lists.encode(answer))[0]
    rows = []
    for pattern in shared.patterns:
        fitting = np.flatnonzero(patterns == pattern_number(pattern))
        words = lists.spell(fitting[np.argsort(game.preference[fitting])])
        rows.append(SharedRow(pattern, words))
    if game.mode != "normal" and all(row.words for row in rows):
        rows = _in_hard_mode(rows)
    if not all(row.words for row in rows):
        raise InputError(
            f"No words give these squares in {game.mode} mode when the answer is "
            f"{rules.capitals(answer)}. Check the answer, and that these are your game's lists."
        )
    return tuple(rows)


def _in_hard_mode(rows: Sequence[SharedRow]) -> list[SharedRow]:
    """Return the words that stand in some whole game that keeps to hard mode.

    Against one answer, a word holds the letters coloured so far exactly when it gets them coloured
    again. So the coloured letters only grow from row to row, which a pass each way enforces.
    """
    shown = [{word: _shown(word, row.pattern) for word in row.words} for row in rows]
    for n in range(1, len(rows)):
        before = set(shown[n - 1].values())
        shown[n] = {w: now for w, now in shown[n].items() if any(one <= now for one in before)}
    for n in reversed(range(len(rows) - 1)):
        after = set(shown[n + 1].values())
        shown[n] = {w: now for w, now in shown[n].items() if any(now <= one for one in after)}
    return [SharedRow(row.pattern, tuple(kept)) for row, kept in zip(rows, shown, strict=True)]


def _shown(word: str, pattern: str) -> frozenset[int | tuple[str, int]]:
    """Return what a clue makes binding: its green places, and each coloured copy of a letter."""
    copies: Counter[str] = rules.known_copies(word, pattern)
    greens = [place for place, colour in enumerate(pattern) if colour == rules.GREEN]
    return frozenset([*greens, *((letter, n) for letter in copies for n in range(copies[letter]))])
