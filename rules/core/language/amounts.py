"""Dice in place of a number, such as `2d6+3`. They are rolled before the command sees them."""

from attrs import evolve

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import BadField
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.dice import Formula, Modifier, total
from fracas.rules.core.events import Rolled
from fracas.rules.core.language.declaring import Command, Request, parameters
from fracas.rules.core.questions import Roll


def with_rolled_amounts(scene: Scene, request: Request) -> Command:
    """Return the request's command, with a number for each amount that was given as dice."""
    command = request.command
    assert isinstance(command, Command)
    if not request.formulas:
        return command
    amounts = {}
    for parameter in parameters(type(command)):
        formula = request.formulas.get(parameter.field)
        if formula:
            amount = roll_formula(scene, formula, "amount")
            amounts[parameter.field] = _fitted(parameter.annotation, amount)
    return evolve(command, **amounts)  # type: ignore[misc]


def roll_formula(scene: Scene, formula: Formula, purpose: str) -> int:
    """Roll each of a formula's dice, log the sum, and return it."""
    roller = scene.firing.owner if scene.firing else None
    terms = []
    for sign, part in formula.terms:
        if isinstance(part, int):
            terms.append(Modifier("added", sign * part))
        else:
            dice = scene.throw(Roll(purpose, part, roller, cause=formula.text))
            fallen = dice.total if dice.natural is None else dice.natural
            terms.append(Modifier(f"on {part}", sign * (fallen or 0)))
    first = str(formula.dice[0])
    sum_ = total(terms)
    scene.emit(Rolled(purpose, first, cause=formula.text, modifiers=tuple(terms), total=sum_))
    return sum_


def _fitted(annotation: object, amount: int) -> int:
    """Return the amount if its field allows it. Where none may be negative, 1d4−3 gives 0."""
    read = fields.reader(annotation)
    try:
        return int(read(amount))
    except BadField:
        return int(read(max(0, amount)))
