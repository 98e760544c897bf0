"""The docs are run: `console` blocks as commands, `pycon` blocks as doctests, links as places."""

import doctest
import re
import shlex
from pathlib import Path

import click
import pytest

import bitsleft
from bitsleft.cli.main import group
from bitsleft.service.requests import REQUESTS

TOP = Path(__file__).parent.parent
REFERENCE = TOP / "docs" / "reference"
PAGES = [TOP / "README.md", TOP / "CHANGELOG.md", *sorted((TOP / "docs").rglob("*.md"))]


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


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def broken_links(page):
    def leads_somewhere(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r"\]\((?!https?:)([^)]+)", prose(page))
    return [link for link in links if not leads_somewhere(link)]


def test_a_broken_link_is_found(tmp_path):
    page = tmp_path / "a.md"
    page.write_text(
        "# What `it` is, today\n```sh\n# remark\n```\n"
        "[1](a.md#what-it-is-today) [2](#what-it-is-today) [3](b.md) [4](a.md#gone) [5](#remark)"
    )
    assert broken_links(page) == ["b.md", "a.md#gone", "#remark"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert broken_links(page) == []


def test_the_reference_has_every_public_name_and_no_other():
    text = prose(REFERENCE / "python.md")
    table = re.search(r"^\| function \|.*?\n\n", text, re.MULTILINE | re.DOTALL)[0]
    named = {*re.findall(r"`(\w+)`", table), *re.findall(r"`([A-Z]\w+)", text)} - {"ValueError"}
    assert named - set(bitsleft.__all__) == set()
    assert set(bitsleft.__all__) - set(re.findall(r"`(\w+)", text)) == set()


def options_of(command):
    context = click.Context(command)
    for parameter in command.get_params(context):
        yield from parameter.opts
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            yield from options_of(command.get_command(context, name))


def test_the_options_that_the_manual_names_exist():
    """This covers what is not run: prose, and commands that are long or need the network."""
    manual = [page for page in PAGES if page.name not in ("CHANGELOG.md", "architecture.md")]
    spans = [span for page in manual for span in re.findall(r"`([^`]+)`", prose(page))]
    lines = [line for page in manual for block in blocks(page, "sh") for line in block.split("\n")]
    ours = [*spans, *(line for line in lines if "bitsleft " in line)]
    named = set(re.findall(r"--[a-z-]+", " ".join(ours)))
    of_pip_and_of_the_sites_build = {"--no-build-isolation", "--published"}
    assert named - set(options_of(group)) == of_pip_and_of_the_sites_build


def test_the_reference_names_every_route_and_no_other():
    named = re.findall(r"`/api/([\w/-]+)`", prose(REFERENCE / "routes.md"))
    assert set(named) == {*REQUESTS, "progress"}
