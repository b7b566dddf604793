"""Declarations, maneuvers, auras and Sovereign Actions."""

from typing import Annotated, Any

from attrs import evolve

from fracas.rules.core.basics.errors import Incomplete, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold, listed, pick
from fracas.rules.core.commands.fighting import each_once
from fracas.rules.core.commands.roster import equip
from fracas.rules.core.events import Acted
from fracas.rules.core.fields import Amount, Word
from fracas.rules.core.language.declaring import Bonus, Command, Syntax
from fracas.rules.core.language.lookups import ConditionName, Who, Whom
from fracas.rules.core.state import Id
from fracas.rules.sovereigns import attacks, intents, phases, prompting, saves, showing
from fracas.rules.sovereigns.commands.arguments import (
    AnyName,
    DeclarationName,
    ManeuverName,
    Saves,
    ability_named,
)
from fracas.rules.sovereigns.house import Sides
from fracas.rules.sovereigns.sheets import Ability, Fighter, Scene, Step


def _known_or_new(scene: Scene, owner: Fighter, name: str, type: Any, **typed: Any) -> Ability:
    """One of its abilities or, with details or a name that it lacks, one that it gains on the spot."""
    typed = {key: value for key, value in typed.items() if value}
    own = [each for each in owner.sheet.abilities if each.type == type]
    if not typed and any(fold(each.name).startswith(fold(name)) for each in own):
        return ability_named(scene, owner, name, type)
    namesake = next((each for each in owner.sheet.abilities if fold(each.name) == fold(name)), None)
    # A new ability would take its namesake's place in the stat block.
    if namesake and namesake.type != type:
        raise Refused(f"{namesake.name} is {owner.name}'s {namesake.type}, not a {type}.")
    model = ability_named(scene, owner, name, type) if namesake else Ability(name=name, type=type)
    ability = evolve(model, **typed)
    if ability not in own:
        equip(scene, owner.id, ability, showing.gist(owner.sheet, ability))
    return ability


def _require_monster(scene: Scene, fighter: Fighter) -> None:
    attacks.require_able(scene, fighter)
    if fighter.sheet.hero:
        scene.forbid(f"{fighter.name} is a hero: the Enemy Tactical Phase is for monsters.")


@frozen
class Declare(Command):
    """Announce a big move in the tactical phase. It resolves as its owner's next turn starts, unless disrupted."""

    verb = "declare"
    key = "D"
    who: Who
    name: DeclarationName
    step: Annotated[Step | None, Syntax.BARE, "Its step on the ladder"] = None
    die: Annotated[Sides | None, "Sides of its disruption die"] = None
    save: Annotated[Word, "The stat that saves"] = ""
    gives: Annotated[tuple[ConditionName, ...], "Its riders"] = ()
    vigor: Annotated[bool, "It deals Vigor damage"] = False

    def decide(self, scene: Scene) -> None:
        owner, state = scene[self.who], scene.state
        _require_monster(scene, owner)
        if state.round and not intents.in_tactical_phase(state):
            scene.forbid(
                "Declarations are made in the Enemy Tactical Phase, which opens each round."
            )
        if pending := intents.declaration(state, owner):
            scene.forbid(
                f"{owner.name} has already declared {pending.name}, and holds one declaration at a time."
            )
        details = {
            "step": self.step,
            "die": self.die,
            "save": self.save,
            "gives": self.gives,
            "vigor": self.vigor,
        }
        intents.declare(
            scene, owner.id, _known_or_new(scene, owner, self.name, "declaration", **details)
        )


@frozen
class Maneuver(Command):
    """Name a maneuver in the tactical phase. A harmless one works at once, a harmful one on its owner's turn."""

    verb = "maneuver"
    key = "m"
    who: Who
    name: ManeuverName
    targets: Annotated[Whom, Syntax.BARE, "Whom it touches, if it works at once"] = ()
    saves: Saves = ()
    step: Annotated[Step | None, "Its damage; light is its owner's Tier"] = None
    gives: tuple[ConditionName, ...] = ()
    harmful: Annotated[bool, "It touches an enemy"] = False

    def decide(self, scene: Scene) -> None:
        owner, state = scene[self.who], scene.state
        _require_monster(scene, owner)
        details = {"step": self.step, "gives": self.gives, "harmful": self.harmful}
        ability = _known_or_new(scene, owner, self.name, "maneuver", **details)
        if state.round and not intents.in_tactical_phase(state):
            if state.active == owner.id or not owner.sheet.is_sovereign:
                scene.forbid(
                    "Maneuvers are named in the Enemy Tactical Phase, which opens each round."
                )
            _maneuver_now(scene, owner.id, ability, self.targets, self.saves)
        elif ability.touches_an_enemy and state.round:
            self._name(scene, owner, ability)
        else:
            _note_use(scene, owner.id, ability)
            _take_effect(scene, owner.id, ability, self.targets, self.saves)

    def _name(self, scene: Scene, owner: Fighter, ability: Ability) -> None:
        if self.targets:
            raise Refused(
                f"{ability.name} is harmful, so it waits for {owner.name}'s turn: `resolve` says whom it catches."
            )
        if earlier := intents.harmful_maneuver(scene.state, owner):
            scene.forbid(f"{owner.name} has already named {earlier.name} for its turn.")
        _note_use(scene, owner.id, ability)
        scene.emit(Acted(owner.id, "name", cause=ability.name))
        intents.HARMFUL.set(scene, owner.id, ability.name)


