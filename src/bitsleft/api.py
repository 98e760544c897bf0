"""The public names. Import them from `bitsleft` itself."""

from bitsleft.errors import (
    BitsleftError,
    CancelledError,
    ClusterError,
    ConflictError,
    DownloadError,
    FileError,
    IllegalGuessError,
    InputError,
    InvalidClueError,
    MissingExtraError,
    OpenResultError,
    ProofError,
    UnknownWordError,
)
from bitsleft.game.boards import Boards
from bitsleft.game.clues import Clue
from bitsleft.game.contradictions import ContradictionError
from bitsleft.game.game import Game, Position
from bitsleft.game.named_rules import pattern
from bitsleft.game.presets import new_game
from bitsleft.history.upkeep import (
    History,
    HistoryChange,
    import_history,
    stored_history,
    update_history,
)
from bitsleft.pictures.reading import Reading, read_picture
from bitsleft.player.advice import Advice, BoardsAdvice, Candidate, suggest, suggest_boards
from bitsleft.player.coaching import hints
from bitsleft.player.explanation import Bucket, Explanation, explain
from bitsleft.player.group.own_games import log_from_chat
from bitsleft.player.group.table import GroupPlayer, GroupTable, group
from bitsleft.player.log.games import LoggedGame
from bitsleft.player.log.season import Season, log_stats
from bitsleft.player.log.upkeep import (
    Log,
    LogChange,
    export_log,
    import_log,
    log_game,
    remove_from_log,
    stored_log,
)
from bitsleft.player.many.results import GamesReview, ReviewedGame, ReviewedTurn
from bitsleft.player.many.reviewer import Reviewer, review_games
from bitsleft.player.marks import Turn
from bitsleft.player.practice.drills import Drill, Practice, practise
from bitsleft.player.practice.moves import MarkedMove, mark_move
from bitsleft.player.review import review
from bitsleft.player.shared_games import Reconstruction, review_share
from bitsleft.player.summary import Review
from bitsleft.player.traps import Trap, trap
from bitsleft.proof.adversary.solution import AdversarySolution, solve_adversary
from bitsleft.proof.certificates.checking import Check, check
from bitsleft.proof.solving.solution import Fallback, Solution
from bitsleft.proof.trees.tree import Tree
from bitsleft.proof.trees.verification import Verification, verify
from bitsleft.proof.trees.writers import save_tree
from bitsleft.render.plots.pictures import plot, save_plot
from bitsleft.results import Displayed, Result, Settings, as_html
from bitsleft.strategies.base import Suggestion
from bitsleft.strategies.curve import Curve
from bitsleft.strategies.greedy import Entropy, EntropyPlusChance, ExpectedScore, Minimax
from bitsleft.strategies.lookahead import Lookahead
from bitsleft.strategies.optimal import Optimal
from bitsleft.strategies.own import Heuristic
from bitsleft.studies.backtest import Backtest, backtest
from bitsleft.studies.comparison import Comparison, compare
from bitsleft.studies.coverage.cover import Coverage, cover
from bitsleft.studies.coverage.fixed import FixedOpeners, fixed
from bitsleft.studies.coverage.given_set import GivenCover, judge_cover
from bitsleft.studies.lab.audit import Audit, audit
from bitsleft.studies.lab.bound import Bounds, bounds
from bitsleft.studies.lab.contest import Contest, contest
from bitsleft.studies.lab.fit import Fit, fit_curve
from bitsleft.studies.lab.prior import PriorCurve, prior_curve
from bitsleft.studies.opener_rows import Opener, Openers
from bitsleft.studies.openers import openers
from bitsleft.studies.plans.plan import Plan, plan
from bitsleft.studies.scores import Scores
from bitsleft.studies.simulation import BoardsSimulation, Simulation, simulate, simulate_boards
from bitsleft.studies.solving import solve
from bitsleft.studies.solving_boards import BoardsSolution
from bitsleft.work import Work

__all__ = [
    "AdversarySolution",
    "Advice",
    "Audit",
    "Backtest",
    "BitsleftError",
    "Boards",
    "BoardsAdvice",
    "BoardsSimulation",
    "BoardsSolution",
    "Bounds",
    "Bucket",
    "CancelledError",
    "Candidate",
    "Check",
    "Clue",
    "ClusterError",
    "Comparison",
    "ConflictError",
    "Contest",
    "ContradictionError",
    "Coverage",
    "Curve",
    "DownloadError",
    "Drill",
    "Entropy",
    "EntropyPlusChance",
    "ExpectedScore",
    "Explanation",
    "Fallback",
    "FileError",
    "Fit",
    "FixedOpeners",
    "Game",
    "GamesReview",
    "GivenCover",
    "GroupPlayer",
    "GroupTable",
    "Heuristic",
    "History",
    "HistoryChange",
    "IllegalGuessError",
    "InputError",
    "InvalidClueError",
    "Log",
    "LogChange",
    "LoggedGame",
    "Lookahead",
    "MarkedMove",
    "Minimax",
    "MissingExtraError",
    "OpenResultError",
    "Opener",
    "Openers",
    "Optimal",
    "Plan",
    "Position",
    "Practice",
    "PriorCurve",
    "ProofError",
    "Reading",
    "Reconstruction",
    "Result",
    "Review",
    "ReviewedGame",
    "ReviewedTurn",
    "Reviewer",
    "Scores",
    "Season",
    "Settings",
    "Simulation",
    "Solution",
    "Suggestion",
    "Trap",
    "Tree",
    "Turn",
    "UnknownWordError",
    "Verification",
    "Work",
    "audit",
    "backtest",
    "bounds",
    "check",
    "compare",
    "contest",
    "cover",
    "explain",
    "export_log",
    "fit_curve",
    "fixed",
    "group",
    "hints",
    "import_history",
    "import_log",
    "judge_cover",
    "log_from_chat",
    "log_game",
    "log_stats",
    "mark_move",
    "new_game",
    "openers",
    "pattern",
    "plan",
    "plot",
    "practise",
    "prior_curve",
    "read_picture",
    "remove_from_log",
    "review",
    "review_games",
    "review_share",
    "save_plot",
    "save_tree",
    "simulate",
    "simulate_boards",
    "solve",
    "solve_adversary",
    "stored_history",
    "stored_log",
    "suggest",
    "suggest_boards",
    "trap",
    "update_history",
    "verify",
]


@as_html.register
def _in_a_notebook(value: Displayed) -> str | None:
    from bitsleft.render.notebook.display import display

    return display(value)
