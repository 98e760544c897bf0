"""What is slow to compute, kept on disk under its inputs and the files that shaped it."""

import hashlib
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from bitsleft.core.arrays import Floats
from bitsleft.errors import FileError
from bitsleft.files.storage import FilePath, save


def cache_folder() -> Path:
    """Return the folder of what can always be computed again."""
    if chosen := os.environ.get("BITSLEFT_CACHE"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("bitsleft", appauthor=False)


def cached(name: str, inputs: str, sources: Iterable[FilePath], make: Callable[[], bytes]) -> bytes:
    """Return what `make` returns. `sources` are the files of code and data that it depends on."""
    key = hashlib.sha256("\n".join([inputs, stamp(sources)]).encode()).hexdigest()
    path = cache_folder() / f"{name}-{key[:32]}"
    with suppress(OSError):
        stored = path.read_bytes()
        if hashlib.sha256(stored[32:]).digest() == stored[:32]:
            return stored[32:]
    content = make()
    # A cache that cannot be written costs time alone.
    with suppress(OSError, FileError):
        path.parent.mkdir(parents=True, exist_ok=True)
        save(path, hashlib.sha256(content).digest() + content)
    return content


def cached_floats(
    name: str, inputs: str, sources: Iterable[FilePath], make: Callable[[], Floats]
) -> Floats:
    """As `cached`, for an array, which comes back flat and read-only."""
    return np.frombuffer(cached(name, inputs, sources, lambda: make().astype(float).tobytes()))


def package_file(name: str) -> str:
    """Return a file that changes when a package is upgraded, without the cost of importing it."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {name!r}")
    return spec.origin


def stamp(sources: Iterable[FilePath]) -> str:
    """Return a short text that changes when any of some files does."""
    found = ((source, Path(source).stat()) for source in sources)
    lines = (f"{source} {status.st_size} {status.st_mtime_ns}" for source, status in found)
    return hashlib.sha256(os.fsencode("\n".join(lines))).hexdigest()
