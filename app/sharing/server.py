"""`fracas serve`: the server's life, from its first line of output to its end."""

import asyncio
import json
from argparse import Namespace
from collections.abc import Callable

import uvicorn

from fracas.app.exports.scenes import live_scene
from fracas.app.playing.following import POLL_SECONDS, Follower
from fracas.app.sharing import address
from fracas.app.sharing.audience import MOST_VIEWERS, Audience
from fracas.app.sharing.site import Site

# How long a stalled viewer may keep the server from ending.
_SECONDS_TO_END = 1


def serve(arguments: Namespace) -> None:
    """Print the page's address, and serve it until interrupted."""
    follower = Follower(arguments.file)
    secret = address.renew_secret() if arguments.renew else address.current_secret()
    host = arguments.host or address.THIS_MACHINE
    port = address.USUAL_PORT if arguments.port is None else arguments.port
    server = Server(host, port, secret, follower)
    print(server.url, flush=True)
    server.run()


class Server:
    """Serves the players' page, and sends it each change of the fight that it follows."""

    def __init__(self, host: str, port: int, secret: str, follower: Follower) -> None:
        """Begin to listen, or raise Refused."""
        self._listener = address.listen(host, port)
        self.url = address.page_url(self._listener, secret)
        self._follower = follower
        self._audience = Audience()
        config = uvicorn.Config(
            Site(secret, follower, self._audience),
            lifespan="off",
            ws="none",
            # A log of requests would hold the secret.
            log_level="critical",
            server_header=False,
            # Besides its events, a browser may keep the connection on which the page came.
            limit_concurrency=3 * MOST_VIEWERS,
            timeout_graceful_shutdown=_SECONDS_TO_END,
        )
        self._uvicorn = uvicorn.Server(config)

    def run(self, on_count: Callable[[int], object] = lambda count: None) -> None:
        """Serve until stopped. `on_count` is told how many watch, whenever that changes."""
        asyncio.run(self._serve_and_follow(on_count))

    def stop(self) -> None:
        """Have `run` return soon. Any thread may call this."""
        self._uvicorn.should_exit = True

    async def _serve_and_follow(self, on_count: Callable[[int], object]) -> None:
        await self._catch_up()
        await asyncio.gather(self._uvicorn.serve([self._listener]), self._follow(on_count))

    async def _follow(self, on_count: Callable[[int], object]) -> None:
        count = 0
        while not self._uvicorn.should_exit:
            await asyncio.sleep(POLL_SECONDS)
            if self._follower.is_behind:
                await self._catch_up()
            if count != self._audience.count:
                count = self._audience.count
                on_count(count)
        self._audience.dismiss()

    async def _catch_up(self) -> None:
        await asyncio.to_thread(self._follower.catch_up)
        if self._follower.view:
            scene = live_scene(self._follower.view)
            self._audience.show(json.dumps(scene, ensure_ascii=False, separators=(",", ":")))
