"""Where a command's result and its progress go."""

import json
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from bitsleft.cli.own_code import json_stream
from bitsleft.render.blocks import Page
from bitsleft.results import Result
from bitsleft.studies.csv_results import CsvResult
from bitsleft.work import Work

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

AnyResult = TypeVar("AnyResult", bound=Result)
Extra = ParamSpec("Extra")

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
    """What the options `--json`, `--plot`, `--csv` and `--threads` asked for."""

    as_json: bool
    plot: Path | None
    csv: Path | None
    work: Work
    progress: ProgressBar

    def show(
        self,
        result: AnyResult,
        describe: Callable[Concatenate[AnyResult, Extra], Page],
        *extra: Extra.args,
        **named: Extra.kwargs,
    ) -> None:
        """Print a result as JSON, or as `describe` words it. JSON does not pay for loading Rich."""
        self.progress.close()
        if self.csv and isinstance(result, CsvResult):
            result.save_csv(self.csv)
        if self.as_json:
            print(json.dumps(result.to_dict(), allow_nan=False), file=json_stream())
        else:
            from bitsleft.render.terminal.draw import draw, new_console

            new_console().print(draw(describe(result, *extra, **named)))
        if self.plot:
            from bitsleft.render.plots.pictures import save_plot

            save_plot(result, self.plot)
