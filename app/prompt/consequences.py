"""Which triggers a command would set off, found by trying it with the worst and the best dice."""

from fracas.rules.core import events as ev
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import listed
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.history.deciding import LateAnswer, decide
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.language.declaring import Command, Request
from fracas.rules.core.questions import DiceResult, Roll, lowest, typed
from fracas.rules.core.state import Id, State


def consequences(fight: Fight, request: Request, *, offers_only: bool = False) -> str:
    """Return a line that names what a request would set off or put on offer, or else ""."""
    if not (isinstance(request.command, Command) and _has_triggers(fight)):
        return ""
    scenes = _trials(fight, request)
    set_off = [[] if offers_only else _set_off(scene) for scene in scenes]
    offered = [_offered(scene) for scene in scenes]
    sentences = [
        *_sentences(set_off, "Sets off", "May set off"),
        *_sentences(offered, "Offers", "May offer"),
    ]
    return " ".join(sentences)


def _has_triggers(fight: Fight) -> bool:
    state = fight.state
    if state.zones or state.countdowns:
        return True
    return any(each.sheet.rules or each.effects for each in state.expected)


def _highest(roll: Roll) -> DiceResult:
    return DiceResult(roll.dice.sums[-1])


def _trials(fight: Fight, request: Request) -> list[Scene]:
    scenes = []
    for source in (lowest, _highest):
        dice = typed(request.throws, source)
        try:
            scene = decide(fight.system, fight.state, request, dice, fight.shelf)
        except (Refused, LateAnswer):
            continue
        scenes.append(scene)
        if not scene.casts:
            break
    return scenes


def _set_off(scene: Scene) -> list[str]:
    names = []
    for event in scene.events:
        if isinstance(event, ev.Triggered):
            names.append(_title(scene.state, event.who, event.trigger))
        elif isinstance(event, ev.CountdownEnded) and event.struck:
            names.append(event.countdown)
        elif isinstance(event, ev.Reminded) and event.kind == "trigger":
            owner = None if event.topic == "zone" else event.who
            names.append(_title(scene.state, owner, event.detail.partition(": ")[0]))
    return names


def _offered(scene: Scene) -> list[str]:
    firings = [each.firing for each in scene.open_firings if not each.has_run]
    firings += [event.firing for event in scene.events if isinstance(event, ev.Offered)]
    return [_title(scene.state, each.owner, each.trigger.name) for each in firings]


def _title(state: State, owner: Id | None, name: str) -> str:
    return f"{state[owner].name}'s {name}" if owner else name


def _sentences(trials: list[list[str]], surely: str, perhaps: str) -> list[str]:
    """Return a sentence for the names that every trial has, and one for the others."""
    names: dict[str, None] = {}
    for trial in trials:
        names |= dict.fromkeys(trial)
    sure = [name for name in names if all(name in trial for trial in trials)]
    unsure = [name for name in names if name not in sure]
    groups = {surely: sure, perhaps: unsure}
    return [f"{verb} {listed(group, 'and')}." for verb, group in groups.items() if group]
