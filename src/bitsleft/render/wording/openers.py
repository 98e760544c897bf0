"""Ranked openers in a terminal."""

from rich.console import Group, RenderableType

from bitsleft.render.text import footer, table
from bitsleft.rules import capitals
from bitsleft.studies.openers import Opener, Openers


def draw_openers(result: Openers) -> RenderableType:
    """Return the table of openers."""
    more = {"bits": [], "two-step": [">two-step"]}.get(result.by, [">total", ">mean"])
    rows = (
        [str(rank), capitals(opener.word), f"{opener.bits:.4f}", *_values(opener, result.by)]
        for rank, opener in enumerate(result.openers, 1)
    )
    return Group(table([">", "opener", ">bits", *more], rows), footer(result.settings))


def _values(opener: Opener, by: str) -> list[str]:
    if by in ("bits", "two-step"):
        return [f"{opener.value:.4f}"] if by == "two-step" else []
    if opener.value is None:
        return ["no sure win", ""]
    total = f"{opener.value:,}" if isinstance(opener.value, int) else f"{opener.value:,.7g}"
    return [total, f"{opener.mean:.4f}"]
