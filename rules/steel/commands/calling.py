"""A result that a player calls out, typed as it is said."""

import re
from typing import Annotated

from attrs import evolve

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.fields import Small
from fracas.rules.core.language.declaring import Command, Syntax
from fracas.rules.core.language.lookups import By, Unchecked, Whom
from fracas.rules.steel import abilities, actions, counters
from fracas.rules.steel.abilities import Use
from fracas.rules.steel.commands.attacking import TierNumber, on_the_spot
from fracas.rules.steel.sheets import DAMAGE_TYPES, Scene

_SHORTHAND = re.compile(r"\b(p|pl|s)(\d+)\b")
_WAYS = {"p": "push", "pl": "pull", "s": "slide"}
_CLAUSE = re.compile(
    rf"(?P<damage>\d+(?: (?:{'|'.join(DAMAGE_TYPES)}))?)(?: damage)?(?: |$)"
    r"|(?P<potency>[marip] ?< ?-?\d+ )?(?P<rest>(?:vertical )?(?:push|pull|slide) \d+|\S+)"
    r"(?: \(?(?P<ends>save|eot)(?: ends)?\)?)?(?: |$)"
)


@frozen
class Tier(Command):
    """Enter what a player calls out: `tier Ogre 2 9 p2` is tier 2, 9 damage, push 2. Also: 4 fire pl3 s1 slowed save"""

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
        ability = on_the_spot(
            (_spelt_out(" ".join(self.result)),) * 3, ("area",) * self.area, abilities.CALLED
        )
        ability = evolve(
            ability,
            usage="triggered" if self.triggered else "maneuver" if self.maneuver else "main",
        )
        abilities.use(
            scene, Use(user.id, ability, tier=self.tier, spend=self.spend), list(self.targets)
        )
        if self.surges:
            counters.spend_surges(scene, user.id, self.surges)
        if self.critical and ability.usage == "main":
            actions.critical_hit(scene, [user.id])


def _spelt_out(said: str) -> str:
    """A call as a stat block would print it."""
    clauses = []
    for found in _CLAUSE.finditer(
        _SHORTHAND.sub(lambda short: f"{_WAYS[short[1]]} {short[2]}", said.casefold())
    ):
        ends = {"save": " (save ends)", "eot": " (EoT)"}.get(found["ends"], "")
        potency = re.sub(r" ?< ?", " < ", found["potency"] or "").upper()
        clauses.append(
            f"{found['damage']} damage" if found["damage"] else f"{potency}{found['rest']}{ends}"
        )
    return "; ".join(clauses) or "No effect."
