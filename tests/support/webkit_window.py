"""A window of WebKit that runs each line of its input as a script, and prints the result's JSON.

WebKit's own driver will not do: its browser stores nothing on disk, and its session ends when
the storage process does.
"""

import json
import sys
from ctypes import CDLL, CFUNCTYPE, c_char_p, c_void_p

# Its symbols include those of GTK and GLib, which it is linked with.
LIBRARY = CDLL(sys.argv[1])
READABLE_OR_CLOSED = 1 | 16


def call(name, *arguments, gives=c_void_p):
    """Call a C function whose arguments are strings, addresses and whole numbers."""
    function = getattr(LIBRARY, name)
    function.restype = gives
    function.argtypes = [c_char_p if isinstance(it, bytes) else c_void_p for it in arguments]
    return function(*arguments)


@CFUNCTYPE(c_void_p)
def run_line():
    if line := sys.stdin.readline():
        script = json.loads(line).encode()
        call("webkit_web_view_evaluate_javascript", view, script, len(script), 0, 0, 0, report, 0)
    else:
        call("gtk_main_quit")
    return bool(line)


@CFUNCTYPE(None, c_void_p, c_void_p)
def report(_view, outcome):
    value = call("webkit_web_view_evaluate_javascript_finish", view, outcome, 0)
    text = value and call("jsc_value_to_json", value, 0, gives=c_char_p)
    print((text or b"null").decode(), flush=True)


call("gtk_init", 0, 0)
view, window = call("webkit_web_view_new"), call("gtk_window_new", 0)
call("gtk_window_set_default_size", window, 390, 760)
call("gtk_container_add", window, view)
call("gtk_widget_show_all", window)
call("webkit_web_view_load_uri", view, b"about:blank")
call("g_unix_fd_add", sys.stdin.fileno(), READABLE_OR_CLOSED, run_line, 0)
call("gtk_main")
