"""Reviews in a terminal."""

from collections.abc import Iterator

from rich.console import Group, RenderableType

from bitsleft.game.clues import Clue
from bitsleft.player.review import Review, Turn, signed
from bitsleft.player.review_input import Reconstruction
from bitsleft.render.text import Tiles, board, footer, line, percent, plural, some_words, table
from bitsleft.render.wording.coaching import extra_risk
from bitsleft.rules import capitals

_FEW_WORDS = 6


def draw_review(review: Review) -> RenderableType:
    """Return the marks of each turn, their sum, the bot's game and the text to share."""
    rows = (
        [
            Tiles(Clue(turn.guess, turn.pattern)),
            f"{turn.remaining:,}",
            capitals(turn.best_guess),
            f"{turn.loss:.3f}",
            signed(turn.luck, 3),
            *([] if review.proven else ["" if turn.proven else "~"]),
        ]
        for turn in review.turns
    )
    columns = ["guess", ">left", "best", ">loss", ">luck", *([] if review.proven else [""])]
    unproven = [] if review.proven else [line("~ Estimated, and not proven.", "dim")]
    return Group(
        line(_heading(review), "bold"),
        line(),
        table(columns, rows),
        *unproven,
        line(),
        *(line(remark) for turn in review.turns for remark in _remarks(turn)),
        line(_account(review)),
        line(),
        *_bot(review),
        line("To share:", "dim"),
        line(review.summary),
        footer(review.settings, f"strategy {review.strategy}"),
    )


def draw_reconstruction(found: Reconstruction, top: int = 10) -> RenderableType:
    """Return the words that each row of a shared game could have been."""
    rows = ([row.pattern, f"{len(row.words):,}", some_words(row.words, top)] for row in found.rows)
    return Group(
        line(f"{_puzzle(found)}The answer is {capitals(found.answer)}.", "bold"),
        line(),
        table(["row", ">words", "could have been"], rows),
        footer(found.settings),
    )


def _puzzle(result: Review | Reconstruction) -> str:
    return "" if result.puzzle is None else f"Puzzle {result.puzzle:,} of {result.date}. "


def _heading(review: Review) -> str:
    guesses = plural(len(review.turns), "guess", "guesses")
    if review.outcome == "won":
        return f"{_puzzle(review)}Won in {guesses}."
    answer = "" if review.answer is None else f" The answer is {capitals(review.answer)}."
    return f"{_puzzle(review)}{review.outcome.capitalize()} after {guesses}.{answer}"


def _remarks(turn: Turn) -> Iterator[str]:
    word, best = capitals(turn.guess), capitals(turn.best_guess)
    if turn.gave_up_sure_win:
        yield f"{word} gave up a sure win: it risked {percent(turn.risk)}, and {best} nothing."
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


def _bot(review: Review) -> Iterator[RenderableType]:
    if review.bot:
        count, limit = len(review.bot), review.settings.max_guesses
        lost = ", and loses" if limit and count > limit else ""
        yield line(f"From your opener the bot takes {plural(count, 'guess', 'guesses')}{lost}:")
        yield board(review.bot)
