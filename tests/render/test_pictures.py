import itertools
import sys
from dataclasses import replace

import pytest

from bitsleft.errors import InputError
from bitsleft.game.game import Game
from bitsleft.player.explanation import explain
from bitsleft.render.plots.pictures import plot, save_plot
from bitsleft.studies.lab.audit import audit
from bitsleft.studies.lab.fit import fit_curve
from bitsleft.studies.lab.prior import prior_curve
from bitsleft.studies.openers import openers
from bitsleft.studies.scores import Scores, tally
from bitsleft.studies.simulation import simulate, simulate_boards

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
