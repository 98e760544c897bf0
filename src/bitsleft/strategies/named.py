"""Strategies by name, and their options."""

from dataclasses import dataclass, fields
from typing import Any

from bitsleft.errors import InputError
from bitsleft.parameters import FILE, NUMBER, WHOLE, parameter
from bitsleft.strategies.base import Strategy
from bitsleft.strategies.boards import boards_strategy
from bitsleft.strategies.greedy import Entropy, ExpectedScore, Minimax
from bitsleft.strategies.lookahead import Lookahead
from bitsleft.strategies.optimal import Optimal

STRATEGIES: dict[str, Any] = {
    strategy.name: strategy for strategy in (Optimal, Lookahead, ExpectedScore, Entropy, Minimax)
}
FOR_ADVICE = Optimal.name


@dataclass(frozen=True)
class StrategyOptions:
    """The fields of the strategies, as the command line and the page take them."""

    effort: float | None = parameter(NUMBER, "For optimal: times the work.  [default: 1]")
    loss_penalty: float | None = parameter(
        NUMBER, "For optimal: guesses charged for a loss.  [default: 5]"
    )
    breadth: int | None = parameter(WHOLE, "For lookahead: guesses tried.  [default: 25]")
    curve: str | None = parameter(FILE, "A bits-to-guesses curve from `lab fit`.")


def strategy_for(
    boards: int, name: str | None, usual: str = FOR_ADVICE, **options: Any
) -> Strategy:
    """Return a strategy that suits so many boards. With no name, one board gets the `usual`."""
    if boards == 1:
        return as_strategy(usual if name is None else name, **options)
    if options:
        raise InputError(f"`{next(iter(options))}` does not apply to several boards.")
    return as_strategy(boards_strategy(name))


def as_strategy(strategy: Strategy | str, **options: Any) -> Strategy:
    """Return a strategy, made from its name and options if need be. None leaves an option alone."""
    if isinstance(strategy, Strategy):
        return strategy
    if strategy not in STRATEGIES:
        raise InputError(
            f"There is no strategy {strategy!r}. Choose from: {', '.join(STRATEGIES)}."
        )
    given = {name: value for name, value in options.items() if value is not None}
    for name in given:
        takers = [key for key, kind in STRATEGIES.items() if name in (f.name for f in fields(kind))]
        if strategy not in takers:
            raise InputError(
                f"`{name}` does not apply to the strategy {strategy}. "
                f"It is for: {', '.join(takers)}."
            )
    made: Strategy = STRATEGIES[strategy](**given)
    return made
