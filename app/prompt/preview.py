"""What a half-typed line would do, shown before Enter does it."""

from fractions import Fraction
from typing import Literal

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
    text: str
    tone: Literal["usage", "outcome", "refusal"] = "outcome"
    target: Id | None = None
    odds: str = ""


def preview(fight: Fight, line: str) -> Preview:
    try:
        order = parse(line, fight.context)
    except Refused as refusal:
        return _unfinished(fight, line, refusal)
    if isinstance(order.command, Correcting):
        return Preview("Enter shows what would change, before anything does.", "usage")
    target, caught = _target(order), _caught(fight, line)
    try:
        move = fight.plan(order, ask)
    except DiceWanted as asked:
        return Preview(
            caught + describe(fight, asked.roll), target=target, odds=_odds(fight, order)
        )
    except Refused as refusal:
        is_unfinished = isinstance(refusal, Incomplete)
        return Preview(str(refusal), "usage" if is_unfinished else "refusal", target)
    return Preview(caught + _outcome(fight, move) or order.command.help(), target=target)


def _odds(fight: Fight, order: Request) -> str:
    try:
        return tell_odds(
            fight.system, odds(fight.system, fight.state, order, limits.PATHS_AT_A_KEY)
        )
    except TooManyPaths as too_many:
        return str(too_many)
    except Refused:
        return ""  # A later part of it may be refused, as the dice fall.


def tell_odds(system: System, found: Odds) -> str:
    names = {
        name: system.phrases.get(f"{found.purpose}: {name}") or name.capitalize()
        for name in found.results
    }
    chances = " ".join(
        f"{names[name]} {_percent(chance)}" for name, chance in found.results.items() if chance
    )
    harm = [f"{float(found.mean_damage):.1f} damage"] * bool(found.mean_damage) + [
        f"fells {_percent(found.fells)}"
    ] * bool(found.fells)
    return " · ".join(filter(None, [chances, *harm]))


def _percent(chance: Fraction) -> str:
    """Only what is certain, or impossible, looks it."""
    return (
        f"{float(chance):.0%}" if 0.01 <= chance <= 0.99 or chance == 1 else f"{float(chance):.1%}"
    )


def describe(fight: Fight, roll: Roll) -> str:
    """A roll that has yet to be made, with its modifiers."""
    known = fight.state.combatants
    who, target = (each if each in known else None for each in (roll.who, roll.target))
    deed = Narrator(fight.system, fight.state).deed(roll.purpose, who, target, roll.cause)
    against = f" against {roll.against.caption} {roll.against.value}" if roll.against else ""
    others = "".join(
        f"; {known[each.target].name}: {arithmetic(each.modifiers)}"
        for each in roll.shared
        if each.target and each.target in known
    )
    return f"{deed}: {roll.dice} {arithmetic(roll.modifiers)}".strip() + against + others


def _outcome(fight: Fight, move: HistoryChange) -> str:
    if len(move.steps) != 1:
        return ""
    (step,) = move.steps
    narrator = Narrator(fight.system, fight.history.state_after(step.parent))
    return " ".join(
        line.text if line.text.endswith(".") else f"{line.text}."
        for line in narrator.tell(step.events)
    )


def _unfinished(fight: Fight, line: str, refusal: Refused) -> Preview:
    completion = complete(line, fight.context)
    if caught := _caught(fight, line):
        return Preview(caught + str(refusal), "outcome")
    is_on_its_way = isinstance(refusal, Incomplete) or (
        completion.words and completion.start < len(line)
    )
    if not is_on_its_way:
        return Preview(str(refusal), "refusal")
    try:
        draft = PartialRequest.of(line[: completion.start], fight.context)
    except Refused:
        return Preview(
            "Type a command. Tab completes it, and ↑ brings back an earlier one.", "usage"
        )
    aimed = [
        draft.values[each.field]
        for each in parameters(draft.command)
        if each.aims and each.field in draft.values
    ]
    return Preview(
        f"{usage(draft.command, brief=True)} · {draft.command.help()}", "usage", _last(aimed)
    )


def _caught(fight: Fight, line: str) -> str:
    """Whom the line's areas catch, said before anything else."""
    state = fight.state
    try:
        areas = [
            area_named(state, part) for word in tokens(line) for part in word.parts if is_area(part)
        ]
    except Refused:
        return ""
    names = dict.fromkeys(state[who].name for area in areas for who in area.catches(state))
    return f"Catches {listed(names, 'and')}. " if names else ""


def _target(order: Request) -> Id | None:
    return _last(
        [
            getattr(order.command, each.field)
            for each in parameters(type(order.command))
            if each.aims
        ]
    )


def _last(aimed: list[Id | tuple[Id, ...] | None]) -> Id | None:
    first = next(filter(None, aimed), None)
    return first[-1] if isinstance(first, tuple) else first
