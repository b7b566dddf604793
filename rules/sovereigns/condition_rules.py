"""Giving and ending conditions: the limit on lost turns, and Sovereign Protection."""

from attrs import evolve

from fracas.rules.core import effects
from fracas.rules.core.deciding.marks import CountMark, WordsMark
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.effects import Duration
from fracas.rules.core.effects.conditions import ConditionRules
from fracas.rules.core.events import Shrugged
from fracas.rules.core.state import Effect, Id
from fracas.rules.sovereigns import conditions, moments, saves, stats
from fracas.rules.sovereigns.house import House
from fracas.rules.sovereigns.sheets import Fighter, Scene, Sheet, State

# The lost turns of no known source that a creature has saved against, and is therefore immune to.
_SAVED_AGAINST = WordsMark("saved_against", "fight")
# Sovereign Actions that Protection has taken from the next round.
OWED = CountMark("owed", "fight")


class LostTurnRules(ConditionRules[Sheet, House]):
    """The rules that hold for every effect, even one that gets past Sovereign Protection."""

    def immunity(self, scene: Scene, bearer: Fighter, effect: Effect) -> str:
        """Return why a lost turn cannot stick, if the bearer has saved against it before.

        That holds against the same source, or where either source is unknown.
        (Book: Converting Creature Abilities.)
        """
        if not conditions.takes_a_turn(effect):
            return ""
        source = _source_of(scene.state, bearer, effect)
        for name, saved_from in immunities(scene.state, bearer):
            is_same_source = source == saved_from or None in (source, saved_from)
            if name == _immunity_name(effect) and is_same_source:
                return "saved before"
        return ""

    def instead(self, scene: Scene, who: Id, effect: Effect) -> bool:
        """Kill whoever is slain, and return whether the effect was that one."""
        if effect.name != "slain":
            return False
        scene.system.harm.go_down(scene, who, "dead", by=effect.source, cause="slain")
        return True

    def timed(self, scene: Scene, who: Id, effect: Effect, until: Duration | None) -> Effect:
        """Return the effect with its clock set. A hero or a Major loses one turn at most.

        (Book: Converting Creature Abilities.)
        """
        effect = super().timed(scene, who, effect, until)
        bearer = scene[who]
        is_limited = conditions.takes_a_turn(effect) and (
            bearer.sheet.hero or bearer.sheet.is_major
        )
        ends_as_its_turn_starts = until is not None and until.edge == "start" and until.whose == who
        if is_limited and not ends_as_its_turn_starts:
            return evolve(effect, until=effects.next_turn(bearer), save_ends=False)
        return effect

    def after_gaining(self, scene: Scene, who: Id, effect: Effect) -> None:
        if conditions.removes(effect):
            scene.announce(Moment(moments.DROPS_OUT, who, effect.source))

    def saves(self, scene: Scene, who: Id, effect: Effect) -> bool:
        """Roll a save against the DC of the effect's source, or else the bearer's own."""
        source = scene[effect.source or who]
        threat = saves.Threat(
            stats.save_dc(source.sheet), effect.name, effect.source, (effect.name,)
        )
        return saves.roll(scene, who, threat)

    def end_by_save(self, scene: Scene, who: Id, effect: Effect) -> None:
        """End every effect of that name, and note any immunity that the save gives."""
        for namesake in scene[who].effects:
            if namesake.name == effect.name:
                super().end_by_save(scene, who, namesake)
        note_save(scene, who, effect)


class SovereignsConditions(LostTurnRules):
    """The rules for an ordinary effect, to which Sovereign Protection applies as well."""

    def instead(self, scene: Scene, who: Id, effect: Effect) -> bool:
        """Trade a Sovereign's lost turn or removal for an Action. (Book: Sovereign Protection.)"""
        if is_protected(scene[who], effect):
            _protect(scene, scene[who], effect)
            return True
        return super().instead(scene, who, effect)


_WITHOUT_PROTECTION = LostTurnRules()


def inflict(
    scene: Scene, who: Id, effect: Effect, until: Duration | None, *, own_result: bool = False
) -> None:
    """Give an effect. One that prints its own result against a Sovereign gets past Protection.

    (Book: Sovereign Protection.)
    """
    rules = _WITHOUT_PROTECTION if own_result else scene.system.condition_rules
    rules.inflict(scene, who, effect, until, cause=effect.origin)


def is_protected(fighter: Fighter, effect: Effect) -> bool:
    """Return whether Sovereign Protection stops the effect. (Book: Sovereign Protection.)"""
    return fighter.sheet.is_sovereign and conditions.disables(effect)


def note_save(scene: Scene, who: Id, effect: Effect) -> None:
    """Make someone immune to a lost turn that they have saved against.

    (Book: Converting Creature Abilities.)
    """
    if not conditions.takes_a_turn(effect):
        return
    name = _immunity_name(effect)
    source = _source_of(scene.state, scene[who], effect)
    saved = _saved_against(source)
    if name not in saved.of(scene.state, who):
        saved.add(scene, who, name)


def immunities(state: State, fighter: Fighter) -> list[tuple[str, Id | None]]:
    """Return each lost turn that the fighter has saved against, with its source if it is known."""
    found: list[tuple[str, Id | None]] = []
    for source in (None, *[each.id for each in state.everyone]):
        names = _saved_against(source).of(state, fighter.id)
        found += [(name, source) for name in names]
    return found


def _saved_against(source: Id | None) -> WordsMark:
    """Return the mark of the lost turns that someone has saved against, from that source."""
    if source is None:
        return _SAVED_AGAINST
    return WordsMark(f"{_SAVED_AGAINST.name}:{source}", _SAVED_AGAINST.span)


def _source_of(state: State, bearer: Fighter, effect: Effect) -> Id | None:
    """Return whose doing the effect is. If it names nobody else, that is an active enemy's."""
    if effect.source and effect.source != bearer.id:
        return effect.source
    if state.active and state[state.active].side != bearer.side:
        return state.active
    return None


def _immunity_name(effect: Effect) -> str:
    """Return what a save gives immunity to: the effect's ability, or else the effect itself."""
    return effect.origin or effect.name


def _protect(scene: Scene, sovereign: Fighter, effect: Effect) -> None:
    """Take a Sovereign Action in place of the effect. Before the fight starts, none is taken.

    With none left, one of next round's goes. In our reading the debt reaches no later round.
    """
    actions = sovereign.pools["sovereign_actions"]
    if scene.state.round and not actions.now:
        scene.emit(Shrugged(sovereign.id, effect.name, "protection on credit"))
        owed = OWED.of(scene.state, sovereign.id) + 1
        OWED.set(scene, sovereign.id, min(actions.top, owed))
        return
    scene.emit(Shrugged(sovereign.id, effect.name, "protection"))
    if scene.state.round:
        scene.fill(sovereign.id, "sovereign_actions", actions.now - 1, "Protection")
