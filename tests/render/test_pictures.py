import itertools
import subprocess
import sys
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from bitsleft.errors import InputError
from bitsleft.game.boards import Boards
from bitsleft.game.game import Game
from bitsleft.player.advice import explain, suggest
from bitsleft.player.boards import simulate_boards, suggest_boards
from bitsleft.player.review import review
from bitsleft.player.review_input import review_input
from bitsleft.render.notebook.display import as_html
from bitsleft.render.plots.pictures import plot, save_plot
from bitsleft.studies.lab.audit import audit
from bitsleft.studies.lab.fit import fit_curve
from bitsleft.studies.lab.prior import prior_curve
from bitsleft.studies.openers import openers
from bitsleft.studies.simulation import Scores, simulate, tally

# Words that HTML, or Matplotlib's mathematics, would take for commands.
MARKED_UP = ["<img>", "$\\x_$", '"a&b"', "<xmp>"]


@pytest.fixture(scope="module")
def small(original):
    return Game(guesses=original.lists.answers[::12])


def axes_of(result):
    return plot(result).axes[0]


def headline(result):
    return plot(result).texts[0].get_text()


def test_a_guess_has_a_bar_for_each_bucket(small, original):
    for result in (explain(small.after("aback=bbbbg"), "aback"), explain(original, "weary")):
        heights = [bar.get_height() for bar in axes_of(result).containers[0]]
        assert heights == [bucket.chance for bucket in result.buckets]
        assert f"{result.word.upper()} tells {result.bits:.2f}" in headline(result)


def test_a_histogram_sets_lost_games_apart(small):
    result = simulate(small.with_rules("normal", 3))
    bars = {round(bar.get_center()[0]): bar for bar in axes_of(result).patches}
    assert {length: bar.get_height() for length, bar in bars.items()} == result.histogram
    assert bars[2].get_facecolor() == bars[3].get_facecolor() != bars[4].get_facecolor()


def test_any_scores_have_a_histogram(small):
    assert headline(Scores(**tally([3, 4, 8], 6))) == "5.000 guesses a game, 1 lost"
    figure = plot(simulate_boards(small, 2, games=3))
    assert "3 games on 2 boards" in figure.texts[1].get_text()


def test_openers_are_drawn_bits_against_score_with_names_apart(small):
    result = openers(small, "simulated", only=small.lists.guesses[:30], top=None)
    axes = axes_of(result)
    assert axes.collections[0].get_offsets().tolist() == [[o.bits, o.mean] for o in result.openers]
    assert axes.texts[0].get_text() == result.openers[0].word.upper()
    boxes = [text.get_window_extent() for text in axes.texts]
    assert len(boxes) > 10
    assert not any(one.overlaps(other) for one, other in itertools.combinations(boxes, 2))


def test_openers_with_no_sure_win_are_counted(small):
    result = openers(small, "simulated", only=small.lists.guesses[:2])
    sure, unsure = result.openers[0], replace(result.openers[1], value=None, mean=None)
    figure = plot(replace(result, by="optimal", openers=(sure, unsure)))
    assert "1 with no sure win" in figure.texts[1].get_text()
    assert headline(replace(result, by="optimal", openers=(unsure,))) == "No opener is sure to win"


def test_the_lab_draws_its_curves(small):
    prior, fit = prior_curve(small, common=50), fit_curve(small)
    assert tuple(axes_of(prior).lines[0].get_ydata()) == prior.weights
    bits, guesses = axes_of(fit).lines[0].get_data()
    assert guesses == pytest.approx(fit.curve(bits))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("words", [MARKED_UP, ["ありがとう", "こんにちは"]])
def test_any_words_can_be_drawn(words, tmp_path):
    game = Game(guesses=words)
    results = [explain(game, words[1]), openers(game), openers(game, "two-step")]
    for number, result in enumerate([*results, simulate(game), fit_curve(game), prior_curve(game)]):
        save_plot(result, tmp_path / f"{number}.svg")
    assert len(list(tmp_path.glob("*.svg"))) == 6


@pytest.mark.parametrize(
    ("name", "start"), [("a.PNG", b"\x89PNG"), ("a.svg", b"<?xml"), ("a.pdf", b"%PDF")]
)
def test_each_format_is_written_alike_every_time(cli, tmp_path, name, start):
    written = []
    for _ in range(2):
        assert cli.json("openers", "--top", 30, "--plot", tmp_path / name)["openers"]
        written.append((tmp_path / name).read_bytes())
    assert written[0].startswith(start)
    assert written[0] == written[1]


def test_a_picture_that_cannot_be_made_is_refused_before_the_work(cli, tmp_path, monkeypatch):
    assert ".png, .svg or .pdf" in cli.refusal("simulate", "--plot", tmp_path / "a.gif")
    assert "folder is missing" in cli.refusal("simulate", "--plot", tmp_path / "no" / "a.png")
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "[plot]" in cli.refusal("simulate", "--plot", tmp_path / "a.png")


def test_a_result_with_no_picture_says_so(small):
    with pytest.raises(InputError, match="no picture of Audit"):
        plot(audit(small))
    assert audit(small)._repr_html_() is None


class Page(HTMLParser):
    """The tags, the text and the spoken labels of some HTML."""

    def __init__(self, value):
        super().__init__()
        self.tags, self.text, self.labels = set(), "", []
        self.feed(as_html(value))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.labels += [text for name, text in attributes if name == "aria-label"]

    def handle_data(self, data):
        self.text += f" {data}"


def test_a_notebook_shows_the_board_and_the_advice(original):
    position = original.after("crane=bbybg")
    advice = suggest(position, "expected-score")
    for value in (position, advice):
        assert value._repr_html_() == as_html(value)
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
    assert f"Par {result.par:.2f}" in page.text
    shared = review_input([], answer="abide", share="⬛⬛🟨⬛🟩\n🟩🟩🟩🟩🟩")
    assert shared.rows[0].words[0].upper() in Page(shared).text


def test_a_notebook_shows_several_boards(original):
    boards = Boards.start(original, 2).after("crane=ggggg,bbybg", "sloth=,bbbbb")
    for value in (boards, suggest_boards(boards)):
        page = Page(value)
        assert len(page.labels) == 3
        assert "Board 1: solved" in page.text
        assert "Board 2: 11 left" in page.text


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


def test_a_notebook_does_not_need_matplotlib():
    code = "import sys, bitsleft.render.notebook.display, bitsleft.render.plots.pictures; print(*sys.modules)"
    assert "matplotlib" not in subprocess.check_output([sys.executable, "-c", code], text=True)
