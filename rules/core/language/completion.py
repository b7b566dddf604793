"""What could come next in a half-typed line."""

from collections.abc import Iterable

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold
from fracas.rules.core.language.declaring import Parameter, Syntax, parameters
from fracas.rules.core.language.lookups import Context
from fracas.rules.core.language.parsing import PartialRequest
from fracas.rules.core.language.tokens import Token, quote, tokens


@frozen
class Completion:
    """The `words` that could replace a line from `start` on, and the parameter being typed."""

    start: int
    words: tuple[str, ...] = ()
    parameter: Parameter | None = None


def complete(line: str, context: Context) -> Completion:
    """Return what could finish the last word of a line, or follow it after a space."""
    last = _word_being_typed(line)
    stem = last.parts[-1]
    before = line[: last.start]
    if not before.strip():
        return Completion(last.start, _ranked(stem, context.system.verbs))
    long_name = _complete_long_name(line, context)
    if long_name:
        return long_name
    try:
        partial = PartialRequest.of(before, context)
    except Refused:
        return Completion(len(line))
    if partial.rest:
        return Completion(len(line))
    if last.key:
        return _complete_value(partial, last)
    return _complete_bare_word(partial, last)


def _word_being_typed(line: str) -> Token:
    """Return the word that touches the end of the line, or else an empty one there."""
    end = len(line)
    typed = list(tokens(line))
    if typed and typed[-1].end == end:
        return typed[-1]
    return Token(key="", parts=("",), start=end, last=end, end=end)


def _complete_long_name(line: str, context: Context) -> Completion | None:
    """Return the names that could finish one which is typed with no quotes, past its first word."""
    verb, *words = tokens(line)
    command = context.system.verbs.get(fold(verb.text))
    if command is None or not any(each.spans_words for each in parameters(command)):
        return None
    for at, word in enumerate(words):
        try:
            wanted = PartialRequest.of(line[: word.start], context).wanted
        except Refused:
            return None
        if wanted is None:
            return None
        if wanted.spans_words and all(each.is_plain for each in words[at:]):
            names = _names_going_on(line[word.start :], list(wanted.options(context)))
            return Completion(word.start, tuple(map(quote, names)), wanted) if names else None
    return None


def _names_going_on(stem: str, names: list[str]) -> tuple[str, ...]:
    """Return the names that hold a stem of more than one word, the likeliest first."""
    typed = fold(stem)
    if stem.endswith(" "):
        if typed in map(fold, names):
            return ()  # The name is whole, so its arguments come next.
        typed += " "
    if " " not in typed:
        return ()
    return _ranked(stem, [name for name in names if f" {typed}" in f" {fold(name)}"])


def _complete_value(partial: PartialRequest, token: Token) -> Completion:
    """Return what could follow the `key=` of a word."""
    parameter = partial.parameter(token.key) or _open_field(partial, token.key)
    if parameter is None:
        return Completion(token.last)
    values = _ranked(token.parts[-1], parameter.options(partial.context))
    return Completion(token.last, tuple(map(quote, values)), parameter)


def _complete_bare_word(partial: PartialRequest, token: Token) -> Completion:
    """Return what a word with no key could become: a positional value, a flag or a key."""
    stem = token.parts[-1]
    wanted = partial.wanted
    positional = [wanted] if wanted else [each for each in partial.unfilled if each.is_bare]
    words: list[str] = []
    for parameter in positional:
        words += map(quote, _ranked(stem, parameter.options(partial.context)))
    if not wanted and len(token.parts) == 1:
        words += _ranked(stem, _keys(partial))
    first = positional[0] if positional else None
    return Completion(token.last, tuple(dict.fromkeys(words)), first)


def _open_field(partial: PartialRequest, key: str) -> Parameter | None:
    annotation = partial.command.open_fields(partial.context).get(key)
    return None if annotation is None else Parameter(key, annotation, Syntax.OPTION)


def _keys(partial: PartialRequest) -> Iterable[str]:
    """Yield the flags, and the `key=` words, that the command could still take."""
    for parameter in partial.unfilled:
        if parameter.is_flag:
            yield parameter.name
    for parameter in partial.unfilled:
        if parameter.form is Syntax.OPTION:
            yield f"{parameter.name}="
    for name, annotation in partial.command.open_fields(partial.context).items():
        yield name if fields.core_type(annotation) is bool else f"{name}="
    if partial.command.rolls:
        for key, syntax in partial.context.system.choices.items():
            yield key if syntax.bare else f"{key}="
        yield from ("roll=", "total=", "result=", "natural=")


def _ranked(stem: str, words: Iterable[str]) -> tuple[str, ...]:
    """Return the words that the stem could stand for, the likeliest first."""
    wanted = fold(stem)
    ranks = {}
    for word in words:
        rank = _rank(wanted, fold(word))
        if rank is not None:
            ranks[word] = rank
    return tuple(sorted(ranks, key=lambda word: ranks[word]))


def _rank(wanted: str, word: str) -> int | None:
    """Return how well a word matches, from 0 for the best, or None if it does not."""
    if word == wanted:
        return 0
    if word.startswith(wanted):
        return 1
    if f" {wanted}" in word:
        return 2
    if _abbreviates(wanted, word):
        return 3
    return None


def _abbreviates(short: str, word: str) -> bool:
    """Return whether `short` starts as the word does, and has only its letters, in order."""
    # Each search uses the iterator up as far as the letter that it finds.
    letters = iter(word)
    return word[:1] == short[:1] and all(letter in letters for letter in short)
