"""A group's table, and what its lead is worth."""

from bitsleft.player.group.table import FEWEST_PUZZLES, GroupPlayer, GroupTable, Lead
from bitsleft.player.log.games import LOST
from bitsleft.render.blocks import Cell, Line, Page, Table
from bitsleft.render.wording.phrases import notes, plural

_COLUMNS = ["player", ">games", ">mean", ">lost", ">advantage", ">±", ""]
_KEY = (
    "Advantage is the guesses saved a game against the others on the same puzzles, and ± its "
    f"standard error. A lost game counts as {LOST}. Scores mix skill with luck, and squares alone "
    "cannot tell them apart."
)


def describe(result: GroupTable) -> Page:
    """Return the table, and whether chance could explain its lead."""
    games = sum(player.games for player in result.players)
    return [
        Line(
            f"{plural(games, 'game')} by {plural(len(result.players), 'player')}, "
            f"on {plural(result.puzzles, 'puzzle')}.",
            "strong",
        ),
        Line(),
        Table(_COLUMNS, [_row(player) for player in result.players]),
        Line(),
        Line(verdict_on(result)),
        Line(),
        Line(_KEY, "quiet"),
        *notes(result.notes),
    ]


def _row(player: GroupPlayer) -> list[Cell]:
    remark = "too few to judge" if player.compared else "nobody to compare with"
    return [
        player.name,
        f"{player.games:,}",
        f"{player.mean:.2f}",
        f"{player.lost:,}",
        "" if player.advantage is None else f"{player.advantage:+z.2f}",
        "" if player.standard_error is None else f"{player.standard_error:.2f}",
        Line(remark if player.compared < FEWEST_PUZZLES else "", "quiet"),
    ]


def verdict_on(result: GroupTable) -> str:
    """Return whether chance could explain the lead."""
    if result.lead is None:
        return "No two players have a puzzle in common, so nobody can be compared."
    verdict = _lead(result.lead)
    if [player.name for player in result.players[:2]] == [result.lead.first, result.lead.second]:
        return verdict
    return f"Players with under {FEWEST_PUZZLES} puzzles to compare are set aside. {verdict}"


def _lead(lead: Lead) -> str:
    pair = f"{lead.first} and {lead.second}"
    if lead.advantage is None:
        return f"{pair} have no puzzle in common, so any lead may be chance."
    both = plural(lead.puzzles, "puzzle")
    if lead.puzzles < FEWEST_PUZZLES:
        return f"{pair} have only {both} in common, so any lead is within chance."
    if not lead.advantage:
        return f"{pair} are level on the {both} that both played: any lead is within chance."
    better, worse = (lead.first, lead.second) if lead.advantage > 0 else (lead.second, lead.first)
    return (
        f"On the {both} that both played, {better} took {abs(lead.advantage):.2f} "
        f"± {lead.standard_error:.2f} fewer guesses a game than {worse}. "
        f"That is {'more than chance explains' if lead.beyond_chance else 'within chance'}."
    )
