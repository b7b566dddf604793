"""Wording what is on offer, and the command that takes each offer."""

from collections import Counter
from collections.abc import Iterable

from attrs import evolve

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
from fracas.rules.core.triggers.describing import cast_of
from fracas.rules.core.triggers.script import commands_in
from fracas.rules.core.triggers.sentences import costs_in_words, deeds

# What a trigger does is said on its offer if that takes no more characters than this.
_BRIEF = 72


def firing_offers(verb: str, firings: Iterable[Firing], state: State) -> list[Offer]:
    """Return an offer to `take`, or to `skip`, each firing. Those of one command count once."""
    by_line: dict[str, tuple[Offer, Firing]] = {}
    for firing in firings:
        offer = _firing_offer(verb, firing, state)
        by_line.setdefault(offer.line, (offer, firing))
    labels = Counter(offer.label for offer, _ in by_line.values())
    offers = []
    for offer, firing in by_line.values():
        if labels[offer.label] > 1:
            whose = _whose(firing, state)
            other = f"against {state[firing.them].name}" if firing.them else "with no attacker"
            offer = evolve(offer, label=offer.label.replace(whose, f"{whose} {other}", 1))
        offers.append(offer)
    return offers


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
    trigger = firing.trigger
    cast = cast_of(state, firing)
    facts = []
    if commands_in(trigger.do) != [f"use {quote(trigger.name)}"]:
        # The label has named the owner already.
        owner = f"{cast.party('self').subject} "
        words = "; ".join(each.removeprefix(owner) for each in deeds(cast, trigger.do).split("; "))
        if len(words) <= _BRIEF:
            facts.append(words)
    elif firing.owner and cast.wording.is_by_hand(state[firing.owner].sheet, trigger.name):
        facts.append("by hand")
    facts += costs_in_words(cast, [cost for cost in trigger.cost if ":" in cost])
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
