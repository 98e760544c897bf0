"""The default objective: a sure win for the known words first, against brute force."""

import datetime
import math
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from support.slow_search import BruteForce, random_position

from bitsleft import Game, Optimal, Work, rules, simulate, suggest
from bitsleft.game.game import variant
from bitsleft.strategies.sure_wins import sure_wins
from bitsleft.studies.playing import play_out

ILLS = ["drill", "frill", "grill", "krill"]


def with_known(position, words):
    game = position.game
    known = np.isin(game.lists.guesses, list(words))
    return position.under(variant(game, prior=replace(game.prior, known=known)))


def random_case(seed, answers=(4, 11)):
    """A position of uneven weights, and its known words. Those may be the lightest."""
    draw = random.Random(seed)
    position = random_position(
        seed,
        answers,
        (2, 9),
        lambda draw: 10 ** draw.uniform(-4, 0),
        mode=rules.MODES[seed % 3],
        max_guesses=draw.choice([2, 3, 3, 4]),
    )
    known = [word for word in position.words if draw.random() < 0.6]
    return with_known(position, known), known


def cost(row):
    return row.expected + 100 * row.risk


def test_proven_advice_is_the_best_by_the_objective():
    kinds = Counter()
    for seed in range(240):
        position, known = random_case(seed)
        guarded, priced = BruteForce(position, 100, known), BruteForce(position, 100)
        advice = Optimal().rank(position, 3, Work(1))
        first, has_a_win = advice.suggestions[0], guarded.best() < math.inf
        assert advice.proven
        assert advice.sure_win == (has_a_win if known else None)
        slow = guarded if has_a_win and first.sure else priced
        assert cost(first) == approx(slow.best() / position.weight)
        assert slow.after(first.word) == approx(slow.best())
        gives_way = known and has_a_win and not first.sure
        for row in advice.suggestions[bool(gives_way) :]:
            assert row.sure is None or row.sure == (guarded.after(row.word) < math.inf)
        if gives_way:
            assert (guarded.best() - priced.best()) / position.weight > 75
        binds = guarded.best() > priced.best() * (1 + 1e-9)
        kinds[position.game.mode, has_a_win, binds] += 1
    assert len(kinds) == 9 and min(kinds.values()) >= 4


@pytest.mark.parametrize("effort", [1e-9, 1e-4, 1])
@pytest.mark.parametrize("familiar", [False, True])
def test_a_sure_win_holds_from_turn_to_turn_whatever_the_effort(effort, familiar):
    followed = 0
    for seed in range(60):
        position, known = random_case(seed, (10, 22))
        # Weights so close that no known word is ever given up for a far likelier one.
        weights = np.where(position.game.prior.weights, 1 + position.game.prior.weights, 0)
        position = position.reweighted(weights)
        if familiar:
            half = replace(position.game.vocabulary, familiar=np.arange(len(weights)) % 2 == 0)
            position = position.under(variant(position.game, vocabulary=half))
        if known and sure_wins(position, position.known, Work(1)).first(position.legal):
            numbers = position.game.lists.indices(known)
            paths = play_out(position, numbers, Optimal(effort), None, Work(1))
            assert max(len(paths[word]) for word in known) <= position.guesses_left
            followed += 1
    assert followed >= 20


@pytest.mark.parametrize(("swipe", "leader"), [(250, "swipe"), (10, "swipe"), (8, "snipe")])
def test_a_known_word_gives_way_only_to_over_80_points_of_risk(swipe, leader):
    game = Game(guesses=["swipe", "snipe"], prior={"swipe": swipe, "snipe": 1}, max_guesses=1)
    position = with_known(game.start, ["snipe"])
    advice = suggest(position)
    assert advice.suggestions[0].word == Optimal().choose(position, Work(1)) == leader
    assert advice.sure_win and advice.suggestions[0].sure == (leader == "snipe")
    assert any("all but surely lose" in text for text in advice.remarks) == (leader == "swipe")


def test_a_stated_penalty_and_a_prior_with_no_known_words_may_gamble():
    weights = dict(zip(ILLS, [1000, 1, 1, 1], strict=True))
    position = Game(guesses=[*ILLS, "gupfd"], prior=weights, max_guesses=2).start
    assert suggest(position).suggestions[0].word == "drill"
    known = with_known(position, ILLS)
    assert suggest(known).suggestions[0].word == "gupfd"
    assert suggest(known, Optimal(loss_penalty=100)).suggestions[0].word == "drill"


def test_a_promise_never_rests_on_a_word_that_would_not_be_advised():
    answers = ["buffs", "cuffs", "huffs", "tuffs"]
    game = Game(guesses=[*answers, "bitch", "mommy"], answers=answers, max_guesses=3)
    assert BruteForce(game.start).after("mommy") < math.inf
    assert suggest(game, first="mommy").suggestions[0].sure is False


@pytest.fixture
def august(reference):
    history = reference / "nyt_history_august.csv"
    return Game(prior="daily", history=history, date=datetime.date(2026, 8, 22))


def test_the_known_words_are_the_answer_list_and_earlier_answers(august):
    known = set(august.lists.spell(np.flatnonzero(august.prior.known)))
    assert known == {*august.lists.answers, *august.prior.past.answers.values()}
    assert "guano" in known
    assert not august.on(datetime.date(2023, 1, 1)).prior.known[august.lists.index["guano"]]


@pytest.mark.parametrize(("mode", "opener"), [("normal", "adieu"), ("hard", "stare")])
def test_no_word_of_the_answer_list_is_lost_in_the_real_game(august, mode, opener):
    game, player = august.with_rules(mode, 6), Optimal(0.05)
    played = simulate(game, player, first=opener)
    for word in played.lost_words:
        clues = [f"{guess}={rules.pattern(guess, word)}" for guess in played.paths[word]]
        turns = (suggest(game.after(*clues[:count]), player, top=1) for count in range(1, 6))
        gave_way = next(advice for advice in turns if not advice.suggestions[0].sure)
        assert gave_way.sure_win and gave_way.candidates[0].chance > 0.8
    assert len(played.lost_words) <= (2 if mode == "hard" else 0)


def test_a_trap_is_explained_only_where_the_advised_word_is_there_for_it(august):
    position = august.after("crane=ybybb", "moist=bbbby", "latch=bgggg", "hatch=bgggg")
    advice = suggest(position)
    assert advice.suggestions[0].risk == 0
    assert advice.remarks == (
        "A trap: 4 words fit ?ATCH, with 2 to guess them in. "
        "BEWIG tests several of their letters at once.",
    )
    gamble = suggest(position, Optimal(loss_penalty=5))
    assert gamble.suggestions[0].word == "watch"
    assert "several" not in " ".join(gamble.remarks)
    assert suggest(august.after("crane=bbybb"), top=1).remarks == ()


def test_it_says_when_no_win_is_sure(august):
    advice = suggest(august.after("adieu=ybbbb", "story=bybbb", "latch=bgggg", "match=bgggg"))
    assert advice.sure_win is False
    assert "No word makes a win sure here, so CROWN keeps the risk low." in advice.remarks
