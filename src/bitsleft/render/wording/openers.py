"""Ranked openers."""

from bitsleft.render.blocks import Cell, Page, Table
from bitsleft.render.wording.phrases import footer
from bitsleft.rules import capitals
from bitsleft.studies.openers import Opener, Openers


def describe(result: Openers) -> Page:
    """Return the table of openers."""
    more = {"bits": [], "two-step": [">two-step"]}.get(result.by, [">total", ">mean"])
    rows: list[list[Cell]] = [
        [str(rank), capitals(opener.word), f"{opener.bits:.4f}", *_values(opener, result.by)]
        for rank, opener in enumerate(result.openers, 1)
    ]
    return [Table([">", "opener", ">bits", *more], rows), *footer(result.settings)]


def _values(opener: Opener, by: str) -> list[str]:
    if by in ("bits", "two-step"):
        return [f"{opener.value:.4f}"] if by == "two-step" else []
    if opener.value is None:
        return ["no sure win", ""]
    total = f"{opener.value:,}" if isinstance(opener.value, int) else f"{opener.value:,.7g}"
    return [total, f"{opener.mean:.4f}"]
