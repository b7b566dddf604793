"""Hands on keys one at a time, each once the one before has had its whole effect.

Textual gives a key to whichever widget has the focus when the key is read. What the key before it
set off (messages, a new screen, a change of focus, a layout) may by then still be on its way
through other widgets' queues.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from time import monotonic

from textual.app import App
from textual.command import CommandPalette
from textual.events import Event

# In seconds. A screen that never comes to rest gets its next key after this long all the same.
_PATIENCE = 2.0
# The most that one pause uses of that patience, so that a slow disk cannot use it up.
_LONGEST_PAUSE = 0.02
_NAP = 0.001


class TypeAhead:
    """The keys and pastes that wait for their turn.

    `deliver` is called with each, from the app's own queue.
    """

    def __init__(self, app: App[None], deliver: Callable[[Event], Awaitable[None]]) -> None:
        self._app = app
        self._deliver = deliver
        self._waiting: deque[Event] = deque()
        self._feeder: asyncio.Task[None] | None = None

    def add(self, event: Event) -> None:
        """Put a key or a paste at the back of the line."""
        self._waiting.append(event)
        if self._feeder is None or self._feeder.done():
            self._feeder = asyncio.create_task(self._feed())

    async def finish(self) -> None:
        """Return once every waiting key has had its effect."""
        if self._feeder:
            await self._feeder
        await self._settle()

    async def _feed(self) -> None:
        while self._waiting:
            await self._settle()
            self._app.call_later(self._deliver, self._waiting.popleft())

    async def _settle(self) -> None:
        """Return once the app has nothing left to do, or patience has run out."""
        waited = 0.0
        while waited < _PATIENCE:
            began = monotonic()
            if _has_runnable_tasks():
                await asyncio.sleep(0)
            elif _has_timed_work(self._app):
                await asyncio.sleep(_NAP)
            else:
                return
            waited += min(monotonic() - began, _LONGEST_PAUSE)


def _has_runnable_tasks() -> bool:
    """Return whether another task could run at once, as a widget with a message waiting could."""
    # asyncio has no public way to ask. Its loops keep this queue on every platform.
    return bool(asyncio.get_running_loop()._ready)  # type: ignore[attr-defined]


def _has_timed_work(app: App[None]) -> bool:
    """Return whether the palette is searching, or the next frame will do more than paint."""
    if not app.is_running or app.return_code is not None:
        return False
    if any(isinstance(worker.node, CommandPalette) and worker.is_running for worker in app.workers):
        return True
    screen = app.screen
    return screen._layout_required or screen._scroll_required or bool(screen._callbacks)
