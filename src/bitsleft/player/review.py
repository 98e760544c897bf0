"""The skill and the luck of a game, in guesses.

With V the best expected guesses of a position and Q those of the word played there:

    loss = Q − V        luck = Q − 1 − V of the next position

Their difference is 1 + V(next) − V, which sums over the turns to the identity

    guesses played + guesses still expected = par + losses − luck.
"""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bitsleft import rules
from bitsleft.errors import InputError
from bitsleft.game.clues import Clue
from bitsleft.game.game import Game
from bitsleft.game.position import Position
from bitsleft.game.share import as_squares
from bitsleft.game.state import check_guesses_left
from bitsleft.player.appraisal import Appraisal, appraise, rounded, value_of
from bitsleft.results import Result, Settings
from bitsleft.strategies.base import Ranking, Strategy, Suggestion
from bitsleft.strategies.named import FOR_ADVICE, as_strategy
from bitsleft.words.word_lists import as_words
from bitsleft.work import Work

_WORDS_KEPT = 20
_OWN_LISTS = " If your game takes it, give that game's list with `guesses`."


@dataclass(frozen=True)
class Turn:
    """One guess of a reviewed game. `expected` counts guesses from here, this one included."""

    guess: str
    pattern: str
    remaining: int
    """The possible answers after the guess."""
    words: tuple[str, ...]
    """The likeliest of them, twenty at most."""
    best_guess: str
    loss: float
    luck: float
    expected: float
    best_expected: float
    risk: float | None
    best_risk: float | None
    gave_up_sure_win: bool
    """Whether it is proven that a win was sure before this guess, and is not after it."""
    proven: bool
    """Whether both `loss` and `luck` come from proven optima."""
    safe_guess: str | None = None
    """A word that would have kept the sure win that was given up."""


@dataclass(frozen=True)
class Review(Result):
    """A game, turn by turn. `outcome` is `won`, `lost` or `unfinished`."""

    answer: str | None
    outcome: str
    par: float
    turns: tuple[Turn, ...]
    loss: float
    luck: float
    still_expected: float
    """The best expected guesses after the last turn: 0 for a game that was won."""
    proven: bool
    bot: tuple[Clue, ...]
    """The strategy's own game from the same opener. Empty if the answer is not known."""
    summary: str
    """Text to share. It holds no letter of any word."""
    puzzle: int | None
    date: datetime.date | None
    strategy: str
    settings: Settings


def review(
    game: Game,
    words: Sequence[str],
    answer: str | None = None,
    strategy: Strategy | str = FOR_ADVICE,
    *,
    work: Work | None = None,
) -> Review:
    """Return the review of a game. Its last word is the answer, unless one is given."""
    words = as_words(words)
    if not words:
        raise InputError("There is nothing to review. Give the words that were played.")
    answer = possible_answer(game, words[-1] if answer is None else answer)
    clues = [Clue(word, rules.pattern(word, answer)) for word in map(game.lists.tiles, words)]
    return review_position(replay(game, clues), answer, strategy, work=work)


def review_position(
    end: Position,
    answer: str | None = None,
    strategy: Strategy | str = FOR_ADVICE,
    *,
    puzzle: int | None = None,
    date: datetime.date | None = None,
    work: Work | None = None,
) -> Review:
    """Return the review of the clues that led to a position. Only the bot needs the answer."""
    chosen, work = as_strategy(strategy), work or Work()
    if not end.clues:
        raise InputError("There is nothing to review: no word has been played.")
    positions = [end]
    while (earlier := positions[0].previous) is not None:
        positions.insert(0, earlier)
    answer = end.clues[-1].guess if end.solved else answer
    rankings, appraisals = _judge(positions, chosen, work)
    still_expected = 0.0 if end.solved else rankings[-1].suggestions[0].expected
    values = [*(appraisal.best_expected for appraisal in appraisals), still_expected]
    settled = [*(one.best_proven for one in appraisals), end.solved or rankings[-1].proven]
    turns = tuple(
        _turn(positions[n + 1], appraisal, values[n + 1], settled[n + 1])
        for n, appraisal in enumerate(appraisals)
    )
    known = {one.clues: r.suggestions[0].word for one, r in zip(positions, rankings, strict=False)}
    return Review(
        answer=answer,
        outcome=_outcome(end),
        par=values[0],
        turns=turns,
        loss=rounded(sum(turn.loss for turn in turns)),
        luck=rounded(sum(turn.luck for turn in turns)),
        still_expected=still_expected,
        proven=all(turn.proven for turn in turns),
        bot=() if answer is None else _bot_game(positions[1], answer, known, chosen, work),
        summary=_summary(end, turns, values[0], puzzle),
        puzzle=puzzle,
        date=date,
        strategy=chosen.name,
        settings=_settings(end.game, turns, rankings, chosen),
    )


