"""A user's own bots, heuristics and curves, and the two bots of the first video."""

import datetime
import json
import math
import threading
from pathlib import Path
from random import Random

import numpy as np
import pytest
from support import slow

import bitsleft
from bitsleft import (
    Curve,
    Entropy,
    ExpectedScore,
    FileError,
    Game,
    Heuristic,
    InputError,
    Lookahead,
    Work,
    rules,
    simulate,
    suggest,
)
from bitsleft.strategies import own

WORDS = slow.random_words(Random(0), 200, 4, "abcdefg")
WEIGHTS = {word: Random(word).uniform(0.1, 3) for word in WORDS[::3]}


def small(**options):
    return Game(guesses=WORDS, answers=WEIGHTS, prior=WEIGHTS, **options)


def bits(buckets, chance):
    return -(buckets * np.log2(np.where(buckets > 0, buckets, 1))).sum(axis=1)


def last_word(position):
    return max(position.words)


def plain_play(answer, score):
    """The path of a bot that plays the highest score, with ties going to the alphabet."""
    left, path = WEIGHTS, []
    while answer not in path:
        best = max(WORDS, key=lambda word: round(score(word, left), 9))
        path.append(answer if len(left) == 1 else best)
        left = slow.buckets(path[-1], left)[rules.pattern(path[-1], answer)]
    return tuple(path)


def chance(word, left):
    return left.get(word, 0) / sum(left.values())


def wavy(left):
    return 2 + math.cos(3 * left)


def by_wavy(word, left):
    rest = max(slow.entropy(left.values()) - slow.bits(word, left), 0)
    return -(1 + (1 - chance(word, left)) * wavy(rest))


@pytest.mark.parametrize(
    ("strategy", "score"),
    [
        (Entropy(ties="alphabet"), slow.bits),
        (Heuristic(bits, ties="alphabet"), slow.bits),
        (ExpectedScore(ties="alphabet"), lambda w, left: -slow.expected_score(w, left)),
        (
            bitsleft.EntropyPlusChance(ties="alphabet"),
            lambda w, left: slow.bits(w, left) + chance(w, left),
        ),
        (
            Heuristic(lambda b, c: c - b.max(axis=1), ties="alphabet"),
            lambda w, left: (
                chance(w, left)
                - max(sum(b.values()) for b in slow.buckets(w, left).values()) / sum(left.values())
            ),
        ),
    ],
)
def test_play_equals_plain_play(strategy, score):
    paths = simulate(small(), strategy).paths
    for answer in list(WEIGHTS)[::6]:
        assert paths[answer] == plain_play(answer, score)


def test_a_curve_that_falls_is_taken_at_its_word(monkeypatch):
    monkeypatch.setattr("bitsleft.strategies.greedy._PAIRS_WORTH_BOUNDING", 0)
    strategy = ExpectedScore(wavy, "alphabet")
    for position in [small().start, *small().start.split(WORDS[1])]:
        left = {word: WEIGHTS[word] for word in position.words}
        if len(left) > 1:
            best = max(WORDS, key=lambda word: round(by_wavy(word, left), 9))
            assert strategy.choose(position, Work()) == best
    buckets = slow.buckets(WORDS[1], WEIGHTS).values()
    later = sum(
        sum(b.values()) * (-max(by_wavy(word, b) for word in WORDS) if len(b) > 1 else 1)
        for b in buckets
    )
    found = suggest(small(), Lookahead(curve=wavy), first=WORDS[1]).suggestions[0]
    assert found.expected == pytest.approx(1 + later / sum(WEIGHTS.values()))


@pytest.mark.parametrize("kind", [ExpectedScore, Lookahead])
def test_the_stock_curve_as_a_function_plays_the_same(kind):
    mine = kind(curve=lambda left: Curve()(left))
    assert simulate(small(), mine).paths == simulate(small(), kind()).paths


