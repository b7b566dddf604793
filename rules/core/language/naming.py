"""Whom a word names: a name, a tag, a word for several, an area, or a role in a trigger."""

import re
from collections.abc import Mapping

from attrs import evolve

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import advice, fold, likely_slip_for, listed
from fracas.rules.core.language.places import area_named, is_area
from fracas.rules.core.language.several import (
    EXAMPLES,
    Nobody,
    Roles,
    Several,
    TargetWanted,
    Unbound,
    is_for_several,
    several,
    still_here,
)
from fracas.rules.core.mechanics.features import ROLES, is_so
from fracas.rules.core.mechanics.roster import TAGS
from fracas.rules.core.state import Combatant, Id, State

_RANGE = re.compile(r"(\w+)[-–](\w+)")


def find(state: State, text: str, among: Mapping[Id, Combatant] | None = None) -> Id:
    """Return whom a word names: by a whole name, else a tag, else the start of just one name."""
    among = state.combatants if among is None else among
    if text.startswith("@") and text[1:] in among:
        return text[1:]
    found = _matching(among, fold(text))
    if len(found) == 1:
        return found[0].id
    if found:
        names = listed(f"{each.name} ({each.tag})" for each in found)
        raise Refused(
            f"“{text}” could be {names}. Use the tag, or the whole name in double quotes."
        )
    hint = advice(text, (each.name for each in among.values())) or " Add someone first."
    raise Refused(f"Nobody in this fight is called “{text.removeprefix('@')}”.{hint}")


def typed_at_the_table(
    state: State, text: str, among: Mapping[Id, Combatant], *, only_one: bool
) -> list[Id]:
    """Return whom the GM means. Names and tags come before the words for several."""
    if state.board and is_area(text) and not only_one:
        caught = area_named(state, text).catches(state)
        if not caught:
            raise Refused("That area catches nobody.")
        return caught
    found = range_of_tags(text, among)
    is_a_name = text.startswith("@") or not (found or is_for_several(state, text))
    if is_a_name or _matching(among, fold(text)):
        return [find(state, text, among)]
    found = found or several(state, text, state.active)
    if not found.is_sure:
        raise Refused(f"“{text}” needs a map, with whoever is acting on it. Name them instead.")
    if not found.ids:
        raise Refused(f"“{text}” stands for nobody just now.")
    most = 1 if only_one else found.most
    if most is not None and len(found.ids) > most:
        names = listed(state[who].name for who in found.ids)
        raise Refused(f"“{text}” could be {names}. Say which.")
    return found.ids


def range_of_tags(text: str, among: Mapping[Id, Combatant]) -> Several | None:
    """Return those from one tag to another, as in `a-e`, or None if the text is no such range."""
    ends = _RANGE.fullmatch(fold(text))
    if ends is None or not all(tag in TAGS for tag in ends.groups()):
        return None
    first, last = sorted(map(TAGS.index, ends.groups()))
    tags = TAGS[first : last + 1]
    return Several(still_here([each for each in among.values() if each.tag in tags]))


def in_a_trigger(state: State, text: str, roles: Roles, *, only_one: bool) -> list[Id] | None:
    """Return whom a word in a trigger's command stands for, or None if it is a name.

    Roles and the words for several come before names. It raises Nobody if the word stands for no
    one, and TargetWanted if it leaves a choice that the GM has not made. After slashes, a word may
    say what they must be: `enemies:2/prone|grabbed/not-minion`.
    """
    word, *filters = fold(text).split("/")
    if not (word in ROLES or is_area(word) or is_for_several(state, word)):
        if roles.is_from_a_file:
            hint = advice(word, (*ROLES, *EXAMPLES))
            raise Refused(f"A file names only roles and the words for several, not “{text}”.{hint}")
        meant = likely_slip_for(word, ROLES)
        if meant and not _matching({each.id: each for each in state.expected}, word):
            raise Refused(f"Nobody in this fight is called “{text}”. Did you mean {meant}?")
        return None
    if roles.is_unbound:
        return [Unbound(fold(text))]
    owner = roles.ids.get("self")
    if word in ROLES:
        who = roles.ids.get(word)
        ids = [who] if who and who in state.combatants else []
    elif is_area(word):
        ids = area_named(state.but(active=owner), word).catches(state)
    else:
        found = several(state, word, owner, roles.ids.get("them"))
        found = evolve(found, ids=_filtered(state, found.ids, filters, roles))
        ids = _chosen(found, roles.picked, only_one=only_one)
    ids = _filtered(state, ids, filters, roles)
    if not ids:
        raise Nobody(f"“{text}” stands for nobody just now.")
    return ids


def _filtered(state: State, ids: list[Id], filters: list[str], roles: Roles) -> list[Id]:
    for each in filters:
        words = each.removeprefix("not-").split("|")
        so = {
            who for who in ids if any(is_so(state, state[who], word, roles.ids) for word in words)
        }
        is_wanted = not each.startswith("not-")
        ids = [who for who in ids if (who in so) == is_wanted]
    return ids


def _chosen(found: Several, picked: tuple[Id, ...], *, only_one: bool) -> list[Id]:
    """Return all for whom a word stands or, where it leaves a choice, those who were picked."""
    most = 1 if only_one else found.most
    leaves_a_choice = not found.is_sure or (most is not None and len(found.ids) > most)
    if not (leaves_a_choice and found.ids):
        return found.ids
    if not picked:
        raise TargetWanted(found.ids, most)
    return [who for who in picked if who in found.ids]


def _matching(among: Mapping[Id, Combatant], wanted: str) -> list[Combatant]:
    everyone = among.values()
    found = [each for each in everyone if fold(each.name) == wanted]
    if not found:
        found = [each for each in everyone if each.tag == wanted]
    if not found and wanted:
        found = [each for each in everyone if fold(each.name).startswith(wanted)]
    return found
