"""What a feature lets a creature do for no action: a shift, a strike, a Recovery and the like.

A grant stays on offer until a command uses it up, or the turn ends.
"""

import json
from collections.abc import Collection, Iterator
from typing import Literal

from attrs import astuple

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import listed
from fracas.rules.core.deciding.marks import WordsMark
from fracas.rules.core.deciding.moments import Moment, Rule
from fracas.rules.core.display import Offer
from fracas.rules.core.events import Acted
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.state import GONE, Id
from fracas.rules.steel import hiding, stats
from fracas.rules.steel.sheets import Fighter, Scene, State

Kind = Literal[
    "shift",
    "move",
    "teleport",
    "jump",
    "fly",
    "hide",
    "strike",
    "signature",
    "main",
    "maneuver",
    "recovery",
    "end",
    "shorten",
    "clear",
]
WALKS: tuple[Kind, ...] = ("move", "jump", "fly")
MOVES: tuple[Kind, ...] = ("shift", "teleport", *WALKS)
ATTACKS: tuple[Kind, ...] = ("strike", "signature")
_DEEDS = {
    "hide": "hide",
    "strike": "make a free strike",
    "signature": "use a signature ability",
    "main": "take another main action",
    "maneuver": "take another maneuver",
    "recovery": "spend a Recovery",
    "end": "end an effect that a save ends",
    "shorten": "have an effect that a save ends end with the turn",
    "clear": "end a condition",
}
# Each word is one grant, as a JSON list of its fields.
_GRANTED = WordsMark("granted", "fight")


@frozen
class Grant:
    """One thing that a creature may do. `detail` is its squares, or a word such as `ranged`."""

    who: Id
    kind: Kind
    feature: str = ""
    detail: str = ""
    # Those of whom one may be attacked. With none, anyone may.
    targets: tuple[Id, ...] = ()

    def in_words(self, state: State) -> str:
        """Return the deed, as it would follow "may"."""
        if self.kind in MOVES:
            return f"{self.kind} {self.detail}"
        words = _DEEDS[self.kind]
        if self.detail:
            words += f" ({self.detail})"
        if self.targets:
            words += f" on {listed(state[each].name for each in self.targets)}"
        return words


def held(state: State) -> list[Grant]:
    """Return the grants that are on offer."""
    grants = []
    for word in _GRANTED.of(state):
        who, kind, feature, detail, targets = json.loads(word)
        grants.append(Grant(who, kind, feature, detail, tuple(targets)))
    return grants


def _keep(scene: Scene, grants: list[Grant]) -> None:
    _GRANTED.set(scene, "", *(json.dumps(astuple(each)) for each in grants))


def announce(scene: Scene, grant: Grant) -> None:
    """Log what a creature may do."""
    scene.emit(Acted(grant.who, "grant", cause=grant.in_words(scene.state)))


def give(scene: Scene, grant: Grant) -> None:
    """Put a grant on offer, unless its holder could do nothing with it."""
    # A move that is granted with it may yet give a hider its cover.
    if grant.kind == "hide" or any(_offers_of(scene.state, grant)):
        announce(scene, grant)
        _keep(scene, [*held(scene.state), grant])


def use_up(
    scene: Scene, who: Id, kinds: Collection[Kind], detail: str = "", targets: Collection[Id] = ()
) -> Grant | None:
    """Use up and return the grant that best fits a deed, if any. A trigger's deed needs none."""
    if scene.firing:
        return None
    open_grants = held(scene.state)
    fitting = [each for each in open_grants if each.who == who and each.kind in kinds]
    fitting = [each for each in fitting if not each.targets or set(each.targets) & set(targets)]
    if not fitting:
        return None
    best = min(fitting, key=lambda each: (each.detail != detail, not each.targets))
    open_grants.remove(best)
    _keep(scene, open_grants)
    return best


def _lapse(scene: Scene, moment: Moment) -> None:
    """End every grant. The triggers of a turn's end run later, so theirs last through the next."""
    _keep(scene, [])


RULE = Rule("Grants lapse", "turn end", _lapse)


def offers(state: State) -> list[Offer]:
    """Return the offers that take what has been granted."""
    found: list[Offer] = []
    for grant in held(state):
        found += _offers_of(state, grant)
    return list(dict.fromkeys(found))


def _offers_of(state: State, grant: Grant) -> Iterator[Offer]:
    holder = state.combatants.get(grant.who)
    if holder is None or holder.status in GONE:
        return
    heading = f"{holder.name}: {grant.feature}" if grant.feature else holder.name
    for deed, line in _ways_to_take(state, holder, grant):
        # A line that ends in a space waits for a cell or a target.
        is_ready = not line.endswith(" ")
        label = f"{heading} ({deed})"
        yield Offer(label if is_ready else f"{label}…", line, ready=is_ready)


def _ways_to_take(state: State, holder: Fighter, grant: Grant) -> Iterator[tuple[str, str]]:
    """Yield each deed that the grant allows just now, with the command that does it."""
    name = quote(holder.name)
    deed = grant.in_words(state)
    if grant.kind in ("end", "shorten", "clear"):
        verb = "shorten" if grant.kind == "shorten" else "clear"
        for effect in endable(holder, grant):
            yield f"{verb} {effect}", f"{verb} {name} {quote(effect)}"
    elif grant.kind == "recovery":
        yield deed, f"recovery {name}"
    elif not stats.can_act(holder):
        return
    elif grant.kind == "hide":
        if not hiding.why_not(state, holder):
            yield deed, f"hide by={name} granted {grant.detail}".strip()
    elif grant.kind in ATTACKS:
        yield from _attack(state, holder, grant)
    elif grant.kind == "teleport" or stats.speed(state, holder):
        yield deed, _move(holder, grant)


def endable(holder: Fighter, grant: Grant) -> list[str]:
    """Return the effects on its holder that a grant can end."""
    if grant.kind == "clear":
        return holder.sheet.afflictions(holder)
    return list(dict.fromkeys(each.name for each in holder.effects if each.save_ends))


def _attack(state: State, holder: Fighter, grant: Grant) -> Iterator[tuple[str, str]]:
    verb = "strike" if grant.kind == "strike" else "attack"
    line = f"{verb} by={quote(holder.name)} granted=yes "
    if grant.detail == "ranged":
        line += "ranged=yes "
    present = [state.combatants[each] for each in grant.targets if each in state.combatants]
    targets = [each for each in present if each.status not in GONE]
    if len(targets) == 1:
        line += quote(targets[0].name)
    if targets or not grant.targets:
        yield grant.in_words(state), line


def _move(holder: Fighter, grant: Grant) -> str:
    name = quote(holder.name)
    if grant.kind == "teleport":
        line = f"teleport {name}"
    elif grant.kind == "shift":
        line = f"shift by={name}"
    else:
        line = f"move by={name}"
    line += f" squares={grant.detail}"
    return f"{line} " if holder.cell else line
