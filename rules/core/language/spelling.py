"""From a request back to a line that parses to it.

The dice are left out: a step keeps those by their purpose.
"""

from typing import Any

from fracas.rules.core.language.declaring import Parameter, Request, Syntax, parameters
from fracas.rules.core.language.lookups import NOBODY, Context, Somebody
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.questions import Answer, Decision


def spell(request: Request, context: Context) -> str:
    """Return the line that gives this request. Arguments at their defaults are left out."""
    words = [request.command.verb]
    free_text = None
    for parameter in parameters(type(request.command)):
        value = getattr(request.command, parameter.field)
        formula = request.formulas.get(parameter.field)
        if formula:
            words.append(_with_its_name(parameter, formula.text))
        elif value == parameter.default:
            continue
        elif parameter.form is Syntax.REST:
            free_text = value
        elif parameter.form is Syntax.FIELDS:
            words += [f"{key}={quote(text)}" for key, text in value.items()]
        elif parameter.is_flag:
            words += [parameter.name for _ in range(value)]
        else:
            words.append(_argument(parameter, value, context))
    words += [spell_answer(answer, context) for answer in request.answers]
    words += [_decision(decision, context) for decision in request.decisions]
    # Everything after the start of a free text is that text, so `force` cannot follow one.
    if free_text is not None:
        words.append(free_text)
    elif request.force:
        words.append("force")
    return " ".join(words)


def spell_answer(answer: Answer, context: Context) -> str:
    """Return an answer to a choice as it is typed, such as `critical=prone`."""
    key = answer.key if answer.nth == 1 else f"{answer.key}.{answer.nth}"
    parameter = Parameter(key, context.system.choices[answer.key].annotation, Syntax.OPTION)
    return _argument(parameter, answer.value, context)


def _argument(parameter: Parameter, value: Any, context: Context) -> str:
    values = value if parameter.many else [value]
    if parameter.lookup:
        texts = [parameter.lookup.spell(each, context) for each in values]
    else:
        texts = [str(each) for each in values]
    return _with_its_name(parameter, ",".join(map(quote, texts)))


def _decision(decision: Decision, context: Context) -> str:
    """Return a decision as `take=NAME,OWNER,THEM,TARGET…`, or the same with `skip=`."""
    parts = [decision.name]
    for who in (decision.owner, decision.them, *decision.targets):
        parts.append(Somebody().spell(who, context) if who else NOBODY)
    key = "take" if decision.is_taken else "skip"
    return f"{key}={','.join(map(quote, parts))}"


def _with_its_name(parameter: Parameter, text: str) -> str:
    if _needs_its_name(parameter):
        return f"{parameter.name}={text}"
    return text


def _needs_its_name(parameter: Parameter) -> bool:
    """Return whether the value alone would not tell which argument it is."""
    if parameter.form is Syntax.REQUIRED:
        return False
    if not parameter.is_bare:
        return True
    return not parameter.aims and parameter.fits("word")
