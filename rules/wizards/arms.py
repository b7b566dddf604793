"""Which weapon an attack uses, and the pace that its keywords set."""

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import counted, pick
from fracas.rules.core.deciding.marks import CountMark, WordsMark
from fracas.rules.core.events import Acted
from fracas.rules.core.state import Id
from fracas.rules.wizards import costs, stats
from fracas.rules.wizards.sheets import BARE_HANDS, IMPROVISED, Fighter, Scene, State, Weapon

# The weapon of each attack made in this activation, in order.
SWUNG = WordsMark("swung", "turn")
# A Quick weapon whose second attack is paid for.
QUICK = WordsMark("quick", "turn")
_TO_RELOAD = CountMark("to_reload", "fight")
_USED = CountMark("used", "fight")


def carried(fighter: Fighter) -> dict[str, Weapon]:
    return {each.name: each for each in (BARE_HANDS, IMPROVISED, *fighter.sheet.weapons)}


def weapon_named(fighter: Fighter, name: str) -> Weapon:
    weapons = carried(fighter)
    return weapons[pick(name, list(weapons), f"weapon of {fighter.name}'s")]


def to_reload(state: State, who: Id, weapon: Weapon) -> int:
    return _TO_RELOAD.about(weapon.name).of(state, who) if weapon.reload else 0


def left_of(state: State, who: Id, weapon: Weapon) -> int | None:
    return (
        None
        if weapon.count is None
        else max(0, weapon.count - _USED.about(weapon.name).of(state, who))
    )


def off_hand(scene: Scene, fighter: Fighter, chosen: Weapon | None) -> Weapon:
    main = stats.in_hand(scene.state, fighter)
    spare = [each for each in fighter.sheet.weapons if each.wielded and each != main]
    weapon = chosen or next(
        (each for each in spare if not each.ranged and not each.two_handed), None
    )
    if weapon is None:
        raise Refused(f"{fighter.name} has no second one-handed weapon. `arm` or `give` adds one.")
    if main.two_handed or weapon.two_handed or fighter.sheet.shield:
        scene.forbid(f"{fighter.name} has no hand free for {weapon.name}.")
    if fighter.id == scene.state.active and not SWUNG.of(scene.state, fighter.id):
        scene.forbid("The off-hand adds a second Strike: the main hand goes first.")
    return weapon


def draw(scene: Scene, who: Id, weapon: Weapon, actions: int) -> None:
    costs.spend_actions(scene, who, actions)
    scene.emit(Acted(who, "draw", cause=weapon.name))
    stats.IN_HAND.set(scene, who, weapon.name)
    effects.lift(scene, who, "disarmed", "drew a weapon")


def ready(scene: Scene, who: Id, weapon: Weapon, *, in_off_hand: bool = False) -> None:
    """Sees that the weapon can be used now, drawing it if need be."""
    fighter, state = scene[who], scene.state
    if "natural" not in weapon.keywords and fighter.has("disarmed"):
        scene.forbid(f"{fighter.name} is Disarmed: improvised attacks only, until `draw`.")
    elif weapon.wielded and not in_off_hand and weapon.name != stats.in_hand(state, fighter).name:
        draw(scene, who, weapon, scene.settings.swap)
    if needed := to_reload(state, who, weapon):
        scene.forbid(
            f"{weapon.name} is not loaded: `reload` takes {counted(needed, 'more action')}."
        )
    if left_of(state, who, weapon) == 0:
        scene.forbid(f"{fighter.name} has no {weapon.name} left.")


def swing(scene: Scene, who: Id, weapon: Weapon, actions: int | None = None) -> int:
    """Pays for one attack, and says how many came before it. `actions` is the price of a special one."""
    if weapon.reload:
        _TO_RELOAD.about(weapon.name).set(scene, who, weapon.reload)
    if weapon.count is not None:
        _USED.about(weapon.name).add(scene, who)
    if who != scene.state.active:
        costs.require_up(scene, scene[who])
        return 0
    earlier = SWUNG.of(scene.state, who)
    _keep_pace(scene, scene[who], weapon, earlier)
    paid_for = actions is None and weapon.name in QUICK.of(scene.state, who)
    costs.spend_actions(scene, who, 0 if paid_for else 1 if actions is None else actions)
    follows = "quick" in weapon.keywords and actions is None and not paid_for
    QUICK.set(scene, who, *[weapon.name] * follows)
    if (
        "scattered" not in weapon.keywords
    ):  # With no attack roll, it does not wear the attacker down.
        SWUNG.add(scene, who, weapon.name)
    return len(earlier)


def _keep_pace(scene: Scene, fighter: Fighter, weapon: Weapon, earlier: tuple[str, ...]) -> None:
    if not earlier:
        return
    if "heavy" in weapon.keywords and weapon.name in earlier:
        scene.forbid(f"{weapon.name} is Heavy: one Strike an activation.")
    if weapon.limit and earlier.count(weapon.name) >= weapon.limit:
        scene.forbid(
            f"{fighter.name} makes at most {counted(weapon.limit, 'attack')} with {weapon.name} an activation."
        )
    first = carried(fighter).get(earlier[0])
    if first and first.name != weapon.name and (first.limit or weapon.limit):
        scene.forbid(
            f"{fighter.name} uses {first.name} or {weapon.name} in an activation, not both."
        )


def reload(scene: Scene, who: Id, chosen: Weapon | None) -> None:
    fighter = scene[who]
    weapons = [chosen] if chosen else [stats.in_hand(scene.state, fighter), *fighter.sheet.weapons]
    weapon = next((each for each in weapons if to_reload(scene.state, who, each)), None)
    if weapon is None:
        raise Refused(f"{fighter.name} has nothing that needs reloading.")
    costs.spend_actions(scene, who)
    _TO_RELOAD.about(weapon.name).add(scene, who, -1)
    scene.emit(
        Acted(who, "reload" if to_reload(scene.state, who, weapon) else "loaded", cause=weapon.name)
    )
