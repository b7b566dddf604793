"""Describes the public face of whichever Fracas is installed, as plain data.

The release's description is `public_names.json`. Objects are reached as a program would reach
them, so a private class may move or be renamed.
"""

import inspect
import json
import re
from importlib import import_module
from pathlib import Path

from released.support import SYSTEMS, dice, printed, verb_parameters

from fracas.content import ContentError, Library
from fracas.rules import Fight, Refused, system_named
from fracas.saves import SaveError, SaveFile, load

RECORD = Path(__file__).with_name("public_names.json")
PACKAGES = ("rules", "content", "saves", "rules.wizards", "rules.sovereigns", "rules.steel")
SUBCOMMANDS = "play run show replay view export branches recover odds sim check import bestiary"
# What `scuffle.py` and its test import, inherit, override or call, by module.
SCUFFLE = {
    "app.tui.app": "Fracas Fracas.put_away",
    "rules.systems": "SYSTEMS",
    "rules.core.commands": "with_shared",
    "rules.core.commands.fighting": "Start Attack Damage require_unstarted",
    "rules.core.dice": "Dice Modifier",
    "rules.core.display": "Condition Entry Gauge",
    "rules.core.effects": "timed",
    "rules.core.events": "EffectBegan Harmed Healed StatusChanged",
    "rules.core.fields": "Positive Small",
    "rules.core.questions": "Roll",
    "rules.core.state": "PARTY Pool Pool.full Settings StatBlock",
    "rules.core.system": (
        "System System.pools System.heal System.inflict System.settle "
        "System.gauges System.stat_block"
    ),
    "rules.core.turns": (
        "Alternating Alternating.takes_turns Alternating.opener Alternating.begin_round"
    ),
}


def signature(value):
    """Return each parameter as `[name, kind, default]`, or None for a plain value."""
    if not (inspect.isclass(value) or inspect.isroutine(value)):
        return None
    described = []
    for each in inspect.signature(value).parameters.values():
        default = None if each.default is each.empty else repr(each.default)
        described.append([each.name, each.kind.name.lower(), default])
    return described


def members(value):
    """Return an object's public attributes, with the signatures of its methods."""
    described = {}
    for name in dir(value):
        if name.startswith("_") or hasattr(Exception, name):
            continue
        member = getattr(value, name)
        described[name] = signature(member) if inspect.isroutine(member) else None
    return described


def exported():
    """Return the names in each `__all__`."""
    described = {}
    for package in PACKAGES:
        module = import_module(f"fracas.{package}")
        described[package] = {name: signature(getattr(module, name)) for name in module.__all__}
    return described


def used_by_scuffle():
    described = {}
    for module, names in SCUFFLE.items():
        described[module] = {}
        for name in names.split():
            value = import_module(f"fracas.{module}")
            for part in name.split("."):
                value = getattr(value, part)
            described[module][name] = signature(value)
    return described


def reached(home):
    """Return the members of each kind of object that the exported names lead to."""
    objects = _shared_objects(home)
    for system in SYSTEMS:
        objects.update(_objects_of(system, home))
    return {label: members(value) for label, value in objects.items()}


def _shared_objects(home):
    path = home / "fights/wizards-table.toml"
    saved = load(path)
    library = Library.of("wizards", home / "library")
    fight = Fight(saved.system, saved.history, library)
    state = fight.state
    rolls = []

    def source(roll):
        rolls.append(roll)
        return dice()(roll)

    change = fight.perform("roll 1d6", source)
    step = change.steps[0]
    correction = fight.perform("amend 1 title Again", dice())
    camp = load(home / "fights/wizards-party-2.toml")
    fight.perform("cond Ann prone until=2 force", dice())
    effect = fight.state["ann"].effect("prone")
    muster = library.muster("The Marsh Wardens")
    return {
        "Fight": fight,
        "Library": library,
        "Library's entry": library.entries(["foe"])[0],
        "Party": library.fetch(["party"], muster.name),
        "Muster": muster,
        "Carried": muster.carried["Isolde"],
        "SaveFile": SaveFile(path),
        "load's result": saved,
        "History": saved.history,
        "Step": step,
        "Move": change,
        "Correction": correction,
        "Redone": correction.redone[0],
        "Order": fight.recall(step, state),
        "Offer": Fight(camp.system, camp.history, library).offers()[0],
        "Roll": rolls[0],
        "Dice": rolls[0].dice,
        "Cast": step.dice[0],
        "Throw": step.dice[0].throw,
        "State": state,
        "Combatant": state["ann"],
        "Pool": state["ann"].pools["hp"],
        "Effect": effect,
        "Clock": effect.until,
        "Mark": next(iter(camp.history.state.marks.values())),
        "Board": state.board,
        "Refused": Refused("No."),
        "SaveError": SaveError(path, "No."),
        "ContentError": ContentError(path, "No."),
    }


def _objects_of(name, home):
    system = system_named(name)
    library = Library(system, home / "library")
    objects = {
        f"{name}: System": system,
        f"{name}: settings": system.settings(),
        f"{name}: stat block": system.sheet(name="Ann"),
    }
    for kind in system.parts:
        objects[f"{name}: {kind}"] = library.entries([kind])[0].value
    for path in sorted(home.glob(f"fights/{name}-*.toml")):
        for step in load(path).history.steps.values():
            objects.update({f"event: {event.name}": event for event in step.events})
    return objects


def command_line():
    """Return the flags, the arguments and the fixed values in each subcommand's usage line."""
    described = {"": sorted(set(re.findall(r"--[a-z]+", printed("--help"))))}
    for name in SUBCOMMANDS.split():
        usage = printed(name, "--help").partition("\n\n")[0]
        described[name] = sorted(set(re.findall(r"[\w-]+", usage)))
    return described


def language(name):
    """Return all that can be typed in a system."""
    system = system_named(name)
    described = {
        "choices": {key: form.bare for key, form in system.choices.items()},
        "conditions": sorted(system.conditions),
        "fields": sorted(system.sheet_fields()),
    }
    for word, verb in sorted(system.verbs.items()):
        described[f"verb: {word}"] = {"key": verb.key, "parameters": verb_parameters(verb)}
    return described


def json_keys(name, home):
    """Return the paths to the keys that each subcommand prints for a system."""
    path = home / "fights" / f"{name}-party-3.toml"
    long = home / "fights" / f"{name}-long.toml"
    state = load(path).history.state
    attack = f"attack {state.side('foes')[0].tag} by={state.side('party')[0].tag} force"
    runs = {
        "show": ["show", long],
        "show --players": ["show", long, "--players"],
        "odds": ["odds", path, attack],
        "sim": ["sim", path, "--runs", 2, "--seed", 1, "--cores", 1],
        "bestiary": ["bestiary", "--system", name],
    }
    described = {}
    for label, arguments in runs.items():
        output = json.loads(printed(*arguments, "--json"))
        described[label] = sorted(set(_paths(output)))
    return described


def _paths(value, place=""):
    if isinstance(value, list):
        for each in value:
            yield from _paths(each, f"{place}[]")
    # The keys of a forecast's `rounds` are whatever lengths the fights had.
    elif isinstance(value, dict) and place != ".rounds":
        for key, each in value.items():
            yield f"{place}.{key}"
            yield from _paths(each, f"{place}.{key}")


def everything(home):
    return {
        "exported": exported(),
        "reached": reached(home),
        "scuffle": used_by_scuffle(),
        "command line": command_line(),
        "language": {name: language(name) for name in SYSTEMS},
        "json": {name: json_keys(name, home) for name in SYSTEMS},
    }
