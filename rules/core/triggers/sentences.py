"""Triggers, modifiers and their commands as English. A command with no wording stays as it is."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from attrs import Factory, define

from fracas.rules.core.basics.words import capitalised, listed, signed
from fracas.rules.core.language.tokens import Token, tokens
from fracas.rules.core.state.features import Feature, StandingModifier, Trigger
from fracas.rules.core.triggers.parties import Cast, Party
from fracas.rules.core.triggers.script import commands_in
from fracas.rules.core.triggers.wording import COMMANDS, MOMENTS, looked_up

_WHO = {"self": "it", "ally": "an ally", "enemy": "an enemy", "other": "another creature"}
_REACHED = {"self": "self", "ally": "allies", "enemy": "enemies", "other": "others"}
_DURATIONS = {
    "save": "until a save ends it",
    "round": "until the round ends",
    "source": "while its source fights on",
}
_SLOT = re.compile(r"\{(\w+)\}")
_NOUN_SLOT = re.compile(r"\{an? (\w+)\}")
_CHANGE = re.compile(r"[+-]\d{1,3}")
_KEYS_OF_A_CONDITION = {"until", "if", "unless", "on", "do", "who"}


def sentence(cast: Cast, feature: Feature) -> str:
    """Return when a trigger or a modifier holds, and what it does, in whole sentences."""
    if isinstance(feature, StandingModifier):
        words = _modifier(cast, feature)
        return f"{capitalised(words)}."
    assert isinstance(feature, Trigger)
    parts = [deeds(cast, feature.do), feature.text.rstrip(".")]
    words = f"When {_when(cast, feature)}: {'. '.join(filter(None, parts))}."
    costs = costs_in_words(cast, feature.cost)
    return f"{words} Costs {listed(costs, 'and')}." if costs else words


def deeds(cast: Cast, do: Iterable[str]) -> str:
    """Return what a trigger's commands do."""
    return "; ".join(_deed(cast, line) for line in commands_in(do))


def costs_in_words(cast: Cast, costs: Iterable[str]) -> list[str]:
    """Return each cost that is worth saying."""
    said = []
    for cost in costs:
        words = looked_up(cast.wording.costs, cost)
        if words is None:
            name, _, amount = cost.partition(":")
            words = f"{amount or 1} {name.replace('_', ' ')}"
        if words:
            said.append(words)
    return said


# When it holds.


@define
class _Tests:
    """A feature's tests, sorted into the words for a blow and the clauses that follow "if"."""

    adjectives: list[str] = Factory(list)
    nouns: list[str] = Factory(list)
    ability: str = ""
    clauses: list[str] = Factory(list)

    def blow(self, usual_noun: str = "", article: str = "") -> str:
        """Return the blow that is described, such as "a melee strike", or "" if none is."""
        if self.ability:
            kinds = " ".join([*self.adjectives, *self.nouns])
            return f"{self.ability} ({kinds})" if kinds else self.ability
        noun = " ".join(self.nouns) or usual_noun
        words = " ".join([*self.adjectives, noun]).strip()
        if not noun:
            return words
        return f"{article or ('an' if words[0] in 'aeiou' else 'a')} {words}"


def _sorted(cast: Cast, tests: Iterable[str]) -> _Tests:
    found = _Tests()
    for test in tests:
        options = test.split("|")
        clauses = [_clause(cast, each) for each in options]
        nouns = [cast.wording.nouns.get(each, each) for each in options]
        if any(clauses):
            pairs = zip(clauses, nouns, strict=True)
            found.clauses.append(" or ".join(clause or f"it is {noun}" for clause, noun in pairs))
        elif test.startswith("using "):
            name = test.removeprefix("using ")
            found.ability = "this ability" if name == "this" else name.title()
        elif options[-1] in cast.wording.nouns:
            found.nouns.append(listed(nouns))
        else:
            found.adjectives.append(listed(nouns))
    return found


def _clause(cast: Cast, test: str) -> str:
    """Return a test as it would follow "if", or "" if it only describes the blow."""
    role, colon, state = test.partition(":")
    if not colon:
        return looked_up(cast.wording.clauses, test) or ""
    if test == "cause:self":
        return "it is the cause"
    return cast.party(role).does(cast.predicate(state))


