"""The flag on a word that gave up a sure win, against brute force."""

import math
import random
from collections import Counter

import pytest
from support.slow_search import BruteForce, random_position

from bitsleft import rules
from bitsleft.game.game import Game
from bitsleft.player.review import review, review_position
from bitsleft.strategies import sure_wins
from bitsleft.strategies.optimal import Optimal

ILLS = ["drill", "frill", "grill", "krill"]
GAMBLER = Optimal(loss_penalty=0)


@pytest.mark.parametrize("strategy", [Optimal(), GAMBLER, "entropy"])
def test_a_word_is_flagged_just_when_it_gave_up_a_sure_win(strategy):
    kinds = Counter()
    for seed in range(150):
        draw = random.Random(seed)
        position = random_position(
            seed,
            answers=(4, 10),
            probes=(2, 10),
            weigh=lambda draw: 10 ** draw.uniform(-3, 0),
            max_guesses=draw.choice([3, 3, 4]),
        )
        slow = BruteForce(position)
        word = draw.choice(position.game.lists.spell(position.legal))
        end = position.play(f"{word}={rules.pattern(word, draw.choice(position.words))}")
        turn = review_position(end, strategy=strategy).turns[-1]
        sure_before, sure_after = slow.best() < math.inf, slow.after(word) < math.inf
        assert turn.gave_up_sure_win == (sure_before and not sure_after)
        assert (turn.safe_guess is not None) == turn.gave_up_sure_win
        assert not turn.safe_guess or slow.after(turn.safe_guess) < math.inf
        kinds[sure_before, sure_after] += 1
    assert len(kinds) == 3 and min(kinds.values()) >= 10


@pytest.fixture
def lopsided():
    """DRILL is so likely that the bot gambles on it, though GUPFD tells all four apart."""
    weights = dict(zip(ILLS, [1000, 1, 1, 1], strict=True))
    return lambda limit: Game(guesses=[*ILLS, "gupfd", "mouth"], prior=weights, max_guesses=limit)


def test_the_bots_own_gamble_later_is_not_held_against_a_word(lopsided):
    turn = review(lopsided(3), ["mouth"], "krill").turns[0]
    assert turn.risk > 0
    assert not turn.gave_up_sure_win


def test_the_best_word_is_flagged_too_if_it_gambles(lopsided):
    turn = review(lopsided(2), ["drill"]).turns[0]
    assert (turn.best_guess, turn.gave_up_sure_win, turn.safe_guess) == ("drill", True, "gupfd")


def test_what_is_not_proven_is_not_flagged(monkeypatch):
    game = Game("original", mode="hard")
    assert review(game, ["raise"], "cigar", "entropy").turns[0].gave_up_sure_win
    monkeypatch.setattr(sure_wins, "_BUDGET", 0)
    assert not review(game, ["raise"], "cigar", "entropy").turns[0].gave_up_sure_win


def test_the_real_game_names_the_safe_word(cli):
    words = ("crane", "moist", "latch", "hatch", "watch", "--date", "2026-06-01")
    turns = cli.json("review", *words)["turns"]
    assert [turn["gave_up_sure_win"] for turn in turns] == [False] * 4 + [True]
    said = f"WATCH gave up a sure win, which {turns[4]['safe_guess'].upper()} would have kept."
    assert said in " ".join(cli.text("review", *words).split())


def test_to_risk_only_junk_gives_up_no_sure_win(cli):
    turns = cli.json("review", "crane", "fenny", "benny", "jenny", "penny")["turns"]
    assert turns[-1]["risk"] > 0 and not any(turn["gave_up_sure_win"] for turn in turns)
