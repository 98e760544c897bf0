"""The result of the exact search in a terminal."""

from collections.abc import Iterator

from rich.console import Group, RenderableType

from bitsleft.proof.solution import Solution
from bitsleft.render.text import bar, board, footer, line, plural, some_words, table
from bitsleft.rules import capitals

_STOPS = {"time": "Time ran out", "interrupt": "Interrupted"}


def draw_solution(result: Solution) -> RenderableType:
    """Return the best guess with its scores and what is proven, or why no win is sure."""
    body = _strategy(result) if result.guess else _no_strategy(result)
    return Group(board(result.clues), *body, footer(result.settings))


def _strategy(result: Solution) -> Iterator[RenderableType]:
    assert result.guess and result.total is not None
    yield line(
        f"{capitals(result.guess)}: total {_amount(result.total)} over "
        f"{plural(result.remaining, 'answer')}, mean {result.mean:.4f}, worst {result.worst}.",
        "bold",
    )
    yield line(_standing(result))
    yield line()
    tallest = max(result.histogram.values())
    rows = ([str(n), f"{count:,}", bar(count / tallest)] for n, count in result.histogram.items())
    yield table([">guesses", ">answers", ""], rows)


def _standing(result: Solution) -> str:
    rivals = f"no sure win{_with_first(result)}"
    if result.proven and result.objective == "worst":
        return f"Proven: {rivals} has a shorter worst case. The total may not be the least."
    if result.proven:
        return f"Proven optimal: {rivals} has a smaller total."
    if result.objective == "worst":
        bound = f"the worst case is at least {result.worst_lower_bound}"
    else:
        bound = _least_total(result)
    return f"{_STOPS[result.stopped or 'time']}, so this is not proven optimal: {bound}."


def _no_strategy(result: Solution) -> Iterator[RenderableType]:
    if not result.proven:
        stop = _STOPS[result.stopped or "time"]
        yield line(f"{stop} before a sure win was found or ruled out.", "bold")
        yield line(f"If there is one, {_least_total(result)}.")
        return
    limit = plural(result.settings.max_guesses or 0, "guess", "guesses")
    yield line(f"Proven: there is no sure win{_with_first(result)} within {limit}.", "bold")
    if family := result.family:
        words = some_words(family.words, 20)
        yield line(f"The family {capitals(family.template)} alone forces a loss: {words}.")
    yield line("Raise --max-guesses, or let `bitsleft suggest` weigh the risk of losing.")


def _with_first(result: Solution) -> str:
    return f" that starts with {capitals(result.first)}" if result.first else ""


def _least_total(result: Solution) -> str:
    lower = result.total_lower_bound or 0
    return f"the total is at least {_amount(lower)} (mean {lower / result.weight:.4f})"


def _amount(total: float) -> str:
    return f"{total:,}" if isinstance(total, int) else f"{total:,.7g}"
