"""The best next guesses, and how one guess splits the answers."""

from dataclasses import dataclass, replace

from bitsleft.core.arrays import Indices
from bitsleft.errors import IllegalGuessError
from bitsleft.game.boards import Boards
from bitsleft.game.clues import Clue
from bitsleft.game.game import Start, as_position
from bitsleft.game.position import Position
from bitsleft.results import Result, Settings
from bitsleft.strategies.base import Ranking, Strategy, Suggestion, bits_of, check_top
from bitsleft.strategies.named import FOR_ADVICE, as_strategy
from bitsleft.work import Work


@dataclass(frozen=True)
class Candidate:
    """A possible answer."""

    word: str
    chance: float


@dataclass(frozen=True)
class Advice(Result):
    """The best guesses of a position. Once the game is won there are none."""

    remaining: int
    bits_left: float
    suggestions: tuple[Suggestion, ...]
    candidates: tuple[Candidate, ...]
    """Every possible answer, likeliest first."""
    proven: bool
    mean_lower_bound: float | None
    gap: float | None
    strategy: str
    first: str | None
    """The guess that was fixed. The proof and the bound are then about play after it."""
    clues: tuple[Clue, ...]
    settings: Settings


@dataclass(frozen=True)
class Bucket:
    """The answers that give one pattern, likeliest first."""

    pattern: str
    chance: float
    words: tuple[str, ...]


@dataclass(frozen=True)
class Explanation(Result):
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


def suggest(
    position: Start,
    strategy: Strategy | str = FOR_ADVICE,
    *,
    top: int = 10,
    first: str | None = None,
    work: Work | None = None,
) -> Advice:
    """Return the `top` best next guesses, or the value of `first` alone."""
    position, strategy = as_position(position), as_strategy(strategy)
    check_top(top)
    ranking = Ranking(())
    among = only(position, first)
    if not position.solved:
        check_guesses_left(position)
        ranking = strategy.rank(position, top, work or Work(), among)
    settings = position.game.settings
    if ranking.by:
        note = f"This position is too large for {strategy.name}, so {ranking.by} gave the advice."
        settings = replace(settings, notes=(*settings.notes, note))
    return Advice(
        remaining=position.remaining,
        bits_left=position.bits_left,
        suggestions=ranking.suggestions,
        candidates=candidates_of(position),
        proven=ranking.proven,
        mean_lower_bound=ranking.mean_lower_bound,
        gap=ranking.gap,
        strategy=ranking.by or strategy.name,
        first=None if first is None else ranking.suggestions[0].word,
        clues=position.clues,
        settings=settings,
    )


def explain(position: Start, word: str) -> Explanation:
    """Return the buckets of a guess, and the bits that they give."""
    position = as_position(position)
    word = position.check_guess(word)
    guess = position.game.lists.indices([word])
    buckets = [
        Bucket(bucket.clues[-1].pattern, bucket.weight / position.weight, bucket.words)
        for bucket in position.split(word)
    ]
    return Explanation(
        word=word,
        bits=float(bits_of(position, guess)[0]),
        chance=float(position.chances_of(guess)[0]),
        remaining=position.remaining,
        bits_left=position.bits_left,
        expected_left=sum(bucket.chance * len(bucket.words) for bucket in buckets),
        buckets=tuple(sorted(buckets, key=lambda bucket: (-bucket.chance, bucket.pattern))),
        clues=position.clues,
        settings=position.game.settings,
    )


def candidates_of(position: Position) -> tuple[Candidate, ...]:
    """Return the possible answers, likeliest first."""
    chances = sorted(position.chances.tolist(), reverse=True)
    return tuple(map(Candidate, position.words, chances))


def only(position: Position, word: str | None) -> Indices | None:
    """Return a fixed guess as the one to rank among, once it is known to be legal."""
    return None if word is None else position.game.lists.indices([position.check_guess(word)])


def check_guesses_left(position: Position | Boards) -> None:
    """Refuse a position in which the game is lost."""
    if position.guesses_left == 0:
        raise IllegalGuessError(
            f"The limit of {position.game.max_guesses} is reached. Play on with --max-guesses none."
        )
