"""The site on a plain file host on loopback, and as the twin of a server."""

import gzip
import json
import mimetypes
import os
import pickle
import re
import threading
from contextlib import contextmanager
from hashlib import sha256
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
import datetime, pathlib, pickle, types
from bitsleft import tab
from bitsleft.history import puzzles
from bitsleft.service import openers

class Date(datetime.date):
    @classmethod
    def today(cls):
        return datetime.date.fromisoformat(pathlib.Path("/twin/today").read_text())

puzzles.datetime = types.SimpleNamespace(**vars(datetime) | {"date": Date})
options, strategy = pickle.loads(pathlib.Path("/twin/defaults").read_bytes())
tab.DEFAULTS = tab.Defaults(options, strategy, threads=1)
openers._SOLVE_SECONDS = None
"""
_MIRROR = """
import { DATA, filesIn, transact } from "../tab/database.js";
import * as real from "./backend-itself.js";
export const { site } = real;
const ready = fetch("data").then(async (response) => {
  const files = Object.entries(await response.json());
  await transact(DATA, "readwrite", (store) => {
    store.clear();
    for (const [name, text] of files) {
      store.put({ name, revision: text, content: new TextEncoder().encode(text) });
    }
    return store.count();
  });
}).catch(() => {});
export async function replyTo(address, options) {
  await ready;
  const reply = await real.replyTo(address, options);
  if (options.method) {
    const texts = (await filesIn(DATA)).map((f) => [f.name, new TextDecoder().decode(f.content)]);
    await fetch("data", { method: "PUT", body: JSON.stringify(Object.fromEntries(texts)) });
  }
  return reply;
}
"""


class Twin(Host):
    """The site with a server's defaults, this process's day, and a copy of its data folder.

    So a test can store games in Python, and read back in Python what the page has stored.
    """

    defaults = None

    def content(self, name):
        if name == "index.html":
            return RELEASE.sub(self._release, super().content(name).decode()).encode()
        if name == "no-answers":
            return gzip.compress(b"{}")
        if name.startswith("twin-"):
            return gzip.compress(self._archive())
        if name == "data":
            return json.dumps({name: path.read_text() for name, path in _stored()}).encode()
        if name.endswith("tab/openings.js"):
            return super().content(name).replace(b"Date()", f'Date("{today()}T12:00")'.encode())
        if name.endswith("core/backend.js"):
            return _MIRROR.encode()
        return super().content(name.replace("backend-itself", "backend"))

    def take(self, body):
        for _, path in _stored():
            path.unlink()
        for name, text in json.loads(body).items():
            (path := Path(os.environ["BITSLEFT_DATA"], name)).parent.mkdir(exist_ok=True)
            path.write_text(text)

    def _release(self, match):
        setup = REQUESTS["setup"].answer(BoardsQuery(), self.defaults, Work(1))
        release = json.loads(match[0]) | {"openings": {}, "setup": stand_in_setup(setup)}
        # A browser keeps files by name, and a snapshot holds the defaults that it was made with.
        own = sha256(self._archive()).hexdigest()
        release["engine"]["archives"].append({"path": f"twin-{own}", "bytes": 0})
        release["engine"]["snapshot"] += sha256(self._pickled_defaults()).hexdigest()
        release["engine"]["answers"] = {"path": "no-answers", "bytes": 0}
        return json.dumps(release)

    def _pickled_defaults(self):
        return pickle.dumps((dict(self.defaults.game_options), self.defaults.strategy))

    def _archive(self):
        files = {"/twin/today": str(today()).encode(), "/twin/defaults": self._pickled_defaults()}
        return archive(files | {f"{PACKAGES}/sitecustomize.py": _CUSTOMISE.encode()})


def _stored():
    folder = Path(os.environ["BITSLEFT_DATA"])
    folder.mkdir(exist_ok=True)
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return [(path.relative_to(folder).as_posix(), path) for path in files]
