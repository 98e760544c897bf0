"""Python, NumPy and the library, cut down to what a tab uses and compiled to bytecode."""

import json
import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from website.core import MODULE, compiled_core
from website.tools import PYTHON, ROOT, Tools, made_once

STANDARD = f"/lib/python{PYTHON}"
PACKAGES = f"{STANDARD}/site-packages"

_UNUSED_STANDARD = """
    __phello__ _pydatetime _pyio _pyrepl antigravity argparse bdb cmd code compileall configparser
    cProfile difflib doctest email filecmp fileinput ftplib getopt getpass http imaplib
    mailbox mimetypes modulefinder multiprocessing netrc optparse pdb pickletools plistlib poplib
    profile pstats pty pyclbr pydoc rlcompleter sched shelve smtplib socketserver sqlite3 symtable
    tabnanny tarfile timeit tomllib trace tracemalloc unittest wave wsgiref xml xmlrpc zipapp
    ssl stringprep uuid asyncio/proactor_events asyncio/windows_events asyncio/windows_utils
    concurrent/futures/process logging/config logging/handlers urllib/request urllib/robotparser
    asyncio/__main__ asyncio/tools concurrent/futures/interpreter concurrent/interpreters
    ctypes/_aix ctypes/macholib ctypes/util ctypes/wintypes importlib/_bootstrap
    importlib/_bootstrap_external importlib/metadata json/tool pyodide/console sysconfig/__main__
"""
_UNUSED_NUMPY = """
    _pyinstaller conftest.py ctypeslib doc f2py fft polynomial random testing tests
    _core/lib *_tests.*.so _simd.*.so lapack_lite.*.so _umath_linalg.*.so
    ma/mrecords.py ma/testutils.py lib/recfunctions.py
"""
_UNUSED_OWN = """
    cli web plots terminal notebook coverage lab backtest.py verification.py trees/readers.py
    trees/writers.py checking.py plain_checker.py stated_game.py certificates/reading.py writing.py
    cluster.py journal.py journal_settings.py long_proof.py player/many many_games.py
"""
_STANDARD_FOR_WORKBOOKS = ("mimetypes.py", "xml/__init__.py", "xml/etree/", "xml/parsers/")
_LATE_OPENPYXL = Path(__file__).with_name("late_openpyxl.py")
_KINDS = (".py", ".so", ".txt", ".bin", ".gz")
_COMPILE = (
    *("-X", "no_debug_ranges", "-m", "compileall", "-q", "-b", "-o", "2"),
    *("--invalidation-mode", "unchecked-hash"),
)


@dataclass(frozen=True)
class Engine:
    """What a worker's file system gets."""

    archives: Mapping[str, bytes]
    """By name. The library is apart, since it changes far more often than the rest."""
    late: Mapping[str, bytes]
    """wordfreq's files and the reader of workbooks, by path. Each is fetched when first opened."""


def engine_of(tools: Tools) -> Engine:
    """Return the engine of this checkout."""
    here = Path(__file__)
    inputs = [path.read_bytes() for path in (here, here.with_name("tools.py"), _LATE_OPENPYXL)]
    others = _files_in(made_once("bytecode", inputs, lambda root: _lay_out_others(tools, root)))
    late = {path: others.pop(path) for path in [*others] if path.endswith((".gz", ".zip"))}
    with tempfile.TemporaryDirectory() as root:
        _lay_out_own(tools, Path(root))
        own = _files_in(Path(root))
    return Engine({"python": archive(others), "bitsleft": archive(own)}, late)


def archive(files: Mapping[str, bytes]) -> bytes:
    """Return files as page/tab/unpacking.js reads them."""
    index = json.dumps([(path, len(content)) for path, content in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])


def _lay_out_others(tools: Tools, root: Path) -> None:
    with zipfile.ZipFile(tools.pyodide / "python_stdlib.zip") as library:
        unused = tuple(name + end for name in _UNUSED_STANDARD.split() for end in "/.")
        wanted = (name for name in library.namelist() if not name.startswith(unused))
        library.extractall(root / STANDARD[1:], wanted)
    packages = root / PACKAGES[1:]
    _copy(tools.wheels / "numpy", packages, _UNUSED_NUMPY.split())
    # NumPy imports LAPACK as it starts, but the library solves no equations here.
    (packages / "numpy" / "linalg" / "_umath_linalg.py").touch()
    # It also imports the docstrings of its C functions, which nobody reads here.
    (packages / "numpy" / "_core" / "_add_newdocs.py").write_text("")
    for name in ("chardet", "dateutil", "json5", "msgpack"):
        _copy(tools.wheels / name, packages, ["*.tar.gz", "rrule.py", "cli.py", "evaluation.py"])
    # Only its data is read, and its `__init__` is how that is found.
    _copy(tools.wheels / "wordfreq", packages, ["[!_]*.py", "*.txt", "_chinese*"])
    shutil.copy(_LATE_OPENPYXL, packages / "openpyxl.py")
    _compile(tools, root)
    _pack_workbook_reader(tools, packages / "workbooks.zip")


def _pack_workbook_reader(tools: Tools, target: Path) -> None:
    """Few players need openpyxl, so it stays out of the first visit, with all that only it uses."""
    with tempfile.TemporaryDirectory() as folder:
        with zipfile.ZipFile(tools.pyodide / "python_stdlib.zip") as library:
            wanted = (n for n in library.namelist() if n.startswith(_STANDARD_FOR_WORKBOOKS))
            library.extractall(folder, wanted)
        for name in ("et_xmlfile", "openpyxl"):
            _copy(tools.wheels / name, Path(folder), [])
        _compile(tools, Path(folder))
        with zipfile.ZipFile(target, "w") as packed:
            for path, content in _files_in(Path(folder)).items():
                # A bare ZipInfo has a fixed time, so each build gives the same bytes.
                packed.writestr(zipfile.ZipInfo(path[1:]), content, zipfile.ZIP_DEFLATED)


def _lay_out_own(tools: Tools, root: Path) -> None:
    packages = root / PACKAGES[1:]
    _copy(ROOT / "src" / "bitsleft", packages, _UNUSED_OWN.split())
    shutil.copy(compiled_core(tools), packages / "bitsleft" / "core" / f"{MODULE}.so")
    _compile(tools, root)


def _copy(package: Path, packages: Path, left_out: Iterable[str]) -> None:
    patterns = list(left_out)

    def ignored(folder: str, names: list[str]) -> list[str]:
        paths = (Path(folder, name) for name in names)
        return [
            path.name
            for path in paths
            if any(map(path.match, patterns)) or (path.is_file() and path.suffix not in _KINDS)
        ]

    shutil.copytree(package, packages / package.name, ignore=ignored)


def _compile(tools: Tools, root: Path) -> None:
    """Put bytecode, without docstrings or asserts, in the place of each source."""
    tools.run("python3", *_COMPILE, "-s", root, "-p", "/", root)
    for source in root.rglob("*.py"):
        source.unlink()


def _files_in(root: Path) -> dict[str, bytes]:
    paths = sorted(path for path in root.rglob("*") if path.is_file())
    return {f"/{path.relative_to(root).as_posix()}": path.read_bytes() for path in paths}
