"""Runs the application under uvicorn, on loopback."""

import ctypes
import errno
import os
import platform
import socket
from types import FrameType

import uvicorn

from bitsleft.errors import InputError
from bitsleft.web.app import Application

HOST = "127.0.0.1"
USUAL_PORT = 8765
_MOST_CONNECTIONS = 256
_M_MMAP_THRESHOLD = -3


class Server(uvicorn.Server):
    """A server that is listening once it is made, and answers during `answer`."""

    def __init__(self, app: Application, port: int | None = None) -> None:
        config = uvicorn.Config(
            app,
            log_level="error",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)
        self._app = app
        self._socket = _listen(port)
        self.address = f"http://{HOST}:{self._socket.getsockname()[1]}/"

    def answer(self) -> None:
        """Answer requests until Ctrl-C or `stop`."""
        _give_back_large_blocks()
        with self._socket:
            self.run([self._socket])

    def stop(self) -> None:
        """Stop the searches and the server, from any thread."""
        self._app.close_lanes()
        self.should_exit = True

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        self.stop()


def _give_back_large_blocks() -> None:
    """Have freed blocks of a megabyte or more returned to the system.

    Left to itself, glibc learns to keep them, up to 64 MB in each thread's own heap. Searches run
    on ever new threads, so a server's memory would creep up with nothing leaked.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 2**20)


def _listen(port: int | None) -> socket.socket:
    """Return a socket on a port. With none given, the usual one is tried, and then any."""
    # asyncio turns Nagle's delay off only for sockets that name TCP: 40 ms on each small reply.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if os.name == "posix":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((HOST, USUAL_PORT if port is None else port))
        listener.listen(_MOST_CONNECTIONS)
    except OSError as error:
        listener.close()
        if port is None and error.errno == errno.EADDRINUSE:
            return _listen(0)
        raise InputError(
            f"Port {port or USUAL_PORT} cannot be used: {error.strerror}. "
            "Give another with `port`, or `port=0` for any that is free."
        ) from None
    return listener