def _provisos(cast: Cast, clauses: Sequence[str], unless: Iterable[str]) -> list[str]:
    provisos = [f"if {' and '.join(clauses)}"] if clauses else []
    exceptions = []
    for test in unless:
        tests = _sorted(cast, [test])
        exceptions += tests.clauses or [f"it is {tests.blow()}"]
    if exceptions:
        provisos.append(f"unless {' or '.join(exceptions)}")
    return provisos


def _when(cast: Cast, trigger: Trigger, it: str = "") -> str:
    """Return a trigger's moment with all that limits it, as it would follow "When"."""
    moments = {**MOMENTS, **cast.wording.moments}
    template = moments.get(trigger.on) or _usual_moment(trigger.on)
    asked = list(trigger.if_)
    for test in trigger.if_:
        if f"{trigger.on}, {test}" in moments:
            template = moments[f"{trigger.on}, {test}"]
            asked.remove(test)
            break
    tests = _sorted(cast, asked)
    blow = tests.blow()
    if blow and "{from}" not in template and not _NOUN_SLOT.search(template):
        tests.clauses.insert(0, f"it is {blow}")
    near = "" if trigger.within is None else f" within {trigger.within}"
    it = it or _WHO[trigger.who]
    if "{other}" in template:
        it = "a creature" if trigger.who == "self" else it
        if "{near}" not in template and near:
            template += " from{near}"
        near = near or " near"
    elif trigger.who != "self":
        it += near
    else:
        template += "{near}"
    slots = {"it": it, "other": it, "near": near, "from": f" from {blow}" if blow else ""}
    moment = _SLOT.sub(lambda slot: slots.get(slot[1], slot[0]), template)
    parts = [_NOUN_SLOT.sub(lambda slot: tests.blow(slot[1]), moment)]
    parts += _provisos(cast, tests.clauses, trigger.unless)
    if trigger.limit:
        parts.append(f"once a {trigger.limit}")
    return ", ".join(parts)


def _usual_moment(on: str) -> str:
    verb, _, condition = on.partition(" ")
    if verb == "gains":
        return f"{{it}} becomes {condition}"
    if verb == "loses":
        return f"{{it}} is no longer {condition}"
    return f"{{it}} {on}"


# What a modifier changes.


def _modifier(cast: Cast, modifier: StandingModifier) -> str:
    cast = Cast(cast.wording, {**cast.names, "cause": "the other party"})
    reached = _REACHED[modifier.who]
    limits = list(modifier.if_)
    if modifier.within is not None and modifier.who != "self":
        reached += f":{modifier.within}"
    elif modifier.within is not None:
        limits.append(f"them:within {modifier.within}")
    changes = _changes(cast, modifier.changes, limits, modifier.unless)
    return cast.party(reached).does(changes)


def _changes(
    cast: Cast,
    changes: Mapping[str, int],
    if_: Iterable[str],
    unless: Iterable[str],
    *,
    once: bool = False,
) -> str:
    """Return the predicate that says what changes, and when."""
    predicates = []
    for field, amount in changes.items():
        # A name of two letters is an abbreviation.
        name = field.upper() if len(field) == 2 else field.replace("_", " ")
        own = looked_up(cast.wording.changes, f"{field} {amount:+}")
        predicates.append(own or f"get{{s}} {signed(amount)} to {name}")
    words = listed(predicates, "and") if predicates else "{is} unchanged"
    tests = _sorted(cast, if_)
    if once:
        words += f" on {tests.blow('' if tests.nouns else 'roll', 'the next')}"
    elif tests.blow():
        words += f" on {tests.blow('attack')}"
    return " ".join([words, *_provisos(cast, tests.clauses, unless)])


# What a command does.


def _deed(cast: Cast, line: str) -> str:
    words = list(tokens(line))
    verb = words[0].text.casefold()
    if verb in ("cond", "attach"):
        return _condition(cast, words) or line
    for table in (cast.wording.commands, COMMANDS):
        for pattern, wording in table.items():
            slots = _match(pattern, words) if pattern.startswith(verb) else None
            if slots is not None:
                return _filled(cast, wording, slots)
    return line