def possible_answer(game: Game, typed: str) -> str:
    """Return a typed answer as tiles, unless the lists or the prior rule it out."""
    number = game.lists.find(typed, _OWN_LISTS)
    word = game.lists.guesses[number]
    if not game.prior.weights[number]:
        raise InputError(
            f"{word!r} is a legal word, but never the answer under the prior {game.prior.name!r}. "
            "Add `prior='uniform'` to allow it, or name another word with `answer`."
        )
    return word


def replay(game: Game, clues: Sequence[Clue]) -> Position:
    """Return the position after clues, if they were a legal game."""
    position = game.start
    for clue in clues:
        if not position.solved:
            check_guesses_left(position)
        game.lists.find(clue.guess, _OWN_LISTS)
        position = position.play(clue)
    return position


def signed(guesses: float, decimals: int = 2) -> str:
    """Return luck with its sign, and none on what rounds to zero."""
    return f"{guesses:+.{decimals}f}" if round(guesses, decimals) else f"{0:.{decimals}f}"


def _judge(
    positions: Sequence[Position], strategy: Strategy, work: Work
) -> tuple[list[Ranking], list[Appraisal]]:
    """Return the ranking of each unsolved position, and the appraisal of each word played."""
    clues, part = positions[-1].clues, work.part()
    rankings: dict[int, Ranking] = {}
    values: dict[int, Suggestion] = {}

    def rank(turn: int) -> None:
        rankings[turn] = strategy.rank(positions[turn], 1, part)

    def value(turn: int) -> None:
        # Only a saving: the best word is marked by its ranking, whether or not that came in time.
        if turn in rankings and rankings[turn].suggestions[0].word == clues[turn].guess:
            values[turn] = rankings[turn].suggestions[0]
        else:
            values[turn] = value_of(positions[turn], clues[turn].guess, strategy, part)

    # The first turn is most of the work, so its two searches go to different threads.
    jobs = [partial(job, turn) for turn in range(len(clues)) for job in (rank, value)]
    if not positions[-1].solved:
        jobs.append(partial(rank, len(clues)))
    work.map(lambda job: job(), jobs, "Reviewing")
    appraisals = work.map(
        lambda n: appraise(positions[n], values[n], rankings[n], part), range(len(clues))
    )
    return [rankings[turn] for turn in sorted(rankings)], appraisals


def _settings(
    game: Game, turns: Sequence[Turn], rankings: Sequence[Ranking], strategy: Strategy
) -> Settings:
    notes = (
        f"Turn {turn} is too large for {strategy.name}, so {ranking.by} marked it."
        for turn, ranking in enumerate(rankings, 1)
        if ranking.by
    )
    advised = (word for turn in turns for word in (turn.best_guess, turn.safe_guess) if word)
    return game.settings_for(advised).noting(*notes)


def _turn(after: Position, appraisal: Appraisal, next_best: float, next_proven: bool) -> Turn:
    played, best = appraisal.played, appraisal.best
    return Turn(
        guess=played.word,
        pattern=after.clues[-1].pattern,
        remaining=after.remaining,
        words=after.words[:_WORDS_KEPT],
        best_guess=best.word,
        loss=appraisal.loss,
        luck=rounded(played.expected - 1 - next_best),
        expected=played.expected,
        best_expected=appraisal.best_expected,
        risk=played.risk,
        best_risk=best.risk,
        gave_up_sure_win=appraisal.safe_guess is not None,
        safe_guess=appraisal.safe_guess,
        proven=played.proven and appraisal.best_proven and next_proven,
    )


def _bot_game(
    position: Position,
    answer: str,
    known: dict[tuple[Clue, ...], str],
    strategy: Strategy,
    work: Work,
) -> tuple[Clue, ...]:
    while not position.solved:
        word = known.get(position.clues) or strategy.choose(position, work)
        position = position.play(Clue(word, rules.pattern(word, answer)))
    return position.clues


def _outcome(end: Position) -> str:
    return "won" if end.solved else "lost" if end.guesses_left == 0 else "unfinished"


def _summary(end: Position, turns: Sequence[Turn], par: float, puzzle: int | None) -> str:
    """Return the game's own kind of share text, with the marks of each row beside it."""
    game = end.game
    score = {"won": str(len(turns)), "lost": "X", "unfinished": "?"}[_outcome(end)]
    name = "bitsleft" if puzzle is None else f"Wordle {puzzle:,}"
    star = "" if game.mode == "normal" else "*"
    rows = (
        f"{as_squares(turn.pattern)} loss {turn.loss:.2f}, luck {signed(turn.luck)}"
        for turn in turns
    )
    totals = (
        f"Par {par:.2f}, loss {sum(turn.loss for turn in turns):.2f}, "
        f"luck {signed(sum(turn.luck for turn in turns))}"
        + ("" if all(turn.proven for turn in turns) else " (estimated)")
    )
    return "\n".join([f"{name} {score}/{game.max_guesses or '∞'}{star}", *rows, totals])
