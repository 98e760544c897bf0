"""A tree as a file: our JSON, the leaderboard's CSV, Selby's format, or DOT."""

import csv
import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from bitsleft.errors import FileError
from bitsleft.files.csv_text import csv_text, unmarked
from bitsleft.files.envelope import Format
from bitsleft.files.result_files import ResultFile, json_file
from bitsleft.files.storage import FilePath
from bitsleft.game.fingerprint import fingerprint
from bitsleft.game.game import Position, Start, as_position
from bitsleft.proof.trees.tree import Tree
from bitsleft.rules import GREEN

FORMAT = Format("bitsleft-tree", 1, "tree", maker="solve")
# What a reader of lines takes for a delimiter, a quote, a comment or a directive.
_PUNCTUATION = re.compile("[,;|#`\"'“‘„]|^sep=")
_SELBY_LINE = re.compile(r" *((\S+ )?[BYG]+\d+ )*(\S+ )?G{3,}\d+\n")
_DOT_START = "digraph strategy {\n  rankdir=LR;\n  node [shape=box, fillcolor=palegreen];\n"


def check_tree_file(path: FilePath, position: Start) -> None:
    """Refuse a file that `save_tree` could not write, before the search for its tree."""
    _kind_of(path, as_position(position)).check(path)


def save_tree(tree: Tree, position: Start, path: FilePath) -> None:
    """Write the tree of a game or position, in the format that the file's ending names."""
    kind = _kind_of(path, as_position(position))
    as_position(position).game.need_true_rule("A tree")
    ending = Path(path).suffix.lower()
    words = (word for guesses in tree.games() for word in guesses)
    if ending in (".csv", ".tree") and (odd := next(filter(_PUNCTUATION.search, words), None)):
        raise FileError(f"The word {odd!r} could not be read back from {path}. Write .json.")
    kind.save(path, _WRITERS[ending](tree, as_position(position)))


def _kind_of(path: FilePath, position: Position) -> ResultFile:
    tests: dict[str, Callable[[Path], bool]] = {
        ".json": json_file(FORMAT).may_replace,
        ".csv": lambda old: _is_leaderboard(old, position),
        ".tree": _is_selby,
        ".dot": _is_dot,
    }
    if (ending := Path(path).suffix.lower()) not in tests:
        raise FileError(
            f"Cannot tell the format of {path}. "
            "End its name with .json, .csv (leaderboard), .tree (Selby's) or .dot."
        )
    return ResultFile("an earlier tree", tests[ending])


def _is_leaderboard(path: Path, position: Position) -> bool:
    """Tell a tree from a list of words or a player's games, though it has no heading."""
    games: list[tuple[str, ...]] = []
    with path.open(encoding="utf-8") as file:
        for row in csv.reader(file):
            game = tuple(map(unmarked, row))
            if len({*map(len, game)}) != 1:
                return False
            if games and not (game[0] == games[-1][0] and game[-1] > games[-1][-1]):
                return False
            games.append(game)
    if [game[-1] for game in games] == sorted(position.unranked.words):
        return True
    # A strategy plays the last candidate at once, so no game makes its last miss alone.
    sharing = Counter(game[:turn] for game in games for turn in range(len(game) + 1))
    return len(games) > 1 and all(sharing[game[:-1]] > 1 for game in games)


def _is_selby(path: Path) -> bool:
    with path.open(encoding="utf-8") as file:
        return all(map(_SELBY_LINE.fullmatch, file))


def _is_dot(path: Path) -> bool:
    with path.open(encoding="utf-8") as file:
        return file.read(len(_DOT_START)) == _DOT_START


def _as_json(tree: Tree, position: Position) -> str:
    def node(here: Tree) -> dict[str, Any]:
        branches = {pattern: node(branch) for pattern, branch in sorted(here.branches.items())}
        return {"guess": here.guess, "is_answer": here.is_answer, "branches": branches}

    document = {
        "settings": fingerprint(position.game),
        "clues": [str(clue) for clue in position.clues],
        "tree": node(tree),
    }
    return FORMAT.text(document)


def _as_leaderboard(tree: Tree, _: Position) -> str:
    return csv_text(sorted(tree.games(), key=lambda guesses: guesses[-1]))


def _as_selby(tree: Tree, _: Position) -> str:
    def lines(here: Tree, turn: int) -> Iterator[str]:
        lead, win = f"{here.guess} ", GREEN * len(here.guess)
        for pattern in sorted([*here.branches, *[win] * here.is_answer]):
            colours = f"{pattern.upper()}{turn} "
            for rest in [""] if pattern == win else lines(here.branches[pattern], turn + 1):
                yield lead + colours + rest
                # What a line shares with the one above is left blank.
                lead, colours = " " * len(lead), " " * len(colours)

    return "".join(line.rstrip() + "\n" for line in lines(tree, 1))


def _as_dot(tree: Tree, _: Position) -> str:
    numbers = itertools.count(1)

    def lines(here: Tree, number: int) -> Iterator[str]:
        # Graphviz reads both backslash escapes and HTML entities in a label.
        label = here.guess.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
        yield f'n{number} [label="{label}"{", style=filled" if here.is_answer else ""}]'
        for pattern, branch in sorted(here.branches.items()):
            child = next(numbers)
            yield f'n{number} -> n{child} [label="{pattern}"]'
            yield from lines(branch, child)

    return _DOT_START + "".join(f"  {line};\n" for line in lines(tree, 0)) + "}\n"


_WRITERS: dict[str, Callable[[Tree, Position], str]] = {
    ".json": _as_json,
    ".csv": _as_leaderboard,
    ".tree": _as_selby,
    ".dot": _as_dot,
}
