"""One player's games, from a chat into the log."""

from bitsleft.errors import InputError
from bitsleft.files.storage import FilePath
from bitsleft.history.puzzles import puzzle_date
from bitsleft.player.days import check_has_come
from bitsleft.player.group.chats import scores_in
from bitsleft.player.group.exports import read_chat
from bitsleft.player.group.messages import plain_name
from bitsleft.player.group.scores import Remarks
from bitsleft.player.log.upkeep import LogChange, log_scores
from bitsleft.rules import Mode

_MOST_NAMES = 30
_SUMMED_UP = "Games left out, since a summary gives no puzzle number"
_TO_COME = "Games left out, since their puzzle is still to come"


def log_from_chat(
    file: FilePath, player: str, *, replace: bool = False, encoding: str | None = None
) -> LogChange:
    """Keep the scores that `player` shared in a chat, all or none.

    Only `replace` changes a day that has another game.
    """
    chat = read_chat(file)
    return log_from_chat_bytes(str(file), chat, player, replace=replace, encoding=encoding)


def log_from_chat_bytes(
    name: str, content: bytes, player: str, *, replace: bool = False, encoding: str | None = None
) -> LogChange:
    """As `log_from_chat`, for a file's content. Its name is only for messages."""
    remarks = Remarks()
    scores = [one for puzzle in scores_in(name, content, encoding, remarks) for one in puzzle]
    player = _the_one(player, {score.player for score in scores})
    games: list[tuple[int, int, Mode]] = []
    for score in (score for score in scores if score.player == player):
        if score.hard is None:
            remarks.add(_SUMMED_UP, player)
            continue
        try:
            check_has_come(puzzle_date(score.puzzle))
        except InputError:
            remarks.add(_TO_COME, player, score.puzzle)
        else:
            games.append((score.puzzle, score.guesses, "hard" if score.hard else "normal"))
    notes = tuple(remarks.notes(player))
    if not games:
        raise InputError(" ".join((f"{player} has no game that can be logged.", *notes)))
    return log_scores(games, replace, notes)


def _the_one(typed: str, players: set[str]) -> str:
    if (wanted := plain_name(typed)) in players:
        return wanted
    alike = [player for player in players if player.casefold() == wanted.casefold()]
    if len(alike) == 1:
        return alike[0]
    names = sorted(alike or players)
    listed = ", ".join(map(repr, names[:_MOST_NAMES])) + " and others" * (len(names) > _MOST_NAMES)
    raise InputError(f"No player in the chat is called {wanted!r}. Choose from {listed}.")
