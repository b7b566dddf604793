"""The Steel Compendium's dynamic terrain, as objects whose triggers say when they act."""

import re
from collections.abc import Iterator
from typing import Any

from attrs import evolve

from fracas.content.importers.steel import compendium
from fracas.content.importers.steel.compendium import plain_text
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.state.features import StandingModifier, Trigger
from fracas.rules.steel.sheets import ALL, DAMAGE_TYPES, Ability, Passage, Sheet, Terrain

_PLAIN_SIZE = re.compile(r"1[TSML]|\d{1,2}", re.IGNORECASE)
_IMMUNITY = re.compile(r"(\d{1,3}) to all damage except ([a-z ,]{1,80})")
_BURST = re.compile(r"(\d{1,2}) burst")
_DAMAGE_TAKEN = re.compile(rf"^the \w+ takes ({'|'.join(DAMAGE_TYPES)}) damage")
_NEARS = re.compile(r"moves (adjacent|within distance)|enters [^,.]{0,40} an adjacent space")
_STARTS_INSIDE = re.compile(r"starts their turn (there|in the)")
_STARTING_DAMAGE = re.compile(
    rf"takes (\d{{1,3}}) ({'|'.join(DAMAGE_TYPES)}) damage if they start their turn in"
)
_NEW_ROUND = re.compile(r"^(a new round starts|at the start of each round)")
_BANE_BESIDE = re.compile(r"is adjacent to [\w ]{1,30} but not in it, this ability takes a bane")


def is_terrain(record: dict[str, Any]) -> bool:
    """Return whether the record is a terrain object: a block of features that can be hit."""
    if record.get("type") == "featureblock":
        return "stamina" in record and "size" in record
    return record.get("type") == "dynamic-terrain"


def stat_block(record: dict[str, Any]) -> Sheet:
    """Return a terrain object, with a trigger for each moment that its text names."""
    stats = {
        plain_text(each["name"]): plain_text(each["value"]) for each in record.get("stats", [])
    }
    size = stats.pop("Size", plain_text(record.get("size")))
    stamina = stats.pop("Stamina", plain_text(record.get("stamina")))
    ev = stats.pop("EV", plain_text(record.get("ev")))
    sheet = _plain_object(record, size, stamina, ev)
    own, inside, beside = _triggers(sheet)
    is_solid = _PLAIN_SIZE.fullmatch(size) or size.casefold().startswith("one square that")
    terrain = Terrain(
        area=bool(inside) or not is_solid,
        difficult="difficult terrain" in size.casefold(),
        hidden=any(each.name == "Hidden" for each in sheet.abilities),
        per_square="per square" in stamina,
        per_patch=" per " in ev,
        inside=tuple(inside),
        beside=tuple(beside),
    )
    facts = [f"{name}: {value.rstrip('.')}" for name, value in stats.items()]
    if not _PLAIN_SIZE.fullmatch(size):
        facts.insert(0, f"Size: {size}")
    return evolve(
        sheet,
        terrain=terrain,
        rules=tuple(own),
        modifiers=tuple(_immunity(stats.get("Immunity", ""))),
        special="; ".join(facts),
    )


def _plain_object(record: dict[str, Any], size: str, stamina: str, ev: str) -> Sheet:
    """Return the object's numbers and abilities. One with no Stamina is immune to all damage."""
    amount = re.match(r"\d{1,6}", stamina)
    kinds = [record.get(key) for key in ("featureblock_type", "terrain_type", "role")]
    as_creature = {
        "name": record.get("name"),
        "level": record.get("level", 1),
        "roles": ["object", *map(plain_text, kinds)],
        "ev": ev,
        "stamina": amount[0] if amount else 1,
        "size": size if _PLAIN_SIZE.fullmatch(size) else "1L",
        "speed": 0,
        "features": [_by_any_user(each) for each in record.get("features", [])],
    }
    sheet, _ = compendium.stat_block(as_creature)
    return sheet if amount else evolve(sheet, immunity={"damage": ALL})


def _by_any_user(feature: dict[str, Any]) -> dict[str, Any]:
    """Return a feature whose usage is a plain action. Who takes it is kept as its printed cost."""
    usage, _, user = plain_text(feature.get("usage")).partition(" (")
    if not user:
        return feature
    return {**feature, "usage": usage, "cost": user.rstrip(")")}


