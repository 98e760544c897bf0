"""A season's figures, against `review` game by game."""

import datetime
import random
import statistics

import pytest

from bitsleft import CancelledError, Game, Optimal, Work, log_game, log_stats, plot, review
from bitsleft.history.stored import store
from bitsleft.player.log import marking
from bitsleft.player.log.season import MarkedDay, trend_of
from bitsleft.studies.means import beyond_chance

QUICK = "expected-score"
FIRST = datetime.date(2026, 2, 25)
TRAP = "batch catch hatch latch match patch"
PLAYED = {
    0: ("crane moist swamp", None, "normal"),
    1: ("crane react cloud", None, "normal"),
    2: ("adieu nudge judge fudge", None, "normal"),
    3: (TRAP, "watch", "hard"),
    4: ("crane pilot", None, "normal"),
    6: ("adieu story", None, "normal"),
    7: ("crane swamp", None, "hard"),
}


def day(number):
    return FIRST + datetime.timedelta(days=number)


@pytest.fixture(autouse=True)
def season(tmp_path, monkeypatch):
    monkeypatch.setattr(marking, "stamp", lambda _: str(tmp_path))
    store({day(-40): "judge", day(0): "swamp"})
    for number, (words, answer, mode) in PLAYED.items():
        log_game(words, answer, date=day(number), mode=mode)


@pytest.fixture
def marked(monkeypatch):
    """The games that had to be marked, and were not recalled."""
    ends, mark = [], marking.mark
    monkeypatch.setattr(
        marking, "mark", lambda end, *a, **k: ends.append(end) or mark(end, *a, **k)
    )
    return ends


def reviews(strategy, numbers=PLAYED):
    return [
        review(Game.for_players(date=day(n), mode=PLAYED[n][2]), *PLAYED[n][:2], strategy)
        for n in numbers
    ]


def test_the_figures_are_those_of_the_reviews():
    found, each = log_stats(strategy=QUICK), reviews(QUICK)
    assert (found.games, found.lost, found.mean) == (7, 1, 23 / 7)
    assert (found.streak, found.longest_streak) == (2, 3)
    assert found.histogram == {2: 3, 3: 2, 4: 1, 7: 1}
    assert found.loss == pytest.approx(statistics.fmean(one.loss for one in each))
    assert found.luck_error == pytest.approx(statistics.stdev(one.luck for one in each) / 7**0.5)
    assert [turn.games for turn in found.by_turn] == [7, 7, 4, 2, 1, 1]
    assert found.by_turn[1].luck == pytest.approx(statistics.fmean(r.turns[1].luck for r in each))
    assert [(m.month, m.games, m.mean) for m in found.by_month] == [
        ("2026-02", 4, 4.25),
        ("2026-03", 3, 2),
    ]
    assert [(one.word, one.games) for one in found.openers] == [
        ("crane", 4),
        ("adieu", 2),
        ("batch", 1),
    ]
    assert found.openers[2].loss == each[3].turns[0].loss
    faulty = [turn for one in each for turn in one.turns if turn.habits]
    assert sum(habit.total for habit in found.habits) == pytest.approx(sum(t.loss for t in faulty))
    assert [h.total for h in found.habits] == sorted((h.total for h in found.habits), reverse=True)
    assert {"used_answer", "grey_letters"} <= {habit.name for habit in found.habits}


def test_the_search_gives_the_marks_of_review_too():
    (found,), (slow,) = log_stats(since=day(2), until=day(2)).days, reviews(Optimal(), [2])
    assert (found.loss, found.luck) == pytest.approx((slow.loss, slow.luck))


def test_a_loss_ends_the_streak():
    assert log_stats(strategy=QUICK, until=day(3)).streak == 0


def test_a_stopped_run_resumes_and_only_what_changed_is_marked_again(marked):
    work = Work(1, lambda _label, done, _total: done == 2 and work.cancel())
    with pytest.raises(CancelledError):
        log_stats(strategy=QUICK, work=work)
    begun = len(marked)
    first = log_stats(strategy=QUICK)
    assert 2 <= begun < len(marked) <= 8
    marked.clear()
    assert log_stats(strategy=QUICK) == first and not marked
    store({day(5): "story"})
    assert log_stats(strategy=QUICK).loss != first.loss and len(marked) == 2
    for other in (
        {"strategy": "entropy"},
        {"strategy": QUICK, "familiar": True},
        {"strategy": QUICK, "game": Game.for_players(likely=["geode"])},
        {"strategy": QUICK, "game": Game(prior="frequency")},
    ):
        marked.clear()
        log_stats(until=day(0), **other)
        assert len(marked) == 1


def test_the_command_its_picture_and_its_refusals(cli, tmp_path):
    text = cli.text("log", "stats", "--strategy", QUICK, "--plot", tmp_path / "season.svg")
    assert "7 games, 2026-02-25 to 2026-03-04: 3.29 ± 0.68 guesses, 1 lost." in text
    assert "replaying grey letters" in text and "improving" not in text
    assert "luck by month" in (tmp_path / "season.svg").read_text()
    one = log_stats(strategy=QUICK, since=day(7))
    assert (
        len(plot(one).axes[0].collections[0].get_offsets()) == 1 and "<table" in one._repr_html_()
    )
    assert "It runs from 2026-02-25" in cli.refusal("log", "stats", "--from", "2026-04-01")
    assert "--from" in cli.refusal("log", "stats", "--date", "2026-04-01")
    log_game("guano", date=day(9))
    assert "game of 2026-03-06" in cli.refusal(
        "log", "stats", "--prior", "answers", "--from", day(9)
    )


def verdicts(count, mean_loss):
    draws = random.Random(count)
    return [
        trend_of(
            [
                MarkedDay(day(n), 4, 0, 0, 99 - 20 * draws.expovariate(1 / mean_loss(n / count)))
                for n in range(count)
            ]
        ).verdict
        for _ in range(300)
    ]


@pytest.mark.parametrize("count", [5, 12, 30, 200])
def test_a_steady_player_is_seldom_told_of_a_change(count):
    assert verdicts(count, lambda _: 0.5).count(None) >= 0.92 * 300


def test_a_real_change_is_seen():
    assert set(verdicts(200, lambda part: 1 - 0.9 * part)) == {"improving"}
    assert set(verdicts(200, lambda part: 0.1 + 0.9 * part)) == {"slipping"}
    assert trend_of([MarkedDay(day(n), 4, 0, 0, 80 + n / 100) for n in range(100)]).verdict is None


@pytest.mark.parametrize(("count", "students_t"), [(10, 2.262), (30, 2.045), (1000, 1.962)])
def test_the_threshold_is_students(count, students_t):
    assert beyond_chance(students_t + 0.01, 1, count) and not beyond_chance(
        students_t - 0.01, 1, count
    )
