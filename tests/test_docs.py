"""The docs are run: `console` blocks as commands, `pycon` blocks as doctests, links as paths."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

TOP = Path(__file__).parent.parent
PAGES = [TOP / "README.md", TOP / "CHANGELOG.md", *sorted((TOP / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def matches(shown, printed):
    """Whether output is as shown, where `...` is anything and all white space is alike."""
    pieces = (re.escape(" ".join(piece.split())) for piece in shown.split("..."))
    return re.fullmatch(".*".join(pieces), " ".join(printed.split())) is not None


def test_the_comparison_can_fail():
    assert matches("a  b\n...\ne", "a b c d e")
    assert not matches("a b ... e", "a c d e")
    assert not matches("a b", "a b c")


@pages_with("console")
def test_commands_print_what_the_page_shows(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for block in blocks(page, "console"):
        for example in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
            command, _, shown = example.partition("\n")
            program, *arguments = shlex.split(command, comments=True)
            assert program == "bitsleft"
            outcome = cli(*arguments)
            printed = outcome.out + outcome.err
            assert matches(shown, printed) if shown.strip() else outcome.status == 0, (
                f"$ {command}\n{printed}"
            )


@pages_with("pycon")
def test_python_prints_what_the_page_shows(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, None, None)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert runner.run(test).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
