"""Positions and results as HTML, for a notebook."""

from collections.abc import Sequence
from functools import singledispatch
from typing import Any

from bitsleft.game.boards import Boards, BoardsClue
from bitsleft.game.clues import Clue
from bitsleft.game.position import Position
from bitsleft.player.advice import Advice, Candidate, Explanation, candidates_of
from bitsleft.player.boards import BoardsAdvice
from bitsleft.player.review import Review, signed
from bitsleft.player.review_input import Reconstruction
from bitsleft.render.notebook.markup import (
    bar,
    board,
    quiet,
    side_by_side,
    stack,
    strong,
    table,
    tiles,
)
from bitsleft.render.text import percent, plural, some_words
from bitsleft.render.wording.advice import how_sure
from bitsleft.results import Settings, language_of
from bitsleft.rules import capitals, capitals_of
from bitsleft.strategies.base import Suggestion
from bitsleft.studies.openers import Openers
from bitsleft.studies.simulation import Scores

_MOST_ROWS = 12
_MOST_OPENERS = 50


def display(value: Any) -> str | None:
    """Return a result or a position as HTML, in the capitals of its language."""
    with capitals_of(language_of(getattr(value, "game", value))):
        return as_html(value)


@singledispatch
def as_html(value: object) -> str | None:
    """Return a value as HTML, or None to let the notebook show it as text."""
    return None


@as_html.register
def _position(position: Position) -> str:
    if position.solved:
        return _won(position.clues)
    left = _left(candidates_of(position), position.bits_left)
    return stack(board(position.clues), *left, _footer(position.game.settings))


@as_html.register
def _advice(advice: Advice) -> str:
    if not advice.suggestions:
        return _won(advice.clues)
    return stack(
        board(advice.clues),
        *_left(advice.candidates, advice.bits_left),
        _suggestions(advice.suggestions),
        how_sure(advice),
        _footer(advice.settings, f"strategy {advice.strategy}"),
    )


@as_html.register
def _explanation(result: Explanation) -> str:
    shown, rest = result.buckets[:_MOST_ROWS], result.buckets[_MOST_ROWS:]
    rows = (
        [
            tiles(Clue(result.word, bucket.pattern)),
            percent(bucket.chance),
            bar(bucket.chance / shown[0].chance),
            some_words(bucket.words, 4),
        ]
        for bucket in shown
    )
    more = f"{plural(len(rest), 'more bucket')}: {percent(sum(one.chance for one in rest))}."
    return stack(
        board(result.clues),
        strong(
            f"{capitals(result.word)} splits {plural(result.remaining, 'word')} into "
            f"{plural(len(result.buckets), 'bucket')}: {result.bits:.2f} of the "
            f"{result.bits_left:.2f} bits left."
        ),
        table(["pattern", ">chance", "", "words"], rows),
        more if rest else "",
        _footer(result.settings),
    )


@as_html.register
def _review(review: Review) -> str:
    rows = (
        [
            tiles(Clue(turn.guess, turn.pattern), 28),
            f"{turn.remaining:,}",
            capitals(turn.best_guess),
            f"{turn.loss:.3f}",
            signed(turn.luck),
            quiet("gave up a sure win" if turn.gave_up_sure_win else ""),
        ]
        for turn in review.turns
    )
    guesses = plural(len(review.turns), "guess", "guesses")
    outcome = "Won in" if review.outcome == "won" else f"{review.outcome.capitalize()} after"
    answer = "" if review.answer is None else f" The answer is {capitals(review.answer)}."
    marks = f"Par {review.par:.2f}, losses {review.loss:.2f}, luck {review.luck:+.2f}, in guesses."
    return stack(
        strong(f"{outcome} {guesses}.{answer}"),
        table(["guess", ">left", "best", ">loss", ">luck", ""], rows),
        marks + ("" if review.proven else " Estimated, and not proven."),
        quiet("The bot's game from the same opener:") if review.bot else "",
        board(review.bot, 22),
        _footer(review.settings, f"strategy {review.strategy}"),
    )


