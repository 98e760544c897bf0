"""Turns away requests that are too large, or that another site made a browser send."""

import re
from collections.abc import Mapping

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bitsleft.service.requests import too_large

LONGEST_QUERY = 16_000
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    # The same address may serve other lists, or a newer page, tomorrow.
    "Cache-Control": "no-cache",
}


class Guards:
    """The outermost layer of the application. `posts` has the most bytes of each POST, by path."""

    def __init__(self, app: ASGIApp, posts: Mapping[str, int]) -> None:
        self.app, self._posts = app, posts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        responder = self.app
        if objection := _objection(scope, self._posts.get(scope["path"])):
            status, reason = objection
            responder = JSONResponse({"error": reason, "kind": "refused"}, status)
        await responder(scope, receive, send_with_headers)


def _objection(scope: Scope, most_bytes: int | None) -> tuple[int, str] | None:
    headers = Headers(scope=scope)
    # A site can point its own name at 127.0.0.1, but its requests then carry that name.
    if not _LOOPBACK.fullmatch(headers.get("host", "")):
        return 400, "This server answers only as 127.0.0.1 or localhost. Check the Host header."
    # Other sites may link to the page, but may not search or store behind the user's back.
    if _is_foreign(headers) and scope["path"].startswith("/api/"):
        return 403, "Pages of other sites may not use this server."
    # Older versions of Starlette would hand it to the file system, and fail.
    if "\0" in scope["path"]:
        return 404, "Not Found. The page is at /."
    if len(scope["query_string"]) > LONGEST_QUERY:
        return 414, f"A query may hold at most {LONGEST_QUERY:,} bytes."
    methods = ("GET", "HEAD") if most_bytes is None else ("POST",)
    if scope["method"] not in methods:
        return 405, f"This address takes {methods[0]} requests only."
    # The server reads no more than a stated length, so a body is refused before any of it is held.
    stated = "transfer-encoding" not in headers
    if stated and int(headers.get("content-length", "0")) <= (most_bytes or 0):
        return None
    if not most_bytes:
        return 413, "This request may have no body. Put the options in its query."
    if not stated:
        return 411, "Send the file with its Content-Length."
    return 413, too_large(most_bytes)


def _is_foreign(headers: Headers) -> bool:
    """Return whether a browser sent this for another site. Every browser's POST has an origin."""
    own = f"http://{headers['host']}"
    sites = headers.get("sec-fetch-site")
    return sites in ("cross-site", "same-site") or headers.get("origin", own) != own
