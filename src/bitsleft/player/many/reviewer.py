"""The review of many games, whose shared moves are valued once."""

import datetime
import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from statistics import fmean
from typing import NamedTuple, TypeAlias

from bitsleft import rules
from bitsleft.errors import InputError, InvalidClueError
from bitsleft.files.storage import FilePath
from bitsleft.files.text_files import read_text
from bitsleft.game.clues import Clue
from bitsleft.game.game import Game, Position, for_advice
from bitsleft.player.appraisal import beside, rounded
from bitsleft.player.days import recent_day
from bitsleft.player.many.results import GamesReview, ReviewedGame, ReviewedTurn
from bitsleft.player.many.tables import MOST_GAMES, games_in
from bitsleft.player.many.values import Question, Values
from bitsleft.player.marks import numbers_of
from bitsleft.player.played import possible_answer
from bitsleft.strategies.base import AnyStrategy, Ranking, Suggestion
from bitsleft.strategies.named import FOR_ADVICE, as_strategy
from bitsleft.words.letters import as_tiles
from bitsleft.words.word_lists import as_words
from bitsleft.work import Work

AnyGames: TypeAlias = FilePath | Iterable[tuple[Sequence[str], str]]
"""A table's file, or the guesses and the answer of each game."""

_LONGEST_SHOWN = 40


def review_games(
    game: Game,
    games: AnyGames,
    strategy: AnyStrategy = FOR_ADVICE,
    *,
    familiar: bool = False,
    encoding: str | None = None,
    work: Work | None = None,
) -> GamesReview:
    """Return the marks of many games. An illegal word is a wasted turn."""
    return Reviewer(game, strategy, familiar=familiar).review(games, encoding=encoding, work=work)


class Reviewer:
    """Reviews batch after batch of games, and repeats no long proof."""

    def __init__(
        self, game: Game, strategy: AnyStrategy = FOR_ADVICE, *, familiar: bool = False
    ) -> None:
        if not isinstance(game, Game) or game.options.adversary:
            raise InputError("A review of many games is for a `Game` that hides one answer.")
        if game.options.allow_unlisted:
            raise InputError(
                "`allow_unlisted` does not apply to many games, where an unknown word is a wasted "
                "turn. Give your game's list with `guesses`."
            )
        game.need_true_rule("A review")
        self._game, self._strategy = for_advice(game, familiar), as_strategy(strategy)
        self._values = Values(self._strategy)

    def review(
        self, games: AnyGames, *, encoding: str | None = None, work: Work | None = None
    ) -> GamesReview:
        """Return what `review_games` does."""
        work, replay = work or Work(), _Replay(self._game, self._values.key)
        written, notes = self._read(games, encoding)
        paths: list[_Path] = []
        for words, answer in written:
            work.check()
            work.report("Replaying", len(paths), len(written))
            paths.append(replay.path(words, answer))
        pairs = zip(paths, written, strict=True)
        if over := sum(len(path.moves) < len(words) for path, (words, _) in pairs):
            notes.append(
                f"Words after the win or the limit are left out, in {over:,} of the games."
            )
        asked = Counter(question for path in paths for question in path.questions())
        rows = self._values.of(asked, replay.positions, len(paths), work)
        marked = tuple(_marked(path, rows, self._game.max_guesses) for path in paths)
        scores = [game.score for game in marked if game.score]
        return GamesReview(
            games=marked,
            mean=fmean(scores) if scores else None,
            loss=rounded(fmean(game.loss for game in marked)),
            luck=rounded(fmean(game.luck for game in marked)),
            proven=all(game.proven for game in marked),
            strategy=self._strategy.name,
            settings=self._game.settings.noting(*notes),
        )

    def _read(
        self, games: AnyGames, encoding: str | None
    ) -> tuple[list[tuple[list[str], str]], list[str]]:
        """Return each game's words and its checked answer, and notes on how they were read."""
        if isinstance(games, str | os.PathLike):
            file = read_text(games, encoding)
            rows = games_in(file, self._game)
            notes, places = file.notes, [f"{file.name}, line {row.line}" for row in rows]
            games = [(row.words, row.answer) for row in rows]
        else:
            games = list(islice(games, MOST_GAMES + 1))
            notes, places = [], [f"Game {number}" for number in range(1, len(games) + 1)]
        if not 0 < len(games) <= MOST_GAMES:
            raise InputError(f"A review takes 1 to {MOST_GAMES:,} games at a time.")
        written = []
        for place, (words, answer) in zip(places, games, strict=True):
            try:
                answer = possible_answer(self._game, answer)
            except InputError as error:
                raise InputError(f"{place}: the answer {error}") from error
            written.append((as_words(words) if isinstance(words, str) else list(words), answer))
        return written, notes


