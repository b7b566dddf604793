"""A result that a player calls out, typed as it is said."""

import re
from typing import Annotated

from attrs import evolve

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.fields import Small
from fracas.rules.core.language.declaring import Command, Syntax
from fracas.rules.core.language.lookups import By, Unchecked, Whom
from fracas.rules.steel import abilities, counters
from fracas.rules.steel.ability_use import CALLED, AbilityUse
from fracas.rules.steel.commands.attacking import TierNumber, on_the_spot
from fracas.rules.steel.sheets import DAMAGE_TYPES, Scene

_SHORTHAND = re.compile(r"\b(p|pl|s)(\d+)\b")
_WAYS = {"p": "push", "pl": "pull", "s": "slide"}
_DURATIONS = {"save": " (save ends)", "eot": " (EoT)"}
_CLAUSE = re.compile(
    rf"(?P<damage>\d+(?: (?:{'|'.join(DAMAGE_TYPES)}))?)(?: damage)?(?: |$)"
    r"|(?P<potency>[marip] ?< ?-?\d+ )?(?P<rest>(?:vertical )?(?:push|pull|slide) \d+|\S+)"
    r"(?: \(?(?P<ends>save|eot)(?: ends)?\)?)?(?: |$)"
)


@frozen
class Tier(Command):
    """Enter what a player calls out: `tier Ogre 2 9 p2` is tier 2, 9 damage, push 2. Also: 4 fire
    pl3 s1 slowed save
    """

    verb = "tier"
    key = "t"
    targets: Whom
    tier: TierNumber
    result: Annotated[tuple[Annotated[str, Unchecked("RESULT…")], ...], Syntax.REPEATS] = ()
    area: Annotated[bool, "It is an area, which matters to minions and to the hidden"] = False
    maneuver: Annotated[bool, "It took a maneuver, not the main action"] = False
    triggered: Annotated[bool, "It took a triggered action"] = False
    critical: Annotated[bool, "A natural 19 or 20"] = False
    spend: Annotated[Small | None, "The heroic resource that it cost"] = None
    surges: Annotated[
        Small, "The surges that were spent on it; their damage is part of the call"
    ] = 0
    by: By = None

    def decide(self, scene: Scene) -> None:
        user = scene.actor(self.by)
        result = _spelt_out(" ".join(self.result))
        keywords = ("area",) if self.area else ()
        ability = on_the_spot((result,) * 3, keywords, CALLED)
        if self.triggered:
            ability = evolve(ability, usage="triggered")
        elif self.maneuver:
            ability = evolve(ability, usage="maneuver")
        used = AbilityUse(
            user.id, ability, tier=self.tier, spend=self.spend, is_critical=self.critical
        )
        abilities.use(scene, used, list(self.targets))
        if self.surges:
            counters.spend_surges(scene, user.id, self.surges)


def _spelt_out(said: str) -> str:
    """Return a call as a stat block would print it."""
    in_full = _SHORTHAND.sub(lambda short: f"{_WAYS[short[1]]} {short[2]}", said.casefold())
    clauses = []
    for found in _CLAUSE.finditer(in_full):
        if found["damage"]:
            clauses.append(f"{found['damage']} damage")
        else:
            potency = re.sub(r" ?< ?", " < ", found["potency"] or "").upper()
            duration = _DURATIONS.get(found["ends"], "")
            clauses.append(f"{potency}{found['rest']}{duration}")
    return "; ".join(clauses) or "No effect."
