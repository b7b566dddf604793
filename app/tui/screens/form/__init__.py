"""The library's forms: for a stat block, for its parts, and for triggers and modifiers."""

from fracas.app.tui.screens.form.entries import entry_card, entry_form, store

__all__ = ["entry_card", "entry_form", "store"]
