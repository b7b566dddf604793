"""The commands with which a trigger changes what was about to happen."""

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import listed
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.dice import Modifier, total
from fracas.rules.core.events import Acted
from fracas.rules.core.fields import Amount
from fracas.rules.core.language.declaring import Command
from fracas.rules.core.language.lookups import Who
from fracas.rules.core.mechanics.targets import require_present


class Interrupt(Command):
    """A command that works only in the `do` of a trigger, at the moments in `only_at`."""

    __slots__ = ()
    topic = "Only in a trigger"
    in_triggers = True

    def decide(self, scene: Scene) -> None:
        moment = scene.interrupted
        if scene.firing is None or moment is None or moment.name not in self.only_at:
            moments = listed(f"“{name}”" for name in self.only_at)
            raise Refused(f"`{self.verb}` belongs in the `do` of a trigger on {moments}.")
        self.change(scene, moment, scene.firing.trigger.name)

    def change(self, scene: Scene, moment: Moment, trigger_name: str) -> None:
        """Change the moment, for whoever announced it to obey."""
        raise NotImplementedError


def _damage_left(moment: Moment) -> int:
    return moment.amount + total(moment.reductions)


@frozen
class Halve(Interrupt):
    """Halve the damage, rounding down, before any defence."""

    verb = "halve"
    only_at = ("would take damage",)

    def change(self, scene: Scene, moment: Moment, trigger_name: str) -> None:
        left = _damage_left(moment)
        moment.reductions.append(Modifier(f"halved by {trigger_name}", left // 2 - left))


@frozen
class Reduce(Interrupt):
    """Take so much off the damage, before any defence."""

    verb = "reduce"
    only_at = ("would take damage",)
    amount: Amount

    def change(self, scene: Scene, moment: Moment, trigger_name: str) -> None:
        taken_off = min(self.amount, _damage_left(moment))
        moment.reductions.append(Modifier(trigger_name, -taken_off))


@frozen
class Redirect(Interrupt):
    """Let the attack, or the damage, fall on someone else."""

    verb = "redirect"
    only_at = ("targeted", "would take damage")
    target: Who

    def change(self, scene: Scene, moment: Moment, trigger_name: str) -> None:
        require_present(scene, self.target)
        moment.redirected_to = self.target
        scene.emit(Acted(self.target, "redirected", moment.subject))


@frozen
class Survive(Interrupt):
    """Stay up, at 1."""

    verb = "survive"
    only_at = ("would fall",)

    def change(self, scene: Scene, moment: Moment, trigger_name: str) -> None:
        if not moment.is_averted and moment.subject:
            moment.is_averted = True
            scene.system.harm.survive(scene, moment.subject, trigger_name)


@frozen
class Succeed(Interrupt):
    """Let the save succeed after all."""

    verb = "succeed"
    only_at = ("fails a save",)

    def change(self, scene: Scene, moment: Moment, trigger_name: str) -> None:
        moment.is_averted = True
