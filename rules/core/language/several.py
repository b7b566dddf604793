"""The words that stand for several creatures, and the roles that a trigger's commands name."""

import re
from collections.abc import Mapping

from attrs import Factory

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold
from fracas.rules.core.mechanics.nearness import is_within
from fracas.rules.core.state import FOES, PARTY, Combatant, Id, State

EXAMPLES = ("all", PARTY, FOES, "near:1", "enemies:1", "allies:1", "enemies", "allies", "others")

_COUNTS = {"one": 1, "two": 2, "three": 3}
_SEVERAL = re.compile(
    r"(?:(?P<count>one|two|three):)?"
    r"(?:(?P<relation>near(?=:)|enemies|allies|others|team)"
    r"(?::(?P<distance>\d{1,3})(?P<around_them>:them)?)?"
    rf"|(?P<whole>all|{PARTY}|{FOES}|(?:side|group):.+))",
    re.ASCII,
)
_LEFT_OUT = ("dead", "fled", "yielded")


class Unbound(str):
    """A role or a word for several, which a trigger keeps as it is until it runs."""

    __slots__ = ()


@frozen
class Roles:
    """How names are read in a trigger's commands."""

    ids: Mapping[str, Id | None] = Factory(dict)
    # Those whom the GM picked, where the trigger left a choice.
    picked: tuple[Id, ...] = ()
    # The trigger is only being given, so nobody plays its roles yet.
    is_unbound: bool = False
    # It comes from a file, which cannot know who is in a fight.
    is_from_a_file: bool = False


class Nobody(Refused):
    """A word in a trigger's command stands for nobody just now."""


class TargetWanted(Refused):
    """A word in a trigger's command leaves the GM a choice of whom."""

    def __init__(self, candidates: list[Id], most: int | None) -> None:
        super().__init__("It needs a target.")
        self.candidates = candidates
        self.most = most


@frozen
class Several:
    """Those for whom a word stands. If it is not `sure`, no map can tell which of them are near."""

    ids: list[Id]
    is_sure: bool = True
    most: int | None = None


def is_for_several(state: State, word: str) -> bool:
    """Return whether the word is one for several, or the name of a side or a group."""
    return bool(_SEVERAL.fullmatch(fold(word))) or bool(_side_or_group(state, fold(word)))


def several(state: State, word: str, centre: Id | None, them: Id | None = None) -> Several:
    """Return those for whom a word for several stands, counted from `centre`.

    With `:them` after its distance, the distance is from `them`, who is left out.
    """
    found = _SEVERAL.fullmatch(fold(word))
    if found is None:
        return Several(still_here(_side_or_group(state, fold(word))))
    most = _COUNTS.get(found["count"])
    if found["whole"] == "all":
        return Several(still_here(list(state.combatants.values())), most=most)
    if found["whole"]:
        name = found["whole"].removeprefix("side:").removeprefix("group:")
        return Several(still_here(_side_or_group(state, name)), most=most)
    if centre is None:
        raise Refused(f"“{word}” is counted from whoever is acting, and nobody is.")
    owner = state[centre]
    related = _related(state, owner, found["relation"])
    if found["distance"] is None:
        return Several(still_here(related), most=most)
    middle = owner
    if found["around_them"]:
        if them is None:
            raise Refused(f"“{word}” is counted from `them`, and there is nobody of that role.")
        middle = state[them]
        related = [each for each in related if each.id != them]
    if state.board is None or not middle.cell:
        return Several(still_here(related), is_sure=False, most=most)
    distance = int(found["distance"])
    near = [who for who in still_here(related) if is_within(state, middle, state[who], distance)]
    return Several(near, most=most)


def _related(state: State, owner: Combatant, relation: str) -> list[Combatant]:
    if relation == "enemies":
        return state.enemies(owner)
    if relation == "allies":
        return state.allies(owner)
    if relation == "team":
        return state.side(owner.side)
    return [each for each in state.combatants.values() if each.id != owner.id]


def _side_or_group(state: State, name: str) -> list[Combatant]:
    if not name:
        return []
    return state.side(name) or [
        each for each in state.combatants.values() if each.group and fold(each.group) == name
    ]


def still_here(combatants: list[Combatant]) -> list[Id]:
    """Return the ids of those who have not died, fled or yielded."""
    return [each.id for each in combatants if each.status not in _LEFT_OUT]
