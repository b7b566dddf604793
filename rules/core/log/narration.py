"""Events as lines of the log. This is the only place where they become sentences."""

from collections.abc import Iterable, Iterator
from typing import Literal

from fracas.rules.core import events as ev
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import counted, listed
from fracas.rules.core.log.wording import (
    arithmetic,
    bracketed,
    effect_title,
    lasting,
    roll_sum,
    shown,
    zone_in_words,
)
from fracas.rules.core.state import Combatant, Id, State
from fracas.rules.core.system import System

__all__ = ["Line", "Narrator", "Tone", "arithmetic", "effect_title", "lasting", "shown"]

Tone = Literal["round", "turn", "deed", "critical", "outcome", "fall", "reminder", "note", "quiet"]

# The wording of each phrase key, where a system has none of its own.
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
    "amount": "The dice, {detail}",
    "recharge": "{who} rolls to recharge {detail}",
    "recharged": "{who} has {detail} again",
    "redirected": "{who} takes what was meant for {target}",
    "trigger": "{who}'s {detail}",
    "zone": "{who} is in {detail}",
    "countdown": "Time is up for {detail}",
    "refused": "{detail}",
    "chain": "The chain of triggers stops here, {detail}",
    "dropped": "What followed no longer happens: {detail}",
    "switched off": "{who}'s {detail} is switched off",
    "switched on": "{who}'s {detail} is switched on",
}


@frozen
class Line:
    """A line of the log. Its tone decides how it is drawn."""

    text: str
    tone: Tone = "outcome"


