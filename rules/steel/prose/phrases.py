"""The tables of the grammar, in which a phrase is read against a creature and its ability."""

from typing import TypeVar

from fracas.rules.core.basics.prose import PhraseTable
from fracas.rules.steel.prose.context import Context

T = TypeVar("T")


class Phrases(PhraseTable[T, Context]):
    """The ways of saying one kind of thing, such as a moment or a duration."""
