"""Writing a clause as the commands that carry it out."""

import re

from attrs import evolve

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.prose import NotUnderstood
from fracas.rules.core.language.tokens import quote
from fracas.rules.steel.prose.acts import WHO, WHOM, Act, Affliction
from fracas.rules.steel.prose.changes import Change, ExtraDamage, Lapse
from fracas.rules.steel.prose.clauses import Clause
from fracas.rules.steel.prose.context import Context
from fracas.rules.steel.prose.durations import until_argument
from fracas.rules.steel.prose.parties import ITSELF, Party, split_tests
from fracas.rules.steel.sheets import STANDARD_CONDITIONS

_PRINTED_DURATIONS = {"": "", "save": " (save ends)", "eot": " (EoT)"}
_RELATIONS = {"ally": "allies", "enemy": "enemies"}
# A marker's name is its feature's, cut to this many letters, and one more word.
_NAME_LENGTH = 32


@frozen
class Cast:
    """The words that stand for a sentence's parties in a command. "" is for nobody."""

    target: str = ""
    triggering: str = ""
    attacker: str = ""
    enemy: str = ""

    def word(self, party: Party) -> str:
        """Return the word for a party, with its states: `enemies:2/m<3`."""
        word = self._unfiltered(party)
        if not word:
            raise NotUnderstood
        return "/".join([word, *party.states])

    def _unfiltered(self, party: Party) -> str:
        if party.role == "self":
            return "self"
        if party.role == "target":
            return self.target
        if party.role == "triggering" and party.relation == "enemy" and self.enemy:
            return self.enemy
        if party.role == "triggering" and party.relation == "ally":
            return self.triggering  # "That ally" is seldom the target.
        if party.role == "triggering":
            return self.triggering or self.target
        if party.role == "pronoun":
            return ""
        return self._several(party)

    def _several(self, party: Party) -> str:
        word = _RELATIONS.get(party.relation, "others")
        if party.may_be_itself and party.relation == "ally":
            word = "team" if party.within is None else f"team:{party.within}"
        elif party.within is not None:
            word = f"{_RELATIONS.get(party.relation, 'near')}:{party.within}"
        elif party.may_be_itself:
            word = "all"
        if party.around_the_target:
            if self.target != "them":
                raise NotUnderstood
            word += ":them"
        if party.count == "each":
            return word
        return f"{'one' if party.count == 'a' else party.count}:{word}"


@frozen
class Provided:
    """A clause's subject with the provisos that are about it, and tests for all the others."""

    subject: Party
    if_: tuple[str, ...]
    unless: tuple[str, ...]


def provided(clause: Clause, cast: Cast) -> Provided:
    """Sort a clause's provisos into states of its subject, and tests of its trigger."""
    subject = clause.subject
    required: list[str] = []
    excluded: list[str] = []
    for proviso in clause.provisos:
        party = proviso.party
        required += proviso.words
        if party is None:
            continue
        if party.plain == subject.plain:
            subject = subject.that_is(party.states, already=party.already)
            continue
        role = cast.word(party.plain)
        if role not in ("self", "them", "cause"):
            raise NotUnderstood
        must, must_not = split_tests(role, party.states)
        required += must
        excluded += must_not
    return Provided(subject, tuple(required), tuple(excluded))


def printed_result(clause: Clause, subject: Party) -> str:
    """Return the clause as a tier would print it, potency and all, or "" if none could."""
    if len(subject.states) > 1 or any("<" not in state for state in subject.states):
        return ""
    potency = "".join(f"{state.upper().replace('<', ' < ')} " for state in subject.states)
    deed = clause.deed
    if isinstance(deed, Act) and deed.result and not (deed.whom or clause.until):
        return f"{potency}{deed.result}"
    if not isinstance(deed, Affliction) or clause.until not in _PRINTED_DURATIONS:
        return ""
    if any(" " in name for name in deed.names):
        return ""
    if not clause.until and not set(deed.names) <= set(STANDARD_CONDITIONS):
        return ""
    return f"{potency}{' and '.join(deed.names)}{_PRINTED_DURATIONS[clause.until]}"


def commands_for(clause: Clause, subject: Party, cast: Cast, context: Context) -> list[str]:
    """Return the commands that do what the clause says to its subject."""
    deed = clause.deed
    result = printed_result(clause, subject)
    # Damage that has no potency stays a `damage`, which the log words more simply.
    if result and not (isinstance(deed, Act) and deed.command and not subject.states):
        return [f"inflict {quote(cast.word(subject.plain))} {quote(result)}"]
    who = cast.word(subject)
    if isinstance(deed, Act):
        return [_act(deed, clause, subject, cast)]
    if isinstance(deed, Affliction):
        return _conditions(deed, clause, who, context)
    if isinstance(deed, Change):
        return [_marker(deed, clause, who, cast, context)]
    if isinstance(deed, ExtraDamage) and not clause.until:
        return [f"damage {quote(who)} {deed.amount} {deed.type}".strip()]
    if isinstance(deed, Lapse) and clause.until and subject == ITSELF:
        return [
            f"cond self {quote(marker_name(context, 'lost'))}{until_argument(clause.until, who)}"
        ]
    raise NotUnderstood


