"""A line to type on."""

from typing import Any

from textual.widgets import Input


class Field(Input):
    """A one-line input whose cursor does not blink."""

    def __init__(self, value: str = "", placeholder: str = "", **options: Any) -> None:
        super().__init__(value, placeholder, compact=True, **options)
        self.cursor_blink = False  # An idle screen must not wake the processor.