class _Move(NamedTuple):
    """A word, and the keys of the positions around it. There is none after a win."""

    word: str
    pattern: str | None
    illegal: str | None
    remaining: int
    before: bytes
    after: bytes | None


class _Path(NamedTuple):
    answer: str
    moves: list[_Move]
    end: bytes | None

    def questions(self) -> Iterable[Question]:
        for move in self.moves:
            yield Question(move.before, None)
            if not move.illegal:
                yield Question(move.before, move.word)
        if self.end:
            yield Question(self.end, None)


class _Replay:
    """Plays games through, and collects their positions."""

    def __init__(self, game: Game, key_of: Callable[[Position], bytes]) -> None:
        self._game, self._key_of = game, key_of
        self.positions: dict[bytes, Position] = {}
        self._starts: dict[datetime.date | None, tuple[Position, bytes]] = {}

    def path(self, words: list[str], answer: str) -> _Path:
        """Return a game's moves, as far as its win or the limit."""
        position, start = self._start(answer)
        key: bytes | None = start
        moves = []
        for typed in words[: self._game.max_guesses]:
            if key is None:
                break
            word, illegal = _judged(position, typed, answer)
            pattern = None if illegal else rules.pattern(word, answer)
            position = position.play(Clue(word, pattern)) if pattern else _passed(position)
            before, key = key, None if position.solved else self._noted(position)
            moves.append(_Move(word, pattern, illegal, position.remaining, before, key))
        return _Path(answer, moves, key)

    def _start(self, answer: str) -> tuple[Position, bytes]:
        # As in the review of one game, a recent answer tells the day.
        game, past = self._game, self._game.prior.past
        day = recent_day(answer, past.answers) if past and not game.dated else None
        if day not in self._starts:
            start = (game.on(day) if day else game).start
            self._starts[day] = start, self._noted(start)
        return self._starts[day]

    def _noted(self, position: Position) -> bytes:
        key = self._key_of(position)
        self.positions.setdefault(key, position)
        return key


def _judged(position: Position, typed: str, answer: str) -> tuple[str, str | None]:
    """Return a word as tiles, and why it may not be played."""
    lists, mode = position.game.lists, position.game.mode
    try:
        word = lists.tiles(typed)
    except InvalidClueError:
        return as_tiles(typed.strip(), lists.language)[:_LONGEST_SHOWN] or "_", "malformed"
    word = lists.rearranged(word, [answer]) or word
    if word not in lists.index:
        return word, "unknown"
    barred = any(rules.objection(mode, word, clue.guess, clue.pattern) for clue in position.clues)
    return word, "mode" if barred else None


def _passed(position: Position) -> Position:
    """Return the position after a wasted turn: the same clues, and one guess fewer."""
    game = position.game
    if game.max_guesses is None:
        return position
    # A limit cannot be zero. Past the limit every word is lost, and play goes on as with none.
    return position.under(game.with_rules(game.mode, game.max_guesses - 1 or None))


def _marked(path: _Path, rows: dict[Question, Suggestion], limit: int | None) -> ReviewedGame:
    def ranking(key: bytes) -> Ranking:
        best = rows[Question(key, None)]
        return Ranking((best,), best.proven)

    appraisals = []
    for turn, move in enumerate(path.moves, 1):
        if move.illegal and move.after:
            then = rows[Question(move.after, None)]
            risk = 1.0 if turn == limit else then.risk
            played = replace(then, word=move.word, expected=1 + then.expected, risk=risk)
        else:
            played = rows[Question(move.before, move.word)]
        appraisals.append(beside(played, ranking(move.before)))
    numbers, still_expected = numbers_of(appraisals, ranking(path.end) if path.end else None)
    turns = tuple(
        ReviewedTurn(**own, pattern=move.pattern, illegal=move.illegal, remaining=move.remaining)
        for move, own in zip(path.moves, numbers, strict=True)
    )
    lost = path.end is not None and len(turns) == limit
    return ReviewedGame(
        answer=path.answer,
        outcome="lost" if lost else "unfinished" if path.end else "won",
        score=len(turns) + lost if lost or not path.end else None,
        par=turns[0].best_expected if turns else still_expected,
        loss=rounded(sum(turn.loss for turn in turns)),
        luck=rounded(sum(turn.luck for turn in turns)),
        still_expected=still_expected,
        proven=all(turn.proven for turn in turns),
        turns=turns,
    )
