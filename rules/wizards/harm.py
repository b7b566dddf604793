"""From a blow to lost Hit Points, and from there to Down, Dying and back."""

from attrs import evolve

from fracas.rules.core import effects
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.dice import Modifier, total
from fracas.rules.core.events import Harmed, StatusChanged
from fracas.rules.core.mechanics.harm import Blow, BlowT, Harm
from fracas.rules.core.state import GONE, Effect, Id
from fracas.rules.wizards import conditions, costs, ladder, moments, stats
from fracas.rules.wizards.house import House
from fracas.rules.wizards.sheets import ATTRIBUTES, Fighter, Scene, Sheet

_PIERCES_HIDE = {"magic", "spell", "fire"}


@frozen
class WizardsBlow(Blow):
    """A blow that may ignore Armor, or be `glancing`, as a Partial is."""

    past_armor: bool = False
    glancing: bool = False


class WizardsHarm(Harm[Sheet, House]):
    """How the book hurts and heals. (Book: Gear and Harm, Down and Dying.)"""

    # The knocked-out have not run out of Hit Points, so healing does not wake them.
    revivable = ("dying", "stable", "dead")

    def interrupted(self, scene: Scene, who: Id, blow: BlowT) -> tuple[Id, BlowT]:
        """Let triggers change a blow. Of one that they stop, not even 1 gets through."""
        who, left = super().interrupted(scene, who, blow)
        if total(left.terms) <= 0 < total(blow.terms):
            left = evolve(left, raw=True)
        return who, left

    def after_defences(self, scene: Scene, target: Fighter, blow: Blow) -> list[Modifier]:
        return damage_workings(target, blow, scene.settings)

    def after_damage(self, scene: Scene, harmed: Harmed, blow: Blow) -> None:
        """Bring down whoever reaches 0. Harm to a hero who is already there forces a death save."""
        who = harmed.who
        if self.vital_level(scene, who) > 0:
            return
        if scene[who].status == "stable":
            scene.emit(StatusChanged(who, "dying", blow.by, "harmed again"))
        if scene[who].status == "dying":
            death_save(scene, who)
        else:
            self.check_health(scene, who, blow.by)

    def check_health(self, scene: Scene, who: Id, by: Id | None = None) -> None:
        """At 0 Hit Points, leave a hero Dying, and a creature or a level-0 character dead."""
        fighter = scene[who]
        if fighter.status not in ("up", "out") or self.vital_level(scene, who) > 0:
            return
        has_death_saves = fighter.sheet.hero and fighter.sheet.level > 0
        self.fall(scene, who, "dying" if has_death_saves else "dead", by)

    def after_going_down(self, scene: Scene, who: Id) -> None:
        """Leave whoever is Down lying Prone, with no stance, Staggered or Stunned."""
        if scene[who].status not in GONE:
            for name in conditions.LOST_WHEN_DOWN:
                effects.lift(scene, who, name)
            _ensure_condition(scene, who, "prone")
        super().after_going_down(scene, who)
        scene.announce(Moment(moments.DROPS_OUT, who))

    def rise(self, scene: Scene, who: Id, cause: str) -> None:
        """Bring someone back from Down: Shaken, and (our reading) still Prone."""
        super().rise(scene, who, cause)
        _ensure_condition(scene, who, "shaken")
        _ensure_condition(scene, who, "prone")


def _ensure_condition(scene: Scene, who: Id, name: str) -> None:
    """Give a condition, unless it is already borne or cannot be: that needs no line in the log."""
    if not scene[who].has(name) and not conditions.is_immune(scene[who], name):
        scene.system.condition_rules.inflict(scene, who, Effect(name))


def passes_through(target: Fighter, kinds: tuple[str, ...]) -> bool:
    """Return whether the target has a Bane, and this harm is not it. (Book: creatures, Bane.)"""
    bane = target.sheet.bane
    return bool(bane) and set(kinds).isdisjoint(bane)


def damage_workings(target: Fighter, blow: Blow, house: House) -> list[Modifier]:
    """Return the blow's terms, followed by what the target's nature and Armor make of it.

    The order of the steps is our reading.
    (Book: Combat, damage; creatures, Bane, Resist, Weakness, Tough Hide and Tiny.)
    """
    sheet = target.sheet
    kinds = set(blow.kinds)
    terms = list(blow.terms)
    past_armor = isinstance(blow, WizardsBlow) and blow.past_armor
    glancing = isinstance(blow, WizardsBlow) and blow.glancing

    if passes_through(target, blow.kinds):
        _bring_to(terms, 0, "not its Bane")
        return terms
    _double_and_halve(terms, target, kinds)

    stopped_by_hide = False
    if sheet.hide and kinds.isdisjoint(_PIERCES_HIDE):
        terms.append(Modifier("Tough Hide", -sheet.hide))
        stopped_by_hide = total(terms) < 1
    if sheet.armor and not past_armor:
        terms.append(Modifier("Armor", -sheet.armor))

    left = total(terms)
    if glancing and sheet.tiny:
        _bring_to(terms, 1 if left > 0 else 0, "Tiny")
    elif stopped_by_hide:
        _bring_to(terms, max(left, house.hide_minimum), "minimum", by_house=True)
    else:
        _bring_to(terms, max(left, 1), "minimum")
    return terms


def _double_and_halve(terms: list[Modifier], target: Fighter, kinds: set[str]) -> None:
    """Add the terms for a Weakness or Weakened, which double only once, and for Resist."""
    weakened = target.effect("weakened")
    if kinds & set(target.sheet.weakness):
        _bring_to(terms, total(terms) * 2, "doubled by Weakness")
    elif weakened and weakened.kind in kinds:
        _bring_to(terms, total(terms) * 2, "doubled by Weakened")
    if kinds & set(target.sheet.resist):
        _bring_to(terms, total(terms) // 2, "halved by Resist")


def _bring_to(terms: list[Modifier], amount: int, label: str, *, by_house: bool = False) -> None:
    """Add the term that brings the sum to the amount, unless it is there already."""
    difference = amount - total(terms)
    if difference:
        terms.append(Modifier(label, difference, by_house))


def death_save(scene: Scene, who: Id) -> None:
    """Roll a Dying hero's death save, and act on it. (Book: Gear and Harm, death saves.)"""
    hero = scene[who]
    harm = scene.system.harm
    had_broken = costs.SPENT.of(scene.state, who)
    terms = [
        stats.best(hero.sheet, ATTRIBUTES),
        *conditions.modifiers_to_every_roll(scene.state, hero),
    ]
    outcome = ladder.check(scene, ladder.build_roll("death save", who, terms))
    match outcome.result:
        case "miss":
            harm.go_down(scene, who, "dead", cause="death save")
        case "success":
            scene.emit(StatusChanged(who, "stable"))
        case "critical":
            harm.heal(scene, who, 1, "rallies")
            # A Push on this very save may have broken the hero.
            if costs.SPENT.of(scene.state, who) and not had_broken:
                harm.go_down(scene, who, "out", cause="broke under stress")
