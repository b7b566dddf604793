"""Malice, hero tokens, and what abilities cost. (Heroes: Hero counters.)"""

from fracas.rules.core.deciding.marks import CountMark
from fracas.rules.core.events import Counted
from fracas.rules.core.state import Id
from fracas.rules.steel import retainers
from fracas.rules.steel.sheets import Scene, State

MALICE = CountMark("malice", "fight")
HERO_TOKENS = CountMark("hero_tokens", "fight")
_TOKEN_USED = CountMark("token_used", "turn")


def change(scene: Scene, counter: CountMark, by: int, cause: str) -> None:
    """Add to one of the fight's counters, or take from it as far as 0."""
    if by:
        scene.emit(Counted(counter.name, max(0, counter.of(scene.state) + by), cause))


def spend(scene: Scene, counter: CountMark, cost: int, cause: str) -> None:
    """Pay out of one of the fight's counters, and forbid what it cannot cover."""
    held = counter.of(scene.state)
    if cost > held:
        name = scene.system.phrases[counter.name]
        scene.forbid(f"{cause} takes {cost} {name}, and there is {held}.")
    change(scene, counter, -cost, f"−{cost}, {cause}")


def named(name: str) -> CountMark | None:
    """Return the counter of the whole fight that goes by this name, if one does."""
    return {"malice": MALICE, "hero_tokens": HERO_TOKENS, "tokens": HERO_TOKENS}.get(name)


def spend_own(scene: Scene, who: Id, pool: str, cost: int, cause: str) -> None:
    """Pay out of one of a hero's own pools, and forbid what it cannot cover."""
    held = scene[who].pools[pool]
    if held.now - cost < held.min:
        scene.forbid(f"{cause} takes {cost}, and {scene[who].name}'s {pool} stands at {held.now}.")
    scene.fill(who, pool, max(held.min, held.now - cost), cause)


def spend_surges(scene: Scene, who: Id, count: int) -> None:
    """Spend so many of a hero's surges. A retainer spends its mentor's."""
    holder = retainers.surge_holder(scene.state, who)
    if "surges" in holder.pools:
        spend_own(scene, holder.id, "surges", count, "surges")
    else:
        scene.forbid(f"{scene[who].name} is no hero, and has no surges.")


def funds(state: State, who: Id) -> int:
    """Return the most that it can pay for an ability: a hero's resource, or else the Malice."""
    if not state[who].sheet.hero:
        return MALICE.of(state)
    resource = state[who].pools["resource"]
    return resource.now - resource.min if state.round else 0


def pay(scene: Scene, who: Id, cost: int, cause: str) -> None:
    """Pay for an ability: a hero with their heroic resource, and a monster with Malice."""
    if not cost or not scene.state.round:
        return  # Before the start there is neither.
    if scene[who].sheet.hero:
        spend_own(scene, who, "resource", cost, cause)
    else:
        spend(scene, MALICE, cost, cause)


def spend_tokens(scene: Scene, who: Id, cost: int, cause: str) -> None:
    """Spend the party's hero tokens on a hero, who may have one benefit a turn."""
    if not scene[who].sheet.hero:
        scene.forbid(f"Hero tokens are for heroes, and {scene[who].name} is none.")
    if _TOKEN_USED.of(scene.state, who):
        scene.forbid(f"{scene[who].name} has had one benefit from hero tokens this turn.")
    spend(scene, HERO_TOKENS, cost, cause)
    if scene.state.active:
        _TOKEN_USED.set(scene, who, 1)


def offer_token(scene: Scene, who: Id, benefit: str) -> bool:
    """Offer a hero token to pass a save or to reroll a test, and return whether it is spent."""
    is_allowed = scene[who].sheet.hero and not _TOKEN_USED.of(scene.state, who)
    offered = (benefit,) if is_allowed and HERO_TOKENS.of(scene.state) else ()
    if scene.choose("token", who, offered) != benefit:
        return False
    spend_tokens(scene, who, 1, f"a {benefit}")
    return True
