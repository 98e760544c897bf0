import math
import random

import numpy as np
import pytest
from support import SAMPLES

from bitsleft.errors import FileError
from bitsleft.game.game import Game
from bitsleft.player.advice import suggest
from bitsleft.rules import pattern
from bitsleft.strategies.curve import STOCK_CURVE, Curve
from bitsleft.studies.lab.bound import bounds
from bitsleft.studies.lab.fit import fit_curve, least_squares
from bitsleft.studies.lab.prior import prior_curve
from bitsleft.work import Work

SAMPLE = SAMPLES / "curve-v1.json"


@pytest.fixture
def few_words(original, tmp_path):
    path = tmp_path / "few.txt"
    path.write_text("\n".join(original.lists.answers[::20]))
    return path


def buckets(guess, answers):
    found = {}
    for answer in answers:
        found.setdefault(pattern(guess, answer), []).append(answer)
    return list(found.values())


def optimal_total(guesses, answers):
    """The least total of guesses, by trying everything."""
    splits = ((guess, buckets(guess, answers)) for guess in guesses)
    return len(answers) + min(
        sum(optimal_total(guesses, bucket) for bucket in split if bucket != [guess])
        for guess, split in splits
        if len(split) > 1 or [guess] == answers
    )


def test_the_classic_fit():
    fit = fit_curve(Game("original", prior="uniform"), first="tares")
    means = {one.bits: one.mean_guesses for one in fit.bins}
    assert means[0] == 1
    assert means[1] == pytest.approx(1.5, abs=0.05)
    assert 2 < means[4] < 2.5
    assert (fit.training_games, fit.test_games) == (1_158, 1_157)
    assert fit.bins[-1].turns == fit.training_games
    assert fit.curve(np.array([1.0, 4.0])) == pytest.approx([means[1], means[4]], abs=0.1)
    assert fit.fitted_mean == pytest.approx(fit.stock_mean, abs=0.05)


def test_turns_are_recorded_as_they_were_played():
    # No guess tells these apart, so play is alphabetical: 1, 2, 3 or 4 guesses.
    fit = fit_curve(Game(guesses=["bight", "fight", "light", "might"]))
    lengths = [needed for bits, needed in fit.turns if bits == 2]
    expected = {(round(math.log2(4 - turn), 9), n - turn) for n in lengths for turn in range(n)}
    assert len(lengths) == 2
    assert set(fit.turns) == expected
    assert sum(lengths) == sum(one.turns for one in fit.bins)


def test_a_fit_depends_on_its_seed_and_not_on_threads(few_words):
    game = Game(guesses=few_words)
    assert fit_curve(game, work=Work(1)) == fit_curve(game, work=Work(3))
    assert fit_curve(game).curve != fit_curve(game, seed=1).curve


def test_least_squares_recovers_a_curve_and_never_falls():
    bits = np.linspace(0, 12, 30)
    assert least_squares(bits, Curve(0.7, 0.2)(bits)) == Curve(0.7, 0.2)
    assert least_squares(bits, 1 + bits**2).rise == 0
    assert least_squares(bits, 1 + bits * np.exp2(-bits)).slope == 0
    assert least_squares(np.zeros(3), np.ones(3)) == Curve(0, 0)


def test_a_saved_curve_is_used_only_when_given(cli, few_words, tmp_path):
    path, lists = tmp_path / "curve.json", ("--guesses", few_words)
    fit = cli.json("lab", "fit", *lists, "--save", path)
    curve = Curve.load(path)
    assert (fit["settings"]["prior"], fit["strategy"]) == ("uniform", "entropy")
    assert curve == Curve(**fit["curve"]) != STOCK_CURVE
    for used, more in ((STOCK_CURVE, ()), (curve, ("--curve", path))):
        advice = cli.json("suggest", *lists, "--strategy", "expected-score", *more)
        best = advice["suggestions"][0]
        score = used.expected_score(best["chance"], advice["bits_left"], best["bits"])
        assert best["expected"] == pytest.approx(score)


def test_a_fit_that_cannot_be_made_or_kept_is_refused(cli, tmp_path):
    (tmp_path / "one.txt").write_text("crane")
    assert "two answers" in cli.refusal("lab", "fit", "--guesses", tmp_path / "one.txt")
    assert "folder is missing" in cli.refusal("lab", "fit", "--save", tmp_path / "no" / "c.json")


def test_the_stored_curve_still_opens_and_is_written_alike(tmp_path):
    assert Curve.load(SAMPLE) == Curve(0.7804, 0.1611)
    Curve.load(SAMPLE).save(tmp_path / "again.json")
    assert (tmp_path / "again.json").read_text() == SAMPLE.read_text()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("bitsleft-curve", "other", "not a curve"),
        ('"version": 1', '"version": 2', "Upgrade"),
        ("0.7804", "-1", "zero or more"),
        ("0.7804", "NaN", "zero or more"),
        ("0.7804", "null", "numbers"),
        ("slope", "slop", "numbers"),
    ],
)
def test_a_damaged_curve_is_refused(tmp_path, old, new, message):
    (tmp_path / "c.json").write_text(SAMPLE.read_text().replace(old, new))
    with pytest.raises(FileError, match=message):
        Curve.load(tmp_path / "c.json")


