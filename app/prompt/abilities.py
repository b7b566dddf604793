"""Which ability of whose card a half-typed line uses."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import fold
from fracas.rules.core.display import Card
from fracas.rules.core.language.lookups import Context
from fracas.rules.core.language.parsing import PartialRequest
from fracas.rules.core.language.tokens import tokens
from fracas.rules.core.state import Id


def ability_in(line: str, context: Context, card_of: Callable[[Id], Card]) -> tuple[Id, int] | None:
    """Return whose ability the line uses and its index on their card, if the line uses one."""
    verb, given = _so_far(line, context)
    user = given.get("by") or given.get("who") or context.state.active or ""
    name = fold(str(given.get("with_") or given.get("name") or ""))
    is_a_plain_attack = verb == "attack" and not (name or given.get("tiers"))
    if not (name or is_a_plain_attack) or user not in context.state.combatants:
        return None
    found = []
    for index, each in enumerate(card_of(user).lines):
        if is_a_plain_attack and each.is_signature:
            return user, index
        names_an_ability = "with_" in given or each.command.startswith(f"{verb} ")
        if name and names_an_ability and fold(each.name).startswith(name):
            if fold(each.name) == name:
                return user, index
            found.append((user, index))
    return found[0] if found else None


def _so_far(line: str, context: Context) -> tuple[str, Mapping[str, Any]]:
    """Return a line's verb and its arguments, less a last word that is still being typed."""
    words = list(tokens(line))
    for text in (line, line[: words[-1].start] if words else ""):
        with suppress(Refused):
            request = PartialRequest.of(text, context)
            return request.command.verb, request.values
    return "", {}
