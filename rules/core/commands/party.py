"""Bringing a party into a fight."""

from collections.abc import Iterable
from typing import Annotated

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import pick
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.events import (
    Adopted,
    Counted,
    EffectBegan,
    Marked,
    Mustered,
    PoolChanged,
    Reminded,
    StatusChanged,
)
from fracas.rules.core.language.declaring import Command
from fracas.rules.core.language.lookups import Context, Lookup
from fracas.rules.core.mechanics.roster import enlist
from fracas.rules.core.state import PARTY, Id, StatBlock
from fracas.rules.core.state.party import FEATURE_LISTS, WHOLE_PARTY, Carried, Muster, without

_CAUSE = "carried over"


class _Party(Lookup):
    """A party, by its name."""

    label = "NAME"
    spans_words = True

    def read(self, text: str, context: Context) -> Muster:
        return context.shelf.muster(text)

    def spell(self, value: Muster, context: Context) -> str:
        return value.name

    def options(self, context: Context) -> Iterable[str]:
        return context.shelf.names(["party"])


@frozen
class Party(Command):
    """Bring in a party as its last fight left it. Finishing this one carries its state on."""

    verb = "party"
    topic = "Roster"
    muster: Annotated[Muster, _Party()]
    without: Annotated[tuple[str, ...], "Heroes who sit this fight out"] = ()
    fresh: Annotated[bool, "As on their stat blocks; nothing is carried in or out"] = False
    camp: Annotated[bool, "Between fights: every command is carried on at once"] = False

    def decide(self, scene: Scene) -> None:
        if scene.state.party:
            raise Refused(f"{scene.state.party} is already here. `add` brings in one more hero.")
        names = [each.name for each in self.muster.heroes]
        absent = {pick(name, names, f"hero of {self.muster.name}") for name in self.without}
        carried = {} if self.fresh else self.muster.carried
        if not self.fresh:
            scene.emit(Mustered(self.muster.name, tuple(names), carried, self.camp))
        for sheet in self.muster.heroes:
            if sheet.name not in absent:
                self._bring_in(scene, sheet, carried.get(sheet.name, Carried()))
        for name, count in carried.get(WHOLE_PARTY, Carried()).pools.items():
            scene.emit(Counted(name, max(0, count), _CAUSE))

    def _bring_in(self, scene: Scene, sheet: StatBlock, carried: Carried) -> None:
        if carried.status == "dead" and not self.camp:
            scene.emit(Reminded("party", topic="left behind", detail=sheet.name))
            return
        (who,) = enlist(scene, _with_carried_changes(sheet, carried), labels={"side": PARTY})
        _restore_carried(scene, who, carried)


@frozen
class Carry(Command):
    """Let this fight, although it is a fork or a copy, count for its party when it is finished."""

    verb = "carry"
    topic = "Roster"

    def decide(self, scene: Scene) -> None:
        if not scene.state.party:
            raise Refused("No party was brought into this fight with `party`.")
        scene.emit(Adopted())


def _with_carried_changes(sheet: StatBlock, carried: Carried) -> StatBlock:
    """Return the stat block with the changes made in play, except to fields edited since."""
    written = fields.write(sheet, defaults=True)
    changes: dict[str, object] = {}
    for name, change in carried.changes.items():
        if name in FEATURE_LISTS:
            kept = without(written[name], change.gone)
            changes[name] = kept + without(change.come, kept)
        elif written.get(name) == change.was:
            changes[name] = change.now
    return fields.revise(sheet, changes)


def _restore_carried(scene: Scene, who: Id, carried: Carried) -> None:
    """Give a hero the pools, status, effects and marks that the last fight left."""
    for name, pool in scene[who].pools.items():
        held = carried.pool(name, pool)
        if held != pool:
            scene.emit(PoolChanged(who, name, held, _CAUSE))
    if carried.status != "up":
        scene.emit(StatusChanged(who, carried.status, cause=_CAUSE))
    for effect in carried.effects:
        scene.emit(EffectBegan(who, effect, _CAUSE))
    for name in carried.marks:
        scene.emit(Marked(name, "fight", who, 1))
    # Two fights that overlapped can add up to pools and a status that do not agree.
    if carried.status != "dead" and not carried.basis and carried.pools:
        scene.system.settle(scene, who)
