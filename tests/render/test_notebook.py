"""Results in a notebook."""

import re
import subprocess
import sys
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from bitsleft.game.boards import Boards
from bitsleft.game.game import Game
from bitsleft.player.advice import suggest, suggest_boards
from bitsleft.player.explanation import explain
from bitsleft.player.review import review
from bitsleft.player.shared_games import review_share
from bitsleft.studies.openers import openers
from bitsleft.studies.simulation import simulate
from bitsleft.studies.solving import solve

# Words that HTML, or Matplotlib's mathematics, would take for commands.
MARKED_UP = ["<img>", "$\\x_$", '"a&b"', "<xmp>"]


@pytest.fixture(scope="module")
def small(original):
    return Game(guesses=original.lists.answers[::25])


class Page(HTMLParser):
    """The tags, the text and the spoken labels of some HTML."""

    def __init__(self, value):
        super().__init__()
        self.tags, self.text, self.labels = set(), "", []
        self.feed(value._repr_html_())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.labels += [text for name, text in attributes if name == "aria-label"]

    def handle_data(self, data):
        self.text += f" {data}"


def test_a_notebook_shows_the_board_and_the_advice(original):
    position = original.after("crane=bbybg")
    advice = suggest(position, "expected-score")
    for value in (position, advice):
        assert Page(value).labels == ["C grey, R grey, A yellow, N grey, E green"]
        assert "49 words left" in Page(value).text
    for row in advice.suggestions:
        assert f"{row.word.upper()} {row.bits:.2f}" in Page(advice).text
    assert "proven" not in Page(advice).text
    assert "is proven optimal" in Page(replace(advice, proven=True)).text
    assert "Solved in 2 guesses" in Page(position.play("abide=ggggg")).text


def test_a_notebook_shows_a_review(small):
    result = review(small, small.lists.answers[:2], strategy="expected-score")
    page = Page(result)
    assert len(page.labels) == len(result.turns) + len(result.bot)
    assert "Won in 2 guesses" in page.text
    assert f"Par {result.par:.3f}" in page.text
    shared = review_share("⬛⬛🟨⬛🟩\n🟩🟩🟩🟩🟩", answer="abide")
    assert shared.rows[0].words[0].upper() in Page(shared).text


def test_a_notebook_shows_several_boards(original):
    boards = Boards.start(original, 2).after("crane=ggggg,bbybg", "sloth=,bbbbb")
    for value in (boards, suggest_boards(boards)):
        page = Page(value)
        assert len(page.labels) == 3
        assert "1 solved" in page.text
        assert "2 11 " in page.text


def test_text_stays_text_in_a_notebook(tmp_path):
    game = Game(guesses=MARKED_UP)
    game.lists.name = "<script>"
    position = game.after('"a&b"=bbbbb')
    values = [position, explain(position, "<img>"), openers(game), simulate(game)]
    values += [suggest(position, "entropy"), review(game, MARKED_UP, strategy="entropy")]
    for value in [*values, suggest_boards(Boards.start(game, 2))]:
        page = Page(value)
        assert page.tags <= {"div", "span", "b", "table", "tr", "th", "td"}
        assert "<script>" in page.text
    assert Page(position).labels == ['" grey, A grey, & grey, B grey, " grey']


def test_a_notebook_needs_neither_matplotlib_nor_rich():
    code = (
        "import sys, bitsleft; html = bitsleft.Game(guesses=['cat', 'bat']).start._repr_html_();"
        "print('2 words left' in html, *sys.modules)"
    )
    shown, *loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert shown == "True"
    assert not {"matplotlib", "rich"} & set(loaded)


def words_in(text):
    """Without bars, and without what a notebook shows as tiles alone."""
    return re.sub(r"\b[byg]{5}\b|[█▏\s]", "", text)


@pytest.mark.parametrize(
    ("arguments", "call"),
    [
        (
            "suggest crane=bbybg --strategy entropy",
            lambda game: suggest(game.after("crane=bbybg"), "entropy"),
        ),
        ("suggest --boards 2 --max-guesses 6", lambda game: suggest(Boards.start(game, 2))),
        ("simulate --games 20", lambda game: simulate(game, games=20)),
        ("openers", openers),
        (
            "review salet fudge --strategy entropy",
            lambda game: review(game, "salet fudge", None, "entropy"),
        ),
        ("solve stage=gbgbg", lambda game: solve(game.after("stage=gbgbg"))),
    ],
)
def test_a_notebook_says_what_the_terminal_does(cli, original, arguments, call):
    printed = cli.text(*arguments.split(), "--words", "original")
    assert "limit 6" in printed
    assert words_in(Page(call(original)).text) == words_in(printed)


def test_a_notebook_gives_no_tip_about_flags(original, cli):
    assert "--top" in cli.text("explain", "crane", "--words", "original")
    assert "--" not in Page(explain(original, "crane")).text


def test_a_long_table_is_cut_short_and_says_so(original):
    assert "70 more rows" in Page(openers(original, top=120)).text


def test_capitals_follow_the_language_on_several_boards_too():
    game = Game(guesses=["karin", "karın", "kalem"], language="tr")
    for value in (game.start, Boards.start(game, 2), suggest(Boards.start(game, 2))):
        assert {"KARİN", "KARIN"} < set(Page(value).text.split())
