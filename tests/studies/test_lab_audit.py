import itertools
import json
import math
from collections import Counter
from pathlib import Path

import pytest
from support.slow import anywhere

from bitsleft.errors import CancelledError, InputError
from bitsleft.game.game import Game
from bitsleft.rules import pattern, tagged
from bitsleft.studies.lab.audit import Direction, audit
from bitsleft.studies.lab.colourings import pair_by_pair, tabulated
from bitsleft.work import Work

WORDS = ["abide", "cooee", "erase", "geese", "older", "sever", "speed"]


@pytest.fixture(scope="module")
def small():
    return Game(guesses=WORDS)


@pytest.fixture
def write(own_module):
    Path("words.txt").write_text("\n".join(WORDS))
    return own_module


def bits(patterns):
    return -sum(
        n / len(patterns) * math.log2(n / len(patterns)) for n in Counter(patterns).values()
    )


def test_the_historic_mistake_on_the_historic_lists(reference):
    lists = reference / "lists"
    game = Game(guesses=lists / "feb2022_guesses.txt", answers=lists / "nyt_answers.txt")
    found = audit(game, "tagged", top=20_000)
    assert (found.pairs, found.disagreements) == (29_908_477, 633_137)
    repeating = {word for word in game.lists.guesses if len(set(word)) < 5}
    assert found.guesses_affected == len(repeating) == 4_639
    assert {change.word for change in found.bits_changes} == repeating
    assert [(one.reference, one.found) for one in found.directions] == [("grey", "yellow")]
    worst = found.bits_changes[0]
    assert (worst.word, round(worst.reference, 3), round(worst.found, 3)) == ("cooee", 4.245, 4.090)


def test_the_kernel_passes(cli):
    found = cli.json("lab", "audit", "--words", "original")
    assert (found["pairs"], found["disagreements"], found["examples"]) == (12_972 * 2_315, 0, [])


@pytest.mark.parametrize("rule", [pattern, tagged])
@pytest.mark.parametrize(("letters", "length"), [("abcd", 3), ("abcd", 4), ("abc", 5), ("ab", 7)])
def test_a_table_gives_what_asking_every_pair_does(rule, letters, length):
    lists = Game(guesses=["".join(w) for w in itertools.product(letters, repeat=length)]).lists
    quick, slow = tabulated(rule, lists), pair_by_pair(rule, lists)
    for guess in lists.guesses:
        assert quick(guess).tolist() == slow(guess).tolist()


def test_every_figure_equals_a_plain_count(small):
    found = audit(small, anywhere, top=100)
    pairs = [(g, a, pattern(g, a), anywhere(g, a)) for g in WORDS for a in WORDS]
    wrong = [pair for pair in pairs if pair[2] != pair[3]]
    tiles = sum(x != y for *_, right, got in wrong for x, y in zip(right, got, strict=True))
    assert (found.rule, found.pairs, found.disagreements) == ("anywhere", 49, len(wrong))
    assert found.guesses_affected == len({guess for guess, *_ in wrong})
    assert found.directions == (Direction("grey", "yellow", tiles),)
    examples = [(e.guess, e.answer, e.reference, e.found) for e in found.examples]
    assert set(examples) <= set(wrong)
    assert sorted(e[2:] for e in examples) == sorted({pair[2:] for pair in wrong})
    greys = [(right + got).count("b") for *_, right, got in examples]
    assert greys == sorted(greys, reverse=True)
    for change in found.bits_changes:
        assert change.reference == pytest.approx(bits([pattern(change.word, a) for a in WORDS]))
        assert change.found == pytest.approx(bits([anywhere(change.word, a) for a in WORDS]))


def test_a_users_rule_is_asked_about_every_pair(small):
    def wrong_once(guess, answer):
        return "bbbbb" if (guess, answer) == ("speed", "speed") else pattern(guess, answer)

    found = audit(small, wrong_once)
    assert (found.disagreements, found.directions) == (1, (Direction("green", "grey", 5),))


@pytest.mark.parametrize(
    "spell",
    [
        str.upper,
        list,
        lambda colours: ["byg".index(colour) for colour in colours],
        lambda colours: ("byg".index(colour) for colour in colours),
        lambda colours: colours.translate(str.maketrans("byg", "⬛🟨🟩")),
    ],
)
def test_colours_may_be_spelt_as_in_a_clue(small, spell):
    assert audit(small, lambda guess, answer: spell(pattern(guess, answer))).disagreements == 0


@pytest.mark.parametrize("colours", [None, 242, "gg", "gggg?", [3] * 5, ["gg", "ggg"], [[]] * 5])
def test_other_values_are_refused_with_their_pair(small, colours):
    with pytest.raises(InputError, match=r"'abide' against 'abide' the rule returned .* 5 colours"):
        audit(small, lambda guess, answer: colours)


@pytest.mark.parametrize("name", ["my_code:colours", "my_code.py:colours"])
def test_a_rule_from_the_working_folder_may_print(cli, write, name):
    write("print('hello')\ndef colours(g, a): return 'ggggg'\n")
    outcome = cli("lab", "audit", "--rule", name, "--guesses", "words.txt", "--json")
    assert (outcome.status, outcome.err) == (1, "hello\n")
    assert json.loads(outcome.out)["disagreements"] == 42


@pytest.mark.parametrize(
    ("source", "rule", "message"),
    [
        ("", "sloppy", "Choose from: kernel, tagged"),
        ("", "my_code:", "MODULE:FUNCTION"),
        ("", "no_such_solver:f", "No module named 'no_such_solver'"),
        ("", "no_such_solver.py:f", "FileNotFoundError"),
        ("def f(:", "my_code:f", "SyntaxError"),
        ("raise SystemExit(0)", "my_code:f", "SystemExit"),
        ("f = 3", "my_code:f", "has no function 'f'"),
        ("def f(guess): pass", "my_code:f", "function(guess, answer)"),
        ("def f(g, a): raise SystemExit", "my_code:f", "raised SystemExit."),
        ("def f(g, a): return {g: 'ggggg'}[a]", "my_code:f", "'cooee' the rule raised KeyError"),
    ],
)
def test_a_rule_that_cannot_run_is_refused(cli, write, source, rule, message):
    write(source)
    assert message in cli.refusal("lab", "audit", "--rule", rule, "--guesses", "words.txt")


def test_ctrl_c_in_a_rule_is_an_interruption(cli, write):
    write("def f(g, a): raise KeyboardInterrupt")
    assert cli("lab", "audit", "--rule", "my_code:f").status == 130


def test_it_reports_progress_and_can_be_cancelled(small):
    heard = []

    def progress(label, done, total):
        heard.append((done, total))
        if done == 2:
            work.cancel()

    work = Work(progress=progress)
    with pytest.raises(CancelledError):
        audit(small, anywhere, work=work)
    assert heard == [(0, 7), (1, 7), (2, 7)]


def test_only_narrows_the_guesses(cli):
    outcome = cli("lab", "audit", "--rule", "tagged", "--only", "COOEE,crane,cooee")
    assert outcome.status == 1
    assert "of 4,618 pairs, in 1 guess." in outcome.out
    assert "names no word" in cli.refusal("lab", "audit", "--only", ",")


def test_by_default_it_checks_the_rule_that_the_game_plays_by(small):
    assert audit(Game(guesses=WORDS, rule="tagged")) == audit(small, "tagged")
