from random import Random

import numpy as np
import pytest
from support import slow

from bitsleft import rules
from bitsleft.game.clues import Clue
from bitsleft.game.game import Game
from bitsleft.player.advice import suggest
from bitsleft.player.explanation import explain
from bitsleft.strategies.base import best_first
from bitsleft.strategies.curve import STOCK_CURVE, Curve
from bitsleft.strategies.greedy import Entropy, ExpectedScore, measure
from bitsleft.strategies.lookahead import Lookahead
from bitsleft.studies.openers import openers
from bitsleft.studies.simulation import simulate
from bitsleft.work import Work

HEURISTICS = ["entropy", "expected-score", "lookahead", "minimax"]


@pytest.fixture(params=range(6))
def small(request):
    """A random game and its weights, in each mode, with equal and unequal weights."""
    random = Random(request.param)
    guesses = slow.random_words(random, 50, 3, "abcdefghij")
    answers = random.sample(guesses, 40)
    weights = {word: random.random() ** 3 if request.param % 2 else 1 for word in answers}
    mode = rules.MODES[request.param % 3]
    return Game(guesses=guesses, answers=answers, prior=weights, mode=mode), weights


def test_each_greedy_strategy_ranks_by_its_definition(small):
    game, weights = small
    for name, score in {
        "entropy": lambda word: -slow.bits(word, weights),
        "expected-score": lambda word: slow.expected_score(word, weights),
        "minimax": lambda word: max(map(len, slow.buckets(word, weights).values())),
    }.items():
        rows = suggest(game, name, top=7).suggestions
        best = sorted(map(score, game.lists.guesses))[:7]
        assert [score(row.word) for row in rows] == pytest.approx(best)
        for row in rows:
            assert row.bits == pytest.approx(slow.bits(row.word, weights))
            assert row.expected == pytest.approx(slow.expected_score(row.word, weights))


@pytest.mark.parametrize("strategy", [Entropy(), ExpectedScore()], ids=lambda one: one.name)
@pytest.mark.parametrize("prior", ["answers", "frequency"])
def test_the_short_cuts_change_no_ranking(strategy, prior):
    position = Game("original", prior=prior).after("mamma=bbbbb")
    for bucket in list(position.split("sheet"))[:25]:
        every = measure(bucket, bucket.legal, STOCK_CURVE, Work())
        order = best_first(bucket, bucket.legal, strategy.scores(bucket, every, Work()), 5)
        words = bucket.game.lists.spell(bucket.legal[order])
        assert tuple(row.word for row in strategy.rank(bucket, 5, Work()).suggestions) == words
        assert strategy.choose(bucket, Work()) == words[0]


@pytest.mark.parametrize("ties", ["likely", "alphabet"])
@pytest.mark.parametrize("curve", [STOCK_CURVE, Curve(0, 0)], ids=["stock", "flat"])
@pytest.mark.parametrize(("prior", "familiar"), [("answers", False), ("blind", True)])
def test_a_choice_is_the_first_of_the_ranking(ties, curve, prior, familiar):
    strategy = ExpectedScore(curve, ties)
    position = Game("original", prior=prior).after("mamma=bbbbb").for_advice(familiar)
    for bucket in position.split("sheet"):
        first = strategy.rank(bucket, 1, Work()).suggestions[0].word
        assert bucket.remaining == 1 or strategy.choose(bucket, Work()) == first


def test_lookahead_ranks_its_shortlist_by_its_definition(small):
    game, weights = small
    shortlist = [row.word for row in suggest(game, "expected-score", top=8).suggestions]
    scores = {w: slow.lookahead(w, weights, game.lists.guesses, game.mode) for w in shortlist}
    rows = suggest(game, Lookahead(breadth=8)).suggestions
    assert {row.word: row.expected for row in rows} == pytest.approx(scores)
    assert [row.expected for row in rows] == pytest.approx(sorted(scores.values()))


def test_two_step_prunes_no_winner(small):
    game, weights = small
    guesses = game.lists.guesses
    best = sorted((slow.two_step(w, weights, guesses, game.mode) for w in guesses), reverse=True)
    assert [row.value for row in openers(game, "two-step", top=4).openers] == pytest.approx(
        best[:4]
    )


@pytest.mark.parametrize("strategy", [Entropy(), ExpectedScore()], ids=lambda one: one.name)
def test_endings_that_openers_share_change_no_game(small, strategy):
    game, _ = small

    def asked_each_time(position):
        return strategy.rank(position, 1, Work(1)).suggestions[0].word

    for word in game.lists.guesses[:12]:
        plain = simulate(game, asked_each_time, first=word)
        assert simulate(game, strategy, first=word).paths == plain.paths


@pytest.mark.parametrize("name", HEURISTICS)
def test_simulation_is_each_game_played_alone(small, name):
    game, _ = small
    result = simulate(game.with_rules(game.mode, 2), name, work=Work(3))
    unlimited = game.with_rules(game.mode, None)
    for answer in game.lists.answers[::4]:
        position = unlimited.start
        while not position.solved:
            guess = suggest(position, name, top=1, work=Work(1)).suggestions[0].word
            position = position.play(Clue(guess, rules.pattern(guess, answer)))
        assert result.paths[answer] == tuple(clue.guess for clue in position.clues)
    assert result.total == sum(n * games for n, games in result.histogram.items())
    assert result.lost == sum(len(path) > 2 for path in result.paths.values()) > 0


def test_ties_go_to_the_likelier_then_the_more_familiar_then_the_alphabet():
    def order(weights):
        game = Game(guesses=["zzzqa", "zzzqb", "world", "about"], prior=weights)
        return [row.word for row in suggest(game, "minimax").suggestions]

    assert order({"zzzqb": 1}) == ["zzzqb", "about", "world", "zzzqa"]
    assert order({"world": 1}) == ["world", "about", "zzzqa", "zzzqb"]


def test_a_probe_is_offered_for_a_family():
    family = ["drill", "frill", "grill", "krill", "prill"]
    assert suggest(Game(answers=family), "expected-score").suggestions[0].word not in family


def test_the_published_expected_score():
    score = STOCK_CURVE.expected_score(np.array([0.58]), 1.44, np.array([1.27]))
    assert score[0] == pytest.approx(1.48, abs=0.005)


def test_the_curve_can_be_replaced(original):
    row = suggest(original, ExpectedScore(Curve(0, 1)), first="soare").suggestions[0]
    assert row.expected == pytest.approx(2 + original.start.bits_left - row.bits)


def test_an_explanation_holds_every_candidate_once(small):
    game, weights = small
    word = game.lists.guesses[0]
    result = explain(game, word)
    expected = {pattern: set(words) for pattern, words in slow.buckets(word, weights).items()}
    assert {bucket.pattern: set(bucket.words) for bucket in result.buckets} == expected
    assert result.bits == pytest.approx(slow.entropy(bucket.chance for bucket in result.buckets))
