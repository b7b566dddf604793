"""Defences, hit points, and what happens at 0."""

from collections.abc import Sequence

from fracas.rules.core import effects
from fracas.rules.core.dice import Modifier, telling, total
from fracas.rules.core.events import Acted, Harmed, StatusChanged
from fracas.rules.core.mechanics.harm import Blow, Harm
from fracas.rules.core.state import Effect, Id, Status
from fracas.rules.games import dying
from fracas.rules.games.blows import GameBlow, Portion
from fracas.rules.games.modifiers import why
from fracas.rules.games.saves import Threat, roll_save
from fracas.rules.games.sheets import Fighter, House, Scene, Sheet, State

_DOWN = ("dying", "stable", "out")
# The origin of the condition of someone who was knocked out at 1 hit point.
_SPARED = "spared"


class GameHarm(Harm[Sheet, House]):
    """Damage takes temporary hit points, and then hit points, which stop at 0."""

    def after_defences(self, scene: Scene, target: Fighter, blow: Blow) -> list[Modifier]:
        workings = list(blow.terms)
        portions = blow.portions if isinstance(blow, GameBlow) else ()
        portions = portions or (Portion(blow.kinds, blow.terms),)
        for portion, amount in zip(portions, _shares(portions, total(blow.terms)), strict=True):
            workings += _defences(scene.state, target, portion.kinds, amount)
        armor = target.sheet.GAME.damage.armor
        if armor:
            stopped = min(target.sheet.number(armor), max(0, total(workings)))
            workings += telling([Modifier(armor.capitalize(), -stopped)])
        return workings

    def layers(self, scene: Scene, target: Fighter, blow: Blow) -> Sequence[str]:
        return ("temporary", "hp")

    def lose(self, scene: Scene, who: Id, blow: Blow, workings: Sequence[Modifier]) -> None:
        before = scene[who]
        super().lose(scene, who, blow, workings)
        amount = max(0, total(workings))
        excess = amount - before.pools["temporary"].now - before.pools["hp"].now
        hp = scene[who].pools["hp"]
        if amount and hp.top and hp.now == 0:
            self._at_zero(scene, who, blow, excess)
        if amount:
            _keep_concentrating(scene, who, amount)

    def after_damage(self, scene: Scene, harmed: Harmed, blow: Blow) -> None:
        """Do nothing: `lose` goes on from here, since it knows how much damage was left over."""

    def _at_zero(self, scene: Scene, who: Id, blow: Blow, excess: int) -> None:
        victim = scene[who]
        rules = victim.sheet.GAME.zero
        is_massive = rules.massive and excess >= victim.pools["hp"].top
        if victim.up:
            if _is_spared(scene, victim, blow):
                return
            self.fall(scene, who, "dead" if is_massive else _status_at_zero(victim), blow.by)
        elif victim.status in _DOWN and is_massive:
            self.go_down(scene, who, "dead", blow.by, "massive damage")
        elif victim.status in ("dying", "stable"):
            is_critical = isinstance(blow, GameBlow) and blow.is_critical
            dying.wound(scene, who, failures=2 if is_critical else 1, by=blow.by)

    def check_health(self, scene: Scene, who: Id, by: Id | None = None) -> None:
        fighter = scene[who]
        hp = fighter.pools["hp"]
        # Someone whose hit points are not kept here has none to run out of.
        if fighter.up and hp.top and hp.now <= 0:
            self.fall(scene, who, _status_at_zero(fighter), by)

    def after_going_down(self, scene: Scene, who: Id) -> None:
        super().after_going_down(scene, who)
        fighter = scene[who]
        condition = fighter.sheet.GAME.zero.condition
        if fighter.status != "dying":
            dying.wipe_counts(scene, who)
        is_down = fighter.status in _DOWN and who in scene.state.combatants
        if condition and is_down and not fighter.has(condition):
            scene.system.inflict(scene, who, Effect(condition), None)

    def after_healing(self, scene: Scene, who: Id) -> None:
        super().after_healing(scene, who)
        condition = scene[who].sheet.GAME.zero.condition
        if any(each.origin == _SPARED for each in scene[who].effects):
            effects.lift(scene, who, condition, "healed")

    def rise(self, scene: Scene, who: Id, cause: str) -> None:
        scene.emit(StatusChanged(who, "up", cause=cause))
        dying.wipe_counts(scene, who)
        effects.lift(scene, who, scene[who].sheet.GAME.zero.condition, cause)


def _status_at_zero(fighter: Fighter) -> Status:
    rules = fighter.sheet.GAME.zero
    return rules.hero if fighter.sheet.hero else rules.foe


def _shares(portions: Sequence[Portion], left: int) -> list[int]:
    """Return each portion's share of what triggers have left of the whole blow."""
    whole = sum(portion.amount for portion in portions)
    shares = [portion.amount * max(0, left) // max(1, whole) for portion in portions]
    shares[0] += max(0, left) - sum(shares)
    return shares


def _defences(state: State, target: Fighter, kinds: Sequence[str], amount: int) -> list[Modifier]:
    """Return what immunity, or else resistance and then vulnerability, make of one portion."""
    sheet = target.sheet
    what = f" to {' '.join(kinds)}" if kinds else ""
    if any(kind in sheet.immune for kind in kinds):
        return list(telling([Modifier(f"immune{what}", -amount)]))
    terms = []
    resists = any(kind in sheet.resist for kind in (*kinds, "all"))
    if resists or why(state, target, "resists", words=kinds):
        terms.append(Modifier(f"resistant{what}", amount // 2 - amount))
        amount //= 2
    if any(kind in sheet.vulnerable for kind in kinds):
        terms.append(Modifier(f"vulnerable{what}", amount))
    return list(telling(terms))


def _is_spared(scene: Scene, victim: Fighter, blow: Blow) -> bool:
    """Offer a melee attacker to knock its victim out, and do so if that is chosen."""
    rules = victim.sheet.GAME.zero
    if not (rules.knockout and isinstance(blow, GameBlow) and blow.is_melee):
        return False
    if not scene.choose("spare", victim.id, ("yes",)):
        return False
    scene.emit(Acted(victim.id, "spare"))
    scene.fill(victim.id, "hp", 1, "spared")
    scene.system.inflict(scene, victim.id, Effect(rules.condition, origin=_SPARED), None)
    return True


def _keep_concentrating(scene: Scene, who: Id, amount: int) -> None:
    """Roll the save that a wound calls for, if the wounded is concentrating."""
    rules = scene[who].sheet.GAME.concentration
    if rules is None or not scene[who].has(rules.condition):
        return
    dc = min(rules.most, max(rules.least, amount // 2))
    threat = Threat(rules.save, dc, rules.condition.capitalize(), words=(rules.condition,))
    if not roll_save(scene, who, threat):
        effects.lift(scene, who, rules.condition, "a failed save")
