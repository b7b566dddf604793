"""From a blow to lost Hit Points, and from there to Down, Dying and back."""

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.dice import Modifier, total
from fracas.rules.core.events import Harmed, Healed, StatusChanged
from fracas.rules.core.state import GONE, Id
from fracas.rules.wizards import conditions, costs, ladder, stats
from fracas.rules.wizards.house import House
from fracas.rules.wizards.sheets import ATTRIBUTES, Fighter, Scene

_PIERCES_HIDE = {"magic", "spell", "fire"}


@frozen
class Blow:
    """Damage on its way, as the terms that add up to it. A `glancing` one is a Partial."""

    terms: tuple[Modifier, ...]
    kinds: tuple[str, ...] = ()
    by: Id | None = None
    cause: str = ""
    past_armor: bool = False
    glancing: bool = False


def passes_through(target: Fighter, kinds: tuple[str, ...]) -> bool:
    return bool(target.sheet.bane) and not set(kinds) & set(target.sheet.bane)


def soaked(target: Fighter, blow: Blow, house: House) -> list[Modifier]:
    """The blow's terms, and then what the target's nature and armor make of it."""
    sheet, kinds, terms = target.sheet, set(blow.kinds), list(blow.terms)

    def becomes(amount: int, label: str, *, by_house: bool = False) -> None:
        if amount != total(terms):
            terms.append(Modifier(label, amount - total(terms), by_house))

    if passes_through(target, blow.kinds):
        becomes(0, "not its Bane")
        return terms
    weakened = target.effect("weakened")
    if kinds & set(sheet.weakness):
        becomes(total(terms) * 2, "doubled by Weakness")
    elif weakened and weakened.kind in kinds:
        becomes(total(terms) * 2, "doubled by Weakened")
    if kinds & set(sheet.resist):
        becomes(total(terms) // 2, "halved by Resist")
    hide = 0 if kinds & _PIERCES_HIDE else sheet.hide
    becomes(total(terms) - hide, "Tough Hide")
    stopped_by_hide = hide and total(terms) < 1
    becomes(total(terms) - (0 if blow.past_armor else sheet.armor), "Armor")
    if blow.glancing and sheet.tiny:
        becomes(int(total(terms) > 0), "Tiny")
    elif stopped_by_hide:
        becomes(max(total(terms), house.hide_minimum), "minimum", by_house=True)
    else:
        becomes(max(total(terms), 1), "minimum")
    return terms


def strike_home(scene: Scene, who: Id, blow: Blow) -> None:
    lose(scene, who, blow, soaked(scene[who], blow, scene.settings))


def lose(scene: Scene, who: Id, blow: Blow, workings: list[Modifier]) -> None:
    """Takes the sum of the workings off Hit Points. There is no overkill."""
    target, amount = scene[who], total(workings)
    left = max(0, target.pools["hp"].now - amount)
    shown = tuple(workings) if len(workings) > 1 or blow.cause else ()
    scene.emit(Harmed(who, amount, {"hp": left}, blow.by, blow.cause, blow.kinds, shown))
    if not amount or left or target.status in GONE:
        return
    if target.status == "stable":
        scene.emit(StatusChanged(who, "dying", blow.by, "harmed again"))
    if target.status in ("dying", "stable"):
        death_save(scene, who)
    else:
        drop(scene, who, blow.by)


def drop(scene: Scene, who: Id, by: Id | None = None) -> None:
    sheet = scene[who].sheet
    conditions.go_down(scene, who, "dying" if sheet.hero and sheet.level else "dead", by)


def heal(scene: Scene, who: Id, amount: int, cause: str = "") -> None:
    fighter = scene[who]
    hp = fighter.pools["hp"]
    now = min(hp.top, hp.now + amount)
    scene.emit(Healed(who, now - hp.now, {"hp": now}, cause))
    if now and fighter.status in ("dying", "stable", "dead"):
        conditions.rise(scene, who, "healed")


def death_save(scene: Scene, who: Id) -> None:
    hero, had_broken = scene[who], costs.SPENT.of(scene.state, who)
    terms = [stats.best(hero.sheet, ATTRIBUTES), *conditions.lasting_marks(hero)]
    match ladder.check(scene, ladder.call("death save", who, terms)).result:
        case "miss":
            conditions.go_down(scene, who, "dead", cause="death save")
        case "success":
            scene.emit(StatusChanged(who, "stable"))
        case "critical":
            heal(scene, who, 1, "rallies")
            if costs.SPENT.of(scene.state, who) and not had_broken:
                conditions.go_down(scene, who, "out", cause="broke under stress")
