"""The site on a plain file host on loopback, and as the twin of a server."""

import gzip
import json
import mimetypes
import os
import pickle
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from bitsleft.history.puzzles import today
from bitsleft.service.queries import BoardsQuery
from bitsleft.service.requests import REQUESTS
from bitsleft.work import Work
from website.engine import PACKAGES, archive
from website.openings import stand_in_setup

RELEASE = re.compile(r'(?<=id="release">).*(?=</script>)')
# Returns the replies to some addresses, from whatever answers the page.
ASK = """async (addresses) => {
  const main = document.querySelector("script[type=module]").src;
  const { replyTo } = await import(new URL("core/backend.js", main));
  const replies = [];
  for (const address of addresses) replies.push(await replyTo(address, {}));
  return replies;
}"""
SEND = """async ([address, bytes]) => {
  const main = document.querySelector("script[type=module]").src;
  const { replyTo } = await import(new URL("core/backend.js", main));
  return replyTo(address, { method: "POST", body: new Uint8Array(bytes) });
}"""


def differences(one, other, place=""):
    """Return where two JSON values differ. The `path` of a stored file is each one's own."""
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        pairs = [(key, one[key], other[key]) for key in one if key != "path"]
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        pairs = zip(range(len(one)), one, other, strict=True)
    else:
        numbers = {type(one), type(other)} <= {int, float}
        same = abs(one - other) <= 1e-9 if numbers else (type(one), one) == (type(other), other)
        return [] if same else [f"{place}: {one!r:.200} against {other!r:.200}"]
    return [found for key, a, b in pairs for found in differences(a, b, f"{place}/{key}")]


class Host:
    """Serves a folder under a path. `asked` has each request's path and its Referer."""

    def __init__(self, folder, path="/"):
        self.folder, self.path, self.asked = folder, path, []

    def content(self, name):
        return (self.folder / name).read_bytes()

    def may_be_cached(self, name):
        return False


@contextmanager
def hosting(host):
    """Yield the host, which then has an `address`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            host.asked.append((self.path, self.headers["Referer"]))
            name = self.path.partition("?")[0].removeprefix(host.path) or "index.html"
            try:
                content = host.content(name.lstrip("/") if self.path.startswith(host.path) else "-")
            except FileNotFoundError:
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "text/plain")
            if host.may_be_cached(name):
                self.send_header("Cache-Control", "max-age=3600")
            self.end_headers()
            return self.wfile.write(content)

        def do_PUT(self):
            host.take(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(204)
            self.end_headers()

        def log_message(self, *_):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 128

        def handle_error(self, *_):
            """A page that is left drops its connections."""

    with Server(("127.0.0.1", 0), Handler) as server:
        host.address = f"http://127.0.0.1:{server.server_port}{host.path}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield host
        finally:
            server.shutdown()


_CUSTOMISE = """
import datetime, os, pathlib, pickle, types
from bitsleft import tab
from bitsleft.history import puzzles
from bitsleft.service import openers

class Date(datetime.date):
    @classmethod
    def today(cls):
        sent = pathlib.Path(os.environ["BITSLEFT_DATA"], "today")
        return datetime.date.fromisoformat(sent.read_text() if sent.exists() else "2026-12-25")

puzzles.datetime = types.SimpleNamespace(**vars(datetime) | {"date": Date})
options, strategy = pickle.loads(pathlib.Path("/twin/defaults").read_bytes())
tab.DEFAULTS = tab.Defaults(options, strategy, threads=1)
openers._SOLVE_SECONDS = None
"""


class Twin(Host):
    """The site with a server's defaults, this process's day, and a copy of its data folder.

    So a test can store games in Python, and read back in Python what the page has stored.
    The engine takes seconds of work to start, so it runs in the tab `engine.html`, which outlasts
    the pages. The tests named `test_site_*` start it as a visitor does.
    """

    def __init__(self, folder, defaults):
        super().__init__(folder)
        self.defaults = defaults
        self._index = RELEASE.sub(self._release, (folder / "index.html").read_text()).encode()

    def content(self, name):
        if name == "index.html":
            return self._index
        if name == "engine.html":
            return self._index.replace(b"/main.js", b"/twin_engine.js")
        if name.endswith("twin_engine.js"):
            return Path(__file__).with_name("twin_engine.js").read_bytes()
        if name == "no-answers":
            return gzip.compress(b"{}")
        if name == "twin-files":
            return gzip.compress(self._archive())
        if name == "data":
            files = {name: path.read_text() for name, path in _stored()}
            return json.dumps(files | {"today": str(today())}).encode()
        if name.endswith("tab/openings.js"):
            noon = f'new Date("{today()}T12:00");'
            return super().content(name).replace(b"new Date;", noon.encode())
        if name.endswith("core/backend.js"):
            return Path(__file__).with_name("twin_backend.js").read_bytes()
        return super().content(name.replace("backend-itself", "backend"))

    def may_be_cached(self, name):
        return name.startswith("files/page-") and not name.endswith("tab/openings.js")

    def take(self, body):
        for _, path in _stored():
            path.unlink()
        files = json.loads(body)
        del files["today"]
        for name, text in files.items():
            (path := Path(os.environ["BITSLEFT_DATA"], name)).parent.mkdir(exist_ok=True)
            path.write_text(text)

    def _release(self, match):
        setup = REQUESTS["setup"].answer(BoardsQuery(), self.defaults, Work(1))
        release = json.loads(match[0]) | {"openings": {}, "setup": stand_in_setup(setup)}
        release["engine"]["archives"].append({"path": "twin-files", "bytes": 0})
        release["engine"]["answers"] = {"path": "no-answers", "bytes": 0}
        return json.dumps(release)

    def _archive(self):
        files = {"/twin/defaults": pickled(self.defaults)}
        return archive(files | {f"{PACKAGES}/sitecustomize.py": _CUSTOMISE.encode()})


def pickled(defaults):
    return pickle.dumps((dict(defaults.game_options), defaults.strategy))


def _stored():
    folder = Path(os.environ["BITSLEFT_DATA"])
    folder.mkdir(exist_ok=True)
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return [(path.relative_to(folder).as_posix(), path) for path in files]
