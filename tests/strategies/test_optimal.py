import datetime
import math
from random import Random

import numpy as np
import pytest
from pytest import approx
from support import slow
from support.slow_search import BruteForce

from bitsleft import rules
from bitsleft.game.game import Game
from bitsleft.player.advice import suggest
from bitsleft.strategies.greedy import ExpectedScore
from bitsleft.strategies.optimal import Optimal
from bitsleft.strategies.playout import prospect_below
from bitsleft.studies.playing import play_out
from bitsleft.studies.simulation import simulate
from bitsleft.studies.solving import solve
from bitsleft.work import Work

FAMILY = ["drill", "frill", "grill", "krill", "prill"]


def random_game(seed, guesses=22, answers=13):
    random = Random(seed)
    words = slow.random_words(random, guesses, 3, "abcdefg")
    weights = {w: random.randint(1, 40) if seed % 2 else 1 for w in random.sample(words, answers)}
    rules_ = {"mode": rules.MODES[seed % 3], "max_guesses": random.choice([2, 3, 3, 4, None])}
    return Game(guesses=words, answers=weights, prior=weights, **rules_)


def true_costs(position, penalty):
    """Each guess's least cost by the objective that `optimal` promises, and its price of a loss."""
    words = position.game.lists.spell(position.legal)
    sure = BruteForce(position)
    keeps_a_win = len(set(position.weights)) == 1 and sure.best() < math.inf
    brute = sure if keeps_a_win else BruteForce(position, penalty)
    costs = {word: brute.after(word) / position.weight for word in words}
    return costs, math.inf if keeps_a_win else penalty


def cost(expected, risk, penalty):
    return expected + (penalty * risk if risk else 0)


def heuristic_outcome(position, first=None):
    paths = play_out(position, position.candidates, ExpectedScore(), first, Work(1))
    lengths = np.array([len(paths[w]) for w in position.game.lists.spell(position.candidates)])
    limit = position.guesses_left or math.inf
    return position.chances @ lengths, position.chances @ (lengths > limit)


@pytest.mark.parametrize("seed", range(36))
def test_the_rows_are_the_true_best_guesses(seed):
    position = random_game(seed).start
    costs, penalty = true_costs(position, 2.5)
    advice = suggest(position, Optimal(loss_penalty=2.5), top=4)
    found = [cost(row.expected, row.risk, penalty) for row in advice.suggestions]
    assert advice.proven and advice.gap == 0
    assert advice.mean_lower_bound == advice.suggestions[0].expected
    assert found == approx(sorted(costs.values())[:4])
    assert found == approx([costs[row.word] for row in advice.suggestions])


@pytest.mark.parametrize("seed", range(18))
@pytest.mark.parametrize("effort", [1e-9, 1e-4, 3e-4])
def test_with_too_little_effort_every_claim_is_still_true(seed, effort):
    position = random_game(seed, 30, 20).start
    costs, penalty = true_costs(position, 5)
    advice = suggest(position, Optimal(effort, 5), top=3)
    first = advice.suggestions[0]
    for row in advice.suggestions:
        found = cost(row.expected, row.risk, penalty)
        assert found >= costs[row.word] - 1e-9
        assert not row.proven or found == approx(costs[row.word])
    if advice.gap is not None:
        assert cost(first.expected, first.risk, penalty) - advice.gap <= min(costs.values()) + 1e-9
    assert advice.proven == (advice.gap == 0)
    assert (
        cost(first.expected, first.risk, penalty)
        <= cost(*heuristic_outcome(position), penalty) + 1e-9
    )


@pytest.mark.parametrize("seed", range(12))
def test_a_choice_among_some_words(seed):
    position = random_game(2 * seed + 1).start
    costs, penalty = true_costs(position, 5)
    some = position.legal[::3]
    ranking = Optimal(loss_penalty=5).rank(position, 2, Work(), some)
    best = sorted(costs[word] for word in position.game.lists.spell(some))
    assert ranking.proven
    assert [cost(r.expected, r.risk, penalty) for r in ranking.suggestions] == approx(best[:2])


