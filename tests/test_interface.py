"""The public names, and the members that the manual lists."""

import re
from pathlib import Path

import pytest

import bitsleft

TOP = Path(__file__).parent.parent


def test_the_members_that_the_manual_lists_exist():
    game = bitsleft.Game(guesses=["cat", "bat"])
    values = {
        "Game": game,
        "Position": game.start,
        "Boards": bitsleft.Boards.start(game, 2),
        "Clue": bitsleft.Clue.parse("cat=bgg"),
        "Tree": bitsleft.Tree("cat"),
    }
    manual = (TOP / "docs" / "reference" / "python.md").read_text()
    for name, value in values.items():
        (row,) = re.findall(rf"^\| `{name}` \|(.*?)[;|]", manual, re.MULTILINE)
        for member in re.findall(r"`(?:\w+\.)?(\w+)[^`]*`", row):
            assert member == name or hasattr(value, member), f"{name}.{member}"


def test_only_public_names_are_found():
    assert set(bitsleft.__all__) < set(dir(bitsleft))
    with pytest.raises(AttributeError, match="no attribute 'Search'"):
        _ = bitsleft.Search
