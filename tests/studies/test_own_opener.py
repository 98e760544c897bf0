"""An opener under an uneven prior: weighted, and as the advice would play it."""

import datetime

import pytest
from support.slow_search import BruteForce, close, random_position

from bitsleft import Entropy, ExpectedScore, Game, Optimal, Work, openers, simulate, solve, suggest
from bitsleft.game.game import for_advice
from bitsleft.studies.outlook import as_advised
from bitsleft.studies.playing import play_out
from bitsleft.studies.sweeps.job import Job, Value
from bitsleft.studies.sweeps.journal import Journal

DAY = datetime.date(2026, 1, 1)


@pytest.fixture(scope="module")
def words(original):
    answers = original.lists.answers[::25]
    return {
        "guesses": sorted({*answers, *original.lists.guesses[::100], "adieu"}),
        "answers": answers,
    }


@pytest.fixture(scope="module")
def daily(words):
    return Game(**words, prior="daily", date=DAY)


def played(game, opener, strategy):
    """Each possible answer's chance, and the guesses that it takes."""
    start = game.start
    paths = play_out(start, start.unranked.numbers, strategy, opener, Work(1))
    return {
        word: (chance, len(paths[word]))
        for word, chance in zip(start.words, start.chances, strict=True)
    }


@pytest.mark.parametrize(
    ("mode", "limit"), [("normal", 6), ("hard", 6), ("hard", 3), ("normal", 2)]
)
def test_the_outlook_is_that_of_following_the_advice(daily, mode, limit):
    game = daily.with_rules(mode, limit)
    games = played(for_advice(game), "adieu", Optimal())
    found = as_advised(game.start, "adieu", Work(2))
    assert found.mean == pytest.approx(sum(chance * n for chance, n in games.values()), abs=1e-3)
    assert found.risk == pytest.approx(sum(c for c, n in games.values() if n > limit), abs=1e-3)
    soon = sum(chance for chance, n in games.values() if n <= min(3, limit))
    assert found.within_three == pytest.approx(soon, abs=1e-2)
    assert found.sure == all(games[word][1] <= limit for word in game.lists.answers)


def test_under_a_prior_with_no_known_words_any_loss_is_no_sure_win():
    words = ["bight", "fight", "light", "might", "night", "crane"]
    found = as_advised(Game(guesses=words, prior="blind", max_guesses=3).start, "crane", Work(1))
    assert (found.risk > 0, found.sure) == (True, False)


def test_under_daily_an_opener_is_set_beside_the_best(daily):
    found = openers(daily, "optimal", only=["adieu"])
    (own,), best = found.openers, found.best
    assert best.word == suggest(daily, top=1).suggestions[0].word
    assert own.mean == as_advised(daily.start, "adieu", Work(1)).mean
    assert own.behind == close(own.mean - best.mean)
    assert (own.behind > 0, own.sure, best.behind) == (True, True, 0)
    assert [*found.rows()[0]][4:] == ["risk", "within_three", "sure", "proven", "behind"]
    ranked = openers(daily, "optimal", top=3)
    assert (ranked.best, len(ranked.openers)) == (ranked.openers[0], 3)
    assert ranked.best.mean == pytest.approx(best.mean, abs=0.01)


@pytest.mark.parametrize("seed", range(15))
def test_priced_openers_are_the_brute_force_ones(seed, tmp_path):
    game = random_position(seed, answers=(3, 9), probes=(0, 6)).game
    slow, journal = BruteForce(game.start, 2.5), tmp_path / "priced.db"
    for _ in range(2):
        found = openers(game, "optimal", top=None, loss_penalty=2.5, journal=journal).openers
        assert [one.value for one in found] == close(sorted(map(slow.after, game.lists.guesses)))
        for one in found:
            assert (one.mean + 2.5 * one.risk) * game.start.weight == close(slow.after(one.word))


def test_the_command_prices_a_loss_and_stops_in_time(cli, daily, words, tmp_path):
    asked = ["openers", "--by", "optimal", "--prior", "daily", "--date", DAY, "--only", "adieu"]
    for name, some in words.items():
        (tmp_path / name).write_text("\n".join(some))
        asked += [f"--{name}", tmp_path / name]
    (row,) = cli.json(*asked, "--loss-penalty", 5)["openers"]
    assert row["mean"] == close(solve(daily, first="adieu", loss_penalty=5).mean)
    assert "within three" in cli.text(*asked, "--csv", tmp_path / "out.csv")
    stopped = cli.json(*asked, "--time", 0, "--csv", tmp_path / "out.csv")
    assert (stopped["stopped"], stopped["openers"][0]["proven"]) == ("time", False)
    assert stopped["openers"][0]["mean"] == pytest.approx(row["mean"], abs=0.05)
    assert "--time does not apply" in cli.refusal("openers", "--time", 1)
    assert "--loss-penalty 100" in cli.refusal(*asked, "--journal", tmp_path / "new.db")
    assert not (tmp_path / "new.db").exists()


def test_a_simulation_gives_the_weighted_mean_beside_the_plain_one(cli, daily):
    found = simulate(daily, "entropy", first="adieu")
    games = played(daily, "adieu", Entropy())
    assert found.weighted_mean == close(sum(chance * n for chance, n in games.values()))
    assert found.total == sum(games[word][1] for word in daily.lists.answers)
    (row,) = openers(daily, "simulated", only=["adieu"], strategy="entropy").openers
    assert (row.mean, row.unweighted_mean) == (close(found.weighted_mean), close(found.mean))
    assert simulate(Game(guesses=daily.lists.answers)).weighted_mean is None
    said = cli.text("simulate", "--prior", "daily", "--games", 20, "--against", "entropy")
    assert said.index("Weighted by the prior, over 20 games") < said.index("Unweighted")
    assert said.count("Weighted by the prior") == 2


def test_an_earlier_journal_shows_its_rows_and_takes_no_others(daily, tmp_path, monkeypatch):
    """Such a one holds sure wins over every word, or totals over the answer list."""
    exact, plain = tmp_path / "exact.db", tmp_path / "plain.db"
    strategy = ExpectedScore()
    with monkeypatch.context() as patch:
        patch.setattr(Job, "is_weighted", False)
        for path, job in ((exact, Job(daily, None)), (plain, Job(daily, strategy))):
            journal = Journal(path, job)
            journal.record("adieu", Value(400))
            journal.close()
    found = openers(daily, "optimal", journal=exact)
    assert [(one.word, one.value) for one in found.openers] == [("adieu", 400)]
    assert "none was added" in found.settings.notes[-1]
    (row,) = openers(daily, "simulated", journal=plain).openers
    assert (row.mean, row.unweighted_mean) == (None, 400 / len(daily.lists.answers))
