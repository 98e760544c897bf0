"""The answers behind the views My games and Group."""

from collections.abc import Mapping
from dataclasses import dataclass

from bitsleft.files.text_files import decode
from bitsleft.player.group.own_games import log_from_chat_bytes
from bitsleft.player.group.table import FEWEST_PUZZLES, GroupTable, group_from_bytes
from bitsleft.player.log import upkeep
from bitsleft.player.log.season import Season, log_stats
from bitsleft.player.log.stored import stored_games
from bitsleft.player.log.upkeep import Log, LogChange
from bitsleft.render.wording.group import verdict_on
from bitsleft.render.wording.log import HABIT_NAMES, trend_sentence
from bitsleft.results import Result
from bitsleft.service.defaults import Defaults
from bitsleft.service.queries import (
    ChatQuery,
    DayQuery,
    FileQuery,
    ImportQuery,
    LogQuery,
    Query,
    SeasonQuery,
)
from bitsleft.work import Work


@dataclass(frozen=True)
class Export(Result):
    """The text of a file that the command line imports."""

    csv: str


@dataclass(frozen=True)
class WordedSeason(Season):
    """A season, with its trend and its habits in words."""

    verdict: str
    habit_names: Mapping[str, str]


@dataclass(frozen=True)
class WordedTable(GroupTable):
    """A group's table, with its lead in words."""

    verdict: str
    fewest_puzzles: int
    """With fewer `compared`, a player's place is mostly luck."""


def log(_query: Query, _defaults: Defaults, _: Work) -> Log:
    """The stored games, as from `bitsleft log show --json`."""
    return upkeep.stored_log()


def add(query: LogQuery, _defaults: Defaults, _: Work) -> LogChange:
    """Keep a game, as `bitsleft log add` does."""
    return upkeep.log_game(
        query.word,
        query.answer,
        date=query.date,
        mode=query.mode,
        won=query.won,
        score=query.score,
        replace=query.replace,
    )


def remove(query: DayQuery, _defaults: Defaults, _: Work) -> Log:
    """Take a day's game out, as `bitsleft log remove` does."""
    return upkeep.remove_from_log(query.date)


def import_file(query: ImportQuery, _defaults: Defaults, _: Work) -> LogChange:
    """Keep the games in the body, as `bitsleft log import` does."""
    return upkeep.import_games(decode(query.name, query.content), query.replace)


def import_chat(query: ChatQuery, _defaults: Defaults, _: Work) -> LogChange:
    """Keep one player's games from the chat in the body, as `bitsleft group --log` does."""
    return log_from_chat_bytes(query.name, query.content, query.player, replace=query.replace)


def export(_query: Query, _defaults: Defaults, _: Work) -> Export:
    """Every game, as CSV."""
    return Export(upkeep.as_csv(stored_games()))


def season(query: SeasonQuery, defaults: Defaults, work: Work) -> WordedSeason:
    """A season, as from `bitsleft log stats --json`."""
    found = log_stats(
        defaults.game(query),
        defaults.strategy_for(query),
        since=query.since,
        until=query.until,
        familiar=query.familiar,
        work=work,
    )
    return WordedSeason(**vars(found), verdict=trend_sentence(found), habit_names=HABIT_NAMES)


def group(query: FileQuery, _defaults: Defaults, _: Work) -> WordedTable:
    """The table of the chat in the body, as from `bitsleft group --json`. Nothing is kept."""
    table = group_from_bytes(query.name, query.content)
    return WordedTable(**vars(table), verdict=verdict_on(table), fewest_puzzles=FEWEST_PUZZLES)
