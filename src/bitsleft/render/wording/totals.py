"""Totals in a few digits, and bounds on them rounded the way that keeps them true."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Context


def amount(total: float) -> str:
    """Return a whole total in full, and any other in seven digits."""
    return f"{total:,}" if isinstance(total, int) else f"{total:,.7g}"


def at_least(lower: float) -> str:
    """Return a lower bound on a total."""
    return amount(lower if isinstance(lower, int) else rounded_down(lower, 7))


def at_most(doubt: float) -> str:
    """Return an upper bound on a small difference."""
    return f"{float(Context(2, ROUND_CEILING).create_decimal(repr(doubt))):.2g}"


def rounded_down(bound: float, digits: int) -> float:
    """Return a lower bound in fewer digits."""
    return float(Context(digits, ROUND_FLOOR).create_decimal(repr(bound)))