def _immunity(text: str) -> Iterator[StandingModifier]:
    found = _IMMUNITY.match(text.casefold())
    if found:
        exceptions = tuple(each for each in DAMAGE_TYPES if each in found[2])
        changes = {"damage_immunity": int(found[1])}
        yield StandingModifier(name="Immunity", unless=exceptions, changes=changes)


def _triggers(sheet: Sheet) -> tuple[list[Trigger], list[Trigger], list[Trigger]]:
    """Return the object's own triggers, those for whoever is inside it, and those beside it."""
    own: list[Trigger] = []
    inside: list[Trigger] = []
    beside: list[Trigger] = []
    for cause, answer in _causes(sheet):
        if "without shifting" in cause:
            on_entering = evolve(answer, on="enters", unless=("shift",))
        else:
            on_entering = evolve(answer, on="enters")
        if _NEARS.search(cause):
            own.append(evolve(on_entering, within=1))
        elif re.search(r"\benters\b", cause):
            inside.append(on_entering)
        if _STARTS_INSIDE.search(cause):
            inside.append(_on_starting_inside(answer))
        if "ends their turn there" in cause:
            inside.append(evolve(answer, on="turn end"))
        if "starts their turn adjacent" in cause:
            beside.append(_on_starting_beside(sheet, answer))
        if _NEW_ROUND.match(cause):
            own.append(evolve(answer, on="round start"))
        if re.match(r"the \w+ is destroyed", cause):
            own.append(evolve(answer, on="falls"))
        damaged = _DAMAGE_TAKEN.match(cause)
        if damaged:
            own.append(evolve(answer, on="takes damage", if_=(damaged[1],)))
    return own, inside, beside


def _causes(sheet: Sheet) -> Iterator[tuple[str, Trigger]]:
    """Yield the words for what sets each feature off, and its trigger with no moment yet.

    The abilities that follow the upgrades are those of an upgrade, and are left to the Director.
    """
    standard = []
    for ability in sheet.abilities:
        if ability.name.startswith("Upgrade"):
            break
        standard.append(ability)
    reactions = [each for each in standard if each.is_triggered]
    for ability in standard:
        text = _words(ability.effects)
        if ability.is_triggered:
            yield ability.trigger.casefold(), _using(ability)
        elif ability.name == "Activate":
            if not any(each.name in text for each in reactions):
                yield _words(ability.effects[:1]).casefold(), Trigger(name=sheet.name, text=text)
        elif ability.usage == "trait" and _NEW_ROUND.match(text.casefold()):
            yield "a new round starts", Trigger(name=ability.name, text=text)


def _words(passages: tuple[Passage, ...]) -> str:
    return " ".join(" ".join(each.text for each in passages).replace("*", "").split())


def _using(ability: Ability) -> Trigger:
    """Return a trigger that uses the ability if its targets are clear, and else tells of it."""
    text = _words(ability.effects)
    use = f"use {quote(ability.name, always=True)}"
    burst = _BURST.fullmatch(ability.distance)
    if ability.target.casefold().startswith("the triggering creature"):
        do = f"{use} them"
    elif burst and _NEW_ROUND.match(ability.trigger.casefold()):
        do = f"{use} near:{burst[1]}"
    elif ability.tiered:
        return Trigger(name=ability.name, text=f"{ability.trigger} Name its targets with `{use}`.")
    else:
        return Trigger(name=ability.name, text=text)
    if "must be manually reset" in text:
        return Trigger(name=ability.name, do=(do,), limit="fight")
    return Trigger(name=ability.name, do=(do,))


def _on_starting_inside(answer: Trigger) -> Trigger:
    damage = _STARTING_DAMAGE.search(answer.text)
    if damage:
        do = f"damage them {damage[1]} {damage[2]}"
        return Trigger(name=answer.name, on="turn start", do=(do,))
    return evolve(answer, on="turn start")


def _on_starting_beside(sheet: Sheet, answer: Trigger) -> Trigger:
    """Return an offer, since a big creature may be both beside the area and in it."""
    do = answer.do
    if any(_BANE_BESIDE.search(_words(each.effects)) for each in sheet.abilities):
        do = tuple(f"{command} bane" for command in do)
    return evolve(answer, on="turn start", do=do, optional=bool(do))
