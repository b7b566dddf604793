"""The account of a fight: who dealt and took what, who fell to whom, and whose dice were kind."""

from collections import Counter, defaultdict
from statistics import fmean

from fracas.app.reports.snapshot import Snapshot
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import counted
from fracas.rules.core.dice import Dice
from fracas.rules.core.events import Harmed, Rolled, StatusChanged
from fracas.rules.core.state import PARTY, Id

COLUMNS = ("Combatant", "Side", "Dealt", "Taken", "Luck", "At the end")


@frozen
class Summary:
    verdict: str
    rows: list[tuple[str, ...]]
    falls: list[str]
    footnote = (
        "Damage counts what was lost, with no overkill. Luck is how far the dice of attacks, checks and saves "
        "fell above or below their average, and in how many rolls."
    )


def summarize(snapshot: Snapshot) -> Summary:
    system, state, final = snapshot.system, snapshot.history.beginning, snapshot.state
    dealt, taken = Counter[Id | None](), Counter[Id]()
    luck: dict[Id | None, list[float]] = defaultdict(list)
    falls = []
    for step in snapshot.line[: snapshot.depth]:
        for event in step.events:
            before, state = state, event.apply(state)
            if isinstance(event, Harmed):
                lost = sum(
                    before[event.who].pools[name].now - left for name, left in event.left.items()
                )
                dealt[event.by] += lost
                taken[event.who] += lost
            elif (
                isinstance(event, StatusChanged)
                and before[event.who].up
                and not state[event.who].up
            ):
                how = (
                    f" to {final[event.by].name}"
                    if event.by
                    else f" ({event.cause})"
                    if event.cause
                    else ""
                )
                verb = event.status if event.status in ("fled", "yielded") else "fell"
                falls.append(f"Round {state.round}: {final[event.who].name} {verb}{how}.")
        # One roll that is read against several targets is still one roll, so luck follows the dice as cast.
        tested = {roll.dice for roll in step.all(Rolled) if roll.result}
        for cast in step.dice:
            if cast.dice in tested and cast.throw.natural is not None:
                luck[cast.who].append(cast.throw.natural - Dice.named(cast.dice).mean)
    rows: list[tuple[str, ...]] = []
    for each in sorted(
        (each for each in final.everyone if not each.arrives),
        key=lambda each: (each.side != PARTY, each.side),
    ):
        health = system.health(each)
        end = (
            "removed"
            if each.id in final.removed
            else f"{health.now}/{health.top}"
            if each.up
            else each.status
        )
        rows.append(
            (
                each.name,
                each.side,
                str(dealt[each.id]),
                str(taken[each.id]),
                _luck(luck[each.id]),
                end,
            )
        )
    standing = list(dict.fromkeys(each.side for each in final.combatants.values() if each.up))
    return Summary(
        f"{counted(final.round, 'round')}. Still standing: {' and '.join(standing) or 'nobody'}.",
        rows,
        falls,
    )


def _luck(margins: list[float]) -> str:
    return f"{fmean(margins):+.1f} in {len(margins)}".replace("-", "−") if margins else ""
