"""The moments of an attack, as every system announces them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.state import Id


@contextmanager
def attacking(scene: Scene, words: Iterable[str]) -> Iterator[None]:
    """Let every moment inside know an attack's keywords and flags, such as `melee`."""
    outer = scene.circumstances
    scene.circumstances = frozenset(["attack", *words])
    try:
        yield
    finally:
        scene.circumstances = outer


def aim(scene: Scene, attacker: Id, target: Id) -> Id:
    """Announce that an attack is aimed, before its roll. Return whom it then goes for."""
    moment = scene.announce(Moment("targeted", target, attacker))
    return moment.redirected_to or target


def land(scene: Scene, attacker: Id, target: Id, words: Iterable[str] = ()) -> None:
    """Announce that an attack has landed, before its damage. `words` tell how: `critical`."""
    told = frozenset(words)
    scene.announce(Moment("hit", target, attacker, told))
    scene.announce(Moment("hits", attacker, target, told))
