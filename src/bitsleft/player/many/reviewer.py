"""The review of many games, whose shared moves are valued once."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from statistics import fmean
from typing import TypeAlias

from bitsleft.errors import InputError
from bitsleft.files.storage import FilePath
from bitsleft.files.text_files import read_text
from bitsleft.game.game import Game, for_advice
from bitsleft.player.appraisal import beside, rounded
from bitsleft.player.many.replay import Replay, Replayed
from bitsleft.player.many.results import GamesReview, ReviewedGame, ReviewedTurn
from bitsleft.player.many.tables import MOST_GAMES, games_in
from bitsleft.player.many.values import Question, Values
from bitsleft.player.marks import numbers_of
from bitsleft.player.played import possible_answer
from bitsleft.strategies.base import AnyStrategy, Ranking, Suggestion
from bitsleft.strategies.named import FOR_ADVICE, as_strategy
from bitsleft.words.word_lists import as_words
from bitsleft.work import Work

AnyGames: TypeAlias = FilePath | Iterable[tuple[Sequence[str], str]]
"""A table's file, or the guesses and the answer of each game."""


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
        work, replay = work or Work(), Replay(self._game, self._values.key)
        written, notes = self._read(games, encoding)
        paths: list[Replayed] = []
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


def _marked(path: Replayed, rows: dict[Question, Suggestion], limit: int | None) -> ReviewedGame:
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
