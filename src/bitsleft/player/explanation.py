"""How one guess splits the possible answers."""

from collections.abc import Iterable
from dataclasses import dataclass

from bitsleft.game.clues import Clue
from bitsleft.game.game import Start, as_position
from bitsleft.results import Settings, Tabular
from bitsleft.strategies.base import bits_of


@dataclass(frozen=True)
class Bucket:
    """The answers that give one pattern, likeliest first."""

    pattern: str
    chance: float
    words: tuple[str, ...]


@dataclass(frozen=True)
class Explanation(Tabular):
    """How one guess splits the possible answers. The likeliest bucket comes first."""

    word: str
    bits: float
    chance: float
    remaining: int
    bits_left: float
    expected_left: float
    """The expected size of the bucket that holds the answer."""
    buckets: tuple[Bucket, ...]
    clues: tuple[Clue, ...]
    settings: Settings

    def _records(self) -> Iterable[object]:
        return ({"size": len(bucket.words), **vars(bucket)} for bucket in self.buckets)


def explain(position: Start, word: str) -> Explanation:
    """Return the buckets of a guess, and the bits that they give."""
    position = as_position(position)
    word = position.check_guess(word)
    guess = position.game.lists.indices([word])
    buckets = [
        Bucket(bucket.clues[-1].pattern, bucket.weight / position.weight, bucket.words)
        for bucket in position.split(word)
    ]
    # Sums that differ in their last bits are ties.
    buckets.sort(key=lambda bucket: (-float(f"{bucket.chance:.12g}"), bucket.pattern))
    return Explanation(
        word=word,
        bits=float(bits_of(position, guess)[0]),
        chance=float(position.chances_of(guess)[0]),
        remaining=position.remaining,
        bits_left=position.bits_left,
        expected_left=sum(bucket.chance * len(bucket.words) for bucket in buckets),
        buckets=tuple(buckets),
        clues=position.clues,
        settings=position.game.settings,
    )
