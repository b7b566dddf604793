"""What a half-typed line would do, shown before Enter does it."""

from fractions import Fraction
from typing import Literal

from fracas.app.prompt.consequences import consequences
from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import Incomplete, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import listed
from fracas.rules.core.chances.odds import Odds, TooManyPaths, odds
from fracas.rules.core.commands.history import Correcting
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.history.steps import HistoryChange
from fracas.rules.core.language.completion import complete
from fracas.rules.core.language.declaring import Request, parameters, usage
from fracas.rules.core.language.parsing import PartialRequest, parse
from fracas.rules.core.language.places import area_named, is_area
from fracas.rules.core.language.tokens import tokens
from fracas.rules.core.log.narration import Narrator, arithmetic
from fracas.rules.core.questions import DiceWanted, Roll, ask
from fracas.rules.core.state import Id
from fracas.rules.core.system import System


@frozen
class Preview:
    """What is said above the command line, with its target, its odds and what it sets off."""

    text: str
    tone: Literal["usage", "outcome", "refusal"] = "outcome"
    target: Id | None = None
    odds: str = ""
    sets_off: str = ""


def preview(fight: Fight, line: str) -> Preview:
    """Return what a line would do, up to its first roll, or why it would be refused."""
    try:
        request = parse(line, fight.context)
    except Refused as refusal:
        return _unfinished(fight, line, refusal)
    if isinstance(request.command, Correcting):
        return Preview("Enter shows what would change, before anything does.", "usage")
    target = _target(request)
    caught = _caught(fight, line)
    try:
        change = fight.plan(request, ask)
    except DiceWanted as asked:
        text = caught + describe(fight, asked.roll)
        sets_off = consequences(fight, request)
        return Preview(text, target=target, odds=_odds(fight, request), sets_off=sets_off)
    except Incomplete as refusal:
        return Preview(str(refusal), "usage", target)
    except Refused as refusal:
        return Preview(str(refusal), "refusal", target)
    text = caught + _outcome(fight, change)
    # What runs is already in the text.
    offers = consequences(fight, request, offers_only=True)
    return Preview(text or request.command.help(), target=target, sets_off=offers)


def _odds(fight: Fight, request: Request) -> str:
    try:
        found = odds(fight.system, fight.state, request, limits.PATHS_AT_A_KEY)
    except TooManyPaths as too_many:
        return str(too_many)
    except Refused:
        return ""  # A later part of it may be refused, as the dice fall.
    return tell_odds(fight.system, found)


def tell_odds(system: System, found: Odds) -> str:
    """Return one line with each result's chance, the mean damage and the chance of a fall."""
    chances = []
    for result, chance in found.results.items():
        if chance:
            name = system.phrases.get(f"{found.purpose}: {result}") or result.capitalize()
            chances.append(f"{name} {_percent(chance)}")
    parts = []
    if chances:
        parts.append(" ".join(chances))
    if found.mean_damage:
        parts.append(f"{float(found.mean_damage):.1f} damage")
    if found.fells:
        parts.append(f"fells {_percent(found.fells)}")
    return " · ".join(parts)


def _percent(chance: Fraction) -> str:
    """Return a percentage, with a decimal where rounding would look certain or impossible."""
    if 0.01 <= chance <= 0.99 or chance == 1:
        return f"{float(chance):.0%}"
    return f"{float(chance):.1%}"


def describe(fight: Fight, roll: Roll) -> str:
    """Return a roll that has yet to be made in words, with its modifiers."""
    if roll.purpose == "amount":
        return f"The dice for an amount of {roll.cause}"
    known = fight.state.combatants
    who = roll.who if roll.who in known else None
    target = roll.target if roll.target in known else None
    deed = Narrator(fight.system, fight.state).deed(roll.purpose, who, target, roll.cause)
    text = f"{deed}: {roll.dice} {arithmetic(roll.modifiers)}".strip()
    if roll.against:
        text += f" against {roll.against.caption} {roll.against.value}"
    for other in roll.shared:
        if other.target and other.target in known:
            text += f"; {known[other.target].name}: {arithmetic(other.modifiers)}"
    return text


def _outcome(fight: Fight, change: HistoryChange) -> str:
    if len(change.steps) != 1:
        return ""
    (step,) = change.steps
    narrator = Narrator(fight.system, fight.history.state_after(step.parent))
    return " ".join(
        line.text if line.text.endswith(".") else f"{line.text}."
        for line in narrator.tell(step.events)
    )


def _unfinished(fight: Fight, line: str, refusal: Refused) -> Preview:
    """Return the preview of a line that cannot be read: its usage, if it only stops short."""
    caught = _caught(fight, line)
    if caught:
        return Preview(caught + str(refusal), "outcome")
    completion = complete(line, fight.context)
    is_in_a_word = bool(completion.words) and completion.start < len(line)
    if not isinstance(refusal, Incomplete) and not is_in_a_word:
        return Preview(str(refusal), "refusal")
    try:
        partial = PartialRequest.of(line[: completion.start], fight.context)
    except Refused:
        return Preview(
            "Type a command. Tab completes it, and ↑ brings back an earlier one.", "usage"
        )
    command = partial.command
    aimed = [partial.values.get(each.field) for each in parameters(command) if each.aims]
    text = f"{usage(command, brief=True)} · {command.help()}"
    return Preview(text, "usage", _main_target(aimed))


def _caught(fight: Fight, line: str) -> str:
    """Return a sentence that names those whom the line's areas catch, or else ""."""
    state = fight.state
    areas = []
    try:
        for word in tokens(line):
            areas += [area_named(state, part) for part in word.parts if is_area(part)]
    except Refused:
        return ""
    names: list[str] = []
    for area in areas:
        names += [state[who].name for who in area.catches(state)]
    if not names:
        return ""
    return f"Catches {listed(dict.fromkeys(names), 'and')}. "


def _target(request: Request) -> Id | None:
    command = request.command
    aimed = [getattr(command, each.field) for each in parameters(type(command)) if each.aims]
    return _main_target(aimed)


def _main_target(aimed: list[Id | tuple[Id, ...] | None]) -> Id | None:
    """Return whom the first parameter that aims at anybody names. Of several, it is the last."""
    for targets in aimed:
        if targets:
            return targets[-1] if isinstance(targets, tuple) else targets
    return None
