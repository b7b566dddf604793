"""The GM's end of the server, which runs as another process."""

import asyncio
import json
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from fracas.app.sharing import address
from fracas.rules.core.basics.errors import Refused
from fracas.rules.systems import SYSTEMS


class Sharing:
    """Starts and stops the server, and calls `on_news` whenever its state changes."""

    def __init__(self, on_news: Callable[[], object]) -> None:
        self.is_on_the_network = False
        self.port = address.USUAL_PORT
        # The page's address, for as long as it is served.
        self.url = ""
        self.viewers = 0
        # Why the page is not served, if the GM wanted it to be.
        self.problem = ""
        self._on_news = on_news
        self._save = Path()
        self._process: Process | None = None
        self._task: asyncio.Task[None] | None = None

    @property
    def is_on(self) -> bool:
        """Whether the server runs, or is about to."""
        return self._task is not None and not self.problem

    def follow(self, save: Path) -> None:
        """Show the players this fight from now on."""
        self._save = save.absolute()
        self._order(save=str(self._save))

    def start(self) -> None:
        """Start the server, or start it again with the present secret, port and network."""
        earlier = self._task
        self.stop()
        self._task = asyncio.create_task(self._run(earlier))

    def stop(self) -> None:
        """Stop the server, if it runs."""
        if self._task:
            self._task.cancel()
        self._task = None
        self.url = ""
        self.viewers = 0
        self.problem = ""
        self._on_news()

    async def close(self) -> None:
        """Stop the server, and wait until it has ended."""
        task = self._task
        self.stop()
        if task:
            await asyncio.wait([task])

    async def _run(self, earlier: asyncio.Task[None] | None) -> None:
        if earlier:
            await asyncio.wait([earlier])  # It holds the port until it has ended.
        try:
            await self._serve()
        except (Refused, OSError) as problem:
            self.problem = str(problem)
        self.problem = self.problem or "The players' server has stopped."
        self.url = ""
        self.viewers = 0
        self._on_news()

    async def _serve(self) -> None:
        """Run the server, and take in its news until it ends."""
        secret = address.current_secret()
        host = address.EVERY_NETWORK if self.is_on_the_network else address.THIS_MACHINE
        # `-P` keeps a file in the GM's folder from being imported in place of a library.
        command = [sys.executable, "-P", "-m", "fracas.app.sharing"]
        process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL
        )
        self._process = process
        try:
            save = str(self._save)
            self._order(host=host, port=self.port, secret=secret, save=save, systems=SYSTEMS)
            while process.stdout and (line := await process.stdout.readline()):
                self._take_news(json.loads(line))
        finally:
            self._process = None
            with suppress(ProcessLookupError):
                process.kill()  # It writes no file, so it has nothing to finish.
            await process.wait()

    def _take_news(self, news: dict[str, str]) -> None:
        self.problem = news.get("problem", "")
        self.viewers = int(news.get("viewers", 0))
        self.url = news.get("url", self.url)
        # A port that was picked for being free is kept, so that the address stays the same.
        self.port = urlsplit(self.url).port or self.port
        self._on_news()

    def _order(self, **order: object) -> None:
        if self._process and self._process.stdin:
            self._process.stdin.write(f"{json.dumps(order)}\n".encode())
