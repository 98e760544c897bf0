"""Loads the compiled module of the widest vector path that this machine can run."""

import os
import sys
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from bitsleft.errors import InputError

_PATHS = ("baseline", "avx2", "avx512")
_FORCE = "BITSLEFT_VECTORS"


def available_paths() -> list[str]:
    """Return the vector paths that were built and that this machine can run, widest last."""
    if sys.platform == "emscripten":
        return ["wasm"]
    runnable = _PATHS[: import_module("bitsleft.core._cpu").path_count()]
    return [path for path in runnable if find_spec(f"bitsleft.core._{path}")]


def _chosen_path() -> str:
    if not (paths := available_paths()):
        raise InputError(
            "bitsleft was compiled for another processor. Install it again; in a copy of the "
            "source, delete .venv."
        )
    path = os.environ.get(_FORCE) or paths[-1]
    if path not in paths:
        raise InputError(f"{_FORCE} is {path!r}, but this machine has only {', '.join(paths)}.")
    return path


VECTOR_PATH = _chosen_path()
native: Any = import_module(f"bitsleft.core._{VECTOR_PATH}")
