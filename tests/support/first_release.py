"""Builds the site of the first release, when run in a copy of its sources: FOLDER SETUP TOOLS..."""

import datetime
import json
import sys
from pathlib import Path

from website import assembly, core, tools

folder, setup = Path(sys.argv[1]), json.loads(sys.argv[2])
programs, pyodide, nanobind, present_wheels = map(Path, sys.argv[3:])
# It credits every wheel that it finds, so it is shown only its own.
(wheels := Path(tools.ROOT, "wheels")).mkdir()
own = {wheel.replace("-", "_").replace("==", "-") for wheel in tools._WHEELS}
for path in present_wheels.iterdir():
    if path.suffix != ".dist-info" or path.stem in own:
        (wheels / path.name).symlink_to(path)
shared = tools.Tools(programs, pyodide, nanobind, wheels)
# Its searches are not wanted, and optimising them takes most of the time.
core._COMPILE = tuple(option.replace("-O3", "-O0") for option in core._COMPILE)
# Prepared advice would need its native core. With none for today, its engine answers everything.
answers, openings = {datetime.date(2022, 2, 2): "moist"}, {"2022-02-03": {"setup?": setup}}
for path, content in assembly.site_files(shared, answers, openings).items():
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    (folder / path).write_bytes(content)
