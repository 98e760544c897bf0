"""The requests that look after the player's own word lists."""

from dataclasses import dataclass

from bitsleft.files.text_files import decode
from bitsleft.results import Result
from bitsleft.service import own_lists
from bitsleft.service.defaults import Defaults
from bitsleft.service.queries import ListFileQuery, ListQuery
from bitsleft.words.letters import language_code
from bitsleft.words.sources import load_lists
from bitsleft.words.word_files import read_words
from bitsleft.work import Work


@dataclass(frozen=True)
class KeptList(Result):
    """A list of answers, which other requests name as their `list`."""

    name: str
    words: int
    notes: tuple[str, ...]


@dataclass(frozen=True)
class KeptLists(Result):
    """The names of the lists that are kept."""

    names: tuple[str, ...]


def add(query: ListFileQuery, _defaults: Defaults, _: Work) -> KeptList:
    """Keep the words in the body, which is read as the file of `--answers` is."""
    language = None if query.language is None else language_code(query.language)
    file = decode(query.name, query.content)
    words = read_words(file, language, query.length)
    # Words that make no game are refused now, and not whenever the list is chosen.
    load_lists(answers=words, language=language)
    return KeptList(own_lists.keep(query.name, words), len(words), tuple(file.notes))


def remove(query: ListQuery, _defaults: Defaults, _: Work) -> KeptLists:
    """Forget a list."""
    own_lists.remove(query.name)
    return KeptLists(own_lists.names())
