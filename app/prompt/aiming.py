"""The shorthand of a line that a verb key began.

A tag stands for a name, and the start of a word for the word.
"""

from collections.abc import Sequence

from fracas.rules.core.basics.words import fold
from fracas.rules.core.language.completion import Completion, complete
from fracas.rules.core.language.lookups import Context
from fracas.rules.core.language.tokens import quote, tokens


def is_aiming(line: str, context: Context) -> bool:
    """Return whether the line wants somebody next."""
    parameter = complete(line, context).parameter
    return bool(parameter and parameter.aims)


def after_key(line: str, key: str, context: Context) -> str | None:
    """Return the line once a key is pressed at its end, or None if the key only types itself."""
    if key == "," and line.endswith(" "):
        return f"{line.rstrip()},"
    if key == "space":
        return _after_space(line, context)
    if key == "backspace":
        return _after_backspace(line, context)
    if len(key) == 1:
        return _after_letter(line, key, context)
    return None


def _after_space(line: str, context: Context) -> str | None:
    """Finish the last word."""
    completion = complete(line, context)
    stem = line[completion.start :]
    # The space that follows a tag is put in for the GM, who may well type one too.
    if line.endswith(" ") and not stem:
        return line
    if _is_in_a_long_name(completion, stem):
        return f"{line[: completion.start]}{_name_so_far(stem, completion.words)} "
    finished = settled(line, context)
    return None if finished == line else f"{finished} "


def _is_in_a_long_name(completion: Completion, stem: str) -> bool:
    """Return whether the stem begins a name from the library, of which more words may follow."""
    parameter = completion.parameter
    if not (parameter and parameter.spans_words):
        return False
    return stem[:1].isalpha() and bool(completion.words)


def _name_so_far(stem: str, completions: Sequence[str]) -> str:
    """Return the likeliest name up to the end of the word that is being typed.

    The rest of it is left to the GM, since many names begin alike: `gob` becomes `Goblin`, and not
    the first goblin of the library.
    """
    typed = fold(stem)
    names = [next(tokens(each)).text for each in completions]
    # A word that is whole stays: the `war` of `war dog` is not the start of `Warg`.
    if any(f"{fold(name)} ".startswith(f"{typed} ") for name in names):
        return stem.rstrip()
    words = names[0].split()
    for count in range(1, len(words) + 1):
        beginning = " ".join(words[:count])
        needs_no_quotes = all(word.is_plain for word in tokens(beginning))
        if f" {typed}" in f" {fold(beginning)}" and needs_no_quotes:
            return beginning
    return completions[0]


def _after_backspace(line: str, context: Context) -> str | None:
    """Take back a whole name, as one key put it in."""
    words = list(tokens(line))
    if not line.endswith(" ") or len(words) < 2:
        return None
    without_name = line[: words[-1].last]
    if is_aiming(without_name, context) and not words[-1].unclosed:
        return without_name
    return None


def _after_letter(line: str, letter: str, context: Context) -> str | None:
    """Put a combatant's name in place of its tag, once the tag is whole."""
    completion = complete(line, context)
    if not (completion.parameter and completion.parameter.aims):
        return None
    head = line[: completion.start]
    typed_tag = line[completion.start :] + letter
    for combatant in context.state.combatants.values():
        if combatant.tag == typed_tag:
            return f"{head}{quote(combatant.name)} "
        if combatant.tag.startswith(typed_tag):
            return line + letter
    return None


def settled(line: str, context: Context) -> str:
    """Return the line with its last word finished. A combatant's name is never guessed."""
    completion = complete(line, context)
    stem = line[completion.start :]
    if not stem[:1].isalpha() or not completion.words:
        return line
    if completion.parameter and completion.parameter.aims:
        return line
    word = completion.words[0]
    if word.endswith(("=", ":")):
        return line
    return line[: completion.start] + word
