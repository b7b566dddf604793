"""Bringing combatants in, each with an id, a tag and a name that nobody has had before."""

import re
from collections.abc import Mapping
from itertools import chain, count, product
from string import ascii_lowercase
from typing import TYPE_CHECKING

from fracas.rules.core import fields
from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import fold
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.events import Arrived, Joined
from fracas.rules.core.geometry.cells import cell_named
from fracas.rules.core.mechanics.placing import Crowd
from fracas.rules.core.questions import ask
from fracas.rules.core.state import FOES, PARTY, Combatant, Id, StatBlock, State

if TYPE_CHECKING:
    from fracas.rules.core.system import System

_SHORT, _PREFIXES = ascii_lowercase[:20], ascii_lowercase[20:25]
# No tag is the start of another, so a key press never has to wait for the next.
TAGS = tuple(
    map(
        "".join,
        chain(_SHORT, product(_PREFIXES, ascii_lowercase), product("z", *[ascii_lowercase] * 2)),
    )
)


def enlist(
    scene: Scene, sheet: StatBlock, many: int = 1, labels: Mapping[str, object] = {}
) -> list[Id]:
    everyone = len(scene.state.everyone)
    if everyone + many > limits.COMBATANTS:
        raise Refused(
            f"A fight holds at most {limits.COMBATANTS} combatants, the removed ones included."
        )
    pools = scene.system.pools(sheet, scene.settings)
    model = fields.revise(
        Combatant("", "", sheet.name, PARTY if sheet.hero else FOES, sheet, pools), labels
    )
    joined = []
    for tag, name in zip(
        TAGS[everyone:], _fresh_names(scene.state, model.name, many), strict=False
    ):
        newcomer = fields.revise(model, {"id": _id(name), "tag": tag, "name": name})
        scene.emit(Joined(newcomer))
        joined.append(newcomer.id)
    for who in () if model.arrives else joined:
        scene.system.arrived(scene, who)
    return joined


def bring_in_waves(scene: Scene) -> None:
    """Brings in those who are due, each to the cell that was set for it or as near as it can."""
    due = [each for each in scene.state.waves if each.arrives <= scene.state.round]
    if not due:
        return
    board = scene.state.board
    crowd = Crowd(scene)
    for each in due:
        scene.emit(Arrived(each.id))
        if each.cell:
            wanted = cell_named(each.cell)
            cell = crowd.nearest_free(each, wanted) if board and wanted in board else None
            scene.system.ground.put(scene, each.id, cell)
    for each in due:
        scene.system.arrived(scene, each.id)


def sample_combatant(system: "System", sheet: StatBlock) -> tuple[State, Combatant]:
    """A stat block as it would enter a fight, to be looked at outside one."""
    scene = Scene(system, State(system.settings()), ask)
    (who,) = enlist(scene, sheet)
    return scene.state, scene[who]


def _id(name: str) -> Id:
    """In a save `none` stands for nobody, so no id begins with it."""
    return re.sub("^(?=_*none)", "_", fold(name).replace(" ", "-"))


def _fresh_names(state: State, name: str, many: int) -> list[str]:
    """One is `Goblin`, several are numbered, and later ones count on from the highest number ever used."""
    numbered = re.compile(rf"{re.escape(_id(name))}(?:-(\d+))?")
    taken = [
        numbered.fullmatch(text) for each in state.everyone for text in (each.id, _id(each.name))
    ]
    highest = max((int(found[1] or 1) for found in taken if found), default=None)
    if highest is None and many == 1:
        return [name]
    numbers = count((highest or 0) + 1)
    return [f"{name} {next(numbers)}" for _ in range(many)]
