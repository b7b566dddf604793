"""A program that was written against the release keeps working. Names may be added, never taken."""

import json

import pytest
from released import surface
from released.support import SYSTEMS

RELEASED = json.loads(surface.RECORD.read_text("utf-8"))
POSITIONAL = ("positional_only", "positional_or_keyword")
every_system = pytest.mark.parametrize("system", SYSTEMS)


def signature_breaks(old, new):
    """Yield each way in which a call that fitted the old signature may not fit the new."""
    if new is None:
        yield "cannot be called"
        return
    old_order = [name for name, kind, _ in old if kind in POSITIONAL]
    new_order = [name for name, kind, _ in new if kind in POSITIONAL]
    if new_order[: len(old_order)] != old_order:
        yield f"took {old_order} in order, and takes {new_order}"
    defaults = {name: default for name, _, default in new}
    for name, _, default in old:
        if name not in defaults:
            yield f"has lost {name}"
        elif default not in (None, defaults[name]):
            yield f"had {name}={default}, and has {name}={defaults[name]}"
    known = {name for name, _, _ in old}
    for name, kind, default in new:
        if name not in known and default is None and not kind.startswith("var_"):
            yield f"requires {name}"


def breaks(released, today):
    """Return a line for each name that has gone, or whose signature has narrowed."""
    found = []
    for owner, names in released.items():
        for name, signature in names.items():
            if name not in today.get(owner, {}):
                found.append(f"{owner}: {name} is gone")
            elif signature is not None:
                for problem in signature_breaks(signature, today[owner][name]):
                    found.append(f"{owner}: {name} {problem}")
    return found


def missing(released, today):
    """Return the words that each list has lost."""
    lost = {owner: set(words) - set(today[owner]) for owner, words in released.items()}
    return {owner: words for owner, words in lost.items() if words}


def in_order(parameters):
    """Return the names of the parameters that are typed without `name=`."""
    forms = ("required", "bare", "rest")
    return [name for name, each in parameters.items() if each["form"] in forms]


def verb_breaks(old, new):
    """Yield each way in which a line that fitted the old verb may not fit the new."""
    if old["key"] not in ("", new["key"]):
        yield f"had the key {old['key']}"
    order = in_order(old["parameters"])
    if in_order(new["parameters"])[: len(order)] != order:
        yield f"took {order} in order"
    for name, was in old["parameters"].items():
        now = new["parameters"].get(name)
        if now is None:
            yield f"has lost {name}"
        elif now["form"] != was["form"] and (was["form"], now["form"]) != ("required", "bare"):
            yield f"took {name} as {was['form']}"
        elif now["words"] and not set(was["words"]) <= set(now["words"]):
            yield f"allowed {was['words']} for {name}"
    for name, now in new["parameters"].items():
        if name not in old["parameters"] and now["form"] == "required":
            yield f"requires {name}"


def test_each_package_exports_what_it_did():
    assert breaks(RELEASED["exported"], surface.exported()) == []


def test_whatever_is_reached_through_the_exports_keeps_its_members(corpus):
    assert breaks(RELEASED["reached"], surface.reached(corpus)) == []


def test_all_that_scuffle_uses_is_where_it_was():
    assert breaks(RELEASED["scuffle"], surface.used_by_scuffle()) == []


def test_every_subcommand_keeps_its_flags():
    assert missing(RELEASED["command line"], surface.command_line()) == {}


@every_system
def test_every_verb_takes_what_it_took(system):
    today = surface.language(system)
    found = []
    for label, verb in RELEASED["language"][system].items():
        if label not in today:
            found.append(f"{label} is gone")
        elif label.startswith("verb: "):
            found += [f"{label} {problem}" for problem in verb_breaks(verb, today[label])]
    assert found == []


@every_system
def test_every_choice_condition_and_field_can_still_be_typed(system):
    released = RELEASED["language"][system]
    today = surface.language(system)
    assert released["choices"].items() <= today["choices"].items()
    assert set(released["conditions"]) <= set(today["conditions"])
    assert set(released["fields"]) <= set(today["fields"])


@every_system
def test_the_json_keeps_its_keys(corpus, system):
    assert missing(RELEASED["json"][system], surface.json_keys(system, corpus)) == {}


@pytest.mark.parametrize(
    ("later", "is_broken"),
    [
        (lambda line, source=1, quiet=False: None, False),
        (lambda line="", source=1: None, False),
        (lambda text, source=1: None, True),
        (lambda source=1, line="": None, True),
        (lambda line, source=2: None, True),
        (lambda line, *, source=1: None, True),
        (lambda line, source=1, *, quiet: None, True),
    ],
)
def test_a_signature_may_widen_and_may_not_narrow(later, is_broken):
    old = surface.signature(lambda line, source=1: None)
    assert any(signature_breaks(old, surface.signature(later))) == is_broken
