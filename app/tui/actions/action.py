"""Something that a key does."""

from fracas.rules.core.basics.frozen import frozen

_CAPTIONS = {
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "escape": "Esc",
    "home": "Home",
    "end": "End",
    "enter": "Enter",
    "delete": "Del",
}


@frozen
class Action:
    """Something that a key does: a method in a screen's `handlers`, or the command of that name."""

    id: str
    key: str
    help: str

    @property
    def caption(self) -> str:
        """The key as hints and help show it."""
        is_chord = len(self.key) > 1 and not self.key.isalpha()
        return _CAPTIONS.get(self.key, self.key.title() if is_chord else self.key)
