"""Events as lines of the log. This is the only place where they become sentences."""

from collections.abc import Iterable, Iterator
from typing import Literal

from fracas.rules.core import events as ev
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import counted, listed, signed
from fracas.rules.core.dice import Modifier
from fracas.rules.core.state import Effect, Id, State
from fracas.rules.core.system import System

Tone = Literal["round", "turn", "deed", "critical", "outcome", "fall", "reminder", "note", "quiet"]

_PHRASES = {
    "up": "{who} is back in the fight",
    "dying": "{who} is dying",
    "stable": "{who} is stable",
    "out": "{who} is knocked out",
    "broken": "{who} breaks",
    "dead": "{who} falls",
    "fled": "{who} flees",
    "yielded": "{who} yields",
    "turn together": "{who} acts, with others",
    "damage": "Damage",
    "marker": "That is only a marker, with no rule behind it. The condition is called {detail}",
    "moved: move": "{who} moves",
    "moved: forced": "{who} is forced",
    "collision": "{who} is stopped at {detail}",
    "hazard": "{who} enters the hazard at {detail}",
    "left behind": "{detail} is dead, and stays behind. In camp, `set` can bring them back",
    "roll": "The GM rolls {detail}",
    "immune": "it is immune",
}


@frozen
class Line:
    text: str
    tone: Tone = "outcome"


def arithmetic(terms: Iterable[Modifier]) -> str:
    return " ".join(map(str, terms))


