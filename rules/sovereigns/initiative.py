"""Fixed initiative, with the Enemy Tactical Phase as a stop of its own at the top of each round."""

from itertools import groupby

from fracas.rules.core import effects
from fracas.rules.core.deciding.marks import CountMark
from fracas.rules.core.dice import Dice
from fracas.rules.core.display import Slot, pips
from fracas.rules.core.events import PoolChanged, Reminded
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import Id, Pool
from fracas.rules.core.turns import TurnOrder
from fracas.rules.sovereigns import conditions, intents, phases, saves, stats
from fracas.rules.sovereigns.house import House
from fracas.rules.sovereigns.sheets import Fighter, Scene, Sheet, State

_ROLLED = CountMark("initiative", "fight")
# Someone who arrived after their place in the order had passed.
_LATE = CountMark("late", "round")


def count(state: State, fighter: Fighter) -> int:
    return _ROLLED.of(state, fighter.id) if fighter.sheet.init is None else fighter.sheet.init


def _place(state: State, fighter: Fighter) -> tuple[int, bool]:
    return -count(state, fighter), not (fighter.sheet.hero and state.settings.heroes_win_ties)


def enter(scene: Scene, who: Id) -> None:
    """Takes up a place in a fight that is starting, or has started."""
    fighter, house = scene[who], scene.settings
    if fighter.sheet.init is None and not fighter.sheet.wall:
        rolled = scene.roll(Roll("initiative", Dice(1, house.initiative_die), who))
        _ROLLED.set(scene, who, rolled.total or 0)
    state = scene.state
    if state.acted and _place(state, fighter) < _place(state, state[state.acted[-1]]):
        _LATE.set(scene, who, 1)


def scale(scene: Scene, sovereign: Fighter) -> None:
    """Fits a Sovereign's Vitality to the party, unless the GM has typed one."""
    if not sovereign.sheet.is_sovereign or sovereign.sheet.vitality:
        return
    house, pool = scene.settings, sovereign.pools["vitality"]
    heroes = max(house.fewest_heroes, min(stats.heroes(scene.state), house.most_heroes))
    most = stats.sovereign_vitality(sovereign.sheet.tier, heroes)
    if pool.top == stats.sovereign_vitality(sovereign.sheet.tier) and most != pool.top:
        now = pool.now and max(1, pool.now + most - pool.top)
        cause = f"as for {heroes} heroes" + ", house rule" * (
            stats.heroes(scene.state) not in (3, 5)
        )
        scene.emit(PoolChanged(sovereign.id, "vitality", Pool(now, most), cause))


