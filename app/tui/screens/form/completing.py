"""The words that can come next on a form's row."""

from collections.abc import Mapping
from typing import get_args

from fracas.app.tui.screens.form.draft import Row, part_kind
from fracas.app.tui.screens.form.values import takes_a_list, takes_commands, takes_pairs
from fracas.content.library import Library
from fracas.rules.core import fields
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.forms import words_of
from fracas.rules.core.system import System
from fracas.rules.core.triggers.form import argument_words, verb_words


@frozen
class Choices:
    """The words that could finish a text, which is `before` and then the `begun` word."""

    before: str
    begun: str
    # Each word with its meaning or "".
    words: Mapping[str, str]
    # Whether more must be typed after the word, as an amount after a type of damage.
    goes_on: bool = False

    @property
    def matches(self) -> dict[str, str]:
        """The words that start with what is begun. One that is typed in full comes first."""
        begun = self.begun.casefold()
        starting = [word for word in self.words if word.casefold().startswith(begun)]
        starting.sort(key=lambda word: word.casefold() != begun)
        return {word: self.words[word] for word in starting}

    @property
    def completed(self) -> str:
        """The text with its last word finished, if that is begun and has a match."""
        if self.begun and self.matches:
            return self.before + next(iter(self.matches))
        return self.before + self.begun


def choices_for(library: Library, row: Row, text: str) -> Choices:
    """Return the choices for the last word of what is typed on a row."""
    if row.kind == "add":
        names = library.names([part_kind(library.system, row)])
        return Choices("", text, words_of(names))
    if row.kind != "value":
        return Choices("", text, {})
    if takes_commands(row.annotation):
        return _in_commands(library.system, text)
    if takes_pairs(row.annotation):
        name_type, _ = get_args(fields.core_type(row.annotation))
        words = row.field.words or words_of(fields.allowed(name_type))
        return Choices(*_parted(text, ","), words, goes_on=True)
    words = row.field.words or words_of(fields.allowed(row.annotation))
    if not takes_a_list(row.annotation):
        return Choices("", text, words)
    before, begun = _parted(text, ",")
    *earlier, _ = begun.split(" ")
    # Known words may also follow one another with no comma, as in `minion harrier`.
    if earlier and all(word.casefold() in words for word in earlier):
        before, begun = _parted(text, " ")
    return Choices(before, begun, words)


def _in_commands(system: System, text: str) -> Choices:
    before, command = _parted(text, ";")
    if " " not in command:
        return Choices(before, command, verb_words(system), goes_on=True)
    return Choices(*_parted(text, " "), argument_words(system), goes_on=True)


def _parted(text: str, separator: str) -> tuple[str, str]:
    """Return the text up to its last item, and that item."""
    last = text.rpartition(separator)[2].lstrip()
    return text.removesuffix(last), last
