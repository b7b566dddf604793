"""An ability's moments, target by target: being targeted, hit and affected."""

from collections.abc import Iterable, Mapping

from attrs import evolve

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.mechanics import attacks
from fracas.rules.core.state import Id
from fracas.rules.steel import draining, once
from fracas.rules.steel.ability_use import AbilityUse
from fracas.rules.steel.sheets import Scene, State
from fracas.rules.steel.targeting import Attackers
from fracas.rules.steel.vocabulary import Words


@frozen
class Aim:
    """An ability as it bears on one target: who attacks it, the words known so far, its tier."""

    attackers: tuple[Id, ...]
    words: Words = frozenset()
    tier: int | None = None

    @property
    def leader(self) -> Id:
        """The attacker who stands for them all."""
        return self.attackers[0]

    def at_tier(self, tier: int, words: Iterable[str] = ()) -> "Aim":
        """Return the aim once its tier is known, with what else the roll has told."""
        return evolve(self, words=self.words | {f"tier {tier}", *words}, tier=tier)


Aims = Mapping[Id, Aim]


def with_manner(state: State, used: AbilityUse, attacker: Id, target: Id, words: Words) -> Words:
    """Return the words with melee or ranged, whichever holds between these two."""
    manner = used.manner(state, attacker, target)
    if manner.melee:
        return words | {"melee"}
    if manner.ranged:
        return words | {"ranged"}
    return words


def aim(scene: Scene, used: AbilityUse, attackers: Attackers, words: Words) -> Aims:
    """Announce whom the ability targets, and return those whom it then goes for."""
    aims: dict[Id, Aim] = {}
    for named, group in attackers.items():
        told = with_manner(scene.state, used, group[0], named, words)
        if not aims:
            told |= {"first target"}
        with attacks.attacking(scene, told):
            target = attacks.aim(scene, group[0], named)
        earlier = aims[target].attackers if target in aims else ()
        aims[target] = Aim(tuple(dict.fromkeys([*earlier, *group])), told)
    return aims


def land(scene: Scene, aims: Aims) -> None:
    """Announce that each target is hit, as in this game every target is."""
    for target, each in aims.items():
        with attacks.attacking(scene, each.words):
            attacks.land(scene, each.leader, target)


def affect(scene: Scene, target: Id, aimed: Aim) -> None:
    """Announce that the ability has done all that it does to one target."""
    once.use_up_by_ability(scene, aimed.leader, target, aimed.words)
    scene.announce(Moment("affects", aimed.leader, target, aimed.words))


def conclude(scene: Scene, used: AbilityUse, user: Id, aims: Aims, words: Words) -> None:
    """Announce that the ability has been used, with the words that hold for all its targets."""
    if aims:
        words = frozenset.intersection(*(each.words for each in aims.values()))
    else:
        words = with_manner(scene.state, used, user, user, words)
    draining.remember(scene, user)
    scene.announce(Moment("uses", user, words=words))
