"""The log of games, and a season of them."""

from collections.abc import Iterator

from bitsleft.history.puzzles import puzzle_number
from bitsleft.player.log.games import LIMIT, LOST, LoggedGame
from bitsleft.player.log.season import MeanMarks, Season
from bitsleft.player.log.upkeep import Log, LogChange
from bitsleft.player.review import signed
from bitsleft.render.blocks import Bar, Block, Cell, Line, Page, Table
from bitsleft.render.wording.phrases import ROWS, footer, notes, plural
from bitsleft.rules import capitals

HABIT_NAMES = {
    "used_answer": "guessing a used answer",
    "one_by_one": "guessing one by one inside a family",
    "grey_letters": "replaying grey letters",
    "ignored_yellow": "ignoring a known yellow",
    "ignored_green": "not keeping a green",
    "unlikely_word": "guessing an unlikely word",
}
_OPENERS_SHOWN = 12
_KEY = (
    "Your words gave away guesses beside the best ones, and luck is the guesses that the colours "
    f"then saved you. ± is a standard error. A lost game counts as {LOST}."
)


def describe(result: Log | LogChange | Season, top: int = ROWS) -> Page:
    """Return the latest `top` games of the log, a change to it, or a season."""
    match result:
        case Log(removed=LoggedGame() as game):
            return [Line(f"Removed {_game(game)}. {plural(len(result.games), 'game')} left.")]
        case Log():
            return _log(result, top)
        case LogChange():
            return [Line(_change(result), "strong"), *notes(result.notes)]
        case Season():
            return list(_season(result))


def trend_sentence(season: Season) -> str:
    """Return whether the player is improving. It says so only where chance cannot explain it."""
    if (trend := season.trend) is None:
        return "These games are too few to tell whether your skill is changing."
    if trend.verdict is None:
        return "These games show no change in your skill beyond chance."
    way = "fallen" if trend.change < 0 else "risen"
    return (
        f"You are {trend.verdict}: your skill has {way} by {abs(trend.change):.1f} "
        f"± {trend.standard_error:.1f} points a month."
    )


def _log(log: Log, top: int) -> Page:
    if not log.games:
        return [Line("The log has no games.", tip=" Keep one with: bitsleft log add WORD...")]
    rows: list[list[Cell]] = [
        [str(one.date), f"{puzzle_number(one.date):,}", _score(one), _words(one)]
        for one in log.games[-top:]
    ]
    span = f"from {log.games[0].date} to {log.games[-1].date}"
    more = f" These are the latest {top:,}." * (len(log.games) > top)
    return [
        Line(f"{plural(len(log.games), 'game')}, {span}.{more}", "strong"),
        Line(),
        Table(["date", ">puzzle", "score", "guesses"], rows),
        Line(),
        Line(f"File: {log.path}", "quiet"),
    ]


def _score(game: LoggedGame) -> str:
    return f"{game.written_score}/{LIMIT}{'*' * (game.mode != 'normal')}"


def _words(game: LoggedGame) -> str:
    words = [*map(capitals, game.guesses)]
    if game.answer and game.answer not in game.guesses:
        words.append(f"(answer {capitals(game.answer)})")
    return " ".join(words)


def _game(game: LoggedGame) -> str:
    day = f"puzzle {puzzle_number(game.date):,} of {game.date}"
    return f"{day}, {_score(game)}: {_words(game)}".removesuffix(": ")


def _change(change: LogChange) -> str:
    held = f"The log has {plural(change.games, 'game')}."
    if change.exported:
        return f"Wrote {plural(change.games, 'game')} to {change.path}."
    if change.game:
        done = (
            "Logged" if change.added or change.replaced or change.completed else "Already logged:"
        )
        return f"{done} {_game(change.game)}. {held}"
    completed = f", completed {change.completed:,}" * bool(change.completed)
    replaced = f" and replaced {change.replaced:,}" * bool(change.replaced)
    return f"Added {plural(change.added, 'game')}{completed}{replaced}. {held}"


def _season(season: Season) -> Iterator[Block]:
    first, last = season.days[0].date, season.days[-1].date
    mean = _mean(f"{season.mean:.2f}", season.standard_error)
    yield Line(
        f"{plural(season.games, 'game')}, {first} to {last}: {mean} guesses, {season.lost:,} lost.",
        "strong",
    )
    yield Line(f"Streak {season.streak:,} at the last game, and longest {season.longest_streak:,}.")
    if season.marked:
        loss, luck = _marks(season)
        yield Line(f"In a game, your words gave away {loss} guesses, and your luck was {luck}.")
        if season.memory:
            yield Line(f"Of those, {season.memory:.2f} took a list of past answers to avoid.")
        yield Line(f"Your skill is {season.skill:.0f} of 99. {trend_sentence(season)}")
    if unmarked := season.games - season.marked:
        yield Line(f"No marks for {plural(unmarked, 'game')}: they need the words and the answer.")
    for table in _tables(season):
        if table.rows:
            yield from (Line(), table)
    yield from (Line(), Line(_KEY, "quiet"))
    yield from footer(season.settings, f"strategy {season.strategy}")


def _tables(season: Season) -> Iterator[Table]:
    counts = {score: season.histogram.get(score, 0) for score in range(1, LOST + 1)}
    yield Table(
        [">guesses", ">games", ""],
        [
            ("X" if score == LOST else str(score), f"{n:,}", Bar(n / max(counts.values())))
            for score, n in counts.items()
        ],
    )
    yield Table(
        [">turn", ">games", ">skill", ">given away", ">luck"],
        [(str(t.turn), f"{t.games:,}", f"{t.skill:.0f}", *_marks(t)) for t in season.by_turn],
    )
    yield Table(
        ["month", ">games", ">mean", ">given away", ">luck"],
        [
            (m.month, f"{m.games:,}", _mean(f"{m.mean:.2f}", m.standard_error), *_marks(m))
            for m in season.by_month
        ],
    )
    some = f", {_OPENERS_SHOWN} of {len(season.openers):,}" * bool(season.openers[_OPENERS_SHOWN:])
    yield Table(
        [f"opener{some}", ">games", ">given away each time"],
        [
            (capitals(one.word), f"{one.games:,}", f"{one.loss:.2f}")
            for one in season.openers[:_OPENERS_SHOWN]
        ],
    )
    yield Table(
        ["habit", ">turns", ">given away in all", ">a game"],
        [
            (HABIT_NAMES[one.name], f"{one.turns:,}", f"{one.total:.1f}", f"{one.loss:.2f}")
            for one in season.habits
        ],
    )


def _marks(marks: MeanMarks | Season) -> tuple[str, str]:
    if marks.loss is None or marks.luck is None:
        return "", ""
    return _mean(f"{marks.loss:.2f}", marks.loss_error), _mean(signed(marks.luck), marks.luck_error)


def _mean(figure: str, error: float | None) -> str:
    return figure if error is None else f"{figure} ± {error:.2f}"
