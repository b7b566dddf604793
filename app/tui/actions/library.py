"""The keys of the library and its forms."""

from fracas.app.tui.actions.action import Action

LIBRARY_ACTIONS = (
    Action("system", "f2", "Filter by system"),
    Action("level", "f3", "Filter by level or Tier"),
    Action("role", "f4", "Filter by kind or role"),
    Action("up", "up", "The entry above"),
    Action("down", "down", "The entry below"),
    Action("page_back", "pageup", "Go back in the stat block"),
    Action("page_on", "pagedown", "Show more of the stat block"),
    Action("new", "ctrl+n", "Make a new entry"),
    Action("copy", "ctrl+y", "Copy this one"),
    Action("editor", "ctrl+o", "Edit it in $EDITOR"),
    Action("correct", "ctrl+r", "Correct how one of its features is read", gives_way=True),
    Action("paste", "f5", "Paste a whole stat block", gives_way=True),
)
PASTE_ACTIONS = (
    Action("keep", "ctrl+s", "Keep the stat block", gives_way=True),
    Action("more", "f2", "Show more of its card", gives_way=True),
)
FORM_ACTIONS = (
    Action("save", "ctrl+s", "Save"),
    Action("remove", "delete", "Clear this field"),
    Action("card", "f2", "Show the whole card", gives_way=True),
)
