"""The start screen: resume a fight, play an encounter, or prepare the next."""

from fracas.app.tui.screens.start.screen import StartScreen

__all__ = ["StartScreen"]
