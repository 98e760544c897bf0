"""The table: each player against the others, on the puzzles that they played too."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bitsleft.files.storage import FilePath
from bitsleft.player.group.chats import scores_in
from bitsleft.player.group.exports import read_chat
from bitsleft.player.group.scores import Remarks
from bitsleft.player.log.games import LOST
from bitsleft.results import Tabular
from bitsleft.studies.means import FEWEST, beyond_chance, mean_of

FEWEST_PUZZLES = FEWEST
"""With fewer in common with others, a player's place in the table is mostly luck."""


@dataclass(frozen=True)
class GroupPlayer:
    """`advantage` is the guesses saved against the others, on the `compared` puzzles that somebody
    else played too. It is None with no such puzzle, and `standard_error` is None with one as well.
    """

    name: str
    games: int
    mean: float
    lost: int
    advantage: float | None
    standard_error: float | None
    compared: int


@dataclass(frozen=True)
class Lead:
    """The guesses that `first` saves against `second`, on the `puzzles` that both played."""

    first: str
    second: str
    puzzles: int
    advantage: float | None
    standard_error: float | None
    beyond_chance: bool


@dataclass(frozen=True)
class GroupTable(Tabular):
    """The players, best first. `lead` is between the first two, passing over those with too few
    puzzles if two others remain. It is None if no two players have a puzzle in common.
    """

    players: tuple[GroupPlayer, ...]
    puzzles: int
    lead: Lead | None
    notes: tuple[str, ...]

    def _records(self) -> Iterable[object]:
        return self.players


def group(file: FilePath, *, encoding: str | None = None) -> GroupTable:
    """Return the table of the games in an exported chat. A lost game counts as 7 guesses."""
    return group_from_bytes(str(file), read_chat(file), encoding=encoding)


def group_from_bytes(name: str, content: bytes, *, encoding: str | None = None) -> GroupTable:
    """As `group`, for a file's content. Its name is only for messages."""
    remarks = Remarks()
    played = scores_in(name, content, encoding, remarks)
    puzzles = [{one.player: one.guesses for one in scores} for scores in played]
    players = sorted(_players(puzzles), key=_rank)
    return GroupTable(tuple(players), len(puzzles), _lead(players, puzzles), tuple(remarks.notes()))


def _players(puzzles: Sequence[dict[str, int]]) -> list[GroupPlayer]:
    games: dict[str, list[int]] = defaultdict(list)
    saved: dict[str, list[float]] = defaultdict(list)
    for scores in puzzles:
        total, others = sum(scores.values()), len(scores) - 1
        for name, guesses in scores.items():
            games[name].append(guesses)
            if others:
                saved[name].append((total - guesses) / others - guesses)
    return [
        GroupPlayer(
            name,
            len(own),
            sum(own) / len(own),
            own.count(LOST),
            *_estimate(saved[name]),
            len(saved[name]),
        )
        for name, own in games.items()
    ]


def _estimate(values: Sequence[float]) -> tuple[float | None, float | None]:
    if not values:
        return None, None
    found = mean_of(values)
    return found.mean, found.standard_error


def _rank(player: GroupPlayer) -> tuple[bool, float, int, float, str]:
    advantage = round(player.advantage or 0, 12)
    return player.advantage is None, -advantage, -player.compared, player.mean, player.name


def _lead(players: Sequence[GroupPlayer], puzzles: Sequence[dict[str, int]]) -> Lead | None:
    regulars = [player.name for player in players if player.compared >= FEWEST_PUZZLES]
    names = regulars if regulars[1:] else [player.name for player in players if player.compared]
    if not names:
        return None
    first, second = names[:2]
    saved = [one[second] - one[first] for one in puzzles if first in one and second in one]
    advantage, error = _estimate(saved)
    clear = beyond_chance(advantage or 0, error, len(saved))
    return Lead(first, second, len(saved), advantage, error, clear)
