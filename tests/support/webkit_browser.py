"""A window of WebKit for its driver to run, with storage under XDG_DATA_HOME.

WebKit's own MiniBrowser stores nothing on disk when it is driven, so nothing would outlast a
restart of it or of its storage process.
"""

from ctypes import CDLL, CFUNCTYPE, c_char_p, c_void_p

# Its symbols include those of GTK and GLib, which it is linked with.
LIBRARY = CDLL("libwebkit2gtk-4.1.so.0")


def call(name, *arguments):
    """Call a C function whose arguments and result each fit a register."""
    function = getattr(LIBRARY, name)
    function.restype = c_void_p
    function.argtypes = [c_char_p if isinstance(it, bytes) else c_void_p for it in arguments]
    return function(*arguments)


def connect(source, signal, handler):
    call("g_signal_connect_data", source, signal, handler, None, None, 0)


@CFUNCTYPE(c_void_p)
def new_view():
    kind = call("webkit_web_view_get_type")
    view = call("g_object_new", kind, b"is-controlled-by-automation", 1, None)
    window = call("gtk_window_new", 0)
    call("gtk_window_set_default_size", window, 390, 760)
    call("gtk_container_add", window, view)
    call("gtk_widget_show_all", window)
    call("webkit_web_view_load_uri", view, b"about:blank")
    connect(view, b"close", LIBRARY.gtk_main_quit)
    return view


@CFUNCTYPE(None, c_void_p, c_void_p)
def begin_session(_context, session):
    about = call("webkit_application_info_new")
    call("webkit_application_info_set_name", about, b"MiniBrowser")
    call("webkit_automation_session_set_application_info", session, about)
    connect(session, b"create-web-view", new_view)


call("gtk_init", None, None)
context = call("webkit_web_context_get_default")
call("webkit_web_context_set_automation_allowed", context, 1)
connect(context, b"automation-started", begin_session)
call("gtk_main")
