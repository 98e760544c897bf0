"""Installs bitsleft as its users do, into new environments, and runs it outside the checkout.

By default: from an sdist's wheel, without the extras and then with them, and from a git URL. The
dependencies have the lowest versions that pyproject.toml declares, and the main paths are tested.
With --no-compiler: from an sdist with every compiler hidden, so that Zig's has to build it.
"""

import argparse
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import venv
from contextlib import chdir
from pathlib import Path

TOP = Path(__file__).resolve().parent.parent
PROJECT = TOP / "pyproject.toml"
# One vector path shows that a source builds. The wheel has them all.
BASELINE_ONLY = "--config-settings=cmake.define.BITSLEFT_PATHS=baseline"
LOWEST = ("--constraint", "lowest.txt")
# What pip and CMake call on a machine that has no build tools.
BASIC_PROGRAMS = ("sh", "env", "uname", "cat", "getconf", "ldd")
FROM_THE_CHECKOUT = ("PYTHON", "BITSLEFT_", "VIRTUAL_ENV")
COMPILER_SETTINGS = ("CC", "CXX", "CMAKE_ARGS", "CMAKE_CXX", "CMAKE_TOOLCHAIN", "CMAKE_GENERATOR")
TESTS_OF_DEPENDENCIES = """
    cli files history render service words player/test_review.py proof/test_solve.py
    studies/test_cluster.py web/test_web_api.py web/test_web_server.py
"""
STARTED = time.monotonic()


def run(*command: object, status: int = 0) -> str:
    """Return what a command printed, or end the check if its exit status is another."""
    done = subprocess.run(
        list(map(str, command)),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=3600,
    )
    require(done.returncode == status, f"{done.args} ended with {done.returncode}", done.stdout)
    return done.stdout


def require(condition: bool, problem: str, output: object = "") -> None:
    if not condition:
        sys.exit(f"{output}\nFAILED: {problem}")


def announce(step: str) -> None:
    print(f"{time.monotonic() - STARTED:4.0f} s  {step}", flush=True)


def forget(prefixes: tuple[str, ...]) -> None:
    for name in [name for name in os.environ if name.startswith(prefixes)]:
        del os.environ[name]


class Environment:
    """A new virtual environment. To save time it may borrow the dependencies of another."""

    def __init__(self, name: str, lender: "Environment | None" = None) -> None:
        venv.create(name, symlinks=os.name != "nt")
        programs = Path(name, "Scripts" if os.name == "nt" else "bin").absolute()
        self.python, self.bitsleft = programs / "python", programs / "bitsleft"
        self.packages = Path(self.ask("import sysconfig; print(sysconfig.get_path('platlib'))"))
        if lender:
            require(not (lender.packages / "bitsleft").exists(), "the lender still has bitsleft")
            (self.packages / "borrowed.pth").write_text(str(lender.packages))

    def ask(self, code: str) -> str:
        return run(self.python, "-c", code).strip()

    def pip(self, *arguments: object) -> str:
        return run(sys.executable, "-m", "pip", "--python", self.python, *arguments)

    def install(self, *arguments: object) -> str:
        return self.pip("install", "--no-compile", "--no-cache-dir", *arguments)


def check_main_job(environment: Environment) -> None:
    home = Path(environment.ask("import bitsleft; print(bitsleft.__path__[0])"))
    require(home.parent == environment.packages, f"bitsleft was imported from {home}")
    require((home / "py.typed").exists(), "the package is not marked as typed")
    require("words left" in run(environment.bitsleft, "suggest", "crane=bbybg"), "no advice")
    # Alex Selby's optimum: it is reached only if the compiled search is right.
    solve = ("solve", "--words", "original", "--first", "salet", "--json")
    solution = json.loads(run(environment.bitsleft, *solve))
    require((solution["total"], solution["proven"]) == (7920, True), "a wrong optimum", solution)


def check_vector_paths(environment: Environment) -> None:
    """Every path that the processor can run is there, the widest is taken, and all agree."""
    count = int(environment.ask("from bitsleft.core import _cpu; print(_cpu.path_count())"))
    paths = ("baseline", "avx2", "avx512")[:count]
    version = run(environment.bitsleft, "--version").strip()
    require(paths[-1] in version, f"{paths[-1]} is not in use", version)
    if (cpu := Path("/proc/cpuinfo")).exists():
        require(("avx512bw" in cpu.read_text()) == (count == 3), "AVX-512 is misjudged", version)
    jobs = ("openers", "solve crane=bbbbb --words original", "cover --count")
    results = set()
    for path in paths:
        os.environ["BITSLEFT_VECTORS"] = path
        results.add(tuple(run(environment.bitsleft, *job.split(), "--json") for job in jobs))
    del os.environ["BITSLEFT_VECTORS"]
    require(len(results) == 1, "the vector paths disagree", results)
    announce(f"  {version}")


