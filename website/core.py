"""The C++ core as a WebAssembly module that the runtime's Python can import."""

import os
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from website.tools import PYTHON, ROOT, Tools, made_once

MODULE = "_wasm"

_BOTH = ("-msimd128", "-fwasm-exceptions", "-sSUPPORT_LONGJMP=wasm")
# The options for floating point are those of CMakeLists.txt, so that the scores are the same.
_COMPILE = (
    *("-std=c++20", "-O3", "-DNDEBUG", "-ffp-contract=off", "-fno-trapping-math", "-fPIC"),
    *("-fvisibility=hidden", "-fno-strict-aliasing", f"-DBITSLEFT_MODULE={MODULE}"),
    f"-ffile-prefix-map={ROOT}=.",
)
# Above -O1 the linker calls a Binaryen that is older than the compiler, and fails.
_LINK = ("-O1", "-sSIDE_MODULE=2", "-sWASM_BIGINT", f"-sEXPORTED_FUNCTIONS=_PyInit_{MODULE}")


def compiled_core(tools: Tools) -> Path:
    """Return the module's file."""
    cpp, nanobind = ROOT / "cpp", tools.nanobind / "nanobind"
    # The search takes longest, and begins first so that it does not end alone.
    every = sorted(cpp.rglob("*.cpp"), reverse=True)
    sources = [path for path in every if path.stem not in ("cpu", "checker")]
    sources.insert(1, nanobind / "src" / "nb_combined.cpp")

    def build(folder: Path) -> None:
        _write_python_headers(tools, folder / "python")
        headers = (cpp, folder / "python", nanobind / "include", nanobind / "ext/robin_map/include")

        def compile_one(source: Path) -> Path:
            target = folder / f"{source.parent.name}-{source.stem}.o"
            # nanobind calls stdio without including it.
            included = ("-include", "cstdio", *(f"-I{header}" for header in headers))
            tools.run("em++", *_BOTH, *_COMPILE, *included, "-c", source, "-o", target)
            return target

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            objects = [*pool.map(compile_one, sources)]
        tools.run("em++", *_BOTH, *_LINK, *objects, "-o", folder / "core.wasm")

    inputs = [*sorted(cpp.rglob("*.?pp")), Path(__file__), Path(__file__).with_name("tools.py")]
    return made_once("core", [path.read_bytes() for path in inputs], build) / "core.wasm"


def _write_python_headers(tools: Tools, folder: Path) -> None:
    """The runtime comes without headers. All but pyconfig.h are the same on every platform."""
    shutil.copytree(tools.programs / "include" / f"python{PYTHON}", folder)
    with zipfile.ZipFile(tools.pyodide / "python_stdlib.zip") as library:
        (name,) = (name for name in library.namelist() if name.startswith("_sysconfigdata"))
        module: dict[str, dict[str, object]] = {}
        exec(library.read(name), module)
    # The runtime records each macro of its own pyconfig.h, with 0 for one that is not defined.
    macros = (item for item in module["build_time_vars"].items() if isinstance(item[1], int))
    lines = (f"#define {name} {value}\n" for name, value in macros if value)
    (folder / "pyconfig.h").write_text("#pragma once\n" + "".join(lines))