@pytest.mark.parametrize("mode", rules.MODES)
def test_a_heuristic_of_bits_is_entropy_in_blocks_of_any_size(mode, monkeypatch):
    monkeypatch.setattr(own, "_CHANCES_AT_ONCE", 1000)
    game = small(mode=mode)
    assert simulate(game, Heuristic(bits)).paths == simulate(game, "entropy").paths
    assert suggest(game, Heuristic(bits)).suggestions == suggest(game, "entropy").suggestions


def test_a_function_is_asked_for_every_guess_on_the_callers_thread():
    threads = set()

    def dawdler(position):
        threads.add(threading.current_thread())
        return WORDS[1].upper() if len(position.clues) == 2 else last_word(position)

    result = simulate(small(), dawdler, work=Work(3))
    assert result.strategy == "dawdler"
    assert {path[2] for path in result.paths.values() if path[2:]} == {WORDS[1]}
    bitsleft.openers(small(), "simulated", only=WORDS[:4], strategy=dawdler, work=Work(3))
    bitsleft.review(small(), [WORDS[4], WORDS[0]], strategy=dawdler, work=Work(3))
    assert threads == {threading.current_thread()}


@pytest.mark.parametrize("strategy", [last_word, Heuristic(bits), ExpectedScore(lambda h: 1 + h)])
def test_own_strategies_go_wherever_one_does(strategy, tmp_path):
    game = small()
    played = simulate(game, strategy)
    assert suggest(game, strategy).suggestions[0].word == played.first
    assert suggest(game, strategy, first=WORDS[1]).suggestions[0].word == WORDS[1]
    assert suggest(game, strategy, familiar=True).suggestions[0].word in WEIGHTS
    ranked = bitsleft.openers(game, "simulated", only=[played.first], strategy=strategy)
    assert ranked.openers[0].mean == pytest.approx(played.weighted_mean)
    marked = bitsleft.review(game, [played.first, WORDS[0]], strategy=strategy)
    assert tuple(clue.guess for clue in marked.bot) == played.paths[WORDS[0]]
    assert bitsleft.fit_curve(game, strategy).strategy == played.strategy
    (history := tmp_path / "days.csv").write_text("2021-06-19,cigar\n")
    real = Game(guesses=["cigar", "rebut", "sissy"])
    replayed = bitsleft.backtest(real, strategy, history=history)
    assert replayed.days[0].guesses == simulate(real, strategy).paths["cigar"]
    with pytest.raises(InputError, match="several boards"):
        simulate(game, strategy, boards=2)


def later(choice):
    """A bot that opens properly, so that its fault has a position to be named by."""
    return lambda position: choice(position) if position.clues else WORDS[1]


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        (later(lambda p: "zzzz"), "illegal word. 'zzzz' is not on the list"),
        (later(lambda p: "abc"), "illegal word. 'abc' has 3 letters"),
        (later(lambda p: None), "returned None"),
        (later(lambda p: p.nothing), r"raised AttributeError \(.*nothing"),
        (later(lambda p: WORDS[1]), "never finishes"),
        (Heuristic(lambda b, c: -bits(b, c) - c), "never finishes"),
        (Heuristic(lambda b, c: 1 / 0), "raised ZeroDivisionError"),
        (Heuristic(lambda b, c: b.sum()), "a score for each of the 200 rows"),
        (Heuristic(lambda b, c: b), r"shape \(200, "),
        (Heuristic(lambda b, c: "high"), "must return numbers"),
        (Heuristic(lambda b, c: c + np.nan), "NaN"),
        (ExpectedScore(lambda left: math.log(-1)), "raised ValueError"),
        (ExpectedScore(lambda left: math.inf), "gave inf"),
        (ExpectedScore(lambda left: -left), "never finishes"),
    ],
)
def test_a_fault_is_told_with_its_position(strategy, message):
    with pytest.raises(InputError, match=rf"^After {WORDS[1]}=[byg]+.*, with \d+ words.*{message}"):
        simulate(small(), strategy, first=WORDS[1])