@cache
def _parts_of(pattern: str) -> list[tuple[str, re.Pattern[str]]]:
    """Return the key of each word of a pattern, and the expression for the rest of that word."""
    parts = []
    for word in pattern.split():
        key, _, value = word.rpartition("=")
        expression = _SLOT.sub(r"(?P<\1>.+)", value).replace("<n>.+", r"<n>\d[\dd+-]*")
        parts.append((key, re.compile(expression, re.IGNORECASE)))
    return parts


def _match(pattern: str, words: Sequence[Token]) -> dict[str, str] | None:
    """Return what fills each slot of a pattern, if every word of the command fits it."""
    parts = _parts_of(pattern)
    if len(parts) != len(words):
        return None
    slots: dict[str, str] = {}
    for (key, expression), word in zip(parts, words, strict=True):
        found = expression.fullmatch(word.text)
        if found is None or word.key != key:
            return None
        slots |= found.groupdict()
    return slots


def _filled(cast: Cast, wording: str, slots: dict[str, str]) -> str:
    subject = cast.party(slots.get("who", "self"))
    said = {**slots, "who": subject.subject}
    if "whom" in slots:
        said["whom"] = cast.party(slots["whom"]).object
    return _SLOT.sub(lambda slot: said.get(slot[1], slot[0]), subject.agreeing(wording))


def _condition(cast: Cast, words: Sequence[Token]) -> str:
    """Return what `cond` or `attach` does, or "" if it says something that has no wording."""
    bare = [each.text for each in words if not each.key]
    once = "once" in bare[3:]
    if once:
        bare.remove("once")
    keyed = {each.key: each.text for each in words if each.key in _KEYS_OF_A_CONDITION}
    others = {each.key: each.text for each in words if each.key and each.key not in keyed}
    if len(bare) != 3 or not all(map(_CHANGE.fullmatch, others.values())):
        return ""
    verb, who, name = bare
    bearer = cast.party(who)
    is_attached = verb.casefold() == "attach"
    if_ = tuple(filter(None, keyed.get("if", "").split(",")))
    unless = tuple(filter(None, keyed.get("unless", "").split(",")))
    # In what a condition carries, `self` is its bearer, and `them` is whomever that meets.
    inner = Cast(cast.wording, {"them": "the other creature"})
    predicates = []
    # A name of several words only labels the changes that follow it.
    if not is_attached and not (others and " " in name):
        predicates.append(f"{{is}} marked “{name}”" if " " in name else f"{{is}} {name}")
    if others:
        changes = {field: int(amount) for field, amount in others.items()}
        predicates.append(_changes(inner, changes, if_, unless, once=once))
    if is_attached:
        predicates = [f"{each} while {name}" for each in predicates] or [f"{{is}} {name}"]
    said = bearer.does(" and ".join(predicates))
    if "until" in keyed:
        said += f" {_duration(cast, keyed['until'], bearer)}"
    if "do" not in keyed:
        return "" if "who" in keyed or "on" in keyed else said
    carried = _carried(cast, keyed, if_, unless)
    if not carried:
        return ""
    return f"while {said}, {carried}" if is_attached else f"{said}, and {carried}"


def _carried(
    cast: Cast, keyed: Mapping[str, str], if_: tuple[str, ...], unless: tuple[str, ...]
) -> str:
    """Return the trigger that a condition carries, or "" if it watches just anyone else."""
    whose_moment = "the bearer"
    if "who" in keyed:
        if if_ != ("them:source",):
            return ""
        whose_moment = "its source"
        if_ = ()
    inner = Cast(cast.wording, {"self": "the bearer", "them": "the other creature"})
    trigger = Trigger(on=keyed.get("on", ""), if_=if_, unless=unless)
    return f"{deeds(inner, [keyed['do']])} when {_when(inner, trigger, whose_moment)}"


def _duration(cast: Cast, until: str, bearer: Party) -> str:
    own = "its" if bearer.subject == "it" else "their"
    edge, colon, whose = until.partition(":")
    if colon:
        name = cast.party(whose).subject
        possessive = {"it": "its", "they": "their"}.get(name, f"{name}'s")
        return f"until the {edge} of {possessive} next turn"
    if until in ("1", "eot"):
        return f"until the end of {own} {'next turn' if until == '1' else 'turn (EoT)'}"
    if until.isdecimal():
        return f"for {until} of {own} turns"
    return _DURATIONS.get(until, f"until {until}")
