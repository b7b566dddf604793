"""Declaring a big move, resolving what is due, and auras."""

from typing import Annotated

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold, listed, pick
from fracas.rules.core.commands.fighting import each_once
from fracas.rules.core.events import Reminded
from fracas.rules.core.fields import Word
from fracas.rules.core.language.declaring import Command, Syntax
from fracas.rules.core.language.lookups import ConditionName, Who, Whom
from fracas.rules.core.mechanics import ground
from fracas.rules.core.state import Id
from fracas.rules.sovereigns import (
    abilities,
    auras,
    converting,
    initiative,
    intents,
    prompting,
    saves,
)
from fracas.rules.sovereigns.commands.arguments import (
    AnyName,
    DeclarationName,
    Saves,
    Takes,
    known_or_new,
    require_monster,
    require_unspent,
)
from fracas.rules.sovereigns.house import Sides
from fracas.rules.sovereigns.sheets import Ability, Fighter, Scene, State, Step


@frozen
class Declare(Command):
    """Announce a big move in the tactical phase. It resolves as its owner's next turn starts,
    unless disrupted.
    """

    verb = "declare"
    key = "D"
    who: Who
    name: DeclarationName
    step: Annotated[Step | None, Syntax.BARE, "Its step on the ladder"] = None
    die: Annotated[Sides | None, "Sides of its disruption die"] = None
    save: Annotated[Word, "The stat that saves"] = ""
    gives: Annotated[tuple[ConditionName, ...], "Its riders"] = ()
    vigor: Annotated[bool, "It deals Vigor damage"] = False
    takes: Takes = None

    def decide(self, scene: Scene) -> None:
        owner = scene[self.who]
        state = scene.state
        require_monster(scene, owner)
        if state.round and not initiative.in_tactical_phase(state):
            scene.forbid(
                "Declarations are made in the Enemy Tactical Phase, which opens each round."
            )
        pending = intents.declaration(state, owner)
        if pending:
            scene.forbid(
                f"{owner.name} has already declared {pending.name}, "
                "and holds one declaration at a time."
            )
        ability = known_or_new(
            scene,
            owner,
            self.name,
            "declaration",
            step=self.step,
            die=self.die,
            save=self.save,
            gives=self.gives,
            vigor=self.vigor,
            takes=self.takes,
        )
        require_unspent(scene, owner, ability)
        intents.declare(scene, owner.id, ability)
        warning = converting.ladder_warning(ability)
        if warning:
            scene.emit(Reminded("warning", owner.id, topic=warning, detail=ability.name))


@frozen
class Pass(Command):
    """Go on to the next monster in the tactical phase."""

    verb = "pass"
    monsters: Whom

    def decide(self, scene: Scene) -> None:
        if not initiative.in_tactical_phase(scene.state):
            raise Refused("This is not the Enemy Tactical Phase.")
        for who in self.monsters:
            prompting.PASSED.set(scene, who, 1)


@frozen
class Resolve(Command):
    """Resolve the declaration that is due, else the harmful maneuver: who is caught, then each
    one's save.
    """

    verb = "resolve"
    key = "v"
    caught: Annotated[Whom, Syntax.BARE] = ()
    saves: Saves = ()
    with_: Annotated[AnyName, "Which of the two"] = ""
    by: Annotated[Who | None, "Its owner, out of turn"] = None

    def decide(self, scene: Scene) -> None:
        state = scene.state
        owner = self._owner(scene)
        ability = self._pending(state, owner)
        is_declaration = ability is intents.declaration(state, owner)
        is_early = is_declaration and not intents.due_declaration(state, owner)
        if owner.id != state.active or is_early:
            scene.forbid(f"{ability.name} waits for {owner.name}'s next turn.")
        if owner.id == state.active:
            scene.system.budget.spend(scene, owner.id, "ability")
        if is_declaration:
            intents.forget_declaration(scene, owner.id)
        else:
            intents.forget_harmful_maneuver(scene, owner.id)
        caught = each_once(self.caught) or abilities.in_its_burst(state, owner, ability)
        abilities.take_effect(scene, owner.id, ability, saves.paired(caught, self.saves))

    def _owner(self, scene: Scene) -> Fighter:
        """Return whose ability is resolved.

        Outside any monster's turn it is the one that has declared, so that the refusal can be
        forced.
        """
        state = scene.state
        declarers = [each for each in state.combatants.values() if intents.declaration(state, each)]
        is_a_monsters_turn = state.active and not state[state.active].sheet.hero
        if len(declarers) == 1 and not (self.by or is_a_monsters_turn):
            return declarers[0]
        return scene.actor(self.by)

    def _pending(self, state: State, owner: Fighter) -> Ability:
        """Return the ability that `with=` names, else the declaration, else the maneuver."""
        announced = (intents.declaration(state, owner), intents.harmful_maneuver(state, owner))
        pending = [ability for ability in announced if ability]
        if not pending:
            raise Refused(
                f"{owner.name} has nothing to resolve. "
                "Monsters declare and name maneuvers in the tactical phase."
            )
        if not self.with_:
            return pending[0]
        by_name = {ability.name: ability for ability in pending}
        return by_name[pick(self.with_, list(by_name), "pending move")]


@frozen
class Aura(Command):
    """Let a monster's aura work on those who are in it. It costs no attack."""

    verb = "aura"
    in_triggers = True
    caught: Whom
    saves: Saves = ()
    with_: AnyName = ""
    by: Annotated[Who | None, "Whose aura"] = None

    def decide(self, scene: Scene) -> None:
        whose = self.by
        if scene.firing and not whose:
            whose = scene.firing.owner
        matching = self._matching(scene.state, whose)
        if not matching:
            raise Refused("There is no such aura.")
        if len(matching) > 1:
            names = listed(f"{owner.name}'s {aura.name}" for owner, aura in matching)
            raise Refused(f"Say which, with by= and with=: {names}.")
        owner, aura = matching[0]
        if aura.radius is not None:
            for who in self.caught:
                ground.require_within(scene, owner, scene[who], aura.radius, aura.name)
        prompting.AURA_USED.about(aura.name).set(scene, owner.id, 1)
        caught = saves.paired(each_once(self.caught), self.saves)
        abilities.take_effect(scene, owner.id, aura, caught, action="radiate")

    def _matching(self, state: State, whose: Id | None) -> list[tuple[Fighter, Ability]]:
        """Return each aura that fits its owner and `with=`, with that owner."""
        found = []
        for owner, aura in auras.at_work(state):
            if whose in (None, owner.id) and fold(aura.name).startswith(fold(self.with_)):
                found.append((owner, aura))
        return found
