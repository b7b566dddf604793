"""The three things that the server answers: the page, its events, and the players' JSON."""

import json
from secrets import compare_digest

from starlette.concurrency import run_in_threadpool
from starlette.responses import (
    HTMLResponse,
    PlainTextResponse,
    RedirectResponse,
    Response,
    StreamingResponse,
)
from starlette.types import Receive, Scope, Send

from fracas.app.exports.page import live_page, live_policy
from fracas.app.playing.following import Follower
from fracas.app.reports.json_report import players_report
from fracas.app.sharing.audience import MOST_VIEWERS, Audience


class Site:
    """An ASGI app that changes nothing. It answers 404 to all but a GET that holds the secret."""

    def __init__(self, secret: str, follower: Follower, audience: Audience) -> None:
        self._secret = secret
        self._follower = follower
        self._audience = audience
        self._headers = {
            "Content-Security-Policy": f"{live_policy()}; frame-ancestors 'none'",
            "Cache-Control": "no-store",
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer one request."""
        wanted = self._after_the_secret(scope)
        if wanted == "/events" and self._audience.count < MOST_VIEWERS:
            await self._stream(scope, receive, send)
            return
        response = await self._response(wanted)
        response.headers.update(self._headers)
        await response(scope, receive, send)

    def _after_the_secret(self, scope: Scope) -> str | None:
        """Return the rest of a GET's path, or None if it does not begin with the secret."""
        given, slash, rest = str(scope["path"]).removeprefix("/").partition("/")
        if scope["method"] == "GET" and compare_digest(given.encode(), self._secret.encode()):
            return slash + rest
        return None

    async def _response(self, wanted: str | None) -> Response:
        match wanted:
            case "":
                return RedirectResponse(f"/{self._secret}/")
            case "/":
                return HTMLResponse(live_page())
            case "/state":
                return await run_in_threadpool(self._state)
            case "/events":
                return PlainTextResponse(f"At most {MOST_VIEWERS} can watch at once.", 503)
        return PlainTextResponse("Not found.", 404)

    def _state(self) -> Response:
        snapshot = self._follower.read()
        if snapshot is None:
            return PlainTextResponse("No fight is being played.", 503)
        text = json.dumps(players_report(snapshot), ensure_ascii=False)
        return Response(text, media_type="application/json")

    async def _stream(self, scope: Scope, receive: Receive, send: Send) -> None:
        events = self._audience.events()
        response = StreamingResponse(events, headers=self._headers, media_type="text/event-stream")
        self._audience.count += 1
        try:
            await response(scope, receive, send)
        finally:
            self._audience.count -= 1
