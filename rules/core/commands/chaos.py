"""What happens at a table outside any game's rules: giving up, running away, changing sides."""

from typing import Annotated, ClassVar

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold, likely_slip_for
from fracas.rules.core.commands.fighting import each_once
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.events import Relabelled, StatusChanged
from fracas.rules.core.fields import Name
from fracas.rules.core.language.declaring import Command
from fracas.rules.core.language.lookups import Context, Suggested, Whom
from fracas.rules.core.state import FOES, GONE, PARTY, State, Status

_TOPIC = "Roster"


class _DroppingOut(Command):
    """A command that takes combatants out of the fight, with the health that they have."""

    __slots__ = ()
    topic = _TOPIC
    in_triggers = True
    status: ClassVar[Status]
    targets: Whom

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            leaver = scene[who]
            if leaver.status == self.status:
                raise Refused(f"{leaver.name} has already {self.status}.")
            if leaver.status in GONE:
                scene.forbid(f"{leaver.name} is out of the fight: {leaver.status}.")
            scene.emit(StatusChanged(who, self.status))
            scene.system.departed(scene, who)


@frozen
class Surrender(_DroppingOut):
    """Have someone give up. `set WHO status=up` brings them back."""

    verb = "surrender"
    status = "yielded"
    targets: Whom


@frozen
class Flee(_DroppingOut):
    """Have someone run away. `set WHO status=up` brings them back."""

    verb = "flee"
    status = "fled"
    targets: Whom


@frozen
class Reveal(Command):
    """Show the players someone who was hidden from them."""

    verb = "reveal"
    topic = _TOPIC
    in_triggers = True
    keeps_offers = True
    targets: Whom

    def decide(self, scene: Scene) -> None:
        hidden = [who for who in each_once(self.targets) if scene[who].hidden]
        if not hidden:
            raise Refused(f"{scene[self.targets[0]].name} is not hidden from the players.")
        for who in hidden:
            scene.emit(Relabelled(who, {"hidden": False}))


def _sides(state: State) -> list[str]:
    return list(dict.fromkeys([PARTY, FOES, *state.sides]))


@frozen
class ChangeSide(Command):
    """Move someone to another side, which may be a new one."""

    verb = "side"
    topic = _TOPIC
    in_triggers = True
    targets: Whom
    side: Annotated[Name, fold, Suggested("SIDE", lambda context: _sides(context.state))]

    def decide(self, scene: Scene) -> None:
        meant = likely_slip_for(self.side, _sides(scene.state))
        if meant:
            scene.forbid(f"There is no side called “{self.side}”. Did you mean {meant}?")
        for who in each_once(self.targets):
            if scene[who].side == self.side:
                raise Refused(f"{scene[who].name} is already on the side of the {self.side}.")
            scene.emit(Relabelled(who, {"side": self.side}))
            scene.system.changed_sides(scene, who)


def _pools_and_counters(context: Context) -> list[str]:
    names = list(context.system.counters(context.state))
    for combatant in context.state.combatants.values():
        names.extend(combatant.pools)
    return list(dict.fromkeys(names))


@frozen
class Gain(Command):
    """Add to a pool or a counter. A negative number takes away."""

    verb = "gain"
    topic = _TOPIC
    in_triggers = True
    targets: Whom
    pool: Annotated[Name, fields.key, Suggested("POOL", _pools_and_counters)]
    amount: int

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            scene.system.gain(scene, who, self.pool, self.amount)


@frozen
class Delay(Command):
    """Put off the running turn until the end of this round. The next one begins."""

    verb = "delay"
    topic = "Turns"

    def decide(self, scene: Scene) -> None:
        scene.system.order.delay(scene)
