"""Skill by the advice's own objective, and the part of a cost that is memory."""

import datetime

import pytest
from pytest import approx

from bitsleft import Game, log_game, log_stats, review, rules, suggest
from bitsleft.player.appraisal import Appraisal
from bitsleft.player.skill import game_skill, luck_score, skill_of
from bitsleft.strategies.base import Suggestion

DAY = datetime.date(2026, 8, 22)


def skill(loss=0, risk=0, memory=0, sure=True):
    best = Suggestion("crane", 1, 0, 2, 0.05, sure=True)
    played = Suggestion("moist", 1, 0, 2 + loss, 0.05 + risk, sure=sure)
    return skill_of(Appraisal(played, best, 2, True), memory, 100)


def test_skill_falls_with_cost_less_memory_and_with_risk():
    assert [skill(loss) for loss in (0, 0.004, 0.006, 0.125, 0.49, 0.98)] == [
        99,
        99,
        98,
        86,
        50,
        25,
    ]
    assert skill(0.5, memory=0.4) == skill(0.1) == skill(risk=0.001) == 89
    assert skill(risk=0.01) > skill(risk=0.03) > skill(risk=0.09) > skill(risk=0.9) == 0
    assert skill(0.5, risk=-0.01) == 99
    assert (skill(sure=False), skill(0.98, sure=False)) == (50, 25)


def test_a_game_has_one_skill_and_one_luck():
    assert game_skill([80, 60, 99], [True, True, False]) == 70
    assert game_skill([80, 60, 25], [True, True, False]) == 55
    assert game_skill([99], [False]) == 99
    assert [luck_score(luck) for luck in (-5, -0.6, 0, 0.6, 5)] == [0, 15, 50, 84, 99]


@pytest.fixture
def august(reference):
    return Game(prior="daily", history=reference / "nyt_history_august.csv", date=DAY)


def test_the_safe_word_is_marked_above_the_gamble(august):
    start = ["adieu", "story", "latch", "match"]
    safe, gamble = (review(august, [*start, word], "catch") for word in ("crown", "hatch"))
    crown, hatch = safe.turns[-1], gamble.turns[-1]
    assert (crown.skill, crown.loss, hatch.loss) == (99, 0, 0)
    assert hatch.skill < 50 and safe.skill > gamble.skill
    assert "It cut the risk of losing to 2.9%, from 8.8%" in crown.comment
    assert gamble.weakest_turn == 5
    match = safe.turns[3]
    assert match.gave_up_sure_win and match.skill <= 50


@pytest.mark.parametrize(("mode", "familiar"), [("normal", False), ("hard", True)])
def test_following_the_advice_scores_99(august, mode, familiar):
    game = august.with_rules(mode, 6)
    position = game.start
    while not position.solved:
        word = suggest(position, familiar=familiar).suggestions[0].word
        position = position.play(f"{word}={rules.pattern(word, 'night')}")
    marked = review(game, [clue.guess for clue in position.clues], "night", familiar=familiar)
    assert (marked.skill, marked.weakest_turn) == (99, None)


def test_memory_is_the_cost_less_what_it_would_be_with_no_history(august):
    words, quick = ["stare", "night", "might", "fight"], "expected-score"
    marked = review(august, words, "fight", quick)
    forgetful = review(Game(prior="daily", date=DAY), words, "fight", quick)
    for turn, other in zip(marked.turns, forgetful.turns, strict=True):
        assert turn.memory == approx(min(max(turn.loss - other.loss, 0), turn.loss))
    assert marked.memory == approx(sum(turn.memory for turn in marked.turns))
    assert (marked.memory > 0.5, forgetful.memory) == (True, 0)
    assert marked.par + marked.loss - marked.luck == approx(4)

    log_game(words, date=DAY)
    season = log_stats(august, quick)
    assert (season.skill, season.memory) == approx((marked.skill, marked.memory))
