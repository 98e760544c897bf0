"""The games in a tree file, as it states them. Whether they are right is for `verify` to say."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from bitsleft.errors import InvalidClueError
from bitsleft.files.csv_text import unmarked
from bitsleft.files.headings import note_headings
from bitsleft.files.json_values import is_json, json_value
from bitsleft.files.tables import Row, read_rows
from bitsleft.files.text_files import COMMENT, TextFile
from bitsleft.game.clues import parse_pattern
from bitsleft.proof.trees.tree import Tree
from bitsleft.proof.trees.writers import FORMAT
from bitsleft.words.letters import LONGEST, as_tiles

# Games share their first guesses, so without bounds a small file could spell out a huge tree.
_LONGEST_GAME, _MOST_GUESSES = 300, 10_000_000
_SELBY_COLOURS = re.compile(r"([BYG]{3,10})([1-9][0-9]{0,2})", re.IGNORECASE | re.ASCII)
_FIRST_TURN = re.compile(r"^[^\S\n]*[^\s#]+[^\S\n]+[BYG]{3,10}([1-9][0-9]{0,2})(?!\S)", re.I | re.M)
_COLOURS = re.compile(r"[bgy]{3,10}|[bgyx_.-]{3,10}|[012]{3,10}|[🟩🟨⬛⬜]{3,10}", re.IGNORECASE)
_ANSWER_FIRST = re.compile(r"(answer|solution|target|word),guess ?(1|es)", re.IGNORECASE)
_OURS = "Give our .json, a leaderboard .csv or Selby's .tree."
_RECORDED_TYPES: dict[str, tuple[type, ...]] = {
    "words": (str,),
    "length": (int,),
    "language": (str, type(None)),
    "prior": (str,),
    "date": (str, type(None)),
    "mode": (str,),
    "max_guesses": (int, type(None)),
    "lists_digest": (str,),
    "prior_digest": (str,),
}


class StatedGame(NamedTuple):
    """The guesses of one game, the last being its answer, and any colours stated for the others."""

    guesses: tuple[str, ...]
    patterns: tuple[str, ...] = ()
    line: int | None = None


@dataclass(frozen=True)
class StatedTree:
    """Games, with the fingerprint and the clues that our JSON records beside them."""

    games: list[StatedGame]
    notes: tuple[str, ...] = ()
    recorded: Mapping[str, Any] | None = None
    clues: tuple[str, ...] = ()
    turns_before: int | None = None
    """The turns that a file of lines counts before its first guess. None for any other tree."""

    def noting(self, *notes: str) -> Self:
        """Return the tree with more notes."""
        return replace(self, notes=(*self.notes, *notes))


def stated_games(
    tree: Tree, guesses: tuple[str, ...] = (), patterns: tuple[str, ...] = ()
) -> Iterator[StatedGame]:
    """Yield the games of a tree, which follows the guesses and patterns given."""
    guesses = (*guesses, tree.guess)
    if tree.is_answer:
        yield StatedGame(guesses, patterns)
    for pattern, branch in tree.branches.items():
        yield from stated_games(branch, guesses, (*patterns, pattern))


def read_tree(file: TextFile) -> StatedTree:
    """Return what a file states. Where its ending names no format, its content does."""
    ending = Path(file.name).suffix.lower()
    if ending in (".dot", ".gv"):
        raise file.error(None, "DOT is only for drawing. Give a .json, .csv or .tree file.")
    if ending == ".json" or (ending not in (".csv", ".tree") and is_json(file)):
        return _read_json(file)
    selby = ending == ".tree" or (
        ending != ".csv" and any(map(_SELBY_COLOURS.fullmatch, file.text.split(maxsplit=200)[:200]))
    )
    first = _FIRST_TURN.search(file.text) if selby else None
    before = int(first[1]) - 1 if first else 0
    games = _within_bounds(file, _read_selby(file, before) if selby else _read_leaderboard(file))
    if not games:
        example = "salet BBBBB1 courd GGGGG2" if selby else "salet,courd"
        raise file.error(None, f"it holds no game, such as: {example}")
    return StatedTree(games, tuple(file.notes), turns_before=before)


def _within_bounds(file: TextFile, games: Iterable[StatedGame]) -> list[StatedGame]:
    kept, guesses = [], 0
    for game in games:
        if len(game.guesses) > _LONGEST_GAME:
            raise file.error(game.line, f"a game has more than {_LONGEST_GAME} guesses, the limit.")
        if (guesses := guesses + len(game.guesses)) > _MOST_GUESSES:
            raise file.error(
                None, f"its games have more than {_MOST_GUESSES:,} guesses, the limit."
            )
        kept.append(game)
    return kept


def _read_leaderboard(file: TextFile) -> Iterator[StatedGame]:
    """Read a line for each answer, with its guesses in order."""
    # No word of a tree holds a `#`, and its lines have no fixed columns, so it is a plain list.
    file = replace(file, text=COMMENT.sub("", file.text))
    rows = [
        Row(line, [unmarked(cell) for cell in cells if cell]) for line, cells in read_rows(file)
    ]
    if not rows:
        return
    if len(rows) > 2 and all(len(cells) == 1 for _, cells in rows):
        raise file.error(None, "it is a list of words, not a tree: no line holds a game's guesses.")
    longer = [row for row in rows if len(row.cells) > 1]
    answer_first = _ANSWER_FIRST.match(",".join(rows[0].cells))
    if answer_first or sum(map(_is_like_a_game, longer)) < len(longer) / 4:
        raise file.error(None, f"it is not in a format that bitsleft reads. {_OURS}")
    # Backwards, so that a tie goes to a game and not to the heading above it.
    opener = Counter(cells[0].lower() for _, cells in reversed(rows)).most_common(1)[0][0]
    begun = False
    for row in rows:
        like_words = len(row.cells) > 1 and all(len(cell) == len(opener) for cell in row.cells)
        begun = begun or like_words or row.cells[0].lower() == opener
        if begun:
            yield StatedGame(tuple(row.cells), line=row.line)
        else:
            note_headings(file, [row])


def _is_like_a_game(row: Row) -> bool:
    """Return whether a row is words alone: no code, prose or colours."""
    lengths = {len(as_tiles(cell)) for cell in row.cells}
    # Digits alone may be the words of a game of numbers.
    coloured = any(map(_COLOURS.fullmatch, row.cells)) and any(map(str.isalpha, row.cells))
    return len(lengths) == 1 and max(lengths) <= LONGEST and not coloured


def _read_selby(file: TextFile, before: int) -> Iterator[StatedGame]:
    """Read lines like `salet BBBBB1 courd GGGGG2`, which leave out what the line above has said.

    The number after the colours is their turn, so the indentation does not matter. It counts from
    the start of the game, which may be some turns `before` the tree.
    """
    guesses: list[str] = []
    patterns: list[str] = []
    for line, text in file.lines():
        parts = text.split()
        if not guesses and not any(map(_SELBY_COLOURS.fullmatch, parts)):
            note_headings(file, [Row(line, parts)])
            continue
        # A line ends in colours, so it begins with a word only if its parts pair off.
        words: list[str | None] = [*[None] * (len(parts) % 2), *parts[len(parts) % 2 :: 2]]
        for place, (word, part) in enumerate(zip(words, parts[::-2][::-1], strict=True)):
            if not (colours := _SELBY_COLOURS.fullmatch(part)):
                raise file.error(
                    line,
                    f"{part[:40]!r} stands where colours and their turn should, such as BBYBG2. "
                    "Words and colours alternate, and colours come last.",
                )
            turn = int(colours[2]) - before
            follows = 0 < turn <= len(guesses) + (word is not None)
            if not follows or (place and turn != len(guesses) + 1):
                raise file.error(
                    line, f"turn {colours[2]} of {part!r} does not follow what is before it."
                )
            guesses[turn - 1 :] = [word or guesses[turn - 1]]
            patterns[turn - 1 :] = [colours[1].lower()]
        if set(patterns[-1]) != {"g"}:
            raise file.error(line, "its game does not end in all green. Is the line cut short?")
        yield StatedGame(tuple(guesses), tuple(patterns[:-1]), line)


def _read_json(file: TextFile) -> StatedTree:
    if not FORMAT.is_claimed_by(value := json_value(file)):
        lacks = f'it lacks "format": "{FORMAT.name}"'
        raise file.error(
            None, f"it is not a tree in a format that bitsleft reads: {lacks}. {_OURS}"
        )
    document = FORMAT.body(value, file.name)
    recorded, clues = document.get("settings"), document.get("clues", [])
    if recorded is not None:
        for name, types in _RECORDED_TYPES.items():
            if not isinstance(recorded, dict) or type(recorded.get(name, ...)) not in types:
                raise file.error(
                    None, f'"{name}" in its "settings" is missing or of the wrong type.'
                )
    if not isinstance(clues, list) or not all(isinstance(clue, str) for clue in clues):
        raise file.error(None, 'its "clues" must be a list such as ["crane=bbybg"].')
    tree = _json_node(file, document.get("tree"), ())
    games = _within_bounds(file, stated_games(tree))
    return StatedTree(games, tuple(file.notes), recorded, tuple(clues))


def _json_node(file: TextFile, node: Any, path: tuple[tuple[str, str], ...]) -> Tree:
    if len(path) >= _LONGEST_GAME:
        raise file.error(None, f"a game has more than {_LONGEST_GAME} guesses, the limit.")

    def fault(cause: str) -> Exception:
        clues = " ".join(f"{guess[:40]}={marks[:40]}" for guess, marks in path)
        return file.error(None, f"{f'the node after {clues}' if path else 'its tree'} {cause}")

    if not isinstance(node, dict) or not isinstance(guess := node.get("guess"), str):
        raise fault('must be an object with a word as its "guess".')
    stated, is_answer = node.get("branches", {}), node.get("is_answer", True)
    if not isinstance(stated, dict) or not isinstance(is_answer, bool):
        raise fault('must have an object as "branches", and true or false as "is_answer".')
    if not stated and not is_answer:
        raise fault("leads nowhere: it is no answer and has no branches.")
    branches = {}
    for marks, branch in stated.items():
        try:
            pattern = parse_pattern(marks)
        except InvalidClueError as error:
            raise fault(f"has a branch that is no pattern: {error}") from error
        if pattern in branches:
            raise fault(f"has two branches for {pattern}.")
        branches[pattern] = _json_node(file, branch, (*path, (guess, marks)))
    return Tree(guess, branches, is_answer)
