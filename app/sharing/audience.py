"""The browsers that watch, and the events that each is sent."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

MOST_VIEWERS = 100
# The page says that it is stale if it hears nothing for some two of these.
_HEARTBEAT_SECONDS = 15
_HEARTBEAT = b"event: alive\ndata:\n\n"


class Audience:
    """Sends the latest scene to every viewer.

    Nothing is queued: a viewer who falls behind skips to the latest scene, and so holds nobody up
    and takes no more memory.
    """

    def __init__(self) -> None:
        self.count = 0
        self._latest = _HEARTBEAT
        self._changed = asyncio.Event()
        self._is_dismissed = False

    def show(self, scene: str) -> None:
        """Send everyone a scene, given as one line of JSON, unless it is the one that they have."""
        event = f"data: {scene}\n\n".encode()
        if event != self._latest:
            self._latest = event
            self._wake_everyone()

    def dismiss(self) -> None:
        """End every viewer's events."""
        self._is_dismissed = True
        self._wake_everyone()

    async def events(self) -> AsyncIterator[bytes]:
        """Yield one viewer's server-sent events, beginning with the latest scene."""
        sent = None
        while not self._is_dismissed:
            if sent is self._latest:
                yield _HEARTBEAT
            else:
                sent = self._latest
                yield sent
            if sent is self._latest and not self._is_dismissed:
                with suppress(TimeoutError):
                    async with asyncio.timeout(_HEARTBEAT_SECONDS):
                        await self._changed.wait()

    def _wake_everyone(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
