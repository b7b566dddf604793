"""Writes docs/commands.md from the declarations: `python tests/manual/commands.py`."""

from collections import defaultdict
from pathlib import Path

from fracas.app.reports import reference
from fracas.app.tui.actions import SCREENS
from fracas.content.game_files import SHIPPED_GAMES
from fracas.rules.core import fields
from fracas.rules.core.commands import SHARED
from fracas.rules.core.language.declaring import parameters, usage
from fracas.rules.systems import SYSTEMS, system_named

PAGE = Path(__file__).parents[2] / "docs/commands.md"
INTRO = (
    "# Keys and commands\n\n"
    "This page is generated from the code by `python tests/manual/commands.py`. "
    "In the app, `?` shows the same.\n\n"
    "Letter case does not matter. A name with spaces goes in double quotes, "
    "and a double quote inside one is doubled.\n"
    "After `add` and `party` it needs none.\n"
    "WHO is a whole name, else a tag, else an unambiguous start of a name; commas join several. "
    "Each key also works\non a Cyrillic layout."
)


def table(header, rows):
    """Return a table in Markdown."""
    lines = []
    for row in [header, ["---"] * len(header), *rows]:
        cells = [cell.replace("|", "\\|") for cell in row]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def keys(screen, actions):
    """Return the table of a screen's keys."""
    rows = [(f"`{each.caption}`" if each.key else "", each.id, each.help) for each in actions]
    if screen == "fight":
        rows += [(key, "", about) for key, about in reference.FIXED_KEYS]
    return table(["Key", "Name", "What it does"], rows)


def command_tables(system, *, shared):
    """Return the table of a system's shared or own commands, and that of their flags."""
    commands = []
    for topic in reference.commands(system).values():
        commands += [system.verbs[verb] for verb, _, _ in topic]
    commands = [command for command in commands if (command in SHARED) == shared]
    rows = []
    for command in commands:
        key = f"`{command.key}`" if command.key else ""
        rows.append((key, f"`{usage(command)}`", command.help()))
    return [table(["Key", "Command", "What it does"], rows), flags(commands)]


def flags(commands):
    """Return the table of the commands' flags, each given once with all that take it."""
    verbs_by_flag = defaultdict(list)
    for command in commands:
        for parameter in parameters(command):
            about = fields.about(parameter.annotation)
            if parameter.is_flag and about:
                verbs_by_flag[f"`{parameter.name}`", about].append(command.verb)
    rows = [
        (name, ", ".join(verbs), about) for (name, about), verbs in sorted(verbs_by_flag.items())
    ]
    return table(["Flag", "Of", "Meaning"], rows)


def meanings(heading, pairs):
    """Return a table of words as they are typed, and what they mean."""
    return table([heading, "Meaning"], [(f"`{word}`", about) for word, about in pairs])


def page():
    """Return the whole page."""
    systems = [system_named(name) for name in (*SYSTEMS, *SHIPPED_GAMES.ids())]
    blocks = [INTRO, "## Keys", "The names are those that [settings.toml](settings.md) takes."]
    for screen, (title, actions) in SCREENS.items():
        blocks += [f"### {title} (`{screen}`)", keys(screen, actions)]
    blocks += ["## Commands of every system", *command_tables(systems[0], shared=True)]
    blocks += ["Any command also takes:", meanings("Word", reference.UNIVERSAL)]
    for system in systems:
        blocks += [f"## {system.name}", *command_tables(system, shared=False)]
        choices = reference.choices(system)
        if choices:
            blocks.append("Choices, typed with the command or after it with `choose`:")
            blocks.append(meanings("Choice", choices))
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
