"""What the moment calls for. A boss fight has more to remember than a GM can hold, so each is one key."""

from collections.abc import Iterator

from fracas.rules.core.deciding.marks import CountMark
from fracas.rules.core.display import Offer
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.state import PARTY
from fracas.rules.sovereigns import attacks, conditions, intents, phases
from fracas.rules.sovereigns.sheets import Ability, Fighter, State

# A monster that the GM has passed over in this tactical phase.
PASSED = CountMark("passed", "round")
# An aura that has been dealt with in this turn.
FELT = CountMark("aura", "turn")


def offers(state: State) -> list[Offer]:
    if not state.round or state.finished:
        return []
    able = [
        each for each in state.combatants.values() if each.up and not conditions.disabling(each)
    ]
    if intents.in_tactical_phase(state):
        return next(filter(None, (_tactics(state, each) for each in able)), [])
    active = state[state.active] if state.active else None
    return [
        *(_own_turn(state, active) if active in able and active else ()),
        *(
            offer
            for each in able
            if active and each.side != active.side
            for offer in _auras(state, each, active)
        ),
        *(
            offer
            for each in able
            if each.sheet.is_sovereign
            for offer in _sovereign_actions(state, each)
        ),
    ]


def _tactics(state: State, monster: Fighter) -> list[Offer]:
    """The tactical phase goes through the monsters one at a time."""
    sheet, name = monster.sheet, quote(monster.name)
    if sheet.hero or sheet.wall or PASSED.of(state, monster.id):
        return []
    found = []
    declared, named = intents.declaration(state, monster), intents.NAMED.of(state, monster.id)
    # With one attack, a monster resolves a declaration or a harmful maneuver, not both.
    can_harm = (attacks.attacks_left(state, monster) or 0) > 1 or not (
        declared or intents.harmful_maneuver(state, monster)
    )
    if can_harm and not declared:
        known = phases.usable(state, monster, "declaration")
        found += [
            Offer(f"declare {each.name}", f"declare {name} {quote(each.name)}") for each in known
        ]
        if not (known or sheet.is_minor or monster.side == PARTY):
            found.append(Offer("declare…", f"declare {name} ", ready=False))
    for each in [] if named else phases.usable(state, monster, "maneuver"):
        if can_harm or not each.touches_an_enemy:
            found.append(Offer(each.name, f"maneuver {name} {quote(each.name)}"))
    found += [Offer("pass", f"pass {name}")] * bool(found)
    return [Offer(each.label, each.line, each.ready, monster.name) for each in found]


def _catching(label: str, line: str, ability: Ability, topic: str = "") -> Offer:
    """What touches an enemy leaves the line open for the tags of those whom it catches."""
    line = f"{line} with={quote(ability.name)}"
    aims = ability.touches_an_enemy or ability.type == "attack"
    return Offer(label, f"{line} " if aims else line, not aims, topic)


def _own_turn(state: State, monster: Fighter) -> Iterator[Offer]:
    if attacks.attacks_left(state, monster) != 0:
        for ability in filter(
            None,
            (intents.due_declaration(state, monster), intents.harmful_maneuver(state, monster)),
        ):
            yield _catching(ability.name, "resolve", ability, "Resolve")
        for ability in (
            [] if attacks.reserved_for(state, monster) else phases.usable(state, monster, "attack")
        ):
            yield _catching(ability.name, "attack", ability, "Attack")
    if phases.way_out(state, monster):
        yield Offer("takes its exit", f"set {quote(monster.name)} status=fled", topic=monster.name)


def _auras(state: State, owner: Fighter, victim: Fighter) -> Iterator[Offer]:
    for aura in phases.usable(state, owner, "aura"):
        if not FELT.about(aura.name).of(state, owner.id):
            yield Offer(
                aura.name,
                f"aura {quote(victim.name)} by={quote(owner.name)} with={quote(aura.name)}",
                topic="In",
            )


def _sovereign_actions(state: State, sovereign: Fighter) -> Iterator[Offer]:
    if attacks.why_no_sovereign_action(state, sovereign):
        return
    only = sum(each.sheet.is_sovereign and each.up for each in state.combatants.values()) == 1
    line, topic = (
        "sovereign" if only else f"sovereign by={quote(sovereign.name)}",
        "Sovereign Action",
    )
    yield Offer("attack", f"{line} ", ready=False, topic=topic)
    for ability in phases.usable(state, sovereign, "maneuver"):
        if ability.name not in intents.NAMED.of(state, sovereign.id):
            yield _catching(ability.name, line, ability, topic)