def check_extras(environment: Environment, wheel: Path) -> None:
    # The scheduler's port is held here, so that the address can be nobody else's.
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        scheduler = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        for extra, job in {
            "plot": "explain crane --plot crane.png",
            "web": "serve",
            "cluster": f"openers --by simulated --only crane --scheduler {scheduler}",
        }.items():
            message = run(environment.bitsleft, *job.split(), status=2)
            require(f"[{extra}]" in message and "pip install" in message, "no way out", message)
    announce("with the extras")
    environment.install(f"{wheel}[plot,web,cluster]", *LOWEST, "--group", f"{PROJECT}:pytest")
    check_main_job(environment)
    run(environment.bitsleft, "explain", "crane", "--plot", "crane.png")
    require(Path("crane.png").read_bytes().startswith(b"\x89PNG"), "no picture")
    environment.ask(IMPORT_EVERYTHING)
    for file in (TOP / "src").glob("bitsleft/**/*"):
        if file.suffix in (".html", ".css", ".js", ".svg", ".txt", ".json"):
            installed = environment.packages / file.relative_to(TOP / "src")
            require(installed.exists(), f"the wheel lacks {file.name}")


IMPORT_EVERYTHING = """
import bitsleft, importlib, pkgutil
for module in pkgutil.walk_packages(bitsleft.__path__, "bitsleft."):
    if "._" not in module.name:
        importlib.import_module(module.name)
"""


def snapshot() -> Path:
    """Return a new repository of the checkout's files as they are now, less those ignored."""
    source = Path("source").absolute()
    run("git", "init", source)
    git = ("git", "-C", TOP, "--git-dir", source / ".git", "--work-tree", TOP)
    run(*git, "add", "--all")
    author = ("-c", "user.name=bitsleft", "-c", "user.email=", "-c", "commit.gpgsign=false")
    run(*git, *author, "commit", "--message", "Snapshot")
    run("git", "-C", source, "reset", "--hard")
    return source


def sdist_of(source: Path) -> Path:
    run(sys.executable, "-m", "build", "--sdist", "--outdir", "sdists", source)
    return next(Path("sdists").absolute().iterdir())


def wheel_of(sdist: Path) -> Path:
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-cache-dir", "-w", "wheels", sdist)
    return next(Path("wheels").absolute().iterdir())


def check_every_route(source: Path) -> None:
    announce("from an sdist's wheel, without the extras")
    pins = (TOP / "scripts" / "requirements.py", "--lowest", "plot", "web", "cluster")
    Path(LOWEST[1]).write_text(run(sys.executable, *pins))
    wheel, first = wheel_of(sdist_of(source)), Environment("wheel")
    first.install(wheel, *LOWEST)
    check_main_job(first)
    check_vector_paths(first)
    check_extras(first, wheel)
    announce("the tests of the main paths")
    with chdir(source):
        tests = (Path("tests", name) for name in TESTS_OF_DEPENDENCIES.split())
        announce(run(first.python, "-m", "pytest", "--quiet", *tests).splitlines()[-1])
    first.pip("uninstall", "--yes", "bitsleft")
    announce("from git")
    second = Environment("git", lender=first)
    second.install(f"git+{source.as_uri()}", BASELINE_ONLY)
    check_main_job(second)


def check_without_compiler(source: Path) -> None:
    announce("from an sdist, with no compiler")
    sdist, environment = sdist_of(source), Environment("zig")
    Path("bin").mkdir()
    for program in filter(None, map(shutil.which, BASIC_PROGRAMS)):
        Path("bin", Path(program).name).symlink_to(program)
    os.environ["PATH"] = str(Path("bin").absolute())
    forget(COMPILER_SETTINGS)
    log = environment.install("--verbose", sdist)
    require("Zig's is used" in log, "some other compiler was found", log)
    check_main_job(environment)
    check_vector_paths(environment)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-compiler", action="store_true", help="try the fallback; it is slow")
    check = check_without_compiler if parser.parse_args().no_compiler else check_every_route
    forget(FROM_THE_CHECKOUT)
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        os.environ["BITSLEFT_DATA"] = str(Path("data").absolute())
        os.environ["BITSLEFT_CACHE"] = str(Path("cache").absolute())
        check(snapshot())
    announce("passed")


if __name__ == "__main__":
    main()