def shown(value: object) -> str:
    """A setting or a label, as the GM would type it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (",".join(map(str, value)) if isinstance(value, tuple | list) else str(value)) or "none"


def effect_title(effect: Effect) -> str:
    details = [
        effect.kind,
        *(f"{name} {signed(value)}" for name, value in effect.modifiers.items()),
    ]
    brackets = f" ({', '.join(filter(None, details))})" if any(details) else ""
    return f"{effect.name.capitalize()}{f' {effect.value}' if effect.value else ''}{brackets}"


def lasting(state: State, bearer: Id, effect: Effect) -> str:
    """How long an effect has yet to run, or "" if it has no clock."""
    clock = effect.until
    if clock is None:
        return "until a save ends it" if effect.save_ends else ""
    left = clock.turn - state[clock.whose].turns
    whose = "its" if clock.whose == bearer else f"{state[clock.whose].name}'s"
    if left > 1:
        return f"for {left} more of {whose} turns"
    return f"until the {clock.edge} of {f'{whose} next' if left == 1 else 'this'} turn"


class Narrator:
    """Tells a step's events, given the state just before them."""

    def __init__(self, system: System, state: State) -> None:
        self._system = system
        self.state = state

    def tell(self, events: Iterable[ev.Event]) -> Iterator[Line]:
        for event in events:
            self.state = event.apply(self.state)
            if line := self.line(event):
                yield line

    def name(self, who: Id | None) -> str:
        return self.state[who].name if who else ""

    def phrase(self, key: str, who: Id | None, target: Id | None = None, detail: str = "") -> str:
        template = self._system.phrases.get(key) or _PHRASES.get(key)
        if not template:
            return f"{self.name(who)}: {key}"
        words = {"who": self.name(who), "target": self.name(target), "detail": detail}
        return template.format(**words, settings=self.state.settings)

    def reminder(self, event: ev.Reminded) -> str:
        return f"{self.phrase(event.topic or event.kind, event.who, detail=event.detail)}."

    def deed(self, key: str, who: Id | None, target: Id | None, cause: str) -> str:
        """A phrase names the cause itself, as `{detail}`, or else it follows in brackets."""
        text = self.phrase(key, who, target, cause).rstrip()
        return text if self.needs_detail(key) else text + _because(cause)

    def result(self, roll: ev.Rolled) -> str:
        return (
            self._system.phrases.get(f"{roll.purpose}: {roll.result}") or roll.result.capitalize()
        )

    def needs_detail(self, key: str) -> bool:
        return "{detail}" in (self._system.phrases.get(key) or _PHRASES.get(key, ""))

    def line(self, event: ev.Event) -> Line | None:
        match event:
            case ev.RoundBegan():
                return Line(f"Round {event.number}", "round")
            case ev.TurnBegan(together=()):
                return Line(f"{self.name(event.who)} acts.", "turn")
            case ev.TurnBegan():
                return Line(f"{self.phrase('turn together', event.who)}.", "turn")
            case ev.Acted():
                return Line(
                    f"{self.deed(event.action, event.who, event.target, event.cause)}.", "deed"
                )
            case ev.Rolled():
                return self._rolled(event)
            case ev.Harmed():
                return Line(self._harmed(event))
            case ev.Healed():
                regains = f"{self.name(event.who)} regains {event.amount}{_because(event.cause)}"
                return Line(f"{regains}{self._levels(event.who, event.left)}.")
            case ev.PoolChanged() if event.cause:
                return Line(
                    f"{self.name(event.who)}{self._levels(event.who, [event.pool])}{_because(event.cause)}."
                )
            case ev.StatusChanged():
                text = f"{self.phrase(event.status, event.who)}{_because(event.cause)}."
                return Line(text, "outcome" if event.status in ("up", "stable") else "fall")
            case ev.EffectBegan():
                return Line(self._began(event))
            case ev.EffectEnded() if event.cause:
                why = "" if event.cause == "time" else _because(event.cause)
                return Line(
                    f"{self.name(event.who)} is no longer {event.effect.capitalize()}{why}."
                )
            case ev.Shrugged():
                reason = self.phrase(event.cause, event.who)
                return Line(
                    f"{event.effect.capitalize()} does not stick to {self.name(event.who)}: {reason}."
                )
            case ev.Moved(how=str(how)) if how not in ("", "rise"):
                spaces = counted(event.spaces, self._system.ground.unit)
                return Line(
                    f"{self.phrase(f'moved: {how}', event.who)} to {event.cell} ({spaces}).",
                    "deed" if how == "move" else "outcome",
                )
            case ev.Counted():
                return Line(
                    f"{self.phrase(event.counter, None)}: {event.count}{_because(event.cause)}."
                )
            case ev.Arrived():
                return Line(f"{self.name(event.who)} arrives.", "reminder")
            case ev.Reminded():
                return Line(self.reminder(event), "reminder")
            case ev.Noted():
                return Line(event.text if event.public else f"Note: {event.text}", "note")
            case ev.Bookmarked():
                return Line(f"★ {event.text or 'Bookmark'}", "note")
            case ev.Finished():
                return Line("The fight is over", "round")
            case ev.Corrected():
                dropped = (
                    f", dropping {counted(event.refused, 'later command')}" if event.refused else ""
                )
                return Line(
                    f"The GM {'struck out' if event.struck else 'amended'} step {event.step}{dropped}.",
                    "reminder",
                )
            case ev.Overruled():
                return Line("The GM overrides the rules.", "reminder")
        return Line(text, "quiet") if (text := self._bookkeeping(event)) else None

    def _bookkeeping(self, event: ev.Event) -> str:
        match event:
            case ev.Joined(combatant=joined) if joined.arrives:
                return f"{joined.name} ({joined.tag}) will arrive in round {joined.arrives}."
            case ev.Mustered():
                return f"{event.party} {'makes camp' if event.camp else 'musters'}."
            case ev.Adopted():
                return f"This fight now counts for {self.state.party}."
            case ev.Joined(combatant=joined):
                return f"{joined.name} ({joined.tag}) joins the {joined.side}{', hidden' * joined.hidden}."
            case ev.Removed():
                return f"{self.name(event.who)} is removed."
            case ev.Relabelled():
                labels = listed(
                    (f"{key} is now {shown(value)}" for key, value in event.labels.items()), "and"
                )
                return f"{self.name(event.who)}: {labels}."
            case ev.Restatted():
                return f"{self.name(event.who)}: {listed(event.changed, 'and')}."
            case ev.SettingChanged():
                return f"Setting {event.setting} is now {shown(event.value)}."
            case ev.Moved(how=""):
                aloft = f", {event.altitude} up" * bool(event.altitude)
                return f"{self.name(event.who)} is {f'at {event.cell}{aloft}' if event.cell else 'off the map'}."
            case ev.Mapped():
                return (
                    f"The map is {event.width}×{event.height}{', in hexes' * event.hex}."
                    if event.width
                    else "The map is gone."
                )
            case ev.Painted():
                return f"Terrain: {event.kind} at {listed(event.cells, 'and')}."
            case ev.Titled():
                return f"The fight is called {event.title}."
        return ""

    def _rolled(self, event: ev.Rolled) -> Line:
        deed = self.deed(event.purpose, event.who, event.target, event.cause)
        if event.called:
            dice = "" if event.natural is None else f" (dice {event.natural})"
            sum_ = f"called{'' if event.total is None else f' {event.total}'}{dice}"
        elif event.modifiers:
            terms = arithmetic(event.modifiers)
            sum_ = f"{terms.removeprefix('+') if event.natural is None else f'{event.natural} {terms}'} = {event.total}"
        else:
            sum_ = str(event.natural) if event.result else f"{event.natural} on {event.dice}"
        against = f" against {event.against.caption} {event.against.value}" if event.against else ""
        result = f", {self.result(event)}" if event.result else ""
        tone: Tone = (
            "critical" if event.result == "critical" else "deed" if event.result else "outcome"
        )
        return Line(f"{deed}: {sum_}{against}{result}.", tone)

    def _harmed(self, event: ev.Harmed) -> str:
        amount = " ".join([str(event.amount or "no"), *event.kinds, "damage"])
        workings = f" ({arithmetic(event.workings).removeprefix('+')})" if event.workings else ""
        return (
            f"{self.name(event.who)} takes {amount}{workings}{self._levels(event.who, event.left)}."
        )

    def _levels(self, who: Id, names: Iterable[str]) -> str:
        pools = self.state[who].pools
        levels = [
            f"{self._system.phrases.get(f'pool: {name}', name)} {pool.now}{'' if pool.max is None else f'/{pool.max}'}"
            for name in names
            for pool in [pools[name]]
        ]
        return f": {', '.join(levels)}" if levels else ""

    def _began(self, event: ev.EffectBegan) -> str:
        effect = event.effect
        condition = self._system.conditions.get(effect.name)
        verb = "is marked" if condition is None else "has" if effect.value else "is"
        words = [
            self.name(event.who),
            verb,
            effect_title(effect),
            lasting(self.state, event.who, effect),
        ]
        return f"{' '.join(filter(None, words))}{_because(event.cause)}."


def _because(cause: str) -> str:
    return f" ({cause})" if cause else ""
