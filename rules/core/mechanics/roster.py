"""Bringing combatants in, each with an id, a tag and a name that nobody has had before."""

import re
from collections.abc import Mapping
from itertools import product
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

# No tag is the start of another, so a key press never has to wait for the next.
TAGS = (
    *"abcdefghijklmnopqrst",
    *map("".join, product("uvwxy", ascii_lowercase)),
    *map("".join, product("z", ascii_lowercase, ascii_lowercase)),
)


def enlist(
    scene: Scene, sheet: StatBlock, many: int = 1, labels: Mapping[str, object] = {}
) -> list[Id]:
    """Add so many combatants with this stat block, and return their ids.

    `labels` sets fields that they all share, such as their side.
    """
    enlisted = len(scene.state.everyone)
    if enlisted + many > limits.COMBATANTS:
        raise Refused(
            f"A fight holds at most {limits.COMBATANTS} combatants, the removed ones included."
        )
    pools = scene.system.pools(sheet, scene.settings)
    side = PARTY if sheet.hero else FOES
    blank = Combatant(id="", tag="", name=sheet.name, side=side, sheet=sheet, pools=pools)
    model = fields.revise(blank, labels)
    names = _fresh_names(scene.state, model.name, many)
    joined = []
    for tag, name in zip(TAGS[enlisted:], names, strict=False):
        newcomer = fields.revise(model, {"id": _id(name), "tag": tag, "name": name})
        scene.emit(Joined(newcomer))
        joined.append(newcomer.id)
    if model.arrives:
        scene.system.scheduled(scene, joined)
    else:
        for who in joined:
            scene.system.arrived(scene, who)
    return joined


def bring_in_waves(scene: Scene) -> None:
    """Bring in those who are due, each to the cell that was set for it or as near as it can."""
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
    """Return a fight that holds only this stat block, and its combatant, to be looked at."""
    scene = Scene(system, State(system.settings()), ask)
    (who,) = enlist(scene, sheet)
    return scene.state, scene[who]


def _id(name: str) -> Id:
    """Return the id for a name. In a save `none` stands for nobody, so no id begins with it."""
    return re.sub("^(?=_*none)", "_", fold(name).replace(" ", "-"))


def _fresh_names(state: State, name: str, many: int) -> list[str]:
    """Return so many unused names.

    One is `Goblin`, several are numbered, and later ones count on from the highest number used.
    """
    numbered = re.compile(rf"{re.escape(_id(name))}(?:-(\d+))?")
    taken = []
    for each in state.everyone:
        for text in (each.id, _id(each.name)):
            found = numbered.fullmatch(text)
            if found:
                taken.append(int(found[1] or 1))
    if not taken and many == 1:
        return [name]
    first = max(taken, default=0) + 1
    return [f"{name} {number}" for number in range(first, first + many)]
