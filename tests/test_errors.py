"""The library's errors speak Python, and the command line respells them."""

import ast
import re
from pathlib import Path

import pytest

import bitsleft
from bitsleft.cli.messages import with_flags
from bitsleft.errors import InputError

PACKAGE = Path(bitsleft.__file__).parent
FLAG = re.compile(r"(?<![\w-])--([a-z]|$)")


def texts_raised(code):
    """The text in each `raise`, and in the variables that are used there."""
    tree = ast.parse(code)
    raised = [
        node for top in ast.walk(tree) if isinstance(top, ast.Raise) for node in ast.walk(top)
    ]
    used = {node.id for node in raised if isinstance(node, ast.Name)} | {"message"}
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign) and getattr(node.targets[0], "id", None) in used:
            raised += ast.walk(node.value)
    return [n.value for n in raised if isinstance(n, ast.Constant) and isinstance(n.value, str)]


def test_no_error_below_the_command_line_names_a_flag():
    assert any(map(FLAG.search, texts_raised("way = f'Give --{name}.'\nraise Error(way)")))
    files = [file for file in PACKAGE.rglob("*.py") if not file.is_relative_to(PACKAGE / "cli")]
    texts = [text for file in files for text in texts_raised(file.read_text("utf-8"))]
    assert len(texts) > 300
    assert list(filter(FLAG.search, texts)) == []


@pytest.mark.parametrize(
    ("message", "respelt"),
    [
        ("`top` must be 1.", "--top must be 1."),
        ("Add `prior='daily'`.", "Add --prior daily."),
        ("Try `max_guesses=None`, or `size=3`.", "Try --max-guesses none, or --size 3."),
        ("Give `allow_unlisted=True`.", "Give --allow-unlisted."),
        ("`seconds` and `since=2025-01-31`", "--time and --from 2025-01-31"),
        ("Run `bitsleft history update`.", "Run `bitsleft history update`."),
        ("'`top`' is not on the list of a/`top`.txt", "'`top`' is not on the list of a/`top`.txt"),
    ],
)
def test_the_command_line_puts_flags_for_arguments(message, respelt):
    assert with_flags(InputError(message)) == respelt


def test_one_fault_is_told_in_each_callers_terms(cli):
    with pytest.raises(InputError, match=r"^`max_guesses` is 1 to 100"):
        bitsleft.Game(max_guesses=0)
    assert "Error: --max-guesses is 1 to 100" in cli.refusal("suggest", "--max-guesses", 0)
