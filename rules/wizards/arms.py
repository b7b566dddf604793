"""Which weapon an attack uses, and the pace that it sets. (Book: Gear and Harm, weapons.)"""

from collections import Counter

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import counted, pick
from fracas.rules.core.deciding.marks import CountMark, WordsMark
from fracas.rules.core.events import Acted
from fracas.rules.core.state import Id
from fracas.rules.wizards import stats
from fracas.rules.wizards.sheets import BARE_HANDS, IMPROVISED, Fighter, Scene, State, Weapon

# The weapon of each attack made in this activation, in order.
SWUNG = WordsMark("swung", "turn")
# Those of them with which the attack was a Shoot.
_SHOT = WordsMark("shot", "turn")
# A Quick weapon whose second attack is paid for.
QUICK = WordsMark("quick", "turn")
_TO_RELOAD = CountMark("to_reload", "fight")
_USED = CountMark("used", "fight")


def carried(fighter: Fighter) -> dict[str, Weapon]:
    """Return the fighter's weapons by name, with the two that anyone has."""
    return {each.name: each for each in (BARE_HANDS, IMPROVISED, *fighter.sheet.weapons)}


def weapon_named(fighter: Fighter, name: str) -> Weapon:
    """Return the fighter's weapon that a typed name picks out."""
    weapons = carried(fighter)
    return weapons[pick(name, list(weapons), f"weapon of {fighter.name}'s")]


def in_hand_first(state: State, fighter: Fighter) -> list[Weapon]:
    """Return the weapon in hand, followed by all that the stat block lists."""
    return [stats.in_hand(state, fighter), *fighter.sheet.weapons]


def to_reload(state: State, who: Id, weapon: Weapon) -> int:
    """Return the actions that it takes before the weapon can shoot again."""
    if not weapon.reload:
        return 0
    return _TO_RELOAD.about(weapon.name).of(state, who)


def uses_left(state: State, who: Id, weapon: Weapon) -> int | None:
    """Return how many of a weapon are left, or None if it is never used up."""
    if weapon.count is None:
        return None
    return max(0, weapon.count - _USED.about(weapon.name).of(state, who))


def off_hand(scene: Scene, fighter: Fighter, chosen: Weapon | None) -> Weapon:
    """Return the weapon for an off-hand Strike, and forbid one that cannot be made now."""
    main = stats.in_hand(scene.state, fighter)
    weapon = chosen or _spare_weapon(fighter, main)
    if main.two_handed or weapon.two_handed or fighter.sheet.shield:
        scene.forbid(f"{fighter.name} has no hand free for {weapon.name}.")
    if fighter.id == scene.state.active and not SWUNG.of(scene.state, fighter.id):
        scene.forbid("The off-hand adds a second Strike: the main hand goes first.")
    return weapon


def _spare_weapon(fighter: Fighter, main: Weapon) -> Weapon:
    """Return the first one-handed melee weapon other than the main one, or refuse."""
    for weapon in fighter.sheet.weapons:
        if weapon != main and weapon.wielded and not weapon.ranged and not weapon.two_handed:
            return weapon
    raise Refused(f"{fighter.name} has no second one-handed weapon. `arm` or `give` adds one.")


def require_heavy(scene: Scene, weapon: Weapon, deed: str) -> None:
    """Forbid a deed that takes a Heavy weapon, if this is none."""
    if "heavy" not in weapon.keywords:
        scene.forbid(f"Only a Heavy weapon {deed}.")


def draw(scene: Scene, who: Id, weapon: Weapon, actions: int) -> None:
    """Take a weapon in hand for so many actions, which ends Disarmed."""
    scene.system.budget.spend(scene, who, actions)
    scene.emit(Acted(who, "draw", cause=weapon.name))
    stats.IN_HAND.set(scene, who, weapon.name)
    effects.lift(scene, who, "disarmed", "drew a weapon")


def ready(scene: Scene, who: Id, weapon: Weapon, *, in_off_hand: bool = False) -> None:
    """Draw the weapon if need be, and forbid one that cannot be used now."""
    fighter = scene[who]
    state = scene.state
    if "natural" not in weapon.keywords and fighter.has("disarmed"):
        scene.forbid(f"{fighter.name} is Disarmed: improvised attacks only, until `draw`.")
    elif weapon.wielded and not in_off_hand and weapon.name != stats.in_hand(state, fighter).name:
        draw(scene, who, weapon, scene.settings.swap)
    needed = to_reload(state, who, weapon)
    if needed:
        more_actions = counted(needed, "more action")
        scene.forbid(f"{weapon.name} is not loaded: `reload` takes {more_actions}.")
    if uses_left(state, who, weapon) == 0:
        scene.forbid(f"{fighter.name} has no {weapon.name} left.")


