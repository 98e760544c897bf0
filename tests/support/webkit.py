"""Real WebKit on a screen of its own, and the things that a player and a phone do to it."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE

import psutil

from support.serving import PATIENCE

_SETTINGS = {
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "LIBGL_ALWAYS_SOFTWARE": "1",
    "NO_AT_BRIDGE": "1",
    "no_proxy": "127.0.0.1",
}
_TEXTS = "(selector) => [...document.querySelectorAll(selector)].map((it) => it.textContent)"
_BEGIN = """(argument) => {
  window.outcome = null;
  const coming = (FUNCTION)(argument).catch((error) => Promise.reject(String(error)));
  Promise.allSettled([coming]).then(([outcome]) => (window.outcome = outcome));
}"""
_PRESS = """(name) => {
  const isNamed = (it) => (it.ariaLabel ?? it.textContent).trim() === name && !it.disabled;
  const found = [...document.querySelectorAll("button, a")].find(isNamed);
  found?.click();
  return Boolean(found);
}"""


@contextmanager
def screen():
    """Yield the name of a display that nothing else uses."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=PIPE, stderr=DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


class WebKit:
    """A browser of one tab. It keeps what it stores in `home`, and so can be started again."""

    def __init__(self, library, display, home):
        folders = {f"XDG_{kind}_HOME": str(home / kind) for kind in ("DATA", "CACHE", "CONFIG")}
        self._environment = os.environ | _SETTINGS | folders | {"DISPLAY": display}
        self._command = [
            sys.executable,
            "-I",
            Path(__file__).with_name("webkit_window.py"),
            library,
        ]

    def __enter__(self):
        self._window = subprocess.Popen(
            self._command, env=self._environment, stdin=PIPE, stdout=PIPE, encoding="utf-8"
        )
        return self

    def __exit__(self, *_):
        """End it without warning, as a phone does."""
        for process in self._processes():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self._window.kill()
        self._window.communicate()

    def run(self, function, argument=None):
        """Return what a function in JavaScript does, or None if it throws or its page goes."""
        script = f"({function})({json.dumps(argument)})"
        print(json.dumps(script), file=self._window.stdin, flush=True)
        return json.loads(self._window.stdout.readline())

    def result(self, function, argument=None):
        """Return the result of an async function."""
        self.run(_BEGIN.replace("FUNCTION", function), argument)
        outcome = self.until(lambda: self.run("() => window.outcome"))
        assert outcome["status"] == "fulfilled", outcome
        return outcome.get("value")

    def open(self, address):
        """Load a page, as a link does that differs by more than its fragment."""
        self.until(lambda: self.run("() => (window.isLeft = true)"))
        self.run("(address) => location.assign(address)", address)
        self.until(lambda: self.run("() => !window.isLeft && document.readyState === 'complete'"))

    def texts(self, selector):
        return self.run(_TEXTS, selector) or []

    def wait_for(self, selector, pattern=""):
        """Return the text of an element, once there is one that matches."""
        return self.until(lambda: [*filter(re.compile(pattern).search, self.texts(selector))])[0]

    def press(self, name):
        self.until(lambda: self.run(_PRESS, name))

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            assert time.monotonic() < deadline, f"It never came. The page: {self.texts('body')}"
            time.sleep(0.1)
        return found

    def end_storage_process(self):
        """iOS does this to a tab in the background."""
        (process,) = self._processes("WebKitNetwork")
        process.kill()
        self.until(lambda: process not in self._processes("WebKitNetwork"))

    def megabytes(self):
        """Return what the tab's process holds, short of the files that it has mapped."""
        held = (process.memory_info() for process in self._processes("WebKitWebProc"))
        return max(memory.rss - memory.shared for memory in held) / 1e6

    def _processes(self, name=""):
        found = []
        for child in psutil.Process(self._window.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                found += [child] * child.name().startswith(name)
        return found
