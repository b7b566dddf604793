"""What a form asks, as data: its groups, its fields, and when each applies."""

from collections.abc import Iterable, Mapping

from attrs import Factory

from fracas.rules.core.basics.frozen import frozen


@frozen
class FormField:
    """One field of a stat block or of its parts, by its key in a file.

    `when` and `unless` are tests of other fields, parted by spaces. All of `when` must hold, and
    none of `unless`. The test `hero` holds if that field is set, and `role:leader|solo` holds if
    the role has either word.
    """

    name: str
    # These two default to the field's own name and to the note in its annotation.
    label: str = ""
    help: str = ""
    when: str = ""
    unless: str = ""
    # What leaving it empty means, where that is no plain value.
    blank: str = ""
    # The words that complete, each with its meaning or "". Others can still be typed.
    words: Mapping[str, str] = Factory(dict)
    # On a list of a fixed length, a label for each item, which then has a row of its own.
    slots: tuple[str, ...] = ()


@frozen
class FormGroup:
    """Some fields under a heading. `when` and `unless` count for all of them."""

    title: str
    fields: tuple[FormField, ...]
    when: str = ""
    unless: str = ""


@frozen
class Form:
    """The groups of one form. A field is asked in the first place where it applies.

    One that applies nowhere is shown only while it has a value. One that is named nowhere is
    always asked, so a system need say nothing.
    """

    groups: tuple[FormGroup, ...] = ()
    # The fields that apply nowhere, and those that Fracas fills in and never shows.
    rare: tuple[str, ...] = ()
    unasked: tuple[str, ...] = ()


def group(title: str, *fields: FormField | str, when: str = "", unless: str = "") -> FormGroup:
    """Return a group. A field about which there is nothing to say can be given by its name."""
    every = tuple(FormField(each) if isinstance(each, str) else each for each in fields)
    return FormGroup(title, every, when, unless)


def words_of(words: Iterable[str]) -> dict[str, str]:
    """Return words that complete and need no explaining, as `FormField.words` takes them."""
    return dict.fromkeys(words, "")


def applies(asked: FormField | FormGroup, values: Mapping[str, object]) -> bool:
    """Return whether a field or a group is asked of something with these values."""
    if any(_holds(test, values) for test in asked.unless.split()):
        return False
    return all(_holds(test, values) for test in asked.when.split())


def _holds(test: str, values: Mapping[str, object]) -> bool:
    name, _, wanted = test.partition(":")
    value = values.get(name)
    if not wanted:
        return bool(value)
    held = value if isinstance(value, list | tuple) else [value]
    # A test holds no spaces, so `free_triggered` stands for two words.
    return any(word.replace("_", " ") in held for word in wanted.split("|"))


TRIGGERS = FormField("rules", "Triggers", "Something that happens at a certain moment")
MODIFIERS = FormField("modifiers", "Modifiers", "A bonus or a penalty, for itself or as an aura")
# The last group of every stat block's form.
TRIGGERS_AND_NOTES = group(
    "Triggers and notes",
    TRIGGERS,
    MODIFIERS,
    FormField("special", "Notes", "Anything else that you want to see on its card"),
)
