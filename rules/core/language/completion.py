"""What could come next in a half-typed line."""

from collections.abc import Iterable

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold
from fracas.rules.core.language.declaring import Parameter, Syntax
from fracas.rules.core.language.lookups import Context
from fracas.rules.core.language.parsing import PartialRequest
from fracas.rules.core.language.tokens import Token, quote, tokens


@frozen
class Completion:
    """Each of the `words` could replace the line from `start` on. `parameter` is the one being typed."""

    start: int
    words: tuple[str, ...] = ()
    parameter: Parameter | None = None


def complete(line: str, context: Context) -> Completion:
    end = len(line)
    typed = list(tokens(line))
    last = typed[-1] if typed and typed[-1].end == end else Token("", ("",), end, end, end)
    stem = last.parts[-1]
    if not line[: last.start].strip():
        return Completion(last.start, _ranked(stem, context.system.verbs))
    try:
        draft = PartialRequest.of(line[: last.start], context)
    except Refused:
        return Completion(end)
    if draft.rest:
        return Completion(end)
    if last.key:
        parameter = draft.parameter(last.key) or _open_field(draft, last.key)
        values = parameter.options(context) if parameter else ()
        return Completion(last.last, tuple(map(quote, _ranked(stem, values))), parameter)
    positional = (
        [draft.wanted] if draft.wanted else [each for each in draft.unfilled if each.is_bare]
    )
    words = [quote(word) for each in positional for word in _ranked(stem, each.options(context))]
    if not draft.wanted and len(last.parts) == 1:
        words += _ranked(stem, _keys(draft))
    return Completion(last.last, tuple(dict.fromkeys(words)), next(iter(positional), None))


def _open_field(draft: PartialRequest, key: str) -> Parameter | None:
    annotation = draft.command.open_fields(draft.context).get(key)
    return None if annotation is None else Parameter(key, annotation, Syntax.OPTION)


def _keys(draft: PartialRequest) -> Iterable[str]:
    yield from (each.name for each in draft.unfilled if each.is_flag)
    yield from (
        f"{each.name}="
        for each in draft.unfilled
        if each.form is Syntax.OPTION and not each.is_flag
    )
    for name, annotation in draft.command.open_fields(draft.context).items():
        yield name if fields.core_type(annotation) is bool else f"{name}="
    if draft.command.rolls:
        yield from (
            key if form.bare else f"{key}=" for key, form in draft.context.system.choices.items()
        )
        yield from ("roll=", "total=", "result=", "natural=")


def _ranked(stem: str, words: Iterable[str]) -> tuple[str, ...]:
    """Words that start with the stem, then those with a later word that does, then abbreviations."""
    wanted = fold(stem)
    ranks = {word: rank for word in words if (rank := _rank(wanted, fold(word))) is not None}
    return tuple(sorted(ranks, key=ranks.__getitem__))


def _rank(wanted: str, word: str) -> int | None:
    if word.startswith(wanted):
        return int(word != wanted)
    if f" {wanted}" in word:
        return 2
    letters = iter(word)
    return 3 if word[:1] == wanted[:1] and all(letter in letters for letter in wanted) else None
