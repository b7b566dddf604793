"""Writes docs/commands.md from the declarations: `python tests/manual/commands.py`."""

from collections import defaultdict
from pathlib import Path

from fracas.app.reports import reference
from fracas.app.tui.actions import SCREENS
from fracas.rules.core import fields
from fracas.rules.core.commands import SHARED
from fracas.rules.core.language.declaring import parameters, usage
from fracas.rules.systems import SYSTEMS, system_named

PAGE = Path(__file__).parents[2] / "docs/commands.md"
INTRO = """\
# Keys and commands

This page is generated from the code by `python tests/manual/commands.py`. In the app, `?` shows the same.

Letter case does not matter. A name with spaces goes in double quotes, and a double quote inside one is doubled.
WHO is a whole name, else a tag, else an unambiguous start of a name; commas join several. Each key also works
on a Cyrillic layout."""


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(
        "| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines
    )


def keys(actions, *more):
    rows = [(f"`{each.caption}`" if each.key else "", each.id, each.help) for each in actions]
    return table(
        ["Key", "Name", "What it does"], [*rows, *((key, "", about) for key, about in more)]
    )


def commands(system, *, shared):
    """The table of commands, then that of their flags, since many share them."""
    verbs = [
        system.verbs[name] for topic in reference.commands(system).values() for name, _, _ in topic
    ]
    verbs = [verb for verb in verbs if (verb in SHARED) == shared]
    rows = [
        (f"`{verb.key}`" if verb.key else "", f"`{usage(verb)}`", verb.help()) for verb in verbs
    ]
    flags = defaultdict(list)
    for verb in verbs:
        for each in parameters(verb):
            if each.is_flag and (about := fields.about(each.annotation)):
                flags[f"`{each.name}`", about].append(verb.verb)
    meanings = [(name, ", ".join(takers), about) for (name, about), takers in sorted(flags.items())]
    return f"{table(['Key', 'Command', 'What it does'], rows)}\n\n{table(['Flag', 'Of', 'Meaning'], meanings)}"


def page():
    systems = [system_named(name) for name in SYSTEMS]
    blocks = [INTRO, "## Keys", "The names are those that [settings.toml](settings.md) takes."]
    for screen, (title, actions) in SCREENS.items():
        blocks += [
            f"### {title} (`{screen}`)",
            keys(actions, *(reference.FIXED_KEYS if screen == "fight" else ())),
        ]
    blocks += ["## Commands of every system", commands(systems[0], shared=True)]
    blocks += [
        "Any command also takes:",
        table(["Word", "Meaning"], [(f"`{word}`", about) for word, about in reference.UNIVERSAL]),
    ]
    for system in systems:
        blocks += [f"## {system.name}", commands(system, shared=False)]
        if choices := [(f"`{word}`", about) for word, about in reference.choices(system)]:
            blocks += [
                "Choices, typed with the command or after it with `choose`:",
                table(["Choice", "Meaning"], choices),
            ]
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
