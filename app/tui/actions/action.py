"""Something that a key does."""

import re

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
    "tab": "Tab",
}


_NAMES = {caption: key for key, caption in _CAPTIONS.items()}
_OTHER_NAME = re.compile(r"space|(ctrl|shift|alt)\+\w+|f\d{1,2}")


def key_captioned(caption: str) -> str | None:
    """Return the key that a hint shows. Some hints, such as "tag", name no one key."""
    if caption in _NAMES:
        return _NAMES[caption]
    if len(caption) == 1:
        return caption
    return caption.casefold() if _OTHER_NAME.fullmatch(caption.casefold()) else None


@frozen
class Action:
    """Something that a key does: a method in a screen's `handlers`, or the command of that name."""

    id: str
    key: str
    help: str
    # An action that a release lacked needs this, since a GM's settings may already use its key.
    # It then goes without one.
    gives_way: bool = False

    @property
    def caption(self) -> str:
        """The key as hints and help show it."""
        is_chord = len(self.key) > 1 and not self.key.isalpha()
        return _CAPTIONS.get(self.key, self.key.title() if is_chord else self.key)
