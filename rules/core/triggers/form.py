"""The forms for a trigger and a modifier, and the sentence that says what either does."""

from fracas.rules.core.basics.words import listed, signed
from fracas.rules.core.deciding.moments import CONDITION_MOMENTS, OF_THE_FIGHT
from fracas.rules.core.forms import Form, FormField, group, words_of
from fracas.rules.core.language.declaring import Command
from fracas.rules.core.state.features import Feature, StandingModifier, Trigger
from fracas.rules.core.system import System
from fracas.rules.core.triggers.describing import with_several_spelt_out
from fracas.rules.core.triggers.script import commands_in

# What follows "When". `{it}` is the creature whose moment it is.
_MOMENTS = {
    "hit": "an attack lands on {it}",
    "hits": "{it} lands an attack",
    "takes damage": "{it} takes damage",
    "falls": "damage brings {it} down",
    "turn start": "{it} starts a turn",
    "turn end": "{it} ends a turn",
    "round start": "a round starts",
    "round end": "a round ends",
    "start": "the fight starts",
    "targeted": "an attack is aimed at {it}",
    "would take damage": "{it} is about to take damage",
    "would fall": "{it} is about to fall",
    "fails a save": "{it} fails a save",
    "healed": "{it} regains health",
    "acts": "{it} spends an action",
    "moves": "{it} moves or is moved",
    "enters": "{other} comes near",
    "leaves": "{other} moves away",
}
_WHO = {"self": "it", "ally": "an ally", "enemy": "an enemy", "other": "anyone else"}
_WHO_MEANINGS = {
    "self": "this creature",
    "ally": "any of its allies",
    "enemy": "any of its enemies",
    "other": "anyone else",
}
_ROLES = {
    "self": "this creature",
    "them": "the other creature, such as its attacker or its target",
    "cause": "whoever did it to them, if the moment is someone else's",
    "allies": "all its allies; allies:2 is those within 2",
    "enemies": "all its enemies; enemies:2 is those within 2",
    "others": "everyone else; near:2 is those within 2",
}
_SUBJECTS = {
    "self": "it is",
    "them": "they are",
    "cause": "the cause is",
    "source": "its source is",
}


def trigger_form(system: System) -> Form:
    """Return the form for a trigger, with the system's own moments, tests and costs."""
    when = group(
        "When",
        FormField("name", help="What the log calls it"),
        FormField("on", "Moment", "What sets it off", words=_moment_words(system)),
        FormField(
            "who",
            "Happens to",
            "Whose moment it is",
            unless="on:" + "|".join(each.replace(" ", "_") for each in OF_THE_FIGHT),
            words=_WHO_MEANINGS,
        ),
        FormField("within", help="How near the other creature must be", blank="any distance"),
        *_test_fields(system),
    )
    then = group(
        "Then",
        FormField(
            "do", help="Commands, parted by semicolons: damage them 1d6 fire; cond them prone"
        ),
        FormField("text", "Show text", "Words that remind you at that moment"),
        FormField("optional", "Ask me first", "It is offered under a digit, and waits for you"),
        FormField("limit", "Once a", "It happens at most once in that time", blank="no limit"),
        FormField(
            "cost",
            help="What using it costs. An amount follows a colon",
            blank="nothing",
            words=words_of(system.costs),
        ),
    )
    return Form((when, then))


def modifier_form(system: System) -> Form:
    """Return the form for a modifier, with the numbers that the system lets one change."""
    what = group(
        "What it changes",
        FormField("name", help="What the log calls it"),
        FormField(
            "changes",
            help="Each number and its change, such as damage +2, rolls -1",
            words=words_of(system.marker_fields),
        ),
    )
    whom = group(
        "For whom, and when",
        FormField("who", "Applies to", "On others, it is an aura", words=_WHO_MEANINGS),
        FormField("within", help="How near they must be", blank="any distance"),
        *_test_fields(system),
    )
    return Form((what, whom))


def verb_words(system: System) -> dict[str, str]:
    """Return the commands that a trigger can give, the commonest first, with what each does."""
    verbs = {}
    for command in system.commands:
        if issubclass(command, Command) and command.in_triggers:
            verbs[command.verb] = command.help()
    commonest = {verb: verbs[verb] for verb in ("damage", "heal", "cond") if verb in verbs}
    return commonest | verbs


def argument_words(system: System) -> dict[str, str]:
    """Return the words that often follow a trigger's verb."""
    return _ROLES | words_of(system.conditions)


def _moment_words(system: System) -> dict[str, str]:
    words = {on: _moment(system, on, "self") for on in (*_MOMENTS, *system.moments)}
    for verb in CONDITION_MOMENTS:
        words |= words_of(f"{verb} {condition}" for condition in system.conditions)
    return words


def _test_fields(system: System) -> tuple[FormField, FormField]:
    words = words_of(system.trigger_words)
    for role in ("them", "self"):
        for state in (*system.conditions, *system.sheet.STATES):
            words[f"{role}:{state}"] = _test(f"{role}:{state}")
    examples = "a kind of damage or attack, or a state such as them:prone"
    return (
        FormField("if", "Only if", f"All must hold: {examples}", blank="always", words=words),
        FormField("unless", help=f"None may hold: {examples}", words=words),
    )


def sentence(system: System, feature: Feature) -> str:
    """Return what a trigger or a modifier does, as in "When it takes damage: heal self 2"."""
    if isinstance(feature, Trigger):
        return _trigger_sentence(system, feature)
    assert isinstance(feature, StandingModifier)
    changes = [f"{name.replace('_', ' ')} {signed(by)}" for name, by in feature.changes.items()]
    opening = listed(changes, "and").capitalize() if changes else "No change"
    if feature.who != "self":
        opening += f" for {_WHO_MEANINGS[feature.who]}"
    return ", ".join([opening, *_conditions(feature)]) + "."


def _trigger_sentence(system: System, trigger: Trigger) -> str:
    when = [f"When {_moment(system, trigger.on, trigger.who)}", *_conditions(trigger)]
    if trigger.limit:
        when.append(f"once a {trigger.limit}")
    deeds = [with_several_spelt_out(line) for line in commands_in(trigger.do)]
    if trigger.text:
        deeds.append(f"show “{trigger.text}”")
    words = f"{', '.join(when)}: {'; '.join(deeds) or 'nothing yet'}."
    if trigger.cost:
        words += f" It costs {' and '.join(trigger.cost).replace(':', ' ')}."
    if trigger.optional:
        words += " You are asked first."
    return words


def _moment(system: System, on: str, who: str) -> str:
    if not on:
        return "…"
    other = "someone" if who == "self" else _WHO[who]
    wording = _MOMENTS.get(on) or system.moment_wording.get(on)
    if wording:
        return wording.format(it=_WHO[who], other=other)
    return f"{_WHO[who]} {on}"


def _conditions(feature: Feature) -> list[str]:
    clauses = []
    if feature.within is not None:
        clauses.append(f"within {feature.within}")
    if feature.if_:
        clauses.append(f"if {' and '.join(map(_test, feature.if_))}")
    if feature.unless:
        clauses.append(f"unless {' or '.join(map(_test, feature.unless))}")
    return clauses


def _test(test: str) -> str:
    """Return a test in words, such as "they are prone" for `them:prone`."""
    alternatives = []
    for each in test.split("|"):
        role, _, state = each.partition(":")
        alternatives.append(f"{_SUBJECTS[role]} {state}" if state and role in _SUBJECTS else each)
    return " or ".join(alternatives)
