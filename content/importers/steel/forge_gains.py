"""The ways in which a Forge Steel hero gains their heroic resource, as triggers."""

import re
from collections.abc import Iterator

from attrs import evolve

from fracas.content.importers.steel.forge_abilities import without_markdown
from fracas.content.importers.steel.forge_features import Features, Json
from fracas.rules.core.state.features import Trigger
from fracas.rules.steel import upkeep
from fracas.rules.steel.sheets import Sheet

_AMOUNT = re.compile(r"(?:(?P<dice>\d{1,2}d\d{1,2})\+?)?(?P<number>\d{1,3})?")
_OPENING = re.compile(
    r"(?:(?P<first>the first time)(?P<round> (?:each|in a)(?: combat)? round)?"
    r"(?: in an encounter)?(?: that)?|whenever|when) ",
    re.IGNORECASE,
)
_CLOSING = re.compile(r"(?: (?:in an|during the) encounter)?\.?$")
_EACH_TURN = "start of your turn"


def gain_triggers(hero: Features, sheet: Sheet) -> tuple[Trigger, ...]:
    """Return the triggers for the hero's gains, beyond what their class gets each turn."""
    triggers: list[Trigger] = []
    each_turn = ""
    for gain in _in_effect(hero):
        amount = "".join(str(gain["value"]).split())
        if gain["trigger"].casefold() == _EACH_TURN:
            each_turn = amount
        else:
            triggers += _triggered(gain, amount, hero.resource, sheet)
    beyond = _beyond_the_usual(each_turn, sheet.resource)
    if beyond:
        name = f"{hero.resource} ({_EACH_TURN})"
        triggers.append(_gaining(Trigger(name=name, on="turn start"), beyond))
    return tuple(triggers)


def _in_effect(hero: Features) -> list[Json]:
    """Return the gains that no later one has replaced."""
    gains = []
    for resource in hero.data("Heroic Resource")[:1]:
        gains += resource.get("gains", [])
    if not gains:
        return []
    for choice in hero.data("Domain"):
        for domain in choice.get("selected") or []:
            own = domain.get("resourceGains", [])
            gains += [each for each in own if each.get("resource") == hero.resource]
    gains += hero.data("Heroic Resource Gain")
    replaced = set()
    for gain in gains:
        replaced.update(gain.get("replacesTags", []))
    return [gain for gain in gains if gain.get("tag") not in replaced]


def _beyond_the_usual(amount: str, resource: str) -> str:
    """Return what of a turn's gain the rules do not give by the resource's name, or ""."""
    usual = _AMOUNT.fullmatch(upkeep.usual_gain(resource))
    own = _AMOUNT.fullmatch(amount)
    if not (usual and usual[0]):
        return amount
    if not (own and amount) or own["dice"] != usual["dice"]:
        return f"{amount} in place of {usual[0]}" if amount else ""
    more = int(own["number"] or 0) - int(usual["number"] or 0)
    return str(more) if more > 0 else ""


def _triggered(gain: Json, amount: str, resource: str, sheet: Sheet) -> Iterator[Trigger]:
    """Yield a gain's triggers. One whose moment is unknown is offered as the hero's turn ends."""
    # The grammar's patterns are slow to compile, and only an import of heroes needs them here.
    from fracas.rules.steel.prose.heroes import moments_of_a_gain

    printed = without_markdown(gain["trigger"])
    opening = _OPENING.match(printed)
    event = _CLOSING.sub("", printed[opening.end() :] if opening else printed)
    shared = Trigger(name=f"{resource} ({event[:1].lower()}{event[1:]})")
    if gain.get("frequency") == "Per Round" or (opening and opening["round"]):
        shared = evolve(shared, limit="round")
    elif gain.get("frequency") == "Per Encounter" or (opening and opening["first"]):
        shared = evolve(shared, limit="fight")
    for moment in moments_of_a_gain(event, sheet) or [Trigger(on="turn end", optional=True)]:
        yield _gaining(evolve(moment, name=shared.name, limit=shared.limit), amount)


def _gaining(trigger: Trigger, amount: str) -> Trigger:
    """Return the trigger that gains an amount. One that is no number or dice is only shown."""
    if amount and _AMOUNT.fullmatch(amount):
        return evolve(trigger, do=(f"gain self resource {amount}",))
    return evolve(trigger, optional=False, text=f"Gain {amount}.")
