"""Where a command's result and its progress go."""

import json
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bitsleft.results import Result
from bitsleft.work import Work

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress, TaskID

# Work that ends sooner than this would only flicker.
_QUIET_SECONDS = 0.4


class ProgressBar:
    """A bar on standard error, if that is a terminal and the work takes a while."""

    def __init__(self) -> None:
        self._since: float | None = None
        self._bar: Progress | None = None
        self._tasks: dict[str, TaskID] = {}

    def __call__(self, label: str, done: float, total: float | None) -> None:
        self._since = self._since or time.monotonic()
        if time.monotonic() - self._since < _QUIET_SECONDS or not sys.stderr.isatty():
            return
        if self._bar is None:
            from rich import progress
            from rich.console import Console

            self._bar = progress.Progress(
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(),
                progress.TaskProgressColumn(),
                progress.TimeRemainingColumn(),
                console=Console(stderr=True),
                transient=True,
                redirect_stdout=False,
                speed_estimate_period=600,
            )
            self._bar.start()
        if label not in self._tasks:
            for task in self._tasks.values():
                self._bar.remove_task(task)
            self._tasks = {label: self._bar.add_task(label, total=total, completed=int(done))}
        self._bar.update(self._tasks[label], completed=done, total=total)

    def close(self) -> None:
        """Clear the bar. The next report starts a new one."""
        if self._bar is not None:
            self._bar.stop()
        self._since, self._bar, self._tasks = None, None, {}


@dataclass(frozen=True)
class Output:
    """What the options `--json`, `--plot` and `--threads` asked for."""

    as_json: bool
    plot: Path | None
    work: Work
    progress: ProgressBar

    def show(self, result: Result, drawer: str, **options: Any) -> None:
        """Print a result as JSON, or as text by a function of `render`, named `module.function`.

        It is named and not imported, so that JSON does not pay for loading Rich.
        """
        self.progress.close()
        if self.as_json:
            print(json.dumps(result.to_dict(), allow_nan=False))
        else:
            module, _, function = drawer.rpartition(".")
            draw: Callable[..., Any] = getattr(
                import_module(f"bitsleft.render.wording.{module}"), function
            )
            console().print(draw(result, **options))
        if self.plot:
            import_module("bitsleft.render.plots.pictures").save_plot(result, self.plot)


def console() -> "Console":
    """Return a console on standard output that takes text as text."""
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False)
