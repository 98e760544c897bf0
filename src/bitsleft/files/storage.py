"""Where bitsleft keeps things, and how it writes them without ever leaving half a file."""

import hashlib
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TypeAlias

import numpy as np

from bitsleft.core.arrays import Floats
from bitsleft.errors import FileError

FilePath: TypeAlias = str | os.PathLike[str]


def data_folder() -> Path:
    """Return the folder of the user's own data."""
    if chosen := os.environ.get("BITSLEFT_DATA"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_data_path("bitsleft", appauthor=False)


def cache_folder() -> Path:
    """Return the folder of what can always be computed again."""
    if chosen := os.environ.get("BITSLEFT_CACHE"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("bitsleft", appauthor=False)


def check_writable(path: FilePath) -> None:
    """Refuse a place that cannot be written, before the long work whose result would go there."""
    target = Path(os.path.realpath(path))
    if os.path.isdir(target):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise FileError(f"Cannot write {path}: it is a folder.")
    if not os.access(target.parent, os.W_OK):
        raise FileError(f"Cannot write {path}: its folder is missing or read-only.")


def save(path: FilePath, content: str | bytes) -> None:
    """Write a file whole or not at all. Text is written as UTF-8."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".bitsleft-{os.urandom(8).hex()}"
    try:
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise FileError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def cached(name: str, inputs: str, modules: Iterable[str], make: Callable[[], bytes]) -> bytes:
    """Return what `make` returns, kept on disk under its inputs and the modules that shape it."""
    key = hashlib.sha256("\n".join([inputs, *map(_stamp, modules)]).encode()).hexdigest()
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
    name: str, inputs: str, modules: Iterable[str], make: Callable[[], Floats]
) -> Floats:
    """As `cached`, for an array, which comes back flat and read-only."""
    return np.frombuffer(cached(name, inputs, modules, lambda: make().astype(float).tobytes()))


def _stamp(module: str) -> str:
    """Return what changes when a module is edited or upgraded, without the cost of importing it."""
    spec = find_spec(module)
    if spec is None or spec.origin is None:
        return module
    status = Path(spec.origin).stat()
    return f"{module} {status.st_size} {status.st_mtime_ns}"
