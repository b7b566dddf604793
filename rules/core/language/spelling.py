"""From an order back to a line that parses to it. The dice are left out: a step keeps those by purpose."""

from typing import Any

from fracas.rules.core.language.lookups import Context
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.language.verbs import Form, Order, Parameter, parameters
from fracas.rules.core.questions import Answer


def spell(order: Order, context: Context) -> str:
    words, rest = [order.command.verb], []
    for parameter in parameters(type(order.command)):
        value = getattr(order.command, parameter.field)
        if value == parameter.default:
            continue
        if parameter.form is Form.REST:
            rest.append(value)
        elif parameter.form is Form.FIELDS:
            words += [f"{key}={quote(text)}" for key, text in value.items()]
        elif parameter.is_flag:
            words += [parameter.name] * value
        else:
            words.append(_argument(parameter, value, context))
    words += [spell_answer(answer, context) for answer in order.answers]
    # Everything after the start of a free text is that text.
    return " ".join([*words, *(rest or ["force"] * order.force)])


def spell_answer(answer: Answer, context: Context) -> str:
    key = answer.key if answer.nth == 1 else f"{answer.key}.{answer.nth}"
    parameter = Parameter(key, context.system.choices[answer.key].annotation, Form.OPTION)
    return _argument(parameter, answer.value, context)


def _argument(parameter: Parameter, value: Any, context: Context) -> str:
    lookup = parameter.lookup
    values = value if parameter.many else [value]
    text = ",".join(quote(lookup.spell(each, context) if lookup else str(each)) for each in values)
    # An optional word keeps its name unless its shape alone tells what it is.
    plain = parameter.form is Form.REQUIRED or (parameter.is_bare and _speaks_for_itself(parameter))
    return text if plain else f"{parameter.name}={text}"


def _speaks_for_itself(parameter: Parameter) -> bool:
    return parameter.aims or not parameter.fits("word")
