"""A form's rows, and the help for the one under the cursor, as lines of text."""

from rich.style import Style
from rich.text import Text

from fracas.app.tui.screens.form.completing import Choices
from fracas.app.tui.screens.form.draft import Draft, Row, part_kind
from fracas.app.views.text import wrapped
from fracas.rules.core import fields
from fracas.rules.core.state.features import Feature
from fracas.rules.core.triggers.form import sentence

LABEL_WIDTH = 20
# In lines. With fewer, seeing many choices helps more than seeing what a few of them mean.
_ROOM_FOR_MEANINGS = 12


def label(row: Row, *, is_current: bool = False) -> Text:
    """Return the left column of a row."""
    if is_current:
        return Text(f"▸ {row.label}".ljust(LABEL_WIDTH), "bold")
    return Text(f"  {row.label}".ljust(LABEL_WIDTH), "dim" if row.is_lapsed else "")


def value(draft: Draft, row: Row) -> Text:
    """Return the right column of a row. What stands for an empty one is dim."""
    if row.kind == "switch":
        return Text("[x] yes", "bold") if draft.is_on(row) else Text("[ ] no", "dim")
    if row.kind == "add":
        return Text("+ add…", "dim")
    if row.kind == "item":
        name, details = draft.summary(row)
        details = " ".join(details.split())
        return Text.assemble((name, "bold"), "  " if name else "", (details, "dim" if name else ""))
    text = draft.text(row)
    shown = Text(text, "bold") if text else Text(draft.blank(row), "dim")
    meaning = row.field.words.get(shown.plain)
    return Text.assemble(shown, (f"  {meaning}", "dim")) if meaning else shown


def help_text(draft: Draft, row: Row) -> str:
    """Return what a row is for, and how it is filled in."""
    if row.is_lapsed:
        return "This no longer applies. Leave it empty."
    if row.kind == "item":
        return ": ".join(filter(None, draft.summary(row)))
    sentences = [row.field.help or fields.about(row.annotation).replace("`", "")]
    if row.kind == "add" and part_kind(draft.system, row):
        sentences.append("Enter lists the library's. Or type a name, old or new")
    elif row.kind == "add":
        sentences.append("Enter adds one")
    return " ".join(f"{each}." for each in sentences if each)


def feature_lines(draft: Draft, width: int) -> list[Text]:
    """Return what a trigger or a modifier does so far. Any other draft has no such lines."""
    if not issubclass(draft.kind, Feature):
        return []
    return wrapped(
        Text(sentence(draft.system, fields.read(draft.kind, draft.table)), "bold"), width, rest=""
    )


def choice_lines(choices: Choices, width: int, height: int) -> list[Text]:
    """Return the words that match: a line each if they have meanings and room, or else in a run."""
    matches = choices.matches
    if not matches or height <= 0:
        return []
    words = [_choice(word) for word in matches]
    if choices.begun:
        words[0].stylize("reverse")
    meanings = list(matches.values())
    explained = [
        Text.assemble(word, " " * max(2, LABEL_WIDTH - word.cell_len), (meaning, "dim"))
        for word, meaning in zip(words, meanings, strict=True)
    ]
    if any(meanings) and height >= min(len(words), _ROOM_FOR_MEANINGS):
        return _cut_short(explained, height)
    if choices.begun and meanings[0]:
        return _cut_short([explained[0], *_in_a_run(words[1:], width)], height)
    return _cut_short(_in_a_run(words, width), height)


def _choice(word: str) -> Text:
    """Return a word that tells a click on it which it is."""
    return Text.assemble((word, Style(color="cyan", meta={"choice": word})))


def _in_a_run(words: list[Text], width: int) -> list[Text]:
    lines: list[Text] = []
    for word in words:
        # Two cells are left for the mark that says there are more.
        if lines and lines[-1].cell_len + 3 + word.cell_len <= width - 2:
            lines[-1] = Text.assemble(lines[-1], (" · ", "dim"), word)
        else:
            lines.append(word)
    return lines


def _cut_short(lines: list[Text], height: int) -> list[Text]:
    if len(lines) <= height:
        return lines
    return [*lines[: height - 1], Text.assemble(lines[height - 1], (" …", "dim"))]


def part_lines(draft: Draft, width: int) -> list[Text]:
    """Return a line for each field of what has no stat block to show, such as a weapon."""
    lines = []
    for heading, text in draft.filled_in():
        line = Text.assemble((heading.ljust(LABEL_WIDTH - 2), "cyan"), text or "yes")
        lines += wrapped(line, width)
    return lines
