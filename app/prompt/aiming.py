"""The shorthand of a line that a verb key began: a tag stands for a name, and a word's start for the word."""

from fracas.rules.core.language.completion import complete
from fracas.rules.core.language.lookups import Context
from fracas.rules.core.language.tokens import quote, tokens


def is_aiming(line: str, context: Context) -> bool:
    """Whether the line wants somebody next."""
    parameter = complete(line, context).parameter
    return bool(parameter and parameter.aims)


def after_key(line: str, key: str, context: Context) -> str | None:
    """The line once the key is pressed at its end, or None if the key is only itself."""
    completion = complete(line, context)
    head, stem = line[: completion.start], line[completion.start :]
    if key == "," and line.endswith(" "):
        return f"{line.rstrip()},"
    if key == "space":
        # The space that follows a tag is put in for the GM, who may well type one too.
        if line.endswith(" ") and not stem:
            return line
        return f"{whole} " if (whole := settled(line, context)) != line else None
    if key == "backspace" and line.endswith(" ") and len(words := list(tokens(line))) > 1:
        last = words[-1]
        return (
            line[: last.last]
            if is_aiming(line[: last.last], context) and not last.unclosed
            else None
        )
    if len(key) == 1 and completion.parameter and completion.parameter.aims:
        for each in context.state.combatants.values():
            if each.tag == stem + key:
                return f"{head}{quote(each.name)} "
            if each.tag.startswith(stem + key):
                return line + key
    return None


def settled(line: str, context: Context) -> str:
    """The line with its last word finished. A name is never guessed: it must be unambiguous."""
    completion = complete(line, context)
    stem, parameter = line[completion.start :], completion.parameter
    if not stem[:1].isalpha() or not completion.words or completion.words[0].endswith(("=", ":")):
        return line
    if parameter and parameter.aims:
        return line
    return line[: completion.start] + completion.words[0]