class Narrator:
    """Tells a step's events, given the state just before them."""

    def __init__(self, system: System, state: State) -> None:
        self._system = system
        self.state = state

    def tell(self, events: Iterable[ev.Event]) -> Iterator[Line]:
        """Apply each event to `state`, and yield its line if it has one."""
        for event in events:
            self.state = event.apply(self.state)
            line = self.line(event)
            if line:
                yield line

    def name(self, who: Id | None) -> str:
        """Return a combatant's name, or "" for nobody."""
        return self.state[who].name if who else ""

    def phrase(self, key: str, who: Id | None, target: Id | None = None, detail: str = "") -> str:
        """Return the wording of a phrase key, with the names and the detail filled in."""
        template = self._template(key)
        if not template:
            return f"{self.name(who)}: {key}"
        return template.format(
            who=self.name(who),
            target=self.name(target),
            detail=detail,
            settings=self.state.settings,
        )

    def reminder(self, event: ev.Reminded) -> str:
        """Return a reminder as a sentence."""
        return f"{self.phrase(event.topic or event.kind, event.who, detail=event.detail)}."

    def deed(self, key: str, who: Id | None, target: Id | None, cause: str) -> str:
        """Return a phrase with its cause: as its `{detail}`, or else after it in brackets."""
        text = self.phrase(key, who, target, cause).rstrip()
        if "{detail}" in self._template(key):
            return text
        return text + bracketed(cause)

    def result(self, roll: ev.Rolled) -> str:
        """Return what the system calls a roll's result."""
        wording = self._system.phrases.get(f"{roll.purpose}: {roll.result}")
        return wording or roll.result.capitalize()

    def line(self, event: ev.Event) -> Line | None:
        """Return the line of an event that has been applied, or None if the log leaves it out."""
        match event:
            case ev.RoundBegan():
                return Line(f"Round {event.number}", "round")
            case ev.TurnBegan():
                return self._turn_began(event)
            case ev.Acted():
                return self._acted(event)
            case ev.Rolled():
                return self._rolled(event)
            case ev.Harmed():
                return self._harmed(event)
            case ev.Healed():
                return self._healed(event)
            case ev.PoolChanged() if event.cause:
                return self._pool_changed(event)
            case ev.StatusChanged():
                return self._status_changed(event)
            case ev.EffectBegan():
                return self._effect_began(event)
            case ev.EffectEnded() if event.cause:
                return self._effect_ended(event)
            case ev.Shrugged():
                return self._shrugged(event)
            case ev.Moved() if event.how not in ("", "rise"):
                return self._moved(event)
            case ev.Counted():
                return self._counted(event)
            case ev.EffectExtended():
                return Line(f"While {self.name(event.who)} is {event.effect}: {event.gist}.")
            case ev.TurnDelayed():
                return Line(f"{self.name(event.who)} delays, and acts last in this round.")
            case ev.Rescheduled():
                return Line(f"{self.name(event.who)} will arrive in round {event.round}.")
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
                return _corrected(event)
            case ev.Triggered():
                return self._triggered(event)
            case ev.ZoneLaid():
                return self._zone_laid(event)
            case ev.ZoneEnded():
                return Line(f"{event.zone} is gone.")
            case ev.CountdownSet(countdown=countdown):
                rounds = counted(self.state.rounds_before(countdown.strikes_at), "round")
                return Line(f"{countdown.name} is due in {rounds}.", "deed")
            case ev.CountdownEnded(struck=False):
                return Line(f"{event.countdown} is called off.")
            case ev.Overruled():
                return Line("The GM overrides the rules.", "reminder")
        text = self._bookkeeping(event)
        return Line(text, "quiet") if text else None

    def _bookkeeping(self, event: ev.Event) -> str:
        """Return the sentence for an event that only sets the fight up, or "" for any other."""
        match event:
            case ev.Joined():
                return _joined(event.combatant)
            case ev.Mustered():
                return f"{event.party} makes camp." if event.camp else f"{event.party} musters."
            case ev.Adopted():
                return f"This fight now counts for {self.state.party}."
            case ev.Removed() if self.state[event.who].called_off:
                return f"{self.name(event.who)} will not arrive."
            case ev.Removed():
                return f"{self.name(event.who)} is removed."
            case ev.Relabelled():
                return self._relabelled(event)
            case ev.Restatted():
                return f"{self.name(event.who)}: {listed(event.changed, 'and')}."
            case ev.SettingChanged(setting="table"):
                return _who_rolls(shown(event.value))
            case ev.SettingChanged():
                return f"Setting {event.setting} is now {shown(event.value)}."
            case ev.Moved(how=""):
                return self._placed(event)
            case ev.Mapped():
                return _mapped(event)
            case ev.Painted():
                return f"Terrain: {event.kind} at {listed(event.cells, 'and')}."
            case ev.Titled():
                return f"The fight is called {event.title}."
        return ""

    def _template(self, key: str) -> str:
        return self._system.phrases.get(key) or _PHRASES.get(key, "")

    def _turn_began(self, event: ev.TurnBegan) -> Line:
        act_as_one = self._system.act_as_one
        partners = [each for each in event.together if not act_as_one(self.state, event.who, each)]
        if partners and self._template("turn with"):
            names = " and ".join(map(self.name, partners))
            return Line(f"{self.phrase('turn with', event.who, detail=names)}.", "turn")
        if event.together:
            return Line(f"{self.phrase('turn together', event.who)}.", "turn")
        return Line(f"{self.name(event.who)} acts.", "turn")

    def _triggered(self, event: ev.Triggered) -> Line:
        text = event.trigger
        if event.who:
            text = f"{self.name(event.who)}'s {text}"
        if event.skipped:
            return Line(f"The GM skips {text}.", "quiet")
        if event.target:
            return Line(f"{text} catches {self.name(event.target)}.", "deed")
        if not event.who:
            return Line(f"{text} takes effect.", "deed")
        return Line(text if text.endswith(("!", "?")) else f"{text}.", "deed")

    def _zone_laid(self, event: ev.ZoneLaid) -> Line:
        zone = event.zone
        if event.change == "spreads":
            return Line(f"{zone.name} spreads.")
        if event.change == "holds":
            held = listed([self.name(who) for who in zone.holds], "and") if zone.holds else "nobody"
            return Line(f"{zone.name} holds {held}.", "deed")
        return Line(f"{zone.name} lies {zone_in_words(self.state, zone)}.", "deed")

    def _acted(self, event: ev.Acted) -> Line:
        return Line(f"{self.deed(event.action, event.who, event.target, event.cause)}.", "deed")

    def _rolled(self, event: ev.Rolled) -> Line:
        deed = self.deed(event.purpose, event.who, event.target, event.cause)
        text = f"{deed}: {roll_sum(event)}"
        if event.against:
            text += f" against {event.against.caption} {event.against.value}"
        if not event.result:
            return Line(f"{text}.")
        tone: Tone = "critical" if event.result == "critical" else "deed"
        return Line(f"{text}, {self.result(event)}.", tone)

    def _harmed(self, event: ev.Harmed) -> Line:
        amount = " ".join([str(event.amount or "no"), *event.kinds, "damage"])
        workings = bracketed(arithmetic(event.workings).removeprefix("+"))
        levels = self._levels(event.who, event.left)
        return Line(f"{self.name(event.who)} takes {amount}{workings}{levels}.")

    def _healed(self, event: ev.Healed) -> Line:
        regains = f"{self.name(event.who)} regains {event.amount}{bracketed(event.cause)}"
        return Line(f"{regains}{self._levels(event.who, event.left)}.")

    def _pool_changed(self, event: ev.PoolChanged) -> Line:
        level = self._levels(event.who, [event.pool])
        return Line(f"{self.name(event.who)}{level}{bracketed(event.cause)}.")

    def _levels(self, who: Id, names: Iterable[str]) -> str:
        """Return where the named pools stand, after a colon, or "" if none is named."""
        levels = []
        for name in names:
            pool = self.state[who].pools[name]
            label = self._system.phrases.get(f"pool: {name}", name)
            if pool.max is None:
                levels.append(f"{label} {pool.now}")
            else:
                levels.append(f"{label} {pool.now}/{pool.max}")
        return f": {', '.join(levels)}" if levels else ""

    def _status_changed(self, event: ev.StatusChanged) -> Line:
        text = f"{self.phrase(event.status, event.who)}{bracketed(event.cause)}."
        return Line(text, "outcome" if event.status in ("up", "stable") else "fall")

    def _effect_began(self, event: ev.EffectBegan) -> Line:
        effect = event.effect
        if effect.name not in self._system.conditions:
            verb = "is marked"
        elif effect.value:
            verb = "has"
        else:
            verb = "is"
        text = f"{self.name(event.who)} {verb} {effect_title(effect)}"
        how_long = lasting(self.state, event.who, effect)
        if how_long:
            text += f" {how_long}"
        return Line(f"{text}{bracketed(event.cause)}.")

    def _effect_ended(self, event: ev.EffectEnded) -> Line:
        why = "" if event.cause == ev.TIME_RAN_OUT else bracketed(event.cause)
        return Line(f"{self.name(event.who)} is no longer {event.effect.capitalize()}{why}.")

    def _shrugged(self, event: ev.Shrugged) -> Line:
        effect = event.effect.capitalize()
        reason = self.phrase(event.cause, event.who)
        return Line(f"{effect} does not stick to {self.name(event.who)}: {reason}.")

    def _moved(self, event: ev.Moved) -> Line:
        moves = self.phrase(f"moved: {event.how}", event.who)
        spaces = counted(event.spaces, self._system.ground.unit)
        tone: Tone = "deed" if event.how == "move" else "outcome"
        return Line(f"{moves} to {event.cell} ({spaces}).", tone)

    def _counted(self, event: ev.Counted) -> Line:
        return Line(f"{self.phrase(event.counter, None)}: {event.count}{bracketed(event.cause)}.")

    def _relabelled(self, event: ev.Relabelled) -> str:
        if event.labels == {"hidden": False}:
            return f"{self.name(event.who)} is revealed."
        changes = [f"{key} is now {shown(value)}" for key, value in event.labels.items()]
        return f"{self.name(event.who)}: {listed(changes, 'and')}."

    def _placed(self, event: ev.Moved) -> str:
        name = self.name(event.who)
        if not event.cell:
            return f"{name} is off the map."
        if event.altitude:
            return f"{name} is at {event.cell}, {event.altitude} up."
        return f"{name} is at {event.cell}."


def _corrected(event: ev.Corrected) -> Line:
    verb = "struck out" if event.struck else "amended"
    text = f"The GM {verb} step {event.step}"
    if event.refused:
        text += f", dropping {counted(event.refused, 'later command')}"
    return Line(f"{text}.", "reminder")


def _joined(newcomer: Combatant) -> str:
    who = f"{newcomer.name} ({newcomer.tag})"
    if newcomer.arrives:
        return f"{who} will arrive in round {newcomer.arrives}."
    if newcomer.hidden:
        return f"{who} joins the {newcomer.side}, hidden."
    return f"{who} joins the {newcomer.side}."


def _who_rolls(sides: str) -> str:
    if sides == shown(()):
        return "Fracas rolls all the dice."
    return f"The table rolls real dice for: {sides.replace(',', ', ')}."


def _mapped(event: ev.Mapped) -> str:
    if not event.width:
        return "The map is gone."
    if event.hex:
        return f"The map is {event.width}×{event.height}, in hexes."
    return f"The map is {event.width}×{event.height}."
