"""A complete strategy: what to guess after every sequence of clues."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Tree:
    """A guess, and the tree that follows each pattern other than all-green."""

    guess: str
    branches: Mapping[str, "Tree"] = field(default_factory=dict)
    is_answer: bool = True
    """Whether the guess may itself be the answer here."""

    def games(self) -> Iterator[tuple[str, ...]]:
        """Yield the guesses of each game. Its last guess is its answer."""
        if self.is_answer:
            yield (self.guess,)
        for branch in self.branches.values():
            for rest in branch.games():
                yield (self.guess, *rest)