def _note_use(scene: Scene, who: Id, ability: Ability) -> None:
    if ability.name in intents.NAMED.of(scene.state, who):
        scene.forbid(f"{scene[who].name} has already named or used {ability.name} this round.")
    intents.NAMED.add(scene, who, ability.name)


def _take_effect(scene: Scene, who: Id, ability: Ability, targets: Whom, totals: Saves) -> None:
    touched = each_once(targets) or [who] * ability.friendly
    saves.unleash(scene, who, ability, saves.paired(touched, totals), "maneuver")


def _maneuver_now(scene: Scene, who: Id, ability: Ability, targets: Whom, totals: Saves) -> None:
    if ability.touches_an_enemy and not targets:
        raise Incomplete(f"Say whom {ability.name} catches.")
    _note_use(scene, who, ability)
    if ability.touches_an_enemy or who != scene.state.active:
        attacks.pay(scene, who)
    _take_effect(scene, who, ability, targets, totals)


@frozen
class Pass(Command):
    """Go on to the next monster in the tactical phase."""

    verb = "pass"
    monsters: Whom

    def decide(self, scene: Scene) -> None:
        if not intents.in_tactical_phase(scene.state):
            raise Refused("This is not the Enemy Tactical Phase.")
        for who in self.monsters:
            prompting.PASSED.set(scene, who, 1)


@frozen
class Resolve(Command):
    """Resolve the declaration that is due, else the harmful maneuver: who is caught, then each one's save."""

    verb = "resolve"
    key = "v"
    caught: Annotated[Whom, Syntax.BARE] = ()
    saves: Saves = ()
    with_: Annotated[AnyName, "Which of the two"] = ""
    by: Annotated[Who | None, "Its owner, out of turn"] = None

    def decide(self, scene: Scene) -> None:
        state = scene.state
        owner = self._owner(scene)
        declared, named = intents.declaration(state, owner), intents.harmful_maneuver(state, owner)
        pending = {each.name: each for each in (declared, named) if each}
        if not pending:
            raise Refused(
                f"{owner.name} has nothing to resolve. Monsters declare and name maneuvers in the tactical phase."
            )
        ability = (
            pending[pick(self.with_, list(pending), "pending move")]
            if self.with_
            else declared or named
        )
        assert ability
        if owner.id != state.active or (
            ability is declared and not intents.due_declaration(state, owner)
        ):
            scene.forbid(f"{ability.name} waits for {owner.name}'s next turn.")
        if owner.id == state.active:
            attacks.pay(scene, owner.id)
        if ability is declared:
            intents.forget_declaration(scene, owner.id)
        else:
            intents.HARMFUL.set(scene, owner.id)
        saves.unleash(scene, owner.id, ability, saves.paired(each_once(self.caught), self.saves))

    def _owner(self, scene: Scene) -> Fighter:
        """Out of turn it is the one monster that has declared, so that the refusal can be forced."""
        state = scene.state
        declarers = [each for each in state.combatants.values() if intents.declaration(state, each)]
        is_a_monsters_turn = state.active and not state[state.active].sheet.hero
        return (
            declarers[0]
            if len(declarers) == 1 and not (self.by or is_a_monsters_turn)
            else scene.actor(self.by)
        )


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
        sovereigns = [
            each for each in scene.state.combatants.values() if each.sheet.is_sovereign and each.up
        ]
        sovereigns = [each for each in sovereigns if self.by in (None, each.id)]
        if len(sovereigns) != 1 or not scene.state.round:
            raise Refused(
                "Say which Sovereign, with by=WHO."
                if sovereigns[1:]
                else "No Sovereign is fighting."
            )
        (sovereign,) = sovereigns
        scene.system.order.end(scene)
        ability = (
            ability_named(scene, sovereign, self.with_, "maneuver", "attack")
            if self.with_
            else attacks.PLAIN
        )
        if ability.type == "maneuver":
            _maneuver_now(scene, sovereign.id, ability, self.targets, self.saves)
        elif len(self.targets) == 1:
            attacks.attack(
                scene, attacks.Swing(sovereign.id, ability, self.bonus, self.dealt), self.targets[0]
            )
        else:
            raise Incomplete("A Sovereign Action buys one attack: say on whom.")


@frozen
class Aura(Command):
    """Let a monster's aura work on those who are in it. It costs no attack."""

    verb = "aura"
    caught: Whom
    saves: Saves = ()
    with_: AnyName = ""
    by: Annotated[Who | None, "Whose aura"] = None

    def decide(self, scene: Scene) -> None:
        state = scene.state
        auras = [
            (each, aura)
            for each in state.combatants.values()
            for aura in phases.usable(state, each, "aura")
            if each.up
            and self.by in (None, each.id)
            and fold(aura.name).startswith(fold(self.with_))
        ]
        if len(auras) != 1:
            names = listed(f"{each.name}'s {aura.name}" for each, aura in auras)
            raise Refused(
                f"Say which, with by= and with=: {names}." if auras else "There is no such aura."
            )
        ((owner, aura),) = auras
        prompting.FELT.about(aura.name).set(scene, owner.id, 1)
        saves.unleash(
            scene, owner.id, aura, saves.paired(each_once(self.caught), self.saves), "radiate"
        )
