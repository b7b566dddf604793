"""The “If the target is …,” with which a sentence may open."""

import re

from fracas.content.importers.fifth.words import CREATURE_TYPES, FEET, SIZE
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.prose import OR, Match, PhraseTable


@frozen
class Proviso:
    """What must hold and what must not. `question` is a part that only the GM can answer."""

    tests: tuple[str, ...] = ()
    exceptions: tuple[str, ...] = ()
    question: str = ""

    def along_with(self, other: "Proviso") -> "Proviso":
        """Return the proviso that holds when both do."""
        return Proviso(
            (*self.tests, *other.tests),
            (*self.exceptions, *other.exceptions),
            self.question or other.question,
        )


_SORT = f"(?:{'|'.join(CREATURE_TYPES)}|elf)"
_IS = "(?:the )?target is"
_PROVISOS = PhraseTable[Proviso, None]()
_PROVISOS.fix(f"{_IS} a creature", Proviso())


@_PROVISOS.add(f"{_IS} (?:an? )?({SIZE} or (?:smaller|larger))(?: creature)?")
def _of_a_size(found: Match, _: None) -> Proviso:
    return Proviso((f"them:{found[1]}",))


@_PROVISOS.add(
    f"{_IS} a creature (?:that isn't|other than) ((?:an? )?{_SORT}(?:{OR}(?:an? )?{_SORT})*)",
    f"{_IS} a non-({_SORT}) creature",
)
def _not_of_a_sort(found: Match, _: None) -> Proviso:
    return Proviso(exceptions=tuple(f"them:{each}" for each in re.findall(_SORT, found[1])))


@_PROVISOS.add(
    rf"@ moved (?:at least )?(\d{{1,3}})\+? {FEET} straight toward (?:it|the target)"
    " immediately before the hit"
)
def _after_a_charge(found: Match, _: None) -> Proviso:
    return Proviso(question=f"if it charged {found[1]} ft")


def proviso_of(plain: str) -> tuple[Proviso | None, str]:
    """Return a sentence's proviso, or None if that is not understood, and the words after it."""
    if not plain.startswith("if "):
        return Proviso(), plain
    return _joined(plain.removeprefix("if "))


def _joined(words: str) -> tuple[Proviso | None, str]:
    for proviso, rest in _PROVISOS.starting(words, None):
        if rest.startswith(", "):
            return proviso, rest.removeprefix(", ")
        if rest.startswith(" and "):
            other, rest = _joined(rest.removeprefix(" and "))
            if other:
                return proviso.along_with(other), rest
    return None, words
