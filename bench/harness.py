"""Times processes and functions, and prints rows of Markdown."""

import datetime
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps

ORIGINAL = ("--words", "original")
DAY = datetime.date(2026, 8, 22)
"""The day after the last of the reference data's past answers."""


@dataclass(frozen=True)
class Run:
    """One whole process."""

    seconds: float
    megabytes: float
    output: str

    @property
    def json(self) -> Any:
        return json.loads(self.output)

    def __str__(self) -> str:
        return f"{self.seconds:.{2 if self.seconds < 1 else 1}f} s, {self.megabytes:.0f} MB"


@dataclass
class Bench:
    """What a section needs. The peers and the reference data are optional."""

    scratch: Path
    selby: Path | None
    standup: Path | None
    reference: Path | None

    @property
    def history(self) -> Path | None:
        return self.reference and self.reference / "nyt_history_august.csv"

    def large_picture(self, suffix: str) -> Path | None:
        """Return a real screenshot, enlarged to 12 megapixels."""
        if not self.reference:
            return None
        image = Image.open(self.reference / "screenshots" / "light-six-rows.png").convert("RGB")
        path = self.scratch / f"large.{suffix}"
        ImageOps.pad(image, (4000, 3000), color="white").save(path)
        return path

    def process(self, *command: object, repeat: int = 1, cold: bool = False, **more: Any) -> Run:
        """Return the quickest of some runs. A cold run finds nothing stored."""
        return min(
            (self._once(command, cold, more) for _ in range(repeat)), key=lambda r: r.seconds
        )

    def bitsleft(self, *arguments: object, repeat: int = 1, cold: bool = False) -> Run:
        return self.process(sys.executable, "-m", "bitsleft", *arguments, repeat=repeat, cold=cold)

    def write(self, name: str, lines: Iterable[str]) -> Path:
        path = self.scratch / name
        path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
        return path

    def row(self, work: str, measured: str | Run) -> None:
        print(f"| {work} | {measured} |", flush=True)

    def _once(self, command: tuple[object, ...], cold: bool, more: dict[str, Any]) -> Run:
        cache = {"BITSLEFT_CACHE": tempfile.mkdtemp(dir=self.scratch)} if cold else {}
        start = time.perf_counter()
        with subprocess.Popen(
            list(map(str, command)), stdout=subprocess.PIPE, env=os.environ | cache, **more
        ) as child:
            assert child.stdout
            output = child.stdout.read().decode()
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            raise subprocess.CalledProcessError(child.returncode, child.args)
        return Run(time.perf_counter() - start, usage.ru_maxrss / 1000, output)


def quickest(function: Callable[[], object], repeat: int = 3) -> float:
    """Return the fewest seconds that a function took."""

    def seconds() -> float:
        start = time.perf_counter()
        function()
        return time.perf_counter() - start

    return min(seconds() for _ in range(repeat))
