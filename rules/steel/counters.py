"""Malice, hero tokens, and what abilities cost."""

from fracas.rules.core.deciding.marks import CountMark
from fracas.rules.core.events import Counted
from fracas.rules.core.state import Id
from fracas.rules.steel.sheets import Scene

MALICE = CountMark("malice", "fight")
HERO_TOKENS = CountMark("hero_tokens", "fight")
_TOKEN_USED = CountMark("token_used", "turn")


def change(scene: Scene, counter: CountMark, by: int, cause: str) -> None:
    if by:
        scene.emit(Counted(counter.name, max(0, counter.of(scene.state) + by), cause))


def spend(scene: Scene, counter: CountMark, cost: int, cause: str) -> None:
    if cost > (held := counter.of(scene.state)):
        scene.forbid(
            f"{cause} takes {cost} {scene.system.phrases[counter.name]}, and there is {held}."
        )
    change(scene, counter, -cost, f"−{cost}, {cause}")


def spend_own(scene: Scene, who: Id, pool: str, cost: int, cause: str) -> None:
    held = scene[who].pools[pool]
    if held.now - cost < held.min:
        scene.forbid(f"{cause} takes {cost}, and {scene[who].name}'s {pool} stands at {held.now}.")
    scene.fill(who, pool, max(held.min, held.now - cost), cause)


def spend_surges(scene: Scene, who: Id, count: int) -> None:
    if "surges" in scene[who].pools:
        spend_own(scene, who, "surges", count, "surges")
    else:
        scene.forbid(f"{scene[who].name} is no hero, and has no surges.")


def pay(scene: Scene, who: Id, cost: int, cause: str) -> None:
    """A hero pays with their heroic resource, and a monster with Malice. Before the start there is neither."""
    if cost and scene.state.round and scene[who].sheet.hero:
        spend_own(scene, who, "resource", cost, cause)
    elif cost and scene.state.round:
        spend(scene, MALICE, cost, cause)


def spend_tokens(scene: Scene, who: Id, cost: int, cause: str) -> None:
    if not scene[who].sheet.hero:
        scene.forbid(f"Hero tokens are for heroes, and {scene[who].name} is none.")
    if _TOKEN_USED.of(scene.state, who):
        scene.forbid(f"{scene[who].name} has had one benefit from hero tokens this turn.")
    spend(scene, HERO_TOKENS, cost, cause)
    if scene.state.active:
        _TOKEN_USED.set(scene, who, 1)


def token_offered(scene: Scene, who: Id, benefit: str) -> bool:
    """Whether a token is spent to pass a save, or to reroll a test."""
    can = (
        scene[who].sheet.hero
        and HERO_TOKENS.of(scene.state)
        and not _TOKEN_USED.of(scene.state, who)
    )
    if taken := scene.choose("token", who, (benefit,) if can else ()) == benefit:
        spend_tokens(scene, who, 1, f"a {benefit}")
    return taken
