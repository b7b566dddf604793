"""Wording what is on offer, and the command that takes each offer."""

from collections.abc import Iterable

from fracas.rules.core.display import Offer
from fracas.rules.core.language.declaring import BETWEEN_FIGHTS, Parameter, Syntax
from fracas.rules.core.language.lookups import Context
from fracas.rules.core.language.spelling import spell_answer
from fracas.rules.core.questions import Answer, Choice
from fracas.rules.core.system import System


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
        "settings": state.settings,
    }
    label = system.phrases.get(f"{choice.key}={value}") or system.phrases[f"{choice.key}="]
    topic = system.phrases.get(f"{choice.key}:", "")
    line = f"choose {spell_answer(Answer(choice.key, value, choice.nth), context)}"
    return Offer(label.format(**words), line, topic=topic.format(**words))
