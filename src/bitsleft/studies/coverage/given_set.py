"""The letters that a given set of words covers."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from bitsleft.errors import InputError
from bitsleft.game.game import Game
from bitsleft.results import Settings, Tabular
from bitsleft.words.word_lists import as_words, different_words


@dataclass(frozen=True)
class GivenCover(Tabular):
    """What some words cover of the lists' alphabet."""

    words: tuple[str, ...]
    letters: int
    missing: tuple[str, ...]
    repeated: tuple[str, ...]
    """The letters that take more than one tile."""
    added: tuple[int, ...]
    """For each word, its letters that no word before it has."""
    settings: Settings

    def _records(self) -> Iterable[object]:
        return ({"word": word, "added": n} for word, n in zip(self.words, self.added, strict=True))


def judge_cover(game: Game, words: Iterable[str]) -> GivenCover:
    """Count the different letters of some guesses. Unlike those of `cover`, they may repeat one."""
    given = different_words(map(game.admit, as_words(words)))
    if not given:
        raise InputError("Name the words to judge.")
    tiles, added = Counter[str](), []
    for word in given:
        added.append(len(set(word) - tiles.keys()))
        tiles.update(word)
    return GivenCover(
        words=given,
        letters=len(tiles),
        missing=tuple(letter for letter in game.lists.alphabet if letter not in tiles),
        repeated=tuple(sorted(letter for letter, count in tiles.items() if count > 1)),
        added=tuple(added),
        settings=game.settings,
    )
