"""A finished game of the real Wordle, as the log keeps it."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from bitsleft import rules
from bitsleft.errors import IllegalGuessError, InputError
from bitsleft.game.clues import Clue
from bitsleft.game.options import DEFAULT_MAX_GUESSES
from bitsleft.history.puzzles import puzzle_number, today
from bitsleft.history.stored import PastAnswers
from bitsleft.player import days
from bitsleft.player.played import Played, check_squares, worked_out
from bitsleft.rules import MODES, Mode, capitals
from bitsleft.words.sources import built_in

LIMIT = DEFAULT_MAX_GUESSES
LOST = LIMIT + 1
"""The guesses that a lost game counts as."""


@dataclass(frozen=True)
class LoggedGame:
    """One day's game. Known by its score alone, it has no `guesses`, and perhaps no `answer`."""

    date: datetime.date
    guesses: tuple[str, ...]
    answer: str | None
    mode: Mode
    won: bool
    score: int
    """The guesses taken."""

    @property
    def counts_as(self) -> int:
        """The guesses that it adds to a mean."""
        return self.score if self.won else LOST

    @property
    def written_score(self) -> str:
        """Its score as players write it, with X for a loss."""
        return str(self.score) if self.won else "X"


def checked_game(game: LoggedGame) -> LoggedGame:
    """Return a game that could have been played to its end, or raise why not."""
    puzzle_number(game.date)
    if game.mode not in MODES:
        raise InputError(f"There is no mode {game.mode[:20]!r}. Choose from: {', '.join(MODES)}.")
    if not 1 <= (count := len(game.guesses) or game.score) <= LIMIT:
        raise InputError(f"A game has 1 to {LIMIT} guesses, and this has {count:,}.")
    lists = built_in("nyt")
    guesses = tuple(lists.guesses[lists.find(word)] for word in game.guesses)
    answer = None if game.answer is None else lists.guesses[lists.find(game.answer)]
    if answer and answer in guesses[:-1]:
        raise InputError(f"The game goes on after its answer, {capitals(answer)}.")
    if not game.won and count < LIMIT:
        missing = f"the answer, {capitals(answer)}," if answer else "a win"
        raise InputError(
            f"The game is not over: it has neither {missing} nor {LIMIT} guesses. Check its day, "
            "and give every word that was played."
        )
    if guesses and (game.score, game.won) != (count, guesses[-1] == answer):
        raise InputError(f"The score is {game.score}/{LIMIT}, which these words do not give.")
    if answer and game.mode != "normal":
        for earlier, word in combinations(guesses, 2):
            if why := rules.objection(game.mode, word, earlier, rules.pattern(earlier, answer)):
                raise IllegalGuessError(
                    f"{capitals(word)} may not be played in {game.mode} mode: {why}."
                )
    return replace(game, guesses=guesses, answer=answer)


def new_game(
    told: Played,
    score: int | None,
    past: PastAnswers,
    logged: Mapping[datetime.date, LoggedGame],
) -> tuple[LoggedGame, tuple[str, ...]]:
    """Return the game that a player tells of, and notes on it. A `score` of 7 is a loss.

    Past answers, and what is `logged` for its day already, fill in what they left out.
    """
    days.check_has_come(told.day)
    tiles, won = built_in("nyt").tiles, told.won
    words, answer = tuple(map(tiles, told.words)), tiles(told.answer) if told.answer else None
    if score == LOST:
        if won:
            raise InputError("The game is marked as both won and lost. Mend one of them.")
        score, won = LIMIT, False
    if not words and score is None and won is not False:
        raise InputError("There is no game to log. Give the words that were played, or the score.")
    # Some sheets give a loss its six guesses, so an answer that is given or stored has its say.
    can_tell = words and (answer or days.known_answer(told.day, past))
    if won is None and score is not None and not can_tell:
        won = True
    same_day = logged.get(told.day or today())
    if won is None and answer is None and same_day and same_day.guesses in ((), words):
        won = same_day.won if same_day.score == len(words) == LIMIT else None
    played = worked_out(replace(told, words=words, answer=answer, won=won), past)
    if won is None and score is not None and not played.won:
        raise InputError(
            f"The score is {score}/{LIMIT}, but these words do not end in the answer, "
            f"{capitals(played.answer or '')}. Check the day and the words, or write X for a loss."
        )
    # With no words, the day's answer says nothing of the game.
    answer = played.answer if words else answer
    score = (len(words) or LIMIT) if score is None else score
    day = played.day or today()
    game = LoggedGame(day, words, answer, told.mode, bool(played.won), score)
    return checked_game(game), played.notes


def check_over(rows: Sequence[Clue]) -> None:
    """Refuse a board on which the game goes on."""
    if not rows or not (rows[-1].wins or len(rows) >= LIMIT):
        raise InputError(f"The game is not over: it has neither a win nor {LIMIT} guesses.")


def game_of_rows(
    rows: Sequence[Clue],
    told: Played,
    past: PastAnswers,
    logged: Mapping[datetime.date, LoggedGame],
) -> tuple[LoggedGame, tuple[str, ...]]:
    """As `new_game`, for the rows of a finished board. Squares, with no guess, give its score."""
    words, patterns = tuple(row.guess for row in rows if row.guess), tuple(r.pattern for r in rows)
    told = replace(told, words=words, won=rows[-1].wins, patterns=patterns if words else ())
    game, notes = new_game(told, len(rows), past, logged)
    if game.answer:
        check_squares(told, game.answer)
    return game, notes


def merged(old: LoggedGame, new: LoggedGame) -> LoggedGame | None:
    """Return all that two records say of one game, or None if they are of different games."""
    both = (old, new)
    if (old.won, old.score) != (new.won, new.score) or len({g.answer for g in both} - {None}) > 1:
        return None
    if old.guesses and new.guesses and (old.guesses, old.mode) != (new.guesses, new.mode):
        return None
    # Normal is what a game gets when its mode is not told, so it gives way to another.
    mode = max(old.mode, new.mode, key=MODES.index)
    whole = replace(new, guesses=old.guesses or new.guesses, answer=old.answer or new.answer)
    try:
        return checked_game(replace(whole, mode=mode))
    except InputError:
        return None
