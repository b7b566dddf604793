"""Wording what is on offer, and the command that takes each offer."""

from collections.abc import Iterable

from fracas.rules.core import events as ev
from fracas.rules.core.display import Offer
from fracas.rules.core.history.steps import Step
from fracas.rules.core.language.declaring import BETWEEN_FIGHTS, Parameter, Syntax
from fracas.rules.core.language.lookups import Context
from fracas.rules.core.language.spelling import spell_answer
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.questions import Answer, Choice
from fracas.rules.core.state import Id, State
from fracas.rules.core.state.features import Firing
from fracas.rules.core.system import System
from fracas.rules.core.triggers.describing import with_names, with_several_spelt_out
from fracas.rules.core.triggers.paying import costs_of
from fracas.rules.core.triggers.script import commands_in

# A trigger's commands are shown on its offer if they are no longer than this.
_BRIEF = 40


def firing_offers(verb: str, firings: Iterable[Firing], state: State) -> list[Offer]:
    """Return an offer to `take`, or to `skip`, each firing. Those that look alike count once."""
    offers = [_firing_offer(verb, firing, state) for firing in firings]
    return list(dict.fromkeys(offers))


def _firing_offer(verb: str, firing: Firing, state: State) -> Offer:
    words = [verb, quote(firing.trigger.name)]
    if firing.owner and firing.owner in state.combatants:
        words.append(f"by={quote(state[firing.owner].name)}")
    if firing.them and firing.them in state.combatants:
        words.append(f"on={quote(state[firing.them].name)}")
    line = " ".join(words)
    label = _whose(firing, state)
    if verb == "skip":
        return Offer(f"skip {label}", line)
    label += _gist(firing, state)
    if firing.needs_a_target:
        return Offer(f"{label}…", f"{line} ", ready=False)
    return Offer(label, line)


def _whose(firing: Firing, state: State) -> str:
    """Return a firing's name, with its owner, and with `them` where that tells it from others."""
    label = firing.trigger.name
    if firing.owner and firing.holder in ("stat block", "condition"):
        label = f"{state[firing.owner].name}: {label}"
    if firing.them and (firing.trigger.who != "self" or firing.holder == "zone"):
        label += f" on {state[firing.them].name}"
    return label


def _gist(firing: Firing, state: State) -> str:
    """Return, in brackets, what taking a firing does if that is brief, and what it costs."""
    commands = with_names(state, "; ".join(commands_in(firing.trigger.do)))
    commands = with_several_spelt_out(commands)
    repeats_its_name = commands == f"use {quote(firing.trigger.name)}"
    facts = [commands] if len(commands) <= _BRIEF and not repeats_its_name else []
    for written, (name, amount) in zip(firing.trigger.cost, costs_of(firing.trigger), strict=True):
        if ":" in written:
            facts.append(f"{amount} {name}")
    return f" ({', '.join(facts)})" if facts else ""


def reveal_offers(steps: Iterable[Step], state: State) -> list[Offer]:
    """Return an offer to reveal each hidden creature that has attacked in these steps."""
    attackers: list[Id | None] = []
    for step in steps:
        attackers += [event.who for event in step.all(ev.Rolled) if event.target]
        attackers += [event.by for event in step.all(ev.Harmed)]
    hidden = [each for each in state.combatants.values() if each.hidden and each.id in attackers]
    return [Offer(f"reveal {each.name}", f"reveal {quote(each.name)}") for each in hidden]


def camp_offers(system: System) -> list[Offer]:
    """Return an offer for each command that belongs between fights."""
    verbs = [each.verb for each in system.commands if each.topic == BETWEEN_FIGHTS]
    return [Offer(verb, f"{verb} ", ready=False) for verb in verbs]


def choice_offers(choices: Iterable[Choice], context: Context) -> list[Offer]:
    """Return an offer for each answer that the choices hold out."""
    offers = []
    for choice in choices:
        offers += [_choice_offer(choice, value, context) for value in choice.offered]
    return offers


def _choice_offer(choice: Choice, value: str, context: Context) -> Offer:
    system = context.system
    state = context.state
    parameter = Parameter(choice.key, system.choices[choice.key].annotation, Syntax.OPTION)
    words = {
        "who": state[choice.who].name,
        "value": state[value].name if parameter.aims else value,
        # An answer may be a key that is followed by words for the GM.
        "gloss": value.partition(" ")[2],
        "settings": state.settings,
    }
    label = system.phrases.get(f"{choice.key}={value}") or system.phrases[f"{choice.key}="]
    topic = system.phrases.get(f"{choice.key}:", "")
    line = f"choose {spell_answer(Answer(choice.key, value, choice.nth), context)}"
    return Offer(label.format(**words), line, topic=topic.format(**words))