@as_html.register
def _reconstruction(found: Reconstruction) -> str:
    blank = " " * len(found.answer)
    rows = (
        [tiles(Clue(blank, row.pattern)), f"{len(row.words):,}", some_words(row.words, 6)]
        for row in found.rows
    )
    return stack(
        strong(f"The answer is {capitals(found.answer)}."),
        table(["row", ">words", "could have been"], rows),
        _footer(found.settings),
    )


@as_html.register
def _boards(boards: Boards) -> str:
    states = [(one.solved, one.words) for one in boards.positions]
    return stack(_grids(boards.clues, states), _footer(boards.positions[0].game.settings))


@as_html.register
def _boards_advice(advice: BoardsAdvice) -> str:
    states = [(one.solved, [c.word for c in one.candidates]) for one in advice.boards]
    return stack(
        _grids(advice.clues, states),
        _suggestions(advice.suggestions)
        if advice.suggestions
        else strong("Every board is solved."),
        _footer(advice.settings, f"strategy {advice.strategy} (a heuristic)"),
    )


@as_html.register
def _scores(result: Scores) -> str:
    tallest, settings = max(result.histogram.values()), getattr(result, "settings", None)
    rows = ([str(n), f"{k:,}", bar(k / tallest, 240)] for n, k in result.histogram.items())
    return stack(
        strong(f"{plural(result.games, 'game')}: mean {result.mean:.4f}, {result.lost:,} lost."),
        table([">guesses", ">games", ""], rows),
        _footer(settings) if settings else "",
    )


@as_html.register
def _openers(result: Openers) -> str:
    shown = 3 if result.by == "bits" else 4
    rows = []
    for rank, opener in enumerate(result.openers[:_MOST_OPENERS], 1):
        value = opener.value if result.by == "two-step" else opener.mean
        score = "no sure win" if value is None else f"{value:.4f}"
        rows.append([str(rank), capitals(opener.word), f"{opener.bits:.4f}", score][:shown])
    measure = ">two-step" if result.by == "two-step" else ">mean"
    more = len(result.openers) - len(rows)
    return stack(
        table([">", "opener", ">bits", measure][:shown], rows),
        f"{plural(more, 'more opener')}." if more else "",
        _footer(result.settings, f"by {result.by}"),
    )


def _suggestions(suggestions: Sequence[Suggestion]) -> str:
    shown = 4 if suggestions[0].risk is None else 5
    rows = (
        [
            capitals(row.word) if number else strong(capitals(row.word)),
            f"{row.bits:.2f}",
            percent(row.chance),
            f"{row.expected:.3f}",
            percent(row.risk),
        ][:shown]
        for number, row in enumerate(suggestions)
    )
    return table(["guess", ">bits", ">chance", ">expected", ">risk"][:shown], rows)


def _grids(clues: Sequence[BoardsClue], states: Sequence[tuple[bool, Sequence[str]]]) -> str:
    """Return boards side by side, given whether each is solved and its possible answers."""
    return side_by_side(
        *(
            stack(
                strong(f"Board {n + 1}: {'solved' if solved else f'{len(words):,} left'}"),
                board([Clue(c.guess, c.patterns[n]) for c in clues if c.patterns[n]], 28),
                ""
                if solved
                else quiet(" ".join(map(capitals, words[:3])) + " …" * (len(words) > 3)),
            )
            for n, (solved, words) in enumerate(states)
        )
    )


def _won(clues: Sequence[Clue]) -> str:
    return stack(board(clues), strong(f"Solved in {plural(len(clues), 'guess', 'guesses')}."))


def _left(candidates: Sequence[Candidate], bits: float) -> tuple[str, str]:
    headline = strong(f"{plural(len(candidates), 'word')} left: {bits:.2f} bits.")
    if candidates[0].chance == candidates[-1].chance:
        return headline, some_words([candidate.word for candidate in candidates], 8)
    likeliest = (f"{capitals(one.word)} {percent(one.chance)}" for one in candidates[:5])
    return headline, f"Likeliest: {', '.join(likeliest)}"


def _footer(settings: Settings, *more: str) -> str:
    prior = f"prior {settings.prior}" + (f" on {settings.date}" if settings.date else "")
    parts = (f"Lists {settings.words}", prior, f"{settings.mode} mode", *more)
    return quiet(" ".join((", ".join(parts) + ".", *settings.notes)))
