"""Reviews."""

from collections.abc import Iterator

from bitsleft.game.clues import Clue
from bitsleft.player.review import Review, Turn, signed
from bitsleft.player.review_input import Reconstruction
from bitsleft.render.blocks import Block, Cell, Line, Page, Table, Tiles
from bitsleft.render.wording.phrases import (
    ROWS,
    board,
    extra_risk,
    footer,
    guess_count,
    some_words,
    sure_win_given_up,
)
from bitsleft.rules import capitals

_FEW_WORDS = 6


def describe(result: Review | Reconstruction, top: int = ROWS) -> Page:
    """Return a game's review, or `top` of the words that each of its rows could have been."""
    return _review(result) if isinstance(result, Review) else _reconstruction(result, top)


def _review(review: Review) -> Page:
    """Return the marks of each turn, their sum, the bot's game and the text to share."""
    rows: list[list[Cell]] = [
        [
            Tiles(Clue(turn.guess, turn.pattern)),
            f"{turn.remaining:,}",
            capitals(turn.best_guess),
            f"{turn.loss:.3f}",
            signed(turn.luck, 3),
            *([] if review.proven else ["" if turn.proven else "~"]),
        ]
        for turn in review.turns
    ]
    columns = ["guess", ">left", "best", ">loss", ">luck", *([] if review.proven else [""])]
    unproven = [] if review.proven else [Line("~ Estimated, and not proven.", "quiet")]
    return [
        Line(_heading(review), "strong"),
        Line(),
        Table(columns, rows),
        *unproven,
        Line(),
        *(Line(remark) for turn in review.turns for remark in _remarks(turn)),
        Line(_account(review)),
        Line(),
        *_bot(review),
        Line("To share:", "quiet"),
        Line(review.summary),
        *footer(review.settings, f"strategy {review.strategy}"),
    ]


def _reconstruction(found: Reconstruction, top: int) -> Page:
    """Return the words that each row of a shared game could have been."""
    rows: list[list[Cell]] = [
        [Tiles(Clue("", row.pattern)), f"{len(row.words):,}", some_words(row.words, top)]
        for row in found.rows
    ]
    return [
        Line(f"{_puzzle(found)}The answer is {capitals(found.answer)}.", "strong"),
        Line(),
        Table(["row", ">words", "could have been"], rows),
        *footer(found.settings),
    ]


def _puzzle(result: Review | Reconstruction) -> str:
    return "" if result.puzzle is None else f"Puzzle {result.puzzle:,} of {result.date}. "


def _heading(review: Review) -> str:
    guesses = guess_count(len(review.turns))
    if review.outcome == "won":
        return f"{_puzzle(review)}Won in {guesses}."
    answer = "" if review.answer is None else f" The answer is {capitals(review.answer)}."
    return f"{_puzzle(review)}{review.outcome.capitalize()} after {guesses}.{answer}"


def _remarks(turn: Turn) -> Iterator[str]:
    word, best = capitals(turn.guess), capitals(turn.best_guess)
    if turn.safe_guess:
        yield sure_win_given_up(turn.guess, turn.safe_guess)
    elif turn.loss == 0 and (risk := extra_risk(turn.risk, turn.best_risk)):
        yield f"{word} was as quick as {best}, but at {risk}."
    if 1 < turn.remaining <= _FEW_WORDS:
        yield f"{word} left {some_words(turn.words, _FEW_WORDS)}."


def _account(review: Review) -> str:
    luck = f"{'−' if review.luck >= 0 else '+'} {abs(review.luck):.3f}"
    kind = "good" if review.luck >= 0 else "bad"
    rest = "" if review.outcome == "won" else f" + {review.still_expected:.3f} still expected"
    return (
        f"Par {review.par:.3f} + {review.loss:.3f} of losses {luck} of {kind} luck "
        f"= {len(review.turns)} played{rest}."
    )


def _bot(review: Review) -> Iterator[Block]:
    if review.bot:
        count, limit = len(review.bot), review.settings.max_guesses
        lost = ", and loses" if limit and count > limit else ""
        yield Line(f"From your opener the bot takes {guess_count(count)}{lost}:")
        yield from board(review.bot)
