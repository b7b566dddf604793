"""What a half-typed line would do, shown before Enter does it."""

from typing import Literal

from fracas.app.prompt.consequences import consequences
from fracas.rules.core.basics.errors import Incomplete, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import listed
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


@frozen
class Preview:
    """What is said above the command line, with its target and what it sets off."""

    text: str
    tone: Literal["usage", "outcome", "refusal"] = "outcome"
    target: Id | None = None
    # The request, if it waits for dice and so has odds.
    to_roll: Request | None = None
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
        return Preview(text, target=target, to_roll=request, sets_off=sets_off)
    except Incomplete as refusal:
        return Preview(str(refusal), "usage", target)
    except Refused as refusal:
        return Preview(str(refusal), "refusal", target)
    text = caught + _outcome(fight, change)
    # What runs is already in the text.
    offers = consequences(fight, request, offers_only=True)
    return Preview(text or request.command.help(), target=target, sets_off=offers)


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
