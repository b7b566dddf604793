"""Whom a past step was aimed at, and the same command aimed at someone else."""

from attrs import evolve

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.events import TurnBegan
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.history.steps import Step
from fracas.rules.core.language.declaring import Parameter, Request, Syntax, parameters
from fracas.rules.core.language.lookups import Context, Somebody
from fracas.rules.core.language.spelling import spell
from fracas.rules.core.state import Id


def targets_of(fight: Fight, step: Step) -> tuple[Id, ...]:
    """Return those at whom a step's command was aimed. Beginning a turn is aimed at nobody."""
    if step.all(TurnBegan):
        return ()
    try:
        request = fight.recall(step, fight.history.state_after(step.parent))
    except Refused:
        return ()
    parameter = _target_parameter(request)
    if parameter is None:
        return ()
    value = getattr(request.command, parameter.field)
    return tuple(value) if parameter.many else (value,)


def retargeted(fight: Fight, step: Step, typed: str) -> str:
    """Return a step's command, aimed at the typed tags or names, which commas part.

    Raises Refused if the step has no target, or if that is nobody who was there at the time.
    """
    before = fight.history.state_after(step.parent)
    context = Context(fight.system, before, fight.shelf)
    request = fight.recall(step, before)
    parameter = _target_parameter(request)
    if parameter is None:
        raise Refused("That step has no target.")
    new: list[Id] = []
    for word in typed.split(","):
        if word.strip():
            new += Somebody().read_all(word.strip(), context)
    if not new:
        raise Refused("Type a tag: the letter beside a name.")
    if len(new) > 1 and not parameter.many:
        raise Refused(f"`{request.command.verb}` takes one target.")
    changes = {parameter.field: tuple(new) if parameter.many else new[0]}
    command = evolve(request.command, **changes)  # type: ignore[misc]
    # A reaction by, or for, someone who is no longer a target cannot be taken again.
    spared = set(targets_of(fight, step)) - set(new)
    decisions = tuple(
        each for each in request.decisions if not spared & {each.owner, each.them, *each.targets}
    )
    return spell(evolve(request, command=command, decisions=decisions), context)


def _target_parameter(request: Request) -> Parameter | None:
    """Return the first argument that names someone by its place alone, unlike `by=`."""
    for parameter in parameters(type(request.command)):
        is_given = getattr(request.command, parameter.field) != parameter.default
        if parameter.aims and is_given and parameter.form is not Syntax.OPTION:
            return parameter
    return None
