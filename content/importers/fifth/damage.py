"""Damage as it is printed, such as `5 (1d6 + 2) slashing damage plus 3 (1d6) fire damage`."""

import re

from fracas.content.importers.fifth.words import CONDITION, IT, ITS, KIND, TARGET
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.prose import PhraseTable, part

_DICE = r"\d{1,2}d\d{1,3}(?: ?[+-] ?\d{1,3}(?:d\d{1,3})?){0,3}"
# An average and its dice, of which a bracket may be lost; dice alone; or a number alone.
AMOUNT = rf"(?:\d{{1,4}} \(? ?{_DICE} ?\)?|\(?{_DICE}\)?|\d{{1,4}}(?: \(\d{{1,3}}\))?)"
ONE_DAMAGE = rf"{AMOUNT}(?: points of| magical)?(?:(?: {KIND})? damage| {KIND}$)"
DAMAGE = rf"{ONE_DAMAGE}(?:,? (?:plus|and) {ONE_DAMAGE}){{0,4}}"

_FIRST = re.compile(rf"(?P<damage>{ONE_DAMAGE})(?P<where> in melee)?")
_ADDED = re.compile(rf"(?:,? |—)(?:plus|and) (?:an extra |an additional )?(?P<damage>{ONE_DAMAGE})")
_INSTEAD = re.compile(rf"(?:,? |—)or (?P<damage>{DAMAGE}) (?P<when>[^,—]+)")
_PROVISO = re.compile(r" (?:if|when|while|against|to|unless|at|for|on)\b[^,—]*")

# When damage is added or replaced, as the test of a part.
_WHEN = PhraseTable[str, None]()
_WHEN.fix(
    f"if (?:the attack roll had advantage|{IT} had advantage on the attack roll)", "advantage"
)
_WHEN.fix(f"if @ (?:is bloodied|has half (?:of )?{ITS} hit points or fewer)", "self:bloodied")
_WHEN.fix(f"if {TARGET} is bloodied", "them:bloodied")
_WHEN.fix("at range", "ranged")


@_WHEN.add(f"if the target is (?P<condition>{CONDITION})(?P<by> by @)?")
def _target_has(found: re.Match[str], _: None) -> str:
    return f"them:{found['condition']}{' by self' if found['by'] else ''}"


@frozen
class Opening:
    """The damage with which a sentence opens, and the words after it."""

    parts: tuple[str, ...]
    rest: str
    # Whether it names further or other damage for a case that cannot be tested.
    has_an_exception: bool = False


def amount_of(text: str) -> str:
    """Return the dice of an amount, or its number if it has none."""
    dice = re.search(_DICE, text)
    return dice[0].replace(" ", "") if dice else text.split(maxsplit=1)[0]


def parts_in(text: str) -> tuple[str, ...]:
    """Return each part of some plain damage, such as `1d6+2 slashing`."""
    found = re.findall(rf"({AMOUNT})(?: points of| magical)?( {KIND})?(?: damage|$)", text)
    return tuple(amount_of(amount) + kind for amount, kind in found)


def opening_damage(plain: str) -> Opening | None:
    """Return the damage with which a sentence opens, if it surely deals some."""
    first = _FIRST.match(plain)
    if first is None:
        return None
    parts = list(parts_in(first["damage"]))
    rest = plain[first.end() :]
    if _PROVISO.match(rest) or (part(first, "where") and not _INSTEAD.match(rest)):
        return None
    has_an_exception = False
    while found := _ADDED.match(rest) or _INSTEAD.match(rest):
        rest = rest[found.end() :]
        when = part(found, "when")
        proviso = None if when else _PROVISO.match(rest)
        if proviso:
            when = proviso[0].strip()
            rest = rest[proviso.end() :]
        test = _WHEN.whole(when, None)
        if not when:
            parts += parts_in(found["damage"])
        elif test is None or any(" if " in each for each in parts):
            has_an_exception = True
        else:
            if found.re is _INSTEAD:
                parts = [f"{each} unless {test}" for each in parts]
            parts += [f"{each} if {test}" for each in parts_in(found["damage"])]
    return Opening(tuple(parts), rest, has_an_exception)
