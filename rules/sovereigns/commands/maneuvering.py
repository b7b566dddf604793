"""Maneuvers, and the Sovereign Actions that buy a maneuver or an attack."""

from typing import Annotated

from attrs import evolve

from fracas.rules.core.basics.errors import Incomplete, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.commands.fighting import each_once
from fracas.rules.core.fields import Amount, Word
from fracas.rules.core.language.declaring import Bonus, Command, Syntax
from fracas.rules.core.language.lookups import ConditionName, Who, Whom
from fracas.rules.core.state import Id
from fracas.rules.sovereigns import abilities, attacks, initiative, intents, saves, stats
from fracas.rules.sovereigns.commands.arguments import (
    AnyName,
    ManeuverName,
    Saves,
    Takes,
    ability_named,
    known_or_new,
    require_monster,
    require_unspent,
)
from fracas.rules.sovereigns.sheets import Ability, Fighter, Scene, State, Step


@frozen
class Maneuver(Command):
    """Name a maneuver in the tactical phase. A harmless one works at once, a harmful one on its
    owner's turn.
    """

    verb = "maneuver"
    key = "m"
    who: Who
    name: ManeuverName
    targets: Annotated[Whom, Syntax.BARE, "Whom it touches, if it works at once"] = ()
    saves: Saves = ()
    step: Annotated[Step | None, "Its damage; light is its owner's Tier"] = None
    gives: tuple[ConditionName, ...] = ()
    harmful: Annotated[bool, "It touches an enemy"] = False
    save: Annotated[Word, "The stat that saves"] = ""
    takes: Takes = None

    def decide(self, scene: Scene) -> None:
        owner = scene[self.who]
        state = scene.state
        require_monster(scene, owner)
        ability = known_or_new(
            scene,
            owner,
            self.name,
            "maneuver",
            step=self.step,
            gives=self.gives,
            harmful=self.harmful,
            save=self.save,
            takes=self.takes,
            friendly=bool(self.gives) and _are_allies(state, owner, self.targets),
        )
        require_unspent(scene, owner, ability)
        is_harmful = ability.touches_an_enemy
        if self.targets:
            is_harmful = not _are_allies(state, owner, self.targets)
        if state.round and not initiative.in_tactical_phase(state):
            if state.active == owner.id or not owner.sheet.is_sovereign:
                scene.forbid(
                    "Maneuvers are named in the Enemy Tactical Phase, which opens each round."
                )
            _maneuver_now(scene, owner.id, ability, self.targets, self.saves)
        elif is_harmful and state.round:
            self._name_for_its_turn(scene, owner, ability)
        else:
            _note_use(scene, owner.id, ability)
            _take_effect(scene, owner.id, ability, self.targets, self.saves)

    def _name_for_its_turn(self, scene: Scene, owner: Fighter, ability: Ability) -> None:
        """Name a harmful maneuver, which waits for its owner's turn. (Book: Monster Statline.)"""
        if self.targets:
            raise Refused(
                f"{ability.name} is harmful, so it waits for {owner.name}'s turn: "
                "`resolve` says whom it catches."
            )
        earlier = intents.harmful_maneuver(scene.state, owner)
        if earlier:
            scene.forbid(f"{owner.name} has already named {earlier.name} for its turn.")
        _note_use(scene, owner.id, ability)
        intents.name_harmful_maneuver(scene, owner.id, ability)


def _are_allies(state: State, user: Fighter, targets: Whom) -> bool:
    """Return whether there are targets, and all of them are on the user's side."""
    return bool(targets) and all(state[who].side == user.side for who in targets)


def _note_use(scene: Scene, who: Id, ability: Ability) -> None:
    """Note a maneuver as used, and forbid a second use in a round. (Book: Sovereign Actions.)"""
    if ability.name in intents.NAMED.of(scene.state, who):
        scene.forbid(f"{scene[who].name} has already named or used {ability.name} this round.")
    intents.NAMED.add(scene, who, ability.name)


def _take_effect(scene: Scene, who: Id, ability: Ability, targets: Whom, totals: Saves) -> None:
    """Carry out a maneuver. A friendly one with no target goes to its user.

    Allies do not save against what it gives, and enemies do.
    """
    user = scene[who]
    if targets and ability.riders:
        ability = evolve(ability, friendly=_are_allies(scene.state, user, targets))
    touched = each_once(targets) or abilities.in_its_burst(scene.state, user, ability)
    if not touched and ability.friendly:
        touched = [who]
    abilities.take_effect(scene, who, ability, saves.paired(touched, totals), action="maneuver")


def _maneuver_now(scene: Scene, who: Id, ability: Ability, targets: Whom, totals: Saves) -> None:
    """Pay for a maneuver outside the tactical phase, and use it. (Book: Sovereign Actions.)"""
    is_aimed = targets or abilities.finds_its_own_targets(scene.state, scene[who], ability)
    if ability.touches_an_enemy and not is_aimed:
        raise Incomplete(f"Say whom {ability.name} catches.")
    _note_use(scene, who, ability)
    if ability.touches_an_enemy or who != scene.state.active:
        scene.system.budget.spend(scene, who, "ability")
    _take_effect(scene, who, ability, targets, totals)


@frozen
class SovereignAction(Command):
    """End this turn, and spend a Sovereign Action on an attack, or with= a maneuver."""

    verb = "sovereign"
    key = "s"
    rolls = True
    targets: Annotated[Whom, Syntax.BARE] = ()
    saves: Annotated[Saves, Syntax.OPTION] = ()
    with_: Annotated[AnyName, "A maneuver, or a special attack"] = ""
    by: Annotated[Who | None, "Which Sovereign"] = None
    bonus: Bonus = 0
    dealt: Amount | None = None

    def decide(self, scene: Scene) -> None:
        sovereign = self._sovereign(scene.state)
        scene.system.order.end(scene)
        ability = attacks.PLAIN
        if self.with_:
            ability = ability_named(scene, sovereign, self.with_, "maneuver", "attack")
        if ability.type == "maneuver":
            _maneuver_now(scene, sovereign.id, ability, self.targets, self.saves)
        elif len(self.targets) == 1:
            swing = attacks.Swing(sovereign.id, ability, bonus=self.bonus, dealt=self.dealt)
            attacks.attack(scene, swing, self.targets[0])
        else:
            raise Incomplete("A Sovereign Action buys one attack: say on whom.")

    def _sovereign(self, state: State) -> Fighter:
        """Return the Sovereign that `by=` names, or else the only one."""
        sovereigns = [each for each in stats.sovereigns_up(state) if self.by in (None, each.id)]
        if len(sovereigns) > 1:
            raise Refused("Say which Sovereign, with by=WHO.")
        if not sovereigns or not state.round:
            raise Refused("No Sovereign is fighting.")
        return sovereigns[0]