def _act(act: Act, clause: Clause, subject: Party, cast: Cast) -> str:
    if clause.until or (act.is_only_for_itself and subject != ITSELF):
        raise NotUnderstood
    if WHO not in act.command and act.command and subject.states:
        raise NotUnderstood
    if act.command.startswith("drain") and subject.role == "some" and subject.count == "each":
        raise NotUnderstood  # Each heals by its own damage, and `drain` knows the owner's.
    whom = ""
    if act.whom:
        # As an object, "them" is the other party.
        party = evolve(act.whom, role="triggering") if act.whom.role == "pronoun" else act.whom
        if party.role == "target" and party.count == "one":
            raise NotUnderstood
        # A distance is counted from the owner or the target, never from another who acts.
        if party.within is not None and not party.around_the_target and subject != ITSELF:
            raise NotUnderstood
        if act.command.endswith(f"on={WHOM}") and party.count in ("a", "one"):
            # A grant asks for its own target.
            act = evolve(act, command=act.command.replace("on=", "among="))
            party = evolve(party, count="each")
        whom = quote(cast.word(party))
    who = quote(cast.word(subject))
    if not act.command:
        return f"inflict {whom or who} {quote(act.result)}"
    is_a_strike = act.command == f"grant {WHO} strike on={WHOM}"
    if is_a_strike and subject == ITSELF and whom in ("them", "cause") and not clause.may:
        return f"strike {whom}"
    return act.command.replace(WHO, who).replace(WHOM, whom)


def _conditions(affliction: Affliction, clause: Clause, who: str, context: Context) -> list[str]:
    commands = []
    for name in affliction.names:
        if not (clause.until or context.creature.knows_state(name)):
            raise NotUnderstood
        is_listed_prone = name == "prone" and len(affliction.names) > 1
        until = "" if is_listed_prone else until_argument(clause.until, who)
        commands.append(f"cond {quote(who)} {quote(name)}{until}")
    return commands


def _marker(change: Change, clause: Clause, who: str, cast: Cast, context: Context) -> str:
    """Return the command that gives a marker, which carries the change for as long as it lasts."""
    keys = changes_as_keys(change)
    until = clause.until
    if change.scope == "this":
        # It is for the blow that is under way, so it goes on whoever makes that.
        if not cast.attacker or until:
            raise NotUnderstood
        who = cast.attacker
    if change.scope:
        keys += " once"
    elif not until and "escape" in change.numbers:
        return f"attach {quote(who)} grabbed {keys}"
    elif not until:
        raise NotUnderstood
    name = change.noun if change.noun.startswith("cannot") else marker_name(context, change.noun)
    return f"cond {quote(who)} {quote(name)} {keys}{until_argument(until, who)}"


def changes_as_keys(change: Change) -> str:
    """Return a change as the keys of a command: `edge=+1 if=strike`."""
    tests = list(change.tests)
    excluded: list[str] = []
    if change.against:
        against = change.against
        if against.role != "some" or against.within is not None:
            raise NotUnderstood
        required, excluded = tests_of_the_other_party(against, "them")
        tests += required
    keys = [f"{field}={value:+}" for field, value in change.numbers.items()]
    return " ".join([*keys, *tests_as_keys(tests, excluded)])


def tests_as_keys(required: list[str], excluded: list[str]) -> list[str]:
    """Return the `if=` and the `unless=` of a command, where there is any."""
    keys = []
    for key, tests in (("if", required), ("unless", excluded)):
        if tests:
            keys.append(f"{key}={','.join(quote(test) for test in tests)}")
    return keys


def tests_of_the_other_party(party: Party, role: str) -> tuple[list[str], list[str]]:
    """Return the `if` and the `unless` that say that a role is one of the party."""
    required, excluded = split_tests(role, party.states)
    if party.relation != "other":
        required.append(f"{role}:{party.relation}")
    return required, excluded


def marker_name(context: Context, noun: str) -> str:
    """Return the name of a marker that the ability gives: `goblin mode speed`."""
    words = re.findall(r"\w+", context.ability.name.casefold().replace("'", ""))
    return f"{' '.join(words)[:_NAME_LENGTH].strip()} {noun}".strip()