@pytest.mark.parametrize("seed", range(12))
def test_the_lazy_playout_is_the_whole_one_or_stops_with_reason(seed):
    position = random_game(seed, 60, 50).start
    word = position.game.lists.guesses[0]
    expected, risk = heuristic_outcome(position, word)

    def below(ceiling):
        return prospect_below(position, word, ExpectedScore(), 5, ceiling, Work(1))

    assert below(expected + 5 * risk + 1e-9)[:2] == approx((expected, risk))
    assert below(expected + 5 * risk - 1e-9) is None


@pytest.mark.parametrize(("mode", "total"), [("normal", 37), ("hard", 47)])
def test_it_agrees_with_solve(mode, total):
    position = Game(mode=mode).after("stage=gbgbg")
    advice, solution = suggest(position), solve(position)
    assert advice.proven and advice.strategy == "optimal"
    assert advice.suggestions[0].word == solution.guess
    assert advice.suggestions[0].expected * advice.remaining == approx(total)


def test_a_family_gets_a_probe_or_shows_its_risk():
    def best(mode):
        game = Game(answers=FAMILY, mode=mode, max_guesses=4)
        return suggest(game.after("trill=bgggg")).suggestions[0]

    assert best("normal").word not in FAMILY and best("normal").risk == 0
    assert (best("hard").expected, best("hard").risk) == approx((3, 0.4))


def test_a_word_that_gives_up_a_sure_win_comes_last_with_its_risk():
    game = Game(guesses=[*FAMILY, "kedge"], answers=FAMILY[:4], max_guesses=2)
    first, *rest = suggest(game).suggestions
    assert (first.word, first.risk) == ("kedge", 0)
    assert len(rest) == 5 and all(row.risk >= 0.5 for row in rest)


def test_play_past_the_limit_is_valued():
    position = Game(answers=FAMILY, mode="hard", max_guesses=1).after("trill=bgggg")
    row = Optimal().rank(position, 1, Work()).suggestions[0]
    assert (row.expected, row.risk) == approx((3, 1))


def test_unproven_advice_is_the_same_on_any_threads_and_beats_the_heuristic():
    position = Game(prior="frequency").after("salet=bbbbb")
    one, three = (suggest(position, Optimal(0.05), top=3, work=Work(n)) for n in (1, 3))
    first = one.suggestions[0]
    assert one == three
    assert not one.proven and one.mean_lower_bound < first.expected
    assert cost(first.expected, first.risk, 5) < cost(*heuristic_outcome(position), 5)


def test_a_finished_search_is_a_proof_though_the_weights_were_rounded():
    position = Game(prior="daily", date=datetime.date(2025, 1, 1)).after("salet=bbbbb")
    advice = suggest(position, Optimal(effort=20), top=1)
    assert advice.proven and advice.suggestions[0].proven


def test_a_simulation_reaches_the_published_optimum(original):
    assert simulate(original, "optimal", first="salet").total == 7920


def test_a_position_too_large_to_search_says_who_gave_the_advice(original, monkeypatch):
    monkeypatch.setattr("bitsleft.strategies.optimal.MOST_PAIRS", 1000)
    advice = suggest(original)
    assert (advice.strategy, advice.proven) == ("expected-score", False)
    assert "too large for optimal" in advice.settings.notes[-1]


def test_a_notebook_never_calls_a_fixed_word_optimal():
    position = Game().after("stage=gbgbg")
    assert "RALPH is proven optimal." in suggest(position)._repr_html_()
    fixed = suggest(position, first="mamma")._repr_html_()
    assert "The play after MAMMA is proven optimal." in fixed


def test_the_command_says_how_sure_it_is(cli):
    lists = ["--prior", "answers"]
    assert "RALPH is proven optimal." in cli.text("suggest", "stage=gbgbg", *lists)
    rough = ("suggest", "--effort", "0.01", "--top", "3", *lists)
    assert (
        " is the best found. " in (text := cli.text(*rough))
        and "optimal." not in text.split("Lists")[0]
    )
    assert " is within 0." in cli.text(*rough, "--guarantee")
    fixed = cli.text("suggest", "stage=gbgbg", "--first", "mamma", *lists)
    assert "The play after MAMMA is proven optimal." in fixed
    assert "--effort" in cli.refusal("suggest", "--effort", "nan")
    assert "--loss-penalty" in cli.refusal("suggest", "--loss-penalty", "-1")
