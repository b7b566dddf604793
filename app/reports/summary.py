"""The account of a fight: who dealt and took what, who fell to whom, and whose dice were kind."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import fmean
from string import digits

from fracas.app.reports.snapshot import Snapshot
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import counted
from fracas.rules.core.dice import Dice
from fracas.rules.core.events import (
    Event,
    Harmed,
    Rolled,
    RoundBegan,
    StatusChanged,
    Triggered,
    TurnBegan,
)
from fracas.rules.core.state import PARTY, Combatant, Id, State
from fracas.rules.core.system import System

COLUMNS = ("Combatant", "Side", "Dealt", "Taken", "Luck", "At the end")


@frozen
class Summary:
    """How a fight went: a verdict, a row of `COLUMNS` for each combatant, and who fell when.

    A squad has one row.
    A zone, a countdown or a condition that is nobody's doing has a row for the damage it dealt.
    """

    verdict: str
    rows: list[tuple[str, ...]]
    falls: list[str]
    footnote = (
        "Damage counts what was lost, with no overkill. "
        "Luck is how far the dice of attacks, checks and saves "
        "fell above or below their average, and in how many rolls."
    )


@frozen
class _Squad:
    name: str
    ids: list[Id]


def summarize(snapshot: Snapshot) -> Summary:
    """Return the account of a fight up to the snapshot."""
    final = snapshot.state
    dealt = Counter[Id | None]()
    dealt_by_triggers = Counter[str]()
    taken = Counter[Id | None]()
    squads = _squads_by_member(snapshot.system, final)
    falls = []
    for before, event, after, trigger in _events(snapshot):
        if isinstance(event, Harmed):
            pools = before[event.who].pools
            lost = sum(pools[name].now - left for name, left in event.left.items())
            dealt[event.by] += lost
            taken[event.who] += lost
            if trigger and not event.by:
                dealt_by_triggers[trigger] += lost
        elif isinstance(event, StatusChanged) and before[event.who].up and not after[event.who].up:
            falls.append(_fall(event, after.round, final, trigger, squads))
    margins = _margins(snapshot)
    arrived = [each for each in final.everyone if not (each.arrives or each.called_off)]
    arrived.sort(key=lambda each: (each.side != PARTY, each.side))
    rows: list[tuple[str, ...]] = []
    for each in arrived:
        squad = squads.get(each.id)
        if squad and each.id != squad.ids[0]:
            continue
        ids = squad.ids if squad else [each.id]
        luck = _luck([margin for who in ids for margin in margins[who]])
        if squad:
            name = squad.name
            ending = f"{sum(final[who].up for who in ids)} of {len(ids)} left"
        else:
            name = each.name
            ending = _ending(snapshot.system, final, each)
        totals = [str(sum(counter[who] for who in ids)) for counter in (dealt, taken)]
        rows.append((name, each.side, *totals, luck, ending))
    rows += [(name, "", str(lost), "", "", "") for name, lost in dealt_by_triggers.items()]
    return Summary(_verdict(final), rows, falls)


def _squads_by_member(system: System, state: State) -> dict[Id, _Squad]:
    """Return the squad of each who is in one with others. It goes by its first member's name."""
    squads: dict[Id, _Squad] = {}
    for ids in system.squads(state):
        if len(ids) > 1:
            first = state[ids[0]]
            name = f"{first.name.rstrip(digits).rstrip()} ×{len(ids)}"
            if any(other.name == name for other in squads.values()):
                name += f" (from {first.tag})"
            squads |= dict.fromkeys(ids, _Squad(name, ids))
    return squads


def _events(snapshot: Snapshot) -> Iterator[tuple[State, Event, State, str]]:
    """Yield each event so far, the states before and after it, and the trigger that it follows."""
    before = snapshot.history.beginning
    for step in snapshot.line[: snapshot.depth]:
        trigger = ""
        for event in step.events:
            if isinstance(event, Triggered) and not event.skipped:
                trigger = event.trigger
            elif isinstance(event, TurnBegan | RoundBegan):
                trigger = ""
            after = event.apply(before)
            yield before, event, after, trigger
            before = after


def _fall(
    event: StatusChanged, round_number: int, final: State, trigger: str, squads: dict[Id, _Squad]
) -> str:
    verb = event.status if event.status in ("fled", "yielded") else "fell"
    text = f"Round {round_number}: {final[event.who].name} {verb}"
    if event.by in squads:
        return f"{text} to {squads[event.by].name}."
    if event.by:
        return f"{text} to {final[event.by].name}."
    if event.cause or trigger:
        return f"{text} ({event.cause or trigger})."
    return f"{text}."


def _margins(snapshot: Snapshot) -> defaultdict[Id | None, list[float]]:
    """Return, by who rolled, how far each attack, check and save fell from its average."""
    margins: defaultdict[Id | None, list[float]] = defaultdict(list)
    for step in snapshot.line[: snapshot.depth]:
        tested = {roll.dice for roll in step.all(Rolled) if roll.result}
        # Dice for an amount or a recharge may be the same as an attack's, and are no luck.
        untested = {roll.purpose for roll in step.all(Rolled) if not roll.result}
        untested -= {roll.purpose for roll in step.all(Rolled) if roll.result}
        # A roll against several targets makes several events, and is recorded once.
        for recorded in step.dice:
            natural = recorded.throw.natural
            is_a_test = recorded.dice in tested and recorded.purpose not in untested
            if is_a_test and natural is not None:
                margins[recorded.who].append(natural - Dice.named(recorded.dice).mean)
    return margins


def _luck(margins: list[float]) -> str:
    if not margins:
        return ""
    return f"{fmean(margins):+.1f} in {len(margins)}".replace("-", "−")


def _ending(system: System, final: State, combatant: Combatant) -> str:
    if combatant.id in final.removed:
        return "removed"
    if not combatant.up:
        return combatant.status
    health = system.health(combatant)
    return f"{health.now}/{health.top}"


def _verdict(final: State) -> str:
    sides = dict.fromkeys(each.side for each in final.combatants.values() if each.up)
    standing = " and ".join(sides) or "nobody"
    return f"{counted(final.round, 'round')}. Still standing: {standing}."
