"""Other lines of a fight in words: what a correction would change, and the branches that were left."""

from collections.abc import Iterator, Mapping
from itertools import takewhile

from fracas.app.reports.snapshot import Snapshot
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import counted
from fracas.rules.core.history.corrections import Correction, Redone
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.history.steps import Step
from fracas.rules.core.language.lookups import Context
from fracas.rules.core.language.spelling import spell
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.log.narration import Line, Narrator
from fracas.rules.core.questions import DiceResult
from fracas.rules.core.state import Combatant, Id, State


def as_typed(fight: Fight, step: Step) -> str:
    """A step's command with names in place of ids."""
    before = fight.history.state_after(step.parent)
    try:
        return spell(fight.recall(step, before), Context(fight.system, before, fight.shelf))
    except Refused:
        return step.command


def with_its_dice(fight: Fight, step: Step) -> str:
    """The same, with what the table rolled or called, ready to be amended."""
    first, words = step.dice[0].throw if step.dice else DiceResult(), [as_typed(fight, step)]
    if first.called:
        words += [f"{key}={quote(str(value))}" for key, value in fields.write(first).items()]
    elif naturals := [
        str(cast.throw.natural) for cast in takewhile(lambda each: not each.throw.called, step.dice)
    ]:
        words.append(f"roll={','.join(naturals)}")
    return " ".join(words)


def describe_correction(fight: Fight, correction: Correction) -> list[Line]:
    history, first = fight.history, correction.redone[0].old
    old = new = history.state_after(first.parent)
    steps: list[Line] = []
    for each in correction.redone:
        was = _told(fight, old, each.old)
        now = _told(fight, new, each.new) if each.new else ""
        if each.old is first or was != now:
            steps += _step_lines(fight, each, was, now)
        old, new = each.old.apply(old), each.new.apply(new) if each.new else new
    refused = sum(each.refusal is not None for each in correction.redone)
    later = f"{counted(len(correction.redone) - 1, 'later command')} decided again; {refused or 'none'} refused."
    outcome = [Line(text) for text in _differences(old, new, correction.new_ids)] or [
        Line("Everyone stands as before.", "quiet")
    ]
    return [
        Line(later, "fall" if refused else "deed"),
        Line("In the end", "round"),
        *outcome,
        Line("Step by step", "round"),
        *steps,
    ]


def _told(fight: Fight, before: State, step: Step) -> str:
    return " ".join(line.text for line in Narrator(fight.system, before).tell(step.events))


def _step_lines(fight: Fight, redone: Redone, was: str, now: str) -> list[Line]:
    outcome = (
        Line(f"Refused: {redone.refusal}", "fall")
        if redone.refusal
        else Line(f"Now: {now or 'struck out.'}")
    )
    return [
        Line(f"{redone.depth}. {as_typed(fight, redone.old)}", "turn"),
        Line(f"Was: {was}", "quiet"),
        outcome,
    ]


def _differences(old: State, new: State, new_ids: Mapping[Id, Id | None]) -> Iterator[str]:
    """Yield a sentence for each way in which the corrected fight differs from the old one."""
    unpaired = dict(new.combatants)
    for was in old.combatants.values():
        now = unpaired.pop(new_ids.get(was.id, was.id) or "", None)
        if now is None:
            yield f"{was.name} is not in the fight."
            continue
        old_facts = _facts(was)
        changes = []
        for key, value in _facts(now).items():
            if old_facts.get(key) != value:
                changes.append(f"{key} {old_facts.get(key, 'none')} → {value}")
        if now.name != was.name:
            yield f"{was.name} is called {now.name}."
        if changes:
            yield f"{now.name}: {', '.join(changes)}"
    for newcomer in unpaired.values():
        yield f"{newcomer.name} is in the fight."
    was_active = new_ids.get(old.active or "", old.active)
    if (old.round, was_active) != (new.round, new.active):
        actor = new[new.active].name if new.active else "nobody"
        yield f"It is round {new.round}, and {actor} acts."


def _facts(combatant: Combatant) -> dict[str, object]:
    pools = {name: pool.now for name, pool in combatant.pools.items()}
    return {
        **pools,
        "status": combatant.status,
        "conditions": "+".join(combatant.conditions) or "none",
    }


def describe_branches(snapshot: Snapshot) -> list[str]:
    depths = {step.number: depth for depth, step in enumerate(snapshot.line, 1)}
    described = []
    for branch in snapshot.history.branches():
        parting, last = (
            branch[0].parent,
            " ".join(line.text for line in snapshot.told(branch[-1])[:1]),
        )
        where = f"after step {depths.get(parting, 0)} (round {snapshot.history.state_after(parting).round})"
        described.append(
            f"{counted(len(branch), 'step')} {where}, ending: {last or branch[-1].command}"
        )
    return described


def describe_move(before: Snapshot, after: Snapshot) -> str:
    """What an undo took, a redo brought back, or a branch restored."""
    history, was = after.history, before.step.number if before.step else 0
    undone = list(takewhile(lambda step: step.number > history.cursor, history.undoable(was)))
    if undone and undone[-1].undone == history.cursor:
        verb, step = (
            "Undone" if len(undone) == 1 else f"Undone {len(undone)} commands, from",
            undone[-1],
        )
    elif after.step:
        verb, step = "Redone" if after.step.undone == was else "Restored, up to", after.step
    else:
        return ""
    return f"{verb}: {next((line.text for line in after.told(step)), step.command)}"
