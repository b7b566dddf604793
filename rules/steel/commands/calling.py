"""A result that a player calls out, typed as it is said."""

import re
from typing import Annotated

from attrs import evolve

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.fields import Small
from fracas.rules.core.language.declaring import Command, Syntax
from fracas.rules.core.language.lookups import By, Unchecked, Whom
from fracas.rules.steel import abilities, counters, results
from fracas.rules.steel.ability_use import CALLED, AbilityUse
from fracas.rules.steel.commands.attacking import (
    AbilityName,
    TierNumber,
    ability_named,
    on_the_spot,
)
from fracas.rules.steel.edges import Situation
from fracas.rules.steel.sheets import DAMAGE_TYPES, Ability, Fighter, Scene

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
    pl3 s1 slowed save. With an ability named, the tier alone is enough.
    """

    verb = "tier"
    key = "t"
    targets: Whom
    tier: TierNumber
    result: Annotated[tuple[Annotated[str, Unchecked("RESULT…")], ...], Syntax.REPEATS] = ()
    with_: Annotated[AbilityName, "The ability, with its cost, results, keywords and effect"] = ""
    ranged: Annotated[bool, "One that could be melee is used at range"] = False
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
        clauses = _spelt_out(" ".join(self.result))
        if self.with_:
            abilities.use(scene, self._of_the_named(user, clauses), list(self.targets))
            return
        result = "; ".join(clauses) or "No effect."
        keywords = ("area",) if self.area else ()
        used = self._use_of(user, on_the_spot((result,) * 3, keywords, CALLED))
        abilities.use(scene, evolve(used, includes_surges=bool(self.surges)), list(self.targets))
        if self.surges:
            counters.spend_surges(scene, user.id, self.surges)

    def _use_of(self, user: Fighter, ability: Ability) -> AbilityUse:
        if self.triggered:
            ability = evolve(ability, usage="triggered")
        elif self.maneuver:
            ability = evolve(ability, usage="maneuver")
        situation = Situation(frozenset(["ranged"])) if self.ranged else Situation()
        return AbilityUse(
            user.id, ability, situation, tier=self.tier, spend=self.spend, is_critical=self.critical
        )

    def _of_the_named(self, user: Fighter, clauses: list[str]) -> AbilityUse:
        """Return a use of the named ability. Damage or effects that are called replace its own."""
        ability = ability_named(user, self.with_)
        if ability.tiered is None:
            raise Refused(f"{ability.name} has no tiers. Give it with `use`.")
        effects = [each for each in clauses if _leading_damage(each) is None]
        if effects:
            ability = _with_effects(ability, effects)
        used = evolve(self._use_of(user, ability), surges=self.surges)
        damages = list(filter(None, map(_leading_damage, clauses)))
        if len(damages) > 1:
            raise Refused("Call one amount of damage for a named ability, or leave its name out.")
        if damages:
            return evolve(used, dealt=damages[0].amount, type="".join(damages[0].types))
        return used


def _leading_damage(text: str) -> results.Damage | None:
    """Return the damage with which a result begins, if it does."""
    clauses = results.read(text)
    return clauses[0] if clauses and isinstance(clauses[0], results.Damage) else None


def _with_effects(ability: Ability, effects: list[str]) -> Ability:
    """Return the ability with these effects in place of all that its tiers do beyond damage."""
    passages = []
    for passage in ability.effects:
        if passage is ability.tiered:
            tiers = []
            for printed in passage.tiers:
                kept = [each for each in printed.split(";") if _leading_damage(each)]
                tiers.append("; ".join([*kept, *effects]))
            passage = evolve(passage, tiers=tuple(tiers))
        passages.append(passage)
    return evolve(ability, effects=tuple(passages))


def _spelt_out(said: str) -> list[str]:
    """Return the clauses of a call as a stat block would print them."""
    in_full = _SHORTHAND.sub(lambda short: f"{_WAYS[short[1]]} {short[2]}", said.casefold())
    clauses = []
    for found in _CLAUSE.finditer(in_full):
        if found["damage"]:
            clauses.append(f"{found['damage']} damage")
        else:
            potency = re.sub(r" ?< ?", " < ", found["potency"] or "").upper()
            duration = _DURATIONS.get(found["ends"], "")
            clauses.append(f"{potency}{found['rest']}{duration}")
    return clauses
