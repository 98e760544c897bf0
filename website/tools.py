"""The compiler, the runtime and the wheels that the site is made from, fetched once."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from bitsleft.errors import InputError

ROOT = Path(__file__).parents[1]
WORK = ROOT / "build" / "website"

# All pinned: a build that differs by a byte makes every visitor download the engine again.
PYODIDE = "314.0.8"
PYTHON = "3.14"
_PLATFORM = "pyemscripten_2026_0_wasm32"
_PROGRAMS = ("emscripten=4.0.9", "esbuild=0.28.0", f"python={PYTHON}", "pip")
BUILT_INTO_PYTHON = ("bzip2", "libexpat", "libffi", "liblzma", "libmpdec", "libzlib", "zstd")
"""Libraries in the runtime. It comes without their licences, which conda's packages have."""
_NANOBIND = "nanobind==3.1.0"
_WHEELS = (
    "chardet==7.8.0",
    "et-xmlfile==2.0.0",
    "json5==0.17.3",
    "msgpack==1.2.4",
    "numpy==2.6.0rc1",
    "openpyxl==3.1.5",
    "python-dateutil==4.0.0",
    "wordfreq==3.1.1",
)


@dataclass(frozen=True)
class Tools:
    """The folders that hold them."""

    programs: Path
    pyodide: Path
    nanobind: Path
    wheels: Path

    def run(self, program: str, *arguments: object) -> None:
        """Run one of the programs."""
        _run(self.programs, program, *arguments)


def set_up() -> Tools:
    """Return the tools, after fetching any that are missing."""
    programs = made_once("programs", (_PROGRAMS, BUILT_INTO_PYTHON), _install_programs)

    def pip(folder: Path, *arguments: str) -> None:
        quietly = ("--quiet", "--disable-pip-version-check", "--root-user-action=ignore")
        options = ("--no-deps", "--no-compile", "--only-binary=:all:", "--target", folder)
        _run(programs, "python3", "-m", "pip", "install", *quietly, *options, *arguments)

    def npm(folder: Path) -> None:
        _run(
            programs, "npm", "pack", "--silent", f"pyodide@{PYODIDE}", "--pack-destination", folder
        )
        with tarfile.open(folder / f"pyodide-{PYODIDE}.tgz") as package:
            package.extractall(folder, filter="data")

    return Tools(
        programs,
        made_once("pyodide", PYODIDE, npm) / "package",
        made_once("nanobind", _NANOBIND, lambda folder: pip(folder, _NANOBIND)),
        made_once("wheels", _WHEELS, lambda folder: pip(folder, "--platform", _PLATFORM, *_WHEELS)),
    )


def made_once(name: str, inputs: object, make: Callable[[Path], None]) -> Path:
    """Return a folder that `make` has filled, now or in an earlier build from the same inputs."""
    folder, done = WORK / name, WORK / f"{name}.done"
    key = sha256(repr(inputs).encode()).hexdigest()
    if not (folder.is_dir() and done.exists() and done.read_text() == key):
        print(f"Preparing the {name}.", file=sys.stderr)
        done.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make(folder)
        done.write_text(key)
    return folder


def _install_programs(folder: Path) -> None:
    if not shutil.which("micromamba"):
        raise InputError(
            "Building the site needs micromamba, which fetches the compiler from conda-forge. "
            "Put it on the PATH, and run this again."
        )
    folder.rmdir()
    channel = ("--override-channels", "--channel", "conda-forge")
    _run(
        folder, "micromamba", "create", "--yes", "--quiet", "--prefix", folder, *channel, *_PROGRAMS
    )
    for name in BUILT_INTO_PYTHON:
        (record,) = (folder / "conda-meta").glob(f"{name}-[0-9]*.json")
        package = Path(json.loads(record.read_bytes())["extracted_package_dir"])
        shutil.copytree(package / "info" / "licenses", folder / "licences" / name)


def _run(programs: Path, *command: object) -> None:
    path = f"{programs / 'bin'}{os.pathsep}{os.environ['PATH']}"
    # The order of a set in bytecode follows the hashes of its strings.
    environment = os.environ | {"PATH": path, "PYTHONHASHSEED": "0"}
    subprocess.run([*map(str, command)], env=environment, check=True, stdout=subprocess.DEVNULL)
