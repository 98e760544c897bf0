"""Turns away requests that are too large, or that another site made a browser send."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LONGEST_QUERY = 16_000
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    # The same address may serve other lists, or a newer page, tomorrow.
    "Cache-Control": "no-cache",
}


class Guards:
    """The outermost layer of the application."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        responder = self.app
        if objection := _objection(scope):
            status, reason = objection
            responder = JSONResponse({"error": reason, "kind": "refused"}, status)
        await responder(scope, receive, send_with_headers)


def _objection(scope: Scope) -> tuple[int, str] | None:
    headers = Headers(scope=scope)
    # A site can point its own name at 127.0.0.1, but its requests then carry that name.
    if not _LOOPBACK.fullmatch(headers.get("host", "")):
        return 400, "This server answers only as 127.0.0.1 or localhost. Check the Host header."
    # Other sites may link to the page, but may not set searches running behind the user's back.
    foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if foreign and scope["path"].startswith("/api/"):
        return 403, "Pages of other sites may not use this server."
    # Older versions of Starlette would hand it to the file system, and fail.
    if "\0" in scope["path"]:
        return 404, "Not Found. The page is at /."
    if len(scope["query_string"]) > LONGEST_QUERY:
        return 414, f"A query may hold at most {LONGEST_QUERY:,} bytes."
    if scope["method"] not in ("GET", "HEAD"):
        return 405, "This server takes GET requests only."
    if headers.get("content-length", "0") != "0" or "transfer-encoding" in headers:
        return 413, "A request may have no body. Put the options in its query."
    return None