class Initiative(TurnOrder[Sheet, House]):
    def takes_turns(self, combatant: Fighter) -> bool:
        # A removal that has a clock needs its bearer's turns, to run down.
        removed = any(
            conditions.removes(each) and not (each.until or each.save_ends)
            for each in combatant.effects
        )
        return combatant.status in ("up", "dying") and not (combatant.sheet.wall or removed)

    def waiting(self, state: State) -> list[Fighter]:
        present = (each for each in super().waiting(state) if not _LATE.of(state, each.id))
        return sorted(present, key=lambda each: _place(state, each))

    def may_pick(self, state: State, count: int) -> list[Fighter]:
        return (self.lined_up(state) or self.waiting(state))[:count]

    def upcoming(self, state: State) -> list[Fighter]:
        everyone = filter(self.takes_turns, state.combatants.values())
        return self.may_pick(state, 1) or sorted(everyone, key=lambda each: _place(state, each))[:1]

    def go(self, scene: Scene, picks: tuple[Id, ...]) -> None:
        self.end(scene)
        if not self.waiting(scene.state) and scene.state.acted:
            self.begin_round(scene)
            if not picks:
                return
        self.pass_turn(scene, picks)

    def begin_round(self, scene: Scene) -> None:
        super().begin_round(scene)
        for each in scene.state.combatants.values():
            if each.sheet.is_sovereign:
                owed = conditions.OWED.of(scene.state, each.id)
                actions = max(0, each.pools["sovereign_actions"].top - owed)
                scene.fill(
                    each.id, "sovereign_actions", actions, "owed to Protection" if owed else ""
                )
                conditions.OWED.set(scene, each.id, 0)

    def begin_turn(self, scene: Scene, who: Id) -> None:
        super().begin_turn(scene, who)
        fighter = scene[who]
        if fighter.status == "dying":
            scene.emit(Reminded("death_timer", who))
            return
        if not fighter.sheet.is_minor and (scene.settings.hero_heart or not fighter.sheet.hero):
            vigor, change = (
                fighter.pools["vigor"],
                (fighter.sheet.heart > 0) - (fighter.sheet.heart < 0),
            )
            scene.fill(who, "vigor", max(0, vigor.now + change), "Heart")
        if effect := conditions.disabling(fighter):
            scene.emit(Reminded("lost_turn", who, detail=effect.name.capitalize()))
        for ability in (
            intents.due_declaration(scene.state, fighter),
            intents.harmful_maneuver(scene.state, fighter),
        ):
            if ability and not effect:
                scene.emit(Reminded(ability.type, who, "due", ability.name))
        for enemy in scene.state.enemies(fighter):
            for aura in phases.usable(scene.state, enemy, "aura") if enemy.up else ():
                scene.emit(Reminded("aura", who, detail=f"{enemy.name}'s {aura.name}"))

    def end_turn(self, scene: Scene, who: Id) -> None:
        fighter = scene[who]
        due = intents.due_declaration(scene.state, fighter)
        for ability in filter(None, (due, intents.harmful_maneuver(scene.state, fighter))):
            scene.emit(Reminded(ability.type, who, "lapsed", ability.name))
        if due:
            intents.forget_declaration(scene, who)
        intents.HARMFUL.set(scene, who)
        for effect in fighter.effects:
            dc = stats.save_dc(scene[effect.source or who].sheet)
            if effect.save_ends and saves.save(scene, who, dc, effect.name):
                effects.lift(scene, who, effect.name, "saved")
                conditions.note_save(scene, who, effect)
        super().end_turn(scene, who)

    def queue(self, state: State) -> list[Slot]:
        waiting = self.waiting(state)
        slots = [Slot("now", "now", remark="Tactical phase")] * intents.in_tactical_phase(state)
        if state.active:
            slots.append(Slot("now", "now", (state.active,), _intent(state, state[state.active])))
        slots += [
            _actions(state, each)
            for each in state.combatants.values()
            if each.sheet.is_sovereign and each.up
        ]
        slots += [Slot("next", "next", (each.id,), _intent(state, each)) for each in waiting[:1]]
        for at, (intent, run) in enumerate(groupby(waiting[1:], lambda each: _intent(state, each))):
            slots.append(
                Slot("" if at else "then", "later", tuple(each.id for each in run), intent)
            )
        if state.acted:
            slots.append(Slot("" if waiting else "next", "later", remark="Tactical phase"))
        done = [
            state[who]
            for who in dict.fromkeys(state.acted)
            if who != state.active and who in state.combatants
        ]
        for at, (intent, run) in enumerate(groupby(done, lambda each: _intent(state, each))):
            slots.append(Slot("" if at else "done", "done", tuple(each.id for each in run), intent))
        return slots


def _intent(state: State, fighter: Fighter) -> str:
    declared, named = intents.declaration(state, fighter), intents.harmful_maneuver(state, fighter)
    return " ".join(
        [*([f"!{declared.name}"] if declared else []), *([f"+{named.name}"] if named else [])]
    )


def _actions(state: State, sovereign: Fighter) -> Slot:
    pool, owed = sovereign.pools["sovereign_actions"], conditions.OWED.of(state, sovereign.id)
    return Slot(
        "boss",
        "next",
        remark=f"{sovereign.tag} Actions {pips(pool.now, pool.top)}" + f" −{owed}" * bool(owed),
    )
