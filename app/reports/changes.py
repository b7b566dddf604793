"""Changes of history in words: what a command, an undo or a correction did, and the branches."""

from collections.abc import Iterator, Mapping
from itertools import takewhile

from fracas.app.reports.snapshot import Snapshot
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import counted
from fracas.rules.core.history.corrections import Correction
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.history.rerun import Redone
from fracas.rules.core.history.steps import HistoryChange, Step
from fracas.rules.core.language.lookups import Context
from fracas.rules.core.language.spelling import spell
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.log.narration import Line, Narrator
from fracas.rules.core.state import Combatant, Id, State


def as_typed(fight: Fight, step: Step) -> str:
    """Return a step's command with names in place of ids."""
    before = fight.history.state_after(step.parent)
    try:
        return spell(fight.recall(step, before), Context(fight.system, before, fight.shelf))
    except Refused:
        return step.command


def with_its_dice(fight: Fight, step: Step) -> str:
    """Return a step's command with what the table rolled or called, ready to be amended."""
    words = [as_typed(fight, step)]
    results = [recorded.throw for recorded in step.dice]
    if results and results[0].called:
        called = fields.write(results[0])
        words += [f"{key}={quote(str(value))}" for key, value in called.items()]
    elif results:
        rolled = takewhile(lambda result: not result.called, results)
        naturals = ",".join(str(result.natural) for result in rolled)
        words.append(f"roll={naturals}")
    return " ".join(words)


def describe_change(fight: Fight, change: HistoryChange, before: Snapshot) -> list[str]:
    """Return the lines that tell what a command has just done to the fight."""
    if isinstance(change, Correction):
        return [line.text for line in describe_correction(fight, change)]
    after = Snapshot.of(fight.system, fight.history)
    if not change.steps:
        return [describe_move(before, after)]
    lines: list[str] = []
    for step in change.steps:
        lines += [line.text for line in after.told(step)]
    return lines or ["Done."]


@frozen
class ChangedStep:
    """A step that a correction touches, with its lines in the log as they were and would be."""

    redone: Redone
    was: list[str]
    now: list[str]


@frozen
class CorrectionAccount:
    """What a correction would do: its count of steps, how the fight ends up, and what differs."""

    count: Line
    outcome: list[Line]
    steps: list[ChangedStep]


def account_of(fight: Fight, correction: Correction) -> CorrectionAccount:
    """Return what a correction would do."""
    first = correction.redone[0].old
    old = fight.history.state_after(first.parent)
    new = old
    steps = []
    for each in correction.redone:
        was = _told(fight, old, each.old)
        old = each.old.apply(old)
        now = []
        if each.new:
            now = _told(fight, new, each.new)
            new = each.new.apply(new)
        if each.old is first or was != now:
            steps.append(ChangedStep(each, was, now))
    outcome = [Line(text) for text in _differences(old, new, correction.new_ids)]
    if not outcome:
        outcome = [Line("Everyone stands as before.", "quiet")]
    return CorrectionAccount(_count_of_redone(correction), outcome, steps)


def describe_correction(fight: Fight, correction: Correction) -> list[Line]:
    """Return an account of a correction: how the fight ends up, then each step that differs."""
    account = account_of(fight, correction)
    lines = [account.count, Line("In the end", "round"), *account.outcome]
    lines.append(Line("Step by step", "round"))
    for step in account.steps:
        lines += _step_lines(fight, step.redone, " ".join(step.was), " ".join(step.now))
    return lines


def _count_of_redone(correction: Correction) -> Line:
    later = counted(len(correction.redone) - 1, "later command")
    refused = [each for each in correction.redone if each.refusal is not None]
    if refused:
        return Line(f"{later} decided again; {len(refused)} refused.", "fall")
    return Line(f"{later} decided again; none refused.", "deed")


def _told(fight: Fight, before: State, step: Step) -> list[str]:
    return [line.text for line in Narrator(fight.system, before).tell(step.events)]


def _step_lines(fight: Fight, redone: Redone, was: str, now: str) -> list[Line]:
    if redone.refusal:
        outcome = Line(f"Refused: {redone.refusal}", "fall")
    else:
        outcome = Line(f"Now: {now or 'erased.'}")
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
    """Return a line for each other branch: its length, where it parts, and how it ends."""
    depths = {step.number: depth for depth, step in enumerate(snapshot.line, 1)}
    described = []
    for branch in snapshot.history.branches():
        parting = branch[0].parent
        round_number = snapshot.history.state_after(parting).round
        where = f"after step {depths.get(parting, 0)} (round {round_number})"
        ending = _first_line(snapshot, branch[-1])
        described.append(f"{counted(len(branch), 'step')} {where}, ending: {ending}")
    return described


def describe_move(before: Snapshot, after: Snapshot) -> str:
    """Return what an undo took, a redo brought back, or a branch restored."""
    history = after.history
    old_cursor = before.step.number if before.step else 0
    undone = list(
        takewhile(lambda step: step.number > history.cursor, history.undoable(old_cursor))
    )
    if undone and undone[-1].undone == history.cursor:
        verb = "Undone" if len(undone) == 1 else f"Undone {len(undone)} commands, from"
        return f"{verb}: {_first_line(after, undone[-1])}"
    if after.step:
        verb = "Redone" if after.step.undone == old_cursor else "Restored, up to"
        return f"{verb}: {_first_line(after, after.step)}"
    return ""


def _first_line(snapshot: Snapshot, step: Step) -> str:
    """Return the first thing that the log says of a step, or else its command."""
    lines = snapshot.told(step)
    return lines[0].text if lines else step.command