def pay_for_attack(
    scene: Scene, who: Id, weapon: Weapon, actions: int | None, *, shoots: bool
) -> int:
    """Pay for one attack, and return how many came before it in this activation.

    `actions` is the price of a special attack, such as a sweep. An attack outside one's own
    activation, or from a trigger, is free and is not counted (our reading).
    """
    if weapon.reload:
        _TO_RELOAD.about(weapon.name).set(scene, who, weapon.reload)
    if weapon.count is not None:
        _USED.about(weapon.name).add(scene, who)
    if who != scene.state.active or scene.firing:
        scene.system.budget.spend(scene, who, 0)
        return 0
    earlier = SWUNG.of(scene.state, who)
    _require_pace(scene, scene[who], weapon, earlier)
    if not shoots:
        _require_no_heavy_clash(scene, scene[who], weapon, earlier)
    _spend_actions(scene, who, weapon, actions)
    # With no attack roll, it adds nothing to the Multiple Attack Penalty.
    if "scattered" not in weapon.keywords:
        SWUNG.add(scene, who, weapon.name)
        if shoots:
            _SHOT.add(scene, who, weapon.name)
    return len(earlier)


def _spend_actions(scene: Scene, who: Id, weapon: Weapon, actions: int | None) -> None:
    """Spend an attack's actions. One action pays for two plain attacks with a Quick weapon."""
    earns_a_second = False
    if actions is not None:
        cost = actions
    elif weapon.name in QUICK.of(scene.state, who):
        cost = 0
    else:
        cost = 1
        earns_a_second = "quick" in weapon.keywords
    scene.system.budget.spend(scene, who, cost)
    if earns_a_second:
        QUICK.set(scene, who, weapon.name)
    else:
        QUICK.set(scene, who)


def _require_pace(scene: Scene, fighter: Fighter, weapon: Weapon, earlier: tuple[str, ...]) -> None:
    """Forbid an attack that the earlier ones of this activation rule out."""
    if not earlier:
        return
    if "heavy" in weapon.keywords and weapon.name in earlier:
        scene.forbid(f"{weapon.name} is Heavy: one Strike an activation.")
    if weapon.limit and earlier.count(weapon.name) >= weapon.limit:
        most = counted(weapon.limit, "attack")
        scene.forbid(f"{fighter.name} makes at most {most} with {weapon.name} an activation.")
    first = carried(fighter).get(earlier[0])
    if first and first.name != weapon.name and (first.limit or weapon.limit):
        scene.forbid(
            f"{fighter.name} uses {first.name} or {weapon.name} in an activation, not both."
        )


def _require_no_heavy_clash(
    scene: Scene, fighter: Fighter, weapon: Weapon, earlier: tuple[str, ...]
) -> None:
    """Forbid a second Strike in an activation, if either is with a Heavy weapon (our reading)."""
    struck_with = Counter(earlier) - Counter(_SHOT.of(scene.state, fighter.id))
    if not struck_with:
        return
    others = [each for each in fighter.sheet.weapons if each.name in struck_with]
    for each in (weapon, *others):
        if "heavy" in each.keywords:
            scene.forbid(f"{each.name} is Heavy: its Strike is the only one of an activation.")


def reload(scene: Scene, who: Id, chosen: Weapon | None) -> None:
    """Spend one action on reloading the chosen weapon, or else the first that needs it."""
    fighter = scene[who]
    weapons = [chosen] if chosen else in_hand_first(scene.state, fighter)
    unloaded = [each for each in weapons if to_reload(scene.state, who, each)]
    if not unloaded:
        raise Refused(f"{fighter.name} has nothing that needs reloading.")
    weapon = unloaded[0]
    scene.system.budget.spend(scene, who, 1)
    _TO_RELOAD.about(weapon.name).add(scene, who, -1)
    deed = "reload" if to_reload(scene.state, who, weapon) else "loaded"
    scene.emit(Acted(who, deed, cause=weapon.name))