def test_the_floor_on_the_original_lists(original):
    found = bounds(original, first="salet", only=["soare", "slane", "salet"])
    assert round(found.bits_at_start, 2) == 11.18
    assert (found.two_step_opener, round(found.two_step_bits, 2)) == ("slane", 10.04)
    assert found.bits_after_two > 1
    assert (found.counting_opener, found.buckets) == ("trace", 150)
    # 7,920 is Alex Selby's optimum. The estimate from bits lies above it, so it is no floor.
    assert found.total_lower_bound < 7_920 <= found.total < found.estimate * 2_315


@pytest.mark.parametrize("seed", range(12))
def test_the_counting_bound_is_a_floor(original, seed):
    rhymes = [word for word in original.lists.answers if word.endswith("er") and word[1] == "o"]
    guesses = random.Random(seed).sample(rhymes, 9)
    answers = guesses[: 1 + seed % 7]
    found = bounds(Game(guesses=guesses, answers=answers, prior="uniform"))
    counts = [3 * len(answers) - len(buckets(g, answers)) - (g in answers) for g in guesses]
    assert found.total_lower_bound == min(counts)
    assert found.total_lower_bound <= optimal_total(guesses, answers) <= found.total
    assert found.bits_at_start == pytest.approx(math.log2(len(answers)))


def test_bound_says_which_is_a_proof(cli, few_words):
    rows = cli.text("lab", "bound", "--guesses", few_words).splitlines()
    assert [row.split()[0] for row in rows if "a proof" in row] == ["counting"]
    assert not any("best of" in row for row in rows)


def test_the_sigmoid_crosses_one_half_at_the_cut_off(original):
    gentle, steep = (prior_curve(original, common=1_000, width=width) for width in (10, 40))
    for curve in (gentle, steep):
        assert curve.weights[980] > 0.5 > curve.weights[1_020]
        assert list(curve.weights) == sorted(curve.weights, reverse=True)
    assert steep.weights[0] > gentle.weights[0]
    assert steep.bits < gentle.bits


def test_samples_have_the_weights_of_the_frequency_prior(cli):
    shown = cli.json("lab", "prior", "--common", 2_000, "--width", 12, "--top", 6)
    game = Game(prior="frequency", common=2_000, width=12)
    words, weights = zip(*((one["word"], one["weight"]) for one in shown["samples"]), strict=True)
    scales = game.prior.weights[game.lists.indices(words)] / weights
    assert (len(words), words[0]) == (6, "about")
    assert scales == pytest.approx([scales[0]] * 6)
    assert shown["bits"] == pytest.approx(game.start.bits_left)


def test_no_sample_is_offensive(original):
    shown = {one.word for one in prior_curve(original, top=10**9).samples}
    shunned = original.lists.spell(np.flatnonzero(original.lists.offensive))
    assert len(shown) > 5_000
    assert shunned
    assert shown.isdisjoint(shunned)


@pytest.mark.parametrize("option", [("--width", 0), ("--width", "nan"), ("--common", -1)])
def test_an_impossible_sigmoid_is_refused(cli, option):
    assert option[0] in cli.refusal("lab", "prior", *option)


@pytest.mark.parametrize("experiment", ["audit", "fit", "bound", "prior"])
def test_two_unknown_words_are_enough(cli, tmp_path, experiment):
    (tmp_path / "two.txt").write_text("qqqxz\nzzzqx")
    assert "two.txt" in cli.text("lab", experiment, "--guesses", tmp_path / "two.txt")
    assert (
        cli.json("lab", experiment, "--guesses", tmp_path / "two.txt")["settings"]["guesses"] == 2
    )


def endgame(p):
    """DRILL cannot tell FRILL from GRILL, and FUDGE tells all three apart."""
    weights = {"drill": p, "frill": (1 - p) / 2, "grill": (1 - p) / 2}
    return Game(guesses=[*weights, "fudge"], answers=list(weights), prior=weights)


def fitted(p, word):
    return suggest(endgame(p), "expected-score", first=word).suggestions[0].expected


def true(p, word):
    game = endgame(p)
    weight = dict(zip(game.lists.guesses, game.prior.weights, strict=True))
    rest = [[w for w in bucket if w != word] for bucket in buckets(word, game.lists.answers)]
    # A bucket has two words at most here, so the best is to try them, likelier first.
    ordered = (sorted((weight[w] for w in bucket), reverse=True) for bucket in rest)
    return 1 + sum(turn * chance for one in ordered for turn, chance in enumerate(one, 1))


@pytest.mark.parametrize(("score", "crossover"), [(fitted, 0.318), (true, 1 / 3)])
def test_the_endgame_crossovers(score, crossover):
    below, above = crossover - 0.0005, crossover + 0.0005
    assert score(below, "fudge") == score(above, "fudge") == pytest.approx(2)
    assert score(below, "drill") > 2 > score(above, "drill")