def test_the_mode_binds_a_bot_and_its_exception_is_kept():
    with pytest.raises(bitsleft.IllegalGuessError, match=r"^After .* hard mode"):
        simulate(small(mode="hard"), later(lambda position: WORDS[-1]))
    with pytest.raises(InputError, match=r"^At the start") as error:
        suggest(small(), lambda position: {}[3])
    assert isinstance(error.value.__cause__, KeyError)


def test_a_bot_that_repeats_itself_is_not_shown_as_a_win():
    position = next(small().start.split(WORDS[1]))
    assert [row.word for row in suggest(position, lambda _: WORDS[1]).suggestions] == [WORDS[1]]


def test_two_functions_of_one_name_share_no_journal_and_no_marks(tmp_path):
    bots = [lambda position: max(position.words), lambda position: min(position.words)]
    options = {"only": WORDS[:3], "journal": tmp_path / "sweep.db"}
    first = bitsleft.openers(small(), "simulated", strategy=bots[0], **options)
    assert bitsleft.openers(small(), "simulated", strategy=bots[0], **options) == first
    with pytest.raises(FileError, match="the strategy <lambda> of other content"):
        bitsleft.openers(small(), "simulated", strategy=bots[1], **options)

    bitsleft.log_game(["salet", "drone", "fudge"], date=datetime.date(2026, 1, 1))
    sign = [1]
    heuristic = Heuristic(lambda buckets, chance: sign[0] * bits(buckets, chance))
    losses = []
    for sign[0] in (1, -1):
        losses.append(bitsleft.log_stats(Game(), heuristic).loss)
    assert losses[0] != losses[1]


def test_the_command_line_loads_a_function_or_a_heuristic(cli, own_module):
    own_module(
        "import bitsleft\n"
        "def last(position):\n    print('thinking')\n    return max(position.words)\n"
        "likely = bitsleft.Heuristic(lambda buckets, chance: chance)\n"
        "number = 3\n"
    )
    Path("words.txt").write_text("\n".join(WORDS))
    asked = ("simulate", "--guesses", "words.txt", "--strategy")
    for name in ("my_code:last", "my_code.py:last"):
        found = json.loads(cli(*asked, name, "--json").out)
        assert found["strategy"] == name
        assert found["total"] == simulate(Game(guesses=WORDS), last_word).total
    assert cli.json(*asked, "my_code:likely")["strategy"] == "my_code:likely"
    assert "has no function 'number'" in cli.refusal(*asked, "my_code:number")
    assert "MODULE:FUNCTION" in cli.refusal(*asked, "clever")
    assert "--ties does not apply" in cli.refusal(*asked, "my_code:last", "--ties", "alphabet")
    assert "--ties does not apply" in cli.refusal(*asked, "optimal", "--ties", "alphabet")


def test_ties_by_the_alphabet_still_advise_the_last_word():
    position = next(b for b in small().start.split(WORDS[1]) if b.remaining == 1)
    assert suggest(position, Entropy(ties="alphabet")).suggestions[0].word == position.words[0]
    with pytest.raises(InputError, match="likely or alphabet"):
        Entropy(ties="random")
    with pytest.raises(InputError, match="`ties` does not apply to several boards"):
        simulate(small(), Entropy(ties="alphabet"), boards=2)


@pytest.mark.parametrize("kind", [Entropy, ExpectedScore, Lookahead, bitsleft.Minimax])
@pytest.mark.parametrize("weight", [1e-9, 1e-11, 1e-13, 1e-30])
def test_ties_by_the_alphabet_finish_however_few_bits_are_left(kind, weight):
    prior = {"crane": 1, "crate": weight, "craze": weight}
    game = Game(guesses=["aahed", *prior], answers=prior, prior=prior)
    assert kind(ties="alphabet").choose(game.start, Work()) != "aahed"
