"""Familiar words: which they are, and that they hold for the whole game in every command."""

import datetime

import numpy as np
import pytest
from pytest import approx
from support.slow_search import BruteForce

from bitsleft import Boards, Game, Optimal, fixed, openers, simulate, solve, suggest, verify
from bitsleft.errors import InputError
from bitsleft.priors.familiar import familiar_words

ORIGINAL = ("--words", "original")


def familiar_in(game):
    return set(game.lists.spell(np.flatnonzero(familiar_words(game.lists))))


def strays(game, paths):
    """The unfamiliar words that were played as probes."""
    familiar, answers = familiar_in(game), set(game.lists.answers)
    return {word for path in paths for word in path[:-1]} - familiar - answers


def test_familiar_means_a_dictionary_word_in_everyday_use():
    familiar = familiar_in(Game())
    assert familiar >= {"adieu", "crane", "their", "lambs", "brown", "plumb", "moved"}
    rare = {"wight", "bight", "hight", "spake", "gobbi", "kelly", "ralph", "gipsy", "soare"}
    assert familiar.isdisjoint(rare)


def test_a_game_of_numbers_has_none_and_loses_no_guess():
    game = Game(guesses=["100", "101", "200", "123", "999"], answers=["101", "123", "999"])
    advice = suggest(game, familiar=True)
    assert advice == suggest(game)
    assert (advice.familiar, advice.settings.familiar) == (None, False)


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_figures_are_true_of_the_play_that_follows(original, mode):
    game = original.with_rules(mode, 6)
    position = game.after("salet=bbbyb", "drone=bbbby")
    advice = suggest(position, familiar=True)

    def guesses(at):
        word = suggest(at, familiar=True, top=1).suggestions[0].word
        assert word in familiar_in(game) or word == at.words[0]
        return at.remaining + sum(guesses(bucket) for bucket in at.split(word) if not bucket.solved)

    assert advice.proven
    assert advice.suggestions[0].expected == approx(guesses(position) / position.remaining)


def test_an_unfamiliar_word_leads_only_to_keep_the_win_and_says_why():
    answers = ["batch", "match", "patch", "watch"]
    game = Game(guesses=[*answers, "wembs", "house"], answers=answers, max_guesses=2)
    advice = suggest(game, familiar=True)
    assert (advice.suggestions[0].word, advice.suggestions[0].risk) == ("wembs", 0)
    assert "WEMBS is not a familiar word, but no familiar one keeps the win sure." in advice.remarks
    with_time = suggest(game.with_rules("normal", 4), familiar=True)
    assert "wembs" not in {row.word for row in with_time.suggestions}
    assert simulate(game, "optimal", familiar=True).lost_words == ()


def test_a_rare_answer_can_still_be_played():
    position = Game("original", prior="uniform").after("krill=bgggg", "drift=bggbb", "grill=bgggg")
    position = position.play("brill=bgggg")
    assert suggest(position, familiar=True).suggestions[0].word == "prill"


def test_solve_keeps_to_familiar_words_and_those_that_can_be_the_answer(original):
    answers = ["wight", "fight", "might", "night", "tight", "bight", "hight", "shalt", "smelt"]
    game = Game(guesses=[*answers, "bhuna", "fehme", "sound"], answers=answers, max_guesses=8)
    slow = BruteForce(game.start, free=familiar_in(game))
    found = solve(game, familiar=True)
    assert found.proven and found.total == slow.best() == slow.replay(found.tree)
    assert found.total > solve(game).total
    whole = solve(original, first="slate", familiar=True)
    assert whole.proven and not strays(original, whole.tree.games())
    assert verify(whole.tree, original).total == whole.total > solve(original, first="slate").total


@pytest.mark.parametrize("strategy", ["expected-score", "lookahead", lambda at: at.words[-1]])
def test_a_simulation_keeps_to_them(original, strategy):
    played = simulate(original, strategy, first="crane", games=60, familiar=True)
    assert played.settings.familiar and not strays(original, played.paths.values())


def test_so_do_several_boards(original):
    game = original.with_rules("normal", 9)
    assert not strays(game, simulate(game, boards=4, games=20, familiar=True).paths)
    assert strays(game, simulate(game, boards=4, games=20).paths)
    rows = suggest(Boards.start(game, 4), familiar=True).suggestions
    assert {row.word for row in rows} <= familiar_in(game)


def test_so_do_openers_and_fixed_words(original):
    familiar = familiar_in(original)
    assert openers(original, familiar=True).openers[0].word == "raise"
    exact = openers(original, "optimal", only="slate", familiar=True).openers[0]
    assert exact.value == solve(original, first="slate", familiar=True).total
    assert set(fixed(original, ["crane"], size=2, familiar=True).words) <= familiar
    assert not set(fixed(original, ["crane"], size=2).words) <= familiar
    with pytest.raises(InputError, match="`size` adds"):
        fixed(original, ["crane"], familiar=True)


def test_so_does_a_backtest(cli, tmp_path):
    days = zip(range(1, 5), ["watch", "mummy", "vivid", "jolly"], strict=True)
    (history := tmp_path / "past.csv").write_text("".join(f"2026-03-0{n},{w}\n" for n, w in days))
    found = cli.json("backtest", "--history", history, "--first", "crane", "--familiar")
    assert not strays(Game(), (day["guesses"] for day in found["days"]))


def test_a_journal_and_a_certificate_are_not_mixed_with_them(cli, tmp_path):
    asked = ("solve", "salet=bbbyb", *ORIGINAL, "--journal", tmp_path / "proof.db")
    assert "no sure win in familiar words" in cli.text(*asked, "--familiar")
    assert "familiar" in cli.refusal(*asked)
    proof = ("--certificate", tmp_path / "proof.gz")
    assert "--familiar" in cli.refusal("solve", *ORIGINAL, "--familiar", *proof)


def test_a_review_is_marked_against_them(cli):
    word = cli.json("suggest", "salet=bbbbb", *ORIGINAL, "--familiar")["suggestions"][0]["word"]
    game = ("review", "salet", word, "--answer", "mummy", *ORIGINAL)
    assert cli.json(*game)["turns"][1]["best_guess"] == "courd"
    marked = cli.json(*game, "--familiar")
    assert (marked["turns"][1]["loss"], marked["bot"][1]["guess"]) == (0, word)


def test_a_word_of_your_own_is_valued_with_familiar_play_after_it():
    position = Game.for_players(date=datetime.date(2026, 3, 5)).after("crane=bgyby")
    free, kept = (suggest(position, Optimal(), first="vozhd", familiar=on) for on in (False, True))
    assert kept.proven and kept.suggestions[0].expected > free.suggestions[0].expected
