"""Ranked openers."""

from collections.abc import Callable, Iterator

from bitsleft.render.blocks import Block, Cell, Line, Page, Table
from bitsleft.render.wording.phrases import STOPS, footer
from bitsleft.render.wording.totals import amount
from bitsleft.results import percent
from bitsleft.rules import capitals
from bitsleft.studies.opener_rows import Opener, Openers

_SURE = {True: "yes", False: "no", None: "unknown"}


def describe(result: Openers) -> Page:
    """Return the table of openers, and what its columns mean."""
    columns = dict(_columns(result))
    rows: list[list[Cell]] = [
        [str(rank), capitals(opener.word), *(cell(opener) for cell in columns.values())]
        for rank, opener in enumerate(result.openers, 1)
    ]
    return [Table([">", "opener", *columns], rows), *_remarks(result), *footer(result.settings)]


def _decimals(value: float | None) -> str:
    return "" if value is None else f"{value:.4f}"


def _columns(result: Openers) -> Iterator[tuple[str, Callable[[Opener], str]]]:
    first = result.openers[0]
    yield ">bits", lambda one: _decimals(one.bits)
    if result.by == "two-step":
        yield ">two-step", lambda one: _decimals(one.value)
    if result.by in ("bits", "two-step"):
        return
    if first.risk is None or result.loss_penalty is not None:
        heading = ">total" if result.loss_penalty is None else ">cost"
        yield heading, lambda one: "no sure win" if one.value is None else amount(one.value)
    yield ">mean", lambda one: _decimals(one.mean)
    if first.unweighted_mean is not None:
        yield ">unweighted", lambda one: _decimals(one.unweighted_mean)
    if first.behind is not None:
        yield ">behind", lambda one: _decimals(one.behind)
    if first.within_three is not None:
        yield ">within three", lambda one: percent(one.within_three)
    if first.risk is not None:
        yield ">risk", lambda one: percent(one.risk)
    if first.within_three is not None and result.loss_penalty is None:
        yield ">sure win", lambda one: _SURE[one.sure]


def _remarks(result: Openers) -> Iterator[Block]:
    first, said = result.openers[0], []
    if first.unweighted_mean is not None:
        said.append(
            "The mean weighs every possible answer by the prior. The unweighted one counts each "
            "word of the answer list once, however unlikely it is."
        )
    if result.loss_penalty is not None:
        said.append(f"The cost is the total, with {result.loss_penalty:g} more for each loss.")
    if best := result.best:
        said.append(
            f"These are the games of a player who follows the advice. The best opener that it "
            f"finds is {capitals(best.word)}, with {best.mean:.4f}. A sure win is for the answer "
            "list and the past answers."
        )
    if result.stopped:
        rough = first.within_three is None and first.proven is False
        what = "this is a first estimate" if rough else "these are only the openers valued so far"
        said.append(f"{STOPS[result.stopped]}, so {what}.")
    yield from [Line(), *map(Line, said)] if said else ()
